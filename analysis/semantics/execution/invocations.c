/* Calls: which of them are followed, and what is assumed of the others. */
#include "analysis/semantics/execution/run.h"

#include "analysis/compilers/libraries/names.h"

/* A function that has nothing to do with the GPU is followed only for its value, so it may not use up the budget. */
enum { LARGEST_HELPER = 400 };

const struct term *run_function(struct run *run, const struct node *node, const struct operation *call,
                                const struct term **arguments, size_t count) {
    const struct body *body = node->function->lowered_body;
    struct callee_facts *facts = facts_of_callee(run->executor, node);
    if (!facts->ends) facts->ends = find_ends(&run->executor->scratch, body);
    struct frame *caller = run->frame, *frame = arena_new(run->arena, struct frame);
    *frame = (struct frame){caller, call, run->guard,  ++run->serial,          caller ? caller->depth + 1 : 0,
                            node,   body, facts->ends, .arguments = arguments, .argument_count = count};
    frame->values = (const struct term **)arena_alloc(run->arena, (body->operations.count + 1) * sizeof(void *));
    frame->result = new_run_object(run, OBJECT_VARIABLE);
    run->steps_left -= (long)(body->operations.count / 8);
    if (!caller) run->steps_kept = run->steps_left / 4;
    run->frame = frame;
    execute_body(run);
    if (caller) run->frame = caller;
    return call && call->type && !is_dead(run) ? read_cell(run, start_of(run, frame->result), call->type) : NULL;
}

static bool is_worth_following(struct run *run, const struct node *callee) {
    if (!can_be_run(callee) || run->frame->depth == DEEPEST_CALL) return false;
    for (const struct frame *frame = run->frame; frame; frame = frame->caller)
        if (frame->node == callee) return false;
    size_t size = callee->function->lowered_body->operations.count;
    const struct callee_facts *facts = facts_of_callee(run->executor, callee);
    if (facts->effect.kind) return false;
    if (facts->concerns_gpu) return (long)size < run->steps_left;
    return size <= LARGEST_HELPER && run->steps_left > run->steps_kept;
}

static bool is_object_by_value(const struct frame *frame, const struct operation *argument) {
    return argument->mode == BY_COPY ||
           (argument->mode == BY_VALUE && operation_at(frame->body, argument->a)->type == SCALAR_POINTER);
}

static const struct term **evaluate_arguments(struct run *run, const struct operation *call) {
    const struct term **values = (const struct term **)arena_alloc(run->arena, call->argument_count * sizeof(void *));
    for (size_t index = 0; index < call->argument_count; index++) {
        const struct operation *argument = call - call->argument_count + index;
        if (!argument->a) continue;
        values[index] = operand(run, argument->a);
        if (index < INPUT_FIRST_PARAMETER || !is_object_by_value(run->frame, argument)) continue;
        struct object *copy = new_run_object(run, OBJECT_VARIABLE);
        copy_cells(run, start_of(run, copy), values[index]);
        copy->is_argument = true;
        copy->is_uniform |= run->pass == PASS_HOST;
        values[index] = start_of(run, copy);
    }
    return values;
}

const struct operation *operation_for(const struct library_call *call, enum effect_letter letter) {
    const char *found = call->effect.letters ? strchr(call->effect.letters, (int)letter) : NULL;
    return found && (size_t)(found - call->effect.letters) < call->count
               ? &call->operations[found - call->effect.letters]
               : NULL;
}

const struct term *argument_for(const struct library_call *call, enum effect_letter letter) {
    const struct operation *argument = operation_for(call, letter);
    return argument ? call->arguments[argument - call->operations] : NULL;
}

/* Returns the integer that is given, by value or by reference; or else NULL. */
static const struct term *number_given(struct run *run, const struct library_call *call, size_t index) {
    const struct term *argument = call->arguments[index];
    if (argument && call->operations[index].mode == BY_REFERENCE) argument = scalar_at(run, argument);
    return argument && is_integer(argument->type) ? argument : NULL;
}

/* Returns NULL unless the function is given two integers. */
static const struct term *combine_numbers(struct run *run, const struct library_call *call) {
    const struct term *a = call->count == 2 ? number_given(run, call, 0) : NULL,
                      *b = a ? number_given(run, call, 1) : NULL;
    if (!b) return NULL;
    if (call->effect.kind == EFFECT_PRODUCT) return operation_term(run->arena, OP_MULTIPLY, a->type, a, b);
    enum opcode order = call->effect.kind == EFFECT_MINIMUM ? OP_LESS : OP_GREATER;
    const struct term *result = choice_term(run->arena, operation_term(run->arena, order, SCALAR_BOOL, a, b), a, b);
    enum scalar_type type = call->site.operation->type;
    if (type != SCALAR_POINTER) return operation_term(run->arena, OP_CONVERT, type, result, NULL);
    const struct term *referred = start_of(run, new_run_object(run, OBJECT_VARIABLE));
    write_cell(run, referred, result);
    return referred;
}

/* Returns NULL unless the number is known. */
static const struct term *round_up(struct run *run, const struct library_call *call) {
    const struct term *number = call->count == 1 ? call->arguments[0] : NULL;
    if (number && is_constant(number)) number = operation_term(run->arena, OP_CONVERT, SCALAR_F64, number, NULL);
    if (!number || number->kind != TERM_REAL) return NULL;
    double whole = (double)(int64_t)number->real;
    return real_term(run->arena, call->site.operation->type, whole + (whole < number->real), number->origin);
}

static bool make_dimensions(struct run *run, const struct library_call *call) {
    const struct term *object = call->arguments[-INPUT_FIRST_PARAMETER];
    if (call->count != AXIS_COUNT || !object) return false;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++)
        write_cell(run, member_of(run, object, dimension_key(axis), false), operand(run, call->operations[axis].a));
    return true;
}

/* Applies what the table of memory says that the function reads and writes. Returns whether it says anything. */
static bool access_arguments(struct run *run, const struct library_call *call, struct memory_use memory) {
    bool is_plain = memory.letters != NULL;
    for (size_t index = 0; is_plain && index < call->count && memory.letters[index]; index++) {
        char letter = memory.letters[index];
        is_plain = letter == READ_BY_CALLER || letter == WRITTEN_BY_CALLER || letter == READ_AS_VALUE ||
                   letter == FREED_FROM_HEAP;
        if (!call->arguments[index] || (letter != READ_BY_CALLER && letter != WRITTEN_BY_CALLER)) continue;
        enum event_kind writes = call->function->library & LIBRARY_ATOMIC ? EVENT_ATOMIC : EVENT_WRITE;
        note_access(run, call->site.operation, call->arguments[index], letter == READ_BY_CALLER ? EVENT_READ : writes);
    }
    return is_plain && memory.role != ROLE_BY_POINTERS && !(call->site.operation->is_enum);
}

static bool is_given_code(const struct operation *call) {
    for (const struct operation *argument = call - call->argument_count; argument != call; argument++)
        if (argument->is_callable) return true;
    return false;
}

/* Whether a function that is not followed is sure neither to wait, nor to make threads meet, nor to run the program's
 * own code. */
static bool is_harmless(const struct run *run, const struct library_call *call) {
    const struct function *function = call->function;
    const struct operation *operation = call->site.operation;
    if (operation->is_pure) return true;
    if (!function || (is_non_system(function->place) && !function->is_builtin) || is_given_code(operation))
        return false;
    /* A library's object may own the program's, or memory whose release waits for the device. */
    if (function->kind == FUNCTION_DESTRUCTOR) return run->pass == PASS_DEVICE;
    if (call->effect.kind != EFFECT_UNKNOWN) return call->effect.kind < EFFECT_BARRIER;
    if (run->pass == PASS_HOST) return is_floating(operation->type) && !operation->affects_pointers;
    bool gives_value = operation->type || !operation->argument_count || call->arguments[-1];
    return function->library & LIBRARY_STANDARD || function->kind == FUNCTION_CONSTRUCTOR ||
           is_operator_symbol(function) || function->kind == FUNCTION_CONVERSION ||
           (gives_value && !operation->affects_pointers);
}

static const struct term *unknown_result(struct run *run, const struct library_call *call, const struct term **inputs) {
    const struct operation *operation = call->site.operation;
    bool is_function_of_arguments = operation->is_pure || is_floating(operation->type);
    unsigned traits = run->pass == PASS_DEVICE && !is_function_of_arguments ? BY_THREAD_DATA : 0;
    if (call->function && call->function->library & LIBRARY_ATOMIC) traits |= BY_POLLING;
    for (size_t index = 0; index < operation->argument_count; index++) {
        const struct term *input = inputs[index];
        if (!input) continue;
        const struct operation *argument = operation - operation->argument_count + index;
        traits |= input->traits & ~(unsigned)FROM_TENSOR;
        if (input->object && run->pass == PASS_DEVICE) traits |= BY_THREAD_DATA;
        if (operation->type == SCALAR_BOOL) note_tested(run, input);
        note_use_of_ballot(run, input, operation);
        lose(run, input, argument->is_const);
    }
    return unknown_term(run->arena, operation->type, traits);
}

/* The runtime's calls are taken to succeed. The code that handles their failure is then left out, and what follows
 * each check is not under a condition. */
static bool gives_status(const struct run *run, const struct library_call *call, struct memory_use memory) {
    return run->pass == PASS_HOST && call->site.operation->is_enum && call->effect.kind != EFFECT_POLLS &&
           (call->effect.kind || memory.role);
}

/* Returns NULL unless the function's value, or all that it does, is known. */
static const struct term *execute_known_function(struct run *run, const struct library_call *call) {
    switch (call->effect.kind) {
    case EFFECT_MINIMUM:
    case EFFECT_MAXIMUM:
    case EFFECT_PRODUCT: return combine_numbers(run, call);
    case EFFECT_CEILING: return round_up(run, call);
    case EFFECT_MAKES_DIMENSIONS: return make_dimensions(run, call) ? operand(run, 0) : NULL;
    default: return run->pass == PASS_DEVICE ? execute_thread_call(run, call) : NULL;
    }
}

static const struct term *execute_unfollowed_call(struct run *run, const struct operation *operation,
                                                  const struct node *callee, const struct term **inputs) {
    struct callee_facts facts = callee ? *facts_of_callee(run->executor, callee) : (struct callee_facts){0};
    struct library_call call = {site_in(run, operation), callee ? callee->function : NULL, .effect = facts.effect};
    /* A call that only the list of uses shows has no arguments. */
    if (!operation->argument_count) {
        if (!is_harmless(run, &call)) note_unseen_code(run, operation);
        return NULL;
    }
    call.count = operation->argument_count - INPUT_FIRST_PARAMETER;
    call.arguments = inputs + INPUT_FIRST_PARAMETER;
    call.operations = operation - call.count;
    const struct term *value = execute_known_function(run, &call);
    if (value) return value;
    if (run->pass == PASS_HOST && facts.memory.role == ROLE_ALLOCATES) {
        struct object *block = new_run_object(run, OBJECT_BUFFER);
        block->memory = MEMORY_HOST;
        return start_of(run, block);
    }
    if (run->pass == PASS_DEVICE || !execute_runtime_call(run, &call, facts.memory)) {
        if (!access_arguments(run, &call, facts.memory) && !is_harmless(run, &call)) note_unseen_code(run, operation);
        run->user_clobbers += !callee || is_non_system(callee->function->place);
        value = unknown_result(run, &call, inputs);
    }
    return gives_status(run, &call, facts.memory) ? constant_term(run->arena, operation->type, 0, UINT32_MAX) : value;
}

const struct term *execute_call(struct run *run, const struct operation *call) {
    const struct term **inputs = evaluate_arguments(run, call);
    if (call->opcode == OP_LAUNCH) {
        if (run->pass == PASS_HOST) execute_launch(run, call, inputs);
        return NULL;
    }
    const struct node *callee = program_node(run->executor->programs[run->pass], call->key);
    if (callee && callee->function->kind == FUNCTION_LAMBDA && callee->instance) callee = callee->instance;
    const struct term *value = callee && is_worth_following(run, callee)
                                   ? run_function(run, callee, call, inputs, call->argument_count)
                                   : execute_unfollowed_call(run, call, callee, inputs);
    if (callee && callee->function->kind == FUNCTION_DESTRUCTOR && call->argument_count && inputs[INPUT_THIS])
        end_object(run, site_in(run, call), inputs[INPUT_THIS]);
    return value;
}
