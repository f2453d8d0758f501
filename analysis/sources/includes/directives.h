/* A file's conditionals and macros, as its text has them: nothing is evaluated. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_DIRECTIVES_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_DIRECTIVES_H

#include "support/array.h"
#include "support/map.h"
#include "support/text.h"
#include <stdint.h>

/* The weightiest thing that some text holds. A function is known only by a parenthesis outside any directive. */
enum branch_content { CONTENT_NONE, CONTENT_INCLUDE, CONTENT_FUNCTION, CONTENT_GPU_CODE };

/* One arm of an `#if`. */
struct branch {
    uint32_t begin, body, end; /* its `#`, the end of its directive, and the `#` that ends it */
    struct text condition;     /* as `#if` would have it */
    const struct branch *outer, *earlier, *later;
    const char *default_for;     /* a macro that it tests to be missing, and then defines; or NULL */
    bool has_code;               /* besides directives */
    enum branch_content content; /* outside the conditionals in it */
};

struct macro_definition {
    const char *name;
    struct text body; /* after its parameters */
    uint32_t at;      /* its name */
    const struct branch *branch;
    bool has_parameters, is_undefinition;
    const struct macro_definition *earlier; /* of the same name in this file */
};

/* A use of the architecture's number outside any `#if`, by itself or in a comparison. */
struct architecture_use {
    struct text expression;
    const struct branch *branch;
};

struct directives {
    ARRAY(struct branch *) branches; /* in the order of the text */
    ARRAY(const struct macro_definition *) definitions;
    struct map last_definitions; /* by name */
    ARRAY(struct architecture_use) architecture_uses;
    enum branch_content content; /* outside all conditionals */
};

/* The result is in the arena, and does not point into the text. */
const struct directives *scan_directives(struct arena *arena, struct text text);
/* Returns the innermost branch whose body holds the offset, or NULL. */
const struct branch *branch_at(const struct directives *directives, uint32_t offset);
/* Returns whether the file's weightiest code all stands under conditions, an include guard aside. */
bool has_only_conditional_code(const struct directives *directives);
/* Returns the offset of the `#endif` of the branch's conditional. */
uint32_t group_end(const struct branch *branch);

#endif
