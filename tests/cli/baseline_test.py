"""Recording findings, and showing only new ones."""

import json
import os
import resource
import shutil
import subprocess
import unittest

from workspace import CLEAN, ERROR, INCOMPLETE, RULE, WARNING, XSPACED, Workspace, environment

NAME = "known.jsonl"
HEADER = '{"xspacedBaseline": 1}\n'
ENTRY = ('{"path": "a.cu", "rule": "host-call-in-device-code", '
         '"text": "__global__ void fill(int *out) { *out = seed(); }", "count": 1}\n')
TWICE = "int seed();\n__global__ void k() {\n    seed();\n    seed();\n}\n"
# A fault of the header, but only for a source that makes `seed` host-only.
SHARED = "inline __device__ int draw() { return seed(); }\n"
MISUSES = 'int seed();\n#include "shared.cuh"\n__global__ void k() { draw(); }\n'
DEFINED = "__device__ int seed() { return 4; }"
USES = MISUSES.replace("int seed();", DEFINED)
REACHES = "__global__ void k(int *p) { *p = both(); }\nvoid run() { k<<<1, 1>>>(0); }\n"
MENDED = ERROR.replace("int seed();", DEFINED)


class Baseline(Workspace):
    def record(self, *arguments, status=0):
        return self.check(status, "--write-baseline", NAME, *arguments)

    def compare(self, status, *arguments):
        return self.check_json(status, "--baseline", NAME, *arguments)

    def shown(self, *arguments):
        return [(finding["path"], finding["line"]) for finding in self.compare(1, *arguments)["findings"]]

    def unneeded(self, *arguments, status=0):
        return self.compare(status, *arguments)["summary"]["unneededEntries"]

    def recorded(self):
        entries = map(json.loads, (self.root / NAME).read_text().splitlines()[1:])
        return [(entry["path"], entry["count"]) for entry in entries]

    def project(self, **files):
        for name, text in files.items():
            self.write(f"{name}.cu", text)
        self.write_database({f"{name}.cu": "nvcc" for name in files})


class Matching(Baseline):
    def test_the_file_is_sorted_and_one_entry_a_line(self):
        self.record(self.write("b.cu", TWICE), self.write("a.cu", ERROR))
        second = f'{{"path": "b.cu", "rule": "{RULE}", "text": "seed();", "count": 2}}\n'
        self.assertEqual((self.root / NAME).read_text(), HEADER + ENTRY + second)
        self.assertIn("no new findings in 1 file; 2 findings in the baseline",
                      self.check(0, "--baseline", NAME, "b.cu").stderr)

    def test_only_new_findings_are_shown(self):
        self.record(self.write("a.cu", TWICE))
        self.write("a.cu", "\n\n" + TWICE.replace("{\n", "{\n    (void)seed();\n").replace("}", "    seed();\n}"))
        self.assertEqual(self.shown("a.cu", self.write("b.cu", TWICE)),
                         [("a.cu", 5), ("a.cu", 8), ("b.cu", 3), ("b.cu", 4)])

    def test_moving_and_reformatting_change_nothing(self):
        text = b"__global__ void k() { seed(); } int seed2(); /* caf\xe9 \x1b */\n"
        self.record(self.write("a.cu", b"\xef\xbb\xbfint seed(); " + text))
        self.write("a.cu", b"\r\n\r\n\tint  seed( );" + text.replace(b"\n", b" \r\n"))
        self.assertEqual(self.compare(0, "a.cu")["summary"]["baselined"], 1)

    def test_it_serves_any_checkout_from_any_folder(self):
        self.write("one/ci/README", "")
        self.check(0, "--write-baseline", "one/ci/" + NAME, self.write("one/src/é.cu", ERROR))
        shutil.move(self.root / "one", self.root / "two")
        (self.root / "link").symlink_to("two")
        self.check(0, "--baseline", "two/ci/" + NAME, "link/src/é.cu")
        self.root /= "two/src"
        self.check(0, "--baseline", "../../link/ci/" + NAME, "é.cu")

    def test_each_file_follows_its_settings_unless_an_option_says_otherwise(self):
        self.write("sub/.xspaced.json", json.dumps({"baseline": NAME}))
        self.check(0, "--write-baseline", "sub/" + NAME, self.write("sub/a.cu", ERROR))
        findings = self.check_json(1, "sub/a.cu", self.write("a.cu", ERROR))["findings"]
        self.assertEqual([finding["path"] for finding in findings], ["a.cu"])
        self.check(1, "--no-baseline", "sub/a.cu")
        self.check(1, "--baseline", self.write("none.jsonl", HEADER), "sub/a.cu")

    def test_a_failed_analysis_never_looks_clean(self):
        self.record(self.write("a.cu", INCOMPLETE), status=2)
        self.assertEqual(self.recorded(), [])
        entry = {"path": "a.cu", "rule": "incomplete-analysis", "text": '#include "absent.h"', "count": 1}
        self.write(NAME, HEADER + json.dumps(entry))
        self.assertEqual([finding["rule"] for finding in self.compare(2, "a.cu")["findings"]], ["incomplete-analysis"])
        self.write(".xspaced.json", '{"showCompilerErrors": true}')
        result = self.xspaced(None, "check", "--no-toolkit", "--write-baseline", NAME, self.write("b.cu", "int a = b;"))
        self.assertIn("[compiler-error]", result.stdout)


class Worsening(Baseline):
    def test_a_kernel_that_now_reaches_the_call(self):
        self.project(a=WARNING)
        self.record()
        self.compare(0)
        self.project(a=WARNING + REACHES)
        report = self.compare(1)
        self.assertIn("has become worse", report["findings"][0]["notes"][-1]["message"])
        self.assertEqual(report["summary"]["unneededEntries"], 0)
        self.record()
        self.compare(0)
        self.project(a=WARNING)
        self.compare(0)

    def test_also_from_another_includer_or_instantiation(self):
        self.write("h.cuh", "int seed(int);\n"
                            "template <class T> __host__ __device__ int both(T v) { return seed(v); }\n")
        idle = '#include "h.cuh"\n__device__ int idle() { return both(1); }\n'
        reaches = REACHES.replace("both()", "both('c')")
        self.project(a=idle)
        self.record()
        for sources in ({"a": idle + reaches}, {"a": idle, "b": '#include "h.cuh"\n' + reaches}):
            self.project(**sources)
            self.assertEqual(self.shown(), [("h.cuh", 2)])

    def test_or_through_the_link(self):
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": self.write(name, text),
             "command": f"nvcc -dc {name} -o app.p/{name}.o"}
            for name, text in (("a.cu", WARNING), ("b.cu", ""))]))
        self.record()
        self.write("b.cu", "__host__ __device__ int both();\n" + REACHES)
        self.assertEqual([self.shown(), self.shown("a.cu")], [[("a.cu", 2)]] * 2)

    def test_a_warning_that_is_now_an_error(self):
        self.record(self.write("a.cu", WARNING), "--", "nvcc")
        self.compare(1, "a.cu", "--", "nvcc", "-Werror=all-warnings")

    def test_of_two_alike_lines_the_one_that_changed(self):
        text = "int seed();\n" + "".join(f"__host__ __device__ int {name}() {{\nreturn seed();\n}}\n"
                                         for name in ("one", "both"))
        text += "__global__ void first(int *p) { *p = one(); }\n"
        self.project(a=text)
        self.record()
        self.project(a=text + REACHES)
        self.assertEqual(self.shown(), [("a.cu", 6)])

    def test_an_entry_that_does_not_say_how_grave_holds_what_it_always_did(self):
        entry = {"path": "a.cu", "rule": "host-call-in-host-device-code", "text": WARNING.splitlines()[1], "count": 1}
        self.write(NAME, HEADER + json.dumps(entry))
        self.project(a=WARNING + REACHES, b=CLEAN)
        self.compare(0)
        self.record("b.cu")
        self.compare(0)

    def test_a_damaged_account_hides_nothing(self):
        self.project(a=WARNING)
        self.record()
        whole = (self.root / NAME).read_text()
        for old, new in (('"warning"', '"off"'), ('"count": 1', '"count": 2'), ('"kernel"', '"colonel"')):
            self.write(NAME, whole.replace(old, new))
            self.assertIn("the baseline is damaged", self.check(2, "--baseline", NAME).stderr)


class Shards(Baseline):
    """Each source leads to a different one of several alike lines of a header."""

    def setUp(self):
        super().setUp()
        names = "abcd"
        self.write("h.cuh", "int seed(int);\n" + "".join(
            f"template <class T> __device__ int {name}(T v) {{\n    return seed(v);\n}}\n" for name in names))
        self.project(**{name: f'#include "h.cuh"\n__global__ void k() {{ {name}(1); }}\n{ERROR}' for name in names})
        self.check(0, "--write-baseline", "whole.jsonl")

    def test_that_write_one_baseline_at_once_lose_nothing(self):
        for _ in range(2):
            command = [XSPACED, "check", "--no-toolkit", "--write-baseline", NAME]
            shards = [subprocess.Popen([*command, f"--shard={number}/4"], cwd=self.root, env=environment(),
                                       stderr=subprocess.DEVNULL) for number in "1234"]
            self.assertEqual([shard.wait() for shard in shards], [0] * 4)
            self.assertEqual((self.root / NAME).read_text(), (self.root / "whole.jsonl").read_text())

    def test_nor_do_those_whose_files_are_joined(self):
        for number in "12":
            self.check(0, f"--shard={number}/2", "--write-baseline", number)
        self.write(NAME, (self.root / "1").read_text() + (self.root / "2").read_text())
        self.assertEqual(self.compare(0)["summary"]["baselined"], 8)


class Unneeded(Baseline):
    def test_a_mended_finding_is_named(self):
        self.project(a=ERROR, b=TWICE)
        self.record()
        self.project(a=CLEAN, b=TWICE.replace("    seed();\n", "", 1))
        messages = self.check(0, "--baseline", NAME).stderr
        self.assertIn(f"{NAME}:2: 'a.cu' now has no such '{RULE}' finding", messages)
        self.assertIn(f"{NAME}:3: 'b.cu' now has only 1 of 2 such", messages)
        self.assertIn("2 entries are no longer needed", messages)
        self.record()
        self.assertEqual(self.recorded(), [("b.cu", 1)])

    def test_a_part_speaks_only_for_its_own_files(self):
        self.project(a=ERROR, b=ERROR)
        self.record()
        self.project(a=MENDED, b=MENDED)
        self.assertEqual([self.unneeded("a.cu"), self.unneeded("--shard", "2/2"), self.unneeded()], [1, 1, 2])
        self.assertIn("kept 1 finding that this run could not check", self.record("a.cu").stderr)
        self.assertEqual(self.recorded(), [("b.cu", 1)])

    def test_shards_can_write_one_file_at_once(self):
        self.project(a=ERROR, b=ERROR, c=ERROR)
        runs = [subprocess.Popen([XSPACED, "check", "--no-toolkit", "--write-baseline", NAME, f"--shard={shard}/4"],
                                 cwd=self.root, stderr=subprocess.DEVNULL) for shard in range(1, 5)]
        self.assertEqual([run.wait() for run in runs], [0] * 4)
        self.assertEqual(self.recorded(), [("a.cu", 1), ("b.cu", 1), ("c.cu", 1)])

    def test_an_incomplete_analysis_shows_nothing_to_be_gone(self):
        self.project(a=ERROR)
        self.record()
        self.project(a=INCOMPLETE)
        self.assertEqual(self.unneeded(status=2), 0)
        self.record(status=2)
        self.assertEqual(self.recorded(), [("a.cu", 1)])

    def test_a_headers_entry_takes_every_source(self):
        self.write("shared.cuh", SHARED)
        self.project(a=USES, b=MISUSES)
        self.record()
        self.assertEqual(self.recorded(), [("shared.cuh", 1)])
        for part in ("a.cu", "shared.cuh", "--shard=1/2"):
            self.assertEqual(self.unneeded(part), 0, part)
        self.project(a=USES, b=USES + '#include "absent.h"\n')
        self.assertEqual(self.unneeded(status=2), 0)
        self.project(a=USES, b=USES)
        self.assertEqual([self.unneeded(), self.unneeded(".")], [1, 1])

    def test_or_its_line_to_be_gone(self):
        self.write("shared.cuh", SHARED)
        self.record(self.write("a.cu", MISUSES))
        self.write("shared.cuh", SHARED.replace("seed()", "4"))
        self.assertEqual([self.unneeded(self.write("b.cu", CLEAN)), self.unneeded("a.cu")], [0, 1])

    def test_a_links_entry_takes_every_source(self):
        entries = [{"directory": str(self.root), "file": self.write(name, "__constant__ int limit = 8;\n"),
                    "command": f"nvcc -rdc=true -c {name} -o CMakeFiles/app.dir/{name}.o"} for name in ("a.cu", "b.cu")]
        self.write("compile_commands.json", json.dumps(entries))
        self.record()
        before = self.recorded()
        self.assertNotEqual(before, [])
        for name in ("a.cu", "b.cu"):
            self.check(0, "--write-baseline", NAME, name, XDG_CACHE_HOME=str(self.root / f"cache-{name}"))
        self.assertEqual(self.recorded(), before)

    def test_another_builds_files_stay_and_deleted_ones_go(self):
        self.write("shared.cuh", SHARED)
        self.project(a=CLEAN, b=MISUSES, c=ERROR, d=ERROR)
        self.record()
        self.project(a=CLEAN)
        (self.root / "d.cu").unlink()
        self.assertEqual(self.unneeded("a.cu"), 0)
        self.record()
        self.assertEqual(self.recorded(), [("c.cu", 1), ("shared.cuh", 1)])


class TheFile(Baseline):
    def setUp(self):
        super().setUp()
        self.write("a.cu", ERROR)

    def test_as_editors_and_merges_leave_it(self):
        for text in ("\ufeff" + (HEADER + ENTRY).replace("\n", "\r\n"), HEADER + ENTRY.strip(),
                     "\n" + HEADER + " \n" + ENTRY + ENTRY + "\n", HEADER + ENTRY.replace("1}", '1, "why": "later"}')):
            self.write(NAME, text)
            self.assertEqual(self.unneeded("a.cu"), 0, text)

    def test_a_damaged_one_hides_nothing_and_is_not_overwritten(self):
        for text, line, cause in [
            (HEADER + ENTRY + ENTRY[:30], 3, "damaged"),
            (HEADER + ENTRY.replace('"count": 1', '"count": 0'), 2, "'count' must be"),
            (HEADER + ENTRY.replace('"rule"', '"rules"'), 2, "rule"),
            (HEADER + "<<<<<<< HEAD\n" + ENTRY, 2, "merge conflict"),
            (HEADER.replace("1", "2") + ENTRY, 1, "format version 2"),
            (ERROR, 1, "not a baseline"),
            ((HEADER + ENTRY).encode("utf-16"), None, "UTF-16"),
            (HEADER + ENTRY + " " * (16 << 20), None, "limit of 16 MiB"),
        ]:
            with self.subTest(cause):
                self.write(NAME, text)
                before = (self.root / NAME).read_bytes()
                output = self.compare(2, "a.cu")
                self.assertEqual(len(output["findings"]), 1)
                problem = output["problems"][0]
                self.assertEqual((problem["severity"], problem["path"], problem["line"]), ("error", NAME, line))
                self.assertIn(cause, problem["message"])
                self.assertIn(cause, self.record("a.cu", status=2).stderr)
                self.assertEqual((self.root / NAME).read_bytes(), before)

    def test_a_missing_or_empty_one_can_only_be_written(self):
        self.assertIn("no such baseline", self.check(2, "--baseline", NAME, "a.cu").stderr)
        self.assertIn("is empty", self.check(2, "--baseline", self.write(NAME, ""), "a.cu").stderr)
        self.record("a.cu")
        self.assertEqual(self.recorded(), [("a.cu", 1)])
        self.assertIn("folder does not exist", self.check(2, "--write-baseline", "no/b.jsonl", "a.cu").stderr)

    def test_a_wrong_call_writes_nothing(self):
        self.record("absent.cu", status=2)
        self.assertIn("cannot go with '--fix'", self.record("a.cu", "--fix", status=2).stderr)
        self.assertEqual(os.listdir(self.root), ["a.cu"])

    def test_a_full_disk_leaves_the_old_one(self):
        self.write(NAME, HEADER)
        result = subprocess.run([XSPACED, "check", "--no-toolkit", "--write-baseline", NAME, "a.cu"], cwd=self.root,
                                env=environment(), capture_output=True, text=True,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
        self.assertEqual(result.returncode, 2)
        self.assertIn("not written: File too large", result.stderr)
        self.assertEqual((self.root / NAME).read_text(), HEADER)
        self.assertCountEqual(os.listdir(self.root), ["a.cu", NAME])


unittest.main()
