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
};

void sharing_add(struct sharing *sharing, const struct analysis_request *request);
/* Returns the file's `shared_directives`. Call it once all files have been added. */
uint32_t sharing_of(const struct sharing *sharing, const char *path);

#endif
