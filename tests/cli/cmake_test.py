"""What the interpreter makes of a fresh clone's CMake scripts, also beside the real CMake."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from workspace import CLEAN, ERROR, RULE, Clone

PROJECTS = Path(__file__).with_name("cmake_projects")
HEAD = "cmake_minimum_required(VERSION 3.21)\nproject(p CXX)\n"
CUDA_HEAD = HEAD + "enable_language(CUDA)\n"


class CMakeClone(Clone):
    def doctor(self, name, *arguments, **variables):
        cache = str(self.root / ".cache")
        return self.xspaced(0, "doctor", "--no-toolkit", *arguments, name, XDG_CACHE_HOME=cache, **variables).stdout

    def flags(self, name, *arguments):
        """The dialect, the architecture, the standard, and the project's own macros and folders."""
        report = self.doctor(name, *arguments)
        rows = dict(re.findall(r"^  (dialect|architecture|standard) +(\S+)", report, re.MULTILINE))
        words = " ".join(report.split("  device pass")[1].split())
        macros = sorted(re.findall(r"-D(OWN\w*(?:=[^\s']*)?)", words))
        folders = re.findall(rf"(-I|-isystem) '?{re.escape(str(self.root))}/(?!\.cache)([^\s']+)", words)
        return " ".join([rows["dialect"], rows["architecture"], rows["standard"][-2:], *macros, *map("".join, folders)])

    def assert_flags(self, script, expected, name="a.cu"):
        self.write("CMakeLists.txt", script)
        self.assertEqual(self.flags(self.write(name, CLEAN)), expected)

    def configure(self, *options):
        subprocess.run([os.environ["CMAKE"], "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options],
                       cwd=self.root, check=True, capture_output=True)


class BesideCMake(CMakeClone):
    def test_the_language(self):
        shutil.copytree(PROJECTS / "language", self.root, dirs_exist_ok=True)
        self.doctor(self.write("a.cu", CLEAN))
        self.assertFalse((self.root / "build").exists())
        ours = {path.name: path.read_text() for path in (self.root / ".cache/xspaced/generated").rglob("*.h")}
        self.configure()
        real = {path.name: path.read_text() for path in (self.root / "build").glob("*.h")}
        self.assertEqual(sorted(ours), sorted(real))
        for name, text in real.items():
            self.assertEqual(ours[name], text)

    @unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
    def test_targets(self):
        shutil.copytree(PROJECTS / "targets", self.root, dirs_exist_ok=True)
        names = ["top.cu", "lib/hidden.cu", "lib/core_a.cu", "lib/core_b.cu", "lib/plain.cpp", "app/main.cu",
                 "app/fast.cu"]
        for name in names:
            self.write(name, CLEAN)
        ours = {name: self.flags(name) for name in names}
        self.configure("-DCMAKE_CUDA_ARCHITECTURES=80")
        self.assertEqual(ours, {name: self.flags(name, "-p", "build") for name in names})

    def test_the_options_of_a_configured_build_are_the_defaults(self):
        self.write("CMakeLists.txt",
                   'project(p NONE)\nset(SIZE 1 CACHE STRING "")\nadd_definitions(-DOWN_SIZE=${SIZE})')
        self.configure("-DSIZE=2")
        self.assertEqual(self.flags(self.write("a.cu", CLEAN)), "nvcc sm_90 17 OWN_SIZE=2")


class Options(CMakeClone):
    def test_only_those_that_build_the_file_are_changed(self):
        script = HEAD + """
            option(P_HIP "" OFF)
            option(P_CUDA "" OFF)
            option(P_EXTRA "" OFF)
            option(P_CHECKS "" ON)
            option(P_TRACE "" OFF)
            foreach(name HIP CUDA EXTRA CHECKS TRACE)
              if(P_${name})
                add_compile_definitions(OWN_${name})
              endif()
            endforeach()
            if(P_HIP OR P_CUDA)
              if(P_HIP)
                enable_language(HIP)
                set_source_files_properties(a.cu b.cu PROPERTIES LANGUAGE HIP)
                set(more c.hip)
              else()
                enable_language(CUDA)
              endif()
              add_library(k a.cu ${more} $<$<BOOL:${P_EXTRA}>:b.cu>)
            endif()
            """
        self.assert_flags(script, "nvcc sm_90 17 OWN_CHECKS OWN_CUDA")
        self.assert_flags(script, "nvcc sm_90 17 OWN_CHECKS OWN_CUDA OWN_EXTRA", "b.cu")
        self.assert_flags(script, "hip gfx90a 17 OWN_CHECKS OWN_HIP", "c.hip")
        self.assertIn("-DP_CUDA=ON", self.doctor("a.cu"))

    def test_a_folder_whose_name_is_computed(self):
        self.write("fast/CMakeLists.txt", "enable_language(CUDA)\nadd_library(k a.cu)\nadd_definitions(-DOWN_INNER)")
        self.assert_flags(HEAD + """
            function(add_backend name)
              string(TOUPPER "P_${name}" switch)
              if(${switch})
                add_subdirectory(${name})
              endif()
            endfunction()
            add_backend(slow)
            add_backend(fast)
            """, "nvcc sm_90 17 OWN_INNER", "fast/a.cu")

    def test_a_variable_that_follows_from_an_option_is_not_set_by_itself(self):
        self.assert_flags(CUDA_HEAD + """
            set(BACKEND none CACHE STRING "")
            if(BACKEND STREQUAL "quick")
              set(IS_QUICK ON)
              add_definitions(-DOWN_QUICK)
            endif()
            if(NOT IS_QUICK)
              return()
            endif()
            add_library(k a.cu)
            """, "nvcc sm_90 17 OWN_QUICK")

    def test_an_option_whose_values_are_listed(self):
        self.write("cuda.cmake", "enable_language(CUDA)\nadd_library(k a.cu)\nadd_definitions(-DOWN_BACKEND)")
        self.assert_flags(HEAD + """
            set(BACKEND serial CACHE STRING "")
            set(backends serial threads cuda)
            if(BACKEND IN_LIST backends)
              include(${BACKEND}.cmake)
            endif()
            """, "nvcc sm_90 17 OWN_BACKEND")

    def test_a_choice_that_calls_for_another(self):
        self.assert_flags(HEAD + """
            option(P_CUDA "" OFF)
            option(P_AMPERE "" OFF)
            if(P_AMPERE)
              set(CMAKE_CUDA_ARCHITECTURES 80)
            endif()
            if(P_CUDA)
              if(NOT P_AMPERE)
                message(FATAL_ERROR "choose a GPU")
              endif()
              enable_language(CUDA)
              add_library(k a.cu)
            endif()
            """, "nvcc sm_80 17")

    def test_a_file_that_needs_a_missing_package(self):
        self.assert_flags(CUDA_HEAD + """
            find_package(NoSuchPackage)
            if(NoSuchPackage_FOUND)
              add_library(k a.cu)
              target_compile_definitions(k PRIVATE OWN_WITH_PACKAGE)
            endif()
            """, "nvcc sm_90 17 OWN_WITH_PACKAGE")

    def test_a_switch_that_hides_the_gpu_code_of_a_file_that_is_always_built(self):
        self.write("CMakeLists.txt", CUDA_HEAD + 'option(USE_CUDA "" OFF)\nadd_library(k a.cu)\n'
                   "target_compile_definitions(k PRIVATE USE_CUDA=$<BOOL:${USE_CUDA}>)")
        self.assertEqual(self.rules(self.write("a.cu", f"#if USE_CUDA\n{ERROR}#endif\n")), [RULE])

    def test_a_source_that_no_target_lists_gets_no_private_flags(self):
        self.write("other.cu", CLEAN)
        self.assert_flags(CUDA_HEAD + """
            set(CMAKE_CUDA_STANDARD 20)
            add_library(other other.cu)
            target_compile_definitions(other PRIVATE OWN_PRIVATE PUBLIC OWN_PUBLIC)
            """, "nvcc sm_90 20 OWN_PUBLIC")

    def test_a_project_in_a_subfolder_that_the_top_one_does_not_enter(self):
        self.write("demo/CMakeLists.txt", CUDA_HEAD + "add_definitions(-DOWN_DEMO)\nadd_executable(demo a.cu)")
        self.assert_flags(CUDA_HEAD + "add_definitions(-DOWN_TOP)", "nvcc sm_90 17 OWN_DEMO", "demo/a.cu")
        self.write("demo/CMakeLists.txt", "add_executable(demo a.cu)")
        self.assertEqual(self.flags("demo/a.cu"), "nvcc sm_90 17 OWN_TOP")

    def test_a_top_script_in_a_folder_of_its_own(self):
        self.write("cmake/CMakeLists.txt", CUDA_HEAD + "add_library(k ../src/a.cu)\nadd_definitions(-DOWN_BESIDE)")
        self.assertEqual(self.flags(self.write("src/a.cu", CLEAN)), "nvcc sm_90 17 OWN_BESIDE")


class Compilers(CMakeClone):
    def test_findcuda(self):
        self.assert_flags(HEAD + """
            find_package(CUDA REQUIRED)
            list(APPEND CUDA_NVCC_FLAGS -std=c++14 "-gencode arch=compute_80,code=sm_80" -DOWN_FLAG)
            set(CMAKE_CUDA_FLAGS -DOWN_FOR_THE_LANGUAGE)
            cuda_include_directories(gpu)
            cuda_add_library(k STATIC a.cu OPTIONS -DOWN_OPTION)
            target_compile_definitions(k PRIVATE OWN_TARGET)
            """, "nvcc sm_80 14 OWN_FLAG OWN_OPTION OWN_TARGET -Igpu")
        self.write_database({"host.cpp": "g++ -DOWN_HOST"})
        self.write("host.cpp", "")
        self.assertEqual(self.flags("a.cu"), "nvcc sm_80 14 OWN_FLAG OWN_OPTION OWN_TARGET -Igpu")
        self.assertEqual(self.rules(), [])
        self.assertIn("FindCUDA", self.doctor("a.cu"))

    def test_a_warning_that_the_build_suppresses(self):
        self.write("a.cu", "struct cell { __host__ __device__ cell() = default; };\n" + CLEAN)
        for flags, count in (("", 1), ('"SHELL:-Xcudafe --diag_suppress=esa_on_defaulted_function_ignored"', 0),
                             ("-w", 0)):
            self.write("CMakeLists.txt", f"{CUDA_HEAD}add_compile_options({flags})\nadd_library(k a.cu)")
            self.assertEqual(len(self.rules("a.cu")), count, flags)

    def test_a_cpp_source_is_gpu_code_if_its_build_makes_it_so(self):
        for way in ("find_package(hip REQUIRED)\nlink_libraries(hip::device)", "set(CMAKE_CXX_COMPILER hipcc)",
                    "enable_language(HIP)\nset_property(SOURCE a.cpp PROPERTY LANGUAGE HIP)"):
            self.write("CMakeLists.txt", f"{HEAD}{way}\nadd_library(k a.cpp)")
            self.assertEqual(self.flags(self.write("a.cpp", "int plain();\n")), "hip gfx90a 17", way)


class UnknownValues(CMakeClone):
    def test_nothing_is_run(self):
        self.assert_flags(CUDA_HEAD + """
            execute_process(COMMAND touch ran OUTPUT_VARIABLE out)
            file(WRITE ran "")
            add_library(k a.cu)
            target_compile_definitions(k PRIVATE OWN_NUMBER=${out} OWN_TEXT="${out}" OWN_NEXT)
            target_compile_options(k PRIVATE -I ${out} -DOWN_LAST)
            """, 'nvcc sm_90 17 OWN_LAST OWN_NEXT OWN_TEXT=""')
        self.assertFalse((self.root / "ran").exists())

    def test_no_finding_rests_on_one(self):
        probe = "execute_process(COMMAND probe OUTPUT_VARIABLE out)\nadd_library(k a.cu)\n"
        self.write("config.h.in", "#cmakedefine HAS_FAST\n")
        self.write("a.cu", '#if __has_include("config.h")\n#include "config.h"\n#endif\nint slow();\n'
                   "__global__ void k() {\n#ifndef HAS_FAST\n    slow();\n#endif\n}\n")
        for script in ("if(out)\nadd_compile_definitions(HAS_FAST)\nendif()",
                       "if(out MATCHES yes)\nset(flags -DHAS_FAST)\nendif()\nadd_definitions(${flags})",
                       "target_compile_definitions(k PRIVATE $<$<BOOL:${out}>:HAS_FAST>)",
                       "target_compile_definitions(k PRIVATE HAS_FAST=${out})",
                       "check_symbol_exists(fast fast.h HAS_FAST)\nconfigure_file(config.h.in config.h)\n"
                       "include_directories(${PROJECT_BINARY_DIR})"):
            self.write("CMakeLists.txt", CUDA_HEAD + probe + script)
            self.assertNotIn(RULE, self.rules("a.cu"), script)
        self.write("CMakeLists.txt", CUDA_HEAD + probe + "if(WIN32)\nadd_compile_definitions(HAS_FAST)\nendif()")
        self.assertEqual(self.rules("a.cu"), [RULE])

    def test_no_secret_is_read_from_the_environment(self):
        self.write("CMakeLists.txt", "add_definitions(-DOWN_A=$ENV{MY_TOKEN} -DOWN_B=$ENV{MY_ROOT})")
        report = self.doctor(self.write("a.cu", CLEAN), MY_TOKEN="secret", MY_ROOT="there")
        self.assertNotIn("secret", report)
        self.assertIn("-DOWN_B=there", report)


class GeneratedHeaders(CMakeClone):
    def test_an_include_folder_needs_no_flag(self):
        self.write("version.h.in", "#define VERSION 3\n")
        self.write("CMakeLists.txt", "project(p CUDA)\nconfigure_file(version.h.in include/p/version.h)\n"
                   "add_library(p a.cu)\nsdk_install_targets(p INCLUDE ${PROJECT_BINARY_DIR}/include)\n")
        self.check(0, self.write("a.cu", "#include <p/version.h>\n__global__ void k(int *p) { *p = VERSION; }\n"))

    def test_they_reach_the_parser_and_follow_the_template(self):
        self.write("CMakeLists.txt", CUDA_HEAD + """
            configure_file(config.h.in gen/p/config.h)
            configure_file(config.h.in ${PROJECT_SOURCE_DIR}/beside.h)
            add_library(k a.cu)
            target_include_directories(k SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/gen)
            """)
        for include in ("<p/config.h>", '"beside.h"'):
            self.write("a.cu", f"#include {include}\n#if FAULTY\n{ERROR}#endif\n{CLEAN.replace('fill', 'other')}")
            for value, rules in ((0, []), (1, [RULE])):
                self.write("config.h.in", f"#define FAULTY {value}\n")
                self.assertEqual(self.rules("a.cu"), rules)
        self.assertEqual(sorted(path.name for path in self.root.iterdir()),
                         [".git", "CMakeLists.txt", "a.cu", "config.h.in"])

    def test_the_state_of_the_cache_changes_nothing(self):
        self.write("CMakeLists.txt", CUDA_HEAD +
                   'file(WRITE build/size.h "#define SIZE 4")\ninclude_directories(build)')
        self.write("a.cu", "#include <size.h>\n__global__ void k(int *out) { *out = SIZE; }\n")
        cache = str(self.root / ".cache")
        self.check(0, "a.cu", XDG_CACHE_HOME=cache)
        next(Path(cache).rglob("size.h")).write_text("damaged")
        self.check(0, "a.cu", XDG_CACHE_HOME=cache)
        self.check(0, "a.cu", XDG_CACHE_HOME=str(self.root / "a.cu"), TMPDIR=cache)


class AcrossFiles(CMakeClone):
    def test_the_sources_of_a_target_are_linked_as_the_scripts_say(self):
        for name in "abc":
            self.write(f"{name}.cu", f"__device__ int counter;\n__global__ void {name}() {{ counter++; }}\n")
        separable = "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\n"
        for script, is_faulty in ((separable + "add_library(k a.cu b.cu)\nadd_library(l c.cu)", True),
                                  (separable + "add_library(k a.cu)\nadd_library(l b.cu c.cu)", False),
                                  ("add_library(k a.cu b.cu c.cu)", False)):
            self.write("CMakeLists.txt", CUDA_HEAD + script)
            self.assertEqual(self.rules("a.cu"), ["duplicate-device-definition"] * is_faulty, script)

    def test_the_macro_of_separate_compilation_is_the_builds(self):
        self.write("a.cu", f"#if defined(__CUDACC_RDC__) || defined(__CLANG_RDC__)\n{ERROR}#endif\n"
                   "__global__ void k() {}")
        for language, flag in (("CUDA", "-rdc=true"), ("HIP", "-fgpu-rdc")):
            for flags, rules in ((flag, [RULE]), ("", [])):
                self.write("CMakeLists.txt", f"project(p {language})\nadd_compile_options({flags})\n"
                           f"add_library(k a.cu)\nset_property(SOURCE a.cu PROPERTY LANGUAGE {language})")
                self.assertEqual(self.rules("a.cu"), rules, language)


class Limits(CMakeClone):
    def test_what_comes_before_a_limit_still_counts(self):
        for hostile in ("while(1)\nendwhile()", "function(f)\nf()\nf()\nendfunction()\nf()", "include(CMakeLists.txt)",
                        'set(s x)\nwhile(1)\nset(s "${s}${s}")\nendwhile()',
                        "foreach(i RANGE 2000000000)\nendforeach()",
                        'foreach(i RANGE 1001)\nfile(WRITE build/${i}.h "")\nendforeach()',
                        f'string(REGEX MATCH "(a*)*(a|aa)+b" m {"a" * 60})', "if(" + "(" * 5000 + ")" * 5000 + ")",
                        'set(s "' + "${" * 5000 + '")', 'add_library(broken "'):
            with self.subTest(hostile[:40]):
                self.assert_flags(CUDA_HEAD + "add_library(k a.cu)\nadd_compile_definitions(OWN_EARLY)\n" + hostile,
                                  "nvcc sm_90 17 OWN_EARLY")

    def test_a_script_as_people_save_it(self):
        text = CUDA_HEAD + '# caf\xe9\nadd_library(k\n  a.cu)\nadd_definitions("-DOWN_\\\nJOINED")\n'
        self.assert_flags(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode("latin-1"), "nvcc sm_90 17 OWN_JOINED")


if __name__ == "__main__":
    unittest.main()
