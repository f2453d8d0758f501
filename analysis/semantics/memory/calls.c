/* Calls, launches and lambdas: whose summary serves, and what happens without one. */
#include "analysis/semantics/memory/walk.h"

#include "analysis/compilers/libraries/names.h"

static struct callee callee_on(const struct mapping *mapping, enum pass side, fact_key key) {
    const struct node *node = program_node(mapping->programs[side], key);
    if (node && node->function->kind == FUNCTION_LAMBDA && node->instance) node = node->instance;
    bool is_followed = node && node->function->flow && !(node->function->library & LIBRARY_HAS_MEMORY_ROLE);
    return (struct callee){is_followed ? node : NULL, side};
}

/* Libraries take such a callable to their kernel by ways that cannot all be followed. */
static struct callee callable_for_device_only(const struct mapping *mapping, fact_key key) {
    struct callee callable = callee_on(mapping, PASS_DEVICE, key);
    const struct node *on_host =
        callable.node ? program_node(mapping->programs[PASS_HOST], callable.node->function->key) : NULL;
    bool runs_on_host = on_host && is_reached(on_host, REACH_HOST_CALL);
    if (!callable.node || !is_reached(callable.node, REACH_DEVICE) || runs_on_host) callable.node = NULL;
    return callable;
}

struct callee kernel_with(const struct mapping *mapping, fact_key key) {
    struct callee callee = callee_on(mapping, PASS_DEVICE, key);
    return callee.node && callee.node->space == SPACE_KERNEL ? callee : (struct callee){0};
}

struct callee callee_of_step(const struct mapping *mapping, enum pass side, const struct flow_step *step) {
    if (step->kind == STEP_FUNCTION) return kernel_with(mapping, step->key);
    if (step->kind == STEP_CALL) {
        const struct node *node = program_node(mapping->programs[side], step->key);
        return callee_on(mapping, node && node->space == SPACE_KERNEL ? PASS_DEVICE : side, step->key);
    }
    bool is_callable = step->kind == STEP_LAMBDA || (step->kind == STEP_ARGUMENT && step->is_callable);
    return is_callable && side == PASS_HOST ? callable_for_device_only(mapping, step->key) : (struct callee){0};
}

const struct summary *summary_of(const struct walk *walk, struct callee callee) {
    return callee.node ? map_get(&walk->mapping->summaries[callee.side], &callee.node->function->key, sizeof(fact_key))
                       : NULL;
}

/* `step` gives its address. */
static void judge_callable(struct walk *walk, const struct flow_step *step) {
    struct callee callable = callee_of_step(walk->mapping, walk->side, step);
    const struct summary *summary = summary_of(walk, callable);
    if (!summary || walk->is_rehearsing) return;
    struct given object = {PASS_POINTER, value_from(walk, step), step};
    apply_needs(walk, &(struct call){step, callable.node, &object, 1}, summary, true);
}

void follow_lambda(struct walk *walk, const struct flow_step *step) {
    judge_callable(walk, step);
    const struct object *closure = value_from(walk, step).object;
    for (const struct cell *cell = closure && !walk->is_rehearsing ? closure->cells : NULL; cell; cell = cell->next) {
        const uint64_t key[] = {step->key, cell->slot - value_from(walk, step).slot};
        if (cell->value.object && cell->value.object->memory.kind)
            *map_slot(walk->arena, &walk->mapping->captures, key, sizeof key) = &cell->value.object->memory;
    }
}

static void follow_unknown_call(struct walk *walk, const struct call *call) {
    /* A system library runs only those of the program's functions that it is given. */
    bool is_programs = !call->callee
                           ? !call->step->key
                           : is_non_system(call->callee->function->place) && !is_constexpr(call->callee->function);
    bool runs_programs_code = is_programs;
    for (const struct flow_step *argument = call->step - call->argument_count; argument != call->step; argument++) {
        forget_argument(walk, argument, argument->is_const || argument->passing == PASS_OBJECT);
        struct object *object = value_from(walk, argument).object;
        runs_programs_code |= argument->is_callable || (object && object->memory.source == SOURCE_FUNCTION);
        /* As one that pins memory does. */
        if (is_programs && argument->is_void && object && object->memory.kind == MEMORY_HOST)
            object->memory.kind = MEMORY_UNKNOWN;
        if (is_programs && !argument->is_const && argument->passing != PASS_OBJECT &&
            (argument->slots.count || argument->is_untyped))
            expose(walk, value_from(walk, argument));
    }
    if (runs_programs_code) clobber(walk);
}

struct pointer follow_call(struct walk *walk, const struct flow_step *step) {
    struct given *arguments = arena_alloc(&walk->scratch, step->argument_count * sizeof *arguments);
    for (size_t index = 0; index < step->argument_count; index++) {
        const struct flow_step *argument = step - step->argument_count + index;
        arguments[index] = (struct given){argument->passing, value_from(walk, argument), argument};
    }
    struct call call = {step, program_node(walk->mapping->programs[walk->side], step->key), arguments,
                        step->argument_count};
    follow_launch_through(walk, value_from(walk, step), call);
    struct pointer result = {0};
    if (follow_library_call(walk, &call, &result)) return result;
    if (walk->node->is_users && call.callee && !call.callee->is_users)
        for (const struct flow_step *argument = step - call.argument_count; argument != step; argument++)
            if (argument->is_callable && argument->key) judge_callable(walk, argument);
    const struct summary *summary = summary_of(walk, callee_of_step(walk->mapping, walk->side, step));
    if (summary) result = apply_summary(walk, &call, summary);
    hand_to_other_file(walk, &call);
    if (!summary || summary->is_incomplete) follow_unknown_call(walk, &call);
    if (!summary) result = take_from_other_file(walk, &call);
    if (summary && !summary->returns && call.callee->space != SPACE_KERNEL) end_path(walk, false);
    return result;
}
