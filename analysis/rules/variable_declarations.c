/* Where a memory space may be declared, and how such a variable may be initialised. */
#include "analysis/rules/check.h"

const struct rule rule_invalid_device_initializer = {
    .name = "invalid-device-initializer",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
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
    .summary = "A memory space is declared where it cannot be.",
    .explanation =
        "A `__shared__` local belongs in device code. `__device__`, `__constant__` and `__managed__` variables "
        "belong at namespace scope, or are static in device code. nvcc also rejects them as static members, "
        "and a `__managed__` variable that is const.",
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

enum initialization { INITIALIZES_NOTHING, INITIALIZES_CONSTANTS, INITIALIZES_DYNAMICALLY };

/* An "empty" constructor or destructor, in the CUDA guide's sense, does nothing and calls only others like it. */
static enum initialization initialization_by(const struct program *program, const struct node *node, bool has_arguments,
                                             int depth) {
    enum { DEEPEST_MEMBER = 32 };
    const struct function *function = node->function;
    bool is_initializer = function->kind == FUNCTION_INITIALIZER;
    if (function->is_constexpr && !function->is_defaulted)
        return function->does_work ? INITIALIZES_CONSTANTS : INITIALIZES_NOTHING;
    if (function->is_builtin || depth > DEEPEST_MEMBER) return INITIALIZES_CONSTANTS;
    bool is_special = function->kind == FUNCTION_CONSTRUCTOR || function->kind == FUNCTION_DESTRUCTOR;
    /* A library's body is not looked at. Its default constructors are taken to be empty, and no others. */
    bool is_unknown = !function->has_body && !function->is_defaulted && !function->is_instantiation &&
                      (is_users(function->place) || has_arguments);
    if (function->reads_local || is_unknown ||
        (!is_initializer && !function->is_defaulted && (!is_special || function->does_work)))
        return INITIALIZES_DYNAMICALLY;
    enum initialization result = function->does_work ? INITIALIZES_CONSTANTS : INITIALIZES_NOTHING;
    array_each (use, &function->uses) {
        if (use->is_unevaluated || use->is_dead) continue;
        const struct variable *read = use->kind == USE_VARIABLE && use->access == ACCESS_READ
                                          ? facts_variable(program->facts, use->target)
                                          : NULL;
        enum initialization part = read && !read->is_const ? INITIALIZES_DYNAMICALLY : INITIALIZES_NOTHING;
        if (use->kind == USE_CALL && target_of(node, use))
            part = initialization_by(program, target_of(node, use),
                                     has_arguments && is_initializer && use->form == CALL_CONSTRUCTOR, depth + 1);
        if (part == INITIALIZES_DYNAMICALLY && !is_live(use)) part = INITIALIZES_CONSTANTS;
        if (part > result) result = part;
    }
    return result;
}

static enum initialization initialization_of(const struct program *program, const struct variable *variable) {
    const struct node *initializer = program_node(program, variable->initializer);
    return initializer ? initialization_by(program, initializer, variable->has_written_initializer, 0)
                       : INITIALIZES_NOTHING;
}

bool has_constant_initializer(const struct program *program, const struct variable *variable) {
    return variable->is_constexpr ||
           (variable->initializer && initialization_of(program, variable) != INITIALIZES_DYNAMICALLY);
}

/* Code that is handed its address may well set it, but an atomic operation reads it first. */
static bool may_set(const struct program *program, const struct use *use) {
    if (use->access == ACCESS_WRITE) return !use->is_update;
    const struct node *callee = program_node(program, use->passed_to);
    return use->access == ACCESS_ADDRESS && !(callee && starts_with(callee->function->name, "atomic"));
}

static bool is_written_first(const struct program *program, const struct node *owner, const struct variable *variable) {
    array_each (use, &owner->function->uses)
        if (use->kind == USE_VARIABLE && use->target == variable->key && is_live(use)) return may_set(program, use);
    return true;
}

static void judge_shared_initializer(struct check *check, const struct variable *variable, const struct node *owner) {
    enum initialization initialization = initialization_of(check->device, variable);
    const char *way = "assign it in one thread, before __syncthreads()";
    if (variable->has_written_initializer)
        flag(check, &rule_invalid_device_initializer, SEVERITY_ERROR, variable->place,
             "the __shared__ variable '%s' cannot have an initializer: %s", variable->name, way);
    else if (initialization == INITIALIZES_DYNAMICALLY)
        flag(
            check, &rule_invalid_device_initializer,
            owner ? nvcc_warning(check, 20054, variable->place) : SEVERITY_ERROR, variable->place,
            "the __shared__ variable '%s' has a constructor or destructor that does something, and it is never run: %s",
            variable->name, way);
    else if (initialization == INITIALIZES_CONSTANTS && owner && is_reached(owner, REACH_DEVICE) &&
             !is_written_first(check->device, owner, variable))
        flag(check, &rule_dropped_shared_initializer, SEVERITY_WARNING, variable->place,
             "the members of the __shared__ variable '%s' have initializers, which nvcc drops without a word, so they "
             "start as garbage: %s",
             variable->name, way);
}

static void judge_initializer(struct check *check, const struct variable *variable, const struct node *owner) {
    const char *specifier = memory_specifier(variable) ? memory_specifier(variable) : "static";
    if (variable->specifiers & SPECIFIER_SHARED)
        judge_shared_initializer(check, variable, owner);
    else if (initialization_of(check->device, variable) == INITIALIZES_DYNAMICALLY)
        flag(check, &rule_invalid_device_initializer, SEVERITY_ERROR, variable->place,
             "the %s variable '%s' needs code to initialize or destroy it, and the device runs none for that: use a "
             "constant "
             "initializer, or set it with cudaMemcpyToSymbol",
             specifier, variable->name);
    else if (variable->lacks_default_constructor && !owner && !variable->is_const &&
             !(variable->specifiers & SPECIFIER_MANAGED))
        flag(check, &rule_invalid_device_initializer, SEVERITY_ERROR, variable->place,
             "the %s variable '%s' has no default constructor, which nvcc needs for its shadow on the host: add one",
             specifier, variable->name);
}

static const char *placement_problem(const struct variable *variable) {
    if (variable->scope == SCOPE_CLASS) return "cannot be a static member: declare it at namespace scope";
    if (variable->specifiers & SPECIFIER_MANAGED && variable->is_const) return "cannot be const: use __constant__";
    if (variable->scope == SCOPE_LOCAL && !(variable->specifiers & SPECIFIER_SHARED))
        return "cannot be an automatic variable: make it static, or declare it at namespace scope";
    return NULL;
}

static void judge_device_pass_variable(struct check *check, const struct variable *variable) {
    const struct node *owner = program_node(check->device, variable->owner);
    bool is_in_device_code = owner && has_device_side(owner->compiled_as);
    if (!is_users(variable->place) || (owner && !is_trustworthy(check, owner))) return;
    if (variable->scope == SCOPE_FIELD || variable->scope == SCOPE_PARAMETER) {
        if (memory_specifier(variable))
            flag(check, &rule_ignored_specifier, nvcc_warning(check, 1835, variable->place), variable->place,
                 "%s does not apply to the %s '%s': remove it", memory_specifier(variable),
                 variable->scope == SCOPE_FIELD ? "data member" : "parameter", variable->name);
        return;
    }
    if (variable->is_pattern) return;
    const char *problem = memory_specifier(variable) ? placement_problem(variable) : NULL;
    if (problem)
        flag(check, &rule_invalid_memory_space, SEVERITY_ERROR, variable->place, "the %s variable '%s' %s",
             memory_specifier(variable), variable->name, problem);
    else if (variable->is_thread_local && is_in_device_code)
        flag(check, &rule_unsupported_in_device_code, SEVERITY_ERROR, variable->place,
             "'%s' is thread_local, which device code does not have: make it an automatic variable", variable->name);
    else if (memory_specifier(variable) ? !owner || is_in_device_code : is_in_device_code)
        judge_initializer(check, variable, owner);
}

static void judge_host_pass_variable(struct check *check, const struct variable *variable) {
    const struct node *owner = program_node(check->host, variable->owner);
    if (!owner || !memory_specifier(variable) || variable->scope == SCOPE_PARAMETER ||
        !has_host_side(owner->compiled_as) || !is_trustworthy(check, owner))
        return;
    if (owner->compiled_as == SPACE_HOST_DEVICE && (owner->function->is_pattern || owner->function->is_instantiation))
        return;
    flag(check, &rule_invalid_memory_space, SEVERITY_ERROR, variable->place,
         "the %s variable '%s' is declared in %s, and the host has no such memory: %s", memory_specifier(variable),
         variable->name, describe(check, owner),
         has_device_side(owner->compiled_as) ? "put it under #ifdef __CUDA_ARCH__" : "move it into device code");
}

static void judge_rejected_initializer(struct check *check, const struct program *program,
                                       const struct parser_error *error) {
    (void)program;
    flag(check, &rule_invalid_device_initializer, SEVERITY_ERROR, error->place, "%s: %s", error->message,
         starts_with(error->message, "dynamic") ? "use a constant initializer, or set it from the host"
                                                : "assign it in one thread, before __syncthreads()");
}

static void judge_rejected_placement(struct check *check, const struct program *program,
                                     const struct parser_error *error) {
    const struct node *node = node_around(program, error->place);
    if (!node || is_trustworthy(check, node))
        flag(check, &rule_invalid_memory_space, SEVERITY_ERROR, error->place, "%s", error->message);
}

void check_variable_declarations(struct check *check) {
    if (!is_nvcc(check)) {
        for_each_error(check, ERROR_DEVICE_INITIALIZER, judge_rejected_initializer);
        for_each_error(check, ERROR_MEMORY_SPACE, judge_rejected_placement);
        return;
    }
    array_each (variable, &check->host->variables) judge_host_pass_variable(check, *variable);
    array_each (variable, &check->device->variables) judge_device_pass_variable(check, *variable);
}
