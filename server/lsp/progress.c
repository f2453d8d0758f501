#include "server/lsp/progress.h"

#include <stdlib.h>

static json_t *token_json(const struct progress *progress) {
    return json_sprintf("%s/%u", progress->title, progress->token);
}

static void send_progress(const struct progress *progress, struct client *client, json_t *value) {
    client_notify(client, "$/progress", json_pack("{so so}", "token", token_json(progress), "value", value));
}

void progress_add_task(struct progress *progress, struct client *client, const char *subject) {
    if (progress->tasks++ > 0 || !client->can.work_done_progress) return;
    progress->token++;
    progress->subject = must_strdup(subject);
    progress->request =
        client_request(client, "window/workDoneProgress/create", json_pack("{so}", "token", token_json(progress)));
}

void progress_report(struct progress *progress, struct client *client, size_t done, size_t total) {
    unsigned percentage = (unsigned)(100 * done / total);
    if (!progress->has_begun || percentage == progress->percentage) return;
    progress->percentage = percentage;
    send_progress(progress, client,
                  json_pack("{ss so si}", "kind", "report", "message", json_sprintf("%zu of %zu", done, total),
                            "percentage", (int)percentage));
}

void progress_end_task(struct progress *progress, struct client *client) {
    if (--progress->tasks > 0) return;
    if (progress->has_begun) send_progress(progress, client, json_pack("{ss}", "kind", "end"));
    free(progress->subject);
    *progress =
        (struct progress){progress->title, .token = progress->token, .has_percentage = progress->has_percentage};
}

void progress_on_response(struct progress *progress, struct client *client, const struct rpc_message *response) {
    if (!progress->request || json_integer_value(response->id) != progress->request) return;
    progress->request = 0;
    progress->has_begun = response->result != NULL;
    if (!progress->has_begun) return;
    send_progress(progress, client,
                  json_pack("{ss ss so so*}", "kind", "begin", "title", progress->title, "message",
                            json_without_links(progress->subject), "percentage",
                            progress->has_percentage ? json_integer(0) : NULL));
}
