/* Shared memory that one warp writes and another reads, with nothing between that could make them meet. */
#include "analysis/semantics/execution/lanes.h"

#include "analysis/compilers/toolchain/gpu_limits.h"

/* An access is compared with this many earlier ones, so that the cost is linear. */
enum { MOST_COMPARED = 48, TABLE_SIZE = 2 * MOST_THREADS_IN_BLOCK };

struct shared_access {
    const struct event *event;
    bool is_evaluated, is_anywhere;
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
        /* An atomic operation at a place that only the data chooses, as in a histogram, can be on any byte. */
        unsigned traits = access->event->address->traits;
        access->is_anywhere =
            access->event->kind == EVENT_ATOMIC && traits & BY_THREAD_DATA && !(traits & (BY_THREAD | BY_ARGUMENT));
        if (access->offsets.values || access->is_anywhere)
            access->crowd = crowd_under(block, access->event->guard, NULL);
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

/* Of the first `readers` threads, one in every `stride` is tried. */
static struct witness find_witness(struct block *block, int warp_size, const struct shared_access *write,
                                   const struct shared_access *read, int readers, int stride) {
    if (write->is_anywhere) return (struct witness){.reader = -1};
    for (int writer = warp_size; read->is_anywhere && writer < block->thread_count; writer++)
        if (write->crowd.has[writer] && read->crowd.has[0] && write->offsets.varies) return (struct witness){0, writer};
    if (read->is_anywhere) return (struct witness){.reader = -1};
    struct writers table[TABLE_SIZE] = {0};
    block->work_left -= block->thread_count;
    for (int thread = 0; thread < block->thread_count; thread++)
        if (write->crowd.has[thread])
            writers_of(table, lane_value(write->offsets, thread))->warps |= 1U << (thread / warp_size);
    int64_t size = whole_at(read->event->address)->global->size;
    for (int reader = 0; reader < readers; reader += stride) {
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

/* As with queued work, the earlier access counts only on the paths that are sure to have made it. */
static bool is_sure_to_follow(const struct shared_access *earlier, const struct shared_access *later) {
    return implies(later->event->guard, earlier->crowd.undecided);
}

static bool is_in_next_round(const struct event *earlier, const struct event *later) {
    const struct frame *frame = common_frame(earlier->site.frame, later->site.frame);
    return site_from(later->site, frame).operation <= site_from(earlier->site, frame).operation;
}

/* Two plain writes are left alone, since threads often write one value. */
static bool may_race(const struct event *earlier, const struct event *later) {
    if (!are_nested(earlier->address->object, later->address->object) || earlier->kind == later->kind) return false;
    /* Programs peek at what they are about to change atomically, and signal through volatile variables, on purpose. */
    if (later->kind == EVENT_ATOMIC) return earlier->kind == EVENT_WRITE;
    if (later->site.operation->is_volatile && is_uniform(later->address)) return false;
    if (earlier->kind == EVENT_ATOMIC) return !is_in_next_round(earlier, later);
    return earlier->guard != later->guard || !are_same(earlier->address, later->address);
}

/* Marks what the operation computes from a marked value, or stores it in. Returns true if it does anything else with
 * it. */
static bool passes_value_on(const struct body *body, value_id number, bool *is_marked) {
    const struct operation *operation = operation_at(body, number);
    if (operation->opcode == OP_STORE && operation->a && operation_at(body, operation->a)->opcode == OP_LOCAL) {
        is_marked[operation->a] |= is_marked[operation->b];
        return false;
    }
    if (!is_marked[operation->a] && !is_marked[operation->b]) return false;
    is_marked[number] = true;
    return operation->opcode < OP_CONVERT || operation->opcode > OP_LOAD;
}

/* A read whose value ends in a local that nothing reads is harmless, and the compiler drops it. */
static bool is_read_in_vain(const struct run *run, const struct event *read) {
    const struct frame *frame = read->site.frame;
    if (read->site.operation->opcode != OP_LOAD) return false;
    value_id load = (value_id)(read->site.operation - frame->body->operations.items) + 1;
    bool *is_marked = arena_alloc(run->arena, frame->body->operations.count + 1);
    is_marked[load] = true;
    for (value_id number = 1; number <= frame->body->operations.count; number++) {
        bool is_in_loop =
            number < load && operation_at(frame->body, number)->opcode == OP_LOOP && frame->ends[number] > load;
        if (is_in_loop || (number > load && passes_value_on(frame->body, number, is_marked))) return false;
    }
    return true;
}

/* A reduction within each warp may let its upper lanes read the next warp's part, since only the first lane's result
 * is used. It goes through `volatile`, or else every thread, even the last, writes back below what it has read. */
static bool may_be_warps_reduction(const struct run *run, struct block *block, const struct shared_access *read) {
    if (read->event->kind != EVENT_READ) return false;
    if (read->event->site.operation->is_volatile) return true;
    const struct event *next = read->event;
    while (next != array_last(&run->events) && (next->kind == EVENT_READ || next->kind == EVENT_WARP_CALL)) next++;
    struct shared_access write = {.event = next};
    if (next->kind != EVENT_WRITE || next->guard != read->event->guard ||
        !are_nested(next->address->object, read->event->address->object) || is_in_next_round(read->event, next) ||
        !is_known(block, &write))
        return false;
    int last = block->thread_count - 1;
    return read->crowd.has[last] && lane_value(read->offsets, last) > lane_value(write.offsets, last);
}

static bool check_pair(const struct run *run, struct block *block, struct shared_access *earlier,
                       struct shared_access *later, int readers) {
    if (!may_race(earlier->event, later->event) || !is_known(block, later) || !is_known(block, earlier) ||
        !is_sure_to_follow(earlier, later) || block->work_left < 0)
        return false;
    bool is_write_first = earlier->event->kind == EVENT_WRITE || later->event->kind == EVENT_READ;
    const struct shared_access *write = is_write_first ? earlier : later, *read = is_write_first ? later : earlier;
    int warp_size = warp_size_of(run);
    struct witness witness = find_witness(block, warp_size, write, read, readers, 1);
    if (witness.reader > 0 && may_be_warps_reduction(run, block, read))
        witness = find_witness(block, warp_size, write, read, readers, warp_size);
    if (witness.reader < 0 || is_read_in_vain(run, read->event)) return false;
    struct thread_fault fault = {THREADS_RACE,
                                 .one = id_of_thread(block, is_write_first ? witness.writer : witness.reader),
                                 .other = id_of_thread(block, is_write_first ? witness.reader : witness.writer),
                                 .variable = whole_at(read->event->address)->global,
                                 .value = lane_value(write->offsets, witness.writer),
                                 .is_by_data = read->is_anywhere};
    const struct frame *frame = common_frame(earlier->event->site.frame, later->event->site.frame);
    fault.is_next_round = is_in_next_round(earlier->event, later->event);
    add_thread_fault(run, block, fault, earlier->event, later->event, frame);
    return true;
}

bool is_block_too_large(const struct run *run, struct block *block) {
    struct shared_access last = {0};
    array_each (event, &run->events) {
        if (event->kind == EVENT_BARRIER || event->kind == EVENT_UNSEEN) break;
        struct shared_access write = {.event = event};
        if (event->kind != EVENT_WRITE || event->is_vague || whole_at(event->address)->kind != OBJECT_SHARED ||
            !is_known(block, &write) || !write.offsets.varies)
            continue;
        bool is_same_array = last.event && last.event->address->object == event->address->object;
        if (is_same_array && find_witness(block, warp_size_of(run), &last, &write, block->thread_count, 1).reader >= 0)
            return true;
        last = write;
    }
    return false;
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
