/* Constants and constexpr functions that the two passes see differently. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_CONSTANTS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_CONSTANTS_H

#include "analysis/semantics/model/model.h"

/* A constexpr function whose code is not the same in both passes. */
bool differs_by_pass(const struct model *model, const struct node *node);
/* An integer constant whose value is not. */
bool has_two_values(const struct model *model, const struct variable *variable);
/* Such a function, if the constant's initializer calls one; else NULL. */
const struct node *differing_call_in(const struct model *model, const struct variable *variable);
/* A function of the user's that runs on the program's side, and cannot on the other. */
bool is_one_sided(const struct program *program, const struct node *node);
/* In such a function; or nowhere. */
struct place first_one_sided_use(const struct program *program, const struct variable *variable);

#endif
