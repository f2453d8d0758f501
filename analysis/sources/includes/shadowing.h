/* Telling that a header has appeared which would be found in place of another, or which `__has_include` looks for. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_SHADOWING_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_SHADOWING_H

#include "analysis/compilers/toolchain/build.h"
#include "support/text.h"

#include <stdint.h>

/* The folders in which headers are looked for. A zeroed path is empty. */
struct search_path {
    string_list project;
    string_list local;   /* the machine's own, which come before the system's */
    string_list system;  /* nothing is searched after these, so they matter only to `__has_include` */
    string_list queries; /* the headers that the command's macros name */
};

struct sought_headers {
    string_list included, queried;
};

/* Adds the build's folders to the path. What is added is in the arena, or is borrowed from the build. */
void add_search_path(struct arena *arena, struct search_path *path, const struct build *build);
/* Adds the names in a result of `header_queries`, which may be NULL. */
void add_queries(struct arena *arena, struct sought_headers *sought, const char *queries);

/* Lists, one on each line, the headers that the text may ask `__has_include` about, also through a macro. Returns NULL
 * if there are none. A name too many does no harm. */
const char *header_queries(struct arena *arena, struct text text);

/* A hash of the files on the path that answer to one of the names; 0 if there are none. */
uint64_t shadowing_hash(const struct search_path *path, const struct sought_headers *sought);

#endif
