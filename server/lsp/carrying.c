#include "server/lsp/carrying.h"
#include "analysis/report/merging.h"

struct carrier {
    struct report *report;
    const struct report *earlier;
    const struct history *history;
    uint64_t from, to;
};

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

static bool is_yet_to_come(const struct report *report, const struct finding *finding) {
    if (report->is_sketch || finding->source == FOUND_BY_LINKING) return true;
    return finding->source == FOUND_IN_OTHER_TARGET && (report->is_preliminary || report->lacks_targets);
}

static void carry_those(struct carrier carrier,
                        bool (*is_wanted)(const struct report *report, const struct finding *finding)) {
    struct report *report = carrier.report;
    const struct report *earlier = carrier.earlier;
    struct arena *arena = &report->arena;
    array_each (old, &earlier->findings) {
        struct finding finding = {old->rule, old->severity,           old->span,
                                  old->lead, .targets = old->targets, .source = old->source};
        if (!is_wanted(report, old) || !carry_span(&carrier, &finding.span) || !carry_span(&carrier, &finding.lead) ||
            report_finding_at(report, finding.rule, finding.span))
            continue;
        finding.message = arena_string(arena, old->message);
        finding.is_reached_by_kernel = old->is_reached_by_kernel;
        array_each (note, &old->notes) {
            struct note copy = {note->span, arena_string(arena, note->message), note->position};
            if (carry_span(&carrier, &copy.span)) array_push(arena, &finding.notes, copy);
        }
        array_push(arena, &report->findings, finding);
    }
}

void carry_findings(struct report *report, uint64_t time, const struct report *earlier, uint64_t earlier_time,
                    const struct history *history) {
    carry_those((struct carrier){report, earlier, history, earlier_time, time}, is_yet_to_come);
}

/* The report has its own word on what it could not parse. */
static bool is_about_code(const struct report *report, const struct finding *finding) {
    (void)report;
    return finding->rule != &rule_incomplete_analysis && finding->rule != &rule_compiler_error;
}

void carry_all_findings(struct report *report, uint64_t time, const struct report *earlier, uint64_t earlier_time,
                        const struct history *history) {
    carry_those((struct carrier){report, earlier, history, earlier_time, time}, is_about_code);
}
