"""`check FILE` finds in that file what a check of its whole target does, and analyses no more of the target for it."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from workspace import Workspace

AREA = "__device__ int area(int v) { return v; }\n"
NEEDS_AREA = "__device__ int area(int);\n__global__ void k(int *p) { *p = area(1); }\nvoid run() { k<<<1, 1>>>(0); }\n"
CALLER = "void blur(float *p);\nint main() { float p[4]; blur(p); }\n"
WRAPPER = "__global__ void k(float *p) { *p = 0; }\nvoid blur(float *p) { k<<<1, 1>>>(p); }\n"
BROKEN = '#include "absent.h"\n'
DUPLICATE, MISSING = "duplicate-device-definition", "missing-device-definition"


def faults(report):
    return [(finding["rule"], finding["path"], finding["line"], finding["message"]) for finding in report["findings"]]


class Gathering(Workspace):
    def rules(self, status, subject, flags="", **others):
        """Of the findings of a.cu alone, which must be those of the whole target."""
        sources = {"a.cu": subject, **{f"{name}.cu": text for name, text in others.items()}}
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": self.write(name, text),
             "command": f"nvcc -rdc=true {flags} -c {name} -o app.p/{name}.o"} for name, text in sources.items()]))
        alone = faults(self.check_json(status, "a.cu"))
        if not any(BROKEN in text for text in others.values()):
            self.assertEqual(alone, faults(self.check_json(status)))
        return [rule for rule, *_ in alone]

    def test_a_definition_is_found_however_it_is_written(self):
        self.write("inner.cuh", AREA)
        self.write("outer.cuh", '#include "inner.cuh"\n')
        self.write("macros.h", "#define MAKE(name) __device__ int name(int v) { return v; }\n"
                               "#define WHOLE MAKE(area)\n#define TYPED(end) MAKE(ar##end)\n"
                               "#define JOIN(a, b) a##b\n#define NAME area\n#define BODY { return 0; }\n")
        for text in ('#include "outer.cuh"', "MAKE(area)", "WHOLE", "TYPED(ea)", "MAKE(JOIN(are, a))",
                     "__device__ int NAME(int) { return 0; }", "__device__ int GIVEN(int) { return 0; }",
                     "__device__ int area(int) BODY", "__device__ auto area /* ; */ (int) -> int { return 0; }",
                     "__device__\nint\narea(int)\n#if 1\n{ return 0; }\n#endif", "__device__ int (area)(int) BODY"):
            with self.subTest(text):
                self.assertEqual(self.rules(1, AREA, "-DGIVEN=area", b=f'#include "macros.h"\n{text}\n'), [DUPLICATE])

    def test_also_of_members_operators_and_variables(self):
        for declaration, definition in (("struct S { __device__ S(); int v; };", "__device__ S::S() : v(1) {}"),
                                        ("struct S { __device__ ~S(); };", "__device__ S::~S() {}"),
                                        ("struct S {};", "__device__ int operator + (S, S) { return 0; }"),
                                        ("struct S { __device__ void operator()() const; };",
                                         "__device__ void S::operator()() const {}"),
                                        ("struct S { __device__ operator int *(); };",
                                         "__device__ S::operator int *() { return 0; }"),
                                        ("extern __device__ int table[];", "__device__ int table[2] = {1, 2};"),
                                        ("", "namespace n { __device__ int count; }")):
            with self.subTest(definition):
                text = f"{declaration}\n{definition}\n"
                self.assertEqual(self.rules(1, text, b=text), [DUPLICATE])

    def test_a_macro_that_ends_in_a_name_is_judged_where_it_is_used(self):
        self.write("api.h", "struct Space { Space(); };\n#define DEFAULT Space\n#define CHOSEN DEFAULT\n"
                            "#define HEAD __device__ int area\n")
        subject = '#include "api.h"\nint area(int);\nint main() { Space space; return area(1); }\n'
        bystander = f'#include "api.h"\n{BROKEN}__device__ void use(CHOSEN *) {{}}\nvoid run() {{ CHOSEN(); }}\n'
        self.assertEqual(self.rules(0, subject, b=bystander), [])
        self.assertEqual(self.rules(1, subject, b='#include "api.h"\nHEAD(int v) { return v; }\n'),
                         ["device-function-runs-on-host"])

    def test_a_shared_header_counts_where_it_is_read_differently(self):
        self.write("lib.cuh", f"#ifndef ONLY_DECLARE\n#ifdef DEFINE\n{AREA}#endif\n#endif\n"
                              "__device__ int NAME(int) BODY\n")
        self.write("declare.h", "#define ONLY_DECLARE\n")
        flags, include = "-DBODY={return{};}", '#include "lib.cuh"\n'
        subject = f"#define NAME first\n{include}{AREA}"
        self.assertEqual(self.rules(1, subject, flags, b=f"#define DEFINE\n{include}"), [DUPLICATE])
        self.assertEqual(self.rules(1, subject, flags, b=f"#define NAME area\n{include}"), [DUPLICATE])
        self.assertEqual(self.rules(1, f'#include "declare.h"\n{subject}', flags + " -DDEFINE", b=include), [DUPLICATE])
        self.assertEqual(self.rules(1, include, flags, b=include), [DUPLICATE])

    def test_a_host_definition_clashes_with_a_device_functions_stub(self):
        self.assertEqual(self.rules(1, "int area(int v) { return v; }\n", b=AREA), [DUPLICATE])

    def test_a_host_call_may_come_to_a_stub(self):
        self.write("api.h", "#define ON_DEVICE __device__\n#define API ON_DEVICE\n")
        other = '#include "api.h"\nAPI int area(int v) { return v; }\n'
        self.assertEqual(self.rules(1, "int area(int);\nint main() { return area(1); }\n", b=other),
                         ["device-function-runs-on-host"])

    def test_a_kernel_may_be_two_files_away(self):
        self.write("api.cuh", "__device__ int inner();\n__device__ inline int wrapped() { return inner(); }\n")
        self.assertEqual(self.rules(1, "__device__ int area(int);\n__device__ int inner() { return area(1); }\n",
                                    b='#include "api.cuh"\n__device__ int outer() { return wrapped(); }\n',
                                    c=NEEDS_AREA.replace("area(int)", "outer()").replace("area(1)", "outer()"),
                                    d="int area(int v) { return v; }\n"), [MISSING])

    def test_a_kernel_that_nothing_launches_is_dropped_only_once_another_is_launched(self):
        idle, host_only = NEEDS_AREA.replace("k<<<1, 1>>>(0);", ""), "int area(int v) { return v; }\n"
        self.assertEqual(self.rules(1, idle, b=host_only), [MISSING])
        self.assertEqual(self.rules(0, idle, b=host_only, c=WRAPPER), [])

    def test_another_file_may_register_the_memory(self):
        self.assertEqual(self.rules(1, CALLER, b=WRAPPER), ["host-memory-in-device-code"])
        self.assertEqual(self.rules(0, CALLER, b=WRAPPER, c="void pin(void *p) { cudaHostRegister(p, 16, 0); }\n"), [])

    def test_one_that_is_read_alike_does_not(self):
        self.write("lib.cuh", "#pragma once\n__device__ inline float area(float v) { return v; }\n")
        self.assertEqual(self.rules(0, '#include "lib.cuh"\n' + AREA, b='#include "lib.cuh"\n' + BROKEN), [])

    def test_a_member_has_the_side_that_every_file_stores(self):
        self.write("grid.h", "struct Grid { Grid(); float *cells; };\nextern float *weights;\n")
        reader = '#include "grid.h"\nfloat first(Grid &grid) { return *grid.cells + *weights; }\n'
        maker = ('#include "grid.h"\nfloat *weights;\n'
                 "Grid::Grid() { cudaMalloc(&cells, 4); cudaMalloc(&weights, 4); }\n")
        on_host = "device-memory-in-host-code"
        self.assertEqual(self.rules(1, reader, b=maker), [on_host, on_host])
        self.assertEqual(self.rules(1, reader, b=maker, c=BROKEN), [on_host, on_host])
        self.assertEqual(self.rules(1, reader, b=maker, c="extern float *weights;\nvoid f() { weights = new float; }"),
                         [on_host])
        setter = '#include "grid.h"\nvoid f(Grid &grid) { grid.cells = new float; }'
        self.assertEqual(self.rules(1, reader, b=maker, c=setter), [on_host])

    def test_a_private_member_needs_no_file_but_its_allocators(self):
        self.write("grid.h", "float *allocate();\nclass Grid { Grid(); float first(); float *cells; };\n")
        methods = '#include "grid.h"\nGrid::Grid() : cells(allocate()) {}\nfloat Grid::first() { return *cells; }\n'
        allocator = "float *allocate() { float *p; cudaMalloc(&p, 4); return p; }\n"
        self.assertEqual(self.rules(1, methods, b=allocator, c='#include "grid.h"\n' + BROKEN),
                         ["device-memory-in-host-code"])

    def test_a_member_that_a_library_may_set_is_unknown(self):
        self.write("frame.h", "struct Frame { float *data; };\nvoid decode(int, Frame *frame);\n")
        user = ('#include "frame.h"\nvoid allocate(Frame &frame) { cudaMalloc(&frame.data, 4); }\n'
                "float first(Frame &frame) { decode(0, &frame); return *frame.data; }\n")
        self.assertEqual(self.rules(0, user, b=AREA), [])
        self.assertEqual(self.rules(1, user, b='#include "frame.h"\nvoid decode(int, Frame *) {}\n'),
                         ["device-memory-in-host-code"])

    def test_a_capture_is_judged_by_the_callers_in_other_files(self):
        capture = ("template <class F> __global__ void k(F f) { f(); }\n"
                   "void fill(float &cell) { float *p = &cell; k<<<1, 1>>>([=] __device__ { *p = 0; }); }\n")
        caller = "void fill(float &cell);\nint main() { float cell; fill(cell); }\n"
        self.assertEqual(self.rules(1, capture, "--extended-lambda", b=caller), ["host-memory-in-device-code"])

    def test_a_file_that_only_declares_calls_or_comments_is_not_needed(self):
        self.write("api.cuh", "__device__ int area(int) __attribute__((pure));\nvoid blur(float *);\n"
                              "#define TWICE(v) (2 * area(v))\n")
        bystander = f'#include "api.cuh"\n{BROKEN}/* area() {{ */ __device__ int other() {{ return TWICE(area(1)); }}\n'
        self.assertEqual(self.rules(0, AREA, b=bystander), [])
        comparer = f'#include "api.cuh"\n{BROKEN}__device__ void other() {{ assert(area(1) == 1); }}\n'
        self.assertEqual(self.rules(0, AREA, b=comparer), [])
        self.assertEqual(self.rules(0, "int count();\nint main() { return count(); }\n",
                                    b=BROKEN + "int count() { return 0; }\n"), [])
        self.rules(2, AREA, b=BROKEN + AREA)


class Cost(Workspace):
    def analysed(self, status, subject, flags="", **others):
        """The other sources that a check of a.cu parses. Its findings must be those of a check of the whole target."""
        sources = {"a": subject, **others}
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": self.write(f"{name}.cu", text),
             "command": f"nvcc --extended-lambda {flags} -c {name}.cu -o app.p/{name}.o"}
            for name, text in sources.items()]))
        with tempfile.TemporaryDirectory() as cache:
            run = self.check(status, "--format", "json", "a.cu", XSPACED_LOG_PLANS="1", XDG_CACHE_HOME=cache)
            self.precompiled = len(list(Path(cache).rglob("*.pch")))
        self.assertEqual(faults(json.loads(run.stdout)),
                         [fault for fault in faults(self.check_json(status)) if fault[1] == "a.cu"])
        return [name for name in others if re.search(rf"\b{name}\.cu\b", run.stderr)]

    def test_objects_and_literals_that_stay_on_the_host_cost_nothing(self):
        self.write("log.h", "struct Log { Log(); void add(const char *, const Log &); int *counts; };\n"
                            "Log *the_log();\n")
        user = '#include "log.h"\nint main() { Log log; the_log()->add("start", log); return *the_log()->counts; }\n'
        library = (f'#include "log.h"\n{WRAPPER}Log::Log() : counts(new int) {{}}\n'
                   "void Log::add(const char *text, const Log &) { *counts += *text; }\n"
                   "Log *the_log() { static Log log; return &log; }\n")
        self.assertEqual(self.analysed(0, user, b=library), [])

    def test_the_text_of_a_function_or_its_helpers_raises_a_suspicion(self):
        self.write("row.h", "struct Row { float *cells; };\nvoid clear(Row), finish(Row);\n"
                            "#define LAUNCH(kernel, p) kernel<<<1, 1>>>(p)\n__global__ void zero(float *);\n"
                            "template <class F> __global__ void each(F f) { f(); }\n")
        user = '#include "row.h"\nint main() { clear(Row{new float}); }\n'
        kernel = '#include "row.h"\n__global__ void zero(float *p) { *p = 0; }\n'
        bystander = '#include "row.h"\nvoid empty(Row row) { cudaFree(row.cells); }\n'
        for text in ("void clear(Row row) { LAUNCH(zero, row.cells); }",
                     "void clear(Row row) { each<<<1, 1>>>([=] __device__ { *row.cells = 0; }); }",
                     "static void run(float *p) { zero<<<1, 1>>>(p); }\n"
                     "void clear(Row r) { float *p = r.cells; run(p); }",
                     "#if A\nvoid f(long n) {\n#else\nvoid f(int n) {\n#endif\n"
                     "#if A\nif (n) {\n#else\nif (!n) {\n#endif\n}}\nvoid clear(int) {}\n"
                     "void clear(Row row) { zero<<<1, 1>>>(row.cells); }",
                     "#define MAKE(name) void name(Row row) { zero<<<1, 1>>>(row.cells); }\nMAKE(clear)"):
            with self.subTest(text):
                self.assertEqual(self.analysed(1, user, b=f"{kernel}{text}\n", c=bystander), ["b"])
        self.assertEqual(self.analysed(1, user, b='#include "row.h"\nvoid clear(Row row) { finish(row); }\n',
                                       c=kernel + "void finish(Row row) { zero<<<1, 1>>>(row.cells); }\n"), ["b", "c"])

    def test_a_buffer_is_followed_whatever_the_text_shows_but_only_on_its_own_way(self):
        overloads = "".join(f"inline void run(float *, char (*)[{size}]) {{}}\n" for size in range(1, 6))
        self.write("run.cuh", f"{overloads}{WRAPPER.replace('void blur', 'inline void run')}")
        wrapper = ('#include "run.cuh"\nvoid blur(float *p) { run(p); }\n'
                   "void sum(float *);\nvoid f(float *p) { sum(p); }\n")
        self.assertEqual(self.analysed(1, CALLER, b=wrapper, c="void sum(float *p) { *p = 0; }\n"), ["b"])

    def test_device_memory_for_a_kernel_or_from_an_allocator_costs_nothing(self):
        user = ("__global__ void k(float *);\nfloat *allocate();\n__global__ void own(float *p) { *p = 0; }\n"
                "int main() { float *p; cudaMalloc(&p, 4); k<<<1, 1>>>(p); own<<<1, 1>>>(allocate()); }\n")
        self.assertEqual(self.analysed(0, user, b="__global__ void k(float *p) { *p = 0; }\n",
                                       c="float *allocate() { float *p; cudaMalloc(&p, 4); return p; }\n"), [])
        self.assertEqual(self.analysed(1, user, c="float *allocate() { static float cell; return &cell; }\n"), ["c"])

    def test_device_memory_is_followed_only_into_a_function_that_may_use_it_on_the_host(self):
        user = "void blur(float *, float *);\nint main() { float *p; cudaMalloc(&p, 4); blur(p, p); }\n"
        wrapper = ("__global__ void k(float *p) { *p = 0; }\nstatic void peek(float *p) { *p = 0; }\n"
                   "void blur(float *cells, float *p) { k<<<1, 1>>>(cells); USE }\n")
        self.assertEqual(self.analysed(0, user, b=wrapper.replace("USE", "")), [])
        for use in ("p[0] = 0;", "if (p) *p = 0;", "float *q = p + 1; *q = 0;", "free(p);", "delete p;", "peek(p);"):
            with self.subTest(use):
                self.assertEqual(self.analysed(1, user, b=wrapper.replace("USE", use)), ["b"])

    def test_inline_namesakes_in_a_header_that_is_read_differently_cost_nothing(self):
        self.write("box.cuh", "#ifdef WIDE\n#endif\n#define INLINE __forceinline__\n"
                              "struct Box { __device__ int area() { return 0; } };\n"
                              "__device__ INLINE int area(Box) { return 0; }\n"
                              "template <class T> __device__ int area(T, T) { return 0; }\n")
        other = '#define WIDE\n#include "box.cuh"\n'
        for subject in (AREA, "int area(int v) { return v; }\n"):
            self.assertEqual(self.analysed(0, '#include "box.cuh"\n' + subject, "-rdc=true", b=other), [])

    def test_a_member_or_a_getter_leads_to_the_source_that_allocates(self):
        self.write("grid.h", "struct Grid { void init(); float *get(); float *cells; };\n"
                             "template <class T> void allocate(T *&p) { cudaMalloc(&p, 4); }\n")
        maker = '#include "grid.h"\nvoid Grid::init() { allocate(cells); }\nfloat *Grid::get() { return cells; }\n'
        for use in ("grid.cells", "grid.get()"):
            with self.subTest(use):
                reader = f'#include "grid.h"\nfloat first(Grid &grid) {{ return *{use}; }}\n'
                self.assertEqual(self.analysed(1, reader, b=maker, c=WRAPPER), ["b"])

    def test_a_member_is_set_by_derived_classes_but_not_by_others_with_its_name(self):
        self.write("grid.h", "struct Grid { float *cells; };\nstruct Mesh final : public Grid { void init(); };\n"
                             "struct Pad { void init(); float *cells; };\n")
        reader = '#include "grid.h"\nfloat first(Grid &grid) { return *grid.cells; }\n'
        maker = '#include "grid.h"\nvoid Pad::init() { cudaMalloc(&cells, 4); }\n'
        self.assertEqual(self.analysed(0, reader, b=maker), [])
        self.assertEqual(self.analysed(1, reader, b=maker.replace("Pad", "Mesh")), ["b"])

    def test_a_braced_list_stores_to_a_member_without_naming_it(self):
        self.write("row.h", "struct Row { float *cells; };\n")
        reader = '#include "row.h"\nfloat first(Row row) { return *row.cells; }\n'
        maker = '#include "row.h"\nRow make() { float *p; cudaMalloc(&p, 4); Row row = {p}; return row; }\n'
        self.assertEqual(self.analysed(1, reader, b=maker, c=WRAPPER), ["b"])

    def test_the_first_store_that_clears_a_member_ends_the_search(self):
        self.write("grid.h", "struct Grid { float *cells; };\n")
        user = ('#include "grid.h"\nvoid init(Grid &grid) { cudaMalloc(&grid.cells, 4); }\n'
                "float first(Grid &grid) { return *grid.cells; }\n")
        setters = {name: f'#include "grid.h"\nvoid {name}(Grid &grid) {{ grid.cells = new float; }}\n' for name in "cd"}
        self.assertEqual(self.analysed(0, user, b='#include "grid.h"\n', **setters), ["c"])

    def test_sources_that_are_needed_together_share_their_precompiled_includes(self):
        def precompiled(names):
            calls = "".join(f"__device__ int {name}();\n__global__ void k{name}(int *p) {{ *p = {name}(); }}\n"
                            for name in names)
            definers = {name: f"#include <utility>\n__device__ int {name}() {{ return 0; }}\n" for name in names}
            self.assertEqual(self.analysed(0, calls, "-rdc=true", **definers), list(names))
            return self.precompiled

        self.assertGreater(precompiled("bcd"), precompiled("b"))

    def test_a_whole_check_finds_what_no_text_gives_away(self):
        chain = "".join(f"void step{n}(Job *job) {{ step{n - 1}(job); }}\n" for n in range(1, 9))
        self.write("job.h", "struct Job { int size; };\nvoid step8(Job *);\n")
        sources = {"a.cu": '#include "job.h"\nint main() { Job job; step8(&job); }\n',
                   "b.cu": '#include "job.h"\n__global__ void k(Job *job) { job->size = 0; }\n'
                           "void step0(Job *job) { k<<<1, 1>>>(job); }\n" + chain}
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": self.write(name, text),
             "command": f"nvcc -c {name} -o app.p/{name}.o"}
            for name, text in sources.items()]))
        self.assertEqual([fault[:2] for fault in faults(self.check_json(1))], [("host-memory-in-device-code", "a.cu")])

    def test_a_c_source_is_read_as_c_and_its_stores_count(self):
        user = ('#include "grid.h"\nvoid init(Grid *grid) { cudaMalloc(&grid->cells, 4); }\n'
                "float first(Grid *grid) { return *grid->cells; }\n")
        plain = '#include <stdlib.h>\n#include "grid.h"\nvoid reset(Grid *new) { new->%s = malloc(4); }\n'
        commands = {"a.cu": "nvcc", "b.c": "gcc"}
        self.write("a.cu", user)
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": name, "command": f"{compiler} -c {name} -o app.p/{name}.o"}
            for name, compiler in commands.items()]))
        for tag in ("Grid", "", "grid"):
            for member, expected in (("cells", []), ("spare", ["device-memory-in-host-code"])):
                with self.subTest(tag=tag, member=member):
                    self.write("grid.h", f"typedef struct {tag} {{ float *cells, *spare; }} Grid;\n")
                    self.write("b.c", plain % member)
                    found = faults(self.check_json(len(expected), "a.cu"))
                    self.assertEqual([rule for rule, *_ in found], expected)

    def test_a_method_is_not_confused_with_another_class_s(self):
        user = "struct Grid { int size(); void clear(); };\nvoid Grid::clear() { size(); }\n"
        other = ("struct Pad { __device__ int size() { return 0; } };\n"
                 "template <class T> struct Box { __device__ void clear(); };\n"
                 "template <class T> __device__ void Box<T>::clear() {}\n")
        self.assertEqual(self.analysed(0, user, b=other), [])
        self.assertEqual(self.analysed(1, user, b="struct Grid { __device__ int size(); };\n"
                                                  "__device__ int Grid::size() { return 0; }\n"), ["b"])


unittest.main()
