/* One finding for one fault, with its targets, in whatever order the families of rules run. */
#include "tests/analysis/subject.h"

#include "analysis/diagnostics/rules/table.h"

enum { ORDERS = 12 };

static const char *text_in_order(const struct analysis_request *request, unsigned seed) {
    test_options()->family_order_seed = seed;
    const char *text = report_text(analyse(request));
    test_options()->family_order_seed = 0;
    return text;
}

static void expect_in_any_order(struct compiler compiler, const char *text) {
    struct analysis_request request = request_for(compiler, text);
    const struct report *listed = analyse(&request);
    expect_marked_findings(listed, text);
    for (unsigned seed = 1; seed <= ORDERS; seed++)
        assert_string_equal(text_in_order(&request, seed), report_text(listed));
}

static void test_a_verdict_beats_a_hazard(void **state) {
    (void)state;
    expect_in_any_order(NVCC, "int on_host();\n"
                              "__device__ int on_device() { return 1; }\n"
                              "__host__ __device__ int both() { return on_host(); }\n"
                              "//                                      ^^^^^^^ host-call-in-host-device-code\n"
                              "__global__ void k() { both(); }\n"
                              "int main() { return on_device(); }\n"
                              "//                  ^^^^^^^^^ device-call-in-host-code\n");
    expect_in_any_order(HIP, "int on_host();\n"
                             "__host__ __device__ int both() { return on_host(); }\n"
                             "//                                      ^^^^^^^ host-call-in-device-code\n"
                             "__global__ void k() { both(); }\n");
}

static void test_a_launch_beats_the_calls_of_its_host_lambda(void **state) {
    (void)state;
    expect_in_any_order(NVCC, "template <class F> __global__ void each(F f) { f(1); }\n"
                              "void run() { each<<<1, 1>>>([](auto) {}); }\n"
                              "//           ^^^^ host-lambda-in-kernel\n");
}

static void test_a_call_beats_its_library_argument(void **state) {
    (void)state;
    expect_in_any_order(NVCC, "#include <stdio.h>\n"
                              "__global__ void k() { fflush(stderr); }\n"
                              "//                    ^^^^^^ host-call-in-device-code\n");
}

static void test_a_redefinition_on_the_space_is_no_ordinary_error(void **state) {
    (void)state;
    expect_in_any_order(NVCC, "__host__ int lane() { return 0; }\n"
                              "__device__ int lane() { return 1; }\n"
                              "//             ^^^^ conflicting-execution-spaces\n");
}

static void test_every_rules_example_in_another_order(void **state) {
    (void)state;
    for (unsigned index = 0; index < rule_count(); index++) {
        struct analysis_request request =
            request_for((struct compiler){rule_at(index)->command, false}, rule_at(index)->flagged);
        const char *listed = report_text(analyse(&request));
        assert_string_equal(text_in_order(&request, index + 1), listed);
    }
}

/* For each finding, the initials of its targets' sides. */
static const char *sides_of_findings(struct compiler compiler, const char *text) {
    const struct report *report = analyse_text(compiler, text);
    const char *sides = "";
    array_each (finding, &report->findings) {
        for (size_t index = 0; index < report->targets.count; index++)
            if (finding->targets >> index & 1)
                sides = arena_format(&scratch_arena, "%s%c", sides,
                                     report->targets.items[index].pass == PASS_HOST ? 'h' : 'd');
        sides = arena_format(&scratch_arena, "%s;", sides);
    }
    return sides;
}

static void test_a_finding_knows_its_targets(void **state) {
    (void)state;
    const char *text = "int on_host();\n"
                       "__device__ int on_device() { return on_host(); }\n"
                       "int run() { return on_device(); }\n"
                       "__global__ void k(long double wide) { on_device(); }\n";
    assert_string_equal(sides_of_findings(NVCC, text), "d;h;hd;");
    assert_string_equal(sides_of_findings((struct compiler){"nvcc --extended-lambda -ptx", false}, text), "d;");
    const struct report *report = analyse_text(HIP, "");
    assert_int_equal(report->targets.count, 2);
    assert_int_equal(report->targets.items->dialect, DIALECT_CLANG);
    assert_string_equal(report->targets.items->architecture, "gfx90a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_a_verdict_beats_a_hazard),
        subject_test(test_a_launch_beats_the_calls_of_its_host_lambda),
        subject_test(test_a_call_beats_its_library_argument),
        subject_test(test_a_redefinition_on_the_space_is_no_ordinary_error),
        subject_test(test_every_rules_example_in_another_order),
        subject_test(test_a_finding_knows_its_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
