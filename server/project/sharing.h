/* Which leading includes the files of one `check`, or of the index, have in common, and so are worth precompiling. */
#ifndef XSPACED_SERVER_PROJECT_SHARING_H
#define XSPACED_SERVER_PROJECT_SHARING_H

#include "analysis/driver/analysis.h"
#include "support/map.h"

/* A zeroed one knows of no file. */
struct sharing {
    struct arena arena;
    struct map prefixes; /* by their keys */
    struct map files;    /* each file's prefixes, by its path */
    size_t file_count;
};

void sharing_add(struct sharing *sharing, const struct analysis_request *request);

/* Call the rest once all files have been added. */

/* Returns the file's `shared_directives`. */
uint32_t sharing_of(const struct sharing *sharing, const char *path);

struct common_prefix {
    uint64_t key;
    size_t users;
    struct analysis_request request; /* for an editor, on a text that has only the prefix */
};

typedef ARRAY(struct common_prefix) common_prefixes;

/* Adds to the list, unless it has them, the file's longest prefix that most files have, and its longest that a tenth of
 * them have. Each needs two users. The entries are in the arena, and borrow from the request. */
void sharing_add_common_prefixes(const struct sharing *sharing, struct arena *arena,
                                 const struct analysis_request *request, common_prefixes *list);

#endif
