/* Variables used from the side that they do not live on. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/wording/memory.h"
#include "analysis/semantics/model/variables.h"

const struct rule rule_host_variable_in_device_code = {
    .name = "host-variable-in-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .misled_by = MISLED_BY_EXPRESSIONS,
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
    .explanation = "The host has only a shadow of it, which kernels never see. nvcc warns (20091 to 20093) except in "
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
    .misled_by = MISLED_BY_EXPRESSIONS,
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

static const char *verb_of(const struct use *use) {
    return use->reference.access == ACCESS_READ ? "reads" : is_write(use->reference.access) ? "writes" : "refers to";
}

static void advise_on_host_variable(struct check *check, struct candidate *finding, const struct variable *variable) {
    if (variable && !is_non_system(variable->place)) advise_on_library_variable(check, finding, variable->name);
    if (variable && variable->is_constant)
        advise_at_fault(check, finding, "only its value can be used there, so copy it to a local first");
    else if (variable && variable->is_const && variable->initializer &&
             !has_constant_initializer(check->device, variable))
        advise(check, finding, variable->place,
               "it gets its value at run time, so pass it as an argument, or write that value as a constant");
    else if (variable && variable->scope == SCOPE_CLASS && variable->is_constexpr)
        advise(check, finding, variable->place,
               "a static member cannot be __device__, so make it local to the function");
    else if (variable)
        advise(check, finding, variable->place,
               variable->is_constexpr ? "declare it __device__ too, or make it local to the function"
                                      : "pass it as an argument, or declare it __device__ or __constant__");
    advise_caller(check, finding, variable ? "use it on the host" : "pass it as an argument");
}

/* A library's variable that is only an argument of a host call, as `stderr` is, is part of that fault. */
static void yield_to_calls_around(struct check *check, struct candidate *finding, struct occurrence occurrence) {
    const struct node *node = occurrence.node;
    array_each (call, &node->function->uses)
        if (call->kind == USE_CALL && target_of(node, call) &&
            place_contains(place_in(node->function, call->expression), place_of(occurrence)))
            yield_to(check, finding, host_call_fault(node, target_of(node, call)));
}

static enum severity severity_of_host_variable(struct check *check, struct occurrence occurrence,
                                               const struct variable *variable) {
    bool is_folded = (check->dialect->folds_dead_operands && occurrence.use->is_short_circuited) ||
                     is_folded_reference(check->model, occurrence, variable);
    if (is_reached(occurrence.node, REACH_COMPILED) && !is_folded) return SEVERITY_ERROR;
    if (variable->is_const) return SEVERITY_OFF;
    enum access access = occurrence.use->reference.access;
    return severity_of(check,
                       access == ACCESS_READ ? WARNING_HOST_VARIABLE_READ
                       : is_write(access)    ? WARNING_HOST_VARIABLE_WRITE
                                             : WARNING_HOST_VARIABLE_ADDRESS,
                       place_of(occurrence));
}

static void judge_constant_pointer(struct check *check, struct occurrence occurrence, const struct variable *pointer) {
    const struct variable *pointee = is_reached(occurrence.node, REACH_DEVICE) && is_live(occurrence.use)
                                         ? host_pointee(occurrence.program, pointer)
                                         : NULL;
    if (!pointee) return;
    struct candidate *finding =
        flag_use(check, &rule_undefined_device_symbol, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                 "%s uses '%s', which points to the host variable '%s'; clang says nothing, and "
                 "leaves that undefined in the device object",
                 describe(check->model, occurrence.node), pointer->name, pointee->name);
    advise(check, finding, pointee->place, "declare it __device__");
    add_note(check, finding, pointee->place, "'%s' is declared here", pointee->name);
}

/* nvcc does not let device code name its members, whatever its memory space. */
static bool is_anonymous_union(const struct variable *variable) {
    return variable->scope == SCOPE_NAMESPACE && (!*variable->name || ends_with(variable->name, "::"));
}

static void flag_anonymous_union(struct check *check, struct occurrence occurrence) {
    struct candidate *finding =
        flag_use(check, &rule_unsupported_in_device_code, SEVERITY_ERROR, occurrence, REACH_DEVICE,
                 "%s names a member of an anonymous union at namespace scope, which device code cannot",
                 describe(check->model, occurrence.node));
    advise_at_fault(check, finding, "make the union a named __device__ variable");
}

static void judge_host_variable(struct check *check, struct occurrence occurrence) {
    if (!has_device_side(occurrence.node->compiled_as) || is_pattern(occurrence.node->function)) return;
    const struct variable *variable = facts_variable(occurrence.program->facts, occurrence.use->target);
    if (!variable || (place_of(occurrence).in_system_header && !is_non_system(variable->place))) return;
    if (check->build->hip_stdpar || is_misdeclared(occurrence.program, variable)) return;
    if (check->dialect->is_imitated && is_anonymous_union(variable)) {
        flag_anonymous_union(check, occurrence);
        return;
    }
    bool copies_constants = check->dialect->copies_constants_to_device;
    if (copies_constants && (variable->is_const || variable->element == ELEMENT_REFERENCE))
        judge_constant_pointer(check, occurrence, variable);
    if (copies_constants && variable->element == ELEMENT_REFERENCE && host_pointee(occurrence.program, variable))
        return;
    bool is_runtime_constant = copies_constants && variable->is_const && !variable->implied && !variable->specifiers &&
                               is_live(occurrence.use) && variable->initializer &&
                               !has_constant_initializer(occurrence.program, variable);
    if (!is_runtime_constant && !needs_host_memory(check->model, occurrence, variable)) return;
    if (is_follow_on(check->model, &rule_host_variable_in_device_code, variable->place)) return;
    struct candidate *finding =
        flag_use(check, &rule_host_variable_in_device_code, severity_of_host_variable(check, occurrence, variable),
                 occurrence, REACH_DEVICE, "%s %s '%s', which is in host memory",
                 describe(check->model, occurrence.node), verb_of(occurrence.use), variable->name);
    if (!is_non_system(variable->place) && !has_host_side(occurrence.node->compiled_as))
        yield_to_calls_around(check, finding, occurrence);
    if (occurrence.use->reference.precedes_initializer)
        advise(check, finding, variable->place, "it gets its value only later, so move its definition before this");
    advise_on_host_variable(check, finding, variable);
    if (is_non_system(variable->place))
        add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
    offer_fix(check, finding, (struct offer){OFFER_CONSTANT_MEMORY, .occurrence = occurrence});
}

static void judge_address_in_initializer(struct check *check, struct occurrence occurrence) {
    const struct variable *holder = device_variable_of(occurrence.program, occurrence.node);
    const struct variable *variable = holder ? facts_variable(occurrence.program->facts, occurrence.use->target) : NULL;
    if (!variable || variable->is_const || occurrence.use->reference.access != ACCESS_ADDRESS ||
        occurrence.use->reference.receiver || !needs_host_memory(check->model, occurrence, variable))
        return;
    struct candidate *finding =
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
    if ((node && !is_trustworthy(check->model, node)) || (variable && is_misdeclared(program, variable))) return;
    struct candidate *finding = flag_error(
        check, &rule_host_variable_in_device_code, SEVERITY_ERROR, error, "%s uses %s, which is in host memory",
        node ? describe(check->model, node) : "device code", quoted_subject(check->model, error));
    advise_on_host_variable(check, finding, variable);
    add_path_notes(check, finding, node, REACH_DEVICE);
    if (variable) add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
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
                             is_whole ? SEVERITY_ERROR
                                      : severity_of(check, WARNING_WRITE_TO_PART_OF_CONSTANT, place_of(occurrence)),
                             occurrence, REACH_DEVICE, "%s writes to the __constant__ variable '%s'",
                             describe(check->model, occurrence.node), variable->name),
                    "set it from the host with cudaMemcpyToSymbol, or declare it __device__");
    claim(check, fault_at(FAULT_CONSTANT_WRITE, place_of(occurrence)));
}

static bool takes_device_pointer(struct occurrence occurrence) {
    if (occurrence.use->reference.is_launch_argument) return true;
    const struct node *callee = program_node(occurrence.program, occurrence.use->reference.receiver);
    return callee && callee->function->library & LIBRARY_TAKES_DEVICE_POINTER;
}

static bool runs_on_host(struct occurrence occurrence) {
    bool is_host_only = occurrence.node->compiled_as == SPACE_HOST && !is_pattern(occurrence.node->function);
    return is_live(occurrence.use) && is_non_system(place_of(occurrence)) &&
           (is_host_only || is_reached(occurrence.node, REACH_HOST));
}

static bool is_warned_of(const struct check *check, const struct function *function) {
    return check->dialect->warns_of_device_variables && !is_pattern(function) && !is_instantiation(function) &&
           function->kind != FUNCTION_INITIALIZER;
}

static enum severity severity_of_device_variable(struct check *check, struct occurrence occurrence,
                                                 const struct variable *variable) {
    const struct function *function = occurrence.node->function;
    if (is_warned_of(check, function) && !variable->is_builtin && has_host_side(occurrence.node->compiled_as))
        return severity_of(check,
                           occurrence.use->reference.access == ACCESS_READ ? WARNING_DEVICE_VARIABLE_READ
                                                                           : WARNING_DEVICE_VARIABLE_WRITE,
                           place_of(occurrence));
    if (variable->is_builtin)
        return check->dialect->lets_host_name_device_entities && is_live(occurrence.use) && !is_pattern(function) &&
                       (is_reached(occurrence.node, REACH_HOST) || !is_discardable(function))
                   ? SEVERITY_WARNING
                   : SEVERITY_OFF;
    /* The host's shadow of a constant device variable has the right value. */
    return runs_on_host(occurrence) && !(variable->is_const && has_constant_initializer(occurrence.program, variable))
               ? SEVERITY_WARNING
               : SEVERITY_OFF;
}

static struct problem shadow_problem(struct check *check, const struct variable *variable, enum access access) {
    if (variable->is_builtin) return (struct problem){"so the link fails", .way = "use it in device code only"};
    if (variable->specifiers & SPECIFIER_SHARED)
        return (struct problem){"and only a kernel's block has it", .way = "copy it to global memory there"};
    return (struct problem){
        access == ACCESS_READ ? "so it gets only a shadow" : "so it changes only a shadow",
        .way = arena_format(check->arena, "use %s",
                            runtime_name(check->model, access == ACCESS_READ ? "MemcpyFromSymbol" : "MemcpyToSymbol"))};
}

static void judge_shared_address(struct check *check, struct occurrence occurrence, const struct variable *variable) {
    if (!(variable->specifiers & SPECIFIER_SHARED) || !is_warned_of(check, occurrence.node->function)) return;
    struct candidate *finding =
        flag_use(check, &rule_device_variable_in_host_code,
                 severity_of(check, WARNING_SHARED_VARIABLE_ADDRESS, place_of(occurrence)), occurrence, REACH_HOST,
                 "%s takes the address of the __shared__ variable '%s' on the host, but only a kernel's block has it",
                 describe(check->model, occurrence.node), variable->name);
    advise_at_fault(check, finding, "do this in device code");
    add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
}

static void judge_device_variable(struct check *check, struct occurrence occurrence) {
    const struct use *use = occurrence.use;
    /* Under nvcc's relaxed flag, the host also runs constexpr device functions. */
    bool is_host_code = has_host_side(occurrence.node->compiled_as) || is_reached(occurrence.node, REACH_HOST);
    const struct variable *variable = is_host_code ? facts_variable(occurrence.program->facts, use->target) : NULL;
    if (!variable || !memory_specifier(variable) || variable->specifiers & SPECIFIER_MANAGED || variable->owner ||
        !is_non_system(place_of(occurrence)))
        return;
    if (use->reference.access == ACCESS_ADDRESS && runs_on_host(occurrence) && takes_device_pointer(occurrence))
        advise_at_fault(check,
                        flag_use(check, &rule_device_address_on_host, SEVERITY_WARNING, occurrence, REACH_HOST,
                                 "%s uses the address of the %s variable '%s' as a device pointer, but on the host "
                                 "that is only a shadow, and the %s fails",
                                 describe(check->model, occurrence.node), memory_specifier(variable), variable->name,
                                 use->reference.is_launch_argument ? "kernel" : "call"),
                        "get the address from %s", runtime_name(check->model, "GetSymbolAddress"));
    else if (use->reference.access == ACCESS_ADDRESS)
        judge_shared_address(check, occurrence, variable);
    if ((use->reference.access != ACCESS_READ && !is_write(use->reference.access)) || use->is_constant ||
        in_constant_expression(use) || variable->element == ELEMENT_EMPTY_RECORD ||
        (!is_non_system(variable->place) && !variable->is_builtin))
        return;
    struct problem problem = shadow_problem(check, variable, use->reference.access);
    struct candidate *finding = flag_use(
        check, &rule_device_variable_in_host_code, severity_of_device_variable(check, occurrence, variable), occurrence,
        REACH_HOST, "%s %s the %s variable '%s' on the host, %s", describe(check->model, occurrence.node), verb_of(use),
        memory_specifier(variable), variable->name, problem.fault);
    if (variable->specifiers & SPECIFIER_CONSTANT)
        yield_to(check, finding, fault_at(FAULT_CONSTANT_WRITE, place_of(occurrence)));
    advise_at_fault(check, finding, "%s", problem.way);
    add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
}

static void judge_device_function_address(struct check *check, struct occurrence occurrence) {
    const struct node *function = callee_of(occurrence);
    if (function->compiled_as != SPACE_DEVICE || !runs_on_host(occurrence) || !is_trustworthy(check->model, function))
        return;
    /* A callee that does not take a device pointer may want only the function's type. */
    if (occurrence.use->reference.receiver && !takes_device_pointer(occurrence)) return;
    struct candidate *finding =
        flag_use(check, &rule_device_address_on_host, SEVERITY_WARNING, occurrence, REACH_HOST,
                 "%s takes the address of %s, but on the host that is only a stub, and a kernel that calls it fails",
                 describe(check->model, occurrence.node), describe(check->model, function));
    advise_at_fault(check, finding, "copy it from a __device__ pointer, or pass a functor");
    add_declaration_note(check, finding, function);
    yield_to(check, finding, fault_at(FAULT_DEDUCED_TYPE, place_of(occurrence)));
}

void check_variable_uses(struct check *check) {
    for_each_use(check, PASS_DEVICE, USE_VARIABLE, judge_host_variable);
    for_each_error(check, ERROR_HOST_VARIABLE, judge_rejected_variable);
    if (check->dialect->rejects_host_address_in_initializer)
        for_each_use(check, PASS_DEVICE, USE_VARIABLE, judge_address_in_initializer);
    if (has_rule(check, &rule_write_to_constant_memory))
        for_each_use(check, PASS_DEVICE, USE_VARIABLE, judge_constant_write);
    if (check->dialect->lets_host_name_device_entities)
        for_each_use(check, PASS_HOST, USE_FUNCTION_ADDRESS, judge_device_function_address);
    for_each_use(check, PASS_HOST, USE_VARIABLE, judge_device_variable);
}
