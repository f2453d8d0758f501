/* Launches through a pointer, as in a wrapper that is handed its kernel. They wait in the summary until a caller knows
 * which kernel it is. */
#include "analysis/semantics/memory/walk.h"

enum { MOST_LAUNCHES = 4 };

static bool is_unchanged(const struct object *object) {
    for (const struct cell *cell = object->cells; cell; cell = cell->next)
        if (!is_same_pointer(cell->value, cell->initial)) return false;
    return !object->is_forgotten && !object->is_exposed;
}

/* The caller will look at the memory as it was before the call. */
static bool is_callers_own(const struct walk *walk, struct pointer pointer) {
    const struct object *object = pointer.object;
    return object && (is_input(object) || object->memory.source == SOURCE_PARAMETER) && !object->is_registered &&
           is_unchanged(object) && !walk->outputs.count;
}

static void put_off(struct walk *walk, const struct call *call, struct pointer kernel) {
    if (walk->is_under_flag || walk->launches.count == MOST_LAUNCHES) return;
    struct launch launch = {.kernel = kernel};
    for (size_t index = 0; index < call->argument_count; index++) {
        struct given given = call->arguments[index];
        if (!is_callers_own(walk, given.value)) given.value = (struct pointer){0};
        array_push(walk->arena, &launch.arguments, given);
    }
    array_push(walk->arena, &walk->launches, launch);
}

void follow_launch_through(struct walk *walk, struct pointer kernel, struct call call) {
    if (!kernel.object || walk->is_rehearsing || walk->side != PASS_HOST) return;
    if (is_input(kernel.object)) {
        put_off(walk, &call, kernel);
        return;
    }
    struct callee callee = kernel.object->memory.source == SOURCE_FUNCTION
                               ? kernel_with(walk->mapping, kernel.object->key)
                               : (struct callee){0};
    const struct summary *summary = summary_of(walk, callee);
    call.callee = callee.node;
    if (summary) apply_needs(walk, &call, summary, false);
}
