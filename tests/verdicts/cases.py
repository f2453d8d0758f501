"""Reads the marked programs of tests/cases, whose README describes the markers."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

CASES = Path(__file__).resolve().parents[1] / "cases"
SKIPPED = 77

MARKER = re.compile(r"\s*// (?P<name>expect:|gap:|allow\b|hover:)\s*(?P<rest>.*)$")
EXPECTATION = re.compile(r"(error|warning|hazard) ([a-z0-9-]+)")
MISSED = re.compile(r"missed (error|warning|hazard)")
EXTRA = re.compile(r"extra (error|warning|information) ([a-z0-9-]+)")


@dataclass(frozen=True)
class Program:
    """A text and the command that builds it, less the file's name."""

    text: str
    command: tuple[str, ...]

    @property
    def suffix(self) -> str:
        return ".hip" if self.command[0] == "hipcc" else ".cu"


def under_standard(command: tuple[str, ...], standard: str) -> tuple[str, ...]:
    """The command with that standard, such as `c++20`, in place of its own."""
    options = ("-std", "--std")
    kept = [word for before, word in zip(("", *command), command)
            if before not in options and word.partition("=")[0] not in options]
    return (*kept, f"-std={standard}")


@dataclass(frozen=True)
class Expectation:
    """A finding that xspaced must give."""

    line: int
    severity: str
    rule: str


@dataclass(frozen=True)
class Verdict:
    """What the compiler does on a line: an `error`, a `warning`, or for a `hazard` nothing."""

    line: int
    kind: str


@dataclass(frozen=True)
class Hover:
    line: int
    word: str
    space: str


@dataclass
class Case:
    """Lines count from 1. The program has no markers, and keeps the file's line numbers."""

    source: Path
    program: Program
    expected: list[Expectation] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    allowed: set[int] = field(default_factory=set)
    hovers: list[Hover] = field(default_factory=list)

    @property
    def marked(self) -> set[int]:
        return self.allowed | {verdict.line for verdict in self.verdicts}


def read_case(source: Path) -> Case:
    lines = source.read_text(encoding="utf-8").split("\n")
    if len(lines) < 3 or not lines[0].startswith("// build: ") or not lines[1].startswith("// about: "):
        raise SystemExit(f"{source}:1: a case opens with a '// build:' line and an '// about:' line")
    code = ["", "", *(MARKER.sub("", line) for line in lines[2:])]
    case = Case(source, Program("\n".join(code), tuple(shlex.split(lines[0].removeprefix("// build: ")))))
    for number, line in enumerate(lines[2:], 3):
        if marker := MARKER.search(line):
            rest = marker["rest"].strip()
            for item in [rest] if marker["name"] == "hover:" else rest.split(", "):
                add_marker(case, number, marker["name"], item)
    return case


def add_marker(case: Case, line: int, name: str, rest: str) -> None:
    if name == "allow":
        case.allowed.add(line)
    elif name == "hover:" and " = " in rest:
        word, _, space = rest.rpartition(" = ")
        case.hovers.append(Hover(line, word, space))
    elif name == "expect:" and (expectation := EXPECTATION.fullmatch(rest)):
        case.verdicts.append(Verdict(line, expectation[1]))
        case.expected.append(Expectation(line, "error" if expectation[1] == "error" else "warning", expectation[2]))
    elif name == "gap:" and (missed := MISSED.fullmatch(rest)):
        case.verdicts.append(Verdict(line, missed[1]))
    elif name == "gap:" and (extra := EXTRA.fullmatch(rest)):
        case.expected.append(Expectation(line, extra[1], extra[2]))
    else:
        raise SystemExit(f"{case.source}:{line}: malformed marker '{name} {rest}'")


def read_cases(paths: Iterable[Path]) -> list[Case]:
    sources = {file for path in paths for file in (path.rglob("*") if path.is_dir() else [path])}
    cases = [read_case(source) for source in sorted(sources) if source.suffix in (".cu", ".hip")]
    if not cases:
        raise SystemExit("no cases under the given paths")
    return cases


def summarise(results: Iterable[tuple[Case, list[str]]]) -> int:
    """Prints each case's faults as they come, then a count. Returns the exit status."""
    total = passed = 0
    for case, faults in results:
        total += 1
        passed += not faults
        for fault in faults:
            print(f"{case.source}:{fault}", flush=True)
    print(f"{passed} of {total} cases pass")
    return int(passed < total)
