/* `--save-summaries` and `--link-summaries`. Shards on separate machines each save their files' reports and link
 * nothing. The last step is a check of everything, which finds those reports saved and so only has to link them. */
#ifndef XSPACED_SERVER_CLI_SUMMARIES_H
#define XSPACED_SERVER_CLI_SUMMARIES_H

#include "server/cli/results.h"

/* Returns false, after saying why, if the folder of either option cannot be used. A folder to save in is created. */
bool summaries_option_is_usable(struct arena *arena, const struct options *options);
/* Says what is left for the last step, or what that had to do itself. */
void summaries_mention(const struct results *results, const struct options *options);

#endif
