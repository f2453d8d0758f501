/* Calls to the wrong side that the compiler reports. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/semantics/model/tally.h"
#include "analysis/semantics/model/variables.h"

const struct rule rule_host_call_in_device_code = {
    .name = "host-call-in-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .is_in_sketch = true,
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
    .is_in_sketch = true,
    .summary = "Host code calls a function that exists only on the device.",
    .explanation = "Mark the function `__host__ __device__`, or call it from a kernel. nvcc rejects the call in a "
                   "host-device function even if only kernels use that. Then make the caller `__device__`, or put the "
                   "call under `#ifdef __CUDA_ARCH__` (`__HIP_DEVICE_COMPILE__` in HIP) and give the host code of its "
                   "own in the `#else`.",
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
    .is_in_sketch = true,
    .summary = "A host-device function calls a function that exists only on the host.",
    .explanation = "nvcc only warns (20011, 20014), and drops the path with the call from the device code. The message "
                   "says whether a kernel reaches it: then that kernel is broken. Make the callee `__host__ "
                   "__device__`. If the device can do without the call's work, as with logging, put the call under "
                   "`#ifndef __CUDA_ARCH__`. `-Werror cross-execution-space-call` makes this an error.",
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

const struct rule rule_host_call_in_uninstantiated_template = {
    .name = "host-call-in-uninstantiated-template",
    .kind = RULE_HAZARD,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_INFORMATION,
    .is_in_sketch = true,
    .summary = "A kernel or device template that nothing instantiates calls a host function, whatever its arguments.",
    .explanation = "nvcc checks a template's calls only when it instantiates it, so this file builds. But the call "
                   "depends on no template parameter, and every instantiation will fail: in another file, or at run "
                   "time if a JIT compiler such as NVRTC builds the kernel. Mark the callee `__host__ __device__`. "
                   "clang rejects such a call at once, as `host-call-in-device-code`.",
    .command = "nvcc",
    .flagged = "inline int stride() { return 4; }\n"
               "template <int Lanes> __global__ void spread(int *out) { out[Lanes] = stride(); }\n",
    .accepted = "__host__ __device__ inline int stride() { return 4; }\n"
                "template <int Lanes> __global__ void spread(int *out) { out[Lanes] = stride(); }\n",
};

static enum reach device_reach(const struct node *node) {
    if (is_reached(node, REACH_DEVICE)) return REACH_DEVICE;
    /* The shortest path to a defaulted member may come from a host function, which does nothing wrong. */
    return adapts_to_caller(node) && is_reached(node, REACH_DEVICE_USE) ? REACH_DEVICE_USE : REACH_COMPILED;
}

static void finish_host_call(struct check *check, struct candidate *finding, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (occurrence.use->kind == USE_CALL) advise_on_member(check, finding, occurrence.use->call.member, callee);
    advise_device_callee(check, finding, callee);
    add_cause_notes(check, finding, occurrence, device_reach(occurrence.node));
    offer_fix(check, finding, (struct offer){OFFER_DEVICE_SIDE, .node = callee});
    offer_fix(check, finding, (struct offer){OFFER_LIBCUDACXX, .occurrence = occurrence});
    if (occurrence.use->form == CALL_WRITTEN)
        offer_fix(check, finding,
                  (struct offer){OFFER_HOST_GUARD, .caller = occurrence.node, .callee_name = place_of(occurrence)});
    yield_to_host_lambda(check, finding, callee);
    claim(check, host_call_fault(occurrence.node, callee));
}

/* What a defaulted member does is told as done by the function that uses it. */
static const char *who_does(struct check *check, struct occurrence occurrence, enum reach reach) {
    const struct node *user = occurrence.node;
    const struct use *first = occurrence.use;
    for (; is_defaulted(user->function) && user->reach[reach].from; user = user->reach[reach].from)
        first = user->reach[reach].use;
    const char *call = describe_call(check->model, occurrence.use, callee_of(occurrence));
    if (is_implicit(user->function) && user->enclosing && first->kind == USE_CALL && first->call.member)
        return arena_format(check->arena, "%s captures '%s', and so %s", describe(check->model, user->enclosing),
                            first->call.member, call);
    if (user == occurrence.node) return arena_format(check->arena, "%s %s", describe(check->model, user), call);
    return arena_format(check->arena, "%s, through %s, %s", describe(check->model, user),
                        describe(check->model, occurrence.node), call);
}

/* The user sees `constexpr` on the template, and would not know why that does not count. */
static const char *unless_constexpr(const struct node *callee) {
    return callee->function->is_non_literal ? " and, for these template arguments, not constexpr" : "";
}

static void flag_host_call(struct check *check, struct occurrence occurrence) {
    enum reach reach = device_reach(occurrence.node);
    const struct node *kernel = occurrence.node->reach[REACH_DEVICE].root;
    const char *context = "";
    if (occurrence.node->space == SPACE_HOST_DEVICE && !is_defaulted(occurrence.node->function) &&
        !check->device->facts->is_supposed)
        context = kernel ? arena_format(check->arena, ", and %s reaches it", describe(check->model, kernel))
                         : ", and clang compiles the caller for the device";
    struct candidate *finding =
        flag_use(check, &rule_host_call_in_device_code, SEVERITY_ERROR, occurrence, reach, "%s, which is host-only%s%s",
                 who_does(check, occurrence, reach), unless_constexpr(callee_of(occurrence)), context);
    finish_host_call(check, finding, occurrence);
}

static void warn_of_host_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    enum severity severity = severity_of(
        check, stays_constexpr(callee->function) ? WARNING_CONSTEXPR_CALL : WARNING_HOST_CALL, place_of(occurrence));
    if (!severity && callee->function->kind != FUNCTION_FREE && !is_defaulted(occurrence.node->function))
        severity = severity_of(
            check, stays_constexpr(callee->function) ? WARNING_CONSTEXPR_MEMBER_CALL : WARNING_HOST_MEMBER_CALL,
            place_of(occurrence));
    if (!severity || check->model->behaviour->is_exempt(occurrence.program, occurrence.node)) return;
    enum reach reach = device_reach(occurrence.node);
    bool is_run = is_reached(occurrence.node, REACH_DEVICE) && !occurrence.use->is_dead;
    struct candidate *finding =
        flag_use(check, &rule_host_call_in_host_device_code, severity, occurrence, reach,
                 "%s, which is host-only%s%s%s", who_does(check, occurrence, reach), unless_constexpr(callee),
                 occurrence.use->is_dead ? "" : reaching_kernel(check->model, occurrence.node),
                 is_run ? ", and nvcc drops that path" : "");
    finish_host_call(check, finding, occurrence);
}

static void judge_host_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    if (callee->space != SPACE_HOST || is_callable_on_device(callee) || !is_reached(occurrence.node, REACH_COMPILED) ||
        !has_device_side(occurrence.node->compiled_as) || !is_trustworthy(check->model, callee))
        return;
    enum reaction reaction = check->model->behaviour->reaction_to_host_call(occurrence);
    if (reaction == REACTION_ERROR) flag_host_call(check, occurrence);
    if (reaction == REACTION_WARNING) warn_of_host_call(check, occurrence);
}

/* In a sketch a template stands for its instantiations, which have no bodies, and may not all be known. */
static void judge_call_in_template(struct check *check, struct occurrence occurrence) {
    const struct node *pattern = occurrence.node, *callee = callee_of(occurrence);
    const struct use *use = occurrence.use;
    if (callee->space != SPACE_HOST || is_callable_on_device(callee) || has_host_side(pattern->compiled_as) ||
        !is_device_template(check->model, pattern))
        return;
    bool is_sketch = check->device->facts->is_sketch, has_instance = is_instantiated(check->model, pattern);
    if (has_instance && !is_sketch) return;
    bool is_certain = !use->call.is_dependent && !is_pattern(callee->function) && !use->in_if_constexpr && is_live(use);
    if (!is_certain || !is_trustworthy(check->model, callee)) return;
    const struct rule *rule =
        has_instance ? &rule_host_call_in_device_code : &rule_host_call_in_uninstantiated_template;
    struct candidate *finding =
        flag_use(check, rule, rule->severity, occurrence, REACH_NAMED, "%s %s, which is host-only%s",
                 describe(check->model, pattern), describe_call(check->model, use, callee),
                 has_instance ? ""
                 : is_sketch  ? "; every instantiation will fail"
                              : "; nothing here instantiates it, and every instantiation will fail");
    finish_host_call(check, finding, occurrence);
}

static void flag_device_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    struct candidate *finding =
        flag_use(check, &rule_device_call_in_host_code, SEVERITY_ERROR, occurrence, REACH_HOST,
                 "%s, which is device-only%s", who_does(check, occurrence, REACH_HOST), unless_constexpr(callee));
    advise_host_callee(check, finding, occurrence.node, callee);
    add_cause_notes(check, finding, occurrence, REACH_HOST);
    offer_fix(check, finding, (struct offer){OFFER_DEVICE_CALLER, .caller = occurrence.node, .callee = callee});
    offer_fix(check, finding, (struct offer){OFFER_HOST_SIDE, .node = callee});
    if (occurrence.use->form == CALL_WRITTEN)
        offer_fix(check, finding,
                  (struct offer){OFFER_DEVICE_GUARD, .caller = occurrence.node, .callee_name = place_of(occurrence)});
    claim(check, fault_at(FAULT_DEVICE_CALL, place_of(occurrence)));
}

static void judge_device_call(struct check *check, struct occurrence occurrence) {
    const struct node *callee = callee_of(occurrence);
    bool has_other_rule = stays_constexpr(callee->function) && callee->function->kind != FUNCTION_LAMBDA &&
                          has_rule(check, &rule_constexpr_call_across_spaces);
    if (callee->space == SPACE_DEVICE && !is_callable_on_host(callee) && has_host_side(occurrence.node->compiled_as) &&
        !has_other_rule && is_trustworthy(check->model, callee) &&
        check->model->behaviour->rejects_device_call(occurrence))
        flag_device_call(check, occurrence);
}

/* The callee is NULL if it is not known. */
static const char *describe_rejected_call(struct check *check, const struct parser_error *error,
                                          const struct node *callee) {
    const char *subject = quoted_subject(check->model, error);
    if (!callee)
        return arena_format(check->arena, "calls %s%s", error->wrong_side.is_constructor ? "the constructor of " : "",
                            subject);
    if (!error->wrong_side.member) return arena_format(check->arena, "calls %s", quoted(check->model, callee));
    return arena_format(check->arena, "constructs the member '%s' of %s with %s", error->wrong_side.member, subject,
                        quoted(check->model, callee));
}

static void advise_on_rejected_call(struct check *check, struct candidate *finding, const struct parser_error *error,
                                    const struct node *caller, const struct node *callee) {
    if (!error->wrong_side.callee_is_host) {
        advise_host_callee(check, finding, caller, callee);
    } else if (callee) {
        advise_on_member(check, finding, error->wrong_side.member, callee);
        advise_device_callee(check, finding, callee);
    } else if (error->wrong_side.is_constructor) {
        advise_at_fault(check, finding, "mark the constructors of its members and bases __host__ __device__");
    } else if (error->subject) {
        advise_on_library_call(check, finding, error->subject);
    }
}

/* Under clang a call to the wrong side does not resolve, so it is known only from the error. */
static void judge_rejected_call(struct check *check, const struct program *program, const struct parser_error *error) {
    const struct node *caller = node_around(program, error->place), *callee = program_node(program, error->target);
    bool wants_host = error->wrong_side.callee_is_host;
    if ((caller && !is_trustworthy(check->model, caller)) || (callee && !is_trustworthy(check->model, callee))) return;
    /* The function that clang means was lost with an error, as a half-typed lambda is. */
    if (has_parse_errors(check->model) && caller && !error->origin.file &&
        caller->space == (wants_host ? SPACE_HOST : SPACE_DEVICE))
        return;
    const struct rule *rule = wants_host ? &rule_host_call_in_device_code : &rule_device_call_in_host_code;
    bool is_callers = caller && caller->is_users && !error->origin.file;
    const char *who = is_callers ? describe(check->model, caller) : wants_host ? "device code" : "host code";
    struct candidate *finding =
        flag_error(check, rule, SEVERITY_ERROR, error, "%s %s, which is %s-only", who,
                   describe_rejected_call(check, error, callee), wants_host ? "host" : "device");
    yield_to(check, finding, fault_at(FAULT_DEVICE_CALL, error->place));
    if (caller && callee) yield_to(check, finding, host_call_fault(caller, callee));
    advise_on_rejected_call(check, finding, error, caller, callee);
    if (!error->origin.file) add_path_notes(check, finding, caller, wants_host ? REACH_DEVICE : REACH_HOST);
    add_declaration_note(check, finding, callee);
    add_argument_note(check, finding, caller, callee, wants_host ? REACH_DEVICE : REACH_HOST);
    if (!wants_host) offer_fix(check, finding, (struct offer){OFFER_DEVICE_CALLER, .caller = caller, .callee = callee});
    offer_fix(check, finding, (struct offer){wants_host ? OFFER_DEVICE_SIDE : OFFER_HOST_SIDE, .node = callee});
    if (!error->origin.file && !error->wrong_side.is_constructor)
        offer_fix(check, finding,
                  (struct offer){wants_host ? OFFER_HOST_GUARD : OFFER_DEVICE_GUARD, .caller = caller,
                                 .callee_name = error->place});
}

/* A table of function pointers in device memory must point to device functions. */
static void judge_address_in_initializer(struct check *check, struct occurrence occurrence) {
    const struct variable *variable = device_variable_of(occurrence.program, occurrence.node);
    const struct node *callee = callee_of(occurrence);
    if (!variable || callee->space != SPACE_HOST || is_callable_on_device(callee) || !is_live(occurrence.use) ||
        occurrence.use->reference.receiver || !is_trustworthy(check->model, callee))
        return;
    bool is_rejected = check->dialect->rejects_host_address_in_initializer;
    struct candidate *finding =
        flag_use(check, is_rejected ? &rule_host_call_in_device_code : &rule_undefined_device_symbol,
                 is_rejected ? SEVERITY_ERROR : SEVERITY_WARNING, occurrence, REACH_DEVICE,
                 "'%s' is in device memory, and holds the address of %s, which is host-only%s", variable->name,
                 quoted(check->model, callee),
                 is_rejected ? "" : "; clang says nothing, and leaves it undefined in the device object");
    finish_host_call(check, finding, occurrence);
}

void check_calls(struct check *check) {
    for_each_use(check, PASS_DEVICE, USE_FUNCTION_ADDRESS, judge_address_in_initializer);
    for_each_use(check, PASS_DEVICE, USE_CALL, judge_host_call);
    for_each_use(check, PASS_DEVICE, USE_FUNCTION_ADDRESS, judge_host_call);
    if (has_rule(check, &rule_host_call_in_uninstantiated_template) && !has_parse_errors(check->model))
        for_each_use(check, PASS_DEVICE, USE_CALL, judge_call_in_template);
    for_each_use(check, PASS_HOST, USE_CALL, judge_device_call);
    for_each_error(check, ERROR_WRONG_SIDE_CALL, judge_rejected_call);
}
