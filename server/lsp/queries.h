/* A query is a request about one document, which may have to wait for a report. Each gets exactly one reply: its
 * answer, or an error if it is malformed or cancelled. */
#ifndef XSPACED_SERVER_LSP_QUERIES_H
#define XSPACED_SERVER_LSP_QUERIES_H

#include "server/lsp/server.h"

struct query {
    TAILQ_ENTRY(query) link;
    const struct query_type *type;
    json_t *id, *params;
    struct document *document; /* NULL if it is not open, and then the query may not wait */
    uint64_t asked_at;
    struct extent extent; /* its position or range, in the text at that time */
    bool is_urgent;       /* an edit is about to be applied: the query may not wait */
};

struct query_type {
    /* Returns the result, or NULL to wait until more is known. */
    json_t *(*answer)(struct server *server, const struct query *query);
    enum { ABOUT_DOCUMENT, ABOUT_POSITION, ABOUT_RANGE } about;
    /* This is called just before the query is freed. It may be NULL. */
    void (*on_end)(struct server *server, const struct query *query);
    bool outlasts_edits; /* it never becomes urgent */
    bool checks_disk;    /* a change on disk that has only just happened must count */
};

void queries_ask(struct server *server, const struct query_type *type, json_t *id, json_t *params);
/* Answers those queries about the document that need wait no longer. */
void queries_settle(struct server *server, struct document *document);
void queries_before_edit(struct server *server, struct document *document);
void queries_on_close(struct server *server, struct document *document);

void queries_on_cancel(struct server *server, json_t *params);
void queries_cancel_all(struct server *server);

#define FIX_ALL_KIND "source.fixAll.xspaced"

extern const struct query_type hover_query, inlay_hint_query, code_action_query, spaces_query, call_graph_query;

#endif
