/* Which other architectures one parse can stand for. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_ALIKE_TARGETS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_ALIKE_TARGETS_H

#include "analysis/semantics/model/model.h"

/* Returns the set of targets that this parse stands for. Another target is in it if none of these can differ for it:
 * the user's conditionals, the uses of the architecture in code, the toolkit's declarations, and the command's
 * flags. */
unsigned alike_targets(const struct model *model);

#endif
