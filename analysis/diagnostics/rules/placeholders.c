/* What the host compiler sees in place of device code. nvcc replaces an extended lambda with a placeholder type, and
 * the deduced return type of a device function with `void`. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/libraries/names.h"
#include "support/lexer.h"

const struct rule rule_deduced_type_outside_device_code = {
    .name = "deduced-type-outside-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
    .summary = "A device function whose return type is deduced is named outside the body of a device function.",
    .explanation =
        "nvcc hides the function's body from the host compiler, which then cannot deduce the type. So nvcc rejects the "
        "name wherever the host compiler would read it: in host code, even inside `decltype` or `sizeof`, in any "
        "signature, at namespace scope, and in a constexpr device function. Write the return type out.",
    .command = "nvcc",
    .flagged = "__device__ auto spacing(int cells) { return 1.0 / cells; }\n"
               "using Real = decltype(spacing(1));\n",
    .accepted = "__device__ double spacing(int cells) { return 1.0 / cells; }\n"
                "using Real = decltype(spacing(1));\n",
};

const struct rule rule_device_lambda_result_on_host = {
    .name = "device-lambda-result-on-host",
    .kind = RULE_HAZARD,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "Host code asks for the return type of a device lambda, or the deduced one of a device functor.",
    .explanation = "The host compiler sees only a placeholder for the lambda, so `std::invoke_result` gives the wrong "
                   "type without a word, and `cuda::std::invoke_result` refuses. Write a trailing return type, or make "
                   "the lambda `__host__ __device__`. A device function that returns `auto` returns `void` for the "
                   "host compiler, so write its type out.",
    .command = "nvcc --extended-lambda",
    .flagged = "#include <type_traits>\n"
               "template <class F> int bytes(F) { return sizeof(std::invoke_result_t<F, int>); }\n"
               "int size() { return bytes([] __device__(int i) { return 0.5 * i; }); }\n",
    .accepted = "#include <type_traits>\n"
                "template <class F> int bytes(F) { return sizeof(std::invoke_result_t<F, int>); }\n"
                "int size() { return bytes([] __device__(int i) -> double { return 0.5 * i; }); }\n",
};

static bool has_placeholder_only(const struct node *lambda) {
    return lambda && lambda->is_extended_lambda && lambda->compiled_as == SPACE_DEVICE;
}

/* Whether the host compiler sees another return type than the function has. */
static bool has_hidden_result(const struct node *node) {
    const struct function *function = node->function;
    if (function->kind == FUNCTION_LAMBDA)
        return has_placeholder_only(node) && node->lambda && !node->lambda->has_return_type;
    return node->compiled_as == SPACE_DEVICE && function->has_deduced_return && !is_constexpr(function);
}

static bool hides_body_from_host(const struct node *node) {
    return (has_device_side(node->compiled_as) && !has_host_side(node->compiled_as) &&
            (!is_constexpr(node->function) || node->function->kind == FUNCTION_LAMBDA)) ||
           node->reason == REASON_REDECLARED;
}

/* All the parts of a function that a macro writes are at one place, which may be empty. */
static bool may_contain(struct place outer, struct place inner) {
    return place_contains(outer, inner) || same_start(outer, inner);
}

static bool is_hidden_from_host(struct occurrence occurrence) {
    const struct function *user = occurrence.node->function;
    struct place place = place_of(occurrence);
    bool is_in_head = place.file == user->body.file && place.begin < user->body.begin &&
                      !same_start(place, user->extent) && !occurrence.use->in_constructor_initializer;
    if (hides_body_from_host(occurrence.node) && !is_in_head && !is_borrowed(occurrence.use)) return true;
    /* A local class, or a lambda, is hidden with the body around it. */
    array_each (node, &occurrence.program->nodes) {
        const struct function *function = (*node)->function;
        if (hides_body_from_host(*node) && may_contain(function->lambda ? function->extent : function->body, place))
            return true;
    }
    return false;
}

/* nvcc checks a name as it reads it, so not one that depends on a template parameter. It also lets a function be a
 * template argument, which differs from an operand of `decltype` only by the parenthesis. */
static bool is_checked_name(const struct check *check, struct occurrence occurrence) {
    const struct use *use = occurrence.use;
    if (use->kind != USE_FUNCTION_ADDRESS) return !use->call.is_dependent;
    struct place name = place_of(occurrence);
    return !use->reference.is_unresolved &&
           (!in_constant_expression(use) || byte_at(text_at(check->model, name), name.begin - 1) == '(');
}

static void judge_deduced_names(struct check *check, const struct program *program, const struct node *node) {
    if (is_instantiation(node->function) || is_defaulted(node->function)) return;
    array_each (use, &node->function->uses) {
        struct occurrence occurrence = {program, node, .use = use};
        const struct node *named = is_among(use, NAMING_USES) ? callee_of(occurrence) : NULL;
        if (!named || !has_hidden_result(named) || is_pattern(named->function)) continue;
        bool is_checked = is_checked_name(check, occurrence) && is_non_system(place_of(occurrence)) &&
                          !is_hidden_from_host(occurrence);
        if (!is_checked || !is_trustworthy(check->model, named) || !is_trustworthy(check->model, node)) continue;
        struct candidate *finding =
            flag(check, &rule_deduced_type_outside_device_code, SEVERITY_ERROR, place_of(occurrence),
                 "%s has a deduced return type, so nvcc lets only the bodies of device functions name it",
                 describe(check->model, named));
        advise(check, finding, named->function->place, "write its return type out");
        add_declaration_note(check, finding, named);
        yield_to(check, finding, fault_at(FAULT_DEVICE_CALL, place_of(occurrence)));
        claim(check, fault_at(FAULT_DEDUCED_TYPE, place_of(occurrence)));
    }
}

static void judge_result_query(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!callee || !has_hidden_result(callee) || occurrence.node->compiled_as != SPACE_HOST) return;
    bool is_lambda = callee->function->kind == FUNCTION_LAMBDA;
    if (!is_lambda && (callee->function->deduces_void || !is_reached(occurrence.node, REACH_HOST_COMPILER))) return;
    bool is_refused = is_lambda && occurrence.use->kind == USE_RESULT_QUERY &&
                      occurrence.use->query_traits & LIBRARY_REFUSES_DEVICE_LAMBDA;
    struct candidate *finding =
        flag_use(check, &rule_device_lambda_result_on_host, is_refused ? SEVERITY_ERROR : SEVERITY_WARNING, occurrence,
                 REACH_NAMED, "%s asks for the return type of %s, but the host sees %s",
                 describe(check->model, occurrence.node), describe(check->model, callee),
                 is_refused  ? "only a placeholder, and libcu++ refuses"
                 : is_lambda ? "only a placeholder, and gets the wrong type"
                             : "void in place of a deduced type");
    advise(check, finding, callee->function->place,
           is_lambda ? "give the lambda a trailing return type" : "write its return type out");
    add_declaration_note(check, finding, callee);
    yield_to(check, finding, fault_at(FAULT_DEDUCED_TYPE, place_of(occurrence)));
    if (is_refused) claim(check, fault_of(FAULT_REFUSED_LAMBDA, callee->function->key));
}

static struct candidate *flag_placeholder(struct check *check, struct occurrence occurrence, const char *action,
                                          const char *reason) {
    struct candidate *finding = flag_use(
        check, &rule_extended_lambda_restriction, SEVERITY_ERROR, occurrence, REACH_HOST_COMPILER, "%s %s %s, but %s",
        describe(check->model, occurrence.node), action, describe(check->model, callee_of(occurrence)), reason);
    add_declaration_note(check, finding, callee_of(occurrence));
    return finding;
}

/* In a signature, the same text only makes overload resolution pass the function over. */
static void judge_inspection(struct check *check, struct occurrence occurrence) {
    const struct node *node = occurrence.node, *lambda = callee_of(occurrence);
    if (!has_placeholder_only(lambda) || !is_reached(node, REACH_HOST_COMPILER) ||
        !place_contains(node->function->body, place_of(occurrence)))
        return;
    struct candidate *finding = flag_placeholder(check, occurrence, "inspects the call operator of",
                                                 "the host sees only a placeholder, whose operator is a template");
    advise(check, finding, lambda->function->place, "mark the lambda __host__ __device__");
    yield_to(check, finding, fault_at(FAULT_DEDUCED_TYPE, place_of(occurrence)));
}

static void judge_queries(struct check *check, const struct program *program, const struct node *node) {
    array_each (use, &node->function->uses) {
        struct occurrence occurrence = {program, node, .use = use};
        if (use->in_requirement) continue;
        if (use->kind == USE_FUNCTION_ADDRESS) judge_inspection(check, occurrence);
        if (use->kind == USE_RESULT_QUERY ||
            (use->kind == USE_CALL && !is_evaluated(use) && is_instantiation(node->function)))
            judge_result_query(check, occurrence);
    }
}

static bool uses_default_argument(const struct use *call) {
    array_each (argument, &call->call.arguments)
        if (!argument->place.file) return true;
    return false;
}

static void judge_conversion(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (callee->function->kind == FUNCTION_CONVERSION && has_placeholder_only(callee->enclosing) &&
        occurrence.node->compiled_as == SPACE_HOST)
        advise_at_fault(check,
                        flag_use(check, &rule_extended_lambda_restriction, SEVERITY_ERROR, occurrence, REACH_NAMED,
                                 "an extended __device__ lambda cannot become a function pointer in host code"),
                        "pass it as a template argument");
}

static void judge_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!callee->is_extended_lambda || !check->build->extended_lambda ||
        !is_reached(occurrence.node, REACH_HOST_COMPILER) || !is_non_system(place_of(occurrence)))
        return;
    if (has_placeholder_only(callee)) {
        if (!occurrence.use->call.has_const_closure || check->model->behaviour->rejects_device_call(occurrence)) return;
        struct candidate *finding = flag_placeholder(
            check, occurrence, "calls", "the host sees only a placeholder, which cannot be called where it is const");
        advise(check, finding, callee->function->place, "mark the lambda __host__ __device__");
        claim(check, fault_at(FAULT_DEVICE_CALL, place_of(occurrence)));
    } else if (in_constant_expression(occurrence.use) && occurrence.use->constancy != IN_ARRAY_BOUND) {
        struct candidate *finding =
            flag_placeholder(check, occurrence, "needs a constant from", "an extended lambda is not constexpr");
        advise_caller(check, finding, "use a constexpr function");
    } else if (uses_default_argument(occurrence.use)) {
        struct candidate *finding = flag_placeholder(check, occurrence, "uses a default argument of",
                                                     "the host sees only a wrapper, which has none");
        advise_at_fault(check, finding, "pass the argument");
    }
}

static void judge_constant_closure(struct check *check, struct occurrence occurrence) {
    const struct node *lambda = callee_of(occurrence);
    if (!lambda->is_extended_lambda || !lambda->function->holder || is_pattern(occurrence.node->function) ||
        occurrence.use->constancy != IN_CONSTEXPR_INITIALIZER || !check->build->extended_lambda)
        return;
    struct candidate *finding =
        flag_use(check, &rule_extended_lambda_restriction, SEVERITY_ERROR, occurrence, REACH_NAMED,
                 "an extended lambda is no literal type, so '%s' cannot be constexpr", lambda->function->holder);
    advise_at_fault(check, finding, "make it const");
}

static void judge_refused_lambda(struct check *check, const struct program *program, const struct parser_error *error) {
    const struct node *lambda = program_node(program, error->closure);
    if (!has_placeholder_only(lambda) || !lambda->lambda) return;
    struct candidate *finding =
        flag(check, &rule_device_lambda_result_on_host, SEVERITY_ERROR, introducer_of(lambda),
             "Thrust or libcu++ asks for the return type of %s, but the host sees only a placeholder, "
             "and libcu++ refuses",
             describe(check->model, lambda));
    yield_to(check, finding, fault_of(FAULT_REFUSED_LAMBDA, error->closure));
    advise_at_fault(check, finding, "give the lambda a trailing return type");
}

void check_placeholders(struct check *check) {
    if (!check->dialect->has_extended_lambdas) return;
    for_each_function(check, PASS_HOST, judge_deduced_names);
    for_each_function(check, PASS_HOST, judge_queries);
    for_each_use(check, PASS_HOST, USE_CALL, judge_conversion);
    for_each_use(check, PASS_HOST, USE_CALL, judge_call);
    for_each_use(check, PASS_HOST, USE_LAMBDA, judge_constant_closure);
    for_each_error(check, ERROR_CLOSURE_ASSERTION, judge_refused_lambda);
}
