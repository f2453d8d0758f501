/* The headers that a `check` names. A header is not compiled by itself, so every source that includes it is checked in
 * its place, by the same request as in a check of the whole database, which therefore shares its stored reports. Of
 * such a source's findings, those count that are in a named header or in what that includes, or that rest on one. */
#ifndef XSPACED_SERVER_CLI_HEADERS_H
#define XSPACED_SERVER_CLI_HEADERS_H

#include "analysis/report/report.h"
#include "server/project/project.h"
#include "support/map.h"

struct named_header {
    const char *path;
    uint64_t identity;
    size_t reader_count; /* of the sources whose reports show that they have read it */
};

/* Set the arena, and zero the rest. */
struct headers {
    struct arena *arena;
    ARRAY(struct named_header) list;
    struct map is_stand_in; /* by path: the sources that are checked only for a header's sake */
    struct map files;       /* the identities of the headers, and of all that they include */
    struct map identities;  /* by path */
    size_t omitted_findings;
};

/* Returns the paths to analyse, in which each header is replaced by the sources that include it. */
string_list headers_expand(struct headers *headers, struct project *project, const string_list *paths);
/* Whether the source is checked only for a header's sake. */
bool headers_use_source(const struct headers *headers, const char *path);
/* Notes which headers a source has read. Its report must have its dependencies. */
void headers_count_reader(struct headers *headers, const struct report *report);
/* Takes out the findings that are no named header's concern, unless the report's file was itself asked for. */
void headers_filter(struct headers *headers, struct report *report);
/* Returns whether the header also needs a report of its own. Call it once every source has been counted. */
bool header_needs_own_report(const struct named_header *header, const struct analysis_request *request);

#endif
