/* The lowered body of small functions, as its dump shows it, and what their uses learn from it. */
#include "tests/analysis/subject.h"

#include "analysis/frontend/arguments.h"
#include "analysis/frontend/parser.h"
#include "analysis/ir/codec.h"
#include "tests/analysis/body_dump.h"

/* Returns the facts of the host pass as they come back from the cache. The caller frees them. */
static struct facts *parse(const char *text) {
    struct analysis_request request = request_for(NVCC, text);
    request.detail = DETAIL_FINDINGS;
    struct build build = {0};
    build_resolve(&scratch_arena, request.path, &request.command, &request.overrides, &build);
    struct target target = parsed_target(&build, PASS_HOST);
    struct facts *facts =
        unit_parse(&(struct unit){&request,
                                  target,
                                  UNIT_FULL,
                                  request.path,
                                  {text, strlen(text)},
                                  .arguments = parser_arguments(&scratch_arena, target, ARGUMENTS_ALL)});
    assert_non_null(facts);
    assert_int_equal(facts->errors.count, 0);
    struct buffer bytes = {0};
    facts_encode(&(struct codec){.out = &bytes}, facts);
    facts_free(facts);
    facts = facts_decode(&(struct codec){.rest = {bytes.bytes, bytes.length}}, NULL);
    buffer_release(&bytes);
    assert_non_null(facts);
    return facts;
}

static const struct function *function_named(const struct facts *facts, const char *name) {
    array_each (function, &facts->functions)
        if (equals((*function)->name, name)) return *function;
    fail_msg("there is no function '%s'", name);
    return NULL;
}

/* Every body begins with the variables for `this` and for the result, which `expected` leaves out. */
static void expect_body(const char *text, const char *name, const char *expected) {
    struct facts *facts = parse(text);
    const char *dump = dump_body(&scratch_arena, facts, function_named(facts, name));
    facts_free(facts);
    assert_string_equal(dump, arena_format(&scratch_arena, "%%1 = parameter 0\n%%2 = parameter 1\n%s", expected));
}

static void test_integers_are_computed_in_their_types(void **state) {
    (void)state;
    expect_body("constexpr int tile = 32;\n"
                "long f(unsigned char n) { n += 2; return (n++ + tile - 1) / sizeof(int); }\n",
                "f",
                "%3 = parameter 2\n"
                "%4 = constant.i32 2\n"
                "%5 = load.u8 %3\n"
                "%6 = convert.i32 %5\n"
                "%7 = add.i32 %6, %4\n"
                "%8 = convert.u8 %7\n"
                "store.u8 %3, %8\n"
                "%10 = constant.u8 1\n"
                "%11 = load.u8 %3\n"
                "%12 = add.u8 %11, %10\n"
                "store.u8 %3, %12\n"
                "%14 = convert.i32 %11\n"
                "%15 = constant.i32 32\n"
                "%16 = add.i32 %14, %15\n"
                "%17 = constant.i32 1\n"
                "%18 = sub.i32 %16, %17\n"
                "%19 = convert.u64 %18\n"
                "%20 = constant.u64 4\n"
                "%21 = div.u64 %19, %20\n"
                "%22 = convert.i64 %21\n"
                "return %22\n");
}

static void test_memory_is_loaded_and_stored_through_addresses(void **state) {
    (void)state;
    expect_body("struct Span { float *data; int size; };\n"
                "void f(Span &span, int i) { span.data[i] = *(span.data - span.size); }\n",
                "f",
                "%3 = parameter 2\n"
                "%4 = parameter 3\n"
                "%5 = load.ptr %3\n"
                "%6 = member %5, #6\n"
                "%7 = load.ptr %6\n"
                "%8 = load.ptr %3\n"
                "%9 = member %8, #9\n"
                "%10 = load.i32 %9\n"
                "%11 = convert.i64 %10\n"
                "%12 = neg.i64 %11\n"
                "%13 = offset %7, %12 * 4\n"
                "%14 = load.f32 %13\n"
                "%15 = load.ptr %3\n"
                "%16 = member %15, #6\n"
                "%17 = load.ptr %16\n"
                "%18 = load.i32 %4\n"
                "%19 = offset %17, %18 * 4\n"
                "store.f32 %19, %14\n");
}

static void test_conditions_are_values(void **state) {
    (void)state;
    expect_body("int f(int *p, int n) { if (p && n > 0) return *p; else return n ? 1 : 2; }\n", "f",
                "%3 = parameter 2\n"
                "%4 = parameter 3\n"
                "%5 = load.ptr %3\n"
                "%6 = convert.bool %5\n"
                "if %6\n"
                "  %8 = load.i32 %4\n"
                "  %9 = constant.i32 0\n"
                "  %10 = gt.bool %8, %9\n"
                "end\n"
                "%12 = logical_and.bool %6, %10\n"
                "if %12\n"
                "  %14 = load.ptr %3\n"
                "  %15 = load.i32 %14\n"
                "  return %15\n"
                "else\n"
                "  %18 = temporary\n"
                "  %19 = load.i32 %4\n"
                "  %20 = convert.bool %19\n"
                "  if %20\n"
                "    %22 = constant.i32 1\n"
                "    store.i32 %18, %22\n"
                "  else\n"
                "    %25 = constant.i32 2\n"
                "    store.i32 %18, %25\n"
                "  end\n"
                "  %28 = load.i32 %18\n"
                "  return %28\n"
                "end\n");
}

static void test_break_and_continue_are_told_apart(void **state) {
    (void)state;
    expect_body("bool skips(), ends();\n"
                "void f() { for (int i = 0; i < 4; ++i) { if (skips()) continue; if (ends()) break; } }\n",
                "f",
                "%3 = local\n"
                "%4 = constant.i32 0\n"
                "store.i32 %3, %4\n"
                "loop\n"
                "  %7 = load.i32 %3\n"
                "  %8 = constant.i32 4\n"
                "  %9 = lt.bool %7, %8\n"
                "  while %9\n"
                "  %13 = call.bool skips (_, _) ; use 1\n"
                "  if %13\n"
                "    continue\n"
                "  end\n"
                "  %19 = call.bool ends (_, _) ; use 2\n"
                "  if %19\n"
                "    break\n"
                "  end\n"
                "  next\n"
                "  %24 = constant.i32 1\n"
                "  %25 = load.i32 %3\n"
                "  %26 = add.i32 %25, %24\n"
                "  store.i32 %3, %26\n"
                "end\n");
}

static void test_the_parts_of_a_loop_keep_their_order_when_some_are_missing(void **state) {
    (void)state;
    expect_body("void first(), body(), step(); bool more();\n"
                "void f() {\n"
                "    for (first();;) { body(); break; }\n"
                "    for (; more(); step()) body();\n"
                "    do body(); while (more());\n"
                "    do { if (more()) break; body(); } while (0);\n"
                "    for (;; step()) body();\n"
                "}\n",
                "f",
                "call first (_, _) ; use 1\n"
                "loop\n"
                "  call body (_, _) ; use 2\n"
                "  break\n"
                "end\n"
                "loop\n"
                "  %15 = call.bool more (_, _) ; use 3\n"
                "  while %15\n"
                "  call body (_, _) ; use 5\n"
                "  call step (_, _) ; use 4\n"
                "end\n"
                "loop\n"
                "  call body (_, _) ; use 6\n"
                "  %30 = call.bool more (_, _) ; use 7\n"
                "  while %30\n"
                "end\n"
                "block\n"
                "  %36 = call.bool more (_, _) ; use 8\n"
                "  if %36\n"
                "    break\n"
                "  end\n"
                "  call body (_, _) ; use 9\n"
                "end\n"
                "loop\n"
                "  call body (_, _) ; use 11\n"
                "  call step (_, _) ; use 10\n"
                "end\n");
}

static void test_a_switch_has_its_cases(void **state) {
    (void)state;
    expect_body("void one(), other();\n"
                "void f(int n) { switch (n) { case 1: one(); break; case 2 ... 4: return; default: other(); } }\n",
                "f",
                "%3 = parameter 2\n"
                "%4 = load.i32 %3\n"
                "switch %4\n"
                "  %6 = constant.i32 1\n"
                "  case %6, %6\n"
                "  call one (_, _) ; use 1\n"
                "  break\n"
                "  %12 = constant.i32 2\n"
                "  %13 = constant.i32 4\n"
                "  case %12, %13\n"
                "  return\n"
                "  default\n"
                "  call other (_, _) ; use 2\n"
                "end\n");
}

static void test_a_launch_has_its_configuration(void **state) {
    (void)state;
    expect_body("__global__ void k(float *out, int n) {}\n"
                "void f(float *out, dim3 grid) { k<<<grid, 256, 1024>>>(out, 7); }\n",
                "f",
                "%3 = parameter 2\n"
                "%4 = parameter 3\n"
                "%5 = temporary\n"
                "copy %5, %4\n"
                "%7 = temporary\n"
                "%8 = constant.i32 256\n"
                "%9 = convert.u32 %8\n"
                "%10 = constant.u32 1\n"
                "%11 = constant.u32 1\n"
                "call dim3::dim3 (pointer %7, _, %9, %10, %11) ; use 3\n"
                "%18 = constant.i32 1024\n"
                "%19 = convert.u64 %18\n"
                "%20 = null\n"
                "%25 = configure (%5, %7, %19, pointer %20)\n"
                "%26 = load.ptr %3\n"
                "%27 = constant.i32 7\n"
                "launch k, %25 (_, _, pointer %26, %27) ; use 1\n");
}

static void test_implicit_calls_are_those_of_the_uses(void **state) {
    (void)state;
    const char *text = "struct Lock { Lock(); ~Lock(); int *held; };\n"
                       "struct Guarded { Guarded(); ~Guarded(); Lock lock; int count = 3; };\n"
                       "Guarded::Guarded() {}\n"
                       "Guarded::~Guarded() {}\n"
                       "void f(bool is_early) { Lock lock; if (is_early) return; Lock(); }\n";
    expect_body(text, "f",
                "%3 = parameter 2\n"
                "%4 = local\n"
                "call Lock::Lock (pointer %4, _) ; use 1\n"
                "%8 = load.bool %3\n"
                "if %8\n"
                "  call Lock::~Lock (pointer %4, _) ; use 2\n"
                "  return\n"
                "end\n"
                "%15 = temporary\n"
                "call Lock::Lock (pointer %15, _) ; use 3\n"
                "call Lock::~Lock ; use 4\n"
                "call Lock::~Lock (pointer %4, _) ; use 2\n");
    expect_body(text, "Guarded::Guarded",
                "%3 = load.ptr %1\n"
                "%4 = member %3, #4\n"
                "call Lock::Lock (pointer %4, _) ; use 1\n"
                "%8 = load.ptr %1\n"
                "%9 = member %8, #9\n"
                "%10 = constant.i32 3\n"
                "store.i32 %9, %10\n");
    expect_body(text, "Guarded::~Guarded", "call Lock::~Lock ; use 1\n");
}

/* The calls of `dead` are those that no path reaches. */
static void test_the_body_and_the_uses_agree_on_dead_code(void **state) {
    (void)state;
    struct facts *facts =
        parse("bool live(), dead();\n"
              "void f() {\n"
              "    if (sizeof(int) == 1) dead(); else live();\n"
              "    for (int i = 0; i < 0; i++) dead();\n"
              "    switch (2) { case 1: dead(); case 2: live(); case 3: live(); break; default: dead(); }\n"
              "    (void)(1 > 2 && dead()), (void)(true ? live() : dead());\n"
              "    goto end;\n"
              "    dead();\n"
              "    if (false) { dead(); end: live(); }\n"
              "    return;\n"
              "    dead();\n"
              "}\n");
    const struct function *function = function_named(facts, "f");
    fact_key dead = function_named(facts, "dead")->key;
    assert_int_equal(function->uses.count, 14);
    for (uint32_t number = 1; number <= function->uses.count; number++) {
        const struct use *use = &function->uses.items[number - 1];
        bool is_carried_out = false;
        array_each (operation, &function->lowered_body->operations) is_carried_out |= operation->use == number;
        assert_int_equal(use->is_dead, use->target == dead);
        assert_int_equal(is_carried_out, !use->is_dead);
    }
    facts_free(facts);
}

static void test_a_system_headers_function_is_not_lowered(void **state) {
    (void)state;
    struct facts *facts = parse("dim3 f() { return dim3(1, 2); }\n");
    assert_non_null(function_named(facts, "f")->lowered_body);
    assert_null(function_named(facts, "dim3::dim3")->lowered_body);
    facts_free(facts);
}

static void test_an_address_is_traced_to_the_call_that_is_given_it(void **state) {
    (void)state;
    expect_findings(NVCC, "__device__ float a[4], b[4];\n"
                          "__global__ void k(float *p) {}\n"
                          "void f(bool is_first, float *other) {\n"
                          "    k<<<1, 1>>>(is_first ? a : b);\n"
                          "//                         ^ device-address-on-host\n"
                          "//                             ^ device-address-on-host\n"
                          "    float *p = &a[1];\n"
                          "//              ^ device-address-on-host\n"
                          "    k<<<1, 1>>>(p + 1);\n"
                          "    float *q = b;\n"
                          "    q = other;\n"
                          "    k<<<1, 1>>>(q);\n"
                          "    float *r = b, **to_r = &r;\n"
                          "    *to_r = other;\n"
                          "    k<<<1, 1>>>(r);\n"
                          "    float (&s)[4] = b;\n"
                          "//                  ^ device-address-on-host\n"
                          "    k<<<1, 1>>>(s);\n"
                          "}\n");
}

static void test_a_call_in_a_static_initializer_may_want_only_a_functions_type(void **state) {
    (void)state;
    expect_findings(NVCC, "__device__ int on_device(int n) { return n; }\n"
                          "int arity(int (*)(int));\n"
                          "int outside = arity(on_device);\n"
                          "int f() { static int inside = arity(on_device); return inside; }\n");
}

static void test_a_test_of_a_local_counter_is_not_taken_for_a_choice_of_side(void **state) {
    (void)state;
    expect_findings(NVCC, "int count();\n"
                          "void by_capture(float *p) { int i = count(); [&] { if (i == 0) p[0] = 1; }(); }\n"
                          "void by_flag(float *p, int where) { if (where == 0) p[0] = 1; }\n"
                          "void f(float *d) {\n"
                          "    cudaMalloc(&d, 64);\n"
                          "    by_capture(d);\n"
                          "//             ^ device-memory-in-host-code\n"
                          "    by_flag(d, 1);\n"
                          "}\n");
}

static void test_a_launchs_configuration_runs_on_the_host(void **state) {
    (void)state;
    expect_findings(NVCC, "__global__ void k(int *p) {}\n"
                          "void f(int *d) {\n"
                          "    cudaMalloc(&d, 64);\n"
                          "    k<<<d[0], 1>>>(d);\n"
                          "//      ^^^^ device-memory-in-host-code\n"
                          "}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_integers_are_computed_in_their_types),
        subject_test(test_memory_is_loaded_and_stored_through_addresses),
        subject_test(test_conditions_are_values),
        subject_test(test_break_and_continue_are_told_apart),
        subject_test(test_the_parts_of_a_loop_keep_their_order_when_some_are_missing),
        subject_test(test_a_switch_has_its_cases),
        subject_test(test_a_launch_has_its_configuration),
        subject_test(test_implicit_calls_are_those_of_the_uses),
        subject_test(test_the_body_and_the_uses_agree_on_dead_code),
        subject_test(test_a_system_headers_function_is_not_lowered),
        subject_test(test_an_address_is_traced_to_the_call_that_is_given_it),
        subject_test(test_a_call_in_a_static_initializer_may_want_only_a_functions_type),
        subject_test(test_a_test_of_a_local_counter_is_not_taken_for_a_choice_of_side),
        subject_test(test_a_launchs_configuration_runs_on_the_host),
    };
    return exit_status(cmocka_run_group_tests(tests, NULL, NULL));
}
