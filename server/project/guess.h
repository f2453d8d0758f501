/* What stands in for the command of a GPU file that no database has one for. */
#ifndef XSPACED_SERVER_PROJECT_GUESS_H
#define XSPACED_SERVER_PROJECT_GUESS_H

#include "analysis/sources/includes/source_scan.h"
#include "server/project/database.h"

/* Sets the request's command, perhaps its compiler, and the resolution's advice, and adds to what is watched. `root` is
 * the top of the unit's project, `scan` is the unit's scan, and `database` may be NULL. */
void guess_command(struct arena *arena, struct resolution *resolution, const char *root, const struct source_scan *scan,
                   const struct database *database);

#endif
