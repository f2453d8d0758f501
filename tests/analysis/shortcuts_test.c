/* When each shortcut is taken, and what a first answer says. replay_test.c shows that none changes a report. */
#include "support/buffer.h"
#include "tests/analysis/subject.h"

#include <unistd.h>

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
    assert_int_equal(report->findings.count, 2);
    assert_string_equal(report->findings.items[0].rule->name, "host-call-in-uninstantiated-template");
    assert_string_equal(report->findings.items[1].rule->name, "host-call-in-device-code");
    assert_int_equal(report->findings.items[1].span.begin, strstr(strstr(text, "late(T)"), "seed") - text);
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

static const char *with_launch(const char *in_device_pass) {
    return arena_format(&scratch_arena,
                        "template <class T> __global__ void fill(T *) {}\n"
                        "template <class T> void launch(T *cells) { fill<<<1, 1>>>(cells); }\n"
                        "void run(int *cells) {\n#ifdef __CUDA_ARCH__\n%s\n#else\nlaunch(cells);\n#endif\n}\n",
                        in_device_pass);
}

static void test_a_first_answer_does_not_miss_a_kernel_that_it_has_yet_to_instantiate(void **state) {
    (void)state;
    assert_true(contains(findings_text(analyse_text(NVCC, with_launch(";"))), "only the host pass instantiates"));
    assert_false(contains(findings_text(analyse_text(NVCC, with_launch("launch(cells);"))), "only the host pass"));
    assert_false(contains(first_answer(), "only the host pass"));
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
    analyse_text(NVCC, "int first;\n");
    assert_int_equal(shortcuts_taken().precompiled_includes, 0);
    analyse_text(NVCC, "#include <stddef.h>\nint first;\n");
    analyse_text(NVCC, "#include <stddef.h>\nint first, second;\n");
    assert_int_equal(shortcuts_taken().precompiled_includes, 1);
}

static void test_includes_inside_a_wide_condition_are_precompiled(void **state) {
    (void)state;
    scratch_write("seed.h", "#define SEEN\nint seed();\n");
    usleep(30 * 1000); /* a header that is written just now is not cached */
    expect_findings(NVCC, "#if !defined(SEEN)\n#include \"seed.h\"\n"
                          "__global__ void k() { seed(); }\n"
                          "//                    ^^^^ host-call-in-device-code\n"
                          "#else\n#error the include has changed the answer\n#endif\n");
    assert_int_equal(shortcuts_taken().precompiled_includes, 1);
    expect_findings(NVCC, "#ifdef NEVER\n#include \"seed.h\"\n#error taken\nint a;\n#endif\n");
}

static void test_includes_after_code_are_precompiled(void **state) {
    (void)state;
    scratch_write("late.h", "number seed();\n");
    usleep(30 * 1000);
    expect_findings(NVCC, "typedef int number;\nint draw();\n"
                          "__device__ int early() { return draw(); }\n"
                          "//                              ^^^^ host-call-in-device-code\n"
                          "#include \"late.h\"\n"
                          "__global__ void k() { seed(); }\n"
                          "//                    ^^^^ host-call-in-device-code\n");
    assert_int_equal(shortcuts_taken().precompiled_includes, 1);
}

static void test_a_header_with_an_error_is_precompiled_and_keeps_it(void **state) {
    (void)state;
    scratch_write("broken.h", "inline int broken() { return unknown; }\n");
    usleep(30 * 1000);
    for (unsigned count = 1; count <= 2; count++) {
        const char *found = findings_text(analyse_text(NVCC, "#include \"broken.h\"\n#include <stddef.h>\n"));
        assert_true(contains(found, "incomplete-analysis") && contains(found, "unknown"));
        assert_int_equal(shortcuts_taken().precompiled_includes, count);
    }
}

static void test_a_respelled_header_is_included_once(void **state) {
    (void)state;
    scratch_write("loops.h", "#pragma once\n#define UNROLL #pragma unroll\ninline int one() { return 1; }\n");
    usleep(30 * 1000);
    expect_findings(NVCC, "#include \"loops.h\"\ntemplate <class T> struct Cut {};\n#include \"loops.h\"\n");
    assert_int_equal(shortcuts_taken().precompiled_includes, 1);
}

static void test_includes_that_neighbours_begin_with_get_a_layer_of_their_own(void **state) {
    (void)state;
    scratch_write("common.h", "int seed();\n");
    scratch_write("first.cu", "#include \"common.h\"\n#include <limits.h>\n");
    usleep(30 * 1000);
    analyse_text(NVCC, "#include \"common.h\"\n#include <stddef.h>\n");
    assert_int_equal(shortcuts_taken().shared_includes, 0);
    scratch_write("second.cu", "#include \"common.h\"\n");
    struct analysis_request request = request_for(NVCC, "");
    request.path = request.unit_path = scratch_path("third.cu");
    set_unsaved(&request, "third.cu", "#include \"common.h\"\n#include <stdint.h>\n__global__ void k() { seed(); }\n");
    assert_int_equal(analyse(&request)->findings.count, 1);
    assert_int_equal(shortcuts_taken().shared_includes, 1);
}

static void test_a_large_unit_shares_a_layer_with_its_only_neighbour(void **state) {
    (void)state;
    struct buffer library = {0};
    buffer_add_string(&library, "#pragma once\n");
    for (int index = 0; index < 1000; index++) {
        scratch_write(arena_format(&scratch_arena, "parts/%d.h", index), "");
        buffer_format(&library, "#include \"parts/%d.h\"\n", index);
    }
    scratch_write("library.h", buffer_finish(&library, &scratch_arena));
    scratch_write("own.h", "#include \"library.h\"\nint seed();\n");
    scratch_write("other.h", "#include \"library.h\"\n");
    scratch_write("other.cu", "#include \"other.h\"\n");
    usleep(30 * 1000);
    assert_int_equal(analyse_text(NVCC, "#include \"own.h\"\n__global__ void k() { seed(); }\n")->findings.count, 1);
    assert_int_equal(shortcuts_taken().shared_includes, 1);
}

static void test_an_edit_in_a_header_leaves_the_rest_of_its_source_out(void **state) {
    (void)state;
    scratch_write("kernels.h", "int late();\n__global__ void k() { }\n");
    struct analysis_request request = request_for(
        NVCC, "#include \"kernels.h\"\n__device__ int later() { return 1; }\nint late() { return unknown; }\n");
    request.path = scratch_path("kernels.h");
    analyse(&request);
    set_unsaved(&request, "kernels.h", "int late();\n__global__ void k() { late(); }\n");
    const char *found = findings_text(analyse(&request));
    assert_int_equal(shortcuts_taken().shortened_units, 1);
    assert_true(contains(found, "kernel 'k' calls 'late'") && contains(found, "unknown"));
}

static const char *edit_slowly(const char *declarations, const char *body) {
    struct analysis_request request = request_for(
        NVCC,
        arena_format(&scratch_arena,
                     "#include \"library.h\"\n#ifndef SIZE\n#define SIZE 1\n%s\n#endif\nextern \"C\" void entry() {}\n"
                     "template <class T> __global__ void k(T *out) { *out = apply(Item{}); %s }\n"
                     "void launch(int *out) { k<<<SIZE, 1>>>(out); }\n",
                     declarations, body));
    test_options()->assumes_slow_parses = true;
    return findings_text(analyse(&request));
}

static void write_library(void) {
    scratch_write("library.h", "struct Item {};\nint seed();\n__device__ int weight(...) { return 1; }\n"
                               "template <class T> __host__ __device__ int apply(T item) { return weight(item); }\n");
    usleep(30 * 1000);
}

static void test_slow_edits_get_a_warm_layer_while_the_declarations_stay(void **state) {
    (void)state;
    write_library();
    assert_string_equal(edit_slowly("", ""), "");
    assert_int_equal(shortcuts_taken().warm_layers, 0);
    assert_true(contains(edit_slowly("", "seed();"), "'k' calls 'seed'"));
    assert_int_equal(shortcuts_taken().warm_layers, 1);
    assert_true(contains(edit_slowly("int weight(Item);", ""), "'apply' calls 'weight'"));
    assert_int_equal(shortcuts_taken().warm_layers, 1);
}

static void test_a_warm_layer_that_would_instantiate_otherwise_is_not_used(void **state) {
    (void)state;
    write_library();
    static const char *const bodies[] = {"", "++*out;", "--*out;", "*out = 1;"};
    for (size_t index = 0; index < COUNT_OF(bodies); index++)
        assert_true(contains(edit_slowly("int weight(Item);", bodies[index]), "'apply' calls 'weight'"));
}

static void count_compilation(void *count) { ++*(int *)count; }

static void test_typing_a_directive_compiles_no_headers(void **state) {
    (void)state;
    static const char *const typed[] = {"", "#include <lim", "#include <limits.h>", "#include <limits.h>\n"};
    int compilations[COUNT_OF(typed)] = {0};
    scratch_write("own.h", "");
    usleep(30 * 1000);
    struct analyzer *analyzer = analyzer_new();
    for (size_t key = 0; key < COUNT_OF(typed); key++) {
        struct analysis_request request =
            request_for(NVCC, arena_format(&scratch_arena, "#include \"own.h\"\n%s\nint a;\n", typed[key]));
        struct analysis_listener listener = {.on_compiling_headers = count_compilation, .context = &compilations[key]};
        report_free(analyzer_run(analyzer, &request, &listener));
    }
    analyzer_free(analyzer);
    assert_memory_equal(compilations, ((int[]){1, 0, 0, 1}), sizeof compilations);
}

static const char *with_templates(const char *in_template, const char *in_lambda) {
    return arena_format(&scratch_arena,
                        "int seed();\ntemplate <class F> __global__ void run(F f) { f(); }\n"
                        "template <class T> __global__ void fill(T *out) { %s }\n"
                        "template <class T> __device__ T draw(T) { return seed(); }\n"
                        "void first(int *out) { fill<<<1, 1>>>(out); }\n"
                        "void second(int *out) { run<<<1, 1>>>([=] __device__ { %s }); }\n"
                        "void third() { run<<<1, 1>>>([] __device__ { draw(1); }); }\n",
                        in_template, in_lambda);
}

static void test_an_edit_in_a_template_or_lambda_leaves_other_bodies_out(void **state) {
    (void)state;
    assert_int_equal(analyse_text(NVCC, with_templates("", ""))->findings.count, 1);
    assert_int_equal(analyse_text(NVCC, with_templates("*out = seed();", ""))->findings.count, 2);
    assert_int_equal(shortcuts_taken().blanked_bodies, 1);
    const char *found = findings_text(analyse_text(NVCC, with_templates("*out = seed();", "*out = seed();")));
    assert_int_equal(shortcuts_taken().blanked_bodies, 2);
    assert_true(contains(found, "'draw' calls 'seed'") && contains(found, "'fill' calls 'seed'") &&
                contains(found, "lambda"));
}

static void test_a_sketch_does_not_take_a_skipped_body_for_a_missing_one(void **state) {
    (void)state;
    scratch_write("one.h", "inline int one() { return 1; }\n");
    usleep(30 * 1000);
    analyse_text(NVCC, "#include \"one.h\"\nint two() { return one() + 1; }\n__global__ void k() { two(); }\n");
    assert_int_equal(shortcuts_taken().sketches, 1);
    assert_true(contains(first_answer(), "mark 'two'"));
}

static void test_a_sketch_knows_declarations_and_no_headers_bodies(void **state) {
    (void)state;
    scratch_write("draw.h", "int seed();\n__device__ inline int draw() { return seed(); }\n"
                            "struct Empty { __device__ Empty() {} };\n");
    usleep(30 * 1000);
    static const char text[] =
        "#include \"draw.h\"\n__device__ Empty empty;\n__global__ void k() { draw(); seed(); }\n";
    const struct compiler compilers[] = {NVCC, HIP};
    for (size_t index = 0; index < COUNT_OF(compilers); index++) {
        assert_int_equal(analyse_text(compilers[index], text)->findings.count, 2);
        assert_int_equal(shortcuts_taken().sketches, index + 1);
        assert_true(contains(first_answer(), "kernel 'k' calls 'seed'"));
        assert_false(contains(first_answer(), "'draw' calls") || contains(first_answer(), "empty"));
    }
}

static void test_a_sketch_judges_templates_as_they_are_written(void **state) {
    (void)state;
    scratch_write("seed.h", "int seed();\n");
    usleep(30 * 1000);
    const char *found = findings_text(
        analyse_text(NVCC, "#include \"seed.h\"\n"
                           "template <int N> __global__ void direct() { seed(); }\n"
                           "template <int N> __global__ void nested() { seed(); }\n"
                           "template <int N> __global__ void spared() { if constexpr (N) seed(); }\n"
                           "template <int N> void launch() { nested<N><<<1, 1>>>(); }\n"
                           "void run() { direct<0><<<1, 1>>>(); launch<0>(); spared<0><<<1, 1>>>(); }\n"));
    assert_true(contains(first_answer(), "'direct' calls 'seed', which is host-only:"));
    assert_true(contains(first_answer(), "'nested' calls 'seed', which is host-only; every instantiation will fail"));
    assert_false(contains(first_answer(), "spared") || contains(found, "spared") || contains(found, "will fail"));
}

static void test_a_sketch_says_the_same_with_and_without_stored_layers(void **state) {
    (void)state;
    scratch_write("own/seed.h", "#include <stdlib.h>\nint seed();\n");
    usleep(30 * 1000);
    struct analysis_request request = request_for(NVCC, "#include \"own/seed.h\"\nint early();\n#include <stddef.h>\n"
                                                        "__global__ void k() { seed(); rand(); early(); }\n");
    const char *complete = findings_text(analyse(&request)), *skimmed = first_answer();
    assert_string_equal(skimmed, complete);
    analyse_afresh(&request);
    assert_string_equal(first_answer(), skimmed);
}

static void test_a_header_is_sketched_alone_and_then_on_its_sources_layers(void **state) {
    (void)state;
    scratch_write("early.h", "inline int early() { return 1; }\n");
    scratch_write("part.h", "int seed();\n__global__ void part() { seed(); }\n");
    scratch_write("late.h", "int late();\n");
    usleep(30 * 1000);
    struct analysis_request request = request_for(
        NVCC, "#include \"early.h\"\n#include \"part.h\"\n#include \"late.h\"\nint main() { return late(); }\n");
    request.path = scratch_path("part.h");
    const char *complete = findings_text(analyse(&request));
    assert_true(contains(complete, "kernel 'part' calls 'seed'"));
    assert_string_equal(first_answer(), complete);
    /* Only the source gives the header this function. */
    set_unsaved(&request, "part.h", "__global__ void part() { early(); }\n");
    analyse_afresh(&request);
    assert_true(contains(first_answer(), "kernel 'part' calls 'early'"));
}

static void test_a_sketch_takes_an_extended_lambda_to_be_used(void **state) {
    (void)state;
    scratch_write("each.h", "template <class F> __global__ void run(F f) { f(); }\n"
                            "template <class F> void each(F f) { run<<<1, 1>>>(f); }\n");
    usleep(30 * 1000);
    const char *found = findings_text(analyse_text(
        NVCC, "#include \"each.h\"\nint seed();\nint main() { each([] __host__ __device__ { seed(); }); }\n"));
    assert_true(contains(first_answer(), "calls 'seed', which is host-only:"));
    assert_true(contains(found, "kernel 'run' reaches it"));
}

static void test_a_missing_header_gives_no_sketch(void **state) {
    (void)state;
    analyse_text(NVCC, "#include \"missing.h\"\nint seed();\n__global__ void k() { seed(); }\n");
    assert_int_equal(shortcuts_taken().sketches, 0);
}

static void keep_plan(void *kept, const char *path, const char *plan) {
    (void)path;
    *(const char **)kept = arena_string(&scratch_arena, plan);
}

/* No first answer is asked for, so the plan does not depend on how long the last parse took. */
static const char *plan_for(struct analyzer *analyzer, struct analysis_request request) {
    const char *plan = NULL;
    report_free(analyzer_run(analyzer, &request, &(struct analysis_listener){.context = &plan, .on_plan = keep_plan}));
    return plan;
}

static void test_the_plan_follows_from_where_the_edit_is(void **state) {
    (void)state;
    static const struct {
        const char *top, *in_function, *in_template, *plan;
    } edits[] = {
        {"", "", "", "host, if it can differ: whole; device: whole"},
        {"", "a++;", "", "host, if it can differ: whole; device: uninstantiated warm-up blanked whole"},
        {"int b;", "", "", "host, if it can differ: whole; device: whole"},
        {"int b;", "", "a++;", "host, if it can differ: whole; device: warm-up blanked whole"},
        {"int b;", "", "a--;", "host, if it can differ: whole; device: blanked whole"},
        {"#ifdef __CUDA_ARCH__\n#endif", "", "", "host: whole; device: whole"},
    };
    scratch_write("own.h", "");
    usleep(30 * 1000);
    struct analyzer *analyzer = analyzer_new();
    analyzer_options(analyzer)->assumes_slow_parses = true;
    for (size_t index = 0; index < COUNT_OF(edits); index++) {
        const char *text = arena_format(&scratch_arena,
                                        "#include \"own.h\"\nint c;\n%s\n\nvoid f(int a) { %s }\n"
                                        "template <class T> void g(T a) { %s }\n",
                                        edits[index].top, edits[index].in_function, edits[index].in_template);
        assert_string_equal(plan_for(analyzer, request_for(NVCC, text)), edits[index].plan);
    }
    analyzer_free(analyzer);
}

static unsigned architectures_parsed_for(const char *code) {
    static const struct compiler SIX = {
        "nvcc -arch=all-major -gencode arch=compute_86,code=sm_86 -gencode arch=compute_89,code=sm_89", false};
    unsigned before = shortcuts_taken().parsed_architectures;
    analyse_text(SIX, code);
    return shortcuts_taken().parsed_architectures - before;
}

static void test_an_architecture_is_parsed_only_if_it_can_differ(void **state) {
    (void)state;
    assert_int_equal(architectures_parsed_for("#ifdef __CUDA_ARCH__\nint lanes;\n#endif\n"), 1);
    assert_int_equal(
        architectures_parsed_for("#if __CUDA_ARCH__ >= 300 && defined(OTHER) && __CUDA_ARCH__ > 800\nint a;\n#endif\n"),
        1);
    assert_int_equal(architectures_parsed_for("#define ADA (89 * 10)\n#if __CUDA_ARCH__ >= ADA\nint a;\n#endif\n"), 2);
    assert_int_equal(
        architectures_parsed_for("#if __CUDA_ARCH__ == 860\nint a;\n#elif __CUDA_ARCH__ < 900\nint b;\n#endif\n"), 3);
    assert_int_equal(architectures_parsed_for("__global__ void k(int *p) { *p = __reduce_add_sync(~0u, *p); }\n"), 2);
    assert_int_equal(architectures_parsed_for("__global__ void k() { asm(\"cp.async.wait_all;\"); }\n"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_an_edit_in_a_body_reuses_the_instantiations),
        subject_test(test_the_plan_follows_from_where_the_edit_is),
        subject_test(test_a_new_instantiation_follows_a_first_answer),
        subject_test(test_a_first_answer_does_not_miss_a_kernel_that_it_has_yet_to_instantiate),
        subject_test(test_the_host_pass_runs_only_if_it_can_differ),
        subject_test(test_leading_includes_are_precompiled),
        subject_test(test_includes_inside_a_wide_condition_are_precompiled),
        subject_test(test_includes_after_code_are_precompiled),
        subject_test(test_a_header_with_an_error_is_precompiled_and_keeps_it),
        subject_test(test_a_respelled_header_is_included_once),
        subject_test(test_includes_that_neighbours_begin_with_get_a_layer_of_their_own),
        subject_test(test_a_large_unit_shares_a_layer_with_its_only_neighbour),
        subject_test(test_an_edit_in_a_header_leaves_the_rest_of_its_source_out),
        subject_test(test_slow_edits_get_a_warm_layer_while_the_declarations_stay),
        subject_test(test_a_warm_layer_that_would_instantiate_otherwise_is_not_used),
        subject_test(test_typing_a_directive_compiles_no_headers),
        subject_test(test_an_edit_in_a_template_or_lambda_leaves_other_bodies_out),
        subject_test(test_a_sketch_does_not_take_a_skipped_body_for_a_missing_one),
        subject_test(test_a_sketch_knows_declarations_and_no_headers_bodies),
        subject_test(test_a_sketch_judges_templates_as_they_are_written),
        subject_test(test_a_sketch_says_the_same_with_and_without_stored_layers),
        subject_test(test_a_header_is_sketched_alone_and_then_on_its_sources_layers),
        subject_test(test_a_sketch_takes_an_extended_lambda_to_be_used),
        subject_test(test_a_missing_header_gives_no_sketch),
        subject_test(test_an_architecture_is_parsed_only_if_it_can_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
