/* nvcc's front end replaces a constexpr call by its value wherever the call stands, if it is a constant expression.
 *
 * A use's `is_constant` does not prove that. libclang evaluates no objects, and for a number it passes over a statement
 * that it cannot evaluate. So the callee's code is searched for anything that no constant expression may do. */
#include "analysis/semantics/dialects/nvcc.h"

/* A call that leads to more functions is not taken to be folded. */
enum { MOST_FUNCTIONS_SEARCHED = 32 };

struct search {
    const struct program *program;
    size_t count;
    struct visit {
        const struct node *node;
        bool has_known_result; /* libclang has evaluated it, and so whichever `return` it took */
    } visits[MOST_FUNCTIONS_SEARCHED];
};

static bool add_visit(struct search *search, struct visit visit) {
    const struct function *function = visit.node->function;
    if (function->is_builtin) return true;
    if (!(is_constexpr(function) || is_defaulted(function))) return visit.has_known_result;
    if (function->initialization.sets_virtual_table) return false;
    for (size_t index = 0; index < search->count; index++)
        if (search->visits[index].node == visit.node &&
            search->visits[index].has_known_result == visit.has_known_result)
            return true;
    if (search->count == MOST_FUNCTIONS_SEARCHED) return false;
    search->visits[search->count++] = visit;
    return true;
}

static bool may_be_constant(struct search *search, struct visit visit, const struct use *use) {
    if (!is_evaluated(use) || use->is_dead || in_constant_expression(use)) return true;
    bool is_known = visit.has_known_result && use->in_return;
    if (use->kind == USE_VARIABLE) {
        const struct variable *variable = facts_variable(search->program->facts, use->target);
        return is_known || (variable && (variable->is_constexpr || variable->is_constant));
    }
    if (!is_among(use, NAMING_USES)) return true;
    const struct node *target = target_of(visit.node, use);
    return target && use->kind == USE_CALL && add_visit(search, (struct visit){target, is_known});
}

bool nvcc_folds_call(const struct program *program, const struct use *call, const struct node *callee) {
    if (call->kind != USE_CALL || !call->is_constant || !is_constexpr(callee->function)) return false;
    /* nvcc writes a defaulted function's body, and checks the calls in it, before it can evaluate it. */
    if (is_defaulted(callee->function)) return false;
    struct search search = {.program = program};
    if (!add_visit(&search, (struct visit){callee, call->call.has_value})) return false;
    for (size_t next = 0; next < search.count; next++)
        array_each (use, &search.visits[next].node->function->uses)
            if (!may_be_constant(&search, search.visits[next], use)) return false;
    return true;
}
