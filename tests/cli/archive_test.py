"""The archive that scripts/package has left in the folder $XSPACED_TEST_PACKAGES."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from workspace import ERROR, RULE, SOURCE_ROOT, XSPACED, Workspace

PACKAGES = os.environ.get("XSPACED_TEST_PACKAGES")
GLIBC = re.compile(r"lib(c|m|dl|rt|pthread)\.so\.\d+|ld-linux.*")


def output_of(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


class Archive(Workspace):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="xspaced c++ ")
        cls.addClassCleanup(folder.cleanup)
        archive, = Path(PACKAGES).glob("xspaced-*-linux-*.tar.xz")
        cls.prefix = Path(folder.name).resolve()
        output_of("tar", "--extract", "--strip-components=1", "--file", archive, "--directory", cls.prefix)
        cls.program = cls.prefix / "bin/xspaced"
        cls.libraries = sorted(cls.prefix.glob("lib/xspaced/*.so*"))

    def run_program(self, program, *arguments, **variables):
        return subprocess.run([program, *arguments], cwd=self.root, text=True, capture_output=True,
                              env={**os.environ, "XDG_CACHE_HOME": str(self.root / "cache"), **variables})

    def test_it_needs_nothing_but_glibc_2_28(self):
        bundled = {library.name for library in self.libraries}
        for file in (self.program, *self.libraries):
            with self.subTest(file.name):
                headers = output_of("objdump", "--private-headers", file)
                needed = set(re.findall(r"NEEDED +(\S+)", headers)) - bundled
                self.assertEqual([name for name in needed if not GLIBC.fullmatch(name)], [])
                self.assertLessEqual(max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", headers)), 28)
                self.assertNotRegex(headers, r"RUNPATH|RPATH +(.*:)?/")

    def test_it_runs_through_a_link_whatever_the_library_path_has(self):
        for library in self.libraries:
            self.write(f"modules/{library.name}", "not a library")
        (self.root / "link").symlink_to(self.program)
        result = self.run_program(self.root / "link", "check", "--no-toolkit", self.write("a.cu", ERROR),
                                  LD_LIBRARY_PATH=str(self.root / "modules"))
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        self.assertIn(RULE, result.stdout)

    def test_it_reads_its_own_headers(self):
        report = self.run_program(self.program, "doctor", "--no-toolkit", self.write("a.cu", ERROR)).stdout
        self.assertIn(f"its headers     {self.prefix}/lib/xspaced/clang/22\n", report)

    def test_it_finds_what_the_ordinary_build_finds(self):
        examples = sorted(SOURCE_ROOT.glob("examples/*.cu"))
        for command in (["nvcc", "--expt-relaxed-constexpr", "--extended-lambda"], ["clang++", "-x", "cuda"]):
            found, expected = (
                json.loads(self.run_program(program, "check", "--format=json", *examples, "--", *command).stdout)
                for program in (self.program, XSPACED))
            self.assertTrue(expected["findings"])
            self.assertEqual(found["findings"], expected["findings"])

    def test_it_has_the_manual_and_the_notices(self):
        for path in ("man/man1/xspaced.1", "bash-completion/completions/xspaced", "zsh/site-functions/_xspaced"):
            self.assertTrue((self.prefix / "share" / path).is_file(), path)
        for name in "libclang llvm clang libstdcxx libgcc jansson libuv yaml xxhash zlib zstd".split():
            texts = [file.read_text() for file in self.prefix.glob(f"share/licenses/xspaced/{name}*/*")]
            self.assertRegex("".join(texts), r"(?i)copyright|\(c\)", name)

    def test_the_neovim_plugin_runs_the_program_beside_it(self):
        neovim = Path(os.environ.get("XSPACED_TEST_EDITORS", ""), "bin/nvim")
        if not neovim.is_file():
            self.skipTest("needs Neovim in $XSPACED_TEST_EDITORS")
        self.write("test.lua", """
            vim.opt.runtimepath:append(arg[1] .. '/share/nvim/site/pack/xspaced/start/xspaced')
            vim.lsp.enable('xspaced')
            vim.cmd('filetype on | edit a.cu')
            vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
            io.write(vim.lsp.get_clients()[1].config.cmd[1], ' ', vim.diagnostic.get(0)[1].code)""")
        self.write("a.cu", ERROR)
        result = self.run_program(neovim, "--clean", "--headless", "-n", "-l", "test.lua", self.prefix,
                                  XDG_STATE_HOME=str(self.root))
        self.assertEqual(result.stdout, f"{self.program} {RULE}", result.stderr)


if not PACKAGES:
    print("skipped: run scripts/package, and set XSPACED_TEST_PACKAGES to the path of build/dist")
    sys.exit(77)
unittest.main()
