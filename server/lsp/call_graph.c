/* `xspaced/callGraph` gives the callers and the callees of the function at a position, as the rows of a tree. */
#include "protocol/json.h"
#include "server/lsp/places.h"
#include "server/lsp/queries.h"
#include "server/lsp/server.h"

enum { DEEPEST = 3, MOST_ROWS = 200 };

struct tree {
    struct places places;
    const struct report *report;
    bool *is_expanded; /* for each node */
    json_t *rows;
};

/* Returns the function that is called at the offset; or else the innermost one that is defined there; or NULL. */
static const struct graph_node *node_at(const struct report *report, size_t offset) {
    array_each (edge, &report->edges)
        if (edge->span.file == SUBJECT_FILE && edge->span.begin <= offset && offset < edge->span.end)
            return &report->nodes.items[edge->callee];
    const struct graph_node *found = NULL;
    array_each (node, &report->nodes)
        if (node->begin <= offset && offset < node->end && (!found || node->begin > found->begin)) found = node;
    return found;
}

static json_t *row_json(struct tree *tree, const struct graph_node *node, struct span span, int depth) {
    json_t *location = span.end ? json_pack("{ss so}", "uri", places_file(&tree->places, span.file)->uri, "range",
                                            places_range(&tree->places, span))
                                : NULL;
    return json_pack("{so ss si so*}", "name", json_text(node->name), "space", space_name(node->space), "depth", depth,
                     "location", location);
}

/* A caller's row leads to its call, and a callee's to its definition, if the project has that. */
static void add_rows(struct tree *tree, uint32_t from, bool goes_to_callers, int depth) {
    tree->is_expanded[from] = true;
    array_each (edge, &tree->report->edges) {
        if ((goes_to_callers ? edge->callee : edge->caller) != from || json_array_size(tree->rows) == MOST_ROWS)
            continue;
        uint32_t index = goes_to_callers ? edge->caller : edge->callee;
        const struct graph_node *node = &tree->report->nodes.items[index];
        json_t *row = row_json(tree, node, goes_to_callers || !node->span.end ? edge->span : node->span, depth);
        json_object_set_new(row, "launch", json_boolean(edge->is_launch));
        json_object_set_new(row, "wrongSide", json_boolean(edge->is_wrong_side));
        json_array_append_new(tree->rows, row);
        if (depth < DEEPEST && !tree->is_expanded[index]) add_rows(tree, index, goes_to_callers, depth + 1);
    }
}

static json_t *rows_from(struct tree *tree, const struct graph_node *node, bool goes_to_callers) {
    tree->is_expanded = arena_alloc(&tree->places.arena, tree->report->nodes.count * sizeof(bool));
    tree->rows = json_array();
    add_rows(tree, (uint32_t)(node - tree->report->nodes.items), goes_to_callers, 1);
    return tree->rows;
}

static json_t *answer_call_graph(struct server *server, const struct query *query) {
    const struct document *document = query->document;
    if (!document || query->is_urgent) return json_null();
    if (document->state < DOCUMENT_ANSWERED) return document_is_settled(document) ? json_null() : NULL;
    const struct graph_node *node = node_at(document->shown.report, query->extent.begin);
    if (!node) return json_null();
    struct tree tree = {places_of(server, document, document->shown.report), .report = document->shown.report};
    json_t *graph = json_pack("{so}", "function", row_json(&tree, node, node->span, 0));
    json_object_set_new(graph, "callers", rows_from(&tree, node, true));
    json_object_set_new(graph, "callees", rows_from(&tree, node, false));
    places_release(&tree.places);
    return graph;
}

const struct query_type call_graph_query = {.answer = answer_call_graph, .about = ABOUT_POSITION};
