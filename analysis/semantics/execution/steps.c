/* What each operation does, other than a call, a region or a jump. */
#include "analysis/semantics/execution/run.h"

/* A smaller number is a loop's counter or a flag, and says nothing of a launch. */
enum { LEAST_TELLING_NUMBER = 8, MOST_TESTED = 64 };

const struct term *operand(struct run *run, value_id number) {
    const struct term *value = run->frame->values[number];
    if (value) return value;
    enum scalar_type type = number ? operation_at(run->frame->body, number)->type : SCALAR_POINTER;
    return unknown_term(run->arena, type, run->pass == PASS_DEVICE ? BY_THREAD_DATA : 0);
}

void note_tested(struct run *run, const struct term *term) {
    if (run->pass != PASS_HOST || known_value(term) < LEAST_TELLING_NUMBER || run->tested.count == MOST_TESTED) return;
    array_each (known, &run->tested)
        if (*known == term->constant) return;
    array_push(run->arena, &run->tested, term->constant);
}

void note_access(struct run *run, const struct operation *operation, const struct term *pointer, enum event_kind kind) {
    const struct object *whole = whole_at(pointer);
    if (!whole || (whole->kind == OBJECT_VARIABLE && !whole->memory)) return;
    /* A program that reads or writes through `volatile` polls, or signals, on purpose. */
    if (run->pass == PASS_HOST && operation->is_volatile)
        wait_for_everything(run);
    else if (run->pass == PASS_HOST)
        check_host_access(run, site_in(run, operation), pointer, kind != EVENT_READ);
    else
        add_event(run, operation, kind, pointer);
}

void note_unseen_code(struct run *run, const struct operation *operation) {
    run->clobbers++;
    if (run->pass == PASS_HOST)
        wait_for_everything(run);
    else
        add_event(run, operation, EVENT_UNSEEN, NULL);
}

static const struct term *new_local(struct run *run, const struct operation *operation) {
    struct object *object = new_run_object(run, OBJECT_VARIABLE);
    object->owner = run->frame;
    if (declares_variable(operation->opcode)) object->name = place_in(run->frame->node->function, operation->place);
    return start_of(run, object);
}

static const struct term *new_parameter(struct run *run, const struct operation *operation) {
    const struct frame *frame = run->frame;
    const struct term *variable = new_local(run, operation);
    const struct term *argument = operation->key < frame->argument_count ? frame->arguments[operation->key] : NULL;
    variable->object->is_given = true;
    variable->object->is_uniform = !frame->caller || run->pass == PASS_HOST;

    if (argument && argument->object && argument->object->is_argument)
        copy_cells(run, variable, argument);
    else if (argument)
        write_cell(run, variable, argument);
    return variable;
}

static struct object *new_global(struct run *run, const struct variable *variable) {
    unsigned space = variable->specifiers & MEMORY_SPECIFIERS;
    struct object *object = new_run_object(run, space & SPECIFIER_SHARED ? OBJECT_SHARED
                                                : space                  ? OBJECT_BUFFER
                                                                         : OBJECT_EXPOSED);
    object->global = variable;
    object->memory = space & SPECIFIER_MANAGED ? MEMORY_MANAGED : space ? MEMORY_DEVICE : MEMORY_UNKNOWN;
    return object;
}

static struct object *new_kernel(struct run *run, const struct node *kernel) {
    struct object *object = new_run_object(run, OBJECT_KERNEL);
    object->kernel = kernel;
    return object;
}

const struct term *address_of_global(struct run *run, fact_key key) {
    void **slot = map_slot(run->arena, run->globals, &key, sizeof key);
    if (!*slot) {
        const struct variable *variable = facts_variable(run->executor->programs[run->pass]->facts, key);
        const struct node *node = variable ? NULL : program_node(run->executor->programs[PASS_DEVICE], key);
        if (variable) *slot = new_global(run, variable);
        if (node && node->space == SPACE_KERNEL) *slot = new_kernel(run, node);
    }
    return *slot ? start_of(run, *slot) : NULL;
}

static const struct term *move_pointer(struct run *run, const struct operation *offset) {
    const struct term *pointer = operand(run, offset->a), *index = operand(run, offset->b);
    if (!offset->key) return moved_by(run, pointer, unknown_term(run->arena, SCALAR_I64, index->traits));
    if (pointer->object && whole_at(pointer)->kind == OBJECT_SHARED) note_subscript(run, offset, pointer, index);
    const struct term *size = constant_term(run->arena, SCALAR_I64, offset->constant, UINT32_MAX);
    return moved_by(run, pointer, operation_term(run->arena, OP_MULTIPLY, SCALAR_I64, index, size));
}

static const struct term *calculate(struct run *run, const struct operation *operation) {
    const struct term *a = operand(run, operation->a);
    const struct term *b = operation->opcode > OP_NOT ? operand(run, operation->b) : NULL;
    if (b && is_ordering(operation->opcode) && is_constant(a) != is_constant(b))
        note_tested(run, is_constant(a) ? a : b);
    /* This is most often a check that the number is a multiple of something, and all its later uses gain by that. */
    if (run->pass == PASS_HOST && operation->opcode == OP_REMAINDER && unconverted(a)->kind == TERM_UNKNOWN)
        ((struct term *)unconverted(a))->traits |= BY_MULTIPLE;
    /* A pointer that has become a number can become a pointer again. */
    if (operation->opcode == OP_CONVERT && operation->type != SCALAR_BOOL) lose(run, a, false);
    const struct term *result = operation_term(run->arena, operation->opcode, operation->type, a, b);
    if (b && operation->opcode == OP_AND && result->kind == TERM_OPERATION && !is_constant(a) && !is_constant(b)) {
        mask_ballot(run, a, result);
        mask_ballot(run, b, result);
        return result;
    }
    note_use_of_ballot(run, a, operation);
    if (b) note_use_of_ballot(run, b, operation);
    return result;
}

static const struct term *load_value(struct run *run, const struct operation *load) {
    const struct term *pointer = operand(run, load->a);
    note_access(run, load, pointer, EVENT_READ);
    if (load->is_tensor) return unknown_term(run->arena, load->type, FROM_TENSOR);
    if (load->is_volatile && run->pass == PASS_DEVICE)
        return unknown_term(run->arena, load->type, pointer->traits | BY_POLLING);
    return read_cell(run, pointer, load->type);
}

static void store_value(struct run *run, const struct operation *store) {
    const struct term *pointer = operand(run, store->a), *value = operand(run, store->b);
    note_access(run, store, pointer, EVENT_WRITE);
    if (!pointer->object || whole_at(pointer)->kind != OBJECT_VARIABLE) note_use_of_ballot(run, value, store);
    write_cell(run, pointer, value->type == store->type ? value : unknown_term(run->arena, store->type, value->traits));
}

static void copy_object(struct run *run, const struct operation *copy) {
    const struct term *target = operand(run, copy->a), *source = operand(run, copy->b);
    note_access(run, copy, source, EVENT_READ);
    note_access(run, copy, target, EVENT_WRITE);
    copy_cells(run, target, source);
}

static void touch(struct run *run, const struct operation *operation) {
    const struct term *pointer = operand(run, operation->a);
    /* A store or a copy follows each other touch that writes. */
    if (operation->touch == TOUCH_READ && !operation->on_device) note_access(run, operation, pointer, EVENT_READ);
    if (operation->key) lose(run, pointer, false);
}

static const struct term *value_of_step(struct run *run, const struct operation *operation) {
    switch (operation->opcode) {
    case OP_PARAMETER: return new_parameter(run, operation);
    case OP_LOCAL:
    case OP_TEMPORARY: return new_local(run, operation);
    case OP_NEW: return start_of(run, new_run_object(run, OBJECT_VARIABLE));
    case OP_GLOBAL:
    case OP_FUNCTION: return address_of_global(run, operation->key);
    case OP_NULL: return constant_term(run->arena, SCALAR_POINTER, operation->constant, run->frame->serial);
    case OP_ELEMENTS: return member_of(run, operand(run, operation->a), ELEMENTS_KEY, true);
    case OP_MEMBER:
        return member_of(run, operand(run, operation->a), operation->key, operation->is_in_union || !operation->key);
    case OP_OFFSET: return move_pointer(run, operation);
    case OP_COORDINATE: return coordinate_value(run, operation->key);
    case OP_CONSTANT:
        return is_integer(operation->type)
                   ? constant_term(run->arena, operation->type, operation->constant, run->frame->serial)
                   : real_term(run->arena, operation->type, operation->real, run->frame->serial);
    case OP_LOAD: return load_value(run, operation);
    case OP_CALL:
    case OP_LAUNCH: return execute_call(run, operation);
    default:
        return operation->opcode >= OP_CONVERT && operation->opcode <= OP_LOGICAL_OR ? calculate(run, operation) : NULL;
    }
}

void execute_step(struct run *run, value_id number) {
    const struct operation *operation = operation_at(run->frame->body, number);
    switch (operation->opcode) {
    case OP_STORE: store_value(run, operation); break;
    case OP_COPY: copy_object(run, operation); break;
    case OP_FORGET: lose(run, operand(run, operation->a), false); break;
    case OP_TOUCH: touch(run, operation); break;
    case OP_DELETE: end_object(run, site_in(run, operation), operand(run, operation->a)); break;
    case OP_ASSEMBLY: note_unseen_code(run, operation); break;
    default: run->frame->values[number] = value_of_step(run, operation);
    }
}
