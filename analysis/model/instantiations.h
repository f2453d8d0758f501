/* What a fault in a template has to do with the template's arguments. */
#ifndef XSPACED_ANALYSIS_MODEL_INSTANTIATIONS_H
#define XSPACED_ANALYSIS_MODEL_INSTANTIATIONS_H

#include "analysis/model/model.h"

/* Whether clang's error at this place may be one instantiation's, so that others have other types there. */
bool may_depend_on_instantiation(const struct model *model, struct place error);

#endif
