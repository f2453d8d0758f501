#include "analysis/ide/project_graph.h"

#include "support/hash.h"
#include "support/map.h"
#include "support/path.h"

enum {
    BUCKET_COUNT = 1 << 16,
    MOST_FINGERPRINT_ROUNDS = 32,
    MOST_OVERRIDES_FOLLOWED = 4096, /* which also ends a cycle in a graph that makes no sense */
};

LIST_HEAD(bucket, known_function);

/* A `struct map` cannot forget a key, so the functions are in chains of their own. */
struct project_graph {
    struct arena arena;
    struct map paths;
    size_t bytes;
    uint64_t units_added;
    uint32_t searches;
    struct bucket by_key[BUCKET_COUNT], by_origin[BUCKET_COUNT];
};

/* The loops declare `item` as each function that has the key, or the origin. */
#define each_with(field, item, graph, value)                                                                           \
    for (struct known_function * (item) = LIST_FIRST(&(graph)->by_##field[(value) % BUCKET_COUNT]); (item);            \
         (item) = LIST_NEXT(item, with_##field))                                                                       \
        if ((item)->field == (value))

#define each_use(item, function)                                                                                       \
    for (const struct known_call *(item) = LIST_FIRST(&(function)->uses); (item); (item) = LIST_NEXT(item, link))

struct project_graph *project_graph_new(void) { return must_calloc(sizeof(struct project_graph)); }

void project_graph_free(struct project_graph *graph) {
    if (!graph) return;
    arena_release(&graph->arena);
    free(graph);
}

size_t project_graph_bytes(const struct project_graph *graph) { return graph->bytes; }

uint32_t project_graph_begin_search(struct project_graph *graph) { return ++graph->searches; }

/* One unit on its way into the graph. */
struct addition {
    struct project_graph *graph;
    const struct call_graph *calls;
    uint64_t program;
    const char **files;
    size_t *first_calls;    /* for each function, and then the number of calls */
    uint64_t *fingerprints; /* 0 until it is known */
};

static uint64_t program_of(const struct addition *addition, const struct graph_function *function) {
    return function->traits & (TRAIT_UNDEFINED | TRAIT_IN_SOURCE) ? addition->program : 0;
}

/* Returns 0 while that of a callee is unknown. */
static uint64_t fingerprint_of(const struct addition *addition, size_t index) {
    const struct graph_function *function = &addition->calls->functions.items[index];
    const uint64_t own[] = {function->key,
                            (uintptr_t)addition->files[function->span.file],
                            (uintptr_t)addition->files[function->declaring_file],
                            function->span.begin,
                            function->begin,
                            function->end,
                            function->space,
                            function->traits,
                            program_of(addition, function)};
    uint64_t hash = hash_string(hash_bytes(0, own, sizeof own), function->name);
    for (size_t next = addition->first_calls[index]; next < addition->first_calls[index + 1]; next++) {
        const struct graph_call *call = &addition->calls->calls.items[next];
        uint64_t callee = call->callee == index ? 1 : addition->fingerprints[call->callee];
        if (!callee) return 0;
        const uint64_t facts[] = {callee, call->span.begin, call->kind, call->sides, call->is_wrong_side};
        hash = hash_bytes(hash, facts, sizeof facts);
    }
    return hash | 1;
}

/* A function that leads to a cycle of calls gets no fingerprint from its callees, and is shared with no other unit. */
static void find_fingerprints(const struct addition *addition) {
    size_t count = addition->calls->functions.count;
    bool has_progressed = true;
    for (unsigned round = 0; round < MOST_FINGERPRINT_ROUNDS && has_progressed; round++) {
        has_progressed = false;
        for (size_t step = 0; step < count; step++) {
            size_t index = round % 2 ? step : count - 1 - step;
            if (addition->fingerprints[index]) continue;
            addition->fingerprints[index] = fingerprint_of(addition, index);
            has_progressed |= addition->fingerprints[index] != 0;
        }
    }
    for (size_t index = 0; index < count; index++)
        if (!addition->fingerprints[index])
            addition->fingerprints[index] = hash_number(addition->graph->units_added, index);
}

static size_t size_of(size_t call_count, const char *name, const char *arguments) {
    return sizeof(struct known_function) + (call_count * sizeof(struct known_call)) + strlen(name) + 1 +
           (arguments ? strlen(arguments) + 1 : 0);
}

static struct known_function *new_function(const struct addition *addition, size_t index) {
    const struct graph_function *given = &addition->calls->functions.items[index];
    size_t call_count = addition->first_calls[index + 1] - addition->first_calls[index];
    size_t size = size_of(call_count, given->name, given->arguments), name_size = strlen(given->name) + 1;
    struct known_function *function = must_calloc(size);
    *function = (struct known_function){
        .key = given->key,
        .fingerprint = addition->fingerprints[index],
        .program = program_of(addition, given),
        .file = addition->files[given->span.file],
        .declaring_file = addition->files[given->declaring_file],
        .name_begin = given->span.begin,
        .name_end = given->span.end,
        .begin = given->begin,
        .end = given->end,
        .space = (uint16_t)given->space,
        .traits = (uint16_t)given->traits,
        .call_count = (uint32_t)call_count,
    };
    char *strings = (char *)(function->calls + call_count);
    function->name = memcpy(strings, given->name, name_size);
    if (given->arguments)
        function->arguments = memcpy(strings + name_size, given->arguments, strlen(given->arguments) + 1);
    /* All that one macro expands to has the same place, so the name counts too. */
    const uint64_t place[] = {(uintptr_t)function->file, function->name_begin, function->traits & TRAIT_LIBRARY_KERNEL};
    function->origin = hash_string(hash_bytes(0, place, sizeof place), function->name);
    struct project_graph *graph = addition->graph;
    LIST_INSERT_HEAD(&graph->by_key[function->key % BUCKET_COUNT], function, with_key);
    LIST_INSERT_HEAD(&graph->by_origin[function->origin % BUCKET_COUNT], function, with_origin);
    graph->bytes += size;
    return function;
}

static struct known_function *shared_or_new_function(const struct addition *addition, size_t index) {
    each_with (key, known, addition->graph, addition->calls->functions.items[index].key)
        if (known->fingerprint == addition->fingerprints[index]) return known;
    return new_function(addition, index);
}

static void link_calls(const struct addition *addition, const struct graph_unit *unit, size_t index) {
    struct known_function *caller = unit->functions[index];
    for (size_t next = 0; next < caller->call_count; next++) {
        const struct graph_call *given = &addition->calls->calls.items[addition->first_calls[index] + next];
        struct known_call *call = &caller->calls[next];
        bool has_text = given->span.end && addition->files[given->span.file] == caller->file;
        struct span span = has_text ? given->span : (struct span){.begin = caller->name_begin, caller->name_end};
        *call = (struct known_call){.caller = caller,
                                    .callee = unit->functions[given->callee],
                                    .begin = span.begin,
                                    .length = span.end - span.begin > UINT16_MAX ? 0 : span.end - span.begin,
                                    .kind = given->kind,
                                    .sides = given->sides,
                                    .is_wrong_side = given->is_wrong_side};
        LIST_INSERT_HEAD(&call->callee->uses, call, link);
    }
}

static const char *interned(struct project_graph *graph, const char *path) {
    void **slot = map_slot(&graph->arena, &graph->paths, path, strlen(path));
    if (!*slot) *slot = arena_string(&graph->arena, path);
    return *slot;
}

struct graph_unit project_graph_add(struct project_graph *graph, const struct call_graph *calls, uint64_t program) {
    struct arena scratch = {0};
    size_t count = calls->functions.count;
    struct addition addition = {graph,
                                calls,
                                program,
                                (const char **)arena_alloc(&scratch, calls->files.count * sizeof(char *)),
                                arena_alloc(&scratch, (count + 1) * sizeof(size_t)),
                                arena_alloc(&scratch, count * sizeof(uint64_t))};
    array_each (path, &calls->files) addition.files[path - calls->files.items] = interned(graph, *path);
    array_each (call, &calls->calls) addition.first_calls[call->caller + 1]++;
    for (size_t index = 0; index < count; index++) addition.first_calls[index + 1] += addition.first_calls[index];
    graph->units_added++;
    find_fingerprints(&addition);

    struct graph_unit unit = {(struct known_function **)must_calloc(count * sizeof(struct known_function *)), count};
    graph->bytes += count * sizeof(struct known_function *);
    for (size_t index = 0; index < count; index++) unit.functions[index] = shared_or_new_function(&addition, index);
    for (size_t index = 0; index < count; index++)
        if (unit.functions[index]->unit_count++ == 0) link_calls(&addition, &unit, index);
    arena_release(&scratch);
    return unit;
}

void project_graph_remove(struct project_graph *graph, struct graph_unit *unit) {
    size_t unused = 0;
    for (size_t index = 0; index < unit->count; index++) {
        struct known_function *function = unit->functions[index];
        if (--function->unit_count > 0) continue;
        for (size_t next = 0; next < function->call_count; next++) LIST_REMOVE(&function->calls[next], link);
        LIST_REMOVE(function, with_key);
        LIST_REMOVE(function, with_origin);
        graph->bytes -= size_of(function->call_count, function->name, function->arguments);
        unit->functions[unused++] = function;
    }
    /* A call is unlinked from its callee, so none may be freed before all have been unlinked. */
    for (size_t index = 0; index < unused; index++) free(unit->functions[index]);
    graph->bytes -= unit->count * sizeof(struct known_function *);
    free((void *)unit->functions);
    *unit = (struct graph_unit){0};
}

struct known_function *graph_unit_find(const struct graph_unit *unit, uint64_t key) {
    for (size_t index = 0; index < unit->count; index++)
        if (unit->functions[index]->key == key) return unit->functions[index];
    return NULL;
}

static bool is_definition_for_others(const struct known_function *function) {
    return !(function->traits & (TRAIT_UNDEFINED | TRAIT_INTERNAL | TRAIT_SYSTEM));
}

static bool share_folder(const char *path, const char *other) {
    ptrdiff_t length = path_name(path) - path;
    return length == path_name(other) - other && memcmp(path, other, (size_t)length) == 0;
}

/* Which targets link which libraries is not known, and many programs of one project may define the same name. So a
 * definition in another target needs some sign that it is the one meant. */
enum likelihood { IN_SAME_PROGRAM, BEHIND_SAME_HEADER, NOT_RULED_OUT, UNRELATED };

static enum likelihood likelihood_of(const struct known_function *declared, const struct known_function *defined) {
    if (declared->program && declared->program == defined->program) return IN_SAME_PROGRAM;
    if (declared->declaring_file == defined->declaring_file) return BEHIND_SAME_HEADER;
    bool may_be_linked = !declared->program || !defined->program || share_folder(declared->file, defined->file);
    return may_be_linked ? NOT_RULED_OUT : UNRELATED;
}

static bool is_likelier(const struct known_function *declared, const struct known_function *one,
                        const struct known_function *other) {
    enum likelihood first = likelihood_of(declared, one), second = other ? likelihood_of(declared, other) : UNRELATED;
    if (first != second || !other) return first < second;
    int order = compare_numbers(path_distance(declared->file, one->file), path_distance(declared->file, other->file));
    return (order ? order : strcmp(one->file, other->file)) < 0;
}

struct known_function *project_graph_definition(const struct project_graph *graph, struct known_function *function) {
    if (!(function->traits & TRAIT_UNDEFINED) || function->traits & TRAIT_INTERNAL) return function;
    struct known_function *best = NULL;
    each_with (key, each, graph, function->key)
        if (is_definition_for_others(each) && is_likelier(function, each, best)) best = each;
    return best ? best : function;
}

void project_graph_variants(const struct project_graph *graph, struct arena *arena, uint64_t key, const char *file,
                            known_functions *found) {
    const char *known = map_get_string(&graph->paths, file);
    each_with (key, each, graph, key)
        if (each->file == known) array_push(arena, found, each);
}

known_functions project_graph_written(const struct project_graph *graph, struct arena *arena,
                                      struct known_function *function) {
    known_functions found = {0};
    uint64_t origin = project_graph_definition(graph, function)->origin;
    each_with (origin, each, graph, origin) array_push(arena, &found, each);
    return found;
}

/* Returns whether another unit's `other` is the same function. */
static bool stands_for(const struct project_graph *graph, struct known_function *other,
                       const struct known_function *function) {
    return other->file == function->file || project_graph_definition(graph, other)->file == function->file;
}

static void add_virtual_callers(const struct project_graph *graph, struct arena *arena,
                                const struct known_function *function, known_calls *calls) {
    known_functions bases = {0};
    for (size_t next = 0; next < MOST_OVERRIDES_FOLLOWED; function = bases.items[next++]) {
        for (const struct known_call *call = function->calls; call < function->calls + function->call_count; call++)
            if (call->kind == CALL_IS_OVERRIDE) array_push(arena, &bases, call->callee);
        if (next == bases.count) break;
    }
    array_each (base, &bases)
        each_with (key, variant, graph, (*base)->key) {
            if (variant->declaring_file != (*base)->declaring_file) continue;
            each_use (call, variant)
                if (call->kind == CALL_IS_VIRTUAL) array_push(arena, calls, call);
        }
}

static void add_calls_of(struct arena *arena, const struct known_function *function, known_calls *calls) {
    each_use (call, function)
        if (call->kind != CALL_IS_OVERRIDE) array_push(arena, calls, call);
}

void project_graph_callers(const struct project_graph *graph, struct arena *arena,
                           const struct known_function *function, known_calls *calls) {
    add_calls_of(arena, function, calls);
    add_virtual_callers(graph, arena, function, calls);
    if (!is_definition_for_others(function)) return;
    each_with (key, other, graph, function->key)
        if (other->traits & TRAIT_UNDEFINED && stands_for(graph, other, function)) add_calls_of(arena, other, calls);
}

void project_graph_overriders(const struct project_graph *graph, struct arena *arena,
                              const struct known_function *function, known_functions *found) {
    for (size_t next = found->count; found->count < MOST_OVERRIDES_FOLLOWED; function = found->items[next++]) {
        each_with (key, variant, graph, function->key) {
            if (variant->declaring_file != function->declaring_file) continue;
            each_use (call, variant)
                if (call->kind == CALL_IS_OVERRIDE) array_push(arena, found, call->caller);
        }
        if (next == found->count) break;
    }
}
