/* The objects that a frame knows of, and the pointers in them. */
#include "analysis/semantics/memory/interpreter.h"

enum { MOST_CELLS = 256, MOST_ELEMENTS = 64, DEEPEST_INPUT = 4, DEEPEST_FORGETTING = 8 };

static const struct pointer unknown;

struct pointer new_object(struct frame *frame, struct memory memory) {
    struct object *object = arena_new(frame->arena, struct object);
    object->memory = memory;
    object->serial = ++frame->serial;
    if (is_input(object) || memory.source == SOURCE_PARAMETER || memory.source == SOURCE_GLOBAL)
        array_push(&frame->scratch, &frame->inputs, object);
    return (struct pointer){.object = object};
}

/* The host's use of a device variable, and the reverse, are for other rules. */
static enum memory_kind kind_of_global(const struct frame *frame, const struct variable *variable) {
    if (variable->specifiers & SPECIFIER_MANAGED) return MEMORY_MANAGED;
    if (frame->pass == PASS_DEVICE) return variable->specifiers ? MEMORY_DEVICE : MEMORY_UNKNOWN;
    return variable->specifiers || variable->implied ? MEMORY_UNKNOWN : MEMORY_HOST;
}

struct pointer global_object(struct frame *frame, fact_key key) {
    void **slot = map_slot(&frame->scratch, &frame->globals, &key, sizeof key);
    const struct variable *variable = *slot ? NULL : facts_variable(frame->mapping->programs[frame->pass]->facts, key);
    if (variable) {
        struct memory memory = {kind_of_global(frame, variable), SOURCE_GLOBAL, variable->place,
                                .name = variable->name};
        struct object *object = *slot = new_object(frame, memory).object;
        object->key = key;
        object->serial = 0;
        object->is_exposed = true;
    }
    return (struct pointer){.object = *slot};
}

static bool starts_with_inputs(const struct object *object) {
    return is_input(object) || object->memory.source == SOURCE_PARAMETER || object->memory.source == SOURCE_GLOBAL;
}

static struct pointer initial_value(struct frame *frame, struct object *object, uint64_t slot) {
    struct pointer code = object->memory.source == SOURCE_GLOBAL ? code_in_global(frame, object, slot) : unknown;
    if (code.object) return code;
    if (frame->node->function->enclosing == object->key && object->memory.source == SOURCE_GLOBAL && !frame->clobbers)
        return (struct pointer){.is_null = true}; /* This is the variable's own initializer. */
    if (object->is_forgotten || (object->is_exposed && frame->clobbers > object->exposed_at)) return unknown;
    if (!starts_with_inputs(object)) return (struct pointer){.is_null = true};
    if (object->depth == DEEPEST_INPUT) return unknown;
    struct object *input = new_object(frame, (struct memory){.source = SOURCE_INPUT}).object;
    input->parent = object;
    input->key = slot;
    input->depth = object->depth + 1;
    input->serial = 0;
    input->is_forgotten = input->holds_forgotten = object->holds_forgotten;
    input->is_exposed = object->is_exposed;
    input->exposed_at = object->exposed_at;
    return (struct pointer){.object = input};
}

struct pointer at_element(struct pointer array, int64_t index) {
    array.element = !array.is_moved && index >= 0 && index < MOST_ELEMENTS ? (uint8_t)(index + 1) : 0;
    array.is_moved = true;
    return array;
}

static bool is_in_container(struct pointer pointer) { return pointer.object && pointer.object->container.object; }

/* Returns the same address within the object that has its cells. */
static struct pointer in_container(struct pointer address) {
    while (is_in_container(address)) {
        struct pointer container = address.object->container;
        address.object = container.object;
        address.slot += container.slot;
        address.is_opaque |= container.is_opaque;
        /* An index means nothing unless it is known which container has the element. */
        if (container.is_moved || is_in_container(container)) address.element = 0;
    }
    return address;
}

static struct cell *cell_at(struct frame *frame, struct pointer address) {
    address = in_container(address);
    struct object *object = address.object;
    if (!object || object->is_vague || address.is_opaque) return NULL;
    for (struct cell *cell = object->cells; cell; cell = cell->next)
        if (cell->slot == address.slot && cell->element == address.element) return cell;
    struct cell *all = address.element ? cell_at(frame, at_any_element(address)) : NULL;
    if (object->cell_count == MOST_CELLS) return all;
    struct cell *cell = arena_new(frame->arena, struct cell);
    struct pointer initial = all ? all->value : initial_value(frame, object, address.slot);
    *cell = (struct cell){object, address.slot, address.element, initial, initial, .next = object->cells};
    object->cells = cell;
    object->cell_count++;
    object->has_elements |= all != NULL;
    array_push(&frame->scratch, &frame->cells, cell);
    if (object->is_exposed) array_push(&frame->scratch, &frame->exposed_cells, cell);
    return cell;
}

bool is_same_pointer(struct pointer one, struct pointer other) {
    return one.object == other.object && one.is_null == other.is_null && one.stores == other.stores &&
           one.or_input == other.or_input &&
           (!one.object || (one.slot == other.slot && one.is_opaque == other.is_opaque));
}

static void assign(struct frame *frame, struct cell *cell, struct pointer value) {
    cell->value = value;
    if (cell->object->is_exposed && !is_same_pointer(value, unknown))
        array_push(&frame->scratch, &frame->exposed_cells, cell);
}

static bool outlives_call(const struct object *object) {
    enum memory_source source = object->memory.source;
    return source != SOURCE_PARAMETER && source != SOURCE_LOCAL && source != SOURCE_TEMPORARY;
}

void set_cell(struct frame *frame, struct cell *cell, struct pointer value) {
    if (is_same_pointer(cell->value, value) && cell->value.is_moved == value.is_moved &&
        cell->value.element == value.element)
        return;
    if (!value.object && !value.is_null && !value.stores) lose_sight_of(cell->value);
    array_push(&frame->scratch, &frame->trail, (struct change){cell, cell->value});
    if (frame->open_blocks) array_push(&frame->scratch, &frame->writes, (struct change){cell, value});
    assign(frame, cell, value);
    if (cell->is_output || cell->element || !outlives_call(cell->object)) return;
    cell->is_output = true;
    cell->may_be_unchanged = frame->exits > 0;
    cell->at_exits = (struct pointer){.is_null = true};
    array_push(&frame->scratch, &frame->outputs, cell);
}

void undo(struct frame *frame, size_t mark) {
    for (; frame->trail.count > mark; frame->trail.count--)
        assign(frame, array_last(&frame->trail)->cell, array_last(&frame->trail)->value);
}

struct pointer load(struct frame *frame, struct pointer address) {
    const struct cell *cell = cell_at(frame, address);
    return as_loaded_from(frame, cell && !cell->value.or_input ? cell->value : unknown,
                          address.is_opaque ? NULL : address.stores);
}

/* The cells of the other elements that the address may name get the value too. */
static void store_in_cells(struct frame *frame, struct cell *named, struct pointer value, bool is_one_of_many) {
    for (struct cell *cell = named->object->has_elements ? named->object->cells : NULL; cell; cell = cell->next)
        if (cell != named && cell->slot == named->slot && !(cell->element && named->element))
            set_cell(frame, cell, is_one_of_many || named->element ? join(frame, cell->value, value) : value);
    set_cell(frame, named, is_one_of_many && !named->element ? join(frame, named->value, value) : value);
}

void store(struct frame *frame, struct pointer address, struct pointer value) {
    note_store(frame, address, value);
    struct cell *cell = cell_at(frame, address);
    if (cell) {
        store_in_cells(frame, cell, value, cell->object->is_array || is_in_container(address));
        if (outlives_call(cell->object)) lose_sight_of(value);
        if (cell->object->is_exposed) expose(frame, value);
        return;
    }
    expose(frame, value);
    if (!address.is_null && !(address.object && address.is_opaque)) clobber(frame);
}

void expose(struct frame *frame, struct pointer pointer) {
    lose_sight_of(pointer);
    if (pointer.object) pointer.object->has_escaped = true;
    pointer = in_container(pointer);
    struct object *object = pointer.object;
    if (!object || object->is_exposed || pointer.is_opaque) return;
    object->is_exposed = true;
    object->exposed_at = frame->clobbers;
    for (struct cell *cell = object->cells; cell; cell = cell->next)
        array_push(&frame->scratch, &frame->exposed_cells, cell);
}

void clobber(struct frame *frame) {
    frame->clobbers++;
    for (size_t index = 0; index < frame->exposed_cells.count; index++) {
        struct cell *cell = frame->exposed_cells.items[index];
        forget(frame, cell->value, false);
        set_cell(frame, cell, unknown);
    }
    frame->exposed_cells.count = 0;
}

/* Returns the input that the pointer is or may be, or NULL. */
static const struct object *input_in(struct pointer pointer) {
    bool is_whole =
        pointer.object && is_input(pointer.object) && !pointer.slot && !pointer.is_moved && !pointer.is_opaque;
    return is_whole ? pointer.object : pointer.or_input;
}

static struct pointer without_input(struct pointer pointer) {
    if (input_in(pointer) && !pointer.or_input) return (struct pointer){.is_null = true};
    pointer.or_input = NULL;
    return pointer;
}

/* The result is unknown to the function itself. Its caller knows the input, and so can join the two again, as after a
 * helper that adds to a vector. */
static struct pointer join_with_input(struct frame *frame, struct pointer one, struct pointer other) {
    struct pointer joined = join(frame, without_input(one), without_input(other));
    joined.or_input = input_in(one) ? input_in(one) : input_in(other);
    bool has_two_inputs = input_in(other) && input_in(other) != joined.or_input;
    return joined.object && joined.object->memory.kind && !has_two_inputs ? joined : unknown;
}

struct pointer join(struct frame *frame, struct pointer one, struct pointer other) {
    if (one.is_null || other.is_null) return one.is_null ? other : one;
    one.is_moved |= other.is_moved;
    if (one.element != other.element) one.element = 0;
    if (is_same_pointer(one, other)) return one;
    if (!one.or_input && !other.or_input && one.object && other.object && one.object->functions.count &&
        other.object->functions.count)
        return join_code(frame, one, other);
    /* A store through the result could reach either. */
    expose(frame, one);
    expose(frame, other);
    if (input_in(one) || input_in(other)) return join_with_input(frame, one, other);
    if (!one.object || !other.object || !one.object->memory.kind ||
        one.object->memory.kind != other.object->memory.kind || one.object->memory.kind == MEMORY_ELSEWHERE)
        return unknown;
    if (one.object->is_vague && one.object->memory.source != SOURCE_CONTAINER) return one;
    struct memory memory = one.object->memory;
    if (starts_with_inputs(one.object)) memory.source = SOURCE_LOCAL;
    struct pointer either = new_object(frame, memory);
    either.object->is_vague = true;
    either.copied_at = one.copied_at;
    array_push(&frame->scratch, &frame->merged, either.object);
    return either;
}

void copy_slots(struct frame *frame, struct pointer target, struct pointer source, struct slot_range slots,
                const struct place *copied_at) {
    if (copied_at) {
        target = at_any_element(target);
        source = at_any_element(source);
    }
    for (uint32_t index = 0; index < slots.count; index++) {
        uint64_t slot = frame->body->slots.items[slots.first + index];
        struct pointer value = load(frame, at_slot(source, slot));
        if (copied_at) value.copied_at = copied_at;
        store(frame, at_slot(target, slot), value);
    }
    if (target.object && source.object) target.object->is_array |= source.object->is_array;
}

void mark_array(struct frame *frame, struct pointer pointer) {
    struct object *object = pointer.object;
    if (!object || object->is_array || pointer.is_opaque || is_in_container(pointer)) return;
    object->is_array = true;
    /* What was stored so far was only the first element's, and the others have values too. */
    if (starts_with_inputs(object) || object->is_forgotten)
        for (struct cell *cell = object->cells; cell; cell = cell->next)
            if (!is_same_pointer(cell->value, cell->initial)) set_cell(frame, cell, unknown);
}

static void forget_from(struct frame *frame, struct pointer pointer, bool is_const, unsigned depth) {
    if (!is_const) lose_sight_of(pointer);
    if (!pointer.object) return;
    pointer.object->has_escaped = true;
    pointer = in_container(pointer);
    struct object *object = pointer.object;
    if (pointer.is_opaque || object->visit == frame->visit || depth == DEEPEST_FORGETTING) return;
    object->visit = frame->visit;
    object->holds_forgotten = true;
    object->is_forgotten |= !is_const;
    for (struct cell *cell = object->cells; cell; cell = cell->next) {
        forget_from(frame, cell->value, false, depth + 1);
        if (!is_const) set_cell(frame, cell, unknown);
    }
}

void forget(struct frame *frame, struct pointer pointer, bool is_const) {
    frame->visit++;
    forget_from(frame, pointer, is_const, 0);
}

void forget_argument(struct frame *frame, const struct operation *argument, bool is_const) {
    struct pointer pointer = at_any_element(first_operand(frame, argument));
    if (pointer.object) pointer.object->has_escaped = true;
    if (argument->is_untyped) forget(frame, pointer, is_const);
    for (uint32_t index = 0; !argument->is_untyped && index < argument->slots.count; index++) {
        struct pointer address = at_slot(pointer, frame->body->slots.items[argument->slots.first + index]);
        forget(frame, load(frame, address), false);
        /* The callee may keep it, as a container or a `std::function` does. */
        expose(frame, load(frame, address));
        if (!is_const) store(frame, address, unknown);
    }
}

void register_memory(struct frame *frame, struct pointer pointer) {
    struct object *object = pointer.object;
    frame->mapping->registers_memory |=
        !pointer.is_null && (!object || !object->memory.kind || object->memory.kind == MEMORY_HOST);
    /* Other functions may name these without our knowing that they are the same. */
    if (!object || object->is_vague || object->memory.source == SOURCE_GLOBAL) {
        frame->mapping->registers_unknown |= !pointer.is_null && (!object || object->memory.kind == MEMORY_HOST ||
                                                                  object->memory.source == SOURCE_STORED);
        return;
    }
    object->is_registered = true;
    frame->mapping->map.may_register |= object->memory.kind == MEMORY_ELSEWHERE;
    if (object->memory.kind != MEMORY_HOST) return;
    object->memory.kind = MEMORY_REGISTERED;
    array_each (either, &frame->merged)
        if ((*either)->memory.kind == MEMORY_HOST) (*either)->memory.kind = MEMORY_UNKNOWN;
    frame->merged.count = 0;
}
