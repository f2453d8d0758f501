"""A folder of the test's own in which to run the built xspaced."""

import json
import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

XSPACED = os.environ["XSPACED"]
SOURCE_ROOT = Path(__file__).resolve().parents[2]

CLEAN = "__global__ void fill(int *out) { *out = 1; }\n"
ERROR = "int seed();\n__global__ void fill(int *out) { *out = seed(); }\n"
WARNING = "int seed();\n__host__ __device__ int both() { return seed(); }\n"
INCOMPLETE = '#include "absent.h"\n' + CLEAN
RULE = "host-call-in-device-code"


def environment(**changes: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "GITHUB_WORKSPACE")}
    return {**inherited, "TERM": "xterm", **changes}


class Workspace(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="xspaced-cli-")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()

    def write(self, name: str, text: str | bytes) -> str:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    def write_database(self, commands: dict[str, str], folder: str = "build") -> None:
        entries = [{"directory": str(self.root), "file": name, "arguments": [*command.split(), "-c", name]}
                   for name, command in commands.items()]
        self.write(f"{folder}/compile_commands.json", json.dumps(entries))

    def xspaced(self, status: int | None, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        """Runs it, and requires that exit status; None allows any that is documented."""
        result = subprocess.run([XSPACED, *arguments], cwd=self.root, env=environment(**variables), timeout=300,
                                stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        self.assertIn(result.returncode, (0, 1, 2) if status is None else (status,), result.stdout + result.stderr)
        self.assertNotIn("Sanitizer", result.stderr)
        return result

    def check(self, status: int, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        """With no toolkit, which is quicker and the same on every machine."""
        return self.xspaced(status, "check", "--no-toolkit", *arguments, **variables)

    def check_json(self, status: int, *arguments: str) -> Any:
        return json.loads(self.check(status, "--format", "json", *arguments).stdout)

    def on_terminal(self, *arguments: str, **variables: str) -> str:
        """All that it writes to a terminal."""
        ours, theirs = pty.openpty()
        output = b""
        with subprocess.Popen([XSPACED, *arguments], cwd=self.root, env=environment(**variables), stdout=theirs,
                              stderr=theirs), open(ours, "rb", buffering=0) as terminal:
            os.close(theirs)
            try:
                while chunk := terminal.read(4096):
                    output += chunk
            except OSError:  # how a terminal says that its last writer has gone
                pass
        return output.decode()


class Clone(Workspace):
    """A repository that has no database."""

    def setUp(self) -> None:
        super().setUp()
        (self.root / ".git").mkdir()

    def findings(self, *arguments: str) -> Any:
        return json.loads(self.xspaced(None, "check", "--no-toolkit", "--format=json", *arguments).stdout)["findings"]

    def rules(self, *arguments: str) -> list[str]:
        return [finding["rule"] for finding in self.findings(*arguments)]
