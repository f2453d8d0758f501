/* This is an editor's link. The summaries that one open file needs are found in the cache or made, and are linked with
 * its own. */
#ifndef XSPACED_SERVER_WORKERS_LINK_JOB_H
#define XSPACED_SERVER_WORKERS_LINK_JOB_H

#include "server/workers/stored_reports.h"

/* Linking more sources would hold a worker for many minutes, for the sake of one file. */
enum { MOST_SOURCES_LINKED = 32 };

/* Returns the link's findings and hovers, with all that the other summaries were made from as its dependencies. The
 * listener is told of compiling if a summary has to be made. The caller frees the report. */
struct report *link_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *link,
                           const struct analysis_listener *listener);

#endif
