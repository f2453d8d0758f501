#include "analysis/driver/sketching.h"

#include "analysis/report/merging.h"
#include "support/system.h"

/* The source then costs little more than the header, and it has what the header leans on. */
static bool is_last_include(struct sources *sources) {
    const struct analysis_request *request = sources->request;
    struct preamble preamble = preamble_scan(sources->arena, sources_text(sources, request->unit_path));
    return preamble.directives.count &&
           directive_names_file(sources->arena, array_last(&preamble.directives), request->path);
}

static bool is_sketched_alone(struct sources *sources) {
    return !equals(sources->request->path, sources->request->unit_path) && !is_last_include(sources);
}

static struct report *sketch_apart(struct report *(*make)(const struct attempt_input *input),
                                   struct parse_history *history, const struct attempt_input *input) {
    struct analysis_request request = *input->sources->request;
    struct sources sources = {.arena = input->sources->arena, .request = &request};
    struct attempt_input own = *input;
    own.sources = &sources;
    own.history = history;
    own.lacks_source = is_sketched_alone(input->sources);
    if (own.lacks_source) request.unit_path = request.path;
    return make(&own);
}

struct report *sketch_first(struct sketch_history *sketches, const struct attempt_input *input) {
    double began = system_seconds();
    struct report *report = sketch_apart(attempt_sketch_on_layers, &sketches->parses, input);
    if (!input->common->has_compiled_headers) sketches->sketch_seconds = system_seconds() - began;
    return report;
}

struct report *sketch_meanwhile(struct sketch_history *sketches, const struct attempt_input *input,
                                struct attempt_state *attempt) {
    bool is_alone = is_sketched_alone(input->sources);
    if (!attempt_compiles_headers(attempt) && (!is_alone || attempt_holds_most_headers(attempt)))
        return attempt_sketch_own(attempt);
    attempt_leave_core_free(attempt);
    /* The rest of such a header's source is parsed at each edit. If that is much, the edits need sketches too. */
    if (is_alone && !attempt_has_few_headers(attempt))
        return sketch_apart(attempt_sketch_on_layers, &sketches->parses, input);
    struct parse_history history = {0};
    struct report *report = sketch_apart(attempt_sketch_by_skimming, &history, input);
    parse_history_release(&history);
    return report;
}

void compare_with_report(struct sketch_history *sketches, const struct report *sketch, const struct report *report) {
    /* Around an error the two may differ in anything. */
    if (report_first_gap(report)) return;
    struct arena scratch = {0};
    struct finding_index complete = {&scratch, .report = report};
    array_each (finding, &sketch->findings)
        sketches->has_misled |= finding->span.file == SUBJECT_FILE && finding->severity <= SEVERITY_WARNING &&
                                !finding_index_find(&complete, finding->rule, finding->span);
    arena_release(&scratch);
}
