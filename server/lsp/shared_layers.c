#include "server/lsp/shared_layers.h"

#include "server/lsp/scheduler.h"
#include "server/workers/wire.h"

void shared_layers_add(struct shared_layers *layers, const struct listing *listing) {
    array_each (prefix, &listing->common_prefixes)
        if (map_first_sight(&layers->arena, &layers->seen, &prefix->key, sizeof prefix->key))
            array_push(&layers->arena, &layers->jobs,
                       wire_copy_job(&layers->arena, (struct job){JOB_LAYERS, .request = prefix->request}));
}

static struct job describe(void *context, struct arena *arena) {
    (void)arena;
    const struct shared_layers *layers = &((struct server *)context)->index.shared_layers;
    return *layers->jobs.items[layers->finished_count];
}

static void on_compiling_headers(void *context) {
    struct server *server = context;
    struct shared_layers *layers = &server->index.shared_layers;
    if (!layers->shows_progress)
        progress_add_task(&server->header_progress, &server->client, "the project's common headers");
    layers->shows_progress = true;
}

static void end_job(struct server *server) {
    struct shared_layers *layers = &server->index.shared_layers;
    if (layers->shows_progress) progress_end_task(&server->header_progress, &server->client);
    layers->shows_progress = false;
    layers->ticket = NULL;
    layers->finished_count++;
    server->index.has_news = true;
}

/* A failure is not shown: the file that needs the layer will meet it again, and say so. */
static void on_report(void *context, struct report *report) {
    struct server *server = context;
    if (!report->is_preliminary) end_job(server);
    report_free(report);
    scheduler_run(server);
}

void shared_layers_run(struct server *server, struct urgency urgency) {
    struct shared_layers *layers = &server->index.shared_layers;
    if (layers->ticket)
        ticket_set_urgency(layers->ticket, urgency);
    else if (layers->finished_count < layers->jobs.count)
        layers->ticket = queue_submit(server->queue, urgency,
                                      (struct job_callbacks){describe, on_report, on_compiling_headers, server});
}

void shared_layers_stop(struct server *server) {
    struct shared_layers *layers = &server->index.shared_layers;
    if (layers->ticket) {
        ticket_cancel(layers->ticket);
        end_job(server);
    }
    arena_release(&layers->arena);
}
