/* Speed may not cost a finding: after each of a run of random edits and other events, the report of a long-lived
 * analyzer must equal that of a plain parse, whose rules run in a shuffled order. All of it is compared, as a worker
 * would send it. Usage: replay_test [EDITS [SEED [TEST]]], with that many edits for each compiler and each of its
 * seeds. */
#include "tests/analysis/subject.h"

#include "server/workers/wire.h"
#include "support/buffer.h"
#include "support/hash.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_CHOICES = 10, SEED_COUNT = 2 };
enum home { IN_MAIN, IN_HEADER };

static unsigned long edit_count = 24;
static uint64_t first_seed = 1, seed;

/* The files are a row of pieces, and an edit gives one piece another of its texts. */
static const struct piece {
    enum home home;
    const char *choices[MOST_CHOICES];
} pieces[] = {
    {IN_HEADER, {"#pragma once\n#define PARTS\n"}},
    {IN_HEADER, {"__host__ __device__", "", "__device__", "constexpr"}},
    {IN_HEADER, {" inline int from_header(int v) { return v; }\nstruct Record { "}},
    {IN_HEADER, {"double", "long double", "char"}},
    {IN_HEADER, {" wide; int count; };\ntemplate <class F> __host__ __device__ int apply(F f) { return "}},
    {IN_HEADER, {"f(1)", "0", "f(from_header(2))"}},
    {IN_HEADER, {"; }\n__device__ inline int in_header(int v) { return "}},
    {IN_HEADER, {"v", "from_header(v)", "apply([](int w) { return w; })", "v +"}},
    {IN_HEADER, {"; }\nint late(int);\n__global__ void header_kernel(int *out) { "}},
    {IN_HEADER,
     {"*out = 1;", "*out = late(1);", "*out = in_header(1);", "*out = from_header(2);", "*out = none;", "}"}},
    {IN_HEADER, {" }\n"}},

    {IN_MAIN, {"", "// A comment.\n", "#define EARLY 1\n"}},
    {IN_MAIN, {"#include \"common.h\"\n"}},
    {IN_MAIN,
     {"#include <stdint.h>\n", "", "typedef int number;\nconstexpr int limit = 4;\n#include <stdint.h>\n",
      "int early(int v) { return v; }\n__device__ int too_early() { return early(1); }\n#include <stdint.h>\n",
      "#include \"broken.h\"\n"}},
    {IN_MAIN, {"#ifndef WIDE\n", "#if 1\n", "#if !defined(PARTS)\n"}},
    {IN_MAIN, {"", "#include <stddef.h>\n", "#include \"missing.h\"\n", "#include <limits.h>\n", ""}},
    {IN_MAIN, {"#include \"parts.h\"\n#include \"again.h\"\n"}},
    {IN_MAIN, {"", "REGISTER;\n"}},
    {IN_MAIN, {"#undef SAVED\n#define SAVED __device__\n", "#pragma pop_macro(\"SAVED\")\n"}},
    {IN_MAIN, {"SAVED int saved() { return OPTIONAL; }\n#define SIDE "}},
    {IN_MAIN, {"__device__", "__host__ __device__", "", "__host__"}},
    {IN_MAIN, {"\nint on_host(int v) { return v; }\nint counter;\n__device__ int on_device(int v) { return v; }\n"}},
    {IN_MAIN, {"SIDE", "__device__", "", "__host__ __device__", "constexpr"}},
    {IN_MAIN, {" int helper(int v) { return "}},
    {IN_MAIN, {"v", "on_host(v)", "on_device(v)", "v + counter", "v +", "from_header(v)"}},
    {IN_MAIN, {"; }\n__host__ __device__ constexpr int lanes() {\n"}},
    {IN_MAIN,
     {"return 1;", "return 2;",
      "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)\nreturn 32;\n#else\nreturn 1;\n#endif"}},
    {IN_MAIN, {"\n}\nstruct Op { "}},
    {IN_MAIN, {"__device__", "__host__ __device__", ""}},
    {IN_MAIN, {" int operator()(int v) const { return "}},
    {IN_MAIN, {"v", "helper(v)", "on_host(v)", "lanes()"}},
    {IN_MAIN, {"; } };\ntemplate <class T> __device__ T twice(T v) { return "}},
    {IN_MAIN, {"v + v", "helper(v)", "on_host(v)", "apply(Op{})"}},
    {IN_MAIN, {"; }\n__device__ auto deduced(int v) { return "}},
    {IN_MAIN, {"v", "1.0f * v", "twice(v)"}},
    {IN_MAIN,
     {"; }\ntemplate <int N> __global__ void sized(int *out) { *out = N; }\n"
      "template <class F> __global__ void run(F f) { f(1); }\n#ifdef __NVCC__\n"
      "template <class F> void dispatch(F f) { if constexpr (__nv_is_extended_device_lambda_closure_type(F)) "
      "run<<<1, 1>>>(f); else f(1); }\n#else\n#define dispatch run<<<1, 1>>>\n#endif\n__global__ void kernel(int "
      "*out"}},
    {IN_MAIN, {"", ", Record record = {}"}},
    {IN_MAIN, {") {\n    "}},
    {IN_MAIN,
     {"*out = twice(1);", "*out = twice(1.0f);", "*out = helper(1);", "*out = apply(Op{});",
      "*out = twice(deduced(1));", "*out = apply([](int v) { return on_host(v); });", "*out = twice(", "",
      "*out = lanes();"}},
    {IN_MAIN, {"\n    "}},
    {IN_MAIN,
     {"", "out[1] = 2;", "out[1] = counter;", "on_host(1);", "/* nothing */", "twice(2);", "from_header(1);", "\n\n",
      "with_array(out);", "REGISTER;"}},
    {IN_MAIN,
     {"\n}\n__global__ void other_kernel(int *out) { *out = saved() + common(); }\nvoid launch(int *out) {\n    int "
      "bias = 1;\n    "}},
    {IN_MAIN, {"", "bias++;", "apply(Op{});", "on_device(1);", "auto first = [] __device__ { return 1; };"}},
    {IN_MAIN, {"\n    dispatch(", "\n    run<<<1, 1>>>("}},
    {IN_MAIN, {"[=] __device__", "[&] __device__", "[=]", "[=] __host__ __device__"}},
    {IN_MAIN, {" (int v) { return "}},
    {IN_MAIN, {"v + bias", "on_host(v)", "helper(bias)", "twice(v)"}},
    {IN_MAIN, {"; });\n    "}},
    {IN_MAIN, {"", "sized<lanes()><<<1, 1>>>(out);", "sized<sizeof(Record)><<<1, 1>>>(out);", "run<<<1, 1>>>(Op{});"}},
    {IN_MAIN, {"\n    kernel<<<1, 1>>>(out);\n}\ntemplate <class T> __global__ void scale(T *out) { "}},
    {IN_MAIN,
     {"*out = 1;", "*out = on_host(1);", "*out = twice(*out);", "static T kept; *out = kept;", "*out = (",
      "*out = in_header(1);"}},
    {IN_MAIN, {" }\ntemplate <class T> struct Box { T value; __host__ __device__ T get() const { return "}},
    {IN_MAIN, {"value", "on_host(value)", "helper(value)"}},
    {IN_MAIN,
     {"; } };\nvoid scale_ints(int *out) { scale<<<1, 1>>>(out); }\nvoid scale_floats(float *out) {\n"
      "    static int calls = on_host(0);\n    Box<float> box{1}, copy = box;\n"
      "    run<<<1, 1>>>([=] __device__(int v) { *out = twice(copy.get()) + "}},
    {IN_MAIN, {"v", "on_host(v)", "in_header(v)", "calls"}},
    {IN_MAIN, {"; });\n    "}},
    {IN_MAIN, {"", "scale<<<1, 1>>>(out);", "apply([](int v) { return on_device(v); });"}},
    {IN_MAIN,
     {"\n}\n#ifdef __NVCC__\n#define allocate cudaMalloc\n#else\n#define allocate (void)hipMalloc\n#endif\n"
      "struct Cells { int *first; };\nvoid prepare(Cells &cells) { "}},
    {IN_MAIN,
     {"allocate(&cells.first, 4);", "cells.first = new int;", "", "allocate(&cells.first, 4); *cells.first = 1;"}},
    {IN_MAIN, {" }\nvoid use_cells() {\n    Cells cells;\n    prepare(cells);\n    "}},
    {IN_MAIN,
     {"scale_ints(cells.first);", "*cells.first = 1;", "launch(cells.first);", "header_kernel<<<1, 1>>>(cells.first);",
      "run<<<1, 1>>>([=] __device__(int) { *cells.first = 1; });"}},
    {IN_MAIN, {"\n}\ntemplate <class T> __device__ T by_line(T v) { if constexpr (__LINE__ % 3 == 0) return "}},
    {IN_MAIN, {"v", "on_host(v)"}},
    {IN_MAIN, {"; else return v; }\n__global__ void last(int *out) { *out = by_line(1); }\nint late(int v) { return "}},
    {IN_MAIN, {"v", "on_device(v)", "none"}},
    {IN_MAIN, {"; }\n#endif\n"}},
};

static size_t random_below(size_t limit) {
    seed = hash_number(seed, 1);
    return seed % limit;
}

static size_t choice_count(const struct piece *piece) {
    size_t count = 1;
    while (count < MOST_CHOICES && piece->choices[count]) count++;
    return count;
}

struct typist {
    size_t chosen[COUNT_OF(pieces)], last_piece;
    const char *const *script; /* the texts of the first edits, up to a NULL */
};

static bool follow_script(struct typist *typist) {
    for (size_t index = 0; *typist->script && index < COUNT_OF(pieces); index++)
        for (size_t choice = 0; choice < choice_count(&pieces[index]); choice++)
            if (equals(pieces[index].choices[choice], *typist->script)) {
                typist->chosen[typist->last_piece = index] = choice;
                typist->script++;
                return true;
            }
    assert_null(*typist->script);
    return false;
}

/* Edits lean to the first choices, which are right: in a file full of errors little would be reused. And as in typing,
 * one often follows another in the same place. */
static enum home make_edit(struct typist *typist, bool only_in_header) {
    for (bool is_made = follow_script(typist); !is_made;) {
        size_t index = random_below(20) ? random_below(COUNT_OF(pieces)) : typist->last_piece;
        size_t choice = random_below(2) ? 0 : random_below(choice_count(&pieces[index]));
        is_made = choice != typist->chosen[index] && (!only_in_header || pieces[index].home == IN_HEADER);
        if (is_made) typist->chosen[typist->last_piece = index] = choice;
    }
    return pieces[typist->last_piece].home;
}

static const char *text_of(enum home home, const size_t *chosen) {
    struct buffer text = {0};
    for (size_t index = 0; index < COUNT_OF(pieces); index++)
        if (pieces[index].home == home) buffer_add_string(&text, pieces[index].choices[chosen[index]]);
    return buffer_finish(&text, &scratch_arena);
}

static void print_first_difference(const char *found, const char *plain) {
    size_t line = 0;
    for (size_t at = 0; found[at] == plain[at]; at++)
        if (found[at] == '\n') line = at + 1;
    fprintf(stderr, "found: %.*s\nplain: %.*s\n", (int)strcspn(found + line, "\n"), found + line,
            (int)strcspn(plain + line, "\n"), plain + line);
}

static int compare_strings(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

/* Only the order of the dependencies may differ. */
static struct text as_sent(const struct report *report) {
    struct report sorted = *report;
    if (sorted.dependencies.count)
        qsort((void *)sorted.dependencies.items, sorted.dependencies.count, sizeof(char *), compare_strings);
    struct buffer message = {0};
    wire_write_report(&message, &sorted);
    size_t length = message.length;
    return (struct text){buffer_finish(&message, &scratch_arena), length};
}

/* For what `report_text` leaves out, such as the summary. A line starts at each of the message's strings. */
static const char *as_lines(struct text message) {
    struct buffer lines = {0};
    for (size_t at = sizeof(struct wire_header); at < message.length; at++) {
        unsigned char byte = (unsigned char)message.bytes[at];
        if (isalpha(byte) && !message.bytes[at - 1] && at + 1 < message.length && message.bytes[at + 1])
            buffer_add_byte(&lines, '\n');
        if (byte)
            buffer_format(&lines, isprint(byte) ? "%c" : "<%d>", byte);
        else
            buffer_add_byte(&lines, '.');
    }
    return buffer_finish(&lines, &scratch_arena);
}

static bool is_plain_report(const struct report *report, struct analysis_request request) {
    test_options()->family_order_seed = (unsigned)seed | 1;
    const struct report *plain = analyse_plainly(request);
    test_options()->family_order_seed = 0;
    struct text found = as_sent(report), expected = as_sent(plain);
    if (text_equals(found, expected)) return true;
    if (equals(report_text(report), report_text(plain)))
        print_first_difference(as_lines(found), as_lines(expected));
    else
        print_first_difference(report_text(report), report_text(plain));
    return false;
}

/* clang rejects the array of variable length only once a kernel calls its function, but nvcc rejects it at once. */
static void write_common_header(const char *name, const char *specifiers) {
    scratch_write(name,
                  arena_format(&scratch_arena,
                               "#pragma once\nstruct Once {};\n%s inline int common() { return 1; }\n"
                               "#ifdef __NVCC__\n#define LENGTH 1\n#else\n#define LENGTH *n\n#endif\n"
                               "__host__ __device__ inline void with_array(int *n) { int a[LENGTH]; *n = *a; }\n"
                               "#define PASTE(a, b) a##b\n#define NAME(a, b) PASTE(a, b)\n"
                               "#define REGISTER int NAME(registered, __COUNTER__) = 0\nstatic REGISTER;\n"
                               "#define SAVED __device__\n#pragma push_macro(\"SAVED\")\n#undef SAVED\n"
                               "#define HAS(name) __has_include(name)\n#if HAS(\"optional.h\")\n"
                               "int optional();\n#define OPTIONAL optional()\n#else\n#define OPTIONAL 1\n#endif\n",
                               specifiers));
}

static void touch_header(const struct analysis_request *request) {
    (void)request;
    struct timespec time = {.tv_sec = 1000000000 + (time_t)random_below(1000000)};
    assert_int_equal(utimensat(AT_FDCWD, scratch_path("common.h"), (struct timespec[]){time, time}, 0), 0);
}

/* By another file of the same size and time, which may have the same text too. */
static void replace_header(const struct analysis_request *request) {
    (void)request;
    struct stat old;
    assert_int_equal(stat(scratch_path("common.h"), &old), 0);
    write_common_header("new.h", random_below(2) ? "__device__" : "__host__  ");
    assert_int_equal(utimensat(AT_FDCWD, scratch_path("new.h"), (struct timespec[]){old.st_atim, old.st_mtim}, 0), 0);
    assert_int_equal(rename(scratch_path("new.h"), scratch_path("common.h")), 0);
}

static void add_or_remove_optional_header(const struct analysis_request *request) {
    (void)request;
    if (unlink(scratch_path("optional.h")) != 0) scratch_write("optional.h", "");
}

/* As `check` does with files that begin alike: the first leaves a layer of what they share. */
static void check_together(const struct analysis_request *editors) {
    struct analysis_request request = *editors;
    request.detail = DETAIL_FINDINGS;
    request.wants_fixes = true;
    request.shared_directives = 1 + (uint32_t)random_below(4);
    struct analysis_request neighbour = request;
    neighbour.path = neighbour.unit_path = scratch_path("neighbour.cu");
    scratch_write("neighbour.cu", request.unsaved.items[0].text.bytes);
    assert_true(is_plain_report(analyse_afresh(&neighbour), neighbour));
    assert_true(is_plain_report(analyse_afresh(&request), request));
}

static void open_in_another_editor(const struct analysis_request *request) {
    assert_true(is_plain_report(analyse_afresh(request), *request));
}

static void (*const events[])(const struct analysis_request *request) = {
    touch_header, replace_header, add_or_remove_optional_header, check_together, open_in_another_editor};

enum subject { SOURCE, HEADER };

static void replay_with_seed(struct compiler compiler, enum subject subject) {
    /* So that even a short run takes every shortcut. */
    static const char *const scripts[][7] = {
        [SOURCE] = {"*out = twice(*out);", "*out = on_host(1);", "static T kept; *out = kept;", "out[1] = counter;",
                    "REGISTER;\n"},
        [HEADER] = {"\n    run<<<1, 1>>>(", "*out = in_header(1);", "*out = late(1);", "0", "f(from_header(2))",
                    "f(1)"},
    };
    struct typist typist = {.script = scripts[subject]};
    const size_t *chosen = typist.chosen;
    size_t differences = 0, with_findings = 0, event_count = 0;
    scratch_write("parts.h", text_of(IN_HEADER, chosen));
    scratch_write("broken.h", "#pragma once\ninline int broken() { return unknown; }\n");
    scratch_write("again.h", "#include \"common.h\"\n");
    write_common_header("common.h", "__device__");
    unlink(scratch_path("optional.h"));
    scratch_write("first.cu", "#include \"common.h\"\n");
    scratch_write("second.cu", "#include \"common.h\"\n");
    struct analysis_request request = request_for(compiler, text_of(IN_MAIN, chosen));
    test_options()->assumes_slow_parses = request.wants_summary = true;
    if (subject == HEADER) request.path = scratch_path("parts.h");
    assert_string_equal(findings_text(analyse(&request)), "");
    for (unsigned long edit = 1; edit <= edit_count; edit++) {
        bool is_scripted = *typist.script != NULL;
        if (make_edit(&typist, subject == HEADER && random_below(4)) == IN_MAIN) {
            set_unsaved(&request, request.unit_path, text_of(IN_MAIN, chosen));
        } else if (is_scripted || random_below(2)) {
            set_unsaved(&request, "parts.h", text_of(IN_HEADER, chosen));
        } else {
            scratch_write("parts.h", text_of(IN_HEADER, chosen));
            request.unsaved.count = 1;
        }
        if (!is_scripted && edit % 3 == 0) events[(first_seed + event_count++) % COUNT_OF(events)](&request);
        const struct report *report = analyse(&request);
        with_findings += report->findings.count > 0;
        if (is_plain_report(report, request)) continue;
        fprintf(stderr, "after edit %lu:\n%s%s", edit, text_of(IN_HEADER, chosen), text_of(IN_MAIN, chosen));
        differences++;
    }
    assert_int_equal(differences, 0);
    assert_int_not_equal(with_findings, 0);
}

static void replay(struct compiler compiler, enum subject subject) {
    for (uint64_t round = 0; round < SEED_COUNT; round++) {
        seed = hash_number(hash_number(first_seed, round), hash_string(subject, compiler.command));
        replay_with_seed(compiler, subject);
    }
    assert_int_not_equal(shortcuts_taken().blanked_bodies, 0);
    assert_int_not_equal(shortcuts_taken().sketches, 0);
    if (subject == SOURCE) assert_int_not_equal(shortcuts_taken().precompiled_includes, 0);
    bool is_nvcc = equals(compiler.command, NVCC.command);
    if (subject == SOURCE && is_nvcc) assert_int_not_equal(shortcuts_taken().shared_includes, 0);
    if (is_nvcc) assert_int_not_equal(shortcuts_taken().warm_layers, 0);
    if (subject == HEADER) assert_int_not_equal(shortcuts_taken().shortened_units, 0);
    assert_int_not_equal(shortcuts_taken().reused_instantiations, 0);
}

static void test_nvcc(void **state) {
    (void)state;
    replay(NVCC, SOURCE);
}

static void test_hip(void **state) {
    (void)state;
    replay(HIP, SOURCE);
}

static void test_a_header_through_its_source(void **state) {
    (void)state;
    replay(NVCC, HEADER);
}

int main(int count, char **arguments) {
    if (count > 1) edit_count = strtoul(arguments[1], NULL, 10);
    if (count > 3) cmocka_set_test_filter(arguments[3]);
    if (count > 2) first_seed = strtoull(arguments[2], NULL, 10);
    const struct CMUnitTest tests[] = {subject_test(test_nvcc), subject_test(test_hip),
                                       subject_test(test_a_header_through_its_source)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
