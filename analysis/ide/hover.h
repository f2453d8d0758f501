/* The parts of a report that only an editor or `spaces` uses. Each function adds its part to the report. */
#ifndef XSPACED_ANALYSIS_IDE_HOVER_H
#define XSPACED_ANALYSIS_IDE_HOVER_H

#include "analysis/semantics/model/model.h"

void add_hovers(const struct model *model, struct report *report);
/* Adds the regions and the inlay hints. */
void add_outline(const struct model *model, struct report *report);
void add_call_graph(const struct model *model, struct report *report);

#endif
