/* A request for code actions must know more than its document's report: who else reads the files that its fixes edit,
 * and for "fix all", which fixes pass their vetting. The project's thread and the background workers find that out
 * while the query waits. */
#ifndef XSPACED_SERVER_LSP_FIX_INQUIRY_H
#define XSPACED_SERVER_LSP_FIX_INQUIRY_H

#include "server/fixing/vetting.h"
#include "server/lsp/queries.h"

struct fix_answer {
    struct readers readers;
    edited_files all_fixed; /* by every safe fix of the document's findings, if those were asked for */
};

/* Returns NULL until the answer is there, at which time the query is tried again. `files` are the real paths whose
 * readers are wanted. The answer is valid until the query ends, or this is called for it again. */
const struct fix_answer *fix_inquiry_answer(struct server *server, const struct query *query, const string_list *files,
                                            bool wants_all_fixed);
/* Cancels the analyses of a query that is ending. */
void fix_inquiry_abandon(struct server *server, const struct query *query);

#endif
