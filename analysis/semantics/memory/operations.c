/* What each operation does to the pointers, other than a call or a region. */
#include "analysis/semantics/memory/library.h"

static struct pointer make(struct frame *frame, const struct operation *operation, enum memory_kind kind,
                           enum memory_source source) {
    return new_object(frame, (struct memory){kind, source, .place = place_of_operation(frame, operation)});
}

static struct pointer make_parameter(struct frame *frame, const struct operation *operation) {
    struct pointer variable = make(frame, operation, own_memory(frame), SOURCE_PARAMETER);
    variable.object->key = operation->key;
    return variable;
}

/* Each side has its own addresses for code, and only the host's can get to the other. A kernel's serves on both. */
static struct pointer make_code(struct frame *frame, const struct operation *operation, enum memory_source source) {
    if (frame->pass == PASS_DEVICE) return (struct pointer){0};
    const struct function *function = facts_function(frame->mapping->programs[PASS_HOST]->facts, operation->key);
    /* Another rule reports the host's naming a function that only the device has. */
    if (function && function->specifiers == SPECIFIER_DEVICE) return (struct pointer){0};
    bool is_kernel = function && function->specifiers & SPECIFIER_GLOBAL;
    struct pointer code = make(frame, operation, is_kernel ? MEMORY_UNKNOWN : MEMORY_HOST_CODE, source);
    code.object->memory.name = function ? function->name : NULL;
    if (source == SOURCE_FUNCTION) array_push(frame->arena, &code.object->functions, operation->key);
    return code;
}

static struct pointer find_elements(struct frame *frame, const struct operation *operation) {
    struct pointer container = first_operand(frame, operation);
    struct object *holder = container.object;
    /* In C++20 device code can have a vector of its own, in a constant expression. */
    bool is_devices_own = frame->pass == PASS_DEVICE && !operation->on_device &&
                          (!holder || (!is_input(holder) && holder->memory.source != SOURCE_PARAMETER));
    /* A call that the compiler rejects has its finding already. */
    const struct node *accessor = program_node(frame->mapping->programs[frame->pass], operation->key);
    bool is_rejected = frame->pass == PASS_DEVICE && !(accessor && is_callable_on_device(accessor));
    if (is_devices_own || is_rejected || (!operation->on_device && frame->mapping->has_own_new)) {
        if (operation->has_slots) forget(frame, container, false);
        return (struct pointer){0};
    }
    bool is_identified =
        holder && !container.is_opaque && !container.is_moved && holder->memory.source != SOURCE_STORED;
    enum memory_kind kind = operation->on_device ? MEMORY_DEVICE : MEMORY_HOST;
    if (is_identified && holder->elements && holder->elements_slot == container.slot &&
        (holder->elements->memory.kind == kind || !holder->elements->memory.kind)) {
        /* A constructor may have asked for them first, and its place does not name the container. */
        if (operation->has_slots) holder->elements->memory.place = place_of_operation(frame, operation);
        return (struct pointer){.object = holder->elements};
    }
    struct pointer elements = make(frame, operation, kind, SOURCE_CONTAINER);
    elements.object->is_vague = true;
    if (operation->has_slots) elements.object->container = at_slot(container, ELEMENTS_KEY);
    if (is_identified) {
        holder->elements = elements.object;
        holder->elements_slot = container.slot;
    }
    return elements;
}

static struct pointer find_element(struct frame *frame, const struct operation *offset) {
    struct pointer array = first_operand(frame, offset);
    if (offset->has_slots) mark_array(frame, array);
    const struct operation *index = offset->has_slots && offset->b ? operation_at(frame->body, offset->b) : NULL;
    while (index && index->opcode == OP_CONVERT && index->a) index = operation_at(frame->body, index->a);
    return at_element(array, index && index->opcode == OP_CONSTANT ? index->constant : -1);
}

static struct pointer named_by(const struct frame *frame, const struct operation *operation, struct pointer address) {
    if (operation->named_pointer) address.stores = frame->store_sets.items[operation->named_pointer];
    return address;
}

static struct pointer address_given_by(struct frame *frame, const struct operation *operation) {
    struct pointer from = first_operand(frame, operation);
    switch (operation->opcode) {
    case OP_NULL: return (struct pointer){.is_null = true};
    case OP_PARAMETER: return make_parameter(frame, operation);
    case OP_LOCAL: return make(frame, operation, own_memory(frame), SOURCE_LOCAL);
    case OP_TEMPORARY: return make(frame, operation, own_memory(frame), SOURCE_TEMPORARY);
    case OP_STRING: return make(frame, operation, own_memory(frame), SOURCE_LITERAL);
    case OP_NEW:
        return frame->mapping->has_own_new ? (struct pointer){0}
                                           : make(frame, operation, own_memory(frame), SOURCE_NEW);
    case OP_GLOBAL: return operation->a ? from : named_by(frame, operation, global_object(frame, operation->key));
    case OP_FUNCTION: return make_code(frame, operation, SOURCE_FUNCTION);
    case OP_VIRTUAL_TABLE: return make_code(frame, operation, SOURCE_VIRTUAL_TABLE);
    case OP_ELEMENTS:
        return (struct pointer){find_elements(frame, operation).object,
                                .stores = operation->has_slots ? from.stores : NULL};
    case OP_MEMBER:
        from.is_opaque |= !operation->has_slots;
        if (!operation->has_slots) from.stores = NULL;
        return named_by(frame, operation, at_slot(from, operation->has_slots ? operation->key : 0));
    case OP_OFFSET: return find_element(frame, operation);
    case OP_SIDE: return memory_on_side(frame, operation);
    case OP_PLACED: return place_tensor(frame, operation);
    case OP_DEVICE_TYPE: return test_tensor(frame, operation);
    default: return follow_integer(frame, operation);
    }
}

static void require_access(struct frame *frame, const struct operation *operation, value_id address, enum touch touch) {
    bool on_device = operation->on_device || frame->pass == PASS_DEVICE;
    bool is_of_code = touch == TOUCH_CALL || touch == TOUCH_VIRTUAL_BASE;
    if (is_of_code && !on_device) return;
    struct need need = {on_device ? NEED_DEVICE_ACCESS : NEED_HOST_ACCESS, touch, place_of_operation(frame, operation),
                        .node = frame->node};
    if (is_of_code) need.kind = NEED_DEVICE_CODE;
    if (operation->key) need.library = facts_function(frame->mapping->programs[frame->pass]->facts, operation->key);
    require(frame, frame->values[address], need,
            (struct fault_site){need.library ? AT_POINTER : AT_ACCESS, .place = need.place});
}

static struct pointer access_memory(struct frame *frame, const struct operation *access) {
    if (access->may_fault)
        require_access(frame, access, access->opcode == OP_COPY ? access->b : access->a,
                       access->opcode == OP_STORE ? TOUCH_WRITE : TOUCH_READ);
    struct pointer address = first_operand(frame, access), value = frame->values[access->b];
    if (access->opcode == OP_COPY && access->slots.count) copy_slots(frame, address, value, access->slots, NULL);
    if (access->opcode == OP_STORE && access->type != SCALAR_POINTER) lose_sight_of(address);
    if (access->type != SCALAR_POINTER) return follow_integer(frame, access);
    if (access->opcode == OP_STORE) store(frame, address, value);
    return access->opcode == OP_LOAD ? load(frame, address) : (struct pointer){0};
}

static void delete(struct frame *frame, const struct operation *operation) {
    struct need need = {NEED_HEAP_BLOCK, .place = place_of_operation(frame, operation), .node = frame->node};
    if (frame->pass == PASS_HOST && !frame->mapping->has_own_new)
        require(frame, first_operand(frame, operation), need, (struct fault_site){AT_POINTER, .place = need.place});
}

static void note_sighting(struct frame *frame, const struct operation *operation) {
    if (frame->in_fixpoint_round) return;
    /* Only an editor's bodies have names, so this must leave no mark on the value. */
    struct pointer address = first_operand(frame, operation), value = load(frame, unnamed(address));
    struct sighting sighting = {place_of_operation(frame, operation), frame->node, .stores = address.stores,
                                .is_null = value.is_null, .is_tensor = operation->is_tensor};
    if (value.object) sighting.memory = value.object->memory;
    if (value.object && !sighting.stores) sighting.stores = value.object->loaded_from;
    array_push(frame->arena, &frame->mapping->sightings, (struct pending_sighting){sighting, value.object});
}

/* A getter that copies its memory to the host, and then returns the original, has mistaken one for the other. */
static struct pointer blame_getter(struct frame *frame, const struct operation *operation, struct pointer value) {
    const struct object *object = value.object;
    if (!object || object->memory.kind || !object->is_downloaded || value.getter || !frame->is_at_fault) return value;
    struct memory_fault getter = {
        .node = frame->node, .form = AT_RETURN, .place = place_of_operation(frame, operation)};
    value.getter = (const struct memory_fault *)arena_copy(frame->arena, &getter, sizeof getter);
    return value;
}

static void leave_function(struct frame *frame, const struct operation *operation) {
    /* The variable of each input is an operation, and they come first, in order. */
    const struct cell *result = frame->values[INPUT_RESULT + 1].object->cells;
    for (struct cell *cell = result && result->value.object ? result->value.object->cells : NULL; cell;
         cell = cell->next)
        cell->value = blame_getter(frame, operation, cell->value);
    lose_sight_of(first_operand(frame, operation));
    note_exit(frame, blame_getter(frame, operation, first_operand(frame, operation)));
    end_path(frame, true);
}

void interpret_operation(struct frame *frame, value_id number) {
    const struct operation *operation = operation_at(frame->body, number);
    frame->values[number] = (struct pointer){0};
    /* A label or a case further on may use what dead code declares. */
    if (frame->is_dead && operation->opcode != OP_LOCAL) return;
    switch (operation->opcode) {
    case OP_LOAD:
    case OP_STORE:
    case OP_COPY: frame->values[number] = access_memory(frame, operation); break;
    case OP_FORGET: forget(frame, first_operand(frame, operation), false); break;
    case OP_TOUCH: require_access(frame, operation, operation->a, operation->touch); break;
    case OP_DELETE: delete(frame, operation); break;
    case OP_CALL:
    case OP_LAUNCH:
        if (!operation->affects_pointers) break;
        struct pointer result = follow_call(frame, operation);
        if (operation->type == SCALAR_POINTER) frame->values[number] = result;
        frame->calls++;
        break;
    case OP_LAMBDA: follow_lambda(frame, operation); break;
    case OP_NAME: note_sighting(frame, operation); break;
    case OP_RETURN: leave_function(frame, operation); break;
    case OP_BREAK:
    case OP_CONTINUE: end_path(frame, true); break;
    case OP_GOTO:
    case OP_STOP: end_path(frame, false); break;
    default: frame->values[number] = address_given_by(frame, operation);
    }
}
