/* Finds the folder that GitHub takes paths to start at, which is the top of the repository wherever the step runs. */
#ifndef XSPACED_SERVER_CLI_CHECKOUT_H
#define XSPACED_SERVER_CLI_CHECKOUT_H

#include "server/cli/options.h"

/* Returns the top of the repository that holds the current folder, or else the files to check. With no repository, it
 * returns `GITHUB_WORKSPACE` or the current folder. The result lives in the arena. */
const char *checkout_top(struct arena *arena, struct project *project, const struct options *options);

#endif
