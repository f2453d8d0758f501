/* Which targets refuse a use of inline PTX, or a call of one of AMD's builtins. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_MODEL_INSTRUCTIONS_H
#define XSPACED_ANALYSIS_SEMANTICS_MODEL_INSTRUCTIONS_H

#include "analysis/semantics/model/model.h"

/* Whether the architecture has what the use needs. It has for any other kind of use. */
bool has_instruction(struct occurrence occurrence, const char *architecture);
/* Whether the target lacks it, and the use is sure to reach the stage of the compiler that minds. */
bool refuses_instruction(const struct model *model, struct occurrence occurrence, struct target target);

#endif
