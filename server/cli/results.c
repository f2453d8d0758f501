#include "server/cli/results.h"

#include "analysis/diagnostics/rules/rules.h"
#include "server/project/baseline.h"
#include "support/hash.h"

#include <stdlib.h>

static void add_note(struct results *results, struct placed_finding *finding, const struct report *report,
                     struct note note) {
    struct arena *arena = results->atlas.arena;
    array_push(arena, &finding->notes,
               (struct placed_note){atlas_place(&results->atlas, report, note.span), arena_string(arena, note.message),
                                    note.position});
}

/* A header may be right for one source file and wrong for another, so a finding there says which one. */
static bool needs_lead(const struct finding *finding) {
    array_each (note, &finding->notes)
        if (note->span.file == SUBJECT_FILE) return false;
    return finding->span.file != SUBJECT_FILE && finding->lead.file == SUBJECT_FILE;
}

void results_add_findings(struct results *results, const struct report *report) {
    struct atlas *atlas = &results->atlas;
    const char *subject = arena_string(atlas->arena, report->files.items[SUBJECT_FILE]);
    bool is_sound = report_is_sound(report);
    array_each (finding, &report->findings) {
        struct placed_finding placed = {
            .rule = finding->rule,
            .severity = finding->severity,
            .place = atlas_place(atlas, report, finding->span),
            .message = arena_string(atlas->arena, finding->message),
            .subject = subject,
            .position = (size_t)(finding - report->findings.items),
            .is_reached_by_kernel = finding->is_reached_by_kernel,
            .is_indirect = finding->span.file != SUBJECT_FILE || finding->source == FOUND_BY_LINKING,
        };
        if (finding->fixes.count) placed.fixable = fixable_of(atlas->arena, report, finding);
        if (placed.fixable && !is_sound) placed.fixable->why_left = "its file is not fully analysed";
        array_each (note, &finding->notes) add_note(results, &placed, report, *note);
        if (needs_lead(finding))
            add_note(results, &placed, report, (struct note){finding->lead, .message = "reached from here"});
        array_push(atlas->arena, &results->findings, placed);
    }
}

void results_count_report(struct results *results, const struct report *report) {
    totals_add(&results->totals, &results->atlas, report);
    results->checked_files++;
    results->incomplete_files += report_first_gap(report) != NULL;
    ++*(report->is_saved ? &results->saved_files : &results->unsaved_files);
    results->files_on_stand_ins += report->used_stand_ins;
    results->guessed_files += report->is_guessed;
}

void results_add_report(struct results *results, const struct report *report) {
    results_add_findings(results, report);
    results_count_report(results, report);
}

void results_add_problem(struct results *results, enum severity severity, const char *path, unsigned line,
                         const char *format, ...) {
    struct arena *arena = results->atlas.arena;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(arena, format, arguments);
    va_end(arguments);
    if (path && path[0] == '/') path = atlas_path(&results->atlas, path);
    const char *place = path && line ? arena_format(arena, "%s:%u", path, line) : path;
    const char *whole = place ? arena_format(arena, "%s: %s", place, message) : message;
    void **gravest = map_slot(arena, &results->problems_seen, whole, strlen(whole));
    if (*gravest && (uintptr_t)*gravest <= severity) return;
    *gravest = (void *)(uintptr_t)severity;
    array_push(arena, &results->problems, (struct problem){severity, path, line, message});
    static const enum tone tones[] = {
        [SEVERITY_ERROR] = TONE_ERROR, [SEVERITY_WARNING] = TONE_WARNING, [SEVERITY_INFORMATION] = TONE_NOTE};
    say(tones[severity], "%s", whole);
}

static int compare_faults(const struct placed_finding *a, const struct placed_finding *b) {
    int order = strcmp(a->place.real_path, b->place.real_path);
    if (!order) order = compare_numbers(a->place.begin.line, b->place.begin.line);
    if (!order) order = compare_numbers(a->place.begin.column, b->place.begin.column);
    return order ? order : strcmp(a->rule->name, b->rule->name);
}

static int compare_findings(const void *left, const void *right) {
    const struct placed_finding *a = left, *b = right;
    int order = compare_faults(a, b);
    if (!order) order = compare_numbers(a->severity, b->severity);
    if (!order) order = compare_numbers(b->is_reached_by_kernel, a->is_reached_by_kernel);
    if (!order) order = strcmp(a->subject, b->subject);
    return order ? order : compare_numbers(a->position, b->position);
}

/* Two files may word one fault differently, each with its own kernel. The gravest account stays. */
static void merge_accounts(struct results *results) {
    struct placed_finding *findings = results->findings.items;
    if (results->findings.count < 2) return;
    array_sort(&results->findings, compare_findings);
    size_t kept = 1;
    for (size_t index = 1; index < results->findings.count; index++) {
        struct placed_finding *last = &findings[kept - 1];
        if (compare_faults(last, &findings[index]) != 0 || equals(last->subject, findings[index].subject)) {
            findings[kept++] = findings[index];
            continue;
        }
        last->is_indirect |= findings[index].is_indirect;
        last->is_reached_by_kernel |= findings[index].is_reached_by_kernel;
    }
    results->findings.count = kept;
}

static void identify_findings(struct results *results) {
    struct arena scratch = {0};
    struct map counts = {0};
    array_each (finding, &results->findings) {
        struct finding_identity identity = {finding->place.path, finding->rule->name,
                                            identifying_text(&scratch, finding->place.line)};
        finding->identity = hash_string(0, identity_key(&scratch, identity));
        void **count = map_slot(&scratch, &counts, &finding->identity, sizeof finding->identity);
        finding->occurrence = (unsigned)(uintptr_t)*count + 1;
        *count = (void *)(uintptr_t)finding->occurrence;
    }
    arena_release(&scratch);
}

static uint64_t place_key(const struct location *place) {
    return hash_string(hash_number(place->begin.line, place->begin.column), place->real_path);
}

/* One file may remark on a call in a template that it does not instantiate. Another file's verdict there replaces
 * that. */
static void drop_overtaken_remarks(struct results *results) {
    const struct rule *remark = &rule_host_call_in_uninstantiated_template;
    struct arena scratch = {0};
    struct map verdicts = {0};
    array_each (finding, &results->findings)
        if (finding->rule->kind == RULE_VERDICT)
            *map_slot(&scratch, &verdicts, &(uint64_t){place_key(&finding->place)}, sizeof(uint64_t)) = results;
    array_retain(finding, &results->findings,
                 finding->rule != remark ||
                     !map_get(&verdicts, &(uint64_t){place_key(&finding->place)}, sizeof(uint64_t)));
    arena_release(&scratch);
}

void results_settle(struct results *results) {
    drop_overtaken_remarks(results);
    merge_accounts(results);
    identify_findings(results);
}

size_t results_count(const struct results *results, enum severity severity) {
    size_t count = 0;
    array_each (finding, &results->findings) count += finding->severity == severity;
    return count;
}

bool results_have_error_problem(const struct results *results) {
    array_each (problem, &results->problems)
        if (problem->severity == SEVERITY_ERROR) return true;
    return false;
}

bool results_are_complete(const struct results *results) {
    return !results_have_error_problem(results) && results->incomplete_files == 0;
}
