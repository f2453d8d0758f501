/* A project with no database, and files that appear. No test here tells the server that anything has changed. */
#include "tests/harness/editing.h"

#include <stdio.h>
#include <unistd.h>

#define WRONG_CALL "host-call-in-device-code"

static const char host_seed[] = "int seed() { return 4; }\n", device_seed[] = "__device__ int seed() { return 4; }\n";
static const char calls_seed[] = "#include \"seed.h\"\n__global__ void k() { seed(); }\n";
static const char call[] = "1:22 " WRONG_CALL, missing[] = "0:9 incomplete-analysis";
static const struct edit_range first_line = {0, 0, 0, 12};

static void start_with(struct session *session, const char *name, const char *text, const char *summary) {
    session_write(session, ".git/HEAD", "");
    session_write(session, name, text);
    session_start(session, usual_capabilities);
    editor_open(session, name, text);
    assert_checked(session, name, summary);
}

static void write_database(struct session *session, const char *folder, const char *file, const char *command) {
    json_t *entries = session_json(session, "[{'directory':'%s','file':'%s','command':'%s %s'}]", session->folder, file,
                                   command, file);
    session_write(session, arena_format(&session->arena, "%s/compile_commands.json", folder),
                  session_dump(session, entries));
}

static void delete_file(struct session *session, const char *name) {
    assert_int_equal(remove(session_path(session, name)), 0);
}

static void point_link(struct session *session, const char *name, const char *target) {
    assert_int_equal(symlink(target, session_path(session, "link.new")), 0);
    assert_int_equal(rename(session_path(session, "link.new"), session_path(session, name)), 0);
}

static const char *hover_at(struct session *session, const char *name, int line, int character) {
    json_t *hover = session_request(session, "textDocument/hover", about_position(session, name, line, character));
    return session_dump(session, json_at(hover, "contents.value"));
}

static void a_generated_header_is_noticed_on_the_commands_path(void **state) {
    struct session *session = *state;
    write_database(session, "build", "a.cu", "nvcc -Ibuild/generated/include");
    start_with(session, "a.cu", calls_seed, missing);
    session_write(session, "build/generated/include/seed.h", host_seed);
    editor_await_shown(session, "a.cu", call);
    session_stop(session);
}

static void with_no_command_it_is_noticed_anywhere_and_so_is_its_return(void **state) {
    struct session *session = *state;
    session_write(session, "lib/other.h", "");
    start_with(session, "src/a.cu", calls_seed, missing);
    for (int round = 0; round < 2; round++) {
        session_write(session, "lib/made/seed.h", host_seed);
        editor_await_shown(session, "src/a.cu", call);
        delete_file(session, "lib/made/seed.h");
        editor_await_shown(session, "src/a.cu", missing);
    }
    session_stop(session);
}

static void a_header_that_shadows_another_is_noticed(void **state) {
    struct session *session = *state;
    session_write(session, "late/seed.h", host_seed);
    write_database(session, "build", "src/a.cu", "nvcc -Iearly -Ilate");
    start_with(session, "src/a.cu", calls_seed, call);
    session_write(session, "early/seed.h", device_seed);
    editor_await_shown(session, "src/a.cu", "");
    session_write(session, "src/seed.h", host_seed);
    editor_await_shown(session, "src/a.cu", call);
    session_stop(session);
}

static void a_header_that_only_has_include_asks_for_is_noticed(void **state) {
    struct session *session = *state;
    session_write(session, "seed.h",
                  "#if __has_include(<options/gpu.h>)\n__device__\n#endif\nint seed() { return 4; }\n");
    write_database(session, "build", "a.cu", "nvcc -Iinclude");
    start_with(session, "a.cu", calls_seed, call);
    session_write(session, "include/options/gpu.h", "");
    editor_await_shown(session, "a.cu", "");
    delete_file(session, "include/options/gpu.h");
    editor_await_shown(session, "a.cu", call);
    session_stop(session);
}

static void a_first_database_is_noticed_in_any_build_folder(void **state) {
    static const char *const folders[] = {"build-cuda", "cmake-build-debug", "out/build/release"};
    struct session *session = *state;
    start_with(session, "src/a.cu", "void f() { [] __device__ {}; }\n", "");
    for (size_t index = 0; index < COUNT_OF(folders); index++) {
        write_database(session, folders[index], "src/a.cu", "nvcc");
        editor_await_shown(session, "src/a.cu", "0:11 extended-lambda-needs-flag");
        delete_file(session, arena_format(&session->arena, "%s/compile_commands.json", folders[index]));
        editor_await_shown(session, "src/a.cu", "");
    }
    session_stop(session);
}

static void a_source_that_starts_to_include_an_open_header_is_noticed(void **state) {
    struct session *session = *state;
    session_write(session, "src/a.cu", host_seed);
    write_database(session, "build", "src/a.cu", "nvcc -Iinclude");
    start_with(session, "include/draw.cuh", "\n__device__ void d() { seed(); }\n", "1:22 incomplete-analysis");
    session_write(session, "src/a.cu", "int seed() { return 4; }\n#include <draw.cuh>\n");
    editor_await_shown(session, "include/draw.cuh", call);
    session_stop(session);
}

static void a_link_that_is_pointed_elsewhere_is_noticed(void **state) {
    struct session *session = *state;
    session_write(session, "host/include/seed.h", host_seed);
    session_write(session, "device/include/seed.h", device_seed);
    point_link(session, "chosen", "host");
    point_link(session, "current", "chosen");
    write_database(session, "build", "a.cu", "nvcc -Icurrent/include");
    start_with(session, "a.cu", calls_seed, call);
    point_link(session, "chosen", "device");
    editor_await_shown(session, "a.cu", "");
    point_link(session, "seed.h", "host/include/seed.h");
    editor_await_shown(session, "a.cu", call);
    point_link(session, "seed.h", "device/include/seed.h");
    editor_await_shown(session, "a.cu", "");
    session_stop(session);
}

static void a_build_script_is_followed(void **state) {
    struct session *session = *state;
    session_write(session, "seed.h", "#ifdef ON_GPU\n__device__\n#endif\nint seed() { return 4; }\n");
    start_with(session, "a.cu", calls_seed, call);
    session_write(session, "CMakeLists.txt", "add_compile_definitions(ON_GPU)");
    editor_await_shown(session, "a.cu", "");
    json_t *spaces = session_request(session, "xspaced/spaces", about_document(session, "a.cu"));
    assert_true(json_is_true(json_object_get(spaces, "guessed")));
    assert_contains(json_string_value(json_object_get(spaces, "advice")), "cmake -B build");
    session_stop(session);
}

static void an_included_script_and_a_glob_are_followed(void **state) {
    struct session *session = *state;
    session_write(session, "CMakeLists.txt",
                  "project(p CUDA)\ninclude(cmake/flags.cmake)\nfile(GLOB sources src/*.cu)\n"
                  "add_library(k ${sources})");
    session_write(session, "cmake/flags.cmake", "");
    session_write(session, "src/b.cu", "__device__ int counter;\n");
    start_with(session, "src/a.cu", "__device__ int counter;\n", "");
    session_write(session, "cmake/flags.cmake", "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)");
    editor_await_shown(session, "src/a.cu", "0:15 duplicate-device-definition");
    delete_file(session, "src/b.cu");
    editor_await_shown(session, "src/a.cu", "");
    session_write(session, "src/c.cu", "__device__ int counter;\n");
    editor_await_shown(session, "src/a.cu", "0:15 duplicate-device-definition");
    session_stop(session);
}

static void what_is_typed_counts_before_it_is_saved(void **state) {
    struct session *session = *state;
    session_write(session, "include/seed.h", host_seed);
    start_with(session, "src/a.cu", "", "");
    editor_replace_all(session, "src/a.cu", 2, calls_seed);
    assert_checked(session, "src/a.cu", call);
    editor_replace_all(session, "src/a.cu", 3, "template <class T> concept Any = true;\n");
    assert_checked(session, "src/a.cu", "");
    session_stop(session);
}

static void hover_says_which_flag_a_line_needs(void **state) {
    struct session *session = *state;
    start_with(session, "a.cu",
               "constexpr int one() { return 1; }\n"
               "void f() { [] __device__ {}; }\n"
               "__global__ void leaf(int) {}\n"
               "__global__ void root() { leaf<<<1, 1>>>(one()); }\n"
               "template <class T> concept Any = true;\n",
               "");
    assert_contains(hover_at(session, "a.cu", 1, 11), "needs `--extended-lambda`");
    assert_contains(hover_at(session, "a.cu", 3, 26), "needs `-rdc=true`");
    assert_contains(hover_at(session, "a.cu", 3, 41), "needs `--expt-relaxed-constexpr`");
    editor_edit(session, "a.cu", 2, (struct edit_range){0}, "\n");
    editor_checked(session, "a.cu");
    assert_contains(hover_at(session, "a.cu", 5, 20), "needs `-std=c++20`");
    session_stop(session);
}

static json_t *fixes_for_include(struct session *session, const char *name) {
    return session_request(session, "textDocument/codeAction", about_range(session, name, first_line));
}

static void each_equally_likely_folder_is_offered_and_makes_the_settings_file(void **state) {
    struct session *session = *state;
    session_write(session, "one/seed.h", host_seed);
    session_write(session, "two/seed.h", device_seed);
    session_start(session, "{'workspace':{'workspaceEdit':{'documentChanges':true,'resourceOperations':['create']}},"
                           "'textDocument':{'codeAction':{'codeActionLiteralSupport':{}}}}");
    editor_open(session, "a.cu", calls_seed);
    json_t *fixes = fixes_for_include(session, "a.cu");
    assert_int_equal(json_array_size(fixes), 2);
    assert_json(session, json_at(json_array_get(fixes, 1), "title"), "'Add -Itwo to .xspaced.json'");
    json_t *changes = json_at(json_array_get(fixes, 0), "edit.documentChanges");
    assert_json(session, json_at(json_array_get(changes, 0), "uri"), "'%s'", session_uri(session, ".xspaced.json"));
    json_t *edit = json_array_get(json_at(json_array_get(changes, 1), "edits"), 0);
    session_write(session, ".xspaced.json", json_string_value(json_at(edit, "newText")));
    editor_await_shown(session, "a.cu", call);
    session_stop(session);
}

static void the_macro_that_hides_a_file_is_offered(void **state) {
    struct session *session = *state;
    start_with(session, "a.cu", "#ifdef ON_GPU\nint seed();\n__global__ void k() { seed(); }\n#endif\n",
               "0:0 incomplete-analysis");
    session_write(session, ".xspaced.json", "{}");
    json_t *fix = json_array_get(fixes_for_include(session, "a.cu"), 0);
    assert_json(session, json_at(fix, "title"), "'Add -DON_GPU to .xspaced.json'");
    session_write(session, ".xspaced.json", "{\"extraFlags\": [\"-DON_GPU\"]}");
    editor_await_shown(session, "a.cu", "2:22 " WRONG_CALL);
    session_stop(session);
}

static void a_cpp_file_becomes_gpu_code_with_its_header(void **state) {
    struct session *session = *state;
    session_write(session, ".git/HEAD", "");
    session_write(session, "a.cpp", "#include <run.h>\n");
    session_write(session, "include/run.h", "");
    session_start(session, usual_capabilities);
    editor_open(session, "a.cpp", "#include <run.h>\nvoid go() { k(); }\n");
    assert_true(json_is_null(session_request(session, "xspaced/spaces", about_document(session, "a.cpp"))));
    session_write(session, "include/run.h", "__device__ void k();\n");
    editor_await_shown(session, "a.cpp", "1:12 device-call-in-host-code");
    session_stop(session);
}

static void a_commands_missing_folder_is_offered_relative_to_the_settings(void **state) {
    struct session *session = *state;
    session_write(session, "include/seed.h", host_seed);
    session_write(session, "src/.xspaced.json", "\xEF\xBB\xBF{}");
    write_database(session, "build", "src/a.cu", "nvcc");
    start_with(session, "src/a.cu", calls_seed, missing);
    json_t *fix = json_array_get(fixes_for_include(session, "src/a.cu"), 0);
    assert_json(session, json_at(fix, "title"), "'Add -I../include to .xspaced.json'");
    assert_contains(session_dump(session, json_at(fix, "edit")), "\"character\":1");
    session_stop(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(a_generated_header_is_noticed_on_the_commands_path),
        session_test(with_no_command_it_is_noticed_anywhere_and_so_is_its_return),
        session_test(a_header_that_shadows_another_is_noticed),
        session_test(a_header_that_only_has_include_asks_for_is_noticed),
        session_test(a_first_database_is_noticed_in_any_build_folder),
        session_test(a_source_that_starts_to_include_an_open_header_is_noticed),
        session_test(a_link_that_is_pointed_elsewhere_is_noticed),
        session_test(a_build_script_is_followed),
        session_test(an_included_script_and_a_glob_are_followed),
        session_test(what_is_typed_counts_before_it_is_saved),
        session_test(hover_says_which_flag_a_line_needs),
        session_test(each_equally_likely_folder_is_offered_and_makes_the_settings_file),
        session_test(the_macro_that_hides_a_file_is_offered),
        session_test(a_cpp_file_becomes_gpu_code_with_its_header),
        session_test(a_commands_missing_folder_is_offered_relative_to_the_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
