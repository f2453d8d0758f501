/* Hovers other than the reasons for a function's space, which inference_test.c has. */
#include "tests/analysis/subject.h"

static void expect_hovers_in_both(const char *text) {
    expect_hovers(NVCC, text);
    expect_hovers(HIP, text);
}

static const char *hover_on(const struct report *report, const char *text, const char *word) {
    array_each (hover, &report->hovers)
        if (hover->begin == strstr(text, word) - text) return without_links(hover_text(report, hover));
    return "none";
}

static void test_a_whole_text(void **state) {
    (void)state;
    const char *text = "constexpr int padded(int n) { return n + 1; }\n"
                       "__device__ int fit(int n) { return padded(n); }\n"
                       "__global__ void widest(int *p) { *p = fit(*p); }\n";
    assert_string_equal(hover_on(analyse_text(RELAXED, text), text, "padded"),
                        "`__host__ __device__` · inferred  \n"
                        "Declared host-only, but constexpr, and nvcc runs with `--expt-relaxed-constexpr`.  \n"
                        "Reached on the device: `widest` → `fit` → `padded`");
}

static void test_uses_of_every_kind(void **state) {
    (void)state;
    expect_hovers_in_both("struct S { __device__ S(int); __device__ int operator+(S) const; __device__ int get(); };\n"
                          "template <class T> __device__ T twice(T v) { return v; }\n"
                          "//                              ^^^^^ `__device__` · declared | `k` → `twice`\n"
                          "int on_host();\n"
                          "__global__ void k(int *p) {\n"
                          "    S s(1);\n"
                          "//    ^ `__device__` · declared | `S::S`\n"
                          "    *p = s + s + s.get() + twice<int>(1) + on_host();\n"

                          "//     ^ none\n"
                          "//         ^ `__device__` · declared | `S::operator+`\n"
                          "//                 ^^^ `__device__` · declared\n"
                          "//                         ^^^^^ `__device__` · declared\n"
                          "//                                         ^^^^^^^ `__host__` · default\n"
                          "    auto address = &twice<float>;\n"
                          "//                  ^^^^^ `__device__` · declared\n"
                          "}\n");
}

static void test_a_template_that_is_never_instantiated(void **state) {
    (void)state;
    expect_hovers_in_both("__device__ int lane();\n"
                          "template <class T> __global__ void k(T *p) { *p = lane(); }\n"
                          "//                                 ^ `__global__` · declared | !Launched\n"
                          "//                                                ^^^^ `__device__` · declared\n");
}

static void test_who_launches_a_kernel(void **state) {
    (void)state;
    expect_hovers_in_both("template <class T> __global__ void k(T *p) {}\n"
                          "//                                 ^ `__global__` · declared | Launched from `go`\n"
                          "void go(int *p) { k<<<1, 1>>>(p); }\n"
                          "//                ^ `__global__` · declared\n");
}

static void test_both_branches_of_a_test(void **state) {
    (void)state;
    expect_hovers_in_both("__device__ int lane();\n"
                          "int thread();\n"
                          "__host__ __device__ int id() {\n"
                          "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)\n"
                          "    return lane();\n"
                          "//         ^^^^ `__device__` · declared\n"
                          "#else\n"
                          "    return thread();\n"
                          "//         ^^^^^^ `__host__` · default\n"
                          "#endif\n"
                          "}\n");
}

static void test_memory_spaces(void **state) {
    (void)state;
    expect_hovers_in_both("__device__ int total;\n"
                          "//             ^^^^^ `__device__` · global memory | MemcpyToSymbol\n"
                          "__constant__ int table[4];\n"
                          "__managed__ int shared_total;\n"
                          "//              ^^^^^^^^^^^^ `__managed__` · managed memory\n"
                          "int counter;\n"
                          "//  ^^^^^^^ `__host__` · host memory | cannot use it\n"
                          "constexpr int limit = 4;\n"
                          "//            ^^^^^ `__host__` · host memory | A constant\n"
                          "__global__ void k() {\n"
                          "    __shared__ int tile[4];\n"
                          "    static int calls;\n"
                          "//             ^^^^^ `__device__` · inferred | global memory\n"
                          "    tile[threadIdx.x] = table[0];\n"
                          "//  ^^^^ `__shared__` · shared memory | each block\n"
                          "//       ^^^^^^^^^ `__device__` · built-in\n"
                          "//                      ^^^^^ `__constant__` · constant memory\n"
                          "}\n");
}

static void test_constexpr_that_differs_by_pass(void **state) {
    (void)state;
    expect_hovers_in_both(
        "__host__ __device__ constexpr int lanes() {\n"
        "//                                ^^^^^ `__host__ __device__` · declared | differs by pass\n"
        "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)\n"
        "    return 32;\n"
        "#else\n"
        "    return 1;\n"
        "#endif\n"
        "}\n"
        "__host__ __device__ constexpr int same() { return 1; }\n"
        "//                                ^^^^ `__host__ __device__` · declared | !differs\n"
        "int on_host() { return lanes(); }\n"
        "//                     ^^^^^ `__host__ __device__` · declared | the host branch (1) | !device branch\n"
        "__global__ void k(int *p) { *p = lanes(); }\n"
        "//                               ^^^^^ `__host__ __device__` · declared | device branch (32) | !host branch\n"
        "constexpr int width = lanes();\n"
        "//                    ^^^^^ `__host__ __device__` · declared | host branch (1) | device branch (32)\n");
}

static void test_captures(void **state) {
    (void)state;
    expect_hovers_in_both(
        "struct S { int n; void go(int *p, int gain, long double wide); };\n"
        "void S::go(int *p, int gain, long double wide) {\n"
        "    auto f = [=, &gain] __device__ { *p = gain + n; };\n"
        "//           ^^^^^^^^^^ `__device__` · declared | `gain` by reference: **not valid on the device** | "
        "`this` as a pointer: **not valid | `p` by value: valid on the device, if it points\n"
        "    auto g = [gain, *this, wide] __device__ {};\n"
        "//           ^^^^^^^^^^^^^^^^^^^ `__device__` · declared | `gain` by value: valid | copy of the object: valid "
        "| "
        "`wide` by value: **not valid\n"
        "    (void)g;\n"
        "//        ^ `__device__` · declared | `gain` by value\n"
        "}\n"
        "__global__ void k(int n) { [&] { n++; }(); }\n");
    expect_hovers(NVCC, "__global__ void k(int n) { auto f = [&] { n++; }; }\n"
                        "//                                  ^^^ `__device__` · inferred | `n` by reference: valid\n"
                        "//                              ^ `__device__` · inferred\n");
}

static void test_sizes_on_each_side(void **state) {
    (void)state;
    expect_hovers_in_both(
        "struct Orbit { long double period; int laps; };\n"
        "//     ^^^^^ `Orbit` · differs between host and device | Host: size 32, alignment 16\n"
        "//             ^^^^^^^^^^^^^^^^^^ `long double` · differs between host and device\n"
        "struct Plain { double period; };\n"
        "void go(Orbit orbit, Plain plain) { long double v; }\n"
        "//      ^^^^^ `Orbit` · differs between host and device | Host: size 32, alignment 16\n"
        "//                   ^^^^^ none\n"
        "//                                  ^^^^^^^^^^^^^ `long double` · differs between host and device | "
        "Host: size 16, alignment 16 | Device: size 8, alignment 8\n");
    expect_hovers(HIP, "struct Orbit { long double period; int laps; };\n"
                       "void go(Orbit orbit);\n"
                       "//      ^^^^^ `Orbit` · differs between host and device | Device: size 16, alignment 8\n");
}

static void expect_half_casts(struct compiler compiler) {
    expect_hovers(
        compiler,
        "#include <cuda_bf16.h>\n"
        "#include <cuda_fp16.h>\n"
        "__global__ void k(__half *h, __nv_bfloat16 *b, float *f, double *d, int *i) {\n"
        "    *h = static_cast<__half>(*f);\n"
        "//       ^^^^^^^^^^^ `__host__ __device__` · converts `float` to `__half` | `__float2half` | nearest even | "
        "both host and device | not a constant expression\n"
        "    *f = static_cast<float>(*h);\n"
        "//       ^^^^^^^^^^^ `__host__ __device__` · converts `__half` to `float` | `__half2float` | exact\n"
        "    *i = static_cast<int>(*h);\n"
        "//       ^^^^^^^^^^^ `__host__ __device__` · converts `__half` to `int` | `__half2int_rz` | toward zero\n"
        "    *h = static_cast<__half>(*i);\n"
        "//       ^^^^^^^^^^^ `__host__ __device__` · converts `int` to `__half` | `__int2half_rn` | nearest even\n"
        "    *b = static_cast<__nv_bfloat16>(*d);\n"
        "//       ^^^^^^^^^^^ `__host__ __device__` · converts `double` to `__nv_bfloat16` | `__double2bfloat16`\n"
        "    *d = static_cast<double>(*b);\n"
        "//       ^^^^^^^^^^^ `__host__ __device__` · converts `__nv_bfloat16` to `float` | `__bfloat162float` | "
        "exact\n"
        "    *i = static_cast<int>(*f);\n"
        "//       ^^^^^^^^^^^ none\n"
        "}\n");
}

static void test_half_casts_with_the_toolkit(void **state) {
    (void)state;
    expect_half_casts(NVCC_TOOLKIT);
    expect_hovers(
        (struct compiler){"hipcc", true},
        "#include <hip/hip_runtime.h>\n"
        "#include <hip/hip_fp16.h>\n"
        "__global__ void k(__half *h, float *f) {\n"
        "    *h = static_cast<__half>(*f);\n"
        "//       ^^^^^^^^^^^ `__host__ __device__` · converts `float` to `__half` | `__float2half` | nearest even\n"
        "}\n");
}

static void test_half_casts_with_the_stand_ins(void **state) {
    (void)state;
    expect_half_casts(NVCC);
}

static void test_names_stay_text(void **state) {
    (void)state;
    expect_hovers(NVCC, "struct S { __device__ int operator*() { return 1; } };\n"
                        "//                        ^^^^^^^^^ `__device__` · declared | `__k__` → `S::operator*`\n"
                        "__global__ void __k__(S s) { *s; }\n"
                        "template <char> struct Box { long double v; };\n"
                        "void go(Box<'`'> box) {}\n"
                        "//      ^^^^^^^^^^^^ `Box<'''>` · differs between host and device\n");
}

static void test_a_long_name_is_cut_between_characters(void **state) {
    (void)state;
    const char *name = "a";
    for (int count = 0; count < 60; count++) name = spliced(name, 1, 0, "é");
    const char *text = arena_format(&scratch_arena, "__device__ void f() {}\n__global__ void %s() { f(); }\n", name);
    assert_true(contains(hover_on(analyse_text(NVCC, text), text, "f()"), "é…` → `f`"));
}

static void test_specifiers_and_their_macros(void **state) {
    (void)state;
    expect_hovers_in_both(
        "#define BOTH inline __host__ __device__\n"
        "#define CHECKED(x) check(x)\n"
        "   __constant__ int limit;\n"
        "// ^^^^^^^^^^^^ `__constant__` · constant memory\n"
        " BOTH int check(int v) { return v; }\n"
        "  static BOTH int twice(int v) { return CHECKED(v); }\n"
        "//       ^^^^ `__host__ __device__` · declared | `BOTH` gives it `__host__ __device__` in this build\n"
        "//                                      ^^^^^^^ `__host__ __device__` · declared · `check` in this macro\n"
        "   __device__ int fit() { return 1; }\n"
        "// ^^^^^^^^^^ `__device__` · declared | for the device only\n"
        "   __global__ void k() { auto f = [] __device__ () {}; }\n"
        "// ^^^^^^^^^^ `__global__` · declared | A kernel\n"
        "//                                   ^^^^^^^^^^ `__device__` · declared\n");
}

static void test_a_pass_test_says_which_targets_take_which_branch(void **state) {
    (void)state;
    expect_hovers(
        (struct compiler){"nvcc -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90", false},
        "#if __CUDA_ARCH__ >= 800\n"
        "//  ^^^^^^^^^^^^^ `__CUDA_ARCH__` · not defined for the host, 750 for sm_75, 900 for sm_90"
        " | `#if __CUDA_ARCH__ >= 800`: sm_90 | `#else`: the host, sm_75\n"
        "#else\n#endif\n");
    expect_hovers(HIP, "#ifdef __CUDA_ARCH__\n"
                       "//     ^^^^^^^^^^^^^ `__CUDA_ARCH__` · not defined for the host, not defined for gfx90a | no "
                       "target of this build | skipped: the host, gfx90a\n"
                       "#endif\n");
}

static void test_a_derived_macro_says_the_same(void **state) {
    (void)state;
    struct compiler two_targets = {"nvcc -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90",
                                   false};
    expect_hovers(two_targets,
                  "#if __CUDA_ARCH__ >= 800\n#define HAS_ASYNC\n#define LANES 32\n#define REAL float\n"
                  "#else\n#define LANES 1\n#define REAL double\n#endif\n"
                  "#ifdef HAS_ASYNC\n"
                  "//     ^^^^^^^^^ `HAS_ASYNC` · not defined for the host, not defined for sm_75, defined for sm_90"
                  " | depends on `__CUDA_ARCH__` | `#ifdef HAS_ASYNC`: sm_90 | skipped: the host, sm_75\n"
                  "#define TWICE_REMOVED (LANES * 2)\n"
                  "#endif\n"
                  "#define IS_NEW (defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1000)\n"
                  "#define PLAIN 4\n"
                  "#if TWICE_REMOVED > PLAIN\n"
                  "//  ^^^^^^^^^^^^^ `TWICE_REMOVED` · not defined for the host, not defined for sm_75, 64 for sm_90\n"
                  "//                  ^^^^^ none\n"
                  "#elif IS_NEW\n"
                  "//    ^^^^^^ `IS_NEW` · 0 for the host, 0 for sm_75, 0 for sm_90 | no target of this build\n"
                  "#endif\n"
                  "__device__ REAL half_of() { return LANES / 2; }\n"
                  "//         ^^^^ `REAL` · `double` for the host, `double` for sm_75, `float` for sm_90\n"
                  "//                                 ^^^^^ `LANES` · 1 for the host, 1 for sm_75, 32 for sm_90\n");
    expect_hovers(HIP, "#ifdef __HIP_DEVICE_COMPILE__\n#define ON_GPU 1\n#endif\n"
                       "#define LOOP LOOP\n"
                       "#if ON_GPU || LOOP\n"
                       "//  ^^^^^^ `ON_GPU` · not defined for the host, 1 for gfx90a | `__HIP_DEVICE_COMPILE__`\n"
                       "//            ^^^^ none\n"
                       "#endif\n");
}

static void test_a_launch_says_what_crosses(void **state) {
    (void)state;
    expect_hovers_in_both("__global__ void k(float *cells, int count) {}\n"
                          "void run() { float *cells = new float; k<<<1, 1>>>(cells, 1); }\n"
                          "//                                      ^^^ `__global__` · launches `k` | `cells`: a "
                          "pointer to **host memory** | `count`: a copy of 4 bytes\n");
}

static void test_hovers_say_nothing_that_is_beside_the_point(void **state) {
    (void)state;
    expect_hovers(NVCC, "void run(int n) { auto f = [&] { return n; }; f(); }\n"
                        "//                         ^^^ `__host__` · inferred | `n` by reference | !not valid\n");
    struct compiler with_toolkit = {HIP.command, true};
    const char *text = "#include <cstdio>\n__global__ void k() { printf(\"%u\", +threadIdx.x); }\n";
    const struct report *report = analyse_text(with_toolkit, text);
    assert_false(contains(hover_on(report, text, "printf"), "other pass"));
    assert_false(contains(hover_on(report, text, "x);"), "host memory"));
}

static void test_a_constant_shows_its_two_values(void **state) {
    (void)state;
    expect_hovers(NVCC, "#ifdef __CUDA_ARCH__\n#define LANES 32\n#else\n#define LANES 1\n#endif\n"
                        "constexpr int lanes = LANES;\n"
                        "//            ^^^^^ `__host__` · host memory | 1 on the host, and 32 on the device\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_a_whole_text),
        subject_test(test_uses_of_every_kind),
        subject_test(test_a_template_that_is_never_instantiated),
        subject_test(test_who_launches_a_kernel),
        subject_test(test_both_branches_of_a_test),
        subject_test(test_memory_spaces),
        subject_test(test_constexpr_that_differs_by_pass),
        subject_test(test_captures),
        subject_test(test_sizes_on_each_side),
        subject_test(test_half_casts_with_the_toolkit),
        subject_test(test_half_casts_with_the_stand_ins),
        subject_test(test_names_stay_text),
        subject_test(test_a_long_name_is_cut_between_characters),
        subject_test(test_specifiers_and_their_macros),
        subject_test(test_a_pass_test_says_which_targets_take_which_branch),
        subject_test(test_a_derived_macro_says_the_same),
        subject_test(test_a_launch_says_what_crosses),
        subject_test(test_hovers_say_nothing_that_is_beside_the_point),
        subject_test(test_a_constant_shows_its_two_values),
    };
    return exit_status(cmocka_run_group_tests(tests, NULL, NULL));
}
