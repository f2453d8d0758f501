/* Which device code outlasts inlining and constant propagation. The assembler and the linker complain only of that. */
#include "analysis/semantics/spaces/program.h"

static const struct survival given_anything = {true, ~(parameter_set)0, ~(parameter_set)0, ~(parameter_set)0};

static bool varies(const struct node *node, struct value value) {
    return value.kind == VALUE_VARYING || value.parameters & node->survival.varying;
}

static bool can_be(const struct node *node, struct value value, bool truth) {
    if (varies(node, value) || value.kind == (truth ? VALUE_NONZERO : VALUE_ZERO)) return true;
    return value.kind == VALUE_PARAMETER && value.parameters & (truth ? node->survival.nonzero : node->survival.zero);
}

bool survives_optimization(struct occurrence occurrence) {
    const struct node *node = occurrence.node;
    if (!node->survival.is_called || !is_live(occurrence.use)) return false;
    if (occurrence.program->target.build->device_debug) return true;
    for (uint32_t number = occurrence.use->condition; number && number <= node->function->conditions.count;) {
        const struct branch_condition *condition = &node->function->conditions.items[number - 1];
        if (!can_be(node, condition->value, condition->is_wanted_true)) return false;
        number = condition->outer < number ? condition->outer : 0;
    }
    return true;
}

static void give(struct survival *callee, const struct node *caller, struct value value, parameter_set parameter) {
    if (can_be(caller, value, true)) callee->nonzero |= parameter;
    if (can_be(caller, value, false)) callee->zero |= parameter;
    if (varies(caller, value)) callee->varying |= parameter;
}

static struct survival with_call(struct survival callee, const struct node *caller, const struct use *use) {
    /* A library's calls have no facts on their arguments, which are mostly indexes and elements. */
    if (use->kind != USE_CALL || !is_non_system(caller->function->place)) return given_anything;
    callee.is_called = true;
    give(&callee, caller, use->call.object, OBJECT_PARAMETER);
    for (size_t index = 0; index < use->call.arguments.count; index++)
        give(&callee, caller, use->call.arguments.items[index].value, parameter_at(index));
    return callee;
}

static bool is_same(struct survival one, struct survival other) {
    return one.is_called == other.is_called && one.nonzero == other.nonzero && one.zero == other.zero &&
           one.varying == other.varying;
}

/* A node is queued again only when one of its sets has grown, so the work stays linear in the graph. */
void find_survivors(struct arena *arena, const struct program *program) {
    ARRAY(const struct node *) queue = {0};
    array_each (item, &program->nodes) {
        struct node *node = *item;
        if (node->reach[REACH_DEVICE].root != node && node->reach[REACH_EXPORTED].root != node) continue;
        node->survival = given_anything;
        array_push(arena, &queue, node);
    }
    for (size_t next = 0; next < queue.count; next++) {
        const struct node *caller = queue.items[next];
        array_each (use, &caller->function->uses) {
            struct node *callee = is_among(use, NAMING_USES) ? target_of(caller, use) : NULL;
            if (!callee || !is_callable_on_device(callee) ||
                !survives_optimization((struct occurrence){program, caller, .use = use}))
                continue;
            struct survival grown = with_call(callee->survival, caller, use);
            if (is_same(grown, callee->survival)) continue;
            callee->survival = grown;
            array_push(arena, &queue, callee);
        }
    }
}
