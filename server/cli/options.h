/* The command line, parsed. */
#ifndef XSPACED_SERVER_CLI_OPTIONS_H
#define XSPACED_SERVER_CLI_OPTIONS_H

#include "server/project/project.h"

enum exit_status {
    EXIT_CLEAN = 0,
    EXIT_FINDINGS = 1,
    EXIT_TROUBLE = 2, /* a wrong call, or something that could not be checked */
};

enum subcommand {
    SUBCOMMAND_SERVE,
    SUBCOMMAND_CHECK,
    SUBCOMMAND_DOCTOR,
    SUBCOMMAND_EXPLAIN,
    SUBCOMMAND_PORT,
    SUBCOMMAND_SPACES
};
enum output_format { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB, FORMAT_DOT, FORMAT_MARKDOWN };
enum colour_choice { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };
enum fix_choice { FIXES_UNUSED, FIXES_WRITTEN, FIXES_AS_DIFF };

struct options {
    enum subcommand subcommand;
    bool wants_help, wants_version;
    const char *directory; /* the current one */
    string_list operands;  /* files, a rule, or a file and a function */
    string_list command;   /* what follows `--` */
    struct project_options project;
    enum output_format format;
    enum colour_choice colour;
    enum severity fail_on;
    unsigned jobs;
    unsigned shard, shard_count; /* `shard` counts from 0 */
    const char *baseline;        /* absolute: to read or to write; or NULL */
    bool writes_baseline, ignores_baseline;
    const char *summaries_folder; /* absolute: to save in or to link from; or NULL */
    bool saves_summaries;
    enum fix_choice fixes;
};

/* Returns false after saying what is wrong on standard error. The options point into the arena and the arguments. */
bool options_parse(struct arena *arena, int count, char **arguments, struct options *options);

#endif
