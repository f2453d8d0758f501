/* Calls, launches and lambdas: whose summary serves, and what happens without one. */
#include "analysis/semantics/memory/interpreter.h"

#include "analysis/compilers/libraries/names.h"

static struct callee callee_on(const struct mapping *mapping, enum pass pass, fact_key key) {
    const struct node *node = program_node(mapping->programs[pass], key);
    if (node && node->function->kind == FUNCTION_LAMBDA && node->instance) node = node->instance;
    bool is_followed = node && node->function->lowered_body && !(node->function->library & LIBRARY_HAS_MEMORY_ROLE);
    return (struct callee){is_followed ? node : NULL, pass};
}

/* A callable that only the device runs is judged where it is made, because libraries take it to their kernels by ways
 * that cannot all be followed. */
static struct callee callable_for_device_only(const struct mapping *mapping, fact_key key) {
    struct callee callable = callee_on(mapping, PASS_DEVICE, key);
    const struct node *on_host =
        callable.node ? program_node(mapping->programs[PASS_HOST], callable.node->function->key) : NULL;
    bool runs_on_host = on_host && is_reached(on_host, REACH_HOST_CALL);
    if (!callable.node || !is_reached(callable.node, REACH_DEVICE) || runs_on_host) callable.node = NULL;
    return callable;
}

struct callee function_with(const struct mapping *mapping, fact_key key) {
    struct callee callee = callee_on(mapping, PASS_DEVICE, key);
    return callee.node && callee.node->space == SPACE_KERNEL ? callee : callee_on(mapping, PASS_HOST, key);
}

struct callee initializer_of(const struct mapping *mapping, enum pass pass, fact_key variable) {
    const struct variable *global = pass == PASS_HOST ? facts_variable(mapping->programs[pass]->facts, variable) : NULL;
    return global && !global->specifiers ? callee_on(mapping, pass, global->initializer) : (struct callee){0};
}

struct callee callee_of_operation(const struct mapping *mapping, enum pass pass, const struct operation *operation) {
    if (operation->opcode == OP_FUNCTION && pass == PASS_HOST) return function_with(mapping, operation->key);
    if (operation->opcode == OP_GLOBAL) return initializer_of(mapping, pass, operation->key);
    if (is_call_or_launch(operation->opcode) && operation->affects_pointers) {
        const struct node *node = program_node(mapping->programs[pass], operation->key);
        return callee_on(mapping, node && node->space == SPACE_KERNEL ? PASS_DEVICE : pass, operation->key);
    }
    bool is_callable = operation->opcode == OP_LAMBDA || (operation->opcode == OP_ARGUMENT && operation->is_callable);
    return is_callable && pass == PASS_HOST ? callable_for_device_only(mapping, operation->key) : (struct callee){0};
}

const struct summary *summary_of(const struct frame *frame, struct callee callee) {
    return callee.node ? map_get(&frame->mapping->summaries[callee.pass], &callee.node->function->key, sizeof(fact_key))
                       : NULL;
}

/* The operation's first operand is the callable's address. */
static void judge_callable(struct frame *frame, const struct operation *operation) {
    struct callee callable = callee_of_operation(frame->mapping, frame->pass, operation);
    const struct summary *summary = summary_of(frame, callable);
    if (!summary || frame->in_fixpoint_round) return;
    struct call_argument object = {BY_POINTER, first_operand(frame, operation), operation};
    apply_needs(frame, &(struct call){operation, callable.node, &object, 1}, summary, true);
}

void follow_lambda(struct frame *frame, const struct operation *operation) {
    judge_callable(frame, operation);
    const struct object *closure = first_operand(frame, operation).object;
    for (const struct cell *cell = closure && !frame->in_fixpoint_round ? closure->cells : NULL; cell;
         cell = cell->next) {
        const uint64_t key[] = {operation->key, cell->slot - first_operand(frame, operation).slot};
        if (cell->value.object && cell->value.object->memory.kind)
            *map_slot(frame->arena, &frame->mapping->captures, key, sizeof key) = &cell->value.object->memory;
    }
}

static void follow_unknown_call(struct frame *frame, const struct call *call) {
    /* A system library runs only those of the program's functions that it is given. */
    bool is_users_function =
        !call->callee ? !call->operation->key
                      : is_non_system(call->callee->function->place) && !is_constexpr(call->callee->function);
    bool runs_users_code = is_users_function;
    for (const struct operation *argument = call->operation - call->argument_count; argument != call->operation;
         argument++) {
        forget_argument(frame, argument, argument->is_const || argument->mode == BY_COPY);
        struct object *object = first_operand(frame, argument).object;
        runs_users_code |= argument->is_callable || (object && object->memory.source == SOURCE_FUNCTION);
        /* A function that takes a `void *` may pin the memory. */
        if (is_users_function && argument->is_void && object && object->memory.kind == MEMORY_HOST)
            object->memory.kind = MEMORY_UNKNOWN;
        if (is_users_function && argument->is_void && object && object->loaded_from)
            object->loaded_from->may_be_pinned = true;
        if (is_users_function && !argument->is_const && argument->mode != BY_COPY &&
            (argument->slots.count || argument->is_untyped))
            expose(frame, first_operand(frame, argument));
    }
    if (runs_users_code) clobber(frame);
}

struct pointer follow_call(struct frame *frame, const struct operation *operation) {
    struct call_argument *arguments = arena_alloc(&frame->scratch, operation->argument_count * sizeof *arguments);
    for (size_t index = 0; index < operation->argument_count; index++) {
        const struct operation *argument = operation - operation->argument_count + index;
        arguments[index] = (struct call_argument){argument->mode, first_operand(frame, argument), argument};
        note_use(frame, arguments[index].value);
    }
    struct call call = {operation, program_node(frame->mapping->programs[frame->pass], operation->key), arguments,
                        operation->argument_count};
    follow_launch_through(frame, first_operand(frame, operation), call);
    struct pointer result = {0};
    if (follow_library_call(frame, &call, &result)) return result;
    if (frame->node->is_users && call.callee && !call.callee->is_users)
        for (const struct operation *argument = operation - call.argument_count; argument != operation; argument++)
            if (argument->is_callable && argument->key) judge_callable(frame, argument);
    const struct summary *summary = summary_of(frame, callee_of_operation(frame->mapping, frame->pass, operation));
    if (summary) result = apply_summary(frame, &call, summary);
    hand_to_other_file(frame, &call);
    if (!summary || summary->is_incomplete) follow_unknown_call(frame, &call);
    if (!summary) result = take_from_other_file(frame, &call);
    if (summary && !summary->returns && call.callee->space != SPACE_KERNEL) end_path(frame, false);
    return result;
}
