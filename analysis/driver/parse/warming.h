/* When a pass builds a warm layer, parses on it, and gives it up. Private to the driver. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_WARMING_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_WARMING_H

#include "analysis/driver/parse/pass.h"

/* Building a warm layer delays one edit by more than a whole parse, so only edits this slow get one. */
static const double SLOW_EDIT_SECONDS = 1;

/* Loads the file's stored warm layer, if it has one. Call it once the includes are up to date. */
void take_up_warm_layer(struct pass_run *run);
/* Says whether the pass lacks a fitting warm layer, and this edit would be slow without one. */
bool is_worth_warming(struct pass_run *run);
/* Builds a warm layer from the text of the last full parse, and says whether it tried. */
bool warm_up(struct pass_run *run);
/* Does what `parse_unit` does, but on the warm layer if that fits the text. */
struct facts *parse_on_warm_layer(struct pass_run *run, const struct unit *unit);
/* Takes the time of a full parse after an edit in a body. A layer that saved little is gone from the next analysis. */
void judge_warm_layer(struct pass_run *run, double seconds, bool follows_warming);

#endif
