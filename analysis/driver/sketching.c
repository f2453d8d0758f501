#include "analysis/driver/sketching.h"

#include "analysis/report/merging.h"
#include "support/system.h"

/* The source then costs little more than the header, and it instantiates the header's templates. */
static bool is_last_include(struct sources *sources) {
    const struct analysis_request *request = sources->request;
    struct preamble preamble = preamble_scan(sources->arena, sources_text(sources, request->unit_path));
    return preamble.directives.count &&
           directive_names_file(sources->arena, array_last(&preamble.directives), request->path);
}

struct report *sketch(struct sketch_history *sketches, const struct attempt_input *input, enum sketch_depth depth) {
    struct analysis_request request = *input->sources->request;
    struct sources sources = {.arena = input->sources->arena, .request = &request};
    struct attempt_input own = *input;
    own.sources = &sources;
    own.history = &sketches->parses;
    own.lacks_source = !equals(request.path, request.unit_path) && !is_last_include(input->sources);
    if (own.lacks_source) request.unit_path = request.path;
    double began = system_seconds();
    struct attempt attempt = attempt_sketch(&own, depth);
    if (!input->common->has_compiled_headers && depth == SKETCH_SHALLOW)
        sketches->sketch_seconds = system_seconds() - began;
    return attempt.report;
}

void compare_with_report(struct sketch_history *sketches, const struct report *sketch, const struct report *report) {
    /* Around an error the two may differ in anything. */
    if (report_first_gap(report)) return;
    array_each (finding, &sketch->findings)
        sketches->has_misled |=
            finding->span.file == SUBJECT_FILE && !report_finding_at(report, finding->rule, finding->span);
}
