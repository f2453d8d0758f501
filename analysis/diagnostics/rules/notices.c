/* What keeps the analysis from being complete. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/diagnostics/wording/causes.h"
#include "analysis/semantics/model/availability.h"
#include "analysis/semantics/model/macro_causes.h"

static void show_error(struct check *check, const struct program *program) {
    array_each (error, &program->facts->errors) {
        if (!is_ordinary(check->model, program, error)) continue;
        struct candidate *finding =
            flag_error(check, &rule_compiler_error, SEVERITY_ERROR, error, "%s", error->message);
        array_each (note, &error->notes) add_note(check, finding, note->place, "%s", note->message);
    }
}

/* In an editor, clangd squiggles an error of C++ already. */
static enum severity severity_of_gaps(const struct check *check) {
    return check->model->request->detail == DETAIL_EDITOR ? SEVERITY_HINT : SEVERITY_INFORMATION;
}

/* The host's pass needs no code that only the device runs. */
static bool is_needed(const struct check *check, const struct program *program, const struct node *node) {
    if (is_pattern(node->function)) return node->instance != NULL;
    if (program == check->device) return is_reached(node, REACH_NAMED) || is_reached(node, REACH_COMPILED);
    return is_reached(node, REACH_HOST) || is_reached(node, REACH_HOST_CALL) ||
           (node->is_users && !is_instantiation(node->function) && has_host_side(node->compiled_as));
}

static void judge_gap(struct check *check, struct occurrence occurrence) {
    static const char *const parts[] = {[GAP_EXPRESSION] = "an expression in",
                                        [GAP_DECLARATION] = "a declaration in",
                                        [GAP_STATEMENT] = "a statement in",
                                        [GAP_INSTANTIATION] = "an instantiation of"};
    struct gap gap = occurrence.use->gap;
    /* The first gap of a function stands for the rest, which most often follow from it. */
    for (const struct use *use = occurrence.node->function->uses.items; use != occurrence.use; use++)
        if (use->kind == USE_GAP) return;
    if (!is_needed(check, occurrence.program, occurrence.node)) return;
    flag_use(check, &rule_incomplete_analysis, severity_of_gaps(check), occurrence, REACH_NAMED,
             "%s %s is not checked, since libclang could not read it as %s does%s%s", parts[gap.kind],
             quoted(check->model, occurrence.node), compiler_name(check->build), gap.cause ? ": " : "",
             gap.cause ? gap.cause : "");
}

/* A file that the compiler rejects needs no notice of gaps: it does not look clean, and the lost code returns once it
 * is mended. */
static bool is_rejected(const struct check *check, const struct program *program) {
    array_each (error, &program->facts->errors)
        if (is_verdict(check->model->behaviour, error->kind) || lack_behind(check->model, error)) return true;
    return false;
}

static void flag_gaps(struct check *check) {
    if (is_rejected(check, check->device) || is_rejected(check, check->host)) return;
    for_each_use(check, PASS_DEVICE, USE_GAP, judge_gap);
    if (check->host != check->device) for_each_use(check, PASS_HOST, USE_GAP, judge_gap);
}

static void add_cause(struct check *check, struct candidate *finding, struct cause cause) {
    if (!finding || !cause.advice) return;
    advise_caller(check, finding, "%s", cause.advice);
    finding->missing_flags = cause.flags;
}

static void flag_hidden_code(struct check *check) {
    struct arm arm = arm_that_hides_code(check->model);
    if (!arm.branch) return;
    struct candidate *finding =
        flag(check, &rule_incomplete_analysis, SEVERITY_WARNING, deciding_directive(check->model, arm),
             "this file is not checked, since %s hides all of its GPU code", quoted_directive(check->model, arm));
    add_cause(check, finding, cause_of_hidden_code(check->model, arm));
}

static void flag_parse_error(struct check *check, const struct parser_error *error) {
    uint32_t count = check->model->parse_error_count - 1;
    const char *further =
        count ? arena_format(check->arena, " (%u further error%s)", count, count == 1 ? "" : "s") : "";
    if (error->kind == ERROR_MISSING_HEADER)
        add_cause(check,
                  flag_error(check, &rule_incomplete_analysis, SEVERITY_WARNING, error,
                             "%s, so what depends on it is not checked%s", error->message, further),
                  cause_of_missing_header(check->model));
    else
        add_cause(check,
                  flag_error(check, &rule_incomplete_analysis, severity_of_gaps(check), error,
                             "not checked around this C++ error: %s%s", error->message, further),
                  cause_of_error(check->model));
}

void check_notices(struct check *check) {
    struct place start = {.file = check->model->subject};
    array_each (problem, &check->build->problems)
        flag(check, &rule_incomplete_analysis, SEVERITY_WARNING, start, "%s", *problem);

    if (check->model->request->show_compiler_errors) {
        show_error(check, check->device);
        show_error(check, check->host);
    }
    const struct parser_error *error = check->model->parse_error;
    /* A missing header may well be the one that defines the macro. */
    if (!error || error->kind != ERROR_MISSING_HEADER) flag_hidden_code(check);
    if (error)
        flag_parse_error(check, error);
    else
        flag_gaps(check);
}
