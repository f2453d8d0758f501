"""`check` analyses again only what a change touches, and never gives a report that a change has outdated."""

import os
import re
import shutil
import time
import unittest

from workspace import CLEAN, Workspace

HOST_SEED, DEVICE_SEED = "__host__   int seed() { return 4; }\n", "__device__ int seed() { return 4; }\n"
CALL = "#include <seed.h>\n__global__ void fill(int *out) { *out = seed(); }\n"


class StoredReports(Workspace):
    def setUp(self):
        super().setUp()
        self.cache = self.root / ".cache"
        self.write("far/seed.h", HOST_SEED)
        self.write("a.cu", CALL)
        self.write("b.cu", CLEAN)

    def stored(self, pattern):
        return {(path.name, path.stat().st_ino) for path in self.cache.rglob(pattern)}

    def analysed(self, status, *flags, files=("a.cu", "b.cu"), **variables):
        """How many reports were made and stored."""
        time.sleep(0.03)  # a file that is written just now may still be changing
        before = self.stored("*.record")
        self.output = self.check(status, *files, "--", "nvcc", "-Inear", "-Ifar", *flags,
                                 XDG_CACHE_HOME=str(self.cache), **variables).stdout
        return len(self.stored("*.record") - before)

    def test_a_new_checkout_at_the_same_path_is_not_analysed_again(self):
        self.assertEqual(self.analysed(1), 2)
        first = self.output
        shutil.rmtree(self.root / "far")
        self.write("far/seed.h", HOST_SEED)
        os.utime(self.root / "a.cu", (1, 1))
        self.assertEqual(self.analysed(1), 0)
        self.assertEqual(self.output, first)

    def test_a_changed_header_outdates_only_its_users_though_its_size_and_time_stay(self):
        self.analysed(1)
        times = (self.root / "far/seed.h").stat()
        self.write("far/seed.h", DEVICE_SEED)
        os.utime(self.root / "far/seed.h", ns=(times.st_atime_ns, times.st_mtime_ns))
        self.assertEqual(self.analysed(0), 1)

    def test_a_header_that_shadows_another_is_seen_however_it_is_named(self):
        self.write("b.cu", CALL.replace("#include <seed.h>", "#define NAME <seed.h>\n#include NAME"))
        self.analysed(1)
        self.write("near/seed.h", DEVICE_SEED)
        self.assertEqual(self.analysed(0), 2)

    def test_a_missing_header_is_looked_for_again(self):
        self.write("b.cu", "#define NAME <late.h>\n#include NAME\n")
        self.assertEqual(self.analysed(2), 2)
        self.assertEqual(self.analysed(2), 0)
        self.write("other/late.h", "")
        self.assertEqual(self.analysed(2), 1)
        self.assertIn("it is in 'other'", self.output)
        self.write("near/late.h", "")
        self.assertEqual(self.analysed(1), 1)

    def test_flags_settings_and_the_environment_count(self):
        self.write("a.cu", "int seed() { return 4; }\n__host__ __device__ int both() { return seed(); }\n")
        self.analysed(1)
        self.analysed(0, "-w")
        self.analysed(0, NVCC_APPEND_FLAGS="-diag-suppress 20011,20014")
        for flags, status in (("-w", 0), ("", 1)):
            self.write("flags", flags)
            self.analysed(status, "--options-file", "flags")
        self.write(".xspaced.json", '{"rules": {"host-call-in-host-device-code": "off"}}')
        self.analysed(0)

    def test_a_damaged_report_is_made_again(self):
        self.analysed(1)
        for path in self.cache.rglob("*.record"):
            path.write_bytes(path.read_bytes().replace(b"seed", b"weed")[:-1])
        self.analysed(1)
        self.assertIn("calls 'seed'", self.output)

    def parsed(self, status, *arguments):
        """The names of the files that a command parses. Its output is kept."""
        time.sleep(0.03)
        result = self.xspaced(status, *arguments, "--", "nvcc", "-Ifar", "-rdc=true", XDG_CACHE_HOME=str(self.cache),
                              XSPACED_LOG_PLANS="1")
        self.output = result.stdout
        return set(re.findall(r"plan for \S*/([^/\s]+):", result.stderr))

    def test_fixing_parses_again_only_the_files_that_have_findings(self):
        self.write("far/seed.h", "inline int seed() { return 4; }\n")
        self.assertEqual(self.parsed(1, "check", "a.cu", "b.cu"), {"a.cu", "b.cu"})
        self.assertEqual(self.parsed(0, "check", "--fix", "a.cu", "b.cu"), {"a.cu"})
        self.assertEqual(self.parsed(0, "check", "a.cu", "b.cu"), set())

    def test_the_trial_of_a_fix_serves_as_the_check_after_it(self):
        self.write("far/seed.h", "inline int seed() { return 4; }\n")
        self.assertEqual(self.parsed(1, "check", "--diff", "a.cu"), {"a.cu"})
        self.assertEqual(self.parsed(1, "check", "--diff", "a.cu"), set())
        self.assertEqual(self.parsed(0, "check", "--fix", "a.cu"), set())
        self.write("far/seed.h", HOST_SEED)
        self.assertEqual(self.parsed(1, "check", "a.cu"), {"a.cu"})

    def test_spaces_are_stored(self):
        self.assertEqual(self.parsed(0, "spaces", "--format", "dot", "a.cu"), {"a.cu"})
        first = self.output
        self.assertEqual(self.parsed(0, "spaces", "--format", "dot", "a.cu"), set())
        self.assertEqual(self.output, first)
        self.write("far/seed.h", DEVICE_SEED)
        self.parsed(0, "spaces", "--format", "dot", "a.cu")
        self.assertEqual(("wrong side" in first, "wrong side" in self.output), (True, False))

    def test_a_port_parses_again_only_the_sources_that_have_changed(self):
        self.write("a.cu", "int gold();\nint f() { return gold(); }\n")
        self.write("gold.cu", "int gold() { return 1; }\n")
        self.assertEqual(self.parsed(0, "port", "a.cu", "f"), {"a.cu", "gold.cu"})
        first = self.output
        self.assertEqual(self.parsed(0, "port", "a.cu", "f"), set())
        self.assertEqual(self.output, first)
        self.write("gold.cu", "int calls;\nint gold() { return calls; }\n")
        self.assertEqual(self.parsed(1, "port", "a.cu", "f"), {"gold.cu"})

    def test_a_port_parses_no_source_that_only_has_a_function_of_the_same_name(self):
        self.write("a.cu", "struct Mesh { int size(); };\nint gold();\nint f(Mesh m) { return m.size() + gold(); }\n")
        for name in ("Grid", "Mesh", "Tree"):
            self.write(f"{name}.cu", f"struct {name} {{ int size(); }};\nint {name}::size() {{ return 1; }}\n")
        self.write("far/gold.cu", "int gold() { return 1; }\n")
        self.assertEqual(self.parsed(0, "port", "a.cu", "f"), {"a.cu", "Mesh.cu", "gold.cu"})

    def test_includes_are_precompiled_only_where_files_share_them(self):
        self.analysed(1)
        preludes = len(self.stored("*.pch"))
        self.assertEqual(preludes, 1)
        files = [self.write(f"{name}.cu", f"#include <seed.h>\n#include <{name}.h>\n{CLEAN}")
                 for name in ("stddef", "limits", "float")]
        self.analysed(0, files=files)
        self.assertEqual(len(self.stored("*.pch")), preludes + 1)

    def test_the_size_is_a_setting_and_reports_go_last(self):
        self.write(".xspaced.json", '{"cacheMegabytes": 1}')
        self.assertEqual(self.analysed(1, files=["a.cu"]), 1)
        self.assertEqual(self.stored("*.pch"), set())
        self.assertEqual(self.analysed(1, files=["a.cu"]), 0)


if __name__ == "__main__":
    unittest.main()
