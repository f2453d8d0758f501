/* nvcc's conditions on extended lambdas: those with a specifier, written in host code. */
#include "analysis/rules/check.h"

const struct rule rule_extended_lambda_needs_flag = {
    .name = "extended-lambda-needs-flag",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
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

/* The first part that the host compiler cannot name, or NULL. Extended lambdas have their placeholder. */
static const struct unnameable *unnameable_part(const struct program *program, const unnameable_list *parts) {
    array_each (part, parts) {
        const struct node *lambda = part->problem == NAMING_CLOSURE ? program_node(program, part->function) : NULL;
        bool is_local_closure = lambda && lambda->enclosing && !lambda->is_extended_lambda;
        if (is_non_system(part->place) &&
            (is_local_closure || part->problem == NAMING_LOCAL || part->problem == NAMING_PRIVATE))
            return part;
    }
    return NULL;
}

/* The way out is to change the type, which is mostly the user's even where the lambda is a library's. */
static struct problem unnameable_problem(struct check *check, const char *lead, const struct unnameable *part) {
    struct problem problem = {"a host lambda's type", .way = "mark that lambda __device__ too"};
    if (part->problem == NAMING_LOCAL)
        problem = (struct problem){arena_format(check->arena, "the local type '%s'", part->type),
                                   .way = "move the type to namespace scope"};
    if (part->problem == NAMING_PRIVATE)
        problem = (struct problem){arena_format(check->arena, "the private type '%s'", part->type),
                                   .way = "make the type public"};
    return (struct problem){arena_format(check->arena, "%s %s", lead, problem.fault), problem.way, part->place};
}

static struct problem template_problem(struct check *check, const struct program *program,
                                       const struct signature *signature) {
    if (signature->has_unnamed_template_parameter)
        return (struct problem){"has an unnamed template parameter", .way = "give it a name"};
    if (signature->has_several_packs)
        return (struct problem){"has more than one template parameter pack", .way = "wrap all but one in a type"};
    if (signature->has_misplaced_pack)
        return (struct problem){"has a template parameter after its pack", .way = "put the pack last"};
    const struct unnameable *part = unnameable_part(program, &signature->unnameable_arguments);
    return part ? unnameable_problem(check, "is instantiated with", part) : (struct problem){0};
}

static struct problem host_function_problem(struct check *check, const struct program *program,
                                            const struct node *around) {
    const struct function *function = around->function;
    const struct signature *signature = function->signature;
    if (function->kind == FUNCTION_CONSTRUCTOR || function->kind == FUNCTION_DESTRUCTOR)
        return (struct problem){"has no address",
                                .way = "move the lambda into a public member function, and call that"};
    if (!signature) return (struct problem){0};
    if (signature->in_local_class)
        return (struct problem){"is a member of a local class", .way = "move the class to namespace scope"};
    if (signature->is_private) return (struct problem){"is private or protected", .way = "make it public"};
    if (signature->in_private_class)
        return (struct problem){"is in a private or protected class", .way = "make the class public"};
    if (function->has_deduced_return) return (struct problem){"has a deduced return type", .way = "write the type out"};
    if (signature->is_friend_definition && function->declarations.count <= 1)
        return (struct problem){"is a friend that only its class declares", .way = "declare it outside the class too"};
    if (signature->has_auto_parameter)
        return (struct problem){"has an 'auto' parameter", .way = "name its type in a template header"};
    array_each (type, &signature->unnameable_types)
        if (type->problem == NAMING_PRIVATE && is_non_system(type->place))
            return unnameable_problem(check, "takes or returns", type);
    return is_instantiation(function) ? template_problem(check, program, signature) : (struct problem){0};
}

static struct problem placement_problem(struct check *check, const struct program *program, const struct node *node) {
    const struct node *around = node->enclosing;
    for (; around && around->function->kind == FUNCTION_LAMBDA; around = around->enclosing) {
        if (around->is_extended_lambda)
            return (struct problem){"cannot be inside another extended lambda",
                                    .way = "remove the inner one's specifiers"};
        if (around->lambda && around->lambda->is_generic)
            return (struct problem){"cannot be inside a generic lambda",
                                    .way = "give the outer one's parameters types"};
    }
    if (!around)
        return (struct problem){"cannot be inside a lambda that is outside any function",
                                .way = "make the outer one a function"};
    struct problem problem = host_function_problem(check, program, around);
    if (problem.fault)
        problem.fault = arena_format(check->arena, "cannot be in %s, which %s", quoted(check, around), problem.fault);
    return problem;
}

static struct problem form_problem(const struct node *node) {
    if (node->lambda->says_constexpr) return (struct problem){"cannot be constexpr", .way = "remove that"};
    if (node->compiled_as == SPACE_HOST_DEVICE && node->lambda->is_generic)
        return (struct problem){"cannot be generic if it is __host__ __device__",
                                .way = "give its parameters types, or make it __device__"};
    return (struct problem){0};
}

static struct problem capture_restriction(struct check *check, const struct program *program, const struct node *node,
                                          const struct capture *capture) {
    enum { MOST_ARRAY_DIMENSIONS = 7 };
    if (capture->kind != CAPTURE_COPY) return (struct problem){0};
    if (capture->form == CAPTURE_INITIALIZED && node->compiled_as == SPACE_HOST_DEVICE)
        return (struct problem){"in an init-capture if it is __host__ __device__",
                                .way = "declare a local and capture that"};
    if (capture->form == CAPTURE_INITIALIZED && capture->type->form == TYPE_INITIALIZER_LIST)
        return (struct problem){"as a std::initializer_list", .way = "use an array"};
    if (capture->is_pack_element)
        return (struct problem){"from a parameter pack", .way = "put the pack in a tuple, and capture that"};
    if (capture->type->array_rank > MOST_ARRAY_DIMENSIONS)
        return (struct problem){"with more than seven dimensions", .way = "wrap the array in a struct"};
    const struct unnameable *part = unnameable_part(program, &capture->type->unnameables);
    return part ? unnameable_problem(check, "with", part) : (struct problem){0};
}

bool could_be_extended_lambda(struct check *check, const struct node *lambda, enum execution_space space) {
    struct node changed = *lambda;
    changed.compiled_as = space;
    if (!check->build->extended_lambda || placement_problem(check, check->host, &changed).fault ||
        form_problem(&changed).fault || lambda->lambda->late_captures.count)
        return false;
    array_each (capture, &lambda->lambda->captures) {
        struct capture copy = *capture;
        if (copy.kind == CAPTURE_REFERENCE) copy.kind = CAPTURE_COPY;
        if (capture_restriction(check, check->host, &changed, &copy).fault) return false;
    }
    return true;
}

static struct finding *flag_restriction(struct check *check, struct place place, const char *subject,
                                        struct problem problem) {
    struct finding *finding =
        flag(check, &rule_extended_lambda_restriction, SEVERITY_ERROR, place, "%s %s", subject, problem.fault);
    return advise(check, finding, problem.to_change.file ? problem.to_change : place, "%s", problem.way);
}

static void judge_extended_captures(struct check *check, const struct program *program, const struct node *node) {
    static const char cannot_capture[] = "an extended lambda cannot capture '%s'";
    static const struct problem lateness = {"first inside 'if constexpr'",
                                            .way = "name it in the capture list, or before the 'if'"};
    array_each (capture, &node->lambda->late_captures)
        flag_restriction(check, place_in_lambda(node, capture->place),
                         arena_format(check->arena, cannot_capture, capture->name), lateness);
    array_each (capture, &node->lambda->captures) {
        struct problem problem = capture_restriction(check, program, node, capture);
        if (!problem.fault) continue;
        flag_restriction(check, introducer_of(node), arena_format(check->arena, cannot_capture, capture->name),
                         problem);
        const struct unnameable *part = unnameable_part(program, &capture->type->unnameables);
        if (part && part->problem == NAMING_CLOSURE) settle(check, part->function, 0);
    }
}

static void judge_lambda(struct check *check, const struct program *program, const struct node *node) {
    const struct lambda *lambda = node->function->lambda;
    if (!lambda || !node->function->specifiers || !is_trustworthy(check, node)) return;
    if (!check->build->extended_lambda) {
        struct finding *finding = flag(check, &rule_extended_lambda_needs_flag, SEVERITY_ERROR, introducer_of(node),
                                       "%s has a specifier", quoted(check, node));
        advise_caller(check, finding, "build with --extended-lambda%s",
                      node->is_extended_lambda || !node->is_users ? "" : ", or remove the specifier");
        return;
    }
    if (lambda->has_specifier_after_parameters)
        flag_restriction(check, introducer_of(node), "nvcc does not allow a lambda's specifiers",
                         (struct problem){"after its parameters", .way = "write them after the captures"});
    if (!node->is_extended_lambda) return;
    struct problem problem = placement_problem(check, program, node);
    if (!problem.fault) problem = form_problem(node);
    if (problem.fault) {
        struct finding *finding = flag_restriction(check, introducer_of(node), "an extended lambda", problem);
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
    struct finding *finding =
        flag_use(check, &rule_device_lambda_result_on_host, is_refused ? SEVERITY_ERROR : SEVERITY_WARNING, occurrence,
                 REACH_NAMED, "%s asks for the return type of %s, but the host sees only a placeholder, and %s",
                 describe(check, occurrence.node), describe(check, lambda),
                 is_refused ? "libcu++ refuses" : "gets the wrong type");
    advise(check, finding, lambda->function->place, "give the lambda a trailing return type");
    add_declaration_note(check, finding, lambda);
    if (is_refused) settle(check, lambda->function->key, ERROR_CLOSURE_ASSERTION);
}

static void judge_refused_lambda(struct check *check, const struct program *program, const struct parser_error *error) {
    const struct node *lambda = program_node(program, error->closure);
    if (has_placeholder_only(lambda) && lambda->lambda && !is_settled(check, error->closure, ERROR_CLOSURE_ASSERTION))
        advise_at_fault(check,
                        flag(check, &rule_device_lambda_result_on_host, SEVERITY_ERROR, introducer_of(lambda),
                             "Thrust or libcu++ asks for the return type of %s, but the host sees only a placeholder, "
                             "and libcu++ refuses",
                             describe(check, lambda)),
                        "give the lambda a trailing return type");
}

static void judge_specifier_position(struct check *check, const struct node *node) {
    const struct lambda *lambda = node->function->lambda;
    if (!lambda || !lambda->has_specifier_after_parameters || !is_trustworthy(check, node)) return;
    struct finding *finding =
        flag(check, &rule_extended_lambda_restriction, clang_warning(check, CLANG_WARNING_CUDA_COMPAT),
             introducer_of(node), "clang warns that nvcc does not allow a lambda's specifiers after its parameters");
    advise_at_fault(check, finding, "write them after the captures");
}

void check_lambdas(struct check *check) {
    if (!is_nvcc(check)) {
        array_each (node, &check->device->nodes) judge_specifier_position(check, *node);
        return;
    }
    array_each (node, &check->host->nodes) judge_lambda(check, check->host, *node);
    if (check->device != check->host)
        array_each (node, &check->device->nodes) judge_lambda(check, check->device, *node);
    for_each_use(check, check->host, USE_CALL, judge_conversion);
    array_each (node, &check->host->nodes)
        array_each (use, &(*node)->function->uses)
            if (use->kind == USE_RESULT_QUERY ||
                (use->kind == USE_CALL && !is_evaluated(use) && is_instantiation((*node)->function)))
                judge_result_query(check, (struct occurrence){check->host, *node, .use = use});
    for_each_error(check, ERROR_CLOSURE_ASSERTION, judge_refused_lambda);
}
