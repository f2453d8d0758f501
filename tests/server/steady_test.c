/* What the editor shows while code is half typed; the bar's branches; and the call graph. */
#include "tests/harness/editing.h"

#define WRONG_CALL "host-call-in-device-code"

static const char program[] = "int seed();\n"
                              "\n"
                              "\n"
                              "void fill(int *p) { *p = seed(); }\n"
                              "__global__ void draw(int *p) { *p = [] { return 1; }() + seed(); }\n";

static const char *answer(struct session *session, const char *method, json_t *params) {
    return session_dump(session, session_request(session, method, params));
}

static void start_with(struct session *session, const char *text) {
    session_start(session, usual_capabilities);
    editor_open(session, "a.cu", text);
    editor_checked(session, "a.cu");
}

static void type_on_second_line(struct session *session, int version, const char *typed) {
    editor_edit(session, "a.cu", version, (struct edit_range){1, 0, 1, 1000}, typed);
}

static void assert_rest_is_as_it_was(struct session *session) {
    assert_contains(summary_of(session, editor_checked(session, "a.cu")), "4:57 " WRONG_CALL);
    assert_contains(answer(session, "textDocument/hover", about_position(session, "a.cu", 3, 6)), "`__host__`");
    assert_contains(
        answer(session, "textDocument/inlayHint", about_range(session, "a.cu", (struct edit_range){0, 0, 5, 0})),
        "__device__");
    json_t *ranges = json_at(session_request(session, "xspaced/spaces", about_document(session, "a.cu")), "ranges");
    assert_int_equal(json_array_size(ranges), 3);
    assert_json(session, json_at(json_array_get(ranges, 0), "space"), "'host'");
}

static void untouched_functions_keep_all_while_the_parse_is_broken(void **state) {
    struct session *session = *state;
    start_with(session, program);
    const char *const states[] = {"__global__ void typed(", "__global__ void typed() {",
                                  "__global__ void typed() { for ("};
    for (int index = 0; index < (int)COUNT_OF(states); index++) {
        type_on_second_line(session, index + 2, states[index]);
        assert_rest_is_as_it_was(session);
        json_t *shown = editor_shown(session, "a.cu");
        assert_int_equal(json_array_size(shown), 2);
        for (size_t at = 0; at < 2; at++) {
            bool is_notice =
                equals(json_string_value(json_at(json_array_get(shown, at), "code")), "incomplete-analysis");
            assert_int_equal(json_integer_value(json_at(json_array_get(shown, at), "severity")), is_notice ? 4 : 1);
        }
        assert_contains(answer(session, "xspaced/spaces", about_document(session, "a.cu")), "\"partial\":true");
    }
    type_on_second_line(session, 9, "__global__ void typed() { seed(); }");
    assert_checked(session, "a.cu", "1:26 " WRONG_CALL ", 4:57 " WRONG_CALL);
    assert_contains(answer(session, "xspaced/spaces", about_document(session, "a.cu")), "\"partial\":false");
    session_stop(session);
}

static void words_above_a_blank_line_do_not_change_the_function_below(void **state) {
    struct session *session = *state;
    start_with(session, program);
    type_on_second_line(session, 2, "__global__");
    assert_rest_is_as_it_was(session);
    assert_checked(session, "a.cu", "4:57 " WRONG_CALL);
    editor_edit(session, "a.cu", 3, (struct edit_range){2, 0, 3, 0}, "");
    assert_checked(session, "a.cu", "2:25 " WRONG_CALL ", 3:57 " WRONG_CALL);
    session_stop(session);
}

static void a_typo_in_one_body_leaves_the_other_functions_live(void **state) {
    struct session *session = *state;
    start_with(session, "void other() {\nint a = 1;\n}\nint seed() { return 4; }\n__global__ void k() { seed(); }\n");
    type_on_second_line(session, 2, "int a = typo;");
    assert_checked(session, "a.cu", "1:8 incomplete-analysis, 4:22 " WRONG_CALL);
    assert_contains(
        answer(session, "textDocument/codeAction", about_range(session, "a.cu", (struct edit_range){4, 22, 4, 26})),
        "__device__");
    editor_edit(session, "a.cu", 3, (struct edit_range){3, 0, 3, 0}, "__device__ ");
    assert_checked(session, "a.cu", "1:8 incomplete-analysis");
    assert_contains(answer(session, "textDocument/hover", about_position(session, "a.cu", 4, 23)), "`__device__`");
    editor_edit(session, "a.cu", 4, (struct edit_range){3, 0, 3, 11}, "");
    assert_checked(session, "a.cu", "1:8 incomplete-analysis, 4:22 " WRONG_CALL);
    session_stop(session);
}

static void the_spaces_say_what_was_checked(void **state) {
    struct session *session = *state;
    start_with(session, "__global__ void k() {}\ntemplate <int N> __global__ void idle() {}\n");
    assert_json(session,
                json_at(session_request(session, "xspaced/spaces", about_document(session, "a.cu")), "checked"),
                "{'kernels': 1, 'uninstantiated': [{'name': 'idle', 'kernel': true, 'range': {'start': {'line': 1, "
                "'character': 33}, 'end': {'line': 1, 'character': 37}}}]}");
    session_stop(session);
}

static void each_branch_of_a_pass_test_has_its_side(void **state) {
    struct session *session = *state;
    start_with(session,
               "__host__ __device__ int lanes() {\n#ifdef __CUDA_ARCH__\nreturn 32;\n#else\nreturn 1;\n#endif\n"
               "#ifdef OTHER\nreturn 2;\n#endif\n}\n");
    json_t *spaces = session_request(session, "xspaced/spaces", about_document(session, "a.cu"));
    assert_int_equal(json_array_size(json_at(spaces, "ranges")), 1);
    assert_json(
        session, json_at(spaces, "branches"),
        "[{'range': {'start': {'line': 2, 'character': 0}, 'end': {'line': 2, 'character': 10}}, 'space': 'device'},"
        " {'range': {'start': {'line': 4, 'character': 0}, 'end': {'line': 4, 'character': 9}}, 'space': 'host'}]");
    session_stop(session);
}

static const char *rows_text(struct session *session, json_t *rows) {
    const char *text = "";
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_t *row = json_array_get(rows, index);
        text = arena_format(&session->arena, "%s%d %s@%d%s%s; ", text, (int)json_integer_value(json_at(row, "depth")),
                            json_string_value(json_at(row, "name")),
                            (int)json_integer_value(json_at(row, "location.range.start.line")),
                            json_is_true(json_at(row, "launch")) ? " launch" : "",
                            json_is_true(json_at(row, "wrongSide")) ? " wrong" : "");
    }
    return text;
}

static void the_call_graph_goes_both_ways_from_the_cursor(void **state) {
    struct session *session = *state;
    start_with(session, "int seed();\n__device__ int draw() { return seed(); }\n__global__ void k() {\ndraw(); }\nvoid "
                        "run() { k<<<1, 1>>>(); }\n\n");
    json_t *graph = session_request(session, "xspaced/callGraph", about_position(session, "a.cu", 1, 25));
    assert_json(session, json_at(graph, "function.name"), "'draw'");
    assert_string_equal(rows_text(session, json_at(graph, "callers")), "1 k@3; 2 run@4 launch; ");
    assert_string_equal(rows_text(session, json_at(graph, "callees")), "1 seed@0 wrong; ");
    assert_json(
        session,
        json_at(session_request(session, "xspaced/callGraph", about_position(session, "a.cu", 4, 13)), "function.name"),
        "'k'");
    assert_true(json_is_null(session_request(session, "xspaced/callGraph", about_position(session, "a.cu", 5, 0))));
    session_stop(session);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        session_test(untouched_functions_keep_all_while_the_parse_is_broken),
        session_test(words_above_a_blank_line_do_not_change_the_function_below),
        session_test(a_typo_in_one_body_leaves_the_other_functions_live),
        session_test(the_spaces_say_what_was_checked),
        session_test(each_branch_of_a_pass_test_has_its_side),
        session_test(the_call_graph_goes_both_ways_from_the_cursor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
