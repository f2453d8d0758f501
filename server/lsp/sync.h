/* These notifications keep the server's copy of each open file equal to the editor's. */
#ifndef XSPACED_SERVER_LSP_SYNC_H
#define XSPACED_SERVER_LSP_SYNC_H

#include "server/lsp/server.h"

void sync_on_open(struct server *server, json_t *params);
void sync_on_change(struct server *server, json_t *params);
void sync_on_close(struct server *server, json_t *params);

#endif
