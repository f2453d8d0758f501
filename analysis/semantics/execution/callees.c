/* What is worked out once for each function, for all runs. */
#include "analysis/semantics/execution/run.h"

#include "analysis/compilers/libraries/names.h"

struct callee_facts *facts_of_callee(struct executor *executor, const struct node *node) {
    void **slot = map_slot(&executor->scratch, &executor->callees, (const void *)&node, sizeof(void *));
    if (*slot) return *slot;
    struct callee_facts *facts = *slot = arena_new(&executor->scratch, struct callee_facts);
    const struct function *function = node->function;
    /* Outside the system headers, a name in no scope is the user's own. */
    bool is_unscoped = unqualified_name(function) == function->name;
    if (is_non_system(function->place) && is_unscoped && !function->is_builtin && !function->redeclares_library)
        return facts;
    facts->effect = library_effect(function->name);
    if (function->library & LIBRARY_HAS_MEMORY_ROLE) facts->memory = library_memory_use(function->name);
    facts->concerns_gpu = facts->effect.kind >= EFFECT_BARRIER || frees_runtime_memory(facts->memory);
    return facts;
}

static bool leads_to_gpu(struct executor *executor, const struct program *program, const struct node *node,
                         const struct use *use) {
    if (!is_live(use)) return false;
    if (use->kind == USE_VARIABLE) {
        const struct variable *variable = facts_variable(program->facts, use->target);
        return variable && variable->specifiers & SPECIFIER_SHARED;
    }
    const struct node *callee = use->kind == USE_CALL ? target_of(node, use) : NULL;
    return use->kind == USE_LAUNCH || (callee && facts_of_callee(executor, callee)->concerns_gpu);
}

static bool launches_through_pointer(const struct body *body) {
    array_each (operation, &body->operations)
        if (operation->opcode == OP_CONFIGURE) return true;
    return false;
}

static void note_uses(struct executor *executor, const struct node *node) {
    array_each (use, &node->function->uses) {
        const struct node *target = is_among(use, NAMING_USES) && is_evaluated(use) ? target_of(node, use) : NULL;
        if (!target) continue;
        if (use->kind == USE_FUNCTION_ADDRESS)
            map_first_sight(&executor->scratch, &executor->taken_addresses, &use->target, sizeof use->target);
        if (use->kind != USE_CALL) continue;
        struct callee_facts *facts = facts_of_callee(executor, target);
        facts->is_called = true;
        executor->sets_attributes |= facts->effect.kind == EFFECT_SETS_KERNEL_ATTRIBUTE;
    }
}

void survey_callees(struct executor *executor, const struct program *program) {
    ARRAY(const struct node *) undecided = {0};
    array_each (node, &program->nodes) {
        if (is_non_system((*node)->function->place)) note_uses(executor, *node);
        if (!can_be_run(*node)) continue;
        if (launches_through_pointer((*node)->function->lowered_body))
            facts_of_callee(executor, *node)->concerns_gpu = true;
        else
            array_push(&executor->scratch, &undecided, *node);
    }
    size_t count = 0;
    for (int depth = 0; depth < DEEPEST_CALL && count != undecided.count; depth++) {
        count = undecided.count;
        array_each (node, &undecided) {
            struct callee_facts *facts = facts_of_callee(executor, *node);
            array_each (use, &(*node)->function->uses)
                facts->concerns_gpu = facts->concerns_gpu || leads_to_gpu(executor, program, *node, use);
        }
        array_retain(node, &undecided, !facts_of_callee(executor, *node)->concerns_gpu);
    }
}
