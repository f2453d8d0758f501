#include "server/lsp/sync.h"

#include "server/lsp/diagnostics.h"
#include "server/lsp/queries.h"
#include "server/lsp/scheduler.h"
#include "server/lsp/upkeep.h"
#include "support/path.h"
#include "support/stamp.h"

static struct document *named_document(struct server *server, const json_t *params) {
    const char *uri = json_c_string(json_at(params, "textDocument.uri"));
    return uri ? document_find(&server->documents, uri) : NULL;
}

static void close_document(struct server *server, struct document *document) {
    TAILQ_REMOVE(&server->documents, document, link);
    queries_on_close(server, document);
    scheduler_on_close(document);
    if (document_differs_from_disk(document)) upkeep_on_text_changed(server, document);
    index_set_document(server, document, NULL);
    index_on_open_or_close(server, document);
    diagnostics_on_close(server, document);
    document_free(document);
    upkeep_watch(server, stamp_clock());
}

static bool is_surely_gpu_code(const struct document *document) {
    const char *extension = path_extension(document->path);
    return equals(extension, ".cu") || equals(extension, ".cuh") || equals(extension, ".hip");
}

void sync_on_open(struct server *server, json_t *params) {
    const char *uri = json_c_string(json_at(params, "textDocument.uri"));
    const char *language = json_c_string(json_at(params, "textDocument.languageId"));
    const json_t *text = json_at(params, "textDocument.text");
    if (!uri || !json_is_string(text)) {
        client_log(&server->client, MESSAGE_ERROR, "a document was opened without a URI or a text");
        return;
    }
    struct document *document = document_find(&server->documents, uri);
    if (document) close_document(server, document);

    document = document_new(uri, language ? language : "", server->root ? server->root : "/", ++server->clock);
    json_whole_number(json_at(params, "textDocument.version"), &document->version);
    source_replace(&document->source, 0, 0, (struct text){json_string_value(text), json_string_length(text)});
    TAILQ_INSERT_TAIL(&server->documents, document, link);
    index_on_open_or_close(server, document);
    upkeep_resolve(server, document);
    if (is_surely_gpu_code(document)) queue_warm_up(server->queue);
    if (document_differs_from_disk(document)) upkeep_on_text_changed(server, document);
}

/* Wrong answers are worse than none, so the text stays unknown until the client sends all of it. */
static void lose_text(struct server *server, struct document *document, const char *cause) {
    if (document->lost_because) return;
    document->lost_because = cause;
    source_release(&document->source);
    if (document->inquiry && !document_is_gpu_code(document)) return;
    client_show(&server->client, MESSAGE_ERROR, "lost track of %s, since %s: close it and open it again",
                path_name(document->path), cause);
}

static void apply_change(struct server *server, struct document *document, const json_t *change) {
    if (document->lost_because && json_is_object(json_object_get(change, "range"))) return;
    const char *fault =
        apply_content_change(&document->source, &document->history, server->clock, server->client.can.encoding, change);
    if (fault) {
        lose_text(server, document, fault);
    } else {
        document->lost_because = NULL;
    }
}

void sync_on_change(struct server *server, json_t *params) {
    struct document *document = named_document(server, params);
    if (!document) return;
    queries_before_edit(server, document);
    document->touched_at = ++server->clock;
    document->on_disk.is_made = false;
    json_whole_number(json_at(params, "textDocument.version"), &document->version);
    const json_t *changes = json_object_get(params, "contentChanges");
    if (!json_is_array(changes)) lose_text(server, document, "an edit has no list of changes");
    for (size_t index = 0; index < json_array_size(changes); index++)
        apply_change(server, document, json_array_get(changes, index));
    if (document->inquiry && !document_is_gpu_code(document)) history_release(&document->history);
    scheduler_outdate(server, document);
    upkeep_on_text_changed(server, document);
}

void sync_on_close(struct server *server, json_t *params) {
    struct document *document = named_document(server, params);
    if (document) close_document(server, document);
}
