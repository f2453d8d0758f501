#include "server/lsp/hierarchy.h"

enum { MOST_INSTANTIATIONS_LISTED = 4 };

/* A tie is a call, with the function at its far end. */
struct tie {
    struct known_function *function;
    const struct known_call *call;
};
typedef ARRAY(struct tie) tie_list;

static void add_callees(struct graph_view *view, const struct known_function *function, tie_list *ties) {
    struct arena *arena = &view->places.arena;
    for (const struct known_call *call = function->calls; call < function->calls + function->call_count; call++) {
        if (call->kind == CALL_IS_OVERRIDE) continue;
        known_functions callees = {0};
        array_push(arena, &callees, project_graph_definition(view->graph, call->callee));
        if (call->kind == CALL_IS_VIRTUAL) project_graph_overriders(view->graph, arena, call->callee, &callees);
        array_each (callee, &callees) array_push(arena, ties, (struct tie){*callee, call});
    }
}

static int compare_ties(const void *one, const void *other) {
    const struct tie *a = one, *b = other;
    if (a->function->origin != b->function->origin) return compare_numbers(a->function->origin, b->function->origin);
    if (a->function->key != b->function->key) return compare_numbers(a->function->key, b->function->key);
    return compare_numbers(a->function->fingerprint, b->function->fingerprint);
}

static int compare_calls(const void *one, const void *other) {
    return compare_numbers((*(const struct known_call *const *)one)->begin,
                           (*(const struct known_call *const *)other)->begin);
}

static struct relative relative_of(struct arena *arena, const struct tie *first, const struct tie *end) {
    struct relative relative = {0};
    for (const struct tie *tie = first; tie < end; tie++) {
        if (tie == first || tie->function != tie[-1].function) array_push(arena, &relative.functions, tie->function);
        array_push(arena, &relative.calls, tie->call);
        relative.is_launch |= tie->call->kind == CALL_IS_LAUNCH;
        relative.is_virtual |= tie->call->kind == CALL_IS_VIRTUAL;
        relative.is_address |= tie->call->kind == CALL_IS_ADDRESS;
        relative.is_wrong_side |= tie->call->is_wrong_side;
    }
    array_sort(&relative.calls, compare_calls);
    const struct known_call *last = NULL;
    array_retain(call, &relative.calls, (!last || last->begin != (*call)->begin) && (last = *call));
    return relative;
}

static size_t count_keys(const struct tie *first, const struct tie *end) {
    size_t count = 0;
    for (const struct tie *tie = first; tie < end; tie++)
        count += tie == first || tie->function->key != tie[-1].function->key;
    return count;
}

/* The ties all lead to one written function. */
static void add_relatives(struct arena *arena, relative_list *relatives, const struct tie *first,
                          const struct tie *end) {
    size_t count = count_keys(first, end);
    bool is_template = first->function->traits & (TRAIT_INSTANTIATION | TRAIT_TEMPLATE);
    if (count > MOST_INSTANTIATIONS_LISTED || !is_template) {
        array_push(arena, relatives, relative_of(arena, first, end));
        array_last(relatives)->instantiation_count = is_template ? count : 0;
        return;
    }
    for (const struct tie *next = first; first < end; first = next) {
        while (next < end && next->function->key == first->function->key) next++;
        array_push(arena, relatives, relative_of(arena, first, next));
    }
}

/* A template says nothing that its instantiations do not. */
static void drop_instantiated_templates(struct arena *arena, tie_list *ties) {
    struct map instantiated = {0};
    array_each (tie, ties)
        if (!(tie->function->traits & TRAIT_TEMPLATE))
            map_first_sight(arena, &instantiated, &tie->function->origin, sizeof(uint64_t));
    array_retain(tie, ties,
                 !(tie->function->traits & TRAIT_TEMPLATE) ||
                     !map_get(&instantiated, &tie->function->origin, sizeof(uint64_t)));
}

static int by_definition(const void *one, const void *other) {
    const struct known_function *a = ((const struct relative *)one)->functions.items[0],
                                *b = ((const struct relative *)other)->functions.items[0];
    if (a->file != b->file) return strcmp(a->file, b->file);
    return a->name_begin != b->name_begin ? compare_numbers(a->name_begin, b->name_begin)
                                          : compare_numbers(a->key, b->key);
}

static int by_first_call(const void *one, const void *other) {
    int order = compare_calls((const void *)((const struct relative *)one)->calls.items,
                              (const void *)((const struct relative *)other)->calls.items);
    return order ? order : by_definition(one, other);
}

relative_list find_relatives(struct graph_view *view, const known_functions *functions, enum direction direction) {
    struct arena *arena = &view->places.arena;
    tie_list ties = {0};
    known_calls calls = {0};
    array_each (function, functions) {
        if (direction == TO_CALLERS)
            project_graph_callers(view->graph, arena, *function, &calls);
        else
            add_callees(view, *function, &ties);
    }
    array_each (call, &calls) array_push(arena, &ties, (struct tie){(*call)->caller, *call});
    drop_instantiated_templates(arena, &ties);
    array_sort(&ties, compare_ties);
    relative_list relatives = {0};
    for (size_t first = 0, next = 0; first < ties.count; first = next) {
        while (next < ties.count && ties.items[next].function->origin == ties.items[first].function->origin) next++;
        add_relatives(arena, &relatives, ties.items + first, ties.items + next);
    }
    array_sort(&relatives, direction == TO_CALLERS ? by_definition : by_first_call);
    return relatives;
}
