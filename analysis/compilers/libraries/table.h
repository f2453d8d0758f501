/* The rows of names.c, memory_table.c and effect_table.c, for lookup.c.
 *
 * In a row's names, braces list alternatives, as in a shell. `scope::*` is everything inside that class or namespace.
 */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_TABLE_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_TABLE_H

#include "analysis/compilers/libraries/names.h"

/* With a default stream for each thread, the runtime's headers rename these calls. */
#define ANY_STREAM "{,_ptds,_ptsz,_spt}"

struct library_row {
    const char *names;
    unsigned traits;
    struct libcudacxx_header counterpart;
    enum remedy remedy;
};

struct memory_row {
    const char *names;
    struct memory_use use;
};

struct effect_row {
    const char *names;
    struct effect effect;
};

extern const struct library_row library_table[];
extern const struct memory_row memory_table[];
extern const struct effect_row effect_table[];
extern const size_t library_row_count, memory_row_count, effect_row_count;

/* Returns all the names that a row's pattern stands for, in the arena. */
string_list expand_names(struct arena *scratch, const char *pattern);

#endif
