/* From a file that the command line names to its analysis request. */
#ifndef XSPACED_SERVER_CLI_SUBJECT_H
#define XSPACED_SERVER_CLI_SUBJECT_H

#include "server/cli/options.h"
#include "server/cli/results.h"

/* Why a file that is not GPU code is not analysed, and the remedy. */
extern const char not_gpu_code[];
/* The same for a resolution that lacks torch. */
extern const char no_torch[];

/* Why the file cannot be analysed, in words; or NULL. */
const char *why_unreadable(const char *path);
/* The absolute path of the one operand. NULL after saying why it cannot be read. */
const char *only_subject(struct arena *arena, const struct options *options);
/* False after saying that `-p` names nothing. */
bool database_option_is_usable(const struct options *options);

/* `project_resolve`, with any command after `--` in place of the database's. */
void subject_resolve(struct project *project, struct arena *arena, const struct options *options, const char *path,
                     struct resolution *resolution);

void add_project_problem(struct results *results, const struct project_problem *problem, enum severity severity);
/* As warnings; but as errors where a named build is missing or broken, or a broken database has no entry for the file.
 */
void add_resolution_problems(struct results *results, const struct options *options,
                             const struct resolution *resolution);
/* Says so, once, if any file was analysed without a toolkit. */
void mention_stand_ins(struct results *results, const struct options *options);

#endif
