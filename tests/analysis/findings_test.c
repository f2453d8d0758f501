/* Where a finding stands, what it says and what its notes lead to. tests/cases has the verdicts themselves. */
#include "tests/analysis/subject.h"

#include "support/buffer.h"

static void expect_findings_in_both(const char *text) {
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
}

static void test_a_call_names_both_parties_and_the_path(void **state) {
    (void)state;
    expect_findings_in_both("namespace n { int seed(); }\n"
                            "//                ^^^^ note | 'n::seed' is declared here\n"
                            "__device__ int mix() { return n::seed() + 1; }\n"
                            "//                               ^^^^ host-call-in-device-code | device function 'mix' "
                            "calls 'n::seed' | __host__ __device__\n"
                            "__global__ void fill(int *out) { *out = mix(); }\n"
                            "//                                      ^^^ note | kernel 'fill' calls 'mix'\n");
    expect_findings_in_both(
        "struct S { __device__ int key() const; };\n"
        "//                        ^^^ note | declared here\n"
        "int first(S s) { return s.key(); }\n"
        "//                        ^^^ device-call-in-host-code | host function 'first' calls 'S::key'\n");
}

static void test_calls_that_nobody_wrote(void **state) {
    (void)state;
    expect_findings_in_both("struct S { S(int); };\n"
                            "__global__ void k() { S value(1); }\n"
                            "//                      ^^^^^ host-call-in-device-code | 'S::S'\n");
    expect_findings_in_both("struct S { int operator+(S) const; };\n"
                            "__global__ void k(S a, int *p) { *p = a + a; }\n"
                            "//                                      ^ host-call-in-device-code | 'S::operator+'\n");
    expect_findings(NVCC, "struct S { ~S(); };\n"
                          "__global__ void k() { S value; }\n"
                          "//                      ^^^^^ host-call-in-device-code | destroys an object with 'S::~S'\n");
}

static void test_a_variable_is_marked_at_its_use(void **state) {
    (void)state;
    expect_findings_in_both(
        "int total;\n"
        "//  ^^^^^ note | declared here\n"
        "__global__ void k(int *p) { *p = total; }\n"
        "//                               ^^^^^ host-variable-in-device-code | kernel 'k' | 'total'\n");
}

static void test_a_macro_is_marked_at_its_name_or_argument(void **state) {
    (void)state;
    expect_findings_in_both("int seed();\n"
                            "#define SEED() seed()\n"
                            "#define TWICE(x) ((x) + (x))\n"
                            "__global__ void k(int *p) { *p = SEED(); }\n"
                            "//                               ^^^^ host-call-in-device-code\n"
                            "__global__ void l(int *p) { *p = TWICE(seed()); }\n"
                            "//                                     ^^^^ host-call-in-device-code\n");
}

static void test_a_warning_says_whether_a_kernel_reaches_it(void **state) {
    (void)state;
    expect_findings(NVCC,
                    "void trace();\n"
                    "__host__ __device__ void used() { trace(); }\n"
                    "//                                ^^^^^ host-call-in-host-device-code | kernel 'k' reaches it\n"
                    "__host__ __device__ void idle() { trace(); }\n"
                    "//                                ^^^^^ host-call-in-host-device-code | no kernel\n"
                    "__global__ void k() { used(); }\n");
    expect_findings(NVCC, "struct Table { Table(); Table(const Table &); };\n"
                          "template <class F> __global__ void run(F f) { f(); }\n"
                          "void go(Table table) { auto f = [table] __device__ {}; run<<<1, 1>>>(f); }\n"
                          "//                              ^ host-call-in-host-device-code | !no kernel\n");
}

static void test_many_instantiations_give_one_finding(void **state) {
    (void)state;
    expect_findings_in_both("template <class T> T noisy(T);\n"
                            "template <class T> __device__ T f(T v) { return noisy(v); }\n"
                            "//                                              ^^^^^ host-call-in-device-code\n"
                            "__global__ void k() { f(1); f(1.0); f('c'); }\n");
}

static void test_the_standard_library_has_a_way_out(void **state) {
    (void)state;
    expect_findings(
        NVCC, "#include <limits>\n"
              "__global__ void widest(int *p) { *p = std::numeric_limits<int>::max(); }\n"
              "//                                                              ^^^ constexpr-call-across-spaces | "
              "kernel 'widest' | use 'cuda::std::numeric_limits' | --expt-relaxed-constexpr\n");
}

static void test_a_long_path_shows_its_ends(void **state) {
    (void)state;
    struct buffer text = {0};
    buffer_add_string(&text, "int f0();\n");
    for (int depth = 1; depth <= 40; depth++)
        buffer_format(&text, "__device__ int f%d() { return f%d(); }\n", depth, depth - 1);
    buffer_add_string(&text, "__global__ void k() { f40(); }\n");
    const struct report *report = analyse_text(NVCC, buffer_finish(&text, &scratch_arena));
    assert_int_equal(report->findings.count, 1);
    const struct note *notes = report->findings.items->notes.items;
    assert_int_equal(report->findings.items->notes.count, 11);
    assert_string_equal(notes[0].message, "kernel 'k' calls 'f40'");
    assert_string_equal(notes[5].message, "30 more calls lead on from here");
    assert_string_equal(notes[10].message, "device function 'f2' calls 'f1'");
}

static const char header[] = "int seed();\n"
                             "template <class T> __device__ T mix(T v) { return v + seed(v); }\n"
                             "//                                                    ^^^^ host-call-in-device-code\n";
static const char includer[] = "struct Key {};\n"
                               "int seed(Key);\n"
                               "__device__ Key operator+(Key key, int) { return key; }\n"
                               "#include \"mix.h\"\n"
                               "__global__ void k(Key *p) { *p = mix(*p); }\n"
                               "//                               ^^^ host-call-in-device-code | 'mix' calls 'seed'\n";

static void test_a_fault_in_a_header_has_a_lead(void **state) {
    (void)state;
    scratch_write("mix.h", header);
    for (int dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        const struct report *report = analyse_text(dialect == DIALECT_NVCC ? NVCC : HIP, includer);
        expect_marked_findings(report, includer);
        struct span span = report->findings.items->span;
        assert_string_equal(report->files.items[span.file], scratch_path("mix.h"));
        assert_int_equal(span.begin, strstr(header, "seed(v)") - header);
        assert_string_equal(joined(&report->dependencies), "~/mix.h");
    }
}

static void test_the_include_is_the_lead_where_no_call_is(void **state) {
    (void)state;
    scratch_write("outer.h", "#include \"inner.h\"\n");
    scratch_write("inner.h", "int seed();\n__device__ int mix() { return seed(); }\n");
    const char *text = "#include <stddef.h>\n"
                       "#include \"outer.h\"\n"
                       "//       ^^^^^^^^^ host-call-in-device-code\n";
    expect_findings_in_both(text);
    struct analysis_request request = request_for(NVCC, "#include \"outer.h\" // a comment\n");
    const char *with_precompiled_header = findings_text(analyse(&request));
    test_options()->plain_parse = true;
    assert_string_equal(findings_text(analyse(&request)), with_precompiled_header);
}

static void test_a_header_is_analysed_through_its_includer(void **state) {
    (void)state;
    scratch_write("mix.h", header);
    const char *text = spliced(includer, strlen(includer), 0, "__global__ void own_fault() { seed(); }\n");
    for (int dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        struct analysis_request request = request_for(dialect == DIALECT_NVCC ? NVCC : HIP, text);
        request.path = scratch_path("mix.h");
        expect_marked_findings(analyse(&request), header);
    }
}

static void test_a_header_that_its_source_leaves_out_stands_alone(void **state) {
    (void)state;
    const char *text = "int seed();\n"
                       "__device__ int mix() { return seed(); }\n"
                       "//                            ^^^^ host-call-in-device-code\n";
    scratch_write("mix.h", text);
    struct analysis_request request = request_for(NVCC, "#if 0\n#include \"mix.h\"\n#endif\n");
    request.path = scratch_path("mix.h");
    expect_marked_findings(analyse(&request), text);
}

static void test_an_unsaved_header_counts(void **state) {
    (void)state;
    const char *text = "#include \"seed.h\"\n"
                       "__global__ void k() { seed(); }\n"
                       "//                    ^^^^ host-call-in-device-code\n";
    scratch_write("seed.h", "int seed();\n");
    struct analysis_request request = request_for(NVCC, text);
    expect_marked_findings(analyse(&request), text);
    set_unsaved(&request, "seed.h", "__device__ int seed() { return 4; }\n");
    expect_marked_findings(analyse(&request), "");
    request.unsaved.count = 1;
    expect_marked_findings(analyse(&request), text);
}

static void test_an_included_template_is_read_as_nvcc_reads_it(void **state) {
    (void)state;
    scratch_write("slot.h", "int seed();\n"
                            "template <class T> struct Slot {\n"
                            "    static constexpr bool is_full = sizeof(T) > 1;\n"
                            "    __device__ T get() { if constexpr (this->is_full) return seed(); else return 0; }\n"
                            "};\n");
    expect_findings(
        NVCC, "#include <stddef.h>\n"
              "#include \"slot.h\"\n"
              "__global__ void k(Slot<char> empty, Slot<int> full) { empty.get(); full.get(); }\n"
              "//                                                                      ^^^ host-call-in-device-code\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_a_call_names_both_parties_and_the_path),
        subject_test(test_calls_that_nobody_wrote),
        subject_test(test_a_variable_is_marked_at_its_use),
        subject_test(test_a_macro_is_marked_at_its_name_or_argument),
        subject_test(test_a_warning_says_whether_a_kernel_reaches_it),
        subject_test(test_many_instantiations_give_one_finding),
        subject_test(test_the_standard_library_has_a_way_out),
        subject_test(test_a_long_path_shows_its_ends),
        subject_test(test_a_fault_in_a_header_has_a_lead),
        subject_test(test_the_include_is_the_lead_where_no_call_is),
        subject_test(test_a_header_is_analysed_through_its_includer),
        subject_test(test_a_header_that_its_source_leaves_out_stands_alone),
        subject_test(test_an_unsaved_header_counts),
        subject_test(test_an_included_template_is_read_as_nvcc_reads_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
