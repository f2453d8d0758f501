"""The text, JSON and GitHub formats, on files as people save them."""

import json
import os
import re
import subprocess
import unittest

from workspace import ERROR, RULE, XSPACED, Workspace, environment

DECLARATION = "int seed(); "
KERNEL = "__global__ void k() { seed(); }"


class Text(Workspace):
    def test_a_finding_has_a_caret_and_notes(self):
        lines = self.check(1, self.write("a.cu", ERROR)).stdout.splitlines()
        self.assertRegex(lines[0], rf"^a\.cu:2:41: error: .*'seed'.* \[{RULE}\]$")
        self.assertEqual(lines[1:3], ["    2 | __global__ void fill(int *out) { *out = seed(); }",
                                      "      |                                         ^~~~"])
        self.assertRegex(lines[3], r"^a\.cu:1:5: note: ")
        self.assertEqual(lines[4:6], ["    1 | int seed();", "      |     ^~~~"])

    def test_columns_count_characters_and_carets_count_cells(self):
        # What is saved before the code, how it is shown, its characters, and its cells.
        cases = {
            "tab.cu": (b"\t \t", " " * 8, 3, 8),
            "bom.cu": (b"\xef\xbb\xbf", "", 0, 0),
            "cjk.cu": ("/*漢字😀*/".encode(), "/*漢字😀*/", 7, 10),
            "accent.cu": ("/*e\u0301*/".encode(), "/*e\u0301*/", 6, 5),
            "latin1.cu": (b"/*\xe9\xe8*/", "/*éè*/", 6, 6),
            "escape.cu": (b"/*\x1b[2J\x9b\0*/", "/*<U+001B>[2J<U+009B><U+0000>*/", 10, 31),
            "bidi.cu": ("/*\u202e*/".encode(), "/*<U+202E>*/", 5, 12),
        }
        for name, (saved, *_) in cases.items():
            self.write(name, saved + (DECLARATION + KERNEL).encode())
        output = self.check(1, *cases, LC_ALL="C").stdout
        before = len(DECLARATION) + KERNEL.index("seed")
        for name, (_, shown, characters, cells) in cases.items():
            with self.subTest(name):
                found = re.search(rf"^{name}:1:(\d+): error: .*\n    1 \| (.*)\n      \| ( *)\^~~~\n", output, re.M)
                self.assertEqual((int(found[1]), found[2], len(found[3])),
                                 (characters + before + 1, shown + DECLARATION + KERNEL, cells + before))

    def test_line_endings(self):
        for name, ending in {"crlf.cu": "\r\n", "cr.cu": "\r"}.items():
            self.write(name, ending.join([DECLARATION, "", KERNEL, ""]))
        output = self.check(1, "crlf.cu", "cr.cu").stdout
        self.assertEqual(len(re.findall(rf"cu:3:23: error: .*\n    3 \| {re.escape(KERNEL)}\n", output)), 2)

    def test_a_long_line_is_cut_around_the_caret(self):
        padding = "/*" + "x" * 5000 + "*/"
        lines = self.check(1, self.write("a.cu", DECLARATION + padding + KERNEL + padding)).stdout.splitlines()
        self.assertLess(len(lines[1]), 250)
        self.assertEqual(lines[1].index("seed"), lines[2].index("^~~~"))

    def test_a_path_is_harmless(self):
        result = self.check(2, self.write("a\x1b[2J.cu", ERROR), "absent\n\x1b[2J.cu")
        self.assertIn("a<U+001B>[2J.cu:2:41: error", result.stdout)
        self.assertIn("absent<U+000A><U+001B>[2J.cu", result.stderr)
        self.assertNotIn("\x1b", result.stdout + result.stderr)

    def test_colour_and_progress_are_for_terminals(self):
        call = ["check", "--no-toolkit", self.write("a.cu", ERROR)]
        output = self.on_terminal(*call)
        self.assertIn("\x1b[1;31merror: ", output)
        self.assertRegex(output, r"\[0/1\] a\.cu.*\[1/1\] a\.cu\r\x1b\[K")
        self.assertNotRegex(self.on_terminal(*call, NO_COLOR="1"), r"\x1b\[[\d;]*m")
        self.assertNotIn("\x1b", self.on_terminal(*call, TERM="dumb"))
        forced = self.xspaced(1, *call, "--color=always")
        self.assertIn("\x1b[1;31merror: ", forced.stdout)
        self.assertNotIn("[0/1]", forced.stderr)


class Json(Workspace):
    def test_its_keys(self):
        report = self.check_json(1, self.write('é "+\\.cu', ERROR))
        finding, = report["findings"]
        note = finding.pop("notes")[0]
        self.assertIn("seed", finding.pop("message"))
        self.assertIn("seed", note.pop("message"))
        self.assertEqual(finding, {"rule": RULE, "severity": "error", "path": 'é "+\\.cu', "line": 2, "column": 41,
                                   "endLine": 2, "endColumn": 45})
        self.assertEqual(note, {"path": finding["path"], "line": 1, "column": 5, "endLine": 1, "endColumn": 9})
        self.assertEqual(report["version"], 1)
        self.assertEqual(report["summary"], {"files": 1, "incompleteFiles": 0, "skippedFiles": 0, "errors": 1,
                                             "kernels": 1, "uninstantiated": [],
                                             "warnings": 0, "information": 0, "hints": 0, "standIns": True,
                                             "guessed": True,
                                             "complete": True})

    def test_bytes_that_are_not_utf8(self):
        self.write(os.fsdecode(b"caf\xe9.cu"), b'#include "\xe9\xe2\x80\xae.h"\n')
        output = self.check(2, "--format=json", os.fsdecode(b"caf\xe9.cu")).stdout
        self.assertTrue(output.isascii())
        self.assertEqual(json.loads(output)["findings"][0]["path"], "caf\ufffd.cu")


class GitHub(Workspace):
    def annotations(self, output):
        return [line for line in output.splitlines() if not line.startswith("::notice title=xspaced::built-in")]

    def test_a_finding_is_one_line_whatever_its_text(self):
        self.write("a,b:100%\n::error::.cu", ERROR)
        line, = self.annotations(self.check(1, "--format", "github", "a,b:100%\n::error::.cu").stdout)
        properties, message = line.removeprefix("::error ").split("::", 1)
        self.assertEqual(properties, "file=a%2Cb%3A100%25%0A%3A%3Aerror%3A%3A.cu,line=2,endLine=2,col=41,endColumn=45,"
                                     f"title={RULE}")
        self.assertRegex(message, rf"^a,b:100%25%0A::error::\.cu:2:41: .*'seed'.* \[{RULE}\]%0A")
        self.assertIn("%0Aa,b:100%25%0A::error::.cu:1:5: note: ", message)

    def test_a_problem_names_its_place_in_the_message_too(self):
        self.write(".xspaced.json", '{\n"bogus": 1}')
        self.assertIn("::warning file=.xspaced.json,line=2,title=xspaced::.xspaced.json:2: unknown setting",
                      self.check(0, "--format=github", self.write("a.cu", "")).stdout)

    def test_paths_start_at_the_checkout(self):
        self.write("src/a.cu", ERROR)
        result = subprocess.run([XSPACED, "check", "--no-toolkit", "--format=github", "a.cu"], cwd=self.root / "src",
                                env=environment(GITHUB_WORKSPACE=str(self.root)), capture_output=True, text=True)
        self.assertRegex(self.annotations(result.stdout)[0], "^::error file=src/a.cu,")

    def test_or_at_the_top_of_a_repository_that_is_checked_out_below_that(self):
        workspace = self.root
        for name in ("repo/.git/HEAD", "repo/.gitmodules", "repo/module/.git"):
            self.write(name, "")
        self.write_database({self.write("repo/module/a.cu", ERROR): "nvcc"})
        for folder in (".", "build", "repo", "repo/module"):
            self.root = workspace / folder
            for variables in ({"GITHUB_WORKSPACE": str(workspace)}, {}):
                output = self.check(1, "--format=github", f"-p{workspace}/build", **variables).stdout
                self.assertIn("::error file=module/a.cu,", output)

    def test_a_projects_text_is_no_command_in_any_format(self):
        self.write(".xspaced.json", '{"##[error]forged": 1, "##vso[task.complete]": 2}')
        self.write(" ::warning::a.cu", '#error ##[group]x\n' + ERROR.replace("}", "} // ##[error]forged"))
        for name in ("text", "json", "sarif", "github"):
            result = self.check(2, "--format", name, " ::warning::a.cu")
            self.assertNotRegex(result.stdout + result.stderr, r"##(vso)?\[|(?m:^\s*::warning::)")
        self.assertIn("##[error]forged", self.check_json(2, " ::warning::a.cu")["problems"][0]["message"])


unittest.main()
