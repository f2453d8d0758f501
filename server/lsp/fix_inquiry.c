#include "server/lsp/fix_inquiry.h"

#include "server/lsp/baselined.h"
#include "server/workers/wire.h"
#include "support/path.h"

#include <stdlib.h>

/* A trial is one of the analyses that the vetting needs. */
struct trial {
    struct fix_inquiry *inquiry;
    const struct needed_analysis *needed;
    struct ticket *ticket; /* NULL once its report has come */
};

struct fix_inquiry {
    TAILQ_ENTRY(fix_inquiry) link;
    struct server *server;
    const struct query *query;
    struct arena arena;
    uint64_t id, report_time;
    struct inquiry *reply; /* the project's; NULL until it comes */
    fixable_list fixables;
    struct vetting *vetting;
    ARRAY(struct trial) trials; /* of the vetting's present round */
    size_t unfinished_trials;
    bool is_answered;
    struct fix_answer answer;
};

static void free_inquiry(struct fix_inquiry *inquiry) {
    TAILQ_REMOVE(&inquiry->server->fix_inquiries, inquiry, link);
    array_each (trial, &inquiry->trials)
        if (trial->ticket) ticket_cancel(trial->ticket);
    if (inquiry->vetting) vetting_release(inquiry->vetting);
    inquiry_free(inquiry->reply);
    arena_release(&inquiry->arena);
    free(inquiry);
}

static struct fix_inquiry *inquiry_for(const struct server *server, const struct query *query) {
    struct fix_inquiry *inquiry = TAILQ_FIRST(&server->fix_inquiries);
    while (inquiry && inquiry->query != query) inquiry = TAILQ_NEXT(inquiry, link);
    return inquiry;
}

void fix_inquiry_abandon(struct server *server, const struct query *query) {
    struct fix_inquiry *inquiry = inquiry_for(server, query);
    if (inquiry) free_inquiry(inquiry);
}

/* This may free the inquiry. */
static void finish(struct fix_inquiry *inquiry) {
    array_each (item, &inquiry->fixables) {
        const struct fixable *fixable = *item;
        if (fixable->why_left)
            client_log(&inquiry->server->client, MESSAGE_INFO, "%s: '%s' is not fixed: %s",
                       path_name(fixable->real_path), fixable->rule->name, fixable->why_left);
    }
    if (inquiry->vetting) inquiry->answer.all_fixed = vetting_result(inquiry->vetting);
    inquiry->is_answered = true;
    queries_settle(inquiry->server, inquiry->query->document);
}

static struct job describe(void *trial, struct arena *arena) {
    (void)arena;
    return ((const struct trial *)trial)->needed->job;
}

static void start_next_round(struct fix_inquiry *inquiry);

static void on_report(void *context, struct report *report) {
    struct trial *trial = context;
    if (report->is_preliminary) {
        report_free(report);
        return;
    }
    *trial->needed->report = report;
    trial->ticket = NULL;
    if (--trial->inquiry->unfinished_trials == 0) start_next_round(trial->inquiry);
}

/* This may free the inquiry. */
static void start_next_round(struct fix_inquiry *inquiry) {
    struct queue *queue = inquiry->server->queue;
    needed_analyses needed = inquiry->vetting ? vetting_next(inquiry->vetting) : (needed_analyses){0};
    inquiry->trials.count = 0;
    inquiry->unfinished_trials = needed.count;
    array_each (analysis, &needed)
        array_push(&inquiry->arena, &inquiry->trials, (struct trial){inquiry, analysis, NULL});
    array_each (trial, &inquiry->trials)
        trial->ticket = queue_submit(queue, (struct urgency){PRIORITY_FIX, .recency = inquiry->id},
                                     (struct job_callbacks){describe, on_report, .context = trial});
    if (!needed.count) finish(inquiry);
    queue_run(queue);
}

static void on_readers(void *context, struct inquiry *reply) {
    struct server *server = context;
    struct fix_inquiry *inquiry = TAILQ_FIRST(&server->fix_inquiries);
    while (inquiry && inquiry->id != reply->id) inquiry = TAILQ_NEXT(inquiry, link);
    if (!inquiry) {
        inquiry_free(reply);
        return;
    }
    inquiry->reply = reply;
    inquiry->answer.readers = reply->readers;
    if (inquiry->fixables.count) {
        struct landmarks landmarks = {reply->path, .workspace = &server->options.workspace};
        inquiry->vetting =
            vetting_new(&inquiry->arena, (struct vetting_input){inquiry->fixables, reply->readers,
                                                                .root = root_for_fixes(&inquiry->arena, landmarks)});
    }
    start_next_round(inquiry);
}

static bool has_safe_fix(const struct finding *finding) {
    array_each (fix, &finding->fixes)
        if (fix->safety != FIX_UNSAFE) return true;
    return false;
}

/* Returns the findings that `check --fix` would take. They keep a copy of the job, since the open texts may change
 * during the vetting. */
static fixable_list fixables_of(struct arena *arena, const struct server *server, const struct document *document) {
    fixable_list fixables = {0};
    const struct report *report = document->shown.report;
    struct analysis_request borrowed = request_for_document(arena, &server->documents, document);
    if (!report_is_sound(report) || is_about_library(&borrowed, server->root ? server->root : "/")) return fixables;
    const struct job *job =
        wire_copy_job(arena, (struct job){.request = borrowed,
                                          .link.other_sources = inquiry_other_sources(document->inquiry, arena)});
    struct places places = places_of(server, document, report);
    const bool *is_baselined = baselined_findings(&places, document_baseline(document));
    array_each (finding, &report->findings) {
        if (!has_safe_fix(finding) || is_baselined[finding - report->findings.items]) continue;
        array_push(arena, &fixables, fixable_of(arena, report, finding));
        (*array_last(&fixables))->job = job;
    }
    places_release(&places);
    return fixables;
}

const struct fix_answer *fix_inquiry_answer(struct server *server, const struct query *query, const string_list *files,
                                            bool wants_all_fixed) {
    static const struct fix_answer nothing;
    const struct document *document = query->document;
    struct fix_inquiry *inquiry = inquiry_for(server, query);
    if (inquiry && inquiry->report_time == document->shown.time) return inquiry->is_answered ? &inquiry->answer : NULL;
    fix_inquiry_abandon(server, query);

    inquiry = must_calloc(sizeof *inquiry);
    *inquiry = (struct fix_inquiry){
        .server = server, .query = query, .id = ++server->clock, .report_time = document->shown.time};
    TAILQ_INSERT_TAIL(&server->fix_inquiries, inquiry, link);
    if (wants_all_fixed && document->shown.report) inquiry->fixables = fixables_of(&inquiry->arena, server, document);
    string_list wanted = files_of_safe_fixes(&inquiry->arena, &inquiry->fixables);
    array_each (file, files) array_push(&inquiry->arena, &wanted, *file);
    if (!wanted.count) {
        free_inquiry(inquiry);
        return &nothing;
    }
    resolver_ask(server->resolver, document->path, &wanted, inquiry->id, on_readers);
    return NULL;
}
