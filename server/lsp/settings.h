/* The editor's settings are its `initializationOptions`, overlaid with its section `xspaced`. The project reads
 * them. */
#ifndef XSPACED_SERVER_LSP_SETTINGS_H
#define XSPACED_SERVER_LSP_SETTINGS_H

#include "server/lsp/server.h"

void settings_start(struct server *server, json_t *initialization_options);
void settings_stop(struct server *server);

void settings_on_initialized(struct server *server, json_t *params);
void settings_on_changed(struct server *server, json_t *params);
/* Ignores responses to other requests. */
void settings_on_response(struct server *server, const struct rpc_message *response);

/* While this returns true no analysis starts, so that the first squiggles do not come from the wrong settings. */
bool settings_are_awaited(const struct server *server);

#endif
