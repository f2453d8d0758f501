#include "analysis/semantics/spaces/program.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/semantics/spaces/selection.h"

#include <stdlib.h>

struct node *program_node(const struct program *program, fact_key key) {
    return key ? map_get(&program->nodes_by_key, &key, sizeof key) : NULL;
}

bool is_users_place(const struct facts *facts, struct ownership *ownership, struct place place) {
    const struct source_file *file = is_non_system(place) ? facts_file(facts, place.file) : NULL;
    return file && (place.file == PREAMBLE_FILE || is_users_file(ownership, file->path));
}

/* Entities outside the system headers come first, in the order of their text. */
static int compare_entities(struct place a, fact_key a_key, struct place b, fact_key b_key) {
    if (is_non_system(a) != is_non_system(b)) return is_non_system(a) ? -1 : 1;
    if (is_non_system(a) && a.file != b.file) return compare_numbers(a.file, b.file);
    if (is_non_system(a) && a.begin != b.begin) return compare_numbers(a.begin, b.begin);
    return compare_numbers(a_key, b_key);
}

static int compare_nodes(const void *one, const void *other) {
    const struct function *a = (*(struct node *const *)one)->function, *b = (*(struct node *const *)other)->function;
    return compare_entities(a->place, a->key, b->place, b->key);
}

static int compare_variables(const void *one, const void *other) {
    const struct variable *a = *(const struct variable *const *)one, *b = *(const struct variable *const *)other;
    return compare_entities(a->place, a->key, b->place, b->key);
}

static void link_node(struct arena *arena, const struct program *program, struct node *node) {
    const struct function *function = node->function;
    node->enclosing = program_node(program, function->enclosing);
    node->pattern = program_node(program, function->pattern);
    node->lambda = function->lambda || !node->pattern ? function->lambda : node->pattern->function->lambda;
    node->targets = (struct node **)arena_alloc(arena, function->uses.count * sizeof(struct node *));
    for (size_t index = 0; index < function->uses.count; index++) {
        const struct use *use = &function->uses.items[index];
        struct node *target = node->targets[index] =
            is_among(use, FUNCTION_USES) ? program_node(program, use->target) : NULL;
        if (target && use->kind == USE_LAMBDA && is_borrowed(use)) target->is_borrowed_lambda = true;
    }
}

void set_space(struct node *node, unsigned specifiers, enum space_reason reason) {
    node->space = node->compiled_as =
        specifiers & SPECIFIER_GLOBAL ? SPACE_KERNEL : (enum execution_space)(specifiers & SPACE_HOST_DEVICE);
    node->reason = reason;
}

/* A constant or a variable in device memory is initialised when compiling, on neither side. */
static void infer_initializer(const struct program *program, struct node *node) {
    const struct variable *variable = facts_variable(program->facts, node->function->enclosing);
    bool runs = variable && !variable->specifiers && !variable->owner;
    set_space(node, runs ? SPACE_HOST : SPACE_NONE, REASON_NO_SPECIFIER);
}

static void mark_kernel_arguments(const struct program *program, const struct node *kernel) {
    array_each (argument, &kernel->function->signature->unnameable_arguments) {
        struct node *lambda = argument->problem == NAMING_CLOSURE ? program_node(program, argument->function) : NULL;
        if (lambda) lambda->is_kernel_argument = true;
    }
}

static void mark_launches(const struct node *node) {
    array_each (use, &node->function->uses) {
        struct node *kernel = target_of(node, use);
        if (!kernel || kernel->space != SPACE_KERNEL || !is_evaluated(use)) continue;
        kernel->is_launched_on_host |= has_host_side(node->compiled_as);
        kernel->is_launched_on_device |= has_device_side(node->compiled_as);
    }
}

/* A lambda whose closure another lambda holds goes wherever that one goes. */
static void mark_captured_lambdas(const struct program *program, const struct node *holder) {
    if (!holder->lambda) return;
    array_each (capture, &holder->lambda->captures)
        array_each (part, &capture->type->unnameables) {
            struct node *lambda = part->problem == NAMING_CLOSURE ? program_node(program, part->function) : NULL;
            if (!lambda || lambda->is_kernel_argument) continue;
            lambda->is_kernel_argument = true;
            mark_captured_lambdas(program, lambda);
        }
}

static void choose_instance(struct node *node) {
    struct node *pattern = node->pattern;
    if (!pattern || !(is_reached(node, REACH_NAMED) || is_reached(node, REACH_COMPILED))) return;
    if (!pattern->instance || (is_reached(node, REACH_DEVICE) && !is_reached(pattern->instance, REACH_DEVICE)))
        pattern->instance = node;
}

struct program *program_build(struct arena *arena, const struct facts *facts, struct target target,
                              const struct space_rules *rules, struct ownership *ownership) {
    struct program *program = arena_new(arena, struct program);
    *program = (struct program){arena, facts, target, .groupings = arena_new(arena, struct map)};
    const struct analysis_request *request = ownership->request;
    if (request->command.origin != COMMAND_OWN && !path_is_source(request->unit_path))
        program->open_header = file_key(request->path);
    select_entities(arena, program, ownership);
    if (program->nodes.count)
        qsort((void *)program->nodes.items, program->nodes.count, sizeof(struct node *), compare_nodes);
    if (program->variables.count)
        qsort((void *)program->variables.items, program->variables.count, sizeof(struct variable *), compare_variables);
    array_each (node, &program->nodes) {
        (*node)->index = (size_t)(node - program->nodes.items);
        link_node(arena, program, *node);
        if ((*node)->function->kind == FUNCTION_INITIALIZER) infer_initializer(program, *node);
    }
    rules->infer(arena, program);
    array_each (node, &program->nodes) mark_launches(*node);
    array_each (node, &program->nodes)
        if ((*node)->space == SPACE_KERNEL && (*node)->function->signature) mark_kernel_arguments(program, *node);
    array_each (node, &program->nodes)
        if ((*node)->is_kernel_argument) mark_captured_lambdas(program, *node);
    find_paths(arena, program, rules->compiled);
    array_each (node, &program->nodes) choose_instance(*node);
    index_places(arena, program);
    return program;
}
