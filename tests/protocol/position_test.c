#include "protocol/shapes.h"
#include "tests/harness/testing.h"

static struct source source_of(struct text text) {
    struct source source = {0};
    source_replace(&source, 0, 0, text);
    return source;
}

static void expect_both_ways(struct text text, enum position_encoding encoding, size_t offset,
                             struct position position) {
    struct source source = source_of(text);
    assert_int_equal(source_offset(&source, encoding, position), offset);
    assert_int_equal(source_position(&source, encoding, offset).line, position.line);
    assert_int_equal(source_position(&source, encoding, offset).character, position.character);
    source_release(&source);
}

static void characters_count_by_encoding(void **state) {
    (void)state;
    expect_both_ways(TEXT("é中😀x"), ENCODING_UTF16, 9, (struct position){0, 4});
    expect_both_ways(TEXT("é中😀x"), ENCODING_UTF8, 9, (struct position){0, 9});
    expect_both_ways(TEXT("\xEF\xBB\xBFx"), ENCODING_UTF16, 3, (struct position){0, 1});
    expect_both_ways(TEXT("\xE9\xE9\0\tx"), ENCODING_UTF16, 4, (struct position){0, 4});
    expect_both_ways(TEXT(""), ENCODING_UTF16, 0, (struct position){0, 0});
}

/* A run of ASCII is passed in blocks, and another character may stand anywhere in one. */
static void a_long_line_counts_as_a_short_one_does(void **state) {
    (void)state;
    enum { MOST_BEFORE = 100, AFTER = 50 };
    for (uint32_t before = 0; before < MOST_BEFORE; before++) {
        struct buffer line = {0};
        buffer_format(&line, "%*s中%*s", (int)before, "", AFTER + 1, "");
        struct text text = {line.bytes, line.length};
        expect_both_ways(text, ENCODING_UTF16, before, (struct position){0, before});
        expect_both_ways(text, ENCODING_UTF16, before + strlen("中") + AFTER, (struct position){0, before + 1 + AFTER});
        buffer_release(&line);
    }
}

static void three_kinds_of_line_break(void **state) {
    (void)state;
    expect_both_ways(TEXT("a\nb\r\nc\rd"), ENCODING_UTF16, 2, (struct position){1, 0});
    expect_both_ways(TEXT("a\nb\r\nc\rd"), ENCODING_UTF16, 5, (struct position){2, 0});
    expect_both_ways(TEXT("a\nb\r\nc\rd"), ENCODING_UTF16, 8, (struct position){3, 1});
    expect_both_ways(TEXT("\n\r"), ENCODING_UTF16, 2, (struct position){2, 0});
}

static void positions_are_clamped_and_rounded_down(void **state) {
    (void)state;
    struct source source = source_of(TEXT("a😀\r\nb"));
    assert_int_equal(source_offset(&source, ENCODING_UTF16, (struct position){0, 2}), 1);
    assert_int_equal(source_offset(&source, ENCODING_UTF8, (struct position){0, 4}), 1);
    assert_int_equal(source_offset(&source, ENCODING_UTF16, (struct position){0, UINT32_MAX}), 5);
    assert_int_equal(source_offset(&source, ENCODING_UTF16, (struct position){2, 0}), 8);
    assert_int_equal(source_position(&source, ENCODING_UTF16, 3).character, 1);
    assert_int_equal(source_position(&source, ENCODING_UTF16, 6).character, 3);
    assert_int_equal(source_position(&source, ENCODING_UTF16, 99).line, 1);
    source_release(&source);
}

static void edits_keep_the_index_equal_to_a_fresh_one(void **state) {
    (void)state;
    static const char *const pieces[] = {"", "\r", "\n", "\r\n", "\n\r", "x", "ab\ncd", "\r\r"};
    uint64_t seed = 1;
    struct source source = {0};
    for (int round = 0; round < 20000; round++) {
        size_t begin = random_below(&seed, source.text.length + 1);
        size_t end = begin + random_below(&seed, source.text.length - begin + 1) / (1 + random_below(&seed, 8));
        source_replace(&source, begin, end, text_of(pieces[random_below(&seed, COUNT_OF(pieces))]));
        struct source fresh = source_of(source_text(&source));
        assert_int_equal(source.break_count, fresh.break_count);
        assert_memory_equal(source.line_starts, fresh.line_starts, fresh.break_count * sizeof(uint32_t));
        source_release(&fresh);
    }
    source_release(&source);
}

/* NULL expects a refusal. */
static void expect_change(const char *range, const char *expected) {
    struct source source = source_of(TEXT("a😀b\nc"));
    struct history history = {0};
    json_t *change = json_pack("{ss so*}", "text", "X", "range", json_loads(range, JSON_DECODE_ANY, NULL));
    const char *fault = apply_content_change(&source, &history, 1, ENCODING_UTF16, change);
    assert_int_equal(fault != NULL, expected == NULL);
    assert_string_equal(source_text(&source).bytes, expected ? expected : "a😀b\nc");
    json_decref(change);
    history_release(&history);
    source_release(&source);
}

#define RANGE(line, character, end_line, end_character)                                                                \
    "{\"start\":{\"line\":" #line ",\"character\":" #character "},"                                                    \
    "\"end\":{\"line\":" #end_line ",\"character\":" #end_character "}}"

static void content_changes_apply_or_change_nothing(void **state) {
    (void)state;
    expect_change("", "X");
    expect_change("null", "X");
    expect_change(RANGE(0, 3, 1, 0), "a😀Xc");
    expect_change(RANGE(0, 1.0, 0, 3), "aXb\nc");
    expect_change(RANGE(0, 99, 1e30, 0), "a😀bX");
    expect_change(RANGE(1, 0, 0, 0), NULL);
    expect_change(RANGE(0, -1, 0, 0), NULL);
    expect_change(RANGE(0, 0.5, 0, 1), NULL);
    expect_change(RANGE("0", 0, 0, 1), NULL);
    expect_change("7", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_count_by_encoding),
        cmocka_unit_test(a_long_line_counts_as_a_short_one_does),
        cmocka_unit_test(three_kinds_of_line_break),
        cmocka_unit_test(positions_are_clamped_and_rounded_down),
        cmocka_unit_test(edits_keep_the_index_equal_to_a_fresh_one),
        cmocka_unit_test(content_changes_apply_or_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
