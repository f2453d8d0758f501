/* Parts of C++ that device code does not have. */
#include "analysis/diagnostics/rules/families.h"

const struct rule rule_exception_in_device_code = {
    .name = "exception-in-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .is_in_sketch = true,
    .summary = "Device code uses `throw` or `try`.",
    .explanation = "The device has no exceptions. Return an error value, or use `assert` or `__trap()`. In a "
                   "host-device function, keep the exception for the host pass alone.",
    .command = "nvcc",
    .flagged = "__host__ __device__ int checked(int i) {\n"
               "    if (i < 0) throw i;\n"
               "    return i;\n"
               "}\n",
    .accepted = "__host__ __device__ int checked(int i) {\n"
                "#ifndef __CUDA_ARCH__\n"
                "    if (i < 0) throw i;\n"
                "#endif\n"
                "    return i;\n"
                "}\n",
};

const struct rule rule_unsupported_in_device_code = {
    .name = "unsupported-in-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "Device code uses run-time type information, or another feature that only the host has.",
    .explanation = "nvcc rejects `dynamic_cast`, `typeid`, `thread_local` and coroutines in device code, and GCC's "
                   "extensions: arrays of variable or zero length, vector types, the address of a label, "
                   "and inline assembly that is not PTX's. Nor can device code be `main`, or name a "
                   "member of an anonymous union at namespace scope. Under clang the message is the compiler's own. "
                   "For a type test, use a virtual function or a tag.",
    .command = "nvcc",
    .flagged = "struct Shape { __device__ virtual bool is_disc() const { return false; } };\n"
               "struct Disc : Shape { __device__ bool is_disc() const override { return true; } };\n"
               "__global__ void test(Shape *shape, bool *out) { *out = dynamic_cast<Disc *>(shape); }\n",
    .accepted = "struct Shape { __device__ virtual bool is_disc() const { return false; } };\n"
                "struct Disc : Shape { __device__ bool is_disc() const override { return true; } };\n"
                "__global__ void test(Shape *shape, bool *out) { *out = shape->is_disc(); }\n",
};

const struct rule rule_long_double_in_device_code = {
    .name = "long-double-in-device-code",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "Device code declares a `long double`, or casts to one.",
    .explanation =
        "The device computes it as a `double`, and nvcc warns (20208). Write `double`, which says what happens.",
    .command = "nvcc",
    .flagged = "__global__ void total(double *v) { long double sum = v[0]; v[1] = sum; }\n",
    .accepted = "__global__ void total(double *v) { double sum = v[0]; v[1] = sum; }\n",
};

const struct rule rule_complex_in_device_code = {
    .name = "complex-in-device-code",
    .kind = RULE_HAZARD,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_WARNING,
    .summary = "A kernel computes with C's `_Complex`.",
    .explanation = "nvcc has no device code for it, says nothing, and drops the operation with the path that leads to "
                   "it. Use `cuda::std::complex` or `cuDoubleComplex`, which have the same layout.",
    .command = "nvcc",
    .flagged = "typedef double _Complex Amplitude;\n"
               "__global__ void attenuate(Amplitude *wave, double loss) { *wave *= loss; }\n",
    .accepted = "__global__ void attenuate(double2 *wave, double loss) { wave->x *= loss; wave->y *= loss; }\n",
};

static bool is_checked_device_code(const struct check *check, struct occurrence occurrence) {
    return has_device_side(occurrence.node->compiled_as) && !is_pattern(occurrence.node->function) &&
           is_non_system(place_of(occurrence)) &&
           (check->dialect->checks_unused_bodies || is_reached(occurrence.node, REACH_COMPILED));
}

static void advise_on_exception(struct check *check, struct candidate *finding, const struct node *node) {
    advise_on_assertion(check, finding, "");
    advise_at_fault(check, finding,
                    node && has_host_side(node->compiled_as)
                        ? "keep it out of the device pass with #if, and trap or return an error there"
                        : "return an error value, or use assert");
}

static void judge_exception(struct check *check, struct occurrence occurrence) {
    if (is_checked_device_code(check, occurrence))
        advise_on_exception(check,
                            flag_use(check, &rule_exception_in_device_code, SEVERITY_ERROR, occurrence, REACH_DEVICE,
                                     "%s uses '%s', but device code has no exceptions",
                                     describe(check->model, occurrence.node), keyword_name(occurrence.use->keyword)),
                            occurrence.node);
}

/* nvcc notes a `throw` as it reads the text, and reports it for any instantiation, whichever branch that takes. */
static void judge_discarded_exceptions(struct check *check, const struct program *program, const struct node *node) {
    (void)program;
    if (!has_device_side(node->compiled_as) || (is_pattern(node->function) && !node->instance)) return;
    array_each (use, &node->function->uses) {
        if (use->kind != USE_EXCEPTION || !use->in_if_constexpr || use->evaluation == UNEVALUATED) continue;
        struct candidate *finding =
            flag(check, &rule_exception_in_device_code, SEVERITY_ERROR, place_in(node->function, use->place),
                 "%s uses '%s', which nvcc rejects in device code even where 'if constexpr' discards it",
                 describe(check->model, node), keyword_name(use->keyword));
        advise_on_exception(check, finding, node);
    }
}

static void judge_rejected_exception(struct check *check, const struct program *program,
                                     const struct parser_error *error) {
    const struct node *node = error->origin.file ? NULL : node_around(program, error->place);
    advise_on_exception(check,
                        flag_error(check, &rule_exception_in_device_code, SEVERITY_ERROR, error,
                                   "%s uses '%s', but device code has no exceptions",
                                   node ? describe(check->model, node) : "library code that this reaches",
                                   error->subject),
                        node);
}

static void judge_rtti(struct check *check, struct occurrence occurrence) {
    if (is_checked_device_code(check, occurrence))
        advise_at_fault(check,
                        flag_use(check, &rule_unsupported_in_device_code, SEVERITY_ERROR, occurrence, REACH_DEVICE,
                                 "%s uses '%s', but device code has no run-time type information",
                                 describe(check->model, occurrence.node), keyword_name(occurrence.use->keyword)),
                        "use a virtual function or a tag");
}

static void judge_rejected_feature(struct check *check, const struct program *program,
                                   const struct parser_error *error) {
    (void)program;
    flag_error(check, &rule_unsupported_in_device_code, SEVERITY_ERROR, error, "%s", error->message);
}

static void judge_main(struct check *check, const struct program *program, const struct node *node) {
    (void)program;
    if (has_device_side(node->compiled_as) && node->function->kind == FUNCTION_FREE &&
        equals(node->function->name, "main") && node->function->linkage == LINKAGE_EXTERNAL)
        advise_at_fault(check,
                        flag(check, &rule_unsupported_in_device_code, SEVERITY_ERROR, node->function->place,
                             "'main' cannot be device code"),
                        "remove its specifiers");
}

static void judge_long_double(struct check *check, struct occurrence occurrence) {
    if (!is_checked_device_code(check, occurrence)) return;
    /* nvcc warns as it reads the type's name, so not through a template parameter; and of a literal only as it compiles
     * it. */
    struct text text = text_at(check->model, place_of(occurrence));
    struct text line = text_slice(text, line_start(text, place_of(occurrence).begin), place_of(occurrence).end);
    bool is_literal = occurrence.use->long_double == LONG_DOUBLE_LITERAL;
    if (is_literal ? !is_reached(occurrence.node, REACH_COMPILED) || !is_live(occurrence.use)
                   : is_instantiation(occurrence.node->function) && !text_contains(line, "long double"))
        return;
    struct candidate *finding =
        flag_use(check, &rule_long_double_in_device_code, severity_of(check, WARNING_LONG_DOUBLE, place_of(occurrence)),
                 occurrence, REACH_DEVICE, "%s uses long double, which the device computes as double",
                 describe(check->model, occurrence.node));
    advise_at_fault(check, finding, "write double");
    offer_fix(check, finding, (struct offer){OFFER_DOUBLE, .place = place_of(occurrence)});
}

static void judge_complex(struct check *check, struct occurrence occurrence) {
    if (is_reached(occurrence.node, REACH_DEVICE) && has_device_side(occurrence.node->compiled_as) &&
        is_live(occurrence.use))
        advise_at_fault(check,
                        flag_use(check, &rule_complex_in_device_code, SEVERITY_WARNING, occurrence, REACH_DEVICE,
                                 "%s computes in _Complex; nvcc says nothing, and the kernel loses the operation",
                                 describe(check->model, occurrence.node)),
                        "use cuda::std::complex");
}

void check_device_features(struct check *check) {
    for_each_use(check, PASS_DEVICE, USE_EXCEPTION, judge_exception);
    for_each_error(check, ERROR_EXCEPTION, judge_rejected_exception);
    for_each_error(check, ERROR_UNSUPPORTED_ON_DEVICE, judge_rejected_feature);
    if (check->dialect->rejects_discarded_exceptions) for_each_function(check, PASS_DEVICE, judge_discarded_exceptions);
    if (check->dialect->rejects_rtti) for_each_use(check, PASS_DEVICE, USE_RTTI, judge_rtti);
    if (check->dialect->is_imitated) for_each_function(check, PASS_DEVICE, judge_main);
    if (check->dialect->narrows_long_double) for_each_use(check, PASS_DEVICE, USE_LONG_DOUBLE, judge_long_double);
    if (check->dialect->lacks_complex) for_each_use(check, PASS_DEVICE, USE_COMPLEX, judge_complex);
}
