#include "protocol/markdown.h"
#include "tests/harness/testing.h"

static void expect_plain(const char *markdown, const char *expected) {
    struct buffer plain = {0};
    markdown_to_plain_text(&plain, markdown);
    assert_string_equal(buffer_string(&plain), expected);
    buffer_release(&plain);
}

static void marks_go_and_code_stays(void **state) {
    (void)state;
    expect_plain("`__host__ __device__` · **inferred**  \nnext\\\nlast \\<b\\>",
                 "__host__ __device__ · inferred\nnext\nlast <b>");
    expect_plain("`int **p \\<`", "int **p \\<");
    expect_plain("`` a`b ``", "a`b");
    expect_plain("```cpp\nint x;\n```\nafter", "int x;\nafter");
    expect_plain("```\n```", "");
    expect_plain("a ` b \\", "a ` b \\");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(marks_go_and_code_stays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
