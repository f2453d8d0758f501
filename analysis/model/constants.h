/* constexpr functions that the two passes see differently. */
#ifndef XSPACED_ANALYSIS_MODEL_CONSTANTS_H
#define XSPACED_ANALYSIS_MODEL_CONSTANTS_H

#include "analysis/model/model.h"

/* A constexpr function whose code is not the same in both passes. */
bool differs_by_pass(const struct model *model, const struct node *node);

#endif
