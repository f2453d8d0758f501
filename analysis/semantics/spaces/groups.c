#include "analysis/semantics/spaces/groups.h"

/* Returns the groups that the key function makes, and says whether they are still to be filled. */
static struct map *groups_for(const struct program *program, uintptr_t key_function, bool *is_new) {
    void **slot = map_slot(program->arena, program->groupings, &key_function, sizeof key_function);
    *is_new = !*slot;
    if (*is_new) *slot = arena_new(program->arena, struct map);
    return *slot;
}

static void *group_of(struct arena *arena, struct map *groups, uint64_t key, size_t list_size) {
    void **slot = map_slot(arena, groups, &key, sizeof key);
    if (!*slot) *slot = arena_alloc(arena, list_size);
    return *slot;
}

const node_list *nodes_with_key(const struct program *program, uint64_t (*key_of)(const struct node *), uint64_t key) {
    bool is_new = false;
    struct map *groups = groups_for(program, (uintptr_t)key_of, &is_new);
    for (size_t index = 0; is_new && index < program->nodes.count; index++) {
        struct node *node = program->nodes.items[index];
        uint64_t own_key = key_of(node);
        node_list *group = own_key ? group_of(program->arena, groups, own_key, sizeof *group) : NULL;
        if (group) array_push(program->arena, group, node);
    }
    return group_of(program->arena, groups, key, sizeof(node_list));
}

const occurrence_list *uses_with_key(const struct program *program, uint64_t (*key_of)(struct occurrence),
                                     uint64_t key) {
    bool is_new = false;
    struct map *groups = groups_for(program, (uintptr_t)key_of, &is_new);
    for (size_t index = 0; is_new && index < program->nodes.count; index++)
        array_each (use, &program->nodes.items[index]->function->uses) {
            struct occurrence occurrence = {program, program->nodes.items[index], .use = use};
            uint64_t own_key = key_of(occurrence);
            occurrence_list *group = own_key ? group_of(program->arena, groups, own_key, sizeof *group) : NULL;
            if (group) array_push(program->arena, group, occurrence);
        }
    return group_of(program->arena, groups, key, sizeof(occurrence_list));
}

static uint64_t key_of_name(struct text name) { return hash_bytes(0, name.bytes, name.length); }
static uint64_t by_name(const struct node *node) { return key_of_name(as_text(unqualified_name(node->function))); }

const node_list *nodes_named(const struct program *program, struct text unqualified) {
    return nodes_with_key(program, by_name, key_of_name(unqualified));
}

static uint64_t by_pattern(const struct node *node) { return node->pattern ? node->pattern->function->key : 0; }

const node_list *instances_of(const struct program *program, const struct node *pattern) {
    return nodes_with_key(program, by_pattern, pattern->function->key);
}

static uint64_t by_variable(struct occurrence occurrence) {
    return occurrence.use->kind == USE_VARIABLE ? occurrence.use->target : 0;
}

const occurrence_list *uses_of_variable(const struct program *program, const struct variable *variable) {
    return uses_with_key(program, by_variable, variable->key);
}

static uint64_t by_written_target(struct occurrence occurrence) {
    return callee_of(occurrence) ? written_key(callee_of(occurrence)) : 0;
}

const occurrence_list *uses_of_function(const struct program *program, const struct node *node) {
    return uses_with_key(program, by_written_target, written_key(node));
}
