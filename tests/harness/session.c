#include "tests/harness/session.h"

#include "support/disk.h"
#include "support/path.h"
#include "support/uri.h"

#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char usual_capabilities[] =
    "{'textDocument':{'hover':{'contentFormat':['markdown']},'publishDiagnostics':{'relatedInformation':true},"
    "'codeAction':{'codeActionLiteralSupport':{}}},'experimental':{'xspacedAnalysed':true}}";

int session_setup(void **state) {
    signal(SIGPIPE, SIG_IGN);
    struct session *session = *state = must_calloc(sizeof *session);
    *session = (struct session){.configuration = "null",
                                .to_server = -1,
                                .from_server = -1,
                                .received = json_array(),
                                .published = json_object(),
                                .replies = json_object(),
                                .kept = json_array()};
    const char *base = getenv("TMPDIR");
    char *folder = arena_format(&session->arena, "%s/xspaced-test-XXXXXX", base ? base : "/tmp");
    if (!mkdtemp(folder)) return -1;
    /* One level down, so that the search for a database meets no other test's folder. */
    session->folder = path_resolve(&session->arena, disk_real_path(&session->arena, folder), "project");
    return mkdir(session->folder, S_IRWXU);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

int session_teardown(void **state) {
    struct session *session = *state;
    if (session->pid) {
        kill(session->pid, SIGKILL);
        session_await_exit(session);
    }
    nftw(path_parent(&session->arena, session->folder), remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    json_decref(session->received);
    json_decref(session->published);
    json_decref(session->replies);
    json_decref(session->kept);
    frame_reader_release(&session->reader);
    arena_release(&session->arena);
    free(session);
    return 0;
}

const char *session_path(struct session *session, const char *name) {
    return path_resolve(&session->arena, session->folder, name);
}

const char *session_uri(struct session *session, const char *name) {
    return strchr(name, ':') ? name : uri_from_path(&session->arena, session_path(session, name));
}

static void make_folders(struct arena *arena, const char *path) {
    if (access(path, F_OK) == 0) return;
    make_folders(arena, path_parent(arena, path));
    mkdir(path, S_IRWXU);
}

void session_write(struct session *session, const char *name, const char *text) {
    const char *path = session_path(session, name);
    make_folders(&session->arena, path_parent(&session->arena, path));
    FILE *file = fopen(path, "we");
    if (!file || fputs(text, file) < 0) fail_msg("cannot write %s", path);
    if (file) fclose(file);
}

static json_t *keep(struct session *session, json_t *value) {
    json_array_append_new(session->kept, value);
    return value;
}

json_t *session_json(struct session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(&session->arena, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!value) fail_msg("not JSON: %s", text);
    return keep(session, value);
}

const char *session_dump(struct session *session, const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    const char *copy = arena_string(&session->arena, text ? text : "(absent)");
    free(text);
    return copy;
}

void session_launch(struct session *session) {
    int input[2], output[2];
    assert_int_equal(pipe2(input, O_CLOEXEC), 0);
    assert_int_equal(pipe2(output, O_CLOEXEC), 0);
    struct launch launch = {session->folder, input[0], output[1], .variables = session->variables};
    array_push(&session->arena, &launch.arguments, "--stdio");
    array_push(&session->arena, &launch.arguments, "--no-toolkit");
    session->pid = launch_xspaced(&launch);
    close(input[0]);
    close(output[1]);
    session->to_server = input[1];
    session->from_server = output[0];
    session->last_id = 0;
    json_object_clear(session->replies);
}

json_t *session_start(struct session *session, const char *capabilities) {
    session_launch(session);
    json_t *params = session_json(session, "{'processId':null,'rootUri':'%s','capabilities':%s}",
                                  session_uri(session, "."), capabilities);
    json_t *result = session_request(session, "initialize", params);
    session_notify(session, "initialized", session_json(session, "{}"));
    return json_object_get(result, "capabilities");
}

void session_stop(struct session *session) {
    assert_json(session, session_request(session, "shutdown", NULL), "null");
    for (int id = 1; id <= session->last_id; id++)
        if (!json_object_get(session->replies, arena_format(&session->arena, "%d", id))) fail_msg("no reply to %d", id);
    session_notify(session, "exit", NULL);
    assert_null(session_receive(session));
    assert_int_equal(session_await_exit(session), 0);
}

int session_await_exit(struct session *session) {
    int status = await_exit(session->pid);
    close(session->to_server);
    close(session->from_server);
    session->pid = 0;
    session->to_server = session->from_server = -1;
    return status;
}

void session_send_bytes(struct session *session, struct text bytes) {
    assert_int_equal(write(session->to_server, bytes.bytes, bytes.length), bytes.length);
}

void session_send_frame(struct session *session, struct text body) {
    struct buffer frame = {0};
    frame_write(&frame, body);
    session_send_bytes(session, (struct text){frame.bytes, frame.length});
    buffer_release(&frame);
}

static void send_message(struct session *session, json_t *message) {
    struct buffer body = {0};
    assert_true(json_write(&body, message));
    session_send_frame(session, (struct text){body.bytes, body.length});
    buffer_release(&body);
    json_decref(message);
}

void session_notify(struct session *session, const char *method, json_t *params) {
    send_message(session, json_pack("{ss ss sO*}", "jsonrpc", "2.0", "method", method, "params", params));
}

int session_ask(struct session *session, const char *method, json_t *params) {
    int id = ++session->last_id;
    send_message(session, json_pack("{ss si ss sO*}", "jsonrpc", "2.0", "id", id, "method", method, "params", params));
    return id;
}

static void note_reply(struct session *session, json_t *message) {
    json_t *id = json_object_get(message, "id");
    assert_non_null(id);
    assert_true(!json_object_get(message, "result") != !json_object_get(message, "error"));
    const char *key = session_dump(session, id);
    if (!json_is_null(id) && json_object_get(session->replies, key)) fail_msg("a second reply to %s", key);
    json_object_set(session->replies, key, message);
}

static void note(struct session *session, json_t *message) {
    json_array_append_new(session->received, message);
    assert_true(json_is_word(json_object_get(message, "jsonrpc"), "2.0"));
    json_t *method = json_object_get(message, "method"), *id = json_object_get(message, "id");
    if (!method) note_reply(session, message);
    if (json_is_word(method, "textDocument/publishDiagnostics"))
        json_object_set(session->published, json_c_string(json_at(message, "params.uri")), json_at(message, "params"));
    if (!method || !id) return;
    bool wants_settings = json_is_word(method, "workspace/configuration");
    json_t *result = wants_settings ? session_json(session, "[%s]", session->configuration) : json_null();
    send_message(session, json_pack("{ss sO sO}", "jsonrpc", "2.0", "id", id, "result", result));
}

json_t *session_receive(struct session *session) {
    struct text body;
    while (!frame_reader_next(&session->reader, &body)) {
        assert_null(session->reader.error);
        struct pollfd output = {.fd = session->from_server, .events = POLLIN};
        if (poll(&output, 1, PATIENCE_MS) != 1) fail_msg("the server says nothing");
        char bytes[65536];
        ssize_t count = read(session->from_server, bytes, sizeof bytes);
        if (count <= 0) return NULL;
        frame_reader_add(&session->reader, bytes, (size_t)count);
    }
    json_t *message = json_loadb(body.bytes, body.length, JSON_ALLOW_NUL, NULL);
    assert_non_null(message);
    note(session, message);
    return message;
}

json_t *session_await_reply(struct session *session, int id) {
    const char *key = arena_format(&session->arena, "%d", id);
    while (!json_object_get(session->replies, key)) assert_non_null(session_receive(session));
    return json_object_get(session->replies, key);
}

json_t *session_request(struct session *session, const char *method, json_t *params) {
    json_t *reply = session_await_reply(session, session_ask(session, method, params));
    if (!json_object_get(reply, "result")) fail_msg("%s failed: %s", method, session_dump(session, reply));
    return json_object_get(reply, "result");
}

void session_drain(struct session *session) { session_await_reply(session, session_ask(session, "$/drain", NULL)); }

json_t *session_seen(struct session *session, const char *method) {
    json_t *seen = keep(session, json_array()), *message = NULL;
    size_t index = 0;
    json_array_foreach (session->received, index, message) {
        json_t *params = json_object_get(message, "params");
        if (json_is_word(json_object_get(message, "method"), method))
            json_array_append(seen, params ? params : json_null());
    }
    return seen;
}

json_t *session_await_nth(struct session *session, const char *method, size_t nth) {
    while (json_array_size(session_seen(session, method)) < nth) assert_non_null(session_receive(session));
    return json_array_get(session_seen(session, method), nth - 1);
}
