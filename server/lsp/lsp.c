/* This file runs the session from `initialize` to `exit`, and says which part handles each message. */
#include "server/lsp/lsp.h"

#include "server/lsp/call_hierarchy.h"
#include "server/lsp/code_lens.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/explain.h"
#include "server/lsp/port.h"
#include "server/lsp/scheduler.h"
#include "server/lsp/settings.h"
#include "server/lsp/sync.h"
#include "server/lsp/upkeep.h"
#include "support/path.h"
#include "support/uri.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PARENT_POLL_MS = 3000 };

static void start_running(struct server *server, json_t *initialization_options) {
    server->phase = PHASE_RUNNING;
    TAILQ_INIT(&server->documents);
    TAILQ_INIT(&server->queries);
    server->unsent_headers = json_object();
    scheduler_start(server);
    upkeep_start(server);
    index_start(server);
    code_lenses_start(server);
    settings_start(server, initialization_options);
}

static void stop_running(struct server *server) {
    if (server->phase != PHASE_RUNNING) return;
    server->phase = PHASE_SHUT_DOWN;
    queries_cancel_all(server);
    settings_stop(server);
    upkeep_stop(server);
    index_stop(server);
    code_lenses_stop(server);
    scheduler_stop(server);
    for (struct document *document = TAILQ_FIRST(&server->documents), *next; document; document = next) {
        next = TAILQ_NEXT(document, link);
        document_free(document);
    }
    json_decref(server->unsent_headers);
}

/* Closes every handle, after which the loop ends. */
static void end_session(struct server *server) {
    stop_running(server);
    transport_close(&server->client.transport);
    uv_close((uv_handle_t *)&server->parent_watch, NULL);
    for (size_t index = 0; index < COUNT_OF(server->signals); index++)
        uv_close((uv_handle_t *)&server->signals[index], NULL);
}

static bool process_exists(pid_t pid) { return kill(pid, 0) == 0 || errno == EPERM; }

static void on_parent_poll(uv_timer_t *timer) {
    struct server *server = timer->data;
    if (!process_exists(server->parent)) end_session(server);
}

/* From inside a container the editor's process cannot be seen, and then only the end of input tells. */
static void watch_parent(struct server *server, const json_t *process_id) {
    json_int_t pid = json_integer_value(process_id);
    if (pid <= 0 || pid > INT_MAX || !process_exists((pid_t)pid)) return;
    server->parent = (pid_t)pid;
    uv_timer_start(&server->parent_watch, on_parent_poll, PARENT_POLL_MS, PARENT_POLL_MS);
}

static const char *workspace_root(struct arena *arena, const json_t *params) {
    const char *uri = json_c_string(json_object_get(params, "rootUri"));
    if (!uri)
        uri = json_c_string(json_object_get(json_array_get(json_object_get(params, "workspaceFolders"), 0), "uri"));
    return uri ? uri_to_path(arena, uri) : NULL;
}

static string_list workspace_folders(struct arena *arena, const json_t *params, const char *root) {
    string_list folders = {0};
    if (root) array_push(arena, &folders, path_resolve(arena, "/", root));
    size_t index;
    json_t *folder;
    json_array_foreach (json_object_get(params, "workspaceFolders"), index, folder) {
        const char *uri = json_c_string(json_object_get(folder, "uri")), *path = uri ? uri_to_path(arena, uri) : NULL;
        if (path) array_push(arena, &folders, path_resolve(arena, "/", path));
    }
    return folders;
}

static json_t *server_capabilities(const struct capabilities *can) {
    enum { INCREMENTAL_SYNC = 2 };
    json_t *offer = json_pack("{ss s{sb si sb} sb sb s{sb sb}}", "positionEncoding",
                              can->encoding == ENCODING_UTF8 ? "utf-8" : "utf-16", "textDocumentSync", "openClose",
                              true, "change", INCREMENTAL_SYNC, "save", true, "hoverProvider", true,
                              "inlayHintProvider", true, "experimental", "xspacedSpaces", true, "xspacedExplain", true);
    json_object_set_new(offer, "callHierarchyProvider", json_true());
    json_object_set_new(offer, "codeLensProvider", json_object());
    if (can->code_action_literals)
        json_object_set_new(offer, "codeActionProvider",
                            json_pack("{s[sss]}", "codeActionKinds", "quickfix", PORT_KIND, FIX_ALL_KIND));
    if (can->pulls_diagnostics)
        json_object_set_new(offer, "diagnosticProvider",
                            json_pack("{ss sb sb}", "identifier", "xspaced", "interFileDependencies", true,
                                      "workspaceDiagnostics", true));
    return offer;
}

static void on_initialize(struct server *server, json_t *id, json_t *params) {
    struct client *client = &server->client;
    if (server->phase != PHASE_UNINITIALIZED) {
        client_refuse(client, id, RPC_INVALID_REQUEST, "the server is already initialized");
        return;
    }
    if (!json_is_object(params)) {
        client_refuse(client, id, RPC_INVALID_PARAMS, "params must be an object");
        return;
    }
    client->can = capabilities_read(json_object_get(params, "capabilities"));
    client->wants_analysed = json_is_true(json_at(params, "capabilities.experimental.xspacedAnalysed"));
    client->can_save = json_is_true(json_at(params, "capabilities.experimental.xspacedSave"));
    client->can_show_ports = json_is_true(json_at(params, "capabilities.experimental.xspacedPort"));
    client_reply(client, id,
                 json_pack("{so s{ss ss}}", "capabilities", server_capabilities(&client->can), "serverInfo", "name",
                           "xspaced", "version", XSPACED_VERSION));
    server->root = workspace_root(&server->arena, params);
    server->options.workspace = workspace_folders(&server->arena, params, server->root);
    watch_parent(server, json_object_get(params, "processId"));
    start_running(server, json_object_get(params, "initializationOptions"));
}

static void on_shutdown(struct server *server, json_t *id, json_t *params) {
    (void)params;
    stop_running(server);
    server->exit_status = 0;
    client_reply(&server->client, id, json_null());
}

static const struct {
    const char *method;
    void (*handle)(struct server *server, json_t *id, json_t *params);
    const struct query_type *query;
} requests[] = {
    {"callHierarchy/incomingCalls", .handle = hierarchy_on_incoming},
    {"callHierarchy/outgoingCalls", .handle = hierarchy_on_outgoing},
    {"initialize", .handle = on_initialize},
    {"shutdown", .handle = on_shutdown},
    {"textDocument/codeAction", .query = &code_action_query},
    {"textDocument/codeLens", .query = &code_lens_query},
    {"textDocument/diagnostic", .query = &diagnostic_query},
    {"textDocument/hover", .query = &hover_query},
    {"textDocument/inlayHint", .query = &inlay_hint_query},
    {"textDocument/prepareCallHierarchy", .query = &prepare_hierarchy_query},
    {"workspace/diagnostic", .handle = diagnostics_on_workspace_pull},
    {"xspaced/callGraph", .query = &call_graph_query},
    {"xspaced/explain", .handle = explain_on_request},
    {"xspaced/port", .query = &port_request_query},
    {"xspaced/spaces", .query = &spaces_query},
};

static const struct {
    const char *method;
    void (*handle)(struct server *server, json_t *params);
} notifications[] = {
    {"$/cancelRequest", queries_on_cancel},
    {"initialized", settings_on_initialized},
    {"textDocument/didChange", sync_on_change},
    {"textDocument/didClose", sync_on_close},
    {"textDocument/didOpen", sync_on_open},
    {"textDocument/didSave", upkeep_on_files_saved},
    {"workspace/didChangeConfiguration", settings_on_changed},
    {"workspace/didChangeWatchedFiles", upkeep_on_files_saved},
};

static void on_request(struct server *server, const struct rpc_message *message) {
    if (server->phase == PHASE_SHUT_DOWN) {
        client_refuse(&server->client, message->id, RPC_INVALID_REQUEST, "the server has been shut down");
        return;
    }
    if (server->phase == PHASE_UNINITIALIZED && !equals(message->method, "initialize")) {
        client_refuse(&server->client, message->id, RPC_SERVER_NOT_INITIALIZED, "the server is not initialized");
        return;
    }
    for (size_t index = 0; index < COUNT_OF(requests); index++) {
        if (!equals(requests[index].method, message->method)) continue;
        if (requests[index].query) {
            queries_ask(server, requests[index].query, message->id, message->params);
        } else {
            requests[index].handle(server, message->id, message->params);
        }
        return;
    }
    client_refuse(&server->client, message->id, RPC_METHOD_NOT_FOUND, "xspaced has no such method");
}

static void on_notification(struct server *server, const struct rpc_message *message) {
    if (equals(message->method, "exit")) end_session(server);
    if (server->phase != PHASE_RUNNING) return;
    for (size_t index = 0; index < COUNT_OF(notifications); index++)
        if (equals(notifications[index].method, message->method)) notifications[index].handle(server, message->params);
}

static void on_response(struct server *server, const struct rpc_message *message) {
    if (server->phase != PHASE_RUNNING) return;
    settings_on_response(server, message);
    progress_on_response(&server->header_progress, &server->client, message);
    progress_on_response(&server->build_progress, &server->client, message);
    progress_on_response(&server->index.progress, &server->client, message);
}

static void on_frame(void *context, struct text body) {
    struct server *server = context;
    struct rpc_message message;
    rpc_read(body, &message);
    switch (message.kind) {
    case RPC_MALFORMED: client_refuse(&server->client, message.id, message.error, message.cause); break;
    case RPC_REQUEST: on_request(server, &message); break;
    case RPC_NOTIFICATION: on_notification(server, &message); break;
    case RPC_RESPONSE: on_response(server, &message); break;
    }
    rpc_release(&message);
}

/* Edits that arrive together are analysed together. */
static void on_lull(void *context) {
    struct server *server = context;
    if (server->phase == PHASE_RUNNING) scheduler_run(server);
}

static void on_transport_end(void *context, const char *fault) {
    struct server *server = context;
    if (fault) {
        fprintf(stderr, "xspaced: cannot go on: %s\n", fault);
        server->exit_status = 1;
    }
    end_session(server);
}

static void on_signal(uv_signal_t *handle, int signal) {
    (void)signal;
    end_session(handle->data);
}

static void start_session(struct server *server) {
    static const int signals[COUNT_OF(server->signals)] = {SIGHUP, SIGINT, SIGTERM};
    signal(SIGPIPE, SIG_IGN);
    for (size_t index = 0; index < COUNT_OF(signals); index++) {
        uv_signal_init(&server->loop, &server->signals[index]);
        server->signals[index].data = server;
        uv_signal_start(&server->signals[index], on_signal, signals[index]);
    }
    uv_timer_init(&server->loop, &server->parent_watch);
    server->parent_watch.data = server;
    transport_start(&server->client.transport, &server->loop,
                    (struct transport_callbacks){on_frame, on_lull, on_transport_end, server});
}

int lsp_serve(const struct project_options *options) {
    if (isatty(STDIN_FILENO))
        fputs("xspaced: waiting for an editor to speak LSP on standard input; see 'xspaced --help'\n", stderr);
    struct server server = {.options = *options, .exit_status = 1};
    server.options.directory = NULL;
    transport_claim_streams(&server.client.transport);
    int error = uv_loop_init(&server.loop);
    if (error) {
        fprintf(stderr, "xspaced: cannot start: %s\n", uv_strerror(error));
        return 1;
    }
    start_session(&server);
    uv_run(&server.loop, UV_RUN_DEFAULT);
    uv_loop_close(&server.loop);
    transport_release(&server.client.transport);
    arena_release(&server.arena);
    return server.exit_status;
}
