/* What follows the first target in the background: other architectures, and other files. */
#include "tests/harness/editing.h"

#include <sys/stat.h>

#define WRONG_CALL "host-call-in-device-code"
#define ENTRY "{'directory': '%s', 'file': '%s', 'command': 'nvcc %s -c %s -o app.p/%s.o'}"

static const char wrapper[] = "__global__ void k(float *p) { *p = 0; }\nvoid blur(float *p) { k<<<1, 1>>>(p); }\n";
static const char caller[] = "void blur(float *p);\nint main() { float p[4]; blur(p); }\n";
static const char host_buffer[] = "1:30 host-memory-in-device-code";

static void write_target(struct session *session, const char *flags) {
    const char *first = arena_format(&session->arena, ENTRY, session->folder, "a.cu", flags, "a.cu", "a");
    const char *second = arena_format(&session->arena, ENTRY, session->folder, "b.cu", flags, "b.cu", "b");
    session_write(session, "compile_commands.json",
                  session_dump(session, session_json(session, "[%s, %s]", first, second)));
}

static void open_saved(struct session *session, const char *name, const char *text) {
    session_write(session, name, text);
    editor_open(session, name, text);
}

static void another_architectures_finding_follows_and_then_never_flickers(void **state) {
    struct session *session = *state;
    write_target(session, "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90");
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", "int seed();\n__global__ void k() {\n#if __CUDA_ARCH__ == 750\nseed();\n#endif\n}\n");
    assert_checked(session, "a.cu", "3:0 " WRONG_CALL);
    json_t *published = session_seen(session, "textDocument/publishDiagnostics");
    assert_string_equal(summary_of(session, json_at(json_array_get(published, 0), "diagnostics")), "");
    size_t count = json_array_size(published);
    editor_edit(session, "a.cu", 2, (struct edit_range){0, 0, 0, 0}, "\n");
    editor_checked(session, "a.cu");
    published = session_seen(session, "textDocument/publishDiagnostics");
    assert_true(json_array_size(published) >= count + 2);
    for (; count < json_array_size(published); count++)
        assert_string_equal(summary_of(session, json_at(json_array_get(published, count), "diagnostics")),
                            "4:0 " WRONG_CALL);
    session_stop(session);
}

static void a_second_entry_with_other_macros_is_checked_too(void **state) {
    struct session *session = *state;
    const char *first = arena_format(&session->arena, ENTRY, session->folder, "a.cu", "", "a.cu", "narrow");
    const char *second = arena_format(&session->arena, ENTRY, session->folder, "a.cu", "-DWIDE", "a.cu", "wide");
    session_write(session, "compile_commands.json",
                  session_dump(session, session_json(session, "[%s, %s]", first, second)));
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", "int seed();\n__global__ void k() {\n#ifdef WIDE\nseed();\n#endif\n}\n");
    assert_checked(session, "a.cu", "3:0 " WRONG_CALL);
    session_stop(session);
}

static void early_spaces_do_not_wait_for_the_other_architectures(void **state) {
    struct session *session = *state;
    write_target(session, "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90");
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", "__global__ void k(int *p) {\n#if __CUDA_ARCH__ == 750\n*p = 1;\n#endif\n}\n");
    int complete = session_ask(session, "xspaced/spaces", about_document(session, "a.cu"));
    json_t *params = about_document(session, "a.cu");
    json_object_set_new(params, "early", json_true());
    json_t *early = session_request(session, "xspaced/spaces", params);
    assert_int_equal(json_object_size(session->replies), 2); /* this, and that to `initialize` */
    assert_json(session, json_at(json_array_get(json_at(early, "ranges"), 0), "space"), "'kernel'");
    assert_true(json_equal(json_at(early, "ranges"), json_at(session_await_reply(session, complete), "result.ranges")));
    session_stop(session);
}

static void a_finding_from_another_file_goes_when_that_changes(void **state) {
    struct session *session = *state;
    write_target(session, "");
    session_write(session, "b.cu", wrapper);
    session_start(session, "{'window': {'workDoneProgress': true}}");
    open_saved(session, "a.cu", caller);
    editor_await_shown(session, "a.cu", host_buffer);
    assert_contains(session_dump(session, session_seen(session, "$/progress")), "checking the rest of the build");
    editor_open(session, "b.cu", wrapper);
    editor_checked(session, "b.cu");
    editor_await_shown(session, "a.cu", host_buffer);
    editor_replace_all(session, "b.cu", 2, "void blur(float *p) { *p = 0; }\n");
    session_drain(session);
    assert_string_equal(summary_of(session, editor_shown(session, "a.cu")), "");
    editor_replace_all(session, "b.cu", 3, arena_format(&session->arena, "// unsaved\n%s", wrapper));
    editor_await_shown(session, "a.cu", host_buffer);
    session_write(session, "b.cu", "void blur(float *) {}\n");
    editor_close(session, "b.cu");
    editor_await_shown(session, "a.cu", "");
    session_stop(session);
}

static void a_finding_of_the_link_follows_edits_and_never_flickers(void **state) {
    struct session *session = *state;
    write_target(session, "");
    session_write(session, "b.cu", wrapper);
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", caller);
    editor_await_shown(session, "a.cu", host_buffer);
    for (int version = 2; version <= 4; version++) {
        size_t count = json_array_size(session_seen(session, "textDocument/publishDiagnostics"));
        editor_edit(session, "a.cu", version, (struct edit_range){0}, "\n");
        editor_checked(session, "a.cu");
        json_t *published = session_seen(session, "textDocument/publishDiagnostics");
        assert_true(json_array_size(published) > count);
        for (; count < json_array_size(published); count++) {
            json_t *params = json_array_get(published, count);
            assert_string_equal(summary_of(session, json_at(params, "diagnostics")),
                                arena_format(&session->arena, "%d:30 host-memory-in-device-code",
                                             (int)json_integer_value(json_at(params, "version"))));
        }
    }
    session_stop(session);
}

static void an_older_architecture_is_linked_too(void **state) {
    struct session *session = *state;
    write_target(session, "-rdc=true -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90");
    session_write(session, "b.cu", "#if __CUDA_ARCH__ >= 900\n__device__ void fence() {}\n#endif\n");
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", "__device__ void fence();\n__global__ void k() {\nfence();\n}\n");
    editor_await_shown(session, "a.cu", "2:0 missing-device-definition");
    editor_replace_all(
        session, "a.cu", 2,
        "__device__ void fence();\n__global__ void k() {\n#if __CUDA_ARCH__ < 900\nfence();\n#endif\n}\n");
    editor_await_shown(session, "a.cu", "3:0 missing-device-definition");
    session_stop(session);
}

static void constant_memory_is_summed_over_the_files(void **state) {
    struct session *session = *state;
    write_target(session, "-rdc=true");
    session_write(session, "b.cu", "__constant__ int b[9000];\n__global__ void read_b(int *p) { *p = b[*p]; }\n");
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", "__constant__ int a[9000];\n__global__ void read_a(int *p) { *p = a[*p]; }\n");
    editor_await_shown(session, "a.cu", "0:17 too-much-static-memory");
    session_stop(session);
}

static void a_failure_of_the_other_targets_leaves_the_first_ones_findings(void **state) {
    struct session *session = *state;
    write_target(session, "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90");
    assert_int_equal(mkfifo(session_path(session, "fifo"), S_IRWXU), 0);
    array_push(&session->arena, &session->variables, "XSPACED_STALL_MS=2000");
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu",
               "int seed();\n__global__ void k() { seed(); }\n#if __CUDA_ARCH__ == 750\n#include \"fifo\"\n#endif\n");
    assert_checked(session, "a.cu", "0:0 incomplete-analysis, 1:22 " WRONG_CALL);
    editor_replace_all(session, "a.cu", 2, "int seed();\n__global__ void k() { seed(); }\n");
    assert_checked(session, "a.cu", "1:22 " WRONG_CALL);
    session_stop(session);
}

static void the_setting_turns_the_link_off(void **state) {
    struct session *session = *state;
    write_target(session, "");
    session_write(session, "b.cu", wrapper);
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", caller);
    editor_await_shown(session, "a.cu", host_buffer);
    session_write(session, ".xspaced.json", "{\"backgroundSummaries\": false}");
    editor_await_shown(session, "a.cu", "");
    session_stop(session);
}

static void hover_says_which_kernel_of_another_file_reaches_a_function(void **state) {
    struct session *session = *state;
    write_target(session, "-rdc=true -diag-suppress 20011");
    session_write(session, "b.cu", "__host__ __device__ int clip();\n__global__ void limit(int *p) { *p = clip(); }\n");
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", "int top();\n__host__ __device__ int clip() { return top(); }\n");
    editor_await_shown(session, "a.cu", "1:40 silenced-host-call");
    assert_contains(editor_indexed_hover(session, "a.cu", 1, 25),
                    arena_format(&session->arena, "Reached on the device: [`limit`](%s#L2) in `b.cu` → [`clip`](%s#L2)",
                                 session_uri(session, "b.cu"), session_uri(session, "a.cu")));
    session_write(session, "b.cu", "");
    editor_await_shown(session, "a.cu", "");
    json_t *later = session_request(session, "textDocument/hover", about_position(session, "a.cu", 1, 25));
    assert_true(json_is_object(later) && !contains(session_dump(session, later), "limit"));
    session_stop(session);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        session_test(another_architectures_finding_follows_and_then_never_flickers),
        session_test(a_second_entry_with_other_macros_is_checked_too),
        session_test(early_spaces_do_not_wait_for_the_other_architectures),
        session_test(a_finding_from_another_file_goes_when_that_changes),
        session_test(a_finding_of_the_link_follows_edits_and_never_flickers),
        session_test(an_older_architecture_is_linked_too),
        session_test(constant_memory_is_summed_over_the_files),
        session_test(a_failure_of_the_other_targets_leaves_the_first_ones_findings),
        session_test(the_setting_turns_the_link_off),
        session_test(hover_says_which_kernel_of_another_file_reaches_a_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
