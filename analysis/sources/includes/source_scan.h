/* What a glance at a source file shows, with no preprocessor: every branch of an #if counts. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_SOURCE_SCAN_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_SOURCE_SCAN_H

#include "support/array.h"
#include "support/text.h"

#include <stdint.h>

struct include {
    const char *name;
    bool is_quoted;
    bool is_optional; /* it stands in a branch that is taken only if some macro is defined */
};
typedef ARRAY(struct include) include_list;

/* How surely a text needs a GPU compiler. Each value is surer than the one before it. */
enum gpu_evidence {
    GPU_CODE_NONE,
    GPU_CODE_PORTABLE, /* a host compiler may take it too: it is host-device, or in an optional branch */
    GPU_CODE_DECLARED, /* a kernel, or a function or variable that only the device has */
    GPU_CODE_LAUNCHED, /* no host compiler takes this */
};

struct source_scan {
    include_list includes;
    include_list queries;          /* of __has_include */
    string_list computed_includes; /* the operands of `#include MACRO` */
    enum gpu_evidence gpu_code;    /* by the specifiers and launches outside of comments, strings and directives */
    bool defines_specifier_macro;
    bool has_cpp20_keyword, has_arch_conditional;
    bool looks_like_hip, looks_like_cuda; /* it includes headers of that language, and none of the other */
    bool needs_respelling;                /* see respell.h */
};

struct source_scan source_scan(struct arena *arena, struct text text);

/* Returns whether the word is `__global__`, `__device__`, or the specifier of a memory space. */
bool is_gpu_specifier(struct text word);
/* Returns what a token of the text shows. `previous` is the offset of the token before it. */
enum gpu_evidence gpu_evidence_at(struct text text, uint32_t previous, struct text token);

#endif
