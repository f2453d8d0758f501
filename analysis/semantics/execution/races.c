/* Shared memory that one warp writes and another reads, with nothing between that could make them meet. */
#include "analysis/semantics/execution/lanes.h"

#include "analysis/compilers/toolchain/gpu_limits.h"

/* An access is compared with this many earlier ones, so that the cost is linear. */
enum { MOST_COMPARED = 48, TABLE_SIZE = 2 * MOST_THREADS_IN_BLOCK };

struct shared_access {
    const struct event *event;
    bool is_evaluated;
    struct crowd crowd;
    struct lanes offsets;
};

/* The warps that write one byte. */
struct writers {
    int64_t offset;
    uint32_t warps;
};

static bool is_known(struct block *block, struct shared_access *access) {
    if (!access->is_evaluated) {
        access->is_evaluated = true;
        access->offsets = lanes_of(block, offset_of(access->event->address));
        if (access->offsets.values) access->crowd = crowd_under(block, access->event->guard, NULL);
    }
    return access->crowd.has != NULL;
}

static struct writers *writers_of(struct writers *table, int64_t offset) {
    size_t slot = (size_t)((uint64_t)offset * 0x9e3779b97f4a7c15 >> 32) % TABLE_SIZE;
    while (table[slot].warps && table[slot].offset != offset) slot = (slot + 1) % TABLE_SIZE;
    table[slot].offset = offset;
    return &table[slot];
}

struct witness {
    int reader, writer; /* the reader is negative if there is none */
};

static struct witness find_witness(struct block *block, int warp_size, const struct shared_access *write,
                                   const struct shared_access *read, int readers) {
    struct writers table[TABLE_SIZE] = {0};
    block->work_left -= block->thread_count;
    for (int thread = 0; thread < block->thread_count; thread++)
        if (write->crowd.has[thread])
            writers_of(table, lane_value(write->offsets, thread))->warps |= 1U << (thread / warp_size);
    int64_t size = whole_at(read->event->address)->global->size;
    for (int reader = 0; reader < readers; reader++) {
        int64_t offset = lane_value(read->offsets, reader);
        if (!read->crowd.has[reader] || offset < 0 || (size > 0 && offset >= size)) continue;
        uint32_t warps = writers_of(table, offset)->warps, own = 1U << (reader / warp_size);
        /* If the reader's own warp writes the byte too, all warps most likely write one value. */
        if (!(warps & ~own) || (warps & own && write->event->kind == EVENT_WRITE)) continue;
        for (int writer = 0; writer < block->thread_count; writer++)
            if (write->crowd.has[writer] && writer / warp_size != reader / warp_size &&
                lane_value(write->offsets, writer) == offset)
                return (struct witness){reader, writer};
    }
    return (struct witness){.reader = -1};
}

/* Two conditions that are not known may exclude each other, unless one access has only those that the other has too. */
static bool can_both_happen(const struct shared_access *one, const struct shared_access *other) {
    return implies(other->event->guard, one->crowd.undecided) || implies(one->event->guard, other->crowd.undecided);
}

static bool is_in_next_round(const struct event *earlier, const struct event *later) {
    const struct frame *frame = common_frame(earlier->site.frame, later->site.frame);
    return site_from(later->site, frame).operation <= site_from(earlier->site, frame).operation;
}

/* Two plain writes are left alone, since threads often write one value. */
static bool may_race(const struct event *earlier, const struct event *later) {
    if (earlier->address->object != later->address->object || earlier->kind == later->kind) return false;
    /* Programs peek at what they are about to change atomically, and signal through volatile variables, on purpose. */
    if (later->kind == EVENT_ATOMIC) return earlier->kind == EVENT_WRITE;
    if (later->site.operation->is_volatile && is_uniform(later->address)) return false;
    if (earlier->kind == EVENT_ATOMIC) return !is_in_next_round(earlier, later);
    return earlier->guard != later->guard || !are_same(earlier->address, later->address);
}

static bool check_pair(const struct run *run, struct block *block, struct shared_access *earlier,
                       struct shared_access *later, int readers) {
    if (!may_race(earlier->event, later->event) || !is_known(block, later) || !is_known(block, earlier) ||
        !can_both_happen(earlier, later) || block->work_left < 0)
        return false;
    bool is_write_first = earlier->event->kind == EVENT_WRITE || later->event->kind == EVENT_READ;
    const struct shared_access *write = is_write_first ? earlier : later, *read = is_write_first ? later : earlier;
    struct witness witness = find_witness(block, warp_size_of(run), write, read, readers);
    if (witness.reader < 0) return false;
    struct thread_fault fault = {
        THREADS_RACE, .one = id_of_thread(block, is_write_first ? witness.writer : witness.reader),
        .other = id_of_thread(block, is_write_first ? witness.reader : witness.writer),
        .variable = whole_at(read->event->address)->global, .value = lane_value(read->offsets, witness.reader)};
    const struct frame *frame = common_frame(earlier->event->site.frame, later->event->site.frame);
    fault.is_next_round = is_in_next_round(earlier->event, later->event);
    add_thread_fault(run, block, fault, earlier->event, later->event, frame);
    return true;
}

void find_races(const struct run *run, struct block *block, int readers) {
    ARRAY(struct shared_access) accesses = {0};
    array_each (event, &run->events) {
        if (event->kind == EVENT_BARRIER || event->kind == EVENT_UNSEEN) accesses.count = 0;
        if (event->kind > EVENT_ATOMIC || event->is_vague || whole_at(event->address)->kind != OBJECT_SHARED) continue;
        struct shared_access access = {.event = event};
        size_t first = accesses.count > MOST_COMPARED ? accesses.count - MOST_COMPARED : 0;
        bool has_race = false;
        for (size_t index = first; index < accesses.count && !has_race; index++)
            has_race = check_pair(run, block, &accesses.items[index], &access, readers);
        /* The barrier that is missing here would end all that came before. */
        if (has_race) accesses.count = 0;
        array_push(run->arena, &accesses, access);
    }
}
