#include "tests/toolchain/scratch.h"

#include "server/project/settings.h"

static struct settings settings;

/* Parses on top of `settings`, with ' for ", and gives the mistakes as `LINE: message`. */
static const char *apply(const char *json) {
    char *text = arena_string(&scratch_arena, json);
    for (char *at = strchr(text, '\''); at; at = strchr(at, '\'')) *at = '"';
    struct problem_log log = {.arena = &scratch_arena, .path = "/p/.xspaced.json"};
    settings_parse(&settings, (struct text){text, strlen(text)}, "/p", &log);
    string_list lines = {0};
    array_each (problem, &log.problems) {
        assert_string_equal(problem->path, log.path);
        array_push(&scratch_arena, &lines, arena_format(&scratch_arena, "%u: %s", problem->line, problem->message));
    }
    return joined(&lines);
}

static const char *parse(const char *json) {
    settings = (struct settings){0};
    return apply(json);
}

static void reads_every_key(void **state) {
    (void)state;
    assert_string_equal(
        parse("{'$schema': 'x', 'version': 1, 'database': '../out', 'dialect': 'clang-cuda',"
              "'extraFlags': ['-DA=b c', '-isystem third party', '-Imy files'], 'architecture': 'sm_90a',"
              "'rules': {'unused-ignore': 'off'}, 'showCompilerErrors': true}"),
        "");
    assert_string_equal(settings.databases.items[0], "/out");
    assert_int_equal(settings.overrides.compiler, COMPILER_CLANG_CUDA);
    assert_string_equal(joined(&settings.overrides.extra_flags),
                        EXTRA_FLAGS_DIRECTORY "/p|-DA=b c|-isystem|third party|-Imy files");
    assert_string_equal(settings.overrides.architecture, "sm_90a");
    assert_int_equal(settings.rules.count, 1);
    assert_ptr_equal(settings.rules.items[0].rule, &rule_unused_ignore);
    assert_int_equal(settings.rules.items[0].severity, SEVERITY_OFF);
    assert_true(settings.show_compiler_errors);
}

static const char *flags_of(const char *json_string) {
    assert_string_equal(parse(arena_format(&scratch_arena, "{'extraFlags': ['%s']}", json_string)), "");
    return joined(&settings.overrides.extra_flags) + strlen(EXTRA_FLAGS_DIRECTORY "/p|");
}

static void one_string_may_hold_several_flags(void **state) {
    (void)state;
    assert_string_equal(flags_of("-std=c++17  --expt-relaxed-constexpr -w"), "-std=c++17|--expt-relaxed-constexpr|-w");
    assert_string_equal(flags_of("-I/my dir -DA=b c -isystem third party"), "-I/my dir|-DA=b c|-isystem|third party");
    assert_string_equal(flags_of("-I/my dir"), "-I/my dir");
    assert_string_equal(flags_of("-I/my -dir - copy"), "-I/my -dir - copy");
    assert_string_equal(flags_of("-DA=x -1"), "-DA=x -1");
    assert_string_equal(flags_of("-DA=\\'b -DC\\'"), "-DA=\"b -DC\"");
}

static void the_workspace_folder_is_where_relative_paths_start(void **state) {
    (void)state;
    assert_string_equal(flags_of("-I${workspaceFolder}/a -DB=${workspaceFolder}"), "-I/p/a|-DB=/p");
    parse("{'database': '${workspaceFolder}/out', 'libraryFolders': ['${workspaceFolder}/vendor']}");
    assert_string_equal(settings.databases.items[0], "/p/out");
    assert_string_equal(joined(&settings.library_folders), "/p/vendor");
}

static void empty_values_leave_a_key_as_it_was(void **state) {
    (void)state;
    parse("{'dialect': 'hip', 'database': 'd', 'showCompilerErrors': true}");
    assert_string_equal(
        apply("{'dialect': '', 'database': null, 'extraFlags': [], 'rules': [], 'showCompilerErrors': null}"), "");
    static const char *const nothing[] = {"", " // nothing\n", "null", "[]", "{}"};
    for (size_t index = 0; index < COUNT_OF(nothing); index++) assert_string_equal(apply(nothing[index]), "");
    assert_int_equal(settings.overrides.compiler, COMPILER_HIP);
    assert_string_equal(settings.databases.items[0], "/p/d");
    assert_true(settings.show_compiler_errors);
    apply("{'dialect': 'auto', 'showCompilerErrors': false}");
    assert_int_equal(settings.overrides.compiler, COMPILER_FROM_COMMAND);
    assert_false(settings.show_compiler_errors);
}

static void reads_files_as_people_save_them(void **state) {
    (void)state;
    assert_string_equal(
        parse("\xEF\xBB\xBF{\r\n\t// caf\xE9\r\n\t'database': 'caf\xE9/\\u00e9\\ud83d\\ude00\\ud800\\q', "
              "/* a\r\nb */ 'showCompilerErrors': true/**/,\r\n\t'dialect': 7,\r\n}"),
        "5: 'dialect' must be \"auto\", \"nvcc\", \"clang-cuda\" or \"hip\"");
    assert_string_equal(settings.databases.items[0], "/p/caf\xE9/\xC3\xA9\xF0\x9F\x98\x80\xEF\xBF\xBD\\q");
    assert_true(settings.show_compiler_errors);
}

static void a_mistake_names_its_line_and_the_rest_applies(void **state) {
    (void)state;
    static const struct {
        const char *member, *expected;
    } rows[] = {
        {"'dialect': 'cuda',", "3: unknown dialect 'cuda': use"},
        {"'dialect': nvcc,", "3: 'dialect' must be"},
        {"dialect: 'nvcc',", "3: a key needs double quotes"},
        {"'dialect': 'nvcc'", "3: a comma is missing"},
        {"'architecture': 'ampere',", "3: unknown architecture 'ampere': use"},
        {"'extraflags': [{'a': [1]}],", "3: unknown setting 'extraflags': use"},
        {"'extraFlags': '-DA',", "3: 'extraFlags' must be an array of strings"},
        {"'extraFlags': ['-DA',\n 4],", "4: 'extraFlags' must be an array of strings"},
        {"'rules': {'unused-ignore': 'off',\n'no-such': 'off'},", "4: unknown rule 'no-such'"},
        {"'rules': {'unused-ignore': 'warn'},", "3: unknown severity 'warn' for 'unused-ignore': use"},
        {"'rules': {'unused-ignore': false},", "3: 'unused-ignore' must be \"error\""},
        {"'rules': ['unused-ignore'],", "3: 'rules' must be an object"},
        {"'showCompilerErrors': 'yes',", "3: 'showCompilerErrors' must be true or false"},
        {"'gpuReadsHostMemory': 1,", "3: 'gpuReadsHostMemory' must be true or false"},
        {"'deviceMemory': 'a::b',", "3: 'deviceMemory' must be an array of qualified names"},
        {"'deviceMemory': ['::a::b',\n'a::Column<T>'],", "4: 'a::Column<T>' in 'deviceMemory' is no qualified name"},
        {"'deviceMemory': ['take()'],", "3: 'take()' in 'deviceMemory' is no qualified name"},
        {"'deviceMemory': ['a::'],", "3: 'a::' in 'deviceMemory' is no qualified name"},
        {"'cacheMegabytes': 0,", "3: 'cacheMegabytes' must be a whole number"},
        {"'cacheMegabytes': '2GB',", "3: 'cacheMegabytes' must be a whole number"},
        {"'version': 2,", "3: 'version' must be 1"},
    };
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        const char *problems = parse(
            arena_format(&scratch_arena, "{\n'database': 'd',\n%s\n'architecture': 'gfx942'\n}", rows[index].member));
        if (!starts_with(problems, rows[index].expected) || contains(problems, "|")) fail_msg("%s", problems);
        assert_string_equal(settings.databases.items[0], "/p/d");
        assert_string_equal(settings.overrides.architecture, "gfx942");
    }
}

static void broken_json_keeps_what_came_before(void **state) {
    (void)state;
    assert_string_equal(parse("{'dialect': 'hip',\n'database': 'd,\n'version': 1}"),
                        "2: a string has no closing quote");
    assert_int_equal(settings.overrides.compiler, COMPILER_HIP);
    assert_int_equal(settings.databases.count, 0);
    assert_string_equal(parse("{'dialect': 'hip',\n"), "2: the JSON ends too soon");
    assert_string_equal(parse("{'dialect' 'hip'}"), "1: expected ':' after a key");
    assert_string_equal(parse("{'extraFlags': ['-w'}"), "1: expected ']'");
    assert_string_equal(parse("{}\n}"), "2: there is text after the closing '}'");
    assert_string_equal(parse("['-w']"), "1: the settings must be a JSON object");
    assert_string_equal(parse("\xFF\xFE{"), "1: the file is in UTF-16: save it as UTF-8");
    char *brackets = memset(arena_alloc(&scratch_arena, 100001), '[', 100000);
    assert_string_equal(parse(arena_format(&scratch_arena, "{'dialect': %s", brackets)),
                        "1: the JSON is nested too deeply");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(reads_every_key),
        scratch_test(one_string_may_hold_several_flags),
        scratch_test(the_workspace_folder_is_where_relative_paths_start),
        scratch_test(empty_values_leave_a_key_as_it_was),
        scratch_test(reads_files_as_people_save_them),
        scratch_test(a_mistake_names_its_line_and_the_rest_applies),
        scratch_test(broken_json_keeps_what_came_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
