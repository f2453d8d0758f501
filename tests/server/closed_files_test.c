/* The problems that the index finds: in closed files, and in a header through its other includers. */
#include "tests/harness/editing.h"

#include <unistd.h>

#define INCLUDE "#include \"math.cuh\"\n"
#define WRONG_CALL "host-call-in-device-code"

static const char good[] = "__host__ __device__ inline\nint twice(int x) { return 2 * x; }\n";
static const char bad[] = "inline\nint twice(int x) { return 2 * x; }\n";
static const char user[] = INCLUDE "__global__ void k(int *p) {\ntwice(*p); }\n";
static const char pulling[] =
    "{'textDocument': {'diagnostic': {}}, 'workspace': {'diagnostics': {'refreshSupport': true}}}";

static void start_in_header(struct session *session, const char *capabilities, const char *header) {
    write_project(session, PROJECT(SOURCE("math.cuh", header), SOURCE("a.cu", INCLUDE), SOURCE("b.cu", user),
                                   SOURCE("other.cu", "int seed();\n__global__ void old() { seed(); }\n")));
    session_start(session, capabilities);
    editor_open_file(session, "math.cuh");
}

/* A hover on a function that both sides can call is partial until every source has been analysed. */
static void await_index(struct session *session, int version, const char *header) {
    editor_replace_all(session, "math.cuh", version,
                       arena_format(&session->arena, "%s__device__ inline void\nf() {}\n", header));
    editor_indexed_hover(session, "math.cuh", 3, 0);
}

static void a_save_shows_what_it_breaks_and_what_it_mends(void **state) {
    struct session *session = *state;
    start_in_header(session, usual_capabilities, good);
    await_index(session, 2, bad);
    assert_null(editor_shown(session, "b.cu"));
    editor_save(session, "math.cuh", 3, bad);
    editor_await_shown(session, "b.cu", "2:0 " WRONG_CALL);
    await_index(session, 4, good);
    assert_string_equal(summary_of(session, editor_shown(session, "b.cu")), "2:0 " WRONG_CALL);
    editor_save(session, "math.cuh", 5, good);
    editor_await_shown(session, "b.cu", "");
    assert_null(editor_shown(session, "other.cu"));
    session_stop(session);
}

static void a_problem_is_shown_once_through_opening_and_closing_and_goes_with_its_file(void **state) {
    struct session *session = *state;
    start_in_header(session, usual_capabilities, good);
    editor_save(session, "math.cuh", 2, bad);
    editor_await_shown(session, "b.cu", "2:0 " WRONG_CALL);
    editor_open_file(session, "b.cu");
    assert_checked(session, "b.cu", "2:0 " WRONG_CALL);
    editor_replace_all(session, "b.cu", 2, INCLUDE);
    assert_checked(session, "b.cu", "");
    editor_close(session, "b.cu");
    editor_await_shown(session, "b.cu", "2:0 " WRONG_CALL);
    assert_int_equal(unlink(session_path(session, "b.cu")), 0);
    editor_await_shown(session, "b.cu", "");
    await_index(session, 3, bad);
    assert_string_equal(summary_of(session, editor_shown(session, "b.cu")), "");
    session_stop(session);
}

static void a_save_that_breaks_the_parse_does_not_look_clean(void **state) {
    struct session *session = *state;
    start_in_header(session, usual_capabilities, good);
    editor_save(session, "math.cuh", 2, "__device__ inline int renamed(int x) { return 2 * x; }\n");
    await_condition(
        (session_drain(session), contains(summary_of(session, editor_shown(session, "b.cu")), "incomplete-analysis")));
    session_stop(session);
}

static void the_setting_and_the_baseline_hide_problems(void **state) {
    struct session *session = *state;
    start_in_header(session, usual_capabilities, good);
    editor_save(session, "math.cuh", 2, bad);
    editor_await_shown(session, "b.cu", "2:0 " WRONG_CALL);
    session_write(session, ".xspaced.json", "{\"closedFileProblems\": false}");
    editor_await_shown(session, "b.cu", "");
    await_index(session, 3, bad);
    assert_string_equal(summary_of(session, editor_shown(session, "b.cu")), "");
    session_write(session, "old.jsonl", "{\"xspacedBaseline\": 1}\n");
    session_write(session, ".xspaced.json", "{\"baseline\": \"old.jsonl\"}");
    editor_await_shown(session, "b.cu", "2:0 " WRONG_CALL);
    session_write(session, "old.jsonl",
                  "{\"xspacedBaseline\": 1}\n"
                  "{\"path\": \"b.cu\", \"rule\": \"" WRONG_CALL "\", \"text\": \"twice(*p); }\", \"count\": 1}\n");
    editor_await_shown(session, "b.cu", "");
    await_index(session, 4, bad);
    assert_string_equal(summary_of(session, editor_shown(session, "b.cu")), "");
    session_stop(session);
}

/* Returns the report on b.cu, or NULL. */
static json_t *pull_workspace(struct session *session, const json_t *previous) {
    const char *uri = session_uri(session, "b.cu");
    json_t *params = previous ? session_json(session, "{'previousResultIds': [{'uri': '%s', 'value': %s}]}", uri,
                                             session_dump(session, json_at(previous, "resultId")))
                              : session_json(session, "{'previousResultIds': []}");
    json_t *report, *reports = json_at(session_request(session, "workspace/diagnostic", params), "items");
    size_t index;
    json_array_foreach (reports, index, report)
        if (json_is_word(json_at(report, "uri"), uri)) return report;
    return NULL;
}

static void a_client_that_pulls_gets_them_for_the_workspace(void **state) {
    struct session *session = *state;
    start_in_header(session, pulling, good);
    editor_save(session, "math.cuh", 2, bad);
    json_t *report = NULL;
    await_condition((report = pull_workspace(session, NULL)));
    assert_string_equal(summary_of(session, json_at(report, "items")), "2:0 " WRONG_CALL);
    assert_true(json_is_null(json_at(report, "version")));
    assert_int_not_equal(json_array_size(session_seen(session, "workspace/diagnostic/refresh")), 0);
    assert_json(session, json_at(pull_workspace(session, report), "kind"), "'unchanged'");
    editor_save(session, "math.cuh", 3, good);
    assert_json(session, json_at(pull_workspace(session, report), "items"), "[]");
    assert_int_equal(json_array_size(session_seen(session, "textDocument/publishDiagnostics")), 0);
    session_stop(session);
}

static const char pattern[] = "inline int seed(int) { return 1; }\n"
                              "__device__ inline int seed(float) { return 1; }\n"
                              "template <class T> __device__ int draw(T x) { return\nseed(x); }\n";

static void write_includers(struct session *session, const char *header) {
    write_project(session,
                  PROJECT(SOURCE("math.cuh", header), SOURCE("a.cu", INCLUDE "__global__ void a() { draw(1.f); }\n"),
                          SOURCE("far/b.cu", "#include \"../math.cuh\"\n__global__ void b() { draw(1); }\n"),
                          SOURCE("far/c.cu", "#include \"../math.cuh\"\n__global__ void c() { draw(2); }\n")));
}

static void a_header_has_the_findings_of_all_its_includers_each_once(void **state) {
    struct session *session = *state;
    write_includers(session, pattern);
    session_start(session, usual_capabilities);
    editor_open_file(session, "math.cuh");
    editor_indexed_hover(session, "math.cuh", 1, 22);
    assert_checked(session, "math.cuh", "3:0 " WRONG_CALL);
    assert_null(editor_shown(session, "far/b.cu"));
    editor_replace_all(session, "math.cuh", 2, arena_format(&session->arena, "__device__ %s", pattern));
    editor_indexed_hover(session, "math.cuh", 1, 22);
    assert_checked(session, "math.cuh", "");
    session_stop(session);
}

static void another_includers_finding_follows_edits_and_never_flickers(void **state) {
    struct session *session = *state;
    write_includers(session, pattern);
    session_start(session, usual_capabilities);
    editor_open_file(session, "math.cuh");
    editor_await_shown(session, "math.cuh", "3:0 " WRONG_CALL);
    size_t count = json_array_size(session_seen(session, "textDocument/publishDiagnostics"));
    editor_edit(session, "math.cuh", 2, (struct edit_range){0}, "\n");
    editor_indexed_hover(session, "math.cuh", 2, 22);
    json_t *published = session_seen(session, "textDocument/publishDiagnostics");
    assert_true(json_array_size(published) > count);
    for (; count < json_array_size(published); count++)
        assert_string_equal(summary_of(session, json_at(json_array_get(published, count), "diagnostics")),
                            "4:0 " WRONG_CALL);
    session_stop(session);
}

static void half_typed_code_in_a_header_gets_no_findings_from_its_includers(void **state) {
    struct session *session = *state;
    write_includers(session, pattern);
    session_start(session, usual_capabilities);
    editor_open_file(session, "math.cuh");
    editor_indexed_hover(session, "math.cuh", 1, 22);
    editor_edit(session, "math.cuh", 2, (struct edit_range){4, 0, 4, 0}, "namespace typed {");
    const char *own = summary_of(session, editor_checked(session, "math.cuh"));
    assert_contains(own, "3:0 " WRONG_CALL);
    await_condition(contains(editor_hover(session, "math.cuh", 1, 22), "3 sources are not fully indexed"));
    assert_checked(session, "math.cuh", own);
    session_stop(session);
}

static void an_ignore_comment_that_another_includer_may_need_is_not_called_unused(void **state) {
    struct session *session = *state;
    write_includers(session, arena_format(&session->arena, "%.*s // xspaced: ignore " WRONG_CALL "\n",
                                          (int)strlen(pattern) - 1, pattern));
    session_start(session, usual_capabilities);
    editor_open_file(session, "math.cuh");
    editor_indexed_hover(session, "math.cuh", 1, 22);
    assert_checked(session, "math.cuh", "");
    session_stop(session);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        session_test(a_save_shows_what_it_breaks_and_what_it_mends),
        session_test(a_problem_is_shown_once_through_opening_and_closing_and_goes_with_its_file),
        session_test(a_save_that_breaks_the_parse_does_not_look_clean),
        session_test(the_setting_and_the_baseline_hide_problems),
        session_test(a_client_that_pulls_gets_them_for_the_workspace),
        session_test(a_header_has_the_findings_of_all_its_includers_each_once),
        session_test(another_includers_finding_follows_edits_and_never_flickers),
        session_test(half_typed_code_in_a_header_gets_no_findings_from_its_includers),
        session_test(an_ignore_comment_that_another_includer_may_need_is_not_called_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
