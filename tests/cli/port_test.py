"""`xspaced port`.

A program marks each obstacle on its line, as in `// left static-local; nvcc edited host-variable-in-device-code`. The
list must have exactly those. Then the diff is applied, and the real compiler, where it is installed, must complain of
exactly the lines whose obstacles are left.
"""

import json
import re
import shutil
import subprocess
import unittest

from workspace import XSPACED, Clone

CALL, VARIABLE, THROW = "host-call-in-device-code", "host-variable-in-device-code", "exception-in-device-code"
ELSEWHERE = "defined-in-another-file"
MARK = re.compile(r"(?:(nvcc|hip) )?(edited|left|caution) ([a-z-]+)")
COMMANDS = {"nvcc": ["nvcc", "-std=c++17"],
            "hip": ["hipcc", "-x", "hip", "-std=c++17", "-include", "hip/hip_runtime.h"]}
REAL_COMPILERS = {
    "nvcc": ["nvcc", "-std=c++17", "-ptx", "-o", "/dev/null"],
    "hip": ["clang++-22", "-x", "hip", "-std=c++17", "-include", "hip/hip_runtime.h", "--offload-arch=gfx90a",
            "-nogpulib", "-D__AMDGCN_WAVEFRONT_SIZE=64", "-fsyntax-only", "-ferror-limit=0", "--cuda-device-only"],
}
# A compiler need not report these: the program may build and then do something else, or fail to link.
SILENT_KINDS = {"static-local", ELSEWHERE}


def marks(text, compiler):
    for number, line in enumerate(text.splitlines(), 1):
        for only, outcome, kind in MARK.findall(line.partition("// ")[2]):
            if only in ("", compiler):
                yield number, outcome, kind


def is_installed(compiler):
    command = REAL_COMPILERS[compiler]
    return shutil.which(command[0]) and (
        compiler == "nvcc" or subprocess.run([*command, "/dev/null"], capture_output=True).returncode == 0)


INSTALLED = {compiler for compiler in REAL_COMPILERS if is_installed(compiler)}


class Porting(Clone):
    def port(self, status, *arguments):
        return self.xspaced(status, "port", *arguments)

    def answer(self, status, *arguments):
        return json.loads(self.port(status, "--format=json", *arguments).stdout)

    def apply(self, *arguments):
        diff = self.port(None, "--diff", *arguments).stdout
        subprocess.run(["patch", "--quiet", "--binary", "-p1"], input=diff.encode(), cwd=self.root, check=True)

    def read(self, name):
        return (self.root / name).read_text()

    def obstacles(self, answer):
        return [(each["path"], each["line"], each["outcome"], each["kind"]) for each in answer["obstacles"]]

    def expect(self, text, function="f", compilers=("nvcc", "hip"), flags=()):
        """Returns the last compiler's ported text."""
        for compiler in compilers:
            with self.subTest(compiler):
                self.write("a.cu", text)
                arguments = ["a.cu", function, "--", *COMMANDS[compiler], *flags]
                answer = self.answer(None, *arguments)
                self.assertTrue(answer["complete"], answer)
                listed = sorted(each[1:] for each in self.obstacles(answer))
                self.assertEqual(listed, sorted(marks(text, compiler)), answer)
                self.apply(*arguments)
                if compiler in INSTALLED:
                    self.expect_compiler_agrees(compiler, flags)
        return self.read("a.cu")

    def expect_compiler_agrees(self, compiler, flags):
        result = subprocess.run([*REAL_COMPILERS[compiler], *flags, "a.cu"], cwd=self.root,
                                capture_output=True, text=True)
        lines = {int(line) for line in re.findall(r"^a\.cu[(:](\d+)[):\d]*: (?:error|warning #2)", result.stderr, re.M)}
        ported = self.read("a.cu")
        left = {line for line, outcome, kind in marks(ported, compiler)
                if outcome == "left" and kind not in SILENT_KINDS}
        either = {line for line, _, kind in marks(ported, compiler) if kind in SILENT_KINDS}
        self.assertEqual(lines - either, left, result.stderr + ported)
        self.assertTrue(left or either or result.returncode == 0, result.stderr + ported)


class Obstacles(Porting):
    def test_specifiers_go_on_all_that_it_reaches(self):
        ported = self.expect("""#include <cmath>
#include <cstdio>
#include <cassert>
struct Point { float x; Point(float v) : x(v) {} ~Point() {} Point operator+(Point o) const { return x + o.x; } };
struct Pair { Point a{1}, b{2}; };
template <class T> T twice(T v) { return v + v; }
float unused() { return 0; }
float f(float x) {
    assert(x > 0);
    printf("%f", x);
    auto square = [](float v) { return v * v; };
    return twice(Point(x)).x + Pair().a.x + square(std::sqrt(x)) + sin(2.0) + std::fabs(x);
}
""")
        self.assertEqual(ported.count("__host__ __device__"), 5)
        self.assertIn("\nfloat unused", ported)

    def test_variables(self):
        self.expect(f"""static const float jitter[3] = {{1, 2, 3}};
namespace tables {{ constexpr int primes[] = {{2, 3, 5}}; }}
static int never_written[2] = {{4, 5}};
static int written[2] = {{4, 5}};
int shared_with_other_files[2] = {{4, 5}};
constexpr int limit = 7;
int seed();
const int seeded = seed();
int calls;
void reset() {{ written[0] = 0; }}
float f(int i) {{
    ++calls; // left {VARIABLE}
    float sum = jitter[i]; // nvcc edited {VARIABLE}
    sum += tables::primes[i]; // nvcc edited {VARIABLE}
    sum += never_written[i]; // edited {VARIABLE}
    sum += written[i]; // left {VARIABLE}
    sum += shared_with_other_files[i]; // left {VARIABLE}
    sum += seeded; // left {VARIABLE}
    static const int local_table[] = {{1, 2}};
    static int state; // left static-local
    return sum + limit + local_table[i] + state++;
}}
""")
        self.expect("""int one() { return 1; }
int f(int i) {
    static const int late[] = {one()}; // left static-local
    return late[i];
}
""")

    def test_library_calls_and_containers(self):
        self.expect(f"""#include <cstdlib>
#include <map>
#include <string>
#include <vector>
float sum(const std::vector<float> &values) {{
    float total = 0;
    for (float value : values) total += value; // left {CALL}
    return total / values.size() + values[0]; // left {CALL}
}}
float f(const std::vector<float> &values, std::map<int, int> &seen, const std::string &name) {{
    seen.clear(); // left {CALL}
    int length = name.size(); // left {CALL}
    return sum(values) + length + rand(); // left {CALL}
}}
""")
        remedies = [each["remedy"] for each in self.answer(1, "a.cu", "f", "--", "nvcc")["obstacles"]]
        self.assertIn("pass a pointer to device memory and a size", remedies[0])
        self.assertIn("cuRAND", remedies[-1])

    @unittest.skipUnless("nvcc" in INSTALLED, "libcu++ comes with the toolkit")
    def test_constexpr_library_functions_depend_on_the_compiler_and_its_flags(self):
        text = """#include <algorithm>
#include <array>
#include <limits>
std::array<float, 2> ends(float x) { return {x, std::numeric_limits<float>::max()}; } // MARK
float f(float x) {
    float first = ends(x)[0]; // MARK
    return std::max(first, 1.0f); // MARK
}
"""
        ported = self.expect(text.replace("MARK", "nvcc edited constexpr-call-across-spaces"),
                             compilers=("hip", "nvcc"))
        self.assertIn("__host__ __device__ cuda::std::array<float, 2> ends", ported)
        self.expect(text, compilers=("nvcc",), flags=["--expt-relaxed-constexpr"])

    def test_what_stops_the_host_stops_the_kernel(self):
        ported = self.expect(f"""#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
struct Error : std::runtime_error {{ Error(int n) : std::runtime_error(std::to_string(n)) {{}} }};
[[noreturn]] void die(const char *why);
int f(int n) {{
    if (n < 0) throw Error(n); else n++; // edited {THROW}
    if (n == 1)
        throw std::runtime_error("one; " + // edited {THROW}
                                 std::to_string(n));
    if (n == 2) {{
        fprintf(stderr, "%d\\n", n); // edited {CALL}
        std::exit(1); // edited {CALL}
    }}
    if (n == 3) die("three"); // edited {CALL}
    switch (n) {{
    case 4: return 0;
    default: throw n; // edited {THROW}
    }}
}}
""")
        self.assertNotIn("__device__ Error", ported)
        self.assertIn('printf("%d\\n", n);\n#else', ported)

    def test_a_throw_is_left_where_an_edit_could_be_wrong(self):
        self.expect(f"""#define REQUIRE(x) if (!(x)) throw 1
int checked(int n) {{ return n ? n : throw n; }} // left {THROW}
int f(int n) {{
    REQUIRE(n < 9); // left {THROW}
    return checked(n);
}}
""")
        self.expect(f"""void check(int n) {{ if (n) throw n; }} // left {THROW}
int f(int n) {{
    try {{ check(n); }} catch (int) {{ return 1; }} // left {THROW}
    return 0;
}}
""")

    def test_input_and_output(self):
        self.expect(f"""#include <cstdio>
#include <iostream>
void f(int n, FILE *log) {{
    std::cout << "n is " << n << std::endl; // left {CALL}
    fprintf(log, "%d", n); // left {CALL}
    fclose(log); // left {CALL}
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
    puts("only the host gets here");
#endif
}}
""")

    def test_calls_that_are_chosen_at_run_time(self):
        ported = self.expect(f"""#include <cstdlib>
#include <functional>
struct Shape {{ virtual float area() const = 0; }};
struct Disc : Shape {{ float area() const override; }};
float Disc::area() const {{ return rand(); }} // left {CALL}
float halve(float x) {{ return x / 2; }}
float apply(float (*step)(float), float x) {{ return step(x); }} // caution function-pointer
float f(const Shape &shape, const std::function<float()> &seed) {{
    float area = shape.area(); // caution virtual-call
    return apply(halve, area) + seed(); // left {CALL}
}}
""")
        self.assertIn("__host__ __device__ float halve", ported)

    def test_constructs_that_only_the_host_has(self):
        self.expect("""int f(int n) {
    int scratch[n]; // nvcc left unsupported-in-device-code
    scratch[0] = n;
    return scratch[0];
}
""")
        self.write("a.cu", """__global__ void fill(int *p) {}
void f(int *p, void (*kernel)(int *)) {
    asm volatile("pause");
    fill<<<1, 1>>>(p);
    kernel<<<1, 1>>>(p);
}
""")
        for command in COMMANDS.values():
            self.assertEqual(self.obstacles(self.answer(1, "a.cu", "f", "--", *command)),
                             [("a.cu", 3, "left", "cpu-assembly")] +
                             [("a.cu", line, "left", "launch-in-device-code") for line in (4, 5)])

    def test_each_instantiation_of_a_template_counts(self):
        self.expect(f"""#include <cstdlib>
struct Noisy {{ int get() const {{ return rand(); }} }}; // left {CALL}
struct Plain {{ int get() const {{ return 1; }} }};
template <class T> int f(T source) {{ return source.get(); }}
int run() {{ return f(Noisy()) + f(Plain()); }}
__global__ void k(int *p) {{ *p = f(Noisy()); }}
""")

    def test_a_specialization_and_its_template_go_together(self):
        self.expect("""template <class T> T pick(T x) { return x; }
template <> int pick<int>(int x) { return x + 1; }
template <class T> T wrap(T x) { return x; }
template <> int wrap<int>(int x) { return x + 1; }
float f(int i) { return pick(i) + wrap(1.0f); }
""")

    def test_a_template_with_no_instantiation_is_not_passed_as_clean(self):
        self.write("a.cu", "int calls;\ntemplate <class T> T f(T x) { return x.get() + calls; }\n")
        for command in COMMANDS.values():
            answer = self.answer(2, "a.cu", "f", "--", *command)
            self.assertEqual(self.obstacles(answer), [("a.cu", 2, "left", VARIABLE)])
            self.assertIn("nothing here instantiates", answer["gaps"][0]["message"])

    def test_a_kernel_stands_for_all_that_it_calls(self):
        ported = self.expect(f"""int calls;
int count() {{ return calls; }} // left {VARIABLE}
int one() {{ return 1; }}
__device__ int both() {{ return count() + one(); }}
__global__ void k(int *p) {{ *p = both(); }}
""", "k")
        self.assertEqual(ported.count("__host__ __device__"), 2)

    def test_a_declaration_from_a_macro_is_left(self):
        self.write("a.cu", "#define GETTER(name) int name##_value() { return 1; }\nGETTER(x)\n"
                           "int f() { return x_value(); }\n")
        self.assertEqual(self.obstacles(self.answer(1, "a.cu", "f", "--", "nvcc")),
                         [("a.cu", 2, "left", "cannot-be-marked")])

    def test_line_ends_are_kept(self):
        self.write("a.cu", b"\xef\xbb\xbfconst int t[] = {1};\r\n"
                           b"int f(int i) {\r\n\tif (i) throw i;\r\n\treturn t[i];\r\n}\r\n")
        diff = subprocess.run([XSPACED, "port", "--diff", "a.cu", "f", "--", "nvcc"], cwd=self.root,
                              capture_output=True).stdout
        subprocess.run(["patch", "--quiet", "--binary", "-p1"], input=diff, cwd=self.root, check=True)
        ported = (self.root / "a.cu").read_bytes()
        self.assertTrue(ported.startswith(b"\xef\xbb\xbf#ifdef __CUDA_ARCH__\r\n"), ported)
        self.assertEqual(ported.count(b"\n"), ported.count(b"\r\n"))
        self.assertIn("nothing keeps 'f' off the GPU", self.port(0, "a.cu", "f", "--", "nvcc").stderr)


class OtherFiles(Porting):
    def write_project(self, commands, definer):
        self.write("include/noise.h", "#pragma once\nfloat noise(float x);\nfloat vendor(float x);\n")
        self.write("include/seed.h", "#pragma once\nint seed();\n")
        self.write("src/a.cu", '#include "noise.h"\nfloat f(float x) { return noise(x); }\n')
        self.write(definer, '#include "noise.h"\n#include "seed.h"\nstatic float half(float x) { return x / SCALE; }\n'
                            "float noise(float x) { return half(x) + seed(); }\n")
        self.write("lib/seed.cu", '#include "../include/seed.h"\nint state;\nint seed() { return state; }\n')
        self.write_database({"src/a.cu": f"{commands[0]} -Iinclude", definer: f"{commands[1]} -Iinclude -DSCALE=2",
                             "lib/seed.cu": commands[0]})

    def test_calls_are_followed_into_other_gpu_sources(self):
        self.write_project(["nvcc -rdc=true"] * 2, "lib/noise.cu")
        self.assertEqual(self.obstacles(self.answer(1, "src/a.cu", "f")), [("lib/seed.cu", 3, "left", VARIABLE)])
        self.apply("src/a.cu", "f")
        counts = {name: self.read(name).count("__host__ __device__")
                  for name in ("src/a.cu", "include/noise.h", "include/seed.h", "lib/noise.cu", "lib/seed.cu")}
        self.assertEqual(list(counts.values()), [1, 1, 1, 2, 1], counts)
        self.assertEqual(self.rules(), [VARIABLE])

    def test_without_separate_compilation_each_such_call_is_an_obstacle(self):
        self.write_project(["nvcc"] * 2, "lib/noise.cu")
        answer = self.answer(1, "src/a.cu", "f")
        self.assertEqual(self.obstacles(answer),
                         [("src/a.cu", 2, "left", ELSEWHERE), ("lib/noise.cu", 4, "left", ELSEWHERE),
                          ("lib/seed.cu", 3, "left", VARIABLE)])
        self.assertIn("'noise.cu'", answer["obstacles"][0]["message"])
        self.assertIn("-rdc=true", answer["obstacles"][0]["remedy"])

    def test_plain_cpp_is_searched_too_and_still_builds(self):
        self.write_project(["nvcc -rdc=true", "c++"], "lib/noise.cpp")
        answer = self.answer(1, "src/a.cu", "f")
        self.assertEqual(self.obstacles(answer),
                         [("src/a.cu", 2, "left", ELSEWHERE), ("lib/seed.cu", 3, "left", VARIABLE)])
        self.assertIn("plain C++", answer["obstacles"][0]["message"])
        self.apply("src/a.cu", "f")
        self.assertIn("HOST_DEVICE float noise", self.read("lib/noise.cpp"))
        subprocess.run(["c++", "-Iinclude", "-DSCALE=2", "-fsyntax-only", "lib/noise.cpp"], cwd=self.root, check=True)

    def test_the_nearest_of_several_programs_is_followed(self):
        for program in ("one", "two"):
            self.write(f"{program}/main.cu", "int gold();\nint f() { return gold(); }\n")
            self.write(f"{program}/gold.cu", "int gold() { return 1; }\n")
        answer = self.answer(0, "two/main.cu", "f", "--", "nvcc", "-rdc=true")
        self.assertEqual({edit["path"] for edit in answer["edits"]}, {"two/main.cu", "two/gold.cu"})

    def test_another_source_that_cannot_be_analysed_is_a_gap(self):
        self.write("a.cu", "int gold();\nint f() { return gold(); }\n")
        self.write("gold.cu", '#include "absent.h"\nint gold() { return 1; }\n')
        answer = self.answer(2, "a.cu", "f", "--", "nvcc", "-rdc=true")
        self.assertIn("'gold.cu' may define", answer["gaps"][0]["message"])

    def test_a_function_with_no_definition_in_the_project_is_left_as_it_is(self):
        self.write("vendor.h", "float vendor(float x);\n")
        self.write("a.cu", '#include "vendor.h"\nfloat f(float x) { return vendor(x); }\n')
        answer = self.answer(1, "a.cu", "f", "--", "nvcc", "-rdc=true")
        self.assertEqual(self.obstacles(answer), [("a.cu", 2, "left", ELSEWHERE)])
        self.assertEqual({edit["path"] for edit in answer["edits"]}, {"a.cu"})

    def test_a_plain_cpp_source_gets_the_flags_of_the_build_scripts(self):
        self.write("CMakeLists.txt", "project(p CXX CUDA)\nconfigure_file(sizes.h.in sizes.h)\n"
                                     "add_executable(p main.cpp k.cu)\ntarget_compile_definitions(p PRIVATE DEPTH=2)\n"
                                     "target_include_directories(p PRIVATE ${CMAKE_BINARY_DIR})\n")
        self.write("sizes.h.in", "#define WIDTH 4\n")
        self.write("k.cu", "__global__ void k() {}\n")
        self.write("main.cpp", '#include "sizes.h"\nint calls;\nint f() { return WIDTH * DEPTH + calls; }\n')
        self.assertEqual(self.obstacles(self.answer(1, "main.cpp", "f")), [("main.cpp", 3, "left", VARIABLE)])

    def test_a_function_of_a_plain_cpp_source_can_be_asked_about(self):
        self.write("one.h", "#pragma once\ninline int one() { return 1; }\n")
        self.write("two.h", "#pragma once\ninline int two() { return 2; }\n")
        self.write("other.cpp", '#include "two.h"\n')
        self.write("main.cpp", '#include "one.h"\n#include "two.h"\nint calls;\n'
                               'int f() { return one() + two() + calls; }\n')
        self.write_database({"main.cpp": "c++", "other.cpp": "c++"})
        self.assertEqual(self.obstacles(self.answer(1, "main.cpp", "f")), [("main.cpp", 4, "left", VARIABLE)])
        self.apply("main.cpp", "f")
        self.assertNotIn("#define", self.read("main.cpp"))
        subprocess.run(["c++", "-fsyntax-only", "main.cpp", "other.cpp"], cwd=self.root, check=True)


class Frameworks(Porting):
    BODY = """#include <algorithm>
#include <cstdio>
inline int f(int n) {
    if (n < 0) throw n;
    fprintf(stderr, "%d", n);
    return std::max(n, 1);
}
"""

    def ported(self, headers, text):
        for name, header in headers.items():
            self.write(f"third_party/{name}", header)
        self.write("a.cu", "".join(f"#include <{name}>\n" for name in headers) + text)
        command = ["--", "nvcc", "-isystem", "third_party"]
        self.apply("a.cu", "f", *command)
        self.assertIn("nothing keeps", self.port(0, "a.cu", "f", *command).stderr)
        return self.read("a.cu")

    def side_macros(self, prefix):
        return (f"#define STRIP(...) __VA_ARGS__\n#ifdef __CUDA_ARCH__\n#define {prefix}_IF_ON_HOST(x) {{}}\n"
                f"#define {prefix}_IF_ON_DEVICE(x) {{ STRIP x }}\n#else\n#define {prefix}_IF_ON_HOST(x) {{ STRIP x }}\n"
                f"#define {prefix}_IF_ON_DEVICE(x) {{}}\n#endif\n")

    def test_kokkos(self):
        ported = self.ported({
            "Kokkos_Abort.hpp": self.side_macros("KOKKOS") +
            "#define KOKKOS_INLINE_FUNCTION __device__ __host__ inline\n"
            "namespace Kokkos { KOKKOS_INLINE_FUNCTION void abort(const char *) {}\n"
            "template <class... A> KOKKOS_INLINE_FUNCTION void printf(A...) {} }\n",
            "Kokkos_MinMax.hpp": "namespace Kokkos { KOKKOS_INLINE_FUNCTION int max(int a, int) { return a; } }\n",
        }, self.BODY)
        self.assertIn("""KOKKOS_INLINE_FUNCTION int f(int n) {
    if (n < 0) { KOKKOS_IF_ON_HOST((throw n;)) KOKKOS_IF_ON_DEVICE((Kokkos::abort("f failed");)) }
    KOKKOS_IF_ON_HOST((fprintf(stderr, "%d", n);))
    KOKKOS_IF_ON_DEVICE((Kokkos::printf("%d", n);))
    return Kokkos::max(n, 1);
""", ported)

    def test_amrex(self):
        ported = self.ported({
            "AMReX.H": self.side_macros("AMREX") + "#define AMREX_GPU_HOST_DEVICE __host__ __device__\n"
            "namespace amrex { AMREX_GPU_HOST_DEVICE inline void Abort(const char *) {} }\n",
            "AMReX_Algorithm.H": "namespace amrex { AMREX_GPU_HOST_DEVICE inline int max(int a, int) { return a; } }\n",
        }, self.BODY)
        for part in ("AMREX_GPU_HOST_DEVICE inline int f", 'AMREX_IF_ON_DEVICE((amrex::Abort("f failed");))',
                     "amrex::max"):
            self.assertIn(part, ported)

    def test_ggml(self):
        ported = self.ported({
            "ggml.h": '#include <cassert>\n#define GGML_CUDA_NAME "CUDA"\n'
            '[[noreturn]] void ggml_abort(const char *, ...);\n'
            "#define GGML_ABORT(...) ggml_abort(__VA_ARGS__)\n#define GGML_ASSERT(x) if (!(x)) GGML_ABORT(#x)\n"},
            'static int f(int n) {\n    GGML_ASSERT(n > 0);\n    GGML_ABORT("no");\n}\n')
        test = "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)"
        self.assertIn(f"{test}\n    assert(n > 0);\n#else\n    GGML_ASSERT(n > 0);\n#endif\n"
                      f"{test}\n    __trap();\n", ported)


class Names(Porting):
    def setUp(self):
        super().setUp()
        self.write("a.h", "inline int helper() { return 1; }\ninline int area() { return 0; }\n")
        self.write("a.cu", """#include "a.h"
float area(float r) { return r; }
float area(const float *r, int n) { return *r; }
namespace geo { struct Mesh { Mesh(); int size() const; void operator()(int) {} void operator<(Mesh) {} };
template <class T> struct Box { T size() { return 1; } };
int volume(void) { return Box<int>().size(); } }
geo::Mesh::Mesh() {}
int geo::Mesh::size() const { return 1; }
int main() {}
""")

    def test_a_function_can_be_named_in_many_ways(self):
        for name, line in {"helper": 1, "area(float)": 2, "area(float r)": 2, "area(const float*, int)": 3, "area:3": 3,
                           "area()": 2, "volume()": 6, "::geo::volume": 6, "Mesh::size": 8, "geo::Box<int>::size": 5,
                           "Mesh::Mesh": 7, "Mesh::operator()": 4, "operator<": 4, "operator()(int)": 4}.items():
            with self.subTest(name):
                self.assertEqual(self.answer(0, "a.cu", name, "--", "nvcc")["function"]["line"], line)

    def test_a_name_that_fits_several_lists_them(self):
        result = self.port(2, "a.cu", "area", "--", "nvcc")
        self.assertEqual(result.stdout, "")
        self.assertIn("'area' names 2 functions", result.stderr)
        self.assertIn("a.cu:3:7: area(const float *r, int n)", result.stderr)

    def test_a_wrong_name_is_an_error(self):
        for name in ("absent", "::volume", "rea", "area(double)", "area:99999999999999999999", "(", "<",
                     "operator", "\x1b[2J"):
            with self.subTest(name):
                result = self.port(2, "a.cu", name, "--", "nvcc")
                self.assertIn("declares a function", result.stderr)
                self.assertNotIn("\x1b", result.stderr)

    def test_main_stays_on_the_host(self):
        self.assertEqual(self.answer(1, "a.cu", "main", "--", "nvcc")["edits"], [])


class Output(Porting):
    TEXT = "int calls;\nconst int table[] = {1, 2};\nint f(int i) { return table[i] + calls; }\n"

    def test_text(self):
        self.write("a.cu", self.TEXT)
        result = self.port(1, "a.cu", "f", "--", "nvcc")
        self.assertEqual([line for line in result.stdout.splitlines() if line.startswith("a.cu")], [
            "a.cu:3:5: edit: 'f' becomes __host__ __device__",
            "a.cu:3:23: edit: 'f' reads 'table', which is in host memory: the edit gives the device a copy of 'table' "
            f"[{VARIABLE}]",
            "a.cu:3:34: left: 'f' reads 'calls', which is in host memory: pass it as an argument, or declare it "
            f"__device__ or __constant__ [{VARIABLE}]"])
        self.assertIn("2 obstacles keep 'f' off the GPU: the edits remove 1, and leave 1", result.stderr)
        self.assertEqual(self.read("a.cu"), self.TEXT)

    def test_a_diff_says_what_is_left(self):
        self.write("a.cu", self.TEXT)
        self.assertIn("a.cu:3:34: left: 'f' reads 'calls'", self.port(1, "--diff", "a.cu", "f", "--", "nvcc").stderr)

    def test_an_incomplete_analysis_does_not_look_clean(self):
        for text in ('#include "absent.h"\nint f() { return 1; }\n', "int f() { return undeclared(); }\n"):
            self.write("a.cu", text)
            self.assertNotIn("nothing", self.port(2, "a.cu", "f", "--", "nvcc").stderr)

    def test_a_finding_has_a_note_for_each_obstacle(self):
        self.write("a.cu", self.TEXT + "__global__ void k(int *p) { *p = f(0); }\n")
        finding, = self.findings("a.cu", "--", "nvcc")
        self.assertIn("'f' uses 'table' (1 of 2 obstacles)", finding["message"])
        self.assertEqual([note["column"] for note in finding["notes"]], [5, 23, 34])


if __name__ == "__main__":
    unittest.main()
