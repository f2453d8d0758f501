#include "analysis/driver/plan.h"

#include "analysis/compilers/libraries/arch_conditionals.h"
#include "analysis/driver/parse/units.h"
#include "analysis/driver/parse/warming.h"
#include "support/buffer.h"

/* A full parse that is quicker than this leaves too little time for a first answer to be of use. */
static const double SLOW_PARSE_SECONDS = 0.04;
/* A first answer that is quicker than this is not worth a sketch ahead of it. */
static const double SLOW_ANSWER_SECONDS = 0.3;

/* A sketch of an edit saves only the bodies of those headers that no layer holds. */
static bool parses_headers(const struct attempt_input *input) {
    const struct facts *full = input->history->passes[PASS_DEVICE].full;
    if (!stands_on_same_headers(&input->history->passes[PASS_DEVICE])) return true;
    array_each (file, &full->files)
        if ((*file)->included_at.file && !facts_file(full->below, (*file)->key)) return true;
    return false;
}

static enum sketch_time choose_sketch(const struct attempt_input *input, const struct sketch_history *sketches,
                                      bool is_new) {
    const struct analysis_request *request = input->sources->request;
    if (!sketches || sketches->has_misled || !input->gives_first_answers) return NO_SKETCH;
    if (is_new) {
        struct text text = sources_text(input->sources, request->unit_path);
        return preamble_scan(input->sources->arena, text).directives.count ? SKETCH_MEANWHILE : NO_SKETCH;
    }
    bool is_header = !equals(request->path, request->unit_path);
    double answer = sketches->answer_seconds;
    /* A header's sketch leaves out the rest of its source, so it can be expected to help with the first edit too. */
    if (!answer && is_header) answer = input->history->passes[PASS_DEVICE].full_seconds;
    bool is_slow = answer > SLOW_ANSWER_SECONDS && answer > 2 * sketches->sketch_seconds;
    if (!(is_slow || input->common->options.assumes_slow_parses) || !parses_headers(input)) return NO_SKETCH;
    bool has_layers = precompiled_top(&sketches->parses.passes[PASS_DEVICE].precompiled) != NULL;
    return is_header && !has_layers ? SKETCH_MEANWHILE : SKETCH_FIRST;
}

static bool wants_warm_layer(const struct pass_history *history, const struct analyzer_options *options) {
    bool has_been_tried = history->full_warm || history->not_worth_warming == history->full_top;
    bool has_own_errors = history->full->errors.count > history->full->below->errors.count;
    bool may_be_slow = options->assumes_slow_parses || history->whole_seconds > SLOW_EDIT_SECONDS;
    return may_be_slow && !has_been_tried && !has_own_errors;
}

static void choose_steps(const struct attempt_input *input, const struct pass_history *history, bool *steps) {
    const struct analysis_request *request = input->sources->request;
    if (!stands_on_same_headers(history)) return;
    struct text_change change =
        text_change_between(file_key(request->path), history->full_text, sources_text(input->sources, request->path));
    /* Outside an editor there are no edits, and a file is parsed again only for other flags or another question. */
    if (request->detail != DETAIL_EDITOR) {
        steps[STEP_UNCHANGED] = is_unchanged(change);
        return;
    }
    bool is_header = !equals(request->path, request->unit_path);
    bool is_in_plain_body = change_is_contained(history->full, change);
    bool is_in_any_body = opaque_function_around(history->full, change) != NULL;
    bool needs_first_answer = input->gives_first_answers && history->full_seconds >= SLOW_PARSE_SECONDS;
    steps[STEP_SHORTENED] = is_header && is_in_plain_body && !is_unchanged(change) && !history->cannot_be_shortened;
    steps[STEP_UNINSTANTIATED] = is_in_plain_body || needs_first_answer;
    steps[STEP_WARM_UP] = is_in_any_body && wants_warm_layer(history, &input->common->options);
    steps[STEP_BLANKED] = is_in_any_body;
}

static bool passes_may_be_alike(const struct attempt_input *input) {
    struct text text = sources_text(input->sources, input->sources->request->unit_path);
    return !input->history->passes_differed && !text_has_arch_conditional(text) && !text_uses_parallel_algorithms(text);
}

static const char *plan_text(struct arena *arena, const struct plan *plan) {
    static const char *const sketches[] = {"", "sketch first; ", "sketch meanwhile; "};
    static const char *const steps[STEP_COUNT] = {"unchanged", "shortened", "uninstantiated",
                                                  "warm-up",   "blanked",   "whole"};
    const char *passes[PASS_COUNT] = {[PASS_HOST] = plan->defers_host_pass ? "host, if it can differ" : "host",
                                      [PASS_DEVICE] = "device"};
    struct buffer text = {0};
    buffer_add_string(&text, sketches[plan->sketch]);
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        buffer_format(&text, "%s%s:", pass ? "; " : "", passes[pass]);
        for (enum parse_step step = 0; step < STEP_COUNT; step++)
            if (plan->steps[pass][step]) buffer_format(&text, " %s", steps[step]);
    }
    return buffer_finish(&text, arena);
}

struct plan plan_parses(const struct attempt_input *input, const struct sketch_history *sketches, bool is_new) {
    struct plan plan = {.steps = {[PASS_HOST][STEP_WHOLE] = true, [PASS_DEVICE][STEP_WHOLE] = true}};
    if (!input->common->options.plain_parse) {
        plan.sketch = choose_sketch(input, sketches, is_new);
        plan.defers_host_pass = passes_may_be_alike(input);
        for (enum pass pass = 0; pass < PASS_COUNT; pass++)
            choose_steps(input, &input->history->passes[pass], plan.steps[pass]);
    }
    const struct analysis_listener *listener = input->listener;
    if (listener->on_plan)
        listener->on_plan(listener->context, input->sources->request->path, plan_text(input->sources->arena, &plan));
    return plan;
}
