/* Finding every GPU source that may include a header. It errs on the side of too many: every branch of an #if counts,
 * and an `#include MACRO` may name any of the project's files whose name its macros spell. */
#ifndef XSPACED_SERVER_PROJECT_ALL_INCLUDERS_H
#define XSPACED_SERVER_PROJECT_ALL_INCLUDERS_H

#include "server/project/possible_reads.h"

/* This cache lasts from one header's search to the next, and assumes that no file changes. A zeroed one is empty. */
struct all_includers {
    struct arena arena;
    struct scan_cache scans;
    struct header_index index;
    struct file_names names;
    struct map builds; /* by the path of a database or a folder */
};

void all_includers_release(struct all_includers *includers);

#endif
