/* What the report says besides findings. Each of these adds to it. */
#ifndef XSPACED_ANALYSIS_IDE_HOVER_H
#define XSPACED_ANALYSIS_IDE_HOVER_H

#include "analysis/semantics/model/model.h"

void add_hovers(const struct model *model, struct report *report);
/* Regions and inlay hints. */
void add_outline(const struct model *model, struct report *report);
void add_call_graph(const struct model *model, struct report *report);

#endif
