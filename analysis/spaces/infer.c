/* Each dialect's way to a function's execution space. */
#include "analysis/spaces/program.h"

#include "analysis/libraries/names.h"
#include "support/text.h"

static void decide(struct node *node, unsigned space, enum space_reason reason) {
    node->space = node->compiled_as =
        space & SPECIFIER_GLOBAL ? SPACE_KERNEL : (enum execution_space)(space & SPACE_HOST_DEVICE);
    node->reason = reason;
}

/* A constant or a variable in device memory is initialised when compiling, on neither side. */
static void infer_initializer(const struct program *program, struct node *node) {
    const struct variable *variable = facts_variable(program->facts, node->function->enclosing);
    bool runs = variable && !variable->specifiers && !variable->owner;
    decide(node, runs ? SPACE_HOST : SPACE_NONE, REASON_NO_SPECIFIER);
}

/* clang has done the inference, and left its result as implicit attributes. */
static void infer_for_clang(struct node *node) {
    const struct function *function = node->function;
    unsigned written = function->specifiers & EXECUTION_SPECIFIERS, implied = function->implied & EXECUTION_SPECIFIERS;
    if (function->is_builtin)
        decide(node, SPACE_HOST_DEVICE, REASON_BUILTIN);
    else if (!(implied & ~written))
        decide(node,
               written                  ? written
               : is_defaulted(function) ? SPACE_HOST_DEVICE
                                        : SPACE_HOST,
               written                  ? REASON_WRITTEN
               : is_defaulted(function) ? REASON_MEMBERS
                                        : REASON_NO_SPECIFIER);
    else if (function->kind == FUNCTION_LAMBDA)
        decide(node, written | implied, REASON_IMPLICIT_LAMBDA);
    else if (is_defaulted(function))
        decide(node, written | implied, REASON_MEMBERS);
    else
        decide(node, written | implied, is_constexpr(function) ? REASON_IMPLICIT_CONSTEXPR : REASON_FORCED);
}

/* nvcc lets device code call these without any flag. The `std::move` that does something is the algorithm. */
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

static void infer_for_nvcc(const struct program *program, struct node *node);

static void infer_nvcc_lambda(const struct program *program, struct node *node, unsigned written) {
    struct node *around = node->enclosing;
    if (around) infer_for_nvcc(program, around);
    node->is_extended_lambda = written & SPECIFIER_DEVICE && around && has_host_side(around->compiled_as);
    node->is_callable_across =
        program->build->relaxed_constexpr && is_constexpr(node->function) && around && !node->is_extended_lambda;
    if (written) {
        decide(node, written, REASON_WRITTEN);
    } else if (around && !node->is_borrowed_lambda) {
        decide(node, around->space == SPACE_KERNEL ? SPACE_DEVICE : around->space, REASON_ENCLOSING_FUNCTION);
        if (around->space != around->compiled_as) node->compiled_as = around->compiled_as;
    } else if (node->is_borrowed_lambda) {
        decide(node, SPACE_NONE, REASON_CALLERS);
    } else {
        decide(node, SPACE_HOST, REASON_NO_SPECIFIER);
    }
}

static void infer_for_nvcc(const struct program *program, struct node *node) {
    if (node->space) return;
    const struct function *function = node->function, *declared = node->pattern ? node->pattern->function : function;
    unsigned written = (function->specifiers | declared->specifiers) & EXECUTION_SPECIFIERS;
    if (function->kind == FUNCTION_LAMBDA)
        infer_nvcc_lambda(program, node, written);
    else if (is_implicit(function) || (is_defaulted(function) && !(function->is_virtual && written)))
        decide(node, SPACE_NONE, REASON_CALLERS);
    else if ((function->is_builtin && !(function->library & LIBRARY_HOST_ONLY_BUILTIN)) ||
             is_allowed_from_std(program->build, function))
        decide(node, SPACE_HOST_DEVICE, REASON_BUILTIN);
    else if (written == SPECIFIER_DEVICE && is_also_declared_for_host(declared))
        decide(node, SPACE_HOST_DEVICE, REASON_REDECLARED);
    else
        decide(node, written ? written : SPACE_HOST, written ? REASON_WRITTEN : REASON_NO_SPECIFIER);
    bool is_one_sided = node->space == SPACE_HOST || node->space == SPACE_DEVICE;
    bool is_relaxed = is_constexpr(function) && program->build->relaxed_constexpr &&
                      (function->kind != FUNCTION_LAMBDA || !node->enclosing);
    if (is_one_sided && ((function->constness == CONSTEVAL) || is_relaxed)) {
        node->space = SPACE_HOST_DEVICE;
        node->reason = (function->constness == CONSTEVAL) ? REASON_CONSTEVAL : REASON_RELAXED_CONSTEXPR;
    }
}

/* nvcc gives a defaulted member the union of its callers' spaces. Each node grows at most twice. */
static void pass_space_on(const struct node *caller, enum execution_space space) {
    array_each (use, &caller->function->uses) {
        struct node *callee = use->kind == USE_CALL && is_evaluated(use) ? target_of(caller, use) : NULL;
        if (!callee || !adapts_to_caller(callee) || !(space & ~callee->space)) continue;
        decide(callee, callee->space | space, REASON_CALLERS);
        pass_space_on(callee, space);
    }
}

void infer_spaces(struct program *program) {
    array_each (node, &program->nodes) {
        if ((*node)->function->kind == FUNCTION_INITIALIZER)
            infer_initializer(program, *node);
        else if (program->build->dialect == DIALECT_NVCC)
            infer_for_nvcc(program, *node);
        else
            infer_for_clang(*node);
        (*node)->is_callable_across |= program->build->hip_stdpar && (*node)->space == SPACE_HOST;
    }
    if (program->build->dialect != DIALECT_NVCC) return;
    array_each (item, &program->nodes) {
        struct node *node = *item;
        /* An extended lambda is copied and destroyed on both sides. */
        bool is_closure_member = adapts_to_caller(node) && node->enclosing && node->enclosing->is_extended_lambda;
        if (is_closure_member) decide(node, SPACE_HOST_DEVICE, REASON_CALLERS);
        if ((is_closure_member || !adapts_to_caller(node)) && !is_pattern(node->function))
            pass_space_on(node, node->compiled_as == SPACE_KERNEL ? SPACE_DEVICE : node->compiled_as);
    }
}
