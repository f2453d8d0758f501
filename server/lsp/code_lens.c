#include "server/lsp/code_lens.h"

#include "analysis/ide/reach.h"
#include "server/lsp/graph_view.h"

enum { REFRESH_MS = 1500, MOST_LENSES = 2000, MOST_LOCATIONS = 200 };

struct lens {
    struct buffer title;
    json_t *locations;
};

static void add_location(struct graph_view *view, struct lens *lens, const struct known_call *call) {
    if (graph_view_place(view, call->caller) && json_array_size(lens->locations) < MOST_LOCATIONS)
        json_array_append_new(lens->locations, graph_view_location(view, call));
}

/* Returns whether a source that the graph lacks could change the title. */
static bool describe_launches(struct graph_view *view, struct lens *lens, const known_functions *kernel) {
    known_calls uses = find_launches(view->graph, &view->places.arena, kernel);
    size_t launches = 0;
    array_each (use, &uses) {
        launches += (*use)->kind == CALL_IS_LAUNCH;
        add_location(view, lens, *use);
    }
    if (launches) buffer_format(&lens->title, launches == 1 ? "%zu launch" : "%zu launches", launches);
    if (launches < uses.count) buffer_add_string(&lens->title, launches ? ", address taken" : "address taken");
    if (!uses.count) buffer_add_string(&lens->title, "no launches");
    return !(kernel->items[0]->traits & TRAIT_PRIVATE);
}

/* Adds the place where the path from a root calls the function itself. */
static void add_last_step(struct graph_view *view, struct lens *lens, const struct reach_answer *answer) {
    const struct reacher *step = answer->roots.count ? answer->roots.items[0] : NULL;
    while (step && step->distance > 1) step = step->next;
    if (step) add_location(view, lens, step->call);
}

/* Returns whether a source that the graph lacks could change the title. */
static bool describe_sides(struct graph_view *view, struct lens *lens, const known_functions *function) {
    struct reach_answer device = find_reach(view->graph, &view->places.arena, function, ANY_KERNEL);
    struct reach_answer host = find_reach(view->graph, &view->places.arena, function, ANY_HOST_FUNCTION);
    bool is_on_device = device.roots.count > 0, is_on_host = host.roots.count > 0;
    if (!is_on_device) device = find_reach(view->graph, &view->places.arena, function, POSSIBLE_KERNELS);
    const char *title = is_on_host ? "used on the host" : "no use at run time found";
    if (is_on_device)
        title = is_on_host ? "used on the device and the host" : "used on the device";
    else if (device.roots.count)
        title = is_on_host ? "used on the host, and perhaps on the device" : "perhaps used on the device";
    buffer_add_string(&lens->title, title);
    add_last_step(view, lens, &device);
    add_last_step(view, lens, &host);
    return (!is_on_device && device.may_grow) || (!is_on_host && host.may_grow);
}

static json_t *lens_json(struct graph_view *view, struct known_function *function) {
    const struct document *document = view->places.subject;
    known_functions variants = project_graph_written(view->graph, &view->places.arena, function);
    struct lens lens = {.locations = json_array()};
    bool may_change = (function->space == SPACE_KERNEL ? describe_launches : describe_sides)(view, &lens, &variants);
    if (may_change && view->gap) buffer_add_string(&lens.title, " (partial)");
    /* A lens at the name would part a template's header from its function, and break the bar there. */
    uint32_t start = function->begin < function->end ? function->begin : function->name_begin;
    json_t *range = range_json(&document->source, view->server->client.can.encoding, (struct extent){start, start});
    json_t *json =
        json_pack("{sO s{ss ss s[sOo]}}", "range", range, "command", "title", buffer_string(&lens.title), "command",
                  "xspaced.showLocations", "arguments", document->uri, json_object_get(range, "start"), lens.locations);
    json_decref(range);
    buffer_release(&lens.title);
    return json;
}

/* A lambda is most often written where it is used, so a lens on it would only split that line. A space that is merely
 * inferred, as for every constexpr function, was nobody's choice and needs no second look. */
static bool gets_lens(const struct known_function *function, const struct document *document) {
    return (function->space == SPACE_KERNEL || function->space == SPACE_HOST_DEVICE) &&
           !(function->traits &
             (TRAIT_UNDEFINED | TRAIT_UNWRITTEN | TRAIT_INFERRED_SPACE | TRAIT_LAMBDA | TRAIT_LIBRARY)) &&
           equals(function->file, document->real_path);
}

static int in_order_of_text(const void *one, const void *other) {
    return compare_numbers((*(struct known_function *const *)one)->name_begin,
                           (*(struct known_function *const *)other)->name_begin);
}

static json_t *answer_code_lenses(struct server *server, const struct query *query) {
    struct document *document = query->document;
    if (document && !document_is_settled(document) && document->state < DOCUMENT_ANSWERED) return NULL;
    json_t *lenses = json_array();
    if (!document || !document_is_gpu_code(document)) return lenses;
    document->has_lenses = true;
    if (document->inquiry->resolution.editor.hides_code_lenses) return lenses;
    struct graph_view view = graph_view_open(server, document);
    known_functions functions = {0};
    struct map seen = {0};
    for (size_t index = 0; index < document->graph.count && functions.count < MOST_LENSES; index++) {
        struct known_function *function = document->graph.functions[index];
        if (gets_lens(function, document) &&
            map_first_sight(&view.places.arena, &seen, &function->origin, sizeof function->origin))
            array_push(&view.places.arena, &functions, function);
    }
    array_sort(&functions, in_order_of_text);
    array_each (function, &functions) json_array_append_new(lenses, lens_json(&view, *function));
    graph_view_close(&view);
    return lenses;
}

/* An empty answer before an edit would make the lenses flicker, so the request waits for the edited text instead. */
const struct query_type code_lens_query = {.answer = answer_code_lenses, .outlasts_edits = true};

static void on_refresh_due(uv_timer_t *timer) {
    struct server *server = timer->data;
    documents_each (document, &server->documents) document->has_lenses = false;
    client_request(&server->client, "workspace/codeLens/refresh", NULL);
}

void code_lenses_note_change(struct server *server, const struct document *edited) {
    if (!server->client.can.code_lens_refresh || uv_is_active((uv_handle_t *)&server->lens_refresh)) return;
    documents_each (document, &server->documents)
        if (document->has_lenses && (document != edited || document->needs_refresh))
            uv_timer_start(&server->lens_refresh, on_refresh_due, REFRESH_MS, 0);
}

void code_lenses_start(struct server *server) {
    uv_timer_init(&server->loop, &server->lens_refresh);
    server->lens_refresh.data = server;
}

void code_lenses_stop(struct server *server) { uv_close((uv_handle_t *)&server->lens_refresh, NULL); }
