/* The headers that are built into the binary: the preludes, and the stand-ins for a missing toolkit.
 * libclang is given them as files under a folder that exists on no disk. */
#ifndef XSPACED_ANALYSIS_COMPILERS_HEADERS_EMBEDDED_H
#define XSPACED_ANALYSIS_COMPILERS_HEADERS_EMBEDDED_H

#include "support/text.h"

/* This virtual folder stands for the real one: `stand-in/x.h` here is EMBEDDED_ROOT "/stand-in/x.h". */
#define EMBEDDED_ROOT "/xspaced-built-in"

struct embedded_header {
    const char *path;
    struct text text; /* followed by a NUL */
};

extern const struct embedded_header embedded_headers[];
extern const size_t embedded_header_count;

#endif
