/* Each question is one breadth-first search from a function to its callers, so paths are shortest. */
#include "analysis/ide/reach.h"

#include "support/map.h"

/* This keeps a hover quick where a function has a vast number of callers. */
enum { MOST_FUNCTIONS_SEARCHED = 30000 };

struct reach_search {
    struct arena *arena;
    enum reach_goal goal;
    uint32_t number;
    reacher_list queue;
    struct map roots;
    struct reach_answer answer;
};

static bool is_on_device(enum reach_goal goal) { return goal < ANY_HOST_FUNCTION; }

static bool is_root(const struct known_function *function, enum reach_goal goal) {
    if (is_on_device(goal)) return function->space == SPACE_KERNEL;
    return function->space == SPACE_HOST && !(function->traits & (TRAIT_LIBRARY | TRAIT_LAMBDA));
}

static uint64_t identity_of_root(const struct known_function *function) {
    const struct known_call *launch = launch_of_library(function);
    return function->origin ^ (launch ? launch->caller->origin : 0);
}

static void visit(struct reach_search *search, struct known_function *function, const struct known_call *call,
                  const struct reacher *next) {
    if (function->last_search == search->number) return;
    function->last_search = search->number;
    struct reacher *reacher = arena_new(search->arena, struct reacher);
    *reacher = (struct reacher){function, call, next, next ? next->distance + 1 : 0,
                                next && (next->takes_address || call->kind == CALL_IS_ADDRESS)};
    if (next && is_root(function, search->goal)) {
        uint64_t identity = identity_of_root(function);
        if (map_first_sight(search->arena, &search->roots, &identity, sizeof identity))
            array_push(search->arena, &search->answer.roots, reacher);
        if (search->goal != ALL_HOST_CALLERS) return;
    }
    search->answer.may_grow |= !(function->traits & TRAIT_PRIVATE);
    search->answer.may_run_on_device |= (function->traits & TRAIT_MAY_RUN_ON_DEVICE) != 0;
    array_push(search->arena, &search->queue, reacher);
}

static int compare_places(const char *file, uint32_t offset, const char *other_file, uint32_t other_offset) {
    return file != other_file ? strcmp(file, other_file) : compare_numbers(offset, other_offset);
}

static int nearest_first(const void *one, const void *other) {
    const struct reacher *a = *(const struct reacher *const *)one, *b = *(const struct reacher *const *)other;
    if (a->distance != b->distance) return compare_numbers(a->distance, b->distance);
    return compare_places(a->function->file, a->function->name_begin, b->function->file, b->function->name_begin);
}

/* Of several shortest paths, this order chooses one that does not depend on which unit was added first. */
static int earliest_first(const void *one, const void *other) {
    const struct known_call *a = *(const struct known_call *const *)one, *b = *(const struct known_call *const *)other;
    return compare_numbers(a->begin, b->begin);
}

static bool follows(enum reach_goal goal, const struct known_call *call, const struct reacher *callee) {
    if (call->sides & (is_on_device(goal) ? SPACE_DEVICE : SPACE_HOST)) return true;
    if (goal == ALL_KERNELS && call->is_wrong_side && !callee->next && callee->function->space == SPACE_HOST)
        return !(call->caller->traits & TRAIT_TEMPLATE);
    /* A call that is evaluated when compiling can give a function's address, which is then called at run time. */
    return goal == POSSIBLE_KERNELS && (callee->takes_address || call->kind == CALL_IS_ADDRESS) &&
           call->caller->space & (SPACE_DEVICE | SPACE_KERNEL) && !(call->caller->traits & TRAIT_TEMPLATE);
}

struct reach_answer find_reach(struct project_graph *graph, struct arena *arena, const known_functions *functions,
                               enum reach_goal goal) {
    struct reach_search search = {arena, goal, .number = project_graph_begin_search(graph)};
    array_each (function, functions) visit(&search, *function, NULL, NULL);
    bool wants_one = goal == ANY_KERNEL || goal == ANY_HOST_FUNCTION;
    known_calls calls = {0};
    for (size_t next = 0; next < search.queue.count; next++) {
        search.answer.has_stopped_early = next == MOST_FUNCTIONS_SEARCHED || (wants_one && search.answer.roots.count);
        if (search.answer.has_stopped_early) break;
        const struct reacher *callee = search.queue.items[next];
        calls.count = 0;
        project_graph_callers(graph, arena, callee->function, &calls);
        array_sort(&calls, earliest_first);
        array_each (call, &calls)
            if (follows(goal, *call, callee)) visit(&search, (*call)->caller, *call, callee);
    }
    array_sort(&search.answer.roots, nearest_first);
    return search.answer;
}

static int compare_launches(const void *one, const void *other) {
    const struct known_call *a = *(const struct known_call *const *)one, *b = *(const struct known_call *const *)other;
    return compare_places(a->caller->file, a->begin, b->caller->file, b->begin);
}

known_calls find_launches(const struct project_graph *graph, struct arena *arena, const known_functions *kernel) {
    known_calls all = {0}, launches = {0};
    array_each (variant, kernel) project_graph_callers(graph, arena, *variant, &all);
    array_sort(&all, compare_launches);
    array_each (call, &all) {
        if (call == all.items || compare_launches((const void *)(call - 1), (const void *)call) != 0)
            array_push(arena, &launches, *call);
        /* In a template, it may be only the instantiations that show an address to be launched. */
        if ((*call)->kind == CALL_IS_LAUNCH) *array_last(&launches) = *call;
    }
    return launches;
}
