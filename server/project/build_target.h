/* Which sources are linked together, where the paths of their object files show it: for CMake, Meson and Bazel, and for
 * one command that compiles and links several. */
#ifndef XSPACED_SERVER_PROJECT_BUILD_TARGET_H
#define XSPACED_SERVER_PROJECT_BUILD_TARGET_H

#include "analysis/sources/request.h"
#include "server/project/database.h"

/* Returns a path in the arena that stands for the command's target, or NULL if the target is unclear. */
const char *build_target_of(struct arena *arena, const struct compile_command *command);
/* Returns the name that the build's scripts give the target. It is in the arena. */
const char *build_target_name(struct arena *arena, const char *target);
/* Lists each of the target's sources once, in the arena. */
program_sources sources_of_target(struct arena *arena, struct database *database, const char *target);

#endif
