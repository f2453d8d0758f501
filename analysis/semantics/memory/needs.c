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

static bool is_in_argument(const struct object *object) {
    return root_of(object)->memory.source == SOURCE_PARAMETER && root_of(object)->key != INPUT_THIS;
}

/* A template that only hands its argument on, as a `parallel_for` does, leaves the matter to its callers. */
static bool is_stored_use(const struct frame *frame, const struct object *object, struct need need,
                          struct fault_site site) {
    bool is_judged_in_callee = need.stored_use && need.stored_use->stores == object->loaded_from;
    bool is_handed_on = site.form == AT_HOLDER && is_instantiation(frame->node->function) && is_in_argument(object);
    return object->loaded_from && !object->memory.kind && frame->is_at_fault && frame->pass == PASS_HOST &&
           !is_judged_in_callee && !is_handed_on;
}

/* Returns the function's one fault for all its uses of that kind. */
static struct memory_fault *note_stored_use(struct frame *frame, struct pointer pointer, struct need need,
                                            struct fault_site site) {
    const struct object *object = pointer.object;
    const uint64_t key[] = {object->loaded_from->named->key, need.kind, (uintptr_t)need.taker.function};
    void **slot = map_slot(&frame->scratch, &frame->stored_uses_by_key, key, sizeof key);
    if (!*slot) {
        struct stored_use first = {.fault = arena_new(frame->arena, struct memory_fault)};
        array_push(&frame->scratch, &frame->stored_uses, *slot = arena_copy(&frame->scratch, &first, sizeof first));
    }
    struct stored_use *use = *slot;
    if (use->object && (!use->is_under_flag || frame->is_under_flag)) return use->fault;
    *use = (struct stored_use){use->fault, object, frame->is_under_flag};
    *use->fault = blamed_fault(fault_at(frame, site, need), pointer, site);
    use->fault->stores = object->loaded_from;
    use->fault->is_in_argument = is_in_argument(object);
    return use->fault;
}

void keep_need(struct frame *frame, const struct path_need *need) {
    struct object *input = need->pointer.object;
    unsigned bit = 1U << need->need.kind;
    if (input->needs[need->need.kind] && !(input->partial & bit)) return;
    input->needs[need->need.kind] = (const struct need *)arena_copy(frame->arena, &need->need, sizeof need->need);
    input->partial = need->is_partial ? input->partial | bit : input->partial & ~bit;
    if (need->is_partial) input->partial_at = frame->time;
}

/* Returns NULL unless the site is a lambda's, which has a pointer into what a parameter refers or points to. */
static const struct memory_fault *capture_at(struct frame *frame, const struct object *input, struct need need,
                                             struct fault_site site) {
    if (site.is_in_callee) return need.capture;
    if (!frame->is_at_fault || input->depth != 1 || !site.is_early || !site.callee->lambda) return NULL;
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
    if (is_stored_use(frame, object, need, site)) need.stored_use = note_stored_use(frame, pointer, need, site);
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

static void add_fault(struct mapping *mapping, struct memory_fault fault) {
    if (is_crossing(&fault.memory, &fault.need))
        array_push(mapping->arena, &mapping->map.crossings, fault);
    else
        array_push(mapping->arena, &mapping->map.faults, fault);
}

/* Whether any code can give the member another kind of memory, so that the class may well be meant for both sides. */
static bool is_public(const struct store_set *set) { return set->named->visibility == VISIBLE_WITH_CLASS; }

/* Under a flag, the use may be for a mode that this program never chooses, and so has no store for. */
static bool may_be_for_other_side(const struct frame *frame, const struct stored_use *use) {
    bool is_under_flag = use->is_under_flag && !need_of(use->object, use->fault->need.kind);
    return use->object->is_asked_about ||
           (is_under_flag && (is_public(use->fault->stores) || is_instantiation(frame->node->function) ||
                              is_dispatched_on(use->object)));
}

void keep_faults(struct frame *frame) {
    array_each (pending, &frame->faults) {
        pending->fault.device_copy = device_copy_for(frame, pending);
        add_fault(frame->mapping, pending->fault);
    }
    array_each (use, &frame->stored_uses)
        if (!may_be_for_other_side(frame, *use)) array_push(frame->arena, &frame->mapping->stored_uses, (*use)->fault);
}

static bool names_store_set(const struct function *function, const struct store_set *set) {
    array_each (named, &function->lowered_body->named_pointers)
        if (named->key == set->named->key) return true;
    return false;
}

/* Sets the use's memory, unless it cannot be wrong. */
static void settle_stored_use(struct memory_fault *use) {
    const struct memory *known = stored_memory(use->stores);
    if (known && !may_fail(known, &use->need)) return;
    if (depends_on_other_files(use->stores) && may_fail(&use->stores->contents, &use->need))
        use->memory = use->stores->contents;
    else if (known)
        use->memory = *known;
}

/* A caller may have a fault for the same use. Its line is the one to change if it names the member itself, or passes
 * the object as an argument. Returns false if the callee's line is. */
static bool keep_callers_fault(const struct memory_fault *fault) {
    struct memory_fault *use = fault->need.stored_use;
    if (!use || !use->memory.kind || use->is_callers) return true;
    bool needs_link = is_crossing(&use->memory, &use->need);
    if (is_crossing(&fault->memory, &fault->need) && !needs_link) return false;
    if (is_crossing(&fault->memory, &fault->need) && fault->stores) return true;
    use->is_callers = needs_link || use->is_in_argument || names_store_set(fault->node->function, use->stores);
    return use->is_callers;
}

/* An inline or static function that nothing uses may be meant for objects of the other side. */
static bool may_be_unused(struct mapping *mapping, const struct memory_fault *use) {
    const struct function *function = use->node->function;
    return is_public(use->stores) && is_discardable(function) && !is_instantiation(function) &&
           function->kind != FUNCTION_LAMBDA && !is_named_on_host(mapping, function->key);
}

void judge_stored_uses(struct mapping *mapping) {
    array_each (use, &mapping->stored_uses) {
        settle_stored_use(*use);
        if ((*use)->memory.kind && may_be_unused(mapping, *use)) (*use)->memory.kind = MEMORY_UNKNOWN;
    }
    array_retain(fault, &mapping->map.faults, keep_callers_fault(fault));
    array_retain(fault, &mapping->map.crossings, keep_callers_fault(fault));
    array_retain(use, &mapping->stored_uses, (*use)->memory.kind && keep_callers_fault(*use));
    array_each (use, &mapping->stored_uses)
        if (!(*use)->is_callers) add_fault(mapping, **use);
}
