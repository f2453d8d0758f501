/* What reaches each function: one breadth-first search for each kind of reach, so that paths are shortest and the cost
 * is linear in the graph, whatever its cycles and diamonds. */
#include "analysis/semantics/spaces/program.h"

static bool is_kernel(const struct program *program, const struct node *node) {
    (void)program;
    return node->space == SPACE_KERNEL;
}

static bool follows_on_device(const struct program *program, const struct use *use, const struct node *target) {
    (void)program;
    return (use->kind == USE_CALL || use->kind == USE_FUNCTION_ADDRESS) && is_live(use) &&
           is_callable_on_device(target);
}

static bool is_exported(const struct program *program, const struct node *node) {
    return program->target.build->relocatable_device_code && node->function->link_name &&
           node->compiled_as & SPACE_DEVICE;
}

static bool is_host_entry(const struct program *program, const struct node *node) {
    (void)program;
    return node->compiled_as == SPACE_HOST && !is_discardable(node->function) && is_non_system(node->function->place);
}

static bool follows_on_host(const struct program *program, const struct use *use, const struct node *target) {
    (void)program;
    return (use->kind == USE_CALL || use->kind == USE_FUNCTION_ADDRESS || use->kind == USE_VIRTUAL_TABLE) &&
           is_live(use) && is_callable_on_host(target);
}

static bool is_users_host_function(const struct program *program, const struct node *node) {
    (void)program;
    return node->compiled_as == SPACE_HOST && node->is_users;
}

static bool follows_host_call(const struct program *program, const struct use *use, const struct node *target) {
    return use->kind == USE_CALL && follows_on_host(program, use, target);
}

bool is_entry_point(const struct program *program, const struct node *node) {
    const struct function *function = node->function;
    if (program->open_header && function->place.file == program->open_header && node->space == SPACE_DEVICE &&
        !function->template_role && !node->lambda && !is_defaulted(function))
        return true;
    return is_kernel(program, node) || (!is_discardable(function) && is_non_system(function->place));
}

static bool is_users_own(const struct program *program, const struct node *node) {
    (void)program;
    const struct function *function = node->function;
    return node->is_users && !is_defaulted(function) && function->template_role != IMPLICIT_INSTANTIATION;
}

static bool follows_any(const struct program *program, const struct use *use, const struct node *target) {
    (void)program;
    (void)target;
    return is_among(use, LEADING_USES) && is_evaluated(use);
}

static bool may_run_on_device(const struct program *program, const struct node *node) {
    const struct variable *variable = facts_variable(program->facts, node->function->enclosing);
    bool is_closure_member = adapts_to_caller(node) && node->enclosing && node->enclosing->is_kernel_argument;
    return node->space == SPACE_KERNEL || is_closure_member || (variable && variable->specifiers) ||
           (node->function->is_virtual && has_device_side(node->space) && program->dispatches_on_device);
}

static bool may_follow_on_device(const struct program *program, const struct use *use, const struct node *target) {
    (void)program;
    return is_among(use, LEADING_USES) && is_evaluated(use) && is_callable_on_device(target);
}

static bool is_device_user(const struct program *program, const struct node *node) {
    (void)program;
    bool is_closure_member = adapts_to_caller(node) && node->enclosing && node->enclosing->is_extended_lambda;
    return is_closure_member || (!adapts_to_caller(node) && has_device_side(node->compiled_as));
}

static bool follows_to_adapting(const struct program *program, const struct use *use, const struct node *target) {
    (void)program;
    return use->kind == USE_CALL && is_evaluated(use) && adapts_to_caller(target);
}

static bool is_read_at_once(const struct program *program, const struct node *node) {
    (void)program;
    const struct function *function = node->function;
    return !is_defaulted(function) &&
           (function->template_role != IMPLICIT_INSTANTIATION || node->is_deduced_for_template);
}

/* nvcc resolves a call that depends on none of a template's parameters as it reads the template. */
static void mark_deduced_for_templates(const struct program *program) {
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses) {
            struct node *callee = is_pattern((*node)->function) && use->kind == USE_CALL ? target_of(*node, use) : NULL;
            if (callee && !use->call.is_dependent && callee->function->has_deduced_return)
                callee->is_deduced_for_template = callee->function->template_role == IMPLICIT_INSTANTIATION;
        }
}

/* nvcc instantiates a callee at once if it needs its deduced type, or if the call may be a constant. */
static bool follows_at_once(const struct program *program, const struct use *use, const struct node *target) {
    (void)program;
    return use->kind == USE_LAMBDA ||
           (use->kind == USE_CALL && !use->call.is_dependent && use->evaluation != DISCARDED &&
            (target->function->has_deduced_return || (is_constexpr(target->function) && is_evaluated(use))));
}

static bool is_read_by_host_compiler(const struct program *program, const struct node *node) {
    return is_read_at_once(program, node) && !node->is_deduced_for_template && has_host_side(node->compiled_as) &&
           node->function->kind != FUNCTION_LAMBDA && is_non_system(node->function->place);
}

static bool follows_in_host_compiler(const struct program *program, const struct use *use, const struct node *target) {
    return follows_any(program, use, target) && has_host_side(target->compiled_as);
}

static bool dispatches_on_device(const struct program *program) {
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses)
            if (use->kind == USE_CALL && use->call.is_virtual && is_reached(*node, REACH_DEVICE)) return true;
    return false;
}

static void run_search(const struct program *program, struct node **queue, enum reach reach,
                       struct graph_search search) {
    size_t count = 0;
    array_each (node, &program->nodes) {
        if (is_pattern((*node)->function) || !search.is_root(program, *node)) continue;
        (*node)->reach[reach].root = *node;
        queue[count++] = *node;
    }
    for (size_t next = 0; next < count; next++) {
        const struct node *from = queue[next];
        array_each (use, &from->function->uses) {
            struct node *target = target_of(from, use);
            if (!target || is_reached(target, reach) || is_pattern(target->function) ||
                !search.follows(program, use, target))
                continue;
            target->reach[reach] = (struct step){from->reach[reach].root, from, use};
            queue[count++] = target;
        }
    }
}

void find_paths(struct arena *arena, struct program *program, struct graph_search compiled) {
    struct node **queue = (struct node **)arena_alloc(arena, program->nodes.count * sizeof(struct node *));
    run_search(program, queue, REACH_DEVICE, (struct graph_search){is_kernel, follows_on_device});
    run_search(program, queue, REACH_EXPORTED, (struct graph_search){is_exported, follows_on_device});
    run_search(program, queue, REACH_HOST, (struct graph_search){is_host_entry, follows_on_host});
    run_search(program, queue, REACH_HOST_CALL, (struct graph_search){is_users_host_function, follows_host_call});
    run_search(program, queue, REACH_COMPILED, compiled);
    run_search(program, queue, REACH_DEVICE_USE, (struct graph_search){is_device_user, follows_to_adapting});
    run_search(program, queue, REACH_NAMED, (struct graph_search){is_users_own, follows_any});
    program->dispatches_on_device = dispatches_on_device(program);
    run_search(program, queue, REACH_POSSIBLE, (struct graph_search){may_run_on_device, may_follow_on_device});
    mark_deduced_for_templates(program);
    run_search(program, queue, REACH_AT_ONCE, (struct graph_search){is_read_at_once, follows_at_once});
    run_search(program, queue, REACH_HOST_COMPILER,
               (struct graph_search){is_read_by_host_compiler, follows_in_host_compiler});
    find_survivors(arena, program);
}
