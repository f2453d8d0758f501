/* Answers a port query for a whole project. It analyses the subject, and then each source that defines a function
 * which the port reaches, as if that source were GPU code. */
#ifndef XSPACED_SERVER_WORKERS_PORT_JOB_H
#define XSPACED_SERVER_WORKERS_PORT_JOB_H

#include "server/workers/stored_reports.h"

/* A port follows calls into at most this many other sources. */
enum { MOST_SOURCES_PORTED = 50 };

/* Returns the subject's report, which the caller frees. Its `porting` holds for all the sources. */
struct report *port_report(struct content_hashes *hashes, const struct job *job,
                           const struct analysis_listener *listener);
/* Makes a request for plain C++ read its unit as GPU code, under the lender's command with its own folders and macros.
 * What it adds is in the arena. */
void borrow_gpu_command(struct arena *arena, struct analysis_request *request, const struct program_source *lender);

#endif
