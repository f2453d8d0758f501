/* Keeps one entry in the index for each GPU source of the workspace, and of the projects that open files belong to. The
 * listing is made on a thread of its own, so that no file that is being opened waits for it. */
#ifndef XSPACED_SERVER_LSP_INDEX_SOURCES_H
#define XSPACED_SERVER_LSP_INDEX_SOURCES_H

#include "server/lsp/server.h"

void index_sources_start(struct server *server);
void index_sources_stop(struct server *server);
/* Starts a listing if one is due. */
void index_sources_run(struct server *server);

/* Adds the project of a document that has just been resolved, if it is GPU code. */
void index_add_project(struct server *server, const struct document *document);
/* Says that the sources or their commands may have changed. Entries that have not are kept. */
void index_list_again(struct server *server);

static inline bool index_is_listing(const struct index *index) {
    return index->folders.count && (index->must_list || index->resolver);
}

#endif
