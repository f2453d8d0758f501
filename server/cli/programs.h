/* The link step of `check`. The reports of files that belong to a build target wait until all are there. Other GPU
 * sources of that target count if the cache has their summaries; plain ones are parsed if they may matter. */
#ifndef XSPACED_SERVER_CLI_PROGRAMS_H
#define XSPACED_SERVER_CLI_PROGRAMS_H

#include "server/cli/options.h"
#include "server/cli/results.h"
#include "server/cli/runner.h"

/* Set the first four, and zero the rest. */
struct programs {
    struct project *project;
    const struct options *options;
    void (*add_findings)(void *context, struct report *report); /* borrows a kept report, once it is linked */
    void *context;
    struct arena arena;
    ARRAY(struct linked_program *) list;
    struct map by_target, by_checked_path;
};

/* The file is about to be checked. */
void programs_expect(struct programs *programs, const struct resolution *resolution);
/* Takes the report, and says so, if it was expected. */
bool programs_keep(struct programs *programs, struct report *report);
/* Waits for the runner, links each program, adds the kept reports' findings, and frees all. */
void programs_link(struct programs *programs, struct runner *runner);

#endif
