/* The run of a kernel: what it records, and in which blocks that is judged. */
#include "analysis/semantics/execution/lanes.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/gpu_limits.h"

enum { STEPS_FOR_KERNEL = 16000, MOST_EVENTS = 2048, MOST_BALLOTS = 32, NVIDIA_WARP_SIZE = 32, WIDE_WAVEFRONT = 64 };

int warp_size_of(const struct run *run) {
    struct target target = run->executor->programs[PASS_DEVICE]->target;
    return target.build->language == LANGUAGE_HIP ? wavefront_size_of(target.build, target.architecture->name)
                                                  : NVIDIA_WARP_SIZE;
}

void run_kernel(struct run *run, const struct known_launch *launch) {
    run->pass = PASS_DEVICE;
    run->shape = launch->shape;
    run->steps_left = STEPS_FOR_KERNEL;
    run_function(run, launch->kernel, NULL, launch->arguments, launch->argument_count);
}

const struct term *coordinate_value(struct run *run, uint64_t key) {
    unsigned axis = key % AXIS_COUNT;
    enum coordinate coordinate = (enum coordinate)(key / AXIS_COUNT);
    if (run->pass == PASS_HOST) return NULL;
    if (coordinate == WARP_SIZE) return constant_term(run->arena, SCALAR_I32, warp_size_of(run), 0);
    int64_t size =
        coordinate == THREAD_INDEX || coordinate == BLOCK_SIZE ? run->shape.block[axis] : run->shape.grid[axis];
    bool is_index = coordinate == THREAD_INDEX || coordinate == BLOCK_INDEX;
    if (coordinate == THREAD_INDEX) run->axes_used |= BY_THREAD_X << axis;
    if (is_index ? size == 1 : size != NOT_KNOWN) return constant_term(run->arena, SCALAR_U32, is_index ? 0 : size, 0);
    return coordinate_term(run->arena, coordinate, axis);
}

void add_event(struct run *run, const struct operation *operation, enum event_kind kind, const struct term *address) {
    /* Only a launch's own run can tell one buffer from another. */
    if (address && whole_at(address)->kind != OBJECT_SHARED && !run->is_for_host) return;
    if (run->events.count == MOST_EVENTS) run->steps_left = -1;
    array_push(run->arena, &run->events,
               (struct event){kind, site_in(run, operation), run->guard, address, run->is_vague});
}

/* Returns the term without the conversions and the constants that are added to it, and adds those up. */
static const struct term *without_constants(const struct term *term, int64_t *sum) {
    while (term->kind == TERM_OPERATION && (term->opcode == OP_CONVERT || term->opcode == OP_ADD)) {
        const struct term *constant = !term->b ? NULL : is_constant(term->a) ? term->a : term->b;
        if (constant && (!is_constant(constant) || __builtin_add_overflow(*sum, constant->constant, sum))) break;
        term = constant == term->a ? term->b : term->a;
    }
    return term;
}

void note_subscript(struct run *run, const struct operation *offset, const struct term *array,
                    const struct term *index) {
    int64_t added = 0;
    index = without_constants(index, &added);
    if (index->kind != TERM_COORDINATE || !(index->traits & BY_THREAD) || added < 0) return;
    for (const struct guard *guard = run->guard; guard; guard = guard->outer)
        if (!is_uniform(guard->condition) && !(guard->condition->traits & BY_BLOCK)) return;
    const struct operation *outer = operation_at(run->frame->body, offset->a);
    int64_t bytes = outer->opcode == OP_GLOBAL ? whole_at(array)->global->size : 0;
    if (outer->opcode == OP_OFFSET && outer->key > offset->key) bytes = outer->constant;
    int64_t room = bytes / offset->constant - added, *most = &run->most_threads[index->constant % AXIS_COUNT];
    if (room > 0 && (!*most || room < *most)) *most = room;
}

static void add_single_fault(const struct run *run, struct thread_fault fault, struct run_site site,
                             const struct frame *frame) {
    fault.node = frame->node;
    fault.earlier = fault.later = actor_at(run, site, frame, false);
    array_push(run->executor->arena, &run->executor->result.thread_faults, fault);
}

static void execute_warp_call(struct run *run, const struct library_call *call) {
    const struct term *mask = argument_for(call, IS_MASK), *width = argument_for(call, IS_WIDTH);
    int size = warp_size_of(run);
    uint64_t all_lanes = UINT64_MAX >> (WIDE_WAVEFRONT - size);
    if (mask && is_constant(mask) && ((uint64_t)mask->constant & all_lanes) == all_lanes)
        add_event(run, call->site.operation, EVENT_WARP_CALL, NULL);
    if (!width || !is_constant(width) || run->is_vague || run->is_for_host) return;
    const struct frame *frame = run->frame;
    while (frame->caller && frame->serial > width->origin) frame = frame->caller;
    if (width->constant <= 0 || width->constant & (width->constant - 1))
        add_single_fault(run, (struct thread_fault){THREADS_BAD_WIDTH, .value = width->constant}, call->site, frame);
}

const struct term *execute_thread_call(struct run *run, const struct library_call *call) {
    const struct operation *operation = call->site.operation;
    enum effect_kind kind = call->effect.kind;
    if (kind < EFFECT_THREAD_INDEX || kind > EFFECT_BALLOT) return NULL;
    if (kind <= EFFECT_GRID_SIZE) {
        int64_t axis = call->count && call->arguments[0] ? known_value(call->arguments[0]) : NOT_KNOWN;
        if (axis == NOT_KNOWN || axis >= AXIS_COUNT) return NULL;
        const struct term *value =
            coordinate_value(run, coordinate_key((enum coordinate)(kind - EFFECT_THREAD_INDEX), (unsigned)axis));
        return operation_term(run->arena, OP_CONVERT, operation->type, value, NULL);
    }
    for (size_t index = 0; index < call->count; index++)
        if (call->arguments[index]) lose(run, call->arguments[index], false);
    if (kind == EFFECT_BARRIER) add_event(run, operation, EVENT_BARRIER, NULL);
    if (kind == EFFECT_WARP_CALL) execute_warp_call(run, call);
    const struct term *value = unknown_term(run->arena, operation->type, kind == EFFECT_BARRIER ? 0 : BY_THREAD_DATA);
    if (kind == EFFECT_BALLOT && operation->type == SCALAR_U64 && !run->is_vague && run->ballots.count < MOST_BALLOTS)
        array_push(run->arena, &run->ballots,
                   (struct ballot){value, call->site, run->guard, .vote = call->count ? call->arguments[0] : NULL});
    return value;
}

void note_use_of_ballot(struct run *run, const struct term *value, const struct operation *operation) {
    bool narrows = operation->opcode == OP_CONVERT && operation->type > SCALAR_BOOL && operation->type < SCALAR_I64;
    array_each (ballot, &run->ballots) {
        ballot->is_narrowed |= ballot->value == value && narrows;
        ballot->has_other_use |= ballot->value == value && !narrows;
    }
}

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

void add_thread_fault(const struct run *run, const struct block *block, struct thread_fault fault,
                      const struct event *earlier, const struct event *later, const struct frame *frame) {
    fault.node = frame->node;
    fault.axes = axes_of(block);
    fault.earlier = actor_at(run, earlier->site, frame, earlier->kind == EVENT_WRITE || earlier->kind == EVENT_ATOMIC);
    fault.later = actor_at(run, later->site, common_frame(frame, later->site.frame),
                           later->kind == EVENT_WRITE || later->kind == EVENT_ATOMIC);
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
    if (launch->shared_bytes_origin.file && thread_count(run.shape.block) == NOT_KNOWN)
        check_dynamic_shared(&run, launch, first_thread_of(&run));
    if (choose_extent(&run, launch->kernel, extent))
        check_blocks(&run, launch, extent);
    else
        sight_barriers(&run, NULL);
    arena_release(&arena);
}
