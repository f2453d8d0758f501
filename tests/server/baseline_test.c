/* The setting `baseline` in an editor. No test here tells the server that a file has changed. */
#include "tests/harness/editing.h"

#include <stdio.h>

#define WRONG_CALL "host-call-in-device-code"
#define VERSION "{\"xspacedBaseline\": 1}\n"
#define ENTRY(path, rule, text)                                                                                        \
    "{\"path\": \"" path "\", \"rule\": \"" rule "\", \"text\": \"" text "\", \"count\": 1}\n"

static const char calls_twice[] = "int seed();\n__global__ void k() {\n  seed();\n  seed();\n}\n";
static const char both_calls[] = "2:2 " WRONG_CALL ", 3:2 " WRONG_CALL, second_call[] = "3:2 " WRONG_CALL;
static const char holds_one_call[] = VERSION ENTRY("../a.cu", WRONG_CALL, "seed();");

static void start_with(struct session *session, const char *baseline, const char *text) {
    session_write(session, ".xspaced.json", "{\"baseline\": \"ci/known.jsonl\"}");
    session_write(session, "ci/known.jsonl", baseline);
    session_write(session, "a.cu", text);
    session_start(session, usual_capabilities);
    editor_open(session, "a.cu", text);
}

static void only_new_findings_are_shown_while_lines_move(void **state) {
    struct session *session = *state;
    start_with(session, holds_one_call, calls_twice);
    assert_checked(session, "a.cu", second_call);
    editor_edit(session, "a.cu", 2, (struct edit_range){0, 0, 0, 0}, "\n\n");
    assert_checked(session, "a.cu", "5:2 " WRONG_CALL);
    editor_edit(session, "a.cu", 3, (struct edit_range){5, 0, 6, 0}, "");
    assert_checked(session, "a.cu", "");
    session_stop(session);
}

static void a_finding_that_a_kernel_now_reaches_is_shown(void **state) {
    struct session *session = *state;
    start_with(
        session,
        VERSION
        "{\"path\": \"../a.cu\", \"rule\": \"host-call-in-host-device-code\", \"text\": \"seed();\", \"count\": 1, "
        "\"findings\": [{\"severity\": \"warning\", \"kernel\": false, \"at\": [1, 0]}]}\n",
        "int seed();\n__host__ __device__ void both() {\n  seed();\n}\n");
    assert_checked(session, "a.cu", "");
    editor_edit(session, "a.cu", 2, (struct edit_range){4, 0, 4, 0}, "__global__ void k() { both(); }\n");
    assert_checked(session, "a.cu", "2:2 host-call-in-host-device-code");
    session_stop(session);
}

static void the_file_is_followed(void **state) {
    struct session *session = *state;
    start_with(session, VERSION, calls_twice);
    assert_checked(session, "a.cu", both_calls);
    session_write(session, "ci/next", holds_one_call);
    assert_int_equal(rename(session_path(session, "ci/next"), session_path(session, "ci/known.jsonl")), 0);
    editor_await_shown(session, "a.cu", second_call);
    session_write(session, "ci/known.jsonl", VERSION ENTRY("../a.cu", WRONG_CALL, "seed();") "{\"path");
    editor_await_shown(session, "a.cu", both_calls);
    assert_contains(session_dump(session, session_seen(session, "window/showMessage")),
                    "known.jsonl:3: the baseline is damaged");
    session_stop(session);
}

static void a_headers_finding_is_held_and_a_failed_analysis_is_not(void **state) {
    struct session *session = *state;
    session_write(session, "draw.h", "\xEF\xBB\xBFint seed();\r\n__device__ int draw() { return\r\nseed(); }\r\n");
    start_with(session,
               VERSION ENTRY("../draw.h", WRONG_CALL, "seed(); }")
                   ENTRY("../a.cu", "incomplete-analysis", "#include <absent.h>"),
               "#include \"draw.h\"\n__global__ void k() { draw(); }\n#include <absent.h>\n");
    assert_checked(session, "a.cu", "2:9 incomplete-analysis");
    assert_null(editor_shown(session, "draw.h"));
    session_write(session, "ci/known.jsonl", VERSION);
    editor_await_shown(session, "draw.h", "2:0 " WRONG_CALL);
    session_stop(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(only_new_findings_are_shown_while_lines_move),
        session_test(a_finding_that_a_kernel_now_reaches_is_shown),
        session_test(the_file_is_followed),
        session_test(a_headers_finding_is_held_and_a_failed_analysis_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
