#include "server/lsp/carrying.h"

#include "analysis/report/merging.h"

/* Returns false if the span's text has changed. */
static bool carry_span(const struct history *history, uint64_t from, uint64_t to, struct span *span) {
    if (span->file != SUBJECT_FILE) return true;
    struct extent extent = {span->begin, span->end};
    bool is_kept = history_carry(history, from, to, &extent);
    *span = (struct span){SUBJECT_FILE, (uint32_t)extent.begin, (uint32_t)extent.end};
    return is_kept;
}

void carry_findings(const struct history *history, struct result earlier, struct result later,
                    finding_filter *is_wanted, const void *context) {
    if (!earlier.report) return;
    struct arena scratch = {0};
    struct finding_index known = {&scratch, .report = later.report};
    array_each (old, &earlier.report->findings) {
        struct finding finding = *old;
        finding.fixes.count = finding.missing_flags.count = 0;
        bool is_untouched = carry_span(history, earlier.time, later.time, &finding.span) &&
                            carry_span(history, earlier.time, later.time, &finding.lead);
        if (!is_untouched || (is_wanted && !is_wanted(&finding, context))) continue;
        finding = copy_finding(later.report, earlier.report, &finding);
        if (finding_index_find(&known, finding.rule, finding.span)) continue;
        array_retain(note, &finding.notes, carry_span(history, earlier.time, later.time, &note->span));
        array_push(&later.report->arena, &later.report->findings, finding);
    }
    arena_release(&scratch);
}
