"""Which files `check` takes with no database, what it reads a header through, and what `exclude` leaves out."""

import json
import unittest

from workspace import CLEAN, ERROR, INCOMPLETE, RULE, Clone

EACH = ("template <class F> __global__ void each_kernel(F f) { f(); }\n"
        "template <class F> void each(F f) { each_kernel<<<1, 1>>>(f); }\n")
EACH_USER = "struct Step { void operator()() const {} };\nvoid go() { each(Step{}); }\n"
OVERLOADS = "__host__ int side() { return 0; }\n__device__ int side() { return 1; }\n"
LEANING = "__device__ cell draw() { return seed(); }\n"
UMBRELLA = "using cell = int;\nint seed();\n"


class Sources(Clone):
    def test_a_bare_check_takes_every_gpu_source(self):
        self.write("src/a.cu", ERROR)
        self.write("b.hip", CLEAN)
        self.write("src/kernel.cpp", CLEAN)
        self.write("src/main.cpp", "int main() {}\n")
        for ignored in ("build/made.cu", ".hidden/a.cu", "vendor/lib/a.cu"):
            self.write(ignored, ERROR)
        self.write("vendor/lib/.git", "")
        self.assertEqual(self.check_json(1)["summary"]["files"], 3)
        self.assertEqual(self.check_json(1, "src")["summary"]["files"], 2)
        self.assertEqual([self.check_json(status, "--shard", shard)["summary"]["files"]
                          for status, shard in ((0, "1/2"), (1, "2/2"))], [2, 1])

    def test_a_folder_with_no_gpu_source_is_an_error(self):
        self.write("main.cpp", "")
        self.assertIn("no CUDA or HIP source is under this folder", self.check(2).stderr)

    def test_a_database_without_gpu_entries_does_not_stand_in_the_way(self):
        self.write_database({self.write("main.cpp", ""): "g++"})
        self.write("a.cu", ERROR)
        self.assertEqual(self.rules(), [RULE])
        self.assertEqual(self.rules("-p", "build"), [RULE])

    def test_a_source_that_another_includes_is_read_only_there(self):
        self.write("src/main.cu", UMBRELLA + '#include "parts/draw.cu"\n')
        self.write("src/parts/draw.cu", LEANING)
        self.assertEqual(self.check_json(1)["summary"]["files"], 1)
        self.assertEqual(self.rules(), [RULE])
        self.assertEqual(self.rules("src/parts/draw.cu"), [RULE])

    def test_a_check_of_one_folder_keeps_the_baseline_of_the_others(self):
        self.write("common.cuh", "int seed();\ntemplate <class T> __global__ void k(T *p) { *p = seed(); }\n")
        self.write("one/a.cu", '#include "../common.cuh"\nvoid go(int *p) { k<<<1, 1>>>(p); }\n')
        self.write("two/b.cu", '#include "../common.cuh"\n')
        self.check(0, "--write-baseline", "base.jsonl")
        self.check(0, "--write-baseline", "base.jsonl", "two")
        self.assertEqual(self.check_json(0, "--baseline", "base.jsonl")["summary"]["baselined"], 1)

    def test_fixes_are_made(self):
        self.write("a.cu", "static int seed() { return 4; }\n__global__ void fill(int *out) { *out = seed(); }\n")
        self.check(0, "--fix")
        self.assertIn("__host__ __device__", (self.root / "a.cu").read_text())

    def test_a_specifier_goes_into_a_cpp_only_if_no_host_compiler_can_be_meant(self):
        self.write("each.h", EACH)
        self.write("a.cpp", '#include "each.h"\n' + EACH_USER)
        self.check(0, "--fix")
        self.write("seed.h", "inline int seed() { return 4; }\n")
        self.write("draw.h", '#include "seed.h"\n__device__ int draw() { return seed(); }\n')
        self.write("b.cpp", '#include "draw.h"\n')
        self.check(1, "--fix")


class PlainExtensions(Clone):
    def test_a_cpp_whose_kernels_are_in_headers(self):
        self.write("include/lib/each.h", EACH)
        self.write("include/lib.h", '#ifndef LIB_H\n#define LIB_H\n#include "lib/each.h"\n#endif\n')
        self.write("demo/a.cpp", "#include <lib.h>\n" + EACH_USER)
        self.assertEqual(self.rules(), [RULE])

    def test_a_cpp_is_plain_if_a_host_compiler_could_be_meant(self):
        self.write("kernels.h", EACH)
        self.write("guarded.h", f"#ifdef __CUDACC__\n{EACH}#endif\n")
        self.write("other_arm.h", f"#ifndef WITH_GPU\nvoid each();\n#else\n{EACH}#endif\n")
        self.write("portable.h", "__host__ __device__ int both();\n")
        for text in ('#include "guarded.h"', '#include "other_arm.h"', '#include "portable.h"',
                     '#if WITH_GPU\n#include "kernels.h"\n#endif'):
            with self.subTest(text):
                self.assertEqual(self.check_json(0, self.write("a.cpp", text))["summary"]["skippedFiles"], 1)

    def test_what_the_scripts_say_of_a_cpp(self):
        self.write("declared.h", "__global__ void k();\n")
        self.write("each.h", EACH)
        self.write("plain.cpp", '#include "declared.h"\n')
        self.write("launching.cpp", '#include "each.h"\n' + EACH_USER)
        self.write("common.h", "int seed();\n")
        self.write("quiet.cpp", '#include "common.h"\n')
        self.write("CMakeLists.txt", "project(p CXX HIP)\nadd_library(p plain.cpp launching.cpp quiet.cpp)\n"
                                     "set_source_files_properties(quiet.cpp PROPERTIES LANGUAGE HIP)\n")
        self.assertEqual(self.check_json(1)["summary"]["files"], 2)
        self.assertRegex(self.xspaced(0, "doctor", "--no-toolkit", "common.h").stdout, "included by .*quiet.cpp")
        self.check(0, self.write("sides.h", OVERLOADS))

    def test_hips_header_tells_the_language_unless_it_is_optional(self):
        include = "#include <hip/hip_runtime.h>\n"
        self.check(0, self.write("a.cu", include + OVERLOADS))
        self.check(1, self.write("a.cu", f"#ifdef __HIPCC__\n{include}#endif\n{OVERLOADS}"))
        self.check(0, self.write("a.cu", f"#ifdef __HIPCC__\n{include}{OVERLOADS}#endif\n"))

    def test_a_header_whose_specifiers_are_macros(self):
        self.write("base/compiler.h", "#ifdef __CUDACC__\n#define GPU __device__\n#else\n#define GPU\n#endif\n")
        self.write("base/common.h", '#include "compiler.h"\n#define ON_DEVICE GPU inline\n')
        self.write("tally.h", '#include "common.h"\nint seed();\nON_DEVICE int tally() { return seed(); }\n')
        self.assertEqual(self.rules("tally.h"), [RULE])
        self.assertEqual(self.check_json(0, "base/common.h")["summary"]["skippedFiles"], 1)

    def test_inline_device_functions_count_as_used_only_if_no_source_shows_otherwise(self):
        self.write("a.cuh", "int seed();\n__device__ inline int draw() { return seed(); }\n")
        self.check(1, "a.cuh")
        self.write("a.cu", '#include "a.cuh"\n')
        self.check(0, "a.cuh")

    def test_the_language_is_that_of_the_includes_or_else_the_projects(self):
        self.write("lib/sides.h", OVERLOADS)
        self.check(1, "lib/sides.h")
        self.write("src/other.hip", CLEAN)
        self.check(0, "lib/sides.h")
        (self.root / "src/other.hip").rename(self.root / "src/other.cu")
        self.write("lib/runtime.h", "#include <hip/hip_runtime.h>\n" + CLEAN)
        self.check(0, self.write("src/a.cpp", '#include "runtime.h"\n#include "sides.h"\n'))
        self.check(0, "lib/sides.h")


class Umbrellas(Clone):
    def setUp(self):
        super().setUp()
        self.header = self.write("include/lib/detail/draw.cuh", LEANING)
        self.write("include/lib/all.cuh", '#include "detail/draw.cuh"\n')
        self.write("include/lib.cuh", UMBRELLA + '#include "lib/all.cuh"\n')

    def test_a_header_is_read_through_a_source_far_away(self):
        self.write("demos/deep/mill.cu", "#include <lib.cuh>\n")
        self.assertEqual(self.rules(self.header), [RULE])
        self.xspaced(0, "spaces", "--no-toolkit", self.header)

    def test_with_no_source_it_is_read_through_the_outermost_umbrella(self):
        self.write("tests/helpers.cuh", '#include <absent.h>\n#include "lib.cuh"\n')
        self.assertEqual(self.rules(self.header), [RULE])

    def test_a_folder_with_no_source_stands_for_its_headers(self):
        self.write("include/plain.h", "int plain();\n")
        self.assertEqual(self.rules(), [RULE])
        self.assertEqual(self.check_json(1, "include")["summary"]["files"], 3)

    def test_a_header_that_needs_nothing_does_not_suffer_for_its_umbrella(self):
        self.write("include/lib.cuh", '#include <absent.h>\n#include "lib/all.cuh"\n')
        self.write(self.header, UMBRELLA + LEANING)
        self.assertEqual(self.rules(self.header), [RULE])


class Exclude(Clone):
    def exclude(self, *globs):
        self.write(".xspaced.json", json.dumps({"exclude": globs}))

    def test_globs(self):
        names = ("a.cu", "src/a.cu", "src/b.hip", "src/sdk/c.cu", "src/sdk/deep/d.cu")
        for name in names:
            self.write(name, CLEAN)
        for globs, count in ((["src/sdk/**"], 2), (["sdk"], 2), (["sdk/"], 2), (["/sdk"], 0), (["a.cu"], 2),
                             (["./a.cu"], 1), (["/a.cu"], 1), (["src/*.cu"], 1), (["**/*.{cu,hip}"], 5),
                             (["src/**/[cd].cu"], 2), (["src", "!src/sdk/c.cu"], 3), (["sd"], 0),
                             (["${workspaceFolder}/src/sdk"], 2)):
            with self.subTest(globs):
                self.exclude(*globs)
                summary = self.check_json(0)["summary"]
                self.assertEqual((summary["skippedFiles"], summary["files"]), (count, len(names) - count))

    def test_a_file_is_left_out_however_it_is_reached(self):
        self.write("common.cuh", "__device__ int draw();\n")
        self.write("core/a.cu", '#include "../common.cuh"\n__global__ void k() { draw(); }\n')
        self.write("sdk/b.cu", '#include "../common.cuh"\n__device__ int draw() { return 4; }\n' + INCOMPLETE)
        self.write_database({name: f"nvcc -rdc=true -o CMakeFiles/t.dir/{name}.o"
                             for name in ("core/a.cu", "sdk/b.cu")})
        self.check(2)
        self.exclude("sdk")
        self.assertIn("1 file skipped", self.check(0).stderr)
        for operand in ("sdk", "sdk/b.cu", "common.cuh", "core/a.cu"):
            self.check(0, operand)

    def test_mistakes_are_named(self):
        self.write("a.cu", CLEAN)
        self.write(".xspaced.json", '{"exclude": "a.cu"}')
        self.assertIn("'exclude' must be an array of globs", self.check(0).stderr)
        self.exclude("{a,b}" * 11)
        self.assertIn("at most 1024 globs", self.check(0).stderr)


if __name__ == "__main__":
    unittest.main()
