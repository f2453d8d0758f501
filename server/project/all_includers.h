/* Finding every GPU source that may include a header. It errs on the side of too many: every branch of an #if counts,
 * and an `#include MACRO` may name any of the project's files whose name its macros spell. */
#ifndef XSPACED_SERVER_PROJECT_ALL_INCLUDERS_H
#define XSPACED_SERVER_PROJECT_ALL_INCLUDERS_H

#include "server/project/database.h"
#include "server/project/possible_reads.h"

/* This cache lasts from one header's search to the next, and assumes that no file changes. A zeroed one is empty. */
struct all_includers {
    struct arena arena;
    struct scan_cache scans;
    struct file_names names;
    struct map builds; /* by the path of a database or a folder */
};

struct header_search {
    struct arena *arena;
    const struct analysis_request *request; /* with the header's path, its overrides and its folders */
    struct header_uses *uses;               /* appended to, in the arena */
};

void all_includers_in_database(struct all_includers *includers, struct header_search *search,
                               struct database *database);
/* Searches a project that has no commands. A name is taken to mean any file under the folder whose path ends in it. */
void all_includers_in_folder(struct all_includers *includers, struct header_search *search, const char *folder);
void all_includers_release(struct all_includers *includers);

#endif
