/* The edits that remove an obstacle. Each leaves what the host does as it is, apart from a change of type. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_PORT_REMEDIES_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_PORT_REMEDIES_H

#include "analysis/diagnostics/fixes/editing.h"

/* Returns the patch that removes one of the chain's obstacles, with what it does as its title. It has no replacements
 * if the user must decide what to do. */
struct patch remedy_for(const struct model *model, const struct chain *chain, const struct obstacle *obstacle);

#endif
