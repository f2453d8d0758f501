/* Turns a fix's edits into LSP's `WorkspaceEdit`. */
#ifndef XSPACED_SERVER_LSP_WORKSPACE_EDIT_H
#define XSPACED_SERVER_LSP_WORKSPACE_EDIT_H

#include "server/lsp/places.h"

/* The fix's spans are those of the places' report. Returns NULL if one of the files that it edits cannot be read. */
json_t *workspace_edit(const struct capabilities *can, struct places *places, const struct fix *fix);

#endif
