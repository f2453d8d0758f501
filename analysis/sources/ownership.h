/* Which files are the user's to change, and which belong to a library. System headers aside, a library's header is one
 * that is outside the project's folders, that the build fetched into `_deps`, or that a setting names. */
#ifndef XSPACED_ANALYSIS_SOURCES_OWNERSHIP_H
#define XSPACED_ANALYSIS_SOURCES_OWNERSHIP_H

#include "analysis/sources/request.h"
#include "support/map.h"

/* This caches the answers. A zeroed one has none, and only one thread may use it at a time. */
struct ownership {
    struct arena arena;
    const struct analysis_request *request;
    uint64_t folders; /* a hash of all in the request that the answers follow from */
    struct map answers;
};

/* Borrows the request until the next call, and forgets the answers unless they hold for it. */
void ownership_begin(struct ownership *ownership, const struct analysis_request *request);
/* The request's `path` and `unit_path` always count as the user's. */
bool is_users_file(struct ownership *ownership, const char *path);
/* Answers the same question once, without a cache. */
bool is_users_file_for(const struct analysis_request *request, const char *path);

#endif
