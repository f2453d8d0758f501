#include "analysis/semantics/execution/footprints.h"

#include "analysis/compilers/toolchain/gpu_limits.h"
#include "analysis/semantics/execution/lanes.h"

enum { MOST_PROBES = 16, STEPS_FOR_COMPARISON = 32 };

/* Returns NULL unless the work is a launch of a kernel that can be run. */
static const struct run *kernel_run_of(struct run *run, struct footprint *footprint) {
    const struct launch *launch = footprint->launch;
    if (footprint->kernel || !launch || !can_be_run(launch->kernel)) return footprint->kernel;
    struct run *kernel = footprint->kernel = arena_new(run->arena, struct run);
    *kernel =
        (struct run){run->executor,         run->arena,         .guard = footprint->guard, .globals = run->globals,
                     .serial = run->serial, .is_for_host = true};
    run_kernel(kernel, &(struct known_launch){
                           .kernel = launch->kernel, shape_of(launch), launch->arguments, launch->argument_count});
    run->steps_left -= (long)(kernel->serial - run->serial);
    return kernel;
}

/* What a container holds may have been swapped with another's. */
static bool is_identified(const struct term *address) {
    return address && address->object && !address->object->is_opaque && whole_at(address)->kind != OBJECT_SHARED;
}

probe_list probes_of(struct run *run, struct footprint *footprint) {
    probe_list probes = {0};
    if (is_identified(footprint->source)) array_push(run->arena, &probes, (struct probe){footprint->source, false});
    if (is_identified(footprint->target)) array_push(run->arena, &probes, (struct probe){footprint->target, true});
    const struct run *kernel = kernel_run_of(run, footprint);
    if (!kernel) return probes;
    struct block *block = first_thread_of(kernel);
    array_each (event, &kernel->events) {
        /* From here on, the kernel may have waited for the other work by means of its own. */
        if (event->kind == EVENT_UNSEEN || probes.count == MOST_PROBES) break;
        if (event->kind > EVENT_WRITE || event->is_vague || event->site.operation->is_volatile ||
            !is_identified(event->address))
            continue;
        struct lanes offset = lanes_of(block, offset_of(event->address));
        struct crowd crowd = crowd_under(block, event->guard, footprint->guard);
        if (!offset.values || !crowd.has || !*crowd.has || crowd.undecided) continue;
        const struct term *bytes = constant_term(run->arena, SCALAR_I64, *offset.values, 0);
        array_push(run->arena, &probes,
                   (struct probe){address_term(run->arena, event->address->object, bytes), event->kind == EVENT_WRITE});
    }
    return probes;
}

static bool overlap(const struct term *one, const struct term *other) {
    return is_identified(one) && are_nested(one->object, other->object);
}

static bool copy_covers(const struct term *start, const struct term *bytes, const struct term *address) {
    if (!overlap(start, address) || (bytes && known_value(bytes) == 0)) return false;
    const struct term *first = offset_of(start), *offset = offset_of(address);
    if (are_same(first, offset)) return true;
    return known_value(first) != NOT_KNOWN && bytes && known_value(offset) > first->constant &&
           offset->constant - first->constant < known_value(bytes);
}

static bool has_thread_at(struct block *block, const struct event *event, const struct guard *given, int64_t offset) {
    struct lanes offsets = lanes_of(block, offset_of(event->address));
    struct crowd crowd = crowd_under(block, event->guard, given);
    /* An atomic operation at a place that the data chooses, as in a histogram, is taken to cover its array. */
    bool is_anywhere = !offsets.values && event->kind == EVENT_ATOMIC && !offset;
    for (int thread = 0; crowd.has && !crowd.undecided && thread < block->thread_count; thread++)
        if (crowd.has[thread] && (is_anywhere || (offsets.values && lane_value(offsets, thread) == offset)))
            return true;
    return false;
}

/* Returns the block that would get to the offset if each took the next piece of memory; or NULL. */
static struct block *block_for_offset(const struct run *kernel, const struct event *event, int64_t offset) {
    const int64_t *size = kernel->shape.block;
    int64_t count = thread_count(size), starts[2] = {0};
    if (count <= 0 || count > MOST_THREADS_IN_BLOCK) return NULL;
    for (int index = 0; index < 2; index++) {
        struct block *first = first_thread_of(kernel);
        first->index[0] = index;
        struct lanes start = lanes_of(first, offset_of(event->address));
        if (!start.values || *start.values < 0) return NULL;
        starts[index] = *start.values;
    }
    struct block *block =
        new_block(kernel, (const int[AXIS_COUNT]){(int)size[0], (int)size[1], (int)size[2]}, size, INSIDE_KNOWN_BOUNDS);
    if (starts[1] > starts[0] && offset > starts[0]) block->index[0] = (offset - starts[0]) / (starts[1] - starts[0]);
    return !block->index[0] || block->index[0] < kernel->shape.grid[0] ? block : NULL;
}

static bool kernel_covers(const struct run *kernel, const struct event *event, const struct guard *given,
                          int64_t offset) {
    if (has_thread_at(first_thread_of(kernel), event, given, offset)) return true;
    struct block *block = block_for_offset(kernel, event, offset);
    return block && has_thread_at(block, event, given, offset);
}

bool collides(struct run *run, struct footprint *footprint, struct probe probe, bool *writes) {
    *writes = copy_covers(footprint->target, footprint->bytes, probe.address);
    if (*writes || (probe.writes && copy_covers(footprint->source, footprint->bytes, probe.address))) return true;
    int64_t offset = known_value(offset_of(probe.address));
    const struct run *kernel = offset == NOT_KNOWN ? NULL : kernel_run_of(run, footprint);
    if (!kernel) return false;
    array_each (event, &kernel->events) {
        if (event->kind > EVENT_ATOMIC || event->is_vague || event->site.operation->is_volatile ||
            (event->kind == EVENT_READ && !probe.writes) || !overlap(event->address, probe.address))
            continue;
        *writes = event->kind != EVENT_READ;
        run->steps_left -= STEPS_FOR_COMPARISON;
        if (run->steps_left > 0 && kernel_covers(kernel, event, footprint->guard, offset)) return true;
    }
    return false;
}
