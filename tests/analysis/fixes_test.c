/* Each fix is applied, and xspaced must then be silent. So must the real compiler: see compile_programs.py.
 * A program shows both of its texts: `{{old=>new}}`, or `{{new}}` for what is only added. */
#include "tests/analysis/subject.h"

#include <stdio.h>

static const struct compiler RELAXED_TOOLKIT = {"nvcc -std=c++20 --expt-relaxed-constexpr", true};
static const struct compiler NO_HALF_CONVERSIONS = {"nvcc -D__CUDA_NO_HALF_CONVERSIONS__", false};

#define RUN "template <class F> __global__ void run(F f) { f(1); }\n"
#define INCLUDE_HEADER "#include \"header.h\"\n"

enum version { BEFORE, AFTER };

static const char *version_of(const char *text, enum version version) {
    for (const char *open; (open = strstr(text, "{{"));) {
        const char *close = strstr(open, "}}"), *arrow = memmem(open, (size_t)(close - open), "=>", 2);
        const char *begin = version == AFTER && arrow ? arrow + 2 : open + 2;
        const char *end = version == AFTER ? close : arrow ? arrow : begin;
        text = spliced(text, (size_t)(open - text), (size_t)(close + 2 - open),
                       arena_copy(&scratch_arena, begin, (size_t)(end - begin)));
    }
    return text;
}

static const char *applied(const struct report *report, const struct fix *fix, const char *path, const char *text) {
    size_t length = strlen(text);
    for (size_t offset = length + 1; offset-- > 0;)
        array_each (edit, &fix->edits)
            if (edit->span.begin == offset && equals(report->files.items[edit->span.file], path))
                text = spliced(text, offset, edit->span.end - offset, edit->replacement);
    return text;
}

static const struct fix *fix_titled(const struct report *report, const char *title) {
    array_each (finding, &report->findings)
        array_each (fix, &finding->fixes)
            if (contains(fix->title, title)) return fix;
    return NULL;
}

static const struct report *analyse_version(struct compiler compiler, const char *header, const char *text,
                                            enum version version) {
    struct analysis_request request = request_for(compiler, version_of(text, version));
    if (*header) set_unsaved(&request, "header.h", version_of(header, version));
    return analyse(&request);
}

/* Every case of a test is tried, and these are counted at its end. */
static size_t failures;

static void add_failure(const char *what, struct compiler compiler, const char *text, const struct report *report) {
    fprintf(stderr, "%s, under %s:\n%s\n%s\n", what, compiler.command, text, findings_text(report));
    failures++;
}

static void expect_fix_with_header(struct compiler compiler, const char *title, const char *header, const char *text) {
    if (*header) scratch_write("header.h", "");
    const struct report *report = analyse_version(compiler, header, text, BEFORE);
    const struct fix *fix = fix_titled(report, title);
    if (!fix) {
        add_failure(title, compiler, version_of(text, BEFORE), report);
        return;
    }
    const char *fixed = applied(report, fix, report->files.items[SUBJECT_FILE], version_of(text, BEFORE));
    const char *fixed_header = applied(report, fix, scratch_path("header.h"), version_of(header, BEFORE));
    if (!equals(fixed, version_of(text, AFTER))) add_failure("another result", compiler, fixed, report);
    assert_string_equal(fixed_header, version_of(header, AFTER));
    report = analyse_version(compiler, header, text, AFTER);
    if (report->findings.count) add_failure("still faulty", compiler, fixed, report);
    record_program(compiler.command, "clean",
                   *header ? spliced(fixed, 0, strlen(INCLUDE_HEADER), fixed_header) : fixed);
}

static void expect_fix(struct compiler compiler, const char *title, const char *text) {
    expect_fix_with_header(compiler, title, "", text);
}

static void expect_fix_in_both(const char *title, const char *text) {
    expect_fix(NVCC, title, text);
    expect_fix(HIP, title, text);
}

/* The program has a fault, and no fix whose title has these words. */
static void expect_no_fix(struct compiler compiler, const char *title, const char *text) {
    const struct report *report = analyse_text(compiler, text);
    if (!report->findings.count || contains(findings_text(report), "incomplete-analysis") || fix_titled(report, title))
        add_failure("expected a fault with no such fix", compiler, text, report);
}

static void expect_no_fix_in_both(const char *title, const char *text) {
    expect_no_fix(NVCC, title, text);
    expect_no_fix(HIP, title, text);
}

static void expect_no_failures(void) {
    size_t count = failures;
    failures = 0;
    assert_int_equal(count, 0);
}

#define BOTH "{{__host__ __device__ }}"

static void test_a_function_gains_a_side(void **state) {
    (void)state;
    expect_fix_in_both("Make 'f' __host__ __device__",
                       BOTH "int f();\n__global__ void k(int *p) { *p = f(); }\n" BOTH "int f() { return 1; }\n");
    expect_fix_in_both("Make 'f' __device__", "{{__device__ }}int f(int n) { return n ? f(n - 1) : 0; }\n"
                                              "__global__ void k(int *p) { *p = f(*p); }\n");
    expect_fix_in_both("Make 'f' __host__ __device__", "static {{__host__ }}__device__ int f() { return 1; }\n"
                                                       "int g() { return f(); }\n");
    expect_fix_in_both("Make 'f' __host__ __device__", "__host__ {{__device__ }}int f() { return 1; }\n"
                                                       "__global__ void k(int *p) { *p = f(); }\n");
    expect_fix(NVCC, "Make 'f'",
               BOTH "constexpr int f(int n) { return n; }\n__global__ void k(int *p) { *p = f(*p); }\n");
    expect_fix_in_both("Make 'f'", BOTH "int f() { return 1; }\n__host__ __device__ int g() { return f(); }\n"
                                        "__global__ void k(int *p) { *p = g(); }\n");
    expect_no_failures();
}

static void test_specifiers_go_where_the_grammar_wants_them(void **state) {
    (void)state;
    expect_fix_in_both("Make 'f'",
                       "extern \"C\" " BOTH "int f() { return 1; }\n__global__ void k(int *p) { *p = f(); }\n");
    expect_fix_in_both("Make 'f'",
                       "[[nodiscard]] " BOTH "inline int f() { return 1; }\n__global__ void k(int *p) { *p = f(); }\n");
    expect_fix_in_both("Make 'f'", "template <class T, bool = (1 > 0)>\n" BOTH "T f(T v) { return v; }\n"
                                   "__global__ void k(int *p) { *p = f(*p); }\n");
    expect_fix_in_both("Make 'f'", "#define RESULT(type) type\n" BOTH "RESULT(int) f() { return 1; }\n"
                                   "__global__ void k(int *p) { *p = f(); }\n");
    expect_fix(RELAXED, "Make 'f'",
               "namespace n { template <class T> concept small = sizeof(T) < 9; }\n"
               "template <class T> requires n::small<T> && (sizeof(T) > 1) " BOTH "T f(T v) { return v; }\n"
               "__global__ void k(int *p) { *p = f(*p); }\n");
    expect_no_failures();
}

static void test_members_gain_a_side(void **state) {
    (void)state;
    expect_fix_in_both("Make 'S::get'", "template <class T> struct S { T v; " BOTH "T get() const; };\n"
                                        "template <class T> " BOTH "T S<T>::get() const { return v; }\n"
                                        "__global__ void k(S<int> s, int *p) { *p = s.get(); }\n");
    expect_fix_in_both("Make 'S::S'", "struct S { int v; " BOTH "explicit S(int n) : v(n) {} };\n"
                                      "__global__ void k(int *p) { S s(1); *p = s.v; }\n");
    expect_fix_in_both("Make 'S::~S'",
                       "struct S { int *p; " BOTH "~S() { *p = 0; } };\n__global__ void k(int *p) { S s{p}; }\n");
    expect_fix_in_both("Make 'operator+'", "struct S { int v; " BOTH "friend S operator+(S a, S) { return a; } };\n"
                                           "__global__ void k(S *p) { *p = p[1] + p[2]; }\n");
    expect_fix_in_both("Make 'S::operator int'", "struct S { " BOTH "operator int() const { return 1; } };\n"
                                                 "__global__ void k(S s, int *p) { *p = s; }\n");
    expect_fix_in_both("Make 'B::f' and 'D::f'", "struct B { " BOTH "virtual int f() const = 0; };\n"
                                                 "struct D : B { " BOTH "int f() const override { return 1; } };\n"
                                                 "__global__ void k(const B *b, int *p) { *p = b->f(); }\n");
    expect_no_failures();
}

static void test_calls_that_nobody_wrote_are_mended(void **state) {
    (void)state;
    expect_fix(NVCC, "Make 'Row::begin' and 'Row::end'",
               "struct Row { int *p; " BOTH "int *begin() { return p; } " BOTH "int *end() { return p + 1; } };\n"
               "__global__ void k(Row row) { for (int &cell : row) cell = 1; }\n");
    expect_fix(NVCC, "Make 'Part::Part'",
               "struct Part { int n; " BOTH "Part() : n(1) {} };\nstruct Whole { Part part; };\n"
               "__global__ void k(int *p) { Whole whole; *p = whole.part.n; }\n");
    expect_fix_in_both("Make 'f' and 'Part::Part'",
                       "struct Part { int n; " BOTH "Part() : n(1) {} };\nstruct Whole { Part part; };\n" BOTH
                       "int f() { Whole whole; return whole.part.n; }\n__global__ void k(int *p) { *p = f(); }\n");
    expect_fix_in_both("Make 'f'", BOTH "int f() { return 1; }\n__device__ int g(int n = f()) { return n; }\n"
                                        "__global__ void k(int *p) { *p = g(); }\n");
    expect_fix_in_both("Make 'f'", BOTH "int f() { return 1; }\n__global__ void k(int (**p)()) { *p = f; }\n");
    expect_no_failures();
}

static void test_hazards_have_fixes_too(void **state) {
    (void)state;
    expect_fix(NVCC, "Make 'Op::operator()'",
               "struct Op { {{__host__ }}__device__ int operator()() const { return 1; } };\n"
               "template <class F> int apply(F f) { return f(); }\nint go() { return apply(Op{}); }\n");
    expect_fix(RELAXED, "Make 'f'",
               BOTH "int f() { return 1; }\nconstexpr int g(int n) { return n ? f() : 0; }\n"
                    "__global__ void k(int *p) { *p = g(*p); }\n");
    expect_fix_in_both("Silence", "struct S { long double v; };\n{{// xspaced: ignore long-double-crosses-boundary\n}}"
                                  "__global__ void k(S *s) {}\n");
    expect_no_failures();
}

static void test_the_whole_chain_changes(void **state) {
    (void)state;
    expect_fix_in_both("Make 'top' and 3 more functions",
                       "int unrelated() { return 0; }\n" BOTH "int leaf() { return 1; }\n" BOTH
                       "int left() { return leaf(); }\n"
                       "template <class T> " BOTH "T right(T v) { return v + leaf(); }\n" BOTH
                       "int top() { return left() + right(1) + [] { return leaf(); }(); }\n"
                       "__global__ void k(int *p) { *p = top(); }\n");
    expect_fix_in_both("Make 'f' and 'g'",
                       "{{__host__ }}__device__ int g() { return 1; }\n"
                       "{{__host__ }}__device__ int f() { return g(); }\nint h() { return f(); }\n");
    expect_fix(HIP, "Make 'f' and 'leaf'",
               BOTH "int leaf() { return 1; }\nconstexpr int middle(int n) { return n ? leaf() : 0; }\n" BOTH
                    "int f(int n) { return middle(n); }\n__global__ void k(int *p) { *p = f(*p); }\n");
    expect_fix_in_both("Make 'f' __host__",
                       "#include <cmath>\n#include <cstdio>\n" BOTH
                       "float f(float v) { printf(\"!\"); return sqrtf(v) + std::exp(v) + sin(1.0); }\n"
                       "__global__ void k(float *p) { *p = f(*p); }\n");
    expect_fix_in_both("Make 'f' __host__",
                       "#include <algorithm>\n#include <cassert>\n#include <cmath>\n#include <cstring>\n" BOTH
                       "float f(float v) { int n; memcpy(&n, &v, 4); assert(n); return fminf(v, 1) + std::pow(v, 2) + "
                       "std::abs(v) + std::isnan(v) + abs(n); }\n"
                       "__global__ void k(float *p) { *p = f(*p); }\n");
    expect_fix(NVCC, "Make 'call' and 2 more",
               "struct A { " BOTH "int operator()() { return 1; } };\nstruct B { " BOTH
               "int operator()() { return 2; } };\n"
               "template <class F> " BOTH "int call(F f) { return f(); }\n"
               "int on_host() { return call(B{}); }\n__global__ void k(int *p) { *p = call(A{}); }\n");
    expect_no_failures();
}

static void test_a_fix_reaches_into_headers(void **state) {
    (void)state;
    const char *header = BOTH "inline int leaf() { return 1; }\n" BOTH "int f();\n";
    const char *text = INCLUDE_HEADER BOTH "int f() { return leaf(); }\n__global__ void k(int *p) { *p = f(); }\n";
    expect_fix_with_header(NVCC, "Make 'f' and 'leaf'", header, text);
    expect_fix_with_header(HIP, "Make 'f' and 'leaf'", header, text);
    expect_no_failures();
}

static void test_no_side_is_added_where_the_body_cannot_follow(void **state) {
    (void)state;
    static const char *const host_bound[] = {
        "int f();\n",
        "int total;\nint f() { return total; }\n",
        "int f() { throw 1; }\n",
        "int f(), g();\nint f() { return 1; }\n",
        "#include <stdlib.h>\nint g() { return rand(); }\nint f() { return g(); }\n",
        "int elsewhere();\nint f() { return elsewhere(); }\n",
        "__global__ void other() {}\nint f() { other<<<1, 1>>>(); return 1; }\n",
        "int f() { asm(\"pause\"); return 1; }\n",
        "int g() { return 1; }\nint f() { static int once = g(); return once; }\n",
        "#define DEFINE(name) int name##_(); int f() { return 1; }\nDEFINE(x)\n",
    };
    for (size_t index = 0; index < COUNT_OF(host_bound); index++)
        expect_no_fix_in_both("Make", spliced("__global__ void k(int *p) { *p = f(); }\n", 0, 0, host_bound[index]));
    expect_no_fix_in_both("Make", "__device__ int f() { return threadIdx.x; }\nint g() { return f(); }\n");
    expect_no_fix_in_both("Make", "__device__ void f() { __syncthreads(); }\nvoid g() { f(); }\n");
    expect_no_fix_in_both("Make 'f' __device__",
                          "int f() { return 1; }\nint g() { return f(); }\n__global__ void k(int *p) { *p = f(); }\n");
    expect_no_failures();
}

static void test_a_lambda_is_annotated(void **state) {
    (void)state;
    const char *title = "Make the lambda __device__";
    expect_fix(NVCC, title, RUN "void go(int *p) { run<<<1, 1>>>([=]{{ __device__ }}(int i) { p[i] = 1; }); }\n");
    expect_fix(NVCC, title,
               RUN "void go(int *p) { run<<<1, 1>>>([{{&=>=}}]{{ __device__}} (int i) { p[i] = 1; }); }\n");
    expect_fix(NVCC, title, RUN "void go(int *p) { run<<<1, 1>>>([p]{{ __device__ }}(auto i) { p[i] = 1; }); }\n");
    expect_fix(RELAXED, title,
               RUN "void go(int *p) { run<<<1, 1>>>([p]{{ __device__ }}<class T>(T i) { p[i] = 1; }); }\n");
    expect_fix(
        NVCC, title,
        RUN
        "struct S { int *p; void go() { run<<<1, 1>>>([={{, *this}}]{{ __device__ }}(int i) { p[i] = 1; }); } };\n");
    expect_fix(NVCC, "and what it calls",
               RUN BOTH
               "int f() { return 1; }\nvoid go(int *p) { run<<<1, 1>>>([=]{{ __device__ }}(int) { *p = f(); }); }\n");
    expect_fix(
        NVCC, "Make the lambda __host__ __device__",
        RUN
        "void go(int *p) { auto f = [=]{{ __host__ __device__ }}(int i) { p[i] = 1; }; f(0); run<<<1, 1>>>(f); }\n");
    expect_fix(HIP, "__host__ __device__",
               "int go() { auto f = [] {{__host__ }}__device__(int i) { return i; }; return f(1); }\n");
    expect_no_failures();
}

static void test_no_lambda_is_annotated_against_a_restriction(void **state) {
    (void)state;
    static const char *const programs[] = {
        RUN "struct S { S(int *p) { run<<<1, 1>>>([=](int i) { p[i] = 1; }); } };\n",
        RUN "class S { void go(int *p); };\nvoid S::go(int *p) { run<<<1, 1>>>([=](int i) { p[i] = 1; }); }\n",
        RUN "auto go(int *p) { run<<<1, 1>>>([=](int i) { p[i] = 1; }); return 1; }\n",
        RUN "void go(int n) { run<<<1, 1>>>([&](int i) { n += i; }); }\n",
        RUN "int elsewhere();\nvoid go(int *p) { run<<<1, 1>>>([=](int i) { p[i] = elsewhere(); }); }\n",
        RUN "void go(int *p) { auto f = [=](auto i) { p[i] = 1; }; f(0); run<<<1, 1>>>(f); }\n",
    };
    for (size_t index = 0; index < COUNT_OF(programs); index++) expect_no_fix(NVCC, "Make", programs[index]);
    expect_no_fix((struct compiler){"nvcc", false}, "Make", RUN "void go() { run<<<1, 1>>>([](int) {}); }\n");
    expect_no_failures();
}

static void test_captures_become_copies(void **state) {
    (void)state;
    static const char *const lists[] = {"{{&=>=}}",    "{{&, n=>=}}",           "{{=, &n=>=}}",
                                        "p, {{&=>}}n", "{{&=>=}}, m = (n + 1)", "{{&=>}}p, {{&=>}}n"};
    for (size_t index = 0; index < COUNT_OF(lists); index++)
        expect_fix_in_both(
            "Capture by value",
            arena_format(&scratch_arena,
                         RUN "void go(int *p, int n) { run<<<1, 1>>>([%s] __device__(int i) { p[i] = %s; }); }\n",
                         lists[index], contains(lists[index], "m =") ? "m" : "n"));
    expect_no_fix_in_both("Capture", RUN "void go(int n) { run<<<1, 1>>>([&] __device__(int) { n++; }); }\n");
    expect_no_fix_in_both("Capture", RUN "struct C { int n; __device__ void add() { n++; } };\n"
                                         "void go(C c) { run<<<1, 1>>>([&] __device__(int) { c.add(); }); }\n");
    expect_no_failures();
}

static const char *in_member(const char *members, const char *lambda) {
    return arena_format(&scratch_arena,
                        RUN "struct S { int n; %s void go(int *p); };\nvoid S::go(int *p) { run<<<1, 1>>>(%s); }\n",
                        members, lambda);
}

static void test_this_becomes_a_copy(void **state) {
    (void)state;
    expect_fix_in_both("with [=, *this]", in_member("", "[={{, *this}}] __device__(int i) { p[i] = n; }"));
    expect_fix_in_both("with [p, *this]", in_member("", "[{{this, p=>p, *this}}] __device__(int i) { p[i] = n; }"));
    expect_fix_in_both("with [=, *this]", in_member("", "[{{&=>=, *this}}] __device__(int i) { p[i] = n; }"));
    expect_fix_in_both("*this", in_member("__device__ int get() const { return n; }",
                                          "[={{, *this}}] __device__(int i) { p[i] = get(); }"));
    expect_no_fix_in_both("*this", in_member("", "[=] __device__(int i) { n = i; }"));
    expect_no_fix_in_both("*this", in_member("", "[=] __device__(int i) { this->n = i; }"));
    expect_no_fix_in_both("*this",
                          in_member("__device__ int get() { return n; }", "[=] __device__(int i) { p[i] = get(); }"));
    expect_no_fix(NVCC, "*this",
                  spliced(in_member("std::unique_ptr<int> owned;", "[=] __device__(int i) { p[i] = n; }"), 0, 0,
                          "#include <memory>\n"));
    expect_no_failures();
}

/* Which header it needs depends on the toolkit's version. */
static void expect_libcudacxx_call(const char *statement) {
    const char *text = arena_format(
        &scratch_arena, "#include <algorithm>\n#include <numeric>\n__global__ void k(int *p) { %s }\n", statement);
    const struct report *report = analyse_text(NVCC_TOOLKIT, text);
    const struct fix *fix = fix_titled(report, "Use cuda::std::");
    if (fix) text = applied(report, fix, scratch_path("main.cu"), text);
    report = analyse_text(NVCC_TOOLKIT, text);
    if (!fix || report->findings.count) add_failure("not mended", NVCC_TOOLKIT, text, report);
    record_program(NVCC_TOOLKIT.command, "clean", text);
}

static void test_the_library_moves_to_libcudacxx(void **state) {
    (void)state;
    expect_libcudacxx_call("*p = std::max(p[1], p[2]);");
    expect_libcudacxx_call("*p = std::min(p[1], p[2]);");
    expect_libcudacxx_call("std::swap(p[0], p[1]);");
    expect_libcudacxx_call("*p = std::gcd(p[1], p[2]);");
    expect_libcudacxx_call("*p = std::accumulate(p, p + 4, 0);");
    expect_fix(NVCC_TOOLKIT, "Use cuda::std::numeric_limits",
               "#include <limits> // for max\r\n{{#include <cuda/std/limits>\r\n}}"
               "__global__ void k(int *p) { *p = ::{{cuda::}}std::numeric_limits<int>::max(); }\r\n");
    expect_fix(NVCC_TOOLKIT, "Use cuda::std::numeric_limits",
               "#include <limits>\n{{#include <cuda/std/limits>\n}}namespace at { namespace cuda {\n"
               "__global__ void k(int *p) { *p = {{::cuda::}}std::numeric_limits<int>::max(); }\n} }\n");
    expect_fix(NVCC_TOOLKIT, "Use cuda::std::numeric_limits",
               "#include <limits> /* for max,\n and min */\n{{#include <cuda/std/limits>\n}}"
               "#if 0\n#include <cuda/std/limits>\n#endif\n"
               "__global__ void k(int *p) { *p = {{cuda::}}std::numeric_limits<int>::max(); }\n#include <cstdio>\n");
    expect_fix(NVCC_TOOLKIT, "Use cuda::std::array",
               "#include <array>\n{{#include <cuda/std/array>\n}}__global__ void k({{cuda::}}std::array<int, 2> a, int "
               "*p) { *p = a[0] + {{cuda::}}std::get<1>(a); }\n");
    expect_fix(RELAXED_TOOLKIT, "Use cuda::std::complex",
               "#include <complex>\n{{#include <cuda/std/complex>\n}}using sample = {{cuda::}}std::complex<double>;\n"
               "__global__ void k(const sample *in, sample *out) { *out = 2.0 * *in; }\n"
               "double size({{cuda::}}std::complex<double> z) { return {{cuda::}}std::abs(z); }\n");
    expect_no_failures();
}

static void test_a_half_cast_becomes_its_intrinsic(void **state) {
    (void)state;
    static const char *const statements[] = {
        "*f = {{static_cast<float>=>__half2float}}(*h);",
        "*h = {{__half=>__float2half}}(*f);",
        "*f = {{(float)=>__half2float(}}h[1]{{)}}*2;",
        "*f = {{(float) =>__half2float(}}*h{{)}};",
        "*f = {{(float)=>__half2float(}}s->h{{)}};",
        "*f = {{static_cast<int>=>__half2int_rz}}(*h);",
        "*h = {{(half)=>__float2half(}}1e-3f{{)}};",
        "*h = {{(half)=>__float2half(}}-.5f{{)}};",
        "*h = {{(half)=>__float2half(}}0x1p-3f{{)}};",
        "*h = {{(half)=>__float2half(}}1'000.5e+1f{{)}};",
        "*h = {{(half)=>__float2half(}}ONE{{)}};",
        "*h = {{(half)=>__float2half(}}(*f + 1){{)}};",
        "*f = {{(float) /* exact */ =>__half2float(/* exact */ }}s-> /* the first */ h{{)}};",
        "*f = (double){{__half2float(}}*h{{)}} / 3;",
        "*f = static_cast<long>({{__half2ll_rz(}}*h{{)}});",
    };
    const char *format = "#include <cuda_fp16.h>\n#define ONE (0.5f + 0.5f)\nstruct S { __half h; };\n";
    for (size_t index = 0; index < COUNT_OF(statements); index++)
        expect_fix(NO_HALF_CONVERSIONS, "Use __",
                   arena_format(&scratch_arena, "%s__global__ void k(__half *h, float *f, S *s) { %s }\n", format,
                                statements[index]));
    expect_no_fix(NO_HALF_CONVERSIONS, "Use",
                  "#include <cuda_fp16.h>\n#define SCALED(h, by) ((float)(h) * by)\n"
                  "__global__ void k(__half *h, float *f) { *f = SCALED(*h, 2); }\n");
    expect_no_fix(
        NO_HALF_CONVERSIONS, "Use",
        "#include <cuda_fp16.h>\ntemplate <class T> __device__ float wide(T v) { return static_cast<float>(v); }\n"
        "__global__ void k(__half *h, float *f) { *f = wide(*h) + wide(1); }\n");
    expect_no_fix(NO_HALF_CONVERSIONS, "Use",
                  "#include <cuda_fp16.h>\n#define SUM h[0] + 1\n"
                  "__global__ void k(__half *h, float *f) { *f = (float)SUM; }\n");
    expect_no_fix(NO_HALF_CONVERSIONS, "Use",
                  "#include <cuda_fp16.h>\n__global__ void k(__half *h, int n) { *h = (half)(float)-n; }\n");
    expect_no_failures();
}

static void test_a_conversion_in_a_template_suits_every_instantiation(void **state) {
    (void)state;
    static const char *const dependent[] = {
        "template <class T> __device__ float f(T a, T b) { float x = (float)a; return x + (float)b; }\n",
        "template <class T> struct W { T v; __device__ float get() { float x = float(v); return x + float(v); } };\n"
        "template <class T> __device__ float f(T a, T) { return W<T>{a}.get(); }\n",
        "template <class T> __device__ float f(T a, T b) { float x = (float)a; return [&] { return (float)b; }(); }\n",
        "template <class T> __device__ float f(T a, T) { T v = (T)1.0f; T w = (T)2.0f; return 0; }\n",
        "__device__ float f(__half a, __half) {\n"
        "  auto wide = [](auto v) { float x = (float)v; return x + (float)v; }; return wide(a) + wide(1.0); }\n"
        "__device__ float f(double, double) { return 0; }\n",
    };
    for (size_t index = 0; index < COUNT_OF(dependent); index++)
        expect_no_fix(NO_HALF_CONVERSIONS, "Use",
                      arena_format(&scratch_arena,
                                   "#include <cuda_fp16.h>\n%s"
                                   "__global__ void k(__half *h, float *p) { *p = f(*h, *h) + f(1.0, 2.0); }\n",
                                   dependent[index]));
    expect_fix(
        NO_HALF_CONVERSIONS, "Use __half2float",
        "#include <cuda_fp16.h>\n"
        "template <int N> __global__ void k(__half *h, float *f) { *f = {{(float)=>__half2float(}}*h{{)}} * N; }\n"
        "void go() { k<1><<<1, 1>>>(0, 0); k<2><<<1, 1>>>(0, 0); }\n");
    expect_no_failures();
}

static void test_long_double_becomes_double(void **state) {
    (void)state;
    const char *title = "Change long double to double";
    expect_fix_in_both(title,
                       "struct S { long n; {{long =>}}double v; };\n__global__ void k(S s, long *p) { *p = s.n; }\n");
    expect_fix_in_both(title, "__global__ void k(long n, {{long =>}}double v, double *p) { *p = v + n; }\n");
    expect_fix(NVCC, title, "__global__ void k(double *p) { {{long =>}}double v = *p; *p = v * v; }\n");
    expect_no_fix_in_both(title, "__global__ void k(long double *p) {}\nvoid go(long double *p) { k<<<1, 1>>>(p); }\n");
    expect_no_failures();
}

static void test_the_devices_copy(void **state) {
    (void)state;
#define ADD "__global__ void add(int *sum) { *sum += 1; }\n"
    expect_fix(NVCC, "Pass the device's copy, copy",
               ADD "void run() { int sum = 0, *copy; cudaMalloc(&copy, 4);\n"
                   "  cudaMemcpy(copy, &sum, 4, cudaMemcpyHostToDevice); add<<<1, 1>>>({{&sum=>copy}}); }");
    expect_fix(NVCC, "Pass the device's copy, copy",
               ADD "void run() { int *sums = new int[2], *copy; cudaMalloc(&copy, 8); add<<<1, 1>>>({{sums=>copy}});\n"
                   "  cudaMemcpy(sums, copy, 8, cudaMemcpyDeviceToHost); }");
    expect_no_fix(NVCC, "device's copy",
                  ADD "void run() { int sum = 0; { int *copy; cudaMalloc(&copy, 4);\n"
                      "  cudaMemcpy(copy, &sum, 4, cudaMemcpyHostToDevice); } add<<<1, 1>>>(&sum); }");
    expect_no_fix(NVCC, "device's copy",
                  ADD "void run() { int sums[2]{}, *copy; cudaMalloc(&copy, 8);\n"
                      "  cudaMemcpy(copy, sums, 8, cudaMemcpyHostToDevice); add<<<1, 1>>>(sums + 1); }");
    expect_no_fix(NVCC, "device's copy",
                  ADD "void run() { int sum = 0; void *copy; cudaMalloc(&copy, 4);\n"
                      "  cudaMemcpy(copy, &sum, 4, cudaMemcpyHostToDevice); add<<<1, 1>>>(&sum); }");
    expect_no_failures();
}

#define PROJECT_MACROS                                                                                                 \
    "#define IMPL_FUNCTION __host__ __device__\n#define FUNCTION IMPL_FUNCTION\n#define INLINE_FUNCTION inline "       \
    "IMPL_FUNCTION\n"                                                                                                  \
    "#define LAMBDA [=] __host__ __device__\n#define CLASS_LAMBDA [ =, *this ] __host__ __device__\n"

static void test_a_fix_uses_the_projects_own_macro(void **state) {
    (void)state;
    expect_fix_in_both("Make 'f' FUNCTION",
                       PROJECT_MACROS "{{FUNCTION }}int f() { return 1; }\n__global__ void k() { f(); }\n");
    expect_fix_in_both("INLINE_FUNCTION", PROJECT_MACROS
                       "{{inline =>INLINE_FUNCTION }}int f() { return 1; }\n__global__ void k() { f(); }\n");
    expect_fix_in_both("FUNCTION",
                       PROJECT_MACROS "{{__device__ =>FUNCTION }}int f() { return 1; }\nint g() { return f(); }\n");
    expect_fix(NVCC, "LAMBDA",
               PROJECT_MACROS RUN "void go(int *p) { run<<<1, 1>>>({{[=]=>LAMBDA}}(int i) { p[i] = 1; }); }\n");
    expect_fix(NVCC, "with CLASS_LAMBDA",
               PROJECT_MACROS RUN "struct S { int *p; void go() { run<<<1, 1>>>({{LAMBDA=>CLASS_LAMBDA}}(int i) { p[i] "
                                  "= 1; }); } };\nvoid use(S s) { s.go(); }\n");
    expect_no_fix(NVCC, "__device__", PROJECT_MACROS "int f() { return 1; }\n__global__ void k() { f(); }\n");
    /* It comes too late. */
    expect_fix(NVCC, "__host__ __device__",
               "{{__host__ __device__ }}int f() { return 1; }\n" PROJECT_MACROS "__global__ void k() { f(); }\n");
    expect_no_failures();
}

static void test_a_launched_function_becomes_a_kernel(void **state) {
    (void)state;
    expect_fix_in_both("__global__", "{{__global__ }}void f(int *p) { *p = 1; }\nvoid g(int *p) { f<<<1, 1>>>(p); }\n");
    expect_fix(NVCC, "__global__",
               "static {{__device__ =>__global__ }}void f(int *p) { *p = threadIdx.x; }\nvoid g(int *p) { f<<<1, "
               "1>>>(p); }\n");
    expect_fix_in_both("__global__", "{{__device__ }}int lane() { return __popc(threadIdx.x); }\n"
                                     "template <int N> {{__global__ }}void f(int *p) { *p = lane(); }\n"
                                     "void g(int *p) { f<1><<<1, 1>>>(p); }\n");
    expect_no_fix_in_both("__global__", "int f() { return 1; }\nvoid g() { f<<<1, 1>>>(); }\n");
    expect_no_fix_in_both("__global__", "void f() {}\nvoid g() { f<<<1, 1>>>(); f(); }\n");
    expect_no_failures();
}

static void test_a_function_that_calls_intrinsics_moves_to_the_device(void **state) {
    (void)state;
    expect_fix_in_both("Make 'halve' __device__", "{{__device__ }}float halve(float x) { return __fdividef(x, 2); }\n"
                                                  "__global__ void k(float *p) { *p = halve(*p); }\n");
    expect_no_fix_in_both("__host__", "float halve(float x) { return __fdividef(x, 2); }\n"
                                      "__global__ void k(float *p) { *p = halve(*p); }\n");
    expect_fix_in_both(
        "Make 'top' __device__, with what it calls",
        "{{__device__ }}int lane() { return threadIdx.x; }\n" BOTH "int one() { return 1; }\n"
        "{{__device__ }}int top() { return lane() + one(); }\n__global__ void k(int *p) { *p = top(); }\n");
    expect_fix(NVCC, "Make 'f' __device__",
               "{{__device__ }}int f() { int n; asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(n)); return n; }\n"
               "__global__ void k(int *p) { *p = f(); }\n");
    expect_fix(NVCC, "Make 'f' __host__ __device__",
               BOTH
               "int f() {\n  int n = 0;\n#ifdef __CUDA_ARCH__\n  asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(n));\n#endif\n"
               "  return n;\n}\n__global__ void k(int *p) { *p = f(); }\n");
    expect_fix_in_both("Make 'f' __host__ __device__",
                       "__device__ const float gain = 2;\n" BOTH "float f(float v) { return gain * v; }\n"
                       "__global__ void k(float *p) { *p = f(*p); }\n");
    expect_fix_in_both("Make 'unused' __device__", "{{__device__ }}inline void unused() { __syncthreads(); }\n");
    expect_no_fix_in_both("Make",
                          "__device__ int one() { return 1; }\nvoid exported(int *p) { p[threadIdx.x] = one(); }\n");
    expect_no_fix_in_both("Make", "void exported() { __syncthreads(); }\n");
    expect_no_failures();
}

static void test_a_declaration_gets_the_specifiers_of_another(void **state) {
    (void)state;
    expect_fix_in_both("__global__ in both", "static __global__ void f(int *);\nvoid g() { f<<<1, 1>>>(0); }\n"
                                             "static {{__global__ }}void f(int *p) { *p = threadIdx.x; }\n");
    expect_fix_in_both("__global__ in both", "{{__global__ }}void f(int *);\n__global__ void f(int *p) { *p = 1; }\n");
    expect_fix_in_both("'f' __device__", "__device__ int f();\n__global__ void k(int *p) { *p = f(); }\n"
                                         "{{__device__ }}int f() { __syncthreads(); return 1; }\n");
    expect_fix(NVCC, "__host__ __device__ in every",
               "{{__host__ }}__device__ int f();\n" BOTH "int f() { return 1; }\nint g() { return f(); }\n");
    expect_fix(HIP, "__host__ __device__ in both", "__host__ __device__ int f();\n" BOTH "int f() { return 1; }\n");
    expect_fix_in_both("Make 'D::f' __device__, as 'B::f' is",
                       "struct B { __device__ virtual int f() = 0; };\n"
                       "struct D : B { {{__device__ }}int f() override { return 1; } };\n");
    expect_fix_in_both("Make 'B::f' __device__, as 'D::f' is",
                       "struct B { {{__device__ }}virtual int f() = 0; };\n"
                       "struct D : B { __device__ int f() override { return 1; } };\n");
    expect_no_fix(NVCC, "Make 'one'",
                  "__device__ int one() { return 1; }\nstruct B { __device__ virtual int f() = 0; };\n"
                  "struct D : B { int f() override { return one(); } };\n");
    expect_fix(HIP, "__device__ in both",
               "struct S { __device__ int f(); };\n{{__device__ }}int S::f() { return 1; }\n");
    expect_no_failures();
}

static void test_a_table_moves_to_constant_memory(void **state) {
    (void)state;
    expect_fix_in_both("__constant__",
                       "{{__constant__ }}int weights[] = {1, 2};\n__global__ void k(int *p) { *p = weights[*p]; }\n");
    expect_fix(
        NVCC, "__constant__",
        "{{__constant__ }}static const int weights[] = {1, 2};\n__global__ void k(int *p) { *p = weights[*p]; }\n");
    expect_no_fix_in_both(
        "__constant__",
        "int weights[] = {1, 2};\n__global__ void k(int *p) { *p = weights[*p]; }\nint g() { return weights[0]; }\n");
    expect_no_fix_in_both("__constant__",
                          "int weights[20000] = {1, 2};\n__global__ void k(int *p) { *p = weights[*p]; }\n");
    expect_no_failures();
}

static void test_a_call_is_guarded_by_pass(void **state) {
    (void)state;
    expect_fix(NVCC, "only on the host",
               "void note();\n__host__ __device__ void f() {\n{{#ifndef __CUDA_ARCH__\n}}  note();{{\n#endif}}\n}\n");
    expect_fix(
        HIP, "only on the host",
        "void note();\n__host__ __device__ void f() {\n{{#ifndef __HIP_DEVICE_COMPILE__\n}}  note();{{\n#endif}}\n}\n");
    expect_fix(NVCC, "only on the device",
               "__host__ __device__ void f() {\n{{#ifdef __CUDA_ARCH__\n}}  __syncthreads(); // all{{\n#endif}}\n}\n");
    expect_no_fix(NVCC, "only on",
                  "void note();\n__host__ __device__ void f(int n) {\n  if (n)\n    note();\n  n++;\n}\n");
    expect_fix(NVCC, "only on the host",
               "void note();\n__host__ __device__ void f() {\n{{#ifndef __CUDA_ARCH__\n}}"
               "  note(); /* one\n  two */{{\n#endif}}\n}\n");
    expect_no_fix(
        NVCC, "only on",
        "#define RUN(code) code\nvoid note();\n__host__ __device__ void f() {\n  RUN({\n  note();\n  })\n}\n");
    expect_no_fix(NVCC, "only on", "int top();\n__host__ __device__ int f() {\n  return top();\n}\n");
    expect_no_failures();
}

/* The first fix of every finding has these words and this safety, and an unsafe one says what else it changes. */
static void expect_safety(struct compiler compiler, enum fix_safety safety, const char *title, const char *text) {
    const struct report *report = analyse_text(compiler, text);
    if (!report->findings.count) add_failure("expected a fault", compiler, text, report);
    array_each (finding, &report->findings) {
        const struct fix *fix = finding->fixes.items;
        if (!fix || fix->safety != safety || !contains(fix->title, title))
            add_failure(fix ? fix->title : title, compiler, text, report);
    }
}

#define CALLS_F "__global__ void k(int *p) { *p = f(*p); }\n"

static void test_specifiers_are_safe_where_no_side_is_lost(void **state) {
    (void)state;
    const struct compiler both[] = {NVCC, HIP};
    for (const struct compiler *each = both; each != both + COUNT_OF(both); each++) {
        expect_safety(*each, FIX_SAFE_IN_GPU_CODE, "'f' __host__ __device__", "int f(int n) { return n; }\n" CALLS_F);
        expect_safety(*each, FIX_SAFE, "'f' FUNCTION", PROJECT_MACROS "int f(int n) { return n; }\n" CALLS_F);
        expect_safety(*each, FIX_SAFE_IN_GPU_CODE, "'f' __device__",
                      "__device__ int g() { return 1; }\nint f(int n) { return n + g(); }\n" CALLS_F);
        expect_safety(
            *each, FIX_SAFE_IN_GPU_CODE, "'f' __global__",
            "__device__ int g() { return 1; }\nvoid f(int *p) { *p = g(); }\nvoid go() { f<<<1, 1>>>(0); }\n");
        expect_safety(*each, FIX_UNSAFE, "other files can no longer call it",
                      "void f(int *p) { *p = 1; }\nvoid go() { f<<<1, 1>>>(0); }\n");
        expect_safety(*each, FIX_UNSAFE, "can no longer use it",
                      "int table[] = {1, 2};\n__global__ void k(int *p) { *p = table[*p]; }\n");
    }
    expect_safety(NVCC, FIX_SAFE_IN_GPU_CODE, "__constant__",
                  "static int table[] = {1, 2};\n__global__ void k(int *p) { *p = table[*p]; }\n");
    expect_safety(NVCC, FIX_SAFE_IN_GPU_CODE, "lambda",
                  RUN "void go(int *p) { run<<<1, 1>>>([=](int i) { *p = i; }); }\n");
    expect_safety(NVCC, FIX_SAFE_IN_GPU_CODE, "'f' __host__ __device__",
                  "#define FAST inline __host__ __device__\nint f(int n) { return n; }\n" CALLS_F);
    expect_safety((struct compiler){"nvcc -rdc=true", false}, FIX_UNSAFE, "in another file", "int f(int);\n" CALLS_F);
    expect_safety(HIP, FIX_UNSAFE, "may choose this overload",
                  "__device__ int f(double) { return 1; }\nint f(int *, int = 0) { return 2; }\n"
                  "__global__ void k(int *p) { *p = f(p) + f(*p); }\n");
    expect_no_failures();
}

static void test_a_change_of_behaviour_is_unsafe(void **state) {
    (void)state;
    expect_safety(NVCC, FIX_UNSAFE, "the device skips its work",
                  "void note();\n__host__ __device__ void f() {\n  note();\n}\n");
    expect_safety(NVCC, FIX_UNSAFE, "size and precision", "__global__ void k(long double v, double *p) { *p = 1; }\n");
    expect_safety(NVCC, FIX_UNSAFE, "works on copies",
                  RUN "void go(int *p) { run<<<1, 1>>>([&](int i) { *p = i; }); }\n");
    expect_safety(NVCC, FIX_UNSAFE, "a copy of the object", in_member("", "[=] __device__(int i) { p[i] = n; }"));
    expect_safety(NVCC_TOOLKIT, FIX_UNSAFE, "changes the type",
                  "#include <array>\n__global__ void k(std::array<int, 2> a, int *p) { *p = a[0]; }\n");
#define LARGEST(type) "std::numeric_limits<" type ">::max()"
    expect_safety(NVCC_TOOLKIT, FIX_SAFE_IN_GPU_CODE, "cuda::std",
                  "#include <limits>\n__global__ void k(int *p) { *p = " LARGEST("int") "; }\n");
    expect_safety(NVCC_TOOLKIT, FIX_UNSAFE, "specialisations",
                  "#include <limits>\ntemplate <class T> __global__ void k(T *p) { *p = " LARGEST(
                      "T") "; }\n"
                           "void go(int *p) { k<<<1, 1>>>(p); }\n");
    expect_safety(
        NVCC_TOOLKIT, FIX_UNSAFE, "HIP",
        "#include <limits>\n#ifdef __HIPCC__\n#endif\n__global__ void k(int *p) { *p = " LARGEST("int") "; }\n");
    expect_safety(NO_HALF_CONVERSIONS, FIX_SAFE, "__half2float",
                  "#include <cuda_fp16.h>\n__global__ void k(__half *h, float *f) { *f = (float)*h; }\n");
    expect_safety(NO_HALF_CONVERSIONS, FIX_UNSAFE, "another build",
                  "#include <cuda_fp16.h>\nusing real = __half;\n__global__ void k(real *h) { *h = (real)1.0f; }\n");
    expect_no_failures();
}

#define FILL "__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }\n"

static void test_a_wait_is_added_once_and_on_every_path(void **state) {
    (void)state;
    expect_fix(NVCC, "cudaDeviceSynchronize()",
               FILL "int run(int count) {\n"
                    "    int *cells, sum = 0;\n"
                    "    cudaMallocManaged(&cells, 128);\n"
                    "    for (int round = 0; round < 2; round++) {\n"
                    "        fill<<<1, 32>>>(cells);\n"
                    "    }\n"
                    "    {{cudaDeviceSynchronize();\n"
                    "    }}if (count < 0) { sum = 1; } else for (int at = 0; at < count; at++) { sum += cells[at]; }\n"
                    "    return sum;\n"
                    "}\n");
    expect_fix(NVCC, "cudaStreamSynchronize(work)",
               FILL "int run(cudaStream_t work) {\n"
                    "    int *cells; cudaMallocManaged(&cells, 128);\n"
                    "    fill<<<1, 32, 0, work>>>(cells); {{cudaStreamSynchronize(work); }}return *cells;\n"
                    "}\n");
}

static void test_a_launch_gets_its_functions_stream(void **state) {
    (void)state;
    static const char *const configurations[] = {"1, 32{{, 0, work}}", "dim3(1, 1), 32, 4{{, work}}",
                                                 "1, 32, 0, {{0=>work}}"};
    for (size_t index = 0; index < COUNT_OF(configurations); index++)
        expect_fix(NVCC, "Launch on work",
                   arena_format(&scratch_arena,
                                FILL "void run(int *cells, int *copy, cudaStream_t work) {\n"
                                     "    fill<<<%s>>>(cells);\n"
                                     "    cudaMemcpyAsync(copy, cells, 4, cudaMemcpyDeviceToHost, work);\n"
                                     "}\n",
                                configurations[index]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        subject_test(test_specifiers_are_safe_where_no_side_is_lost),
        subject_test(test_a_change_of_behaviour_is_unsafe),
        subject_test(test_a_conversion_in_a_template_suits_every_instantiation),
        subject_test(test_the_devices_copy),
        subject_test(test_a_declaration_gets_the_specifiers_of_another),
        subject_test(test_a_function_gains_a_side),
        subject_test(test_specifiers_go_where_the_grammar_wants_them),
        subject_test(test_members_gain_a_side),
        subject_test(test_calls_that_nobody_wrote_are_mended),
        subject_test(test_hazards_have_fixes_too),
        subject_test(test_the_whole_chain_changes),
        subject_test(test_a_fix_reaches_into_headers),
        subject_test(test_no_side_is_added_where_the_body_cannot_follow),
        subject_test(test_a_lambda_is_annotated),
        subject_test(test_no_lambda_is_annotated_against_a_restriction),
        subject_test(test_captures_become_copies),
        subject_test(test_this_becomes_a_copy),
        subject_test(test_the_library_moves_to_libcudacxx),
        subject_test(test_a_half_cast_becomes_its_intrinsic),
        subject_test(test_long_double_becomes_double),
        subject_test(test_a_fix_uses_the_projects_own_macro),
        subject_test(test_a_launched_function_becomes_a_kernel),
        subject_test(test_a_function_that_calls_intrinsics_moves_to_the_device),
        subject_test(test_a_table_moves_to_constant_memory),
        subject_test(test_a_call_is_guarded_by_pass),
        subject_test(test_a_wait_is_added_once_and_on_every_path),
        subject_test(test_a_launch_gets_its_functions_stream),
    };
    return exit_status(cmocka_run_group_tests(tests, NULL, NULL));
}
