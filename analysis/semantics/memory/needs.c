/* What each use asks of memory, and when that is a fault. */
#include "analysis/semantics/memory/interpreter.h"

enum {
    HOST = 1 << MEMORY_HOST,
    DEVICE = 1 << MEMORY_DEVICE,
    MANAGED = 1 << MEMORY_MANAGED,
    PINNED = 1 << MEMORY_PINNED,
    REGISTERED = 1 << MEMORY_REGISTERED,
};

/* Each need fails on these kinds of memory. */
static const unsigned refused[NEED_COUNT] = {
    [NEED_HOST_ACCESS] = DEVICE,
    [NEED_DEVICE_ACCESS] = HOST,
    [NEED_DEVICE_CODE] = 1 << MEMORY_HOST_CODE,
    [NEED_DEVICE_ARGUMENT] = HOST,
    [NEED_DEVICE_SYMBOL] = HOST,
    [NEED_HEAP_BLOCK] = DEVICE | MANAGED | PINNED,
    [NEED_DEVICE_BLOCK] = HOST | PINNED | REGISTERED,
    [NEED_PINNED_BLOCK] = HOST | DEVICE | MANAGED | REGISTERED,
    [NEED_RUNTIME_BLOCK] = HOST,
};

unsigned kinds_refused_by(enum need_kind need) { return refused[need]; }

static bool is_crossing(const struct memory *memory, const struct need *need) {
    return memory->kind == MEMORY_ELSEWHERE || need->kind == NEED_ELSEWHERE;
}

static bool may_fail(const struct memory *memory, const struct need *need) {
    if (!is_crossing(memory, need)) return refused[need->kind] >> memory->kind & 1;
    return (HOST | DEVICE | MANAGED | PINNED | 1 << MEMORY_ELSEWHERE) >> memory->kind & 1 &&
           need->kind != NEED_DEVICE_CODE && need->kind != NEED_DEVICE_SYMBOL;
}

/* A function that uses memory in ways that neither side's memory allows must be choosing between the sides. */
static bool is_dispatched_on(const struct object *input) {
    unsigned all = 0;
    for (unsigned kind = 0; kind < NEED_COUNT; kind++)
        if (input->asked >> kind & 1 && kind != NEED_PINNED_BLOCK) all |= refused[kind];
    return all & HOST && all & DEVICE;
}

const struct need *need_of(const struct object *input, enum need_kind kind) {
    return input->is_registered || input->is_asked_about || is_dispatched_on(input) ? NULL : input->needs[kind];
}

static bool is_new_fault(struct frame *frame, const struct object *object, struct need need, struct fault_site site) {
    /* Both ends of a range are one fault. */
    const struct pending_fault *last = frame->faults.count ? array_last(&frame->faults) : NULL;
    if (need.library && last && last->object == object && last->calls == frame->calls &&
        last->fault.need.library == need.library)
        return false;
    const uint64_t key[] = {(uintptr_t)object, need.place.file, need.place.begin};
    return site.is_early ? map_first_sight(&frame->scratch, &frame->reported_early, key, sizeof key)
                         : !map_get(&frame->reported_early, key, sizeof key);
}

void require(struct frame *frame, struct pointer pointer, struct need need, struct fault_site site) {
    struct object *object = pointer.object;
    if (!object || frame->in_fixpoint_round) return;
    if (is_input(object)) {
        object->asked |= 1U << need.kind;
        if (!frame->is_under_flag && !object->needs[need.kind])
            object->needs[need.kind] = (const struct need *)arena_copy(frame->arena, &need, sizeof need);
        return;
    }
    if (!may_fail(&object->memory, &need) || !is_new_fault(frame, object, need, site)) return;
    if (object->memory.source == SOURCE_VIRTUAL_TABLE && pointer.copied_at)
        site = (struct fault_site){AT_COPY, *pointer.copied_at, .callee = site.callee};
    struct memory_fault fault = {need,
                                 object->memory,
                                 frame->node,
                                 site.form,
                                 site.place,
                                 site.callee,
                                 .is_bound = site.argument && site.argument->mode == BY_REFERENCE};
    array_push(&frame->scratch, &frame->faults,
               (struct pending_fault){fault, object, frame->calls,
                                      site.form == AT_POINTER && !pointer.is_moved ? site.argument : NULL});
}

/* The result may be copied back only after the launch, so this waits for the end of the body. */
static struct place device_copy_for(const struct frame *frame, const struct pending_fault *pending) {
    const struct operation *copy = pending->object->device_copy, *argument = pending->argument;
    if (!copy || !argument || argument->mode != BY_POINTER || copy->key != argument->key) return (struct place){0};
    const struct operation *read = operation_at(frame->body, copy->a);
    const struct operation *variable = read->opcode == OP_LOAD ? operation_at(frame->body, read->a) : read;
    return declares_variable(variable->opcode) ? place_of_operation(frame, variable) : (struct place){0};
}

void keep_faults(struct frame *frame) {
    array_each (pending, &frame->faults) {
        pending->fault.device_copy = device_copy_for(frame, pending);
        struct memory_map *map = &frame->mapping->map;
        if (is_crossing(&pending->fault.memory, &pending->fault.need))
            array_push(frame->arena, &map->crossings, pending->fault);
        else
            array_push(frame->arena, &map->faults, pending->fault);
    }
}
