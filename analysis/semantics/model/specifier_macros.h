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

/* NULL unless the word is a macro that has such specifiers and nothing else, but for `inline` or a capture list. */
const struct specifier_macro *specifier_macro_named(const struct model *model, const char *word);

struct macro_query {
    enum execution_space space;
    enum macro_captures captures;
    bool is_inline, may_be_inline;
};

/* Whether adding `inline` to its definition breaks no other declaration. */
bool can_be_inline(const struct function *function);

/* Of those that are defined before the place, the one that its file uses most, or else the nearest; or NULL. */
const struct specifier_macro *specifier_macro_for(const struct model *model, struct macro_query query,
                                                  struct place place);

/* Or else a macro has its capture list, to which nothing can be added. */
bool has_written_captures(const struct model *model, const struct node *lambda);
/* For a lambda that a macro with `[=]` begins: the one that has `[=, *this]` in its place; or NULL. */
const char *macro_that_copies_object(const struct model *model, const struct node *lambda);

#endif
