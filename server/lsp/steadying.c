#include "server/lsp/steadying.h"

#include "analysis/report/merging.h"
#include "support/directive.h"

#include <stdlib.h>

struct steadier {
    const struct history *history;
    const struct report *good;
    struct report *report;
    uint64_t good_time, time;
    bool is_dangling;
    bool is_confined;  /* all new errors are inside bodies, so what the report says of the other code is right */
    bool has_moved_on; /* and that other code has been edited too, so the good report is out of date there */
};

static bool has_blank_line(struct text text, uint32_t begin, uint32_t end) {
    for (uint32_t at = skip_line_break(text, line_end(text, begin)); at < end;
         at = skip_line_break(text, line_end(text, at)))
        if (at + strspn(text.bytes + at, " \t") == line_end(text, at)) return true;
    return false;
}

/* Returns whether the last edit ends in words, such as `__global__`, that only a blank line parts from the next
 * declaration. */
static bool is_dangling(const struct document *document, uint64_t time) {
    const struct history *history = &document->history;
    if (!history->changes.count || array_last(&history->changes)->time > time) return false;
    const struct change *change = array_last(&history->changes);
    struct text text = source_text(&document->source);
    uint32_t last = 0, end = 0, at = skip_blanks(text, 0);
    for (; at < text.length && (at < change->begin + change->inserted || at < line_end(text, end));
         at = skip_blanks(text, end)) {
        last = at;
        end = skip_token_or_directive(text, at);
    }
    bool is_between_code = end && at < text.length && text.bytes[last] != '#';
    if (!is_between_code || line_end(text, end) < change->begin) return false;
    bool may_precede_a_name = is_identifier_byte(text.bytes[end - 1]) || strchr(">*&", text.bytes[end - 1]);
    return may_precede_a_name && has_blank_line(text, end, at);
}

static bool is_in_damaged_body(const struct report *report, size_t offset) {
    array_each (body, &report->damage.bodies)
        if (body->begin < offset && offset < body->end) return true;
    return false;
}

static bool has_edit_outside_damage(const struct steadier *steadier) {
    array_each (change, &steadier->history->changes) {
        if (change->time <= steadier->good_time || change->time > steadier->time) continue;
        struct extent start = {change->begin, change->begin};
        history_carry(steadier->history, change->time, steadier->time, &start);
        if (!is_in_damaged_body(steadier->report, start.begin)) return true;
    }
    return false;
}

/* Returns whether what the new report says of that place replaces what the good one said. */
static bool is_superseded(const struct steadier *steadier, size_t offset) {
    return steadier->has_moved_on && !is_in_damaged_body(steadier->report, offset);
}

/* Moves a range of the good report to the new text. Returns false if it has been edited, or is superseded. */
static bool carry(const struct steadier *steadier, uint32_t *begin, uint32_t *end) {
    struct extent extent = {*begin, *end};
    bool is_kept = history_carry(steadier->history, steadier->good_time, steadier->time, &extent);
    *begin = (uint32_t)extent.begin;
    *end = (uint32_t)extent.end;
    return is_kept && !is_superseded(steadier, extent.begin);
}

static bool is_old_text(const struct steadier *steadier, uint32_t begin, uint32_t end) {
    return history_carry(steadier->history, steadier->time, steadier->good_time, &(struct extent){begin, end});
}

/* Returns whether the new report speaks for that range: it has been typed since the good one, or is superseded. */
static bool is_fresh(const struct steadier *steadier, uint32_t begin, uint32_t end) {
    return is_superseded(steadier, begin) || !is_old_text(steadier, begin, end > begin ? end : begin + 1);
}

static bool is_trusted(const struct steadier *steadier, const struct finding *finding) {
    if (steadier->is_confined && !is_in_damaged_body(steadier->report, finding->lead.begin)) return true;
    return !steadier->is_dangling && is_fresh(steadier, finding->lead.begin, finding->lead.end);
}

static bool still_stands(const struct finding *carried, const void *steadier) {
    return !carried->rule->is_about_parse && !is_superseded(steadier, carried->lead.begin);
}

static void steady_findings(const struct steadier *steadier, const struct document *document) {
    struct report *report = steadier->report;
    array_retain(finding, &report->findings, finding->rule->is_about_parse || is_trusted(steadier, finding));
    struct result result = {report, steadier->time};
    carry_findings(steadier->history, document->good, result, still_stands, steadier);
    carry_findings(steadier->history, document->slots[FOUND_IN_OTHER_TARGET], result, still_stands, steadier);
    report_sort_findings(report);
}

/* Hovers, hints and regions each have their offset as their first field. */
static int compare_starts(const void *one, const void *other) {
    return compare_numbers(*(const uint32_t *)one, *(const uint32_t *)other);
}

static void steady_hovers(const struct steadier *steadier) {
    struct report *report = steadier->report;
    array_retain(hover, &report->hovers, is_fresh(steadier, hover->begin, hover->end));
    uint32_t first_text = (uint32_t)report->hover_texts.count;
    string_list_add_copies(&report->arena, &report->hover_texts, &steadier->good->hover_texts);
    array_each (old, &steadier->good->hovers) {
        struct hover hover = {old->begin, old->end, first_text + old->text, old->function};
        if (carry(steadier, &hover.begin, &hover.end)) array_push(&report->arena, &report->hovers, hover);
    }
    array_sort(&report->hovers, compare_starts);
}

static void steady_hints(const struct steadier *steadier) {
    struct report *report = steadier->report;
    array_retain(hint, &report->inlay_hints, is_fresh(steadier, hint->offset, hint->offset) && !steadier->is_dangling);
    array_each (old, &steadier->good->inlay_hints) {
        struct inlay_hint hint = {old->offset, old->space, arena_string(&report->arena, old->reason)};
        if (carry(steadier, &hint.offset, &(uint32_t){hint.offset + 1}))
            array_push(&report->arena, &report->inlay_hints, hint);
    }
    array_sort(&report->inlay_hints, compare_starts);
}

/* An old region stays while its two ends do. A new one counts only if its end has been typed, since otherwise it has
 * taken in old text. */
static void steady_regions(const struct steadier *steadier, const region_list *old_regions, region_list *regions) {
    struct arena *arena = &steadier->report->arena;
    array_retain(region, regions, is_fresh(steadier, region->end - 1, region->end));
    array_each (old, old_regions) {
        struct region region = *old;
        region.name = arena_string(arena, old->name);
        if (carry(steadier, &region.begin, &(uint32_t){old->begin + 1}) &&
            carry(steadier, &(uint32_t){old->end - 1}, &region.end))
            array_push(arena, regions, region);
    }
    array_sort(regions, compare_starts);
}

bool steady_report(const struct document *document, struct result result) {
    const struct report *good = document->good.report;
    struct report *report = result.report;
    if (!good || !report->build || result.time < document->good.time) return false;
    struct steadier steadier = {&document->history,  good,        report,
                                document->good.time, result.time, .is_dangling = is_dangling(document, result.time)};
    if (report->parse_errors <= good->parse_errors && !steadier.is_dangling) return false;
    steadier.is_confined = report->damage.loose_errors <= good->damage.loose_errors && !steadier.is_dangling;
    steadier.has_moved_on = steadier.is_confined && has_edit_outside_damage(&steadier);
    steady_findings(&steadier, document);
    steady_hovers(&steadier);
    steady_hints(&steadier);
    steady_regions(&steadier, &good->regions, &report->regions);
    steady_regions(&steadier, &good->branches, &report->branches);
    report->summary.is_whole = false;
    return true;
}
