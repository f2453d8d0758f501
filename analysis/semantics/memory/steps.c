/* What each step does, other than the calls and the blocks. */
#include "analysis/semantics/memory/walk.h"

static struct pointer make(struct walk *walk, const struct flow_step *step, enum memory_kind kind,
                           enum memory_source source) {
    return new_object(walk, (struct memory){kind, source, .place = place_of_step(walk, step)});
}

static struct pointer make_parameter(struct walk *walk, const struct flow_step *step) {
    struct pointer variable = make(walk, step, own_memory(walk), SOURCE_PARAMETER);
    variable.object->key = step->key;
    return variable;
}

/* Each side has its own addresses for code, and only the host's can get to the other. A kernel's serves on both. */
static struct pointer make_code(struct walk *walk, const struct flow_step *step, enum memory_source source) {
    if (walk->side == PASS_DEVICE) return (struct pointer){0};
    const struct function *function = facts_function(walk->mapping->programs[PASS_HOST]->facts, step->key);
    bool is_kernel = function && function->specifiers & SPECIFIER_GLOBAL;
    struct pointer code = make(walk, step, is_kernel ? MEMORY_UNKNOWN : MEMORY_HOST_CODE, source);
    code.object->memory.name = function ? function->name : NULL;
    code.object->key = step->key;
    return code;
}

static struct pointer find_elements(struct walk *walk, const struct flow_step *step) {
    struct pointer container = value_from(walk, step);
    struct object *holder = container.object;
    /* In C++20 device code can have a vector of its own, in a constant expression. */
    bool is_devices_own = walk->side == PASS_DEVICE && !step->on_device &&
                          (!holder || (!is_input(holder) && holder->memory.source != SOURCE_PARAMETER));
    /* A call that the compiler rejects has its finding already. */
    const struct node *accessor = program_node(walk->mapping->programs[walk->side], step->key);
    bool is_rejected = walk->side == PASS_DEVICE && !(accessor && is_callable_on_device(accessor));
    if (is_devices_own || is_rejected || (!step->on_device && walk->mapping->has_own_new)) return (struct pointer){0};
    bool is_identified = holder && !container.is_opaque && !container.is_moved;
    enum memory_kind kind = step->on_device ? MEMORY_DEVICE : MEMORY_HOST;
    if (is_identified && holder->elements && holder->elements_slot == container.slot &&
        (holder->elements->memory.kind == kind || !holder->elements->memory.kind))
        return (struct pointer){.object = holder->elements};
    struct pointer elements = make(walk, step, kind, SOURCE_CONTAINER);
    elements.object->is_vague = true;
    if (is_identified) {
        holder->elements = elements.object;
        holder->elements_slot = container.slot;
    }
    return elements;
}

static struct pointer address_of_step(struct walk *walk, const struct flow_step *step) {
    struct pointer from = value_from(walk, step);
    switch (step->kind) {
    case STEP_NULL: return (struct pointer){.is_null = true};
    case STEP_PARAMETER: return make_parameter(walk, step);
    case STEP_LOCAL: return make(walk, step, own_memory(walk), SOURCE_LOCAL);
    case STEP_TEMPORARY: return make(walk, step, own_memory(walk), SOURCE_TEMPORARY);
    case STEP_LITERAL: return make(walk, step, own_memory(walk), SOURCE_LITERAL);
    case STEP_NEW:
        return walk->mapping->has_own_new ? (struct pointer){0} : make(walk, step, own_memory(walk), SOURCE_NEW);
    case STEP_GLOBAL: return global_object(walk, step->key);
    case STEP_FUNCTION: return make_code(walk, step, SOURCE_FUNCTION);
    case STEP_VIRTUAL_TABLE: return make_code(walk, step, SOURCE_VIRTUAL_TABLE);
    case STEP_ELEMENTS: return find_elements(walk, step);
    case STEP_MEMBER: return at_slot(from, step->key);
    case STEP_OPAQUE: from.is_opaque = true; return from;
    case STEP_OFFSET:
        if (step->has_slots) mark_array(walk, from);
        from.is_moved = true;
        return from;
    default: return load(walk, from);
    }
}

static void touch(struct walk *walk, const struct flow_step *step) {
    bool on_device = step->on_device || walk->side == PASS_DEVICE;
    bool is_of_code = step->touch == TOUCH_CALL || step->touch == TOUCH_VIRTUAL_BASE;
    if (is_of_code && !on_device) return;
    struct need need = {on_device ? NEED_DEVICE_ACCESS : NEED_HOST_ACCESS, step->touch, place_of_step(walk, step),
                        .node = walk->node};
    if (is_of_code) need.kind = NEED_DEVICE_CODE;
    if (step->key) need.library = facts_function(walk->mapping->programs[walk->side]->facts, step->key);
    require(walk, value_from(walk, step), need,
            (struct blame){need.library ? AT_POINTER : AT_ACCESS, .place = need.place});
}

static void delete(struct walk *walk, const struct flow_step *step) {
    struct need need = {NEED_HEAP_BLOCK, .place = place_of_step(walk, step), .node = walk->node};
    if (walk->side == PASS_HOST && !walk->mapping->has_own_new)
        require(walk, value_from(walk, step), need, (struct blame){AT_POINTER, .place = need.place});
}

static void sight(struct walk *walk, const struct flow_step *step) {
    if (walk->is_rehearsing) return;
    struct pointer value = load(walk, value_from(walk, step));
    struct sighting sighting = {place_of_step(walk, step), walk->node, .is_null = value.is_null};
    if (value.object) sighting.memory = value.object->memory;
    array_push(walk->arena, &walk->mapping->sightings, (struct pending_sighting){sighting, value.object});
}

void take_step(struct walk *walk, step_number number) {
    const struct flow_step *step = step_at(walk->flow, number);
    /* A label or a case further on may use what dead code declares. */
    if (walk->is_dead && step->kind != STEP_LOCAL) {
        walk->values[number] = (struct pointer){0};
        return;
    }
    switch (step->kind) {
    case STEP_STORE: store(walk, value_from(walk, step), walk->values[step->value]); break;
    case STEP_COPY: copy_slots(walk, value_from(walk, step), walk->values[step->value], step->slots, NULL); break;
    case STEP_FORGET: forget(walk, value_from(walk, step), false); break;
    case STEP_TOUCH: touch(walk, step); break;
    case STEP_DELETE: delete(walk, step); break;
    case STEP_ARGUMENT: break;
    case STEP_CALL:
        walk->values[number] = follow_call(walk, step);
        walk->calls++;
        break;
    case STEP_LAMBDA: follow_lambda(walk, step); break;
    case STEP_NAME: sight(walk, step); break;
    case STEP_JUMP: end_path(walk, true); break;
    case STEP_STOP: end_path(walk, false); break;
    case STEP_RETURN:
        note_exit(walk, value_from(walk, step));
        end_path(walk, true);
        break;
    default: walk->values[number] = address_of_step(walk, step);
    }
}
