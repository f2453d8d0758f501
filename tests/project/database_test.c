#include "tests/toolchain/scratch.h"

#include "server/project/build_target.h"
#include "support/buffer.h"

#include <sys/stat.h>
#include <unistd.h>

static struct database *database;

static int tear_down(void **state) {
    database_free(database);
    database = NULL;
    return scratch_tear_down(state);
}

static const char *problems(void) {
    string_list lines = {0};
    array_each (problem, &database->log.problems) {
        array_push(&scratch_arena, &lines, arena_format(&scratch_arena, "%u: %s", problem->line, problem->message));
    }
    return joined(&lines);
}

/* Parses with ' for ", and gives the problems. */
static const char *parse(const char *json) {
    char *text = arena_string(&scratch_arena, scratch_expand(json));
    for (char *at = text; *at; at++)
        if (*at == '\'') *at = '"';
    database_free(database);
    database = database_parse(scratch_path("build/" DATABASE_FILE_NAME), (struct text){text, strlen(text)});
    return problems();
}

static const char *command_of(const char *name) {
    const struct entry *entry = database_find(database, scratch_path(name)).entry;
    if (!entry) return "(none)";
    struct compile_command command = entry_command(&scratch_arena, entry);
    return arena_format(&scratch_arena, "%s: %s", scratch_abridge(command.directory), joined(&command.arguments));
}

static void reads_commands_arguments_and_relative_paths(void **state) {
    (void)state;
    assert_string_equal(
        parse("\xEF\xBB\xBF[\r\n"
              "{'directory': '~/build', 'file': '../a.cu', 'command': 'nvcc -DS=\\'a b\\' -Ic\\\\ d'},\r\n"
              "{'file': '~/b.cu', 'command': 'no', 'arguments': ['nvcc', '-DS=a b'], 'directory': 'x'},\r\n"
              "{'directory': '..', 'file': 'caf\xE9 \\u00e9+.cu', 'command': 'hipcc', 'output': [{}]},\r\n"
              "]\r\n"),
        "");
    assert_string_equal(command_of("a.cu"), "~/build: nvcc|-DS=a b|-Ic d");
    assert_string_equal(command_of("b.cu"), "~/build/x: nvcc|-DS=a b");
    assert_string_equal(command_of("caf\xE9 \xC3\xA9+.cu"), "~: hipcc");
    assert_string_equal(command_of("other/a.cu"), "(none)");
}

static void prefers_the_first_gpu_entry_of_a_file(void **state) {
    (void)state;
    parse(
        "[{'directory': '~', 'file': 'a.cpp', 'command': 'g++'}, {'directory': '~', 'file': 'b.cpp', 'command': 'g++'},"
        " {'directory': '~', 'file': 'a.cpp', 'command': 'hipcc'},"
        " {'directory': '~', 'file': 'a.cpp', 'command': 'nvcc -x cu'}]");
    assert_string_equal(command_of("a.cpp"), "~: hipcc");
    assert_false(database_find(database, scratch_path("b.cpp")).builds_gpu_code);
    const gpu_entries *gpu = database_gpu_entries(database);
    assert_int_equal(gpu->count, 2);
    assert_int_equal(gpu->items[0].language, LANGUAGE_HIP);
    assert_int_equal(gpu->items[1].language, LANGUAGE_CUDA);
}

static void finds_a_file_under_its_other_names(void **state) {
    (void)state;
    scratch_write("real/a.cu", "");
    scratch_write("real/b.cu", "");
    scratch_write("other/a.cu", "");
    scratch_link("link", "real");
    scratch_link("alias.cu", "real/a.cu");
    parse("[{'directory': '~/real', 'file': 'a.cu', 'command': 'a'}, {'directory': '~/link', 'file': 'b.cu', "
          "'command': 'b'}]");
    assert_string_equal(command_of("link/a.cu"), "~/real: a");
    assert_string_equal(command_of("alias.cu"), "~/real: a");
    assert_string_equal(command_of("real/b.cu"), "~/link: b");
    assert_string_equal(command_of("other/a.cu"), "(none)");
}

static void a_broken_entry_leaves_the_others_working(void **state) {
    (void)state;
    static const struct {
        const char *entry, *expected;
    } rows[] = {
        {"7", "3: an entry is left out: it is not an object"},
        {"{'command': 'x'}", "3: an entry is left out: it has no 'file'"},
        {"{'file': 'x', 'arguments': []}", "3: an entry is left out: it has neither 'command' nor 'arguments'"},
        {"{'file': 'x', 'command': ['x']}", "3: an entry is left out: its 'command' is not a string"},
        {"{'file': 'x', 'arguments': ['x', 1]}", "3: an entry is left out: its 'arguments' is not an array of strings"},
        {"{'file': 'x,\n'command': 'x'\n}", "3: a string has no closing quote"},
        {"{'file': 'x', 'command': 'x'", "4: expected a key"},
        {"{'file' 'x'}", "3: expected ':' after a key"},
    };
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        const char *json = arena_format(
            &scratch_arena, "[\n{'file': 'a.cu', 'command': 'a'},\n%s,\n{'file': 'b.cu', 'command': 'b'}\n]",
            rows[index].entry);
        assert_string_equal(parse(json), rows[index].expected);
        assert_int_equal(database->entries.count, 2);
        assert_string_equal(command_of("build/b.cu"), "~/build: b");
    }
}

static void a_cut_off_database_keeps_its_whole_entries(void **state) {
    (void)state;
    const char *json = "[{'file': 'a.cu', 'command': 'a\\'b'}, {'file': 'b.cu', 'arguments': ['b', '\\u00e9']}]";
    for (size_t length = 0; length < strlen(json); length++) {
        const char *start = arena_copy(&scratch_arena, json, length);
        assert_string_not_equal(parse(start), "");
        assert_int_equal(database->entries.count, contains(start, "'}") + contains(start, "]}"));
    }
    assert_string_equal(parse("{}"), "1: a compilation database must be a JSON array");
}

static void reports_only_so_many_problems(void **state) {
    (void)state;
    const char *json = "[";
    for (int count = 0; count < 100; count++) json = arena_format(&scratch_arena, "%s0,", json);
    assert_true(ends_with(parse(json), "1: there are more mistakes from here on"));
    assert_int_equal(database->log.problems.count, PROBLEMS_PER_FILE_LIMIT + 1);
}

static void refuses_what_is_too_large_or_no_file(void **state) {
    (void)state;
    scratch_write("large", "[]");
    assert_int_equal(truncate(scratch_path("large"), DATABASE_SIZE_LIMIT + 1L), 0);
    database = database_load(scratch_path("large"));
    assert_string_equal(problems(), "0: the file is larger than the limit of 512 MiB");
    database_free(database);
    assert_int_equal(mkfifo(scratch_path("fifo"), 0600), 0);
    database = database_load(scratch_path("fifo"));
    assert_string_equal(problems(), "0: cannot read the file: it is not a regular file");
}

static void holds_a_hundred_thousand_entries(void **state) {
    (void)state;
    struct buffer json = {0};
    for (int number = 0; number < 100000; number++)
        buffer_format(&json, "%c{'directory': '../%d', 'file': 'k.cpp', 'command': '%s'}\n", number ? ',' : '[', number,
                      number % 100 ? "g++" : "hipcc");
    buffer_add_byte(&json, ']');
    assert_string_equal(parse(buffer_finish(&json, &scratch_arena)), "");
    assert_int_equal(database_gpu_entries(database)->count, 1000);
    scratch_write("99900/k.cpp", "");
    scratch_link("link", "99900");
    assert_string_equal(command_of("link/k.cpp"), "~/99900: hipcc");
}

static void lists_a_targets_sources_however_many_are_asked_for(void **state) {
    (void)state;
    enum { TARGETS = 40 };
    struct buffer json = {0};
    for (unsigned index = 0; index < 2 * TARGETS; index++)
        buffer_format(&json, "%c{'directory': '~', 'file': '%u.cu', 'command': 'nvcc -c -o CMakeFiles/t%u.dir/a.o'}",
                      index ? ',' : '[', index, index % TARGETS);
    buffer_add_string(&json, "]");
    assert_string_equal(parse(buffer_finish(&json, &scratch_arena)), "");
    for (unsigned round = 0; round < 4 * TARGETS; round++) {
        unsigned target = round / 2 % TARGETS;
        const char *path = scratch_path(arena_format(&scratch_arena, "CMakeFiles/t%u.dir", target));
        program_sources sources = sources_of_target(&scratch_arena, database, path);
        assert_int_equal(sources.count, 2);
        assert_string_equal(scratch_abridge(sources.items[0].path), arena_format(&scratch_arena, "~/%u.cu", target));
    }
    assert_int_equal(sources_of_target(&scratch_arena, database, scratch_path("CMakeFiles/none.dir")).count, 0);
    assert_true(database->target_searches < TARGETS / 2);
}

#define database_test(test) cmocka_unit_test_setup_teardown(test, scratch_set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        database_test(reads_commands_arguments_and_relative_paths),
        database_test(prefers_the_first_gpu_entry_of_a_file),
        database_test(finds_a_file_under_its_other_names),
        database_test(a_broken_entry_leaves_the_others_working),
        database_test(a_cut_off_database_keeps_its_whole_entries),
        database_test(reports_only_so_many_problems),
        database_test(refuses_what_is_too_large_or_no_file),
        database_test(lists_a_targets_sources_however_many_are_asked_for),
        database_test(holds_a_hundred_thousand_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
