#include "analysis/semantics/execution/lanes.h"

/* This is in values, of which a term has one for each thread. */
enum { WORK_FOR_BLOCK = 400 * 1024 };

struct block *new_block(const struct run *run, const int extent[AXIS_COUNT], const int64_t size[AXIS_COUNT],
                        enum bound_reading bounds) {
    struct block *block = arena_new(run->arena, struct block);
    *block = (struct block){run->arena, .bounds = bounds, .thread_count = extent[0] * extent[1] * extent[2],
                            .work_left = WORK_FOR_BLOCK};
    memcpy(block->extent, extent, sizeof block->extent);
    memcpy(block->size, size, sizeof block->size);
    return block;
}

struct block *first_thread_of(const struct run *run) {
    return new_block(run, (const int[AXIS_COUNT]){1, 1, 1}, run->shape.block, INSIDE_ALL_BOUNDS);
}

struct thread_id id_of_thread(const struct block *block, int thread) {
    return (struct thread_id){{thread % block->extent[0], thread / block->extent[0] % block->extent[1],
                               thread / (block->extent[0] * block->extent[1])}};
}

unsigned axes_of(const struct block *block) { return block->extent[2] > 1 ? 3 : block->extent[1] > 1 ? 2 : 1; }

static int64_t *new_values(struct block *block, struct lanes *lanes) {
    int count = lanes->varies ? block->thread_count : 1;
    int64_t *values = arena_alloc(block->arena, (size_t)count * sizeof *values);
    block->work_left -= count;
    lanes->values = values;
    return values;
}

static struct lanes lanes_of_coordinate(struct block *block, uint64_t key) {
    unsigned axis = key % AXIS_COUNT;
    enum coordinate coordinate = (enum coordinate)(key / AXIS_COUNT);
    struct lanes lanes = {.varies = coordinate == THREAD_INDEX && block->extent[axis] > 1};
    if (coordinate == BLOCK_INDEX) lanes.values = &block->index[axis];
    if (coordinate == BLOCK_SIZE && block->size[axis] != NOT_KNOWN) lanes.values = &block->size[axis];
    int64_t *values = coordinate == THREAD_INDEX ? new_values(block, &lanes) : NULL;
    for (int thread = 0; lanes.varies && thread < block->thread_count; thread++)
        values[thread] = id_of_thread(block, thread).index[axis];
    return lanes;
}

static bool is_zero_in_all(struct lanes lanes) { return lanes.values && !lanes.varies && !*lanes.values; }

static struct lanes lanes_of_operation(struct block *block, const struct term *term) {
    struct lanes a = lanes_of(block, term->a), b = term->b ? lanes_of(block, term->b) : a;
    if (term->opcode == OP_MULTIPLY && (is_zero_in_all(a) || is_zero_in_all(b))) return is_zero_in_all(a) ? a : b;
    struct lanes lanes = {.varies = a.varies || b.varies};
    if (!a.values || !b.values) return (struct lanes){0};
    int64_t *values = new_values(block, &lanes);
    for (int thread = 0; thread < (lanes.varies ? block->thread_count : 1); thread++)
        if (!compute(term->opcode, term->type, term->a->type, lane_value(a, thread), lane_value(b, thread),
                     &values[thread]))
            return (struct lanes){0};
    return lanes;
}

static struct lanes lanes_of_choice(struct block *block, const struct term *term) {
    struct lanes condition = lanes_of(block, term->condition);
    if (!condition.values) return condition;
    if (!condition.varies) return lanes_of(block, *condition.values ? term->a : term->b);
    struct lanes a = lanes_of(block, term->a), b = lanes_of(block, term->b), lanes = {.varies = true};
    if (!a.values || !b.values) return (struct lanes){0};
    int64_t *values = new_values(block, &lanes);
    for (int thread = 0; thread < block->thread_count; thread++)
        values[thread] = lane_value(condition.values[thread] ? a : b, thread);
    return lanes;
}

struct lanes lanes_of(struct block *block, const struct term *term) {
    if (is_constant(term)) return (struct lanes){block, .values = &term->constant};
    if (!is_integer(term->type) || term->kind == TERM_UNKNOWN || block->work_left < 0) return (struct lanes){0};
    if (term->lanes && term->lanes->block == block) return *term->lanes;
    struct lanes *lanes = arena_new(block->arena, struct lanes);
    *lanes = term->kind == TERM_COORDINATE ? lanes_of_coordinate(block, (uint64_t)term->constant)
             : term->kind == TERM_CHOICE   ? lanes_of_choice(block, term)
                                           : lanes_of_operation(block, term);
    lanes->block = block;
    ((struct term *)term)->lanes = lanes;
    return *lanes;
}

struct bound_test {
    const struct term *index; /* NULL if the condition is no bound test */
    bool passes_inside;
    bool may_be_aligned; /* the bound may always lie between two warps */
};

static struct bound_test as_bound_test(const struct term *condition) {
    bool is_negated = condition->kind == TERM_OPERATION && condition->opcode == OP_NOT;
    if (is_negated) condition = condition->a;
    if (condition->kind != TERM_OPERATION || !is_ordering(condition->opcode) || condition->traits & BY_THREAD_DATA)
        return (struct bound_test){0};
    bool is_index_first = is_uniform(condition->b);
    const struct term *bound = is_index_first ? condition->b : condition->a;
    if (!is_uniform(bound) || !(bound->traits & BY_ARGUMENT)) return (struct bound_test){0};
    bool is_less = condition->opcode == OP_LESS || condition->opcode == OP_LESS_EQUAL;
    return (struct bound_test){is_index_first ? condition->a : condition->b, (is_less == is_index_first) != is_negated,
                               bound->traits & BY_MULTIPLE || unconverted(bound)->kind != TERM_UNKNOWN};
}

static bool cut_at_bound(struct block *block, struct bound_test test, bool *has) {
    struct lanes index = lanes_of(block, test.index);
    if (!index.values || !index.varies || test.may_be_aligned) return false;
    int64_t least = INT64_MAX;
    for (int thread = 0; thread < block->thread_count; thread++)
        if (index.values[thread] < least) least = index.values[thread];
    for (int thread = 0; thread < block->thread_count; thread++)
        has[thread] &= (index.values[thread] == least) == test.passes_inside;
    return true;
}

/* Returns false if it is not known which threads pass. */
static bool apply_unknown_condition(struct block *block, const struct guard *guard, struct crowd *crowd, bool *has) {
    const struct term *condition = guard->condition;
    if (condition->traits & BY_LIMITED) return false;
    if (is_uniform(condition) && !crowd->undecided) crowd->undecided = guard;
    if (is_uniform(condition)) return true;
    struct bound_test test = as_bound_test(condition);
    bool trusts_data = block->bounds == INSIDE_ALL_BOUNDS || block->bounds == INSIDE_KNOWN_BOUNDS;
    if (!test.index) return trusts_data && condition->traits & BY_THREAD_DATA;
    if (block->bounds == INSIDE_KNOWN_BOUNDS) return false;
    /* A bound on the index within the block may well be the block's size, or a multiple of it. */
    if (block->bounds != INSIDE_ALL_BOUNDS && !(test.index->traits & BY_BLOCK)) return false;
    if (block->bounds == ACROSS_BOUNDS) return crowd->is_cut_by_bound = cut_at_bound(block, test, has);
    return test.passes_inside;
}

struct crowd crowd_under(struct block *block, const struct guard *guard, const struct guard *given) {
    bool *has = arena_alloc(block->arena, (size_t)block->thread_count);
    memset(has, true, (size_t)block->thread_count);
    struct crowd crowd = {.has = has};
    for (; guard && guard != given; guard = guard->outer) {
        struct lanes lanes = lanes_of(block, guard->condition);
        block->work_left -= block->thread_count / 4;
        if (block->work_left < 0) return (struct crowd){0};
        if (lanes.values)
            for (int thread = 0; thread < block->thread_count; thread++) has[thread] &= lane_value(lanes, thread) != 0;
        else if (!apply_unknown_condition(block, guard, &crowd, has))
            return (struct crowd){0};
    }
    return crowd;
}
