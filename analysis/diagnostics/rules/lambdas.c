/* nvcc's conditions on extended lambdas: those with a specifier, written in host code. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/wording/lambdas.h"
#include "analysis/semantics/model/specifier_macros.h"

const struct rule rule_extended_lambda_needs_flag = {
    .name = "extended-lambda-needs-flag",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
    .is_in_sketch = true,
    .summary = "A lambda has a specifier, and nvcc runs without `--extended-lambda`.",
    .explanation =
        "Add the flag. Inside device code a lambda needs no specifier: it takes the space of the function around it.",
    .command = "nvcc",
    .flagged = "__global__ void square(int *v) { *v = [] __device__(int x) { return x * x; }(*v); }\n",
    .accepted = "__global__ void square(int *v) { *v = [](int x) { return x * x; }(*v); }\n",
};

const struct rule rule_extended_lambda_restriction = {
    .name = "extended-lambda-restriction",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "An extended lambda breaks one of nvcc's restrictions.",
    .explanation =
        "For the host compiler, nvcc replaces the lambda with a type that names the function around it and "
        "each captured type. So that function must be public, outside local classes, no constructor or "
        "destructor, and have a written return type and named template parameters, with at most one pack, "
        "last. The lambda cannot be constexpr, nor be inside a generic or extended lambda. It cannot capture a "
        "local or private type, a pack element, an `initializer_list`, an array of more than seven "
        "dimensions, or anything first inside `if constexpr`. A host-device one cannot be generic or have "
        "init-captures, and a device one does not convert to a function pointer. The message says which "
        "applies. A functor at namespace scope has none of these limits. clang has none either, but warns of a "
        "specifier after the parameters.",
    .command = "nvcc --extended-lambda",
    .flagged = "template <class Body> __global__ void run(Body body) { body(); }\n"
               "auto clear(int *v) { run<<<1, 1>>>([=] __device__ { *v = 0; }); }\n",
    .accepted = "template <class Body> __global__ void run(Body body) { body(); }\n"
                "void clear(int *v) { run<<<1, 1>>>([=] __device__ { *v = 0; }); }\n",
};

const struct rule rule_device_lambda_result_on_host = {
    .name = "device-lambda-result-on-host",
    .kind = RULE_HAZARD,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "Host code asks for the return type of a device lambda.",
    .explanation = "The host compiler sees only a placeholder for the lambda, so `std::invoke_result` gives the wrong "
                   "type without a word, and `cuda::std::invoke_result` refuses. Write a trailing return type, or make "
                   "the lambda `__host__ __device__`.",
    .command = "nvcc --extended-lambda",
    .flagged = "#include <type_traits>\n"
               "template <class F> int bytes(F) { return sizeof(std::invoke_result_t<F, int>); }\n"
               "int size() { return bytes([] __device__(int i) { return 0.5 * i; }); }\n",
    .accepted = "#include <type_traits>\n"
                "template <class F> int bytes(F) { return sizeof(std::invoke_result_t<F, int>); }\n"
                "int size() { return bytes([] __device__(int i) -> double { return 0.5 * i; }); }\n",
};

static struct candidate *flag_restriction(struct check *check, struct place place, const char *subject,
                                          struct problem problem) {
    struct candidate *finding =
        flag(check, &rule_extended_lambda_restriction, SEVERITY_ERROR, place, "%s %s", subject, problem.fault);
    return advise(check, finding, problem.to_change.file ? problem.to_change : place, "%s", problem.way);
}

static void judge_extended_captures(struct check *check, const struct program *program, const struct node *node) {
    static const char cannot_capture[] = "an extended lambda cannot capture '%s'";
    const struct problem lateness = {"first inside 'if constexpr'",
                                     .way = has_written_captures(check->model, node)
                                                ? "name it in the capture list, or before the 'if'"
                                                : "name it once before the 'if', as in (void)x"};
    array_each (capture, &node->lambda->late_captures)
        flag_restriction(check, place_in_lambda(node, capture->place),
                         arena_format(check->arena, cannot_capture, capture->name), lateness);
    array_each (capture, &node->lambda->captures) {
        struct problem problem = capture_restriction(check->model, program, node, capture);
        if (!problem.fault) continue;
        flag_restriction(check, introducer_of(node), arena_format(check->arena, cannot_capture, capture->name),
                         problem);
        const struct unnameable *part = unnameable_part(program, &capture->type->unnameables);
        if (part && part->problem == NAMING_CLOSURE) claim(check, fault_of(FAULT_HOST_LAMBDA, part->function));
    }
}

static void judge_lambda(struct check *check, const struct program *program, const struct node *node) {
    const struct lambda *lambda = node->function->lambda;
    if (!lambda || !node->function->specifiers || !is_trustworthy(check->model, node)) return;
    if (!check->build->extended_lambda) {
        struct candidate *finding = flag(check, &rule_extended_lambda_needs_flag, SEVERITY_ERROR, introducer_of(node),
                                         "%s has a specifier", quoted(check->model, node));
        advise_caller(check, finding, "build with --extended-lambda%s",
                      node->is_extended_lambda || !node->is_users ? "" : ", or remove the specifier");
        return;
    }
    if (lambda->has_specifier_after_parameters)
        flag_restriction(check, introducer_of(node), "nvcc does not allow a lambda's specifiers",
                         (struct problem){"after its parameters", .way = "write them after the captures"});
    if (!node->is_extended_lambda) return;
    struct problem problem = placement_restriction(check->model, program, node);
    if (!problem.fault) problem = form_restriction(node);
    if (problem.fault) {
        struct candidate *finding = flag_restriction(check, introducer_of(node), "an extended lambda", problem);
        add_declaration_note(check, finding, node->enclosing);
        add_path_notes(check, finding, node->enclosing, REACH_NAMED);
    }
    judge_extended_captures(check, program, node);
}

static bool has_placeholder_only(const struct node *lambda) {
    return lambda && lambda->is_extended_lambda && lambda->compiled_as == SPACE_DEVICE;
}

static void judge_conversion(struct check *check, struct occurrence occurrence) {
    const struct node *conversion = callee_of(occurrence);
    if (conversion->function->kind == FUNCTION_CONVERSION && has_placeholder_only(conversion->enclosing) &&
        occurrence.node->compiled_as == SPACE_HOST)
        advise_at_fault(check,
                        flag_use(check, &rule_extended_lambda_restriction, SEVERITY_ERROR, occurrence, REACH_NAMED,
                                 "an extended __device__ lambda cannot become a function pointer in host code"),
                        "pass it as a template argument");
}

static void judge_result_query(struct check *check, struct occurrence occurrence) {
    const struct node *lambda = callee_of(occurrence);
    if (!has_placeholder_only(lambda) || !lambda->lambda || occurrence.node->compiled_as != SPACE_HOST) return;
    if (lambda->lambda->has_return_type) return;
    bool is_refused =
        occurrence.use->kind == USE_RESULT_QUERY && occurrence.use->query_traits & LIBRARY_REFUSES_DEVICE_LAMBDA;
    struct candidate *finding =
        flag_use(check, &rule_device_lambda_result_on_host, is_refused ? SEVERITY_ERROR : SEVERITY_WARNING, occurrence,
                 REACH_NAMED, "%s asks for the return type of %s, but the host sees only a placeholder, and %s",
                 describe(check->model, occurrence.node), describe(check->model, lambda),
                 is_refused ? "libcu++ refuses" : "gets the wrong type");
    advise(check, finding, lambda->function->place, "give the lambda a trailing return type");
    add_declaration_note(check, finding, lambda);
    if (is_refused) claim(check, fault_of(FAULT_REFUSED_LAMBDA, lambda->function->key));
}

static void judge_result_queries(struct check *check, const struct program *program, const struct node *node) {
    array_each (use, &node->function->uses)
        if (use->kind == USE_RESULT_QUERY ||
            (use->kind == USE_CALL && !is_evaluated(use) && is_instantiation(node->function)))
            judge_result_query(check, (struct occurrence){program, node, .use = use});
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

static void judge_specifier_position(struct check *check, const struct program *program, const struct node *node) {
    (void)program;
    const struct lambda *lambda = node->function->lambda;
    if (!lambda || !lambda->has_specifier_after_parameters || !is_trustworthy(check->model, node)) return;
    struct candidate *finding =
        flag(check, &rule_extended_lambda_restriction,
             severity_of(check, WARNING_SPECIFIER_AFTER_PARAMETERS, introducer_of(node)), introducer_of(node),
             "clang warns that nvcc does not allow a lambda's specifiers after its parameters");
    advise_at_fault(check, finding, "write them after the captures");
}

void check_lambdas(struct check *check) {
    for_each_function(check, PASS_DEVICE, judge_specifier_position);
    if (!check->dialect->has_extended_lambdas) return;
    for_each_function(check, PASS_HOST, judge_lambda);
    for_each_function(check, PASS_DEVICE, judge_lambda);
    for_each_use(check, PASS_HOST, USE_CALL, judge_conversion);
    for_each_function(check, PASS_HOST, judge_result_queries);
    for_each_error(check, ERROR_CLOSURE_ASSERTION, judge_refused_lambda);
}
