/* A unit's builds besides its first: its entries in the other databases that are named, and its further entries in any
 * of them, as when two targets compile it with different macros. */
#ifndef XSPACED_SERVER_PROJECT_BUILDS_H
#define XSPACED_SERVER_PROJECT_BUILDS_H

#include "server/project/query.h"

/* For a resolution that has its unit's own entry. Gives its request the other builds, each set of flags once, and lists
 * the build targets that the unit is linked into. */
void find_builds(struct query *query);

#endif
