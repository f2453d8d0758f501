/* What a term is in each thread of one block. This is how a finding gets the two threads that prove it. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_EXECUTION_LANES_H
#define XSPACED_ANALYSIS_SEMANTICS_EXECUTION_LANES_H

#include "analysis/semantics/execution/run.h"

/* A bound test is one like `index < count`, where the count is not known. */
enum bound_reading {
    INSIDE_GRID_BOUNDS,  /* a test of a thread's place in the grid passes, as it does in most blocks */
    ACROSS_BOUNDS,       /* each such test cuts through the block, just after its first thread */
    INSIDE_ALL_BOUNDS,   /* any bound test passes, and so does a test of the thread's data */
    INSIDE_KNOWN_BOUNDS, /* only a test of the thread's data passes */
};

/* A term keeps its lanes for the last block that it was evaluated in, and knows that block by its address. */
struct block {
    struct arena *arena;
    int extent[AXIS_COUNT];   /* of the threads that are looked at */
    int64_t size[AXIS_COUNT]; /* what `blockDim` is taken to be; may be NOT_KNOWN */
    int64_t index[AXIS_COUNT];
    enum bound_reading bounds;
    int thread_count;
    long work_left; /* when it runs out, nothing more is known */
};

struct lanes {
    const struct block *block;
    const int64_t *values; /* NULL if they are not known */
    bool varies;           /* if not, there is only one value */
};

/* The threads that a guard lets through. */
struct crowd {
    const bool *has;               /* by thread; NULL if that is not known */
    const struct guard *undecided; /* the innermost condition that is alike in all threads but not known; or NULL */
    bool is_cut_by_bound;
};

/* Returns a block in the run's arena, with the first index. */
struct block *new_block(const struct run *run, const int extent[AXIS_COUNT], const int64_t size[AXIS_COUNT],
                        enum bound_reading bounds);
/* Returns a block of which only the first thread is looked at. */
struct block *first_thread_of(const struct run *run);
struct lanes lanes_of(struct block *block, const struct term *term);
static inline int64_t lane_value(struct lanes lanes, int thread) { return lanes.values[lanes.varies ? thread : 0]; }
/* The conditions of `given`, which the guard must begin with, are taken to hold. */
struct crowd crowd_under(struct block *block, const struct guard *guard, const struct guard *given);
struct thread_id id_of_thread(const struct block *block, int thread);
/* Returns how many of its indices tell a thread from the others. */
unsigned axes_of(const struct block *block);

/* These judge a kernel's finished run in one of its blocks. They are in races.c and divergence.c. */

/* Whether two of the kernel's first writes to one array would overwrite each other's elements in a block of this size.
 */
bool is_block_too_large(const struct run *run, struct block *block);
/* `readers` is how many of the block's first threads are sure to be there. */
void find_races(const struct run *run, struct block *block, int readers);
void find_divergence(const struct run *run, struct block *block);
/* Adds a sighting of each barrier in the subject. `block` may be NULL. */
void sight_barriers(const struct run *run, struct block *block);
/* Adds a fault whose kind and threads are set, and that shows in the given frame. */
void add_thread_fault(const struct run *run, const struct block *block, struct thread_fault fault,
                      const struct event *earlier, const struct event *later, const struct frame *frame);
/* Does the same for a fault that is at one place. */
void add_single_fault(const struct run *run, struct thread_fault fault, struct run_site site,
                      const struct frame *frame);

enum { NVIDIA_WARP_SIZE = 32, WIDE_WAVEFRONT = 64 };

int warp_size_of(const struct run *run);

#endif
