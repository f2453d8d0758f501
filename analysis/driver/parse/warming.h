/* When a pass builds a warm layer, parses on it, and gives it up. Private to this folder. */
#ifndef XSPACED_ANALYSIS_DRIVER_PARSE_WARMING_H
#define XSPACED_ANALYSIS_DRIVER_PARSE_WARMING_H

#include "analysis/driver/parse/pass.h"

/* Once the includes are up to date. */
void take_up_warm_layer(struct pass_run *run);
/* Builds one from the text of the last full parse, if edits have been slow. True if it tried. */
bool warm_up(struct pass_run *run);
/* As `parse_unit`, but on the warm layer if that fits the text. */
struct facts *parse_warmly(struct pass_run *run, const struct unit *unit);
/* For the full parse of an edit in a body, which has left the state's full facts. It may give the layer up, from the
 * next analysis on. */
void note_cost_of_edit(struct pass_run *run, double seconds, bool follows_warming);

#endif
