#!/usr/bin/env python3
"""Compares xspaced with a real compile and link, on programs of several files: those of tests/programs, which must also
give just their marked findings, and generated ones."""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import build_generator
import builds
import compiler
import product
from builds import Build, File
from cases import SKIPPED

PROGRAMS = Path(__file__).resolve().parents[1] / "programs"
MARKER = re.compile(r"// expect: (\w+) ([a-z-]+)")


def read_program(folder: Path) -> Build:
    texts = {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.iterdir())}
    return tuple(File(name, text, tuple(shlex.split(text.partition("\n")[0].removeprefix("// build:")))
                      if text.startswith("// build:") else ()) for name, text in texts.items())


def check(xspaced: str, programs: list[Build]) -> list[list[Any]]:
    """Each program's findings, as the JSON has them."""
    with tempfile.TemporaryDirectory() as name:
        folders = builds.lay_out(programs, Path(name))
        done = subprocess.run([xspaced, "check", "--format", "json"], cwd=name, capture_output=True, check=False)
    findings = json.loads(done.stdout)["findings"]
    return [[found for found in findings if Path(found["path"]).parent.name == folder.name] for folder in folders]


def marker_fault(program: Build, findings: list[Any]) -> str | None:
    expected = {(file.name, number, marker[1].replace("hazard", "warning"), marker[2]) for file in program
                for number, line in enumerate(file.text.split("\n"), 1) if (marker := MARKER.search(line))}
    reported = {(Path(found["path"]).name, found["line"], found["severity"], found["rule"]) for found in findings}
    return None if reported == expected else f"expected {sorted(expected)}, got {sorted(reported)}"


def verdict_fault(answer: compiler.Answer, findings: list[Any], hazards: set[str]) -> str | None:
    if any(found["rule"] == product.INCOMPLETE for found in findings):
        return "incomplete analysis"
    verdict = compiler.verdict_of({found["severity"] for found in findings if found["rule"] not in hazards})
    return None if verdict == answer.verdict else f"the build says {answer.verdict}, xspaced says {verdict}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xspaced", type=Path, help="the built program")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=8, help="of generated programs (default: 8)")
    parser.add_argument("--need", type=float, default=99, help="the percentage of those that must agree (default: 99)")
    options = parser.parse_args()
    if missing := compiler.missing_tool():
        print(f"skipped: this machine lacks {missing}")
        return SKIPPED
    marked = {folder.name: read_program(folder) for folder in sorted(PROGRAMS.iterdir())}
    programs = {**marked, **{f"seed {options.seed}, program {index}": build_generator.generate(options.seed, index)
                             for index in range(options.count)}}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        answers = list(pool.map(builds.ask, programs.values()))
    xspaced = str(options.xspaced.resolve())
    hazards = product.hazard_rules(xspaced)
    agreed: Counter[bool] = Counter()
    for (name, program), answer, findings in zip(programs.items(), answers, check(xspaced, list(programs.values()))):
        fault = verdict_fault(answer, findings, hazards) or (name in marked and marker_fault(program, findings))
        agreed[name in marked] += not fault
        if fault:
            print(f"{name}: {fault}", *(f"// {file.name}: {shlex.join(file.command)}\n{file.text}" for file in program),
                  answer.output, *(found["message"] for found in findings), sep="\n")
    verdicts = Counter(answer.verdict for answer in answers[len(marked):])
    print(f"{agreed[True]} of {len(marked)} marked programs pass;",
          f"{agreed[False]} of {options.count} generated ones agree",
          "(" + ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items())) + ")")
    return int(agreed[True] < len(marked) or 100 * agreed[False] < options.need * options.count)


if __name__ == "__main__":
    sys.exit(main())
