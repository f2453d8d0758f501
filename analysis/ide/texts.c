#include "analysis/ide/texts.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/compilers/libraries/half.h"
#include "analysis/diagnostics/wording/lambdas.h"
#include "analysis/semantics/model/constants.h"
#include "analysis/semantics/model/variables.h"
#include "support/buffer.h"

enum { MOST_CAPTURES_SHOWN = 8 };

const char *code(const struct model *model, const char *name) { return as_code(model->arena, name); }

static const char *name_of(const struct model *model, const struct node *node) {
    const struct function *function = node->pattern ? node->pattern->function : node->function;
    if (function->kind != FUNCTION_LAMBDA) return code(model, node->function->name);
    return function->holder ? code(model, function->holder) : "lambda";
}

const char *linked(const struct model *model, const char *label, struct place place) {
    const char *path = place.file ? path_of(model, place) : EMBEDDED_ROOT;
    /* Counting the lines of a system header would mean reading it. */
    if (starts_with(path, EMBEDDED_ROOT) || place.in_system_header) return label;
    return link_to(model->arena, label, path, line_of(model, place));
}

const char *linked_name(const struct model *model, const struct node *node, struct place place) {
    const char *name = name_of(model, node);
    return linked(model, *name == '`' ? name : code(model, name), place);
}

enum execution_space shown_space(const struct node *node) {
    if (node->instance && is_defaulted(node->function)) node = node->instance;
    return node->space ? node->space : SPACE_HOST_DEVICE;
}

/* Ends a sentence that begins with what needs the flag. */
#define NEEDS(flag) " needs `" flag "`, which is assumed: no compile command says."

static const char *written_reason(const struct model *model, const struct node *node) {
    if (node->is_extended_lambda && model->build->is_guessed)
        return "An extended lambda: it can be handed to a kernel. It" NEEDS("--extended-lambda");
    if (node->is_extended_lambda) return "An extended lambda: it can be handed to a kernel.";
    switch (node->space) {
    case SPACE_KERNEL: return "A kernel: launched with `<<<>>>`, and run on the device.";
    case SPACE_DEVICE: return "Declared for the device only.";
    case SPACE_HOST_DEVICE: return "Declared for both sides, and compiled once for each.";
    default: return "Declared for the host only.";
    }
}

const char *reason_text(const struct model *model, const struct node *node) {
    switch (node->reason) {
    case REASON_WRITTEN: return written_reason(model, node);
    case REASON_REDECLARED: return "Declared once for each side, and nvcc adds the declarations up.";
    case REASON_BUILTIN: return "The compiler provides it on both sides.";
    case REASON_CONSTEVAL: return "It is consteval, so it runs when compiling and either side may call it.";
    case REASON_RELAXED_CONSTEXPR:
        return arena_format(
            model->arena,
            model->build->is_guessed
                ? "Declared %s-only, but constexpr. A call from the other side" NEEDS("--expt-relaxed-constexpr")
                : "Declared %s-only, but constexpr, and nvcc runs with `--expt-relaxed-constexpr`.",
            space_name(node->compiled_as));
    case REASON_IMPLICIT_CONSTEXPR: return "clang makes a constexpr function with no specifier host-device.";
    case REASON_ENCLOSING_FUNCTION:
        return arena_format(model->arena, "Under nvcc a lambda takes the space of the function around it, %s.",
                            node->enclosing->function->kind == FUNCTION_LAMBDA ? "another lambda"
                                                                               : name_of(model, node->enclosing));
    case REASON_IMPLICIT_LAMBDA: return "clang makes a lambda with no specifier host-device.";
    case REASON_CALLERS: return "Defaulted, so nvcc compiles it for whichever side calls it.";
    case REASON_MEMBERS: return "Defaulted, so clang gives it the space that its members and bases allow.";
    case REASON_FORCED: return "It is inside `#pragma clang force_cuda_host_device`.";
    case REASON_NO_SPECIFIER: break;
    }
    if (!is_constexpr(node->function) || node->function->kind == FUNCTION_LAMBDA)
        return "No specifier, so it runs on the host only.";
    return model->dialect->why_constexpr_is_host_only;
}

static const struct node *in_program(const struct program *program, const struct node *node) {
    const struct node *found = program_node(program, node->function->key);
    return found && found->instance ? found->instance : found;
}

static void add_captures(const struct model *model, struct buffer *text, const struct node *node) {
    static const char *const ways[] = {[CAPTURE_COPY] = "by value",
                                       [CAPTURE_REFERENCE] = "by reference",
                                       [CAPTURE_THIS] = "as a pointer",
                                       [CAPTURE_THIS_COPY] = "as a copy of the object",
                                       [CAPTURE_FUNCTION] = "as the function's address"};
    const struct lambda *lambda = node->lambda;
    if (!lambda || !lambda->captures.count) return;
    const struct node *on_device = in_program(model->device, node);
    /* clang makes every lambda host-device, whoever runs it. */
    bool may_run_on_device = node->is_kernel_argument || (node->reason == REASON_IMPLICIT_LAMBDA
                                                              ? on_device && is_reached(on_device, REACH_POSSIBLE)
                                                              : has_device_side(node->space));
    buffer_add_string(text, "\n\nCaptures:");
    for (size_t index = 0; index < lambda->captures.count && index < MOST_CAPTURES_SHOWN; index++) {
        const struct capture *capture = &lambda->captures.items[index];
        const char *problem = capture_problem(model, node, capture);
        buffer_format(text, "\n- %s %s%s", code(model, capture->name), ways[capture->kind],
                      may_run_on_device ? ": " : "");
        if (!may_run_on_device) continue;
        if (problem)
            buffer_format(text, "**not valid on the device** (%s)", problem);
        else
            buffer_add_string(text, capture->type->form == TYPE_POINTER ? "valid on the device, if it points there"
                                                                        : "valid on the device");
    }
    if (lambda->captures.count > MOST_CAPTURES_SHOWN)
        buffer_format(text, "\n- and %zu more", lambda->captures.count - MOST_CAPTURES_SHOWN);
}

const char *function_text(const struct model *model, const struct node *node) {
    struct buffer text = {0};
    const char *origin = node->reason == REASON_WRITTEN        ? "declared"
                         : node->reason == REASON_NO_SPECIFIER ? "default"
                                                               : "inferred";
    buffer_format(&text, "`%s` · %s" NEXT_LINE "%s", space_specifiers(shown_space(node)), origin,
                  reason_text(model, node));
    if (differs_by_pass(model, node))
        buffer_add_string(&text, NEXT_LINE "Its code differs by pass, so host and device can get different values.");
    const char *other = model->behaviour->space_elsewhere(node);
    if (other) buffer_format(&text, NEXT_LINE "%s", other);
    add_captures(model, &text, node);
    return buffer_finish(&text, model->arena);
}

static const char *value_in(const struct model *model, const struct program *program, struct occurrence call) {
    const struct node *node = program_node(program, call.node->function->key);
    if (node)
        array_each (use, &node->function->uses)
            if (use->kind == USE_CALL && use->call.has_value && use->target == call.use->target &&
                same_start(place_in(node->function, use->place), place_of(call)))
                return arena_format(model->arena, " (%lld)", (long long)use->call.value);
    return "";
}

const char *need_text(const struct model *model) {
    return arena_format(model->arena, "This line" NEEDS("%s"), model->need.flag);
}

const char *call_text(const struct model *model, struct occurrence call) {
    if (call.use->kind == USE_LAUNCH && has_device_side(call.node->compiled_as) && model->build->is_guessed)
        return arena_format(model->arena, "A launch from device code" NEEDS("%s"),
                            model->dialect->separate_compilation);
    if (call.use->kind != USE_CALL || !differs_by_pass(model, callee_of(call))) return NULL;
    const char *host = value_in(model, model->host, call), *device = value_in(model, model->device, call);
    bool is_in_body = call.node->function->kind != FUNCTION_INITIALIZER;
    if (is_in_body && call.node->space == SPACE_HOST)
        return arena_format(model->arena, "This call takes the host branch%s.", host);
    if (is_in_body && !has_host_side(call.node->space))
        return arena_format(model->arena, "This call takes the device branch%s.", device);
    return arena_format(model->arena,
                        "This call takes the host branch%s for the host, and the device branch%s for the device.", host,
                        device);
}

static const char *memory_text(const struct model *model, const struct variable *variable) {
    const char *runtime = model->build->language == LANGUAGE_HIP ? "hip" : "cuda";
    if (variable->is_builtin) return "built-in" NEXT_LINE "Only device code can read it.";
    if (variable->specifiers & SPECIFIER_MANAGED)
        return "managed memory" NEXT_LINE "Host and device both read and write it.";
    if (variable->specifiers & SPECIFIER_SHARED)
        return "shared memory" NEXT_LINE "One copy for each block, with no initial value.";
    if (variable->specifiers & SPECIFIER_CONSTANT)
        return arena_format(model->arena,
                            "constant memory" NEXT_LINE "Kernels read it; the host sets it with `%sMemcpyToSymbol`.",
                            runtime);
    return arena_format(model->arena,
                        "global memory" NEXT_LINE
                        "Kernels read and write it; the host uses `%sMemcpyToSymbol` and `%sMemcpyFromSymbol`.",
                        runtime, runtime);
}

static const char *storage_text(const struct model *model, const struct variable *variable) {
    if (memory_specifier(variable))
        return arena_format(model->arena, "`%s` · %s", memory_specifier(variable), memory_text(model, variable));
    const struct node *owner = program_node(model->device, variable->owner);
    if (owner && has_device_side(owner->space))
        return has_host_side(owner->space) ? "`__host__ __device__` · inferred" NEXT_LINE
                                             "Static in a host-device function, so each side has its own."
                                           : "`__device__` · inferred" NEXT_LINE
                                             "Static in device code, so it is in global memory.";
    const char *use = "Device code cannot use it.";
    if (model->dialect->copies_constants_to_device &&
        (variable->implied || variable->is_constexpr || variable->is_constant))
        use = "A constant, which clang copies to the device.";
    else if (variable->is_constant)
        use = "A constant: device code can use its value, but not its address.";
    else if (variable->is_constexpr)
        use = variable->is_array ? "Device code can use it only in constant expressions."
                                 : "A constant: device code can use its value, but not its address.";
    return arena_format(model->arena, "`__host__` · host memory" NEXT_LINE "%s", use);
}

const char *variable_text(const struct model *model, const struct variable *variable) {
    const char *storage = storage_text(model, variable);
    if (!has_two_values(model, variable)) return storage;
    return arena_format(model->arena, "%s" NEXT_LINE "**Differs by pass:** %lld on the host, and %lld on the device.",
                        storage, (long long)facts_variable(model->host->facts, variable->key)->value,
                        (long long)facts_variable(model->device->facts, variable->key)->value);
}

const char *type_text(const struct model *model, const struct type_facts *on_host, const struct type_facts *on_device) {
    enum { BYTES_LOST_BY_LONG_DOUBLE = 8 };
    int64_t size = on_device->size, alignment = on_device->alignment;
    bool is_narrowed =
        model->dialect->narrows_long_double && on_host->long_double_count && !model->build->host_long_double_64;
    if (is_narrowed) {
        /* nvcc keeps the host's padding, and shrinks each long double. */
        size -= on_device->long_double_count * BYTES_LOST_BY_LONG_DOUBLE;
        alignment = (int64_t)sizeof(double);
    }
    if (on_host->size < 0 || (size == on_host->size && alignment == on_host->alignment)) return NULL;
    const char *cause =
        !on_host->long_double_count ? ""
        : is_narrowed               ? NEXT_LINE
            "`long double` is a `double` on the device, though `sizeof` there still gives the host's size."
                      : NEXT_LINE "`long double` is a `double` on the device.";
    return arena_format(model->arena,
                        "%s · differs between host and device" NEXT_LINE "Host: size %lld, alignment %lld" NEXT_LINE
                        "Device: size %lld, alignment %lld%s",
                        code(model, on_host->spelling), (long long)on_host->size, (long long)on_host->alignment,
                        (long long)size, (long long)alignment, cause);
}

const char *half_cast_text(const struct model *model, struct occurrence cast) {
    const struct half_cast *facts = cast.use->half_cast;
    const struct node *conversion = callee_of(cast);
    const char *intrinsic = *facts->intrinsic ? facts->intrinsic : half_intrinsic(model->arena, facts->from, facts->to);
    struct buffer text = {0};
    buffer_format(&text, "`%s` · converts %s to %s", space_specifiers(shown_space(conversion)),
                  code(model, facts->from), code(model, facts->to));
    if (intrinsic)
        buffer_format(&text, NEXT_LINE "The same as %s, which %s.", code(model, intrinsic), rounding_of(intrinsic));
    buffer_format(&text, NEXT_LINE "Works on %s, and is %sa constant expression.",
                  conversion->space == SPACE_HOST_DEVICE ? "both host and device"
                  : conversion->space == SPACE_HOST      ? "the host only"
                                                         : "the device only",
                  is_constexpr(conversion->function) ? "" : "not ");
    return buffer_finish(&text, model->arena);
}
