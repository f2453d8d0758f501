/* Where GitHub takes paths to start: at the top of the repository, wherever that is checked out and the step runs. */
#ifndef XSPACED_SERVER_CLI_CHECKOUT_H
#define XSPACED_SERVER_CLI_CHECKOUT_H

#include "server/cli/options.h"

/* The top of the repository that holds the current folder, or else the files to check. With none, `GITHUB_WORKSPACE`,
 * or else the current folder. It lives in the arena. */
const char *checkout_top(struct arena *arena, struct project *project, const struct options *options);

#endif
