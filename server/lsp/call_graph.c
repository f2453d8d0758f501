/* `xspaced/callGraph` gives the callers and the callees of the function at a position, as the rows of a tree. */
#include "server/lsp/hierarchy.h"
#include "server/lsp/queries.h"
#include "support/path.h"

enum { DEEPEST = 3, MOST_ROWS = 200 };

struct tree {
    struct graph_view *view;
    enum direction direction;
    struct map expanded; /* by key */
    json_t *rows;
};

/* The row leads to the call if one is given, and otherwise to the function. */
static json_t *row_json(struct graph_view *view, const struct known_function *function, const struct known_call *call,
                        int depth) {
    struct places *places = &view->places;
    const struct place *home = graph_view_place(view, function);
    const char *name = function->name;
    if (home && function->traits & TRAIT_LAMBDA)
        name = arena_format(&places->arena, "lambda at %s:%u", path_name(function->file),
                            place_line(home, function->name_begin) + 1);
    json_t *location = NULL;
    if (call && graph_view_place(view, call->caller))
        location = graph_view_location(view, call);
    else if (home)
        location = place_location(places, home, function->name_begin, function->name_end);
    return json_pack("{so ss si so*}", "name", json_text(name), "space", space_name(function->space), "depth", depth,
                     "location", location);
}

/* A caller's row leads to its call, and a callee's to its definition, if the project has that. */
static void add_rows(struct tree *tree, const known_functions *from, int depth) {
    if (!map_first_sight(&tree->view->places.arena, &tree->expanded, &from->items[0]->key, sizeof(uint64_t))) return;
    relative_list relatives = find_relatives(tree->view, from, tree->direction);
    array_each (relative, &relatives) {
        if (json_array_size(tree->rows) == MOST_ROWS) return;
        const struct known_function *function = relative->functions.items[0];
        bool leads_to_call = tree->direction == TO_CALLERS || function->traits & TRAIT_SYSTEM;
        json_t *row = row_json(tree->view, function, leads_to_call ? relative->calls.items[0] : NULL, depth);
        json_object_set_new(row, "launch", json_boolean(relative->is_launch));
        json_object_set_new(row, "wrongSide", json_boolean(relative->is_wrong_side));
        json_array_append_new(tree->rows, row);
        if (depth < DEEPEST) add_rows(tree, &relative->functions, depth + 1);
    }
}

static json_t *rows_from(struct graph_view *view, const known_functions *functions, enum direction direction) {
    struct tree tree = {view, direction, .rows = json_array()};
    add_rows(&tree, functions, 1);
    return tree.rows;
}

static json_t *graph_json(struct graph_view *view, struct known_function *function, size_t offset) {
    (void)offset;
    known_functions written = project_graph_written(view->graph, &view->places.arena, function);
    json_t *graph = json_pack("{so so*}", "function", row_json(view, written.items[0], NULL, 0), "partial",
                              view->gap ? json_text(view->gap) : NULL);
    json_object_set_new(graph, "callers", rows_from(view, &written, TO_CALLERS));
    json_object_set_new(graph, "callees", rows_from(view, &written, TO_CALLEES));
    return graph;
}

static json_t *answer_call_graph(struct server *server, const struct query *query) {
    return graph_view_answer(server, query, graph_json);
}

const struct query_type call_graph_query = {.answer = answer_call_graph, .about = ABOUT_POSITION, .checks_disk = true};
