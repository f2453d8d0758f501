/* Conversions and operators of half and bfloat16 that the toolkit's headers do not offer. */
#include "analysis/rules/fixes.h"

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

/* A type's name inside an intrinsic's; or NULL. */
static const char *short_name(const char *type) {
    static const char *const names[][2] = {
        {"__half", "half"},
        {"half", "half"},
        {"__nv_bfloat16", "bfloat16"},
        {"nv_bfloat16", "bfloat16"},
        {"__hip_bfloat16", "bfloat16"},
        {"float", "float"},
        {"double", "double"},
        {"int", "int"},
        {"unsigned int", "uint"},
        {"short", "short"},
        {"unsigned short", "ushort"},
        {"long long", "ll"},
        {"unsigned long long", "ull"},
        {"long", "ll"},
        {"unsigned long", "ull"},
    };
    if (starts_with(type, "const ")) type += strlen("const ");
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (equals(type, names[index][0])) return names[index][1];
    return NULL;
}

static bool is_narrow(const char *name) { return name && (equals(name, "half") || equals(name, "bfloat16")); }

const char *half_intrinsic(struct arena *arena, const char *from, const char *to) {
    from = short_name(from);
    to = short_name(to);
    if (!from || !to || is_narrow(from) == is_narrow(to)) return NULL;
    if (equals(to, "double")) to = "float";
    const char *other = is_narrow(from) ? to : from;
    bool is_integer = !equals(other, "float") && !equals(other, "double");
    return arena_format(arena, "__%s2%s%s", from, to, !is_integer ? "" : is_narrow(from) ? "_rz" : "_rn");
}

/* The types that a message quotes, in order, each by what it finally stands for. */
static string_list quoted_types(struct check *check, const char *message) {
    string_list types = {0};
    for (const char *open = message; (open = strchr(open, '\'')) && strchr(open + 1, '\'');
         open = strchr(open + 1, '\'') + 1) {
        const char *type = arena_copy(check->arena, open + 1, strcspn(open + 1, "'"));
        bool is_alias = open - message > 4 && starts_with(open - strlen("aka "), "aka ");
        if (is_alias && types.count) types.count--;
        if (is_identifier_byte(*type)) array_push(check->arena, &types, type);
    }
    return types;
}

static const char *operator_intrinsic(struct check *check, const struct parser_error *error) {
    static const char *const names[][2] = {{"==", "__heq"}, {"!=", "__hne"}, {"<=", "__hle"}, {">=", "__hge"},
                                           {"<", "__hlt"},  {">", "__hgt"},  {"+", "__hadd"}, {"-", "__hsub"},
                                           {"*", "__hmul"}, {"/", "__hdiv"}};
    struct text text = text_slice(text_at(check, error->place), error->place.begin, error->place.begin + 2);
    if (contains(error->message, "unary")) return "__hneg";
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (text.length == 2 && strncmp(text.bytes, names[index][0], strlen(names[index][0])) == 0)
            return names[index][1];
    return NULL;
}

static const char *switching_macro(const struct check *check, const char *ending) {
    array_each (macro, &check->build->macros[PASS_DEVICE])
        if (starts_with(*macro, "-D__") && contains(*macro, "_NO_") && contains(*macro, ending) &&
            !contains(*macro, "2_"))
            return arena_copy(check->arena, *macro + 2, strcspn(*macro + 2, "="));
    return NULL;
}

static void judge_operator(struct check *check, const struct parser_error *error, const char *left, const char *right) {
    const char *macro = switching_macro(check, "OPERATORS"), *intrinsic = operator_intrinsic(check, error);
    const char *narrow = is_narrow(short_name(left)) ? left : right,
               *widen = half_intrinsic(check->arena, narrow, "float");
    bool is_mixed = !short_name(left) || !short_name(right) || !equals(short_name(left), short_name(right));
    const char *way = !is_mixed && intrinsic ? arena_format(check->arena, "use %s", intrinsic)
                      : widen                ? arena_format(check->arena, "convert with %s first", widen)
                                             : "use the intrinsic for it, such as __hadd2";
    const char *cause = macro && !is_mixed ? arena_format(check->arena, "is switched off by %s", macro)
                        : contains(error->message, "ambiguous") ? "is ambiguous"
                                                                : "does not exist";
    flag(check, &rule_invalid_half_operation, SEVERITY_ERROR, error->place, "this operator on '%s' and '%s' %s: %s",
         left, right, cause, way);
}

static void judge_conversion(struct check *check, const struct parser_error *error, const char *from, const char *to) {
    const char *macro = switching_macro(check, "CONVERSIONS"), *intrinsic = half_intrinsic(check->arena, from, to);
    const char *widen = half_intrinsic(check->arena, from, "float"),
               *narrow = half_intrinsic(check->arena, "float", to);
    const char *way = intrinsic         ? arena_format(check->arena, "use %s", intrinsic)
                      : widen && narrow ? arena_format(check->arena, "use %s(%s(x))", narrow, widen)
                                        : "go through float, with the intrinsics";
    const char *cause = macro && intrinsic ? arena_format(check->arena, "is switched off by %s", macro)
                        : contains(error->message, "ambiguous") ? "is ambiguous"
                                                                : "does not exist";
    struct finding *finding = flag(check, &rule_invalid_half_operation, SEVERITY_ERROR, error->place,
                                   "the conversion from '%s' to '%s' %s: %s", from, to, cause, way);
    if (contains(error->message, "cast") || contains(error->message, "cannot convert"))
        offer_intrinsic(check, finding, error->place, intrinsic);
}

static void judge_half_error(struct check *check, const struct program *program, const struct parser_error *error) {
    (void)program;
    const char *message = error->message;
    string_list types = quoted_types(check, message);
    size_t before = check->report->findings.count;
    bool is_assignment = contains(message, "operator '='") || starts_with(message, "assigning to");
    if (contains(message, "constant expression"))
        flag(check, &rule_invalid_half_operation, SEVERITY_ERROR, error->place,
             "conversions and operators of half and bfloat16 are not constexpr: make it const, or build it from "
             "__half_raw bits");
    else if (!types.items || (types.count < 2 && !contains(message, "unary")))
        flag(check, &rule_invalid_half_operation, SEVERITY_ERROR, error->place,
             "%s: convert with an intrinsic, such as __float2half or __half2float", message);
    else if (!is_assignment && (contains(message, "operand") || contains(message, "unary")))
        judge_operator(check, error, types.items[0], *array_last(&types));
    else
        judge_conversion(check, error, types.items[is_assignment], types.items[!is_assignment]);
    if (check->report->findings.count == before) return;
    array_each (note, &error->notes)
        if (starts_with(note->message, "in instantiation"))
            add_note(check, array_last(&check->report->findings), note->place, "%s", note->message);
}

void check_half(struct check *check) { for_each_error(check, ERROR_HALF, judge_half_error); }
