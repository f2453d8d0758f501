#include "analysis/report/porting.h"

#include "analysis/report/finding_codec.h"
#include "support/disk.h"
#include "support/map.h"

static void code_obstacle(struct codec *codec, struct port_obstacle *obstacle) {
    code_span(codec, &obstacle->span);
    code_number(codec, &obstacle->outcome, OBSTACLE_CAUTION);
    code_string(codec, &obstacle->kind);
    code_string(codec, &obstacle->problem);
    code_string(codec, &obstacle->remedy);
}

static void code_ported_function(struct codec *codec, struct ported_function *function) {
    code_string(codec, &function->name);
    code_string(codec, &function->specifiers);
    code_span(codec, &function->span);
}

static void code_outside_function(struct codec *codec, struct outside_function *function) {
    code_string(codec, &function->name);
    code_string(codec, &function->link_name);
    code_string(codec, &function->deed);
    code_span(codec, &function->call);
    code_span(codec, &function->declaration);
}

void code_porting(struct codec *codec, struct porting **porting) {
    if (code_value(codec, *porting != NULL, true) && !codec->out) *porting = arena_new(codec->arena, struct porting);
    struct porting *each = *porting;
    if (!each) return;
    code_optional_string(codec, &each->name);
    code_span(codec, &each->span);
    code_optional_string(codec, &each->refusal);
    code_array(codec, &each->overloads, code_note);
    code_array(codec, &each->functions, code_ported_function);
    code_array(codec, &each->obstacles, code_obstacle);
    code_array(codec, &each->outside_functions, code_outside_function);
    code_strings(codec, &each->defined_names);
    code_array(codec, &each->gaps, code_note);
    code_array(codec, &each->edits, code_edit);
    code_flag(codec, &each->needs_gpu_compiler);
    code_optional_string(codec, &each->separate_compilation_flag);
}

void code_port_site(struct codec *codec, struct port_site *site) {
    code_span(codec, &site->span);
    code_span(codec, &site->function);
    code_string(codec, &site->name);
    code_flag(codec, &site->is_finding);
    code_flag(codec, &site->has_fix);
}

/* Two units may come to one header by different paths, and it must still be edited only once. */
static struct span span_in(struct report *report, const struct report *from, struct span span) {
    const char *path = from->files.items[span.file];
    span.file = 0;
    while (span.file < report->files.count && !disk_same_file(report->files.items[span.file], path)) span.file++;
    if (span.file == report->files.count) span.file = report_file(report, path);
    return span;
}

static bool clashes(const struct porting *porting, struct span span) {
    array_each (edit, &porting->edits)
        if (edit->span.file == span.file &&
            (edit->span.begin == span.begin || (edit->span.begin < span.end && span.begin < edit->span.end)))
            return true;
    return false;
}

void merge_porting(struct report *report, const struct report *other) {
    struct arena *arena = &report->arena;
    struct porting *porting = report->porting;
    array_each (each, &other->porting->functions)
        array_push(arena, &porting->functions,
                   (struct ported_function){span_in(report, other, each->span), arena_string(arena, each->name),
                                            arena_string(arena, each->specifiers)});
    array_each (each, &other->porting->obstacles)
        array_push(arena, &porting->obstacles,
                   (struct port_obstacle){span_in(report, other, each->span), each->outcome,
                                          arena_string(arena, each->kind), arena_string(arena, each->problem),
                                          arena_string(arena, each->remedy)});
    array_each (each, &other->porting->outside_functions)
        array_push(arena, &porting->outside_functions,
                   (struct outside_function){arena_string(arena, each->name), arena_string(arena, each->link_name),
                                             arena_string(arena, each->deed), span_in(report, other, each->call),
                                             span_in(report, other, each->declaration)});
    array_each (each, &other->porting->gaps)
        array_push(arena, &porting->gaps,
                   (struct note){span_in(report, other, each->span), arena_string(arena, each->message), OFF_THE_PATH});
    array_each (each, &other->porting->edits) {
        struct span span = span_in(report, other, each->span);
        if (!clashes(porting, span))
            array_push(arena, &porting->edits, (struct edit){span, arena_string(arena, each->replacement)});
    }
    porting->needs_gpu_compiler |= other->porting->needs_gpu_compiler;
}

/* Each of the two items starts with a span. The subject comes first. */
static int compare_by_span(const void *one, const void *other, void *context) {
    const struct span *a = one, *b = other;
    const struct report *report = context;
    if (a->file == b->file) return compare_numbers(a->begin, b->begin);
    if (a->file == SUBJECT_FILE || b->file == SUBJECT_FILE) return compare_numbers(a->file, b->file);
    return strcmp(report->files.items[a->file], report->files.items[b->file]);
}

void sort_porting(struct report *report) {
    struct porting *porting = report->porting;
    struct map functions = {0}, obstacles = {0};
    array_retain(each, &porting->functions,
                 map_first_sight(&report->arena, &functions, &each->span, sizeof each->span));
    array_retain(each, &porting->obstacles,
                 map_first_sight(&report->arena, &obstacles, &each->span, sizeof each->span));
    if (porting->functions.count)
        qsort_r(porting->functions.items, porting->functions.count, sizeof *porting->functions.items, compare_by_span,
                report);
    if (porting->obstacles.count)
        qsort_r(porting->obstacles.items, porting->obstacles.count, sizeof *porting->obstacles.items, compare_by_span,
                report);
}

struct port_tally porting_tally(const struct porting *porting) {
    struct port_tally tally = {.marked = porting->functions.count};
    array_each (obstacle, &porting->obstacles) {
        tally.edited += obstacle->outcome == OBSTACLE_EDITED;
        if (obstacle->outcome == OBSTACLE_LEFT && !tally.left++) tally.first_left = obstacle->problem;
    }
    return tally;
}

const char *port_tally_words(struct arena *arena, struct port_tally tally) {
    const char *marked = arena_format(arena, "which marks %zu function%s", tally.marked, tally.marked == 1 ? "" : "s");
    const char *edited = arena_format(arena, "removes %zu obstacle%s", tally.edited, tally.edited == 1 ? "" : "s");
    if (!tally.left) return tally.edited ? arena_format(arena, "%s and %s", marked, edited) : marked;
    const char *left = tally.edited
                           ? arena_format(arena, ", %s and leaves %zu", edited, tally.left)
                           : arena_format(arena, " and leaves %zu obstacle%s", tally.left, tally.left == 1 ? "" : "s");
    if (!tally.first_left) return arena_format(arena, "%s%s", marked, left);
    return arena_format(arena, "%s%s: %s%s", marked, left, tally.first_left, tally.left > 1 ? ", and more" : "");
}

const char *obstacle_outcome_name(enum obstacle_outcome outcome) {
    static const char *const names[] = {
        [OBSTACLE_EDITED] = "edited", [OBSTACLE_LEFT] = "left", [OBSTACLE_CAUTION] = "caution"};
    return names[outcome];
}
