#include "analysis/report/porting.h"

#include "analysis/report/finding_codec.h"

static void code_obstacle(struct codec *codec, struct port_obstacle *obstacle) {
    code_span(codec, &obstacle->span);
    code_number(codec, &obstacle->outcome, OBSTACLE_CAUTION);
    code_string(codec, &obstacle->kind);
    code_string(codec, &obstacle->problem);
    code_string(codec, &obstacle->remedy);
}

static void code_ported_function(struct codec *codec, struct ported_function *function) {
    code_string(codec, &function->name);
    code_string(codec, &function->specifiers);
    code_span(codec, &function->span);
}

static void code_outside_function(struct codec *codec, struct outside_function *function) {
    code_string(codec, &function->name);
    code_string(codec, &function->link_name);
    code_span(codec, &function->call);
}

void code_porting(struct codec *codec, struct porting **porting) {
    if (!code_value(codec, *porting != NULL, true)) return;
    if (!codec->out) *porting = arena_new(codec->arena, struct porting);
    struct porting *each = *porting;
    code_optional_string(codec, &each->name);
    code_span(codec, &each->span);
    code_optional_string(codec, &each->refusal);
    code_array(codec, &each->overloads, code_note);
    code_array(codec, &each->functions, code_ported_function);
    code_array(codec, &each->obstacles, code_obstacle);
    code_array(codec, &each->outside_functions, code_outside_function);
    code_strings(codec, &each->defined_names);
    code_array(codec, &each->gaps, code_note);
    code_array(codec, &each->edits, code_edit);
    code_flag(codec, &each->needs_gpu_compiler);
    code_optional_string(codec, &each->separate_compilation_flag);
}

void code_port_site(struct codec *codec, struct port_site *site) {
    code_span(codec, &site->span);
    code_span(codec, &site->function);
    code_string(codec, &site->name);
}

size_t porting_count(const struct porting *porting, enum obstacle_outcome outcome) {
    size_t count = 0;
    array_each (obstacle, &porting->obstacles) count += obstacle->outcome == outcome;
    return count;
}

const char *obstacle_outcome_name(enum obstacle_outcome outcome) {
    static const char *const names[] = {
        [OBSTACLE_EDITED] = "edited", [OBSTACLE_LEFT] = "left", [OBSTACLE_CAUTION] = "caution"};
    return names[outcome];
}
