/* In each text, a `@` is a finding. The rule is `compiler-error`, as policy treats all rules alike. */
#include "analysis/diagnostics/policy/policy.h"

#include "support/buffer.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

#define IGNORE "xspaced: ignore compiler-error"

static struct arena arena;
static struct analysis_request request;
static struct report *report;

static int tear_down(void **state) {
    (void)state;
    report_free(report);
    report = NULL;
    arena_release(&arena);
    return 0;
}

static struct span add_file(const char *path, const char *text) {
    array_push(&arena, &request.unsaved, (struct unsaved_file){path, {text, strlen(text)}});
    uint32_t offset = (uint32_t)strcspn(text, "@");
    return (struct span){report_file(report, path), offset, offset + 1};
}

static void add_finding(const struct rule *rule, struct span span, struct span lead, const char *message) {
    struct finding finding = {.rule = rule, .severity = SEVERITY_ERROR, .span = span, .lead = lead, .message = message};
    array_push(&report->arena, &report->findings, finding);
}

static void start(const char *text) {
    report_free(report);
    report = report_new("/m.cu");
    request = (struct analysis_request){.path = "/m.cu", .detail = DETAIL_EDITOR, .show_compiler_errors = true};
    add_file("/m.cu", text);
    for (const char *at = strchr(text, '@'); at; at = strchr(at + 1, '@')) {
        struct span span = {SUBJECT_FILE, (uint32_t)(at - text), (uint32_t)(at - text) + 1};
        add_finding(&rule_compiler_error, span, span, "fault");
    }
}

static void set(const struct rule *rule, enum severity severity) {
    array_push(&arena, &request.rule_settings, (struct rule_setting){rule, severity});
}

/* The initials of the findings' severities. */
static const char *finish(void) {
    report_apply_policy(report, &request);
    struct buffer initials = {0};
    array_each (finding, &report->findings) buffer_add_byte(&initials, severity_name(finding->severity)[0]);
    return buffer_finish(&initials, &arena);
}

static const char *left_of(const char *text) {
    start(text);
    return finish();
}

/* The text after the last fix of its first finding. */
static const char *fixed(const char *text) {
    left_of(text);
    assert_true(report->findings.count > 0 && report->findings.items[0].fixes.count > 0);
    struct edit edit = array_last(&report->findings.items[0].fixes)->edits.items[0];
    return arena_format(&arena, "%.*s%s%s", (int)edit.span.begin, text, edit.replacement, text + edit.span.end);
}

static void a_comment_silences_its_line_or_the_next(void **state) {
    (void)state;
    assert_string_equal(left_of("@ @ // " IGNORE), "");
    assert_string_equal(left_of("/* " IGNORE " */ @"), "");
    assert_string_equal(left_of("@ // " IGNORE "\n@"), "e");
    assert_string_equal(left_of("x; // " IGNORE "\n@"), "he");
    assert_string_equal(left_of("  // " IGNORE "\n@\n@"), "e");
    assert_string_equal(left_of("// " IGNORE "\n\n@"), "he");
    assert_string_equal(left_of("// " IGNORE "\n// since it is\n/* " IGNORE "\n fine */\n@"), "");
    assert_string_equal(left_of("\xEF\xBB\xBF// " IGNORE "\r\n@\r\n@"), "e");
    assert_string_equal(left_of("#define M \\\n /* " IGNORE " */ \\\n @ \\\n @"), "e");
    assert_string_equal(left_of("@ // NOLINT // " IGNORE), "");
}

static void names_may_be_listed_and_explained(void **state) {
    (void)state;
    assert_string_equal(left_of("@ //xspaced:ignore compiler-error: generated"), "");
    assert_string_equal(left_of("@ // " IGNORE " -- generated"), "");
    assert_string_equal(left_of("@ // xspaced: ignore nope , compiler-error as it is generated"), "h");
    assert_true(contains(report->findings.items[0].message, "unknown rule 'nope'"));
    assert_string_equal(left_of("@ // " IGNORE "s"), "eh");
    assert_string_equal(left_of("@ // xspaced: ignore"), "eh");
    assert_string_equal(left_of("@ // xspaced: ignores compiler-error"), "e");
}

static void only_a_comment_counts(void **state) {
    (void)state;
    assert_string_equal(left_of("@ \"// " IGNORE "\""), "e");
    assert_string_equal(left_of("@ \"\\\" // " IGNORE "\""), "e");
    assert_string_equal(left_of("\"\\\n// " IGNORE " \" @"), "e");
    assert_string_equal(left_of("u8R\"x()\"\n// " IGNORE "\n)x\" @"), "e");
    assert_string_equal(left_of("// f(); // " IGNORE "\n@"), "e");
    assert_string_equal(left_of("@ // write " IGNORE), "e");
    assert_string_equal(left_of("@ '\"' // " IGNORE), "");
    assert_string_equal(left_of("@ 1'000 // " IGNORE), "");
    assert_string_equal(left_of("@ BAR\"(\" // " IGNORE), "");
    assert_string_equal(left_of("@ R\"(\")\" \"\\\\\" // " IGNORE), "");
    assert_string_equal(left_of("#error don't\n@ // " IGNORE), "");
}

static void every_half_typed_text_is_survived(void **state) {
    (void)state;
    const char *text = "@ // xspaced:\nR\"ab(x)ab\" '\\'' \"\\\r\n\" /* " IGNORE ", a-b */ \\\n@ // " IGNORE ",\r\n";
    for (size_t length = 1; length <= strlen(text); length++) {
        start(arena_copy(&arena, text, length));
        /* With nothing after it, for the sanitizer's sake. */
        char *exact = memcpy(must_calloc(length), text, length);
        request.unsaved.items[0].text.bytes = exact;
        assert_int_equal(finish()[0], 'e');
        free(exact);
    }
}

static const char *left_of_header_fault(const char *source, const char *header) {
    start("");
    request.unsaved.count = 0;
    struct span lead = add_file("/m.cu", source);
    add_finding(&rule_compiler_error, add_file("/h.cuh", header), lead, "fault");
    return finish();
}

static void a_header_fault_is_silenced_at_either_end(void **state) {
    (void)state;
    assert_string_equal(left_of_header_fault("\n@", "@"), "e");
    assert_string_equal(left_of_header_fault("\n@", "@ // " IGNORE), "");
    assert_string_equal(left_of_header_fault("\n@ // " IGNORE, "@"), "");
    assert_string_equal(left_of_header_fault("\n@ // " IGNORE, "@ // " IGNORE), "");
    assert_string_equal(left_of_header_fault("\n@", "@\n// " IGNORE), "e");
}

static void settings_change_severities(void **state) {
    (void)state;
    start("@");
    set(&rule_compiler_error, SEVERITY_OFF);
    set(&rule_compiler_error, SEVERITY_WARNING);
    assert_string_equal(finish(), "w");
    start("@\nx; // " IGNORE);
    set(&rule_compiler_error, SEVERITY_OFF);
    assert_string_equal(finish(), "");
    start("// " IGNORE);
    set(&rule_unused_ignore, SEVERITY_ERROR);
    assert_string_equal(finish(), "e");
    start("// " IGNORE);
    set(&rule_unused_ignore, SEVERITY_OFF);
    assert_string_equal(finish(), "");
}

static void a_failed_analysis_never_looks_clean(void **state) {
    (void)state;
    start("@ // xspaced: ignore incomplete-analysis, compiler-error");
    report->findings.items[0].rule = &rule_incomplete_analysis;
    set(&rule_incomplete_analysis, SEVERITY_OFF);
    assert_string_equal(finish(), "e");
    assert_int_equal(report->findings.items[0].fixes.count, 0);
}

static void a_comment_that_may_be_needed_is_not_reported(void **state) {
    (void)state;
    assert_string_equal(left_of("x; // " IGNORE ", unused-ignore"), "");
    start("// " IGNORE);
    report->is_preliminary = true;
    assert_string_equal(finish(), "");
}

static void the_fix_silences(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"x;\n\t f(@); // why", "x;\n\t // " IGNORE "\n\t f(@); // why"},
        {"\xEF\xBB\xBF@\r\n", "\xEF\xBB\xBF// " IGNORE "\r\n@\r\n"},
        {"#define M \\\n f(@)", "#define M \\\n f(/* " IGNORE " */ @)"},
        {"R\"(\n)\", @", "R\"(\n)\", /* " IGNORE " */ @"},
        {"/*\n*/ @", "/*\n*/ /* " IGNORE " */ @"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_string_equal(fixed(cases[index][0]), cases[index][1]);
        assert_string_equal(left_of(cases[index][1]), "");
    }
}

static void the_fix_removes_what_is_unused(void **state) {
    (void)state;
    assert_string_equal(fixed("x;  // " IGNORE "\ny;"), "x;\ny;");
    assert_string_equal(fixed("x;\r\n  // " IGNORE "\r\ny;"), "x;\r\ny;");
    assert_string_equal(fixed("f(/* " IGNORE " */ x)"), "f(x)");
    assert_string_equal(fixed("// " IGNORE ", nope\n@"), "// " IGNORE "\n@");
    assert_string_equal(fixed("// xspaced: ignore nope, compiler-error\n@"), "// " IGNORE "\n@");
}

static void findings_are_sorted_stably(void **state) {
    (void)state;
    start("");
    struct span early = {SUBJECT_FILE, 1, 9}, late = {SUBJECT_FILE, 5, 6};
    add_finding(&rule_compiler_error, late, late, "c");
    add_finding(&rule_incomplete_analysis, late, late, "d");
    add_finding(&rule_compiler_error, early, early, "b");
    add_finding(&rule_compiler_error, add_file("/a.cuh", "        @"), late, "a");
    assert_string_equal(finish(), "eeee");
    for (int index = 0; index < 4; index++) assert_int_equal(report->findings.items[index].message[0], 'a' + index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comment_silences_its_line_or_the_next),
        cmocka_unit_test(names_may_be_listed_and_explained),
        cmocka_unit_test(only_a_comment_counts),
        cmocka_unit_test(every_half_typed_text_is_survived),
        cmocka_unit_test(a_header_fault_is_silenced_at_either_end),
        cmocka_unit_test(settings_change_severities),
        cmocka_unit_test(a_failed_analysis_never_looks_clean),
        cmocka_unit_test(a_comment_that_may_be_needed_is_not_reported),
        cmocka_unit_test(the_fix_silences),
        cmocka_unit_test(the_fix_removes_what_is_unused),
        cmocka_unit_test(findings_are_sorted_stably),
    };
    return cmocka_run_group_tests(tests, NULL, tear_down);
}
