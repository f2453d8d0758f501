/* "What keeps this off the GPU?" in an editor. tests/cli/port_test.py has the kinds of obstacle. */
#include "tests/harness/editing.h"

#define ACTIONS "'textDocument':{'codeAction':{'codeActionLiteralSupport':{},'isPreferredSupport':true}}"
static const char any_editor[] = "{" ACTIONS ",'experimental':{'xspacedAnalysed':true}}";
static const char editor_with_list[] = "{" ACTIONS ",'experimental':{'xspacedAnalysed':true,'xspacedPort':true}}";

static const char shading[] = "static const float jitter[2] = {1, 2};\n"
                              "int rays;\n"
                              "float offset(int i) { return jitter[i]; }\n"
                              "float shade(int i) { ++rays; return offset(i); }\n"
                              "__global__ void render(float *p) { *p = shade(0); }\n";
enum { SHADE_LINE = 3, SHADE_COLUMN = 7, CALL_LINE = 4, CALL_COLUMN = 41 };

static void start_on(struct session *session, const char *capabilities, const char *text) {
    session_write(session, "a.cu", "");
    session_start(session, capabilities);
    editor_open(session, "a.cu", text);
}

static json_t *actions_at(struct session *session, int line, int column, const char *context) {
    json_t *params = about_range(session, "a.cu", (struct edit_range){line, column, line, column});
    json_object_set(params, "context", session_json(session, "%s", context));
    return session_request(session, "textDocument/codeAction", params);
}

static json_t *port_at(struct session *session, int line, int column) {
    return session_request(session, "xspaced/port", about_position(session, "a.cu", line, column));
}

static const char *title_of(const json_t *actions, size_t index) {
    return json_string_value(json_at(json_array_get(actions, index), "title"));
}

static size_t count_edits(struct session *session, const json_t *holder, const char *name) {
    return json_array_size(json_object_get(json_at(holder, "edit.changes"), session_uri(session, name)));
}

static void test_a_finding_offers_the_port_and_says_what_is_left(void **state) {
    struct session *session = *state;
    start_on(session, any_editor, shading);
    json_t *actions = actions_at(session, CALL_LINE, CALL_COLUMN, "{'only':['quickfix']}");
    assert_int_equal(json_array_size(actions), 2);
    assert_string_equal(title_of(actions, 0),
                        "Port 'shade' to the GPU, which marks 2 functions, removes 1 obstacle and "
                        "leaves 1: 'shade' uses 'rays'");
    assert_int_equal(count_edits(session, json_array_get(actions, 0), "a.cu"), 3);
    assert_null(json_at(json_array_get(actions, 0), "isPreferred"));
    assert_json(session, actions_at(session, CALL_LINE, CALL_COLUMN, "{'only':['source.fixAll']}"), "[]");
    session_stop(session);
}

static void test_any_editor_can_port_a_host_function_from_its_name(void **state) {
    struct session *session = *state;
    start_on(session, any_editor, shading);
    json_t *actions = actions_at(session, SHADE_LINE, SHADE_COLUMN, "{'only':['refactor']}");
    assert_true(starts_with(title_of(actions, 0), "Port 'shade' to the GPU, which marks 2 functions, removes 1"));
    assert_int_equal(count_edits(session, json_array_get(actions, 0), "a.cu"), 3);
    assert_json(session, actions_at(session, SHADE_LINE, SHADE_COLUMN, "{'triggerKind':2}"), "[]");
    assert_json(session, actions_at(session, SHADE_LINE, SHADE_COLUMN, "{'only':['quickfix']}"), "[]");
    assert_json(session, actions_at(session, CALL_LINE, 18, "{}"), "[]");
    session_stop(session);
}

static void test_an_editor_with_a_list_gets_a_command(void **state) {
    struct session *session = *state;
    start_on(session, editor_with_list, shading);
    json_t *actions = actions_at(session, SHADE_LINE, SHADE_COLUMN, "{'triggerKind':2}");
    assert_string_equal(title_of(actions, 0), "What keeps 'shade' off the GPU?");
    assert_json(session, json_at(json_array_get(actions, 0), "command.command"), "'xspaced.port'");
    assert_string_equal(title_of(actions_at(session, CALL_LINE, CALL_COLUMN, "{}"), 2),
                        "What keeps 'shade' off the GPU?");
    session_stop(session);
}

static void test_the_request_takes_a_name_a_call_or_a_body(void **state) {
    struct session *session = *state;
    start_on(session, editor_with_list, shading);
    json_t *port = port_at(session, CALL_LINE, CALL_COLUMN);
    assert_json(session, json_at(port, "name"), "'shade'");
    assert_int_equal(json_array_size(json_at(port, "functions")), 2);
    json_t *left = json_array_get(json_at(port, "obstacles"), 1);
    assert_json(session, json_at(left, "outcome"), "'left'");
    assert_json(session, json_at(left, "location.range.start"), "{'line':3,'character':23}");
    assert_json(session, json_at(port_at(session, SHADE_LINE, SHADE_COLUMN), "name"), "'shade'");
    assert_json(session, json_at(port_at(session, SHADE_LINE, 30), "name"), "'shade'");
    assert_json(session, json_at(port_at(session, SHADE_LINE, 38), "name"), "'offset'");
    assert_json(session, port_at(session, 1, 5), "null");
    session_stop(session);
}

static void test_a_port_edits_closed_files_and_reads_unsaved_ones(void **state) {
    struct session *session = *state;
    session_write(session, ".git/HEAD", "");
    session_write(session, "noise.h", "float noise(float x);\n");
    session_write(session, "noise.cpp", "#include \"noise.h\"\nfloat noise(float x) { return x; }\n");
    start_on(session, any_editor, "#include \"noise.h\"\n__global__ void k(float *p) { *p = noise(*p); }\n");
    json_t *actions = actions_at(session, 1, 36, "{'only':['quickfix']}");
    json_t *port = json_array_get(actions, json_array_size(actions) - 1);
    assert_string_equal(json_string_value(json_at(port, "title")),
                        "Port 'noise' to the GPU, which marks 1 function and leaves 1 obstacle: the device needs "
                        "'noise', which is defined in the plain C++ of 'noise.cpp'");
    assert_int_equal(count_edits(session, port, "noise.h"), 1);
    assert_int_equal(count_edits(session, port, "noise.cpp"), 1);

    editor_open(session, "noise.cpp", "#include \"noise.h\"\nint seed;\nfloat noise(float x) { return x + seed; }\n");
    json_t *obstacle = json_array_get(json_at(port_at(session, 1, 36), "obstacles"), 0);
    assert_json(session, json_at(obstacle, "location.range.start"), "{'line':2,'character':34}");
    session_stop(session);
}

static void test_an_edit_or_a_close_ends_the_request(void **state) {
    struct session *session = *state;
    start_on(session, editor_with_list, shading);
    editor_checked(session, "a.cu");
    int id = session_ask(session, "xspaced/port", about_position(session, "a.cu", SHADE_LINE, SHADE_COLUMN));
    editor_edit(session, "a.cu", 2, (struct edit_range){0, 0, 0, 0}, " ");
    assert_non_null(json_at(session_await_reply(session, id), "result"));
    editor_checked(session, "a.cu");
    id = session_ask(session, "xspaced/port", about_position(session, "a.cu", SHADE_LINE, SHADE_COLUMN));
    editor_close(session, "a.cu");
    assert_non_null(json_at(session_await_reply(session, id), "result"));
    assert_json(session, port_at(session, SHADE_LINE, SHADE_COLUMN), "null");
    session_stop(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(test_a_finding_offers_the_port_and_says_what_is_left),
        session_test(test_any_editor_can_port_a_host_function_from_its_name),
        session_test(test_an_editor_with_a_list_gets_a_command),
        session_test(test_the_request_takes_a_name_a_call_or_a_body),
        session_test(test_a_port_edits_closed_files_and_reads_unsaved_ones),
        session_test(test_an_edit_or_a_close_ends_the_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
