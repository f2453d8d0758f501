/* The work that the host has queued, and what it has waited for. A wait counts even under a condition, and anything
 * that is not known may be a wait; work counts only on the paths that are sure to have queued it. */
#include "analysis/semantics/execution/footprints.h"

/* Each stream and each event of a run has one bit. The handles of the first two are the numbers 1 and 2. */
enum { LEGACY_STREAM = 1, PER_THREAD_STREAM = 2, FIRST_FREE_BIT = 4 };
enum { MOST_WORK = 16, NON_BLOCKING_FLAG = 1 };

struct work {
    struct run_site site;
    struct footprint footprint;
    const struct operation *stream_argument; /* or NULL */
    const struct term *stream;
    uint64_t own_stream; /* 0 if it is not known */
    uint64_t before;     /* the streams and events that end only after it does */
    struct run_site vain_wait;
    const struct term *vain_stream;
};

struct captured_copy {
    struct run_site site;
    const struct guard *guard;
    const struct object *memory;
};

struct order {
    ARRAY(struct work) queued;
    uint64_t next_bit;
    uint64_t blocking; /* the streams that the legacy stream waits for, and that wait for it */
    uint64_t given;    /* those that are the root's parameters, and so may be any other */
    unsigned captures, clobbers_at_capture;
    bool is_capturing, has_freed, has_waited_for_device;
    ARRAY(struct captured_copy) captured;
};

static struct order *order_of(struct run *run) {
    if (run->order) return run->order;
    run->order = arena_new(run->arena, struct order);
    *run->order = (struct order){.next_bit = FIRST_FREE_BIT, .blocking = LEGACY_STREAM | PER_THREAD_STREAM};
    return run->order;
}

/* Returns 0 once the bits have run out. */
static uint64_t take_bit(struct order *order) {
    uint64_t bit = order->next_bit;
    order->next_bit <<= 1;
    return bit;
}

static bool is_default(const struct term *stream) { return is_constant(stream) && !stream->constant; }

/* Returns 0 for a stream that is not known. */
static uint64_t bit_of_stream(struct run *run, const struct term *stream) {
    struct order *order = order_of(run);
    if (is_default(stream)) return build_of(run)->per_thread_stream ? PER_THREAD_STREAM : LEGACY_STREAM;
    if (is_constant(stream)) return known_value(stream) <= PER_THREAD_STREAM ? (uint64_t)stream->constant & 3 : 0;
    struct object *object = stream->object;
    if (object && object->name.file && !object->bit && run->may_be_given_any_stream) {
        object->bit = take_bit(order);
        order->given |= object->bit;
    }
    return object && object->kind != OBJECT_EVENT ? object->bit : 0;
}

static const struct term *stream_given_by(struct run *run, const struct operation *argument) {
    return argument ? operand(run, argument->a) : constant_term(run->arena, SCALAR_POINTER, 0, 0);
}

/* Anything that is put on a stream comes after the work that the stream implicitly waits for. */
static void enter_stream(struct order *order, uint64_t stream) {
    uint64_t awaited = stream == LEGACY_STREAM ? order->blocking : stream & order->blocking ? LEGACY_STREAM : 0;
    array_each (work, &order->queued)
        if (!stream || work->before & awaited) work->before |= stream ? stream : UINT64_MAX;
}

void wait_for_everything(struct run *run) {
    if (run->order) run->order->queued.count = 0;
}

static void wait_for(struct run *run, struct run_site site, uint64_t bit, const struct term *stream) {
    struct order *order = order_of(run);
    if (!bit || bit & order->given) wait_for_everything(run);
    array_retain(work, &order->queued, !(work->before & (bit | order->given)));
    array_each (work, &order->queued) {
        work->vain_wait = site;
        work->vain_stream = stream;
    }
}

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

static void add_fault(struct run *run, struct order_fault fault) {
    array_push(run->executor->arena, &run->executor->result.order_faults, fault);
}

static struct actor actor_of_work(const struct run *run, const struct work *work, const struct frame *frame,
                                  bool writes) {
    struct actor actor = actor_at(run, work->site, frame, writes);
    if (work->footprint.launch) actor.kernel = work->footprint.launch->kernel;
    return actor;
}

/* Reports the launch, if it is on the default stream although its function was given the stream that the other end is
 * on.
 */
static bool report_ignored_stream(struct run *run, const struct work *work, const struct term *stream,
                                  struct actor other) {
    const struct launch *launch = work->footprint.launch;
    struct place parameter =
        launch && is_default(work->stream) ? parameter_with(work->site.frame, stream) : (struct place){0};
    if (parameter.file)
        add_fault(run, (struct order_fault){ORDER_STREAM_IGNORED, work->site.frame->node, other,
                                            actor_of_work(run, work, work->site.frame, false), .stream = parameter});
    return parameter.file != 0;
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

/* Returns true if it has reported a fault. */
static bool check_freed(struct run *run, struct run_site site, const struct term *pointer, enum order_fault_kind kind,
                        const struct node *kernel) {
    struct object *whole = whole_at(pointer);
    if (!whole || !whole->is_freed || run->is_vague || !implies(run->guard, whole->end_guard)) return false;
    const struct frame *frame = common_frame(whole->end.frame, site.frame);
    struct order_fault fault = {kind, frame->node, actor_at(run, whole->end, frame, false),
                                actor_at(run, site, frame, false), .memory = whole->memory};
    if (kernel) fault.later.kernel = kernel;
    add_fault(run, fault);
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
        if (!report_ignored_stream(run, work, work->vain_stream, fault.later)) add_fault(run, fault);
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
    add_fault(run, fault);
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

/* Returns the work's stream. */
static uint64_t submit(struct run *run, struct work work) {
    struct order *order = order_of(run);
    work.footprint.guard = run->guard;
    work.stream = stream_given_by(run, work.stream_argument);
    work.own_stream = bit_of_stream(run, work.stream);
    work.before = work.own_stream ? work.own_stream : UINT64_MAX;
    enter_stream(order, work.own_stream);
    if (run->is_vague || order->is_capturing) return work.own_stream;
    if (order->has_freed) check_use_of_freed(run, &work);
    if (work.own_stream) check_against_queued(run, &work);
    if (order->queued.count < MOST_WORK) array_push(run->arena, &order->queued, work);
    return work.own_stream;
}

static bool is_tensor_data(struct run *run, const struct term *argument) {
    if (argument && argument->object && argument->object->is_argument) argument = scalar_at(run, argument);
    return argument && argument->type == SCALAR_POINTER && argument->traits & FROM_TENSOR;
}

/* PyTorch orders a tensor's work on its current stream, and its other streams do not wait for the default one. */
static void check_tensors(struct run *run, const struct launch *launch) {
    const struct term *stream = stream_given_by(run, launch->stream);
    bool is_own_choice = is_default(stream) && stream->origin >= run->frame->serial;
    if (!is_own_choice || order_of(run)->has_waited_for_device) return;
    for (size_t index = 0; index < launch->argument_count; index++) {
        if (!is_tensor_data(run, launch->arguments[index])) continue;
        struct order_fault fault = {ORDER_TENSOR_ON_DEFAULT_STREAM, run->frame->node,
                                    .later = actor_at(run, launch->site, run->frame, false)};
        fault.later.kernel = launch->kernel;
        add_fault(run, fault);
        return;
    }
}

void queue_launch(struct run *run, const struct launch *launch) {
    struct launch *kept = arena_new(run->arena, struct launch);
    *kept = *launch;
    check_tensors(run, launch);
    submit(run, (struct work){launch->site, {.launch = kept}, .stream_argument = launch->stream});
}

/* A copy with any other end goes through a buffer of the runtime's, and may wait for its stream. */
static bool is_open_to_gpu(const struct term *pointer) {
    enum memory_kind memory = pointer && pointer->object ? whole_at(pointer)->memory : MEMORY_UNKNOWN;
    return memory == MEMORY_DEVICE || memory == MEMORY_PINNED;
}

static void capture_end_of_copy(struct run *run, struct run_site site, const struct term *pointer) {
    struct order *order = run->order;
    if (pointer && pointer->object && order->captures == 1 && order->captured.count < MOST_WORK && !run->is_vague)
        array_push(run->arena, &order->captured, (struct captured_copy){site, run->guard, whole_at(pointer)});
}

static void copy(struct run *run, const struct library_call *call) {
    struct footprint footprint = {.target = argument_for(call, IS_TARGET),
                                  .source = argument_for(call, IS_SOURCE),
                                  .bytes = argument_for(call, IS_BYTE_COUNT)};
    uint64_t stream =
        submit(run, (struct work){call->site, footprint, .stream_argument = operation_for(call, IS_STREAM)});
    if (footprint.target) lose(run, footprint.target, false);
    if (footprint.source) lose(run, footprint.source, true);
    bool is_queued = call->effect.kind == EFFECT_QUEUES_COPY;
    if (is_queued && run->order->is_capturing) {
        capture_end_of_copy(run, call->site, footprint.source);
        capture_end_of_copy(run, call->site, footprint.target);
    } else if (!is_queued || !is_open_to_gpu(footprint.target) ||
               (operation_for(call, IS_SOURCE) && !is_open_to_gpu(footprint.source))) {
        wait_for(run, call->site, stream, NULL);
    }
}

/* `launch` is where the graph is launched; it has no frame if the root returns the graph. */
static void check_captured(struct run *run, struct run_site launch) {
    array_each (copy, &run->order->captured) {
        const struct object *memory = copy->memory;
        bool is_gone = (memory->owner && memory->owner->has_returned) ||
                       (memory->end.frame && launch.frame && implies(run->guard, memory->end_guard));
        if (!is_gone || run->is_vague) continue;
        const struct frame *frame = memory->owner ? common_frame(memory->owner, copy->site.frame) : copy->site.frame;
        struct order_fault fault = {ORDER_CAPTURED_COPY_DANGLES, frame->node,
                                    .later = actor_at(run, copy->site, frame, false)};
        fault.earlier.place = place_of_site(launch);
        add_fault(run, fault);
    }
    run->order->captured.count = 0;
}

void finish_order(struct run *run) {
    /* Code that we cannot see may have launched the graph in time, and destroyed it. */
    if (run->order && !run->order->is_capturing && run->order->clobbers_at_capture == run->user_clobbers)
        check_captured(run, (struct run_site){0});
}

void end_object(struct run *run, struct run_site site, const struct term *pointer) {
    struct object *whole = whole_at(pointer);
    if (!whole || pointer->object != whole || known_value(offset_of(pointer)) || run->is_vague) return;
    whole->end = site;
    whole->end_guard = run->guard;
}

static void release(struct run *run, const struct library_call *call) {
    const struct term *pointer = call->arguments[0];
    wait_for_everything(run);
    /* A free that is captured is a node of the graph, and comes in its turn at each launch. */
    if (!pointer || !pointer->object || known_value(offset_of(pointer)) || order_of(run)->is_capturing) return;
    struct object *whole = whole_at(pointer);
    if (pointer->object != whole || whole->global || (whole->kind != OBJECT_BUFFER && whole->kind != OBJECT_EXPOSED) ||
        whole->memory == MEMORY_HOST || check_freed(run, call->site, pointer, ORDER_FREED_TWICE, NULL) || run->is_vague)
        return;
    end_object(run, call->site, pointer);
    order_of(run)->has_freed = whole->is_freed = true;
}

static struct object *create(struct run *run, const struct term *target, enum object_kind kind) {
    struct object *object = new_run_object(run, kind);
    if (target) write_cell(run, target, start_of(run, object));
    return object;
}

static void create_stream(struct run *run, const struct library_call *call) {
    struct object *stream = create(run, argument_for(call, IS_TARGET), OBJECT_STREAM);
    const struct term *flags = argument_for(call, IS_FLAGS);
    struct order *order = order_of(run);
    stream->bit = take_bit(order);
    if (!flags || known_value(flags) != NON_BLOCKING_FLAG) order->blocking |= stream->bit;
}

static uint64_t bit_of_event(const struct library_call *call) {
    const struct term *event = argument_for(call, IS_EVENT);
    return event && event->object && event->object->kind == OBJECT_EVENT ? event->object->bit : 0;
}

static uint64_t stream_entered_by(struct run *run, const struct library_call *call) {
    uint64_t stream = bit_of_stream(run, stream_given_by(run, operation_for(call, IS_STREAM)));
    enter_stream(order_of(run), stream);
    return stream;
}

/* Makes all that ends before `from` end before `to` as well. Either may be 0, for one that is not known. */
static void pass_on(struct run *run, uint64_t from, uint64_t to) {
    struct order *order = order_of(run);
    array_each (work, &order->queued)
        if (!from || from & order->given || work->before & (from | order->given)) work->before |= to ? to : UINT64_MAX;
}

static void wait_as_told(struct run *run, const struct library_call *call) {
    const struct operation *stream = operation_for(call, IS_STREAM);
    if (stream) {
        wait_for(run, call->site, stream_entered_by(run, call), stream_given_by(run, stream));
        return;
    }
    order_of(run)->has_waited_for_device |= !operation_for(call, IS_EVENT);
    wait_for(run, call->site, bit_of_event(call), NULL);
}

static bool execute_effect(struct run *run, const struct library_call *call) {
    const struct term *target = argument_for(call, IS_TARGET);
    switch (call->effect.kind) {
    case EFFECT_LAUNCHES: execute_launch_call(run, call); break;
    case EFFECT_SETS_KERNEL_ATTRIBUTE: set_kernel_attribute(run, call); break;
    case EFFECT_CREATES_STREAM: create_stream(run, call); break;
    case EFFECT_CREATES_EVENT: create(run, target, OBJECT_EVENT)->bit = take_bit(order_of(run)); break;
    case EFFECT_RECORDS_EVENT: pass_on(run, stream_entered_by(run, call), bit_of_event(call)); break;
    case EFFECT_JOINS_STREAMS: pass_on(run, bit_of_event(call), stream_entered_by(run, call)); break;
    case EFFECT_WAITS:
    case EFFECT_POLLS: wait_as_told(run, call); break;
    case EFFECT_COPIES_AND_WAITS:
    case EFFECT_QUEUES_COPY: copy(run, call); break;
    case EFFECT_PINS:
        if (target && target->object && !target->object->parent) target->object->memory = MEMORY_PINNED;
        break;
    case EFFECT_BEGINS_CAPTURE:
        order_of(run)->is_capturing = true;
        if (run->order->captures++) run->order->captured.count = 0;
        break;
    case EFFECT_ENDS_CAPTURE:
        order_of(run)->is_capturing = false;
        run->order->clobbers_at_capture = run->user_clobbers;
        if (call->count > 1 && call->arguments[1]) lose(run, call->arguments[1], false);
        break;
    case EFFECT_CHANGES_GRAPH: order_of(run)->captured.count = 0; return false;
    case EFFECT_LAUNCHES_GRAPH:
        enter_stream(order_of(run), 0);
        check_captured(run, call->site);
        break;
    default: return false;
    }
    return true;
}

static enum memory_kind memory_allocated_by(struct memory_use memory, size_t argument_count) {
    if (!memory.letters || memory.role != ROLE_BY_LETTERS) return MEMORY_UNKNOWN;
    const char *pool = strchr(memory.letters, MEMORY_POOL);
    if (pool && (size_t)(pool - memory.letters) < argument_count) return MEMORY_UNKNOWN;
    return *memory.letters == GETS_DEVICE_MEMORY    ? MEMORY_DEVICE
           : *memory.letters == GETS_MANAGED_MEMORY ? MEMORY_MANAGED
           : *memory.letters == GETS_PINNED_MEMORY  ? MEMORY_PINNED
                                                    : MEMORY_UNKNOWN;
}

bool execute_runtime_call(struct run *run, const struct library_call *call, struct memory_use memory) {
    enum memory_kind allocated = call->count ? memory_allocated_by(memory, call->count) : MEMORY_UNKNOWN;
    if (allocated) {
        /* An allocation may wait for the device. */
        wait_for_everything(run);
        create(run, call->arguments[0], OBJECT_BUFFER)->memory = allocated;
        for (size_t index = 1; index < call->count; index++)
            if (call->arguments[index]) lose(run, call->arguments[index], false);
    } else if (call->count && frees_runtime_memory(memory)) {
        release(run, call);
    } else {
        if (call->count && call->arguments[0] && memory.letters && *memory.letters == FREED_FROM_HEAP)
            end_object(run, call->site, call->arguments[0]);
        return execute_effect(run, call);
    }
    return true;
}
