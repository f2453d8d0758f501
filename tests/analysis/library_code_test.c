/* A fault in a library shows on the user's line, in the user's words, and no way out changes the library. */
#include "tests/analysis/subject.h"

static const struct report *expect_with_library(struct compiler compiler, const char *library, const char *text) {
    scratch_write("vendor/library.h", library);
    struct analysis_request request = request_for(compiler, text);
    array_push(&scratch_arena, &request.library_folders, scratch_path("vendor"));
    const struct report *report = analyse(&request);
    expect_marked_findings(report, text);
    array_each (finding, &report->findings) {
        assert_int_equal(finding->span.file, SUBJECT_FILE);
        array_each (fix, &finding->fixes)
            array_each (edit, &fix->edits) assert_int_equal(edit->span.file, SUBJECT_FILE);
    }
    return report;
}

static const char framework[] = "template <class F> __global__ void inner_launch(F f) { f(0); }\n"
                                "template <class F> void parallel_for(F f) { inner_launch<<<1, 1>>>(f); }\n"
                                "inline int host_only() { return 1; }\n"
                                "inline __host__ __device__ int sloppy() { return host_only(); }\n";

static void test_names_the_call_that_the_user_wrote(void **state) {
    (void)state;
    const char *text = "#include \"vendor/library.h\"\n"
                       "struct Body { void operator()(int) const {} };\n"
                       "void run() { parallel_for(Body{}); }\n"
                       "//           ^^^^^^^^^^^^ host-call-in-device-code | 'parallel_for' | !inner_launch\n";
    assert_true(contains(findings_text(expect_with_library(NVCC, framework, text)), "fix: Make 'Body::operator()'"));
    expect_with_library(HIP, framework, text);
}

static void test_leaves_out_the_librarys_way_to_a_lambda(void **state) {
    (void)state;
    const char *text = "#include \"vendor/library.h\"\n"
                       "int seed();\n"
                       "void run() { parallel_for([] __device__(int) { seed(); }); }\n"
                       "//           ^^^^^^^^^^^^ note | 'run' calls 'parallel_for'\n"
                       "//                                             ^^^^ host-call-in-device-code\n";
    const struct report *report = expect_with_library(NVCC, framework, text);
    array_each (note, &report->findings.items->notes) assert_int_equal(note->span.file, SUBJECT_FILE);
    const char *shown = without_links(report_text(report));
    assert_true(contains(shown, "Reached on the device: the kernel of `parallel_for` (from `run`) → `lambda`"));
    assert_false(contains(shown, "inner_launch"));
}

static void test_advises_the_macro_that_the_library_offers(void **state) {
    (void)state;
    scratch_write("vendor/atomics.h", "#define AT_BOTH __host__ __device__ inline\n");
    const char *library = "#include \"atomics.h\"\n"
                          "#ifdef __clang_analyzer__\n"
                          "#define LIBRARY_FUNCTION __attribute__((annotate(\"function\")))\n"
                          "#else\n"
                          "#define LIBRARY_FUNCTION __host__ __device__ inline\n"
                          "#endif\n";
    const char *text = "#include \"vendor/library.h\"\n"
                       "inline int seed() { return 4; }\n"
                       "__global__ void k() { seed(); }\n"
                       "//                    ^^^^ host-call-in-device-code | mark 'seed' LIBRARY_FUNCTION\n";
    assert_false(contains(findings_text(expect_with_library(NVCC, library, text)), "AT_BOTH"));
}

static void test_never_advises_changing_the_library(void **state) {
    (void)state;
    const char *text = "#include \"vendor/library.h\"\n"
                       "__global__ void k(int *p) { *p = host_only(); }\n"
                       "//                               ^^^^^^^^^ host-call-in-device-code | on the host | !mark\n";
    expect_with_library(NVCC, framework, text);
    expect_with_library(HIP, framework, text);
}

static void test_warns_only_of_what_the_user_reaches(void **state) {
    (void)state;
    expect_with_library(NVCC, framework, "#include \"vendor/library.h\"\n");
    expect_with_library(
        NVCC, framework,
        "#include \"vendor/library.h\"\n"
        "__global__ void k(int *p) { *p = sloppy(); }\n"
        "//                               ^^^^^^ host-call-in-host-device-code | library.h:4 | !mark\n");
}

static void test_a_librarys_constexpr_may_differ_by_pass(void **state) {
    (void)state;
    const char *library = "__host__ __device__ constexpr int lanes(int gpu) {\n"
                          "#ifdef __CUDA_ARCH__\n"
                          "    return gpu;\n"
                          "#else\n"
                          "    return 1;\n"
                          "#endif\n"
                          "}\n";
    expect_with_library(NVCC, library,
                        "#include \"vendor/library.h\"\n"
                        "constexpr int same = lanes(1);\n"
                        "constexpr int other = lanes(32);\n"
                        "//                    ^^^^^ constexpr-differs-by-pass | gives 1 | 32\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_names_the_call_that_the_user_wrote),
        subject_test(test_leaves_out_the_librarys_way_to_a_lambda),
        subject_test(test_advises_the_macro_that_the_library_offers),
        subject_test(test_never_advises_changing_the_library),
        subject_test(test_warns_only_of_what_the_user_reaches),
        subject_test(test_a_librarys_constexpr_may_differ_by_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
