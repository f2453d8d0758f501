#include "server/lsp/graph_view.h"

#include "server/lsp/index_jobs.h"
#include "server/lsp/index_sources.h"

static const char *sources_are(struct arena *arena, size_t count) {
    return arena_format(arena, count == 1 ? "%zu source is" : "%zu sources are", count);
}

static const char *gap_of(struct arena *arena, const struct index *index, const struct document *asker) {
    size_t missing = 0, incomplete = 0;
    for (size_t next = 0; next < index->entry_count; next++) {
        const struct index_entry *entry = index->entries[next];
        const struct document *document = entry->file->document;
        if (document && document == asker) continue;
        if (document && document->is_in_graph)
            incomplete += report_has_gap(document->shown.report);
        else if (entry->is_current)
            incomplete += entry->has_gap;
        else
            missing++;
    }
    if (missing) return arena_format(arena, "%s not indexed yet", sources_are(arena, missing));
    if (index_is_listing(index)) return "the project's sources are being listed";
    if (incomplete) return arena_format(arena, "%s not fully indexed", sources_are(arena, incomplete));
    return index->listed && index->listed->listing.is_cut_short ? "the project has too many sources to index" : NULL;
}

/* Moves a range to the document's present text. Returns false if it has been edited. */
static bool carry(const struct graph_view *view, uint64_t time, uint32_t *begin, uint32_t *end) {
    struct extent extent = {*begin, *end};
    bool is_kept = history_carry(&view->places.subject->history, time, view->server->clock, &extent);
    *begin = (uint32_t)extent.begin;
    *end = (uint32_t)extent.end;
    return is_kept;
}

static struct graph_unit borrow(struct graph_view *view, struct result result) {
    struct call_graph graph = result.report->graph;
    array_unshare(&view->places.arena, &graph.functions);
    array_unshare(&view->places.arena, &graph.calls);
    array_each (function, &graph.functions) {
        if (function->span.file != SUBJECT_FILE) continue;
        carry(view, result.time, &function->span.begin, &function->span.end);
        if (carry(view, result.time, &function->begin, &function->end)) continue;
        function->begin = function->span.begin;
        function->end = function->span.end;
    }
    array_retain(call, &graph.calls,
                 call->span.file != SUBJECT_FILE || !call->span.end ||
                     carry(view, result.time, &call->span.begin, &call->span.end));
    return index_add_graph(&view->server->index, graph, document_program(view->places.subject));
}

struct graph_view graph_view_open(struct server *server, const struct document *document) {
    struct graph_view view = {server, server->index.graph, .places = places_of(server, document, NULL)};
    view.gap = gap_of(&view.places.arena, &server->index, document);
    if (!document || !document->shown.report) return view;
    if (!document->is_in_graph) view.borrowed[0] = borrow(&view, document->shown);
    /* Half-typed code loses functions and calls, which the last good report still has. */
    if (document->good.report && document->shown.report->parse_errors > document->good.report->parse_errors)
        view.borrowed[1] = borrow(&view, document->good);
    return view;
}

void graph_view_close(struct graph_view *view) {
    for (size_t index = 0; index < COUNT_OF(view->borrowed); index++)
        project_graph_remove(view->graph, &view->borrowed[index]);
    places_release(&view->places);
}

void graph_view_demand(const struct graph_view *view) {
    struct index *index = &view->server->index;
    index->has_news |= view->gap && !index->wants_unsaved;
    index->wants_unsaved |= view->gap != NULL;
}

static const struct graph_unit *own_unit(const struct graph_view *view) {
    return view->places.subject->is_in_graph ? &view->places.subject->graph : &view->borrowed[0];
}

struct known_function *graph_view_find(const struct graph_view *view, uint64_t key) {
    struct known_function *function = graph_unit_find(own_unit(view), key);
    return function ? function : graph_unit_find(&view->borrowed[1], key);
}

static struct known_function *function_at(const struct graph_view *view, size_t offset) {
    const struct document *document = view->places.subject;
    const struct hover *name = report_hover_at(document->shown.report, offset);
    struct known_function *found = name && name->function ? graph_view_find(view, name->function) : NULL;
    if (found) return found;
    const struct graph_unit *unit = own_unit(view);
    for (size_t index = 0; index < unit->count; index++) {
        struct known_function *function = unit->functions[index];
        bool is_around = function->begin <= offset && offset < function->end && !(function->traits & TRAIT_UNWRITTEN) &&
                         equals(function->file, document->real_path);
        if (is_around && (!found || function->begin > found->begin)) found = function;
    }
    return found;
}

json_t *graph_view_answer(struct server *server, const struct query *query,
                          json_t *(*describe)(struct graph_view *view, struct known_function *function,
                                              size_t offset)) {
    const struct document *document = query->document;
    if (!document || query->is_urgent) return json_null();
    if (document->state < DOCUMENT_ANSWERED) return document_is_settled(document) ? json_null() : NULL;
    struct graph_view view = graph_view_open(server, document);
    graph_view_demand(&view);
    struct known_function *function = function_at(&view, query->extent.begin);
    json_t *answer = function ? describe(&view, function, query->extent.begin) : json_null();
    graph_view_close(&view);
    return answer;
}

const struct place *graph_view_place(struct graph_view *view, const struct known_function *function) {
    const struct place *place = function->name_end ? places_path(&view->places, function->file) : NULL;
    return place && place->source ? place : NULL;
}

json_t *graph_view_location(struct graph_view *view, const struct known_call *call) {
    return place_location(&view->places, places_path(&view->places, call->caller->file), call->begin,
                          end_of_call(call));
}
