"""One language server process with one open file, driven as an editor would drive it."""

import json
import os
import re
import selectors
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from measuring import Failure, with_cache

Message = dict[str, Any]

PATIENCE_SECONDS = 180
FRAME_HEADER = re.compile(rb"Content-Length: (\d+)\r\n(?:.+\r\n)*?\r\n")


class Session:
    def __init__(self, command: Sequence[str], file: Path, home: Path, errors: int = subprocess.DEVNULL) -> None:
        """The server's cache and its user's settings are under `home`. Its standard error goes to `errors`."""
        self.name = Path(command[0]).name
        self.file = file
        self.version = 0
        self.requests = 0
        self.unread = b""
        environment = {**with_cache(home / "cache"), "XDG_CONFIG_HOME": str(home)}
        self.process = subprocess.Popen(command, cwd=file.parent, env=environment, start_new_session=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.selector = selectors.DefaultSelector()
        self.selector.register(self.output, selectors.EVENT_READ)

    def initialize(self, root: Path | None = None, capabilities: Message | None = None) -> None:
        features = {"hover": {"contentFormat": ["markdown"]},
                    "publishDiagnostics": {"versionSupport": True, "relatedInformation": True}}
        self.request("initialize", {"processId": os.getpid(), "rootUri": (root or self.file.parent).as_uri(),
                                    "capabilities": {"textDocument": features, **(capabilities or {})}})
        self.send(method="initialized", params={})

    def close(self) -> None:
        """Lets the server leave in good order, so that its cache is as an editor would leave it."""
        try:
            self.request("shutdown", None)
            self.send(method="exit")
            self.process.wait(PATIENCE_SECONDS)
        except (Failure, OSError, subprocess.TimeoutExpired):
            if self.process.poll() is None:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.selector.close()
        self.process.communicate()

    def set_text(self, text: str) -> None:
        self.version += 1
        document: Message = {"uri": self.file.as_uri(), "version": self.version}
        if self.version == 1:
            language = "hip" if self.file.suffix == ".hip" else "cuda-cpp"
            opened = {**document, "languageId": language, "text": text}
            self.send(method="textDocument/didOpen", params={"textDocument": opened})
        else:
            self.send(method="textDocument/didChange",
                      params={"textDocument": document, "contentChanges": [{"text": text}]})

    def wait_for_squiggle(self, line: int, name: str) -> None:
        """Waits until the latest text has a diagnostic on that line that mentions the name."""
        def has_squiggle(message: Message) -> bool:
            if message.get("method") != "textDocument/publishDiagnostics":
                return False
            published = message["params"]
            return published.get("version") == self.version and any(
                name in found["message"] and found["range"]["start"]["line"] == line
                for found in published["diagnostics"])

        self.wait_for(has_squiggle, f"squiggle on the call to {name}")

    def wait_for_complete_report(self) -> None:
        """xspaced answers this request only from one."""
        self.request("xspaced/spaces", {"textDocument": {"uri": self.file.as_uri()}})

    def wait_until_idle(self) -> None:
        used = -1.0
        while used != (used := processor_seconds(self.process.pid)):
            time.sleep(1)

    def hover(self, line: int, must_answer: bool) -> None:
        place = {"textDocument": {"uri": self.file.as_uri()}, "position": {"line": line, "character": 1}}
        if not self.request("textDocument/hover", place) and must_answer:
            raise Failure(f"{self.name} gave an empty hover")

    def megabytes(self) -> float:
        return proportional_kilobytes(self.process.pid) / 1024

    def request(self, method: str, params: Message | None) -> object:
        self.requests += 1
        self.send(id=self.requests, method=method, **({"params": params} if params else {}))
        reply = self.wait_for(lambda message: message.get("id") == self.requests and "method" not in message,
                              f"reply to {method}")
        return reply.get("result")

    def send(self, **fields: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **fields}).encode()
        self.input.write(f"Content-Length: {len(body)}\r\n\r\n".encode() + body)
        self.input.flush()

    def wait_for(self, is_wanted: Callable[[Message], bool], description: str) -> Message:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while message := self.receive(deadline):
            if is_wanted(message):
                return message
            if "id" in message and "method" in message:
                self.send(id=message["id"], result=None)
        raise Failure(f"{self.name} gave no {description} for {self.file.name}")

    def receive(self, deadline: float) -> Message | None:
        """The next message, or None if the server exits or stays silent."""
        while True:
            header = FRAME_HEADER.match(self.unread)
            if header and len(self.unread) >= (end := header.end() + int(header[1])):
                message: Message = json.loads(self.unread[header.end():end])
                self.unread = self.unread[end:]
                return message
            more = self.selector.select(deadline - time.monotonic()) and os.read(self.output.fileno(), 1 << 16)
            if not more:
                return None
            self.unread += more


def processor_seconds(pid: int) -> float:
    """Counts the process and all its children, whether or not they have ended."""
    process = Path("/proc", str(pid))
    ticks = sum(map(int, (process / "stat").read_text().rsplit(")")[-1].split()[11:15]))
    children = " ".join(listing.read_text() for listing in process.glob("task/*/children")).split()
    return ticks / os.sysconf("SC_CLK_TCK") + sum(processor_seconds(int(child)) for child in children)


def proportional_kilobytes(pid: int) -> int:
    """The memory of a process and its descendants, with each shared page divided among those who share it."""
    process = Path("/proc", str(pid))
    try:
        children = " ".join(listing.read_text() for listing in process.glob("task/*/children")).split()
        sizes = re.findall(r"^Pss: +(\d+)", (process / "smaps_rollup").read_text(), re.MULTILINE)
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return sum(map(int, sizes)) + sum(proportional_kilobytes(int(child)) for child in children)
