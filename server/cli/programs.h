/* The link step of `check`. The reports of files that belong to a build target wait until all are there. Then each
 * target is linked, with the summaries of whichever of its other sources may matter. Those are made if the cache lacks
 * them, so that the cache changes only the time. */
#ifndef XSPACED_SERVER_CLI_PROGRAMS_H
#define XSPACED_SERVER_CLI_PROGRAMS_H

#include "server/cli/headers.h"
#include "server/cli/options.h"
#include "server/cli/results.h"
#include "server/cli/runner.h"

/* The caller sets the fields up to `headers`, and zeroes the rest. */
struct programs {
    struct project *project;
    const struct options *options;
    struct results *results;
    struct headers *headers; /* which chooses among the findings */
    struct arena arena;
    ARRAY(struct linked_program *) list;
    ARRAY(struct linked_file *) files;
    struct map by_target, by_path;
};

/* Call this before the file is checked. */
void programs_expect(struct programs *programs, const struct resolution *resolution);
/* Takes ownership of the report. Its findings go into the results at once, unless its file waits for a link. */
void programs_take(struct programs *programs, struct report *report);
/* Waits for the runner, links each program, adds the kept reports' findings, and frees all. No ignore comment is called
 * unused in a file whose link had a gap, or is left to a last step. */
void programs_link(struct programs *programs, struct runner *runner);

#endif
