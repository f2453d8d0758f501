#include "analysis/driver/sketching.h"

#include "analysis/report/merging.h"
#include "support/system.h"

/* An answer that comes sooner is not worth a second parse. */
static const double SLOW_ANSWER_SECONDS = 0.3;

bool is_sketch_worthwhile(const struct sketching *sketching, const struct attempt_input *input, bool is_first) {
    const struct analysis_request *request = input->sources->request;
    if (request->detail != DETAIL_EDITOR || input->common->options.plain_parse || sketching->has_misled ||
        !input->listener || !input->listener->on_preliminary_report)
        return false;
    bool is_header = !equals(request->path, request->unit_path);
    if (!is_first && !sketching->answer_seconds) return is_header;
    if (!is_first)
        return sketching->answer_seconds > SLOW_ANSWER_SECONDS &&
               sketching->answer_seconds > 2 * sketching->sketch_seconds;
    return preamble_scan(input->sources->arena, sources_text(input->sources, request->unit_path)).directives.count > 0;
}

/* Then the source costs little more, and it instantiates the header's templates. */
static bool is_last_include(struct sources *sources) {
    const struct analysis_request *request = sources->request;
    struct preamble preamble = preamble_scan(sources->arena, sources_text(sources, request->unit_path));
    return preamble.directives.count &&
           directive_names_file(sources->arena, array_last(&preamble.directives), request->path);
}

struct attempt sketch(struct sketching *sketching, const struct attempt_input *input, enum sketch_depth depth) {
    struct analysis_request request = *input->sources->request;
    struct sources sources = {.arena = input->sources->arena, .request = &request};
    struct attempt_input own = *input;
    own.sources = &sources;
    own.memory = &sketching->memory;
    own.lacks_source = !equals(request.path, request.unit_path) && !is_last_include(input->sources);
    if (own.lacks_source) request.unit_path = request.path;
    double began = system_seconds();
    struct attempt attempt = attempt_sketch(&own, depth);
    if (!attempt.has_compiled_headers && depth == SKETCH_SHALLOW) sketching->sketch_seconds = system_seconds() - began;
    /* So that both passes can start on their headers at once. */
    input->memory->passes_differed |= sketching->memory.passes_differed;
    return attempt;
}

void compare_with_report(struct sketching *sketching, const struct report *sketch, const struct report *report) {
    /* Around an error the two may differ in anything. */
    if (report_first_gap(report)) return;
    array_each (finding, &sketch->findings)
        sketching->has_misled |=
            finding->span.file == SUBJECT_FILE && !report_finding_at(report, finding->rule, finding->span);
}
