#include "support/uri.h"
#include "tests/harness/testing.h"

static void spellings_of_a_file_give_one_path(void **state) {
    (void)state;
    struct arena arena = {0};
    assert_string_equal(uri_to_path(&arena, "file:///a%20b/c+d%2b%C3%a9.cu"), "/a b/c+d+é.cu");
    assert_string_equal(uri_to_path(&arena, "FILE://localhost/a//b/../c%3A"), "/a/c:");
    assert_string_equal(uri_to_path(&arena, "file:/a/é"), "/a/é");
    assert_string_equal(uri_to_path(&arena, "file:///once%2541"), "/once%41");
    arena_release(&arena);
}

static void what_names_no_local_file_is_refused(void **state) {
    (void)state;
    static const char *const uris[] = {
        "untitled:Untitled-1", "file://other/a", "file://localhostile/a", "file:a",       "file://",
        "file:///a%00b",       "file:///a%",     "file:///a%4",           "file:///a%zz", ""};
    struct arena arena = {0};
    for (size_t index = 0; index < sizeof uris / sizeof *uris; index++) assert_null(uri_to_path(&arena, uris[index]));
    arena_release(&arena);
}

static void paths_are_escaped(void **state) {
    (void)state;
    struct arena arena = {0};
    assert_string_equal(uri_from_path(&arena, "/a b/#?%+é\xFF-_.~"), "file:///a%20b/%23%3F%25%2B%C3%A9%FF-_.~");
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_of_a_file_give_one_path),
        cmocka_unit_test(what_names_no_local_file_is_refused),
        cmocka_unit_test(paths_are_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
