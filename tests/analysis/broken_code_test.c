/* Code that is half typed never looks clean, and never raises a false alarm. */
#include "tests/analysis/subject.h"

#include "analysis/sources/sources.h"

#include <stdio.h>

static void test_a_syntax_error_hides_no_other_fault(void **state) {
    (void)state;
    const char *text = "int seed();\n"
                       "__global__ void k(int *p) { *p = 1 + ; }\n"
                       "//                                   ^ incomplete-analysis | expected expression\n"
                       "__global__ void l(int *p) { *p = ; *p = seed(); }\n"
                       "//                                      ^^^^ host-call-in-device-code\n";
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
    assert_int_equal(analyse_text(NVCC, text)->findings.items->severity, SEVERITY_HINT);
}

static void test_a_missing_header_may_hold_any_macro(void **state) {
    (void)state;
    const char *text = "#include \"missing.h\"\n"
                       "//       ^^^^^^^^^^^ incomplete-analysis | missing.h\n"
                       "HOST_DEVICE int helper(int v) { return v; }\n"
                       "struct S { HOST_DEVICE int get() const { return 1; } };\n"
                       "DEVICE_INLINE float lane() { return threadIdx.x; }\n"
                       "CONSTANT float weights[4];\n"
                       "template <class F> __global__ void run(F f) { f(); }\n"
                       "int seed();\n"
                       "__global__ void k(S s, float *p) { *p = helper(1) + s.get() + lane() + weights[0]; }\n"
                       "__global__ void l() { seed(); }\n"
                       "//                    ^^^^ host-call-in-device-code\n"
                       "void go() { run<<<1, 1>>>([=] DEVICE_LAMBDA() {}); }\n";
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
    assert_int_equal(analyse_text(NVCC, text)->findings.items->severity, SEVERITY_WARNING);
}

static void test_an_undeclared_name_leaves_the_passes_compared(void **state) {
    (void)state;
    const char *text = "int elsewhere() { return undeclared; }\n"
                       "//                       ^^^^^^^^^^ incomplete-analysis\n"
                       "struct Probe {\n"
                       "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)\n"
                       "    int cache;\n"
                       "//      ^^^^^ type-differs-by-pass\n"
                       "#endif\n"
                       "    int id;\n"
                       "};\n"
                       "__global__ void read(Probe probe, int *out) { *out = probe.id; }\n";
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
}

static void test_a_wrong_argument_is_no_wrong_side_call(void **state) {
    (void)state;
    const char *text = "__global__ void k(float *p) { *p = fabsf(p); }\n"
                       "//                                 ^^^^^ incomplete-analysis\n";
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
}

static void test_a_missing_header_blinds_only_what_needs_it(void **state) {
    (void)state;
    const char *text = "#include \"missing.h\"\n"
                       "//       ^^^^^^^^^^^ incomplete-analysis\n"
                       "void log_all(Logger &logger) { logger.write(1); }\n"
                       "int seed();\n"
                       "template <class T> __device__ T draw() { return seed(); }\n"
                       "//                                              ^^^^ host-call-in-device-code\n"
                       "__global__ void k(int *p) { *p = draw<int>(); }\n";
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
}

/* A right program. Nothing else depends on the lines that are indented, which are the ones that get typed. */
static const char *const lines[] = {
    "int on_host(int v) { return v; }\n",
    "__constant__ int table[4];\n",
    "struct Op { __host__ __device__ int operator()(int v) const { return v; } };\n",
    "template <class F> __global__ void run(F f) { f(1); }\n",
    " template <class T> __device__ T spare(T v) { return v; }\n",
    "__device__ int lane(int v) {\n",
    " if (v > 0) { v = table[v]; }\n",
    "return v + threadIdx.x;\n}\n",
    " __device__ int unused = 1;\n",
    "__global__ void k(int *p) {\n",
    " __shared__ int tile[32];\n",
    " auto f = [&](int i) { return lane(i); };\n",
    "*p = lane(Op{}(1));\n}\n",
    "void go(int *p) {\n",
    " k<<<1, on_host(1)>>>(p);\n",
    " run<<<1, 1>>>([=] __device__(int i) { p[i] = lane(i); });\n",
    "on_host(2);\n}\n",
    "__global__ void last(int *p) { *p = lane(table[0]); }\n",
    "int main() { last<<<1, 1>>>(0); return on_host(1); }\n",
};

static const char *with_line_cut(size_t cut_line, uint32_t length) {
    const char *text = "";
    for (size_t index = COUNT_OF(lines); index-- > 0;)
        text = spliced(text, 0, 0,
                       index == cut_line ? arena_format(&scratch_arena, "%.*s\n", (int)length, lines[index])
                                         : lines[index]);
    return text;
}

static void type_each_line(struct compiler compiler) {
    size_t alarms = 0, incomplete = 0;
    assert_string_equal(findings_text(analyse_text(compiler, with_line_cut(SIZE_MAX, 0))), "");
    for (size_t index = 0; index < COUNT_OF(lines); index++) {
        struct text line = {lines[index], strlen(lines[index]) - 1};
        /* A specifier alone joins the next line, and makes right C++ with a true fault. */
        uint32_t end = starts_with(line.bytes, " __") ? identifier_end(line, 1) : 0;
        while (*line.bytes == ' ' && (end = skip_token(line, skip_blanks(line, end))) < line.length) {
            const struct report *report = analyse_text(compiler, with_line_cut(index, end));
            bool is_incomplete =
                report->findings.count == 1 && report->findings.items->rule == &rule_incomplete_analysis;
            incomplete += is_incomplete;
            if (is_incomplete || !report->findings.count) continue;
            fprintf(stderr, "typing%.*s\n%s", (int)end, line.bytes, findings_text(report));
            alarms++;
        }
    }
    assert_int_equal(alarms, 0);
    assert_true(incomplete > 80);
}

static void test_typing_under_nvcc(void **state) {
    (void)state;
    type_each_line(NVCC);
}

static void test_typing_under_clang(void **state) {
    (void)state;
    type_each_line(HIP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_a_syntax_error_hides_no_other_fault),
        subject_test(test_a_missing_header_may_hold_any_macro),
        subject_test(test_an_undeclared_name_leaves_the_passes_compared),
        subject_test(test_a_wrong_argument_is_no_wrong_side_call),
        subject_test(test_a_missing_header_blinds_only_what_needs_it),
        subject_test(test_typing_under_nvcc),
        subject_test(test_typing_under_clang),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
