"""What is said on a machine that has no C++ headers: this one, seen from a mount namespace that hides them."""

import platform
import shutil
import subprocess
import sys
import unittest

from workspace import CLEAN, XSPACED, Workspace, environment

HIDING = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs none /usr/include/c++ && exec "$@"', "-"]
REMEDY = "run `sudo apt install g++`" if shutil.which("apt-get") else "put a g++ on PATH"


class BareMachine(Workspace):
    def without_headers(self, *arguments, path="/usr/bin:/bin"):
        return subprocess.run([*HIDING, XSPACED, *arguments, "--no-toolkit"], cwd=self.root, text=True,
                              env=environment(PATH=path), capture_output=True)

    def test_check_names_the_package(self):
        for name in ("a.cu", "a.hip"):
            result = self.without_headers("check", self.write(name, CLEAN))
            self.assertEqual(result.returncode, 2, result.stdout + result.stderr)
            self.assertIn("the C++ standard library's headers are not installed", result.stdout)
            self.assertIn(REMEDY, result.stdout)

    def test_doctor_names_it_too(self):
        report = self.without_headers("doctor", self.write("a.cu", CLEAN)).stdout
        self.assertIn(REMEDY, report.split("no C++ standard library was found\n")[1].splitlines()[0])

    def test_a_compiler_on_the_path_will_do_for_hip_as_well(self):
        install = f"own/lib/gcc/{platform.machine()}-linux-gnu/13"
        for name in ("own/bin/g++", "own/include/c++/13/vector", f"{install}/crtbegin.o"):
            (self.root / self.write(name, "")).chmod(0o755)
        result = self.without_headers("doctor", self.write("a.hip", CLEAN), path=f"{self.root}/own/bin:/usr/bin:/bin")
        self.assertIn(f"C++ library     {self.root}/{install}\n", result.stdout)

    def test_another_missing_header_is_not_blamed_on_it(self):
        self.assertNotIn("g++", self.check(2, self.write("a.cu", "#include <absent>\n")).stdout)


if not shutil.which("unshare") or subprocess.run([*HIDING, "true"], capture_output=True).returncode != 0:
    print("skipped: no mount namespace can be made here")
    sys.exit(77)
unittest.main()
