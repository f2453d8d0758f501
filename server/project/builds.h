/* A unit's builds besides its first: its entries in the other databases that are named, and its further entries in any
 * of them, as when two targets compile it with different macros. */
#ifndef XSPACED_SERVER_PROJECT_BUILDS_H
#define XSPACED_SERVER_PROJECT_BUILDS_H

#include "server/project/query.h"

/* Gives the request the unit's other builds, each set of flags once, and lists the targets that the unit is linked
 * into. The resolution must have the unit's own entry. */
void find_builds(struct query *query);

#endif
