/* nvcc's conditions on extended lambdas: those with a specifier, written in host code. */
#include "analysis/diagnostics/rules/families.h"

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
        "For the host compiler, nvcc replaces the lambda with a placeholder that names the function around it and each "
        "captured type. So that function must be public, outside local and unnamed classes, no constructor or "
        "destructor, and have a written return type and named template parameters, with at most one pack, last. The "
        "lambda is not constexpr and no literal type, and cannot be inside a generic or extended lambda. It cannot "
        "capture a local or private type, a pack element, an `initializer_list`, an object that cannot be copied, or "
        "anything first inside `if constexpr`. A captured array has at most seven dimensions, and elements that can be "
        "default-constructed and assigned. A host-device lambda cannot be generic, have an ellipsis or init-captures, "
        "or take or "
        "return a local or private type, and the host cannot use its default arguments. The host cannot convert a "
        "device lambda to a function pointer, inspect its call operator, or call it through a const object. The "
        "message says which applies. A functor at namespace scope has none of these limits. clang has none either, but "
        "warns of a specifier after the parameters.",
    .command = "nvcc --extended-lambda",
    .flagged = "template <class Body> __global__ void run(Body body) { body(); }\n"
               "auto clear(int *v) { run<<<1, 1>>>([=] __device__ { *v = 0; }); }\n",
    .accepted = "template <class Body> __global__ void run(Body body) { body(); }\n"
                "void clear(int *v) { run<<<1, 1>>>([=] __device__ { *v = 0; }); }\n",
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
    if (!problem.fault) problem = form_restriction(check->model, program, node);
    if (problem.fault) {
        struct candidate *finding = flag_restriction(check, introducer_of(node), "an extended lambda", problem);
        add_declaration_note(check, finding, node->enclosing);
        add_path_notes(check, finding, node->enclosing, REACH_NAMED);
    }
    judge_extended_captures(check, program, node);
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
}
