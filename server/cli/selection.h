/* Which files the operands and the shard of a `check` stand for. */
#ifndef XSPACED_SERVER_CLI_SELECTION_H
#define XSPACED_SERVER_CLI_SELECTION_H

#include "server/cli/results.h"

struct selection {
    string_list paths;     /* absolute and sorted, with each file once */
    bool is_subset;        /* some of the project's sources were not asked for */
    size_t excluded_count; /* of the files that were asked for, and that the setting `exclude` leaves out */
};

/* Adds a problem to the results for whatever cannot be checked. The selection lives in the results' arena. */
struct selection select_files(struct project *project, const struct options *options, struct results *results);

#endif
