/* The faults of work that is queued: memory that is used too early or too late, and the wrong stream. */
#include "analysis/semantics/execution/order.h"

/* Returns the declaration of the local or the parameter that an argument names; or nowhere. */
static struct place variable_named_by(const struct frame *frame, const struct operation *argument) {
    const struct operation *load = argument && argument->a ? operation_at(frame->body, argument->a) : NULL;
    const struct operation *variable = load && load->opcode == OP_LOAD ? operation_at(frame->body, load->a) : NULL;
    return variable && declares_variable(variable->opcode) ? place_of_site((struct run_site){frame, variable})
                                                           : (struct place){0};
}

/* Returns the declaration of the frame's parameter that was given the stream; or nowhere. */
static struct place parameter_with(const struct frame *frame, const struct term *stream) {
    if (!stream || !stream->object) return (struct place){0};
    if (!frame->caller) return stream->object->name;
    array_each (operation, &frame->body->operations) {
        const struct term *argument = operation->opcode == OP_PARAMETER && operation->key < frame->argument_count
                                          ? frame->arguments[operation->key]
                                          : NULL;
        if (argument && argument->object == stream->object) return place_of_site((struct run_site){frame, operation});
    }
    return (struct place){0};
}

static struct actor actor_of_work(const struct run *run, const struct work *work, const struct frame *frame,
                                  bool writes) {
    struct actor actor = actor_at(run, work->site, frame, writes);
    if (work->footprint.launch) actor.kernel = work->footprint.launch->kernel;
    return actor;
}

/* Reports the launch, or the call that leads to it, if it is on the default stream although a function around it was
 * given the stream that the other end is on. */
static bool report_ignored_stream(struct run *run, const struct work *work, const struct term *stream,
                                  struct actor other) {
    if (!work->footprint.launch || !is_default_stream(work->stream)) return false;
    for (const struct frame *frame = work->site.frame; frame; frame = frame->caller) {
        struct place parameter = parameter_with(frame, stream);
        if (!parameter.file) continue;
        add_order_fault(run, (struct order_fault){ORDER_STREAM_IGNORED, frame->node, other,
                                                  actor_of_work(run, work, frame, false), .stream = parameter});
        return true;
    }
    return false;
}

static struct order_fault fault_after(const struct run *run, const struct work *work, bool writes,
                                      struct run_site later, struct probe probe) {
    const struct frame *frame = common_frame(work->site.frame, later.frame);
    struct order_fault fault = {ORDER_HOST_TOO_EARLY,
                                frame->node,
                                actor_of_work(run, work, frame, writes),
                                actor_at(run, later, frame, probe.writes),
                                whole_at(probe.address)->memory,
                                .vain_wait = place_of_site(work->vain_wait)};
    if (work->site.frame == frame) fault.stream = variable_named_by(frame, work->stream_argument);
    return fault;
}

bool check_freed(struct run *run, struct run_site site, const struct term *pointer, enum order_fault_kind kind,
                 const struct node *kernel) {
    struct object *whole = whole_at(pointer);
    if (!whole || !whole->is_freed || run->is_vague || !implies(run->guard, whole->end_guard)) return false;
    const struct frame *frame = common_frame(whole->end.frame, site.frame);
    struct order_fault fault = {kind, frame->node, actor_at(run, whole->end, frame, false),
                                actor_at(run, site, frame, false), .memory = whole->memory};
    if (kernel) fault.later.kernel = kernel;
    add_order_fault(run, fault);
    whole->is_freed = false;
    return true;
}

void check_host_access(struct run *run, struct run_site site, const struct term *pointer, bool writes) {
    enum memory_kind memory = whole_at(pointer)->memory;
    if (!run->order || run->is_vague || (memory != MEMORY_MANAGED && memory != MEMORY_PINNED) ||
        check_freed(run, site, pointer, ORDER_USED_AFTER_FREE, NULL))
        return;
    struct probe probe = {pointer, writes};
    array_each (work, &run->order->queued) {
        bool work_writes = false;
        if (!implies(run->guard, work->footprint.guard) || !collides(run, &work->footprint, probe, &work_writes))
            continue;
        struct order_fault fault = fault_after(run, work, work_writes, site, probe);
        if (!report_ignored_stream(run, work, work->vain_stream, fault.later)) add_order_fault(run, fault);
        /* The wait that is missing here would end the other work too, most likely. */
        wait_for_everything(run);
        return;
    }
}

static bool report_unjoined(struct run *run, struct work *earlier, const struct work *later, struct probe probe) {
    bool writes = false;
    /* Work that only overwrites other work's result is most often there to be timed. */
    if (!collides(run, &earlier->footprint, probe, &writes) || (writes && probe.writes)) return false;
    struct order_fault fault = fault_after(run, earlier, writes, later->site, probe);
    fault.kind = ORDER_STREAMS_NOT_JOINED;
    if (later->footprint.launch) fault.later.kernel = later->footprint.launch->kernel;
    if (report_ignored_stream(run, earlier, later->stream, fault.later) ||
        report_ignored_stream(run, later, earlier->stream, fault.earlier))
        return true;
    if ((earlier->own_stream | later->own_stream) & run->order->given) return false;
    add_order_fault(run, fault);
    return true;
}

static void check_against_queued(struct run *run, struct work *later) {
    array_each (earlier, &run->order->queued) {
        if (earlier->before & later->own_stream || !implies(run->guard, earlier->footprint.guard)) continue;
        probe_list probes = probes_of(run, &later->footprint);
        array_each (probe, &probes)
            if (report_unjoined(run, earlier, later, *probe)) {
                wait_for_everything(run);
                return;
            }
    }
}

static void check_use_of_freed(struct run *run, struct work *work) {
    probe_list probes = probes_of(run, &work->footprint);
    const struct launch *launch = work->footprint.launch;
    array_each (probe, &probes)
        if (check_freed(run, work->site, probe->address, ORDER_USED_AFTER_FREE, launch ? launch->kernel : NULL)) return;
}

static bool is_judged(const struct run *run) { return !run->is_vague && !run->order->is_capturing; }

uint64_t submit_work(struct run *run, struct work *work) {
    work->footprint.guard = run->guard;
    work->stream = stream_given_by(run, work->stream_argument);
    work->own_stream = enter_stream(run, work->stream);
    work->before = work->own_stream ? work->own_stream : UINT64_MAX;
    if (is_judged(run) && run->order->has_freed) check_use_of_freed(run, work);
    if (is_judged(run) && work->own_stream) check_against_queued(run, work);
    return work->own_stream;
}

void queue_work(struct run *run, struct work work) {
    if (is_judged(run) && run->order->queued.count < MOST_WORK) array_push(run->arena, &run->order->queued, work);
}

static bool is_tensor_data(struct run *run, const struct term *argument) {
    if (argument && argument->object && argument->object->is_argument) argument = scalar_at(run, argument);
    return argument && argument->type == SCALAR_POINTER && argument->traits & FROM_TENSOR;
}

/* PyTorch orders a tensor's work on its current stream, and its other streams do not wait for the default one. */
static void check_tensors(struct run *run, const struct launch *launch) {
    const struct term *stream = stream_given_by(run, launch->stream);
    bool is_own_choice = is_default_stream(stream) && stream->origin >= run->frame->serial;
    if (!is_own_choice || order_of(run)->has_waited_for_device) return;
    for (size_t index = 0; index < launch->argument_count; index++) {
        if (!is_tensor_data(run, launch->arguments[index])) continue;
        struct order_fault fault = {ORDER_TENSOR_ON_DEFAULT_STREAM, run->frame->node,
                                    .later = actor_at(run, launch->site, run->frame, false)};
        fault.later.kernel = launch->kernel;
        add_order_fault(run, fault);
        return;
    }
}

void queue_launch(struct run *run, const struct launch *launch) {
    struct launch *kept = arena_new(run->arena, struct launch);
    *kept = *launch;
    check_tensors(run, launch);
    struct work work = {launch->site, {.launch = kept}, .stream_argument = launch->stream};
    submit_work(run, &work);
    queue_work(run, work);
}
