#include "analysis/sources/includes/folder_listing.h"
#include "analysis/sources/sources.h"
#include "support/directive.h"

#include "tests/toolchain/scratch.h"

#include <stdlib.h>

typedef uint32_t scanner(struct text text, uint32_t offset);

static struct text text_of(const char *string) { return (struct text){string, strlen(string)}; }

/* What is left of the text after one step from its start. */
static const char *after(scanner *scan, const char *string) { return string + scan(text_of(string), 0); }

static void test_blanks(void **state) {
    (void)state;
    assert_string_equal(after(skip_blanks, " \t\\\n/* * / */ // a \\\r\n b\nc"), "c");
    assert_string_equal(after(skip_blanks, "/*/ never closed"), "");
    assert_string_equal(after(skip_blanks, "/ 2"), "/ 2");
}

static void test_tokens(void **state) {
    (void)state;
    assert_string_equal(after(skip_token, "café_1+"), "+");
    assert_string_equal(after(skip_token, "1'000'000;"), ";");
    assert_string_equal(after(skip_token, "\"a\\\"b\";"), ";");
    assert_string_equal(after(skip_token, "'\\'';"), ";");
    assert_string_equal(after(skip_token, "R\"x()\")x\";"), ";");
    assert_string_equal(after(skip_token, "\"never closed\nnext"), "\nnext");
}

static void test_brackets(void **state) {
    (void)state;
    assert_string_equal(after(skip_brackets, "(a[')'], /* ) */ {\")\"}) b"), " b");
    assert_string_equal(after(skip_brackets, "<A<B>, (1 > 0)> c"), " c");
    assert_string_equal(after(skip_brackets, "(a < b) c"), " c");
    assert_string_equal(after(skip_brackets, "(never closed"), "");
}

static void test_words_and_lines(void **state) {
    (void)state;
    struct text text = text_of("/* long */ \"long\" longer\r\nlong\rlast");
    assert_int_equal(find_word(text, 0, 99, "long"), 26);
    assert_int_equal(find_word(text, 0, 20, "long"), 20);
    assert_int_equal(line_start(text, 28), 26);
    assert_int_equal(line_end(text, 0), 24);
    assert_int_equal(line_number(text, 26), 2);
    assert_int_equal(line_number(text, 31), 3);
}

static void test_directives(void **state) {
    (void)state;
    struct text text = text_of("/* #if */ \"#else\" x\n"
                               "# /**/ ifndef A // #endif\n"
                               "#define S(a) \\\n #a\n"
                               "#\n"
                               "include\n"
                               "#elifdef B\n"
                               "#include_next <c/d.h>\n"
                               "#endif");
    static const struct {
        enum directive_kind kind;
        const char *operands;
    } expected[] = {{DIRECTIVE_IF, "A"},   {DIRECTIVE_DEFINE, "S(a) \\\n #a"},  {DIRECTIVE_OTHER, ""},
                    {DIRECTIVE_ELSE, "B"}, {DIRECTIVE_INCLUDE_NEXT, "<c/d.h>"}, {DIRECTIVE_ENDIF, ""}};
    struct directive directive = {0};
    for (size_t index = 0; index < COUNT_OF(expected); index++) {
        assert_true(next_directive(text, &directive));
        assert_int_equal(directive.kind, expected[index].kind);
        assert_true(text_is(text_slice(text, directive.operand, directive.end), expected[index].operands));
    }
    assert_false(next_directive(text, &directive));
    assert_int_equal(directive_at(text, 0).kind, DIRECTIVE_NONE);
    assert_true(text_is(header_name_at(text_of("<c/d.h> x"), 0), "c/d.h"));
    assert_int_equal(header_name_at(text_of("\"unclosed"), 0).length, 0);
}

/* Each prefix is on the heap with nothing after it, so that the sanitizer sees a read past its end. */
static void test_no_scanner_passes_the_end(void **state) {
    (void)state;
    static const char whole[] = "a1'0 R\"x(y)x\" '\\'' \"\\\"\" (<[{ /* */ // \\\r\n\\\n#if \\\n";
    scanner *const scanners[] = {identifier_end, skip_blanks, skip_token,
                                 skip_brackets,  line_end,    skip_token_or_directive};
    for (uint32_t length = 1; length < sizeof whole; length++) {
        char *bytes = memcpy(must_calloc(length), whole, length);
        for (size_t index = 0; index < COUNT_OF(scanners); index++)
            for (uint32_t offset = 0; offset <= length; offset++)
                assert_in_range(scanners[index]((struct text){bytes, length}, offset), offset, length);
        free(bytes);
    }
}

static void test_unsaved_text_wins_under_any_name(void **state) {
    (void)state;
    scratch_write("a.h", "saved");
    scratch_write("b.h", "first");
    scratch_link("link.h", "a.h");
    struct analysis_request request = {0};
    array_push(&scratch_arena, &request.unsaved, (struct unsaved_file){scratch_path("a.h"), text_of("unsaved")});
    struct sources sources = {.arena = &scratch_arena, .request = &request};
    assert_string_equal(sources_text(&sources, scratch_path("link.h")).bytes, "unsaved");
    assert_int_equal(sources_text(&sources, scratch_path("missing.h")).length, 0);
    assert_string_equal(sources_text(&sources, scratch_path("b.h")).bytes, "first");
    scratch_write("b.h", "second");
    assert_string_equal(sources_text(&sources, scratch_path("b.h")).bytes, "first");
}

static void test_a_listing_rules_out_only_what_is_surely_missing(void **state) {
    (void)state;
    scratch_write("include/Lib/a.h", "");
    struct folder_listing listing = {0};
    for (unsigned miss = 0; miss < MISSES_BEFORE_LISTING; miss++) {
        assert_false(listing_lacks(&listing, "b.h"));
        listing_note_miss(&scratch_arena, &listing, scratch_path("include"));
    }
    assert_true(listing_lacks(&listing, "b.h"));
    assert_true(listing_lacks(&listing, "other/a.h"));
    const char *possible[] = {"Lib/a.h", "lib/a.h", "Lib/b.h", "../b.h", "/b.h", "café.h"};
    for (size_t index = 0; index < COUNT_OF(possible); index++) assert_false(listing_lacks(&listing, possible[index]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_blanks),
        cmocka_unit_test(test_tokens),
        cmocka_unit_test(test_brackets),
        cmocka_unit_test(test_words_and_lines),
        cmocka_unit_test(test_directives),
        cmocka_unit_test(test_no_scanner_passes_the_end),
        scratch_test(test_a_listing_rules_out_only_what_is_surely_missing),
        scratch_test(test_unsaved_text_wins_under_any_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
