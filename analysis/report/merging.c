#include "analysis/report/merging.h"

#include "support/hash.h"
#include "support/text.h"

#include <stdlib.h>

static uint64_t key_of_finding(const struct rule *rule, struct span span) {
    return hash_number(hash_number((uintptr_t)rule, span.file), span.begin);
}

struct finding *finding_index_find(struct finding_index *index, const struct rule *rule, struct span span) {
    struct finding *findings = index->report->findings.items;
    for (size_t *next = &index->indexed_count; *next < index->report->findings.count; ++*next) {
        uint64_t key = key_of_finding(findings[*next].rule, findings[*next].span);
        void **position = map_slot(index->arena, &index->positions, &key, sizeof key);
        if (!*position) *position = arena_copy(index->arena, next, sizeof *next);
    }
    const size_t *position = map_get(&index->positions, &(uint64_t){key_of_finding(rule, span)}, sizeof(uint64_t));
    return position ? &findings[*position] : NULL;
}

/* `known` is the report's own finding of the same rule and place, or NULL. */
static void merge_finding(struct report *report, struct finding *known, struct finding finding) {
    if (!known) {
        array_push(&report->arena, &report->findings, finding);
        return;
    }
    finding.targets = known->targets |= finding.targets;
    finding.builds = known->builds |= finding.builds;
    bool is_newly_reached = finding.is_reached_by_kernel && !known->is_reached_by_kernel;
    bool is_graver = finding.severity < known->severity || (finding.severity == known->severity && is_newly_reached);
    /* A link knows only the kernel, and its findings can be withdrawn, so the file's own account stays. */
    if (is_newly_reached && finding.source == FOUND_BY_LINKING) {
        array_each (note, &finding.notes) array_push(&report->arena, &known->notes, *note);
        is_graver = false;
    }
    finding.is_reached_by_kernel = known->is_reached_by_kernel |= finding.is_reached_by_kernel;
    array_each (path, &finding.grounds)
        if (!string_list_has(&known->grounds, *path)) array_push(&report->arena, &known->grounds, *path);
    finding.grounds = known->grounds;
    if (is_graver) *known = finding;
}

void report_merge_dependencies(struct report *report, const struct report *other) {
    struct arena scratch = {0};
    struct map seen = {0};
    array_each (path, &report->dependencies) map_first_sight(&scratch, &seen, *path, strlen(*path));
    array_each (path, &other->dependencies)
        if (map_first_sight(&scratch, &seen, *path, strlen(*path)))
            array_push(&report->arena, &report->dependencies, arena_string(&report->arena, *path));
    arena_release(&scratch);
}

void report_merge_tally(struct report *report, const struct report *other) {
    struct tally *tally = &report->tally;
    struct arena scratch = {0};
    struct map kernels = {0}, templates = {0};
    array_each (key, &tally->kernels) map_first_sight(&scratch, &kernels, key, sizeof *key);
    array_each (key, &other->tally.kernels)
        if (map_first_sight(&scratch, &kernels, key, sizeof *key)) array_push(&report->arena, &tally->kernels, *key);
    array_each (own, &tally->templates) *map_slot(&scratch, &templates, &own->span, sizeof own->span) = own;
    ARRAY(struct device_template) added = {0};
    array_each (each, &other->tally.templates) {
        struct span span = copy_span(report, other, each->span);
        struct device_template *own = map_get(&templates, &span, sizeof span);
        if (own)
            own->is_instantiated |= each->is_instantiated;
        else
            array_push(&scratch, &added,
                       (struct device_template){arena_string(&report->arena, each->name), span, each->is_kernel,
                                                each->is_instantiated});
    }
    array_each (each, &added) array_push(&report->arena, &tally->templates, *each);
    arena_release(&scratch);
}

void report_merge(struct report *report, const struct report *other, enum finding_source source) {
    struct arena scratch = {0};
    struct finding_index own = {&scratch, .report = report}, others = {&scratch, .report = other};
    array_retain(finding, &report->findings,
                 !finding->rule->needs_all_analyses || finding_index_find(&others, finding->rule, finding->span));
    array_each (finding, &other->findings) {
        if (finding->rule->needs_all_analyses) continue;
        struct finding copy = copy_finding(report, other, finding);
        copy.source = source;
        merge_finding(report, finding_index_find(&own, copy.rule, copy.span), copy);
    }
    arena_release(&scratch);
    report_sort_findings(report);
}

void qualify_finding(struct report *report, struct finding *finding, const char *words) {
    size_t at = finding->advice_at ? finding->advice_at : strlen(finding->message);
    finding->message =
        arena_format(&report->arena, "%.*s%s%s", (int)at, finding->message, words, finding->message + at);
    if (finding->advice_at) finding->advice_at += (uint32_t)strlen(words);
}

struct sort_item {
    const char *path;
    size_t position;
    struct finding finding;
};

static int compare_items(const void *left, const void *right) {
    const struct sort_item *a = left, *b = right;
    if (a->path != b->path) return strcmp(a->path, b->path);
    int order = compare_numbers(a->finding.span.begin, b->finding.span.begin);
    return order ? order : compare_numbers(a->position, b->position);
}

void report_sort_findings(struct report *report) {
    if (report->findings.count < 2) return;
    struct arena scratch = {0};
    ARRAY(struct sort_item) sorted = {0};
    array_each (finding, &report->findings)
        array_push(&scratch, &sorted,
                   (struct sort_item){report->files.items[finding->span.file], sorted.count, *finding});
    array_sort(&sorted, compare_items);
    for (size_t index = 0; index < sorted.count; index++) report->findings.items[index] = sorted.items[index].finding;
    arena_release(&scratch);
}
