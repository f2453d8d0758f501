/* constexpr functions, which nvcc keeps on one side unless it is told not to check them at all. */
#include "analysis/fixes/fixes.h"

const struct rule rule_constexpr_call_across_spaces = {
    .name = "constexpr-call-across-spaces",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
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
        "checking it. A read of a host variable or table becomes a trap. A `throw`, a call to an ordinary "
        "host function, and arithmetic on `_Complex` are dropped, with the code that leads to them. That is "
        "how `std::complex` loses its multiplication: use `cuda::std::complex`. Calls that are evaluated when "
        "compiling are fine, and so are a library's own error reports.",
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

const struct rule rule_constexpr_differs_by_pass = {
    .name = "constexpr-differs-by-pass",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_INFORMATION,
    .summary = "A constexpr function gives the host one value and the device another.",
    .explanation = "The file is compiled once for each side, and each pass evaluates the function by itself. That is "
                   "information at the function, and a warning at a constant that host code and device code both read. "
                   "Where it changes a layout or a kernel's name, see `type-differs-by-pass` and "
                   "`kernel-differs-by-pass`.",
    .command = "nvcc",
    .flagged = "__host__ __device__ constexpr int lanes() {\n"
               "#ifdef __CUDA_ARCH__\n"
               "    return 32;\n"
               "#else\n"
               "    return 1;\n"
               "#endif\n"
               "}\n",
    .accepted = "__host__ __device__ constexpr int lanes() { return 32; }\n",
};

static const char relax[] = "build with --expt-relaxed-constexpr";

static bool is_plain_constexpr(struct check *check, const struct node *callee, enum execution_space space) {
    return is_constexpr(callee->function) && callee->space == space && !adapts_to_caller(callee) &&
           callee->function->kind != FUNCTION_LAMBDA && is_trustworthy(check, callee);
}

static void judge_host_constexpr(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence), *caller = occurrence.node;
    if (!is_plain_constexpr(check, callee, SPACE_HOST) || !has_device_side(caller->compiled_as) ||
        is_pattern(caller->function))
        return;
    if (place_of(occurrence).in_system_header && !is_non_system(callee->function->place)) return;
    if (is_defaulted(caller->function) && !is_reached(caller, REACH_COMPILED)) return;
    if (is_borrowed(occurrence.use)) {
        settle(check, caller->function->key, callee->function->key); /* nvcc lets these through, and they work */
        return;
    }
    enum severity severity = SEVERITY_ERROR;
    if (caller->compiled_as == SPACE_HOST_DEVICE) {
        severity = nvcc_warning(check, 20013, place_of(occurrence));
        if (!severity) severity = nvcc_warning(check, 20015, place_of(occurrence));
    }
    if (!severity || is_exempt(occurrence.program, caller)) return;
    struct finding *finding = flag_use(check, &rule_constexpr_call_across_spaces, severity, occurrence, REACH_DEVICE,
                                       "%s %s, which is constexpr but host-only%s", describe(check, caller),
                                       describe_call(check, occurrence.use, callee),
                                       caller->compiled_as == SPACE_HOST_DEVICE ? reaching_kernel(check, caller) : "");
    advise(check, finding, callee->function->place, "mark it __host__ __device__, or %s", relax);
    if (libcudacxx_header(check, callee->function))
        advise_at_fault(check, finding, "use 'cuda::%s', or %s", callee->function->name, relax);
    advise_caller(check, finding, "%s", relax);
    add_declaration_note(check, finding, callee);
    offer_specifiers(check, finding, callee, SPACE_DEVICE);
    offer_libcudacxx(check, finding, occurrence);
    settle(check, caller->function->key, callee->function->key);
}

static void judge_device_constexpr(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!is_plain_constexpr(check, callee, SPACE_DEVICE) || !has_host_side(occurrence.node->compiled_as) ||
        !nvcc_checks_device_call(occurrence))
        return;
    struct finding *finding = flag_use(check, &rule_constexpr_call_across_spaces, SEVERITY_ERROR, occurrence,
                                       REACH_HOST, "%s %s, which is constexpr but device-only",
                                       describe(check, occurrence.node), describe_call(check, occurrence.use, callee));
    advise(check, finding, callee->function->place, "mark it __host__ __device__, or %s", relax);
    advise_caller(check, finding, "%s", relax);
    add_declaration_note(check, finding, callee);
    offer_specifiers(check, finding, callee, SPACE_HOST);
    settle(check, place_of(occurrence).file, place_of(occurrence).begin);
}

/* Compiled for the device, though nvcc has checked it only as host code. */
static bool is_unchecked(struct occurrence occurrence) {
    return is_reached(occurrence.node, REACH_DEVICE) && occurrence.node->compiled_as == SPACE_HOST &&
           is_live(occurrence.use);
}

static struct finding *flag_unchecked(struct check *check, struct occurrence occurrence, const char *what,
                                      const char *effect) {
    return flag_use(check, &rule_relaxed_constexpr_host_code, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                    "%s runs %s, which %s; under --expt-relaxed-constexpr nvcc says nothing, and %s",
                    describe(check, occurrence.node->reach[REACH_DEVICE].root), describe(check, occurrence.node), what,
                    effect);
}

static void advise_other_function(struct check *check, struct finding *finding, struct occurrence occurrence) {
    advise_caller(check, finding,
                  place_of(occurrence).in_system_header ? "use the type or function from cuda::std"
                                                        : "do this on the host, and pass the result in");
}

static void judge_unchecked_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!is_unchecked(occurrence) || is_callable_on_device(callee) || !is_trustworthy(check, callee)) return;
    if (!occurrence.node->is_users && callee->function->is_noreturn) return;
    const char *what = arena_format(check->arena, "calls the host-only %s", quoted(check, callee));
    struct finding *finding = flag_unchecked(check, occurrence, what, "leaves that path out of the kernel");
    advise(check, finding, callee->function->place, "mark the callee __host__ __device__");
    advise_at_fault(check, finding, "keep that call out of device code");
    advise_other_function(check, finding, occurrence);
    add_declaration_note(check, finding, callee);
    offer_specifiers(check, finding, callee, SPACE_DEVICE);
    settle(check, occurrence.node->function->key, callee->function->key);
}

static void judge_unchecked_variable(struct check *check, struct occurrence occurrence) {
    const struct variable *variable =
        is_unchecked(occurrence) ? facts_variable(occurrence.program->facts, occurrence.use->target) : NULL;
    if (!variable || !needs_host_memory(check, occurrence, variable)) return;
    const char *what =
        arena_format(check->arena, "uses the host %s '%s'", variable->is_array ? "table" : "variable", variable->name);
    struct finding *finding = flag_unchecked(check, occurrence, what, "the kernel traps there");
    advise_at_fault(check, finding, "pass it as an argument, or make it local to the function");
    advise_other_function(check, finding, occurrence);
    add_note(check, finding, variable->place, "'%s' is declared here", variable->name);
}

static void judge_unchecked_throw(struct check *check, struct occurrence occurrence) {
    if (!is_unchecked(occurrence) || !occurrence.node->is_users || occurrence.use->keyword != KEYWORD_THROW) return;
    struct finding *finding = flag_unchecked(check, occurrence, "throws", "assumes that the kernel never gets there");
    advise_at_fault(check, finding, "put the throw under #ifndef __CUDA_ARCH__");
}

static void judge_unchecked_complex(struct check *check, struct occurrence occurrence) {
    if (!is_unchecked(occurrence)) return;
    struct finding *finding =
        flag_unchecked(check, occurrence, "computes in _Complex", "the kernel loses the operation");
    advise_caller(check, finding, "use cuda::std::complex");
    offer_libcudacxx(check, finding, occurrence);
}

bool differs_by_pass(const struct check *check, const struct node *node) {
    const struct node *on_host = program_node(check->host, node->function->key);
    const struct node *on_device = program_node(check->device, node->function->key);
    return on_host && on_device && is_constexpr(node->function) && node->function->kind != FUNCTION_LAMBDA &&
           !is_defaulted(node->function) && on_host->function->body.file && on_device->function->body.file &&
           on_host->function->body_shape != on_device->function->body_shape &&
           !is_damaged(check, node->function->extent);
}

static struct place first_use_of(const struct program *program, const struct variable *variable, enum pass side) {
    array_each (node, &program->nodes) {
        enum execution_space space = (*node)->compiled_as;
        bool is_on_side = side == PASS_HOST ? space == SPACE_HOST && is_reached(*node, REACH_HOST)
                                            : !has_host_side(space) && is_reached(*node, REACH_DEVICE);
        array_each (use, &(*node)->function->uses)
            if (is_on_side && (*node)->is_users && (*node)->function->kind != FUNCTION_INITIALIZER &&
                use->kind == USE_VARIABLE && use->target == variable->key && is_evaluated(use))
                return place_in((*node)->function, use->place);
    }
    return (struct place){0};
}

static void judge_shared_constant(struct check *check, const struct variable *on_device) {
    const struct variable *on_host = facts_variable(check->host->facts, on_device->key);
    const struct node *initializer = program_node(check->device, on_device->initializer), *cause = NULL;
    if (!initializer || !on_host || !on_host->has_value || !on_device->has_value || on_host->value == on_device->value)
        return;
    array_each (use, &initializer->function->uses)
        if (use->kind == USE_CALL && target_of(initializer, use) && differs_by_pass(check, target_of(initializer, use)))
            cause = target_of(initializer, use);
    struct place host_use = cause ? first_use_of(check->host, on_host, PASS_HOST) : (struct place){0};
    struct place device_use = host_use.file ? first_use_of(check->device, on_device, PASS_DEVICE) : (struct place){0};
    if (!device_use.file) return;
    struct finding *finding =
        flag(check, &rule_constexpr_differs_by_pass, SEVERITY_WARNING,
             is_users(check, on_device->place) ? on_device->place : device_use,
             "'%s' is %lld on the host and %lld on the device, because %s differs by pass, and both sides use it",
             on_device->name, (long long)on_host->value, (long long)on_device->value, quoted(check, cause));
    advise(check, finding, cause->function->place, "give it one value, or pass it as an argument");
    advise_caller(check, finding, "pass it as an argument");
    settle(check, on_device->initializer, 0);
    add_note(check, finding, host_use, "the host uses it here");
    add_note(check, finding, device_use, "the device uses it here");
}

/* A library has its reasons to differ, which matter only where the user's code takes its value on both sides. */
static void judge_library_value(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (!occurrence.use->call.has_value || !occurrence.node->is_users || callee->is_users ||
        !differs_by_pass(check, callee) ||
        (occurrence.node->function->kind != FUNCTION_INITIALIZER && occurrence.node->space != SPACE_HOST_DEVICE) ||
        is_settled(check, occurrence.node->function->key, 0))
        return;
    const struct node *on_host = program_node(check->host, occurrence.node->function->key);
    if (on_host)
        array_each (use, &on_host->function->uses)
            if (use->kind == USE_CALL && use->call.has_value && use->target == occurrence.use->target &&
                same_start(place_in(on_host->function, use->place), place_of(occurrence)) &&
                use->call.value != occurrence.use->call.value)
                flag(check, &rule_constexpr_differs_by_pass, SEVERITY_INFORMATION, place_of(occurrence),
                     "constexpr %s gives %lld here in the host pass, and %lld in the device pass",
                     quoted(check, callee), (long long)use->call.value, (long long)occurrence.use->call.value);
}

static void check_differences(struct check *check) {
    array_each (node, &check->device->nodes)
        if ((*node)->is_users && has_host_side((*node)->space) && differs_by_pass(check, *node))
            flag(check, &rule_constexpr_differs_by_pass, SEVERITY_INFORMATION, (*node)->function->place,
                 "constexpr %s has other code in the device pass than in the host pass, so its value can differ, even "
                 "in a constant",
                 quoted(check, *node));
    array_each (variable, &check->device->variables) judge_shared_constant(check, *variable);
    for_each_use(check, check->device, USE_CALL, judge_library_value);
}

void check_constexpr(struct check *check) {
    if (check->host != check->device) check_differences(check);
    if (!is_nvcc(check)) return;
    for_each_use(check, check->device, USE_CALL, judge_host_constexpr);
    for_each_use(check, check->host, USE_CALL, judge_device_constexpr);
    if (!check->build->relaxed_constexpr) return;
    for_each_use(check, check->device, USE_COMPLEX, judge_unchecked_complex);
    for_each_use(check, check->device, USE_CALL, judge_unchecked_call);
    for_each_use(check, check->device, USE_VARIABLE, judge_unchecked_variable);
    for_each_use(check, check->device, USE_EXCEPTION, judge_unchecked_throw);
}
