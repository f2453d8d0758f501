/* Finds the functions that a port query names. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_PORT_LOOKUP_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_PORT_LOOKUP_H

#include "analysis/diagnostics/fixes/chain.h"

/* Returns the user's functions, as they are written, that fit the query best. A name may be qualified, and may end in
 * the types of its parameters or in a colon and a line, as in `geo::area(float)` and `area:12`. The list is in the
 * model's arena. */
chain_nodes functions_asked_for(const struct model *model, const struct port_query *query);
/* Returns the function's name with its parameters as they are written. */
const char *name_with_parameters(const struct model *model, const struct function *function);

#endif
