/* What flags and pragmas do to nvcc's warnings. */
#include "analysis/semantics/dialects/nvcc.h"

enum { DEEPEST_PRAGMA_STACK = 32, UNNUMBERED = -1 };

/* A warning that nvcc lacks has the number 0. */
static const int numbers_of_warnings[WARNING_COUNT] = {
    [WARNING_HOST_CALL] = 20011,
    [WARNING_HOST_MEMBER_CALL] = 20014,
    [WARNING_CONSTEXPR_CALL] = 20013,
    [WARNING_CONSTEXPR_MEMBER_CALL] = 20015,
    [WARNING_HOST_VARIABLE_READ] = 20094,
    [WARNING_HOST_VARIABLE_WRITE] = 20095,
    [WARNING_HOST_VARIABLE_ADDRESS] = 20096,
    [WARNING_DEVICE_VARIABLE_READ] = 20091,
    [WARNING_DEVICE_VARIABLE_WRITE] = 20092,
    [WARNING_SHARED_VARIABLE_ADDRESS] = 20093,
    [WARNING_VARIABLE_GAINS_SPACE] = 20042,
    [WARNING_VARIABLE_LOSES_SPACE] = 20043,
    [WARNING_LOCAL_TYPE_ARGUMENT] = 20257,
    [WARNING_WRITE_TO_PART_OF_CONSTANT] = UNNUMBERED,
    [WARNING_SHARED_CONSTRUCTOR] = 20054,
    [WARNING_LONG_DOUBLE] = 20208,
    [WARNING_THIS_CAPTURE] = 20178,
    [WARNING_IGNORED_MEMORY_SPACE] = 1835,
    [WARNING_SPECIFIER_ON_DEFAULTED] = 20012,
    [WARNING_INLINE_KERNEL] = 20050,
    [WARNING_EXTERN_VARIABLE] = 20044,
    [WARNING_UNDEFINED_KERNEL_TEMPLATE] = 20280,
    [WARNING_HOST_NOW_DEVICE] = 20039,
    [WARNING_HOST_NOW_HOST_DEVICE] = 20040,
    [WARNING_DEVICE_NOW_PLAIN] = 20037,
    [WARNING_DEVICE_NOW_HOST] = 20035,
    [WARNING_DEVICE_NOW_HOST_DEVICE] = 20036,
};

static bool lists(const diagnostic_numbers *numbers, int number) {
    array_each (listed, numbers)
        if (*listed == number) return true;
    return false;
}

struct pragma_state {
    enum pragma_kind stack[DEEPEST_PRAGMA_STACK];
    size_t top;
};

static void apply_pragmas(const struct facts *top, const struct facts *layer, int number, struct place place,
                          struct pragma_state *state) {
    if (layer->below) apply_pragmas(top, layer->below, number, place, state);
    array_each (pragma, &layer->pragmas) {
        bool matters = pragma->kind == PRAGMA_PUSH || pragma->kind == PRAGMA_POP || pragma->number == number;
        if (!matters || pragma->kind == PRAGMA_EXEC_CHECK_DISABLE || !comes_before(top, pragma->place, place)) continue;
        if (pragma->kind == PRAGMA_PUSH && state->top + 1 < DEEPEST_PRAGMA_STACK) {
            state->stack[state->top + 1] = state->stack[state->top];
            state->top++;
        } else if (pragma->kind == PRAGMA_POP && state->top > 0) {
            state->top--;
        } else if (pragma->number == number) {
            state->stack[state->top] = pragma->kind;
        }
    }
}

enum severity nvcc_severity_of(const struct program *program, enum warning warning, struct place place) {
    const struct build *build = program->target.build;
    int number = numbers_of_warnings[warning];
    if (!number) return SEVERITY_OFF;
    struct pragma_state state = {{lists(&build->suppressed, number) ? PRAGMA_SUPPRESS
                                  : lists(&build->promoted, number) ? PRAGMA_ERROR
                                                                    : PRAGMA_DEFAULT},
                                 0};
    apply_pragmas(program->facts, program->facts, number, place, &state);
    enum pragma_kind verdict = state.stack[state.top];
    if (verdict == PRAGMA_SUPPRESS || place.in_system_header) return SEVERITY_OFF;
    bool is_cross_space_call = warning == WARNING_HOST_CALL || warning == WARNING_HOST_MEMBER_CALL;
    if (verdict == PRAGMA_ERROR || (is_cross_space_call && build->cross_space_call_is_error)) return SEVERITY_ERROR;
    return plain_warning(build);
}

static bool pragma_covers(const struct pragma *pragma, const struct function *function) {
    if (place_contains(pragma->place, function->place)) return true;
    array_each (declaration, &function->declarations)
        if (place_contains(pragma->place, declaration->name)) return true;
    return false;
}

bool nvcc_is_exempt(const struct program *program, const struct node *node) {
    for (const struct facts *layer = program->facts; layer; layer = layer->below)
        array_each (pragma, &layer->pragmas)
            if (pragma->kind == PRAGMA_EXEC_CHECK_DISABLE &&
                (pragma_covers(pragma, node->function) ||
                 (node->pattern && pragma_covers(pragma, node->pattern->function))))
                return true;
    return false;
}
