"""What a project with no database says of its flags: in build scripts, and in other tools' settings."""

import json
import re
import unittest

from workspace import CLEAN, RULE, Workspace

HALF_SUM = "#include <cuda_fp16.h>\n__global__ void add(__half *p) { p[0] = p[1] + p[2]; }\n"


class Scripts(Workspace):
    def setUp(self):
        super().setUp()
        (self.root / ".git").mkdir()

    def guess(self, name="src/a.cu", **variables):
        """The dialect, the architecture, the standard, and the project's own macros and folders."""
        report = self.xspaced(0, "doctor", "--no-toolkit", self.write(name, CLEAN), **variables).stdout
        rows = dict(re.findall(r"^  (dialect|architecture|standard) +(\S+)$", report, re.MULTILINE))
        arguments = " ".join(report.split("  device pass")[1].split())
        macros = re.findall(r"-[DU](?:OWN|TORCH|C10)\w*(?:=[^\s']+)?", arguments)
        folders = re.findall(rf"(?:-I|-isystem) '?{re.escape(str(self.root))}/([^\s']+)", arguments)
        return " ".join([rows["dialect"], rows["architecture"], rows["standard"], *macros, *folders])

    def assert_guess(self, script, text, expected):
        """As it is, and as people save it."""
        for saved in (text.encode(), b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode().replace(b"NOTE", b"\xe9")):
            self.write(script, saved)
            self.assertEqual(self.guess(), expected)


class Editors(Scripts):
    def test_compile_flags(self):
        self.assert_guess("compile_flags.txt",
                          "-xcuda\n-std=c++20\n-I\napi\n-I lib\n\n-DOWN_A=1\n--cuda-gpu-arch=sm_86\n",
                          "nvcc sm_86 c++20 -DOWN_A=1 api lib")

    def test_clangd(self):
        self.assert_guess(".clangd", """# NOTE
CompileFlags:
  Add: [-DOWN_ALL, "-Iapi"]
---
If:
  PathMatch: [src/.*\\.cuh?]
CompileFlags:
  Add:
    - -std=c++20
---
If: {PathExclude: src/.*}
CompileFlags: {Add: -DOWN_ELSEWHERE}
""", "nvcc sm_90 c++20 -DOWN_ALL api")

    def test_clangd_removes_what_was_written_for_editors(self):
        self.write("compile_flags.txt", "-DOWN_A\n-DOWN_B1\n-DOWN_B2\n-I\napi\n-DOWN_C\n")
        self.assert_guess("src/.clangd", "CompileFlags:\n  Remove: [-DOWN_A, -DOWN_B*, -I]\n  Add: -DOWN_A=2\n",
                          "nvcc sm_90 gnu++17 -DOWN_C -DOWN_A=2")

    def write_database(self, folder, macro):
        entry = {"directory": str(self.root), "file": "src/a.cu", "command": f"nvcc -arch=sm_80 -D{macro} -c src/a.cu"}
        self.write(f"{folder}/compile_commands.json", json.dumps([entry]))

    def test_the_database_that_clangd_is_told_of(self):
        self.write_database("build", "OWN_USUAL")
        self.write_database("work/gpu", "OWN_NAMED")
        named = "CompileFlags:\n  CompilationDatabase: work/gpu # NOTE\n  Remove: [-arch*, -D*]\n"
        self.assert_guess(".clangd", named, "nvcc sm_80 gnu++17 -DOWN_NAMED")
        self.assertIn("1 file", self.check(0).stderr)
        self.assert_guess(".clangd", f"If: {{PathMatch: test/.*}}\n{named}", "nvcc sm_80 gnu++17 -DOWN_USUAL")
        self.assert_guess(".clangd", named.replace("gpu", "gone"), "nvcc sm_80 gnu++17 -DOWN_USUAL")
        self.write(".clangd", named)
        self.assert_guess("src/.clangd", "CompileFlags: {CompilationDatabase: Ancestors}",
                          "nvcc sm_80 gnu++17 -DOWN_USUAL")

    def test_the_database_that_the_cpp_extension_is_told_of(self):
        self.write_database("work", "OWN_NAMED")
        self.assert_guess(".vscode/c_cpp_properties.json",
                          '{"configurations": [{"compileCommands": "${workspaceFolder}/work/compile_commands.json"}]}',
                          "nvcc sm_80 gnu++17 -DOWN_NAMED")

    def test_the_macros_of_the_cpp_extension(self):
        self.write(".vscode/settings.json", '{"a": {"defines": ["OWN_X"]}, "C_Cpp.default.defines": ["OWN_A=1"]}')
        windows = '{"name": "Win32", "defines": ["OWN_WINDOWS"]}'
        linux = '{"name": "Linux", "defines": ["${default}", "OWN_B", 3, "OWN_C=${env:C}"]}'
        for configurations, macros in ((windows, ""), (f"{windows}, {linux}", " -DOWN_B")):
            self.assert_guess(".vscode/c_cpp_properties.json", f'{{"configurations": [{configurations}]}}',
                              f"nvcc sm_90 gnu++17 -DOWN_A=1{macros}")

    def test_what_makes_a_cpp_parser_pass_for_nvcc_is_left_out(self):
        self.write(".clangd", "CompileFlags:\n  Add: [-D__global__=, -D__CUDA_ARCH__=700, -include, absent.h]\n")
        text = "int seed();\n__global__ void k() { seed(); }\n"
        self.assertEqual([found["rule"] for found in self.check_json(1, self.write("a.cu", text))["findings"]], [RULE])

    def test_the_include_path_of_the_cpp_extension(self):
        self.assert_guess(".vscode/c_cpp_properties.json", """{ // NOTE
            "configurations": [
                {"name": "Win32", "includePath": ["windows"]},
                {"includePath": ["${workspaceFolder}/api/**", "${env:SDK}/x", "lib",], "name": "Linux"}]}
            """, "nvcc sm_90 gnu++17 api lib")


class PyTorch(Scripts):
    SETUP = "from torch.utils.cpp_extension import CUDAExtension\nCUDAExtension(name='pkg._C', sources=[]%s)\n"

    def install(self, prefix):
        include = f"{prefix}/lib/python3.12/site-packages/torch/include"
        self.write(f"{include}/torch/extension.h", "#include <torch/all.h>\n#include <Python.h>\n")
        self.write(f"{include}/torch/csrc/api/include/torch/all.h", "int seed();\n")
        self.write(f"{include}/c10/cuda/impl/cuda_cmake_macros.h", "")
        self.write(f"{prefix}/pyvenv.cfg", f"home = {self.root}/.base/bin\n")
        self.write(".base/include/python3.12/Python.h", "")

    def test_the_plain_cases_of_setup_py(self):
        self.write("lib/api/keep", "")
        self.assert_guess("setup.py", """import os
open("ran", "w")  # NOTE "-DOWN_COMMENTED"
def flags():
    result = ["-std=c++20", "-gencode", "arch=compute_86,code=sm_86", f"-DOWN_LATER={size}"]
    if os.getenv("MPI"):
        result += ["-DOWN_MPI"]
    return result + ['-DOWN_A']
if __name__ == "__main__":
    Extension("x", include_dirs=[os.path.join(here, "lib", "api"), numpy.get_include()],
              define_macros=[("OWN_B", None), ("OWN_C", "2")], extra_compile_args={"cxx": ["-DOWN_CPU"]})
""", "nvcc sm_86 c++20 -DOWN_A -DOWN_B -DOWN_C=2 lib/api")
        self.assertFalse((self.root / "ran").exists())

    def test_headers_come_from_the_local_or_the_active_environment(self):
        self.write("setup.py", self.SETUP % "")
        text = "#include <torch/extension.h>\nint TORCH_EXTENSION_NAME;\n__global__ void k() { seed(); }\nint *p = &_C;"
        self.write("csrc/a.cu", text)
        for prefix, variable in ((".conda-env", "CONDA_PREFIX"), (".venv", "UNUSED"), (".active", "VIRTUAL_ENV")):
            self.install(prefix)
            variables = {"VIRTUAL_ENV": "", variable: str(self.root / prefix)}
            self.assertIn(RULE, self.check(1, "csrc/a.cu", **variables).stdout)
            self.assertIn(f" {prefix}/lib/python3.12/site-packages/torch/include ", self.guess(**variables))

    def test_half_operators_are_off_unless_the_script_turns_them_on(self):
        self.write("setup.py", self.SETUP % "")
        self.check(1, self.write("a.cu", HALF_SUM))
        undone = ["-U__CUDA_NO_HALF_OPERATORS__", "-U__CUDA_NO_HALF_CONVERSIONS__"]
        self.write("setup.py", f"if cuda:\n    flags = {undone}\n" + self.SETUP % ", extra_compile_args=flags")
        self.check(0, "a.cu")

    def test_half_operators_are_on_if_the_script_takes_the_flags_out_of_the_list(self):
        self.write("a.cu", HALF_SUM)
        for status, change in (
            (0, "for flag in ['-D__CUDA_NO_HALF_OPERATORS__']:\n    if 1:\n        ext.COMMON_NVCC_FLAGS.remove(flag)"),
            (1, "ext.COMMON_NVCC_FLAGS.remove('-D__CUDA_NO_BFLOAT16_CONVERSIONS__')"),
            (0, "ext.COMMON_NVCC_FLAGS = [flag for flag in ext.COMMON_NVCC_FLAGS if 'HALF' not in flag]"),
            (0, "ext.COMMON_NVCC_FLAGS.clear()"),
            (0, "ext.COMMON_NVCC_FLAGS = ['-D__CUDA_NO_HALF2_OPERATORS__']"),
            (1, "ext.COMMON_NVCC_FLAGS.append('-O3')"),
        ):
            with self.subTest(change):
                self.write("setup.py", f"{change}\n{self.SETUP % ''}")
                self.check(status, "a.cu")

    def test_a_condition_holds_if_the_file_is_built_only_under_it(self):
        self.write("lib/api/keep", "")
        self.assert_guess("setup.py", """
if has_cuda():
    sources += ["src/a.cu"]
    define_macros += [("OWN_A", None)]
    define_macros.append(("OWN_B", 2))
    flags = ["-DOWN_C", "-I" + os.path.join(here, "lib/api/")]
    if has_mpi():
        flags += ["-DOWN_MPI"]
else:
    flags = ["-DOWN_CPU"]
if has_extras():
    sources += ["src/b.cu"]
    flags += ["-DOWN_EXTRAS"]
""", "nvcc sm_90 gnu++17 -DOWN_A -DOWN_B=2 -DOWN_C lib/api")

    def test_python_and_its_packages_are_found_without_torch(self):
        self.write(".venv/pyvenv.cfg", f"home = {self.root}/.base/bin\n")
        self.write(".base/include/python3.12/Python.h", "int seed();\n")
        self.write(".base/include/python3.12/object.h", "#error hides the project's header\n")
        self.write(".venv/lib/python3.12/site-packages/pybind11/include/pybind11/pybind11.h", "#include <Python.h>\n")
        self.write("api/object.h", "")
        self.write("api/binding.h", "#include <pybind11/pybind11.h>\n#include <object.h>\n")
        self.write("src/a.cu", '#include "binding.h"\n__global__ void k() { seed(); }\n')
        self.assertIn(RULE, self.check(1, "src/a.cu", VIRTUAL_ENV="").stdout)

    def test_without_torch_it_says_what_is_missing(self):
        self.write("a.cu", "#include <torch/extension.h>\n")
        said = self.check(2, "a.cu", VIRTUAL_ENV="", CONDA_PREFIX="", PATH="", HOME=str(self.root)).stderr
        self.assertIn("activate the Python environment", said)


if __name__ == "__main__":
    unittest.main()
