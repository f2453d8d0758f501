/* What the report says besides findings. Each of these adds to the check's report. */
#ifndef XSPACED_ANALYSIS_HOVER_HOVER_H
#define XSPACED_ANALYSIS_HOVER_HOVER_H

#include "analysis/rules/check.h"

void add_hovers(struct check *check);
/* Regions and inlay hints. */
void add_outline(struct check *check);
void add_call_graph(struct check *check);

#endif
