/* The work that the host has queued, and what it has waited for. A wait counts even under a condition, and anything
 * that is not known may be a wait; work counts only on the paths that are sure to have queued it. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_EXECUTION_ORDER_H
#define XSPACED_ANALYSIS_SEMANTICS_EXECUTION_ORDER_H

#include "analysis/semantics/execution/footprints.h"

enum { MOST_WORK = 16 };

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

/* Each stream and each event of a run has one bit, and one that is not known has 0. */
struct order {
    ARRAY(struct work) queued;
    uint64_t next_bit;
    uint64_t blocking; /* the streams that the legacy stream waits for, and that wait for it */
    uint64_t given;    /* those that are the root's parameters, and so may be any other */
    unsigned captures, clobbers_at_capture;
    bool is_capturing, has_freed, has_waited_for_device;
    ARRAY(struct captured_copy) captured;
};

static inline bool is_default_stream(const struct term *stream) { return is_constant(stream) && !stream->constant; }
static inline void add_order_fault(struct run *run, struct order_fault fault) {
    array_push(run->executor->arena, &run->executor->result.order_faults, fault);
}

/* order.c */

struct order *order_of(struct run *run);
/* Returns 0 once the bits have run out. */
uint64_t take_bit(struct order *order);
/* Returns the default stream if there is no argument. */
const struct term *stream_given_by(struct run *run, const struct operation *argument);
/* Puts something on the stream, after the work that the stream implicitly waits for. Returns the stream's bit. */
uint64_t enter_stream(struct run *run, const struct term *stream);
/* Makes all that ends before `from` end before `to` as well. */
void pass_on(struct run *run, uint64_t from, uint64_t to);
/* The host waits for the stream or the event with that bit. `stream` may be NULL. */
void wait_for(struct run *run, struct run_site site, uint64_t bit, const struct term *stream);

/* work.c */

/* Completes and judges the work, which has its site, its footprint and its stream's argument. Returns its stream. */
uint64_t submit_work(struct run *run, struct work *work);
/* Keeps submitted work until something waits for it. */
void queue_work(struct run *run, struct work work);
/* Returns true if it has reported a fault of that kind. `kernel` is the one that is launched there, or NULL. */
bool check_freed(struct run *run, struct run_site site, const struct term *pointer, enum order_fault_kind kind,
                 const struct node *kernel);

/* graphs.c */

void capture_end_of_copy(struct run *run, struct run_site site, const struct term *pointer);
/* `launch` is where the graph is launched; it has no frame if the root returns the graph. */
void check_captured(struct run *run, struct run_site launch);

#endif
