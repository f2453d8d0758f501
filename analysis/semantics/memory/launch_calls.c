/* Launches by a function, which takes the kernel's arguments as its own or in an array. */
#include "analysis/semantics/memory/library.h"

/* The kernel may change any pointer in the memory that it is given. */
static void launch_and_forget(struct frame *frame, struct pointer kernel, struct call call) {
    follow_launch_through(frame, kernel, call);
    for (size_t index = INPUT_FIRST_PARAMETER; index < call.argument_count; index++)
        forget(frame, call.arguments[index].value, call.arguments[index].mode == BY_COPY);
}

void launch_with_array(struct frame *frame, const struct call *call, struct pointer kernel,
                       const struct operation *array) {
    mark_array(frame, first_operand(frame, array));
    size_t count = INPUT_FIRST_PARAMETER + MOST_ARRAY_ARGUMENTS;
    struct call_argument *arguments = arena_alloc(&frame->scratch, count * sizeof *arguments);
    for (int index = 0; index < MOST_ARRAY_ARGUMENTS; index++)
        arguments[INPUT_FIRST_PARAMETER + index] =
            (struct call_argument){BY_COPY, load(frame, at_element(first_operand(frame, array), index)), array};
    launch_and_forget(frame, kernel, (struct call){call->operation, NULL, arguments, count});
}

/* The function takes each argument by reference, and the kernel gets a copy. */
static struct call_argument forwarded(struct frame *frame, const struct operation *argument) {
    struct pointer address = first_operand(frame, argument);
    if (argument->mode != BY_REFERENCE) return (struct call_argument){argument->mode, address, argument};
    if (argument->is_array) return (struct call_argument){BY_POINTER, address, argument};
    if (leads_to_pointer(frame->body, argument))
        return (struct call_argument){BY_POINTER, load(frame, address), argument};
    return (struct call_argument){BY_COPY, argument->slots.count ? address : (struct pointer){0}, argument};
}

void launch_with_list(struct frame *frame, const struct call *call, struct pointer kernel,
                      const struct operation *first) {
    size_t count = INPUT_FIRST_PARAMETER + (size_t)(call->operation - first);
    struct call_argument *arguments = arena_alloc(&frame->scratch, count * sizeof *arguments);
    for (size_t index = INPUT_FIRST_PARAMETER; index < count; index++) arguments[index] = forwarded(frame, first++);
    launch_and_forget(frame, kernel, (struct call){call->operation, NULL, arguments, count});
}
