/* A document keeps each producer's result in a slot until that producer replaces it, and shows them all together.
 *
 *     FOUND_IN_FIRST_TARGET   the latest report: a first answer, or a complete one
 *     FOUND_IN_OTHER_TARGET   the findings that only other architectures and builds have
 *     FOUND_BY_LINKING        the findings that the link added
 *
 * A result on an earlier text is carried through the edits since, without the findings that an edit touched. So
 * nothing flickers while a slow producer catches up. In the same way a sketch keeps the findings of the report before
 * it, and a report on broken code keeps what the last good one said (see steadying.h). */
#ifndef XSPACED_SERVER_LSP_SLOTS_H
#define XSPACED_SERVER_LSP_SLOTS_H

#include "server/lsp/server.h"

/* Takes the report of an analysis. An outdated one is never published, but is still the best there is for hover. */
void slots_take_report(struct server *server, struct document *document, struct result result);
/* Takes the report of a failed analysis of the other targets. The first target's findings stand. */
void slots_take_failed_targets(struct server *server, struct document *document, struct report *failure);
/* Adds what the link of a checked document has found. It borrows the report. */
void slots_take_link(struct server *server, struct document *document, const struct report *link);
/* Empties the link's slot at once, since a file that it was made from has changed. */
void slots_withdraw_link(struct server *server, struct document *document);

#endif
