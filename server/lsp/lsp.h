/* The language server. */
#ifndef XSPACED_SERVER_LSP_LSP_H
#define XSPACED_SERVER_LSP_LSP_H

#include "server/project/project.h"

/* Speaks LSP on standard input and output until the client leaves. Returns the exit status. */
int lsp_serve(const struct project_options *options);

#endif
