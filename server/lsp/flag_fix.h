/* The quick fix for a missing include folder or macro: its flag goes into the project's settings file. */
#ifndef XSPACED_SERVER_LSP_FLAG_FIX_H
#define XSPACED_SERVER_LSP_FLAG_FIX_H

#include "server/lsp/server.h"

/* Returns a code action without its diagnostics, or NULL if the settings cannot be changed. */
json_t *flag_fix(const struct server *server, const struct document *document, const char *flag);

#endif
