/* The objects that a walk knows of, and the pointers in them. */
#include "analysis/semantics/memory/walk.h"

enum { MOST_CELLS = 256, DEEPEST_INPUT = 4, DEEPEST_FORGETTING = 8 };

static const struct pointer unknown;

struct pointer new_object(struct walk *walk, struct memory memory) {
    struct object *object = arena_new(walk->arena, struct object);
    object->memory = memory;
    object->serial = ++walk->serial;
    if (is_input(object) || memory.source == SOURCE_PARAMETER || memory.source == SOURCE_GLOBAL)
        array_push(&walk->scratch, &walk->inputs, object);
    return (struct pointer){.object = object};
}

/* The host's use of a device variable, and the reverse, are for other rules. */
static enum memory_kind kind_of_global(const struct walk *walk, const struct variable *variable) {
    if (variable->specifiers & SPECIFIER_MANAGED) return MEMORY_MANAGED;
    if (walk->side == PASS_DEVICE) return variable->specifiers ? MEMORY_DEVICE : MEMORY_UNKNOWN;
    return variable->specifiers || variable->implied ? MEMORY_UNKNOWN : MEMORY_HOST;
}

struct pointer global_object(struct walk *walk, fact_key key) {
    void **slot = map_slot(&walk->scratch, &walk->globals, &key, sizeof key);
    const struct variable *variable = *slot ? NULL : facts_variable(walk->mapping->programs[walk->side]->facts, key);
    if (variable) {
        struct memory memory = {kind_of_global(walk, variable), SOURCE_GLOBAL, variable->place, .name = variable->name};
        struct object *object = *slot = new_object(walk, memory).object;
        object->key = key;
        object->serial = 0;
        object->is_exposed = true;
    }
    return (struct pointer){.object = *slot};
}

static bool starts_with_inputs(const struct object *object) {
    return is_input(object) || object->memory.source == SOURCE_PARAMETER || object->memory.source == SOURCE_GLOBAL;
}

static struct pointer initial_value(struct walk *walk, struct object *object, uint64_t slot) {
    if (object->is_forgotten || (object->is_exposed && walk->clobbers > object->exposed_at)) return unknown;
    if (!starts_with_inputs(object)) return (struct pointer){.is_null = true};
    if (object->depth == DEEPEST_INPUT) return unknown;
    struct object *input = new_object(walk, (struct memory){.source = SOURCE_INPUT}).object;
    input->parent = object;
    input->key = slot;
    input->depth = object->depth + 1;
    input->serial = 0;
    input->is_forgotten = input->holds_forgotten = object->holds_forgotten;
    input->is_exposed = object->is_exposed;
    input->exposed_at = object->exposed_at;
    return (struct pointer){.object = input};
}

static struct cell *cell_at(struct walk *walk, struct pointer address) {
    struct object *object = address.object;
    if (!object || object->is_vague || address.is_opaque) return NULL;
    for (struct cell *cell = object->cells; cell; cell = cell->next)
        if (cell->slot == address.slot) return cell;
    if (object->cell_count == MOST_CELLS) return NULL;
    struct cell *cell = arena_new(walk->arena, struct cell);
    struct pointer initial = initial_value(walk, object, address.slot);
    *cell = (struct cell){object, address.slot, initial, initial, .next = object->cells};
    object->cells = cell;
    object->cell_count++;
    array_push(&walk->scratch, &walk->cells, cell);
    if (object->is_exposed) array_push(&walk->scratch, &walk->exposed_cells, cell);
    return cell;
}

bool is_same_pointer(struct pointer one, struct pointer other) {
    return one.object == other.object && one.is_null == other.is_null &&
           (!one.object || (one.slot == other.slot && one.is_opaque == other.is_opaque));
}

static void assign(struct walk *walk, struct cell *cell, struct pointer value) {
    cell->value = value;
    if (cell->object->is_exposed && !is_same_pointer(value, unknown))
        array_push(&walk->scratch, &walk->exposed_cells, cell);
}

static bool outlives_call(const struct object *object) {
    enum memory_source source = object->memory.source;
    return source != SOURCE_PARAMETER && source != SOURCE_LOCAL && source != SOURCE_TEMPORARY;
}

void set_cell(struct walk *walk, struct cell *cell, struct pointer value) {
    if (is_same_pointer(cell->value, value) && cell->value.is_moved == value.is_moved) return;
    array_push(&walk->scratch, &walk->trail, (struct change){cell, cell->value});
    if (walk->open_blocks) array_push(&walk->scratch, &walk->writes, (struct change){cell, value});
    assign(walk, cell, value);
    if (cell->is_output || !outlives_call(cell->object)) return;
    cell->is_output = true;
    cell->may_be_unchanged = walk->exits > 0;
    cell->at_exits = (struct pointer){.is_null = true};
    array_push(&walk->scratch, &walk->outputs, cell);
}

void undo(struct walk *walk, size_t mark) {
    for (; walk->trail.count > mark; walk->trail.count--)
        assign(walk, array_last(&walk->trail)->cell, array_last(&walk->trail)->value);
}

struct pointer load(struct walk *walk, struct pointer address) {
    const struct cell *cell = cell_at(walk, address);
    return cell ? cell->value : unknown;
}

void store(struct walk *walk, struct pointer address, struct pointer value) {
    struct cell *cell = cell_at(walk, address);
    if (cell) {
        set_cell(walk, cell, cell->object->is_array ? join(walk, cell->value, value) : value);
        if (cell->object->is_exposed) expose(walk, value);
        return;
    }
    expose(walk, value);
    bool is_own_part =
        address.is_null || (address.object && (address.is_opaque || address.object->memory.source == SOURCE_CONTAINER));
    if (!is_own_part) clobber(walk);
}

void expose(struct walk *walk, struct pointer pointer) {
    struct object *object = pointer.object;
    if (!object) return;
    object->is_handed_on = true;
    if (object->is_exposed || pointer.is_opaque) return;
    object->is_exposed = true;
    object->exposed_at = walk->clobbers;
    for (struct cell *cell = object->cells; cell; cell = cell->next)
        array_push(&walk->scratch, &walk->exposed_cells, cell);
}

void clobber(struct walk *walk) {
    walk->clobbers++;
    for (size_t index = 0; index < walk->exposed_cells.count; index++) {
        struct cell *cell = walk->exposed_cells.items[index];
        forget(walk, cell->value, false);
        set_cell(walk, cell, unknown);
    }
    walk->exposed_cells.count = 0;
}

struct pointer join(struct walk *walk, struct pointer one, struct pointer other) {
    if (one.is_null || other.is_null) return one.is_null ? other : one;
    one.is_moved |= other.is_moved;
    if (is_same_pointer(one, other)) return one;
    /* A store through the result could reach either. */
    expose(walk, one);
    expose(walk, other);
    if (!one.object || !other.object || !one.object->memory.kind ||
        one.object->memory.kind != other.object->memory.kind || one.object->memory.kind == MEMORY_ELSEWHERE)
        return unknown;
    if (one.object->is_vague && one.object->memory.source != SOURCE_CONTAINER) return one;
    struct memory memory = one.object->memory;
    if (starts_with_inputs(one.object)) memory.source = SOURCE_LOCAL;
    struct pointer either = new_object(walk, memory);
    either.object->is_vague = true;
    either.copied_at = one.copied_at;
    array_push(&walk->scratch, &walk->merged, either.object);
    return either;
}

void copy_slots(struct walk *walk, struct pointer target, struct pointer source, struct slot_range slots,
                const struct place *copied_at) {
    for (uint32_t index = 0; index < slots.count; index++) {
        uint64_t slot = walk->flow->slots.items[slots.first + index];
        struct pointer value = load(walk, at_slot(source, slot));
        if (copied_at) value.copied_at = copied_at;
        store(walk, at_slot(target, slot), value);
    }
    if (target.object && source.object) target.object->is_array |= source.object->is_array;
}

void mark_array(struct walk *walk, struct pointer pointer) {
    struct object *object = pointer.object;
    if (!object || object->is_array || pointer.is_opaque) return;
    object->is_array = true;
    /* What was stored so far was only the first element's, and the others have values too. */
    if (starts_with_inputs(object) || object->is_forgotten)
        for (struct cell *cell = object->cells; cell; cell = cell->next)
            if (!is_same_pointer(cell->value, cell->initial)) set_cell(walk, cell, unknown);
}

static void forget_from(struct walk *walk, struct pointer pointer, bool is_const, unsigned depth) {
    struct object *object = pointer.object;
    if (!object) return;
    object->is_handed_on = true;
    if (pointer.is_opaque || object->visit == walk->visit || depth == DEEPEST_FORGETTING) return;
    object->visit = walk->visit;
    object->holds_forgotten = true;
    object->is_forgotten |= !is_const;
    for (struct cell *cell = object->cells; cell; cell = cell->next) {
        forget_from(walk, cell->value, false, depth + 1);
        if (!is_const) set_cell(walk, cell, unknown);
    }
}

void forget(struct walk *walk, struct pointer pointer, bool is_const) {
    walk->visit++;
    forget_from(walk, pointer, is_const, 0);
}

void forget_argument(struct walk *walk, const struct flow_step *argument, bool is_const) {
    struct pointer pointer = value_from(walk, argument);
    if (pointer.object) pointer.object->is_handed_on = true;
    if (argument->is_untyped) forget(walk, pointer, is_const);
    for (uint32_t index = 0; !argument->is_untyped && index < argument->slots.count; index++) {
        struct pointer address = at_slot(pointer, walk->flow->slots.items[argument->slots.first + index]);
        forget(walk, load(walk, address), false);
        /* The callee may keep it, as a container or a `std::function` does. */
        expose(walk, load(walk, address));
        if (!is_const) store(walk, address, unknown);
    }
}

void register_memory(struct walk *walk, struct pointer pointer) {
    struct object *object = pointer.object;
    /* Other functions may name these without our knowing that they are the same. */
    if (!object || object->is_vague || object->memory.source == SOURCE_GLOBAL) {
        walk->mapping->registers_unknown |= !pointer.is_null && (!object || object->memory.kind == MEMORY_HOST);
        return;
    }
    object->is_registered = true;
    walk->mapping->map.may_register |= object->memory.kind == MEMORY_ELSEWHERE;
    if (object->memory.kind != MEMORY_HOST) return;
    object->memory.kind = MEMORY_REGISTERED;
    array_each (either, &walk->merged)
        if ((*either)->memory.kind == MEMORY_HOST) (*either)->memory.kind = MEMORY_UNKNOWN;
    walk->merged.count = 0;
}
