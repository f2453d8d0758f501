"""How long each feature takes in a project with no database, in the editor and on the command line."""

import json
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from latency import for_clangd
from measuring import Failure, number, print_heading, print_row, with_cache
from session import Message, Session

# This gives any file an inlay hint, a lens, a caller, and a finding with a safe fix.
PLANTED = """
static int planted_helper(int x) { return x + 1; }
__global__ void planted_kernel(int *p) {
    auto twice = [](int x) { return 2 * x; };
    *p = twice(planted_helper(*p));
}
"""
REPEATS = 11  # of a request that starts no analysis
CAPABILITIES = {"textDocument": {
    "hover": {"contentFormat": ["markdown"]}, "publishDiagnostics": {"versionSupport": True},
    "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}}}}}

Figures = dict[str, float]  # milliseconds, by the label of their row


@dataclass(frozen=True)
class Project:
    folder: Path
    file: str  # This and `checked` are relative to the folder.
    function: str  # The one to port, which the file defines.
    checked: Sequence[str]  # What `check` is given besides the file; if empty, it checks the whole project.


def project_from(words: Sequence[str]) -> Project:
    if len(words) < 3:
        raise Failure("--project needs a folder, a file in it, and a function of that file")
    return Project(Path(words[0]), words[1], words[2], words[3:])


def copy_and_plant(project: Project, root: Path) -> Path:
    """Returns the copy of the file. A database is left out, since its entries would name the original files."""
    original = project.folder.resolve()
    file = (original / project.file).resolve()
    if not file.is_relative_to(original) or not file.is_file():
        raise Failure(f"{project.folder} has no file {project.file}")
    shutil.copytree(original, root, symlinks=True, ignore=shutil.ignore_patterns(".git", "compile_commands.json"))
    (root / ".git").mkdir()
    copy = root / file.relative_to(original)
    copy.write_bytes(file.read_bytes() + PLANTED.encode())
    return copy


def take(figures: Figures, label: str, ask: Callable[[], Any], is_real: Callable[[Any], object],
         repeats: int = 1) -> Any:
    """Records the median time of `ask`, and returns its answer. An empty or wrong answer would be quick for nothing."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = ask()
        times.append(1000 * (time.perf_counter() - start))
        if not answer or not is_real(answer):
            raise Failure(f"{label}: this is not the answer that was expected: {str(answer)[:2000]}")
    figures[label] = statistics.median(times)
    return answer


def mentions(words: str) -> Callable[[Any], bool]:
    return lambda answer: words in json.dumps(answer)


def measure_command_line(project: Project, root: Path, file: Path, xspaced: str, figures: Figures) -> str:
    """Returns what `doctor` printed."""
    def command(*arguments: str) -> Callable[[], str]:
        """A project may have files that are not fully analysed, so only the lack of an answer is a failure."""
        def answer() -> str:
            result = subprocess.run([xspaced, *arguments], cwd=root, env=with_cache(root.parent / "shell"),
                                    capture_output=True, text=True, errors="replace")
            if not result.stdout:
                raise Failure(f"xspaced {shlex.join(arguments)} gave no answer:\n{result.stderr[-2000:]}")
            return result.stdout
        return answer

    def finds_fault(output: str) -> bool:
        return mentions("planted_helper")(json.loads(output)["findings"])

    def is_port(output: str) -> bool:
        return project.function in json.loads(output)["function"]["name"]

    check = ["check", "--format", "json", *([str(file), *project.checked] if project.checked else [])]
    port = command("port", "--format", "json", str(file), project.function)
    baseline = root / "planted-baseline.json"
    take(figures, "Listing all sources", command("check", "--format", "json", "--shard", "100000/100000"),
         lambda output: json.loads(output)["summary"]["complete"])
    first = take(figures, "`check`", command(*check), finds_fault)
    take(figures, "`check` again", command(*check), first.__eq__)
    take(figures, "`check --write-baseline`", command(*check, "--write-baseline", str(baseline)),
         lambda _: file.name in baseline.read_text())
    take(figures, "`check --baseline`", command(*check, "--baseline", str(baseline)),
         lambda output: not finds_fault(output))
    doctor = take(figures, "`doctor`", command("doctor", str(file)), mentions(" complete, with "))
    first = take(figures, "`spaces`", command("spaces", str(file)), mentions("planted_kernel"))
    take(figures, "`spaces` again", command("spaces", str(file)), first.__eq__)
    first = take(figures, "`port`", port, is_port)
    take(figures, "`port` again", port, first.__eq__)
    text = file.read_bytes()
    take(figures, "`check --fix` of the file", command("check", "--format", "json", "--fix", str(file)),
         lambda output: not finds_fault(output) and file.read_bytes() != text)
    file.write_bytes(text)
    return str(doctor)


class Editor:
    """Asks one server about the planted code."""

    def __init__(self, session: Session, root: Path, figures: Figures) -> None:
        self.session, self.figures = session, figures
        self.text = session.file.read_text(errors="replace")
        self.document = {"uri": session.file.as_uri()}
        session.initialize(root, CAPABILITIES)
        session.set_text(self.text)
        self.call = self.position_of("planted_helper(*p)")
        session.wait_for_squiggle(self.call["line"], "planted_helper")

    def position_of(self, words: str) -> Message:
        before = self.text[:self.text.rindex(words)]
        return {"line": before.count("\n"), "character": len(before.rsplit("\n", 1)[-1])}

    def ask(self, label: str, method: str, params: Message, is_real: Callable[[Any], object] = bool,
            repeats: int = REPEATS) -> Any:
        message = {"textDocument": self.document, **params}
        return take(self.figures, label, lambda: self.session.request(method, message), is_real, repeats)

    def ask_for_actions(self, label: str, kind: str, repeats: int) -> None:
        params = {"range": {"start": self.call, "end": self.call}, "context": {"diagnostics": [], "only": [kind]}}
        self.ask(label, "textDocument/codeAction", params, mentions("newText"), repeats)

    def measure_what_clangd_has_too(self) -> None:
        helper, kernel = self.position_of("planted_helper(int"), self.position_of("planted_kernel")
        whole = {"start": {"line": 0, "character": 0}, "end": {"line": self.text.count("\n"), "character": 0}}
        self.ask("Hover", "textDocument/hover", {"position": helper})
        self.ask("Inlay hints", "textDocument/inlayHint", {"range": whole})
        items = self.ask("Call hierarchy: its root", "textDocument/prepareCallHierarchy", {"position": kernel},
                         mentions("planted_kernel"))
        self.ask("Call hierarchy: callees", "callHierarchy/outgoingCalls", {"item": items[0]})

    def measure_the_rest(self, function: str) -> None:
        items = self.session.request("textDocument/prepareCallHierarchy",
                                     {"textDocument": self.document, "position": self.call})
        assert isinstance(items, list)
        self.ask("Call hierarchy: callers", "callHierarchy/incomingCalls", {"item": items[0]},
                 mentions("planted_kernel"))
        self.ask("Code lenses", "textDocument/codeLens", {})
        self.ask_for_actions("Quick fixes", "quickfix", REPEATS)
        spaces = self.ask("`xspaced/spaces`", "xspaced/spaces", {}, mentions("planted_kernel"))
        self.ask_for_actions("Fix all", "source.fixAll", repeats=1)
        ends = [each["range"]["end"] for each in spaces["ranges"] if f"::{each['name']}".endswith(f"::{function}")]
        if not ends:
            raise Failure(f"{self.session.file.name} defines no {function}")
        closing_brace = {**ends[0], "character": ends[0]["character"] - 1}
        self.ask("`xspaced/port`", "xspaced/port", {"position": closing_brace},
                 lambda answer: function in answer.get("name", ""), repeats=1)


def write_database_for_clangd(folder: Path, file: Path, doctor: str) -> None:
    """clangd gets the project's flags as xspaced has worked them out, less the macros that imitate the compiler."""
    words = shlex.split(doctor.split("  device pass")[-1])
    command = ["hipcc" if re.search(r"dialect +hip", doctor) else "nvcc"]
    for flag, value in zip(words, [*words[1:], ""]):
        if flag in ("-I", "-isystem"):
            command += [flag, value]
        elif flag.startswith(("-D", "-std=")) and not flag.startswith(("-D__", "-DXSPACED")):
            command.append(flag)
    entry = {"directory": str(file.parent), "file": str(file), "arguments": [*for_clangd(command), "-c", str(file)]}
    folder.mkdir()
    (folder / "compile_commands.json").write_text(json.dumps([entry]))


def measure(project: Project, xspaced: str, clangd: str) -> tuple[Figures, Figures]:
    """One run for xspaced and one for clangd. The command line and the editor each start from an empty cache."""
    ours: Figures = {}
    theirs: Figures = {}
    with tempfile.TemporaryDirectory() as name:
        home = Path(name).resolve()
        root = home / "project"
        file = copy_and_plant(project, root)
        doctor = measure_command_line(project, root, file, xspaced, ours)
        with closing(Session([xspaced], file, home)) as session:
            editor = Editor(session, root, ours)
            session.wait_for_complete_report()
            editor.measure_what_clangd_has_too()
            editor.measure_the_rest(project.function)
        write_database_for_clangd(home / "database", file, doctor)
        options = ["--background-index=false", "--clang-tidy=false", f"--compile-commands-dir={home / 'database'}"]
        with closing(Session([clangd, *options], file, home)) as session:
            Editor(session, root, theirs).measure_what_clangd_has_too()
    return ours, theirs


def cell(label: str, samples: Sequence[tuple[Figures, Figures]]) -> str:
    return " / ".join(number(statistics.median(figures[label] for figures in of_server))
                      for of_server in zip(*samples) if label in of_server[0])


def report(projects: Sequence[Project], xspaced: str, clangd: str, runs: int) -> None:
    columns = [[measure(project, xspaced, clangd) for _ in range(runs)] for project in projects]
    print(f"Milliseconds, as medians of {runs} runs. A second figure is clangd's.\n")
    print_heading("Feature", *(project.folder.resolve().name for project in projects))
    for label in columns[0][0][0]:
        print_row(label, *(cell(label, samples) for samples in columns))
