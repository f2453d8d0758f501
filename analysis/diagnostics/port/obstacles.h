/* Everything that keeps a chain off the GPU: what the rules would report, and what no compiler reports. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_PORT_OBSTACLES_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_PORT_OBSTACLES_H

#include "analysis/diagnostics/fixes/chain.h"

/* Fills in the obstacles of a chain for the device, whose functions have been found. */
void find_obstacles(const struct model *model, struct chain *chain);

#endif
