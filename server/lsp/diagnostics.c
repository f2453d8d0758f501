#include "server/lsp/diagnostics.h"

#include "server/lsp/baselined.h"
#include "server/lsp/finding.h"
#include "server/lsp/indexed_problems.h"
#include "server/lsp/upkeep.h"
#include "support/hash.h"
#include "support/uri.h"

#include <inttypes.h>

static struct header_diagnostics *header_in(const struct diagnostic_set *set, const char *real_path) {
    array_each (header, &set->headers)
        if (equals(header->real_path, real_path)) return header;
    return NULL;
}

static void add_to_header(struct diagnostic_set *set, const struct place *place, json_t *diagnostic) {
    struct header_diagnostics *header = header_in(set, place->real_path);
    if (!header) {
        array_push(&set->arena, &set->headers,
                   (struct header_diagnostics){arena_string(&set->arena, place->real_path),
                                               arena_string(&set->arena, place->uri), json_array()});
        header = array_last(&set->headers);
    }
    json_array_append_new(header->items, diagnostic);
}

static struct diagnostic_set convert(struct server *server, const struct document *document,
                                     const struct report *report, uint64_t time) {
    struct diagnostic_set set = {.own = json_array(), .time = time};
    struct places places = places_of(server, document, report);
    const bool *is_baselined = baselined_findings(&places, document_baseline(document));
    array_each (finding, &report->findings) {
        if (finding->severity == SEVERITY_OFF || is_baselined[finding - report->findings.items]) continue;
        if (json_array_size(set.own) == MOST_DIAGNOSTICS) {
            struct finding rest = {&rule_incomplete_analysis, SEVERITY_INFORMATION, finding->span, finding->lead,
                                   .message = "too many findings to show the rest: 'xspaced check' lists them all"};
            json_array_append_new(set.own, finding_in_subject(server, &places, &rest));
            break;
        }
        json_array_append_new(set.own, finding_in_subject(server, &places, finding));
        const struct place *place = places_file(&places, finding->span.file);
        if (place->source && !equals(place->real_path, document->real_path))
            add_to_header(&set, place, finding_at_fault(server, &places, finding));
    }
    places_release(&places);
    return set;
}

/* Two files can word one fault differently, as each has its own kernel that reaches it. */
static const char *identity(struct arena *arena, const json_t *diagnostic) {
    struct buffer key = {0};
    json_write(&key, json_object_get(diagnostic, "range"));
    json_write(&key, json_object_get(diagnostic, "code"));
    return buffer_finish(&key, arena);
}

struct merger {
    struct arena arena;
    struct map first_reporter;
    json_t *items;
};

static void merge(struct merger *merger, json_t *items) {
    for (size_t index = 0; index < json_array_size(items); index++) {
        json_t *item = json_array_get(items, index);
        const char *key = identity(&merger->arena, item);
        void **reporter = map_slot(&merger->arena, &merger->first_reporter, key, strlen(key));
        if (!*reporter) *reporter = items;
        if (*reporter == items) json_array_append(merger->items, item);
    }
}

static bool is_current(const struct document *document) {
    return document->diagnostics.own && document->diagnostics.time >= document->outdated_at;
}

/* `open` is the file's document, or NULL. An open file may have been edited since another's outdated report, whose
 * ranges would then be wrong. */
static json_t *shown_in(struct server *server, const char *real_path, const struct document *open) {
    struct merger merger = {.items = json_array()};
    json_t *indexed = indexed_problems_in(server, real_path);
    for (size_t index = 0; index < json_array_size(indexed); index++) {
        const json_t *item = json_array_get(indexed, index);
        if (json_integer_value(json_object_get(item, "severity")) == SEVERITY_OFF)
            map_put_string(&merger.arena, &merger.first_reporter, identity(&merger.arena, item), &merger);
    }
    if (open) merge(&merger, open->diagnostics.own);
    documents_each (other, &server->documents) {
        const struct header_diagnostics *header = header_in(&other->diagnostics, real_path);
        if (header && (!open || is_current(other))) merge(&merger, header->items);
    }
    merge(&merger, indexed);
    json_decref(indexed);
    arena_release(&merger.arena);
    return merger.items;
}

static void publish(struct server *server, const char *uri, const struct document *open, json_t *items) {
    json_t *version = open ? json_integer(open->version) : NULL;
    client_notify(&server->client, "textDocument/publishDiagnostics",
                  json_pack("{ss so* so}", "uri", uri, "version", version, "diagnostics", items));
}

static void publish_document(struct server *server, const struct document *document) {
    if (server->client.can.pulls_diagnostics) return;
    publish(server, document->uri, document, shown_in(server, document->real_path, document));
}

/* Returns whether a client that pulls its diagnostics should now do so again. */
static bool update_header(struct server *server, const struct header_diagnostics *header, bool has_changed) {
    const struct document *open = document_for_file(&server->documents, header->real_path);
    if (open) {
        /* If the open header is outdated, its own report is on its way, and will bring these diagnostics along. */
        if (is_current(open) || (open->inquiry && !document_is_gpu_code(open))) publish_document(server, open);
        return true;
    }
    if (has_changed && server->client.can.pulls_diagnostics) {
        json_object_set_new(server->unsent_headers, header->uri, json_string_nocheck(header->real_path));
    } else if (has_changed) {
        publish(server, header->uri, NULL, shown_in(server, header->real_path, NULL));
    }
    return has_changed;
}

void diagnostics_update_file(struct server *server, const char *real_path) {
    struct places places = places_of(server, NULL, NULL);
    update_header(server, &(struct header_diagnostics){real_path, .uri = places_path(&places, real_path)->uri}, true);
    places_release(&places);
}

uint64_t diagnostics_hash(const json_t *items) {
    struct buffer text = {0};
    json_write(&text, items);
    uint64_t hash = hash_bytes(0, text.bytes, text.length);
    buffer_release(&text);
    return hash | 1;
}

/* Takes the new set, and brings up to date each header that either set mentions. */
static void replace_set(struct server *server, struct document *document, struct diagnostic_set set) {
    struct diagnostic_set old = document->diagnostics;
    document->diagnostics = set;
    bool must_refresh = false;
    array_each (header, &set.headers) {
        const struct header_diagnostics *before = header_in(&old, header->real_path);
        must_refresh |= update_header(server, header, !before || !json_equal(before->items, header->items));
    }
    array_each (header, &old.headers)
        if (!header_in(&set, header->real_path)) must_refresh |= update_header(server, header, true);
    diagnostic_set_release(&old);
    if (must_refresh) diagnostics_request_refresh(server);
}

void diagnostics_show(struct server *server, struct document *document, struct result result) {
    if (result.report->is_preliminary && server->client.can.pulls_diagnostics) return;
    replace_set(server, document, convert(server, document, result.report, result.time));
    publish_document(server, document);
}

static const struct header_diagnostics *reported_by_another(const struct server *server, const char *real_path) {
    documents_each (other, &server->documents) {
        const struct header_diagnostics *header = header_in(&other->diagnostics, real_path);
        if (header) return header;
    }
    return NULL;
}

void diagnostics_withdraw(struct server *server, struct document *document) {
    bool had_report = document->diagnostics.own != NULL;
    replace_set(server, document, (struct diagnostic_set){0});
    if (had_report || reported_by_another(server, document->real_path)) publish_document(server, document);
    if (had_report) diagnostics_request_refresh(server);
}

void diagnostics_on_close(struct server *server, struct document *document) {
    bool is_header = reported_by_another(server, document->real_path) != NULL;
    bool may_show_any = is_header || !document->inquiry || document_is_gpu_code(document);
    replace_set(server, document, (struct diagnostic_set){0});
    if (may_show_any && !server->client.can.pulls_diagnostics) publish(server, document->uri, NULL, json_array());

    /* What other documents found in the closed file stays. If they found it in unsaved text, it is cleared until their
     * next reports. */
    documents_each (other, &server->documents) {
        struct header_diagnostics *header = header_in(&other->diagnostics, document->real_path);
        if (header && !is_current(other)) json_array_clear(header->items);
    }
    const struct header_diagnostics *header = reported_by_another(server, document->real_path);
    if (header && update_header(server, header, true)) diagnostics_request_refresh(server);
}

void diagnostics_request_refresh(struct server *server) {
    if (server->client.can.pulls_diagnostics && server->client.can.diagnostic_refresh)
        client_request(&server->client, "workspace/diagnostic/refresh", NULL);
}

static json_t *full_report(json_t *items) { return json_pack("{ss so}", "kind", "full", "items", items); }

/* Only closed headers are listed, since the client pulls the diagnostics of each open file separately. */
static json_t *related_documents(struct server *server, const struct document *document) {
    array_each (header, &document->diagnostics.headers)
        json_object_set_new(server->unsent_headers, header->uri, json_string_nocheck(header->real_path));
    json_t *related = json_object(), *value = NULL;
    const char *uri = NULL;
    json_object_foreach (server->unsent_headers, uri, value) {
        const char *real_path = json_string_value(value);
        if (!document_for_file(&server->documents, real_path))
            json_object_set_new(related, uri, full_report(shown_in(server, real_path, NULL)));
    }
    json_object_clear(server->unsent_headers);
    return related;
}

static json_t *report_on_closed_file(struct server *server, const char *uri) {
    struct arena arena = {0};
    const char *path = uri_to_path(&arena, uri);
    json_t *items = path ? shown_in(server, real_path_of(&arena, path), NULL) : json_array();
    arena_release(&arena);
    return full_report(items);
}

static json_t *answer_pull(struct server *server, const struct query *query) {
    const struct document *document = query->document;
    if (!document) return report_on_closed_file(server, json_c_string(json_at(query->params, "textDocument.uri")));
    if (!document_is_settled(document)) return NULL;
    json_t *report = full_report(shown_in(server, document->real_path, document));
    json_t *related = server->client.can.related_documents ? related_documents(server, document) : NULL;
    if (json_object_size(related) > 0) json_object_set(report, "relatedDocuments", related);
    json_decref(related);
    return report;
}

const struct query_type diagnostic_query = {.answer = answer_pull, .outlasts_edits = true, .checks_disk = true};

struct workspace_pull {
    struct server *server;
    struct places places;
    struct map previous; /* the client's result for each file, by real path */
    struct map reported;
    json_t *reports;
};

static void add_closed_file(struct workspace_pull *pull, const char *real_path, const char *uri) {
    struct arena *arena = &pull->places.arena;
    if (document_for_file(&pull->server->documents, real_path) ||
        !map_first_sight(arena, &pull->reported, real_path, strlen(real_path)))
        return;
    json_t *items = shown_in(pull->server, real_path, NULL);
    const char *result = arena_format(arena, "%" PRIx64, diagnostics_hash(items));
    const char *previous = map_get_string(&pull->previous, real_path);
    bool is_unchanged = previous && equals(previous, result);
    json_array_append_new(pull->reports,
                          json_pack("{ss sn ss ss sO*}", "uri", uri ? uri : places_path(&pull->places, real_path)->uri,
                                    "version", "kind", is_unchanged ? "unchanged" : "full", "resultId", result, "items",
                                    is_unchanged ? NULL : items));
    json_decref(items);
}

void diagnostics_on_workspace_pull(struct server *server, json_t *id, json_t *params) {
    upkeep_catch_up(server);
    indexed_problems_show(server);
    struct workspace_pull pull = {server, places_of(server, NULL, NULL), .reports = json_array()};
    struct arena *arena = &pull.places.arena;
    size_t index;
    json_t *previous;
    json_array_foreach (json_object_get(params, "previousResultIds"), index, previous) {
        const char *uri = json_c_string(json_object_get(previous, "uri")), *path = uri ? uri_to_path(arena, uri) : NULL;
        if (!path) continue;
        const char *real_path = real_path_of(arena, path);
        map_put_string(arena, &pull.previous, real_path, (void *)json_c_string(json_object_get(previous, "value")));
        add_closed_file(&pull, real_path, uri);
    }
    string_list paths = indexed_problem_files(server, arena);
    array_each (path, &paths) add_closed_file(&pull, *path, NULL);
    documents_each (document, &server->documents)
        array_each (header, &document->diagnostics.headers) add_closed_file(&pull, header->real_path, header->uri);
    places_release(&pull.places);
    client_reply(&server->client, id, json_pack("{so}", "items", pull.reports));
}
