/* An item's `data` names its functions by their keys and their file, which outlast any edit that leaves them there. */
#include "server/lsp/call_hierarchy.h"

#include "server/lsp/hierarchy.h"
#include "server/lsp/upkeep.h"

#include <inttypes.h>

enum { SYMBOL_FUNCTION = 12, MOST_ITEMS = 2000, MOST_KEYS = 1000 };

static json_t *detail_json(const struct graph_view *view, const struct relative *relative) {
    const struct known_function *function = relative->functions.items[0];
    struct buffer detail = {0};
    buffer_add_string(&detail, space_name(function->space));
    if (relative->is_launch) buffer_add_string(&detail, " · launch");
    if (relative->is_virtual) buffer_add_string(&detail, " · virtual call");
    if (relative->is_address && !relative->is_launch) buffer_add_string(&detail, " · by address");
    if (relative->is_wrong_side) buffer_add_string(&detail, " · wrong side");
    if (function->traits & TRAIT_LIBRARY) buffer_add_string(&detail, " · library");
    if (relative->instantiation_count)
        buffer_format(&detail, " · %zu instantiations", relative->instantiation_count);
    else if (function->arguments)
        buffer_format(&detail, " · %s", function->arguments);
    if (view->gap) buffer_format(&detail, " · partial: %s", view->gap);
    json_t *string = json_text(buffer_string(&detail));
    buffer_release(&detail);
    return string;
}

/* JSON's numbers cannot hold a key. */
static json_t *data_json(const known_functions *functions) {
    json_t *keys = json_array();
    array_each (function, functions)
        if ((function == functions->items || (*function)->key != function[-1]->key) &&
            json_array_size(keys) < MOST_KEYS)
            json_array_append_new(keys, json_sprintf("%" PRIx64, (*function)->key));
    return json_pack("{so so}", "file", json_text(functions->items[0]->file), "keys", keys);
}

/* A function with no file of its own, such as a built-in one, stands at its call. Returns NULL if it has neither. */
static json_t *item_json(struct graph_view *view, const struct relative *relative) {
    const struct known_function *function = relative->functions.items[0];
    const struct known_call *call = relative->calls.count ? relative->calls.items[0] : NULL;
    const struct place *place = graph_view_place(view, function);
    struct extent name = {function->name_begin, function->name_end}, whole = {function->begin, function->end};
    if (!place && call) {
        place = graph_view_place(view, call->caller);
        name = whole = (struct extent){call->begin, end_of_call(call)};
    }
    if (!place) return NULL;
    /* A client refuses an item whose name is not within its range. */
    if (whole.end < name.end) whole.end = name.end;
    return json_pack("{so si so ss so so so}", "name", json_text(function->name), "kind", SYMBOL_FUNCTION, "detail",
                     detail_json(view, relative), "uri", place->uri, "range",
                     place_range(&view->places, place, (uint32_t)whole.begin, (uint32_t)whole.end), "selectionRange",
                     place_range(&view->places, place, (uint32_t)name.begin, (uint32_t)name.end), "data",
                     data_json(&relative->functions));
}

/* On a call of one instantiation, the item is that instantiation. Anywhere else it is the function as it is written. */
static bool is_only_instantiation_called_at(const struct graph_view *view, const struct known_function *function,
                                            size_t offset) {
    const struct document *document = view->places.subject;
    bool is_called = false;
    for (size_t index = 0; index < document->graph.count && function->traits & TRAIT_INSTANTIATION; index++) {
        const struct known_function *caller = document->graph.functions[index];
        if (!equals(caller->file, document->real_path)) continue;
        for (const struct known_call *call = caller->calls; call < caller->calls + caller->call_count; call++) {
            if (call->callee->origin != function->origin || offset < call->begin || offset > end_of_call(call))
                continue;
            if (call->callee->key != function->key) return false;
            is_called = true;
        }
    }
    return is_called;
}

static json_t *prepared_item(struct graph_view *view, struct known_function *function, size_t offset) {
    struct relative relative = {0};
    array_push(&view->places.arena, &relative.functions, project_graph_definition(view->graph, function));
    if (is_only_instantiation_called_at(view, function, offset)) return item_json(view, &relative);
    struct known_function written = *relative.functions.items[0];
    written.arguments = NULL;
    relative.functions.items[0] = &written;
    json_t *item = item_json(view, &relative);
    json_object_set_new(json_object_get(item, "data"), "written", json_true());
    return item;
}

static json_t *prepared_items(struct graph_view *view, struct known_function *function, size_t offset) {
    json_t *item = prepared_item(view, function, offset);
    return item ? json_pack("[o]", item) : json_null();
}

static json_t *answer_prepare(struct server *server, const struct query *query) {
    return graph_view_answer(server, query, prepared_items);
}

const struct query_type prepare_hierarchy_query = {
    .answer = answer_prepare, .about = ABOUT_POSITION, .checks_disk = true};

static known_functions functions_of_item(struct graph_view *view, const char *file, const json_t *data) {
    known_functions functions = {0};
    const json_t *keys = json_object_get(data, "keys");
    for (size_t index = 0; index < json_array_size(keys) && index < MOST_KEYS; index++) {
        const char *key = json_c_string(json_array_get(keys, index));
        if (key) project_graph_variants(view->graph, &view->places.arena, strtoull(key, NULL, 16), file, &functions);
    }
    if (!functions.count || !json_is_true(json_object_get(data, "written"))) return functions;
    return project_graph_written(view->graph, &view->places.arena, functions.items[0]);
}

static json_t *ranges_json(struct graph_view *view, const known_calls *calls) {
    json_t *ranges = json_array();
    array_each (call, calls)
        json_array_append_new(ranges, place_range(&view->places, places_path(&view->places, (*call)->caller->file),
                                                  (*call)->begin, end_of_call(*call)));
    return ranges;
}

/* Some editors show no detail, and an empty list has none. So the user is also told once for each time that the index
 * is incomplete. */
static void mention_gap(struct graph_view *view) {
    struct server *server = view->server;
    if (view->gap && !server->has_mentioned_index_gap)
        client_show(&server->client, MESSAGE_INFO, "the list of callers is partial: %s", view->gap);
    server->has_mentioned_index_gap = view->gap != NULL;
}

static void answer_calls(struct server *server, json_t *id, const json_t *params, enum direction direction) {
    const json_t *data = json_at(params, "item.data");
    const char *file = json_c_string(json_object_get(data, "file"));
    if (!file) {
        client_refuse(&server->client, id, RPC_INVALID_PARAMS, "item must be one that this server has given");
        return;
    }
    upkeep_catch_up(server);
    struct graph_view view = graph_view_open(server, document_for_file(&server->documents, file));
    graph_view_demand(&view);
    if (direction == TO_CALLERS) mention_gap(&view);
    known_functions functions = functions_of_item(&view, file, data);
    relative_list relatives = find_relatives(&view, &functions, direction);
    if (relatives.count > MOST_ITEMS) {
        client_show(&server->client, MESSAGE_INFO, "only %d of %zu functions are listed", MOST_ITEMS, relatives.count);
        relatives.count = MOST_ITEMS;
    }
    json_t *calls = json_array();
    array_each (relative, &relatives) {
        json_t *item = item_json(&view, relative);
        if (!item) continue;
        json_array_append_new(calls, json_pack("{so so}", direction == TO_CALLERS ? "from" : "to", item, "fromRanges",
                                               ranges_json(&view, &relative->calls)));
        /* It is enough that the first entry says that the list is partial. */
        view.gap = NULL;
    }
    graph_view_close(&view);
    client_reply(&server->client, id, calls);
}

void hierarchy_on_incoming(struct server *server, json_t *id, json_t *params) {
    answer_calls(server, id, params, TO_CALLERS);
}

void hierarchy_on_outgoing(struct server *server, json_t *id, json_t *params) {
    answer_calls(server, id, params, TO_CALLEES);
}
