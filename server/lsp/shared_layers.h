/* Builds in the background the layers that most of a listing's sources begin with, so that a file which is opened for
 * the first time finds its headers compiled. Each is built once in a session, and one at a time. Only the loop's thread
 * may call these. */
#ifndef XSPACED_SERVER_LSP_SHARED_LAYERS_H
#define XSPACED_SERVER_LSP_SHARED_LAYERS_H

#include "server/lsp/listing.h"
#include "server/workers/queue.h"

struct server;

/* A zeroed one has nothing to build. */
struct shared_layers {
    struct arena arena;
    struct map seen; /* the keys of the prefixes that have had a job */
    ARRAY(const struct job *) jobs;
    size_t finished_count;
    struct ticket *ticket; /* of the first unfinished job, or NULL */
    bool shows_progress;
};

/* Takes copies of the listing's common prefixes that are new. */
void shared_layers_add(struct shared_layers *layers, const struct listing *listing);
/* Brings the queue up to date. */
void shared_layers_run(struct server *server, struct urgency urgency);
void shared_layers_stop(struct server *server);

#endif
