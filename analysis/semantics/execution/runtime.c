/* What the runtime's functions do to memory, streams and events. */
#include "analysis/semantics/execution/order.h"

enum { NON_BLOCKING_FLAG = 1 };

/* A copy with any other end goes through a buffer of the runtime's, and may wait for its stream. */
static bool is_open_to_gpu(const struct term *pointer) {
    enum memory_kind memory = pointer && pointer->object ? whole_at(pointer)->memory : MEMORY_UNKNOWN;
    return memory == MEMORY_DEVICE || memory == MEMORY_PINNED;
}

static bool goes_to_device(const struct library_call *call) {
    const struct term *direction = argument_for(call, IS_DIRECTION);
    int64_t kind = direction ? known_value(direction) : NOT_KNOWN;
    return kind == HOST_TO_DEVICE || kind == DEVICE_TO_DEVICE;
}

static void copy(struct run *run, const struct library_call *call) {
    const struct term *target = argument_for(call, IS_TARGET), *source = argument_for(call, IS_SOURCE);
    struct work work = {call->site,
                        {.target = target, .source = source, .bytes = argument_for(call, IS_BYTE_COUNT)},
                        .stream_argument = operation_for(call, IS_STREAM)};
    uint64_t stream = submit_work(run, &work);
    if (target) lose(run, target, false);
    if (source) lose(run, source, true);
    bool is_asynchronous = call->effect.kind == EFFECT_QUEUES_COPY;
    if (is_asynchronous && run->order->is_capturing) {
        capture_end_of_copy(run, call->site, source);
        capture_end_of_copy(run, call->site, target);
        return;
    }
    bool is_direct = !operation_for(call, IS_SOURCE) || (is_open_to_gpu(target) && is_open_to_gpu(source));
    if (!is_asynchronous || !is_direct) {
        wait_for(run, call->site, stream, NULL);
        /* The runtime's buffer has the source's bytes by now, but the device may not have them yet. */
        work.footprint.source = NULL;
    }
    if (is_asynchronous && (is_direct || goes_to_device(call))) queue_work(run, work);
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
    return enter_stream(run, stream_given_by(run, operation_for(call, IS_STREAM)));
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
    case EFFECT_LAUNCHES_AS_CONFIGURED: execute_configured_launch(run, call); break;
    case EFFECT_MAPS:
        if (!target || !argument_for(call, IS_SOURCE)) return false;
        write_cell(run, target, argument_for(call, IS_SOURCE));
        break;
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
        pass_on(run, 0, 0);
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
