"""How soon xspaced and clangd show a wrong-side call that is typed into a file."""

import json
import re
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from measuring import Failure, number, print_heading, print_row, seconds
from session import Session

FIGURES = ("First open, ms", "First complete report, ms", "Edit to squiggle, ms", "Edit to complete report, ms",
           "Reopen, ms", "Reopen unchanged, ms", "Never opened, ms", "Memory, MB", "Hover, ms")
HOVERS = 21
PAUSE_BETWEEN_EDITS_SECONDS = 0.3


@dataclass(frozen=True)
class Workload:
    file: Path
    command: Sequence[str]
    function: str | None = None  # The one to edit, if not the first kernel.
    lambda_mark: str | None = None  # Or the text that begins the device lambda to edit.
    source: Path | None = None  # The one that includes the file, if that is a header.
    neighbours: Sequence[Path] = ()  # The project's other sources, which have the same command.

    def label(self) -> str:
        inside = self.function or self.lambda_mark
        return f"`{self.file.name}`" + (f", in `{inside}`" if inside else "")


@dataclass(frozen=True)
class Server:
    command: Sequence[str]  # A database's folder may follow it.
    translate: Callable[[Sequence[str]], list[str]]  # Gives the compile command in the form that it works best with.
    is_clangd: bool


def find_body(workload: Workload, text: str) -> tuple[int, int, str]:
    """Where a declaration can go before the body to edit, where that opens, and the other side's specifier."""
    to_brace = r"(?:[^;{]|\{\}(?=\)))*\{"
    if workload.lambda_mark:
        found = re.search(rf"^[^\n#/]*{re.escape(workload.lambda_mark)}{to_brace}", text, re.MULTILINE)
        if not found:
            raise Failure(f"{workload.file} has no {workload.lambda_mark}")
        includes = re.finditer(r"^#include.*\n", text[:found.start()], re.MULTILINE)
        return max((include.end() for include in includes), default=0), found.end(), ""
    name = rf"\w[ *&]+{re.escape(workload.function)}\s*\(" if workload.function else "__global__"
    found = re.search(rf"^[^\n#/]*{name}{to_brace}", text, re.MULTILINE)
    if not found:
        raise Failure(f"{workload.file} defines no {workload.function or 'kernel'}")
    paragraph = text.rfind("\n\n", 0, found.start()) + 1
    return paragraph, found.end(), "" if re.search("__global__|__device__", found[0]) else "__device__ "


class Typist:
    """Writes numbered versions of a file, each with a different wrong-side call at the top of one function."""

    def __init__(self, workload: Workload, versions: int, declares_callees: bool) -> None:
        text = workload.file.read_text(errors="replace")
        outside, inside, other_side = find_body(workload, text)
        callees = ", ".join(f"{self.callee(version)}()" for version in range(versions))
        declaration = f"{other_side}int {callees};" if declares_callees else ""
        self.before = f"{text[:outside]}{declaration}\n{text[outside:inside]}\n"
        self.after = text[inside:]

    @staticmethod
    def callee(version: int) -> str:
        return f"wrong_side_{version:03}"

    def line(self, version: int) -> int:
        """Every other version moves the rest of the file down a line, as typing does."""
        return self.before.count("\n") + version % 2

    def type_and_wait(self, session: Session, version: int) -> None:
        session.set_text(self.before + "\n" * (version % 2) + f"{self.callee(version)}();\n" + self.after)
        session.wait_for_squiggle(self.line(version), self.callee(version))


def for_clangd(command: Sequence[str]) -> list[str]:
    """clangd cannot read nvcc's or hipcc's flags, so it gets those that a careful user would write for it."""
    compiler, *flags = command
    if Path(compiler).name == "hipcc":
        return ["clang++", "-x", "hip", "-nogpulib", "-D__AMDGCN_WAVEFRONT_SIZE=64", *flags]
    if Path(compiler).name != "nvcc":
        return list(command)
    nvcc = shutil.which(compiler) or shutil.which("/usr/local/cuda/bin/nvcc")
    if not nvcc:
        raise Failure("clangd needs a CUDA toolkit, and nvcc was not found")
    toolkit = Path(nvcc).resolve().parent.parent
    result = ["clang++", "-x", "cuda", "--cuda-gpu-arch=sm_80", f"--cuda-path={toolkit}",
              "-Wno-unknown-cuda-version", "-ferror-limit=0", "-isystem", str(toolkit / "include/cccl")]
    takes_value = ("-I", "-D", "-isystem", "-include")
    for previous, flag in zip(command, flags):
        if previous in takes_value or flag.startswith((*takes_value, "-std=")):
            result.append(flag)
    return result + (["-fgpu-rdc"] if "-rdc=true" in flags else [])


def write_database(folder: Path, workload: Workload, server: Server, neighbours: Sequence[Path] = ()) -> None:
    """clangd is given a header's flags, and parses it by itself."""
    unit = workload.source if workload.source and not server.is_clangd else workload.file
    command = server.translate(workload.command)
    files = dict.fromkeys(str(file.resolve()) for file in (unit, *neighbours))
    entries = [{"directory": str(Path.cwd()), "file": file, "arguments": [*command, "-c", file]} for file in files]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    (folder / "clangd").mkdir()
    (folder / "clangd/config.yaml").write_text("Diagnostics: {UnusedIncludes: None}\n")


def write_twin(folder: Path, source: Path) -> Path:
    """Writes a source that includes the same headers."""
    def with_full_path(quoted: re.Match[str]) -> str:
        header = (source.parent / quoted[1]).resolve()
        return f'#include "{header}"' if header.is_file() else quoted[0]

    twin = folder / source.name
    twin.write_text(re.sub(r'#include "(.+)"', with_full_path, source.read_text(errors="replace")))
    return twin


def seconds_if_never_opened(workload: Workload, server: Server, typist: Typist) -> float:
    """From opening the file to its complete report, in a server that has had its project to itself for a while."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        neighbours = workload.neighbours or [write_twin(folder, workload.source or workload.file)]
        write_database(folder, workload, server, neighbours)
        with closing(Session([*server.command, str(folder)], workload.file.resolve(), folder)) as session:
            session.initialize()
            session.wait_until_idle()
            return seconds(lambda: typist.type_and_wait(session, 0)) + seconds(session.wait_for_complete_report)


def measure(workload: Workload, server: Server, edits: int) -> list[float]:
    """One run from an empty cache, in the order of FIGURES."""
    # clangd sees no wrong-side call in a host-device lambda, so there it is timed on an undeclared name.
    declares_callees = not (server.is_clangd and workload.lambda_mark)
    typist = Typist(workload, edits + 2, declares_callees)

    def start_and_open(version: int) -> tuple[Session, float]:
        start = time.perf_counter()
        session = Session([*server.command, str(folder)], workload.file.resolve(), folder)
        try:
            session.initialize()
            typist.type_and_wait(session, version)
        except BaseException:
            session.close()
            raise
        return session, time.perf_counter() - start

    def wait_until_complete() -> None:
        if not server.is_clangd:
            session.wait_for_complete_report()

    def edit(version: int) -> tuple[float, float]:
        time.sleep(PAUSE_BETWEEN_EDITS_SECONDS)
        to_squiggle = seconds(lambda: typist.type_and_wait(session, version))
        return to_squiggle, to_squiggle + seconds(wait_until_complete)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        write_database(folder, workload, server)
        session, first_open = start_and_open(0)
        with closing(session):
            first_complete = first_open + seconds(wait_until_complete)
            times = [edit(version) for version in range(1, edits + 1)]
            squiggle, complete = (statistics.median(pair[index] for pair in times) for index in (0, 1))
            hover = statistics.median(seconds(lambda: session.hover(typist.line(edits), must_answer=declares_callees))
                                      for _ in range(HOVERS))
            memory = session.megabytes()
        session, unchanged = start_and_open(edits)
        with closing(session):
            unchanged += seconds(wait_until_complete)
        session, reopen = start_and_open(edits + 1)
        session.close()
    never_opened = first_open if server.is_clangd else seconds_if_never_opened(workload, server, typist)
    durations = first_open, first_complete, squiggle, complete, reopen, unchanged, never_opened
    return [*(1000 * duration for duration in durations), memory, 1000 * hover]


def report(workloads: Sequence[Workload], xspaced: str, clangd: str, runs: int, edits: int) -> None:
    ours = Server([xspaced, "-p"], list, is_clangd=False)
    theirs = Server([clangd, "--background-index=false", "--clang-tidy=false", "--compile-commands-dir"], for_clangd,
                    is_clangd=True)
    print(f"Each cell is xspaced / clangd = **ratio**, as medians of {runs} runs.\n")
    print_heading("File", *FIGURES)
    for workload in workloads:
        # They take turns, so that a change in the machine's load falls on both.
        pairs = [measure(workload, ours, edits) + measure(workload, theirs, edits) for _ in range(runs)]
        medians = [statistics.median(figure) for figure in zip(*pairs)]
        cells = (f"{number(a)} / {number(b)} = **{a / b:.2f}**" for a, b in zip(medians, medians[len(FIGURES):]))
        print_row(workload.label(), *cells)
