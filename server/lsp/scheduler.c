#include "server/lsp/scheduler.h"

#include "server/lsp/adoption.h"
#include "server/lsp/background.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/fix_inquiry.h"
#include "server/lsp/queries.h"
#include "server/lsp/requests.h"
#include "server/lsp/settings.h"
#include "server/lsp/upkeep.h"
#include "support/path.h"

#include <stdlib.h>

enum {
    /* A quick analysis ends sooner than another worker would start, so background work waits this long for it. */
    SLOW_ANALYSIS_MS = 250,
    LONG_ANALYSIS_MS = 1500, /* from then on, edits do not wait for it */
    FEWEST_BACKGROUND_WORKERS = 2,
    MOST_BACKGROUND_WORKERS = 4,
};

struct analysis {
    TAILQ_ENTRY(analysis) link;
    struct server *server;
    struct document *document; /* NULL once it has been closed */
    struct ticket *job;
    uint64_t time;
    uint64_t started_ms;
    struct timespec read_at;
    struct arena arena;
    string_list changed_meanwhile;
    bool compiles_headers;
    bool is_sketch; /* see the document's `sketch` */
};

static void analysis_free(struct analysis *analysis) {
    struct server *server = analysis->server;
    TAILQ_REMOVE(&server->scheduler.running, analysis, link);
    struct document *document = analysis->document;
    if (document) *(analysis->is_sketch ? &document->sketch : &document->analysis) = NULL;
    if (analysis->compiles_headers) progress_end_task(&server->progress, &server->client);
    arena_release(&analysis->arena);
    free(analysis);
}

static void check_inputs(struct analysis *analysis, const struct report *report) {
    struct document *document = analysis->document;
    upkeep_note_inputs(analysis->server, document, report, analysis->read_at);
    array_each (path, &analysis->changed_meanwhile)
        if (inputs_have(&document->report_inputs, *path)) document->outdated_at = ++analysis->server->clock;
}

/* A sketch may fail, or come after the analysis of its own text has said more. */
static bool is_of_use(const struct analysis *analysis, const struct report *report) {
    const struct document *document = analysis->document;
    if (!document || !document_is_gpu_code(document)) return false;
    return !analysis->is_sketch ||
           (report->is_sketch && (!document->report || document->report_time < analysis->time ||
                                  (document->report_time == analysis->time && document->report->is_sketch)));
}

static void on_report(void *context, struct report *report) {
    struct analysis *analysis = context;
    struct server *server = analysis->server;
    bool is_last = !report->is_preliminary;
    report->is_preliminary |= analysis->is_sketch;
    if (is_of_use(analysis, report)) {
        if (!report->is_preliminary) check_inputs(analysis, report);
        adopt_report(server, analysis->document, report, analysis->time);
    } else {
        report_free(report);
    }
    if (!is_last) return;
    analysis_free(analysis);
    scheduler_run(server);
}

static void on_compiling_headers(void *context) {
    struct analysis *analysis = context;
    if (analysis->compiles_headers || !analysis->document) return;
    analysis->compiles_headers = true;
    progress_add_task(&analysis->server->progress, &analysis->server->client, path_name(analysis->document->path));
}

/* If one is under way already, this one is a sketch. */
static void start_analysis(struct server *server, struct document *document) {
    struct analysis *analysis = must_calloc(sizeof *analysis);
    *analysis = (struct analysis){.server = server,
                                  .document = document,
                                  .time = server->clock,
                                  .started_ms = uv_now(&server->loop),
                                  .read_at = watcher_now(),
                                  .is_sketch = document->analysis != NULL};
    *(analysis->is_sketch ? &document->sketch : &document->analysis) = analysis;
    if (analysis->is_sketch) document->sketched_at = analysis->time;
    TAILQ_INSERT_TAIL(&server->scheduler.running, analysis, link);

    struct arena arena = {0};
    struct analysis_request request = request_for_document(&arena, &server->documents, document);
    request.scope = analysis->is_sketch ? SCOPE_SKETCH : SCOPE_FIRST_TARGET;
    analysis->job = pool_submit(server->scheduler.pool, &(struct job){JOB_ANALYSIS, .request = request},
                                (struct job_callbacks){on_report, on_compiling_headers, analysis});
    arena_release(&arena);
}

static void refuse(struct server *server, struct document *document) {
    const char *message = document->lost_because
                              ? "this file was not checked: an edit could not be applied, so close it and open it again"
                              : "this file was not checked: it is larger than the limit of 16 MiB";
    adopt_report(server, document, report_of_failure(document->path, message), server->clock);
}

static bool needs_analysis(const struct document *document) {
    return document_is_gpu_code(document) && !document->analysis && !document_is_answered(document) &&
           !(document->is_resolving && !document->report);
}

/* Of those that need it, the one that the user touched last. `is_in_focus` tells whether no other was touched since. */
static struct document *next_document(struct server *server, bool *is_in_focus) {
    struct document *next = NULL;
    uint64_t last_touch = 0;
    documents_each (document, &server->documents) {
        if (document->touched_at > last_touch) last_touch = document->touched_at;
        if (needs_analysis(document) && (!next || document->touched_at > next->touched_at)) next = document;
    }
    *is_in_focus = next && next->touched_at == last_touch;
    return next;
}

static void on_timer(uv_timer_t *timer) { scheduler_run(timer->data); }

/* The last worker is kept for the file in focus. */
static bool may_start(struct server *server, bool is_in_focus) {
    struct scheduler *scheduler = &server->scheduler;
    unsigned running = 0;
    uint64_t newest_age = UINT64_MAX;
    for (struct analysis *analysis = TAILQ_FIRST(&scheduler->running); analysis;
         analysis = TAILQ_NEXT(analysis, link)) {
        running++;
        newest_age = uv_now(&server->loop) - analysis->started_ms;
    }
    if (running + !is_in_focus >= scheduler->most_workers) return false;
    if (is_in_focus || newest_age >= SLOW_ANALYSIS_MS) return true;
    uv_timer_start(&scheduler->timer, on_timer, SLOW_ANALYSIS_MS - newest_age, 0);
    return false;
}

/* A client that pulls its diagnostics would see none of it. */
static void overtake_long_analysis(struct server *server) {
    struct scheduler *scheduler = &server->scheduler;
    struct document *focus = NULL;
    documents_each (document, &server->documents)
        if (!focus || document->touched_at > focus->touched_at) focus = document;
    if (!focus || !focus->analysis || focus->sketch || server->client.can.pulls_diagnostics ||
        focus->analysis->time >= focus->touched_at || focus->sketched_at >= focus->outdated_at ||
        focus->analysis->time >= focus->outdated_at || !document_is_gpu_code(focus) || !document_has_usable_text(focus))
        return;
    uint64_t age = uv_now(&server->loop) - focus->analysis->started_ms;
    if (age < LONG_ANALYSIS_MS)
        uv_timer_start(&scheduler->timer, on_timer, LONG_ANALYSIS_MS - age, 0);
    else if (may_start(server, true))
        start_analysis(server, focus);
}

void scheduler_run(struct server *server) {
    if (settings_are_awaited(server)) return;
    background_run(server);
    overtake_long_analysis(server);
    bool is_in_focus = false;
    for (struct document *document; (document = next_document(server, &is_in_focus));) {
        if (!document_has_usable_text(document)) {
            refuse(server, document);
        } else if (may_start(server, is_in_focus)) {
            start_analysis(server, document);
        } else {
            return;
        }
    }
}

void scheduler_outdate(struct server *server, struct document *document) {
    document->outdated_at = ++server->clock;
    if (document->analysis) pool_mark_outdated(document->analysis->job);
    if (document->sketch) pool_mark_outdated(document->sketch->job);
    background_outdate(server, document);
}

void scheduler_note_change(struct document *document, const char *path) {
    struct analysis *analysis = document->analysis;
    if (analysis && !string_list_has(&analysis->changed_meanwhile, path))
        array_push(&analysis->arena, &analysis->changed_meanwhile, arena_string(&analysis->arena, path));
}

static void abandon(struct analysis *analysis) {
    if (!analysis) return;
    pool_mark_outdated(analysis->job);
    analysis->document = NULL;
}

void scheduler_on_close(struct document *document) {
    abandon(document->analysis);
    abandon(document->sketch);
    background_on_close(document);
}

void scheduler_start(struct server *server) {
    struct scheduler *scheduler = &server->scheduler;
    /* A worker runs its two passes side by side. */
    unsigned background = uv_available_parallelism() / 2;
    if (background < FEWEST_BACKGROUND_WORKERS) background = FEWEST_BACKGROUND_WORKERS;
    if (background > MOST_BACKGROUND_WORKERS) background = MOST_BACKGROUND_WORKERS;
    scheduler->most_workers = background + 1;
    scheduler->pool = pool_new(&server->loop, scheduler->most_workers);
    TAILQ_INIT(&scheduler->running);
    uv_timer_init(&server->loop, &scheduler->timer);
    scheduler->timer.data = server;
    server->progress.title = "xspaced: compiling headers";
    background_start(server);
    TAILQ_INIT(&server->fix_inquiries);
}

void scheduler_stop(struct server *server) {
    background_stop(server);
    fix_inquiries_stop(server);
    pool_close(server->scheduler.pool);
    for (struct analysis *analysis = TAILQ_FIRST(&server->scheduler.running), *next; analysis; analysis = next) {
        next = TAILQ_NEXT(analysis, link);
        analysis_free(analysis);
    }
    uv_close((uv_handle_t *)&server->scheduler.timer, NULL);
}
