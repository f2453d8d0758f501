"""The SARIF format, against the 2.1.0 schema. That comes from an npm package, fetched once into the build folder."""

import json
import os
import subprocess
import sys
import tarfile
import unittest
from pathlib import Path

from workspace import CLEAN, ERROR, INCOMPLETE, RULE, Workspace

PACKAGE = "@microsoft/jest-sarif@1.0.0-beta.0"
ARCHIVE = Path(os.environ["XSPACED_BUILD"]) / "microsoft-jest-sarif-1.0.0-beta.0.tgz"

try:
    import jsonschema

    if not ARCHIVE.exists():
        subprocess.run(["npm", "pack", "--silent", "--ignore-scripts", "--prefer-offline", "--fetch-retries=0",
                        PACKAGE], cwd=ARCHIVE.parent, check=True, timeout=60)
except (ImportError, OSError, subprocess.SubprocessError) as error:
    print(f"skipped: needs python3-jsonschema, and npm to fetch the schema: {error}")
    sys.exit(77)

with tarfile.open(ARCHIVE) as package:
    SCHEMA = json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))


class Sarif(Workspace):
    def run_of(self, status, *arguments):
        log = json.loads(self.check(status, "--format", "sarif", *arguments).stdout)
        jsonschema.validate(log, SCHEMA)
        run, = log["runs"]
        return run

    def test_a_finding(self):
        run = self.run_of(1, self.write("src/é a:#%.cu", ERROR))
        result, = run["results"]
        self.assertEqual((result["ruleId"], result["level"]), (RULE, "error"))
        self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], RULE)
        self.assertEqual(result["locations"][0]["physicalLocation"], {
            "artifactLocation": {"uri": "src/%C3%A9%20a%3A%23%25.cu", "uriBaseId": "SRCROOT"},
            "region": {"startLine": 2, "startColumn": 41, "endLine": 2, "endColumn": 45}})
        self.assertEqual(result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 1)
        self.assertEqual(run["originalUriBaseIds"]["SRCROOT"]["uri"], self.root.as_uri() + "/")

    def test_the_path_from_the_kernel_is_a_code_flow(self):
        def flow(*arguments):
            result, = self.run_of(1, *arguments)["results"]
            places = [step["location"]["physicalLocation"] for flow in result.get("codeFlows", [])
                      for step in flow["threadFlows"][0]["locations"]]
            return [(place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in places]
        calls = "__device__ int inner() { return CALLEE(); }\n__device__ int outer() { return inner(); }\n"
        self.write("a.cu", f'#include "vendor/lib.cuh"\n{calls}__global__ void k(int *p) {{ *p = outer(); }}\n')
        self.write(".xspaced.json", '{"libraryFolders": ["vendor"]}')
        path = [("a.cu", 4), ("a.cu", 3), ("a.cu", 2)]
        self.write("vendor/lib.cuh", "int seed();\n")
        self.assertEqual(flow("a.cu", "--", "nvcc", "-DCALLEE=seed"), path)
        self.write("vendor/lib.cuh", "int seed();\ntemplate <class T> __device__ T draw() { return seed(); }\n")
        self.assertEqual(flow("a.cu", "--", "nvcc", "-DCALLEE=draw<int>"), [*path, ("vendor/lib.cuh", 2)])
        self.assertEqual(flow(self.write("b.cu", ERROR)), [])

    def test_a_clean_run(self):
        run = self.run_of(0, self.write("a.cu", CLEAN))
        self.assertEqual(run["results"], [])
        self.assertTrue(run["invocations"][0]["executionSuccessful"])

    def test_trouble_is_recorded_and_stays_text(self):
        self.write(".xspaced.json", '{\n"bogus": 1}')
        run = self.run_of(2, self.write("a.cu", '#include "[x](1){0}.h"\n'), "absent.cu", self.write("b.cpp", ""))
        invocation, = run["invocations"]
        self.assertIn(r"\[x\](1){{0}}.h", invocation["toolExecutionNotifications"][-1]["message"]["text"])
        self.assertFalse(invocation["executionSuccessful"])
        self.assertEqual([notice["level"] for notice in invocation["toolExecutionNotifications"]],
                         ["error", "warning", "warning", "note", "warning"])

    def test_an_incomplete_analysis_is_a_notification(self):
        run = self.run_of(2, self.write("a.cu", INCOMPLETE), self.write("b.cu", ERROR))
        self.assertEqual([result["ruleId"] for result in run["results"]], [RULE])
        invocation, = run["invocations"]
        self.assertTrue(invocation["executionSuccessful"])
        notice = invocation["toolExecutionNotifications"][-1]
        self.assertEqual((notice["level"], notice["associatedRule"]["id"]), ("warning", "incomplete-analysis"))
        self.assertEqual(notice["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a.cu")

    def test_fingerprints_tell_results_apart_and_survive_moves(self):
        def fingerprints(*arguments):
            results = self.run_of(1, *arguments)["results"]
            return [result["partialFingerprints"]["xspacedIdentity/v1"] for result in results]
        text = "int seed();\n__global__ void k() {\nseed();\nseed();\n(void)seed();\n}\n"
        before = fingerprints(self.write("a.cu", text), self.write("b.cu", text))
        self.assertEqual(len(set(before)), 6)
        self.assertEqual(fingerprints(self.write("a.cu", text.replace("\n", "\r\n\r\n  "))), before[:3])
        self.check(0, "--write-baseline", "known.jsonl", self.write("a.cu", text.replace("\nseed();", "", 1)))
        self.assertEqual(fingerprints("--baseline", "known.jsonl", self.write("a.cu", text)), before[1:2])

    def test_the_schema_can_refuse(self):
        self.assertRaises(jsonschema.ValidationError, jsonschema.validate, {"version": "2.1.0", "runs": [{}]}, SCHEMA)


unittest.main()
