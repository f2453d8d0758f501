/* What findings and hover say of pointers. Which programs have a finding is for tests/cases. */
#include "tests/analysis/subject.h"

#include "support/buffer.h"

#define CLEAR "__global__ void clear(float *cells) { *cells = 0; }\n"

static void test_a_finding_shows_the_source_and_the_use(void **state) {
    (void)state;
    expect_findings(NVCC, "__global__ void clear(float *cells) { *cells = 0; }\n"
                          "//                                    ^^^^^^ note | it is used here\n"
                          "void wrapper(float *cells) { clear<<<1, 1>>>(cells); }\n"
                          "void run() {\n"
                          "    float *block = new float;\n"
                          "//                 ^^^^^^^^^ note | it comes from here\n"
                          "    wrapper(block);\n"
                          "//          ^^^^^ host-memory-in-device-code | host memory from new | kernel 'clear' writes "
                          "| cudaMallocManaged\n"
                          "}\n");
}

static void test_advice_is_in_the_runtimes_own_words(void **state) {
    (void)state;
    expect_findings(HIP, "void run() { float *block; (void)hipMalloc(&block, 4); delete block; }\n"
                         "//                                                            ^^^^^ wrong-deallocator | "
                         "use hipFree\n");
}

static void test_hover_follows_a_pointer_through_its_function(void **state) {
    (void)state;
    expect_hovers(NVCC, "struct Grid { float *cells; };\n"
                        "float *elsewhere();\n"
                        "void run() {\n"
                        "    float *block = new float;\n"
                        "//         ^^^^^ `block` points to **host memory** | line 4 | Only the host\n"
                        "    cudaMalloc(&block, 4);\n"
                        "//              ^^^^^ `block` points to **device memory** | `cudaMalloc`, at line 6\n"
                        "    Grid grid{block};\n"
                        "    cudaFree(grid.cells);\n"
                        "//                ^^^^^ `cells` points to **device memory** | line 6\n"
                        "    cudaMallocManaged(&block, 4);\n"
                        "//                     ^^^^^ `block` points to **managed memory** | Both sides\n"
                        "    block = elsewhere();\n"
                        "//  ^^^^^ `block` points to memory whose side is not known here\n"
                        "}\n");
}

static void test_hover_on_a_parameter_says_what_is_needed(void **state) {
    (void)state;
    const char *text =
        "__global__ void clear(float *cells) { *cells = 0; }\n"
        "//                           ^^^^^ `cells` must point to **memory that the device can use** | written at "
        "line 1\n"
        "void wrapper(float *cells) { clear<<<1, 1>>>(cells); }\n"
        "//                  ^^^^^ `cells` must point to **memory that the device can use**\n"
        "float first(float *cells) { return *cells; }\n"
        "//                 ^^^^^ `cells` must point to **memory that the host can use**\n"
        "__host__ __device__ float both(float *cells) { return *cells; }\n"
        "//                                    ^^^^^ `cells` must point to **memory of the side that runs this**\n"
        "void dispatch(float *cells, bool gpu) { if (gpu) wrapper(cells); else first(cells); }\n"
        "//                   ^^^^^ `cells` points to memory whose side is not known here\n";
    expect_hovers(NVCC, text);
    expect_hovers(HIP, text);
}

static void test_hover_on_a_capture_says_what_was_captured(void **state) {
    (void)state;
    expect_hovers(NVCC, "template <class F> __global__ void each(F body) { body(); }\n"
                        "void run() {\n"
                        "    float *block;\n"
                        "    cudaMalloc(&block, 4);\n"
                        "    each<<<1, 1>>>([block] __device__ { *block = 0; });\n"
                        "//                                       ^^^^^ `block` points to **device memory** | line 4\n"
                        "    each<<<1, 1>>>([block] __device__ { *block = 0; });\n"
                        "//                  ^^^^^ `block` points to **device memory**\n"
                        "}\n");
}

static void test_hover_on_a_member_or_a_global_says_what_is_stored(void **state) {
    (void)state;
    const char *text =
        "struct Grid {\n"
        "    Grid() { (void)cudaMalloc(&cells, 4); either = new float; }\n"
        "    void upload() { (void)cudaMalloc(&either, 4); }\n"
        "    float *data() { return cells; }\n"
        "//                         ^^^^^ `cells` points to **device memory** | Every store to `Grid::cells` gives "
        "that\n"
        "    float *cells, *either;\n"
        "//         ^^^^^ `cells` points to **device memory** | `cudaMalloc`, at line 2\n"
        "//                 ^^^^^^ `either` points to memory of **more than one kind** | host memory from line 2 | "
        "device memory from line 3\n"
        "};\n"
        "static float *weights = new float;\n"
        "//            ^^^^^^^ `__host__` · host memory | `weights` points to **host memory** | Every store to "
        "`weights`\n";
    expect_hovers(NVCC, text);
}

static void test_a_finding_on_a_member_shows_a_store(void **state) {
    (void)state;
    expect_findings(NVCC, "class Grid {\n"
                          "    Grid() { cudaMalloc(&cells, 4); }\n"
                          "//           ^^^^^^^^^^^^^^^^^^^^^ note | no store to 'Grid::cells' gives other memory\n"
                          "    float first() { return *cells; }\n"
                          "//                         ^^^^^^ device-memory-in-host-code | from cudaMalloc\n"
                          "    float *cells;\n"
                          "};\n");
}

static void test_a_gpu_that_reads_host_memory(void **state) {
    (void)state;
    struct analysis_request request =
        request_for(NVCC, CLEAR "template <class F> __global__ void each(F body) { body(); }\n"
                                "__global__ void copy(const int &from, int *to) { *to = from; }\n"
                                "struct Grid { int size; void run(int *v) { each<<<1, 1>>>([=] __device__ { *v = size; "
                                "}); } };\n"
                                "void run(int *v) { float cell; clear<<<1, 1>>>(&cell); copy<<<1, 1>>>(1, v); }\n"
                                "float read() { float *cell; cudaMalloc(&cell, 4); return *cell; }\n");
    assert_int_equal(analyse(&request)->findings.count, 4);
    request.overrides.device_reads_host_memory = true;
    const struct report *report = analyse(&request);
    assert_int_equal(report->findings.count, 1);
    assert_string_equal(report->findings.items[0].rule->name, "device-memory-in-host-code");
}

static void test_blas_scalars_follow_the_pointer_mode(void **state) {
    (void)state;
    scratch_write("blas.h", "#pragma clang system_header\n"
                            "typedef struct Context *Handle;\n"
                            "int cublasCreate_v2(Handle *), cublasSetPointerMode_v2(Handle, int);\n"
                            "int cublasSscal_v2(Handle, int, const float *, float *, int);\n");
    expect_findings(NVCC, "#include \"blas.h\"\n"
                          "void run(Handle given) {\n"
                          "    float *device, host[2];\n"
                          "    cudaMalloc(&device, 8);\n"
                          "    Handle handle;\n"
                          "    cublasCreate_v2(&handle);\n"
                          "    cublasSscal_v2(handle, 1, host, device, 1);\n"
                          "    cublasSscal_v2(handle, 1, host, host, 1);\n"
                          "//                                  ^^^^ host-memory-in-device-code | 'cublasSscal'\n"
                          "    cublasSscal_v2(handle, 1, device, device, 1);\n"
                          "//                            ^^^^^^ device-memory-in-host-code | pointer mode\n"
                          "    cublasSscal_v2(given, 1, device, device, 1);\n"
                          "    cublasSetPointerMode_v2(handle, 1);\n"
                          "    cublasSscal_v2(handle, 1, device, device, 1);\n"
                          "}\n");
}

static void test_a_function_of_the_users_is_not_known_by_its_name(void **state) {
    (void)state;
    expect_findings(NVCC, CLEAR "namespace pool { void *malloc(size_t size); }\n"
                                "void run() { clear<<<1, 1>>>((float *)pool::malloc(4)); }\n");
}

static void test_a_replaced_operator_new_makes_the_heap_unknown(void **state) {
    (void)state;
    expect_findings(NVCC, CLEAR "__managed__ char pool[64];\nvoid *operator new(size_t) { return pool; }\n"
                                "void run() { clear<<<1, 1>>>(new float); }\n");
}

static void test_a_deep_chain_of_calls_is_followed(void **state) {
    (void)state;
    enum { DEPTH = 3000 };
    struct buffer text = {0};
    buffer_add_string(&text, CLEAR "void f0(float *p) { clear<<<1, 1>>>(p); }\n");
    for (int index = 1; index <= DEPTH; index++)
        buffer_format(&text, "void f%d(float *p) { f%d(p); }\n", index, index - 1);
    buffer_format(&text, "void run() { f%d(new float); }\n", DEPTH);
    assert_int_equal(analyse_text(NVCC, buffer_finish(&text, &scratch_arena))->findings.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_a_finding_shows_the_source_and_the_use),
        subject_test(test_advice_is_in_the_runtimes_own_words),
        subject_test(test_hover_follows_a_pointer_through_its_function),
        subject_test(test_hover_on_a_parameter_says_what_is_needed),
        subject_test(test_hover_on_a_capture_says_what_was_captured),
        subject_test(test_hover_on_a_member_or_a_global_says_what_is_stored),
        subject_test(test_a_finding_on_a_member_shows_a_store),
        subject_test(test_a_gpu_that_reads_host_memory),
        subject_test(test_blas_scalars_follow_the_pointer_mode),
        subject_test(test_a_function_of_the_users_is_not_known_by_its_name),
        subject_test(test_a_replaced_operator_new_makes_the_heap_unknown),
        subject_test(test_a_deep_chain_of_calls_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
