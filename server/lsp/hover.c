/* Hover is answered from the last report, through the edits since. It waits only where that report cannot know:
 * before the first one, and on text that has been typed since. */
#include "protocol/markdown.h"
#include "server/lsp/queries.h"

/* Returns the innermost hover at the offset, or else one that ends there, since the cursor rests at the end of a name
 * that has been typed. */
static const struct hover *hover_at(const struct report *report, size_t offset) {
    const struct hover *inside = NULL, *before = NULL;
    array_each (hover, &report->hovers) {
        if (hover->begin > offset) break;
        if (hover->end == offset) before = hover;
        if (hover->end > offset && (!inside || hover->end - hover->begin < inside->end - inside->begin)) inside = hover;
    }
    return inside ? inside : before;
}

static json_t *contents_json(const struct capabilities *can, const char *markdown) {
    if (can->markdown_hover) return json_pack("{ss so}", "kind", "markdown", "value", json_text(markdown));
    struct buffer plain = {0};
    markdown_to_plain_text(&plain, markdown);
    json_t *contents = json_pack("{ss so}", "kind", "plaintext", "value", json_text(buffer_string(&plain)));
    buffer_release(&plain);
    return contents;
}

static json_t *hover_json(const struct capabilities *can, const struct query *query, const struct hover *hover,
                          struct extent asked) {
    const struct document *document = query->document;
    json_t *result =
        json_pack("{so}", "contents", contents_json(can, document->shown.report->hover_texts.items[hover->text]));
    /* The range belongs to the text that was asked about, of which only the latest is kept. */
    const struct history *history = &document->history;
    if (history->changes.count == 0 || array_last(&history->changes)->time <= query->asked_at)
        json_object_set_new(result, "range", range_json(&document->source, can->encoding, asked));
    return result;
}

static json_t *answer_hover(struct server *server, const struct query *query) {
    const struct document *document = query->document;
    if (!document || !document_has_usable_text(document)) return json_null();
    const struct report *report = document->shown.report;
    if (!report) return document_is_settled(document) ? json_null() : NULL;

    struct extent point = query->extent;
    bool is_known = history_carry(&document->history, query->asked_at, document->shown.time, &point);
    const struct hover *hover = is_known ? hover_at(report, point.begin) : NULL;
    if (hover) {
        struct extent extent = {hover->begin, hover->end};
        if (history_carry(&document->history, document->shown.time, query->asked_at, &extent))
            return hover_json(&server->client.can, query, hover, extent);
    }
    bool is_nothing_there = is_known && !hover && report->hovers.count > 0;
    bool is_last_word = document->state >= DOCUMENT_CHECKED || document->shown.time >= query->asked_at;
    return !report->is_preliminary && (is_nothing_there || is_last_word) ? json_null() : NULL;
}

const struct query_type hover_query = {.answer = answer_hover, .about = ABOUT_POSITION, .outlasts_edits = true};
