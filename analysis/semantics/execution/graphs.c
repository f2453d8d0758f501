/* The memory that a captured copy uses, which must be there when its graph runs. */
#include "analysis/semantics/execution/order.h"

void capture_end_of_copy(struct run *run, struct run_site site, const struct term *pointer) {
    struct order *order = run->order;
    if (pointer && pointer->object && order->captures == 1 && order->captured.count < MOST_WORK && !run->is_vague)
        array_push(run->arena, &order->captured, (struct captured_copy){site, run->guard, whole_at(pointer)});
}

void check_captured(struct run *run, struct run_site launch) {
    array_each (copy, &run->order->captured) {
        const struct object *memory = copy->memory;
        bool is_gone = (memory->owner && memory->owner->has_returned) ||
                       (memory->end.frame && launch.frame && implies(run->guard, memory->end_guard));
        if (!is_gone || run->is_vague) continue;
        const struct frame *frame = memory->owner ? common_frame(memory->owner, copy->site.frame) : copy->site.frame;
        struct order_fault fault = {ORDER_CAPTURED_COPY_DANGLES, frame->node,
                                    .later = actor_at(run, copy->site, frame, false)};
        fault.earlier.place = place_of_site(launch);
        if (memory->owner) fault.local = memory->name;
        add_order_fault(run, fault);
    }
    run->order->captured.count = 0;
}

void finish_order(struct run *run) {
    /* Code that we cannot see may have launched the graph in time, and destroyed it. */
    if (run->order && !run->order->is_capturing && run->order->clobbers_at_capture == run->user_clobbers)
        check_captured(run, (struct run_site){0});
}
