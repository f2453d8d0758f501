/* What a project on disk says about each of its files. */
#include "tests/toolchain/scratch.h"

#include "analysis/compilers/toolchain/words.h"
#include "server/project/project.h"
#include "support/buffer.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define format(...) arena_format(&scratch_arena, __VA_ARGS__)

static struct project *project;

static int set_up(void **state) {
    project = project_new(&(struct project_options){0});
    return scratch_set_up(state);
}

static int tear_down(void **state) {
    project_free(project);
    return scratch_tear_down(state);
}

/* Each command runs in the scratch folder, and its last word is its file. */
static void write_database(const char *folder, const char *commands) {
    struct buffer json = {0};
    string_list list = words_split_list(&scratch_arena, commands);
    array_each (command, &list) {
        buffer_format(&json, "%c{\"directory\": \"~\", \"command\": \"%s\", \"file\": \"%s\"}", json.length ? ',' : '[',
                      *command, strrchr(*command, ' ') + 1);
    }
    scratch_write(format("%s/compile_commands.json", folder), format("%s]", buffer_finish(&json, &scratch_arena)));
}

/* Files that were written a moment ago are always read again. After this, only a change to them can be the reason. */
static void let_files_settle(void) { usleep(30000); }

static struct resolution resolve(const char *name) {
    struct resolution resolution;
    project_resolve(project, &scratch_arena, scratch_path(name), &resolution);
    return resolution;
}

/* The unit and its command. */
static const char *describe(const char *name) {
    struct resolution resolution = resolve(name);
    if (!resolution.is_gpu_code) return "plain";
    return format("%s: %s", scratch_abridge(resolution.request.unit_path),
                  joined(&resolution.request.command.arguments));
}

static bool is_watched(const char *name, const char *watched) {
    struct resolution resolution = resolve(name);
    return string_list_has(&resolution.watched, scratch_path(watched));
}

static void finds_databases_in_the_usual_folders(void **state) {
    (void)state;
    static const char *const folders[] = {".",   "src",         "build",         "builddir", "build-cuda",
                                          "out", "build/Debug", "out/build/gpu", ".vscode",  "cmake-build-release"};
    scratch_write("src/a.cu", "");
    for (size_t index = 0; index < COUNT_OF(folders); index++) {
        const char *path = scratch_path(format("%s/compile_commands.json", folders[index]));
        write_database(folders[index], "nvcc src/a.cu");
        assert_string_equal(scratch_abridge(resolve("src/a.cu").database_path), scratch_abridge(path));
        assert_int_equal(remove(path), 0);
    }
    write_database("unrelated", "nvcc src/a.cu");
    assert_null(resolve("src/a.cu").database_path);
    assert_true(is_watched("src/a.cu", "build/compile_commands.json"));
    assert_true(is_watched("src/a.cu", ".xspaced.json"));
}

static void prefers_the_database_that_builds_the_file_for_a_gpu(void **state) {
    (void)state;
    write_database("src/build", "nvcc src/other.cu");
    write_database("build", "g++ src/a.cpp,g++ src/b.cpp");
    write_database("build-hip", "hipcc src/a.cpp");
    assert_string_equal(describe("src/a.cpp"), "~/src/a.cpp: hipcc|src/a.cpp");
    assert_string_equal(describe("src/b.cpp"), "plain");
}

static void finds_the_project_of_a_linked_file(void **state) {
    (void)state;
    scratch_write("real/a.cu", "");
    scratch_write("real/.xspaced.json", "{}");
    write_database("real/build", "nvcc real/a.cu");
    scratch_link("elsewhere/b.cu", "~/real/a.cu");
    assert_string_equal(describe("elsewhere/b.cu"), "~/elsewhere/b.cu: nvcc|real/a.cu");
    assert_non_null(resolve("elsewhere/b.cu").settings_path);
}

static void the_option_beats_the_file_which_beats_the_editor(void **state) {
    (void)state;
    write_database("build", "found a.cu");
    write_database("e", "editor a.cu");
    write_database("f", "file a.cu");
    write_database("o/build", "option a.cu");
    project_set_editor_settings(project,
                                "{\"database\": \"e\", \"architecture\": \"sm_70\", \"extraFlags\": [\"-DE\"], "
                                "\"showBar\": true, \"rules\": {\"unused-ignore\": \"off\"}}",
                                scratch_root);
    assert_string_equal(describe("a.cu"), "~/a.cu: editor|a.cu");
    scratch_write(".xspaced.json", "{\"database\": \"f/compile_commands.json\", \"extraFlags\": [\"-DF\"], "
                                   "\"rules\": {\"unused-ignore\": \"error\"}}");
    assert_string_equal(describe("a.cu"), "~/a.cu: file|a.cu");
    struct resolution resolution = resolve("a.cu");
    assert_int_equal(resolution.problems.count, 0);
    assert_string_equal(resolution.request.overrides.architecture, "sm_70");
    assert_string_equal(joined(&resolution.request.overrides.extra_flags),
                        EXTRA_FLAGS_DIRECTORY "~|-DE|" EXTRA_FLAGS_DIRECTORY "~|-DF");
    assert_int_equal(array_last(&resolution.request.rule_settings)->severity, SEVERITY_ERROR);
    project_free(project);
    project = project_new(
        &(struct project_options){.databases = {(const char *[]){scratch_path("o")}, .count = 1}, .no_toolkit = true});
    assert_string_equal(describe("a.cu"), "~/a.cu: option|a.cu");
    assert_true(resolve("a.cu").request.overrides.no_toolkit);
}

static void the_editors_paths_start_at_the_files_own_root(void **state) {
    (void)state;
    struct project_options options = {0};
    array_push(&scratch_arena, &options.workspace, scratch_path("first"));
    array_push(&scratch_arena, &options.workspace, scratch_path("second"));
    project_free(project);
    project = project_new(&options);
    project_set_editor_settings(project, "{\"libraryFolders\": [\"vendor\"]}", scratch_path("first"));
    assert_string_equal(resolve("second/src/a.cu").request.library_folders.items[0], scratch_path("second/vendor"));
    assert_string_equal(resolve("outside/a.cu").request.library_folders.items[0], scratch_path("first/vendor"));
}

static void says_when_a_named_database_is_missing(void **state) {
    (void)state;
    write_database("build", "found a.cu");
    scratch_write(".xspaced.json", "{\n\"database\": \"gone\"}");
    struct resolution resolution = resolve("a.cu");
    assert_int_equal(resolution.problems.count, 1);
    assert_string_equal(resolution.problems.items[0].path, scratch_path(".xspaced.json"));
    assert_int_equal(resolution.problems.items[0].line, 2);
    assert_string_equal(scratch_abridge(resolution.problems.items[0].message),
                        "there is no compilation database at '~/gone/compile_commands.json'");
    assert_string_equal(describe("a.cu"), "~/a.cu: found|a.cu");
    assert_true(is_watched("a.cu", "gone/compile_commands.json"));
    project_free(project);
    project = project_new(&(struct project_options){.databases = {(const char *[]){scratch_path("gone")}, .count = 1}});
    assert_string_equal(describe("a.cu"), "~/a.cu: ");
    assert_int_equal(resolve("a.cu").problems.count, 1);
}

static void reloads_what_has_changed(void **state) {
    (void)state;
    write_database("build", "nvcc -DA a.cu");
    assert_string_equal(describe("a.cu"), "~/a.cu: nvcc|-DA|a.cu");
    write_database("build", "nvcc -DB a.cu");
    let_files_settle();
    assert_string_equal(describe("a.cu"), "~/a.cu: nvcc|-DB|a.cu");
    write_database("build", "nvcc @rs a.cu");
    assert_true(is_watched("a.cu", "rs"));
    scratch_write("build/compile_commands.json", "[{");
    assert_int_equal(resolve("a.cu").problems.count, 1);
    assert_string_equal(describe("a.cu"), "~/a.cu: ");
}

static void a_header_takes_the_nearest_source_that_includes_it(void **state) {
    (void)state;
    scratch_write("include/deep.h", "");
    scratch_write("include/middle.h", "#include \"middle.h\"\r\n  #  include <deep.h>\r\n");
    scratch_write("include/unused.h", "");
    scratch_write("include/forced.h", "");
    scratch_write("src/a.cu",
                  "// #include <unused.h>\n/*\n#include <unused.h>\n*/ auto s = R\"(\n#include <unused.h>)\";");
    scratch_write("src/b.cu", "\xEF\xBB\xBF#include \"middle.h\"\n#include \"part.cu\"\n#include \"c.cuh\"");
    scratch_write("src/c.cu", "#include \"c.cuh\"");
    scratch_write("src/c.cuh", "");
    scratch_write("src/part.cu", "");
    scratch_write("src/host.cpp", "#include <unused.h>");
    scratch_write("flags", "-Iinclude");
    write_database("build", "g++ -Iinclude src/host.cpp,nvcc -Iinclude -include forced.h src/a.cu,"
                            "nvcc @flags src/b.cu,nvcc src/c.cu,g++ include/deep.h");
    assert_string_equal(describe("include/deep.h"), "~/src/b.cu: nvcc|@flags|src/b.cu");
    assert_true(is_watched("include/deep.h", "include/middle.h"));
    assert_string_equal(describe("src/part.cu"), "~/src/b.cu: nvcc|@flags|src/b.cu");
    assert_string_equal(describe("src/c.cuh"), "~/src/c.cu: nvcc|src/c.cu");
    assert_true(starts_with(describe("include/forced.h"), "~/src/a.cu"));
    assert_string_equal(describe("include/unused.h"), "plain");
    scratch_link("alias", "include");
    assert_string_equal(describe("alias/deep.h"), "~/src/b.cu: nvcc|@flags|src/b.cu");
}

static void a_header_follows_changes_to_what_includes_it(void **state) {
    (void)state;
    scratch_write("a.cu", "#include \"m.h\"");
    scratch_write("m.h", "");
    scratch_write("inc/x.h", "");
    scratch_write("flags", "-Iinc");
    write_database("build", "nvcc @flags a.cu");
    static const struct {
        const char *file, *text;
        bool is_included;
    } changes[] = {
        {"m.h", "", false},       {"m.h", "#include <x.h>", true},     {"flags", "-Iother", false},
        {"flags", "-Iinc", true}, {"a.cu", "#include \"n.h\"", false},
    };
    for (size_t index = 0; index < COUNT_OF(changes); index++) {
        scratch_write(changes[index].file, changes[index].text);
        let_files_settle();
        assert_int_equal(resolve("inc/x.h").is_gpu_code, changes[index].is_included);
    }
}

static void without_a_database_a_header_looks_at_its_neighbours(void **state) {
    (void)state;
    scratch_write("p/include/x.h", "");
    scratch_write("p/src/a.cu", "#include \"loop/a.cu\"\n#include \"fifo\"\n#include \"/dev/zero\"");
    scratch_link("p/src/loop", ".");
    assert_int_equal(mkfifo(scratch_path("p/src/fifo"), 0600), 0);
    let_files_settle();
    assert_string_equal(describe("p/include/x.h"), "plain");
    scratch_write("p/src/b.hip", "#include \"../include/x.h\"");
    assert_string_equal(describe("p/include/x.h"), "~/p/src/b.hip: ");
    write_database("p/build", "g++ p/src/main.cpp");
    assert_string_equal(describe("p/include/x.h"), "plain");
}

static void an_unlisted_file_borrows_the_nearest_entry_of_its_language(void **state) {
    (void)state;
    write_database("build", "nvcc far/a.cu,g++ near/b.cpp,hipcc near/c.hip,nvcc near/sub/d.cu");
    assert_string_equal(describe("near/new.cu"), "~/near/new.cu: nvcc|near/sub/d.cu");
    assert_string_equal(describe("far/new.hip"), "~/far/new.hip: hipcc|near/c.hip");
    assert_string_equal(describe("far/new.cuh"), "~/far/new.cuh: nvcc|far/a.cu");
    write_database("build", "hipcc near/c.hip");
    assert_string_equal(describe("near/new.cu"), "~/near/new.cu: ");
    write_database("build", "hipcc near/c.cu");
    assert_string_equal(describe("near/new.cu"), "~/near/new.cu: hipcc|near/c.cu");
}

static void other_files_are_gpu_code_only_if_they_plainly_are(void **state) {
    (void)state;
    static const struct {
        const char *file, *text;
        bool is_gpu_code;
    } rows[] = {
        {"a.h", "__device__ int f();", true},
        {"a.hpp", "int n = 1'000; void f() { k<<<1, 1>>>(); }", true},
        {"a.cpp", "#define A\n__global__ void k() {}", true},
        {"a.h", "#define HD \\\r\n __host__ __device__\nint my__device__;", false},
        {"a.h", "#define HD __host__ __device__\nHD int f();", true},
        {"a.h", "// __global__\n/* __device__ */ auto s = \"\\\"__shared__\";", false},
        {"a.h", "friend S &operator<<<T>(S &, T);\n<<<<<<< HEAD", false},
        {"a.md", "__global__ void k() {}", false},
    };
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        scratch_write(rows[index].file, rows[index].text);
        if (resolve(rows[index].file).is_gpu_code != rows[index].is_gpu_code) fail_msg("%s", rows[index].text);
    }
    scratch_write("a.cpp", "#include <hip/hip_runtime.h>\n__global__ void k() {}");
    assert_int_equal(resolve("a.cpp").request.overrides.compiler, COMPILER_HIP);
}

static void lists_each_gpu_source_once(void **state) {
    (void)state;
    scratch_write("src/z.cu", "");
    scratch_link("tree", "src");
    write_database("build", "nvcc src/z.cu,g++ b.cpp,hipcc a.cpp,nvcc tree/z.cu,hipcc ./a.cpp,nvcc c.cpp");
    struct project_sources sources;
    project_list_sources(project, &scratch_arena, scratch_path("src"), &sources);
    assert_string_equal(sources.databases.items[0], scratch_path("build/compile_commands.json"));
    assert_string_equal(joined(&sources.paths), "~/a.cpp|~/src/z.cu");
}

#define project_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        project_test(finds_databases_in_the_usual_folders),
        project_test(prefers_the_database_that_builds_the_file_for_a_gpu),
        project_test(finds_the_project_of_a_linked_file),
        project_test(the_option_beats_the_file_which_beats_the_editor),
        project_test(the_editors_paths_start_at_the_files_own_root),
        project_test(says_when_a_named_database_is_missing),
        project_test(reloads_what_has_changed),
        project_test(a_header_takes_the_nearest_source_that_includes_it),
        project_test(a_header_follows_changes_to_what_includes_it),
        project_test(without_a_database_a_header_looks_at_its_neighbours),
        project_test(an_unlisted_file_borrows_the_nearest_entry_of_its_language),
        project_test(other_files_are_gpu_code_only_if_they_plainly_are),
        project_test(lists_each_gpu_source_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
