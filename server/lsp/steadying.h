/* While the code that is being typed breaks the parse, all that has not been typed in keeps what the last good report
 * said of it. An error inside one body does that only for that body, once other code is edited. */
#ifndef XSPACED_SERVER_LSP_STEADYING_H
#define XSPACED_SERVER_LSP_STEADYING_H

#include "server/lsp/document.h"

/* A report is good if it has no more C++ errors than the last good one, and the last edit has not left the start of a
 * declaration that takes in the next one. This steadies a report that is not good, and returns whether it did. */
bool steady_report(const struct document *document, struct result result);

#endif
