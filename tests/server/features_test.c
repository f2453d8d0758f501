/* What an editor shows for one open file. */
#include "support/file.h"
#include "support/uri.h"
#include "tests/harness/editing.h"

#include <signal.h>

#define WRONG_CALL "host-call-in-device-code"

static const char faulty[] = "int seed() { return 1; }\n"
                             "__global__ void fill(int *out) {\n"
                             "    *out = seed();\n"
                             "}\n";
static const struct edit_range start_of_file = {0, 0, 0, 0}, whole_file = {0, 0, 99, 0}, at_call = {2, 12, 2, 12};

static const char *hover_text(struct session *session, const char *name, int line, int character) {
    json_t *hover = session_request(session, "textDocument/hover", about_position(session, name, line, character));
    return json_string_value(json_at(hover, "contents.value"));
}

static void a_squiggle_comes_and_goes_with_its_version(void **state) {
    struct session *session = *state;
    assert_null(json_at(session_start(session, usual_capabilities), "diagnosticProvider"));
    const char *uri = arena_format(&session->arena, "file://%s/a+b%%c3%%a9.cu", session->folder);
    editor_open(session, uri, faulty);
    json_t *diagnostic = json_array_get(editor_checked(session, uri), 0);
    assert_json(session, json_at(diagnostic, "range"),
                "{'start':{'line':2,'character':11},'end':{'line':2,'character':15}}");
    assert_json(session, json_at(diagnostic, "severity"), "1");
    assert_contains(session_dump(session, json_at(diagnostic, "relatedInformation")), uri);
    assert_null(json_at(diagnostic, "codeDescription"));

    editor_edit(session, "a+bé.cu", 7, start_of_file, "__device__ ");
    assert_checked(session, uri, "");
    assert_json(session, json_at(json_object_get(session->published, uri), "version"), "7");
    assert_json(session, session_await_nth(session, "xspaced/analysed", 2), "{'uri':'%s','version':7}", uri);
    assert_int_equal(json_array_size(session_seen(session, "window/showMessage")), 1);
    assert_contains(session_dump(session, session_seen(session, "window/showMessage")), "built-in declarations");

    editor_replace_all(session, uri, 8, faulty);
    editor_close(session, uri);
    session_stop(session);
    assert_json(session, json_object_get(session->published, uri), "{'uri':'%s','diagnostics':[]}", uri);
}

static void columns_follow_the_agreed_encoding(void **state) {
    static const char text[] = "int f();\r/*😀é*/__global__ void k() { f(); }\r\n";
    struct session *session = *state;
    session_start(session, "{'general':{'positionEncodings':['utf-32','utf-16','utf-8']}}");
    editor_open(session, "a.cu", text);
    assert_checked(session, "a.cu", "1:29 " WRONG_CALL);
    session_stop(session);
    assert_json(session,
                json_at(session_start(session, "{'general':{'positionEncodings':['utf-8']}}"), "positionEncoding"),
                "'utf-8'");
    editor_open(session, "a.cu", text);
    assert_checked(session, "a.cu", "1:32 " WRONG_CALL);
    editor_edit(session, "a.cu", 2, (struct edit_range){1, 2, 1, 6}, "");
    assert_checked(session, "a.cu", "1:28 " WRONG_CALL);
    session_stop(session);
}

static void lone_surrogates_and_nul_do_not_lose_an_edit(void **state) {
    struct session *session = *state;
    session_start(session, "{}");
    editor_open(session, "a.cu", "");
    session_send_frame(
        session,
        text_of(arena_format(
            &session->arena,
            "{\"method\":\"textDocument/didChange\",\"params\":{\"textDocument\":{\"uri\":\"%s\",\"version\":2},"
            "\"contentChanges\":[{\"text\":\"/*\\ud83d\\u0000\xE9*/int f(); __global__ void k() { f(); }\"}]}}",
            session_uri(session, "a.cu"))));
    assert_checked(session, "a.cu", "0:38 " WRONG_CALL);
    session_stop(session);
}

static void a_client_with_no_capabilities_gets_plain_text(void **state) {
    struct session *session = *state;
    assert_null(json_at(session_start(session, "{}"), "codeActionProvider"));
    editor_open(session, "a.cu", faulty);
    const char *hover = hover_text(session, "a.cu", 1, 17);
    assert_true(starts_with(hover, "__global__") && !contains(hover, "`"));
    json_t *diagnostic = json_array_get(editor_checked(session, "a.cu"), 0);
    assert_null(json_at(diagnostic, "relatedInformation"));
    assert_contains(json_string_value(json_at(diagnostic, "message")), "\na.cu:1: ");
    session_stop(session);
    assert_int_equal(json_array_size(session_seen(session, "xspaced/analysed")), 0);
}

static void a_pull_waits_and_nothing_is_pushed(void **state) {
    struct session *session = *state;
    assert_non_null(json_at(session_start(session, "{'textDocument':{'diagnostic':{}}}"), "diagnosticProvider"));
    editor_open(session, "a.cu", faulty);
    editor_edit(session, "a.cu", 2, start_of_file, "\n");
    json_t *report = session_request(session, "textDocument/diagnostic", about_document(session, "a.cu"));
    assert_string_equal(summary_of(session, json_at(report, "items")), "3:11 " WRONG_CALL);
    editor_close(session, "a.cu");
    report = session_request(session, "textDocument/diagnostic", about_document(session, "a.cu"));
    assert_json(session, report, "{'kind':'full','items':[]}");
    session_stop(session);
    assert_int_equal(json_object_size(session->published), 0);
}

/* Opens the file, and then holds its worker still, so that what follows happens during a parse. */
static pid_t open_and_hold(struct session *session, const char *text) {
    array_push(&session->arena, &session->variables, "XSPACED_STALL_MS=600000");
    session_start(session, usual_capabilities);
    editor_open(session, "a.cu", text);
    editor_checked(session, "a.cu");
    pid_t worker = only_worker(session);
    kill(worker, SIGSTOP);
    return worker;
}

static void hover_is_carried_through_edits_during_a_parse(void **state) {
    struct session *session = *state;
    pid_t worker = open_and_hold(session, faulty);
    editor_replace_all(session, "a.cu", 2,
                       arena_format(&session->arena, "\n__device__ int fresh();\n%s// end", faulty));
    int on_new_text = session_ask(session, "textDocument/hover", about_position(session, "a.cu", 1, 16));
    json_t *hover = session_request(session, "textDocument/hover", about_position(session, "a.cu", 4, 12));
    assert_contains(json_string_value(json_at(hover, "contents.value")), "`__host__`");
    assert_json(session, json_at(hover, "range"),
                "{'start':{'line':4,'character':11},'end':{'line':4,'character':15}}");
    assert_null(hover_text(session, "a.cu", 4, 1));

    editor_edit(session, "a.cu", 3, start_of_file, "\n\n");
    kill(worker, SIGCONT);
    hover = json_at(session_await_reply(session, on_new_text), "result");
    assert_contains(json_string_value(json_at(hover, "contents.value")), "`__device__`");
    assert_null(hover_text(session, "a.cu", 999, 999));
    session_stop(session);
}

static void waiting_requests_end_by_cancel_close_or_shutdown(void **state) {
    struct session *session = *state;
    open_and_hold(session, faulty);
    editor_edit(session, "a.cu", 2, start_of_file, "\n");
    int cancelled = session_ask(session, "xspaced/spaces", about_document(session, "a.cu"));
    int closed = session_ask(session, "xspaced/spaces", about_document(session, "a.cu"));
    session_notify(session, "$/cancelRequest", session_json(session, "{'id':'%d'}", closed));
    session_notify(session, "$/cancelRequest", session_json(session, "{'id':%d}", cancelled));
    session_notify(session, "$/cancelRequest", session_json(session, "{'id':%d}", cancelled));
    assert_json(session, json_at(session_await_reply(session, cancelled), "error.code"), "-32800");
    editor_close(session, "a.cu");
    assert_json(session, json_at(session_await_reply(session, closed), "result"), "null");
    editor_open(session, "a.cu", faulty);
    session_ask(session, "xspaced/spaces", about_document(session, "a.cu"));
    session_stop(session);
}

static void edits_during_a_parse_are_merged_and_its_report_is_dropped(void **state) {
    struct session *session = *state;
    pid_t worker = open_and_hold(session, faulty);
    for (int version = 2; version <= 9; version++) {
        editor_edit(session, "a.cu", version, start_of_file, "\n");
        session_drain(session);
    }
    kill(worker, SIGCONT);
    assert_checked(session, "a.cu", "10:11 " WRONG_CALL);
    json_t *published = session_seen(session, "textDocument/publishDiagnostics");
    for (size_t index = 0; index < json_array_size(published); index++) {
        json_int_t version = json_integer_value(json_at(json_array_get(published, index), "version"));
        assert_true(version == 1 || version == 9);
    }
    session_stop(session);
}

static void a_fix_never_comes_from_a_stale_report(void **state) {
    struct session *session = *state;
    pid_t worker = open_and_hold(session, faulty);
    editor_edit(session, "a.cu", 2, start_of_file, " ");
    int overtaken = session_ask(session, "textDocument/codeAction", about_range(session, "a.cu", at_call));
    editor_edit(session, "a.cu", 3, start_of_file, " ");
    assert_json(session, json_at(session_await_reply(session, overtaken), "result"), "[]");
    int waiting = session_ask(session, "textDocument/codeAction", about_range(session, "a.cu", at_call));
    kill(worker, SIGCONT);
    json_t *action = json_array_get(json_at(session_await_reply(session, waiting), "result"), 0);
    assert_string_equal(summary_of(session, json_at(action, "diagnostics")), "2:11 " WRONG_CALL);
    json_t *edit = json_array_get(json_object_get(json_at(action, "edit.changes"), session_uri(session, "a.cu")), 0);
    assert_json(session, json_at(edit, "range.start"), "{'line':0,'character':2}");
    assert_contains(json_string_value(json_at(edit, "newText")), "__device__");

    json_t *params = about_range(session, "a.cu", at_call);
    json_object_set(params, "context", session_json(session, "{'only':['refactor']}"));
    assert_json(session, session_request(session, "textDocument/codeAction", params), "[]");
    assert_json(session,
                session_request(session, "textDocument/codeAction", about_range(session, "a.cu", start_of_file)), "[]");
    session_stop(session);
}

static void spaces_show_as_ranges_and_hints(void **state) {
    struct session *session = *state;
    session_start(session, usual_capabilities);
    editor_open(session, "untitled:Untitled-1", "__global__ void k() {\n    [] {}();\n}\n");
    json_t *hints =
        session_request(session, "textDocument/inlayHint", about_range(session, "untitled:Untitled-1", whole_file));
    assert_int_equal(json_array_size(hints), 1);
    assert_json(session, json_at(json_array_get(hints, 0), "label"), "'__device__'");
    assert_json(session, json_at(json_array_get(hints, 0), "position.line"), "1");
    hints =
        session_request(session, "textDocument/inlayHint", about_range(session, "untitled:Untitled-1", start_of_file));
    assert_json(session, hints, "[]");

    json_t *spaces = session_request(session, "xspaced/spaces", about_document(session, "untitled:Untitled-1"));
    assert_contains(json_string_value(json_at(spaces, "build")), "nvcc");
    assert_true(json_is_true(json_at(spaces, "standIns")));
    assert_json(session, json_array_get(json_at(spaces, "ranges"), 0),
                "{'name':'k','kind':'function','space':'kernel','inferred':false,"
                "'range':{'start':{'line':0,'character':0},'end':{'line':2,'character':1}}}");
    assert_json(session, json_at(json_array_get(json_at(spaces, "ranges"), 1), "kind"), "'lambda'");
    session_stop(session);
}

static void progress_shows_while_headers_compile_and_a_rule_has_its_page(void **state) {
    struct session *session = *state;
    array_push(&session->arena, &session->variables,
               arena_format(&session->arena, "XDG_CACHE_HOME=%s", session->folder));
    session_start(session, "{'window':{'workDoneProgress':true},"
                           "'textDocument':{'publishDiagnostics':{'codeDescriptionSupport':true}}}");
    editor_open(session, "a.cu", faulty);
    json_t *diagnostic = json_array_get(editor_checked(session, "a.cu"), 0);
    json_t *token = json_at(session_await_nth(session, "window/workDoneProgress/create", 1), "token");
    assert_json(session, json_at(session_await_nth(session, "$/progress", 1), "value.kind"), "'begin'");
    assert_json(session, session_await_nth(session, "$/progress", 2), "{'token':%s,'value':{'kind':'end'}}",
                session_dump(session, token));

    const char *path = uri_to_path(&session->arena, json_string_value(json_at(diagnostic, "codeDescription.href")));
    struct text page = {0};
    assert_int_equal(file_read(&session->arena, path, 1 << 20, &page), 0);
    assert_contains(page.bytes, WRONG_CALL);
    json_t *explained = session_request(session, "xspaced/explain", session_json(session, "{'rule':'" WRONG_CALL "'}"));
    assert_string_equal(json_string_value(json_at(explained, "markdown")), page.bytes);
    session_stop(session);
}

static void plain_cpp_gets_nothing_and_costs_no_worker(void **state) {
    struct session *session = *state;
    session_write(session, "a.cpp", "int main() {}");
    session_start(session, usual_capabilities);
    editor_open(session, "a.cpp", "int main() {}");
    editor_edit(session, "a.cpp", 2, start_of_file, "\n");
    assert_null(hover_text(session, "a.cpp", 1, 5));
    assert_null(editor_checked(session, "a.cpp"));
    assert_int_equal(children_of(&session->arena, session->pid).count, 0);
    editor_close(session, "a.cpp");
    session_stop(session);
    assert_int_equal(json_array_size(session->received), session->last_id);
}

static void the_editors_settings_apply_from_the_first_report(void **state) {
    struct session *session = *state;
    session->configuration = "{'rules':{'" WRONG_CALL "':'hint'},'database':''}";
    session_start(session, "{'workspace':{'configuration':true}}");
    editor_open(session, "a.cu", faulty);
    editor_await_shown(session, "a.cu", "2:11 " WRONG_CALL);
    assert_json(session, json_at(json_array_get(editor_shown(session, "a.cu"), 0), "severity"), "4");

    session->configuration = "{'rules':{'" WRONG_CALL "':'off'}}";
    session_notify(session, "workspace/didChangeConfiguration", session_json(session, "{'settings':null}"));
    editor_await_shown(session, "a.cu", "");
    session_notify(session, "workspace/didChangeConfiguration",
                   session_json(session, "{'settings':{'xspaced':{'dialect':'msvc'}}}"));
    assert_checked(session, "a.cu", "2:11 " WRONG_CALL);
    assert_contains(session_dump(session, session_seen(session, "window/showMessage")), "editor settings: ");
    session_notify(session, "workspace/didChangeConfiguration",
                   session_json(session, "{'settings':{'xspaced':{'[Mend it](command:quit)':1}}}"));
    assert_checked(session, "a.cu", "2:11 " WRONG_CALL);
    assert_contains(session_dump(session, session_seen(session, "window/showMessage")), "[Mend it] (command:quit)");
    session_stop(session);
}

static void a_bad_edit_is_never_guessed_at(void **state) {
    struct session *session = *state;
    session_start(session, usual_capabilities);
    editor_open(session, "a.cu", faulty);
    editor_edit(session, "a.cu", 2, (struct edit_range){2, 0, 1, 0}, "");
    editor_edit(session, "a.cu", 3, start_of_file, "\n");
    assert_checked(session, "a.cu", "0:0 incomplete-analysis");
    assert_contains(session_dump(session, session_seen(session, "window/showMessage")), "lost track of a.cu");
    assert_null(hover_text(session, "a.cu", 0, 5));
    editor_replace_all(session, "a.cu", 4, faulty);
    assert_checked(session, "a.cu", "2:11 " WRONG_CALL);
    session_stop(session);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        session_test(a_squiggle_comes_and_goes_with_its_version),
        session_test(columns_follow_the_agreed_encoding),
        session_test(lone_surrogates_and_nul_do_not_lose_an_edit),
        session_test(a_client_with_no_capabilities_gets_plain_text),
        session_test(a_pull_waits_and_nothing_is_pushed),
        session_test(hover_is_carried_through_edits_during_a_parse),
        session_test(waiting_requests_end_by_cancel_close_or_shutdown),
        session_test(edits_during_a_parse_are_merged_and_its_report_is_dropped),
        session_test(a_fix_never_comes_from_a_stale_report),
        session_test(spaces_show_as_ranges_and_hints),
        session_test(progress_shows_while_headers_compile_and_a_rule_has_its_page),
        session_test(plain_cpp_gets_nothing_and_costs_no_worker),
        session_test(the_editors_settings_apply_from_the_first_report),
        session_test(a_bad_edit_is_never_guessed_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
