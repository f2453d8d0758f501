/* Calls to the wrong side that the compiler lets through. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/semantics/model/symbols.h"
#include "analysis/semantics/model/variables.h"
#include "analysis/semantics/spaces/groups.h"

const struct rule rule_device_function_runs_on_host = {
    .name = "device-function-runs-on-host",
    .kind = RULE_HAZARD,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "The host reaches a device function through a template, or another call that nvcc does not check.",
    .explanation = "nvcc checks a call from host code only as it reads it, so not one that depends on a template "
                   "parameter, nor one in an implicit constructor or a global's initializer. On the host the device "
                   "function is a stub that ends the process with status 1, or for a lambda or constructor does "
                   "nothing. Mark it `__host__ __device__`.",
    .command = "nvcc",
    .flagged = "struct Twice { __device__ int operator()(int v) const { return 2 * v; } };\n"
               "template <class Op> int apply(Op op) { return op(3); }\n"
               "int six() { return apply(Twice{}); }\n",
    .accepted = "struct Twice { __host__ __device__ int operator()(int v) const { return 2 * v; } };\n"
                "template <class Op> int apply(Op op) { return op(3); }\n"
                "int six() { return apply(Twice{}); }\n",
};

const struct rule rule_silenced_host_call = {
    .name = "silenced-host-call",
    .kind = RULE_HAZARD,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "A kernel reaches a host call whose warning is switched off.",
    .explanation = "`nv_exec_check_disable`, a suppressed warning or a system header keeps nvcc quiet about a "
                   "host-device function that calls the host. That is harmless until a kernel reaches the call: then "
                   "nvcc drops the path, and often the kernel's whole body. Make the callee `__host__ __device__`.",
    .command = "nvcc",
    .flagged = "struct Sink { void put(int v) const; };\n"
               "#pragma nv_exec_check_disable\n"
               "template <class S> __host__ __device__ void emit(S sink) { sink.put(1); }\n"
               "__global__ void report(Sink sink) { emit(sink); }\n",
    .accepted = "struct Sink { void put(int v) const; };\n"
                "#pragma nv_exec_check_disable\n"
                "template <class S> __host__ __device__ void emit(S sink) { sink.put(1); }\n"
                "void report(Sink sink) { emit(sink); }\n",
};

const struct rule rule_undefined_device_symbol = {
    .name = "undefined-device-symbol",
    .kind = RULE_HAZARD,
    .dialects = FOR_CLANG,
    .severity = SEVERITY_WARNING,
    .summary = "Device code needs a host symbol, and clang does not say so.",
    .explanation =
        "clang misses a host call that is reached through a constructor's member initializers, a constexpr "
        "pointer to a host variable or function, a const table of host functions that other files may name, "
        "`dynamic_cast`, and the `long double` math functions that have no device version. "
        "The "
        "symbol stays undefined in the device object, so linking or loading it fails, with no line to go by.",
    .command = "hipcc",
    .flagged = "#include <hip/hip_runtime.h>\n"
               "int capacity();\n"
               "struct Budget { int slots; __host__ __device__ Budget() : slots(capacity()) {} };\n"
               "struct Plan { Budget budget; };\n"
               "__global__ void plan(int *out) { Plan p; *out = p.budget.slots; }\n",
    .accepted = "#include <hip/hip_runtime.h>\n"
                "__host__ __device__ int capacity() { return 8; }\n"
                "struct Budget { int slots; __host__ __device__ Budget() : slots(capacity()) {} };\n"
                "struct Plan { Budget budget; };\n"
                "__global__ void plan(int *out) { Plan p; *out = p.budget.slots; }\n",
};

static bool runs_host_call(struct check *check, struct occurrence occurrence) {
    return is_reached(occurrence.node, REACH_DEVICE) && is_host_call(occurrence) &&
           is_trustworthy(check->model, callee_of(occurrence));
}

/* A silent call is reported as a hazard only if no verdict names it. */
static void finish_host_call(struct check *check, struct candidate *finding, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    yield_to(check, finding, host_call_fault(occurrence.node, callee));
    yield_to_host_lambda(check, finding, callee);
    advise_on_member(check, finding, occurrence.use->call.member, callee);
    advise_device_callee(check, finding, callee);
    add_cause_notes(check, finding, occurrence, REACH_DEVICE);
    offer_fix(check, finding, (struct offer){OFFER_DEVICE_SIDE, .node = callee});
}

/* Returns the device variable, such as a table of pointers, whose initializer leads to the function; or NULL. Only one
 * that a kernel reads counts. */
static const struct variable *pointer_leading_to(const struct program *program, const struct node *node) {
    const struct node *root = node->reach[REACH_POSSIBLE].root;
    for (; root && node != root; node = node->reach[REACH_POSSIBLE].from)
        if (node->reach[REACH_POSSIBLE].use->kind == USE_CALL && !is_live(node->reach[REACH_POSSIBLE].use)) return NULL;
    const struct variable *pointer = root ? device_variable_of(program, root) : NULL;
    if (!pointer) return NULL;
    const occurrence_list *uses = uses_of_variable(program, pointer);
    array_each (each, uses)
        if (each->use->reference.access == ACCESS_READ && is_live(each->use) && is_reached(each->node, REACH_DEVICE))
            return pointer;
    return NULL;
}

static void judge_call_behind_pointer(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (is_reached(occurrence.node, REACH_DEVICE) || !is_host_call(occurrence) || !is_trustworthy(check->model, callee))
        return;
    const struct variable *pointer = pointer_leading_to(occurrence.program, occurrence.node);
    if (!pointer) return;
    finish_host_call(check,
                     flag_use(check, &rule_silenced_host_call, SEVERITY_WARNING, occurrence, REACH_POSSIBLE,
                              "a kernel reaches %s through '%s', and it calls the host-only %s on the device; nvcc's "
                              "warning is switched off there, and it leaves that path out",
                              quoted(check->model, occurrence.node), pointer->name, quoted(check->model, callee)),
                     occurrence);
}

static void judge_silenced_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!runs_host_call(check, occurrence)) return;
    struct candidate *finding = flag_use(
        check, &rule_silenced_host_call, SEVERITY_WARNING, occurrence, REACH_DEVICE,
        "%s reaches %s, which %s on the device; nvcc's warning is switched off there, "
        "and it leaves that path out of the kernel",
        describe(check->model, occurrence.node->reach[REACH_DEVICE].root), quoted(check->model, occurrence.node),
        arena_format(check->arena, "calls the host-only %s", quoted(check->model, callee)));
    finish_host_call(check, finding, occurrence);
}

/* Says what the host's stub for a device function does. Returns NULL if that comes to the same as the function. */
static const char *effect_of_stub(const struct function *function) {
    if (function->kind == FUNCTION_CONSTRUCTOR || function->kind == FUNCTION_DESTRUCTOR)
        return function->has_statements ? "its body is skipped" : NULL;
    if (function->kind != FUNCTION_LAMBDA)
        return is_constexpr(function) ? NULL : "the process exits with status 1 there";
    return "the call does nothing";
}

static void judge_device_function_on_host(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!is_reached(occurrence.node, REACH_HOST) || !is_live(occurrence.use) || callee->space != SPACE_DEVICE ||
        is_callable_on_host(callee))
        return;
    if (!is_non_system(place_of(occurrence)) && !is_non_system(callee->function->place)) return;
    const char *effect = effect_of_stub(callee->function);
    if (!effect || !is_trustworthy(check->model, callee)) return;
    struct candidate *finding =
        flag_use(check, &rule_device_function_runs_on_host, SEVERITY_WARNING, occurrence, REACH_HOST,
                 "%s %s, which is device-only, on the host; nvcc says nothing, and %s",
                 describe(check->model, occurrence.node), describe_call(check->model, occurrence.use, callee), effect);
    yield_to(check, finding, fault_at(FAULT_DEVICE_CALL, place_of(occurrence)));
    advise_host_callee(check, finding, occurrence.node, callee);
    add_cause_notes(check, finding, occurrence, REACH_HOST);
    offer_fix(check, finding, (struct offer){OFFER_HOST_SIDE, .node = callee});
}

static void judge_dynamic_cast(struct check *check, struct occurrence occurrence) {
    if (is_reached(occurrence.node, REACH_DEVICE) && is_live(occurrence.use) && is_non_system(place_of(occurrence)) &&
        occurrence.use->keyword == KEYWORD_DYNAMIC_CAST)
        advise_at_fault(
            check,
            flag_use(check, &rule_undefined_device_symbol, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                     "%s uses 'dynamic_cast', which has no device version; clang says nothing, and leaves it undefined",
                     describe(check->model, occurrence.node)),
            "use a virtual function or a tag");
}

static void judge_undefined_symbol(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence), *kernel = occurrence.node->reach[REACH_DEVICE].root;
    if (kernel && is_live(occurrence.use) && callee->function->library & LIBRARY_NEEDS_HOST_LIBM)
        advise_caller(
            check,
            flag_use(check, &rule_undefined_device_symbol, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                     "%s needs '%s', which has no device version; clang says nothing, and leaves it undefined",
                     describe(check->model, kernel), builtin_name(callee->function->name)),
            "use double");
    if (!runs_host_call(check, occurrence)) return;
    struct candidate *finding =
        flag_use(check, &rule_undefined_device_symbol, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                 "%s reaches a call to the host-only %s through a constructor; clang says "
                 "nothing, and leaves it undefined in the device object",
                 describe(check->model, kernel), quoted(check->model, callee));
    finish_host_call(check, finding, occurrence);
}

static void judge_constant_pointer(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!occurrence.use->reference.is_through_constant || !is_reached(occurrence.node, REACH_DEVICE) ||
        !is_live(occurrence.use) || is_callable_on_device(callee) || !is_trustworthy(check->model, callee))
        return;
    struct candidate *finding =
        flag_use(check, &rule_undefined_device_symbol, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                 "%s uses a constant pointer to the host-only %s; clang says nothing, and leaves it undefined in the "
                 "device object",
                 describe(check->model, occurrence.node), quoted(check->model, callee));
    advise_device_callee(check, finding, callee);
    add_declaration_note(check, finding, callee);
}

void check_silent_calls(struct check *check) {
    if (has_rule(check, &rule_silenced_host_call)) {
        for_each_use(check, PASS_DEVICE, USE_CALL, judge_silenced_call);
        for_each_use(check, PASS_DEVICE, USE_CALL, judge_call_behind_pointer);
    }
    if (has_rule(check, &rule_device_function_runs_on_host))
        for_each_use(check, PASS_HOST, USE_CALL, judge_device_function_on_host);
    if (!has_rule(check, &rule_undefined_device_symbol)) return;
    for_each_use(check, PASS_DEVICE, USE_CALL, judge_undefined_symbol);
    for_each_use(check, PASS_DEVICE, USE_RTTI, judge_dynamic_cast);
    for_each_use(check, PASS_DEVICE, USE_FUNCTION_ADDRESS, judge_constant_pointer);
}
