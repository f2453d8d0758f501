"""What `cmake --install` and CPack give."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from workspace import ERROR, RULE, Workspace

BUILD = os.environ["XSPACED_BUILD"]


def output_of(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


class Install(Workspace):
    def install(self):
        """Installs, then moves the prefix, so that nothing can rest on where it was."""
        output_of(os.environ["CMAKE"], "--install", BUILD, "--prefix", self.root / "first")
        return (self.root / "first").rename(self.root / "moved prefix")

    def assert_finds_a_fault(self, program):
        result = subprocess.run([program, "check", "--no-toolkit", self.write("a.cu", ERROR)], cwd=self.root, text=True,
                                env={"XDG_CACHE_HOME": str(self.root / "cache")}, capture_output=True)
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        self.assertIn(RULE, result.stdout)

    def test_the_program_and_its_schema(self):
        prefix = self.install()
        self.assert_finds_a_fault(prefix / "bin/xspaced")
        self.assertIn("rules", json.loads((prefix / "share/xspaced/xspaced.schema.json").read_text())["properties"])

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_the_man_page_is_well_formed(self):
        page = self.install() / "share/man/man1/xspaced.1"
        self.assertEqual(output_of("groff", "-man", "-ww", "-z", page, stderr=subprocess.STDOUT), "")

    def test_bash_completes(self):
        prefix = self.install()
        script = ('source "$0"; COMP_WORDS=(xspaced "$@"); COMP_CWORD=$#; _xspaced; echo "${COMPREPLY[*]}"',
                  prefix / "share/bash-completion/completions/xspaced")
        variables = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
        for words, expected in {"ch": "check", "check --fa": "--fail-on", "spaces --format d": "dot",
                                "check --format = s": "sarif", "explain incomplete-a": "incomplete-analysis",
                                "check a.cu -- --f": ""}.items():
            self.assertEqual(output_of("bash", "-c", *script, *words.split(), env=variables), expected + "\n")

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps") and shutil.which("file"), "needs dpkg-dev and file")
    def test_the_debian_package(self):
        if "/usr/lib/llvm-" not in Path(BUILD, "packaging/cmake_install.cmake").read_text():
            self.skipTest("needs Debian's libclang")
        output_of(os.environ["CPACK"], "--config", f"{BUILD}/CPackConfig.cmake", "-B", self.root)
        package, = self.root.glob("xspaced_*.deb")
        depends = output_of("dpkg-deb", "--field", package, "Depends")
        for name in (r"libclang1-\d+", r"libclang-common-\d+-dev", r"libstdc\+\+-dev", "libuv1", "libjansson4"):
            self.assertRegex(depends, name)
        output_of("dpkg-deb", "--extract", package, self.root / "root")
        for path in ("man/man1/xspaced.1.gz", "zsh/vendor-completions/_xspaced", "doc/xspaced/command-line.md",
                     "fish/vendor_completions.d/xspaced.fish"):
            self.assertTrue((self.root / "root/usr/share" / path).is_file(), path)
        self.assert_finds_a_fault(self.root / "root/usr/bin/xspaced")


unittest.main()
