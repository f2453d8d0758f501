#include "server/project/settings.h"
#include "server/project/settings_edit.h"
#include "tests/harness/testing.h"

/* `after` is NULL where there must be no edit. */
static void expect_edit(const char *before, const char *after) {
    struct arena arena = {0};
    struct settings_edit edit = settings_add_flag(&arena, (struct text){before, strlen(before)}, "-Ia\"b");
    assert_int_equal(edit.replacement != NULL, after != NULL);
    if (after) {
        assert_string_equal(
            arena_format(&arena, "%.*s%s%s", (int)edit.begin, before, edit.replacement, before + edit.end), after);
        struct problem_log log = {.arena = &arena, .path = "/.xspaced.json"};
        struct settings settings = {0};
        settings_parse(&settings, (struct text){after, strlen(after)}, "/", &log);
        assert_int_equal(log.problems.count, 0);
        assert_true(string_list_has(&settings.overrides.extra_flags, "-Ia\"b"));
    }
    arena_release(&arena);
}

#define FLAG "\"-Ia\\\"b\""
#define MEMBER "\"extraFlags\": [" FLAG "]"

static void a_file_without_the_key_gets_it(void **state) {
    (void)state;
    expect_edit("", "{\n  " MEMBER "\n}\n");
    expect_edit("// ours", "// ours\n{\n  " MEMBER "\n}\n");
    expect_edit("{}", "{" MEMBER "}");
    expect_edit("{\n}", "{\n  " MEMBER "\n}");
    expect_edit("{ // ours\r\n\t// \"extraFlags\": []\r\n\t\"version\": 1 // last\r\n}",
                "{ // ours\r\n\t" MEMBER ",\r\n\t// \"extraFlags\": []\r\n\t\"version\": 1 // last\r\n}");
}

static void a_list_keeps_its_flags_and_their_comments(void **state) {
    (void)state;
    expect_edit("{\"extraFlags\": []}", "{" MEMBER "}");
    expect_edit("{\"extraFlags\": null}", "{" MEMBER "}");
    expect_edit("{\"extraFlags\": [/* a */ \"-DA\",]}", "{\"extraFlags\": [" FLAG ", /* a */ \"-DA\",]}");
    expect_edit("{\"extraFlags\": [\n    \"-DA\" // a\n]}", "{\"extraFlags\": [\n    " FLAG ",\n    \"-DA\" // a\n]}");
}

static void what_is_broken_is_left_alone(void **state) {
    (void)state;
    expect_edit("[1]", NULL);
    expect_edit("{\"version\": ", NULL);
    expect_edit("{\"extraFlags\": \"-DA\"}", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_without_the_key_gets_it),
        cmocka_unit_test(a_list_keeps_its_flags_and_their_comments),
        cmocka_unit_test(what_is_broken_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
