/* From a fault in a library, or in what the compiler writes, to the user's line that leads there. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_BLAME_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_BLAME_H

#include "analysis/semantics/model/model.h"

/* One step back along a path. Where it starts in a library or a template, it goes on to whoever brought that in. */
bool step_back(struct occurrence *occurrence, enum reach *reach);
/* The occurrence that brings a function in: its first launch or call. `node` is NULL if there is none. */
struct occurrence use_leading_to(const struct program *program, const struct node *node);
/* The occurrence's place if the user wrote it; else nowhere. */
struct place own_place(const struct model *model, struct occurrence occurrence);
/* The nearest occurrence on the path that the user wrote, and the reach that leads on from it; or the path's first. */
struct occurrence blamed_use(const struct model *model, struct occurrence occurrence, enum reach *reach);
/* The library function that the user calls on the way to one of a library's, perhaps itself; or NULL. */
const struct node *entry_to(const struct model *model, const struct node *node);
/* The function that the user's code calls here; or NULL. */
const struct node *callee_at(const struct program *program, struct place place);

#endif
