/* The two examples in each rule's explanation are true. */
#include "analysis/diagnostics/link/linker.h"
#include "analysis/diagnostics/rules/table.h"
#include "analysis/report/merging.h"
#include "tests/analysis/subject.h"

#include <stdio.h>

static const struct report *analyse_example(const struct rule *rule, const char *text) {
    struct analysis_request request = request_for((struct compiler){rule->command, false}, text);
    request.show_compiler_errors = rule == &rule_compiler_error;
    request.detail = DETAIL_FINDINGS;
    request.wants_summary = rule->other_file != NULL;
    const struct report *report = analyse(&request);
    if (!rule->other_file) return report;
    request.path = request.unit_path = scratch_path("other.cu");
    set_unsaved(&request, "other.cu", rule->other_file);
    link_units units = {0};
    array_push(&scratch_arena, &units, (struct link_unit){.report = analyse(&request)});
    array_push(&scratch_arena, &units, (struct link_unit){.report = report});
    link_program(&units, false);
    if (units.items[1].linked) report_merge((struct report *)report, units.items[1].linked, FOUND_BY_LINKING);
    array_each (unit, &units) report_free(unit->linked);
    return report;
}

static const char *verdict_of(const struct finding *finding) {
    /* clang is silent on that one, but its example is for nvcc. */
    bool is_silent = (finding->rule->kind == RULE_HAZARD || finding->source == FOUND_BY_LINKING) &&
                     finding->rule != rule_named("device-variable-in-host-code");
    return is_silent ? "clean" : severity_name(finding->severity);
}

static void test_each_flagged_example_gives_its_rule(void **state) {
    (void)state;
    size_t right = 0;
    for (size_t index = 0; index < rule_count(); index++) {
        const struct rule *rule = rule_at(index);
        const struct report *report = analyse_example(rule, rule->flagged);
        const struct finding *own = NULL;
        size_t others = 0;
        array_each (finding, &report->findings) {
            if (finding->rule == rule) own = finding;
            others += finding->rule != rule && finding->rule != &rule_incomplete_analysis;
        }
        if (own && rule->kind != RULE_NOTICE) record_program(rule->command, verdict_of(own), rule->flagged);
        if (own && !others)
            right++;
        else
            fprintf(stderr, "the flagged example of %s gives:\n%s", rule->name, findings_text(report));
    }
    assert_int_equal(right, rule_count());
}

static void test_each_accepted_example_gives_nothing(void **state) {
    (void)state;
    size_t right = 0;
    for (size_t index = 0; index < rule_count(); index++) {
        const struct rule *rule = rule_at(index);
        const struct report *report = analyse_example(rule, rule->accepted);
        /* That one shows how to silence a true error. */
        if (rule != &rule_unused_ignore) record_program(rule->command, "clean", rule->accepted);
        if (!report->findings.count)
            right++;
        else
            fprintf(stderr, "the accepted example of %s gives:\n%s", rule->name, findings_text(report));
    }
    assert_int_equal(right, rule_count());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_each_flagged_example_gives_its_rule),
        subject_test(test_each_accepted_example_gives_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
