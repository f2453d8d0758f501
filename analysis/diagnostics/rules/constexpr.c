/* constexpr functions, which nvcc keeps on one side unless it is told not to check them at all. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/semantics/model/variables.h"

const struct rule rule_constexpr_call_across_spaces = {
    .name = "constexpr-call-across-spaces",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
    .is_in_sketch = true,
    .summary = "A constexpr function is called from the other side, without `--expt-relaxed-constexpr`.",
    .explanation =
        "nvcc treats `constexpr` like any other function, even in an array bound or a `static_assert`. From a "
        "host-device function it is only a warning (20013). Mark your own function `__host__ __device__`, use "
        "`cuda::std::` for the standard library's, or evaluate it into a constant outside the function. "
        "`--expt-relaxed-constexpr` allows the call, but then nvcc does not check the body: see "
        "`relaxed-constexpr-host-code`.",
    .command = "nvcc",
    .flagged = "constexpr int padded(int n) { return n + n / 32; }\n"
               "__global__ void stage(int *out) { *out = padded(64); }\n",
    .accepted = "constexpr int padded(int n) { return n + n / 32; }\n"
                "constexpr int tile = padded(64);\n"
                "__global__ void stage(int *out) { *out = tile; }\n",
};

const struct rule rule_relaxed_constexpr_host_code = {
    .name = "relaxed-constexpr-host-code",
    .kind = RULE_HAZARD,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "A kernel runs a constexpr host function whose body cannot work on the device.",
    .explanation =
        "With `--expt-relaxed-constexpr`, nvcc compiles a constexpr host function for the device without "
        "checking it. A read of a host variable or table becomes a trap. A `throw`, a `dynamic_cast`, a call to an "
        "ordinary "
        "host function, and arithmetic on `_Complex` are dropped, with the code that leads to them. That is "
        "how `std::complex` loses its multiplication: use `cuda::std::complex`. Calls that are evaluated when "
        "compiling are fine, and so are a library's own error reports. `std::popcount` of 64 bits and `std::isgreater` "
        "call builtins that only the host has: use the device's intrinsics.",
    .command = "nvcc --expt-relaxed-constexpr",
    .flagged = "constexpr int days[] = {31, 28, 31};\n"
               "constexpr int days_in(int month) { return days[month]; }\n"
               "__global__ void length(int month, int *out) { *out = days_in(month); }\n",
    .accepted = "constexpr int days_in(int month) {\n"
                "    constexpr int days[] = {31, 28, 31};\n"
                "    return days[month];\n"
                "}\n"
                "__global__ void length(int month, int *out) { *out = days_in(month); }\n",
};

static const char relax[] = "build with --expt-relaxed-constexpr";

static bool is_plain_constexpr(struct check *check, const struct node *callee, enum execution_space space) {
    return stays_constexpr(callee->function) && callee->space == space && !adapts_to_caller(callee) &&
           callee->function->kind != FUNCTION_LAMBDA && is_trustworthy(check->model, callee);
}

/* The initializer of a static local is checked as a part of its function. */
static const struct node *checked_function(struct occurrence occurrence) {
    const struct function *function = occurrence.node->function;
    const struct variable *variable =
        function->kind == FUNCTION_INITIALIZER ? facts_variable(occurrence.program->facts, function->enclosing) : NULL;
    const struct node *owner = variable ? program_node(occurrence.program, variable->owner) : NULL;
    return owner ? owner : occurrence.node;
}

/* The rule about calls has a host lambda if its caller is compiled. nvcc also warns where that is only evaluated. */
static bool is_lambda_in_evaluated_caller(const struct check *check, const struct node *caller,
                                          const struct node *callee) {
    return callee->function->kind == FUNCTION_LAMBDA && stays_constexpr(callee->function) &&
           callee->space == SPACE_HOST && !is_callable_on_device(callee) && caller->compiled_as == SPACE_HOST_DEVICE &&
           is_constexpr(caller->function) && is_instantiation(caller->function) &&
           !is_reached(caller, REACH_COMPILED) && is_trustworthy(check->model, callee);
}

static void judge_host_constexpr(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence), *caller = checked_function(occurrence);
    if (!(is_plain_constexpr(check, callee, SPACE_HOST) || is_lambda_in_evaluated_caller(check, caller, callee)) ||
        !has_device_side(caller->compiled_as) || is_pattern(caller->function))
        return;
    if (place_of(occurrence).in_system_header && !is_non_system(callee->function->place)) return;
    if ((is_defaulted(caller->function) || occurrence.use->form == CALL_BINDING) && !is_reached(caller, REACH_COMPILED))
        return;
    if (is_borrowed(occurrence.use)) {
        claim(check, host_call_fault(caller, callee)); /* nvcc accepts these calls, and they work */
        return;
    }
    enum severity severity = SEVERITY_ERROR;
    if (caller->compiled_as == SPACE_HOST_DEVICE) {
        severity = severity_of(check, WARNING_CONSTEXPR_CALL, place_of(occurrence));
        if (!severity) severity = severity_of(check, WARNING_CONSTEXPR_MEMBER_CALL, place_of(occurrence));
    }
    if (!severity || check->model->behaviour->is_exempt(occurrence.program, caller)) return;
    struct candidate *finding =
        flag_use(check, &rule_constexpr_call_across_spaces, severity, occurrence, REACH_DEVICE,
                 "%s %s, which is constexpr but host-only%s", describe(check->model, caller),
                 describe_call(check->model, occurrence.use, callee),
                 caller->compiled_as == SPACE_HOST_DEVICE ? reaching_kernel(check->model, caller) : "");
    advise_on_obstacles(check, finding, callee);
    advise(check, finding, callee->function->place, "mark it __host__ __device__, or %s", relax);
    if (occurrence.use->form == CALL_BINDING)
        advise_at_fault(check, finding, "use the type from cuda::std, or %s", relax);
    if (libcudacxx_header(check->model, callee->function))
        advise_at_fault(check, finding, "use '%s', or %s", libcudacxx_name(check->model, callee->function), relax);
    advise_caller(check, finding, "%s", relax);
    add_cause_notes(check, finding, occurrence, REACH_DEVICE);
    offer_fix(check, finding, (struct offer){OFFER_DEVICE_SIDE, .node = callee});
    offer_fix(check, finding, (struct offer){OFFER_LIBCUDACXX, .occurrence = occurrence});
    claim(check, host_call_fault(caller, callee));
}

static void judge_device_constexpr(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!is_plain_constexpr(check, callee, SPACE_DEVICE) || !has_host_side(occurrence.node->compiled_as) ||
        !check->model->behaviour->rejects_device_call(occurrence))
        return;
    struct candidate *finding =
        flag_use(check, &rule_constexpr_call_across_spaces, SEVERITY_ERROR, occurrence, REACH_HOST,
                 "%s %s, which is constexpr but device-only", describe(check->model, occurrence.node),
                 describe_call(check->model, occurrence.use, callee));
    advise(check, finding, callee->function->place, "mark it __host__ __device__, or %s", relax);
    advise_caller(check, finding, "%s", relax);
    add_declaration_note(check, finding, callee);
    offer_fix(check, finding, (struct offer){OFFER_HOST_SIDE, .node = callee});
    claim(check, fault_at(FAULT_DEVICE_CALL, place_of(occurrence)));
}

/* Returns whether the use is compiled for the device, though nvcc has checked it only as host code. */
static bool is_unchecked(struct occurrence occurrence) {
    return is_reached(occurrence.node, REACH_DEVICE) && occurrence.node->compiled_as == SPACE_HOST &&
           is_live(occurrence.use);
}

static struct candidate *flag_unchecked(struct check *check, struct occurrence occurrence, const char *what,
                                        const char *effect) {
    return flag_use(check, &rule_relaxed_constexpr_host_code, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                    "%s runs %s, which %s; under --expt-relaxed-constexpr nvcc says nothing, and %s",
                    describe(check->model, occurrence.node->reach[REACH_DEVICE].root),
                    describe(check->model, occurrence.node), what, effect);
}

static void advise_other_function(struct check *check, struct candidate *finding, struct occurrence occurrence) {
    const struct function *function = occurrence.node->function;
    if (libcudacxx_header(check->model, function))
        advise_caller(check, finding, "use '%s'", libcudacxx_name(check->model, function));
    advise_caller(check, finding,
                  place_of(occurrence).in_system_header ? "use the type or function from cuda::std"
                                                        : "do this on the host, and pass the result in");
}

static void judge_unchecked_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!is_unchecked(occurrence) || is_callable_on_device(callee) || !is_trustworthy(check->model, callee)) return;
    if (!occurrence.node->is_users && callee->function->is_noreturn) return;
    const char *what = arena_format(check->arena, "calls the host-only %s", quoted(check->model, callee));
    struct candidate *finding = flag_unchecked(check, occurrence, what, "leaves that path out of the kernel");
    advise_on_builtin(check, finding, callee);
    advise_on_obstacles(check, finding, callee);
    advise(check, finding, callee->function->place, "mark the callee __host__ __device__");
    advise_at_fault(check, finding, "give the device code of its own there, under #ifdef __CUDA_ARCH__");
    advise_other_function(check, finding, occurrence);
    add_declaration_note(check, finding, callee);
    offer_fix(check, finding, (struct offer){OFFER_DEVICE_SIDE, .node = callee});
    claim(check, host_call_fault(occurrence.node, callee));
}

static void judge_unchecked_variable(struct check *check, struct occurrence occurrence) {
    const struct variable *variable =
        is_unchecked(occurrence) ? facts_variable(occurrence.program->facts, occurrence.use->target) : NULL;
    if (!variable || !needs_host_memory(check->model, occurrence, variable)) return;
    const char *what =
        arena_format(check->arena, "uses the host %s '%s'", variable->is_array ? "table" : "variable", variable->name);
    struct candidate *finding = flag_unchecked(check, occurrence, what, "the kernel traps there");
    advise_at_fault(check, finding, "pass it as an argument, or make it local to the function");
    advise_other_function(check, finding, occurrence);
    add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
}

static void judge_unchecked_throw(struct check *check, struct occurrence occurrence) {
    if (!is_unchecked(occurrence) || !occurrence.node->is_users || occurrence.use->keyword != KEYWORD_THROW) return;
    struct candidate *finding = flag_unchecked(check, occurrence, "throws", "assumes that the kernel never gets there");
    advise_at_fault(check, finding, "put the throw under #ifndef __CUDA_ARCH__, and __trap() in the #else");
}

static void judge_unchecked_rtti(struct check *check, struct occurrence occurrence) {
    if (!is_unchecked(occurrence) || !occurrence.node->is_users) return;
    const char *what = arena_format(check->arena, "uses '%s'", keyword_name(occurrence.use->keyword));
    struct candidate *finding = flag_unchecked(check, occurrence, what, "leaves that path out of the kernel");
    advise_at_fault(check, finding, "use a virtual function or a tag");
}

static void judge_unchecked_complex(struct check *check, struct occurrence occurrence) {
    if (!is_unchecked(occurrence)) return;
    struct candidate *finding =
        flag_unchecked(check, occurrence, "computes in _Complex", "the kernel loses the operation");
    advise_caller(check, finding, "use cuda::std::complex");
    offer_fix(check, finding, (struct offer){OFFER_LIBCUDACXX, .occurrence = occurrence});
}

void check_constexpr(struct check *check) {
    if (!has_rule(check, &rule_constexpr_call_across_spaces)) return;
    for_each_use(check, PASS_DEVICE, USE_CALL, judge_host_constexpr);
    for_each_use(check, PASS_HOST, USE_CALL, judge_device_constexpr);
    if (!check->build->relaxed_constexpr) return;
    for_each_use(check, PASS_DEVICE, USE_COMPLEX, judge_unchecked_complex);
    for_each_use(check, PASS_DEVICE, USE_CALL, judge_unchecked_call);
    for_each_use(check, PASS_DEVICE, USE_VARIABLE, judge_unchecked_variable);
    for_each_use(check, PASS_DEVICE, USE_EXCEPTION, judge_unchecked_throw);
    for_each_use(check, PASS_DEVICE, USE_RTTI, judge_unchecked_rtti);
}
