/* The allow-list: every -f, -m and -O flag that may reach libclang. Each changes what is parsed, names no file, and is
 * accepted by clang's driver in any combination. A test gives the whole table to libclang. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_LANGUAGE_FLAGS_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_LANGUAGE_FLAGS_H

#include <stddef.h>

enum flag_scope { SCOPE_ANY, SCOPE_CLANG, SCOPE_HIP_DEVICE };

struct allowed_flags {
    const char *prefix;
    const char *values; /* separated by spaces; NULL for any number */
    enum flag_scope scope;
};

extern const struct allowed_flags allowed_flags[];
extern const size_t allowed_flags_count;

#endif
