/* Which kernels and templates of a file have been checked. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_TALLY_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_TALLY_H

#include "analysis/semantics/model/model.h"

/* Returns whether the node is a user's template that has device code and that this report covers. */
bool is_device_template(const struct model *model, const struct node *node);
/* Whether either side uses an instantiation of the template. */
bool is_instantiated(const struct model *model, const struct node *pattern);

void add_tally(const struct model *model, struct report *report);

#endif
