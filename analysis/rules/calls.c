/* Calls to the wrong side that the compiler reports. */
#include "analysis/fixes/fixes.h"

const struct rule rule_host_call_in_device_code = {
    .name = "host-call-in-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "Device code calls a function that exists only on the host.",
    .explanation = "A function with no specifier is compiled for the host alone. The call may be one that nobody "
                   "wrote: a constructor, a destructor, a conversion, a range-based `for` or a default argument. Mark "
                   "the function `__host__ __device__`, or `__device__` if the host never calls it. nvcc checks an "
                   "inline function only if something uses it. clang also gives this error for a host-device function, "
                   "once it is compiled for the device.",
    .command = "nvcc",
    .flagged = "float gamma_curve(float v) { return v * v; }\n"
               "__global__ void tone_map(float *px) { px[0] = gamma_curve(px[0]); }\n",
    .accepted = "__host__ __device__ float gamma_curve(float v) { return v * v; }\n"
                "__global__ void tone_map(float *px) { px[0] = gamma_curve(px[0]); }\n",
};

const struct rule rule_device_call_in_host_code = {
    .name = "device-call-in-host-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "Host code calls a function that exists only on the device.",
    .explanation = "Mark the function `__host__ __device__`, or call it from a kernel. In a host-device function, put "
                   "the call under `#ifdef __CUDA_ARCH__` (`__HIP_DEVICE_COMPILE__` in HIP): nvcc rejects it even if "
                   "only kernels use that function.",
    .command = "nvcc",
    .flagged = "__device__ int cell_key(int x) { return x * 1024; }\n"
               "int corner_key() { return cell_key(7); }\n",
    .accepted = "__host__ __device__ int cell_key(int x) { return x * 1024; }\n"
                "int corner_key() { return cell_key(7); }\n",
};

const struct rule rule_host_call_in_host_device_code = {
    .name = "host-call-in-host-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "A host-device function calls a function that exists only on the host.",
    .explanation = "nvcc only warns (20011, 20014), and drops the path with the call from the device code. The message "
                   "says whether a kernel reaches it: then that kernel is broken. Make the callee `__host__ "
                   "__device__`, or put the call under `#ifndef __CUDA_ARCH__`. `-Werror cross-execution-space-call` "
                   "makes this an error.",
    .command = "nvcc",
    .flagged = "void record_clip(int sample);\n"
               "__host__ __device__ int clip(int sample) {\n"
               "    record_clip(sample);\n"
               "    return sample & 0x7fff;\n"
               "}\n",
    .accepted = "void record_clip(int sample);\n"
                "__host__ __device__ int clip(int sample) {\n"
                "#ifndef __CUDA_ARCH__\n"
                "    record_clip(sample);\n"
                "#endif\n"
                "    return sample & 0x7fff;\n"
                "}\n",
};

void advise_device_callee(struct check *check, struct finding *finding, const struct node *callee) {
    const struct function *function = callee->function;
    if (is_implicit(function))
        advise(check, finding, function->place, "give its members' and bases' own a __device__ specifier");
    if (function->kind == FUNCTION_LAMBDA)
        advise(check, finding, function->place, "mark the lambda __host__ __device__");
    advise(check, finding, function->place, "mark %s __host__ __device__", quoted(check, callee));
    if (libcudacxx_header(check, function)) advise_at_fault(check, finding, "use 'cuda::%s'", function->name);
    advise_caller(check, finding, "do this on the host, and pass the result in");
}

static void advise_host_callee(struct check *check, struct finding *finding, const struct node *callee) {
    if (callee)
        advise(check, finding, callee->function->place, "mark %s __host__ __device__, or call it from a kernel",
               quoted(check, callee));
    advise_caller(check, finding, "call it from a kernel");
}

static void finish_host_call(struct check *check, struct finding *finding, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    advise_device_callee(check, finding, callee);
    add_declaration_note(check, finding, callee);
    offer_specifiers(check, finding, callee, SPACE_DEVICE);
    offer_libcudacxx(check, finding, occurrence);
    settle(check, occurrence.node->function->key, callee->function->key);
}

static enum reach device_reach(const struct node *node) {
    return is_reached(node, REACH_DEVICE) ? REACH_DEVICE : REACH_COMPILED;
}

/* What a defaulted member does is told as done by the function that uses it. */
static const char *who_does(struct check *check, struct occurrence occurrence, enum reach reach) {
    const struct node *user = occurrence.node;
    while (is_defaulted(user->function) && user->reach[reach].from) user = user->reach[reach].from;
    const char *call = describe_call(check, occurrence.use, callee_of(occurrence));
    if (user == occurrence.node) return arena_format(check->arena, "%s %s", describe(check, user), call);
    return arena_format(check->arena, "%s, through %s, %s", describe(check, user), describe(check, occurrence.node),
                        call);
}

static void flag_host_call(struct check *check, struct occurrence occurrence) {
    enum reach reach = device_reach(occurrence.node);
    const struct node *kernel = occurrence.node->reach[REACH_DEVICE].root;
    const char *context = "";
    if (occurrence.node->space == SPACE_HOST_DEVICE && !is_defaulted(occurrence.node->function))
        context = kernel ? arena_format(check->arena, ", and %s reaches it", describe(check, kernel))
                         : ", and clang compiles the caller for the device";
    struct finding *finding = flag_use(check, &rule_host_call_in_device_code, SEVERITY_ERROR, occurrence, reach,
                                       "%s, which is host-only%s", who_does(check, occurrence, reach), context);
    finish_host_call(check, finding, occurrence);
}

static void warn_of_host_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    enum severity severity = nvcc_warning(check, is_constexpr(callee->function) ? 20013 : 20011, place_of(occurrence));
    if (!severity && callee->function->kind != FUNCTION_FREE && !is_defaulted(occurrence.node->function))
        severity = nvcc_warning(check, is_constexpr(callee->function) ? 20015 : 20014, place_of(occurrence));
    if (!severity || is_exempt(occurrence.program, occurrence.node)) return;
    enum reach reach = device_reach(occurrence.node);
    bool is_run = is_reached(occurrence.node, REACH_DEVICE) && !occurrence.use->is_dead;
    struct finding *finding = flag_use(check, &rule_host_call_in_host_device_code, severity, occurrence, reach,
                                       "%s, which is host-only%s%s", who_does(check, occurrence, reach),
                                       occurrence.use->is_dead ? "" : reaching_kernel(check, occurrence.node),
                                       is_run ? ", and nvcc leaves that path out of the kernel" : "");
    finish_host_call(check, finding, occurrence);
}

static bool is_host_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    return callee->space == SPACE_HOST && !is_callable_on_device(callee) &&
           is_reached(occurrence.node, REACH_COMPILED) && has_device_side(occurrence.node->compiled_as) &&
           is_trustworthy(check, callee) && !is_settled(check, callee->function->key, 0) &&
           !is_settled(check, callee->function->pattern, 0);
}

static void judge_host_call_for_nvcc(struct check *check, struct occurrence occurrence) {
    const struct function *callee = callee_of(occurrence)->function;
    if (!is_host_call(check, occurrence) || in_constant_expression(occurrence.use) ||
        (callee->is_builtin && occurrence.use->is_constant))
        return;
    bool is_call = occurrence.use->kind == USE_CALL;
    if (is_call && is_constexpr(callee) && callee->kind != FUNCTION_LAMBDA) return;
    /* A library that calls itself wrongly is more likely misread than wrong. */
    if (place_of(occurrence).in_system_header && !is_non_system(callee->place)) return;
    /* nvcc reaches a base's constructor through a helper, which is host-device if that one says `__host__`. */
    bool has_helper =
        is_call && occurrence.use->call.constructs_base && callee->specifiers == SPECIFIER_HOST && callee->has_body;
    if (occurrence.node->compiled_as != SPACE_HOST_DEVICE && !has_helper)
        flag_host_call(check, occurrence);
    else if (is_call)
        warn_of_host_call(check, occurrence);
}

static bool is_checked_by_clang(const struct use *use) { return !in_constant_expression(use); }

static void judge_host_call_for_clang(struct check *check, struct occurrence occurrence) {
    if (is_host_call(check, occurrence) && is_checked_by_clang(occurrence.use) &&
        (!is_defaulted(occurrence.node->function) || occurrence.use->form == CALL_MEMBER_INITIALIZER))
        flag_host_call(check, occurrence);
}

static void flag_device_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    const char *guard = check->build->language == LANGUAGE_HIP ? "__HIP_DEVICE_COMPILE__" : "__CUDA_ARCH__";
    struct finding *finding = flag_use(check, &rule_device_call_in_host_code, SEVERITY_ERROR, occurrence, REACH_HOST,
                                       "%s, which is device-only", who_does(check, occurrence, REACH_HOST));
    if (has_device_side(occurrence.node->compiled_as))
        advise_at_fault(check, finding, "put the call under #ifdef %s", guard);
    advise_host_callee(check, finding, callee);
    add_declaration_note(check, finding, callee);
    offer_specifiers(check, finding, callee, SPACE_HOST);
    settle(check, place_of(occurrence).file, place_of(occurrence).begin);
}

static bool is_device_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    return callee->space == SPACE_DEVICE && !is_callable_on_host(callee) &&
           has_host_side(occurrence.node->compiled_as) && is_trustworthy(check, callee);
}

/* Host code may not even name such a device lambda, and no pragma changes that. */
static bool has_deduced_result(const struct node *callee) { return callee->lambda && !callee->lambda->has_return_type; }

/* nvcc checks such a call as it reads it, and so not in what it writes itself or instantiates later. In a template it
 * sees only calls that are written with parentheses. */
bool nvcc_checks_device_call(struct occurrence occurrence) {
    const struct function *caller = occurrence.node->function;
    const struct use *use = occurrence.use;
    bool is_unwritten =
        is_borrowed(use) || (use->form != CALL_WRITTEN && same_start(place_of(occurrence), caller->place));
    const struct function *callee = callee_of(occurrence)->function;
    bool has_parentheses =
        use->form == CALL_WRITTEN && (!is_operator_symbol(callee) || equals(unqualified_name(callee), "operator()"));
    if (use->form == CALL_RANGE_FOR || occurrence.node->reason == REASON_REDECLARED ||
        (is_pattern(caller) && !has_parentheses))
        return false;
    bool is_read = !is_instantiation(caller) ||
                   (is_reached(occurrence.node, REACH_AT_ONCE) && !(caller->template_role == EXPLICIT_INSTANTIATION));
    return is_read && !use->call.is_dependent && !is_unwritten && !is_defaulted(caller) &&
           caller->kind != FUNCTION_INITIALIZER && is_non_system(place_of(occurrence)) &&
           (has_deduced_result(target_of(occurrence.node, use)) || !is_exempt(occurrence.program, occurrence.node));
}

static void judge_device_call_for_nvcc(struct check *check, struct occurrence occurrence) {
    const struct function *callee = callee_of(occurrence)->function;
    bool is_plain_constexpr = is_constexpr(callee) && callee->kind != FUNCTION_LAMBDA;
    if (is_device_call(check, occurrence) && !is_plain_constexpr && nvcc_checks_device_call(occurrence))
        flag_device_call(check, occurrence);
}

static void judge_device_call_for_clang(struct check *check, struct occurrence occurrence) {
    if (is_device_call(check, occurrence) && is_reached(occurrence.node, REACH_COMPILED) &&
        is_checked_by_clang(occurrence.use) && !is_defaulted(occurrence.node->function) &&
        occurrence.node->function->kind != FUNCTION_INITIALIZER)
        flag_device_call(check, occurrence);
}

/* Under clang such a call does not resolve, so it is known only from the error. */
static void judge_rejected_call(struct check *check, const struct program *program, const struct parser_error *error) {
    const struct node *caller = node_around(program, error->place), *callee = program_node(program, error->target);
    bool wants_host = error->wrong_side.callee_is_host;
    if ((caller && !is_trustworthy(check, caller)) || (callee && !is_trustworthy(check, callee))) return;
    /* The function that clang means was lost with an error, as a half-typed lambda is. */
    if (check->has_parse_errors && caller && !error->origin.file &&
        caller->space == (wants_host ? SPACE_HOST : SPACE_DEVICE))
        return;
    if (is_settled(check, error->place.file, error->place.begin) ||
        (caller && callee && is_settled(check, caller->function->key, callee->function->key)))
        return;
    const struct rule *rule = wants_host ? &rule_host_call_in_device_code : &rule_device_call_in_host_code;
    const char *name = callee ? quoted(check, callee) : quoted_subject(check, error);
    if (!callee && error->wrong_side.is_constructor) name = arena_format(check->arena, "the constructor of %s", name);
    bool is_callers = caller && caller->is_users && !error->origin.file;
    const char *who = is_callers ? describe(check, caller) : wants_host ? "device code" : "host code";
    struct finding *finding = flag_error(check, rule, SEVERITY_ERROR, error, "%s calls %s, which is %s-only", who, name,
                                         wants_host ? "host" : "device");
    if (!wants_host)
        advise_host_callee(check, finding, callee);
    else if (callee)
        advise_device_callee(check, finding, callee);
    else if (error->wrong_side.is_constructor)
        advise_at_fault(check, finding, "mark the constructors of its members and bases __host__ __device__");
    if (!error->origin.file) add_path_notes(check, finding, caller, wants_host ? REACH_DEVICE : REACH_HOST);
    add_declaration_note(check, finding, callee);
    offer_specifiers(check, finding, callee, wants_host ? SPACE_DEVICE : SPACE_HOST);
}

/* The table is in device memory, and so must be what it points to. */
static void judge_address_in_initializer(struct check *check, struct occurrence occurrence) {
    const struct variable *variable = device_variable_of(occurrence.program, occurrence.node);
    const struct node *callee = callee_of(occurrence);
    if (!variable || callee->space != SPACE_HOST || is_callable_on_device(callee) || !is_live(occurrence.use) ||
        occurrence.use->reference.passed_to || !is_trustworthy(check, callee))
        return;
    struct finding *finding =
        flag_use(check, is_nvcc(check) ? &rule_host_call_in_device_code : &rule_undefined_device_symbol,
                 is_nvcc(check) ? SEVERITY_ERROR : SEVERITY_WARNING, occurrence, REACH_DEVICE,
                 "'%s' is in device memory, and holds the address of %s, which is host-only%s", variable->name,
                 quoted(check, callee),
                 is_nvcc(check) ? "" : "; clang says nothing, and leaves it undefined in the device object");
    finish_host_call(check, finding, occurrence);
}

void check_calls(struct check *check) {
    for_each_use(check, check->device, USE_FUNCTION_ADDRESS, judge_address_in_initializer);
    for_each_use(check, check->device, USE_CALL, is_nvcc(check) ? judge_host_call_for_nvcc : judge_host_call_for_clang);
    for_each_use(check, check->device, USE_FUNCTION_ADDRESS,
                 is_nvcc(check) ? judge_host_call_for_nvcc : judge_host_call_for_clang);
    for_each_use(check, check->host, USE_CALL,
                 is_nvcc(check) ? judge_device_call_for_nvcc : judge_device_call_for_clang);
    for_each_error(check, ERROR_WRONG_SIDE_CALL, judge_rejected_call);
}
