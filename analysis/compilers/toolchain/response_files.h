/* Replacing `@file`, `--options-file` and `-optf` by the words in those files. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_RESPONSE_FILES_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_RESPONSE_FILES_H

#include "support/array.h"

/* The count and the size are totals for one command. */
enum { RESPONSE_NESTING_LIMIT = 16, RESPONSE_COUNT_LIMIT = 256, RESPONSE_SIZE_LIMIT = 8 << 20 };

/* The response files of one command. The caller sets `arena` and `directory`, and zeroes the rest. */
struct response_files {
    struct arena *arena;
    const char *directory; /* where the compiler runs: relative names start here, also inside a response file */
    string_list paths;     /* each file that was named, once */
    string_list problems;
    size_t count, size;
};

string_list response_files_expand(struct response_files *files, const string_list *words);

#endif
