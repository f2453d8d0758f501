/* What flags and pragmas do to a compiler's warnings. */
#include "analysis/rules/check.h"

enum { DEEPEST_PRAGMA_STACK = 32 };

static bool lists(const diagnostic_numbers *numbers, int number) {
    array_each (listed, numbers)
        if (*listed == number) return true;
    return false;
}

struct later_place {
    const struct facts *facts;
    struct place place;
};

static bool is_in_file_around(struct place place, const void *later) {
    const struct later_place *other = later;
    return place_seen_from(other->facts, other->place, place.file).file;
}

/* They are compared in the innermost file that leads to both. */
static bool comes_before(const struct facts *facts, struct place pragma, struct place place) {
    pragma = climb_includes(facts, pragma, is_in_file_around, &(struct later_place){facts, place});
    return pragma.file && pragma.begin < place_seen_from(facts, place, pragma.file).begin;
}

struct pragma_state {
    enum pragma_kind stack[DEEPEST_PRAGMA_STACK];
    size_t top;
};

static void apply_pragmas(const struct facts *top, const struct facts *layer, int number, struct place place,
                          struct pragma_state *state) {
    if (layer->below) apply_pragmas(top, layer->below, number, place, state);
    array_each (pragma, &layer->pragmas) {
        if (pragma->kind == PRAGMA_EXEC_CHECK_DISABLE || !comes_before(top, pragma->place, place)) continue;
        if (pragma->kind == PRAGMA_PUSH && state->top + 1 < DEEPEST_PRAGMA_STACK) {
            state->stack[state->top + 1] = state->stack[state->top];
            state->top++;
        } else if (pragma->kind == PRAGMA_POP && state->top > 0) {
            state->top--;
        } else if (number && pragma->number == number) {
            state->stack[state->top] = pragma->kind;
        }
    }
}

static enum severity plain_warning(const struct build *build) {
    if (build->warnings_are_off) return SEVERITY_OFF;
    return build->warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING;
}

enum severity nvcc_warning(struct check *check, int number, struct place place) {
    enum { HOST_CALL = 20011, HOST_MEMBER_CALL = 20014 };
    const struct build *build = check->build;
    struct pragma_state state = {{lists(&build->suppressed, number) ? PRAGMA_SUPPRESS
                                  : lists(&build->promoted, number) ? PRAGMA_ERROR
                                                                    : PRAGMA_DEFAULT},
                                 0};
    apply_pragmas(check->device->facts, check->device->facts, number, place, &state);
    enum pragma_kind verdict = state.stack[state.top];
    if (verdict == PRAGMA_SUPPRESS || place.in_system_header) return SEVERITY_OFF;
    bool is_cross_space_call = number == HOST_CALL || number == HOST_MEMBER_CALL;
    if (verdict == PRAGMA_ERROR || (is_cross_space_call && build->cross_space_call_is_error)) return SEVERITY_ERROR;
    return plain_warning(build);
}

enum severity clang_warning(const struct check *check, enum clang_warning warning) {
    struct warning_switches switches = check->build->clang_warnings[warning];
    if (switches.is_off || check->build->warnings_are_off) return SEVERITY_OFF;
    if (switches.promotion == PROMOTED_BY_WERROR) return plain_warning(check->build);
    return switches.promotion == PROMOTED_ALWAYS ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static bool pragma_covers(const struct pragma *pragma, const struct function *function) {
    if (place_contains(pragma->place, function->place)) return true;
    array_each (declaration, &function->declarations)
        if (place_contains(pragma->place, declaration->name)) return true;
    return false;
}

bool is_exempt(const struct program *program, const struct node *node) {
    for (const struct facts *layer = program->facts; layer; layer = layer->below)
        array_each (pragma, &layer->pragmas)
            if (pragma->kind == PRAGMA_EXEC_CHECK_DISABLE &&
                (pragma_covers(pragma, node->function) ||
                 (node->pattern && pragma_covers(pragma, node->pattern->function))))
                return true;
    return false;
}
