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

FIGURES = ("Edit to squiggle, ms", "Reopen, ms", "First open, ms", "Memory, MB", "Hover, ms")
HOVERS = 21
PAUSE_BETWEEN_EDITS_SECONDS = 0.3


@dataclass(frozen=True)
class Workload:
    file: Path
    command: Sequence[str]
    function: str | None  # The one to edit, if not the first kernel.

    def label(self) -> str:
        return f"`{self.file.name}`" + (f", in `{self.function}`" if self.function else "")


@dataclass(frozen=True)
class Server:
    command: Sequence[str]
    translate: Callable[[Sequence[str]], list[str]]  # Gives the compile command in the form that it works best with.


class Typist:
    """Writes numbered versions of a file, each with a different wrong-side call at the top of one function."""

    def __init__(self, workload: Workload, versions: int) -> None:
        text = workload.file.read_text(errors="replace")
        name = rf"\w[ *&]+{re.escape(workload.function)}\s*\(" if workload.function else "__global__"
        function = re.search(rf"^(template\b.*\n)?[^\n#/]*{name}[^;{{]*{{", text, re.MULTILINE)
        if not function:
            raise Failure(f"{workload.file} defines no {workload.function or 'kernel'}")
        other_side = "" if re.search("__global__|__device__", function[0]) else "__device__ "
        callees = ", ".join(f"{self.callee(version)}()" for version in range(versions))
        self.before = f"{text[:function.start()]}{other_side}int {callees};\n{function[0]}\n"
        self.after = text[function.end():]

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
              "-Wno-unknown-cuda-version", "-isystem", str(toolkit / "include/cccl")]
    takes_value = ("-I", "-D", "-isystem", "-include")
    for previous, flag in zip(command, flags):
        if previous in takes_value or flag.startswith((*takes_value, "-std=")):
            result.append(flag)
    return result + (["-fgpu-rdc"] if "-rdc=true" in flags else [])


def write_project(folder: Path, workload: Workload, server: Server) -> Path:
    file = Path(shutil.copyfile(workload.file, folder / workload.file.name))
    arguments = [*server.translate(workload.command), f"-I{workload.file.resolve().parent}", "-c", str(file)]
    entry = {"directory": str(Path.cwd()), "file": str(file), "arguments": arguments}
    (folder / "compile_commands.json").write_text(json.dumps([entry]))
    (folder / ".clangd").write_text("Diagnostics: {UnusedIncludes: None}\n")
    return file


def measure(workload: Workload, server: Server, edits: int) -> list[float]:
    """One run from an empty cache, in the order of FIGURES."""
    typist = Typist(workload, edits + 2)

    def start_and_open(version: int) -> tuple[Session, float]:
        start = time.perf_counter()
        session = Session(server.command, file, folder / "cache")
        try:
            session.initialize()
            typist.type_and_wait(session, version)
        except BaseException:
            session.close()
            raise
        return session, time.perf_counter() - start

    def edit(version: int) -> float:
        time.sleep(PAUSE_BETWEEN_EDITS_SECONDS)
        return seconds(lambda: typist.type_and_wait(session, version))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        file = write_project(folder, workload, server)
        session, first_open = start_and_open(0)
        with closing(session):
            typical_edit = statistics.median(edit(version) for version in range(1, edits + 1))
            hover = statistics.median(seconds(lambda: session.hover(typist.line(edits))) for _ in range(HOVERS))
            memory = session.megabytes()
        session, reopen = start_and_open(edits + 1)
        session.close()
    return [1000 * typical_edit, 1000 * reopen, 1000 * first_open, memory, 1000 * hover]


def report(workloads: Sequence[Workload], xspaced: str, clangd: str, runs: int, edits: int) -> None:
    ours = Server([xspaced], list)
    theirs = Server([clangd, "--background-index=false", "--clang-tidy=false"], for_clangd)
    print(f"Each cell is xspaced / clangd = **ratio**, as medians of {runs} runs.\n")
    print_heading("File", *FIGURES)
    for workload in workloads:
        # They take turns, so that a change in the machine's load falls on both.
        pairs = [measure(workload, ours, edits) + measure(workload, theirs, edits) for _ in range(runs)]
        medians = [statistics.median(figure) for figure in zip(*pairs)]
        cells = (f"{number(a)} / {number(b)} = **{a / b:.2f}**" for a, b in zip(medians, medians[len(FIGURES):]))
        print_row(workload.label(), *cells)
