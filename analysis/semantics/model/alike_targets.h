/* Which other architectures one parse can stand for. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_ALIKE_TARGETS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_ALIKE_TARGETS_H

#include "analysis/semantics/model/model.h"

/* The parsed targets, and those for which none of these can differ: the conditionals of the user's files, their uses of
 * the architecture in code, the toolkit's declarations that they use or miss, and the command's flags. */
unsigned alike_targets(const struct model *model);

#endif
