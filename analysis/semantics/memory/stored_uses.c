/* The uses of a pointer that comes from a member or a global variable. They wait until all its stores are known. */
#include "analysis/semantics/memory/interpreter.h"

/* The first use of one kind that a function makes of a member or a global variable. */
struct stored_use {
    struct memory_fault *fault;
    const struct object *object;
    bool is_under_flag;
};

static bool is_in_argument(const struct object *object) {
    return root_of(object)->memory.source == SOURCE_PARAMETER && root_of(object)->key != INPUT_THIS;
}

/* A template that only hands its argument on, as a `parallel_for` does, leaves the matter to its callers. */
bool is_stored_use(const struct frame *frame, const struct object *object, struct need need, struct fault_site site) {
    bool is_judged_in_callee = need.stored_use && need.stored_use->stores == object->loaded_from;
    bool is_handed_on = site.form == AT_HOLDER && is_instantiation(frame->node->function) && is_in_argument(object);
    return object->loaded_from && !object->memory.kind && frame->is_at_fault && frame->pass == PASS_HOST &&
           !is_judged_in_callee && !is_handed_on;
}

struct memory_fault *note_stored_use(struct frame *frame, const struct object *object, struct memory_fault fault) {
    const uint64_t key[] = {object->loaded_from->named->key, fault.need.kind, (uintptr_t)fault.need.taker.function};
    void **slot = map_slot(&frame->scratch, &frame->stored_uses_by_key, key, sizeof key);
    if (!*slot) {
        struct stored_use first = {.fault = arena_new(frame->arena, struct memory_fault)};
        array_push(&frame->scratch, &frame->stored_uses, *slot = arena_copy(&frame->scratch, &first, sizeof first));
    }
    struct stored_use *use = *slot;
    if (use->object && (!use->is_under_flag || frame->is_under_flag)) return use->fault;
    *use = (struct stored_use){use->fault, object, frame->is_under_flag};
    *use->fault = fault;
    use->fault->stores = object->loaded_from;
    use->fault->is_in_argument = is_in_argument(object);
    return use->fault;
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

void keep_stored_uses(struct frame *frame) {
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
    if (is_crossing(&fault->memory, &fault->need)) {
        /* If both wait for the link, two uses of different members stay, and otherwise only the caller's fault. */
        bool waits_too = is_crossing(&use->memory, &use->need);
        use->is_callers = waits_too && !fault->stores;
        return waits_too;
    }
    use->is_callers =
        fault->form != AT_CALL && (use->is_in_argument || names_store_set(fault->node->function, use->stores));
    /* The flow has shown what the link would have to. */
    if (use->memory.kind == MEMORY_ELSEWHERE) use->memory = fault->memory;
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
