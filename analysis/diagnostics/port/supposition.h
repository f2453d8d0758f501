/* Asks the rules what they would report if a chain's functions ran on the device. Nothing is parsed: a layer of facts
 * gives the functions their specifiers, and adds a kernel that calls them. So a port has no rules of its own for what a
 * compiler checks, and it follows the user's compiler and flags. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_PORT_SUPPOSITION_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_PORT_SUPPOSITION_H

#include "analysis/diagnostics/fixes/chain.h"

/* Adds an obstacle for each finding in the functions that the chain reaches. The cost is linear in what they reach. */
void add_supposed_findings(const struct model *model, struct chain *chain);

#endif
