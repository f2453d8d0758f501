"""`doctor` and `spaces`."""

import json
import os
import shutil
import subprocess
import unittest

from workspace import CLEAN, INCOMPLETE, Workspace

PROGRAM = """int seed() { return 4; }
__host__ __device__ int twice(int x) { return 2 * x; }
__global__ void fill(int *out) {
    auto step = [](int x) { return twice(x); };
    *out = step(seed());
}
void run(int *out) { fill<<<1, 1>>>(out); }
"""


class Doctor(Workspace):
    def test_it_shows_what_is_in_use(self):
        self.write("a.cuh", CLEAN)
        self.write_database({self.write("a.cu", '#include "a.cuh"\n'): "nvcc -arch=sm_86 --extended-lambda -DA=$B"})
        self.write(".xspaced.json", '{"rules": {"unused-ignore": "off"}}')
        report = self.xspaced(0, "doctor", "--no-toolkit", "a.cuh").stdout
        for label, value in {
            "database": f"{self.root}/build/compile_commands.json",
            "entry": f"{self.root}/a.cu",
            "included by": f"{self.root}/a.cu",
            "command": "nvcc -arch=sm_86 --extended-lambda '-DA=$B' -c a.cu",
            "settings": f"{self.root}/.xspaced.json",
            "rules": "unused-ignore: off",
            "dialect": "nvcc",
            "rule flags": "--extended-lambda",
            "toolkit": "none, by --no-toolkit: built-in declarations stand in",
            "result": "complete, with 0 findings",
            "cache": os.environ["XDG_CACHE_HOME"] + "/xspaced",
        }.items():
            self.assertIn(f"\n  {label:<16}{value}\n", report)
        host_pass, device_pass = report.split("  device pass")
        self.assertNotIn("-D__CUDA_ARCH__=", host_pass)
        self.assertIn("-D__CUDA_ARCH__=860", device_pass)
        self.assertIn("\nNothing is missing\n", report)

    def test_it_says_what_to_do(self):
        self.write("in-the-way", "")
        self.write("CMakeLists.txt", "")
        self.write(".xspaced.json", '{\n"dialect": "\\u001b[2J"}')
        report = self.xspaced(0, "doctor", "--no-toolkit", self.write("a.cu", INCOMPLETE),
                              XDG_CACHE_HOME=str(self.root / "in-the-way")).stdout
        self.assertNotIn("\x1b", report)
        for advice in ("CMAKE_EXPORT_COMPILE_COMMANDS", ".xspaced.json:2: ", "absent.h", "XDG_CACHE_HOME"):
            self.assertIn(advice, report.split("What to do")[1])

    def test_plain_cpp(self):
        self.assertIn("no CUDA or HIP build uses", self.xspaced(0, "doctor", self.write("a.cpp", "")).stdout)


class Spaces(Workspace):
    def spaces(self, status, *arguments):
        return self.xspaced(status, "spaces", "--no-toolkit", *arguments)

    def test_table(self):
        rows = [line.split(None, 4) for line in self.spaces(0, self.write("a.cu", PROGRAM)).stdout.splitlines()]
        self.assertEqual([row[:4] for row in rows[1:]], [
            ["1", "host", "no", "function"], ["2", "host-device", "no", "function"],
            ["3-6", "kernel", "no", "function"], ["4", "device", "yes", "lambda"], ["7", "host", "no", "function"]])
        self.assertEqual(rows[3][4], "fill")

    def test_json(self):
        result = json.loads(self.spaces(0, "--format=json", self.write("a.cu", PROGRAM), "--", "-arch=sm_90").stdout)
        self.assertEqual(result.pop("ranges")[2], {"name": "fill", "kind": "function", "space": "kernel",
                                                   "inferred": False, "line": 3, "column": 1, "endLine": 6,
                                                   "endColumn": 2})
        self.assertEqual(result, {"version": 1, "path": "a.cu", "build": "nvcc sm_90", "standIns": True,
                                  "guessed": False, "complete": True})

    @unittest.skipUnless(shutil.which("dot"), "needs Graphviz")
    def test_graphviz_draws_the_graph_with_names_as_they_are(self):
        name = 'a"\\N&lt;.cu'
        self.write(name, PROGRAM + '__device__ int operator""_k(unsigned long long) { return twice(1); }\n')
        source = self.spaces(0, "--format", "dot", name).stdout
        graph = json.loads(subprocess.run(["dot", "-Tjson"], input=source, capture_output=True, text=True,
                                          check=True).stdout)

        def title(item):
            return next(step["text"] for step in item["_ldraw_"] if step["op"] == "T")

        names = [title(node) for node in graph["objects"]]
        edges = {(names[edge["tail"]], names[edge["head"]]): edge for edge in graph["edges"]}
        self.assertEqual(title(graph), name)
        self.assertIn('operator""_k', names)
        self.assertEqual([pair for pair, edge in edges.items() if edge.get("color") == "red"], [("fill", "seed")])
        self.assertEqual(edges["run", "fill"]["style"], "dashed")
        self.assertEqual(len({node["fillcolor"] for node in graph["objects"]}), 4)

    def test_what_it_cannot_list_is_a_failure(self):
        self.assertIn("absent.h", self.spaces(2, self.write("a.cu", INCOMPLETE)).stderr)
        self.assertIn("no CUDA or HIP build uses", self.spaces(2, self.write("a.cpp", "")).stderr)


unittest.main()
