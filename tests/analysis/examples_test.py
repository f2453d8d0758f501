"""Checks the programs of examples/ as a user would: from another folder, with no options."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
XSPACED = sys.argv.pop(1)

# For each file: the rule, the severity, the marked text and a part of the message.
EXPECTED = {
    "captured-this.cu": [("host-this-capture", "warning", "[=]", "*this")],
    "constexpr-by-pass.cu": [
        ("constexpr-differs-by-pass", "information", "best_block_size", "device pass"),
        ("constexpr-differs-by-pass", "warning", "block_size", "128 on the host and 256 on the device"),
    ],
    "half-casts.cu": [],
    "host-buffer.cu": [("host-memory-in-device-code", "warning", "samples.data()", "pass its copy 'on_gpu'")],
    "long-double-member.cu": [("long-double-crosses-boundary", "warning", "total_laps", "period")],
    "missing-barrier.cu": [("shared-memory-race", "warning", "tile", "in the round before")],
    "relaxed-complex.cu": [("relaxed-constexpr-host-code", "warning", "*", "cuda::std::complex")],
}


class Examples(unittest.TestCase):
    def check(self, *options):
        files = sorted(EXAMPLES.glob("*.cu"))
        self.assertEqual([file.name for file in files], list(EXPECTED))
        done = subprocess.run([XSPACED, "check", "--format", "json", *options, *files], cwd="/", capture_output=True,
                              check=False)
        self.assertEqual(done.returncode, 1, done.stderr)
        findings = json.loads(done.stdout)["findings"]
        expected = [(name, *finding) for name, each in EXPECTED.items() for finding in each]
        self.assertEqual(len(findings), len(expected), findings)
        for found, (name, rule, severity, marked, part) in zip(findings, expected):
            line = (EXAMPLES / name).read_text().splitlines()[found["line"] - 1]
            self.assertEqual((Path(found["path"]).name, found["rule"], found["severity"]), (name, rule, severity))
            self.assertEqual(line[found["column"] - 1:found["endColumn"] - 1], marked)
            self.assertIn(part, found["message"])

    def test_with_what_the_machine_has(self):
        self.check()

    def test_with_no_toolkit(self):
        self.check("--no-toolkit")


if __name__ == "__main__":
    unittest.main()
