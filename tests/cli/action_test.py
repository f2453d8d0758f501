"""The two scripts of action.yml, run as a runner would, and the command of the pre-commit hooks."""

import hashlib
import http.server
import json
import os
import platform
import re
import shutil
import subprocess
import tarfile
import threading
import unittest
from pathlib import Path

from workspace import ERROR, RULE, SOURCE_ROOT, WARNING, XSPACED, Workspace, environment


class Action(Workspace):
    def step(self, status, name, **variables):
        self.write("temp/output", "")
        runner = {"RUNNER_TEMP": f"{self.root}/temp", "GITHUB_OUTPUT": f"{self.root}/temp/output",
                  "GITHUB_WORKSPACE": str(self.root), "PATH": f"{self.root}/tools:{os.environ['PATH']}"}
        result = subprocess.run([SOURCE_ROOT / "packaging/action" / name], cwd=self.root, capture_output=True,
                                env=environment(**runner, **variables), text=True)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def installed(self, **variables):
        self.assertIn("libclang", self.step(0, "install", **variables).stdout)
        return (self.root / "temp/output").read_text()

    def write_program(self, name, script):
        path = self.root / self.write(name, f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    def write_archive(self, name):
        with tarfile.open(self.root / name, "w:xz") as archive:
            archive.add(self.write_program("program", f'exec "{XSPACED}" "$@"'), "xspaced-1.0-linux/bin/xspaced")
        return name

    def test_it_takes_an_archive(self):
        self.assertEqual(self.installed(INPUT_ARCHIVE=self.write_archive("-a: $(b).tar.xz")),
                         f"program={self.root}/temp/xspaced/bin/xspaced\n")
        self.assertIn("names no file", self.step(2, "install", INPUT_ARCHIVE="absent").stderr)
        self.assertIn("cannot unpack", self.step(2, "install", INPUT_ARCHIVE=self.write("a", "text")).stderr)

    def publish(self, tag, token=None):
        """Serves a release as GitHub does, from this machine, and returns the variables that lead to it."""
        name = f"xspaced-{tag[1:]}-linux-{platform.machine()}.tar.xz"
        archive = (self.root / self.write_archive("release")).read_bytes()
        assets = {name: archive, "SHA256SUMS": f"{hashlib.sha256(archive).hexdigest()}  {name}\n".encode()}
        self.pages = {f"/a/b/releases/download/{tag}/{each}": data for each, data in assets.items() if not token}
        listing = [{"url": f"/api/repos/a/b/releases/assets/{number}", "name": each}
                   for number, each in enumerate(assets)]
        private = {each["url"]: assets[each["name"]] for each in listing}
        private[f"/api/repos/a/b/releases/tags/{tag}"] = json.dumps({"name": name, "assets": listing}).encode()

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(handler):
                has_token = handler.headers["Authorization"] == f"Bearer {token}"
                page = (private if has_token else self.pages).get(handler.path)
                handler.send_response(200 if page else 404)
                handler.end_headers()
                handler.wfile.write(page or b"")

            def log_message(*_):
                pass

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        address = f"http://127.0.0.1:{server.server_port}"
        return {"GITHUB_SERVER_URL": address, "GITHUB_API_URL": f"{address}/api", "ACTION_REPOSITORY": "a/b",
                "no_proxy": "127.0.0.1"}

    def test_or_a_release_of_its_own_repository(self):
        github = self.publish("v1.0")
        self.assertIn("temp/xspaced/bin/xspaced", self.installed(INPUT_RELEASE="v1.0", **github))
        self.assertIn("cannot download", self.step(2, "install", INPUT_RELEASE="v2.0", **github).stderr)
        self.assertIn("not a tag", self.step(2, "install", INPUT_RELEASE="../v1.0", **github).stderr)
        self.assertIn("has no releases", self.step(2, "install", INPUT_RELEASE="v1.0").stderr)
        self.pages["/a/b/releases/download/v1.0/SHA256SUMS"] = b"0  other\n"
        self.assertIn("checksum", self.step(2, "install", INPUT_RELEASE="v1.0", **github).stderr)

    def test_a_private_one_takes_the_token(self):
        github = self.publish("v1.0", token="key")
        self.step(2, "install", INPUT_RELEASE="v1.0", INPUT_TOKEN="wrong", **github)
        self.assertIn("temp/xspaced/bin/xspaced", self.installed(INPUT_RELEASE="v1.0", INPUT_TOKEN="key", **github))

    @unittest.skipIf(shutil.which("xspaced"), "an installed xspaced comes first")
    def test_by_default_it_takes_the_release_of_its_own_version_and_builds_only_without_one(self):
        version = self.xspaced(0, "--version").stdout.split()[1]
        self.write("action/CMakeLists.txt", (SOURCE_ROOT / "CMakeLists.txt").read_text())
        self.write_program("action/scripts/demo", f'mkdir action/build && ln -s "{XSPACED}" action/build/xspaced')
        action = {"GITHUB_ACTION_PATH": f"{self.root}/action"}
        self.assertIn("temp/xspaced/bin/xspaced", self.installed(**self.publish(f"v{version}"), **action))
        self.assertIn("action/build/xspaced", self.installed(**self.publish("v0.0.0"), **action))

    def test_or_the_one_that_is_installed(self):
        program = self.write_program("tools/xspaced", f'exec "{XSPACED}" "$@"')
        self.assertEqual(self.installed(), f"program={program}\n")

    def test_inputs_reach_the_check_as_text(self):
        odd = "$(touch ran) *; x"
        self.write_database({self.write("a.cu", WARNING): "nvcc", self.write("b.cu", ERROR): "nvcc"}, odd)
        inputs = {"XSPACED": XSPACED, "INPUT_DATABASE": odd + "\n", "INPUT_ARGUMENTS": "--no-toolkit\r\n\n-j\n1\n"}
        result = self.step(1, "check", **inputs, INPUT_SARIF_FILE="out/all.sarif")
        self.assertIn("::error file=b.cu,", result.stdout)
        self.assertEqual(len(json.loads((self.root / "out/all.sarif").read_text())["runs"][0]["results"]), 2)
        self.assertNotIn("b.cu", self.step(0, "check", **inputs, INPUT_SHARD="1/2", INPUT_FAIL_ON="error").stdout)
        self.check(0, "-p", odd, "--write-baseline", "known.jsonl")
        self.step(0, "check", **inputs, INPUT_BASELINE="known.jsonl")
        self.step(2, "check", **inputs, INPUT_SHARD=odd)
        self.assertIn("saved ", self.step(1, "check", **inputs, INPUT_SHARD="2/2", INPUT_SAVE_SUMMARIES=odd).stderr)
        self.assertIn("::error file=b.cu,", self.step(1, "check", **inputs, INPUT_LINK_SUMMARIES=odd).stdout)
        self.assertFalse((self.root / "ran").exists())

    def test_every_input_is_passed_and_none_is_pasted_into_a_command(self):
        action = (SOURCE_ROOT / "action.yml").read_text()
        self.assertEqual(re.findall(r"run: (.*)", action),
                         [f"""'"$GITHUB_ACTION_PATH/packaging/action/{name}"'""" for name in ("install", "check")])
        scripts = "".join(path.read_text() for path in (SOURCE_ROOT / "packaging/action").iterdir())
        self.assertEqual(set(re.findall(r"INPUT_\w+", action)), set(re.findall(r"INPUT_\w+", scripts)))


class Hooks(Workspace):
    def test_each_takes_a_commits_files(self):
        entries = re.findall(r"entry: (.*)", (SOURCE_ROOT / ".pre-commit-hooks.yaml").read_text())
        self.assertEqual(len(entries), 2)
        for program, *arguments in map(str.split, entries):
            self.assertEqual(program, Path(XSPACED).name)
            self.xspaced(0, *arguments, "--no-toolkit", self.write("plain.cpp", "int a;\n"))
            self.assertIn(RULE, self.xspaced(1, *arguments, "--no-toolkit", self.write("a.cu", ERROR)).stdout)


unittest.main()
