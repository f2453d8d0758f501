/* Each way in which a function comes by its space, and the paths that reach it, as hover tells them. */
#include "tests/analysis/subject.h"

#include "support/buffer.h"

static void test_written_spaces(void **state) {
    (void)state;
    const char *text = "int plain();\n"
                       "//  ^^^^^ `__host__` · default | No specifier\n"
                       "__host__ int host();\n"
                       "//           ^^^^ `__host__` · declared\n"
                       "__device__ int device();\n"
                       "//             ^^^^^^ `__device__` · declared\n"
                       "__device__ __host__ int both();\n"
                       "//                      ^^^^ `__host__ __device__` · declared\n"
                       "__global__ void kernel() { both(); }\n"
                       "//              ^^^^^^ `__global__` · declared\n"
                       "//                         ^^^^ `__host__ __device__` · declared\n";
    expect_hovers(NVCC, text);
    expect_hovers(HIP, text);
}

static void test_nvcc_adds_up_declarations(void **state) {
    (void)state;
    expect_hovers(NVCC, "int f();\n"
                        "__device__ int f() { return 1; }\n"
                        "//             ^ `__host__ __device__` · inferred | adds the declarations up\n");
}

static void test_clang_overloads_on_the_space(void **state) {
    (void)state;
    expect_hovers(HIP, "int f();\n"
                       "__device__ int f();\n"
                       "int on_host() { return f(); }\n"
                       "//                     ^ `__host__` · default\n"
                       "__global__ void k() { f(); }\n"
                       "//                    ^ `__device__` · declared\n"
                       "__host__ __device__ int both() { return f(); }\n"
                       "//                                      ^ `__device__` · declared | a host function\n");
}

static void test_builtins(void **state) {
    (void)state;
    const char *text =
        "__global__ void k(long *p) { *p = __builtin_expect(*p, 1); }\n"
        "//                                ^^^^^^^^^^^^^^^^ `__host__ __device__` · inferred | compiler provides\n";
    expect_hovers(NVCC, text);
    expect_hovers(HIP, text);
}

#define CONSTEXPR_FUNCTION "constexpr int f() { return 1; }\n"

static void test_constexpr(void **state) {
    (void)state;
    expect_hovers(NVCC,
                  CONSTEXPR_FUNCTION "//            ^ `__host__` · default | without `--expt-relaxed-constexpr` | "
                                     "Under clang and HIP it would be host-device\n");
    expect_hovers(HIP, CONSTEXPR_FUNCTION "//            ^ `__host__ __device__` · inferred | constexpr | "
                                          "Under nvcc it would be host-only\n");
    expect_hovers((struct compiler){"hipcc -Xclang -fno-cuda-host-device-constexpr", false},
                  CONSTEXPR_FUNCTION "//            ^ `__host__` · default | -fno-cuda-host-device-constexpr\n");
    expect_hovers(RELAXED, CONSTEXPR_FUNCTION
                  "//            ^ `__host__ __device__` · inferred | Declared host-only | !Under clang\n"
                  "__device__ constexpr int g() { return 1; }\n"
                  "//                       ^ `__host__ __device__` · inferred | Declared device-only | "
                  "Under clang and HIP it would be device-only\n"
                  "consteval int h() { return 1; }\n"
                  "//            ^ `__host__ __device__` · inferred | consteval\n");
}

static void test_lambdas(void **state) {
    (void)state;
    expect_hovers(NVCC,
                  "void host() { [] {}(); }\n"
                  "//            ^^ `__host__` · inferred | `host` | Under clang and HIP it would be host-device\n"
                  "__global__ void k() { [] { [] {}(); }(); }\n"
                  "//                    ^^ `__device__` · inferred | `k`\n"
                  "//                         ^^ `__device__` · inferred | another lambda\n"
                  "__host__ __device__ void both() { [] {}(); }\n"
                  "//                                ^^ `__host__ __device__` · inferred | !Under clang\n"
                  "void extended() { auto f = [] __device__ {}; }\n"
                  "//                         ^^ `__device__` · declared | extended lambda\n"
                  "auto global = [] {};\n"
                  "//            ^^ `__host__` · default\n");
    expect_hovers(
        HIP, "void host() { [] {}(); }\n"
             "//            ^^ `__host__ __device__` · inferred | Under nvcc it would be host-only\n"
             "__global__ void k() { [] { [] {}(); }(); }\n"
             "//                         ^^ `__host__ __device__` · inferred | Under nvcc it would be device-only\n"
             "__host__ __device__ void both() { [] {}(); }\n"
             "//                                ^^ `__host__ __device__` · inferred | !Under nvcc\n"
             "void written() { auto f = [] __device__ {}; }\n"
             "//                        ^^ `__device__` · declared | !extended\n");
}

static void test_defaulted_members(void **state) {
    (void)state;
    expect_hovers(NVCC, "struct A { int n = 1; A() = default; };\n"
                        "//                    ^ `__device__` · inferred | whichever side calls it\n"
                        "struct B { int n = 1; B() = default; };\n"
                        "//                    ^ `__host__ __device__` · inferred\n"
                        "__global__ void k() { A a; B b; }\n"
                        "void host() { B b; }\n");
    expect_hovers(HIP, "struct Part { __device__ Part(); };\n"
                       "struct A { Part part; A() = default; };\n"
                       "//                    ^ `__device__` · inferred | members and bases\n"
                       "__global__ void k() { A a; }\n");
}

static void test_forced_by_a_pragma(void **state) {
    (void)state;
    expect_hovers(HIP, "#pragma clang force_cuda_host_device begin\n"
                       "int inside();\n"
                       "//  ^^^^^^ `__host__ __device__` · inferred | force_cuda_host_device\n"
                       "#pragma clang force_cuda_host_device end\n"
                       "int outside();\n"
                       "//  ^^^^^^^ `__host__` · default\n");
}

static void test_the_shortest_path_is_shown(void **state) {
    (void)state;
    const char *text =
        "__device__ int odd(int n);\n"
        "//             ^^^ `__device__` · declared | Reached on the device: `k` → `even` → `odd`\n"
        "__device__ int even(int n) { return n ? odd(n - 1) : 1; }\n"
        "//             ^^^^ `__device__` · declared | `k` → `even` | !`odd`\n"
        "__device__ int odd(int n) { return even(n - 1); }\n"
        "__host__ __device__ int leaf() { return 1; }\n"
        "//                      ^^^^ `__host__ __device__` · declared | device: `k` → `near` → `leaf` | "
        "host: `go` → `leaf`\n"
        "__device__ int near() { return leaf(); }\n"
        "__device__ int far() { return near(); }\n"
        "__device__ int unused() { return unused(); }\n"
        "//             ^^^^^^ `__device__` · declared | No kernel in this file reaches it\n"
        "__global__ void k(int *p) { *p = far() + near() + even(*p); }\n"
        "//              ^ `__global__` · declared | Launched from `go`\n"
        "void go(int *p) { k<<<leaf(), 1>>>(p); }\n";
    expect_hovers(NVCC, text);
    expect_hovers(HIP, text);
}

/* There are 2^60 paths, so this ends only if none is walked twice. */
static void test_a_tower_of_diamonds(void **state) {
    (void)state;
    struct buffer text = {0};
    buffer_add_string(&text, "__device__ int a0() { return 1; }\n"
                             "//             ^^ `__device__` · declared | `k` → … → `a3` → `a2` → `a1` → `a0`\n"
                             "__device__ int b0() { return 1; }\n");
    for (int level = 1; level <= 60; level++)
        for (const char *name = "ab"; *name; name++)
            buffer_format(&text, "__device__ int %c%d() { return a%d() + b%d(); }\n", *name, level, level - 1,
                          level - 1);
    buffer_add_string(&text, "__global__ void k() { a60(); }\n");
    expect_hovers(NVCC, buffer_finish(&text, &scratch_arena));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_written_spaces),
        subject_test(test_nvcc_adds_up_declarations),
        subject_test(test_clang_overloads_on_the_space),
        subject_test(test_builtins),
        subject_test(test_constexpr),
        subject_test(test_lambdas),
        subject_test(test_defaulted_members),
        subject_test(test_forced_by_a_pragma),
        subject_test(test_the_shortest_path_is_shown),
        subject_test(test_a_tower_of_diamonds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
