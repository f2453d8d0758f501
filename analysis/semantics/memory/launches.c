/* Launches through a pointer, as in a wrapper that is handed its kernel. They wait in the summary until a caller knows
 * which kernel it is. */
#include "analysis/semantics/memory/interpreter.h"

enum { MOST_LAUNCHES = 4 };

static bool is_unchanged(const struct frame *frame, const struct object *object) {
    for (const struct cell *cell = object->cells; cell; cell = cell->next)
        if (!is_same_pointer(cell->value, cell->initial)) return false;
    return !object->is_forgotten && !(object->is_exposed && frame->clobbers > object->exposed_at);
}

/* The caller will look at the memory as it was before the call. */
static bool is_callers_own(const struct frame *frame, struct pointer pointer) {
    const struct object *object = pointer.object;
    return object && (is_input(object) || object->memory.source == SOURCE_PARAMETER) && !object->is_registered &&
           is_unchanged(frame, object) && !frame->outputs.count;
}

static void defer_launch(struct frame *frame, const struct call *call, struct pointer kernel) {
    if (frame->is_under_flag || frame->launches.count == MOST_LAUNCHES) return;
    struct launch launch = {.kernel = kernel};
    for (size_t index = 0; index < call->argument_count; index++) {
        struct call_argument argument = call->arguments[index];
        if (!is_callers_own(frame, argument.value)) argument.value = (struct pointer){0};
        array_push(frame->arena, &launch.arguments, argument);
    }
    array_push(frame->arena, &frame->launches, launch);
}

void follow_launch_through(struct frame *frame, struct pointer kernel, struct call call) {
    if (!kernel.object || frame->in_fixpoint_round || frame->pass != PASS_HOST) return;
    if (is_input(kernel.object))
        defer_launch(frame, &call, kernel);
    else
        apply_needs_of_code(frame, kernel.object, call);
}
