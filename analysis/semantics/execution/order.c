/* Which work each stream and event comes after. */
#include "analysis/semantics/execution/order.h"

/* The runtime's handles of the first two streams are also the numbers 1 and 2. */
enum { LEGACY_STREAM = 1, PER_THREAD_STREAM = 2, FIRST_FREE_BIT = 4 };

struct order *order_of(struct run *run) {
    if (run->order) return run->order;
    run->order = arena_new(run->arena, struct order);
    *run->order = (struct order){.next_bit = FIRST_FREE_BIT, .blocking = LEGACY_STREAM | PER_THREAD_STREAM};
    return run->order;
}

uint64_t take_bit(struct order *order) {
    uint64_t bit = order->next_bit;
    order->next_bit <<= 1;
    return bit;
}

/* Returns 0 for a stream that is not known. */
static uint64_t bit_of_stream(struct run *run, const struct term *stream) {
    struct order *order = order_of(run);
    if (is_default_stream(stream)) return build_of(run)->per_thread_stream ? PER_THREAD_STREAM : LEGACY_STREAM;
    if (is_constant(stream)) return (uint64_t)stream->constant <= PER_THREAD_STREAM ? (uint64_t)stream->constant : 0;
    struct object *object = stream->object;
    if (object && object->kind == OBJECT_EXPOSED && object->name.file && !object->bit && run->may_be_given_any_stream) {
        object->bit = take_bit(order);
        order->given |= object->bit;
    }
    return object && object->kind != OBJECT_EVENT ? object->bit : 0;
}

const struct term *stream_given_by(struct run *run, const struct operation *argument) {
    return argument ? operand(run, argument->a) : constant_term(run->arena, SCALAR_POINTER, 0, 0);
}

uint64_t enter_stream(struct run *run, const struct term *stream) {
    struct order *order = order_of(run);
    uint64_t bit = bit_of_stream(run, stream);
    uint64_t awaited = bit == LEGACY_STREAM ? order->blocking : bit & order->blocking ? LEGACY_STREAM : 0;
    array_each (work, &order->queued)
        if (!bit || work->before & awaited) work->before |= bit ? bit : UINT64_MAX;
    return bit;
}

void pass_on(struct run *run, uint64_t from, uint64_t to) {
    struct order *order = order_of(run);
    array_each (work, &order->queued)
        if (!from || from & order->given || work->before & (from | order->given)) work->before |= to ? to : UINT64_MAX;
}

void wait_for_everything(struct run *run) {
    if (run->order) run->order->queued.count = 0;
}

void wait_for(struct run *run, struct run_site site, uint64_t bit, const struct term *stream) {
    struct order *order = order_of(run);
    if (!bit || bit & order->given) wait_for_everything(run);
    array_retain(work, &order->queued, !(work->before & (bit | order->given)));
    array_each (work, &order->queued) {
        work->vain_wait = site;
        work->vain_stream = stream;
    }
}
