/* What is said of launches, streams and threads: messages, notes and hovers. tests/cases has the verdicts. */
#include "tests/analysis/subject.h"

#define FILL "__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }\n"

static void test_a_failing_launch_names_its_values(void **state) {
    (void)state;
    expect_findings(NVCC, FILL "void start(int *cells, int side) { fill<<<1, dim3(side, side)>>>(cells); }\n"
                               "void run(int *cells) {\n"
                               "    start(cells, 64);\n"
                               "//  ^^^^^^^^^^^^^^^^ failing-launch | 64 x 64 = 4096 threads, and 1024 are allowed\n"
                               "    fill<<<256, 4096>>>(cells);\n"
                               "//  ^^^^^^^^^^^^^^^^^^^^^^^^^^ failing-launch | write the grid first\n"
                               "}\n");
}

static void test_a_launch_bound_may_be_a_macro(void **state) {
    (void)state;
    const char *text = "#define SIDE 8\n"
                       "#define AREA (SIDE * SIDE)\n"
                       "template <int Warps> __global__ void __launch_bounds__(AREA * Warps, 2) k() {}\n"
                       "void run() {\n"
                       "    k<2><<<1, 128>>>();\n"
                       "    k<2><<<1, 129>>>();\n"
                       "//  ^^^^^^^^^^^^^^^^^^ failing-launch | __launch_bounds__ allow 128\n"
                       "}\n";
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
}

static void test_a_missing_wait_shows_the_work_and_the_wait_in_vain(void **state) {
    (void)state;
    expect_findings(NVCC, FILL "int run() {\n"
                               "    int *cells; cudaStream_t work, other;\n"
                               "    cudaMallocManaged(&cells, 4); cudaStreamCreate(&work); cudaStreamCreate(&other);\n"
                               "    fill<<<1, 1, 0, work>>>(cells);\n"
                               "//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ note | kernel 'fill' is queued here\n"
                               "    cudaStreamSynchronize(other);\n"
                               "//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ note | does not wait for it\n"
                               "    return *cells;\n"
                               "//         ^^^^^^ missing-wait | reads managed memory | cudaStreamSynchronize(work)\n"
                               "}\n");
}

static void test_a_race_names_two_threads_and_a_byte(void **state) {
    (void)state;
    const char *text =
        "__global__ void k(int *v) {\n"
        "    __shared__ int tile[256];\n"
        "    tile[threadIdx.x] = 1;\n"
        "//  ^^^^ note | thread 255 writes it here\n"
        "    *v = tile[255 - threadIdx.x];\n"
        "//       ^^^^ shared-memory-race | thread 0 reads byte 1020 of 'tile', which thread 255 writes\n"
        "}\n";
    expect_findings(NVCC, text);
    expect_findings(HIP, text);
}

static void test_hover_gives_a_launchs_shape(void **state) {
    (void)state;
    expect_hovers(NVCC, FILL
                  "void start(int *cells, int count) {\n"
                  "    fill<<<(count + 255) / 256, 256>>>(cells);\n"
                  "//      ^^^ `__global__` · launches `fill` | It has blocks of **256** threads. | **4** blocks\n"
                  "    fill<<<dim3(2, 3), dim3(8, 8), 512>>>(cells);\n"
                  "//      ^^^ `__global__` · launches `fill` | **2 x 3** blocks of **8 x 8** threads, with 512 bytes\n"
                  "    fill<<<*cells, *cells>>>(cells);\n"
                  "//      ^^^ `__global__` · launches `fill` | !threads\n"
                  "}\n"
                  "void run(int *cells) { start(cells, 1000); }\n");
}

static void test_hover_says_who_reaches_a_barrier(void **state) {
    (void)state;
    expect_hovers(
        NVCC,
        "__global__ void k(int *v, int count) {\n"
        "    for (int round = 0; round < count; round++)\n"
        "        __syncthreads();\n"
        "//      ^^^^^^^^^^^^^ `__device__` · declared | **All threads** of the block\n"
        "    for (int round = 0, left = 100; round < left; round++) {\n"
        "        __syncthreads();\n"
        "//      ^^^^^^^^^^^^^ `__device__` · declared | not known\n"
        "        if (round == 50) left -= threadIdx.x;\n"
        "    }\n"
        "    if (v[threadIdx.x]) __syncthreads();\n"
        "//                      ^^^^^^^^^^^^^ `__device__` · declared | not known\n"
        "    if (threadIdx.x >= count) return;\n"
        "    __syncthreads();\n"
        "//  ^^^^^^^^^^^^^ `__device__` · declared | that have not returned\n"
        "}\n"
        "__global__ void half() {\n"
        "    if (threadIdx.x < 32) __syncthreads();\n"
        "//                        ^^^^^^^^^^^^^ `__device__` · declared | thread 0 does, and thread 32 does not\n"
        "}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_a_failing_launch_names_its_values),
        subject_test(test_a_launch_bound_may_be_a_macro),
        subject_test(test_a_missing_wait_shows_the_work_and_the_wait_in_vain),
        subject_test(test_a_race_names_two_threads_and_a_byte),
        subject_test(test_hover_gives_a_launchs_shape),
        subject_test(test_hover_says_who_reaches_a_barrier),
    };
    return exit_status(cmocka_run_group_tests(tests, NULL, NULL));
}
