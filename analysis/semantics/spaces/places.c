/* Which of a program's functions and errors are at a place. */
#include "analysis/semantics/spaces/program.h"

static int liveliness(const struct node *node) {
    return is_reached(node, REACH_DEVICE) + is_reached(node, REACH_NAMED) + !is_pattern(node->function);
}

/* Of two functions around a place, says whether the first describes it better. */
static bool is_preferred(const struct node *node, const struct node *other) {
    uint32_t end = node->function->extent.end, other_end = other->function->extent.end;
    if (end != other_end) return end < other_end;
    return liveliness(node) != liveliness(other) ? liveliness(node) > liveliness(other) : node->index < other->index;
}

/* A template can have thousands of instantiations. They are neighbours among the nodes, and one stands for all. */
static void index_extents(struct arena *arena, struct program *program) {
    array_each (node, &program->nodes) {
        const struct function *function = (*node)->function;
        if (!is_non_system(function->place)) break;
        if (is_implicit(function) || function->is_builtin) continue;
        struct indexed_place *last = program->extents.entries.count ? array_last(&program->extents.entries) : NULL;
        if (!last || !same_start(last->place, function->extent) || last->place.end != function->extent.end)
            place_index_add(arena, &program->extents, function->extent, *node);
        else if (is_preferred(*node, last->item))
            last->item = *node;
    }
    place_index_sort(&program->extents);
}

void index_places(struct arena *arena, struct program *program) {
    index_extents(arena, program);
    if (!program->facts->errors.count) return;
    program->errors_by_start = facts_errors_by_start(arena, program->facts);
    array_each (node, &program->nodes) {
        struct place body = (*node)->function->body;
        place_index_add(arena, &program->bodies, body, *node);
        /* An instantiation that an error has cost its body is known only by its template. */
        struct place written = (*node)->pattern ? (*node)->pattern->function->body : body;
        if (!same_start(written, body) || written.end != body.end)
            place_index_add(arena, &program->bodies, written, *node);
    }
    place_index_sort(&program->bodies);
}

const struct node *node_around(const struct program *program, struct place place) {
    const struct node *best = NULL;
    each_overlap (entry, &program->extents, first_byte_of(place))
        if (!best || is_preferred(entry->item, best)) best = entry->item;
    return best;
}

bool has_error_within(const struct program *program, struct place extent) {
    return place_index_find(&program->errors_by_start, extent, NULL) != NULL;
}

bool has_error_at(const struct program *program, struct place place) {
    if (place.file) return has_error_within(program, first_byte_of(place));
    array_each (error, &program->facts->errors)
        if (same_start(error->place, place)) return true;
    return false;
}
