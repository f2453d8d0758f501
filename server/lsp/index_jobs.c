#include "server/lsp/index_jobs.h"

#include "analysis/diagnostics/rules/rules.h"
#include "analysis/report/finding_codec.h"
#include "server/lsp/baselined.h"
#include "server/lsp/scheduler.h"
#include "support/file.h"
#include "support/path.h"

enum {
    CORES_PER_JOB = 4, /* a job parses its two passes side by side, so the index takes half of the machine at most */
    MOST_UNASKED_UNSAVED_JOBS = 8,
    GRAPH_SIZE_LIMIT = 80 << 20,
};

struct index_job {
    LIST_ENTRY(index_job) link;
    struct server *server;
    struct index_entry *entry;
    struct ticket *ticket;
    bool has_unsaved_text;
    uint64_t time;           /* when it started, by the server's clock */
    struct timespec read_at; /* see `stamp_clock` */
};

bool report_has_gap(const struct report *report) {
    array_each (finding, &report->findings)
        if (finding->rule->marks_gap && finding->severity == SEVERITY_WARNING) return true;
    return report->parse_errors > 0;
}

static bool is_modified(const struct indexed_file *file) {
    return file->document && document_differs_from_disk(file->document);
}

static bool has_modified_input(const struct index_entry *entry) {
    array_each (input, &entry->inputs)
        if (is_modified(*input)) return true;
    return false;
}

static struct job describe(void *context, struct arena *arena) {
    struct index_job *own = context;
    struct server *server = own->server;
    own->time = server->clock;
    own->read_at = stamp_clock();
    own->has_unsaved_text = own->entry->is_checked && has_modified_input(own->entry);
    struct job job = {own->has_unsaved_text ? JOB_ANALYSIS : JOB_CHECK, own->entry->source->request,
                      .check = {.keeps_dependencies = true, .keeps_graph = true}};
    if (!own->has_unsaved_text) return job;
    documents_each (document, &server->documents) {
        const struct indexed_file *file = index_file(&server->index, document->real_path);
        if (file->document != document || !document->is_file || !is_modified(file)) continue;
        array_each (name, &file->names)
            array_push(arena, &job.request.unsaved, (struct unsaved_file){*name, source_text(&document->source)});
    }
    return job;
}

/* Sets the entry's inputs, and returns whether one has changed since the job began. */
static bool take_inputs(const struct index_job *job, const struct report *report) {
    struct index *index = &job->server->index;
    struct index_entry *entry = job->entry;
    struct arena scratch = {0}, arena = {0};
    string_list paths = {0};
    array_push(&scratch, &paths, entry->source->request.path);
    array_each (path, &report->dependencies) array_push(&scratch, &paths, *path);
    /* A missing header most likely appears beside a file that has been read. */
    for (size_t next = report_has_gap(report) ? paths.count : 0; next-- > 0;)
        array_push(&scratch, &paths, path_parent(&scratch, paths.items[next]));
    /* The earlier inputs still count where this analysis may not have come as far, or has read another text. */
    array_each (input, &entry->inputs)
        if (report_has_gap(report) || job->has_unsaved_text) array_push(&scratch, &paths, (*input)->real_path);

    indexed_files inputs = {0};
    struct map seen = {0};
    bool has_changed = false;
    array_each (path, &paths) {
        struct indexed_file *file = index_file(index, *path);
        if (!map_first_sight(&scratch, &seen, (const void *)&file, sizeof(void *))) continue;
        array_push(&arena, &inputs, file);
        if (watcher_add(index->watcher, *path, job->read_at)) file->saved_at = ++job->server->clock;
        has_changed |= file->saved_at > job->time || (job->has_unsaved_text && file->edited_at > job->time);
        entry->shows_problems |= file->was_saved;
    }
    arena_release(&scratch);
    arena_release(&entry->arena);
    entry->arena = arena;
    entry->inputs = inputs;
    return has_changed;
}

/* Returns a report with only the findings that are to be shown, under the real paths of its files; or NULL. Each
 * ignore comment that the source needs in a header is there as an `unused-ignore` that is off. */
static struct report *findings_of(struct server *server, const struct index_entry *entry, const struct report *report) {
    struct report *kept = report_new(entry->file->real_path);
    struct places places = places_of(server, NULL, report);
    const bool *is_baselined = baselined_findings(&places, entry->source->baseline);
    array_each (finding, &report->findings) {
        bool is_shown = finding->severity != SEVERITY_OFF && !is_baselined[finding - report->findings.items] &&
                        !finding->rule->needs_all_analyses && !(finding->rule->marks_gap && entry->gap_is_old);
        if (is_shown) array_push(&kept->arena, &kept->findings, copy_finding(kept, report, finding));
    }
    places_release(&places);
    array_each (comment, &report->used_ignores)
        array_push(
            &kept->arena, &kept->findings,
            (struct finding){&rule_unused_ignore, SEVERITY_OFF, copy_span(kept, report, *comment), .message = ""});
    array_each (path, &kept->files) *path = index_file(&server->index, *path)->real_path;
    if (kept->findings.count) return kept;
    report_free(kept);
    return NULL;
}

static void take_saved(struct server *server, struct index_entry *entry, const struct report *report) {
    entry->gap_is_old = entry->has_gap && (entry->gap_is_old || !entry->shows_problems);
    report_free(entry->saved);
    entry->saved = findings_of(server, entry, report);
    entry->saved_errors = report->parse_errors;
    entry->is_checked = true;
}

static void take_current(struct server *server, struct index_entry *entry, const struct report *report) {
    struct index *index = &server->index;
    /* What is found around half-typed code cannot be trusted, so then the carried findings stay. */
    if (report->parse_errors <= entry->saved_errors) {
        report_free(entry->current);
        entry->current = findings_of(server, entry, report);
    }
    project_graph_remove(index->graph, &entry->graph);
    if (project_graph_bytes(index->graph) < GRAPH_SIZE_LIMIT)
        entry->graph = index_add_graph(index, report->graph, entry->source->program);
    else
        entry->has_gap = true;
    entry->is_current = true;
}

static void take_report(const struct index_job *job, const struct report *report) {
    static const struct report nothing;
    struct server *server = job->server;
    struct index_entry *entry = job->entry;
    if (take_inputs(job, report)) return;
    /* A database may still list a source that has been deleted, of which there is nothing to know. */
    if (!file_is_regular(entry->file->real_path)) report = &nothing;
    index_touch_problems(&server->index, entry);
    entry->was_analysed = true;
    entry->has_gap = report_has_gap(report);
    if (!job->has_unsaved_text) take_saved(server, entry, report);
    if (job->has_unsaved_text || !has_modified_input(entry)) take_current(server, entry, report);
    entry->had_findings = entry->saved || entry->current;
    index_touch_problems(&server->index, entry);
}

void index_jobs_cancel(struct index *index, struct index_entry *entry) {
    struct index_job *job = entry->job;
    if (!job) return;
    if (job->ticket) ticket_cancel(job->ticket);
    LIST_REMOVE(job, link);
    free(job);
    entry->job = NULL;
    index->job_count--;
    index->has_news = true;
}

static void on_report(void *context, struct report *report) {
    struct index_job *job = context;
    struct server *server = job->server;
    if (!report->is_preliminary) {
        job->ticket = NULL;
        take_report(job, report);
        server->index.finished_jobs++;
        index_jobs_cancel(&server->index, job->entry);
    }
    report_free(report);
    scheduler_run(server);
}

/* The most urgent comes first. */
enum need { NEEDS_FINDINGS_RENEWED, NEEDS_SAVE_CHECKED, NEEDS_CHECK, NEEDS_UNSAVED_TEXT, NEEDS_STORING, NEEDS_NOTHING };

static enum need need_of(const struct index *index, const struct index_entry *entry) {
    /* An open source is checked once all the same, so that its report is in the cache when it is next closed. */
    if (entry->file->document) return entry->was_analysed || index->entry_count == 1 ? NEEDS_NOTHING : NEEDS_STORING;
    if (entry->is_checked) return entry->is_current ? NEEDS_NOTHING : NEEDS_UNSAVED_TEXT;
    return entry->had_findings ? NEEDS_FINDINGS_RENEWED : entry->shows_problems ? NEEDS_SAVE_CHECKED : NEEDS_CHECK;
}

struct backlog {
    size_t counts[NEEDS_NOTHING + 1];
    struct candidate {
        struct index_entry *entry;
        unsigned long rank;
    } best[NEEDS_NOTHING];
};

static const char *path_in_focus(const struct server *server) {
    const struct document *focus = TAILQ_FIRST(&server->documents);
    documents_each (document, &server->documents)
        if (document->touched_at > focus->touched_at) focus = document;
    return focus ? focus->real_path : "/";
}

/* Within one need, a source that had findings goes first, and then the one nearest to the file in focus. */
static struct backlog survey_backlog(const struct server *server) {
    const struct index *index = &server->index;
    const char *focus = path_in_focus(server);
    struct backlog backlog = {0};
    for (size_t next = 0; next < index->entry_count; next++) {
        struct index_entry *entry = index->entries[next];
        enum need need = entry->job ? NEEDS_NOTHING : need_of(index, entry);
        backlog.counts[need]++;
        if (need == NEEDS_NOTHING) continue;
        unsigned long rank = entry->had_findings ? 0 : 1 + path_distance(focus, entry->file->real_path);
        if (!backlog.best[need].entry || rank < backlog.best[need].rank)
            backlog.best[need] = (struct candidate){entry, rank};
    }
    if (!index->wants_unsaved && backlog.counts[NEEDS_UNSAVED_TEXT] > MOST_UNASKED_UNSAVED_JOBS) {
        backlog.counts[NEEDS_UNSAVED_TEXT] = 0;
        if (backlog.best[NEEDS_UNSAVED_TEXT].rank > 0) backlog.best[NEEDS_UNSAVED_TEXT].entry = NULL;
    }
    return backlog;
}

struct urgency index_urgency(const struct index *index) {
    return (struct urgency){PRIORITY_INDEX, .not_before_ms = index->paused_until_ms};
}

void index_jobs_reschedule(struct index *index) {
    for (struct index_job *job = LIST_FIRST(&index->jobs); job; job = LIST_NEXT(job, link))
        if (job->ticket) ticket_set_urgency(job->ticket, index_urgency(index));
}

static void submit(struct server *server, struct index_entry *entry) {
    struct index *index = &server->index;
    struct index_job *job = entry->job = must_calloc(sizeof *job);
    *job = (struct index_job){.server = server, .entry = entry};
    job->ticket =
        queue_submit(server->queue, index_urgency(index), (struct job_callbacks){describe, on_report, .context = job});
    LIST_INSERT_HEAD(&index->jobs, job, link);
    index->job_count++;
}

static void show_progress(struct server *server, size_t waiting) {
    struct index *index = &server->index;
    size_t total = index->finished_jobs + index->job_count + waiting;
    /* The few sources that follow an edit are not worth an indicator that would flash at each pause. */
    bool is_worth_showing = !index->has_shown_progress || total > MOST_UNASKED_UNSAVED_JOBS;
    if (index->job_count && !index->progress.tasks && is_worth_showing) {
        progress_add_task(&index->progress, &server->client, "the project's GPU sources");
        index->has_shown_progress = true;
    }
    if (index->job_count) {
        progress_report(&index->progress, &server->client, index->finished_jobs, total);
        return;
    }
    if (index->progress.tasks) progress_end_task(&index->progress, &server->client);
    index->finished_jobs = 0;
}

void index_jobs_run(struct server *server) {
    struct index *index = &server->index;
    /* The sources would each parse the headers that are being compiled for all of them. */
    while (!index->shared_layers.ticket && index->job_count < index->most_jobs) {
        struct backlog backlog = survey_backlog(server);
        struct index_entry *next = NULL;
        size_t waiting = 0;
        for (enum need need = 0; need < NEEDS_NOTHING; need++) {
            if (!next) next = backlog.best[need].entry;
            waiting += backlog.counts[need];
        }
        if (next) submit(server, next);
        show_progress(server, next && waiting ? waiting - 1 : 0);
        if (!next) break;
    }
}

void index_jobs_start(struct index *index) {
    unsigned jobs = uv_available_parallelism() / CORES_PER_JOB;
    index->most_jobs = jobs < 1 ? 1 : jobs > MOST_INDEX_WORKERS ? MOST_INDEX_WORKERS : jobs;
    index->progress = (struct progress){"xspaced: indexing", .has_percentage = true};
}
