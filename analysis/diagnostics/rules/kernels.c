/* Kernels' declarations, template arguments and launches. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/toolchain/gpu_limits.h"
#include "analysis/semantics/model/blame.h"
#include "analysis/semantics/spaces/groups.h"

const struct rule rule_invalid_kernel_declaration = {
    .name = "invalid-kernel-declaration",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .misled_by = MISLED_BY_DECLARATIONS,
    .summary = "A kernel is declared in a way that the compiler does not allow.",
    .explanation =
        "A kernel returns `void`, is no instance member, and has no other execution space. nvcc also rejects "
        "a static member, an operator, a friend definition, `constexpr`, `noexcept`, a deduced return type, "
        "an ellipsis, a template parameter after a pack, and parameters that are rvalue references, a "
        "`std::initializer_list`, a `va_list`, or of no bytes. It also rejects a kernel in an inline unnamed "
        "namespace, a name that is not ASCII, `__launch_bounds__` beside `__maxnreg__`, and declarations that disagree "
        "on `__grid_constant__`.",
    .command = "nvcc",
    .flagged = "__global__ int count(const int *values) { return values[0]; }\n",
    .accepted = "__global__ void count(const int *values, int *out) { *out = values[0]; }\n",
};

const struct rule rule_kernel_parameters_too_large = {
    .name = "kernel-parameters-too-large",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
    .summary = "A kernel's parameters take more than 32,764 bytes.",
    .explanation =
        "Before CUDA 12.1, and before sm_70, the limit is 4,096. Copy the data to device memory and pass a pointer.",
    .command = "nvcc",
    .flagged = "struct Palette { float rgba[2048][4]; };\n"
               "__global__ void paint(Palette palette, float *px) { *px = palette.rgba[0][0]; }\n",
    .accepted = "struct Palette { float rgba[2048][4]; };\n"
                "__global__ void paint(const Palette *palette, float *px) { *px = palette->rgba[0][0]; }\n",
};

const struct rule rule_invalid_kernel_template_argument = {
    .name = "invalid-kernel-template-argument",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
    .summary = "A kernel or a device variable is instantiated with a type that is local, private or unnamed.",
    .explanation = "nvcc writes the kernel's name out at namespace scope, so each of its template arguments must be "
                   "nameable there. Move the type out of the function, or make it public. A lambda outside any "
                   "function is no extended lambda, whatever its specifiers. For a type that is local to a host-device "
                   "function nvcc only warns (20257), and the host cannot launch the kernel.",
    .command = "nvcc",
    .flagged = "template <class T> __global__ void size_of(int *out) { *out = sizeof(T); }\n"
               "void query(int *out) { struct Packed { short x, y; }; size_of<Packed><<<1, 1>>>(out); }\n",
    .accepted = "template <class T> __global__ void size_of(int *out) { *out = sizeof(T); }\n"
                "struct Packed { short x, y; };\n"
                "void query(int *out) { size_of<Packed><<<1, 1>>>(out); }\n",
};

const struct rule rule_invalid_launch = {
    .name = "invalid-launch",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary =
        "A kernel is called without `<<<>>>`, something else is called with it, or the launch cannot pass an argument.",
    .explanation = "Only a `__global__` function can be launched, and it can only be launched. Under nvcc, a launch "
                   "from device code cannot pass a type that has a user-provided copy constructor or destructor.",
    .command = "nvcc",
    .flagged = "__global__ void fill(int *out) { *out = 1; }\n"
               "void run(int *out) { fill(out); }\n",
    .accepted = "__global__ void fill(int *out) { *out = 1; }\n"
                "void run(int *out) { fill<<<1, 1>>>(out); }\n",
};

const struct rule rule_launch_in_device_code = {
    .name = "launch-in-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "Device code launches a kernel.",
    .explanation =
        "nvcc allows it with `-rdc=true`. HIP does not have it: launch from the host, or call a `__device__` function.",
    .command = "nvcc",
    .flagged = "__global__ void refine(float *cell) { *cell /= 2; }\n"
               "__global__ void scan(float *cells) { refine<<<1, 1>>>(cells); }\n",
    .accepted = "__device__ void refine(float *cell) { *cell /= 2; }\n"
                "__global__ void scan(float *cells) { refine(cells); }\n",
};

const struct rule rule_host_lambda_in_kernel = {
    .name = "host-lambda-in-kernel",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
    .is_in_sketch = true,
    .summary = "A kernel is given a lambda that can only run on the host.",
    .explanation = "Under nvcc a lambda takes the space of the function around it. To hand one to a kernel, write "
                   "`__device__` after its captures, and build with `--extended-lambda`.",
    .command = "nvcc --extended-lambda",
    .flagged = "template <class Body> __global__ void each(Body body) { body(threadIdx.x); }\n"
               "void zero(float *v) { each<<<1, 32>>>([=](int i) { v[i] = 0; }); }\n",
    .accepted = "template <class Body> __global__ void each(Body body) { body(threadIdx.x); }\n"
                "void zero(float *v) { each<<<1, 32>>>([=] __device__(int i) { v[i] = 0; }); }\n",
};

static bool is_ascii(const char *name) {
    while (*name && !(*name & 0x80)) name++;
    return !*name;
}

/* Specifiers that two declarations disagree on are another rule's. */
static bool has_two_spaces(const struct function *kernel) {
    array_each (declaration, &kernel->declarations)
        if (declaration->specifiers & SPECIFIER_GLOBAL && declaration->specifiers & (SPECIFIER_HOST | SPECIFIER_DEVICE))
            return true;
    return false;
}

static struct problem declaration_problem(const struct function *kernel) {
    const struct signature *signature = kernel->signature;
    if (kernel->kind != FUNCTION_FREE)
        return (struct problem){"cannot be a member, not even a static one", .way = "move it out of the class"};
    if (is_operator_symbol(kernel)) return (struct problem){"cannot be an operator", .way = "give it a name"};
    if (kernel->has_deduced_return) return (struct problem){"cannot have a deduced return type", .way = "write void"};
    if (signature->returns_value)
        return (struct problem){"must return void", .way = "write its result through a pointer"};
    if (has_two_spaces(kernel))
        return (struct problem){"cannot also be __host__ or __device__", .way = "remove that specifier"};
    if (is_constexpr(kernel)) return (struct problem){"cannot be constexpr", .way = "remove that"};
    if (signature->is_variadic) return (struct problem){"cannot have an ellipsis", .way = "use a parameter pack"};
    if (signature->has_exception_specification)
        return (struct problem){"cannot have an exception specification", .way = "remove it"};
    if (signature->is_friend_definition)
        return (struct problem){"cannot be defined in a friend declaration", .way = "define it outside the class"};
    if (signature->in_inline_unnamed_namespace)
        return (struct problem){"cannot be in an inline unnamed namespace", .way = "remove 'inline'"};
    if (!is_ascii(kernel->name)) return (struct problem){"must have a name in ASCII", .way = "rename it"};
    if (signature->has_misplaced_pack)
        return (struct problem){"must have its one template parameter pack last", .way = ""};
    return (struct problem){0};
}

static struct problem parameter_problem(const struct parameter *parameter) {
    if (parameter->type->form == TYPE_RVALUE_REFERENCE)
        return (struct problem){"cannot take an rvalue reference", .way = "pass it by value"};
    if (parameter->is_va_list) return (struct problem){"cannot take a va_list", .way = "use a parameter pack"};
    if (parameter->type->size == 0)
        return (struct problem){"cannot take a type of no bytes", .way = "give its array at least one element"};
    if (parameter->spells_complex)
        return (struct problem){"cannot have _Complex in a parameter's type, which nvcc's stub misspells",
                                .way = "use cuda::std::complex"};
    if (parameter->type->form == TYPE_INITIALIZER_LIST)
        return (struct problem){"cannot take a std::initializer_list", .way = "pass a pointer and a count"};
    if (parameter->specifiers & SPECIFIER_GRID_CONSTANT &&
        (!parameter->type->is_const || parameter->type->form == TYPE_LVALUE_REFERENCE))
        return (struct problem){"needs a const type that is no reference for its __grid_constant__ parameter",
                                .way = ""};
    return (struct problem){0};
}

static void flag_declaration(struct check *check, const struct node *kernel, struct place place,
                             struct problem problem) {
    struct candidate *finding = flag(check, &rule_invalid_kernel_declaration, SEVERITY_ERROR, place, "%s %s",
                                     describe(check->model, kernel), problem.fault);
    advise_at_fault(check, finding, "%s", problem.way);
}

/* Names the largest parameter, or the member that is most of it, as the end of a message. */
static const char *bulk_of(struct check *check, const struct signature *signature) {
    const struct parameter *largest = signature->parameters.items;
    array_each (parameter, &signature->parameters)
        if (parameter->type->size > largest->type->size) largest = parameter;
    const struct type_facts *type = largest->type;
    /* The last entry of a layout is the outermost class. */
    array_each (entry, &type->layout)
        if (*entry->member && entry->instance == array_last(&type->layout)->instance && entry->size > type->size / 2 &&
            entry->size <= type->size)
            return arena_format(check->arena, ", %lld of them for the member '%s'", (long long)entry->size,
                                entry->member);
    return *largest->name ? arena_format(check->arena, ", %lld of them for '%s'", (long long)type->size, largest->name)
                          : "";
}

static void judge_parameters(struct check *check, const struct node *kernel) {
    int64_t bytes = 0;
    array_each (parameter, &kernel->function->signature->parameters) {
        struct problem problem = parameter_problem(parameter);
        if (problem.fault) flag_declaration(check, kernel, parameter->place, problem);
        int64_t alignment = parameter->type->alignment;
        if (parameter->type->size > 0 && alignment > 0)
            bytes = (bytes + alignment - 1) / alignment * alignment + parameter->type->size;
    }
    struct excess excess = excess_over(parameter_limit, &check->model->targets, check->targets, bytes);
    if (!excess.targets) return;
    struct check exceeded = *check;
    exceeded.targets = excess.targets;
    const char *message = arena_format(check->arena, "the parameters of %s take %lld bytes%s, and the limit is %d",
                                       describe(check->model, kernel), (long long)bytes,
                                       bulk_of(check, kernel->function->signature), excess.limit);
    struct candidate *finding =
        kernel->is_users
            ? flag(&exceeded, &rule_kernel_parameters_too_large, SEVERITY_ERROR, kernel->function->place, "%s", message)
            : flag_use(&exceeded, &rule_kernel_parameters_too_large, SEVERITY_ERROR,
                       use_leading_to(check->device, kernel), REACH_NAMED, "%s", message);
    advise_caller(check, finding, "pass a pointer to device memory");
    if (kernel->is_users) add_path_notes(check, finding, kernel, REACH_NAMED);
}

static void judge_lambda_argument(struct check *check, const struct node *kernel, struct occurrence launch,
                                  const struct node *lambda) {
    if (!lambda || !is_non_system(lambda->function->place) || !is_trustworthy(check->model, lambda)) return;
    if (lambda->function->specifiers & SPECIFIER_DEVICE && !lambda->enclosing && kernel->is_launched_on_host) {
        struct candidate *finding =
            flag_use(check, &rule_invalid_kernel_template_argument, SEVERITY_ERROR, launch, REACH_NAMED,
                     "%s is given a lambda from outside any function, which is no extended lambda",
                     describe(check->model, kernel));
        advise(check, finding, lambda->function->place, "move the lambda into a function, or make it a functor");
        add_declaration_note(check, finding, lambda);
    }
    if (lambda->function->specifiers & SPECIFIER_DEVICE || !has_host_side(lambda->compiled_as)) return;
    claim(check, fault_of(FAULT_HOST_LAMBDA, lambda->function->key));
    struct candidate *finding = flag_use(check, &rule_host_lambda_in_kernel, SEVERITY_ERROR, launch, REACH_NAMED,
                                         "%s is given %s, which nvcc compiles for the host",
                                         describe(check->model, kernel), quoted(check->model, lambda));
    advise(check, finding, lambda->function->place, "mark the lambda __device__%s",
           check->build->extended_lambda ? "" : ", and build with --extended-lambda");
    add_declaration_note(check, finding, lambda);
    offer_fix(check, finding, (struct offer){OFFER_LAMBDA_ANNOTATION, .node = lambda});
}

/* `subject` describes the kernel or the variable that is instantiated at the occurrence. */
static void judge_type_argument(struct check *check, const char *subject, struct occurrence occurrence,
                                const struct unnameable *argument) {
    static const struct problem problems[] = {
        [NAMING_LOCAL] = {"is local to a host function", .way = "move it to namespace scope"},
        [NAMING_PRIVATE] = {"is a private or protected member", .way = "make it public"},
        [NAMING_UNNAMED] = {"nvcc cannot name", .way = "give it a name"},
    };
    const struct node *owner = program_node(check->device, argument->function);
    if (argument->problem == NAMING_CLOSURE || !is_non_system(argument->place) || !occurrence.node ||
        (owner && !has_host_side(owner->compiled_as)))
        return;
    enum severity severity = owner && has_device_side(owner->compiled_as)
                                 ? severity_of(check, WARNING_LOCAL_TYPE_ARGUMENT, place_of(occurrence))
                                 : SEVERITY_ERROR;
    struct candidate *finding =
        flag_use(check, &rule_invalid_kernel_template_argument, severity, occurrence, REACH_NAMED,
                 "%s is instantiated with '%s', which %s", subject, argument->type, problems[argument->problem].fault);
    advise(check, finding, argument->place, "%s", problems[argument->problem].way);
    add_note(check, finding, argument->place, "the type is declared here");
}

static void judge_template_arguments(struct check *check, const struct node *kernel) {
    struct occurrence launch = use_leading_to(check->device, kernel);
    array_each (argument, &kernel->function->signature->unnameable_arguments) {
        if (argument->problem == NAMING_CLOSURE)
            judge_lambda_argument(check, kernel, launch, program_node(check->device, argument->function));
        else
            judge_type_argument(check, describe(check->model, kernel), launch, argument);
    }
}

static void judge_variable_arguments(struct check *check, struct occurrence occurrence) {
    const struct variable *variable = facts_variable(occurrence.program->facts, occurrence.use->target);
    if (!variable) return;
    array_each (argument, &variable->unnameable_arguments)
        judge_type_argument(check, arena_format(check->arena, "the device variable '%s'", variable->name), occurrence,
                            argument);
}

static void judge_kernel_attributes(struct check *check, const struct node *node) {
    array_each (declaration, &node->function->declarations) {
        if (!declaration->kernel_attribute.file || !is_trustworthy(check->model, node)) continue;
        struct candidate *finding =
            flag(check, &rule_invalid_kernel_declaration, SEVERITY_ERROR, declaration->kernel_attribute,
                 "%s has launch bounds, or another annotation that only a kernel or its parameters can have",
                 describe(check->model, node));
        advise_at_fault(check, finding, "remove that, or make it __global__");
        return;
    }
}

static void judge_kernel_declarations(struct check *check, const struct node *kernel) {
    const struct function *function = kernel->function;
    array_each (declaration, &function->declarations) {
        if (declaration->has_both_register_limits)
            flag_declaration(
                check, kernel, declaration->name,
                (struct problem){"cannot have both __launch_bounds__ and __maxnreg__", .way = "remove one"});
        if (declaration->form == DECLARATION_PLAIN && function->declarations.items[0].form == DECLARATION_PLAIN &&
            declaration->grid_constants != function->declarations.items[0].grid_constants)
            flag_declaration(check, kernel, declaration->name,
                             (struct problem){"has other __grid_constant__ parameters than its first declaration",
                                              .way = "write it on every declaration"});
    }
}

static void judge_kernel(struct check *check, const struct program *program, const struct node *kernel) {
    (void)program;
    const struct function *function = kernel->function;
    if (kernel->space != SPACE_KERNEL) judge_kernel_attributes(check, kernel);
    if (kernel->space != SPACE_KERNEL || !function->signature || !is_trustworthy(check->model, kernel)) return;
    struct problem problem = function->kind == FUNCTION_LAMBDA ? (struct problem){0} : declaration_problem(function);
    struct place name = function->declarations.count ? function->declarations.items[0].name : function->place;
    if (problem.fault && !(kernel->pattern && declaration_problem(kernel->pattern->function).fault))
        flag_declaration(check, kernel, name, problem);
    judge_kernel_declarations(check, kernel);
    judge_parameters(check, kernel);
    judge_template_arguments(check, kernel);
}

static void judge_device_launch(struct check *check, struct occurrence occurrence) {
    if (has_device_side(occurrence.node->compiled_as) && !is_pattern(occurrence.node->function) &&
        is_non_system(place_of(occurrence)))
        advise_at_fault(check,
                        flag_use(check, &rule_launch_in_device_code, SEVERITY_ERROR, occurrence, REACH_DEVICE,
                                 "%s %s, which needs separate compilation", describe(check->model, occurrence.node),
                                 describe_call(check->model, occurrence.use, callee_of(occurrence))),
                        "build with -rdc=true, or launch it from host-only code");
}

/* The device copies a launch's arguments byte by byte. */
static void judge_device_launch_arguments(struct check *check, struct occurrence launch) {
    const struct signature *signature = callee_of(launch)->function->signature;
    enum reach reach = has_host_side(launch.node->compiled_as) ? REACH_DEVICE : REACH_COMPILED;
    if (!signature || !has_device_side(launch.node->compiled_as) || !is_reached(launch.node, reach)) return;
    array_each (parameter, &signature->parameters) {
        if (!parameter->has_user_provided_copy && !parameter->has_user_provided_destructor) continue;
        struct candidate *finding =
            flag_use(check, &rule_invalid_launch, SEVERITY_ERROR, launch, REACH_DEVICE,
                     "%s %s with a '%s', but a launch from the device cannot pass a type with a user-provided %s",
                     describe(check->model, launch.node), describe_call(check->model, launch.use, callee_of(launch)),
                     parameter->type->spelling, parameter->has_user_provided_copy ? "copy constructor" : "destructor");
        advise_caller(check, finding, "pass a pointer to global memory, or a plain struct");
    }
}

static void judge_rejected_declaration(struct check *check, const struct program *program,
                                       const struct parser_error *error) {
    (void)program;
    struct candidate *finding =
        flag_error(check, &rule_invalid_kernel_declaration, SEVERITY_ERROR, error, "%s", error->message);
    if (error->kernel_returns_value) advise_at_fault(check, finding, "write its result through a pointer");
}

static void judge_plain_call(struct check *check, const struct program *program, const struct parser_error *error) {
    (void)program;
    advise_at_fault(check,
                    flag_error(check, &rule_invalid_launch, SEVERITY_ERROR, error,
                               "kernel %s is called like a function", quoted_subject(check->model, error)),
                    "launch it with <<<blocks, threads>>>");
}

/* clang forgets that a function is a kernel if it rejects the declaration, which is then the one fault. */
static void judge_launch_of_function(struct check *check, const struct program *program,
                                     const struct parser_error *error) {
    array_each (earlier, &program->facts->errors)
        if (earlier->kind == ERROR_KERNEL_DECLARATION) return;
    const struct node *launched = NULL;
    size_t count = 0;
    const char *name = error->subject ? arena_copy(check->arena, error->subject, strcspn(error->subject, "<")) : "";
    const node_list *namesakes = nodes_named(program, as_text(without_scopes(name)));
    array_each (node, namesakes) {
        if (!may_be_launched_at(error, (*node)->function)) continue;
        if (!is_trustworthy(check->model, *node)) return;
        count += !is_instantiation((*node)->function);
        if (!is_instantiation((*node)->function)) launched = *node;
    }
    struct candidate *finding = flag_error(check, &rule_invalid_launch, SEVERITY_ERROR, error,
                                           "%s is launched, but is no kernel", quoted_subject(check->model, error));
    if (!launched || launched->is_users)
        advise_at_fault(check, finding, "mark it __global__, or call it without <<<>>>");
    advise_at_fault(check, finding, "call it without <<<>>>");
    offer_fix(check, finding, (struct offer){OFFER_KERNEL, .node = count == 1 ? launched : NULL});
}

static void judge_rejected_launch(struct check *check, const struct program *program,
                                  const struct parser_error *error) {
    const struct node *node = node_around(program, error->place);
    advise_at_fault(check,
                    flag_error(check, &rule_launch_in_device_code, SEVERITY_ERROR, error,
                               "%s launches a kernel, which %s", node ? describe(check->model, node) : "device code",
                               check->build->language == LANGUAGE_HIP
                                   ? "HIP does not allow on the device"
                                   : "clang allows on the device only with -fgpu-rdc"),
                    "launch it from the host");
}

void check_kernels(struct check *check) {
    for_each_error(check, ERROR_KERNEL_NOT_LAUNCHED, judge_plain_call);
    for_each_error(check, ERROR_NOT_A_KERNEL, judge_launch_of_function);
    for_each_error(check, ERROR_KERNEL_DECLARATION, judge_rejected_declaration);
    for_each_error(check, ERROR_DEVICE_LAUNCH, judge_rejected_launch);
    if (!is_verdict(check->model->behaviour, ERROR_KERNEL_DECLARATION)) {
        for_each_function(check, PASS_DEVICE, judge_kernel);
        for_each_use(check, PASS_DEVICE, USE_VARIABLE, judge_variable_arguments);
        for_each_use(check, PASS_DEVICE, USE_LAUNCH, judge_device_launch_arguments);
    }
    if (!is_verdict(check->model->behaviour, ERROR_DEVICE_LAUNCH) && !check->build->relocatable_device_code &&
        !check->build->extensible_whole_program)
        for_each_use(check, PASS_DEVICE, USE_LAUNCH, judge_device_launch);
}
