/* What hover and the lenses know from the index, and how the index follows the project. These clients take plain text,
 * so a hover has no links or code spans. */
#include "support/file.h"
#include "tests/harness/editing.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define INCLUDE "#include \"sum.cuh\"\n"

static const char header[] = "#pragma once\ntemplate <int W = 32> __device__ float\nsum(float x) { return x * W; }\n";
static const char idle[] = INCLUDE "__global__ void idle(float *p) { *p = 1; }\n";
static const char norm[] = INCLUDE "__global__ void norm(float *p) { *p = sum(*p); }\n";
static const char softmax[] = INCLUDE "__global__ void softmax(float *p) { *p = 1 / sum<16>(*p); }\n";

static void write_usual_project(struct session *session) {
    write_project(session, PROJECT(SOURCE("sum.cuh", header), SOURCE("a.cu", idle), SOURCE("b.cu", norm),
                                   SOURCE("c.cu", softmax)));
}

/* Returns the lines of the hover after the two that give the space. */
static const char *reach_in(const char *hover) {
    const char *second = strchr(hover, '\n'), *third = second ? strchr(second + 1, '\n') : NULL;
    return third ? third + 1 : "";
}

static const char *reach_at(struct session *session, const char *name, int line, int character) {
    return reach_in(editor_indexed_hover(session, name, line, character));
}

static void await_reach_of_sum(struct session *session, const char *expected) {
    await_condition(equals(reach_at(session, "sum.cuh", 2, 0), expected));
}

static void start_in_header(struct session *session) {
    write_usual_project(session);
    session_start(session, "{'window': {'workDoneProgress': true}}");
    editor_open_file(session, "sum.cuh");
    assert_string_equal(reach_at(session, "sum.cuh", 2, 0),
                        "Reached on the device: norm in b.cu → sum\nAlso from softmax in c.cu");
}

static void a_header_knows_the_kernels_of_every_source(void **state) {
    struct session *session = *state;
    start_in_header(session);
    assert_contains(session_dump(session, session_seen(session, "$/progress")), "xspaced: indexing");
    session_stop(session);
}

static void each_step_of_a_path_is_a_link_to_its_call(void **state) {
    struct session *session = *state;
    session_start(session, usual_capabilities);
    editor_open(session, "a.cu", "__device__ int fit() { return 1; }\n__global__ void k(int *p) {\n*p = fit(); }\n");
    const char *uri = session_uri(session, "a.cu");
    assert_contains(editor_indexed_hover(session, "a.cu", 0, 16),
                    arena_format(&session->arena, "[`k`](%s#L3) → [`fit`](%s#L1)", uri, uri));
    editor_edit(session, "a.cu", 2, (struct edit_range){0}, "\n");
    assert_contains(editor_hover(session, "a.cu", 1, 16),
                    arena_format(&session->arena, "[`k`](%s#L4) → [`fit`](%s#L2)", uri, uri));
    session_stop(session);
}

static void an_unsaved_edit_of_a_source_counts_at_once_and_until_it_is_closed(void **state) {
    struct session *session = *state;
    start_in_header(session);
    editor_open_file(session, "b.cu");
    editor_replace_all(session, "b.cu", 2, INCLUDE "__global__ void renamed(float *p) { *p = sum(*p); }\n");
    assert_false(contains(editor_hover(session, "sum.cuh", 2, 0), "norm"));
    assert_contains(reach_at(session, "sum.cuh", 2, 0), "renamed in b.cu");
    editor_close(session, "b.cu");
    assert_false(contains(editor_hover(session, "sum.cuh", 2, 0), "renamed"));
    assert_contains(reach_at(session, "sum.cuh", 2, 0), "norm in b.cu");
    session_stop(session);
}

static void an_unsaved_edit_of_a_header_reaches_many_includers_when_it_is_asked_about(void **state) {
    struct session *session = *state;
    struct source_file files[12] = {SOURCE("sum.cuh", header)};
    for (int index = 1; index < 11; index++)
        files[index] = (struct source_file){arena_format(&session->arena, "s%d.cu", index), .text = norm};
    write_project(session, files);
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    assert_contains(reach_at(session, "sum.cuh", 2, 0), "and 6 more");
    editor_replace_all(session, "sum.cuh", 2,
                       arena_format(&session->arena, "%s__device__ float sum(float x);\n", header));
    assert_contains(editor_hover(session, "sum.cuh", 2, 0), "This is partial: 10 sources are not indexed yet.");
    assert_string_equal(reach_at(session, "sum.cuh", 2, 0), "No kernel in the project reaches it.");
    session_stop(session);
}

static void the_index_follows_the_disk_and_the_database(void **state) {
    struct session *session = *state;
    start_in_header(session);
    session_write(session, "b.cu", idle);
    await_reach_of_sum(session, "Reached on the device: softmax in c.cu → sum");
    assert_int_equal(rename(session_path(session, "c.cu"), session_path(session, "d.cu")), 0);
    await_reach_of_sum(session, "No kernel in the project reaches it.");
    write_project(session, PROJECT({.name = "a.cu"}, {.name = "d.cu"}));
    await_reach_of_sum(session, "Reached on the device: softmax in d.cu → sum");
    write_project(session, PROJECT({.name = "a.cu"}, {"d.cu", .flags = "-Dsoftmax=other"}));
    await_reach_of_sum(session, "Reached on the device: other in d.cu → sum");
    write_project(session, PROJECT({.name = "a.cu"}, {.name = "b.cu"}));
    await_reach_of_sum(session, "No kernel in the project reaches it.");
    session_stop(session);
}

static void a_project_with_no_database_is_indexed_and_gains_new_files(void **state) {
    struct session *session = *state;
    session_write(session, "sum.cuh", header);
    session_write(session, "a.cu", idle);
    session_write(session, "b.cu", norm);
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    assert_string_equal(reach_at(session, "sum.cuh", 2, 0), "Reached on the device: norm in b.cu → sum");
    session_write(session, "more/c.cu", "#include \"../sum.cuh\"\n__global__ void late(float *p) { *p = sum(*p); }\n");
    await_reach_of_sum(session, "Reached on the device: norm in b.cu → sum\nAlso from late in c.cu");
    session_stop(session);
}

static void a_source_with_errors_is_kept_and_makes_the_answer_partial(void **state) {
    struct session *session = *state;
    write_usual_project(session);
    session_write(session, "c.cu", arena_format(&session->arena, "#include \"late.h\"\n%s", softmax));
    session_write(session, "b.cu", arena_format(&session->arena, "%sint broken = ;\n", norm));
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    await_condition(
        contains(editor_hover(session, "sum.cuh", 2, 0), "This is partial: 2 sources are not fully indexed."));
    assert_contains(editor_hover(session, "sum.cuh", 2, 0), "norm in b.cu");
    session_write(session, "late.h", "");
    await_condition(
        contains(editor_hover(session, "sum.cuh", 2, 0), "This is partial: 1 source is not fully indexed."));
    session_stop(session);
}

static void a_path_does_not_join_what_two_sources_compile_differently(void **state) {
    struct session *session = *state;
    write_project(
        session,
        PROJECT(SOURCE("sum.cuh", "__device__ inline int fast() { return 1; }\n"
                                  "__device__ inline int pick() {\n#ifdef FAST\nreturn fast();\n#else\n"
                                  "return 0;\n#endif\n}\n"
                                  "__device__ inline int outer() { return pick(); }\n"),
                SOURCE("a.cu", INCLUDE "__global__ void slow(int *p) { *p = outer(); }\n"),
                SOURCE("b.cu", INCLUDE "__global__ void quick(int *p) { *p = outer(); }\n", .flags = "-DFAST")));
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    assert_string_equal(reach_at(session, "sum.cuh", 0, 22),
                        "Reached on the device: quick in b.cu → outer → pick → fast");
    session_stop(session);
}

static void two_programs_may_use_one_name(void **state) {
    struct session *session = *state;
    static const char launcher[] = "__global__ void k() {}\nvoid run() { k<<<1, 1>>>(); }\n";
    write_project(session,
                  PROJECT(SOURCE("one/k.cu", launcher, .target = "one"), SOURCE("two/k.cu", launcher, .target = "two"),
                          SOURCE("one/first.cu", "void run();\nvoid first() { run(); }\n", .target = "one"),
                          SOURCE("two/second.cu", "void run();\nvoid second() { run(); }\n", .target = "two")));
    session_start(session, "{}");
    editor_open_file(session, "two/k.cu");
    assert_string_equal(reach_at(session, "two/k.cu", 0, 16), "Launched from run\nOn behalf of second in second.cu");
    session_stop(session);
}

static void paths_go_through_wrappers_lambdas_and_virtual_calls(void **state) {
    struct session *session = *state;
    static const char shapes[] = "#pragma once\n"
                                 "__host__ __device__ inline int twice(int x) { return 2 * x; }\n"
                                 "__device__ inline int thrice(int x) { return 3 * x; }\n"
                                 "template <class F> __global__ void each(F f) { f(); }\n"
                                 "template <class F> void launch(F f) { each<<<1, 1>>>(f); }\n"
                                 "struct Base { __host__ __device__ virtual int size() = 0; };\n"
                                 "struct Middle : Base { __host__ __device__ int size() override { return 0; } };\n";
    write_project(
        session,
        PROJECT(SOURCE("sum.cuh", shapes), SOURCE("a.cu", INCLUDE "__global__ void shade(Base *b) { b->size(); }\n"),
                SOURCE("b.cu", INCLUDE "struct Box : Middle { __host__ __device__ int size() { return twice(1); } };\n"
                                       "Base *make() { return new Box; }\n"),
                SOURCE("c.cu", INCLUDE "void fill() { launch([] __device__() { thrice(1); }); }\n",
                       .flags = "--extended-lambda")));
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    assert_string_equal(reach_at(session, "sum.cuh", 1, 31),
                        "Reached on the device: shade in a.cu → Box::size → twice");
    assert_string_equal(reach_at(session, "sum.cuh", 2, 22), "Reached on the device: each → lambda → thrice");
    assert_string_equal(reach_at(session, "sum.cuh", 3, 35), "Launched from launch\nOn behalf of fill in c.cu");
    session_stop(session);
}

static void a_host_function_names_the_kernels_that_call_it_wrongly(void **state) {
    struct session *session = *state;
    write_project(session,
                  PROJECT(SOURCE("sum.cuh", "int seed();\n"), SOURCE("a.cu", INCLUDE "int f() { return seed(); }\n"),
                          SOURCE("b.cu", INCLUDE "__global__ void k() { seed(); }\n")));
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    await_condition(equals(reach_at(session, "sum.cuh", 0, 4), "Wrongly reached on the device: k in b.cu → seed"));
    session_stop(session);
}

static void a_pointer_that_is_chosen_when_compiling_may_lead_to_a_function(void **state) {
    struct session *session = *state;
    session_start(session, "{}");
    editor_open(session, "a.cu",
                "__device__ int dot() { return 1; }\n"
                "constexpr __device__ auto choose() { return &dot; }\n"
                "__global__ void k(int *p) { constexpr auto f = choose(); *p = f(); }\n");
    assert_string_equal(reach_at(session, "a.cu", 0, 15),
                        "May be reached on the device, through a pointer: k → choose → dot");
    session_stop(session);
}

static void a_template_that_another_source_instantiates_is_followed(void **state) {
    struct session *session = *state;
    write_project(session,
                  PROJECT(SOURCE("sum.cuh", "template <int N> __global__ void k() {}\n"
                                            "template <int N> void run() { k<N><<<1, 1>>>(); }\n"
                                            "extern template void run<1>();\n"
                                            "template <int N> void late();\n"),
                          SOURCE("a.cu", INCLUDE "template void run<1>();\n"
                                                 "template <int N> void late() { k<N><<<1, 1>>>(); }\n"
                                                 "template void late<2>();\n"),
                          SOURCE("b.cu", INCLUDE "void first() { run<1>(); }\nvoid second() { late<2>(); }\n")));
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    assert_string_equal(reach_at(session, "sum.cuh", 0, 33),
                        "Launched from late in a.cu and run\nOn behalf of first in b.cu and second in b.cu");
    session_stop(session);
}

static void a_call_that_only_an_older_architecture_makes_counts(void **state) {
    struct session *session = *state;
    write_project(
        session,
        PROJECT(SOURCE("sum.cuh", header), SOURCE("a.cu", idle),
                SOURCE("b.cu", INCLUDE "__global__ void old() {\n#if __CUDA_ARCH__ == 750\nsum(1);\n#endif\n}\n",
                       .flags = "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90")));
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    assert_string_equal(reach_at(session, "sum.cuh", 2, 0), "Reached on the device: old in b.cu → sum");
    session_stop(session);
}

static void every_folder_of_the_workspace_is_indexed(void **state) {
    struct session *session = *state;
    session_write(session, "library/sum.cuh", header);
    session_write(session, "app/b.cu", "#include \"../library/sum.cuh\"\n__global__ void norm() { sum(1); }\n");
    session_write(session, "app/a.cu", "__global__ void idle() {}\n");
    session_launch(session);
    session_request(session, "initialize",
                    session_json(session, "{'capabilities': {}, 'workspaceFolders': [{'uri': '%s'}, {'uri': '%s'}]}",
                                 session_uri(session, "library"), session_uri(session, "app")));
    editor_open_file(session, "library/sum.cuh");
    assert_string_equal(reach_at(session, "library/sum.cuh", 2, 0), "Reached on the device: norm in b.cu → sum");
    session_stop(session);
}

static const char *lenses_of(struct session *session, const char *name) {
    struct buffer text = {0};
    size_t index;
    json_t *lens, *lenses = session_request(session, "textDocument/codeLens", about_document(session, name));
    json_array_foreach (lenses, index, lens)
        buffer_format(&text, "%lld: %s, at %zu; ", json_integer_value(json_at(lens, "range.start.line")),
                      json_string_value(json_at(lens, "command.title")),
                      json_array_size(json_array_get(json_at(lens, "command.arguments"), 2)));
    return buffer_finish(&text, &session->arena);
}

static void lenses_count_launches_and_name_the_sides_in_use(void **state) {
    struct session *session = *state;
    static const char lensed[] = "__host__ __device__ inline int both() { return 1; }\n"
                                 "__host__ __device__ inline int device() { return both(); }\n"
                                 "__host__ __device__ inline int host() { return both(); }\n"
                                 "__host__ __device__ inline int neither() { return 1; }\n"
                                 "template <class T> __global__ void k(T *p) { *p = device(); }\n"
                                 "static __global__ void never() {}\n"
                                 "__device__ inline void plain() {}\n"
                                 "struct Inferred { Inferred() = default; };\n";
    write_project(session, PROJECT(SOURCE("sum.cuh", lensed),
                                   SOURCE("a.cu", INCLUDE "template <class T> void go(T *p) { k<<<1, 1>>>(p); }\n"
                                                          "void run(int *p, float *q) { go(p); go(q); }\n"),
                                   SOURCE("b.cu", INCLUDE "void wrap(void (*f)(int *)) { f<<<1, 1>>>(nullptr); }\n"
                                                          "int main() { wrap(k<int>); return host(); }\n")));
    session_start(session, "{'workspace': {'codeLens': {'refreshSupport': true}}}");
    editor_open_file(session, "sum.cuh");
    await_condition(!contains(lenses_of(session, "sum.cuh"), "partial"));
    assert_string_equal(lenses_of(session, "sum.cuh"),
                        "0: used on the device and the host, at 2; 1: used on the device, at 1; "
                        "2: used on the host, at 1; 3: no use at run time found, at 0; 4: 2 launches, at 2; "
                        "5: no launches, at 0; ");
    size_t refreshes = json_array_size(session_seen(session, "workspace/codeLens/refresh"));
    session_write(session, "b.cu", "");
    session_await_nth(session, "workspace/codeLens/refresh", refreshes + 1);
    await_condition(contains(lenses_of(session, "sum.cuh"), "4: 1 launch, at 1"));
    session_write(session, ".xspaced.json", "{\"codeLens\": false}");
    await_condition(equals(lenses_of(session, "sum.cuh"), ""));
    session_stop(session);
}

static void the_setting_turns_the_index_off(void **state) {
    struct session *session = *state;
    start_in_header(session);
    session_write(session, ".xspaced.json", "{\"backgroundSummaries\": false}");
    await_reach_of_sum(session, "No kernel in this file reaches it.");
    session_stop(session);
}

static void a_folder_without_gpu_code_starts_no_worker(void **state) {
    struct session *session = *state;
    session_write(session, "main.cpp", "int main() {}\n");
    session_start(session, "{'window': {'workDoneProgress': true}}");
    editor_open_file(session, "main.cpp");
    assert_string_equal(lenses_of(session, "main.cpp"), "");
    assert_int_equal(children_of(&session->arena, session->pid).count, 0);
    assert_int_equal(json_array_size(session_seen(session, "window/workDoneProgress/create")), 0);
    session_stop(session);
}

static void no_answer_and_no_shutdown_waits_for_a_source_that_hangs(void **state) {
    struct session *session = *state;
    write_usual_project(session);
    assert_int_equal(mkfifo(session_path(session, "fifo"), S_IRWXU), 0);
    session_write(session, "c.cu", "#include \"fifo\"\n");
    array_push(&session->arena, &session->variables, "XSPACED_STALL_MS=600000");
    session_start(session, "{}");
    editor_open_file(session, "sum.cuh");
    await_condition(equals(reach_in(editor_hover(session, "sum.cuh", 2, 0)),
                           "Reached on the device: norm in b.cu → sum\nThis is partial: 1 source is not indexed yet."));
    editor_replace_all(session, "sum.cuh", 2, "int seed();\n__device__ int f() { return seed(); }\n");
    assert_checked(session, "sum.cuh", "1:28 host-call-in-device-code");
    session_stop(session);
}

/* A report is not stored if one of its files has only just been written. */
static void write_settled_project(struct session *session) {
    write_usual_project(session);
    usleep(100 * 1000);
}

/* Runs a session that waits for the whole index, and returns whether it parsed a source that is not open. */
static bool indexing_parses(struct session *session) {
    int errors = dup(STDERR_FILENO), log = creat(session_path(session, "../log"), S_IRWXU);
    if (errors < 0 || log < 0) abort();
    array_push(&session->arena, &session->variables, "XSPACED_LOG_PLANS=1");
    dup2(log, STDERR_FILENO);
    session_start(session, "{}");
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(log);
    editor_open_file(session, "sum.cuh");
    assert_contains(reach_at(session, "sum.cuh", 2, 0), "softmax in c.cu");
    session_stop(session);
    struct text plans;
    assert_int_equal(file_read(&session->arena, session_path(session, "../log"), FRAME_BODY_LIMIT, &plans), 0);
    assert_contains(plans.bytes, "sum.cuh:");
    return contains(plans.bytes, ".cu:");
}

static void a_restart_parses_no_unchanged_source(void **state) {
    struct session *session = *state;
    write_settled_project(session);
    assert_true(indexing_parses(session));
    assert_false(indexing_parses(session));
}

static void the_index_takes_what_check_has_stored(void **state) {
    struct session *session = *state;
    write_settled_project(session);
    struct launch launch = {session->folder, .input = -1, .output = STDERR_FILENO};
    array_push(&session->arena, &launch.arguments, "check");
    array_push(&session->arena, &launch.arguments, "--no-toolkit");
    assert_int_equal(await_exit(launch_xspaced(&launch)), 0);
    assert_false(indexing_parses(session));
}

static void two_servers_share_one_cache(void **state) {
    struct session *first = *state;
    void *other = NULL;
    assert_int_equal(session_setup(&other), 0);
    struct session *second = other;
    const char *own_folder = second->folder;
    second->folder = first->folder;
    write_settled_project(first);
    struct session *sessions[] = {first, second};
    for (size_t index = 0; index < COUNT_OF(sessions); index++) {
        session_start(sessions[index], "{}");
        editor_open_file(sessions[index], "sum.cuh");
    }
    for (size_t index = 0; index < COUNT_OF(sessions); index++) {
        assert_contains(reach_at(sessions[index], "sum.cuh", 2, 0), "norm in b.cu → sum\nAlso from softmax in c.cu");
        session_stop(sessions[index]);
    }
    second->folder = own_folder;
    session_teardown(&other);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        session_test(a_header_knows_the_kernels_of_every_source),
        session_test(each_step_of_a_path_is_a_link_to_its_call),
        session_test(an_unsaved_edit_of_a_source_counts_at_once_and_until_it_is_closed),
        session_test(an_unsaved_edit_of_a_header_reaches_many_includers_when_it_is_asked_about),
        session_test(the_index_follows_the_disk_and_the_database),
        session_test(a_project_with_no_database_is_indexed_and_gains_new_files),
        session_test(a_source_with_errors_is_kept_and_makes_the_answer_partial),
        session_test(a_path_does_not_join_what_two_sources_compile_differently),
        session_test(two_programs_may_use_one_name),
        session_test(paths_go_through_wrappers_lambdas_and_virtual_calls),
        session_test(a_host_function_names_the_kernels_that_call_it_wrongly),
        session_test(a_pointer_that_is_chosen_when_compiling_may_lead_to_a_function),
        session_test(a_template_that_another_source_instantiates_is_followed),
        session_test(a_call_that_only_an_older_architecture_makes_counts),
        session_test(every_folder_of_the_workspace_is_indexed),
        session_test(lenses_count_launches_and_name_the_sides_in_use),
        session_test(the_setting_turns_the_index_off),
        session_test(a_folder_without_gpu_code_starts_no_worker),
        session_test(no_answer_and_no_shutdown_waits_for_a_source_that_hangs),
        session_test(a_restart_parses_no_unchanged_source),
        session_test(the_index_takes_what_check_has_stored),
        session_test(two_servers_share_one_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
