#include "server/lsp/index.h"

#include "analysis/report/merging.h"
#include "server/lsp/code_lens.h"
#include "server/lsp/index_jobs.h"
#include "server/lsp/index_sources.h"
#include "server/lsp/indexed_problems.h"
#include "server/lsp/scheduler.h"
#include "support/file.h"

/* No job starts for this long after an edit, so that the processor is the typist's. */
enum { TYPING_PAUSE_MS = 700 };

struct indexed_file *index_file(struct index *index, const char *path) {
    struct indexed_file *file = map_get_string(&index->files, path);
    if (file) return file;
    const char *real_path = real_path_of(&index->arena, path);
    file = map_get_string(&index->files, real_path);
    if (!file) {
        file = arena_new(&index->arena, struct indexed_file);
        file->real_path = real_path;
        array_push(&index->arena, &index->all_files, file);
        array_push(&index->arena, &file->names, real_path);
        map_put_string(&index->arena, &index->files, real_path, file);
    }
    if (equals(path, real_path)) return file;
    array_push(&index->arena, &file->names, arena_string(&index->arena, path));
    map_put_string(&index->arena, &index->files, path, file);
    return file;
}

struct graph_unit index_add_graph(struct index *index, struct call_graph graph, uint64_t program) {
    struct arena scratch = {0};
    array_unshare(&scratch, &graph.files);
    array_each (path, &graph.files) *path = index_file(index, *path)->real_path;
    struct graph_unit unit = project_graph_add(index->graph, &graph, program);
    arena_release(&scratch);
    return unit;
}

static void touch_file(struct index *index, struct indexed_file *file) {
    if (!file->is_unshown) array_push(&index->arena, &index->unshown_files, file);
    file->is_unshown = true;
}

static void touch_report(struct index *index, const struct report *report) {
    if (!report) return;
    touch_file(index, index_file(index, report->files.items[SUBJECT_FILE]));
    array_each (finding, &report->findings)
        touch_file(index, index_file(index, report->files.items[finding->span.file]));
}

void index_touch_problems(struct index *index, const struct index_entry *entry) {
    touch_report(index, entry->saved);
    touch_report(index, entry->current);
}

static void outdate(struct index *index, struct index_entry *entry) {
    index->has_news |= entry->is_current;
    entry->is_current = false;
    project_graph_remove(index->graph, &entry->graph);
}

static void forget_current(struct index *index, struct index_entry *entry) {
    outdate(index, entry);
    touch_report(index, entry->current);
    report_free(entry->current);
    entry->current = NULL;
}

static void forget_saved(struct index *index, struct index_entry *entry) {
    touch_report(index, entry->saved);
    report_free(entry->saved);
    entry->saved = NULL;
    entry->is_checked = false;
    index->has_news = true;
}

void index_forget(struct index *index, struct index_entry *entry) {
    forget_saved(index, entry);
    forget_current(index, entry);
}

static bool reads(const struct index_entry *entry, const struct indexed_file *file) {
    array_each (input, &entry->inputs)
        if (*input == file) return true;
    return false;
}

static void on_files_changed(void *context, const string_list *changed) {
    struct server *server = context;
    struct index *index = &server->index;
    uint64_t now = ++server->clock;
    array_each (path, changed) {
        if (inputs_have(&index->listing_inputs, *path)) index_list_again(server);
        struct indexed_file *file = index_file(index, *path);
        file->saved_at = now;
        file->was_saved |= !file_is_directory(*path);
    }
    for (size_t next = 0; next < index->entry_count; next++) {
        struct index_entry *entry = index->entries[next];
        array_each (input, &entry->inputs) {
            if ((*input)->saved_at != now) continue;
            forget_saved(index, entry);
            /* The editor's text of an open file is the same as before. */
            if (!(*input)->document) forget_current(index, entry);
            entry->shows_problems |= (*input)->was_saved;
        }
    }
    scheduler_run(server);
}

void index_on_open_or_close(struct server *server, const struct document *document) {
    struct index *index = &server->index;
    struct indexed_file *file = index_file(index, document->real_path);
    file->document = document_for_file(&server->documents, document->real_path);
    /* Closing a file clears its diagnostics. */
    if (!file->document) file->shown_problems = 0;
    index->has_news = true;
    touch_file(index, file);
    if (file->entry) index_touch_problems(index, file->entry);
}

/* Moves a span through the edit that has just been made to the file. Returns false if the edit has touched it. */
static bool carry_span(const struct indexed_file *file, const struct report *report, struct span *span) {
    if (report->files.items[span->file] != file->real_path) return true;
    struct extent extent = {span->begin, span->end};
    bool is_kept = history_carry(&file->document->history, file->edited_at, UINT64_MAX, &extent);
    *span = (struct span){span->file, (uint32_t)extent.begin, (uint32_t)extent.end};
    return is_kept;
}

/* A finding that the document's own report has too is not carried, since the next such report will know better. */
static bool carry_finding(const struct indexed_file *file, struct finding_index *shown, const struct report *report,
                          struct finding *finding) {
    const struct document *document = file->document;
    if (report->files.items[finding->span.file] != file->real_path) return false;
    struct extent then = {finding->span.begin, finding->span.end};
    history_carry(&document->history, file->edited_at, document->shown.time, &then);
    struct span own = {SUBJECT_FILE, (uint32_t)then.begin, (uint32_t)then.end};
    if (finding->severity != SEVERITY_OFF && finding_index_find(shown, finding->rule, own)) return false;
    array_retain(note, &finding->notes, carry_span(file, report, &note->span));
    return carry_span(file, report, &finding->span);
}

void index_on_text_changed(struct server *server, const struct document *document) {
    struct index *index = &server->index;
    struct indexed_file *file = index_file(index, document->real_path);
    bool was_its_text = file->document == document;
    file->document = document_for_file(&server->documents, document->real_path);
    bool can_carry = was_its_text && file->document == document && document->shown.report;
    struct arena scratch = {0};
    struct finding_index shown = {&scratch, .report = document->shown.report};
    for (size_t next = 0; next < index->entry_count; next++) {
        struct index_entry *entry = index->entries[next];
        if (!(entry->is_current || entry->current) || !reads(entry, file)) continue;
        if (!can_carry || !entry->current) {
            forget_current(index, entry);
            continue;
        }
        outdate(index, entry);
        touch_report(index, entry->current);
        array_retain(finding, &entry->current->findings, carry_finding(file, &shown, entry->current, finding));
    }
    arena_release(&scratch);
    file->edited_at = ++server->clock;
    /* Once a modified file is closed, the cache has all that its includers need. */
    index->wants_unsaved = !file->document;
    index->has_news |= index->wants_unsaved;
    index->paused_until_ms = uv_now(&server->loop) + TYPING_PAUSE_MS;
    index_jobs_reschedule(index);
}

void index_on_save(struct server *server, const struct document *saved) {
    struct index *index = &server->index;
    struct indexed_file *file = saved ? index_file(index, saved->real_path) : NULL;
    if (file) file->was_saved = true;
    for (size_t next = 0; file && next < index->entry_count; next++) {
        struct index_entry *entry = index->entries[next];
        if (entry->shows_problems || !reads(entry, file)) continue;
        entry->shows_problems = true;
        index_touch_problems(index, entry);
    }
    index->paused_until_ms = 0;
    index_jobs_reschedule(index);
    watcher_look(index->watcher);
}

void index_set_document(struct server *server, struct document *document, const struct report *report) {
    struct index *index = &server->index;
    if (!report && !document->is_in_graph) return;
    struct graph_unit old = document->graph;
    document->graph =
        report ? index_add_graph(index, report->graph, document_program(document)) : (struct graph_unit){0};
    document->is_in_graph = report != NULL;
    project_graph_remove(index->graph, &old);
    if (report) code_lenses_note_change(server, document);
}

void index_run(struct server *server) {
    struct index *index = &server->index;
    index_sources_run(server);
    shared_layers_run(server, index_urgency(index));
    if (index->has_news) {
        index_jobs_run(server);
        code_lenses_note_change(server, NULL);
    }
    index->has_news = false;
    indexed_problems_show(server);
}

void index_start(struct server *server) {
    struct index *index = &server->index;
    index->graph = project_graph_new();
    index->watcher = watcher_new(&server->loop, on_files_changed, server);
    index_sources_start(server);
    index_jobs_start(index);
}

void index_stop(struct server *server) {
    struct index *index = &server->index;
    documents_each (document, &server->documents) index_set_document(server, document, NULL);
    index_sources_stop(server);
    shared_layers_stop(server);
    if (index->progress.tasks) progress_end_task(&index->progress, &server->client);
    watcher_close(index->watcher);
    project_graph_free(index->graph);
    arena_release(&index->arena);
}
