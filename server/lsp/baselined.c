#include "server/lsp/baselined.h"

#include "server/project/baseline.h"

static bool is_held(struct baseline_tally *tally, struct places *places, const struct finding *finding) {
    const struct place *place = places_file(places, finding->span.file);
    if (!place->source || !baseline_may_hold(finding->rule)) return false;
    struct text line = source_line(place->source, place_line(place, finding->span.begin));
    struct finding_identity identity = {baseline_path_of(&places->arena, tally->baseline, place->real_path),
                                        finding->rule->name, identifying_text(&places->arena, line)};
    return baseline_take(tally, identity, (struct gravity){finding->severity, finding->is_reached_by_kernel}) ==
           FINDING_IS_HELD;
}

const bool *baselined_findings(struct places *places, const struct baseline *baseline) {
    const struct report *report = places->report;
    bool *are_held = arena_alloc(&places->arena, report->findings.count * sizeof *are_held);
    struct baseline_tally tally = {&places->arena, .baseline = baseline};
    if (!tally.baseline || !tally.baseline->entries.count) return are_held;
    array_each (finding, &report->findings)
        are_held[finding - report->findings.items] = is_held(&tally, places, finding);
    return are_held;
}
