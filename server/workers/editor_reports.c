#include "server/workers/editor_reports.h"

#include "analysis/driver/cache/store.h"
#include "analysis/sources/sources.h"
#include "server/workers/wire.h"
#include "support/file.h"
#include "support/stamp.h"

enum { PLACES_PER_FILE = 2, TYPING_PAUSE_MS = 1000 };

/* This lives in its report's arena. */
struct held_report {
    LIST_ENTRY(held_report) link;
    struct report *report;
    struct analysis_request request;
    struct analysis_inputs inputs;
    struct timespec began;
    bool is_being_typed; /* the subject or another file has unsaved changes */
};

static uint64_t key_of(struct editor_reports *reports, struct analysis_request request, unsigned place) {
    request.unsaved.count = 0;
    request.scope = SCOPE_ALL_TARGETS;
    return record_key(reports->hashes, request, place);
}

static struct text subject_text(const struct analysis_request *request) {
    const struct unsaved_file *subject = unsaved_file_named(request, request->path);
    return subject ? subject->text : (struct text){"", 0};
}

/* An editor's text has no byte order mark. */
static struct text saved_text(struct arena *arena, const char *path) {
    struct text text;
    return file_read(arena, path, LARGEST_SOURCE_FILE, &text) ? (struct text){"", 0} : text_without_bom(text);
}

struct report *editor_reports_find(struct editor_reports *reports, const struct analysis_request *request) {
    struct arena arena = {0};
    struct report *report = NULL;
    for (unsigned place = 0; place < PLACES_PER_FILE && !report; place++) {
        struct text record;
        if (!store_find_record(&arena, key_of(reports, *request, place), &record) ||
            !record_is_about(record, subject_text(request)))
            continue;
        struct analysis_context context = analyzer_context(reports->analyzer, &arena, request);
        report = record_read(reports->hashes, &context, record);
    }
    arena_release(&arena);
    return report;
}

static void drop(struct held_report *held) {
    LIST_REMOVE(held, link);
    report_free(held->report);
}

static struct analysis_inputs copy_inputs(struct arena *arena, const struct analysis_inputs *inputs) {
    struct analysis_inputs copy = {0};
    string_list_add_copies(arena, &copy.paths, &inputs->paths);
    string_list_add_copies(arena, &copy.missing_headers, &inputs->missing_headers);
    string_list_add_copies(arena, &copy.traced_headers, &inputs->traced_headers);
    string_list_add_copies(arena, &copy.sought_macros, &inputs->sought_macros);
    return copy;
}

void editor_reports_take(struct editor_reports *reports, const struct job *job, struct report *report,
                         struct timespec began) {
    const struct analysis_request *request = &job->request;
    bool is_complete = job->kind == JOB_ANALYSIS && request->detail == DETAIL_EDITOR &&
                       request->scope != SCOPE_SKETCH && report->build && !report->lacks_targets;
    struct arena *arena = &report->arena;
    bool is_edited = is_complete && !text_equals(saved_text(arena, request->path), subject_text(request));
    /* Other flags are not tried while a text is being typed, so a gap in it may close once it is saved. */
    if (!is_complete || (is_edited && request->command.origin != COMMAND_OWN && report_first_gap(report))) {
        report_free(report);
        return;
    }
    struct held_report *earlier = LIST_FIRST(&reports->held), *held = arena_new(arena, struct held_report);
    while (earlier && !equals(earlier->request.path, request->path)) earlier = LIST_NEXT(earlier, link);
    if (earlier) drop(earlier);
    *held = (struct held_report){.report = report,
                                 .request = wire_copy_job(arena, *job)->request,
                                 .inputs = copy_inputs(arena, analyzer_inputs(reports->analyzer)),
                                 .began = began,
                                 .is_being_typed = is_edited || request->unsaved.count > 1};
    LIST_INSERT_HEAD(&reports->held, held, link);
}

int editor_reports_pause_ms(const struct editor_reports *reports) {
    const struct held_report *held = LIST_FIRST(&reports->held);
    return !held ? -1 : held->is_being_typed ? TYPING_PAUSE_MS : 0;
}

/* A record tells which headers exist when it is written, which is later than the analysis looked for them. */
static bool has_header_appeared(const struct held_report *held) {
    array_each (path, &held->report->sought)
        if (stamp_changed_lately(stamp_take(*path), held->began)) return true;
    return false;
}

static uint64_t choose_key(struct editor_reports *reports, struct arena *arena,
                           const struct analysis_request *request) {
    uint64_t first = key_of(reports, *request, 0);
    struct text saved = saved_text(arena, request->path), record;
    bool must_keep_first = !text_equals(saved, subject_text(request)) && store_find_record(arena, first, &record) &&
                           record_is_about(record, saved);
    return must_keep_first ? key_of(reports, *request, 1) : first;
}

bool editor_reports_store_one(struct editor_reports *reports) {
    struct held_report *held = LIST_FIRST(&reports->held);
    if (!held) return false;
    struct arena arena = {0};
    struct analysis_context context = analyzer_context(reports->analyzer, &arena, &held->request);
    struct text record =
        record_write(reports->hashes, &context, &(struct finished_analysis){held->report, held->inputs, held->began});
    if (record.length && !has_header_appeared(held))
        store_put_record(analyzer_store(reports->analyzer), choose_key(reports, &arena, &held->request), record);
    arena_release(&arena);
    drop(held);
    return true;
}
