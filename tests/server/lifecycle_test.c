/* The order of messages, and the answer to each kind of wrong one. */
#include "tests/harness/editing.h"

#include <signal.h>
#include <unistd.h>

static json_int_t error_of(struct session *session, const char *method, json_t *params) {
    return json_integer_value(
        json_at(session_await_reply(session, session_ask(session, method, params)), "error.code"));
}

static void requests_are_refused_outside_the_session(void **state) {
    struct session *session = *state;
    session_launch(session);
    editor_open(session, "early.cu", "");
    assert_int_equal(error_of(session, "textDocument/hover", about_position(session, "early.cu", 0, 0)), -32002);
    assert_int_equal(error_of(session, "shutdown", NULL), -32002);
    assert_int_equal(error_of(session, "initialize", session_json(session, "[]")), -32602);
    json_t *params = session_json(session, "{'processId':null,'rootUri':null,'capabilities':{}}");
    assert_json(session, json_at(session_request(session, "initialize", params), "capabilities.positionEncoding"),
                "'utf-16'");
    assert_int_equal(error_of(session, "initialize", params), -32600);
    assert_json(session, session_request(session, "xspaced/spaces", about_document(session, "early.cu")), "null");
    session_request(session, "shutdown", NULL);
    editor_open(session, "late.cu", "");
    assert_int_equal(error_of(session, "shutdown", NULL), -32600);
    session_notify(session, "exit", NULL);
    assert_null(session_receive(session));
    assert_int_equal(session_await_exit(session), 0);
    assert_int_equal(json_array_size(session->received), session->last_id);
}

static void the_exit_status_tells_whether_shutdown_came_first(void **state) {
    struct session *session = *state;
    session_launch(session);
    session_notify(session, "exit", NULL);
    assert_int_equal(session_await_exit(session), 1);
    for (int status = 0; status <= 1; status++) {
        session_start(session, "{}");
        int last = session_ask(session, status == 0 ? "shutdown" : "$/unknown", NULL);
        close(session->to_server);
        session->to_server = -1;
        session_await_reply(session, last);
        assert_int_equal(session_await_exit(session), status);
    }
}

static void expect_error(struct session *session, struct text body, const char *id, int code) {
    session_send_frame(session, body);
    json_t *reply = session_receive(session);
    assert_json(session, json_at(reply, "id"), "%s", id);
    assert_int_equal(json_integer_value(json_at(reply, "error.code")), code);
}

static void each_bad_message_has_its_error_and_the_session_goes_on(void **state) {
    struct session *session = *state;
    session_start(session, "{}");
    expect_error(session, TEXT("{\"id\":"), "null", -32700);
    expect_error(session, TEXT("\xFF\0"), "null", -32700);
    expect_error(session, TEXT("[]"), "null", -32600);
    expect_error(session, TEXT("{\"id\":{},\"method\":\"shutdown\"}"), "null", -32600);
    expect_error(session, TEXT("{\"id\":0,\"method\":\"$/unknown\"}"), "0", -32601);
    expect_error(session, TEXT("{\"id\":\"1\",\"method\":\"shutdown\\u0000\"}"), "'1'", -32601);
    expect_error(session, TEXT("{\"id\":-5,\"method\":\"textDocument/hover\"}"), "-5", -32602);
    session_send_frame(session, TEXT("{\"id\":99,\"result\":null}"));
    session_send_frame(session, TEXT("{\"method\":\"unknown\"}"));
    session_notify(session, "$/cancelRequest", session_json(session, "{'id':1}"));
    expect_error(session, TEXT("{\"id\":100,\"method\":\"xspaced/explain\",\"params\":{\"rule\":\"x\"}}"), "100",
                 -32602);
    session_stop(session);
}

static void no_method_trusts_its_parameters(void **state) {
    static const char *const requests[] = {"textDocument/hover", "textDocument/inlayHint", "textDocument/codeAction"};
    static const char *const notifications[] = {"initialized",
                                                "$/cancelRequest",
                                                "textDocument/didOpen",
                                                "textDocument/didChange",
                                                "textDocument/didSave",
                                                "textDocument/didClose",
                                                "workspace/didChangeConfiguration",
                                                "workspace/didChangeWatchedFiles"};
    static const char *const shapes[] = {
        "null",
        "7",
        "[]",
        "{'textDocument':7,'settings':{'xspaced':7}}",
        "{'textDocument':{'uri':7,'text':''}}",
        "{'textDocument':{'uri':'a\\u0000','text':''}}",
        "{'textDocument':{'uri':'file:///%zz','text':'','version':'x'},'contentChanges':[7],'position':[],'range':7}",
        "{'textDocument':{'uri':''},'position':{'line':-1,'character':0},'range':{'start':{'line':'0'}}}"};
    struct session *session = *state;
    session_start(session, "{'textDocument':7,'general':{'positionEncodings':[7]}}");
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        json_t *params = session_json(session, "%s", shapes[shape]);
        for (size_t index = 0; index < COUNT_OF(notifications); index++)
            session_notify(session, notifications[index], params);
        for (size_t index = 0; index < COUNT_OF(requests); index++)
            assert_int_equal(error_of(session, requests[index], params), -32602);
    }
    session_stop(session);
}

static void a_frame_may_arrive_a_byte_at_a_time(void **state) {
    struct session *session = *state;
    session_start(session, "{}");
    for (const char *at = "Content-Length: 30\r\n\r\n{\"id\":\"é\",\"method\":\"unknown\"}"; *at; at++) {
        session_send_bytes(session, (struct text){at, 1});
        usleep(500);
    }
    assert_json(session, json_at(session_receive(session), "id"), "'é'");
    session_stop(session);
}

static void it_ends_with_the_editors_process(void **state) {
    struct session *session = *state;
    pid_t editor = fork();
    if (editor == 0) {
        sleep(PATIENCE_MS / 1000);
        _exit(0);
    }
    session_launch(session);
    session_request(session, "initialize", session_json(session, "{'processId':%d,'capabilities':{}}", editor));
    session_drain(session);
    kill(editor, SIGKILL);
    await_exit(editor);
    assert_int_equal(session_await_exit(session), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(requests_are_refused_outside_the_session),
        session_test(the_exit_status_tells_whether_shutdown_came_first),
        session_test(each_bad_message_has_its_error_and_the_session_goes_on),
        session_test(no_method_trusts_its_parameters),
        session_test(a_frame_may_arrive_a_byte_at_a_time),
        session_test(it_ends_with_the_editors_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
