/* Hover is answered from the last report, through the edits since. It waits only where that report cannot know:
 * before the first one, and on text that has been typed since. What reaches a function is added from the index. */
#include "analysis/ide/reach_text.h"
#include "analysis/report/markdown.h"
#include "protocol/markdown.h"
#include "server/lsp/graph_view.h"
#include "server/lsp/queries.h"
#include "support/uri.h"

static json_t *contents_json(const struct capabilities *can, const char *markdown) {
    if (can->markdown_hover) return json_pack("{ss so}", "kind", "markdown", "value", json_text(markdown));
    struct buffer plain = {0};
    markdown_to_plain_text(&plain, markdown);
    json_t *contents = json_pack("{ss so}", "kind", "plaintext", "value", json_text(buffer_string(&plain)));
    buffer_release(&plain);
    return contents;
}

static const char *link_to_place(void *context, const char *label, const char *file, uint32_t offset) {
    struct places *places = context;
    const struct place *place = places_path(places, file);
    /* A URI as the client has spelt it may have characters that would end the link. */
    const char *path = place->source ? uri_to_path(&places->arena, place->uri) : NULL;
    return path ? link_to(&places->arena, label, path, place_line(place, offset) + 1) : label;
}

static json_t *contents_of(struct server *server, const struct document *document, const struct hover *hover) {
    const char *text = document->shown.report->hover_texts.items[hover->text];
    if (!hover->function) return contents_json(&server->client.can, text);
    struct graph_view view = graph_view_open(server, document);
    struct known_function *function = graph_view_find(&view, hover->function);
    struct reach_writer writer = {view.graph, &view.places.arena, document->real_path, server->index.entry_count > 1,
                                  view.gap,   link_to_place,      &view.places};
    if (function) graph_view_demand(&view);
    json_t *contents = contents_json(&server->client.can, function ? hover_with_reach(&writer, text, function) : text);
    graph_view_close(&view);
    return contents;
}

static json_t *hover_json(struct server *server, const struct query *query, const struct hover *hover,
                          struct extent asked) {
    const struct document *document = query->document;
    json_t *result = json_pack("{so}", "contents", contents_of(server, document, hover));
    /* The range belongs to the text that was asked about, of which only the latest is kept. */
    const struct history *history = &document->history;
    if (history->changes.count == 0 || array_last(&history->changes)->time <= query->asked_at)
        json_object_set_new(result, "range", range_json(&document->source, server->client.can.encoding, asked));
    return result;
}

static json_t *answer_hover(struct server *server, const struct query *query) {
    const struct document *document = query->document;
    if (!document || !document_has_usable_text(document)) return json_null();
    const struct report *report = document->shown.report;
    if (!report) return document_is_settled(document) ? json_null() : NULL;

    struct extent point = query->extent;
    bool is_known = history_carry(&document->history, query->asked_at, document->shown.time, &point);
    const struct hover *hover = is_known ? report_hover_at(report, point.begin) : NULL;
    if (hover) {
        struct extent extent = {hover->begin, hover->end};
        if (history_carry(&document->history, document->shown.time, query->asked_at, &extent))
            return hover_json(server, query, hover, extent);
    }
    bool is_nothing_there = is_known && !hover && report->hovers.count > 0;
    bool is_last_word = document->state >= DOCUMENT_CHECKED || document->shown.time >= query->asked_at;
    return !report->is_preliminary && (is_nothing_there || is_last_word) ? json_null() : NULL;
}

const struct query_type hover_query = {
    .answer = answer_hover, .about = ABOUT_POSITION, .outlasts_edits = true, .checks_disk = true};
