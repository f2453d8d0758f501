/* A whole file's execution spaces are shown in two ways: as inlay hints, and through `xspaced/spaces`. */
#include "server/lsp/queries.h"

static json_t *hint_json(const struct server *server, const struct document *document, const struct inlay_hint *hint,
                         size_t offset) {
    struct text text = source_text(&document->source);
    bool pads_left = offset > 0 && offset <= text.length && !strchr(" \t\r\n(", text.bytes[offset - 1]);
    bool pads_right = offset < text.length && !strchr(" \t\r\n", text.bytes[offset]);
    return json_pack("{so ss so* sb sb}", "position",
                     position_json(&document->source, server->client.can.encoding, offset), "label",
                     space_specifiers(hint->space), "tooltip", hint->reason ? json_text(hint->reason) : NULL,
                     "paddingLeft", pads_left, "paddingRight", pads_right);
}

static json_t *answer_inlay_hints(struct server *server, const struct query *query) {
    struct document *document = query->document;
    if (document && !document_is_settled(document) && document->state < DOCUMENT_ANSWERED && !query->is_urgent)
        return NULL;
    json_t *hints = json_array();
    if (!document || !document->shown.report) return hints;
    array_each (hint, &document->shown.report->inlay_hints) {
        struct extent point = {hint->offset, hint->offset};
        if (history_carry(&document->history, document->shown.time, query->asked_at, &point) &&
            point.begin >= query->extent.begin && point.begin <= query->extent.end)
            json_array_append_new(hints, hint_json(server, document, hint, point.begin));
    }
    return hints;
}

static json_t *region_json(const struct server *server, const struct document *document, const struct region *region) {
    struct extent extent = {region->begin, region->end};
    return json_pack("{so so ss ss sb}", "range", range_json(&document->source, server->client.can.encoding, extent),
                     "name", json_text(region->name), "kind", region->is_lambda ? "lambda" : "function", "space",
                     space_name(region->space), "inferred", region->is_inferred);
}

static json_t *branches_json(const struct server *server, const struct document *document) {
    json_t *branches = json_array();
    array_each (branch, &document->shown.report->branches) {
        json_t *range =
            range_json(&document->source, server->client.can.encoding, (struct extent){branch->begin, branch->end});
        json_array_append_new(branches, json_pack("{so ss}", "range", range, "space", space_name(branch->space)));
    }
    return branches;
}

static json_t *uninstantiated_json(const struct server *server, const struct document *document) {
    json_t *templates = json_array();
    array_each (each, &document->shown.report->tally.templates) {
        if (each->is_instantiated) continue;
        struct extent name = {each->span.begin, each->span.end};
        json_array_append_new(templates, json_pack("{so so sb}", "name", json_text(each->name), "range",
                                                   range_json(&document->source, server->client.can.encoding, name),
                                                   "kernel", each->is_kernel));
    }
    return templates;
}

/* Returns NULL for a first answer, which has not checked all that it will. */
static json_t *checked_json(const struct server *server, const struct document *document) {
    if (document->shown.report->is_preliminary) return NULL;
    return json_pack("{sI so}", "kernels", (json_int_t)document->shown.report->tally.kernels.count, "uninstantiated",
                     uninstantiated_json(server, document));
}

/* An early report is the first answer on a file that has just been opened, or a complete report that may still lack the
 * other architectures. */
static bool has_early_report(const struct document *document) {
    bool is_first =
        document->state == DOCUMENT_OPENED && document->shown.report && document->shown.time >= document->outdated_at;
    return !document->is_resolving && (is_first || document->state >= DOCUMENT_ANSWERED);
}

static json_t *answer_spaces(struct server *server, const struct query *query) {
    const struct document *document = query->document;
    bool takes_early = json_is_true(json_object_get(query->params, "early"));
    if (document && !document_is_settled(document) && !(takes_early && has_early_report(document))) return NULL;
    if (!document || !document_is_gpu_code(document)) return json_null();
    const struct report *report = document->shown.report;
    json_t *ranges = json_array();
    array_each (region, &report->regions) json_array_append_new(ranges, region_json(server, document, region));
    const char *advice = document->inquiry->resolution.database_advice;
    return json_pack("{sI so sb sb so* so so sb so*}", "version", document->version, "build",
                     json_text(report->build ? report->build : ""), "standIns", report->used_stand_ins, "guessed",
                     report->is_guessed, "advice", advice ? json_text(advice) : NULL, "ranges", ranges, "branches",
                     branches_json(server, document), "partial", report_first_gap(report) != NULL, "checked",
                     checked_json(server, document));
}

const struct query_type inlay_hint_query = {.answer = answer_inlay_hints, .about = ABOUT_RANGE};
const struct query_type spaces_query = {.answer = answer_spaces, .outlasts_edits = true};
