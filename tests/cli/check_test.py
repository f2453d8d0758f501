"""What `check` checks, and how it ends."""

import json
import os
import signal
import subprocess
import time
import unittest

from workspace import CLEAN, ERROR, INCOMPLETE, RULE, WARNING, XSPACED, Workspace, environment


def places(report):
    return [(finding["path"], finding["line"], finding["rule"]) for finding in report["findings"]]


class ExitStatus(Workspace):
    def test_clean(self):
        result = self.check(0, self.write("a.cu", CLEAN), self.write("b.hip", CLEAN), "./a.cu")
        self.assertEqual(result.stdout, "")
        self.assertIn("no findings in 2 files\n", result.stderr)
        self.assertEqual(result.stderr.count("built-in declarations"), 1)

    def test_fail_on(self):
        self.assertIn("1 warning in 1 file", self.check(1, self.write("w.cu", WARNING)).stderr)
        self.assertIn(": warning: ", self.check(0, "w.cu", "--fail-on", "error").stdout)
        self.check(1, self.write("e.cu", ERROR), "--fail-on=error")

    def test_an_incomplete_analysis_cannot_be_made_to_pass(self):
        self.write(".xspaced.json", '{"rules": {"incomplete-analysis": "off"}}')
        self.write("a.cu", "// xspaced: ignore incomplete-analysis\n" + INCOMPLETE)
        result = self.check(2, "a.cu", self.write("e.cu", ERROR), "--fail-on", "error")
        self.assertIn("[incomplete-analysis]", result.stdout)
        self.assertIn("1 file not fully analysed", result.stderr)

    def test_it_goes_on_after_a_crash_and_a_missing_file(self):
        self.write("a.cu", "int deep = " + "!" * 200000 + "0;\n")
        report = self.check_json(2, "-j1", "a.cu", "absent.cu", self.write("e.cu", ERROR))
        self.assertEqual(places(report), [("a.cu", 1, "incomplete-analysis"), ("e.cu", 2, RULE)])
        self.assertIn("absent.cu", report["problems"][0]["message"])
        self.assertFalse(report["summary"]["complete"])

    def test_plain_cpp_is_said_to_be_skipped(self):
        result = self.check(0, self.write("a.cpp", "int main() {}\n"))
        self.assertIn("a.cpp: not checked: no CUDA or HIP build uses this file", result.stderr)
        self.assertIn("1 file skipped", result.stderr)

    def test_a_database_that_checks_nothing_fails(self):
        self.write_database({"main.cpp": "g++"})
        self.assertIn("no CUDA or HIP entry", self.check(2).stderr)
        self.write_database({"generated.cu": "nvcc"})
        self.assertEqual(places(self.check_json(2)), [("generated.cu", 1, "incomplete-analysis")])
        self.write("build/compile_commands.json", "[{")
        self.assertIn("compile_commands.json:1", self.check(2).stderr)

    def test_a_broken_database_fails_a_file_that_has_no_entry_left(self):
        self.write_database({self.write("a.cu", CLEAN): "nvcc"})
        whole = (self.root / "build/compile_commands.json").read_text()
        self.write("build/compile_commands.json", whole[:-1] + ", {")
        self.check(0, "a.cu")
        self.assertIn("compile_commands.json:1", self.check(2, self.write("b.cu", CLEAN)).stderr)
        self.check(0, "b.cu", "--", "nvcc")

    def test_phony_targets_are_no_mistake(self):
        entries = [{"directory": str(self.root), "command": "", "file": file, "output": "all"} for file in ("a.o", "")]
        entries.append({"directory": str(self.root), "command": "nvcc -c a.cu", "file": self.write("a.cu", CLEAN)})
        self.write("compile_commands.json", json.dumps(entries))
        self.assertEqual(self.check_json(0)["summary"]["files"], 1)

    def test_a_build_folder_beside_the_sources_gives_them_its_flags(self):
        self.write_database({self.write("source/a.cu", "int size = SIZE;\n"): "nvcc -DSIZE=1"}, "beside")
        self.root /= "beside"
        self.check(0)
        self.check(0, "../source/a.cu")

    def test_a_cache_write_that_fails_part_way_costs_only_time(self):
        script = 'ulimit -f 100 && exec "$0" check --no-toolkit "$1"'
        result = subprocess.run(["sh", "-c", script, XSPACED, self.write("a.cu", ERROR)], cwd=self.root, timeout=300,
                                env=environment(XDG_CACHE_HOME=str(self.root)), capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        self.assertIn(RULE, result.stdout)
        self.assertEqual([path for path in (self.root / "xspaced").rglob("*") if ".tmp" in path.name], [])

    def test_a_signal_stops_it_and_its_worker(self):
        os.mkfifo(self.root / "pipe.h")
        self.write("a.cu", '#include "pipe.h"\n')
        with subprocess.Popen([XSPACED, "check", "--no-toolkit", "a.cu"], cwd=self.root, env=environment()) as check:
            workers = []
            while not workers and check.poll() is None:
                time.sleep(0.01)
                with open(f"/proc/{check.pid}/task/{check.pid}/children") as children:
                    workers = children.read().split()
            check.terminate()
        self.assertEqual(check.returncode, -signal.SIGTERM)
        self.assertFalse(os.path.exists(f"/proc/{workers[0]}"))


class Commands(Workspace):
    def test_a_command_replaces_the_entry(self):
        self.write("a.cu", f"#ifdef FAULT\n{ERROR}#endif\n")
        self.write_database({"a.cu": "nvcc -DFAULT"})
        self.check(1, "a.cu")
        self.check(0, "a.cu", "--", "nvcc")

    def test_a_named_compiler_beats_the_dialect_setting(self):
        self.write(".xspaced.json", '{"dialect": "hip"}')
        self.write("a.cu", f"#ifdef __NVCC__\n{ERROR}#endif\n")
        self.check(1, "a.cu", "--", "nvcc")
        self.check(0, "a.cu", "--", "-DA")

    def test_every_way_to_write_a_command(self):
        self.write("include/seed.h", "int seed();\n")
        self.write("src/a.cpp", "#include <seed.h>\n__global__ void fill() { seed(); }\n")
        for command in (["nvcc", "-x", "cu", "-Iinclude", "-c", "src/a.cpp"], ["nvcc -x cu -I 'include'"],
                        ["-x", "cu", "-Iinclude"]):
            self.assertEqual(places(self.check_json(1, "src/a.cpp", "--", *command)), [("src/a.cpp", 2, RULE)])


class Database(Workspace):
    def setUp(self):
        super().setUp()
        self.write("inc/shared.cuh", "int seed();\n__device__ inline int noise() { return seed(); }\n")
        (self.root / "link").symlink_to("inc")
        source = '#include "shared.cuh"\n__global__ void k() { noise(); }\n__global__ void own() { seed(); }\n'
        self.write_database({self.write("lib/b.cu", source): "nvcc -Iinc", self.write("a.cu", source): "nvcc -Ilink",
                             self.write("lib/c.cu", CLEAN): "nvcc", self.write("main.cpp", ERROR): "g++"}, "out/x")

    def test_each_finding_comes_once_and_in_order(self):
        alone, together = (self.check(1, "-p", "out/x", "--format=json", jobs).stdout for jobs in ("-j1", "-j3"))
        self.assertEqual(alone, together)
        report = json.loads(alone)
        self.assertEqual([(os.path.basename(path), line) for path, line, _ in places(report)],
                         [("a.cu", 3), ("shared.cuh", 2), ("b.cu", 3)])
        self.assertIn("a.cu", [note["path"] for note in report["findings"][1]["notes"]])
        self.assertEqual((report["summary"]["files"], report["summary"]["errors"]), (3, 3))

    def test_shards_share_the_files_out(self):
        reports = [self.check_json(1, "-p", "out/x", "--shard", shard) for shard in ("1/2", "2/2")]
        self.assertEqual([report["summary"]["files"] for report in reports], [2, 1])
        self.assertEqual([[path for path, line, _ in places(report) if line == 3] for report in reports],
                         [["a.cu"], ["lib/b.cu"]])
        self.assertEqual(self.check_json(0, "-p", "out/x", "--shard", "4/4")["summary"]["files"], 0)

    def test_a_folder_means_the_entries_under_it(self):
        self.assertEqual(self.check_json(1, "-p", "out/x/compile_commands.json", "lib")["summary"]["files"], 2)
        self.assertIn("no CUDA or HIP entry is under 'inc'", self.check(2, "-p", "out/x", "inc").stderr)

    def test_a_database_that_was_asked_for_must_be_there(self):
        self.assertIn("compile_commands.json", self.check(2, "-p", "inc", "lib/c.cu").stderr)


class Policy(Workspace):
    def test_comments(self):
        self.write("seed.cuh", f"int seed();\n__device__ int noise() {{ return seed(); }} // xspaced: ignore {RULE}\n")
        self.write("a.cu", f'#include "seed.cuh"\n// xspaced: ignore {RULE}: as it should be\n'
                           "__global__ void k() { seed(); noise(); }\n"
                           f"int idle; // xspaced: ignore {RULE}\n")
        self.assertEqual(places(self.check_json(0, "a.cu")), [("a.cu", 4, "unused-ignore")])

    def test_settings_with_a_mistake_still_apply(self):
        self.write(".xspaced.json", f'{{"rules": {{"{RULE}": "hint"}},\n"dialekt": "hip"}}')
        result = self.check(0, self.write("a.cu", ERROR), self.write("b.cu", ERROR))
        self.assertEqual(result.stdout.count(": hint: "), 2)
        self.assertEqual(result.stderr.count("warning: .xspaced.json:2: "), 1)


unittest.main()
