/* Memory in tensors, in the types that a setting lists, and in libraries' own code. */
#include "tests/analysis/subject.h"

static void test_hover_on_a_tensor_says_its_side_and_why(void **state) {
    (void)state;
    scratch_write("tensor.h",
                  "namespace at {\n"
                  "struct Tensor { Tensor cpu() const; bool is_cuda() const; void *data_ptr() const, *state; };\n"
                  "[[noreturn]] void fail();\n"
                  "}\n");
    expect_hovers(NVCC,
                  "#include \"tensor.h\"\n"
                  "void run(const at::Tensor &input) {\n"
                  "//                         ^^^^^ `input` keeps its data in memory whose side is not known here\n"
                  "    if (!input.is_cuda()) at::fail();\n"
                  "    at::Tensor copy = input.cpu();\n"
                  "//             ^^^^ `copy` keeps its data in **host memory** | `input.cpu()`, at line 5\n"
                  "    input.data_ptr();\n"
                  "//  ^^^^^ `input` keeps its data in **device memory** | `input.is_cuda()`, at line 4\n"
                  "}\n"
                  "int first(at::Tensor cells) { return *(int *)cells.data_ptr(); }\n"
                  "//                   ^^^^^ `cells` must keep its data in **memory that the host can use**\n");
}

static struct analysis_request request_with_device_memory(const char *text) {
    static const char *const names[] = {"lab::Tensor::data",
                                        "lab::Tensor::planes",
                                        "lab::Tensor::owner",
                                        "lab::take",
                                        "lab::Column",
                                        "lab::Allocator",
                                        "scratch"};
    scratch_write("lab.h", "#include <cstdlib>\n#include <memory>\n#include <vector>\n"
                           "namespace lab {\n"
                           "struct Tensor { int *data, *planes[2], *shape; std::shared_ptr<int> owner; };\n"
                           "struct Shape { int rank; };\n"
                           "void *take(int bytes);\n"
                           "template <class T> struct Storage { T *data(); };\n"
                           "template <class T> struct Column : Storage<T> {\n"
                           "    T &operator[](int), at(int), *on_host(), *begin(), *end();\n"
                           "    operator T *();\n"
                           "    Shape *operator->();\n"
                           "};\n"
                           "template <class T> struct Allocator { using value_type = T; T *allocate(size_t); void "
                           "deallocate(T *, size_t); };\n"
                           "inline int first(Tensor &tensor) { return *tensor.shape; }\n"
                           "inline int *data_of(Tensor &tensor) { return tensor.data; }\n"
                           "}\n"
                           "extern int *scratch;\n");
    struct analysis_request request = request_for(NVCC, text);
    for (size_t index = 0; index < COUNT_OF(names); index++)
        array_push(&scratch_arena, &request.overrides.device_memory, names[index]);
    return request;
}

static void test_the_setting_lists_members_functions_and_containers(void **state) {
    (void)state;
    const char *text = "#include \"lab.h\"\n"
                       "void run(lab::Tensor &t, lab::Column<int> &c, std::vector<int, lab::Allocator<int>> &v) {\n"
                       "    *t.data = 0;\n"
                       "//  ^^^^^^^ device-memory-in-host-code | as the setting deviceMemory says\n"
                       "    *t.planes[1] = 0;\n"
                       "//  ^^^^^^^^^^^^ device-memory-in-host-code\n"
                       "    *t.owner = 0;\n"
                       "//  ^^^^^^^^ device-memory-in-host-code\n"
                       "    *(int *)lab::take(4) = 0;\n"
                       "//  ^^^^^^^^^^^^^^^^^^^^ device-memory-in-host-code\n"
                       "    c[0] = *scratch;\n"
                       "//  ^^^^ device-memory-in-host-code\n"
                       "//         ^^^^^^^^ device-memory-in-host-code\n"
                       "    *c.data() = *(int *)c;\n"
                       "//  ^^^^^^^^^ device-memory-in-host-code\n"
                       "//              ^^^^^^^^^ device-memory-in-host-code\n"
                       "    v[0] = 0;\n"
                       "//  ^^^^ device-memory-in-host-code\n"
                       "}\n";
    struct analysis_request request = request_with_device_memory(text);
    expect_marked_findings(analyse(&request), text);
}

static void test_the_setting_says_nothing_of_the_rest_of_a_class(void **state) {
    (void)state;
    struct analysis_request request = request_with_device_memory(
        "#include \"lab.h\"\n"
        "struct Other { int *data; };\n"
        "int run(lab::Tensor &t, lab::Column<int> &c, lab::Storage<int> &s, Other other, int *scratch) {\n"
        "    return lab::first(t) + c.at(0) + *c.on_host() + c->rank + *s.data() + *other.data + *scratch;\n"
        "}\n"
        "int known_better() { int cell = 0; lab::Tensor t{&cell}; return *t.data; }\n");
    assert_int_equal(analyse(&request)->findings.count, 0);
}

static void test_a_change_of_the_setting_reaches_precompiled_headers(void **state) {
    (void)state;
    struct analysis_request request =
        request_with_device_memory("#include \"lab.h\"\nint run(lab::Tensor &t) { return *lab::data_of(t); }\n");
    struct analysis_request without = request;
    without.overrides.device_memory.count = 0;
    assert_int_equal(analyse(&without)->findings.count, 0);
    assert_int_equal(analyse(&request)->findings.count, 1);
    assert_int_equal(analyse(&without)->findings.count, 0);
}

#define FAULTY_LIBRARY                                                                                                 \
    "inline __device__ void put(int *cell) { *cell = 1; }\n"                                                           \
    "template <class T> __global__ void set(T *cell) { put(cell); }\n"                                                 \
    "inline void launch(int *cell) { set<<<1, 1>>>(cell); }\n"                                                         \
    "inline void with_stack() { int cell; launch(&cell); }\n"                                                          \
    "inline void outer() { with_stack(); }\n"                                                                          \
    "inline void unused() { int cell; launch(&cell); }\n"                                                              \
    "inline void by_flag(bool is_on_gpu) { int cell; if (is_on_gpu) launch(&cell); }\n"                                \
    "class Buffer {\n"                                                                                                 \
    "    int *cell;\n"                                                                                                 \
    "public:\n"                                                                                                        \
    "    Buffer() { cudaMalloc(&cell, 4); }\n"                                                                         \
    "    void move_to_host();\n"                                                                                       \
    "    int read() { launch(nullptr); return *cell; }\n"                                                              \
    "};\n"

static void test_a_librarys_fault_shows_on_the_line_that_leads_to_it(void **state) {
    (void)state;
    const char *text =
        "#include \"vendor/library.h\"\n"
        "void run() {\n"
        "    outer();\n"
        "//  ^^^^^ host-memory-in-device-code | the host's stack | library.h:5 | through 'outer' | !copy\n"
        "    launch(new int);\n"
        "//         ^^^^^^^ host-memory-in-device-code | 'launch' | give the device a copy\n"
        "    by_flag(false);\n"
        "    Buffer buffer;\n"
        "    buffer.move_to_host();\n"
        "    buffer.read();\n"
        "}\n";
    const char *const libraries[] = {"\n" FAULTY_LIBRARY, "#pragma GCC system_header\n" FAULTY_LIBRARY};
    for (size_t index = 0; index < COUNT_OF(libraries); index++) {
        scratch_write("vendor/library.h", libraries[index]);
        struct analysis_request request = request_for(NVCC, text);
        array_push(&scratch_arena, &request.library_folders, scratch_path("vendor"));
        expect_marked_findings(analyse(&request), text);
        expect_marked_findings(analyse_plainly(request), text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_hover_on_a_tensor_says_its_side_and_why),
        subject_test(test_the_setting_lists_members_functions_and_containers),
        subject_test(test_the_setting_says_nothing_of_the_rest_of_a_class),
        subject_test(test_a_change_of_the_setting_reaches_precompiled_headers),
        subject_test(test_a_librarys_fault_shows_on_the_line_that_leads_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
