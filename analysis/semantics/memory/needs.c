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

bool may_fail(const struct memory *memory, const struct need *need) {
    if (!is_crossing(memory, need)) return refused[need->kind] >> memory->kind & 1;
    return (HOST | DEVICE | MANAGED | PINNED | 1 << MEMORY_ELSEWHERE) >> memory->kind & 1 &&
           need->kind != NEED_DEVICE_CODE && need->kind != NEED_DEVICE_SYMBOL;
}

bool is_dispatched_on(const struct object *input) {
    unsigned all = 0;
    for (unsigned kind = 0; kind < NEED_COUNT; kind++)
        if (input->asked >> kind & 1 && kind != NEED_PINNED_BLOCK) all |= refused[kind];
    return all & HOST && all & DEVICE;
}

const struct need *need_of(const struct object *input, enum need_kind kind) {
    if (!input->needs[kind]) return NULL;
    /* What uses the memory after a dispatcher may be a fallback for the choice that it left out. */
    bool has_fallback = input->partial >> kind & 1 && is_used_after(input, input->partial_at);
    return input->is_registered || input->is_asked_about || has_fallback || is_dispatched_on(input)
               ? NULL
               : input->needs[kind];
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

static struct memory_fault fault_at(const struct frame *frame, struct fault_site site, struct need need) {
    return (struct memory_fault){need,
                                 .node = frame->node,
                                 .form = site.form,
                                 .place = site.place,
                                 .callee = site.callee,
                                 .is_bound = site.argument && site.argument->mode == BY_REFERENCE,
                                 .is_buffer = site.argument && site.argument->is_buffer,
                                 .is_under_flag = frame->is_under_flag};
}

/* Moves the fault into another function, if that has the line which the user would change. */
static struct memory_fault blamed_fault(struct memory_fault fault, struct pointer pointer, struct fault_site site) {
    const struct memory_fault *blamed = site.is_in_callee                     ? fault.need.capture
                                        : fault.need.kind == NEED_HOST_ACCESS ? pointer.getter
                                                                              : NULL;
    if (!blamed) return fault;
    return (struct memory_fault){fault.need,    fault.memory,   blamed->node,         blamed->form,
                                 blamed->place, blamed->callee, .caller = fault.place};
}

void keep_need(struct frame *frame, const struct path_need *need) {
    struct object *input = need->pointer.object;
    unsigned bit = 1U << need->need.kind;
    if (input->needs[need->need.kind] && !(input->partial & bit)) return;
    input->needs[need->need.kind] = (const struct need *)arena_copy(frame->arena, &need->need, sizeof need->need);
    input->partial = need->is_partial ? input->partial | bit : input->partial & ~bit;
    if (need->is_partial) input->partial_at = frame->time;
}

/* Returns NULL unless the site is in a lambda: a device lambda that has a pointer into what this function is given, or
 * this function itself, which has the pointer from a capture. */
static const struct memory_fault *capture_at(struct frame *frame, const struct object *input, struct need need,
                                             struct fault_site site) {
    if (site.is_in_callee) return need.capture;
    bool is_given_to_lambda = input->depth == 1 && site.is_early && site.callee->lambda;
    const struct object *root = root_of(input);
    bool is_captured = frame->node->lambda && root->memory.source == SOURCE_PARAMETER && root->key == INPUT_THIS;
    if (!frame->is_at_fault || !(is_given_to_lambda || (is_captured && frame->pass == PASS_HOST))) return NULL;
    struct memory_fault capture = fault_at(frame, site, need);
    return (const struct memory_fault *)arena_copy(frame->arena, &capture, sizeof capture);
}

static void require_of_input(struct frame *frame, struct pointer pointer, struct need need, struct fault_site site) {
    struct object *input = pointer.object;
    if (input->needs[need.kind] && !(input->partial >> need.kind & 1)) return;
    need.capture = capture_at(frame, input, need, site);
    struct path_need own = {pointer, need, site, .alternatives = 1};
    if (frame->pass == PASS_HOST) array_push(&frame->scratch, &frame->path_needs, own);
    if (!frame->is_under_flag) keep_need(frame, &own);
}

void require(struct frame *frame, struct pointer pointer, struct need need, struct fault_site site) {
    struct object *object = pointer.object;
    if (!object || frame->in_fixpoint_round) return;
    note_use(frame, pointer);
    if (frame->collects_needs) {
        array_push(&frame->scratch, &frame->path_needs, (struct path_need){pointer, need, site, .alternatives = 1});
        return;
    }
    object->asked |= 1U << need.kind;
    object->is_downloaded |= need.is_end_of_copy && need.touch == TOUCH_READ;
    if (is_stored_use(frame, object, need, site))
        need.stored_use = note_stored_use(frame, object, blamed_fault(fault_at(frame, site, need), pointer, site));
    if (is_input(object)) require_of_input(frame, pointer, need, site);
    if (!may_fail(&object->memory, &need) || !is_new_fault(frame, object, need, site)) return;
    if (object->memory.source == SOURCE_VIRTUAL_TABLE && pointer.copied_at)
        site = (struct fault_site){AT_COPY, *pointer.copied_at, .callee = site.callee};
    struct memory_fault fault = fault_at(frame, site, need);
    fault.memory = object->memory;
    bool is_replaceable = site.form == AT_POINTER && !pointer.is_moved && !site.is_in_callee;
    array_push(&frame->scratch, &frame->faults,
               (struct pending_fault){blamed_fault(fault, pointer, site), object, frame->calls,
                                      is_replaceable ? site.argument : NULL});
}

/* The result may be copied back only after the launch, so this waits for the end of the body. */
static struct place device_copy_for(const struct frame *frame, const struct pending_fault *pending) {
    const struct operation *copy = pending->object->device_copy, *argument = pending->argument;
    if (!copy || !argument || argument->mode != BY_POINTER || copy->key != argument->key) return (struct place){0};
    const struct operation *read = operation_at(frame->body, copy->a);
    const struct operation *variable = read->opcode == OP_LOAD ? operation_at(frame->body, read->a) : read;
    return declares_variable(variable->opcode) ? place_of_operation(frame, variable) : (struct place){0};
}

void add_fault(struct mapping *mapping, struct memory_fault fault) {
    if (is_crossing(&fault.memory, &fault.need))
        array_push(mapping->arena, &mapping->map.crossings, fault);
    else
        array_push(mapping->arena, &mapping->map.faults, fault);
}

void keep_faults(struct frame *frame) {
    array_each (pending, &frame->faults) {
        pending->fault.device_copy = device_copy_for(frame, pending);
        add_fault(frame->mapping, pending->fault);
    }
    keep_stored_uses(frame);
}
