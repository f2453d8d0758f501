#include "protocol/history.h"
#include "tests/harness/testing.h"

static struct extent extent_of(const char *text, const char *word) {
    size_t begin = (size_t)(strstr(text, word) - text);
    return (struct extent){begin, begin + strlen(word)};
}

static void expect_carried(const char *before, const char *after, const char *word) {
    struct history history = {0};
    history_record(&history, 1, 0, text_of(before), text_of(after));
    struct extent extent = extent_of(before, word);
    assert_true(history_carry(&history, 0, 1, &extent));
    assert_int_equal(extent.begin, extent_of(after, word).begin);
    assert_int_equal(extent.end, extent_of(after, word).end);
    assert_true(history_carry(&history, 1, 0, &extent));
    assert_int_equal(extent.begin, extent_of(before, word).begin);
    history_release(&history);
}

static void a_word_is_carried_past_edits_around_it(void **state) {
    (void)state;
    expect_carried("call();", "\n\ncall();", "call");
    expect_carried("x; call();", "call();", "call");
    expect_carried("call();", "call(1, 2);", "call");
    expect_carried("top\nint middle();\nbottom", "new top!\n\nint middle();\nend", "middle");
}

static void changed_text_is_not_carried(void **state) {
    (void)state;
    struct history history = {0};
    history_record(&history, 1, 2, TEXT(""), TEXT("new"));
    assert_false(history_carry(&history, 0, 1, &(struct extent){0, 4}));
    assert_false(history_carry(&history, 1, 0, &(struct extent){2, 2}));
    assert_false(history_carry(&history, 1, 0, &(struct extent){4, 4}));
    assert_true(history_carry(&history, 1, 0, &(struct extent){5, 5}));
    history_release(&history);
}

static void only_changes_between_the_two_times_count(void **state) {
    (void)state;
    struct history history = {0};
    history_record(&history, 1, 0, TEXT(""), TEXT("a"));
    history_record(&history, 3, 0, TEXT(""), TEXT("bb"));
    history_record(&history, 5, 0, TEXT(""), TEXT("cccc"));
    struct extent extent = {10, 11};
    assert_true(history_carry(&history, 1, 4, &extent));
    assert_int_equal(extent.begin, 12);
    history_forget(&history, 3);
    assert_int_equal(history.changes.count, 1);
    assert_true(history_carry(&history, 5, 3, &extent));
    assert_int_equal(extent.begin, 8);
    history_release(&history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_is_carried_past_edits_around_it),
        cmocka_unit_test(changed_text_is_not_carried),
        cmocka_unit_test(only_changes_between_the_two_times_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
