/* From a file that the command line names to its analysis request. */
#ifndef XSPACED_SERVER_CLI_SUBJECT_H
#define XSPACED_SERVER_CLI_SUBJECT_H

#include "server/cli/options.h"
#include "server/cli/results.h"

/* This message says why a file that is not GPU code is not analysed, and gives the remedy. */
extern const char not_gpu_code[];
/* This message says that PyTorch's headers were not found, and gives the remedy. */
extern const char no_torch[];

/* Returns why the file cannot be analysed, or NULL if it can. */
const char *why_unreadable(const char *path);
/* Resolves the one operand. Returns false, after saying why, if it or a named database cannot be read. */
bool resolve_only_subject(struct arena *arena, const struct options *options, struct resolution *resolution);
/* Returns false, after saying so, if `-p` names nothing. */
bool database_option_is_usable(const struct options *options);

/* Calls `project_resolve`, and puts any command after `--` in place of the database's. */
void subject_resolve(struct project *project, struct arena *arena, const struct options *options, const char *path,
                     struct resolution *resolution);

void add_project_problem(struct results *results, const struct project_problem *problem, enum severity severity);
/* Adds the problems as warnings. They are errors if a named build is missing or broken, or if a broken database has no
 * entry for the file. */
void add_resolution_problems(struct results *results, const struct options *options,
                             const struct resolution *resolution);
/* Says so, once, if any file was analysed without a toolkit. */
void mention_stand_ins(struct results *results, const struct options *options);
/* Prints, on standard error, each finding which says that some code went unchecked. */
void mention_gaps(const struct results *results);

#endif
