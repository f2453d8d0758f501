/* Makes a unit's call graph from the programs of its two passes. */
#include "analysis/ide/hover.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/ide/callbacks.h"
#include "analysis/ide/texts.h"
#include "analysis/semantics/model/symbols.h"
#include "support/hash.h"

enum { DEEPEST_LAUNCH_WRAPPER = 3 };

struct unsorted_call {
    struct graph_call call;
    uint64_t callee_key; /* by which calls at one place get the same order in every unit */
};

struct graph_builder {
    const struct model *model;
    struct arena *arena; /* the report's */
    struct call_graph *graph;
    fact_key source;             /* the unit's file; 0 if that is a header, which other units may read */
    struct map files, functions; /* their indexes, by key */
    ARRAY(struct unsorted_call) calls;

    /* These are about the pass at hand. */
    const struct program *program;
    enum pass side;
    callback_list *callbacks;
};

static uint32_t file_index(struct graph_builder *builder, struct place place) {
    const struct model *model = builder->model;
    if (!place.file || place.file == model->subject) return SUBJECT_FILE;
    void **slot = map_slot(model->arena, &builder->files, &place.file, sizeof place.file);
    if (!*slot) {
        *slot = arena_copy(model->arena, &(uint32_t){(uint32_t)builder->graph->files.count}, sizeof(uint32_t));
        array_push(builder->arena, &builder->graph->files, arena_string(builder->arena, path_of(model, place)));
    }
    return *(const uint32_t *)*slot;
}

static struct span span_at(struct graph_builder *builder, struct place place) {
    return place.file ? (struct span){file_index(builder, place), place.begin, place.end} : (struct span){0};
}

static bool is_private(const struct model *model, const struct node *node) {
    const struct function *function = node->function;
    if (function->is_virtual) return false;
    return function->linkage == LINKAGE_INTERNAL || function->kind == FUNCTION_LAMBDA ||
           (node->space == SPACE_DEVICE && !model->build->relocatable_device_code);
}

static unsigned traits_of(const struct graph_builder *builder, const struct node *node) {
    const struct model *model = builder->model;
    const struct function *function = node->function;
    /* After `extern template`, another unit has the body. */
    bool is_left_to_another = is_instantiation(function) && !function->has_body && is_non_system(function->place);
    unsigned traits = is_undefined(node) || is_left_to_another ? TRAIT_UNDEFINED : 0;
    if (node->reason != REASON_WRITTEN && node->reason != REASON_REDECLARED) traits |= TRAIT_INFERRED_SPACE;
    if (function->linkage == LINKAGE_INTERNAL) traits |= TRAIT_INTERNAL;
    if (builder->source && function->place.file == builder->source)
        traits |= is_private(model, node) ? TRAIT_IN_SOURCE | TRAIT_PRIVATE : TRAIT_IN_SOURCE;
    if (is_pattern(function)) traits |= TRAIT_TEMPLATE;
    if (is_instantiation(function)) traits |= TRAIT_INSTANTIATION;
    if (function->kind == FUNCTION_LAMBDA) traits |= TRAIT_LAMBDA;
    if (function->kind == FUNCTION_INITIALIZER || is_implicit(function)) traits |= TRAIT_UNWRITTEN;
    if (!node->is_users) traits |= TRAIT_LIBRARY;
    if (!is_non_system(function->place)) traits |= TRAIT_SYSTEM;
    const struct node *on_device = node->is_users ? program_node(model->device, function->key) : NULL;
    if (on_device && is_reached(on_device, REACH_POSSIBLE) && !is_reached(on_device, REACH_DEVICE))
        traits |= TRAIT_MAY_RUN_ON_DEVICE;
    return traits;
}

static struct graph_function describe(struct graph_builder *builder, const struct node *node) {
    const struct function *function = node->function, *written = node->pattern ? node->pattern->function : function;
    struct place name = written->place, extent = place_contains(written->extent, name) ? written->extent : name;
    return (struct graph_function){
        function->key,
        arena_string(builder->arena, written->holder ? written->holder : function->name),
        arena_string(builder->arena, function->template_arguments),
        .span = span_at(builder, name),
        .begin = extent.begin,
        .end = extent.end,
        .declaring_file = file_index(builder, written->declarations.count ? written->declarations.items->name : name),
        .space = shown_space(node),
        .traits = traits_of(builder, node),
    };
}

static uint32_t index_by_key(struct graph_builder *builder, const struct node *node, uint64_t key) {
    struct arena *scratch = builder->model->arena;
    void **slot = map_slot(scratch, &builder->functions, &key, sizeof key);
    if (!*slot) {
        *slot = arena_copy(scratch, &(uint32_t){(uint32_t)builder->graph->functions.count}, sizeof(uint32_t));
        array_push(builder->arena, &builder->graph->functions, describe(builder, node));
    }
    return *(const uint32_t *)*slot;
}

/* Returns the function's index in the graph, adding it if it is new. */
static uint32_t function_index(struct graph_builder *builder, const struct node *node) {
    return index_by_key(builder, node, node->function->key);
}

static uint32_t library_kernel_index(struct graph_builder *builder, const struct node *launcher) {
    uint64_t key = hash_number(launcher->function->key, SPACE_KERNEL);
    uint32_t index = index_by_key(builder, launcher, key);
    struct graph_function *kernel = &builder->graph->functions.items[index];
    kernel->key = key;
    kernel->space = SPACE_KERNEL;
    kernel->traits |= TRAIT_LIBRARY_KERNEL;
    return index;
}

static void add_call(struct graph_builder *builder, struct graph_call call) {
    array_push(builder->model->arena, &builder->calls,
               (struct unsorted_call){call, builder->graph->functions.items[call.callee].key});
}

static enum execution_space space_of_side(enum pass side) { return side == PASS_HOST ? SPACE_HOST : SPACE_DEVICE; }

static bool is_wrong_side(const struct node *caller, const struct node *callee, enum pass side) {
    if (callee->space == SPACE_KERNEL) return false;
    if (side == PASS_DEVICE)
        return has_device_side(caller->space) && !is_callable_on_device(callee) &&
               (!has_host_side(caller->space) || is_reached(caller, REACH_DEVICE));
    return has_host_side(caller->space) && !is_callable_on_host(callee) &&
           (caller->space == SPACE_HOST || is_reached(caller, REACH_HOST));
}

/* The graph leaves out calls that nobody wrote, such as that of the `dim3` constructor in every launch. */
static bool is_worth_drawing(const struct function *callee) {
    bool is_special = callee->kind == FUNCTION_CONSTRUCTOR || callee->kind == FUNCTION_DESTRUCTOR;
    return !is_implicit(callee) && !callee->is_builtin && (!is_special || is_non_system(callee->place));
}

/* Returns whether a function that is given a kernel's address goes on to launch a kernel, which is taken to be that
 * one. */
static bool launches_by_address(const struct node *node, unsigned depth) {
    static const char launchers[] =
        "cudaLaunchKernel cudaLaunchKernelEx cudaLaunchKernelExC cudaLaunchCooperativeKernel "
        "hipLaunchKernel hipExtLaunchKernel hipLaunchCooperativeKernel";
    if (!node) return false;
    if (!is_non_system(node->function->place) && word_is_among(node->function->name, launchers)) return true;
    if (node->function->has_launch) return true;
    array_each (use, &node->function->uses)
        if (depth > 0 && use->kind == USE_CALL && launches_by_address(target_of(node, use), depth - 1)) return true;
    return false;
}

static enum call_kind kind_of(struct occurrence occurrence) {
    const struct use *use = occurrence.use;
    bool is_kernel = callee_of(occurrence)->space == SPACE_KERNEL;
    if (use->kind != USE_FUNCTION_ADDRESS)
        return is_kernel ? CALL_IS_LAUNCH : use->call.is_virtual ? CALL_IS_VIRTUAL : CALL_IS_DIRECT;
    const struct node *receiver = program_node(occurrence.program, use->reference.receiver);
    return is_kernel && launches_by_address(receiver, DEEPEST_LAUNCH_WRAPPER) ? CALL_IS_LAUNCH : CALL_IS_ADDRESS;
}

static void add_use(struct graph_builder *builder, struct occurrence occurrence) {
    const struct node *caller = occurrence.node, *callee = callee_of(occurrence);
    const callback_list *callbacks = &builder->callbacks[callee->index];
    struct graph_call call = {.kind = kind_of(occurrence)};
    call.is_wrong_side = is_among(occurrence.use, CALLING_USES) && is_wrong_side(caller, callee, builder->side);
    if (!is_worth_drawing(callee->function) && !call.is_wrong_side && !callbacks->count) return;
    call.caller = function_index(builder, caller);
    call.callee = function_index(builder, callee);
    call.span = span_at(builder, site_of(occurrence));
    if (runs_on_side(occurrence, builder->side)) call.sides = space_of_side(builder->side);
    add_call(builder, call);
    array_each (callback, callbacks)
        if (callback->is_behind_launch)
            add_call(builder, (struct graph_call){call.caller, library_kernel_index(builder, callee), call.span,
                                                  CALL_IS_LAUNCH, .sides = SPACE_HOST});
}

static void add_callbacks(struct graph_builder *builder, const struct node *entry) {
    array_each (callback, &builder->callbacks[entry->index]) {
        struct graph_call call = {.sides = space_of_side(builder->side)};
        call.caller =
            callback->is_behind_launch ? library_kernel_index(builder, entry) : function_index(builder, entry);
        call.callee = function_index(builder, callback->function);
        call.kind = callback->function->space == SPACE_KERNEL ? CALL_IS_LAUNCH : CALL_IS_DIRECT;
        add_call(builder, call);
    }
}

/* A header's inline function that nothing calls, and that calls nothing, would only take room. */
static bool counts_without_calls(const struct graph_builder *builder, const struct function *function) {
    return function->kind != FUNCTION_INITIALIZER &&
           (function->place.file == builder->model->subject || function->place.file == builder->source ||
            (function->has_body && !is_discardable(function)));
}

static void add_function(struct graph_builder *builder, const struct node *node) {
    if (counts_without_calls(builder, node->function)) function_index(builder, node);
    array_each (key, &node->function->overridden) {
        const struct node *base = program_node(builder->program, *key);
        if (!base) continue;
        uint32_t caller = function_index(builder, node);
        add_call(builder, (struct graph_call){caller, function_index(builder, base), .kind = CALL_IS_OVERRIDE});
    }
    array_each (use, &node->function->uses)
        if (is_among(use, NAMING_USES) && is_evaluated(use) && target_of(node, use))
            add_use(builder, (struct occurrence){builder->program, node, .use = use});
}

/* clang leaves a call to the wrong side out of the tree. */
static void add_rejected_calls(struct graph_builder *builder) {
    const struct program *program = builder->program;
    array_each (error, &program->facts->errors) {
        const struct node *callee = error->kind == ERROR_WRONG_SIDE_CALL ? program_node(program, error->target) : NULL;
        const struct node *caller = callee ? node_around(program, error->place) : NULL;
        if (!caller) continue;
        struct graph_call call = {function_index(builder, caller), .is_wrong_side = true};
        call.callee = function_index(builder, callee);
        call.span = span_at(builder, error->place);
        add_call(builder, call);
    }
}

static void add_pass(struct graph_builder *builder, enum pass side) {
    builder->side = side;
    builder->program = program_of(builder->model, side);
    builder->callbacks = find_callbacks(builder->model->arena, builder->program, side);
    array_each (node, &builder->program->nodes) {
        if (is_written_in_project(*node))
            add_function(builder, *node);
        else
            add_callbacks(builder, *node);
    }
    add_rejected_calls(builder);
}

static int compare_calls(const void *one, const void *other) {
    const struct unsorted_call *a = one, *b = other;
    if (a->call.caller != b->call.caller) return compare_numbers(a->call.caller, b->call.caller);
    if (a->call.span.begin != b->call.span.begin) return compare_numbers(a->call.span.begin, b->call.span.begin);
    if (a->callee_key != b->callee_key) return compare_numbers(a->callee_key, b->callee_key);
    return compare_numbers(a->call.kind, b->call.kind);
}

/* A call that both passes have becomes one. */
static void merge_calls(struct graph_builder *builder) {
    array_sort(&builder->calls, compare_calls);
    array_each (each, &builder->calls) {
        if (each == builder->calls.items || compare_calls(each - 1, each) != 0)
            array_push(builder->arena, &builder->graph->calls, each->call);
        struct graph_call *call = array_last(&builder->graph->calls);
        call->sides |= each->call.sides;
        call->is_wrong_side |= each->call.is_wrong_side;
    }
}

void add_call_graph(const struct model *model, struct report *report) {
    struct graph_builder builder = {model, &report->arena, .graph = &report->graph};
    if (path_is_source(model->request->unit_path)) builder.source = file_key(model->request->unit_path);
    array_push(&report->arena, &report->graph.files, report->files.items[SUBJECT_FILE]);
    add_pass(&builder, PASS_DEVICE);
    add_pass(&builder, PASS_HOST);
    merge_calls(&builder);
}
