"""What was not checked never exits 0, and what a search finds must be the project's own."""

import json
import os
import subprocess
import unittest

from workspace import CLEAN, ERROR, RULE, XSPACED, Workspace, environment

RULE_OFF = json.dumps({"rules": {RULE: "off"}})
STRANGER = 65534
as_root = unittest.skipUnless(os.geteuid() == 0, "only root can give a file to another user")


class NamedBuilds(Workspace):
    def setUp(self):
        super().setUp()
        self.write("h.cuh", "")
        self.write_database({self.write("a.cu", '#include "h.cuh"\n' + CLEAN): "nvcc"})

    def test_one_that_is_missing_broken_or_empty_fails_every_kind_of_call(self):
        whole = (self.root / "build/compile_commands.json").read_text()
        self.write("second/readme", "")
        for text in (None, whole[:30], whole[:-1] + ", {", "[]", "{}"):
            if text:
                self.write("second/compile_commands.json", text)
            for operands in ([], ["a.cu"], ["h.cuh"], ["."]):
                for order in (["build", "second"], ["second"]):
                    with self.subTest(text=text, operands=operands, order=order):
                        self.write(".xspaced.json", "{}")
                        self.check(2, *(f"-p{name}" for name in order), *operands)
                        self.write(".xspaced.json", json.dumps({"database": order}))
                        self.assertFalse(self.check_json(2, *operands)["summary"]["complete"])

    def test_so_does_one_that_has_nothing_to_check(self):
        self.write_database({"main.cpp": "g++"}, "plain")
        self.assertIn("no CUDA or HIP entry", self.check(2, "-pbuild", "-pplain").stderr)

    def test_and_a_setting_that_cannot_be_read(self):
        for text in ('{"database": 7}', '{"database": ["build", null]}', '{"rules": {] "database": "build"}'):
            self.write(".xspaced.json", text)
            self.check(2)
            self.check(0, "-pbuild")
            self.check(0, "a.cu", "--", "nvcc")


class Commands(Workspace):
    def test_a_gpu_compiler_whose_rules_are_unknown(self):
        for name, command in (("a.cu", "mxcc -arch=xcore1000"), ("a.cu", "ccache /opt/bin/bisheng -x cuda"),
                              ("a.cu", "mcc -x musa"), ("a.cu", "clang++ -x ivcore"), ("a.cu", "nvc++"),
                              ("a.cpp", "nvc++ -cuda -gpu=cc80"), ("a.cpp", "nvc++ -stdpar")):
            with self.subTest(command):
                self.write(".xspaced.json", "{}")
                self.write_database({self.write(name, CLEAN): command, self.write("b.cu", CLEAN): "nvcc"})
                self.assertIn("the rules of the GPU compiler", self.check(2).stdout)
                self.write(".xspaced.json", '{"dialect": "nvcc"}')
                self.assertIn("in 2 files", self.check(0).stderr)

    def test_a_wrapper_is_known_by_its_flags(self):
        for command in ("mpicxx -arch=sm_80", "wrap -x cu", "wrap -Xcompiler -O2", "wrap -arch sm_80", "c++ -x cuda",
                        "wrap -x cuda --cuda-gpu-arch=sm_80", "CC -x hip"):
            self.check(0, self.write("a.cu", CLEAN), "--", command)
        self.write_database({"a.cu": "nvcc", self.write("b.cpp", ERROR): "nvc++ -stdpar=multicore"})
        self.check(0)

    def test_architectures_past_the_limit(self):
        flags = [f"-gencode=arch=compute_{number},code=compute_{number}" for number in range(60, 92)]
        self.check(0, self.write("a.cu", CLEAN), "--", "nvcc", *flags[1:])
        self.assertIn("not sm_60 or older", self.check(2, "a.cu", "--", "nvcc", *flags).stdout)

    def test_gpu_code_in_an_encoding_that_no_compiler_reads(self):
        for encoding in ("utf-16", "utf-16-be", "utf-32"):
            self.check(2, self.write("a.cpp", CLEAN.encode(encoding)))
            self.check(0, self.write("b.cpp", "int plain;\n".encode(encoding)))

    def test_results_that_cannot_be_written(self):
        with open("/dev/full", "w") as full:
            result = subprocess.run([XSPACED, "check", "--no-toolkit", self.write("a.cu", ERROR)], cwd=self.root,
                                    env=environment(), stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot write the results: No space left on device", result.stderr)


class Folders(Workspace):
    def test_a_source_that_the_database_lacks_is_named_and_borrows_flags(self):
        self.write_database({self.write("src/a.cu", CLEAN): "nvcc -DFAULT", self.write("src/host.cpp", ERROR): "g++"})
        self.write("src/deep/new.cu", f"#ifdef FAULT\n{ERROR}#endif\n")
        self.write("src/new.cpp", ERROR)
        self.write("src/plain.cpp", "int plain;\n")
        result = self.check(1, "src")
        self.assertIn("src/deep/new.cu: the database lacks this source, so it is checked with the flags of 'src/a.cu'",
                      result.stderr)
        self.assertIn("2 errors in 3 files", result.stderr)
        self.check(1, "src/deep")

    def test_with_no_database_the_flags_are_guessed(self):
        self.write("src/a.cu", ERROR)
        self.check(1, "src")
        self.write("docs/readme", "")
        self.assertIn("no CUDA or HIP source is under 'docs'", self.check(2, "docs").stderr)

    def test_libraries_and_build_folders_are_not_searched(self):
        self.write_database({self.write("a.cu", CLEAN): "nvcc"})
        self.write(".xspaced.json", '{"libraryFolders": ["vendor"]}')
        for name in (".git/HEAD", "module/.git", "made/CMakeCache.txt"):
            self.write(name, "")
        for folder in ("vendor", "module", "made", "build", ".hidden", "x/_deps/library-src"):
            self.write(f"{folder}/b.cu", ERROR)
        self.assertIn("in 1 file", self.check(0, ".").stderr)
        self.check(1, "vendor")
        self.check(1, "module")

    def test_a_source_that_is_part_of_another_is_checked_there(self):
        self.write("parts/part.cu", "__global__ void k(int *p) { *p = SIZE; }\n")
        self.write_database({self.write("a.cu", '#define SIZE 1\n#include "parts/part.cu"\n'): "nvcc"})
        self.assertNotIn("lacks", self.check(0, "parts").stderr)


class Belonging(Workspace):
    def enter_repository(self, name):
        self.write(f"{name}/.git/HEAD", "")
        self.write(f"{name}/a.cu", ERROR)
        self.root /= name

    def test_a_database_that_lists_none_of_the_repositorys_files_is_not_used(self):
        self.write_database({self.write("other/o.cu", CLEAN): "nvcc -Dseed=int"})
        self.enter_repository("mine")
        self.assertTrue(self.check_json(1)["summary"]["guessed"])
        self.assertTrue(self.check_json(1, "a.cu")["summary"]["guessed"])
        self.write("compile_commands.json", "[]")
        self.check(1)
        self.check(0, "-p", "../build")

    def test_nor_is_one_that_was_copied_with_its_checkout(self):
        self.write_database({self.write("original/a.cu", CLEAN): "nvcc"}, "copy/build")
        self.enter_repository("copy")
        self.assertIn("made for another checkout", self.check(1).stderr)

    def test_nor_the_one_above_a_project_that_has_no_repository(self):
        self.write_database({self.write("other/o.cu", CLEAN): "nvcc"})
        self.write("mine/Makefile", "")
        self.root /= "mine"
        self.check(2)

    def test_one_above_that_lists_them_is_used_and_serves_a_submodules_headers(self):
        self.write("mine/module/.git", "")
        self.write("mine/module/h.cuh", f"#ifdef FAULT\n{ERROR}#endif\n")
        self.write_database({self.write("mine/b.cu", '#include "module/h.cuh"\n'): "nvcc -DFAULT"})
        self.enter_repository("mine")
        self.check(1)
        self.check(1, "module/h.cuh")

    def test_settings_in_a_shared_folder_above_the_repository_are_not_used(self):
        self.write(".xspaced.json", RULE_OFF)
        self.enter_repository("mine")
        self.check(0, "a.cu")
        self.root.parent.chmod(0o1777)
        self.assertIn(".xspaced.json: not used: ", self.check(1, "a.cu").stderr)

    @as_root
    def test_nor_are_another_users_settings_and_databases(self):
        self.root.chmod(0o1777)
        self.write(".xspaced.json", RULE_OFF)
        self.check(0, self.write("loose/a.cu", ERROR))
        os.chown(self.root / ".xspaced.json", STRANGER, STRANGER)
        self.assertIn("belongs to another user", self.check(1, "loose/a.cu").stderr)
        self.write_database({self.write("b.cu", f"#ifndef QUIET\n{ERROR}#endif\n"): "nvcc -DQUIET"})
        self.check(0, "b.cu")
        os.chown(self.root / "build/compile_commands.json", STRANGER, STRANGER)
        self.check(1, "b.cu")

    @as_root
    def test_a_checkout_may_be_another_users(self):
        self.enter_repository("mine")
        self.root.chmod(0o777)
        os.chown(self.root / self.write(".xspaced.json", RULE_OFF), STRANGER, STRANGER)
        self.check(0, "a.cu")


unittest.main()
