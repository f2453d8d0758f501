/* How nvcc infers a function's execution space. */
#include "analysis/semantics/dialects/nvcc.h"

#include "analysis/compilers/libraries/names.h"
#include "support/text.h"

/* Namespaces share operators through `using`, which the facts do not show, so only the outermost one is compared. */
static bool may_see(const struct function *caller, const struct function *operator) {
    size_t outermost = operator->name == unqualified_name(operator) ? 0 : strcspn(operator->name, ":") + 1;
    return strncmp(caller->name, operator->name, outermost) == 0;
}

/* nvcc looks an operator up when it instantiates a template, and so finds one that is declared after the template.
 * If that is no template itself, it beats the one that clang chose. */
static void choose_late_operators(struct arena *arena, const struct program *program) {
    struct map operators = {0};
    array_each (node, &program->nodes)
        if ((*node)->function->operator_type && !is_instantiation((*node)->function))
            *map_slot(arena, &operators, &(*node)->function->operator_type, sizeof(fact_key)) = *node;
    array_each (node, &program->nodes)
        for (size_t index = 0; is_instantiation((*node)->function) && index < (*node)->function->uses.count; index++) {
            struct node **target = &(*node)->targets[index];
            if (!*target || !(*target)->function->operator_type || !is_instantiation((*target)->function)) continue;
            struct node *late = map_get(&operators, &(*target)->function->operator_type, sizeof(fact_key));
            const struct node *caller = *node;
            while (caller->function->kind == FUNCTION_LAMBDA && caller->enclosing) caller = caller->enclosing;
            if (late && may_see(caller->function, late->function)) *target = late;
        }
}

/* nvcc lets device code call these without any flag. A `std::move` that has uses is the algorithm, not the cast. */
static bool is_allowed_from_std(const struct build *build, const struct function *function) {
    if (function->library & LIBRARY_REFERENCE_CAST) return function->uses.count == 0 && !build->no_host_device_move;
    return function->library & LIBRARY_INITIALIZER_LIST && !build->no_host_device_initializer_list;
}

/* A declaration with no specifier adds the host. A member's definition does so in the device pass alone, so no caller
 * gains. */
static bool is_also_declared_for_host(const struct function *function) {
    array_each (declaration, &function->declarations) {
        if (!declaration->specifiers && declaration->form == DECLARATION_PLAIN)
            return function->kind == FUNCTION_FREE || declaration == function->declarations.items;
    }
    return false;
}

static void infer_space(const struct program *program, struct node *node);

static void infer_lambda(const struct program *program, struct node *node, unsigned written) {
    struct node *around = node->enclosing;
    if (around) infer_space(program, around);
    node->is_extended_lambda = written & SPECIFIER_DEVICE && around && has_host_side(around->compiled_as);
    node->is_callable_across =
        program->target.build->relaxed_constexpr && is_constexpr(node->function) && around && !node->is_extended_lambda;
    if (written) {
        set_space(node, written, REASON_WRITTEN);
    } else if (around && !node->is_borrowed_lambda) {
        set_space(node, around->space == SPACE_KERNEL ? SPACE_DEVICE : around->space, REASON_ENCLOSING_FUNCTION);
        if (around->space != around->compiled_as) node->compiled_as = around->compiled_as;
    } else if (node->is_borrowed_lambda) {
        set_space(node, SPACE_NONE, REASON_CALLERS);
    } else {
        set_space(node, SPACE_HOST, REASON_NO_SPECIFIER);
    }
}

static void infer_space(const struct program *program, struct node *node) {
    if (node->space) return;
    const struct function *function = node->function, *declared = node->pattern ? node->pattern->function : function;
    unsigned written = (function->specifiers | declared->specifiers) & EXECUTION_SPECIFIERS;
    if (function->kind == FUNCTION_LAMBDA)
        infer_lambda(program, node, written);
    else if (is_implicit(function) || (is_defaulted(function) && !function->is_virtual))
        set_space(node, SPACE_NONE, REASON_CALLERS);
    else if ((function->is_builtin && !(function->library & LIBRARY_HOST_ONLY_BUILTIN)) ||
             is_allowed_from_std(program->target.build, function))
        set_space(node, SPACE_HOST_DEVICE, REASON_BUILTIN);
    else if (written == SPECIFIER_DEVICE && is_also_declared_for_host(declared))
        set_space(node, SPACE_HOST_DEVICE, REASON_REDECLARED);
    else
        set_space(node, written ? written : SPACE_HOST, written ? REASON_WRITTEN : REASON_NO_SPECIFIER);
    bool is_one_sided = node->space == SPACE_HOST || node->space == SPACE_DEVICE;
    bool is_relaxed = stays_constexpr(function) && program->target.build->relaxed_constexpr &&
                      (function->kind != FUNCTION_LAMBDA || !node->enclosing);
    if (is_one_sided && (function->constness == CONSTEVAL || is_relaxed)) {
        node->space = SPACE_HOST_DEVICE;
        node->reason = function->constness == CONSTEVAL ? REASON_CONSTEVAL : REASON_RELAXED_CONSTEXPR;
    }
}

/* nvcc gives a defaulted member the union of its callers' spaces. Each node grows at most twice. */
static void propagate_space(const struct node *caller, enum execution_space space) {
    array_each (use, &caller->function->uses) {
        struct node *callee = use->kind == USE_CALL && is_evaluated(use) ? target_of(caller, use) : NULL;
        if (!callee || !adapts_to_caller(callee) || !(space & ~callee->space)) continue;
        set_space(callee, callee->space | space, REASON_CALLERS);
        propagate_space(callee, space);
    }
}

void nvcc_infer_spaces(struct arena *arena, struct program *program) {
    choose_late_operators(arena, program);
    array_each (node, &program->nodes)
        if ((*node)->function->kind != FUNCTION_INITIALIZER) infer_space(program, *node);
    array_each (item, &program->nodes) {
        struct node *node = *item;
        /* An extended lambda is copied and destroyed on both sides. */
        bool is_closure_member = adapts_to_caller(node) && node->enclosing && node->enclosing->is_extended_lambda;
        if (is_closure_member) set_space(node, SPACE_HOST_DEVICE, REASON_CALLERS);
        if ((is_closure_member || !adapts_to_caller(node)) && !is_pattern(node->function))
            propagate_space(node, node->compiled_as == SPACE_KERNEL ? SPACE_DEVICE : node->compiled_as);
    }
}
