/* In which blocks a kernel's run is judged, and the checks that are too small for a file of their own. */
#include "analysis/semantics/execution/lanes.h"

#include "analysis/compilers/toolchain/gpu_limits.h"

/* Whether a lane of the upper half is sure to be there, and nothing that is known keeps its vote from being set. */
static bool has_upper_lane(const struct run *run, struct block *block, const struct ballot *ballot) {
    struct crowd crowd = crowd_under(block, ballot->guard, NULL);
    const struct guard *voting =
        ballot->vote ? narrowed(run->arena, NULL, as_condition(run->arena, ballot->vote), (struct guard){0}) : NULL;
    struct crowd votes = voting == &never ? (struct crowd){0} : crowd_under(block, voting, NULL);
    for (int thread = 0; crowd.has && votes.has && thread < block->thread_count; thread++)
        if (thread % WIDE_WAVEFRONT >= NVIDIA_WARP_SIZE && crowd.has[thread] && votes.has[thread]) return true;
    return false;
}

static void check_ballots(const struct run *run, struct block *block) {
    struct target target = run->executor->programs[PASS_DEVICE]->target;
    if (!is_certain(target) || warp_size_of(run) != WIDE_WAVEFRONT || has_ended_early(run)) return;
    array_each (ballot, &run->ballots)
        if (ballot->is_narrowed && !ballot->has_other_use && has_upper_lane(run, block, ballot))
            add_single_fault(run, (struct thread_fault){.kind = THREADS_LOSE_LANES}, ballot->site, ballot->site.frame);
}

static struct actor actor_of_event(const struct run *run, const struct event *event, const struct frame *frame) {
    struct actor actor = actor_at(run, event->site, frame, event->kind == EVENT_WRITE || event->kind == EVENT_ATOMIC);
    actor.is_atomic = event->kind == EVENT_ATOMIC;
    return actor;
}

void add_thread_fault(const struct run *run, const struct block *block, struct thread_fault fault,
                      const struct event *earlier, const struct event *later, const struct frame *frame) {
    fault.node = frame->node;
    fault.axes = axes_of(block);
    fault.earlier = actor_of_event(run, earlier, frame);
    fault.later = actor_of_event(run, later, common_frame(frame, later->site.frame));
    array_push(run->executor->arena, &run->executor->result.thread_faults, fault);
}

static bool is_dynamic_shared(const struct event *event) {
    const struct variable *variable = event->address ? whole_at(event->address)->global : NULL;
    return variable && variable->specifiers & SPECIFIER_SHARED && variable->is_array && variable->size < 0;
}

/* A read past the end of what was given may be of a value that is never used, so only a write proves too little. */
static void check_dynamic_shared(const struct run *run, const struct known_launch *launch, struct block *block) {
    int64_t given = launch->shape.shared_bytes;
    array_each (event, &run->events) {
        if (event->is_vague || !is_dynamic_shared(event) || (given && event->kind == EVENT_READ)) continue;
        struct lanes offsets = lanes_of(block, offset_of(event->address));
        struct crowd crowd = offsets.values || !given ? crowd_under(block, event->guard, NULL) : (struct crowd){0};
        int64_t farthest = -1;
        for (int thread = 0; crowd.has && !crowd.undecided && thread < block->thread_count; thread++) {
            int64_t offset = offsets.values ? lane_value(offsets, thread) : 0;
            if (crowd.has[thread] && offset > farthest) farthest = offset;
        }
        if (farthest < given) continue;
        array_push(run->executor->arena, &run->executor->result.launch_faults,
                   (struct launch_fault){LAUNCH_SHARED_TOO_SMALL, launch->kernel, launch->shared_bytes_origin,
                                         launch->launch, place_of_site(event->site), launch->shape, .value = farthest,
                                         .limit = given});
        return;
    }
}

/* Only what the kernel reads is counted, since the compiler drops the rest. */
static void check_total_shared(const struct run *run, const struct known_launch *launch) {
    struct map counted = {0};
    int64_t total = launch->shape.shared_bytes;
    if (!launch->has_default_limit || total <= 0 || total > LEAST_SHARED_LIMIT) return;
    array_each (event, &run->events) {
        const struct variable *variable = event->kind == EVENT_READ ? whole_at(event->address)->global : NULL;
        if (variable && variable->size > 0 && !event->guard &&
            map_first_sight(run->arena, &counted, &variable->key, sizeof variable->key))
            total += variable->size;
    }
    if (total > LEAST_SHARED_LIMIT)
        array_push(run->executor->arena, &run->executor->result.launch_faults,
                   (struct launch_fault){LAUNCH_SHARED_PAST_DEFAULT, launch->kernel, launch->shared_bytes_origin,
                                         launch->launch, .shape = launch->shape, .value = total,
                                         .limit = LEAST_SHARED_LIMIT});
}

static int power_of_two_within(int64_t number) {
    int power = 1;
    while (power < MOST_THREADS_IN_BLOCK && 2 * (int64_t)power <= number) power *= 2;
    return power;
}

/* Where the launch does not tell the block's size, the shared arrays do, or else it is taken to be two warps. Returns
 * false if it cannot be told which threads share a warp. */
static bool choose_extent(const struct run *run, const struct node *kernel, int extent[AXIS_COUNT]) {
    int64_t room = most_threads_of(run->executor, kernel);
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        int64_t size = run->shape.block[axis], most = run->most_threads[axis];
        if (size == NOT_KNOWN && !most && !axis && run->axes_used & ~(unsigned)BY_THREAD_X) return false;
        if (size == NOT_KNOWN && !most) most = axis ? 1 : 2 * warp_size_of(run);
        extent[axis] = size == NOT_KNOWN ? power_of_two_within(most < room ? most : room) : (int)size;
        room /= extent[axis];
    }
    return extent[0] * extent[1] * extent[2] <= MOST_THREADS_IN_BLOCK;
}

static bool has_barrier(const struct run *run) {
    array_each (event, &run->events)
        if (event->kind == EVENT_BARRIER) return true;
    return false;
}

static void check_blocks(const struct run *run, const struct known_launch *launch, const int extent[AXIS_COUNT]) {
    const int64_t size[AXIS_COUNT] = {extent[0], extent[1], extent[2]};
    bool is_sized = thread_count(run->shape.block) != NOT_KNOWN;
    struct block *block = new_block(run, extent, size, INSIDE_GRID_BOUNDS);
    if (!is_sized && is_block_too_large(run, block)) {
        sight_barriers(run, NULL);
        return;
    }
    if (launch->shared_bytes_origin.file && is_sized) check_dynamic_shared(run, launch, block);
    /* With no sign of a second warp, a race is sure only if the first thread reads what another warp must write. */
    if (block->thread_count > warp_size_of(run))
        find_races(run, block, is_sized || extent[1] > 1 || has_barrier(run) ? block->thread_count : 1);
    check_ballots(run, new_block(run, extent, size, INSIDE_ALL_BOUNDS));
    block = new_block(run, extent, size, ACROSS_BOUNDS);
    find_divergence(run, block);
    sight_barriers(run, block);
    if (thread_count(run->shape.grid) <= 1) return;
    block = new_block(run, extent, size, ACROSS_BOUNDS);
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) block->index[axis] = run->shape.grid[axis] - 1;
    find_divergence(run, block);
}

void check_kernel(struct executor *executor, const struct known_launch *launch) {
    struct arena arena = {0};
    struct map globals = {0};
    struct run run = {executor, &arena, .globals = &globals};
    run_kernel(&run, launch);
    int extent[AXIS_COUNT] = {0};
    if (launch->shared_bytes_origin.file) check_total_shared(&run, launch);
    if (launch->shared_bytes_origin.file && thread_count(run.shape.block) == NOT_KNOWN)
        check_dynamic_shared(&run, launch, first_thread_of(&run));
    if (choose_extent(&run, launch->kernel, extent))
        check_blocks(&run, launch, extent);
    else
        sight_barriers(&run, NULL);
    arena_release(&arena);
}
