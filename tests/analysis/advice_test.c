/* A message advises only what can be done. */
#include "tests/analysis/subject.h"

#define CALL "host-call-in-device-code"
#define DEVICE_CALL "device-call-in-host-code"
#define HALF "invalid-half-operation"

static void expect_findings_in_both(const char *text) {
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
}

static void test_output_to_a_stream_is_one_finding(void **state) {
    (void)state;
    const char *text =
        "#include <iostream>\n__global__ void k(int x) { if (x) std::cout << x << \"!\" << std::endl; }\n"
        "__host__ __device__ void both(int x) { std::cerr << x << std::endl; }\n";
    const struct compiler compilers[] = {NVCC, HIP};
    for (size_t index = 0; index < COUNT_OF(compilers); index++) {
        const struct report *report = analyse_text(compilers[index], text);
        if (report->findings.count != 2) fail_msg("%s", findings_text(report));
        array_each (finding, &report->findings)
            assert_true(ends_with(finding->message, "use printf") && finding->severity == SEVERITY_ERROR);
        assert_int_equal(report->findings.items->span.begin, strstr(text, "std::cout") - text);
    }
}

static void test_library_calls_and_assertions_have_their_remedies(void **state) {
    (void)state;
    expect_findings_in_both("#include <cstdio>\n#include <cstdlib>\n"
                            "#define CHECK(c) do { if (!(c)) { fprintf(stderr, \"bad\"); exit(1); } } while (0)\n"
                            "#define ENSURE(c) do { if (!(c)) throw 1; } while (0)\n"
                            "__global__ void k(int x) {\n"
                            "    fprintf(stderr, \"x\");\n"
                            "//  ^^^^^^^ " CALL " | use printf\n"
                            "    exit(1);\n"
                            "//  ^^^^ " CALL " | trap(), or assert\n"
                            "    CHECK(x);\n"
                            "//  ^^^^^ " CALL " | use assert in device code\n"
                            "    ENSURE(x);\n"
                            "//  ^^^^^^ exception-in-device-code | use assert in device code\n"
                            "}\n");
}

static void test_no_function_is_to_be_marked_that_cannot_be(void **state) {
    (void)state;
    expect_findings(NVCC,
                    "#include <cstdio>\n"
                    "void check(int n) { if (n < 0) throw n; }\n"
                    "void show(int n) { puts(\"n\"); }\n"
                    "void outer() { show(1); }\n"
                    "__device__ int lane() { return threadIdx.x; }\n"
                    "__global__ void k() { check(1); outer(); }\n"
                    "//                    ^^^^^ " CALL " | 'check' uses exceptions, so do this on the host | !mark\n"
                    "//                              ^^^^^ " CALL " | 'show' calls 'puts' | !mark\n"
                    "int first() { return lane(); }\n"
                    "//                   ^^^^ device-call-in-host-code | 'lane' uses 'threadIdx', so call it from a "
                    "kernel | !mark\n");
}

static void test_no_capture_is_to_be_named_inside_a_macro(void **state) {
    (void)state;
    expect_findings(
        NVCC, "#define LAMBDA [=] __device__\n"
              "template <class F> __global__ void run(F f) { f(); }\n"
              "struct S { int *p; void go() { run<<<1, 1>>>(LAMBDA() { *p = 1; }); } };\n"
              "//                                           ^^^^^^ host-this-capture | : copy the members to locals\n"
              "template <int N> void late(int *p) { run<<<1, 1>>>(LAMBDA() { if constexpr (N) *p = 1; }); }\n"
              "//                                                                              ^ "
              "extended-lambda-restriction | !capture list\n"
              "void use(S s) { s.go(); late<1>(s.p); }\n");
}

static void test_a_members_counterpart_is_its_class(void **state) {
    (void)state;
    const char *found = findings_text(analyse_text(
        NVCC_TOOLKIT, "#include <array>\n__global__ void k(std::array<int, 2> a, int *p) { *p = a[*p]; }\n"));
    assert_true(contains(found, "use 'cuda::std::array'"));
}

static void test_a_half_fault_names_its_own_intrinsic_and_macro(void **state) {
    (void)state;
    static const struct compiler PYTORCH = {
        "nvcc -arch=sm_80 -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF2_OPERATORS__ "
        "-D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_BFLOAT16_CONVERSIONS__",
        true};
    const char *found = findings_text(analyse_text(
        PYTORCH, "#include <cuda_fp16.h>\n#define TIMES(a, b) a * b\n"
                 "__global__ void k(half2 *p) { p[0] = p[1] * p[2]; p[3] *= p[4]; p[5] = TIMES(p[6], p[7]); }\n"));
    if (!contains(found, "__hmul2") || contains(found, "__hadd2")) fail_msg("%s", found);
    found = findings_text(analyse_text(
        PYTORCH, "#include <cuda_bf16.h>\n__global__ void k(__nv_bfloat16 *p, float *f) { *f = *p; p[1] = f[1]; }\n"));
    if (!contains(found, "NO_BFLOAT16_CONVERSIONS") || contains(found, "NO_HALF")) fail_msg("%s", found);
}

static void test_a_call_is_never_just_to_be_guarded(void **state) {
    (void)state;
    expect_findings(NVCC,
                    "__device__ int lane() { return threadIdx.x; }\n"
                    "__device__ int twice(int v) { return 2 * v; }\n"
                    "__host__ __device__ int a() { return twice(1); }\n"
                    "//                                   ^^^^^ " DEVICE_CALL " | mark 'twice' __host__ __device__\n"
                    "__host__ __device__ int b() { return lane(); }\n"
                    "//                                   ^^^^ " DEVICE_CALL " | make 'b' only __device__ | #else\n"
                    "__host__ __device__ int c() { return lane(); }\n"
                    "//                                   ^^^^ " DEVICE_CALL
                    " | give the host code of its own | !only __device__\n"
                    "int on_host() { return c(); }\n");
}

static void test_a_librarys_accessor_on_the_host_belongs_in_a_kernel(void **state) {
    (void)state;
    const char *text = "#include \"accessor.h\"\n"
                       "template <class T> void fill(Accessor<T> cells) { cells[0] = 1; }\n"
                       "void start(Accessor<float> cells) { fill(cells); }\n";
    struct analysis_request request = request_for(NVCC, text);
    scratch_write(
        "accessor.h",
        "#pragma GCC system_header\n"
        "template <class T> struct Accessor { T *data; __device__ T &operator[](int i) { return data[i]; } };\n");
    const char *found = findings_text(analyse(&request));
    if (!contains(found, "call it from a kernel") || contains(found, "#if")) fail_msg("%s", found);
}

static void test_a_conversion_in_a_template_suits_each_instantiation(void **state) {
    (void)state;
    static const struct compiler STRICT = {"nvcc -D__CUDA_NO_HALF_CONVERSIONS__", true};
    expect_findings(STRICT, "#include <cuda_fp16.h>\n"
                            "template <class T> __global__ void k(T *in, __half *h, float *out) {\n"
                            "    out[0] = static_cast<float>(in[0]);\n"
                            "//           ^^^^^^^^^^^ " HALF " | overloaded for each | __half2float\n"
                            "    out[1] = static_cast<float>(in[1]);\n"
                            "//           ^^^^^^^^^^^ " HALF " | overloaded for each\n"
                            "    out[2] = static_cast<float>(h[0]);\n"
                            "//           ^^^^^^^^^^^ " HALF " | : use __half2float\n"
                            "}\n"
                            "void run(__half *h, float *f) { k<<<1, 1>>>(h, h, f), k<<<1, 1>>>(f, h, f); }\n");
}

static void test_a_function_of_a_complex_number_names_the_class(void **state) {
    (void)state;
    expect_findings(NVCC_TOOLKIT, "#include <complex>\n"
                                  "__global__ void k(std::complex<float> *z, float *out) { *out = std::abs(*z); }\n"
                                  "//                                                                  ^^^ " CALL
                                  " | use 'cuda::std::complex'\n");
}

static void test_the_member_at_fault_is_named(void **state) {
    (void)state;
    const char *text = "struct Name { Name(); int v; };\n"
                       "struct Cell { int a; Name name; };\n"
                       "struct Clock { __device__ Clock() { v = clock(); } int v; };\n"
                       "struct Log { int a; Clock start; };\n"
                       "__device__ Log journal;\n"
                       "//             ^^^^^^^ invalid-device-initializer | because of its member 'start'\n"
                       "__global__ void k(int *p) { Cell c; *p = c.a; }\n"
                       "//                               ^ " CALL " | the member 'name' | mark 'Name::Name'\n";
    expect_findings_in_both(text);
    const char *found = findings_text(analyse_text(
        NVCC, "#include <vector>\n"
              "struct Shape { __host__ __device__ virtual int sides() const { return 0; } };\n"
              "struct Scene { int count; Shape shape; };\n"
              "struct Table { int size; float cells[9000]; };\n"
              "struct Job { std::vector<int> ids; };\n"
              "template <class F> __global__ void run(F f) { f(); }\n"
              "__global__ void draw(Scene s, int *p) { const Shape &shape = s.shape; *p = shape.sides(); }\n"
              "__global__ void look(Table table) {}\n"
              "void go(Job job, int *p) { draw<<<1, 1>>>(Scene{}, p); run<<<1, 1>>>([=] __device__ { *p = sizeof job; "
              "(void)&job; }); }\n"));
    static const char *const parts[] = {"its member 'shape'", "36000 of them for the member 'cells'", "captures 'job'",
                                        "something else in place of 'ids'"};
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        if (!contains(found, parts[index])) fail_msg("no %s in %s", parts[index], found);
}

static void test_a_note_points_at_the_template_argument(void **state) {
    (void)state;
    const char *text = "struct Slow { int operator()(int) const; };\n"
                       "int plain(int);\n"
                       "template <class Op> __device__ int apply(Op op) { return op(1); }\n"
                       "template <class Op> __global__ void deduced(int *p, Op op) { *p = apply(op); }\n"
                       "template <int N, class Op> __global__ void typed(int *p) { *p = Op{}(N); }\n"
                       "template <int (*F)(int)> __global__ void valued(int *p) { *p = F(1); }\n"
                       "void go(int *p, Slow slow) {\n"
                       "    deduced<<<1, 1>>>(p, slow);\n"
                       "    typed<2, Slow><<<1, 1>>>(p);\n"
                       "    valued<plain><<<1, 1>>>(p);\n"
                       "}\n";
    static const char *const arguments[] = {"slow);", "Slow><<<", "plain><<<"};
    const struct compiler compilers[] = {NVCC, HIP};
    for (size_t index = 0; index < COUNT_OF(compilers); index++) {
        const struct report *report = analyse_text(compilers[index], text);
        assert_int_equal(report->findings.count, COUNT_OF(arguments));
        for (size_t at = 0; at < COUNT_OF(arguments); at++) {
            const struct note *note = array_last(&report->findings.items[at].notes);
            assert_true(starts_with(note->message, "this argument makes"));
            assert_true(starts_with(text + note->span.begin, arguments[at]));
        }
    }
}

static void test_a_note_that_adds_nothing_is_left_out(void **state) {
    (void)state;
    const struct report *report =
        analyse_text(NVCC, "#include <cstdlib>\n__global__ void k(int *p) { *p = rand(); }\n");
    assert_int_equal(report->findings.count, 1);
    assert_int_equal(report->findings.items->notes.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_output_to_a_stream_is_one_finding),
        subject_test(test_library_calls_and_assertions_have_their_remedies),
        subject_test(test_no_function_is_to_be_marked_that_cannot_be),
        subject_test(test_no_capture_is_to_be_named_inside_a_macro),
        subject_test(test_a_members_counterpart_is_its_class),
        subject_test(test_a_half_fault_names_its_own_intrinsic_and_macro),
        subject_test(test_a_call_is_never_just_to_be_guarded),
        subject_test(test_a_librarys_accessor_on_the_host_belongs_in_a_kernel),
        subject_test(test_a_conversion_in_a_template_suits_each_instantiation),
        subject_test(test_a_function_of_a_complex_number_names_the_class),
        subject_test(test_the_member_at_fault_is_named),
        subject_test(test_a_note_points_at_the_template_argument),
        subject_test(test_a_note_that_adds_nothing_is_left_out),
    };
    return exit_status(cmocka_run_group_tests(tests, NULL, NULL));
}
