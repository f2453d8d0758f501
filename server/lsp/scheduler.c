#include "server/lsp/scheduler.h"

#include "server/lsp/settings.h"
#include "server/lsp/slots.h"
#include "server/lsp/upkeep.h"
#include "server/workers/wire.h"
#include "support/path.h"
#include "support/stamp.h"

#include <stdlib.h>

enum {
    LONG_ANALYSIS_MS = 1500, /* from then on, edits get a sketch while they wait for it */
    LINK_PAUSE_MS = 300,     /* longer than the pause between two keys */
    FEWEST_FOREGROUND_WORKERS = 3,
    MOST_FOREGROUND_WORKERS = 5,
};

/* A task is one producer's job for one document, waiting or running. */
struct task {
    struct server *server;
    struct document *document;
    enum producer producer;
    struct ticket *ticket; /* NULL while its last report is being taken */
    uint64_t time;         /* of the text that it is about, once it has started */
    uint64_t started_ms;
    bool is_preparation;     /* it only makes its worker ready for the first edit, and its reports are dropped */
    struct timespec read_at; /* see `stamp_clock` */
    struct arena arena;
    string_list changed_meanwhile;
    struct progress *progress; /* the one that it is shown in, or NULL */
};

/* A follow-up adds to the complete report on the first target, and is about the same text. */
static bool is_follow_up(enum producer producer) { return producer >= PRODUCER_OTHER_TARGETS; }

/* Frees the producer's task, if it has one, and cancels its job unless that has ended. */
static void drop_task(struct document *document, enum producer producer) {
    struct task *task = document->tasks[producer];
    if (!task) return;
    document->tasks[producer] = NULL;
    if (task->ticket) ticket_cancel(task->ticket);
    if (task->progress) progress_end_task(task->progress, &task->server->client);
    arena_release(&task->arena);
    free(task);
}

static struct job describe(void *context, struct arena *arena) {
    struct task *task = context;
    struct document *document = task->document;
    task->time = is_follow_up(task->producer) ? document->shown.time : task->server->clock;
    task->started_ms = uv_now(&task->server->loop);
    task->read_at = stamp_clock();
    task->changed_meanwhile.count = 0;
    struct job job = {JOB_ANALYSIS, .request = request_for_document(arena, &task->server->documents, document)};
    if (task->producer == PRODUCER_FIRST_TARGET) {
        job.kind = document->has_asked_cache ? JOB_ANALYSIS : JOB_RECALL;
        job.request.scope = SCOPE_FIRST_TARGET;
        task->is_preparation = document->state >= DOCUMENT_ANSWERED;
    }
    if (task->producer == PRODUCER_SKETCH) {
        job.request.scope = SCOPE_SKETCH;
        document->is_sketched = true;
    }
    if (task->producer == PRODUCER_LINK) {
        job.kind = JOB_LINK;
        job.link.own_report = wire_summary_of(arena, document->slots[FOUND_IN_FIRST_TARGET].report);
        job.link.other_sources = inquiry_other_sources(document->inquiry, arena);
        document->may_need_link = false;
    }
    return job;
}

static bool has_changed_input(const struct task *task, const struct inputs *inputs) {
    array_each (path, &task->changed_meanwhile)
        if (inputs_have(inputs, *path)) return true;
    return false;
}

static bool is_defined(const struct symbol *symbol) {
    return symbol->has_host_code || symbol->has_device_code || symbol->has_host_stub;
}

/* Of the documents whose links have not needed the edited one, those now do that share a symbol with it. */
static void link_related_again(struct server *server, const struct document *edited) {
    struct arena scratch = {0};
    struct map symbols = {0};
    array_each (symbol, &edited->shown.report->summary.symbols)
        if (symbol->link_name) map_put_string(&scratch, &symbols, symbol->link_name, symbol);
    documents_each (document, &server->documents) {
        if (!document->may_need_link || document->state != DOCUMENT_LINKED) continue;
        array_each (symbol, &document->shown.report->summary.symbols) {
            const struct symbol *other = symbol->link_name ? map_get_string(&symbols, symbol->link_name) : NULL;
            if (other && (is_defined(symbol) || is_defined(other))) document->state = DOCUMENT_CHECKED;
        }
    }
    arena_release(&scratch);
}

static void take_analysis(struct task *task, struct report *report) {
    struct document *document = task->document;
    if (!report->is_preliminary) {
        upkeep_note_inputs(task->server, document, report, task->read_at);
        if (task->time >= document->outdated_at && has_changed_input(task, &document->report_inputs))
            scheduler_outdate(task->server, document);
    }
    if (task->producer == PRODUCER_OTHER_TARGETS && !report->build)
        slots_take_failed_targets(task->server, document, report);
    else
        slots_take_report(task->server, document, (struct result){report, task->time});
    if (document->state == DOCUMENT_CHECKED) link_related_again(task->server, document);
}

static void take_link(struct task *task, struct report *link) {
    struct document *document = task->document;
    if (inputs_set(&document->link_inputs, &link->dependencies, &(string_list){0}))
        upkeep_watch(task->server, task->read_at);
    const struct shared_answer *target = document->inquiry->target;
    if (target && !has_changed_input(task, &document->link_inputs) && !has_changed_input(task, &target->paths))
        slots_take_link(task->server, document, link);
    report_free(link);
}

static bool is_of_use(const struct task *task, const struct report *report) {
    const struct document *document = task->document;
    const struct result *shown = &document->shown;
    if (!document_is_gpu_code(document) || task->is_preparation) return false;
    if (task->producer == PRODUCER_FIRST_TARGET && !document->has_asked_cache) return report->build != NULL;
    if (is_follow_up(task->producer))
        return !report->is_preliminary && document->state >= DOCUMENT_ANSWERED && task->time == shown->time;
    if (task->producer != PRODUCER_SKETCH) return true;
    /* A sketch may fail, or come after the analysis of its own text has said more. */
    bool says_more =
        !shown->report || shown->time < task->time || (shown->time == task->time && shown->report->is_sketch);
    return report->is_sketch && says_more;
}

static void on_report(void *context, struct report *report) {
    struct task *task = context;
    struct server *server = task->server;
    bool is_last = !report->is_preliminary;
    if (is_last) task->ticket = NULL;
    report->is_preliminary |= task->producer == PRODUCER_SKETCH;
    bool is_used = is_of_use(task, report);
    if (is_last && task->producer == PRODUCER_FIRST_TARGET) {
        task->document->needs_preparation = is_used && !task->document->has_asked_cache;
        task->document->has_asked_cache = true;
    }
    if (!is_used)
        report_free(report);
    else if (task->producer == PRODUCER_LINK)
        take_link(task, report);
    else
        take_analysis(task, report);
    if (is_last) drop_task(task->document, task->producer);
    scheduler_run(server);
}

static void on_compiling_headers(void *context) {
    struct task *task = context;
    struct server *server = task->server;
    if (task->progress) return;
    task->progress = is_follow_up(task->producer) ? &server->build_progress : &server->header_progress;
    progress_add_task(task->progress, &server->client, path_name(task->document->path));
}

static bool needs_analysis(const struct document *document) {
    bool awaits_first_command = document->is_resolving && !document->shown.report;
    return document_is_gpu_code(document) && document->state < DOCUMENT_ANSWERED && !awaits_first_command;
}

/* A client that pulls its diagnostics would see nothing of a sketch. */
static bool needs_sketch(const struct server *server, const struct document *document) {
    const struct task *analysis = document->tasks[PRODUCER_FIRST_TARGET];
    if (!analysis || !ticket_is_running(analysis->ticket) || server->client.can.pulls_diagnostics) return false;
    return !document->is_sketched && analysis->time < document->touched_at && analysis->time < document->outdated_at;
}

/* Returns false if the document needs nothing of that producer now. */
static bool find_urgency(const struct server *server, const struct document *document, enum producer producer,
                         bool is_in_focus, struct urgency *urgency) {
    *urgency = (struct urgency){is_in_focus ? PRIORITY_AWAITED : PRIORITY_OPEN_FILE, .recency = document->touched_at};
    switch (producer) {
    case PRODUCER_FIRST_TARGET:
        if (needs_analysis(document)) return true;
        /* A file that has no report yet goes before any preparation but that of the file in focus. */
        urgency->recency = 0;
        return document->needs_preparation;
    case PRODUCER_SKETCH:
        if (!is_in_focus || !needs_sketch(server, document)) return false;
        urgency->not_before_ms = document->tasks[PRODUCER_FIRST_TARGET]->started_ms + LONG_ANALYSIS_MS;
        return true;
    case PRODUCER_OTHER_TARGETS:
        urgency->priority = PRIORITY_OTHER_TARGETS;
        return document->state == DOCUMENT_ANSWERED;
    default:
        *urgency = (struct urgency){PRIORITY_LINK, document->touched_at, server->links_paused_until_ms};
        return document->state == DOCUMENT_CHECKED && document->shown.report->summary.is_whole;
    }
}

static void schedule(struct server *server, struct document *document, enum producer producer, bool is_in_focus) {
    struct urgency urgency;
    bool is_needed = find_urgency(server, document, producer, is_in_focus, &urgency) &&
                     document_is_gpu_code(document) && document_has_usable_text(document);
    struct task *task = document->tasks[producer];
    if (task && (is_needed || ticket_is_running(task->ticket))) {
        ticket_set_urgency(task->ticket, urgency);
    } else if (task) {
        drop_task(document, producer);
    } else if (is_needed) {
        task = document->tasks[producer] = must_calloc(sizeof *task);
        struct job_callbacks callbacks = {describe, on_report, on_compiling_headers, task};
        *task = (struct task){server, document, producer, .ticket = queue_submit(server->queue, urgency, callbacks)};
    }
}

static void refuse_unusable_text(struct server *server, struct document *document) {
    if (document_has_usable_text(document) || !needs_analysis(document) || document->tasks[PRODUCER_FIRST_TARGET])
        return;
    const char *message = document->lost_because
                              ? "this file was not checked: an edit could not be applied, so close it and open it again"
                              : "this file was not checked: it is larger than the limit of 16 MiB";
    slots_take_report(server, document, (struct result){report_of_failure(document->path, message), server->clock});
}

void scheduler_run(struct server *server) {
    uint64_t last_touch = 0;
    documents_each (document, &server->documents)
        if (document->touched_at > last_touch) last_touch = document->touched_at;
    documents_each (document, &server->documents) {
        if (settings_are_awaited(server)) break;
        refuse_unusable_text(server, document);
        if (document->may_need_link && document->state == DOCUMENT_LINKED && document->touched_at == last_touch)
            document->state = DOCUMENT_CHECKED;
        for (enum producer producer = 0; producer < PRODUCER_COUNT; producer++)
            schedule(server, document, producer, document->touched_at == last_touch);
    }
    if (!settings_are_awaited(server)) index_run(server);
    queue_run(server->queue);
}

static void pause_links(struct server *server) {
    server->links_paused_until_ms = uv_now(&server->loop) + LINK_PAUSE_MS;
}

void scheduler_outdate(struct server *server, struct document *document) {
    document->outdated_at = ++server->clock;
    if (document->state != DOCUMENT_OPENED) document->state = DOCUMENT_OUTDATED;
    document->is_sketched = false;
    index_set_document(server, document, NULL);
    if (document->inquiry && document->inquiry->target) pause_links(server);
    for (enum producer producer = 0; producer < PRODUCER_COUNT; producer++) {
        struct task *task = document->tasks[producer];
        if (!task || !task->ticket) continue;
        /* A running link is left alone, since the summaries that it makes serve the next one too. */
        if (!ticket_is_running(task->ticket))
            drop_task(document, producer);
        else if (producer != PRODUCER_LINK)
            ticket_mark_outdated(task->ticket);
    }
}

void scheduler_note_change(struct server *server, struct document *document, const char *path, enum change_site site) {
    for (enum producer producer = 0; producer < PRODUCER_COUNT; producer++) {
        struct task *task = document->tasks[producer];
        if (task && !string_list_has(&task->changed_meanwhile, path))
            array_push(&task->arena, &task->changed_meanwhile, arena_string(&task->arena, path));
    }
    const struct shared_answer *target = document->inquiry ? document->inquiry->target : NULL;
    if (!inputs_have(&document->link_inputs, path)) {
        if (!target || !inputs_have(&target->paths, path)) return;
        /* Linking every open file again at each key would cost far more than the edit itself. */
        document->may_need_link = true;
        if (site == CHANGED_IN_EDITOR && !document->slots[FOUND_BY_LINKING].report) return;
    }
    slots_withdraw_link(server, document);
    pause_links(server);
}

void scheduler_on_close(struct document *document) {
    for (enum producer producer = 0; producer < PRODUCER_COUNT; producer++) drop_task(document, producer);
}

void scheduler_start(struct server *server) {
    /* A worker runs its two passes side by side, and one more worker is kept for the file in focus. */
    unsigned workers = uv_available_parallelism() / 2 + 1;
    if (workers < FEWEST_FOREGROUND_WORKERS) workers = FEWEST_FOREGROUND_WORKERS;
    if (workers > MOST_FOREGROUND_WORKERS) workers = MOST_FOREGROUND_WORKERS;
    server->queue = queue_new(&server->loop, workers);
    server->header_progress.title = "xspaced: compiling headers";
    server->build_progress.title = "xspaced: checking the rest of the build";
    TAILQ_INIT(&server->fix_inquiries);
    TAILQ_INIT(&server->port_inquiries);
}

void scheduler_stop(struct server *server) {
    documents_each (document, &server->documents) scheduler_on_close(document);
    queue_close(server->queue);
}
