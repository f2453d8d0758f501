/* From one file's model to what the other files of its program need to know of it. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SUMMARIZE_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_SUMMARIZE_H

#include "analysis/semantics/model/model.h"

void summarize_unit(const struct model *model, struct report *report);

#endif
