/* A JOB_LAYERS fills the cache for files that nobody has opened yet. Its unit's text is only the directives that those
 * files begin with, so an editor's analysis of it builds just the layers that theirs will look for. */
#ifndef XSPACED_SERVER_WORKERS_LAYERS_JOB_H
#define XSPACED_SERVER_WORKERS_LAYERS_JOB_H

#include "analysis/driver/analysis.h"
#include "server/workers/job.h"

/* Builds what the cache has room for, and returns an empty report, which the caller frees. */
struct report *build_layers(const struct job *job, const struct analysis_listener *listener);

#endif
