#include "server/lsp/settings.h"

#include "server/lsp/index_sources.h"
#include "server/lsp/scheduler.h"
#include "server/lsp/upkeep.h"

enum { FIRST_ANSWER_PATIENCE_MS = 1000 };

/* `section` is anything but an object if the editor has no settings. */
static void apply(struct server *server, json_t *section) {
    json_t *merged = json_object();
    json_object_update(merged, server->settings.initial);
    json_object_update(merged, section);
    buffer_release(&server->settings.json);
    json_write(&server->settings.json, merged);
    resolver_set_editor_settings(server->resolver, buffer_string(&server->settings.json), server->root);
    index_list_again(server);
    json_decref(merged);
    documents_each (document, &server->documents) upkeep_resolve(server, document);
}

void settings_start(struct server *server, json_t *initialization_options) {
    json_t *section = json_object_get(initialization_options, "xspaced");
    server->settings.initial = json_incref(section ? section : initialization_options);
    uv_timer_init(&server->loop, &server->settings.wait);
    server->settings.wait.data = server;
    apply(server, NULL);
}

void settings_stop(struct server *server) {
    json_decref(server->settings.initial);
    buffer_release(&server->settings.json);
    uv_close((uv_handle_t *)&server->settings.wait, NULL);
}

static void ask(struct server *server) {
    server->settings.request = client_request(&server->client, "workspace/configuration",
                                              json_pack("{s[{ss}]}", "items", "section", "xspaced"));
}

static void on_patience_lost(uv_timer_t *timer) { scheduler_run(timer->data); }

void settings_on_initialized(struct server *server, json_t *params) {
    (void)params;
    if (!server->client.can.configuration) return;
    ask(server);
    uv_timer_start(&server->settings.wait, on_patience_lost, FIRST_ANSWER_PATIENCE_MS, 0);
}

void settings_on_changed(struct server *server, json_t *params) {
    json_t *section = json_at(params, "settings.xspaced");
    if (section) {
        apply(server, section);
    } else if (server->client.can.configuration) {
        ask(server);
    }
}

void settings_on_response(struct server *server, const struct rpc_message *response) {
    if (!server->settings.request || json_integer_value(response->id) != server->settings.request) return;
    server->settings.request = 0;
    uv_timer_stop(&server->settings.wait);
    if (response->result) apply(server, json_array_get(response->result, 0));
}

bool settings_are_awaited(const struct server *server) {
    return uv_is_active((const uv_handle_t *)&server->settings.wait);
}
