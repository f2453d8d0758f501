/* What stands in for the command of a GPU file that no database has one for. */
#ifndef XSPACED_SERVER_PROJECT_GUESS_H
#define XSPACED_SERVER_PROJECT_GUESS_H

#include "server/project/query.h"

/* Returns how the project's build scripts compile the query's file, or NULL if they do not or a database outranks them.
 */
const struct built_source *scripted_source(struct query *query);

/* Sets the command of the request's unit, its script gaps, perhaps its compiler, and the resolution's advice and
 * target, and adds to what is watched. */
void guess_command(struct query *query);

/* Lists each source of a target that build scripts declare once, in the arena. */
program_sources sources_of_scripted_target(struct project *project, struct arena *arena, const char *target);

#endif
