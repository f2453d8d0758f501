/* The calls and launches of the subject file's functions. */
#include "analysis/ide/hover.h"

#include "analysis/diagnostics/wording/wording.h"
#include "analysis/ide/texts.h"

struct graph {
    const struct model *model;
    struct report *report;
    struct map indexes, edges;
};

/* Returns the function's index in the graph, adding it if it is new. A template's instantiations share its node. */
static uint32_t node_index(struct graph *graph, const struct node *node) {
    const struct model *model = graph->model;
    const struct function *function = node->function;
    const char *name = function->name;
    if (function->kind == FUNCTION_LAMBDA)
        name = arena_format(model->arena, "lambda at %s", short_location(model, function->place));
    const char *identity = arena_format(model->arena, "%s %d", name, (int)shown_space(node));
    uint32_t *index = map_get_string(&graph->indexes, identity);
    if (index) return *index;
    index = arena_new(model->arena, uint32_t);
    *index = (uint32_t)graph->report->nodes.count;
    map_put_string(model->arena, &graph->indexes, identity, index);
    struct place extent = function->extent.file == model->subject ? function->extent : (struct place){0};
    array_push(&graph->report->arena, &graph->report->nodes,
               (struct graph_node){arena_string(&graph->report->arena, name),
                                   non_system_span_of(graph->model, graph->report, function->place), extent.begin,
                                   extent.end, shown_space(node)});
    return *index;
}

static void add_edge(struct graph *graph, const struct node *caller, const struct node *callee, struct place place,
                     bool is_wrong_side) {
    struct report *report = graph->report;
    uint32_t ends[] = {node_index(graph, caller), node_index(graph, callee)};
    size_t *index = map_get(&graph->edges, ends, sizeof ends);
    if (!index) {
        index = *map_slot(graph->model->arena, &graph->edges, ends, sizeof ends) =
            arena_new(graph->model->arena, size_t);
        *index = report->edges.count;
        array_push(&report->arena, &report->edges,
                   (struct graph_edge){ends[0], ends[1], non_system_span_of(graph->model, graph->report, place),
                                       callee->space == SPACE_KERNEL, false});
    }
    report->edges.items[*index].is_wrong_side |= is_wrong_side;
}

static bool is_wrong_side(const struct node *caller, const struct node *callee, enum pass pass) {
    if (callee->space == SPACE_KERNEL) return false;
    if (pass == PASS_DEVICE)
        return !is_callable_on_device(callee) && (!has_host_side(caller->space) || is_reached(caller, REACH_DEVICE));
    return !is_callable_on_host(callee) && (caller->space == SPACE_HOST || is_reached(caller, REACH_HOST));
}

/* The graph leaves out calls that nobody wrote, such as that of the `dim3` constructor in every launch. */
static bool is_worth_drawing(const struct function *callee) {
    bool is_special = callee->kind == FUNCTION_CONSTRUCTOR || callee->kind == FUNCTION_DESTRUCTOR;
    return !is_implicit(callee) && !callee->is_builtin && (!is_special || is_non_system(callee->place));
}

static void add_program_graph(struct graph *graph, const struct program *program, enum pass pass) {
    array_each (item, &program->nodes) {
        const struct node *node = *item;
        if (node->function->extent.file != graph->model->subject || node->function->kind == FUNCTION_INITIALIZER ||
            is_implicit(node->function))
            continue;
        if (node->function->body.file) node_index(graph, node);
        if (pass == PASS_DEVICE ? !has_device_side(node->space) : !has_host_side(node->space)) continue;
        array_each (use, &node->function->uses) {
            const struct node *callee = is_among(use, CALLING_USES) && is_evaluated(use) ? target_of(node, use) : NULL;
            if (callee && (is_worth_drawing(callee->function) || is_wrong_side(node, callee, pass)))
                add_edge(graph, node, callee, place_in(node->function, use->site), is_wrong_side(node, callee, pass));
        }
    }
    array_each (error, &program->facts->errors) {
        const struct node *callee = error->kind == ERROR_WRONG_SIDE_CALL ? program_node(program, error->target) : NULL;
        const struct node *caller = callee ? node_around(program, error->place) : NULL;
        if (caller) add_edge(graph, caller, callee, error->place, true);
    }
}

void add_call_graph(const struct model *model, struct report *report) {
    struct graph graph = {.model = model, .report = report};
    add_program_graph(&graph, model->device, PASS_DEVICE);
    add_program_graph(&graph, model->host, PASS_HOST);
}
