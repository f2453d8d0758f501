/* Work that is done before it is asked for: the layers that a folder's sources share, and the reports that an earlier
 * session has left. Each test has a cache of its own, and the progress indicator shows when headers are compiled. */
#include "support/disk.h"
#include "support/path.h"
#include "tests/harness/editing.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define INCLUDE "#include \"seed.h\"\n"
#define FAULT "1:22 host-call-in-device-code"

static const char capabilities[] =
    "{'window': {'workDoneProgress': true}, 'experimental': {'xspacedAnalysed': true}, 'textDocument': {'codeAction': "
    "{'codeActionLiteralSupport': {'codeActionKind': {'valueSet': ['quickfix']}}}}}";
static const char host_header[] = "#pragma once\ninline int seed() { return 4; }\n";
static const char device_header[] = "#pragma once\n__device__ inline int seed() { return 4; }\n";
static const char caller[] = INCLUDE "__global__ void k() { seed(); }\nvoid run() { k<<<1, 1>>>(); }\n";
static const char idle[] = INCLUDE "__global__ void idle() {}\n";

static const char *cache_of(struct session *session) {
    return path_resolve(&session->arena, session->folder, "../cache");
}

static string_list cache_files(struct session *session, const char *suffix) {
    string_list files =
        disk_list(&session->arena, path_resolve(&session->arena, cache_of(session), "xspaced/headers-v1"), "");
    array_retain(path, &files, ends_with(*path, suffix));
    return files;
}

static void start(struct session *session, const char *client) {
    if (!session->variables.count)
        array_push(&session->arena, &session->variables,
                   arena_format(&session->arena, "XDG_CACHE_HOME=%s", cache_of(session)));
    /* Nothing is stored that rests on a file which was written just now. */
    usleep(30 * 1000);
    session_start(session, client);
}

static size_t compilations(struct session *session) {
    size_t index, count = 0;
    json_t *params;
    json_array_foreach (session_seen(session, "window/workDoneProgress/create"), index, params)
        count += contains(json_string_value(json_object_get(params, "token")), "compiling headers");
    return count;
}

static void expect_layers_before_opening(struct session *session) {
    start(session, capabilities);
    session_await_nth(session, "$/progress", 2);
    assert_int_equal(cache_files(session, ".record").count, 0);
    editor_open_file(session, "a.cu");
    assert_checked(session, "a.cu", FAULT);
    assert_int_equal(compilations(session), 1);
    session_stop(session);
}

static void shared_layers_are_built_from_a_database(void **state) {
    write_project(*state, PROJECT(SOURCE("seed.h", host_header), SOURCE("a.cu", caller), SOURCE("own.h", INCLUDE),
                                  SOURCE("more/b.cu", "#include \"../own.h\"\n")));
    expect_layers_before_opening(*state);
}

static void shared_layers_are_built_without_a_database(void **state) {
    session_write(*state, "seed.h", host_header);
    session_write(*state, "a.cu", caller);
    session_write(*state, "b.cu", idle);
    expect_layers_before_opening(*state);
}

static void a_file_with_more_includes_stands_on_a_shared_layer(void **state) {
    struct session *session = *state;
    static const char library[] = "#pragma once\n#include <map>\n#include <string>\n"
                                  "struct Table { std::map<std::string, int> rows; virtual ~Table() {} };\n";
    write_project(session, PROJECT(SOURCE("table.h", library), SOURCE("b.cu", "#include \"table.h\"\n"),
                                   SOURCE("own.h", "#include \"table.h\"\nint seed(Table *);\n"),
                                   SOURCE("a.cu", "#include \"own.h\"\n__global__ void k() { seed(0); }\n"
                                                  "int run(Table &t) { Table u = t; return seed(&u); }\n")));
    start(session, capabilities);
    session_await_nth(session, "$/progress", 2);
    editor_open_file(session, "a.cu");
    assert_checked(session, "a.cu", FAULT);
    session_stop(session);
}

/* The layers are deleted first, so a report that comes before any header is compiled is a stored one. */
static void restart(struct session *session, const char *client) {
    session_stop(session);
    string_list entries = cache_files(session, ".entry");
    array_each (path, &entries) unlink(*path);
    json_array_clear(session->received);
    json_object_clear(session->published);
    start(session, client);
}

static bool comes_from_cache(struct session *session, const char *name, const char *text, const char *summary) {
    editor_open(session, name, text);
    session_await_nth(session, "xspaced/analysed", 1);
    bool is_stored = compilations(session) == 0;
    assert_checked(session, name, summary);
    return is_stored;
}

static void open_caller(struct session *session) {
    write_project(session,
                  PROJECT(SOURCE("include/seed.h", host_header), SOURCE("a.cu", caller, .flags = "-Iinclude")));
    start(session, capabilities);
    assert_false(comes_from_cache(session, "a.cu", caller, FAULT));
}

static const char *all_answers(struct session *session) {
    struct edit_range all = {.end_line = 3};
    json_t *actions = about_range(session, "a.cu", all);
    json_object_set(actions, "context", session_json(session, "{'diagnostics': [], 'only': ['quickfix']}"));
    return arena_format(
        &session->arena, "%s %s %s %s %s", session_dump(session, editor_checked(session, "a.cu")),
        editor_indexed_hover(session, "a.cu", 1, 22),
        session_dump(session, session_request(session, "textDocument/inlayHint", about_range(session, "a.cu", all))),
        session_dump(session, session_request(session, "textDocument/codeAction", actions)),
        session_dump(session, session_request(session, "xspaced/spaces", about_document(session, "a.cu"))));
}

static void an_unchanged_file_has_all_its_answers_and_a_worker_gets_ready(void **state) {
    struct session *session = *state;
    open_caller(session);
    const char *answers = all_answers(session);
    assert_contains(answers, "quickfix");
    restart(session, capabilities);
    assert_int_equal(utimensat(AT_FDCWD, session_path(session, "include/seed.h"), NULL, 0), 0);
    assert_true(comes_from_cache(session, "a.cu", caller, FAULT));
    assert_string_equal(all_answers(session), answers);
    session_await_nth(session, "window/workDoneProgress/create", 1);
    editor_replace_all(session, "a.cu", 2, idle);
    assert_checked(session, "a.cu", "");
    session_stop(session);
}

static void a_client_that_pulls_gets_the_stored_report(void **state) {
    struct session *session = *state;
    open_caller(session);
    restart(session, "{'window': {'workDoneProgress': true}, 'textDocument': {'diagnostic': {}}}");
    editor_open_file(session, "a.cu");
    json_t *pulled = session_request(session, "textDocument/diagnostic", about_document(session, "a.cu"));
    assert_int_equal(compilations(session), 0);
    assert_string_equal(summary_of(session, json_object_get(pulled, "items")), FAULT);
    session_stop(session);
}

static void a_stored_report_does_not_outlast_a_change(void **state) {
    struct session *session = *state;
    open_caller(session);
    restart(session, capabilities);
    session_write(session, "include/seed.h", device_header);
    usleep(30 * 1000);
    assert_false(comes_from_cache(session, "a.cu", caller, ""));

    restart(session, capabilities);
    session_write(session, "seed.h", host_header);
    usleep(30 * 1000);
    assert_false(comes_from_cache(session, "a.cu", caller, FAULT));

    restart(session, capabilities);
    assert_false(comes_from_cache(session, "a.cu", idle, ""));

    restart(session, capabilities);
    write_project(session, PROJECT({"a.cu", .flags = "-Iinclude -Dinline=__device__"}));
    assert_false(comes_from_cache(session, "a.cu", caller, ""));
    session_stop(session);
}

static void an_unsaved_header_counts_as_a_change(void **state) {
    struct session *session = *state;
    open_caller(session);
    restart(session, capabilities);
    editor_open(session, "include/seed.h", device_header);
    editor_open_file(session, "a.cu");
    assert_checked(session, "a.cu", "");
    restart(session, capabilities);
    editor_open_file(session, "a.cu");
    assert_checked(session, "a.cu", FAULT);
    session_stop(session);
}

static void the_saved_text_and_the_last_one_both_keep_their_reports(void **state) {
    struct session *session = *state;
    open_caller(session);
    await_condition(cache_files(session, ".record").count == 1);
    for (int version = 2; version < 6; version++) {
        editor_replace_all(session, "a.cu", version, arena_format(&session->arena, "%s// %d\n", idle, version));
        assert_checked(session, "a.cu", "");
    }
    restart(session, capabilities);
    assert_int_equal(cache_files(session, ".record").count, 2);
    assert_true(comes_from_cache(session, "a.cu", caller, FAULT));
    restart(session, capabilities);
    const char *last = arena_format(&session->arena, "%s// 5\n", idle);
    session_write(session, "a.cu", last);
    assert_true(comes_from_cache(session, "a.cu", last, ""));
    session_stop(session);
}

static void a_header_rests_on_its_source_and_keeps_the_findings_of_every_architecture(void **state) {
    struct session *session = *state;
    static const char header[] = "__global__ void k() {\n#if __CUDA_ARCH__ == 750\nseed();\n#endif\n}\n";
    static const char flags[] = "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90";
    write_project(session, PROJECT(SOURCE("k.cuh", header),
                                   SOURCE("a.cu", "int seed() { return 4; }\n#include \"k.cuh\"\n", .flags = flags)));
    start(session, capabilities);
    assert_false(comes_from_cache(session, "k.cuh", header, "2:0 host-call-in-device-code"));
    restart(session, capabilities);
    assert_true(comes_from_cache(session, "k.cuh", header, "2:0 host-call-in-device-code"));
    restart(session, capabilities);
    session_write(session, "a.cu", "__device__ int seed() { return 4; }\n#include \"k.cuh\"\n");
    assert_false(comes_from_cache(session, "k.cuh", header, ""));
    session_stop(session);
}

static void a_stored_report_is_linked_with_the_files_as_they_are_now(void **state) {
    struct session *session = *state;
    static const char user[] = "void blur(float *p);\nint main() { float p[4]; blur(p); }\n";
    write_project(session, PROJECT(SOURCE("a.cu", user), SOURCE("b.cu", "void blur(float *p) { *p = 0; }\n")));
    start(session, capabilities);
    assert_false(comes_from_cache(session, "a.cu", user, ""));
    restart(session, capabilities);
    session_write(session, "b.cu",
                  "__global__ void k(float *p) { *p = 0; }\nvoid blur(float *p) { k<<<1, 1>>>(p); }\n");
    editor_open_file(session, "a.cu");
    session_await_nth(session, "xspaced/analysed", 1);
    assert_int_equal(compilations(session), 0);
    editor_await_shown(session, "a.cu", "1:30 host-memory-in-device-code");
    session_stop(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(shared_layers_are_built_from_a_database),
        session_test(shared_layers_are_built_without_a_database),
        session_test(a_file_with_more_includes_stands_on_a_shared_layer),
        session_test(an_unchanged_file_has_all_its_answers_and_a_worker_gets_ready),
        session_test(a_client_that_pulls_gets_the_stored_report),
        session_test(a_stored_report_does_not_outlast_a_change),
        session_test(an_unsaved_header_counts_as_a_change),
        session_test(the_saved_text_and_the_last_one_both_keep_their_reports),
        session_test(a_header_rests_on_its_source_and_keeps_the_findings_of_every_architecture),
        session_test(a_stored_report_is_linked_with_the_files_as_they_are_now),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
