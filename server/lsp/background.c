#include "server/lsp/background.h"

#include "analysis/report/merging.h"
#include "server/lsp/adoption.h"
#include "server/lsp/requests.h"
#include "server/lsp/scheduler.h"
#include "server/lsp/upkeep.h"
#include "server/workers/wire.h"
#include "support/path.h"

#include <stdlib.h>

enum {
    WORKERS = 2,    /* so that a long link leaves one for other targets */
    PAUSE_MS = 300, /* longer than that between two keys */
};

struct background_job {
    TAILQ_ENTRY(background_job) link;
    struct server *server;
    struct document *document; /* NULL once it has been closed */
    struct ticket *job;
    uint64_t time;
    struct timespec read_at;
    struct arena arena;
    string_list changed_meanwhile;
    bool is_link, shows_progress;
};

static void job_free(struct background_job *job) {
    struct server *server = job->server;
    TAILQ_REMOVE(&server->background.running, job, link);
    if (job->document) *(job->is_link ? &job->document->linking.job : &job->document->widening) = NULL;
    if (job->shows_progress) progress_end_task(&server->background.progress, &server->client);
    arena_release(&job->arena);
    free(job);
}

static bool has_changed_input(const struct background_job *job, const struct inputs *inputs) {
    array_each (path, &job->changed_meanwhile)
        if (inputs_have(inputs, *path)) return true;
    return false;
}

static void take_all_targets(struct background_job *job, struct report *report) {
    struct document *document = job->document;
    upkeep_note_inputs(job->server, document, report, job->read_at);
    if (!report->build) { /* it has failed, and the first target's findings stand */
        struct report *failure = report;
        struct buffer message = {0};
        wire_write_report(&message, document->report);
        report = wire_read_report(wire_payload(&message));
        buffer_release(&message);
        report->lacks_targets = false;
        report_merge(report, failure, FOUND_IN_OTHER_TARGET);
        report_free(failure);
    }
    if (has_changed_input(job, &document->report_inputs)) scheduler_outdate(job->server, document);
    adopt_report(job->server, document, report, job->time);
}

static void take_link(struct background_job *job, struct report *link) {
    struct document *document = job->document;
    struct arena scratch = {0};
    string_list sources = {0};
    array_each (source, &document->inquiry->other_sources) array_push(&scratch, &sources, source->path);
    if (inputs_set(&document->linking.inputs, &link->dependencies, &sources)) upkeep_watch(job->server, job->read_at);
    arena_release(&scratch);
    document->linking.is_current = !has_changed_input(job, &document->linking.inputs);
    if (document->linking.is_current) adopt_link(job->server, document, link);
    report_free(link);
}

static void on_report(void *context, struct report *report) {
    struct background_job *job = context;
    struct server *server = job->server;
    bool is_last = !report->is_preliminary;
    const struct document *document = job->document;
    if (is_last && document && document_is_gpu_code(document) && document_is_answered(document) &&
        job->time == document->report_time)
        (job->is_link ? take_link : take_all_targets)(job, report);
    else
        report_free(report);
    if (!is_last) return;
    job_free(job);
    scheduler_run(server);
}

static void on_long_work(void *context) {
    struct background_job *job = context;
    if (job->shows_progress || !job->document) return;
    job->shows_progress = true;
    progress_add_task(&job->server->background.progress, &job->server->client, path_name(job->document->path));
}

static struct background_job *start_job(struct server *server, struct document *document, struct job work) {
    struct background_job *job = must_calloc(sizeof *job);
    *job = (struct background_job){.server = server,
                                   .document = document,
                                   .time = document->report_time,
                                   .read_at = watcher_now(),
                                   .is_link = work.kind == JOB_LINK};
    TAILQ_INSERT_TAIL(&server->background.running, job, link);
    work.is_background = true;
    job->job = pool_submit(server->background.pool, &work, (struct job_callbacks){on_report, on_long_work, job});
    return job;
}

static void start_widening(struct server *server, struct document *document) {
    struct arena arena = {0};
    struct analysis_request request = request_for_document(&arena, &server->documents, document);
    document->widening = start_job(server, document, (struct job){JOB_ANALYSIS, .request = request});
    arena_release(&arena);
}

static void start_link(struct server *server, struct document *document) {
    struct arena arena = {0};
    struct job link = {JOB_LINK, request_for_document(&arena, &server->documents, document),
                       .link = {wire_summary_of(&arena, document->report), document->inquiry->other_sources}};
    document->linking.job = start_job(server, document, link);
    arena_release(&arena);
}

static bool may_link(const struct background *background) {
    for (const struct background_job *job = TAILQ_FIRST(&background->running); job; job = TAILQ_NEXT(job, link))
        if (job->is_link) return false;
    return !uv_is_active((const uv_handle_t *)&background->pause);
}

void background_run(struct server *server) {
    struct document *to_link = NULL;
    documents_each (document, &server->documents) {
        if (!document_is_gpu_code(document) || !document_is_answered(document)) continue;
        if (!document_is_checked(document) && !document->widening) start_widening(server, document);
        if (!document->inquiry->other_sources.count) withdraw_link(server, document);
        if (document_is_checked(document) && document->report->summary.is_whole && !document->linking.is_current &&
            (!to_link || document->touched_at > to_link->touched_at))
            to_link = document;
    }
    if (to_link && may_link(&server->background)) start_link(server, to_link);
}

static void on_pause_over(uv_timer_t *timer) { scheduler_run(timer->data); }

static void pause_links(struct server *server) {
    uv_timer_start(&server->background.pause, on_pause_over, PAUSE_MS, 0);
}

void background_outdate(struct server *server, struct document *document) {
    if (document->widening) pool_mark_outdated(document->widening->job);
    if (document->inquiry && document->inquiry->other_sources.count) pause_links(server);
}

static void note_change(struct background_job *job, const char *path) {
    if (job && !string_list_has(&job->changed_meanwhile, path))
        array_push(&job->arena, &job->changed_meanwhile, arena_string(&job->arena, path));
}

void background_note_change(struct server *server, struct document *document, const char *path) {
    note_change(document->widening, path);
    note_change(document->linking.job, path);
    if (!inputs_have(&document->linking.inputs, path)) return;
    document->linking.is_current = false;
    withdraw_link(server, document);
    pause_links(server);
}

void background_on_close(struct document *document) {
    struct background_job *jobs[] = {document->widening, document->linking.job};
    for (size_t index = 0; index < COUNT_OF(jobs); index++) {
        if (!jobs[index]) continue;
        pool_mark_outdated(jobs[index]->job);
        jobs[index]->document = NULL;
    }
}

void background_start(struct server *server) {
    struct background *background = &server->background;
    background->pool = pool_new(&server->loop, WORKERS);
    background->progress.title = "xspaced: checking the rest of the build";
    TAILQ_INIT(&background->running);
    uv_timer_init(&server->loop, &background->pause);
    background->pause.data = server;
}

void background_stop(struct server *server) {
    pool_close(server->background.pool);
    for (struct background_job *job = TAILQ_FIRST(&server->background.running), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        job_free(job);
    }
    uv_close((uv_handle_t *)&server->background.pause, NULL);
}
