/* When each shortcut is taken, and what a first answer says. replay_test.c shows that none changes a report. */
#include "tests/analysis/subject.h"

static const char *with_kernel(const char *body) {
    return arena_format(&scratch_arena,
                        "int seed();\n"
                        "template <class T> __device__ T draw(T) { return seed(); }\n"
                        "__global__ void kernel(int *out) { %s }\n"
                        "template <class T> __device__ T late(T) { return seed(); }\n"
                        "__global__ void other(int *out) { *out = late(1); }\n",
                        body);
}

static void test_an_edit_in_a_body_reuses_the_instantiations(void **state) {
    (void)state;
    analyse_text(NVCC, with_kernel("*out = 1;"));
    assert_int_equal(shortcuts_taken().reused_instantiations, 0);
    const char *text = with_kernel("*out = 1000;");
    const struct report *report = analyse_text(NVCC, text);
    assert_int_equal(shortcuts_taken().reused_instantiations, 1);
    assert_null(first_answer());
    assert_int_equal(report->findings.count, 1);
    assert_int_equal(report->findings.items->span.begin, strstr(strstr(text, "late(T)"), "seed") - text);
}

static void test_a_new_instantiation_follows_a_first_answer(void **state) {
    (void)state;
    analyse_text(NVCC, with_kernel("*out = 1;"));
    const char *complete = findings_text(analyse_text(NVCC, with_kernel("*out = seed() + draw(1);")));
    assert_int_equal(shortcuts_taken().reused_instantiations, 0);
    assert_non_null(first_answer());
    assert_true(contains(first_answer(), "kernel 'kernel' calls 'seed'"));
    assert_true(contains(first_answer(), "'late' calls 'seed'"));
    assert_false(contains(first_answer(), "'draw' calls 'seed'"));
    assert_true(contains(complete, "'draw' calls 'seed'"));
}

static void test_the_host_pass_runs_only_if_it_can_differ(void **state) {
    (void)state;
    analyse_text(NVCC, "// Not yet with <thrust/sort.h>.\nint lanes = 1;\n");
    assert_int_equal(shortcuts_taken().skipped_passes, 1);
    analyse_text(NVCC, "#ifdef __CUDA_ARCH__\nint lanes = 32;\n#endif\n");
    analyse_text(HIP, "int lanes = 1;\n");
    assert_int_equal(shortcuts_taken().skipped_passes, 1);
}

static void test_leading_includes_are_precompiled(void **state) {
    (void)state;
    analyse_text(NVCC, "int first;\n#include <stddef.h>\n");
    assert_int_equal(shortcuts_taken().precompiled_includes, 0);
    analyse_text(NVCC, "#include <stddef.h>\nint first;\n");
    assert_int_equal(shortcuts_taken().precompiled_includes, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_an_edit_in_a_body_reuses_the_instantiations),
        subject_test(test_a_new_instantiation_follows_a_first_answer),
        subject_test(test_the_host_pass_runs_only_if_it_can_differ),
        subject_test(test_leading_includes_are_precompiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
