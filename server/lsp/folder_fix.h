/* The quick fix for a missing header: its folder goes into the project's settings file. */
#ifndef XSPACED_SERVER_LSP_FOLDER_FIX_H
#define XSPACED_SERVER_LSP_FOLDER_FIX_H

#include "server/lsp/server.h"

/* Returns a code action without its diagnostics, or NULL if the settings cannot be changed. */
json_t *folder_fix(const struct server *server, const struct document *document, const char *folder);

#endif
