/* Constants and constexpr functions that the two passes see differently. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_CONSTANTS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_CONSTANTS_H

#include "analysis/semantics/model/model.h"

/* Returns whether the node is a constexpr function whose code differs between the passes. */
bool differs_by_pass(const struct model *model, const struct node *node);
/* Returns whether the variable is an integer constant whose value differs between the passes. */
bool has_two_values(const struct model *model, const struct variable *variable);
/* Returns a function that the constant's initializer calls and that differs between the passes, or NULL. */
const struct node *differing_call_in(const struct model *model, const struct variable *variable);
/* Returns whether the node is a user's function that runs on the program's side and cannot run on the other. */
bool is_one_sided(const struct program *program, const struct node *node);
/* Returns the variable's first use in a one-sided function, or nowhere. */
struct place first_one_sided_use(const struct program *program, const struct variable *variable);

#endif
