/* What goes wrong when the program runs: a launch that fails, work that is not waited for, and threads that do not
 * meet.
 *
 * These depend on values that callers give, so they cannot be found from summaries, as the side of memory is. Each host
 * function that leads to the GPU is run with unknown arguments, and each kernel with those of its launches. A run
 * follows calls, and has a budget of steps, so the cost is linear. A fault is listed only if known values lead to it.
 */
#ifndef XSPACED_ANALYSIS_SEMANTICS_EXECUTION_EXECUTION_H
#define XSPACED_ANALYSIS_SEMANTICS_EXECUTION_EXECUTION_H

#include "analysis/semantics/macros/conditions.h"
#include "analysis/semantics/memory/memory.h"

enum { NOT_KNOWN = -1 };

/* Any of these numbers may be NOT_KNOWN. */
struct launch_shape {
    int64_t grid[AXIS_COUNT], block[AXIS_COUNT];
    int64_t shared_bytes;
};

enum launch_fault_kind {
    LAUNCH_EMPTY_GRID,
    LAUNCH_EMPTY_BLOCK,
    LAUNCH_GRID_TOO_LONG, /* along one axis, as for the next */
    LAUNCH_BLOCK_TOO_LONG,
    LAUNCH_TOO_MANY_THREADS,
    LAUNCH_PAST_BOUNDS,
    LAUNCH_SHARED_PAST_GPU,
    LAUNCH_SHARED_PAST_DEFAULT,
    LAUNCH_SHARED_PAST_ATTRIBUTE,
    LAUNCH_SHARED_TOO_SMALL, /* `value` is the bytes that the kernel needs at least, and `limit` is those that it gets
                              */
};

struct launch_fault {
    enum launch_fault_kind kind;
    const struct node *kernel; /* NULL if it is launched through a pointer that is not known */
    struct place place;        /* the launch, or the call that gives it the values */
    struct place launch;
    struct place cause; /* the use of shared memory, or the call that sets the attribute; else nowhere */
    struct launch_shape shape;
    unsigned axis;
    int64_t value, limit;
};

enum order_fault_kind {
    ORDER_HOST_TOO_EARLY,
    ORDER_STREAMS_NOT_JOINED,
    ORDER_STREAM_IGNORED,
    ORDER_TENSOR_ON_DEFAULT_STREAM,
    ORDER_USED_AFTER_FREE,
    ORDER_FREED_TWICE,
    ORDER_CAPTURED_COPY_DANGLES,
};

/* One of the two ends of a fault. */
struct actor {
    struct place place;
    struct place call;         /* the call that leads there from the function in which the fault shows; else `place` */
    const struct node *kernel; /* if it is a launch */
    const char *function;      /* if it is a call of a library's function */
    bool writes, is_atomic;
};

struct order_fault {
    enum order_fault_kind kind;
    const struct node *node; /* the function in which the fault shows */
    struct actor earlier, later;
    enum memory_kind memory;
    struct place local;     /* the declaration of the variable that a captured copy uses; or nowhere */
    struct place vain_wait; /* the last wait between the two, which is for something else; or nowhere */
    struct place stream;    /* the declaration of the variable that has the stream to wait for, or to use; or nowhere */
};

enum thread_fault_kind {
    THREADS_MISS_BARRIER,
    THREADS_MISS_WARP_CALL,
    THREADS_RACE,
    THREADS_BAD_WIDTH,
    THREADS_LOSE_LANES,
};

struct thread_id {
    int index[AXIS_COUNT];
};

struct thread_fault {
    enum thread_fault_kind kind;
    const struct node *node; /* the function in which the fault shows */
    struct actor earlier, later;
    struct thread_id one, other;     /* `one` is at the earlier place, and `other` at the later */
    unsigned axes;                   /* how many of a thread's indices tell it from the others */
    const struct variable *variable; /* that the threads race on */
    int64_t value;                   /* the byte of that variable, or a width */
    bool is_past_bound;              /* the threads differ only in a block that a bound cuts through */
    bool is_next_round;
    bool is_by_data; /* the data chooses the byte that the later thread uses */
};

/* Ordered from the best news to the worst. */
enum attendance { ALL_ATTEND, SURVIVORS_ATTEND, ATTENDANCE_UNKNOWN, SOME_ATTEND };

struct barrier_sighting {
    struct place place;
    enum attendance attendance;
    struct thread_id present, absent; /* for SOME_ATTEND */
    unsigned axes;
};

struct launch_sighting {
    struct place place;
    struct launch_shape shape;
    bool is_root; /* it holds whatever the function is given */
};

/* A fault or a sighting may be listed more than once, by different runs. */
struct execution {
    ARRAY(struct launch_fault) launch_faults;
    ARRAY(struct order_fault) order_faults;
    ARRAY(struct thread_fault) thread_faults;
    ARRAY(struct launch_sighting) launches; /* those in the subject file, and likewise the next */
    ARRAY(struct barrier_sighting) barriers;
};

/* The result lives in the macros' arena, and borrows the programs. */
struct execution execute_programs(struct macros *macros, const struct program *host, const struct program *device,
                                  fact_key subject);

#endif
