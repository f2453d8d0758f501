/* The diagnostics that closed sources contribute, from their entries in the index.
 *
 * An open file shows what any closed source finds in it, which gives a header the findings of all its includers. A
 * closed file shows what a source finds in the saved texts, once a file that this source reads has been saved. */
#ifndef XSPACED_SERVER_LSP_INDEXED_PROBLEMS_H
#define XSPACED_SERVER_LSP_INDEXED_PROBLEMS_H

#include "server/lsp/server.h"

/* Returns a new array of the diagnostics in that file. One whose severity is 0 is not to be shown, and cancels the same
 * diagnostic from any other report. */
json_t *indexed_problems_in(struct server *server, const char *real_path);
/* Lists the real paths of the files that have or have had any. The list is in the arena. */
string_list indexed_problem_files(const struct server *server, struct arena *arena);
/* Tells the client of each file whose problems have changed. */
void indexed_problems_show(struct server *server);

#endif
