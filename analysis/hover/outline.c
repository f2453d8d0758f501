/* The subject file's functions at a glance: their ranges, the hints for inferred spaces, and their call graph. */
#include "analysis/hover/hover.h"

#include "analysis/fixes/fixes.h"
#include "analysis/hover/texts.h"
#include "analysis/model/wording.h"

#include <stdlib.h>

static bool is_outlined(const struct model *model, const struct node *node) {
    const struct function *function = node->function;
    return function->extent.file == model->subject && function->kind != FUNCTION_INITIALIZER &&
           !is_implicit(function) && (function->lambda || function->declarations.count);
}

static bool is_inferred(const struct node *node) {
    return node->reason != REASON_WRITTEN && node->reason != REASON_NO_SPECIFIER;
}

/* NULL if a macro or another file has its name. */
static const struct declaration *definition_of(const struct function *function) {
    array_each (declaration, &function->declarations)
        if (place_contains(function->extent, declaration->name)) return declaration;
    return NULL;
}

/* Where the specifiers would be written. */
static uint32_t hint_offset(const struct model *model, const struct function *function) {
    if (function->lambda) return place_in(function, function->lambda->introducer).end;
    const struct declaration *declaration = definition_of(function);
    return specifier_position(text_at(model, declaration->head), declaration->head);
}

static void add_program_outline(const struct model *model, struct report *report, const struct program *program,
                                struct map *seen) {
    array_each (item, &program->nodes) {
        const struct node *node = *item;
        const struct function *function = node->function;
        bool is_defined = function->body.file || is_defaulted(function);
        if (!is_outlined(model, node) || !is_defined ||
            !map_first_sight(model->arena, seen, &function->extent.begin, sizeof(uint32_t)))
            continue;
        struct region region = {
            function->extent.begin, function->extent.end,     arena_string(&report->arena, function->name),
            shown_space(node),      function->lambda != NULL, is_inferred(node)};
        array_push(&report->arena, &report->regions, region);
        if (!region.is_inferred || region.space == SPACE_HOST || (!function->lambda && !definition_of(function)))
            continue;
        array_push(&report->arena, &report->inlay_hints,
                   (struct inlay_hint){hint_offset(model, function), region.space,
                                       arena_string(&report->arena, reason_text(model, node))});
    }
}

static int compare_regions(const void *one, const void *other) {
    uint32_t a = ((const struct region *)one)->begin, b = ((const struct region *)other)->begin;
    return (a > b) - (a < b);
}

static int compare_hints(const void *one, const void *other) {
    uint32_t a = ((const struct inlay_hint *)one)->offset, b = ((const struct inlay_hint *)other)->offset;
    return (a > b) - (a < b);
}

void add_outline(const struct model *model, struct report *report) {
    struct map seen = {0};
    add_program_outline(model, report, model->device, &seen);
    if (model->host != model->device) add_program_outline(model, report, model->host, &seen);
    if (report->regions.count)
        qsort(report->regions.items, report->regions.count, sizeof(struct region), compare_regions);
    if (report->inlay_hints.count)
        qsort(report->inlay_hints.items, report->inlay_hints.count, sizeof(struct inlay_hint), compare_hints);
}

struct graph {
    const struct model *model;
    struct report *report;
    struct map indexes, edges;
};

/* A template's instantiations share its node. */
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
    array_push(&graph->report->arena, &graph->report->nodes,
               (struct graph_node){arena_string(&graph->report->arena, name), shown_space(node)});
    return *index;
}

static void add_edge(struct graph *graph, const struct node *caller, const struct node *callee, bool is_wrong_side) {
    struct report *report = graph->report;
    uint32_t ends[] = {node_index(graph, caller), node_index(graph, callee)};
    size_t *index = map_get(&graph->edges, ends, sizeof ends);
    if (!index) {
        index = *map_slot(graph->model->arena, &graph->edges, ends, sizeof ends) =
            arena_new(graph->model->arena, size_t);
        *index = report->edges.count;
        array_push(&report->arena, &report->edges,
                   (struct graph_edge){ends[0], ends[1], callee->space == SPACE_KERNEL, false});
    }
    report->edges.items[*index].is_wrong_side |= is_wrong_side;
}

static bool is_wrong_side(const struct node *caller, const struct node *callee, enum pass pass) {
    if (callee->space == SPACE_KERNEL) return false;
    if (pass == PASS_DEVICE)
        return !is_callable_on_device(callee) && (!has_host_side(caller->space) || is_reached(caller, REACH_DEVICE));
    return !is_callable_on_host(callee) && (caller->space == SPACE_HOST || is_reached(caller, REACH_HOST));
}

/* Not what nobody wrote, such as the `dim3` of every launch. */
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
                add_edge(graph, node, callee, is_wrong_side(node, callee, pass));
        }
    }
    array_each (error, &program->facts->errors) {
        const struct node *callee = error->kind == ERROR_WRONG_SIDE_CALL ? program_node(program, error->target) : NULL;
        const struct node *caller = callee ? node_around(program, error->place) : NULL;
        if (caller) add_edge(graph, caller, callee, true);
    }
}

void add_call_graph(const struct model *model, struct report *report) {
    struct graph graph = {.model = model, .report = report};
    add_program_graph(&graph, model->device, PASS_DEVICE);
    add_program_graph(&graph, model->host, PASS_HOST);
}
