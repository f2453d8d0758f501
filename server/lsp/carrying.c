#include "server/lsp/carrying.h"

struct carrier {
    struct report *sketch;
    const struct report *earlier;
    const struct history *history;
    uint64_t from, to;
};

/* False if its text has changed. */
static bool carry_span(const struct carrier *carrier, struct span *span) {
    if (span->file != SUBJECT_FILE) {
        span->file = report_file(carrier->sketch, carrier->earlier->files.items[span->file]);
        return true;
    }
    struct extent extent = {span->begin, span->end};
    bool is_kept = history_carry(carrier->history, carrier->from, carrier->to, &extent);
    *span = (struct span){SUBJECT_FILE, (uint32_t)extent.begin, (uint32_t)extent.end};
    return is_kept;
}

static bool is_among_first(const struct report *report, size_t count, const struct finding *finding) {
    for (const struct finding *own = report->findings.items; count-- > 0; own++)
        if (own->rule == finding->rule && own->span.file == finding->span.file &&
            own->span.begin == finding->span.begin)
            return true;
    return false;
}

void carry_findings(struct report *sketch, uint64_t time, const struct report *earlier, uint64_t earlier_time,
                    const struct history *history) {
    struct carrier carrier = {sketch, earlier, history, earlier_time, time};
    struct arena *arena = &sketch->arena;
    size_t own_count = sketch->findings.count;
    array_each (old, &earlier->findings) {
        struct finding finding = {old->rule, old->severity, old->span, old->lead, .targets = old->targets};
        if (!carry_span(&carrier, &finding.span) || !carry_span(&carrier, &finding.lead) ||
            is_among_first(sketch, own_count, &finding))
            continue;
        finding.message = arena_string(arena, old->message);
        array_each (note, &old->notes) {
            struct note copy = {note->span, arena_string(arena, note->message)};
            if (carry_span(&carrier, &copy.span)) array_push(arena, &finding.notes, copy);
        }
        array_push(arena, &sketch->findings, finding);
    }
}
