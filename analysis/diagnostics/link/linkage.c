#include "analysis/diagnostics/link/linkage.h"

struct report *linked_report(struct link_unit *unit) {
    if (unit->linked) return unit->linked;
    unit->linked = report_new(unit->report->files.items[SUBJECT_FILE]);
    unit->flagged = (struct finding_index){&unit->linked->arena, .report = unit->linked};
    return unit->linked;
}

struct span link_span(struct link_unit *unit, const struct link_unit *where, struct span span) {
    return (struct span){report_file(linked_report(unit), where->report->files.items[span.file]), span.begin, span.end};
}

struct finding *link_flag(struct link_unit *unit, const struct rule *rule, struct site site, const char *format, ...) {
    /* A header answers only for what it leads to. */
    if (!site.span.end || !site.lead.end) return NULL;
    struct report *report = linked_report(unit);
    struct finding finding = {rule, rule->severity, link_span(unit, unit, site.span), .lead = site.lead};
    if (finding_index_find(&unit->flagged, rule, finding.span)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    finding.message = arena_vformat(&report->arena, format, arguments);
    va_end(arguments);
    array_push(&report->arena, &report->findings, finding);
    return array_last(&report->findings);
}

void link_note(struct link_unit *unit, struct finding *finding, const struct link_unit *where, struct span span,
               const char *message) {
    if (!finding || !span.end) return;
    struct report *report = unit->linked;
    array_push(&report->arena, &finding->notes,
               (struct note){link_span(unit, where, span), arena_string(&report->arena, message), OFF_THE_PATH});
}

void link_kernel_note(struct link_unit *unit, struct finding *finding, const struct linked_symbol *kernel) {
    if (!finding) return;
    finding->is_reached_by_kernel = true;
    size_t count = finding->notes.count;
    link_note(unit, finding, kernel->unit, kernel->symbol->site.span, "the kernel is here");
    if (finding->notes.count > count) array_last(&finding->notes)->position = BEFORE_THE_FINDING;
}

void link_ground(struct link_unit *unit, struct finding *finding, const struct symbol *symbol) {
    if (!finding || !symbol->site.span.end) return;
    struct arena *arena = &unit->linked->arena;
    array_push(arena, &finding->grounds, arena_string(arena, unit->report->files.items[symbol->site.span.file]));
}
