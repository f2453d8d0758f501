"""`check` on several architectures, several builds, and the files of one target."""

import json
import unittest

from workspace import CLEAN, ERROR, WARNING, Workspace

TWO_GPUS = "nvcc -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90"
OLD_BRANCH = "int seed();\n__global__ void k(int *p) {\n#if __CUDA_ARCH__ < 800\n*p = seed();\n#endif\n}\n"
WRAPPER = "__global__ void k(float *p) { *p = 0; }\nvoid blur(float *p) { k<<<1, 1>>>(p); }\n"
CALLER = "void blur(float *p);\nint main() { float p[4]; blur(p); }\n"


class WholeBuild(Workspace):
    def messages(self, status, *arguments):
        return [finding["message"] for finding in self.check_json(status, *arguments)["findings"]]

    def write_targets(self, *entries):
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": name, "command": f"{command} -c {name} -o {folder}/{name}.o"}
            for name, command, folder in entries]))

    def test_a_fault_names_its_architectures_unless_it_is_on_all(self):
        [some] = self.messages(1, self.write("a.cu", OLD_BRANCH), "--", TWO_GPUS)
        self.assertIn("which is host-only (only for sm_75): mark", some)
        [everywhere] = self.messages(1, self.write("b.cu", ERROR), "--", TWO_GPUS)
        self.assertNotIn("sm_", everywhere)

    def test_the_setting_narrows_it_to_one(self):
        self.write(".xspaced.json", '{"architecture": "sm_90"}')
        self.check(0, self.write("a.cu", OLD_BRANCH), "--", TWO_GPUS)

    def test_an_intrinsic_says_what_it_needs(self):
        self.write("a.cu", "__global__ void k(int *p) { *p = __reduce_add_sync(~0u, *p); }\n")
        self.assertEqual(self.messages(1, "a.cu", "--", TWO_GPUS), [
            "'__reduce_add_sync' needs sm_80; the build also targets sm_75: put it under "
            "#if __CUDA_ARCH__ >= 800, with a fallback in the #else"])

    def test_the_machines_own_gpu_is_never_said_to_lack_an_instruction(self):
        self.write("a.cu", '__global__ void k() { asm("fence.proxy.async;"); }\n')
        self.check(1, "a.cu", "--", "nvcc -arch=sm_80")
        self.check(0, "a.cu", "--", "nvcc -arch=native")
        self.write("a.hip", "__global__ void k(unsigned *p) { *p = __builtin_amdgcn_permlane64(*p); }\n")
        self.check(1, "a.hip", "--", "hipcc -include hip/hip_runtime.h --offload-arch=gfx90a")
        self.check(0, "a.hip", "--", "hipcc -include hip/hip_runtime.h")

    def test_an_ignore_comment_that_one_target_needs_is_not_unused(self):
        self.write("a.cu", OLD_BRANCH.replace("= seed();", "= seed(); // xspaced: ignore host-call-in-device-code"))
        self.assertEqual(self.messages(0, "a.cu", "--", TWO_GPUS), [])

    def test_also_says_which_compiler_has_a_finding_in_every_format(self):
        self.write("a.cu", "constexpr int two() { return 2; }\n__global__ void k(int *p) { *p = two(); }\n")
        self.check(0, "a.cu", "--", "clang++ -x cuda")
        for name in ("text", "json", "sarif", "github"):
            output = self.check(1, "--also", "nvcc", "--format", name, "a.cu", "--", "clang++ -x cuda").stdout
            self.assertIn("(only with nvcc)", output)
        [common] = self.messages(1, "--also", "clang-cuda", self.write("b.cu", ERROR), "--", "nvcc")
        self.assertNotIn("only with", common)

    def test_several_databases_are_several_builds(self):
        self.write("a.cu", f"#ifdef FAST\n{ERROR}#endif\n")
        self.write("b.cu", WARNING)
        self.write_database({"a.cu": "nvcc"}, "plain")
        self.write_database({"a.cu": "nvcc -DFAST", "b.cu": "nvcc"}, "fast")
        first, second = self.messages(1, "-p", "plain", "-p", "fast")
        self.assertIn("(only with nvcc in 'fast')", first)
        self.assertNotIn("only with", second)
        self.write(".xspaced.json", '{"database": ["plain", "fast"]}')
        self.assertEqual(self.messages(1), [first, second])

    def test_files_are_linked_only_where_their_target_is_clear(self):
        self.write("main.cu", CALLER)
        self.write("blur.cu", WRAPPER)
        for status, own, other in ((0, "obj", "obj"), (0, "CMakeFiles/a.dir", "CMakeFiles/b.dir"),
                                   (1, "app.p", "app.p"),
                                   (1, "CMakeFiles/a.dir", "CMakeFiles/a.dir/src")):
            self.write_targets(("main.cu", "nvcc", own), ("blur.cu", "nvcc", other))
            self.check(status)

    def test_a_file_is_linked_with_the_others_whatever_the_cache_holds(self):
        self.write("main.cu", CALLER)
        self.write("blur.cu", WRAPPER)
        self.write_targets(("main.cu", "nvcc", "app.p"), ("blur.cu", "nvcc", "app.p"))
        self.check(1, "main.cu")
        self.check(0, "blur.cu")
        self.check(1, "main.cu")
        self.write("blur.cu", "void blur(float *p) { *p = 0; }\n" + CLEAN)
        self.check(0, "main.cu")

    def test_a_link_that_needs_a_broken_file_is_not_clean(self):
        self.write("main.cu", CALLER)
        self.write("blur.cu", '#include "absent.h"\n' + WRAPPER)
        self.write("other.cu", '#include "absent.h"\n')
        self.write_targets(("main.cu", "nvcc", "app.p"), ("blur.cu", "nvcc", "app.p"), ("other.cu", "nvcc", "app.p"))
        [problem] = [each for each in self.check_json(2, "main.cu")["problems"] if each["severity"] == "error"]
        self.assertEqual(problem["path"], "blur.cu")
        self.assertIn("'app' is not fully linked", problem["message"])

    def test_each_entry_of_a_file_is_a_build(self):
        self.write("a.cu", f"#ifdef WIDE\n{ERROR}#endif\n")
        narrow, wide = ("a.cu", "nvcc", "CMakeFiles/narrow.dir"), ("a.cu", "nvcc -DWIDE", "CMakeFiles/wide.dir")
        for entries in ((narrow, wide), (wide, narrow)):
            self.write_targets(*entries)
            [message] = self.messages(1)
            self.assertIn("(only with nvcc in 'wide')", message)
            self.assertEqual(self.messages(1, "a.cu"), [message])
        self.write_targets(("a.cu", "nvcc", "one"), ("a.cu", "nvcc -DWIDE", "two"))
        self.assertIn("(only with nvcc in 'entry 2')", self.messages(1)[0])

    def test_entries_past_the_limit_are_not_clean_unless_they_are_alike(self):
        self.write("a.cu", CLEAN)
        self.write_targets(*(("a.cu", f"nvcc -MF {number}.d", f"{number}.p") for number in range(40)))
        self.check(0)
        self.write_targets(*(("a.cu", f"nvcc -I{number}", f"{number}.p") for number in range(32)))
        self.assertIn("more than 31 sets of flags", self.check(2).stderr)

    def test_every_target_of_a_file_is_linked_with_its_own_flags(self):
        self.write("main.cu", f"#ifdef BLUR\n{CALLER}#endif\n")
        self.write("blur.cu", WRAPPER)
        self.write_targets(("main.cu", "nvcc", "one.p"), ("blur.cu", "nvcc", "three.p"),
                           ("main.cu", "nvcc -DBLUR", "two.p"), ("blur.cu", "nvcc -DOTHER", "two.p"))
        self.assertEqual(len(self.messages(1)), 1)
        self.assertEqual(self.messages(1, "main.cu"), self.messages(1))

    def test_a_comment_silences_a_finding_of_the_link(self):
        self.write("main.cu", CALLER.replace("}", "} // xspaced: ignore host-memory-in-device-code"))
        self.write("blur.cu", WRAPPER)
        self.write_targets(("main.cu", "nvcc", "app.p"), ("blur.cu", "nvcc", "app.p"))
        self.assertEqual(self.messages(0), [])

    def test_clang_lets_two_files_define_a_weak_device_symbol(self):
        for attribute, status, count in (("[[gnu::weak]]", 0, 0), ("__attribute__((weak))", 0, 0), ("", 1, 2)):
            for name in ("a.hip", "b.hip"):
                self.write(name, f"#include <hip/hip_runtime.h>\n{attribute} __device__ int level;\n"
                                 f"{attribute} __device__ int hook() {{ return level; }}\n")
            self.write_targets(("a.hip", "hipcc -fgpu-rdc", "app.p"), ("b.hip", "hipcc -fgpu-rdc", "app.p"))
            self.assertEqual(len(self.messages(status)), count)

    def test_a_symbol_that_no_file_defines_may_be_a_librarys(self):
        self.write("main.cu", "__device__ int seed();\n__global__ void k(int *p) { *p = seed(); }\n")
        self.write("other.cpp", "int seed(int);\nint other() { return seed(1); }\n")
        self.write_targets(("main.cu", "nvcc -rdc=true", "app.p"), ("other.cpp", "g++", "app.p"))
        self.check(0)


if __name__ == "__main__":
    unittest.main()
