"""`check --fix` and `--diff`."""

import json
import os
import resource
import shutil
import struct
import subprocess
import unittest

from workspace import ERROR, XSPACED, Workspace, environment

FAULTY = "int f() { return 1; }\nint g() { return f(); }\n__global__ void k(int *p) { *p = f() + f(); }\n"
BOTH = "__host__ __device__ "
DECLARES = "int f();\n"
CALLS = '#include "f.h"\n' + FAULTY
UNUSED = "// xspaced: ignore host-call-in-device-code\n"


class Fixing(Workspace):
    def read(self, name):
        return (self.root / name).read_bytes().decode("latin-1")

    def write_all(self, files):
        for name, text in files.items():
            self.write(name, text)

    def write_target(self, commands, folder="."):
        """A database in which the files are one program."""
        self.write(f"{folder}/compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": name,
             "command": f"{command} -c {name} -o CMakeFiles/app.dir/{name}.o"}
            for name, command in commands.items()]))

    def assert_left(self, status, cause, *arguments):
        """Requires that --fix changes no file, and says why."""
        def contents():
            return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}
        before = contents()
        self.assertRegex(self.check(status, "--fix", *arguments).stderr, f"not fixed: .*{cause}")
        self.assertEqual(contents(), before)


class Fix(Fixing):
    def test_a_fix_that_findings_share_is_made_once(self):
        result = self.check(0, "--fix", self.write("a.cu", FAULTY))
        self.assertEqual(self.read("a.cu"), BOTH + FAULTY)
        self.assertEqual(result.stdout, "")
        self.assertIn("fixed 2 findings by editing 1 file", result.stderr)
        self.assertEqual(os.listdir(self.root), ["a.cu"])

    def test_a_finding_with_no_fix_is_reported(self):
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
        self.assertIn("left for another run: 1", self.check(0, "--diff", "a.cu", "--", "nvcc").stderr)
        self.check(0, "--fix", "a.cu", "--", "nvcc")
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
        self.check(0, "--fix", "a.cu", "real/a.cu", "--", "nvcc")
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
        self.assert_left(2, "not fully analysed", "a.cu")

    def test_findings_in_the_baseline_are_left(self):
        self.check(0, "--write-baseline", "known.jsonl", self.write("a.cu", FAULTY))
        self.check(0, "--fix", "--baseline", "known.jsonl", "a.cu")
        self.assertEqual(self.read("a.cu"), FAULTY)

    def test_owner_and_access_list_are_kept(self):
        def access_list(user):
            entries = ((1, 6, -1), (2, 6, user), (4, 4, -1), (16, 6, -1), (32, 0, -1))
            return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)

        def metadata(path):
            status = path.stat()
            return (status.st_uid, status.st_gid, status.st_mode,
                    {name: os.getxattr(path, name) for name in os.listxattr(path)})
        paths = [self.root / self.write(name, FAULTY) for name in ("listed.cu", "plain.cu")]
        try:
            os.setxattr(paths[0], "system.posix_acl_access", access_list(1234))
            os.setxattr(self.root, "system.posix_acl_default", access_list(4321))
        except OSError:
            self.skipTest("this file system has no access lists")
        if os.geteuid() == 0:
            os.chown(paths[0], 1000, 1001)
        before = [metadata(path) for path in paths]
        self.check(0, "--fix", "listed.cu", "plain.cu")
        self.assertEqual([path.read_text() for path in paths], [BOTH + FAULTY] * 2)
        self.assertEqual([metadata(path) for path in paths], before)

    @unittest.skipUnless(os.geteuid() == 0, "it takes root to act as two users")
    def test_a_file_whose_owner_cannot_be_kept_is_refused(self):
        program = shutil.copy(XSPACED, self.root)
        self.write_all({"theirs.cu": FAULTY, "mine.cu": FAULTY})
        os.chown(self.root / "mine.cu", 1000, 1000)
        (self.root / "theirs.cu").chmod(0o666)
        self.root.chmod(0o777)

        def run(*arguments):
            return subprocess.run([program, *arguments], cwd=self.root, user=1000, group=1000, extra_groups=[],
                                  env=environment(XDG_CACHE_HOME=str(self.root / "cache")), capture_output=True,
                                  text=True)
        if run("--version").returncode:
            self.skipTest("another user cannot load this build's libraries")
        result = run("check", "--no-toolkit", "--fix", "mine.cu", "theirs.cu")
        self.assertIn("theirs.cu: not fixed: its owner or its group could not be kept", result.stderr)
        self.assertEqual([self.read("mine.cu"), self.read("theirs.cu")], [BOTH + FAULTY, FAULTY])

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


SQUARE = "inline float square(float v) { return v * v; }\n"
SQUARES = '#include "square.h"\n__global__ void k(float *p) { *p = square(*p); }\n'
PLAIN_MAIN = '#include "square.h"\nint main() { return square(0); }\n'
MACRO = "#ifdef __CUDACC__\n#define BOTH __host__ __device__\n#else\n#define BOTH\n#endif\n"


class Safety(Fixing):
    def test_of_several_fixes_the_preferred_one_is_made(self):
        text = "float gain(float v) { return v * v; }\n__global__ void k(float *p) { *p = gain(*p); }\n"
        self.check(0, "--fix", self.write("a.cu", text))
        self.assertEqual(self.read("a.cu"), BOTH + text)

    def test_a_lost_specifier_comes_back_and_no_other_is_added(self):
        text = ("__device__ int one() { return 1; }\n__device__ int lane() { return threadIdx.x + one(); }\n"
                "__global__ void k(int *p) { *p = lane() + one(); }\nvoid go(int *p) { k<<<1, 1>>>(p); }\n")
        for command in (["nvcc"], ["hipcc", "-include", "hip/hip_runtime.h"]):
            for whole, damaged in (("__device__ int lane", "int lane"), ("__global__ void", "void")):
                self.check(0, "--fix", self.write("a.cu", text.replace(whole, damaged)), "--", *command)
                self.assertEqual(self.read("a.cu"), text)

    def test_unsafe_fixes_are_left(self):
        run = "template <class F> __global__ void run(F f) { f(); }\n"
        for cause, text in {
            "the device skips its work": "void sort(float *);\n__host__ __device__ void f(float *v) {\n  sort(v);\n}\n",
            "size and precision": "struct P { long double m; };\n__global__ void k(P p) {}\n",
            "works on copies": run + "void go(int *p) { run<<<1, 1>>>([&] __device__ { *p = 1; }); }\n",
        }.items():
            self.assert_left(1, cause, self.write("a.cu", text), "--", "nvcc", "--extended-lambda")
            self.assertEqual(self.check(1, "--diff", "a.cu", "--", "nvcc", "--extended-lambda").stdout, "")

    def test_specifiers_stay_out_of_a_header_that_plain_cpp_includes(self):
        self.write_all({"inc/square.h": SQUARE, "inc/all.h": '#include "square.h"\n', "k.cu": SQUARES,
                        "tools/main.cpp": PLAIN_MAIN.replace("square.h", "all.h")})
        cause = "'main.cpp' is plain C.. *"
        self.assert_left(1, cause, "k.cu", "--", "nvcc", "-Iinc")
        self.assert_left(1, cause, "k.cu", "tools/main.cpp", "--", "nvcc", "-Iinc")
        self.write_target({"k.cu": "nvcc -Iinc"})
        self.assert_left(1, cause)
        self.write_target({"k.cu": "nvcc -Iinc", "tools/main.cpp": "g++ -Iinc"})
        self.assert_left(1, cause, "inc/square.h")
        self.write_target({"k.cu": "nvcc -Iinc", "tools/main.cpp": "nvcc -x cu -Iinc"})
        self.check(0, "--fix")
        self.assertEqual(self.read("inc/square.h"), BOTH + SQUARE)

    def test_a_source_that_another_build_compiles_as_plain_cpp_is_left(self):
        self.write("a.cpp", SQUARE + "#ifdef __CUDACC__\n__global__ void k(float *p) { *p = square(*p); }\n#endif\n")
        self.write_target({"a.cpp": "nvcc -x cu"}, "build")
        self.write_target({"a.cpp": "g++"}, "build-cpu")
        self.assert_left(1, "'a.cpp' is plain C", "-p", "build")

    def test_another_header_of_the_same_name_is_no_obstacle(self):
        self.write_all({"gpu/square.h": SQUARE, "gpu/k.cu": SQUARES,
                        "cpu/square.h": SQUARE, "cpu/main.cpp": PLAIN_MAIN})
        self.check(0, "--fix", "gpu/k.cu")
        self.assertEqual([self.read("gpu/square.h"), self.read("cpu/square.h")], [BOTH + SQUARE, SQUARE])

    def test_the_projects_macro_serves_plain_cpp(self):
        self.write_all({"square.h": MACRO + SQUARE, "k.cu": SQUARES, "main.cpp": PLAIN_MAIN})
        self.check(0, "--fix", "k.cu")
        self.assertEqual(self.read("square.h"), MACRO + "BOTH " + SQUARE)

    def test_a_macro_that_plain_cpp_lacks_is_not_written(self):
        self.write_all({"square.h": SQUARE, "k.cu": MACRO + SQUARES, "main.cpp": PLAIN_MAIN})
        self.assert_left(1, "'main.cpp' would then no longer compile", "k.cu")
        self.write("main.cpp", '#include "config.h"\n#if HAS_SQUARES\n#include "square.h"\n#endif\n')
        self.assert_left(1, "'main.cpp' is plain C.*cannot be analysed", "k.cu")
        self.write_all({"square.h": "#define BOTH __host__ __device__\n" + SQUARE, "k.cu": SQUARES,
                        "main.cpp": PLAIN_MAIN})
        self.assert_left(1, "'main.cpp' would then no longer compile", "k.cu")


class Vetting(Fixing):
    def setUp(self):
        super().setUp()
        self.header = "template <class T> int size(T v) { return v.size(); }\n"
        self.write_all({
            "size.h": self.header,
            "a.cu": '#include "size.h"\nstruct A { __host__ __device__ int size() { return 1; } };\n'
                    "__global__ void k(int *p) { *p = size(A{}); }\n",
            "b.cu": '#include "size.h"\nstruct B { int size(); };\nint count() { return size(B{}); }\n'})

    def test_a_fix_that_harms_another_includer_is_dropped(self):
        self.assert_left(1, "'b.cu' would then get a new 'host-call-in-host-device-code' finding", "a.cu")
        self.write(".xspaced.json", '{"rules": {"host-call-in-host-device-code": "off"}}')
        self.assert_left(1, "'b.cu' would then get a new", "a.cu")

    def test_the_fixes_beside_a_dropped_one_are_made(self):
        helpers = [f"int h{n}() {{ return {n}; }}\n" for n in range(5)]
        rest = self.read("a.cu") + "__global__ void all(int *p) { *p = h0() + h1() + h2() + h3() + h4(); }\n"
        self.write("a.cu", "".join(helpers) + rest)
        self.assertIn("fixed 5 findings", self.check(1, "--fix", "a.cu").stderr)
        self.assertEqual(self.read("a.cu"), "".join(BOTH + helper for helper in helpers) + rest)
        self.assertEqual(self.read("size.h"), self.header)

    def test_a_fix_that_leaves_its_finding_is_dropped(self):
        self.write("a.cu", MACRO.replace("__CUDACC__", "SHARED") + FAULTY)
        self.write_target({"a.cu": "nvcc -DSHARED"}, "one")
        self.write_target({"a.cu": "nvcc"}, "two")
        self.assert_left(1, "would stay after its fix", "-p", "one", "-p", "two")

    def test_a_fix_that_would_fail_the_link_is_dropped(self):
        text = "__host__ __device__ int g();\nint f() { return g(); }\n__global__ void k(int *p) { *p = f(); }\n"
        text += "int main() { k<<<1, 1>>>(0); }\n"
        self.write_all({"a.cu": text, "g.cpp": "int g() { return 1; }\n"})
        self.write_target({"a.cu": "nvcc -rdc=true", "g.cpp": "g++"})
        self.assert_left(1, "would then get a new 'missing-device-definition'")
        self.write("g.cu", BOTH + self.read("g.cpp"))
        self.write_target({"a.cu": "nvcc -rdc=true", "g.cu": "nvcc -rdc=true"})
        self.check(0, "--fix")
        self.assertEqual(self.read("a.cu"), text.replace("int f", BOTH + "int f"))

    def test_findings_that_were_there_before_are_no_harm(self):
        self.write("b.cu", '#include "size.h"\n' + ERROR)
        self.check(0, "--fix", "a.cu")
        self.assertEqual(self.read("size.h"), self.header.replace("> int", "> " + BOTH + "int"))


class Repository(Fixing):
    def setUp(self):
        super().setUp()
        self.write_all({"mine/.git/HEAD": "", "other/.git/HEAD": "", "other/a.cu": FAULTY, "other/f.h": DECLARES})

    def fix_in_mine(self, status, *arguments):
        result = subprocess.run([XSPACED, "check", "--no-toolkit", "--fix", *arguments], cwd=self.root / "mine",
                                env=environment(), capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def test_the_database_of_another_checkout_does_not_lead_there(self):
        self.write_target({"other/a.cu": "nvcc"}, "mine/build")
        self.assertIn("outside the repository", self.fix_in_mine(1, "-p", "build"))
        self.assertEqual(self.read("other/a.cu"), FAULTY)

    def test_a_link_does_not_lead_there(self):
        self.write("mine/a.cu", CALLS)
        (self.root / "mine/f.h").symlink_to("../other/f.h")
        (self.root / "mine/b.cu").symlink_to("../other/a.cu")
        self.assertEqual(self.fix_in_mine(1, "a.cu", "b.cu").count("outside the repository"), 2)
        self.assertEqual([self.read(name) for name in ("mine/a.cu", "other/f.h", "other/a.cu")],
                         [CALLS, DECLARES, FAULTY])

    def test_a_submodule_is_another_repository(self):
        shutil.move(self.root / "other", self.root / "mine/other")
        self.write("mine/a.cu", CALLS)
        self.assertIn("outside the repository", self.fix_in_mine(1, "a.cu", "--", "nvcc", "-Iother"))
        self.assertEqual([self.read("mine/a.cu"), self.read("mine/other/f.h")], [CALLS, DECLARES])

    def test_a_file_that_is_named_is_asked_about(self):
        self.fix_in_mine(0, "../other/a.cu")
        self.assertEqual(self.read("other/a.cu"), BOTH + FAULTY)


class IgnoreComments(Fixing):
    def test_one_goes_with_real_flags_and_stays_with_guessed_ones(self):
        self.assert_left(0, "the real flags of 'a.cu' are not known", self.write("a.cu", UNUSED + "int a;\n"))
        self.write_target({"a.cu": "nvcc"})
        self.write(".xspaced.json", '{"architecture": "sm_80"}')
        self.assert_left(0, "architectures", "a.cu")
        (self.root / ".xspaced.json").unlink()
        self.check(0, "--fix", "a.cu")
        self.assertEqual(self.read("a.cu"), "int a;\n")

    def test_one_for_a_finding_of_the_link_goes_only_once_the_whole_program_is_seen(self):
        self.write_all({"a.cu": "// xspaced: ignore missing-device-definition\nint a;\n", "b.cu": '#include "b.h"\n'})
        self.write_target({"a.cu": "nvcc -rdc=true", "b.cu": "nvcc -rdc=true"})
        self.check(2, "--fix")
        self.assertIn("ignore", self.read("a.cu"))
        self.write("b.h", "")
        self.assert_left(0, "whole database", "a.cu")
        self.check(0, "--fix")
        self.assertEqual(self.read("a.cu"), "int a;\n")

    def test_the_tokens_around_one_stay_apart(self):
        text = "#define ONE@(1)\nint@a = ONE -@-1@;\nint@ b;\n"
        self.write("a.cu", text.replace("@", "/* xspaced: ignore host-call-in-device-code */"))
        self.check(0, "--fix", "a.cu", "--", "nvcc")
        self.assertEqual(self.read("a.cu"), "#define ONE (1)\nint a = ONE - -1;\nint b;\n")

    def test_one_that_another_build_needs_stays(self):
        self.write("a.cu", "constexpr int c(int v) { return v; }\n"
                           "__global__ void k(int *p) { *p = c(*p); } "
                           "// xspaced: ignore constexpr-call-across-spaces\n")
        self.write_target({"a.cu": "nvcc --expt-relaxed-constexpr"}, "build")
        self.write_target({"a.cu": "nvcc"}, "build-strict")
        self.assert_left(0, "would then get a new 'constexpr-call-across-spaces'", "-p", "build")
        self.assert_left(0, "would then get a new", "a.cu", "--", "nvcc", "--expt-relaxed-constexpr")

    def test_one_in_a_header_needs_every_includer(self):
        self.write_all({"h.cuh": "template <class T> __device__ void step(T v) { v.note(); } " + UNUSED,
                        "a.cu": '#include "h.cuh"\n', "b.cu": '#include "h.cuh"\n'})
        self.write_target({"a.cu": "nvcc"})
        self.assert_left(0, "the real flags of 'b.cu' are not known", "h.cuh")
        (self.root / "b.cu").unlink()
        self.check(0, "--fix", "h.cuh")
        self.assertNotIn("ignore", self.read("h.cuh"))

    def test_one_that_is_meant_for_another_analysis_stays(self):
        for command, text in (("nvcc", f"#ifdef TRACING\n{UNUSED}int a;\n#endif\n"),
                              ("nvcc", "// xspaced: ignore rule-of-a-later-version\nint a;\n"),
                              ("hipcc", "// xspaced: ignore host-call-in-host-device-code\nint a;\n")):
            self.assert_left(0, "not safe", self.write("a.cu", text), "--", command)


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
        diff = subprocess.run([XSPACED, "check", "--no-toolkit", "--diff", *files, "--", "nvcc"], cwd=self.root,
                              capture_output=True).stdout
        self.check(0, "--fix", *files, "--", "nvcc")
        fixed = {name: self.read(name) for name in files}
        for command in (["git", "apply", "--whitespace=nowarn"], ["patch", "-p1", "--binary", "--fuzz=0", "--silent"]):
            restore()
            subprocess.run(command, input=diff, cwd=self.root, check=True)
            self.assertEqual({name: self.read(name) for name in files}, fixed, command)

    def test_from_a_build_folder_its_paths_start_at_the_top_of_the_repository(self):
        subprocess.run(["git", "init", "--quiet"], cwd=self.root, check=True)
        self.write_target({self.write("src/a.cu", FAULTY): "nvcc"}, "build")
        result = subprocess.run([XSPACED, "check", "--no-toolkit", "--diff"], cwd=self.root / "build", text=True,
                                capture_output=True)
        self.assertIn(f"apply it in '{self.root}'", result.stderr)
        subprocess.run(["git", "apply"], input=result.stdout, text=True, cwd=self.root, check=True)
        self.assertEqual(self.read("src/a.cu"), BOTH + FAULTY)

    def test_a_terminal_gets_only_text(self):
        self.write("a.cu", FAULTY + "// \x1b[2J\n")
        self.assertIn(" // <U+001B>[2J", self.on_terminal("check", "--no-toolkit", "--diff", "a.cu"))


unittest.main()
