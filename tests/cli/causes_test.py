"""A gap in the analysis names its cause, and a macro that the scripts know of is tried first."""

import unittest

from workspace import CLEAN, ERROR, RULE, Clone

GAP = "incomplete-analysis"
FRAME = "struct frame {\n    float *pixels;\n#ifdef WITH_ACCEL\n    float *on_card;\n#endif\n};\n"
FRAME_USER = '#include "frame.h"\nfloat *card(frame f) { return f.on_card; }\n' + CLEAN


class Causes(Clone):
    def gap(self, *arguments):
        message, = [finding["message"] for finding in self.findings(*arguments) if finding["rule"] == GAP]
        return message

    def define_in_script(self, *flags):
        self.write("meson.build", f"add_project_arguments({', '.join(map(repr, flags))}, language: 'cuda')\n")


class HiddenCode(Causes):
    CONDITIONS = (
        ("#ifdef ON_GPU", "-DON_GPU"),
        ("#if ON_GPU", "-DON_GPU"),
        ("#if defined(_WIN32) || defined(ON_GPU)", "-DON_GPU"),
        ("#if defined(ON_GPU) && \\\n    BACKEND == 2", "-DON_GPU -DBACKEND=2"),
        ("#if defined(A) && defined(B) && !defined(OFF) && defined(C) && ON_GPU", "-DA -DB -DC -DON_GPU"),
        ("#if BACKEND > 3", "-DBACKEND=4"),
        ("#ifndef ON_GPU\nvoid stub() {}\n#else", "-DON_GPU"),
        ('#include "config.h"\n#if HAVE_GPU', "-DON_GPU"),
        ("#ifndef BACKEND\n#define BACKEND 0\n#endif\nint visible() { return 1; }\n#if BACKEND", "-DBACKEND=1"),
    )

    def setUp(self):
        super().setUp()
        self.write("config.h", "#ifdef ON_GPU\n#define HAVE_GPU 1\n#else\n#define HAVE_GPU 0\n#endif\n")

    def test_a_macro_that_no_script_knows_is_named(self):
        for condition, flags in self.CONDITIONS:
            with self.subTest(condition):
                self.assertIn(f"add {flags} to", self.gap(self.write("a.cu", f"{condition}\n{ERROR}#endif\n")))
        self.check(2)

    def test_one_that_a_script_knows_is_defined(self):
        self.write("build.sh", "nvcc -DA -DB -DC -DON_GPU=ON -DBACKEND=$1 a.cu\n")
        for condition, _ in self.CONDITIONS:
            with self.subTest(condition):
                self.assertEqual(self.rules(self.write("a.cu", f"{condition}\n{ERROR}#endif\n")), [RULE])

    def test_an_option_that_does_not_decide_whether_the_file_is_built(self):
        self.write("CMakeLists.txt", "project(p CUDA)\noption(FAST x OFF)\nadd_library(p a.cu)\n"
                                     "if(FAST)\n  target_compile_definitions(p PRIVATE WITH_KERNELS)\nendif()\n")
        self.assertEqual(self.rules(self.write("a.cu", f"#ifdef WITH_KERNELS\n{ERROR}#endif\n")), [RULE])
        self.assertIn("-DWITH_KERNELS, which the code fits", self.xspaced(0, "doctor", "--no-toolkit", "a.cu").stdout)

    def test_an_option_that_gives_the_macro_its_value(self):
        self.write("a.cu", f"#if FAST\n{ERROR}#endif\n")
        script = "project(p CUDA)\noption(FAST x OFF)\nadd_library(p a.cu)\nadd_compile_definitions(FAST=%s)\n"
        self.write("CMakeLists.txt", script % "0")
        self.assertIn("add -DFAST=1 to", self.gap("a.cu"))
        self.write("CMakeLists.txt", script % "$<BOOL:${FAST}>")
        self.assertEqual(self.rules("a.cu"), [RULE])
        self.write(".xspaced.json", '{"extraFlags": ["-DFAST=0"]}')
        self.assertEqual(self.rules("a.cu"), [GAP])

    def test_a_script_that_turns_it_off_is_not_contradicted(self):
        self.write("a.cu", f"#if ON_GPU\n{ERROR}#endif\n")
        for script in ("# -DON_GPU", "nvcc -DON_GPU=0", "nvcc -UON_GPU", "nvcc -DON_GPU_TOO"):
            with self.subTest(script):
                self.write("build.sh", script)
                self.assertIn("'#if ON_GPU' hides all of its GPU code", self.gap("a.cu"))

    def test_a_value_is_one_that_the_scripts_give(self):
        self.write("a.cu", f"#if BACKEND > 1\n{ERROR}#endif\n")
        for flags, rule in ((["-DBACKEND=1"], GAP), (["-DBACKEND=1", "-DBACKEND=2"], RULE), (["-DBACKEND=7"], RULE)):
            with self.subTest(flags):
                self.define_in_script(*flags)
                self.assertEqual(self.rules("a.cu"), [rule])

    def test_what_no_flag_can_change_is_named_too(self):
        for condition in ("#if __has_include(<fabric.h>)", "#ifdef __CUDACC_RTC__", "#define OFF 0\n#if OFF"):
            with self.subTest(condition):
                self.assertIn(condition.split("\n")[-1], self.gap(self.write("a.cu", f"{condition}\n{ERROR}#endif\n")))

    def test_code_for_another_gpu_gets_that_gpu(self):
        for condition in ("__CUDA_ARCH__ >= 1000", "!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 1000"):
            self.assertEqual(self.rules(self.write("a.cu", f"#if {condition}\n{ERROR}#endif\n")), [RULE])
        self.write("config.h", "#if defined(__gfx1100__)\n#define HAS_WMMA\n#endif\n")
        text = f'#include <hip/hip_runtime.h>\n#include "config.h"\n#ifdef HAS_WMMA\n{ERROR}#endif\n'
        self.assertEqual(self.rules(self.write("a.hip", text)), [RULE])

    def test_code_without_a_specifier_of_its_own(self):
        self.write("body.cuh", "#pragma once\n#define KERNEL __global__\n")
        self.write("kernels.cuh", ERROR)
        for text in ('#include "body.cuh"\n#ifdef ON_GPU\nKERNEL void k() {}\n#endif\n',
                     '#include "config.h"\n#ifdef ON_GPU\n#include "kernels.cuh"\n#endif\n'):
            with self.subTest(text):
                self.assertIn("-DON_GPU", self.gap(self.write("a.cu", text)))

    def test_a_header_that_its_source_reads_in_vain(self):
        self.write("half.cuh", f"#ifndef HALF_H\n#define HALF_H\n#ifdef WITH_HALF\n{ERROR}#endif\n#endif\n")
        self.write("a.cu", '#include "half.cuh"\n__global__ void k() {}\n')
        self.assertIn("-DWITH_HALF", self.gap("half.cuh"))
        self.write("far/z.cu", '#define WITH_HALF\n#include "half.cuh"\n')
        self.assertEqual(self.rules("half.cuh"), [RULE])
        self.write("far/z.cu", "")
        self.define_in_script("-DWITH_HALF")
        self.assertEqual(self.rules("half.cuh"), [RULE])

    def test_nothing_is_said_if_any_gpu_code_is_read_or_none_is_meant_to_be(self):
        self.write("macros.h", "#define KERNEL __global__\n")
        for text in (f"__global__ void k() {{}}\n#ifdef DEBUG\n{ERROR}#endif\n", f"#if 0\n{ERROR}#endif\n",
                     f"#ifdef FAST\n{ERROR}#else\n{CLEAN}#endif\n", f"#if __has_include(<vector>)\n{CLEAN}#endif\n",
                     f'#include "macros.h"\nKERNEL void k() {{}}\n#ifdef DEBUG\n{ERROR}#endif\n',
                     "int f() { return 1; }\n#ifdef DEBUG\nint g() { return 2; }\n#endif\n"):
            with self.subTest(text):
                self.assertEqual(self.rules(self.write("a.cu", text)), [])

    def test_a_command_is_taken_at_its_word_and_a_borrowed_one_is_not(self):
        self.write("a.cu", f"#ifdef ON_GPU\n{ERROR}#endif\n")
        self.check(0, "a.cu", "--", "nvcc")
        self.write_database({self.write("b.cu", CLEAN): "nvcc"})
        self.check(2, "a.cu")
        self.define_in_script("-DON_GPU")
        self.check(1, "a.cu")


class MacrosBehindErrors(Causes):
    def test_the_macro_is_named_and_then_found(self):
        whole = FRAME.replace("#ifdef WITH_ACCEL", "#if 1")
        for header, flag in ((FRAME, "-DWITH_ACCEL"), (whole + "#ifndef SIZE\n#error no\n#endif\n", "-DSIZE"),
                             (whole + "#if !HAS_GPU\nstruct int2 {};\n#endif\n", "-DHAS_GPU")):
            with self.subTest(flag):
                self.write("frame.h", header)
                self.assertIn(f"add {flag} to", self.gap(self.write("a.cu", FRAME_USER)))
                self.define_in_script(flag)
                self.assertEqual(self.rules("a.cu"), [])

    def test_an_error_in_a_branch_that_the_only_script_skips(self):
        self.write("a.cu", CLEAN + "#ifndef QUIET\nint n = nothing;\n#endif\n")
        self.write("run.sh", "nvcc -DQUIET a.cu\n")
        self.assertEqual(self.rules(), [])

    def test_a_local_of_the_same_name_is_no_cause(self):
        self.write("frame.h", "#ifdef DEBUG\nvoid dump(int count) { int total; }\n#endif\n")
        for name in ("count", "total"):
            self.assertNotIn("DEBUG", self.gap(self.write("a.cu", f'#include "frame.h"\nint n = {name};\n')))

    def test_a_macro_that_stands_for_a_value(self):
        self.write("a.cu", "__global__ void k() { __shared__ int tile[TILE]; tile[0] = TILE; }\n")
        self.write("build.sh", "nvcc -DTILE=$1 a.cu\n")
        self.assertRegex(self.gap("a.cu"), r"\(1 further error\).*build.sh:1.*-DTILE=VALUE")
        self.write("build.sh", "nvcc -DTILE=16 a.cu\n")
        self.assertEqual(self.rules("a.cu"), [])

    def test_no_finding_stands_on_a_macro_that_the_scripts_define(self):
        self.write("hd.h", "#ifdef WITH_GPU\n#define HD __host__ __device__\n#else\n#define HD\n#endif\n")
        self.write("a.cu", '#include "hd.h"\nHD int seed();\n__global__ void k(int *p) { *p = seed(); }\n')
        self.write("b.cu", "void log();\n__global__ void k() {\n#ifndef QUIET\n    log();\n#endif\n}\n")
        self.assertEqual(self.rules(), [RULE, RULE])
        self.define_in_script("-DWITH_GPU", "-DQUIET")
        self.assertEqual(self.rules(), [])
        self.write("a.cu", "#include <absent.h>\n" + (self.root / "a.cu").read_text())
        self.assertEqual(self.rules(), [GAP])

    def test_a_macro_that_only_running_the_scripts_would_show(self):
        self.write("CMakeLists.txt", "project(p CUDA)\nexecute_process(COMMAND probe OUTPUT_VARIABLE found)\n"
                                     "add_library(p a.cu)\ntarget_compile_definitions(p PRIVATE LEVEL=${found})\n")
        self.write("a.cu", "void log();\n__global__ void k() {\n#if LEVEL < 3\n    log();\n#endif\n}\n")
        self.assertEqual(self.rules(), [])
        self.assertIn("a macro of CMakeLists.txt", self.gap(self.write("a.cu", "int n = LEVEL;\n")))

    def test_a_fault_in_the_default_configuration_is_not_guessed_away(self):
        self.write("Makefile", "ifdef WIDE\nFLAGS = -DWIDE\nendif\na.o: a.cu\n\tnvcc $(FLAGS) -c a.cu\n")
        self.write("a.cu", "void log();\n__global__ void k() {\n#ifndef WIDE\n    log();\n#endif\n}\n")
        self.assertEqual(self.rules(), [RULE])
        self.write("CMakeLists.txt", "project(p CUDA)\nadd_library(p a.cu)\n")
        self.write("scripts/ci.sh", "cmake -DWIDE=ON .\n")
        self.assertEqual(self.rules(), [RULE])
        self.write("a.cu", CLEAN + "#ifndef WIDE\nint n = nothing;\n#endif\n")
        self.assertEqual(self.rules(), [GAP])


class MissingHeaders(Causes):
    def lacking(self, name):
        return self.gap(self.write("src/a.cu", f"#include {name}\n{CLEAN}"))

    def add_submodules(self, *paths):
        self.write(".gitmodules", "".join(f'[submodule "{path}"]\n\tpath = {path}\n\turl = x\n' for path in paths))
        for path in paths:
            (self.root / path).mkdir(parents=True, exist_ok=True)

    def test_the_submodule_is_named_with_its_command(self):
        self.add_submodules("deps/fetched", "deps/my vecs", "deps/cutlass", "deps/eigen3", "deps/x")
        self.write("deps/fetched/readme", "")
        for name, argument in (("<myvecs/all.h>", "'deps/my vecs'"), ("<cute/tensor.hpp>", "deps/cutlass"),
                               ('"../deps/x/include/y.h"', "deps/x"), ("<eigen3_extra.h>", "deps/eigen3")):
            with self.subTest(name):
                self.assertIn(f"`git submodule update --init --recursive {argument}`", self.lacking(name))
        self.assertIn("may be in a submodule", self.lacking("<other.h>"))

    def test_a_generated_header(self):
        for name, source in (("lib/version.h", "cmake/version.h.in"), ("mesh.pb.h", "proto/mesh.proto")):
            self.write(source, "")
            self.assertIn(f"the build generates it from '{source}'", self.lacking(f'"{name}"'))
        self.write("scripts/prepare.sh", "set -e\npython gen.py > out/tables.h\n")
        self.assertIn("scripts/prepare.sh:2", self.lacking('"tables.h"'))

    def test_a_package(self):
        self.assertIn("the package TensorRT", self.lacking("<NvInfer.h>"))
        self.add_submodules("vecs")
        self.assertTrue(self.lacking("<nvjpeg.h>").endswith("cover only the runtime"))

    def test_what_the_scripts_lack(self):
        self.write("CMakeLists.txt", "project(p CUDA)\nfind_package(Fabric REQUIRED)\ninclude(FetchContent)\n"
                                     "FetchContent_Declare(vecs URL x)\nFetchContent_MakeAvailable(vecs)\n"
                                     "add_custom_command(OUTPUT tables.h COMMAND gen)\nadd_library(p src/a.cu)\n"
                                     "add_subdirectory(ext/geo)\n")
        self.assertIn("'ext/geo', which CMakeLists.txt:8 needs", self.lacking("<geo/ball.h>"))
        self.assertIn("the package Fabric, which CMakeLists.txt:2 asks for", self.lacking("<fabric_sdk.h>"))
        self.assertIn("'vecs', which the build downloads", self.lacking("<vecs/all.h>"))
        self.assertIn("the build generates it, at CMakeLists.txt:6", self.lacking('"tables.h"'))

    def test_further_errors_are_counted(self):
        self.assertIn("(2 further errors)", self.gap(self.write("a.cu", "#include <absent.h>\nsdk_a a;\nsdk_b b;\n")))

    def test_a_stored_report_follows_the_cause(self):
        self.assertNotIn("submodule", self.lacking("<vecs/all.h>"))
        self.add_submodules("vecs")
        self.assertIn("submodule 'vecs'", self.gap("src/a.cu"))
        self.write("vecs/include/vecs/all.h", "")
        self.assertEqual(self.rules("src/a.cu"), [])


if __name__ == "__main__":
    unittest.main()
