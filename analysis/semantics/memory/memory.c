/* Which functions are walked, in which order, and what is kept of the walks. */
#include "analysis/semantics/memory/walk.h"

#include "analysis/compilers/libraries/names.h"

/* A function whose callees are being summarized. */
struct visit {
    struct callee function;
    size_t next_step;
};

static void **summary_slot(struct mapping *mapping, struct callee function) {
    return map_slot(mapping->arena, &mapping->summaries[function.side], &function.node->function->key,
                    sizeof(fact_key));
}

/* Code that both sides run is innocent of what its types say of one side. */
static bool is_at_fault(const struct mapping *mapping, struct callee function) {
    const struct node *node = function.node;
    if (!node->is_users) return false;
    const struct node *other =
        program_node(mapping->programs[function.side == PASS_HOST ? PASS_DEVICE : PASS_HOST], node->function->key);
    if (function.side == PASS_DEVICE)
        return is_reached(node, REACH_DEVICE) &&
               !(other && is_callable_on_host(other) && is_reached(other, REACH_HOST));
    if (node->compiled_as == SPACE_HOST) return true;
    return is_reached(node, REACH_HOST) && !(other && is_reached(other, REACH_DEVICE));
}

static void walk_function(struct mapping *mapping, struct callee function) {
    struct walk walk = {mapping, mapping->arena, .node = function.node, .flow = function.node->function->flow,
                        .side = function.side};
    walk_flow(&walk);
    const struct summary *summary = summarize(&walk);
    *summary_slot(mapping, function) = (void *)summary;
    add_contracts(&walk, summary);
    if (is_at_fault(mapping, function)) keep_faults(&walk);
    arena_release(&walk.scratch);
}

/* With a stack of its own, since calls nest deeper than the thread's would allow. A function that is still on it has
 * no summary, so recursion is unknown code. */
static void walk_callees_first(struct mapping *mapping, struct map seen[PASS_COUNT], struct callee root) {
    ARRAY(struct visit) stack = {0};
    struct arena scratch = {0};
    for (struct callee next = root;;) {
        if (next.node && map_first_sight(mapping->arena, &seen[next.side], &next.node->function->key, sizeof(fact_key)))
            array_push(&scratch, &stack, (struct visit){.function = next});
        if (!stack.count) break;
        struct visit *visit = array_last(&stack);
        const struct flow *flow = visit->function.node->function->flow;
        next = (struct callee){0};
        if (visit->next_step < flow->steps.count) {
            next = callee_of_step(mapping, visit->function.side, &flow->steps.items[visit->next_step++]);
        } else {
            walk_function(mapping, visit->function);
            stack.count--;
        }
    }
    arena_release(&scratch);
}

static bool is_root(const struct node *node, enum pass side, fact_key subject) {
    const struct function *function = node->function;
    if (!function->flow || !node->is_users) return false;
    if (side == PASS_HOST)
        return node->compiled_as == SPACE_HOST || is_reached(node, REACH_HOST) ||
               (function->place.file == subject && has_host_side(node->compiled_as) && !node->lambda);
    return is_reached(node, REACH_DEVICE) || (function->place.file == subject && has_device_side(node->compiled_as));
}

/* What a lambda's body names may be what was captured. */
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
    if (sighting.memory.kind == MEMORY_ELSEWHERE || (mapping->registers_unknown && sighting.memory.kind == MEMORY_HOST))
        sighting.memory.kind = MEMORY_UNKNOWN;
    return sighting;
}

static bool may_be_registered(const struct memory_fault *fault) {
    return fault->memory.kind == MEMORY_HOST && fault->memory.source != SOURCE_TEMPORARY &&
           assumes_separate_memory(fault->need.kind);
}

struct memory_map map_memory(struct arena *arena, const struct program *host, const struct program *device,
                             fact_key subject) {
    struct mapping mapping = {arena, .programs = {[PASS_HOST] = host, [PASS_DEVICE] = device}};
    array_each (node, &host->nodes)
        mapping.has_own_new |= (*node)->function->has_body && (*node)->is_users &&
                               (*node)->function->kind == FUNCTION_FREE &&
                               library_traits((*node)->function->name) & LIBRARY_ALLOCATION_FUNCTION;
    struct map seen[PASS_COUNT] = {0};
    for (enum pass side = 0; side < PASS_COUNT; side++)
        array_each (node, &mapping.programs[side]->nodes)
            if (is_root(*node, side, subject)) walk_callees_first(&mapping, seen, (struct callee){*node, side});
    array_each (pending, &mapping.sightings)
        array_push(arena, &mapping.map.sightings, finish_sighting(&mapping, *pending));
    size_t kept = 0;
    array_each (fault, &mapping.map.faults)
        if (!mapping.registers_unknown || !may_be_registered(fault)) mapping.map.faults.items[kept++] = *fault;
    mapping.map.faults.count = kept;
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
