"""A file with no command: its headers are found, and no error rests on a guess."""

import os
import shutil
import unittest

from workspace import CLEAN, ERROR, RULE, Clone

HOST_SEED, DEVICE_SEED = "int seed() { return 4; }\n", "__device__ int seed() { return 4; }\n"
CALL = "__global__ void fill(int *out) { *out = seed(); }\n"
LAMBDA = ("template <class F> __global__ void run(F f) { f(); }\n"
          "void go() { run<<<1, 1>>>([] __device__ {}); }\n")
CONSTEXPR = "constexpr int twice(int n) { return 2 * n; }\n__global__ void k(int *p) { *p = twice(*p); }\n"
DEVICE_LAUNCH = "__global__ void leaf() {}\n__global__ void root() { leaf<<<1, 1>>>(); }\n"
CPP20 = "template <class T> concept Small = sizeof(T) < 8;\ntemplate <Small T> __global__ void k(T) {}\n"


class Guessed(Clone):
    def assert_uses_host_seed(self, include='"seed.h"', name="src/gpu/a.cu"):
        self.assertEqual(self.rules(self.write(name, f"#include {include}\n{CALL}")), [RULE])


class Headers(Guessed):
    def test_folders_follow_from_what_headers_ask_for(self):
        self.write("include/lib/outer.h", '#include "inner.h"\n')
        self.write("other/detail/inner.h", "#include <deep/seed.h>\n")
        self.write("third_party/x/include/deep/seed.h", HOST_SEED)
        self.assert_uses_host_seed("<lib/outer.h>")

    def test_the_nearest_wins(self):
        self.write("src/common/seed.h", HOST_SEED)
        self.write("far/seed.h", DEVICE_SEED)
        self.assert_uses_host_seed()

    def test_the_nearest_wins_over_a_folder_that_another_header_brought(self):
        self.write("far/only_here.h", "")
        self.write("far/seed.h", DEVICE_SEED)
        self.write("src/common/seed.h", HOST_SEED)
        self.assert_uses_host_seed('"only_here.h"\n#include "seed.h"')

    def test_two_equally_likely_are_both_named(self):
        self.write("one/seed.h", HOST_SEED)
        self.write("two/seed.h", DEVICE_SEED)
        finding, = self.findings(self.write("src/a.cu", '#include "seed.h"\n' + CALL))
        self.assertEqual(finding["rule"], "incomplete-analysis")
        self.assertIn("'one' and 'two' are equally likely", finding["message"])

    def test_a_tie_is_broken_by_another_header_or_by_equal_text(self):
        self.write("one/seed.h", DEVICE_SEED)
        self.write("two/seed.h", HOST_SEED)
        self.write("two/only_here.h", "")
        self.assert_uses_host_seed('"seed.h"\n#include "only_here.h"')
        self.write("one/seed.h", HOST_SEED)
        self.assert_uses_host_seed()

    def test_generated_and_hidden_folders_are_passed_over(self):
        for folder in ("build", "cmake-build-debug", ".git", "node_modules", "made", "env"):
            self.write(f"src/{folder}/seed.h", DEVICE_SEED)
        self.write("src/made/CMakeCache.txt", "")
        self.write("src/env/pyvenv.cfg", "")
        (self.root / "src/loop").symlink_to(self.root)
        self.write("far/builders/seed.h", HOST_SEED)
        self.assert_uses_host_seed()

    def test_a_header_that_a_macro_names(self):
        self.write("include/seed.h", HOST_SEED)
        self.assertEqual(self.rules(self.write("src/a.cu", '#define H "seed.h"\n#include H\n' + CALL)), [RULE])

    def test_headers_for_other_platforms_do_not_hide_the_real_ones(self):
        for name in ("stdint.h", "unistd.h", "cuda_runtime.h"):
            self.write(f"compat/{name}", "#error not this one\n")
        self.write("port/unistd.h", "#error not this one\n")
        self.write("port/seed.h", HOST_SEED)
        self.assert_uses_host_seed('"stdint.h"\n#include "cuda_runtime.h"\n#include <seed.h>\n#include <unistd.h>')

    def test_an_unpacked_archive_is_searched_from_its_build_script(self):
        (self.root / ".git").rmdir()
        self.write("CMakeLists.txt", "")
        self.write("lib/seed.h", HOST_SEED)
        path = self.write("src/a.cu", '#include "seed.h"\n' + CALL)
        self.root /= "src"
        self.assertEqual(self.rules(os.path.basename(path)), [RULE])

    def test_with_no_mark_of_a_project_an_include_folder_beside_the_sources_is_found(self):
        (self.root / ".git").rmdir()
        self.write("include/seed.h", HOST_SEED)
        self.write("src/a.cu", '#include "seed.h"\n' + CALL)
        self.root /= "src"
        self.assertEqual(self.rules("a.cu"), [RULE])

    def test_a_header_is_checked_through_a_source_that_names_it(self):
        self.write("include/draw.cuh", "__device__ int draw() { return seed(); }\n")
        self.write("src/a.cu", HOST_SEED + '#include "draw.cuh"\n')
        self.assertEqual(self.rules("include/draw.cuh"), [RULE])

    def test_a_command_is_taken_at_its_word_and_told_where_the_header_is(self):
        self.write("include/seed.h", HOST_SEED)
        finding, = self.findings(self.write("src/a.cu", '#include "seed.h"\n' + CALL), "--", "nvcc")
        self.assertIn("it is in 'include'", finding["message"])

    def test_another_files_command_gets_the_folders_that_it_lacks(self):
        self.write_database({self.write("b.cu", CLEAN): "nvcc"})
        self.write("include/seed.h", HOST_SEED)
        self.assert_uses_host_seed()

    def test_the_cache_sees_a_header_that_only_has_include_asks_for(self):
        self.write("seed.h", '#if __has_include("on_device.h")\n__device__\n#endif\nint seed() { return 4; }\n')
        self.assert_uses_host_seed(name="a.cu")
        self.write("on_device.h", "")
        self.assertEqual(self.rules("a.cu"), [])


class Flags(Guessed):
    def test_what_a_flag_would_allow_is_an_error_only_under_a_command(self):
        for text in (LAMBDA, CONSTEXPR, DEVICE_LAUNCH):
            with self.subTest(text):
                self.check(0, self.write("a.cu", text))
                self.check(1, "a.cu", "--", "nvcc")

    def test_a_database_is_taken_at_its_word(self):
        self.write_database({self.write("a.cu", LAMBDA): "nvcc"})
        self.assertEqual(self.rules("a.cu"), ["extended-lambda-needs-flag"])

    def test_a_fault_under_every_flag_stays_an_error(self):
        self.check(1, self.write("a.cu", ERROR))
        self.check(1, self.write("b.cu", LAMBDA.replace("go()", "go(int n)").replace("[] __device__ {}",
                                                                                     "[&] __device__ { n++; }")))
        self.check(1, self.write("c.cu", "#include <vector>\n__global__ void k() { std::vector<int> v; }\n"))

    def test_a_standard_is_found_that_fits(self):
        for name, text in (("a.cu", CPP20), ("a.hip", "#include <hip/hip_runtime.h>\n" + CPP20),
                           ("b.cu", "#include <span>\nstd::span<int> none;\n"),
                           ("c.cu", "void old() throw(int);\n"),
                           ("d.cu", "#include <utility>\n__global__ void k(int a, int b) { std::swap(a, b); }\n")):
            with self.subTest(name):
                self.assertEqual(self.rules(self.write(name, text)), [])
        self.assertEqual(self.rules(self.write("e.cu", CPP20 + ERROR)), [RULE])
        self.assertIn("gnu++20, which the code fits better", self.xspaced(0, "doctor", "--no-toolkit", "a.cu").stdout)

    def test_an_architecture_is_found_that_fits(self):
        for test in ("< 1000", "> 750"):
            text = f"#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ {test}\n#error not for this GPU\n#endif\n"
            self.assertEqual(self.rules(self.write("a.cu", text + ERROR)), [RULE])

    @unittest.skipUnless(shutil.which("nvcc"), "needs the CUDA toolkit")
    def test_a_script_that_names_too_old_a_gpu_raises_no_error(self):
        self.write("Makefile", "NVCCFLAGS = -arch=sm_75\n")
        self.xspaced(0, "check", self.write("a.cu", "__global__ void k(int *p) { *p = __clusterSizeInBlocks(); }\n"))

    def test_a_setting_is_not_second_guessed(self):
        self.write(".xspaced.json", '{"extraFlags": ["-std=c++17", "-rdc=false"]}')
        self.assertEqual(self.rules(self.write("a.cu", CPP20)), ["incomplete-analysis"])
        self.assertEqual(self.rules(self.write("b.cu", DEVICE_LAUNCH)), ["launch-in-device-code"])

    def test_an_error_that_nothing_fits_is_reported_under_the_first_guess(self):
        finding, = self.findings(self.write("a.cu", "int n = nothing;\n"))
        self.assertIn("undeclared identifier 'nothing'", finding["message"])

    def test_a_cpp_entry_lends_its_macros_and_folders_and_no_severity(self):
        self.write("one/seed.h", "SPACE int seed() { return 4; }\n")
        self.write("two/seed.h", DEVICE_SEED)
        self.write_database({self.write("far/away/b.cpp", ""): "g++ -Itwo",
                             self.write("src/c.cpp", ""): "g++ -Ione -DSPACE=__host__ -Werror -fno-exceptions"})
        text = '#include "seed.h"\n__host__ __device__ int both() { return seed(); }\nvoid f() { throw 1; }\n'
        findings = self.findings(self.write("src/a.cu", text + LAMBDA))
        self.assertEqual([finding["severity"] for finding in findings], ["warning"])

    def test_check_says_so_once_with_the_command_for_this_project(self):
        files = [self.write(name, CLEAN) for name in ("a.cu", "b.cu")]
        for script, command in (("Makefile", "bear -- make"), ("setup.py", "bear -- python setup.py"),
                                ("CMakeLists.txt", "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")):
            self.write(script, "")
            said = self.check(0, *files).stderr
            self.assertEqual(said.count("guessed"), 1)
            self.assertIn(command, said)
        self.assertNotIn("guessed", self.check(0, *files, "--", "nvcc").stderr)


if __name__ == "__main__":
    unittest.main()
