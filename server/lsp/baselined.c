#include "server/lsp/baselined.h"

#include "server/project/baseline.h"

static const struct baseline_entry *entry_for(const struct baseline *baseline, struct places *places,
                                              const struct finding *finding) {
    const struct place *place = places_file(places, finding->span.file);
    if (!place->source || !baseline_may_hold(finding->rule)) return NULL;
    size_t offset = finding->span.begin > place->skipped ? finding->span.begin - place->skipped : 0;
    struct text line = source_line(place->source, source_position(place->source, ENCODING_UTF8, offset).line);
    struct finding_identity identity = {baseline_path_of(&places->arena, baseline, place->real_path),
                                        finding->rule->name, identifying_text(&places->arena, line)};
    return baseline_find(baseline, identity);
}

const bool *baselined_findings(struct places *places) {
    const struct report *report = places->report;
    bool *is_held = arena_alloc(&places->arena, report->findings.count * sizeof *is_held);
    const struct baseline *baseline = places->subject->inquiry ? places->subject->inquiry->baseline : NULL;
    if (!baseline || !baseline->entries.count) return is_held;
    unsigned *found = arena_alloc(&places->arena, baseline->entries.count * sizeof *found);
    array_each (finding, &report->findings) {
        const struct baseline_entry *entry = entry_for(baseline, places, finding);
        is_held[finding - report->findings.items] = entry && found[entry - baseline->entries.items]++ < entry->count;
    }
    return is_held;
}
