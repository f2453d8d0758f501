/* The rows of names.c, for lookup.c. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_TABLE_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_TABLE_H

#include "analysis/compilers/libraries/names.h"

struct library_row {
    /* Braces list alternatives, as in a shell. `scope::*` is everything inside that class or namespace. */
    const char *names;
    unsigned traits;
    struct libcudacxx_header counterpart;
    struct memory_use memory;
    enum remedy remedy;
};

extern const struct library_row library_table[];
extern const size_t library_row_count;

#endif
