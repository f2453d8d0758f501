/* Variables used from the side that they do not live on. */
#include "analysis/rules/check.h"

const struct rule rule_host_variable_in_device_code = {
    .name = "host-variable-in-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "Device code uses a variable that lives in host memory.",
    .explanation =
        "Pass the value as an argument, or declare the variable `__device__`, `__constant__` or `__managed__`. "
        "The value of a scalar constant is fine. nvcc does not allow a reference to one, as `std::min` takes, "
        "nor an element of a constexpr array outside a constant expression; clang copies both to the device. "
        "In a function that nothing uses, nvcc only warns.",
    .command = "nvcc",
    .flagged = "float time_step = 0.01f;\n"
               "__global__ void drift(float *x) { *x += time_step; }\n",
    .accepted = "__constant__ float time_step = 0.01f;\n"
                "__global__ void drift(float *x) { *x += time_step; }\n",
};

const struct rule rule_device_variable_in_host_code = {
    .name = "device-variable-in-host-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "Host code reads or writes a variable that lives in device memory.",
    .explanation = "The host has only a shadow of it, which kernels never see. nvcc warns (20091, 20092) except in "
                   "templates, and clang is silent. Use `cudaMemcpyFromSymbol` and `cudaMemcpyToSymbol`, or declare it "
                   "`__managed__`. `threadIdx` and its kin have not even a shadow, and the link fails.",
    .command = "nvcc",
    .flagged = "__device__ int collisions;\n"
               "int count() { return collisions; }\n",
    .accepted = "__managed__ int collisions;\n"
                "int count() { return collisions; }\n",
};

const struct rule rule_write_to_constant_memory = {
    .name = "write-to-constant-memory",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
    .summary = "Code assigns to a `__constant__` variable.",
    .explanation =
        "Only the host can change it, with `cudaMemcpyToSymbol`. For an element or a member nvcc only warns. "
        "If kernels must write it, declare it `__device__`.",
    .command = "nvcc",
    .flagged = "__constant__ float threshold;\n"
               "__global__ void adapt(float noise) { threshold = 3 * noise; }\n",
    .accepted = "__device__ float threshold;\n"
                "__global__ void adapt(float noise) { threshold = 3 * noise; }\n",
};

const struct rule rule_device_address_on_host = {
    .name = "device-address-on-host",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "The host takes the address of a device variable or function, and uses it as a device pointer.",
    .explanation =
        "On the host that is the address of a shadow or a stub. A kernel that is given it fails, and so does "
        "`cudaMemcpy`. Use `cudaGetSymbolAddress` or the `...Symbol` copies. For a function, keep its address "
        "in a `__device__` pointer and copy that, or pass a functor.",
    .command = "nvcc",
    .flagged = "__device__ int best;\n"
               "void fetch(int *to) { cudaMemcpy(to, &best, sizeof best, cudaMemcpyDeviceToHost); }\n",
    .accepted = "__device__ int best;\n"
                "void fetch(int *to) { cudaMemcpyFromSymbol(to, best, sizeof best); }\n",
};

/* The host variable that a constant pointer is initialised to point at, or NULL. */
static const struct variable *host_pointee(const struct program *program, const struct variable *pointer) {
    const struct node *initializer = holds_address(pointer) ? program_node(program, pointer->initializer) : NULL;
    if (!initializer) return NULL;
    array_each (use, &initializer->function->uses) {
        bool is_address = use->kind == USE_VARIABLE && use->reference.access == ACCESS_ADDRESS && is_evaluated(use);
        const struct variable *target = is_address ? facts_variable(program->facts, use->target) : NULL;
        if (target && !target->specifiers && !target->implied) return target;
    }
    return NULL;
}

static bool is_own_static(const struct program *program, const struct variable *variable) {
    const struct node *owner = program_node(program, variable->owner);
    return variable->owner && (!owner || has_device_side(owner->space));
}

bool needs_host_memory(const struct check *check, struct occurrence occurrence, const struct variable *variable) {
    const struct use *use = occurrence.use;
    if (memory_specifier(variable) || variable->implied || is_own_static(occurrence.program, variable)) return false;
    if (use->reference.access == ACCESS_NONE || in_constant_expression(use) || use->is_constant) return false;
    if (!variable->is_const) return true;
    if (!is_nvcc(check)) return false;
    if (!is_non_system(variable->place)) return variable->is_array;

    if (use->reference.access != ACCESS_READ || variable->is_array) return true;
    if (holds_address(variable) && variable->is_constexpr) return host_pointee(occurrence.program, variable) != NULL;
    return use->reference.is_part || !holds_record(variable) || !has_constant_initializer(occurrence.program, variable);
}

static const char *verb_of(const struct use *use) {
    return use->reference.access == ACCESS_READ ? "reads" : is_write(use->reference.access) ? "writes" : "refers to";
}

static void advise_on_host_variable(struct check *check, struct finding *finding, const struct variable *variable) {
    if (variable && variable->is_constant)
        advise_at_fault(check, finding, "only its value can be used there, so copy it to a local first");
    else if (variable)
        advise(check, finding, variable->place,
               variable->is_constexpr ? "declare it __device__ too, or make it local to the function"
                                      : "pass it as an argument, or declare it __device__ or __constant__");
    advise_caller(check, finding, variable ? "use it on the host" : "pass it as an argument");
}

static bool is_inside_flagged_call(const struct check *check, struct occurrence occurrence) {
    array_each (call, &occurrence.node->function->uses)
        if (call->kind == USE_CALL &&
            place_contains(place_in(occurrence.node->function, call->expression), place_of(occurrence)) &&
            is_settled(check, occurrence.node->function->key, call->target))
            return true;
    return false;
}

static enum severity severity_of_host_variable(struct check *check, struct occurrence occurrence,
                                               const struct variable *variable) {
    if (is_reached(occurrence.node, REACH_COMPILED)) return SEVERITY_ERROR;
    if (!is_nvcc(check) || variable->is_const) return SEVERITY_OFF;
    enum access access = occurrence.use->reference.access;
    return nvcc_warning(check, access == ACCESS_READ ? 20094 : is_write(access) ? 20095 : 20096, place_of(occurrence));
}

static void judge_constant_pointer(struct check *check, struct occurrence occurrence, const struct variable *pointer) {
    const struct variable *pointee = is_reached(occurrence.node, REACH_DEVICE) && is_live(occurrence.use)
                                         ? host_pointee(occurrence.program, pointer)
                                         : NULL;
    if (!pointee) return;
    struct finding *finding = flag_use(check, &rule_undefined_device_symbol, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                                       "%s uses '%s', which points to the host variable '%s'; clang says nothing, and "
                                       "leaves that undefined in the device object",
                                       describe(check, occurrence.node), pointer->name, pointee->name);
    advise(check, finding, pointee->place, "declare it __device__");
    add_note(check, finding, pointee->place, "'%s' is declared here", pointee->name);
}

static void judge_host_variable(struct check *check, struct occurrence occurrence) {
    if (!has_device_side(occurrence.node->compiled_as) || is_pattern(occurrence.node->function)) return;
    const struct variable *variable = facts_variable(occurrence.program->facts, occurrence.use->target);
    if (!variable || (place_of(occurrence).in_system_header && !is_non_system(variable->place))) return;
    if (check->build->hip_stdpar || is_misdeclared(occurrence.program, variable)) return;
    if (!is_nvcc(check) && (variable->is_const || variable->element == ELEMENT_REFERENCE))
        judge_constant_pointer(check, occurrence, variable);
    if (!is_nvcc(check) && variable->element == ELEMENT_REFERENCE && host_pointee(occurrence.program, variable)) return;
    bool is_runtime_constant = !is_nvcc(check) && variable->is_const && !variable->implied && !variable->specifiers &&
                               is_live(occurrence.use) && variable->initializer &&
                               !has_constant_initializer(occurrence.program, variable);
    if (!is_runtime_constant && !needs_host_memory(check, occurrence, variable)) return;
    if (!is_non_system(variable->place) && !has_host_side(occurrence.node->compiled_as) &&
        is_inside_flagged_call(check, occurrence))
        return;
    if (is_follow_on(check, &rule_host_variable_in_device_code, variable->place)) return;
    struct finding *finding =
        flag_use(check, &rule_host_variable_in_device_code, severity_of_host_variable(check, occurrence, variable),
                 occurrence, REACH_DEVICE, "%s %s '%s', which is in host memory", describe(check, occurrence.node),
                 verb_of(occurrence.use), variable->name);
    advise_on_host_variable(check, finding, variable);
    add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
}

static void judge_address_in_initializer(struct check *check, struct occurrence occurrence) {
    const struct variable *holder = device_variable_of(occurrence.program, occurrence.node);
    const struct variable *variable = holder ? facts_variable(occurrence.program->facts, occurrence.use->target) : NULL;
    if (!variable || variable->is_const || occurrence.use->reference.access != ACCESS_ADDRESS ||
        occurrence.use->reference.passed_to || !needs_host_memory(check, occurrence, variable))
        return;
    struct finding *finding =
        flag_use(check, &rule_host_variable_in_device_code, SEVERITY_ERROR, occurrence, REACH_DEVICE,
                 "'%s' is in device memory, and holds the address of '%s', which is in host memory", holder->name,
                 variable->name);
    advise(check, finding, variable->place, "declare that __device__ too");
    add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
}

static void judge_rejected_variable(struct check *check, const struct program *program,
                                    const struct parser_error *error) {
    const struct node *node = error->origin.file ? NULL : node_around(program, error->place);
    const struct variable *variable = facts_variable(program->facts, error->target);
    if (is_nvcc(check) || (node && !is_trustworthy(check, node)) || (variable && is_misdeclared(program, variable)))
        return;
    struct finding *finding = flag_error(check, &rule_host_variable_in_device_code, SEVERITY_ERROR, error,
                                         "%s uses %s, which is in host memory",
                                         node ? describe(check, node) : "device code", quoted_subject(check, error));
    advise_on_host_variable(check, finding, variable);
    add_path_notes(check, finding, node, REACH_DEVICE);
    if (variable) add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
}

static const char *runtime_prefix(const struct check *check) {
    return check->build->language == LANGUAGE_HIP ? "hip" : "cuda";
}

static void judge_constant_write(struct check *check, struct occurrence occurrence) {
    const struct variable *variable = is_write(occurrence.use->reference.access)
                                          ? facts_variable(occurrence.program->facts, occurrence.use->target)
                                          : NULL;
    if (!variable || !(variable->specifiers & SPECIFIER_CONSTANT) || is_pattern(occurrence.node->function)) return;
    bool is_whole = !occurrence.use->reference.is_part && !holds_record(variable);
    if (!is_whole && !(has_device_side(occurrence.node->compiled_as) && is_reached(occurrence.node, REACH_COMPILED)))
        return;
    advise_at_fault(check,
                    flag_use(check, &rule_write_to_constant_memory,
                             is_whole ? SEVERITY_ERROR : nvcc_warning(check, 0, place_of(occurrence)), occurrence,
                             REACH_DEVICE, "%s writes to the __constant__ variable '%s'",
                             describe(check, occurrence.node), variable->name),
                    "set it from the host with cudaMemcpyToSymbol, or declare it __device__");
    settle(check, place_of(occurrence).file, place_of(occurrence).begin);
}

static bool takes_device_pointer(struct occurrence occurrence) {
    if (occurrence.use->reference.is_launch_argument) return true;
    const struct node *callee = program_node(occurrence.program, occurrence.use->reference.passed_to);
    return callee && callee->function->library & LIBRARY_TAKES_DEVICE_POINTER;
}

static bool runs_on_host(struct occurrence occurrence) {
    bool is_host_only = occurrence.node->compiled_as == SPACE_HOST && !is_pattern(occurrence.node->function);
    return is_live(occurrence.use) && is_non_system(place_of(occurrence)) &&
           (is_host_only || is_reached(occurrence.node, REACH_HOST));
}

static enum severity severity_of_device_variable(struct check *check, struct occurrence occurrence,
                                                 const struct variable *variable) {
    const struct function *function = occurrence.node->function;
    bool is_warned = is_nvcc(check) && !variable->is_builtin && !is_pattern(function) && !is_instantiation(function) &&
                     function->kind != FUNCTION_INITIALIZER;
    if (is_warned)
        return nvcc_warning(check, occurrence.use->reference.access == ACCESS_READ ? 20091 : 20092,
                            place_of(occurrence));
    if (variable->is_builtin)
        return is_nvcc(check) && is_live(occurrence.use) && !is_pattern(function) &&
                       (is_reached(occurrence.node, REACH_HOST) || !is_discardable(function))
                   ? SEVERITY_WARNING
                   : SEVERITY_OFF;
    /* The shadow of a constant has its value. */
    return runs_on_host(occurrence) && !(variable->is_const && has_constant_initializer(occurrence.program, variable))
               ? SEVERITY_WARNING
               : SEVERITY_OFF;
}

static struct problem shadow_problem(struct check *check, const struct variable *variable, enum access access) {
    if (variable->is_builtin) return (struct problem){"so the link fails", .way = "use it in device code only"};
    if (variable->specifiers & SPECIFIER_SHARED)
        return (struct problem){"and only a kernel's block has it", .way = "copy it to global memory there"};
    return (struct problem){access == ACCESS_READ ? "so it gets only a shadow" : "so it changes only a shadow",
                            .way = arena_format(check->arena, "use %sMemcpy%sSymbol", runtime_prefix(check),
                                                access == ACCESS_READ ? "From" : "To")};
}

static void judge_device_variable(struct check *check, struct occurrence occurrence) {
    const struct use *use = occurrence.use;
    const struct variable *variable =
        has_host_side(occurrence.node->compiled_as) ? facts_variable(occurrence.program->facts, use->target) : NULL;
    if (!variable || !memory_specifier(variable) || variable->specifiers & SPECIFIER_MANAGED || variable->owner ||
        !is_non_system(place_of(occurrence)))
        return;
    if (use->reference.access == ACCESS_ADDRESS && runs_on_host(occurrence) && takes_device_pointer(occurrence))
        advise_at_fault(check,
                        flag_use(check, &rule_device_address_on_host, SEVERITY_WARNING, occurrence, REACH_HOST,
                                 "%s uses the address of the %s variable '%s' as a device pointer, but on the host "
                                 "that is only a shadow, and the %s fails",
                                 describe(check, occurrence.node), memory_specifier(variable), variable->name,
                                 use->reference.is_launch_argument ? "kernel" : "call"),
                        "get the address from %sGetSymbolAddress", runtime_prefix(check));
    if ((use->reference.access != ACCESS_READ && !is_write(use->reference.access)) || use->is_constant ||
        in_constant_expression(use) || variable->element == ELEMENT_EMPTY_RECORD ||
        (!is_non_system(variable->place) && !variable->is_builtin) ||
        is_settled(check, place_of(occurrence).file, place_of(occurrence).begin))
        return;
    struct problem problem = shadow_problem(check, variable, use->reference.access);
    struct finding *finding =
        flag_use(check, &rule_device_variable_in_host_code, severity_of_device_variable(check, occurrence, variable),
                 occurrence, REACH_HOST, "%s %s the %s variable '%s' on the host, %s", describe(check, occurrence.node),
                 verb_of(use), memory_specifier(variable), variable->name, problem.fault);
    advise_at_fault(check, finding, "%s", problem.way);
    add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
}

static void judge_device_function_address(struct check *check, struct occurrence occurrence) {
    const struct node *function = callee_of(occurrence);
    if (function->compiled_as != SPACE_DEVICE || !runs_on_host(occurrence) || !is_trustworthy(check, function)) return;
    /* Any other callee may want only its type. */
    if (occurrence.use->reference.passed_to && !takes_device_pointer(occurrence)) return;
    struct finding *finding =
        flag_use(check, &rule_device_address_on_host, SEVERITY_WARNING, occurrence, REACH_HOST,
                 "%s takes the address of %s, but on the host that is only a stub, and a kernel that calls it fails",
                 describe(check, occurrence.node), describe(check, function));
    advise_at_fault(check, finding, "copy it from a __device__ pointer, or pass a functor");
    add_declaration_note(check, finding, function);
}

void check_variable_uses(struct check *check) {
    for_each_use(check, check->device, USE_VARIABLE, judge_host_variable);
    for_each_error(check, ERROR_HOST_VARIABLE, judge_rejected_variable);
    if (is_nvcc(check)) {
        for_each_use(check, check->device, USE_VARIABLE, judge_address_in_initializer);
        for_each_use(check, check->device, USE_VARIABLE, judge_constant_write);
        for_each_use(check, check->host, USE_FUNCTION_ADDRESS, judge_device_function_address);
    }
    for_each_use(check, check->host, USE_VARIABLE, judge_device_variable);
}
