/* A project's own macros for execution specifiers, such as `KOKKOS_INLINE_FUNCTION` or `KOKKOS_LAMBDA`. They are known
 * by what they expand to in this build. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_SPECIFIER_MACROS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_SPECIFIER_MACROS_H

#include "analysis/semantics/model/model.h"

enum macro_captures { CAPTURES_NO_LIST, CAPTURES_COPIES, CAPTURES_COPIES_AND_OBJECT }; /* `[=]`, `[=, *this]` */

struct specifier_macro {
    const char *name;
    struct place place; /* of its definition; nowhere for the command line */
    enum execution_space space;
    enum macro_captures captures;
    bool says_inline, forces_inline;
};

/* Returns NULL unless the word is a macro that has only execution specifiers, `inline` and a capture list. */
const struct specifier_macro *specifier_macro_named(const struct model *model, const char *word);

struct macro_query {
    enum execution_space space;
    enum macro_captures captures;
    bool is_inline, may_be_inline;
};

/* Whether adding `inline` to its definition breaks no other declaration. */
bool can_be_inline(const struct function *function);

/* Picks, of the fitting macros defined before the place, the one that its file uses most, or else the nearest; or
 * NULL. */
const struct specifier_macro *specifier_macro_for(const struct model *model, struct macro_query query,
                                                  struct place place);

/* Returns false if a macro supplies the lambda's capture list, since nothing can then be added to it. */
bool has_written_captures(const struct model *model, const struct node *lambda);
/* If a macro with `[=]` begins the lambda, this names its counterpart with `[=, *this]`. Otherwise it returns NULL. */
const char *macro_that_copies_object(const struct model *model, const struct node *lambda);

#endif
