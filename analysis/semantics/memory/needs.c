/* What each use asks of memory, and when that is a fault. */
#include "analysis/semantics/memory/walk.h"

enum {
    HOST = 1 << MEMORY_HOST,
    DEVICE = 1 << MEMORY_DEVICE,
    MANAGED = 1 << MEMORY_MANAGED,
    PINNED = 1 << MEMORY_PINNED,
    REGISTERED = 1 << MEMORY_REGISTERED,
};

/* The kinds of memory that each need fails on. */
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

/* A function that uses memory in ways that no one side's allows must be choosing between them. */
static bool is_dispatched_on(const struct object *input) {
    unsigned all = 0;
    for (unsigned kind = 0; kind < NEED_COUNT; kind++)
        if (input->asked >> kind & 1 && kind != NEED_PINNED_BLOCK) all |= refused[kind];
    return all & HOST && all & DEVICE;
}

const struct need *need_of(const struct object *input, enum need_kind kind) {
    return input->is_registered || input->is_asked_about || is_dispatched_on(input) ? NULL : input->needs[kind];
}

static bool is_new_fault(struct walk *walk, const struct object *object, struct need need, struct blame blame) {
    /* Both ends of a range are one fault. */
    const struct pending_fault *last = walk->faults.count ? array_last(&walk->faults) : NULL;
    if (need.library && last && last->object == object && last->calls == walk->calls &&
        last->fault.need.library == need.library)
        return false;
    const uint64_t key[] = {(uintptr_t)object, need.place.file, need.place.begin};
    return blame.is_early ? map_first_sight(&walk->scratch, &walk->reported_early, key, sizeof key)
                          : !map_get(&walk->reported_early, key, sizeof key);
}

void require(struct walk *walk, struct pointer pointer, struct need need, struct blame blame) {
    struct object *object = pointer.object;
    if (!object || walk->is_rehearsing) return;
    if (is_input(object)) {
        object->asked |= 1U << need.kind;
        if (!walk->is_under_flag && !object->needs[need.kind])
            object->needs[need.kind] = (const struct need *)arena_copy(walk->arena, &need, sizeof need);
        return;
    }
    if (!may_fail(&object->memory, &need) || !is_new_fault(walk, object, need, blame)) return;
    if (object->memory.source == SOURCE_VIRTUAL_TABLE && pointer.copied_at)
        blame = (struct blame){AT_COPY, *pointer.copied_at, .callee = blame.callee};
    struct memory_fault fault = {need,
                                 object->memory,
                                 walk->node,
                                 blame.form,
                                 blame.place,
                                 blame.callee,
                                 .is_bound = blame.argument && blame.argument->passing == PASS_REFERENCE};
    array_push(&walk->scratch, &walk->faults,
               (struct pending_fault){fault, object, walk->calls,
                                      blame.form == AT_POINTER && !pointer.is_moved ? blame.argument : NULL});
}

/* The result may be copied back only after the launch, so this waits for the end of the walk. */
static struct place device_copy_for(const struct walk *walk, const struct pending_fault *pending) {
    const struct flow_step *copy = pending->object->device_copy, *argument = pending->argument;
    if (!copy || !argument || argument->passing != PASS_POINTER || copy->key != argument->key) return (struct place){0};
    const struct flow_step *read = step_at(walk->flow, copy->from);
    const struct flow_step *variable = read->kind == STEP_LOAD ? step_at(walk->flow, read->from) : read;
    return variable->kind == STEP_LOCAL || variable->kind == STEP_PARAMETER ? place_of_step(walk, variable)
                                                                            : (struct place){0};
}

void keep_faults(struct walk *walk) {
    array_each (pending, &walk->faults) {
        pending->fault.device_copy = device_copy_for(walk, pending);
        struct memory_map *map = &walk->mapping->map;
        if (is_crossing(&pending->fault.memory, &pending->fault.need))
            array_push(walk->arena, &map->crossings, pending->fault);
        else
            array_push(walk->arena, &map->faults, pending->fault);
    }
}
