/* Knows what each document's result rests on, and outdates it when any of that changes: its project's settings and
 * database, and the headers that it includes, on disk or in the editor. */
#ifndef XSPACED_SERVER_LSP_UPKEEP_H
#define XSPACED_SERVER_LSP_UPKEEP_H

#include "server/lsp/server.h"

void upkeep_start(struct server *server);
void upkeep_stop(struct server *server);

/* Asks the project about the document. It is checked again only if the answer differs from the last. */
void upkeep_resolve(struct server *server, struct document *document);
/* Outdates the other documents that include this one. */
void upkeep_on_text_changed(struct server *server, const struct document *changed);
/* Handles `didSave` and `didChangeWatchedFiles`. */
void upkeep_on_files_saved(struct server *server, json_t *params);

/* Takes in any change on disk that has been signalled, and not yet looked at. */
void upkeep_catch_up(struct server *server);

/* Notes which files a report was made from. Its worker read them no earlier than `read_at`. */
void upkeep_note_inputs(struct server *server, struct document *document, const struct report *report,
                        struct timespec read_at);
/* Watches what the open documents now rest on. */
void upkeep_watch(struct server *server, struct timespec read_at);

#endif
