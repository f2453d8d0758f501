#include "analysis/diagnostics/wording/lambdas.h"

#include "analysis/diagnostics/wording/wording.h"

static bool is_made_on_host(const struct node *lambda) {
    return lambda->enclosing && has_host_side(lambda->enclosing->compiled_as);
}

const char *capture_problem(const struct model *model, const struct node *lambda, const struct capture *capture) {
    bool may_cross = model->dialect->has_extended_lambdas ? lambda->is_extended_lambda || lambda->space == SPACE_HOST
                                                          : is_made_on_host(lambda);
    if (!may_cross) return NULL;
    if (capture->kind == CAPTURE_REFERENCE || capture->kind == CAPTURE_THIS || capture->holds_local_address)
        return "a host address";
    return capture->type->long_double && !model->build->host_long_double_64 ? "long double differs there" : NULL;
}

const struct unnameable *unnameable_part(const struct program *program, const unnameable_list *parts) {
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
static struct problem unnameable_problem(const struct model *model, const char *lead, const struct unnameable *part) {
    struct problem problem = {"a host lambda's type", .way = "mark that lambda __device__ too"};
    if (part->problem == NAMING_LOCAL)
        problem = (struct problem){arena_format(model->arena, "the local type '%s'", part->type),
                                   .way = "move the type to namespace scope"};
    if (part->problem == NAMING_PRIVATE)
        problem = (struct problem){arena_format(model->arena, "the private type '%s'", part->type),
                                   .way = "make the type public"};
    return (struct problem){arena_format(model->arena, "%s %s", lead, problem.fault), problem.way, part->place};
}

static struct problem template_problem(const struct model *model, const struct program *program,
                                       const struct signature *signature) {
    if (signature->has_unnamed_template_parameter)
        return (struct problem){"has an unnamed template parameter", .way = "give it a name"};
    if (signature->has_several_packs)
        return (struct problem){"has more than one template parameter pack", .way = "wrap all but one in a type"};
    if (signature->has_misplaced_pack)
        return (struct problem){"has a template parameter after its pack", .way = "put the pack last"};
    const struct unnameable *part = unnameable_part(program, &signature->unnameable_arguments);
    return part ? unnameable_problem(model, "is instantiated with", part) : (struct problem){0};
}

static struct problem host_function_problem(const struct model *model, const struct program *program,
                                            const struct node *around) {
    const struct function *function = around->function;
    const struct signature *signature = function->signature;
    if (function->kind == FUNCTION_CONSTRUCTOR || function->kind == FUNCTION_DESTRUCTOR)
        return (struct problem){"has no address",
                                .way = "move the lambda into a public member function, and call that"};
    if (!signature) return (struct problem){0};
    if (signature->in_local_class)
        return (struct problem){"is a member of a local class", .way = "move the class to namespace scope"};
    if (signature->in_unnamed_class)
        return (struct problem){"is a member of an unnamed class", .way = "give the class a name"};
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
            return unnameable_problem(model, "takes or returns", type);
    return is_instantiation(function) ? template_problem(model, program, signature) : (struct problem){0};
}

struct problem placement_restriction(const struct model *model, const struct program *program,
                                     const struct node *node) {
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
    struct problem problem = host_function_problem(model, program, around);
    if (problem.fault)
        problem.fault = arena_format(model->arena, "cannot be in %s, which %s", quoted(model, around), problem.fault);
    return problem;
}

struct problem form_restriction(const struct model *model, const struct program *program, const struct node *node) {
    if (node->lambda->says_constexpr) return (struct problem){"cannot be constexpr", .way = "remove that"};
    if (node->compiled_as == SPACE_HOST_DEVICE && node->lambda->is_generic)
        return (struct problem){"cannot be generic if it is __host__ __device__",
                                .way = "give its parameters types, or make it __device__"};
    if (node->compiled_as == SPACE_HOST_DEVICE && node->lambda->has_ellipsis)
        return (struct problem){"cannot have an ellipsis if it is __host__ __device__",
                                .way = "remove that, or make it __device__"};
    const struct node *around = node->enclosing;
    if (node->function->holder && around && is_constexpr(around->function) &&
        around->function->kind != FUNCTION_LAMBDA && around->function->template_role == NO_TEMPLATE)
        return (struct problem){"is no literal type, so no variable of a constexpr function can hold it",
                                .way = "make that function inline instead"};
    const struct unnameable *part = unnameable_part(program, &node->lambda->unnameable_types);
    return part ? unnameable_problem(model, "that is __host__ __device__ cannot take or return", part)
                : (struct problem){0};
}

struct problem capture_restriction(const struct model *model, const struct program *program, const struct node *node,
                                   const struct capture *capture) {
    enum { MOST_ARRAY_DIMENSIONS = 7 };
    static const struct problem obstacles[] = {
        [CAPTURE_NOT_COPYABLE] = {"without a copy constructor", .way = "capture a pointer or a view instead"},
        [CAPTURE_ARRAY_IN_INITIALIZER] = {"from an array in an init-capture",
                                          .way = "capture the array by its own name"},
        [CAPTURE_VARIABLE_LENGTH] = {"with a size that is no constant", .way = "capture a pointer to device memory"},
        [CAPTURE_ELEMENT_NOT_CONSTRUCTIBLE] = {"with elements that have no default constructor",
                                               .way = "add one, or wrap the array in a struct"},
        [CAPTURE_ELEMENT_NOT_ASSIGNABLE] = {"with elements that cannot be assigned",
                                            .way = "wrap the array in a struct"},
    };
    if (capture->kind != CAPTURE_COPY) return (struct problem){0};
    if (capture->form == CAPTURE_INITIALIZED && node->compiled_as == SPACE_HOST_DEVICE)
        return (struct problem){"in an init-capture if it is __host__ __device__",
                                .way = "declare a local and capture that"};
    if (capture->form == CAPTURE_INITIALIZED && capture->type->form == TYPE_INITIALIZER_LIST)
        return (struct problem){"as a std::initializer_list", .way = "use an array"};
    if (capture->obstacle) return obstacles[capture->obstacle];
    if (capture->is_pack_element)
        return (struct problem){"from a parameter pack", .way = "put the pack in a tuple, and capture that"};
    if (capture->type->array_rank > MOST_ARRAY_DIMENSIONS)
        return (struct problem){"with more than seven dimensions", .way = "wrap the array in a struct"};
    const struct unnameable *part = unnameable_part(program, &capture->type->unnameables);
    return part ? unnameable_problem(model, "with", part) : (struct problem){0};
}

bool could_be_extended_lambda(const struct model *model, const struct node *lambda, enum execution_space space) {
    struct node changed = *lambda;
    changed.compiled_as = space;
    if (!model->build->extended_lambda || placement_restriction(model, model->host, &changed).fault ||
        form_restriction(model, model->host, &changed).fault || lambda->lambda->late_captures.count)
        return false;
    array_each (capture, &lambda->lambda->captures) {
        struct capture copy = *capture;
        if (copy.kind == CAPTURE_REFERENCE) copy.kind = CAPTURE_COPY;
        if (capture_restriction(model, model->host, &changed, &copy).fault) return false;
    }
    return true;
}
