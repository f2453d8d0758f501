/* What a glance at a source file shows, with no preprocessor: every branch of an #if counts. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_SOURCE_SCAN_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_SOURCE_SCAN_H

#include "support/array.h"
#include "support/text.h"

struct include {
    const char *name;
    bool is_quoted;
};
typedef ARRAY(struct include) include_list;

struct source_scan {
    include_list includes;
    include_list queries;          /* of __has_include */
    string_list computed_includes; /* the operands of `#include MACRO` */
    bool has_gpu_code;             /* a specifier or a launch, outside of comments, strings and directives */
    bool has_cpp20_keyword;
    bool looks_like_hip;
    bool needs_respelling; /* see respell.h */
};

struct source_scan source_scan(struct arena *arena, struct text text);

#endif
