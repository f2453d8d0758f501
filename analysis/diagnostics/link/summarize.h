/* From one file's model to what the other files of its program need to know of it. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SUMMARIZE_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SUMMARIZE_H

#include "analysis/semantics/model/model.h"

void summarize_unit(const struct model *model, struct report *report);
/* Adds the symbols of a parse for an older architecture, if the report has a summary that they can matter to. */
void summarize_other_architecture(const struct model *model, struct report *report);

#endif
