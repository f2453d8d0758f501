"""The editor in a large project: hovers and edits while it is indexed, the server's memory, and a restart."""

import json
import statistics
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from measuring import Failure, number, print_heading, print_row, seconds
from session import Message, Session, processor_seconds

OPEN_FILES = 50
HELPERS = 200
EDITS = 15
# The index rests for a moment after each key, and an edit must meet it at work.
PAUSE_SECONDS = 1.0


def source(index: int, fault: str = "") -> str:
    """Its fourth line names a function that every kernel of the project reaches."""
    kernels = "".join(f"static __global__ void k{each}(float *p) {{ *p = h{(index + 7 * each) % HELPERS}(*p); }}\n"
                      f"void run{index}_{each}(float *p) {{ k{each}<<<1, 32>>>(p); }}\n" for each in range(10))
    return (f'#include "common.cuh"\nint {fault or "unused"}();\n__global__ void edited{index}(float *p) {{ *p =\n'
            f"h0(*p);\n{fault and fault + '();'} }}\n{kernels}")


def write_project(folder: Path, count: int, command: Sequence[str]) -> None:
    folder.mkdir()
    helpers = "".join(f"__host__ __device__ inline float h{each}(float x) {{ return h{each // 2}(x) + {each}; }}\n"
                      for each in range(1, HELPERS))
    first = "__host__ __device__ inline float h0(float x) { return x; }\n"
    (folder / "common.cuh").write_text(f"#pragma once\n{first}{helpers}")
    flags = [f"-DFEATURE_{each}=1" for each in range(50)]
    entries = []
    for index in range(count):
        name = f"s{index}.cu"
        (folder / name).write_text(source(index))
        entries.append({"directory": str(folder), "file": name,
                        "arguments": [*command, *flags, "-c", name, "-o", f"CMakeFiles/app.dir/{name}.o"]})
    (folder / "compile_commands.json").write_text(json.dumps(entries))


class IndexingSession(Session):
    """It follows the progress of the index, and keeps the plans that the server's workers print."""

    def __init__(self, xspaced: str, file: Path, root: Path, home: Path) -> None:
        self.log = tempfile.TemporaryFile()
        super().__init__(["env", "XSPACED_LOG_PLANS=1", xspaced], file, home, self.log.fileno())
        self.is_indexed = False
        self.began = time.perf_counter()
        self.indexing_seconds = 0.0
        self.initialize(root, {"window": {"workDoneProgress": True}})
        self.set_text(file.read_text())
        self.wait_for_complete_report()

    def receive(self, deadline: float) -> Message | None:
        message = super().receive(deadline)
        if message and message.get("method") == "$/progress" and not self.is_indexed:
            self.is_indexed = "indexing" in message["params"]["token"] and message["params"]["value"]["kind"] == "end"
            self.indexing_seconds = time.perf_counter() - self.began
        return message

    def wait_for_index(self) -> float:
        """Returns the most megabytes that the server and its workers have held meanwhile."""
        most = 0.0
        while not self.is_indexed:
            self.request("xspaced/spaces", {"textDocument": {"uri": self.file.as_uri()}})
            most = max(most, self.megabytes())
            time.sleep(0.25)
        return most

    def edit_milliseconds(self) -> float:
        def edit() -> None:
            self.set_text(source(0, f"fault{self.version}"))
            self.wait_for_squiggle(4, f"fault{self.version - 1}")

        times = []
        for _ in range(EDITS):
            time.sleep(PAUSE_SECONDS)
            times.append(1000 * seconds(edit))
        return statistics.median(times)

    def own_peak_megabytes(self) -> float:
        status = Path("/proc", str(self.process.pid), "status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def other_files_parsed(self) -> int:
        self.log.seek(0)
        return len({line.split()[3] for line in self.log if line.startswith(b"xspaced: plan for")}) - 1


def print_cost(label: str, session: IndexingSession) -> None:
    most = session.wait_for_index()
    print_row(f"{label}, s", number(session.indexing_seconds))
    print_row("Its processor time, s", number(processor_seconds(session.process.pid)))
    print_row("Closed sources that it parses", str(session.other_files_parsed()))
    print_row("The server's own peak, MB", number(session.own_peak_megabytes()))
    print_row("The peak with its workers, MB", number(most))


def report_on_project(file: Path, root: Path, xspaced: str) -> None:
    print_heading("Figure", root.name)
    with tempfile.TemporaryDirectory() as home:
        for label in "First indexing", "Indexing after a restart":
            with closing(IndexingSession(xspaced, file, root, Path(home))) as session:
                print_cost(label, session)


def report_on_scene(command: Sequence[str], xspaced: str, count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name).resolve()
        write_project(home / "alone", 1, command)
        write_project(home / "large", count, command)
        with closing(IndexingSession(xspaced, home / "alone/s0.cu", home / "alone", home)) as session:
            alone = session.edit_milliseconds()
        print_heading("Figure", f"{count:,} sources, {OPEN_FILES} open")
        with closing(IndexingSession(xspaced, home / "large/s0.cu", home / "large", home)) as session:
            for index in range(1, min(OPEN_FILES, count)):
                document = {"uri": (home / f"large/s{index}.cu").as_uri()}
                session.send(method="textDocument/didOpen", params={"textDocument": {
                    **document, "languageId": "cuda-cpp", "version": 1, "text": source(index)}})
                session.request("xspaced/spaces", {"textDocument": document})
            edit = session.edit_milliseconds()
            if session.is_indexed:
                raise Failure("the index was complete before the edits were: give more sources")
            hovers = []
            while not session.is_indexed:
                hovers.append(1000 * seconds(lambda: session.hover(3, must_answer=True)))
                time.sleep(0.1)
            print_row("Edit to squiggle while indexing / alone, ms",
                      f"{number(edit)} / {number(alone)} = **{edit / alone:.2f}**")
            print_row("Hover while indexing, median and slowest, ms",
                      f"{number(statistics.median(hovers))} and {number(max(hovers))}")
            print_row("The server's own peak, MB", number(session.own_peak_megabytes()))
        with closing(IndexingSession(xspaced, home / "large/s0.cu", home / "large", home)) as session:
            print_cost("Indexing after a restart with one file open", session)
