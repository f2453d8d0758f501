/* Traces a fault in a library or in compiler-generated code back to the user's line that leads there. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_BLAME_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_BLAME_H

#include "analysis/semantics/model/model.h"

/* Takes one step back along a path. If the path starts in a library or a template, it goes on to the code that uses
 * that. */
bool step_back(struct occurrence *occurrence, enum reach *reach);
/* Returns the function's first launch or call. Its `node` is NULL if there is none. */
struct occurrence use_leading_to(const struct program *program, const struct node *node);
/* Returns the occurrence's place if the user wrote it, and otherwise nowhere. */
struct place own_place(const struct model *model, struct occurrence occurrence);
/* Returns the nearest use on the path that the user wrote, or else the path's first, and sets the reach that led
 * there. */
struct occurrence blamed_use(const struct model *model, struct occurrence occurrence, enum reach *reach);
/* Returns the library function that the user calls on the way to `node`, which may be `node` itself, or NULL. */
const struct node *entry_to(const struct model *model, const struct node *node);
/* Returns the function that the user's code calls at the place, or NULL. */
const struct node *callee_at(const struct program *program, struct place place);

#endif
