#include "server/lsp/queries.h"

#include "server/lsp/upkeep.h"

#include <stdlib.h>

static void query_free(struct server *server, struct query *query) {
    if (query->type->on_end) query->type->on_end(server, query);
    TAILQ_REMOVE(&server->queries, query, link);
    json_decref(query->id);
    json_decref(query->params);
    free(query);
}

static void try_to_answer(struct server *server, struct query *query) {
    json_t *result = query->type->answer(server, query);
    if (!result && query->document && !query->is_urgent) return;
    client_reply(&server->client, query->id, result);
    query_free(server, query);
}

/* Returns what is wrong with the parameters, or NULL. */
static const char *read_params(const struct server *server, struct query *query) {
    const char *uri = json_c_string(json_at(query->params, "textDocument.uri"));
    if (!uri) return "textDocument.uri must be a string";
    query->document = document_find(&server->documents, uri);
    const struct source *source = query->document ? &query->document->source : &(struct source){0};
    enum position_encoding encoding = server->client.can.encoding;
    struct extent *extent = &query->extent;
    if (query->type->about == ABOUT_POSITION) {
        if (!read_position(source, encoding, json_object_get(query->params, "position"), &extent->begin))
            return "position must have a line and a character, both whole numbers from 0";
        extent->end = extent->begin;
    }
    if (query->type->about == ABOUT_RANGE &&
        !read_range(source, encoding, json_object_get(query->params, "range"), extent))
        return "range must have a start and an end, in that order";
    return NULL;
}

void queries_ask(struct server *server, const struct query_type *type, json_t *id, json_t *params) {
    if (type->checks_disk) upkeep_catch_up(server);
    struct query *query = must_calloc(sizeof *query);
    *query =
        (struct query){.type = type, .id = json_incref(id), .params = json_incref(params), .asked_at = server->clock};
    TAILQ_INSERT_TAIL(&server->queries, query, link);
    const char *fault = read_params(server, query);
    if (fault) {
        client_refuse(&server->client, id, RPC_INVALID_PARAMS, fault);
        query_free(server, query);
        return;
    }
    /* Editors send the other requests by themselves, but one about a position shows where the user is. */
    if (query->document && type->about == ABOUT_POSITION) query->document->touched_at = ++server->clock;
    try_to_answer(server, query);
}

enum occasion { OCCASION_NEWS, OCCASION_EDIT, OCCASION_CLOSE };

static void revisit(struct server *server, const struct document *document, enum occasion occasion) {
    for (struct query *query = TAILQ_FIRST(&server->queries), *next; query; query = next) {
        next = TAILQ_NEXT(query, link);
        if (query->document != document || (occasion == OCCASION_EDIT && query->type->outlasts_edits)) continue;
        query->is_urgent = occasion == OCCASION_EDIT;
        if (occasion == OCCASION_CLOSE) query->document = NULL;
        try_to_answer(server, query);
    }
}

void queries_settle(struct server *server, struct document *document) { revisit(server, document, OCCASION_NEWS); }
void queries_before_edit(struct server *server, struct document *document) { revisit(server, document, OCCASION_EDIT); }
void queries_on_close(struct server *server, struct document *document) { revisit(server, document, OCCASION_CLOSE); }

static void cancel(struct server *server, struct query *query, const char *message) {
    client_refuse(&server->client, query->id, RPC_REQUEST_CANCELLED, message);
    query_free(server, query);
}

void queries_on_cancel(struct server *server, json_t *params) {
    struct query *query = TAILQ_FIRST(&server->queries);
    while (query && !json_equal(query->id, json_object_get(params, "id"))) query = TAILQ_NEXT(query, link);
    if (query) cancel(server, query, "the request was cancelled");
}

void queries_cancel_all(struct server *server) {
    for (struct query *query = TAILQ_FIRST(&server->queries), *next; query; query = next) {
        next = TAILQ_NEXT(query, link);
        cancel(server, query, "the server is shutting down");
    }
}
