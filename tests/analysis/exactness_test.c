/* What a precompiled header or an edit's shortcut is known to lose. Each must give the report of a plain parse. */
#include "tests/analysis/subject.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_exact(const struct analysis_request *request, const char *rule) {
    /* A header that was written just now is not trusted to stay as it is, and would not be precompiled. */
    usleep(30 * 1000);
    const struct report *report = analyse(request);
    assert_string_equal(report_text(report), report_text(analyse_plainly(*request)));
    assert_int_equal(report->findings.count, rule != NULL);
    if (rule && !equals(report->findings.items[0].rule->name, rule)) fail_msg("%s", findings_text(report));
}

static void expect_on_header(struct compiler compiler, const char *header, const char *code, const char *rule) {
    scratch_write("first.h", header);
    struct analysis_request request =
        request_for(compiler, arena_format(&scratch_arena, "#include \"first.h\"\n%s", code));
    expect_exact(&request, rule);
}

static void expect_after_edit(struct compiler compiler, const char *format, const char *edit, const char *rule) {
    const char *hole = strchr(format, '@');
    struct analysis_request request = request_for(compiler, spliced(format, (size_t)(hole - format), 1, " "));
    expect_exact(&request, NULL);
    set_unsaved(&request, request.path, spliced(format, (size_t)(hole - format), 1, edit));
    expect_exact(&request, rule);
}

static void test_the_counter_goes_on_after_a_layer(void **state) {
    (void)state;
    expect_on_header(NVCC, "enum { FIRST = __COUNTER__, SECOND = __COUNTER__ };\n",
                     "static_assert(__COUNTER__ == SECOND + 1);\n", NULL);
    assert_int_not_equal(shortcuts_taken().precompiled_includes, 0);
}

static void test_an_edit_moves_the_counter(void **state) {
    (void)state;
    expect_after_edit(
        NVCC,
        "int seed();\nvoid early() { @ }\n"
        "template <int N> __device__ int draw() { if constexpr (__COUNTER__ > N) return seed(); return 0; }\n"
        "__global__ void k() { draw<0>(); }\n",
        "(void)__COUNTER__;", "host-call-in-device-code");
}

static void test_an_edit_moves_a_line_number(void **state) {
    (void)state;
    expect_after_edit(
        NVCC,
        "int seed();\nvoid early() { @ }\n"
        "template <int N> __device__ int draw() { if constexpr (__LINE__ > N) return seed(); return 0; }\n"
        "__global__ void k() { draw<3>(); }\n",
        "\n", "host-call-in-device-code");
}

static void test_a_line_number_in_a_message_stops_no_shortcut(void **state) {
    (void)state;
    expect_after_edit(NVCC, "void note(int line);\nvoid early() { @ }\nvoid late() { note(__LINE__); }\n", "\n", NULL);
    assert_int_not_equal(shortcuts_taken().reused_instantiations, 0);
}

static void test_an_edit_needs_the_end_of_the_unit(void **state) {
    (void)state;
    static const char *const edits[][2] = {
        {"int seed(int);\ntemplate <class T> struct Shape { __device__ virtual T area(T x) { return seed(x); } };\n"
         "template <class T> __global__ void k(Shape<T> **out) { @ }\nvoid run() { k<int><<<1, 1>>>(0); }\n",
         "*out = new Shape<T>;"},
        {"int seed();\ntemplate <class T> struct Shape { __device__ virtual void grow() { @ } };\n"
         "__global__ void k(Shape<int> **out) { *out = new Shape<int>; }\n",
         "seed();"},
        {"#include \"first.h\"\nint seed();\ntemplate <class T> __device__ T late(T x) { @ return x; }\n"
         "__global__ void k() { early(); }\n",
         "seed();"},
    };
    scratch_write("first.h", "template <class T> __device__ T late(T);\n"
                             "__device__ inline int early() { return late(1); }\n");
    for (size_t index = 0; index < COUNT_OF(edits); index++)
        expect_after_edit(NVCC, edits[index][0], edits[index][1], "host-call-in-device-code");
}

static void test_an_edit_keeps_what_the_end_of_the_unit_gave(void **state) {
    (void)state;
    static const char text[] =
        "int seed();\ntemplate <class T> struct Shape { __device__ virtual T area() { return seed(); } };\n"
        "template <class T> __global__ void k(Shape<T> **out) { *out = new Shape<T>; %s }\n"
        "void run() { k<int><<<1, 1>>>(0); }\n";
    struct analysis_request request = request_for(NVCC, arena_format(&scratch_arena, text, ""));
    expect_exact(&request, "host-call-in-device-code");
    set_unsaved(&request, request.path, arena_format(&scratch_arena, text, "++out;"));
    expect_exact(&request, "host-call-in-device-code");
    assert_int_equal(shortcuts_taken().blanked_bodies, 1);
}

static void test_the_host_pass_instantiates_nothing_for_an_edit_in_a_kernel_template(void **state) {
    (void)state;
    static const char format[] = "#ifdef __CUDA_ARCH__\n__device__ int lane();\n#endif\nint seed();\n"
                                 "template <class T> __global__ void k(T *out) { @ }\n"
                                 "void run(int *out) { k<<<1, 1>>>(out); }\n";
    expect_after_edit(NVCC, format, "*out = seed();", "host-call-in-device-code");
    assert_int_equal(shortcuts_taken().reused_instantiations, 1);
    expect_after_edit(NVCC, format, "*out = lane();", "incomplete-analysis");
}

static void test_a_macro_is_popped_after_a_layer(void **state) {
    (void)state;
    expect_on_header(NVCC, "#define SIDE __device__\n#pragma push_macro(\"SIDE\")\n#undef SIDE\n#define SIDE\n",
                     "#pragma pop_macro(\"SIDE\")\nSIDE int seed() { return 4; }\n__global__ void k() { seed(); }\n",
                     NULL);
}

static void test_a_touched_header_is_still_included_once(void **state) {
    (void)state;
    scratch_write("once.h", "#pragma once\nstruct Cell {};\n");
    struct analysis_request request =
        request_for(NVCC, "#include \"once.h\"\ntemplate <class T> struct Row {};\n#include \"once.h\"\n");
    expect_exact(&request, NULL);
    struct timespec long_ago = {.tv_sec = 1000000000};
    assert_int_equal(utimensat(AT_FDCWD, scratch_path("once.h"), (struct timespec[]){long_ago, long_ago}, 0), 0);
    expect_exact(&request, NULL);
}

static void test_errors_that_clang_defers(void **state) {
    (void)state;
    static const struct {
        const char *body, *user, *rule;
    } faults[] = {
        {"*p = __builtin_ia32_rdtsc();", "__global__", "host-call-in-device-code"},
        {"*p = __builtin_amdgcn_workitem_id_x();", "", "device-call-in-host-code"},
        {"__shared__ int tile; *p = tile;", "", "invalid-memory-space"},
        {"struct Kept { __host__ compl Kept() {} }; static Kept kept;", "__global__", "host-call-in-device-code"},
        {"throw 1;", "__global__", "exception-in-device-code"},
    };
    for (size_t index = 0; index < COUNT_OF(faults); index++) {
        const char *helper =
            arena_format(&scratch_arena, "__host__ __device__ inline void f(int *p) { %s }\n", faults[index].body);
        const char *head = arena_format(&scratch_arena, "%s void user(int *p)", faults[index].user);
        expect_on_header(HIP, helper, arena_format(&scratch_arena, "%s { f(p); }\n", head), faults[index].rule);
        expect_after_edit(HIP, arena_format(&scratch_arena, "%s%s { @ }\n", helper, head), "f(p);", faults[index].rule);
    }
}

static void test_a_rejected_call_is_one_fault(void **state) {
    (void)state;
    expect_after_edit(HIP,
                      "struct Part { ~Part() {} };\nstruct Whole { Part part; };\n"
                      "template <class T> struct Box { T item; };\n__global__ void k() { @ }\n",
                      "Box<Whole> box;", "host-call-in-device-code");
}

static void test_a_library_looks_for_a_header(void **state) {
    (void)state;
    scratch_write("system/library.h", "#define WANTED <fast/seed.h>\n#if __has_include(WANTED)\n#define SIDE\n#else\n"
                                      "#define SIDE __device__\n#endif\nSIDE inline int seed() { return 4; }\n");
    struct analysis_request request = request_for((struct compiler){"nvcc --extended-lambda -isystem system", false},
                                                  "#include <library.h>\n__global__ void k() { seed(); }\n");
    expect_exact(&request, NULL);
    scratch_write("system/fast/seed.h", "");
    expect_exact(&request, "host-call-in-device-code");
}

static void test_the_file_looks_for_a_header(void **state) {
    (void)state;
    struct analysis_request request = request_for(
        NVCC, "int seed();\n#define HAS(name) __has_include(name)\ntemplate <int N> __device__ void draw() {\n"
              "#if HAS(\"seed.h\")\nseed();\n#endif\n}\n__global__ void k() { draw<1>(); }\n");
    expect_exact(&request, NULL);
    scratch_write("seed.h", "");
    expect_exact(&request, "host-call-in-device-code");
}

static void test_the_environment_names_folders(void **state) {
    (void)state;
    scratch_write("good/seed.h", "__device__ inline int seed() { return 4; }\n");
    struct analysis_request request = request_for(NVCC, "#include <seed.h>\n__global__ void k() { seed(); }\n");
    request.command.arguments.count = 0;
    array_push(&scratch_arena, &request.command.arguments, "CPATH=first:good");
    array_push(&scratch_arena, &request.command.arguments, "nvcc");
    expect_exact(&request, NULL);
    scratch_write("first/seed.h", "inline int seed() { return 4; }\n");
    expect_exact(&request, "host-call-in-device-code");
}

/* Leaves in the cache the layer of a source that includes only `common.h`, and then analyses one in another folder that
 * comes to it through `own.h`. Returns whether that one stood on the layer. */
static bool hoists(const char *common, const char *own, const char *code, const char *rule) {
    scratch_write("common.h", common);
    scratch_write("own.h", own);
    scratch_write("inner/user.cu", "");
    struct analysis_request request = request_for(NVCC, "#include \"common.h\"\n");
    usleep(30 * 1000);
    analyse_afresh(&request);
    request.path = request.unit_path = scratch_path("inner/user.cu");
    set_unsaved(&request, "inner/user.cu", arena_format(&scratch_arena, "#include \"../own.h\"\n%s", code));
    expect_exact(&request, rule);
    return shortcuts_taken().shared_includes > 0;
}

static void test_the_first_includes_of_a_header_are_hoisted(void **state) {
    (void)state;
    assert_true(hoists("#pragma once\nint seed();\n__device__ inline int draw() { return seed(); }\n",
                       "#ifndef OWN_H\n#define OWN_H\n#include \"common.h\"\n#include <stddef.h>\n#endif\n",
                       "__global__ void k() { draw(); }\n", "host-call-in-device-code"));
}

static void test_a_hoisted_header_is_edited(void **state) {
    (void)state;
    static const char code[] = "#include \"../own.h\"\n__global__ void k() { seed(); }\n";
    assert_true(hoists("#pragma once\n__device__ int seed() { return 4; }\n", "#include \"common.h\"\n",
                       strchr(code, '\n') + 1, NULL));
    struct analysis_request request = request_for(NVCC, "");
    request.path = request.unit_path = scratch_path("inner/user.cu");
    set_unsaved(&request, "inner/user.cu", code);
    struct analysis_request edited = request;
    array_unshare(&scratch_arena, &edited.unsaved);
    set_unsaved(&edited, "common.h", "#pragma once\nint seed();\n");
    expect_exact(&edited, "host-call-in-device-code");
    expect_exact(&request, NULL);
    assert_int_equal(shortcuts_taken().shared_includes, 2);
    scratch_write("own.h", "#include \"common.h\"\n#include \"missing.h\"\n");
    expect_exact(&request, "incomplete-analysis");
}

static void test_a_header_without_a_guard_is_not_hoisted(void **state) {
    (void)state;
    assert_false(hoists("struct Once {};\n", "#include \"common.h\"\n", "Once once;\n", NULL));
}

static void test_a_header_that_includes_its_includer_is_not_hoisted(void **state) {
    (void)state;
    assert_false(
        hoists("#pragma once\n#include \"own.h\"\n#define LATE\n",
               "#pragma once\n#include \"common.h\"\n#ifdef LATE\n__device__\n#endif\nint seed() { return 4; }\n",
               "__global__ void k() { seed(); }\n", NULL));
}

static void test_a_header_that_tests_the_guard_of_its_includer_is_not_hoisted(void **state) {
    (void)state;
    assert_false(hoists("#pragma once\n#ifdef OWN_H\n__device__\n#endif\nint seed() { return 4; }\n",
                        "#ifndef OWN_H\n#define OWN_H\n#include \"common.h\"\n#endif\n",
                        "__global__ void k() { seed(); }\n", NULL));
}

static void test_a_header_is_not_hoisted_over_a_macro(void **state) {
    (void)state;
    assert_false(hoists("#pragma once\n#ifdef ON_GPU\n__device__\n#endif\nint seed() { return 4; }\n",
                        "#define ON_GPU\n#include \"common.h\"\n", "__global__ void k() { seed(); }\n", NULL));
}

static void test_a_header_appears_beside_the_file(void **state) {
    (void)state;
    scratch_write("good/seed.h", "__device__ inline int seed() { return 4; }\n");
    struct analysis_request request = request_for(NVCC, "#include \"seed.h\"\n__global__ void k() { seed(); }\n");
    array_push(&scratch_arena, &request.command.arguments, "-Igood");
    expect_exact(&request, NULL);
    scratch_write("seed.h", "inline int seed() { return 4; }\n");
    expect_exact(&request, "host-call-in-device-code");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_the_counter_goes_on_after_a_layer),
        subject_test(test_an_edit_moves_the_counter),
        subject_test(test_an_edit_moves_a_line_number),
        subject_test(test_a_line_number_in_a_message_stops_no_shortcut),
        subject_test(test_an_edit_needs_the_end_of_the_unit),
        subject_test(test_an_edit_keeps_what_the_end_of_the_unit_gave),
        subject_test(test_the_host_pass_instantiates_nothing_for_an_edit_in_a_kernel_template),
        subject_test(test_a_macro_is_popped_after_a_layer),
        subject_test(test_a_touched_header_is_still_included_once),
        subject_test(test_errors_that_clang_defers),
        subject_test(test_a_rejected_call_is_one_fault),
        subject_test(test_a_library_looks_for_a_header),
        subject_test(test_the_file_looks_for_a_header),
        subject_test(test_the_environment_names_folders),
        subject_test(test_the_first_includes_of_a_header_are_hoisted),
        subject_test(test_a_hoisted_header_is_edited),
        subject_test(test_a_header_without_a_guard_is_not_hoisted),
        subject_test(test_a_header_that_includes_its_includer_is_not_hoisted),
        subject_test(test_a_header_that_tests_the_guard_of_its_includer_is_not_hoisted),
        subject_test(test_a_header_is_not_hoisted_over_a_macro),
        subject_test(test_a_header_appears_beside_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
