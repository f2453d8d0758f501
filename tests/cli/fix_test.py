"""`check --fix` and `--diff`."""

import json
import os
import resource
import subprocess
import unittest

from workspace import ERROR, XSPACED, Workspace, environment

# The host calls it too, so `__device__` alone is no way out.
FAULTY = "int f() { return 1; }\nint g() { return f(); }\n__global__ void k(int *p) { *p = f() + f(); }\n"
BOTH = "__host__ __device__ "
DECLARES = "int f();\n"
CALLS = '#include "f.h"\n' + FAULTY
UNUSED = "// xspaced: ignore host-call-in-device-code\n"


class Fixing(Workspace):
    def read(self, name):
        return (self.root / name).read_bytes().decode("latin-1")


class Fix(Fixing):
    def test_a_fix_that_findings_share_is_made_once(self):
        result = self.check(0, "--fix", self.write("a.cu", FAULTY))
        self.assertEqual(self.read("a.cu"), BOTH + FAULTY)
        self.assertEqual(result.stdout, "")
        self.assertIn("fixed 2 findings by editing 1 file", result.stderr)
        self.assertEqual(os.listdir(self.root), ["a.cu"])

    def test_a_choice_is_left_and_reported(self):
        self.write("b.cu", ERROR)
        findings = self.check_json(1, "--fix", self.write("a.cu", FAULTY), "b.cu")["findings"]
        self.assertEqual([finding["path"] for finding in findings], ["b.cu"])
        self.assertEqual(self.read("b.cu"), ERROR)

    def test_a_header_of_two_files_is_fixed_once(self):
        self.write("f.h", DECLARES)
        self.check(0, "--fix", self.write("a.cu", CALLS), self.write("b.cu", CALLS))
        self.assertEqual(self.read("f.h"), BOTH + DECLARES)
        self.assertEqual(self.read("b.cu"), CALLS.replace("int f()", BOTH + "int f()"))

    def test_overlapping_fixes_take_a_round_each(self):
        self.write("a.cu", "int a; // xspaced: ignore host-call-in-device-code, device-call-in-host-code\n")
        self.assertIn("left for another run: 1", self.check(0, "--diff", "a.cu").stderr)
        self.check(0, "--fix", "a.cu")
        self.assertEqual(self.read("a.cu"), "int a;\n")

    def test_every_finding_of_a_long_file_is_fixed(self):
        choices = "int seed();\n__global__ void many() {\n" + "seed();\n" * 210 + "}\n"
        self.check(1, "--fix", self.write("a.cu", choices + FAULTY))
        self.assertEqual(self.read("a.cu"), choices + BOTH + FAULTY)

    def test_the_file_stays_what_it_was(self):
        def saved(text):
            return b"\xef\xbb\xbf" + (text + "// caf\xe9").replace("\n", "\r\n").encode("latin-1")
        path = self.root / self.write("real/a.cu", saved(FAULTY + UNUSED + "int a;\n"))
        path.chmod(0o751)
        (self.root / "a.cu").symlink_to("real/a.cu")
        self.check(0, "--fix", "a.cu", "real/a.cu")
        self.assertEqual(path.read_bytes(), saved(BOTH + FAULTY + "int a;\n"))
        self.assertEqual(path.stat().st_mode & 0o7777, 0o751)
        self.assertTrue((self.root / "a.cu").is_symlink())

    def test_libraries_are_never_edited(self):
        self.write(".xspaced.json", '{"libraryFolders": ["vendor"]}')
        definition, calls = FAULTY.split("\n", 1)
        self.write("a.cu", '#include "f.h"\n' + calls)
        for folder, flag, added in (("vendor", "-I", ""), ("system", "-isystem", ""), ("own", "-I", BOTH)):
            self.write(f"{folder}/f.h", definition)
            self.check(0 if added else 1, "--fix", "a.cu", "--", "nvcc", flag, folder)
            self.assertEqual(self.read(f"{folder}/f.h"), added + definition)
        for name in ("vendor/b.cu", "build/_deps/b-src/b.cu"):
            self.check(1, "--fix", self.write(name, FAULTY))
            self.assertEqual(self.read(name), FAULTY)

    def test_an_incomplete_analysis_is_not_acted_on(self):
        self.assertIn("host-call-in-device-code", self.check(2, "--fix", self.write("a.cu", CALLS)).stdout)
        self.assertEqual(self.read("a.cu"), CALLS)

    def test_findings_in_the_baseline_are_left(self):
        self.check(0, "--write-baseline", "known.jsonl", self.write("a.cu", FAULTY))
        self.check(0, "--fix", "--baseline", "known.jsonl", "a.cu")
        self.assertEqual(self.read("a.cu"), FAULTY)

    def test_an_ignore_comment_goes_only_once_its_whole_program_is_seen(self):
        entries = [{"directory": str(self.root), "file": self.write(name, UNUSED + "int a;\n"),
                    "command": f"nvcc -c {name} -o CMakeFiles/app.dir/{name}.o"} for name in ("a.cu", "b.cu")]
        self.write("compile_commands.json", json.dumps(entries))
        self.check(0, "--fix", "a.cu")
        self.assertEqual(self.read("a.cu"), UNUSED + "int a;\n")
        self.check(0, "--fix")
        self.assertEqual(self.read("a.cu"), "int a;\n")

    def test_a_read_only_file_stops_all_of_its_fix_and_no_other(self):
        (self.root / self.write("f.h", DECLARES)).chmod(0o444)
        result = self.check(2, "--fix", self.write("a.cu", CALLS), self.write("b.cu", FAULTY))
        self.assertEqual(result.stderr.count("f.h: not fixed: it is read-only"), 1)
        self.assertEqual([self.read(name) for name in ("f.h", "a.cu", "b.cu")], [DECLARES, CALLS, BOTH + FAULTY])

    def test_a_file_that_changes_meanwhile_is_refused(self):
        # More warnings than a pipe holds keep the run waiting, once it has begun on a.cu.
        skipped = [self.write(f"z{index}{'z' * 200}.c", "") for index in range(50)]
        for changed in ("a.cu", "f.h"):
            texts = {"a.cu": CALLS, "f.h": DECLARES}
            for name, text in texts.items():
                self.write(name, text)
            with subprocess.Popen([XSPACED, "check", "--no-toolkit", "--fix", "a.cu", *skipped], cwd=self.root,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, pipesize=4096, bufsize=0) as run:
                self.assertIn(b"not checked", run.stderr.readline())
                texts[changed] += "// new\n"
                with open(self.root / changed, "a") as file:
                    file.write("// new\n")
                self.assertIn(f"{changed}: not fixed: it has changed".encode(), run.stderr.read())
            self.assertEqual(run.returncode, 2)
            self.assertEqual({name: self.read(name) for name in texts}, texts)

    def test_a_full_disk_leaves_every_file(self):
        self.write("f.h", DECLARES)
        result = subprocess.run([XSPACED, "check", "--no-toolkit", "--fix", self.write("a.cu", CALLS)], cwd=self.root,
                                env=environment(), capture_output=True, text=True,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
        self.assertEqual(result.returncode, 2)
        self.assertIn("a.cu: not fixed: File too large", result.stderr)
        self.assertEqual({name: self.read(name) for name in os.listdir(self.root)}, {"a.cu": CALLS, "f.h": DECLARES})


class Diff(Fixing):
    def test_it_prints_and_changes_nothing(self):
        first, *rest = FAULTY.splitlines(keepends=True)
        result = self.check(1, "--diff", "--fix", self.write("a.cu", FAULTY))
        self.assertEqual(result.stdout,
                         f"--- a/a.cu\n+++ b/a.cu\n@@ -1,3 +1,3 @@\n-{first}+{BOTH}{first} {rest[0]} {rest[1]}")
        self.assertEqual(self.read("a.cu"), FAULTY)
        self.assertIn("cannot go with '--format'", self.check(2, "--diff", "--format=json", "a.cu").stderr)

    def test_git_and_patch_make_of_it_what_fix_does(self):
        files = {f"gap{gap}.cu": (UNUSED + "int a;\n" + "\n" * gap + FAULTY + "\n" * gap + UNUSED).encode()
                 for gap in (0, 5, 6, 9)}
        files["src/é \"b\"\t.cu"] = b"\xef\xbb\xbf" + FAULTY.replace("\n", " // caf\xe9\r\n").encode("latin-1")
        files["unended.cu"] = (DECLARES + FAULTY + "int f();").encode()
        files["one line.cu"] = ("int f(); " + FAULTY.replace("\n", " ")).encode()
        files["comments.cu"] = (UNUSED + "int a;\n" + UNUSED + "int b;\n").encode()

        def restore():
            for name, text in files.items():
                self.write(name, text)
        restore()
        diff = subprocess.run([XSPACED, "check", "--no-toolkit", "--diff", *files], cwd=self.root,
                              capture_output=True).stdout
        self.check(0, "--fix", *files)
        fixed = {name: self.read(name) for name in files}
        for command in (["git", "apply", "--whitespace=nowarn"], ["patch", "-p1", "--binary", "--fuzz=0", "--silent"]):
            restore()
            subprocess.run(command, input=diff, cwd=self.root, check=True)
            self.assertEqual({name: self.read(name) for name in files}, fixed, command)

    def test_a_terminal_gets_only_text(self):
        self.write("a.cu", FAULTY + "// \x1b[2J\n")
        self.assertIn(" // <U+001B>[2J", self.on_terminal("check", "--no-toolkit", "--diff", "a.cu"))


unittest.main()
