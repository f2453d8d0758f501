/* Where a memory space may be declared, and how such a variable may be initialised. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/semantics/model/variables.h"

const struct rule rule_invalid_device_initializer = {
    .name = "invalid-device-initializer",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .misled_by = MISLED_BY_DECLARATIONS,
    .summary = "A variable in device memory needs code to run for its initialization.",
    .explanation = "Nothing runs on the device before the first kernel. `__device__`, `__constant__` and `__managed__` "
                   "variables need a constant initializer and an empty destructor; `__shared__` ones can have no "
                   "initializer at all. Set the value from the host, or in one thread before `__syncthreads()`. For a "
                   "`__shared__` local with a constructor nvcc only warns (20054), and does not run it.",
    .command = "nvcc",
    .flagged = "__global__ void count(int *out) { __shared__ int hits = 0; *out = hits; }\n",
    .accepted = "__global__ void count(int *out) {\n"
                "    __shared__ int hits;\n"
                "    if (threadIdx.x == 0) hits = 0;\n"
                "    __syncthreads();\n"
                "    *out = hits;\n"
                "}\n",
};

const struct rule rule_invalid_memory_space = {
    .name = "invalid-memory-space",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .misled_by = MISLED_BY_DECLARATIONS,
    .summary = "A memory space is declared where it cannot be.",
    .explanation =
        "A `__shared__` local belongs in device code. `__device__`, `__constant__` and `__managed__` variables "
        "belong at namespace scope, or are static in device code. All `extern __shared__` arrays of one name are one "
        "array, and so need one type, also in the instantiations of a template. nvcc also rejects a memory space on a "
        "static member, a structured binding, a `thread_local` or an array of no elements, in an inline unnamed "
        "namespace, and beside a second one. A `__managed__` variable cannot be const or a reference, nor a "
        "`__shared__` one constexpr. All declarations of a variable need the same memory space; with `-rdc=true` nvcc "
        "only warns of that (20042, 20043).",
    .command = "nvcc",
    .flagged = "void stage(float *v) { __shared__ float tile[32]; }\n",
    .accepted = "__global__ void stage(float *v) { __shared__ float tile[32]; tile[0] = *v; *v = tile[0]; }\n",
};

const struct rule rule_dropped_shared_initializer = {
    .name = "dropped-shared-initializer",
    .kind = RULE_HAZARD,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "A `__shared__` variable's type has default member initializers, which nvcc drops.",
    .explanation = "The members start with whatever was in shared memory. Assign them in one thread, before "
                   "`__syncthreads()`. The rule is quiet if the function writes to the variable before anything else.",
    .command = "nvcc",
    .flagged = "struct Tally { int hits = 0; };\n"
               "__global__ void count(int *out) { __shared__ Tally tally; *out = atomicAdd(&tally.hits, 1); }\n",
    .accepted = "struct Tally { int hits = 0; };\n"
                "__global__ void count(int *out) {\n"
                "    __shared__ Tally tally;\n"
                "    if (threadIdx.x == 0) tally = Tally{};\n"
                "    __syncthreads();\n"
                "    *out = atomicAdd(&tally.hits, 1);\n"
                "}\n",
};

/* Code that is handed a variable's address may well set it, but an atomic operation reads it first. */
static bool may_set(const struct program *program, const struct use *use) {
    if (is_write(use->reference.access)) return use->reference.access == ACCESS_WRITE;
    const struct node *callee = program_node(program, use->reference.receiver);
    return use->reference.access == ACCESS_ADDRESS && !(callee && callee->function->library & LIBRARY_ATOMIC);
}

static bool is_written_first(const struct program *program, const struct node *owner, const struct variable *variable) {
    array_each (use, &owner->function->uses)
        if (use->kind == USE_VARIABLE && use->target == variable->key && is_live(use)) return may_set(program, use);
    return true;
}

/* Returns the end of a clause that names the member at fault, or an empty string if no member is. */
static const char *because_of_member(struct check *check, const struct variable *variable) {
    const char *member = variable ? member_that_runs_code(check->model, variable) : NULL;
    return member ? arena_format(check->arena, ", because of its member '%s'", member) : "";
}

static void judge_shared_initializer(struct check *check, const struct variable *variable, const struct node *owner) {
    unsigned initialization = initialization_of(check->device, variable);
    const char *way = "assign it in one thread, before __syncthreads()";
    if (variable->has_written_initializer)
        advise_at_fault(check,
                        flag(check, &rule_invalid_device_initializer, SEVERITY_ERROR, variable->place,
                             "the __shared__ variable '%s' cannot have an initializer", variable->name),
                        "%s", way);
    else if (initialization & RUNS_CODE)
        advise_at_fault(check,
                        flag(check, &rule_invalid_device_initializer,
                             owner ? severity_of(check, WARNING_SHARED_CONSTRUCTOR, variable->place) : SEVERITY_ERROR,
                             variable->place,
                             "the __shared__ variable '%s' has a constructor or destructor that does something%s, and "
                             "it is never run",
                             variable->name, because_of_member(check, variable)),
                        "%s", way);
    else if (initialization & SETS_CONSTANTS && owner && is_reached(owner, REACH_DEVICE) &&
             !is_written_first(check->device, owner, variable))
        advise_at_fault(check,
                        flag(check, &rule_dropped_shared_initializer, SEVERITY_WARNING, variable->place,
                             "the members of the __shared__ variable '%s' have initializers, which nvcc drops without "
                             "a word, so they start as garbage",
                             variable->name),
                        "%s", way);
}

static void judge_initializer(struct check *check, const struct variable *variable, const struct node *owner) {
    const char *specifier = memory_specifier(variable) ? memory_specifier(variable) : "static";
    if (variable->specifiers & SPECIFIER_SHARED)
        judge_shared_initializer(check, variable, owner);
    else if (initialization_of(check->device, variable) & RUNS_CODE)
        advise_at_fault(
            check,
            flag(check, &rule_invalid_device_initializer, SEVERITY_ERROR, variable->place,
                 "the %s variable '%s' needs code to initialize or destroy it%s, and the device runs none for that",
                 specifier, variable->name, because_of_member(check, variable)),
            "use a constant initializer, or set it with cudaMemcpyToSymbol");
    else if (variable->lacks_default_constructor && !owner && !variable->is_const &&
             !(variable->specifiers & SPECIFIER_MANAGED))
        advise_at_fault(
            check,
            flag(check, &rule_invalid_device_initializer, SEVERITY_ERROR, variable->place,
                 "the %s variable '%s' has no default constructor, which nvcc needs for its shadow on the host",
                 specifier, variable->name),
            "add one");
}

static struct problem placement_problem(const struct variable *variable) {
    unsigned spaces = variable->specifiers & (SPECIFIER_SHARED | SPECIFIER_CONSTANT | SPECIFIER_MANAGED);
    if (variable->is_binding)
        return (struct problem){"cannot be a structured binding", .way = "declare the object itself"};
    if (spaces & (spaces - 1) && !variable->space_change.place.file)
        return (struct problem){"cannot be in a second memory space", .way = "keep one of them"};
    if (variable->in_inline_unnamed_namespace)
        return (struct problem){"cannot be in an inline unnamed namespace", .way = "remove 'inline'"};
    if (variable->is_thread_local) return (struct problem){"cannot be thread_local", .way = "remove that"};
    if (variable->specifiers & SPECIFIER_SHARED && variable->is_constexpr)
        return (struct problem){"cannot be constexpr", .way = "remove __shared__"};
    if (variable->specifiers & SPECIFIER_MANAGED && variable->element == ELEMENT_REFERENCE)
        return (struct problem){"cannot be a reference", .way = "use a pointer"};
    if (variable->is_array && variable->size == 0 && variable->form == VARIABLE_DEFINED && !variable->owner)
        return (struct problem){"cannot be an array of no elements", .way = "give it at least one"};
    if (variable->scope == SCOPE_CLASS)
        return (struct problem){"cannot be a static member", .way = "declare it at namespace scope"};
    if (variable->specifiers & SPECIFIER_MANAGED && variable->is_const)
        return (struct problem){"cannot be const", .way = "use __constant__"};
    if (variable->scope == SCOPE_LOCAL && !(variable->specifiers & SPECIFIER_SHARED))
        return (struct problem){"cannot be an automatic variable",
                                .way = "make it static, or declare it at namespace scope"};
    return (struct problem){0};
}

/* Without separate compilation nvcc takes both declarations for definitions, and the host compiler rejects them. */
static void judge_space_change(struct check *check, const struct variable *variable) {
    struct space_change change = variable->space_change;
    if (!change.place.file || variable->scope != SCOPE_NAMESPACE) return;
    bool gains_space = !change.before || (change.before == SPECIFIER_DEVICE && change.now);
    enum severity severity =
        check->build->relocatable_device_code
            ? severity_of(check, gains_space ? WARNING_VARIABLE_GAINS_SPACE : WARNING_VARIABLE_LOSES_SPACE,
                          change.place)
            : SEVERITY_ERROR;
    struct candidate *finding =
        flag(check, &rule_invalid_memory_space, severity, change.place, "'%s' was declared %s and is now %s",
             variable->name, change.before ? memory_space_name(change.before) : "a host variable",
             change.now ? memory_space_name(change.now) : "a host variable");
    advise_at_fault(check, finding, "%s",
                    check->build->relocatable_device_code
                        ? "give both declarations the same memory space"
                        : "declare it once, or give both the same memory space and build with -rdc=true");
}

static void judge_device_pass_variable(struct check *check, const struct variable *variable) {
    const struct node *owner = program_node(check->device, variable->owner);
    bool is_in_device_code = owner && has_device_side(owner->compiled_as);
    if (!is_non_system(variable->place) || (owner && !is_trustworthy(check->model, owner))) return;
    if (variable->scope == SCOPE_FIELD || variable->scope == SCOPE_PARAMETER) {
        if (memory_specifier(variable))
            advise_at_fault(check,
                            flag(check, &rule_ignored_specifier,
                                 severity_of(check, WARNING_IGNORED_MEMORY_SPACE, variable->place), variable->place,
                                 "%s does not apply to the %s '%s'", memory_specifier(variable),
                                 variable->scope == SCOPE_FIELD ? "data member" : "parameter", variable->name),
                            "remove it");
        return;
    }
    if (variable->is_pattern) return;
    struct problem problem = memory_specifier(variable) ? placement_problem(variable) : (struct problem){0};
    if (problem.fault)
        advise_at_fault(check,
                        flag(check, &rule_invalid_memory_space, SEVERITY_ERROR, variable->place,
                             "the %s variable '%s' %s", memory_specifier(variable), variable->name, problem.fault),
                        "%s", problem.way);
    else if (variable->is_thread_local && is_in_device_code)
        advise_at_fault(check,
                        flag(check, &rule_unsupported_in_device_code, SEVERITY_ERROR, variable->place,
                             "'%s' is thread_local, which device code does not have", variable->name),
                        "make it an automatic variable");
    else if (memory_specifier(variable) ? !owner || is_in_device_code : is_in_device_code)
        judge_initializer(check, variable, owner);
}

static void judge_host_pass_variable(struct check *check, const struct variable *variable) {
    const struct node *owner = program_node(check->host, variable->owner);
    if (!owner || !memory_specifier(variable) || variable->scope == SCOPE_PARAMETER ||
        !has_host_side(owner->compiled_as) || !is_trustworthy(check->model, owner))
        return;
    if (owner->compiled_as == SPACE_HOST_DEVICE && (is_pattern(owner->function) || is_instantiation(owner->function)))
        return;
    advise_at_fault(check,
                    flag(check, &rule_invalid_memory_space, SEVERITY_ERROR, variable->place,
                         "the %s variable '%s' is declared in %s, and the host has no such memory",
                         memory_specifier(variable), variable->name, describe(check->model, owner)),
                    "%s",
                    has_device_side(owner->compiled_as)
                        ? "put it under #ifdef __CUDA_ARCH__, and a plain variable in the #else"
                        : "move it into device code");
}

static void judge_rejected_initializer(struct check *check, const struct program *program,
                                       const struct parser_error *error) {
    const struct variable *variable = NULL;
    array_each (each, &program->variables)
        if (same_start((*each)->place, error->place)) variable = *each;
    advise_at_fault(check,
                    flag_error(check, &rule_invalid_device_initializer, SEVERITY_ERROR, error, "%s%s", error->message,
                               because_of_member(check, variable)),
                    "%s",
                    !error->initializes_shared ? "use a constant initializer, or set it from the host"
                                               : "assign it in one thread, before __syncthreads()");
}

static void judge_rejected_placement(struct check *check, const struct program *program,
                                     const struct parser_error *error) {
    const struct node *node = node_around(program, error->place);
    if (!node || is_trustworthy(check->model, node))
        flag_error(check, &rule_invalid_memory_space, SEVERITY_ERROR, error, "%s", error->message);
}

static void judge_shared_redeclaration(struct check *check, const struct program *program,
                                       const struct parser_error *error) {
    (void)program;
    struct candidate *finding = flag_error(
        check, &rule_invalid_memory_space, SEVERITY_ERROR, error,
        "the extern __shared__ array %s is declared with two types, though all its declarations are one array",
        quoted_subject(check->model, error));
    advise_at_fault(check, finding, "declare it as aligned bytes, and cast the pointer");
    array_each (note, &error->notes) add_note(check, finding, note->place, "%s", note->message);
}

void check_variable_declarations(struct check *check) {
    for_each_error(check, ERROR_DEVICE_INITIALIZER, judge_rejected_initializer);
    for_each_error(check, ERROR_MEMORY_SPACE, judge_rejected_placement);
    for_each_error(check, ERROR_SHARED_REDECLARATION, judge_shared_redeclaration);
    if (is_verdict(check->model->behaviour, ERROR_MEMORY_SPACE)) return;
    for_each_variable(check, PASS_HOST, judge_host_pass_variable);
    for_each_variable(check, PASS_DEVICE, judge_device_pass_variable);
    for_each_variable(check, PASS_DEVICE, judge_space_change);
}
