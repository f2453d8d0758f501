/* The behaviour of clang 22, for CUDA and for HIP. */
#include "analysis/semantics/dialects/behaviour.h"

/* clang has done the inference, and left its result as implicit attributes. */
static void infer_space(struct node *node) {
    const struct function *function = node->function;
    unsigned written = function->specifiers & EXECUTION_SPECIFIERS, implied = function->implied & EXECUTION_SPECIFIERS;
    if (function->is_builtin)
        set_space(node, SPACE_HOST_DEVICE, REASON_BUILTIN);
    else if (!(implied & ~written))
        set_space(node,
                  written                  ? written
                  : is_defaulted(function) ? SPACE_HOST_DEVICE
                                           : SPACE_HOST,
                  written                  ? REASON_WRITTEN
                  : is_defaulted(function) ? REASON_MEMBERS
                                           : REASON_NO_SPECIFIER);
    else if (function->kind == FUNCTION_LAMBDA)
        set_space(node, written | implied, REASON_IMPLICIT_LAMBDA);
    else if (is_defaulted(function))
        set_space(node, written | implied, REASON_MEMBERS);
    else
        set_space(node, written | implied, is_constexpr(function) ? REASON_IMPLICIT_CONSTEXPR : REASON_FORCED);
}

static void infer_spaces(struct arena *arena, struct program *program) {
    (void)arena;
    array_each (node, &program->nodes) {
        if ((*node)->function->kind != FUNCTION_INITIALIZER) infer_space(*node);
        (*node)->is_callable_across = program->target.build->hip_stdpar && (*node)->space == SPACE_HOST;
    }
}

static bool is_on_this_side(const struct program *program, const struct node *node) {
    return program->target.pass == PASS_DEVICE ? has_device_side(node->space) : has_host_side(node->space);
}

static bool is_emitted(const struct program *program, const struct node *node) {
    return is_entry_point(program, node) && is_on_this_side(program, node);
}

/* clang's deferred checks look at a function's body, and miss what a constructor does before it. */
static bool defers_checks_to(const struct program *program, const struct use *use, const struct node *target) {
    return (use->kind == USE_CALL || use->kind == USE_FUNCTION_ADDRESS) && is_evaluated(use) &&
           (!in_constant_expression(use) || use->constancy == IN_CONSTEXPR_INITIALIZER) &&
           !use->in_constructor_initializer && is_on_this_side(program, target);
}

static enum reaction reaction_to_host_call(struct occurrence call) {
    if (call.use->kind == USE_FUNCTION_ADDRESS && call.use->reference.is_through_constant) return REACTION_NONE;
    bool is_written = !is_defaulted(call.node->function) || call.use->form == CALL_MEMBER_INITIALIZER;
    return is_written && !in_constant_expression(call.use) ? REACTION_ERROR : REACTION_NONE;
}

static bool rejects_device_call(struct occurrence call) {
    const struct function *caller = call.node->function;
    return is_reached(call.node, REACH_COMPILED) && !in_constant_expression(call.use) && !is_defaulted(caller) &&
           caller->kind != FUNCTION_INITIALIZER;
}

static enum severity severity_of(const struct program *program, enum warning warning, struct place place) {
    (void)place;
    const struct build *build = program->target.build;
    if (warning != WARNING_THIS_CAPTURE && warning != WARNING_SPECIFIER_AFTER_PARAMETERS) return SEVERITY_OFF;
    struct warning_switches switches =
        build->clang_warnings[warning == WARNING_THIS_CAPTURE ? CLANG_WARNING_THIS_CAPTURE : CLANG_WARNING_CUDA_COMPAT];
    if (switches.is_off || build->warnings_are_off) return SEVERITY_OFF;
    if (switches.promotion == PROMOTED_BY_WERROR) return plain_warning(build);
    return switches.promotion == PROMOTED_ALWAYS ? SEVERITY_ERROR : SEVERITY_WARNING;
}

/* clang looks at captures only where the function directly around the lambda is host-only, and not in a generic one. */
static enum severity severity_of_capture(const struct program *program, const struct node *lambda,
                                         const struct capture *capture) {
    if (!capture || !lambda->enclosing || lambda->enclosing->space != SPACE_HOST || lambda->lambda->is_generic ||
        !is_reached(lambda->instance ? lambda->instance : lambda, REACH_COMPILED))
        return SEVERITY_OFF;
    if (capture->kind == CAPTURE_REFERENCE) return program->target.build->hip_stdpar ? SEVERITY_OFF : SEVERITY_ERROR;
    return capture->form == CAPTURE_INITIALIZED ? SEVERITY_OFF
                                                : severity_of(program, WARNING_THIS_CAPTURE, (struct place){0});
}

static bool is_exempt(const struct program *program, const struct node *node) {
    (void)program;
    (void)node;
    return false;
}

static const char *space_elsewhere(const struct node *node) {
    if (node->function->specifiers) return NULL;
    if (node->reason == REASON_IMPLICIT_CONSTEXPR && node->function->constness != CONSTEVAL)
        return "Under nvcc it would be host-only, without `--expt-relaxed-constexpr`.";
    const struct node *around = node->reason == REASON_IMPLICIT_LAMBDA ? node : NULL;
    while (around && around->reason == REASON_IMPLICIT_LAMBDA && around->enclosing) around = around->enclosing;
    if (!around || (around->function->specifiers && around->space == SPACE_HOST_DEVICE)) return NULL;
    return around->function->specifiers & (SPECIFIER_DEVICE | SPECIFIER_GLOBAL) ? "Under nvcc it would be device-only."
                                                                                : "Under nvcc it would be host-only.";
}

const struct behaviour clang_behaviour = {
    /* A redefinition is no overload on the space, since clang allows those. */
    .verdict_errors = ~(1U << ERROR_REDEFINITION),
    .spaces = {infer_spaces, {is_emitted, defers_checks_to}},
    .reaction_to_host_call = reaction_to_host_call,
    .rejects_device_call = rejects_device_call,
    .severity_of_capture = severity_of_capture,
    .severity_of = severity_of,
    .is_exempt = is_exempt,
    .space_elsewhere = space_elsewhere,
};
