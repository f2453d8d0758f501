/* The behaviour of nvcc 12 and 13. */
#include "analysis/semantics/dialects/nvcc.h"

#include "support/text.h"

static bool needs_code(const struct program *program, const struct use *use, const struct node *target) {
    return is_among(use, LINKING_USES) && is_evaluated(use) && !in_constant_expression(use) &&
           !use->is_short_circuited && !nvcc_folds_call(program, use, target);
}

static bool has_extended_lambda(const struct node *node) {
    array_each (use, &node->function->uses)
        if (use->kind == USE_LAMBDA && target_of(node, use) && target_of(node, use)->is_extended_lambda) return true;
    return false;
}

/* nvcc destroys a base through a helper too. That of a class template is device-only, so that its call is an error, if
 * an extended lambda holds the derived object and a host function without such a lambda destroys another. */
static bool has_device_only_helper(struct occurrence call) {
    const struct node *user = call.node->reach[REACH_DEVICE_USE].root;
    if (call.use->form != CALL_DESTRUCTOR || call.use->call.member || !is_instantiation(callee_of(call)->function) ||
        !user || user == call.node || !adapts_to_caller(user))
        return false;
    array_each (node, &call.program->nodes)
        array_each (use, &(*node)->function->uses)
            if (target_of(*node, use) == call.node && (*node)->compiled_as == SPACE_HOST && !has_extended_lambda(*node))
                return true;
    return false;
}

static enum reaction reaction_to_host_call(struct occurrence call) {
    const struct function *callee = callee_of(call)->function;
    bool is_call = call.use->kind == USE_CALL;
    if (in_constant_expression(call.use) || call.use->is_short_circuited ||
        (callee->is_builtin && call.use->is_constant))
        return REACTION_NONE;
    /* nvcc has other messages for these. */
    if (is_call && stays_constexpr(callee) && callee->kind != FUNCTION_LAMBDA) return REACTION_NONE;
    /* A library that calls itself wrongly is more likely misread than wrong. */
    if (place_of(call).in_system_header && !is_non_system(callee->place)) return REACTION_NONE;
    /* nvcc reaches a base's constructor through a helper, which is host-device if that one says `__host__`. */
    bool has_helper =
        is_call && call.use->call.constructs_base && callee->specifiers == SPECIFIER_HOST && callee->has_body;
    /* So is the helper that destroys a base whose destructor is virtual. */
    has_helper |= is_call && call.use->form == CALL_DESTRUCTOR && callee->is_virtual && !call.use->call.member &&
                  is_implicit(call.node->function);
    if (call.node->compiled_as != SPACE_HOST_DEVICE && !has_helper) return REACTION_ERROR;
    if (is_call && has_device_only_helper(call)) return REACTION_ERROR;
    return is_call ? REACTION_WARNING : REACTION_NONE;
}

/* Host code may not even name a device lambda whose result type is deduced, and no pragma changes that. */
static bool has_deduced_result(const struct node *callee) { return callee->lambda && !callee->lambda->has_return_type; }

/* nvcc checks a host's call of a device function while it parses, so it misses calls that it generates or instantiates
 * later. In a template it sees only calls that are written with parentheses, outside the branches of `if constexpr`. */
static bool rejects_device_call(struct occurrence call) {
    const struct function *caller = call.node->function;
    const struct use *use = call.use;
    bool is_unwritten = is_borrowed(use) || (use->form != CALL_WRITTEN && same_start(place_of(call), caller->place));
    const struct function *callee = callee_of(call)->function;
    bool has_parentheses =
        use->form == CALL_WRITTEN && (!is_operator_symbol(callee) || equals(unqualified_name(callee), "operator()"));
    if (use->form == CALL_RANGE_FOR || call.node->reason == REASON_REDECLARED ||
        (is_pattern(caller) && (!has_parentheses || use->in_if_constexpr)))
        return false;
    bool is_read = !is_instantiation(caller) ||
                   (caller->template_role == IMPLICIT_INSTANTIATION && is_reached(call.node, REACH_AT_ONCE));
    bool is_in_written_body = !is_unwritten && !is_defaulted(caller) && caller->kind != FUNCTION_INITIALIZER;
    return is_read && is_in_written_body && !use->call.is_dependent && is_non_system(place_of(call)) &&
           (has_deduced_result(target_of(call.node, use)) || !nvcc_is_exempt(call.program, call.node));
}

static enum severity severity_of_capture(const struct program *program, const struct node *lambda,
                                         const struct capture *capture) {
    const struct build *build = program->target.build;
    if (!lambda->is_extended_lambda) return SEVERITY_OFF;
    if (!capture || capture->kind == CAPTURE_REFERENCE) return build->extended_lambda ? SEVERITY_ERROR : SEVERITY_OFF;
    if (capture->form != CAPTURE_IMPLICIT) return SEVERITY_OFF;
    if (build->captures_this_is_error) return SEVERITY_ERROR;
    return build->captures_this_warns
               ? nvcc_severity_of(program, WARNING_THIS_CAPTURE, place_in_lambda(lambda, capture->place))
               : SEVERITY_OFF;
}

static const char *space_elsewhere(const struct node *node) {
    const struct function *function = node->function;
    if (function->specifiers && node->reason != REASON_RELAXED_CONSTEXPR) return NULL;
    if (node->reason == REASON_RELAXED_CONSTEXPR && node->compiled_as == SPACE_DEVICE)
        return "Under clang and HIP it would be device-only.";
    bool is_implicit_there = function->kind == FUNCTION_LAMBDA || (is_constexpr(function) && !is_defaulted(function));
    return is_implicit_there && node->space != SPACE_HOST_DEVICE ? "Under clang and HIP it would be host-device."
                                                                 : NULL;
}

/* A sketch cannot follow an extended lambda through the template that is to run it, and takes it to be used. */
static bool is_compiled_anyway(const struct program *program, const struct node *node) {
    return is_entry_point(program, node) ||
           (program->facts->is_sketch && node->is_extended_lambda &&
            node->enclosing->function->template_role == NO_TEMPLATE && !is_discardable(node->enclosing->function));
}

const struct behaviour nvcc_behaviour = {
    .verdict_errors = 1 << ERROR_KERNEL_NOT_LAUNCHED | 1 << ERROR_NOT_A_KERNEL | 1 << ERROR_SPACE_CONFLICT |
                      1 << ERROR_REDEFINITION | 1 << ERROR_UNSUPPORTED_ON_DEVICE | 1 << ERROR_HALF |
                      1 << ERROR_CLOSURE_ASSERTION | 1 << ERROR_SHARED_REDECLARATION | 1 << ERROR_BUILTIN_WRITE,
    .spaces = {nvcc_infer_spaces, {is_compiled_anyway, needs_code}},
    .reaction_to_host_call = reaction_to_host_call,
    .rejects_device_call = rejects_device_call,
    .severity_of_capture = severity_of_capture,
    .severity_of = nvcc_severity_of,
    .is_exempt = nvcc_is_exempt,
    .space_elsewhere = space_elsewhere,
};
