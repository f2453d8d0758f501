/* Which functions are interpreted, in which order, and what is kept of the results. */
#include "analysis/semantics/memory/library.h"

#include "analysis/compilers/libraries/names.h"

/* A function whose callees are being summarized. */
struct visit {
    struct callee function;
    size_t next_operation;
};

static void **summary_slot(struct mapping *mapping, struct callee function) {
    return map_slot(mapping->arena, &mapping->summaries[function.pass], &function.node->function->key,
                    sizeof(fact_key));
}

/* Faults are reported only in a function that one side runs. If both run it, it probably chooses its memory at run
 * time. */
static bool runs_on_one_side(const struct mapping *mapping, struct callee function) {
    const struct node *node = function.node;
    const struct node *other =
        program_node(mapping->programs[function.pass == PASS_HOST ? PASS_DEVICE : PASS_HOST], node->function->key);
    if (function.pass == PASS_DEVICE)
        return is_reached(node, REACH_DEVICE) &&
               !(other && is_callable_on_host(other) && is_reached(other, REACH_HOST));
    if (node->compiled_as == SPACE_HOST) return true;
    return is_reached(node, REACH_HOST) && !(other && is_reached(other, REACH_DEVICE));
}

static void interpret_function(struct mapping *mapping, struct callee function) {
    struct frame frame = {mapping,
                          mapping->arena,
                          .node = function.node,
                          .body = function.node->function->lowered_body,
                          .pass = function.pass,
                          .is_at_fault = function.node->is_users && runs_on_one_side(mapping, function)};
    find_store_sets(&frame);
    interpret_body(&frame);
    const struct summary *summary = summarize(&frame);
    *summary_slot(mapping, function) = (void *)summary;
    add_contracts(&frame, summary);
    if (runs_on_one_side(mapping, function)) keep_faults(&frame);
    arena_release(&frame.scratch);
}

/* This keeps a stack of its own, since calls nest deeper than the thread's would allow. A function that is still on it
 * has no summary, so recursion is unknown code. */
static void interpret_callees_first(struct mapping *mapping, struct map seen[PASS_COUNT], struct callee root) {
    ARRAY(struct visit) stack = {0};
    struct arena scratch = {0};
    for (struct callee next = root;;) {
        if (next.node && map_first_sight(mapping->arena, &seen[next.pass], &next.node->function->key, sizeof(fact_key)))
            array_push(&scratch, &stack, (struct visit){.function = next});
        if (!stack.count) break;
        struct visit *visit = array_last(&stack);
        const struct body *body = visit->function.node->function->lowered_body;
        next = (struct callee){0};
        if (visit->next_operation < body->operations.count) {
            next = callee_of_operation(mapping, visit->function.pass, &body->operations.items[visit->next_operation++]);
        } else {
            interpret_function(mapping, visit->function);
            stack.count--;
        }
    }
    arena_release(&scratch);
}

bool is_named_on_host(struct mapping *mapping, fact_key key) {
    if (!mapping->has_listed_names)
        array_each (node, &mapping->programs[PASS_HOST]->nodes)
            array_each (use, &(*node)->function->uses)
                if (is_evaluated(use) &&
                    (use->kind == USE_VARIABLE ? use->reference.access != ACCESS_READ : is_among(use, LINKING_USES)))
                    map_first_sight(mapping->arena, &mapping->names, &use->target, sizeof use->target);
    mapping->has_listed_names = true;
    return map_get(&mapping->names, &key, sizeof key) != NULL;
}

static bool is_root(const struct node *node, enum pass pass, fact_key subject) {
    const struct function *function = node->function;
    if (!function->lowered_body || !node->is_users) return false;
    if (pass == PASS_HOST)
        return node->compiled_as == SPACE_HOST || is_reached(node, REACH_HOST) ||
               (function->place.file == subject && has_host_side(node->compiled_as) && !node->lambda);
    return is_reached(node, REACH_DEVICE) || (function->place.file == subject && has_device_side(node->compiled_as));
}

/* Returns the memory that a lambda captured, if this input of its body is a capture; or NULL. */
static const struct memory *captured_memory(const struct mapping *mapping, const struct node *node,
                                            const struct object *input) {
    if (!node->lambda || input->depth != 2 || !is_closure(input->parent)) return NULL;
    const uint64_t key[] = {(node->function->lambda ? node : node->pattern)->function->key, input->key};
    return map_get(&mapping->captures, key, sizeof key);
}

static struct sighting finish_sighting(const struct mapping *mapping, struct pending_sighting pending) {
    struct sighting sighting = pending.sighting;
    if (pending.object && is_input(pending.object)) {
        const struct memory *captured = captured_memory(mapping, sighting.node, pending.object);
        if (captured) sighting.memory = *captured;
        for (enum need_kind kind = 0; kind < NEED_ELSEWHERE && !sighting.need; kind++)
            sighting.need = need_of(pending.object, kind);
    }
    if (sighting.memory.kind && sighting.memory.kind != MEMORY_ELSEWHERE) sighting.stores = NULL;
    if (sighting.stores && stored_memory(sighting.stores)) sighting.memory = *stored_memory(sighting.stores);
    if (sighting.memory.kind == MEMORY_ELSEWHERE || sighting.memory.kind == MEMORY_UNPLACED ||
        (mapping->registers_unknown && sighting.memory.kind == MEMORY_HOST))
        sighting.memory.kind = MEMORY_UNKNOWN;
    return sighting;
}

static bool may_be_registered(const struct memory_fault *fault) {
    return fault->memory.kind == MEMORY_HOST && fault->memory.source != SOURCE_TEMPORARY &&
           assumes_separate_memory(fault->need.kind);
}

/* A flag may choose where a framework keeps its memory, and generic code has paths for each choice. The user may never
 * set a flag that a library tests. */
static bool may_not_happen(const struct memory_fault *fault, bool shares_pools) {
    if (fault->memory.source == SOURCE_FRAMEWORK)
        return shares_pools || fault->is_under_flag || is_instantiation(fault->node->function) ||
               !fault->node->is_users;
    return fault->is_under_flag && !fault->node->is_users;
}

struct memory_map map_memory(struct arena *arena, const struct program *host, const struct program *device,
                             struct mapped_unit unit) {
    struct mapping mapping = {arena, .programs = {[PASS_HOST] = host, [PASS_DEVICE] = device}, .unit = unit};
    array_each (node, &host->nodes)
        mapping.has_own_new |= (*node)->function->has_body && (*node)->is_users &&
                               (*node)->function->kind == FUNCTION_FREE &&
                               library_traits((*node)->function->name) & LIBRARY_ALLOCATION_FUNCTION;
    struct map seen[PASS_COUNT] = {0};
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        array_each (node, &mapping.programs[pass]->nodes)
            if (is_root(*node, pass, unit.subject))
                interpret_callees_first(&mapping, seen, (struct callee){*node, pass});
    settle_store_sets(&mapping);
    judge_stored_uses(&mapping);
    array_each (set, &mapping.map.store_sets)
        if ((*set)->contents.place.file == unit.subject)
            array_push(arena, &mapping.sightings,
                       (struct pending_sighting){.sighting = {(*set)->contents.place, .stores = *set}});
    array_each (pending, &mapping.sightings)
        array_push(arena, &mapping.map.sightings, finish_sighting(&mapping, *pending));
    array_retain(fault, &mapping.map.faults, !mapping.registers_unknown || !may_be_registered(fault));
    bool shares_pools = may_share_pools(host);
    array_retain(fault, &mapping.map.faults, !may_not_happen(fault, shares_pools));
    array_retain(crossing, &mapping.map.crossings, crossing->node->is_users);
    mapping.map.may_register |= mapping.registers_unknown;
    return mapping.map;
}

bool leaves_this_unused(const struct memory_map *map, const struct node *lambda) {
    return map_get(&map->unused_this, &lambda->function->key, sizeof(fact_key)) != NULL;
}

bool is_parameter_followed(const struct memory_map *map, const struct node *kernel, size_t position) {
    const uint64_t key[] = {kernel->function->key, position + INPUT_FIRST_PARAMETER};
    return map_get(&map->followed_parameters, key, sizeof key) != NULL;
}
