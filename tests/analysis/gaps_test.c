/* Code that was not checked never passes for clean, and the tally says what was. */
#include "tests/analysis/subject.h"

static void expect_gap(const char *text, const char *words) {
    const struct report *report = analyse_text(NVCC, text);
    assert_int_equal(report->findings.count, 1);
    assert_ptr_equal(report->findings.items[0].rule, &rule_incomplete_analysis);
    if (!contains(findings_text(report), words)) fail_msg("%s", findings_text(report));
}

static void test_a_dropped_error_costs_a_call(void **state) {
    (void)state;
    expect_gap("int load(void *), load(int);\n__global__ void k(void *p) { load(p + 4); }\n",
               "an expression in 'k' is not checked, since libclang could not read it as nvcc does: arithmetic on a "
               "pointer to void");
    expect_gap("struct Span { Span(void *); };\n__global__ void k(void *p) { Span span(p + 4); }\n",
               "a declaration in 'k'");
    expect_gap("struct Log { void operator<<(void *); };\n__global__ void k(Log log, void *p) { log << p + 4; }\n",
               "an expression in 'k'");
}

static void test_a_dropped_error_costs_a_statement(void **state) {
    (void)state;
    expect_gap("int seed();\n"
               "template <class T> __global__ void k(T *p) { asm(\"\" :: \"r\"(*p) \"\"(seed())); }\n"
               "void run(int *p) { k<<<1, 1>>>(p); }\n",
               "a statement in 'k'");
}

static void test_a_call_with_one_candidate_is_still_checked(void **state) {
    (void)state;
    expect_findings(NVCC, "constexpr int size = 4;\nint load(void *, int);\n"
                          "__global__ void k(void *p) { load(p + 4, size); }\n"
                          "//                           ^^^^ host-call-in-device-code\n");
}

/* clang gives no error where such a declaration is used. */
static void test_a_library_has_an_invalid_declaration(void **state) {
    (void)state;
    scratch_write("system/library.h", "__device__ unknown_type lost(int);\nstruct Lost { unknown_type member; };\n");
    struct compiler compiler = {"nvcc --extended-lambda -isystem system", false};
    const char *in_template = "#include <library.h>\nfloat seed();\n"
                              "template <class T> __device__ float draw(T *cell) { return seed() + cell->member; }\n"
                              "__global__ void k(Lost *cell) { draw(cell); }\n";
    assert_true(contains(findings_text(analyse_text(compiler, in_template)), "'draw' is not checked"));
    const char *in_kernel = "#include <library.h>\n__global__ void k() { lost(1); }\n";
    assert_true(contains(findings_text(analyse_text(compiler, in_kernel)), "an expression in 'k'"));
}

static void test_a_library_refuses_the_build(void **state) {
    (void)state;
    scratch_write("system/library.h", "#if __cplusplus < 202002L\n#error this library needs C++20\n#endif\n");
    expect_findings((struct compiler){"nvcc --extended-lambda -isystem system", false},
                    "#include <library.h>\n//       ^ incomplete-analysis | this library needs C++20\n");
}

static void test_an_unknown_type_gives_no_other_finding(void **state) {
    (void)state;
    expect_gap("template <class A, class B, class = typename A::grid> __device__ A operator/(const A &, const B &);\n"
               "struct Job { static constexpr int rows = 16; using Input = Sheet<float>; Input input; };\n"
               "__global__ void k(const Job *job, int *out) { *out = job->input.lines() / Job::rows; }\n",
               "not checked around this C++ error");
}

static void test_the_users_words_are_not_clangs(void **state) {
    (void)state;
    static const char *const forms[] = {"static_assert(sizeof(int) == 8, \"%s\");\n", "#error %s\n",
                                        "#pragma GCC error \"%s\"\n",
                                        "void old() __attribute__((unavailable(\"%s\"))); void f() { old(); }\n"};
    static const char *const words[] = {"size; must be positive", "this kernel function needs more",
                                        "needs precompiled kernels", "invalid operand for __half"};
    for (size_t form = 0; form < COUNT_OF(forms); form++)
        for (size_t index = 0; index < COUNT_OF(words); index++) {
            const char *text = spliced(forms[form], (size_t)(strchr(forms[form], '%') - forms[form]), 2, words[index]);
            expect_gap(text, words[index]);
            assert_ptr_equal(analyse_text(HIP, text)->findings.items[0].rule, &rule_incomplete_analysis);
        }
}

static void test_a_call_that_every_instantiation_would_fail(void **state) {
    (void)state;
    expect_findings(NVCC, "int stride();\nstruct Cell {};\nint weigh(Cell);\n"
                          "template <class T> __global__ void spread(T *out) { *out = stride(); }\n"
                          "//                                                         ^^^^^^ "
                          "host-call-in-uninstantiated-template | kernel 'spread' calls 'stride'\n"
                          "template <class T> __device__ int depends(T cell) { return weigh(cell); }\n"
                          "template <int N> __device__ void may_discard() { if constexpr (N > 1) stride(); }\n"
                          "template <int N> __device__ int unevaluated() { return sizeof(stride()); }\n"
                          "template <int N> __host__ __device__ int only_warns() { return stride(); }\n");
}

static void test_the_tally(void **state) {
    (void)state;
    const struct report *report =
        analyse_text(NVCC, "template <int N> __global__ void used() {}\ntemplate <int N> __global__ void idle() {}\n"
                           "template <class T> struct Box { __device__ void get() {} void on_host() {} };\n"
                           "__global__ void plain() {}\n__global__ void declared();\n__global__ void typo() { none; }\n"
                           "void run() { used<1><<<1, 1>>>(); used<2><<<1, 1>>>(); declared<<<1, 1>>>(); }\n");
    assert_int_equal(report->tally.kernels.count, 3);
    string_list idle = {0};
    array_each (each, &report->tally.templates)
        if (!each->is_instantiated) array_push(&scratch_arena, &idle, each->name);
    assert_string_equal(joined(&idle), "idle|Box::get");
}

static void test_an_error_on_one_target_does_not_clear_it_of_other_faults(void **state) {
    (void)state;
    const struct report *report = analyse_text(
        (struct compiler){"nvcc -gencode arch=compute_75,code=sm_75 -gencode arch=compute_86,code=sm_86", true},
        "__global__ void k(const int *in, int *out) { *out = __reduce_max_sync(~0u, *in); }\n"
        "void run(int *out) { int in = 1; k<<<1, 32>>>(&in, out); }\n");
    assert_true(contains(findings_text(report), "host-memory-in-device-code"));
    assert_false(contains(findings_text(report), "only for"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_a_dropped_error_costs_a_call),
        subject_test(test_a_dropped_error_costs_a_statement),
        subject_test(test_a_call_with_one_candidate_is_still_checked),
        subject_test(test_a_library_has_an_invalid_declaration),
        subject_test(test_a_library_refuses_the_build),
        subject_test(test_an_unknown_type_gives_no_other_finding),
        subject_test(test_the_users_words_are_not_clangs),
        subject_test(test_a_call_that_every_instantiation_would_fail),
        subject_test(test_the_tally),
        subject_test(test_an_error_on_one_target_does_not_clear_it_of_other_faults),
    };
    return exit_status(cmocka_run_group_tests(tests, NULL, NULL));
}
