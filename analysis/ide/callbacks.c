/* The search goes backwards from each of the project's functions that a library names, since those are few. */
#include "analysis/ide/callbacks.h"

struct vertex {
    ARRAY(struct occurrence) library_uses;
    bool is_used_by_project;
    const struct node *last_searched[2]; /* for which callback it was last visited, before and behind a launch */
};

static bool is_callable_on(const struct node *node, enum pass side) {
    return side == PASS_HOST ? is_callable_on_host(node) : is_callable_on_device(node);
}

bool runs_on_side(struct occurrence occurrence, enum pass side) {
    const struct node *caller = occurrence.node, *callee = callee_of(occurrence);
    bool caller_runs = is_callable_on(caller, side) || (side == PASS_DEVICE && caller->space == SPACE_KERNEL);
    return caller_runs && !is_pattern(caller->function) && is_live(occurrence.use) &&
           (callee->space == SPACE_KERNEL || is_callable_on(callee, side));
}

static const struct node *named_by(const struct node *node, const struct use *use) {
    return is_among(use, NAMING_USES) && is_evaluated(use) && !is_pattern(node->function) ? target_of(node, use) : NULL;
}

static bool has_any_callback(const struct program *program) {
    array_each (node, &program->nodes) {
        if (is_written_in_project(*node)) continue;
        array_each (use, &(*node)->function->uses) {
            const struct node *target = named_by(*node, use);
            if (target && is_written_in_project(target)) return true;
        }
    }
    return false;
}

static struct vertex *reversed_graph(struct arena *arena, const struct program *program) {
    struct vertex *vertices = arena_alloc(arena, program->nodes.count * sizeof *vertices);
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses) {
            const struct node *target = named_by(*node, use);
            if (target && is_written_in_project(*node))
                vertices[target->index].is_used_by_project = true;
            else if (target)
                array_push(arena, &vertices[target->index].library_uses,
                           (struct occurrence){program, *node, .use = use});
        }
    return vertices;
}

callback_list *find_callbacks(struct arena *arena, const struct program *program, enum pass side) {
    callback_list *lists = arena_alloc(arena, program->nodes.count * sizeof *lists);
    if (!has_any_callback(program)) return lists;
    struct vertex *vertices = reversed_graph(arena, program);
    callback_list queue = {0};
    array_each (callback, &program->nodes) {
        if (!is_written_in_project(*callback)) continue;
        queue.count = 0;
        array_push(arena, &queue, (struct callback){*callback, false});
        for (size_t next = 0; next < queue.count; next++) {
            struct callback step = queue.items[next];
            bool is_behind_launch = step.is_behind_launch || (next > 0 && step.function->space == SPACE_KERNEL);
            array_each (user, &vertices[step.function->index].library_uses) {
                struct vertex *vertex = &vertices[user->node->index];
                if (vertex->last_searched[is_behind_launch] == *callback) continue;
                if (!is_behind_launch && !runs_on_side(*user, side)) continue;
                vertex->last_searched[is_behind_launch] = *callback;
                array_push(arena, &queue, (struct callback){user->node, is_behind_launch});
                if (vertex->is_used_by_project)
                    array_push(arena, &lists[user->node->index], (struct callback){*callback, is_behind_launch});
            }
        }
    }
    return lists;
}
