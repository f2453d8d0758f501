/* Conversions and operators of half and bfloat16 that the toolkit's headers do not offer. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/libraries/half.h"
#include "analysis/semantics/model/instantiations.h"

const struct rule rule_invalid_half_operation = {
    .name = "invalid-half-operation",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .summary = "A conversion or operator of `half` or `bfloat16` is ambiguous, switched off, or not constexpr.",
    .explanation = "These types convert to and from many others, so mixing them with `float` or with each other is "
                   "ambiguous. The `__CUDA_NO_HALF_*` and `__HIP_NO_HALF_*` macros, which PyTorch sets, remove the "
                   "conversions and operators altogether. The intrinsics always work, and the message names the one to "
                   "use. None of them is constexpr: make a constant from `__half_raw`.",
    .command = "nvcc -D__CUDA_NO_HALF_CONVERSIONS__",
    .flagged = "#include <cuda_fp16.h>\n"
               "__global__ void widen(const __half *in, float *out) { *out = static_cast<float>(*in); }\n",
    .accepted = "#include <cuda_fp16.h>\n"
                "__global__ void widen(const __half *in, float *out) { *out = __half2float(*in); }\n",
};

static const char *operator_intrinsic(struct check *check, const struct parser_error *error) {
    struct text text = text_at(check->model, error->place);
    const char symbol[] = {byte_at(text, error->place.begin), byte_at(text, error->place.begin + 1)};
    return half_operator_intrinsic(check->arena, symbol, error->half.form == HALF_UNARY_OPERATOR, error->half.from);
}

/* Returns the command's macro that takes the type's `OPERATORS` or `CONVERSIONS` away, or NULL. */
static const char *switching_macro(struct check *check, const struct half_error *half, const char *feature) {
    const char *type = is_pair_type(half->from) || is_narrow_type(half->from) ? half->from : half->to;
    const char *name =
        half_switch_macro(check->arena, check->build->language == LANGUAGE_HIP ? "HIP" : "CUDA", type, feature);
    const char *definition = arena_format(check->arena, "-D%s", name);
    array_each (macro, &check->build->macros[PASS_DEVICE])
        if (starts_with(*macro, definition)) return name;
    return NULL;
}

static const char *cause_of(struct check *check, const struct half_error *half, const char *macro) {
    if (macro) return arena_format(check->arena, "is switched off by %s", macro);
    return half->is_ambiguous ? "is ambiguous" : "does not exist";
}

static const char *without_const(const char *type) {
    return type + (starts_with(type, "const ") ? strlen("const ") : 0);
}

/* An intrinsic takes one type. Written into a template, it would round the others' values or reject them. */
static struct candidate *advise_intrinsic(struct check *check, struct candidate *finding,
                                          const struct parser_error *error, const char *way) {
    if (!may_depend_on_instantiation(check->model, error->place)) return advise_at_fault(check, finding, "%s", way);
    return advise_at_fault(check, finding,
                           "the template may have other types here, so call a function that is overloaded for each, "
                           "and in the overload for this one %s",
                           way);
}

static struct candidate *flag_operator(struct check *check, const struct parser_error *error) {
    const struct half_error *half = &error->half;
    const char *intrinsic = operator_intrinsic(check, error);
    const char *widen = half_intrinsic(check->arena, is_narrow_type(half->from) ? half->from : half->to, "float");
    bool is_mixed = !equals(without_const(half->from), without_const(half->to));
    const char *way = !is_mixed && intrinsic ? arena_format(check->arena, "use %s", intrinsic)
                      : widen                ? arena_format(check->arena, "convert with %s first", widen)
                      : intrinsic ? arena_format(check->arena, "give both operands one type, and use %s", intrinsic)
                                  : "give both operands one type, and use an intrinsic";
    const char *operands = half->form == HALF_UNARY_OPERATOR
                               ? arena_format(check->arena, "'%s'", half->from)
                               : arena_format(check->arena, "'%s' and '%s'", half->from, half->to);
    return advise_intrinsic(
        check,
        flag_error(check, &rule_invalid_half_operation, SEVERITY_ERROR, error, "this operator on %s %s", operands,
                   cause_of(check, half, is_mixed ? NULL : switching_macro(check, half, "OPERATORS"))),
        error, way);
}

static struct candidate *flag_conversion(struct check *check, const struct parser_error *error) {
    const struct half_error *half = &error->half;
    const char *intrinsic = half_intrinsic(check->arena, half->from, half->to);
    const char *widen = half_intrinsic(check->arena, half->from, "float"),
               *narrow = half_intrinsic(check->arena, "float", half->to);
    const char *way = intrinsic         ? arena_format(check->arena, "use %s", intrinsic)
                      : widen && narrow ? arena_format(check->arena, "use %s(%s(x))", narrow, widen)
                                        : "go through float, with the intrinsics";
    struct candidate *finding =
        flag_error(check, &rule_invalid_half_operation, SEVERITY_ERROR, error, "the conversion from '%s' to '%s' %s",
                   without_const(half->from), without_const(half->to),
                   cause_of(check, half, intrinsic ? switching_macro(check, half, "CONVERSIONS") : NULL));
    advise_intrinsic(check, finding, error, way);
    if (half->is_cast)
        offer_fix(check, finding, (struct offer){OFFER_INTRINSIC, .place = error->place, .intrinsic = intrinsic});
    return finding;
}

static struct candidate *flag_half_error(struct check *check, const struct parser_error *error) {
    switch (error->half.form) {
    case HALF_CONVERSION: return flag_conversion(check, error);
    case HALF_UNARY_OPERATOR:
    case HALF_BINARY_OPERATOR: return flag_operator(check, error);
    case HALF_NOT_CONSTANT:
        return advise_at_fault(check,
                               flag_error(check, &rule_invalid_half_operation, SEVERITY_ERROR, error,
                                          "conversions and operators of half and bfloat16 are not constexpr"),
                               "make it const, or build it from __half_raw bits");
    case HALF_UNKNOWN_TYPES: break;
    }
    return advise_intrinsic(
        check, flag_error(check, &rule_invalid_half_operation, SEVERITY_ERROR, error, "%s", error->message), error,
        "convert with an intrinsic, such as __float2half or __half2float");
}

static void judge_half_error(struct check *check, const struct program *program, const struct parser_error *error) {
    (void)program;
    struct candidate *finding = flag_half_error(check, error);
    array_each (note, &error->notes)
        if (note->role != NOTE_OTHER) add_note(check, finding, note->place, "%s", note->message);
}

void check_half(struct check *check) { for_each_error(check, ERROR_HALF, judge_half_error); }
