#include "server/lsp/carrying.h"
#include "tests/harness/testing.h"

static void add_finding(struct report *report, struct span span, const char *message) {
    array_push(
        &report->arena, &report->findings,
        (struct finding){
            &rule_compiler_error, SEVERITY_ERROR, span, {SUBJECT_FILE, span.begin, span.end}, .message = message});
}

static void a_sketch_keeps_the_findings_that_no_edit_touched(void **state) {
    (void)state;
    struct report *earlier = report_new("/a.cu"), *sketch = report_new("/a.cu");
    add_finding(earlier, (struct span){SUBJECT_FILE, 0, 3}, "edited");
    add_finding(earlier, (struct span){SUBJECT_FILE, 10, 13}, "found again");
    add_finding(earlier, (struct span){SUBJECT_FILE, 20, 23}, "moved");
    add_finding(earlier, (struct span){report_file(earlier, "/b.h"), 30, 33}, "in a header");
    add_finding(sketch, (struct span){SUBJECT_FILE, 12, 15}, "own");
    struct history history = {0};
    history_record(&history, 2, 1, (struct text){"", 0}, (struct text){"xy", 2});

    carry_findings(&history, (struct result){earlier, 1}, (struct result){sketch, 2}, NULL, NULL);
    report_free(earlier);
    assert_int_equal(sketch->findings.count, 3);
    const struct finding *moved = &sketch->findings.items[1], *in_header = &sketch->findings.items[2];
    assert_string_equal(moved->message, "moved");
    assert_int_equal(moved->span.begin, 22);
    assert_string_equal(sketch->files.items[in_header->span.file], "/b.h");
    assert_true(in_header->span.begin == 30 && in_header->lead.begin == 32);
    history_release(&history);
    report_free(sketch);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sketch_keeps_the_findings_that_no_edit_touched)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
