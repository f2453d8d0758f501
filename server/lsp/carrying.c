#include "server/lsp/carrying.h"
#include "analysis/report/merging.h"

/* False if its text has changed. */
static bool carry_span(const struct carrier *carrier, struct span *span) {
    if (span->file != SUBJECT_FILE) {
        span->file = report_file(carrier->report, carrier->earlier->files.items[span->file]);
        return true;
    }
    struct extent extent = {span->begin, span->end};
    bool is_kept = history_carry(carrier->history, carrier->from, carrier->to, &extent);
    *span = (struct span){SUBJECT_FILE, (uint32_t)extent.begin, (uint32_t)extent.end};
    return is_kept;
}

static bool is_yet_to_come(const struct finding *finding, const void *context) {
    const struct report *report = context;
    if (report->is_sketch || finding->source == FOUND_BY_LINKING) return true;
    return finding->source == FOUND_IN_OTHER_TARGET && (report->is_preliminary || report->lacks_targets);
}

void carry_chosen_findings(const struct carrier *carrier,
                           bool (*is_wanted)(const struct finding *carried, const void *context), const void *context) {
    struct report *report = carrier->report;
    const struct report *earlier = carrier->earlier;
    struct arena *arena = &report->arena;
    array_each (old, &earlier->findings) {
        struct finding finding = {old->rule, old->severity,           old->span,
                                  old->lead, .targets = old->targets, .source = old->source};
        if (!carry_span(carrier, &finding.span) || !carry_span(carrier, &finding.lead) ||
            !is_wanted(&finding, context) || report_finding_at(report, finding.rule, finding.span))
            continue;
        finding.message = arena_string(arena, old->message);
        finding.is_reached_by_kernel = old->is_reached_by_kernel;
        array_each (note, &old->notes) {
            struct note copy = {note->span, arena_string(arena, note->message), note->position};
            if (carry_span(carrier, &copy.span)) array_push(arena, &finding.notes, copy);
        }
        array_push(arena, &report->findings, finding);
    }
}

void carry_findings(struct report *report, uint64_t time, const struct report *earlier, uint64_t earlier_time,
                    const struct history *history) {
    carry_chosen_findings(&(struct carrier){report, earlier, history, earlier_time, time}, is_yet_to_come, report);
}
