"""Runs xspaced on many programs at once: `check` for findings, and the server for hovers."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cases import Program

INCOMPLETE = "incomplete-analysis"


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: str
    message: str
    line: int  # 0 for a finding in another file

    @property
    def is_alarm(self) -> bool:
        return self.severity in ("error", "warning") and self.rule != INCOMPLETE


def write_project(root: Path, programs: Sequence[Program]) -> list[Path]:
    """Writes the programs under names that give nothing away, with their compilation database."""
    paths = [root / f"{index:04}{program.suffix}" for index, program in enumerate(programs)]
    for path, program in zip(paths, programs):
        path.write_text(program.text, encoding="utf-8")
    (root / "compile_commands.json").write_text(json.dumps([
        {"directory": str(root), "file": str(path), "arguments": [*program.command, "-c", str(path)]}
        for path, program in zip(paths, programs)]))
    return paths


def check(xspaced: Sequence[str], root: Path, paths: Sequence[Path]) -> list[list[Finding]]:
    """The findings of each of `paths`, from one run over the database. `xspaced` is the program and its options."""
    done = subprocess.run([xspaced[0], "check", *xspaced[1:], "--format", "json", "-p", str(root)],
                          cwd=root, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1, 2) or not done.stdout:
        raise SystemExit(f"xspaced check ended with status {done.returncode}:\n{done.stderr}")
    findings: dict[Path, list[Finding]] = {path: [] for path in paths}
    for entry in json.loads(done.stdout)["findings"]:
        path = (root / entry["path"]).resolve()
        finding = Finding(entry["rule"], entry["severity"], entry["message"], entry["line"])
        if path in findings:
            findings[path].append(finding)
        elif finding.is_alarm or finding.rule == INCOMPLETE:
            raise SystemExit(f"{path}:{finding.line}: a finding outside every program: {finding.message}")
    return [findings[path] for path in paths]


def hazard_rules(xspaced: str) -> set[str]:
    """The rules for what compilers accept in silence, from the list that `xspaced explain` prints."""
    listing = subprocess.run([xspaced, "explain"], capture_output=True, encoding="utf-8", check=True).stdout
    section = re.search(r"^What compiles silently.*\n((?: .*\n)*)", listing, re.MULTILINE)
    if not section:
        raise SystemExit("`xspaced explain` has no heading for the hazard rules")
    return set(re.findall(r"^  ([a-z0-9-]+)$", section[1], re.MULTILINE))


class Server:
    """As much of an LSP client as hovering takes."""

    def __init__(self, xspaced: Sequence[str], root: Path) -> None:
        self.process = subprocess.Popen(xspaced, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.last_id = 0
        self.request("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": {
            "textDocument": {"diagnostic": {}, "hover": {"contentFormat": ["markdown"]}}}})
        self.send({"method": "initialized", "params": {}})

    def send(self, message: dict[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = 0
        while header := self.process.stdout.readline().strip():
            if header.lower().startswith(b"content-length:"):
                length = int(header.partition(b":")[2])
        if not length:
            raise SystemExit("the server closed its output")
        return json.loads(self.process.stdout.read(length))

    def request(self, method: str, params: object) -> Any:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params})
        while True:
            message = self.receive()
            if "method" in message:
                if "id" in message:
                    self.send({"id": message["id"], "result": None})
            elif "error" in message:
                raise SystemExit(f"{method} failed: {message['error']}")
            elif message["id"] == self.last_id:
                return message["result"]

    def open(self, path: Path) -> None:
        """Returns once the file is analysed."""
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": {
            "uri": path.as_uri(), "languageId": "cuda", "version": 1, "text": path.read_text(encoding="utf-8")}}})
        self.request("textDocument/diagnostic", {"textDocument": {"uri": path.as_uri()}})

    def hover(self, path: Path, line: int, character: int) -> str:
        result = self.request("textDocument/hover", {"textDocument": {"uri": path.as_uri()},
                                                     "position": {"line": line - 1, "character": character}})
        return str(result["contents"]["value"]) if result else ""

    def stop(self) -> None:
        self.request("shutdown", None)
        self.send({"method": "exit"})
        self.process.communicate()
        if self.process.returncode:
            raise SystemExit(f"the server ended with status {self.process.returncode}")
