/* Inlay hints, regions and the call graph. */
#include "tests/analysis/subject.h"

#include "support/buffer.h"

/* The text as an editor shows it, with each hint between bars. */
static const char *with_hints(struct compiler compiler, const char *text) {
    const struct report *report = analyse_text(compiler, text);
    for (size_t index = report->inlay_hints.count; index-- > 0;) {
        const struct inlay_hint *hint = &report->inlay_hints.items[index];
        assert_true(ends_with(hint->reason, "."));
        text = spliced(text, hint->offset, 0, arena_format(&scratch_arena, "|%s|", space_name(hint->space)));
    }
    return text;
}

static void test_hints_show_what_is_neither_written_nor_plain_host(void **state) {
    (void)state;
    const char *text = "template <class T> constexpr T twice(T v) { return v; }\n"
                       "struct S { int n = 1; S() = default; };\n"
                       "void host() { [] {}(); auto f = [] __device__ {}; }\n"
                       "__global__ void k() { S s; [&](auto) {}(1); }\n";
    assert_string_equal(with_hints(NVCC, text), "template <class T> constexpr T twice(T v) { return v; }\n"
                                                "struct S { int n = 1; |device|S() = default; };\n"
                                                "void host() { [] {}(); auto f = [] __device__ {}; }\n"
                                                "__global__ void k() { S s; [&]|device|(auto) {}(1); }\n");
    assert_string_equal(with_hints(HIP, text), "template <class T> |host-device|constexpr T twice(T v) { return v; }\n"
                                               "struct S { int n = 1; |host-device|S() = default; };\n"
                                               "void host() { []|host-device| {}(); auto f = [] __device__ {}; }\n"
                                               "__global__ void k() { S s; [&]|host-device|(auto) {}(1); }\n");
    assert_true(starts_with(with_hints(RELAXED, text), "template <class T> |host-device|constexpr"));
}

static void test_a_hint_stands_at_the_definition(void **state) {
    (void)state;
    assert_string_equal(with_hints(HIP, "constexpr int f();\nconstexpr int f() { return 1; }\nconstexpr int f();\n"),
                        "constexpr int f();\n|host-device|constexpr int f() { return 1; }\nconstexpr int f();\n");
}

static void test_regions_cover_definitions_in_both_passes(void **state) {
    (void)state;
    const char *text = "int declared();\n"
                       "template <class T> __device__ T twice(T v) { return v; }\n"
                       "__global__ void k() { twice(1); twice(1.0); [] {}(); }\n"
                       "#ifndef __CUDA_ARCH__\n"
                       "namespace n { void host() {} }\n"
                       "#endif\n";
    struct buffer regions = {0};
    const struct report *report = analyse_text(NVCC, text);
    array_each (region, &report->regions)
        buffer_format(&regions, "%s%s %s: %.*s\n", region->is_inferred ? "inferred " : "", space_name(region->space),
                      region->is_lambda ? "lambda" : region->name, (int)(region->end - region->begin),
                      text + region->begin);
    assert_string_equal(buffer_finish(&regions, &scratch_arena),
                        "device twice: template <class T> __device__ T twice(T v) { return v; }\n"
                        "kernel k: __global__ void k() { twice(1); twice(1.0); [] {}(); }\n"
                        "inferred device lambda: [] {}\n"
                        "host n::host: void host() {}\n");
}

static void test_the_graph_marks_launches_and_wrong_sides(void **state) {
    (void)state;
    const char *text = "int seed();\n"
                       "template <class T> __device__ T twice(T v) { return v; }\n"
                       "__global__ void k() { twice(1); twice(1.0); seed(); }\n"
                       "void go() { k<<<1, 1>>>(); seed(); twice(1); }\n";
    static const char *const expected[] = {"k calls twice", "k wrongly calls seed", "go launches k", "go calls seed",
                                           "go wrongly calls twice"};
    for (int dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        struct analysis_request request = request_for(dialect == DIALECT_NVCC ? NVCC : HIP, text);
        request.detail = DETAIL_GRAPH;
        const struct report *report = analyse(&request);
        string_list edges = {0};
        const struct graph_function *functions = report->graph.functions.items;
        array_each (call, &report->graph.calls) {
            const char *edge = arena_format(
                &scratch_arena, "%s %s%s %s", functions[call->caller].name, call->is_wrong_side ? "wrongly " : "",
                call->kind == CALL_IS_LAUNCH ? "launches" : "calls", functions[call->callee].name);
            if (!string_list_has(&edges, edge)) array_push(&scratch_arena, &edges, edge);
        }
        for (size_t index = 0; index < COUNT_OF(expected); index++)
            if (edges.count != COUNT_OF(expected) || !string_list_has(&edges, expected[index]))
                fail_msg("expected '%s' and no strays in %s", expected[index], joined(&edges));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_hints_show_what_is_neither_written_nor_plain_host),
        subject_test(test_a_hint_stands_at_the_definition),
        subject_test(test_regions_cover_definitions_in_both_passes),
        subject_test(test_the_graph_marks_launches_and_wrong_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
