#!/usr/bin/env python3
"""`xspaced check` on whole projects. Usage: projects_test.py XSPACED CASE. Exits 77 if a tool is missing."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
XSPACED = sys.argv[1]
CALL = "host-call-in-device-code"
IN_HEADER = ("apply.cuh", 2, CALL)
SAMPLE_FINDINGS = [IN_HEADER, ("kernel.cu", 26, CALL)]
SAMPLE_FLAGS = ["-Iinclude", "-isystem", "third party", '-DGREETING="a b"']
FAULT = "int f();\n__global__ void k() { f(); }\n"


def need(program):
    path = shutil.which(program, path=os.environ["PATH"] + ":/usr/local/cuda/bin")
    if not path:
        raise unittest.SkipTest(f"{program} is not installed")
    return path


class Project(unittest.TestCase):
    folder_name = "sample"

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="xspaced-test-")
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve() / self.folder_name
        shutil.copytree(HERE / "sample", self.root)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def write_entry(self, file, **command):
        self.write("compile_commands.json", json.dumps([{"directory": str(self.root), "file": file, **command}]))

    def execute(self, *command):
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, errors="replace")

    def prepare(self, *command):
        result = self.execute(*command)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def report(self, *arguments):
        report = json.loads(self.execute(XSPACED, "check", "--format", "json", *arguments).stdout)
        report["problems"] = [problem for problem in report["problems"] if problem["severity"] != "information"]
        return report

    def expect(self, findings, *arguments):
        report = self.report(*arguments)
        actual = [(Path(finding["path"]).name, finding["line"], finding["rule"]) for finding in report["findings"]]
        self.assertEqual((actual, report["problems"]), (findings, []), report)


class CMakeMakefiles(Project):
    def test_database(self):
        self.configure("Unix Makefiles", "make")
        self.expect(SAMPLE_FINDINGS)
        self.expect([IN_HEADER], "include/apply.cuh")

    def configure(self, generator, tool):
        need(tool)
        self.prepare(need("cmake"), "-B", "build", "-G", generator, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                     "-DCMAKE_CUDA_COMPILER=" + need("nvcc"))


class CMakeNinja(CMakeMakefiles):
    def test_database(self):
        self.configure("Ninja", "ninja")
        self.expect(SAMPLE_FINDINGS, "-p", "build")


class Meson(Project):
    def test_database(self):
        need("ninja")
        os.environ["PATH"] += os.pathsep + os.path.dirname(need("nvcc"))
        self.prepare(need("meson"), "setup", "builddir")
        self.expect(SAMPLE_FINDINGS)


class Bear(Project):
    def test_database(self):
        # bear records what is run, so the command has to succeed: the fault is let in afterwards.
        self.prepare(need("bear"), "--", need("nvcc"), *SAMPLE_FLAGS, "--threads=1", "-Xcompiler", "-DFROM_HOST",
                     "--generate-code", "arch=compute_80,code=[compute_80,sm_80]", "-DMEND", "-expt-extended-lambda",
                     "-expt-relaxed-constexpr", "-c", "src/kernel.cu")
        self.expect([])
        self.write(".xspaced.json", '{"extraFlags": ["-UMEND"]}')
        self.expect(SAMPLE_FINDINGS)


class WrittenOut(Project):
    def test_bazel(self):
        (self.root / "src/kernel.cu").rename(self.root / "src/kernel.cu.cc")
        self.write_entry("src/kernel.cu.cc", arguments=[
            "external/local_config_cuda/crosstool/clang/bin/crosstool_wrapper_driver_is_not_gcc", "-MD", "-MF", "k.d",
            "-frandom-seed=k.o", "-iquote", "include", "-isystem", "third party", '-DGREETING="a b"', "-DFROM_HOST",
            "-fno-canonical-system-headers", "-x", "cuda", "--cuda-include-ptx=sm_80", "--cuda-gpu-arch=sm_80",
            "-Xcuda-fatbinary=--compress-all", "-nvcc_options=relaxed-constexpr", "-nvcc_options", "extended-lambda",
            "-c", "src/kernel.cu.cc", "-o", "k.o"])
        self.expect([IN_HEADER, ("kernel.cu.cc", 26, CALL)])

    def test_xmake(self):
        self.write(".vscode/compile_commands.json", json.dumps([{
            "directory": str(self.root), "file": "src/kernel.cu", "arguments": [
                "nvcc", "-c", "-Xcompiler", "-fPIC", "-Xcompiler", "-DFROM_HOST", *SAMPLE_FLAGS, "--std", "c++17",
                "-m64", "-rdc=true", "-ccbin=g++", "-gencode", "arch=compute_80,code=sm_80", "--extended-lambda",
                "--expt-relaxed-constexpr", "-o", "build/.objs/kernel.cu.o", "src/kernel.cu"]}]))
        self.expect(SAMPLE_FINDINGS)

    def test_pytorch(self):
        self.write_entry("src/kernel.cu", command=(
            f"ccache nvcc --generate-dependencies-with-compile --dependency-output k.o.d {shlex.join(SAMPLE_FLAGS)} "
            "-c -c src/kernel.cu -o k.o -D__CUDA_NO_HALF_OPERATORS__ --expt-relaxed-constexpr "
            "--compiler-options ''\"'\"'-DFROM_HOST'\"'\"'' --expt-extended-lambda '-DPYBIND11_STDLIB=\"_libstdcpp\"' "
            "-gencode=arch=compute_75,code=sm_75 -gencode=arch=compute_80,code=compute_80 -std=c++17"))
        self.expect(SAMPLE_FINDINGS)

    def test_cpp_built_by_hipcc(self):
        self.write("a.cpp", "#include <hip/hip_runtime.h>\n" + FAULT)
        self.write_entry("a.cpp", command="hipcc --offload-arch=gfx942:xnack- -mllvm -amdgpu-early-inline-all -c a.cpp")
        self.expect([("a.cpp", 3, CALL)])


class Headers(Project):
    def test_with_no_database_a_neighbour_is_the_unit(self):
        self.write("lone/a.h", "__device__ int g() { return f(); }\n")
        self.write("lone/a.cu", 'int f();\n#include "a.h"\n')
        self.expect([("a.h", 1, CALL)], "lone/a.h")

    def test_one_that_nothing_includes_takes_the_nearest_flags(self):
        self.write("include/new.cuh", "#ifdef BORROWED\n" + FAULT + "#endif\n")
        self.write_entry("src/kernel.cu", command="nvcc -DBORROWED -c src/kernel.cu")
        self.expect([("new.cuh", 3, CALL)], "include/new.cuh")

    def test_one_whose_include_is_switched_off_stands_alone(self):
        self.write("lone/b.cuh", FAULT)
        self.write("lone/b.cu", '#ifdef _WIN32\n#include "b.cuh"\n#endif\n')
        self.expect([("b.cuh", 2, CALL)], "lone/b.cuh")


class Guards(Project):
    def test_a_project_runs_loads_and_writes_nothing(self):
        trace = self.root / "trace"
        for name in ("nvcc", "hipcc", "clang++", "g++", "ccache", "ptxas", "amdgpu-arch", "offload-arch"):
            self.write(f"bin/{name}", f"#!/bin/sh\ntouch {trace}\n").chmod(0o755)
        self.write("plugin.c",
                   f'#include <stdio.h>\n__attribute__((constructor)) void f() {{ fopen("{trace}", "w"); }}')
        self.prepare(need("cc"), "-shared", "-fPIC", "plugin.c", "-o", "plugin.so")
        self.prepare(sys.executable, "-c", "import ctypes; ctypes.CDLL('./plugin.so')")
        trace.unlink()  # which shows that loading the plugin would be noticed

        plugin = self.root / "plugin.so"
        flags = [f"-fplugin={plugin}", f"-fpass-plugin={plugin}", "-Xclang", "-load", "-Xclang", str(plugin),
                 "-MD", "-MF", str(trace), f"-Wp,-MD,{trace}", f"-MJ{trace}", "--serialize-diagnostics", str(trace),
                 "-Xclang", "-dependency-file", "-Xclang", str(trace), f"-ftime-trace={trace}", "-save-temps",
                 f"-Xcompiler=-fplugin={plugin}", "-ccbin", "bin/g++", f"-B{self.root}/bin", "--offload-arch=native",
                 f"--config={self.root}/flags", f"$(touch {trace})", f"`touch {trace}`", "-o", str(trace)]
        self.write("flags", shlex.join(flags))
        self.write(".xspaced.json", json.dumps({"extraFlags": [*flags, "@flags"]}))
        compilers = {"a.cu": "nvcc", "b.cu": "clang++", "c.hip": "hipcc"}
        for name in compilers:
            self.write(name, FAULT)
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": name,
             "command": f"bin/ccache bin/{compiler} {shlex.join(flags)} @flags -c {name} && touch {trace}"}
            for name, compiler in compilers.items()]))
        before = sorted(self.root.rglob("*"))
        self.expect([(name, 2, CALL) for name in compilers], "--no-toolkit")
        for name in compilers:
            self.assertIn(name, self.execute(XSPACED, "doctor", "--no-toolkit", name).stdout)
        self.assertEqual(sorted(self.root.rglob("*")), before)


class SavedFiles(Project):
    folder_name = "mes données C++"

    def places(self, *arguments):
        report = self.report("--no-toolkit", *arguments)
        self.assertEqual(report["problems"], [])
        return [(finding["rule"], finding["severity"], finding["line"], finding["column"], finding["endColumn"])
                for finding in report["findings"]]

    def test_every_way_of_saving_gives_the_same_finding(self):
        files = {
            "a b.cu": "#include <local.h>\n// NOTE\n__global__ void k() {\n WANTED(); }\n",
            "inc/local.h": "// NOTE\nint f();\n",
            "flags.rsp": "-Iinc\n-DWANTED=f\n",
            ".xspaced.json": '{\n // NOTE\n "rules": {"%s": "warning"}\n}\n' % CALL,
            "compile_commands.json": json.dumps(
                [{"directory": ".", "file": "a b.cu", "command": "nvcc -optf flags.rsp", "output": "NOTE"}], indent=1),
        }
        ways = {
            "plain": lambda text: text,
            "CRLF and BOM": lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
            "tabs and no final newline": lambda text: text.replace(b"\n ", b"\n\t").rstrip(),
            "Latin-1": lambda text: text.replace(b"NOTE", "déjà".encode("latin-1")),
            "CJK": lambda text: text.replace(b"NOTE", "核函数".encode()),
        }
        expected = [(CALL, "warning", 4, 2, 8)]
        for way, save in ways.items():
            with self.subTest(way):
                for name, text in files.items():
                    self.write(name, save(text.encode()))
                self.assertEqual(self.places(), expected)
        link = self.root.parent / "link"
        link.symlink_to(self.root)
        self.assertEqual(self.places(str(link / "a b.cu")), expected)

    def test_a_mistake_in_the_settings_names_its_place(self):
        self.write("a.cu", FAULT)
        self.write(".xspaced.json", '{\n"dialect": "cuda",\n"rules": {"%s": "hint"}}' % CALL)
        result = self.execute(XSPACED, "check", "--no-toolkit", "a.cu")
        self.assertIn(".xspaced.json:2: unknown dialect 'cuda'", result.stderr)
        self.assertEqual(self.report("--no-toolkit", "a.cu")["findings"][0]["severity"], "hint")


class Cuda12(Project):
    def setUp(self):
        super().setUp()
        self.prefix = os.environ.get("XSPACED_TEST_CUDA12")
        if not self.prefix:
            self.skipTest("XSPACED_TEST_CUDA12 is not set")
        self.write("a.cu", "#include <cuda_fp16.h>\n#include <cuda/std/utility>\n"
                   "#if CUDART_VERSION / 1000 == 12\n" + FAULT + "#endif\n"
                   "__global__ void fine(__half *h) { h[threadIdx.x] = cuda::std::move(h[0]) + __float2half(1); }\n")

    def test_nvcc(self):
        self.write_entry("a.cu", arguments=[f"{self.prefix}/bin/nvcc", "-arch=sm_80", "-c", "a.cu"])
        self.assertIn("CUDA 12.", self.prepare(XSPACED, "doctor", "a.cu"))
        self.expect([("a.cu", 5, CALL)])

    def test_clang(self):
        self.write_entry("a.cu", arguments=[
            "clang++", f"--cuda-path={self.prefix}", "--offload-arch=sm_80", "a.cu"])
        self.expect([("a.cu", 5, CALL)])


class Schema(Project):
    def test_the_schema_and_the_parser_agree(self):
        try:
            import jsonschema
        except ImportError:
            self.skipTest("python3-jsonschema is not installed")
        schema = json.loads((HERE / "../../schema/xspaced.schema.json").read_text())
        validator = jsonschema.Draft7Validator(schema)
        validator.check_schema(schema)
        values = [None, 1, 2, True, "nvcc", "sm_90a", "sm_9", "gfx90a:xnack+", "gfx10-3-generic", ["-w"], [1],
                  {"unused-ignore": "off"}, {"unused-ignore": "loud"}, {"Unused Ignore": "off"}]
        documented = re.findall(r"```json\n(.*?)```", (HERE / "../../docs/settings.md").read_text(), re.DOTALL)
        self.assertTrue(documented)
        candidates = [{key: value} for key in [*schema["properties"], "other"] for value in values]
        for settings in [*map(json.loads, documented), *candidates]:
            self.write(".xspaced.json", json.dumps(settings))
            complaints = [problem for problem in self.report()["problems"]
                          if (problem.get("path") or "").endswith(".xspaced.json")
                          and "no compilation database" not in problem["message"]]
            self.assertEqual(not complaints, validator.is_valid(settings), (settings, complaints))


if __name__ == "__main__":
    outcome = unittest.main(argv=[sys.argv[0], *sys.argv[2:]], exit=False, verbosity=2).result
    sys.exit(1 if not outcome.wasSuccessful() else 77 if outcome.skipped else 0)
