/* What a fault in a template has to do with the template's arguments. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_INSTANTIATIONS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_INSTANTIATIONS_H

#include "analysis/semantics/model/model.h"

/* Whether clang's error at this place may be one instantiation's, so that others have other types there. */
bool may_depend_on_instantiation(const struct model *model, struct place error);
/* Returns where a caller on the path writes the argument that makes the instantiation `node` call `callee`, or
 * nowhere. */
struct place argument_behind(const struct node *node, const struct node *callee, enum reach reach);

#endif
