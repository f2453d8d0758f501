/* clang's errors that sound like ordinary C++, and may be about two declarations whose execution spaces clash. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_CLASHES_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_CLASHES_H

#include "analysis/semantics/model/model.h"

/* `function` is NULL if the error has another cause. */
struct clash {
    const struct node *function, *base; /* `base` is what `function` fails to override */
    unsigned specifiers;                /* of a second definition */
};

struct clash clash_behind(const struct model *model, const struct program *program, const struct parser_error *error);
/* Returns the declaration's execution specifiers, or SPECIFIER_HOST if it has none. */
unsigned space_of_declaration(const struct declaration *declaration);

#endif
