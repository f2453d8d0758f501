#include "analysis/driver/layers/preamble.h"

#include "tests/toolchain/scratch.h"

static struct preamble scan(const char *text) {
    return preamble_scan(&scratch_arena, (struct text){text, strlen(text)});
}

static void expect_preamble(const char *text, const char *expected) {
    struct preamble preamble = scan(text);
    assert_string_equal(preamble_text(&scratch_arena, &preamble).bytes, expected);
}

static void test_it_ends_at_the_last_leading_include(void **state) {
    (void)state;
    expect_preamble("", "");
    expect_preamble("#define A 1\n#include <a>\n#define B 2\nint b;\n", "#define A 1\n#include <a>\n");
    expect_preamble("#include <a>", "#include <a>\n");
}

static void test_it_takes_a_little_whole_code(void **state) {
    (void)state;
    expect_preamble("#define A 1\nint a;\n#include <a>\nint b;\n#define B\n",
                    "#define A 1\n/*12*/int a;\n#include <a>\n");
    expect_preamble("extern \"C\" {\n#include <a>\n}\n#include <b>\n", "");
    expect_preamble("int table[] =\n#include <a>\n;", "");
    expect_preamble("template <class T> T zero();\n#include <a>\n", "");
    const char *longest = arena_format(&scratch_arena, "int%*sa;", PREAMBLE_CODE_LIMIT - 5, "");
    assert_int_equal(scan(arena_format(&scratch_arena, "%s\n#include <a>\n", longest)).directives.count, 2);
    assert_int_equal(scan(arena_format(&scratch_arena, "%s;\n#include <a>\n", longest)).directives.count, 0);
}

static void test_layout_does_not_change_it(void **state) {
    (void)state;
    expect_preamble("\xEF\xBB\xBF/* #include <no> */\r\n\r\n  #include <a> // why\r\n#include \"b\"\r\n",
                    "#include <a>\n#include \"b\"\n");
    expect_preamble("// continued \\\n#include <no>\n#include <a>\n", "#include <a>\n");
}

static void test_a_directive_may_span_lines(void **state) {
    (void)state;
    expect_preamble("#define A \\\n  1\n#include <a>\n", "#define A \\\n  1\n#include <a>\n");
    expect_preamble("#define A \\\r\n  1\r\n#include <a>\r\n", "#define A \\\r\n  1\n#include <a>\n");
    expect_preamble("#define A /*\n*/ 1\n#include <a>\n", "#define A /*\n*/ 1\n#include <a>\n");
}

static void test_a_conditional_is_taken_whole_or_closed_after_its_includes(void **state) {
    (void)state;
    expect_preamble("#if A\n#include <a>\n#else\n#include <b>\n#endif\nint a;",
                    "#if A\n#include <a>\n#else\n#include <b>\n#endif\n");
    expect_preamble("#include <a>\n#ifdef B\n#include <b>\nint b;\n#endif\n",
                    "#include <a>\n#ifdef B\n#define $ 1\n#include <b>\n#endif\n");
    expect_preamble("#if A\n#include <a>\n#else\n#include <b>\nint b;\n#endif\n",
                    "#if A\n#define $ 1\n#include <a>\n#endif\n");
    expect_preamble("#endif\n#include <a>\n", "");
}

static void test_guards_and_pragmas_stay_in_the_file(void **state) {
    (void)state;
    expect_preamble("#ifndef A_H\n#define A_H\n#include <a>\nint a;\n#endif\n", "#include <a>\n");
    expect_preamble("#ifndef A\n#define A\n#endif\n#include <a>\n", "#ifndef A\n#define A\n#endif\n#include <a>\n");
    expect_preamble("#pragma once\n#pragma nv_diag_suppress 20011\n#include <a>\n", "#include <a>\n");
    expect_preamble("#include <a>\n#pragma clang force_cuda_host_device begin\n#include <b>\n", "#include <a>\n");
}

static void test_the_remainder_keeps_every_offset(void **state) {
    (void)state;
    struct preamble preamble = scan("#define A \\\n 1\n#include <a> // why\nint a;");
    assert_string_equal(preamble_remainder(&scratch_arena, &preamble), "           \n  \n             // why\nint a;");
}

static void test_a_cut_falls_between_groups(void **state) {
    (void)state;
    struct preamble preamble = scan("#include <a>\n#if B\n#include <b>\n#endif\n#include <c>\n");
    assert_int_equal(preamble_directive_at(&preamble, 12), 0);
    assert_int_equal(preamble_directive_at(&preamble, 13), 1);
    assert_int_equal(preamble_directive_at(&preamble, 999), 4);
    preamble_cut_before(&preamble, 4);
    assert_int_equal(preamble.directives.count, 4);
    preamble_cut_before(&preamble, 2);
    assert_int_equal(preamble.directives.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(test_it_ends_at_the_last_leading_include),
        scratch_test(test_layout_does_not_change_it),
        scratch_test(test_a_directive_may_span_lines),
        scratch_test(test_a_conditional_is_taken_whole_or_closed_after_its_includes),
        scratch_test(test_guards_and_pragmas_stay_in_the_file),
        scratch_test(test_the_remainder_keeps_every_offset),
        scratch_test(test_a_cut_falls_between_groups),
        scratch_test(test_it_takes_a_little_whole_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
