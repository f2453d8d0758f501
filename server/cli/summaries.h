/* `--save-summaries` and `--link-summaries`. Shards on separate machines each save their files' reports and link
 * nothing. The last step is a check of everything, which finds those reports saved and so only has to link them. */
#ifndef XSPACED_SERVER_CLI_SUMMARIES_H
#define XSPACED_SERVER_CLI_SUMMARIES_H

#include "server/cli/results.h"

/* Set the options, and zero the rest. */
struct summaries {
    const struct options *options;
    size_t saved, unsaved; /* of the reports so far */
};

/* Returns false, after saying why, if the folder of either option cannot be used. A folder to save in is created. */
bool summaries_option_is_usable(struct arena *arena, const struct options *options);
void summaries_count(struct summaries *summaries, const struct report *report);
/* Says what is left for the last step, or what that had to do itself. */
void summaries_mention(const struct summaries *summaries);

#endif
