/* While the code that is being typed breaks the parse, all that has not been typed in keeps what the last good report
 * said of it. An error inside one body does that only for that body, once other code is edited. */
#ifndef XSPACED_SERVER_LSP_STEADYING_H
#define XSPACED_SERVER_LSP_STEADYING_H

#include "server/lsp/document.h"

/* `report` is about the text at `time`. It is good if it has no more C++ errors than the last good one, and the last
 * edit has not left the start of a declaration that takes in the next one. If not, this steadies it, and says true. */
bool steady_report(const struct document *document, struct report *report, uint64_t time);
/* From now on the next report is a good one, as when something else than the text has changed. */
void forget_good_report(struct document *document);

#endif
