/* Quick fixes. They come only from reports that match every text as it is now. */
#include "server/lsp/finding.h"
#include "server/lsp/folder_fix.h"
#include "server/lsp/queries.h"

static json_t *edits_in_file(struct places *places, const struct fix *fix, uint32_t file) {
    json_t *edits = json_array();
    array_each (edit, &fix->edits) {
        if (edit->span.file != file) continue;
        json_array_append_new(edits, json_pack("{so so}", "range", places_range(places, edit->span), "newText",
                                               json_text(edit->replacement)));
    }
    return edits;
}

static void add_file_edits(json_t *changes, const struct place *place, json_t *edits) {
    if (json_is_object(changes)) {
        json_object_set_new(changes, place->uri, edits);
        return;
    }
    json_t *version = place->document ? json_integer(place->document->version) : json_null();
    json_array_append_new(
        changes, json_pack("{s{ss so} so}", "textDocument", "uri", place->uri, "version", version, "edits", edits));
}

/* NULL if one of its files cannot be read. */
static json_t *workspace_edit(const struct capabilities *can, struct places *places, const struct fix *fix) {
    array_each (edit, &fix->edits)
        if (!places_file(places, edit->span.file)->source) return NULL;
    json_t *changes = can->document_changes ? json_array() : json_object();
    struct map files = {0};
    array_each (edit, &fix->edits) {
        uint32_t file = edit->span.file;
        if (map_first_sight(&places->arena, &files, &file, sizeof file))
            add_file_edits(changes, places_file(places, file), edits_in_file(places, fix, file));
    }
    return json_pack("{so}", can->document_changes ? "documentChanges" : "changes", changes);
}

/* Several findings often have one cure. */
static bool is_offered(const json_t *actions, const json_t *edit) {
    for (size_t index = 0; index < json_array_size(actions); index++)
        if (json_equal(json_object_get(json_array_get(actions, index), "edit"), edit)) return true;
    return false;
}

static void add_fixes(const struct capabilities *can, json_t *actions, struct places *places,
                      const struct finding *finding, json_t *diagnostic) {
    array_each (fix, &finding->fixes) {
        json_t *edit = workspace_edit(can, places, fix);
        if (edit && !is_offered(actions, edit)) {
            json_t *action = json_pack("{so ss s[O] sO}", "title", json_text(fix->title), "kind", "quickfix",
                                       "diagnostics", diagnostic, "edit", edit);
            bool is_preferred = fix == finding->fixes.items && fix->safety != FIX_UNSAFE && finding->fixes.count > 1;
            if (is_preferred && can->preferred_actions) json_object_set_new(action, "isPreferred", json_true());
            json_array_append_new(actions, action);
        }
        json_decref(edit);
    }
}

static void add_folder_fixes(const struct server *server, json_t *actions, const struct document *reporter,
                             const struct finding *finding, json_t *diagnostic) {
    array_each (folder, &finding->include_folders) {
        json_t *action = folder_fix(server, reporter, *folder);
        if (action && !is_offered(actions, json_object_get(action, "edit"))) {
            json_object_set_new(action, "diagnostics", json_pack("[O]", diagnostic));
            if (finding->include_folders.count == 1 && server->client.can.preferred_actions)
                json_object_set_new(action, "isPreferred", json_true());
            json_array_append(actions, action);
        }
        json_decref(action);
    }
}

/* The request's range touches the span, or the request lists a diagnostic there. */
static bool is_asked_about(const struct server *server, const struct query *query, struct span span) {
    if (span.begin <= query->extent.end && query->extent.begin <= span.end) return true;
    const json_t *listed = json_at(query->params, "context.diagnostics");
    for (size_t index = 0; index < json_array_size(listed); index++) {
        struct extent extent;
        const json_t *range = json_object_get(json_array_get(listed, index), "range");
        if (read_range(&query->document->source, server->client.can.encoding, range, &extent) &&
            extent.begin == span.begin && extent.end == span.end)
            return true;
    }
    return false;
}

/* The reporter is the document itself, or another that includes it. */
static void add_fixes_from(struct server *server, const struct query *query, const struct document *reporter,
                           json_t *actions) {
    struct places places = places_of(server, reporter, reporter->report);
    array_each (finding, &reporter->report->findings) {
        bool is_lead = reporter == query->document && finding->span.file != SUBJECT_FILE;
        if (finding->fixes.count + finding->include_folders.count == 0 ||
            !is_asked_about(server, query, is_lead ? finding->lead : finding->span))
            continue;
        if (!is_lead && places_file(&places, finding->span.file)->document != query->document) continue;
        json_t *diagnostic =
            is_lead ? finding_in_subject(server, &places, finding) : finding_at_fault(server, &places, finding);
        add_fixes(&server->client.can, actions, &places, finding, diagnostic);
        add_folder_fixes(server, actions, reporter, finding, diagnostic);
        json_decref(diagnostic);
    }
    places_release(&places);
}

static bool wants_quick_fixes(const struct server *server, const struct query *query) {
    const json_t *only = json_at(query->params, "context.only");
    return server->client.can.code_action_literals &&
           (json_array_size(only) == 0 || json_has_word(only, "quickfix") || json_has_word(only, ""));
}

static json_t *answer_code_actions(struct server *server, const struct query *query) {
    const struct document *document = query->document;
    if (!document || !wants_quick_fixes(server, query)) return json_array();
    if (!document_is_settled(document)) return query->is_urgent ? json_array() : NULL;
    json_t *actions = json_array();
    if (document->report) add_fixes_from(server, query, document, actions);
    documents_each (other, &server->documents)
        if (other != document && document_is_checked(other) && inputs_have(&other->report_inputs, document->real_path))
            add_fixes_from(server, query, other, actions);
    return actions;
}

const struct query_type code_action_query = {.answer = answer_code_actions, .about = ABOUT_RANGE, .checks_disk = true};
