/* The run of a kernel, and what it records. */
#include "analysis/semantics/execution/lanes.h"

#include "analysis/compilers/toolchain/architecture.h"

enum { STEPS_FOR_KERNEL = 16000, MOST_EVENTS = 2048, MOST_BALLOTS = 32 };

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
    /* Other memory matters only to the host, and as a sign that the lanes which skipped a warp call are still there. */
    bool is_sign = kind == EVENT_WRITE && run->has_warp_call;
    if (address && whole_at(address)->kind != OBJECT_SHARED && !run->is_for_host && !is_sign) return;
    run->has_warp_call |= kind == EVENT_WARP_CALL && run->guard;
    if (run->events.count == MOST_EVENTS) run->steps_left = -1;
    array_push(run->arena, &run->events,
               (struct event){kind, site_in(run, operation), run->guard, address, run->is_vague});
}

/* Returns the term without the conversions and the constants that are added to it, and adds those up. */
static const struct term *without_constants(const struct term *term, int64_t *sum) {
    while (term->kind == TERM_OPERATION && (term->opcode == OP_CONVERT || term->opcode == OP_ADD)) {
        bool is_first = term->b && is_constant(term->a);
        const struct term *constant = is_first ? term->a : term->b;
        if (constant && (!is_constant(constant) || __builtin_add_overflow(*sum, constant->constant, sum))) break;
        term = is_first ? term->b : term->a;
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

void add_single_fault(const struct run *run, struct thread_fault fault, struct run_site site,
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
    if (width->constant <= 0 || (width->constant > size && build_of(run)->language == LANGUAGE_CUDA) ||
        width->constant & (width->constant - 1))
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

void mask_ballot(struct run *run, const struct term *value, const struct term *masked) {
    array_each (ballot, &run->ballots) {
        /* A mask of 32 bits picks the lower half on purpose. */
        ballot->has_other_use |=
            ballot->value == value && unconverted(masked->a == value ? masked->b : masked->a)->type < SCALAR_I64;
        if (ballot->value == value) ballot->masked = masked;
    }
}

void note_use_of_ballot(struct run *run, const struct term *value, const struct operation *operation) {
    bool narrows = operation->opcode == OP_CONVERT && operation->type > SCALAR_BOOL && operation->type < SCALAR_I64;
    array_each (ballot, &run->ballots) {
        if (ballot->value != value && ballot->masked != value) continue;
        ballot->is_narrowed |= narrows;
        ballot->has_other_use |= !narrows;
    }
}
