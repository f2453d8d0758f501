"""Shards on separate machines, each of which has a cache of its own, find between them what one run finds."""

import json
import shutil
import time
import unittest

from workspace import ERROR, Workspace

AREA = "__device__ int area(int v) { return v; }\n"
SOURCES = {"a.cu": AREA + "void blur(float *p);\nint main() { float p[4]; blur(p); }\n",
           "b.cu": "__global__ void k(float *p) { *p = 0; }\nvoid blur(float *p) { k<<<1, 1>>>(p); }\n" + AREA,
           "c.cu": ERROR}


class Shards(Workspace):
    def setUp(self):
        super().setUp()
        self.machines = 0
        self.check_out()

    def check_out(self):
        shutil.rmtree(self.root / "src", ignore_errors=True)
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": self.write(f"src/{name}", text),
             "command": f"nvcc -dc src/{name} -o app.p/{name}.o"} for name, text in SOURCES.items()]))
        # No report is kept of a file that has only just been written.
        time.sleep(0.05)

    def on_new_machine(self, status, *arguments):
        self.machines += 1
        self.check_out()
        result = self.check(status, "--format=json", *arguments, XDG_CACHE_HOME=f"{self.root}/cache{self.machines}")
        return json.loads(result.stdout)["findings"], result.stderr

    def test_by_themselves(self):
        whole, _ = self.on_new_machine(1)
        self.assertEqual(len(whole), 3)
        found = [finding for shard in "123" for finding in self.on_new_machine(1, f"--shard={shard}/3")[0]]
        self.assertEqual({json.dumps(finding) for finding in found}, set(map(json.dumps, whole)))

    def test_or_with_a_last_step_that_analyses_nothing(self):
        whole, _ = self.on_new_machine(1)
        for shard, status in (("1/3", 0), ("2/3", 0), ("3/3", 1)):
            self.assertIn("saved 1 of 1", self.on_new_machine(status, "--shard", shard, "--save-summaries=out/s")[1])
        findings, messages = self.on_new_machine(1, "--link-summaries=out/s")
        self.assertEqual(findings, whole)
        self.assertNotIn("analysed again", messages)
        self.assertEqual([path for path in (self.root / f"cache{self.machines}").rglob("*") if path.is_file()], [])

    def test_which_makes_up_for_summaries_that_are_missing_damaged_or_outdated(self):
        whole, _ = self.on_new_machine(1)
        self.on_new_machine(1, "--shard=1/2", "--save-summaries=s")
        damaged = next((self.root / "s").iterdir())
        damaged.write_bytes(damaged.read_bytes().replace(b"src", b"crs", 1))
        findings, messages = self.on_new_machine(1, "--link-summaries=s")
        self.assertEqual(findings, whole)
        self.assertIn("2 of 3 files had no saved summary", messages)
        self.on_new_machine(1, "--save-summaries=s")
        for name in SOURCES:
            self.write(f"src/{name}", "")
        self.check(0, "--link-summaries=s")

    def test_a_warm_cache_saves_them_too(self):
        self.check(1, XDG_CACHE_HOME=f"{self.root}/cache")
        self.assertIn("saved 3 of 3", self.check(1, "--save-summaries=s", XDG_CACHE_HOME=f"{self.root}/cache").stderr)

    def test_the_folder_must_be_usable(self):
        self.assertIn("No such file", self.check(2, "--link-summaries=absent").stderr)
        self.assertIn("Not a directory", self.check(2, "--save-summaries=src/a.cu").stderr)
        self.assertIn("cannot go with", self.check(2, "--save-summaries=s", "--write-baseline=b").stderr)


unittest.main()
