#!/usr/bin/env python3
"""Compares xspaced with the real compilers on generated programs: the verdict, and the lines that are blamed."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compiler
import generator
import product
from cases import SKIPPED, Program
from product import Finding


def disagreement(answer: compiler.Answer, findings: list[Finding], fair: frozenset[int] = frozenset(), *,
                 blames_all: bool = True) -> str | None:
    """`fair` holds lines that may be blamed though the compiler does not name them. Unless it `blames_all`, as it does
    not where one failing stage hides the next, one line in common is enough."""
    for found in findings:
        if found.rule == product.INCOMPLETE:
            return f"incomplete analysis: {found.message}"
    alarms = [found for found in findings if found.is_alarm]
    verdict = compiler.verdict_of({found.severity for found in alarms})
    if verdict != answer.verdict:
        return f"the compiler says {answer.verdict}, xspaced says {verdict}"
    blamed = {line for diagnostic in answer.diagnostics for line in diagnostic.lines}
    stray = sorted({found.line for found in alarms} - blamed - fair)
    if not blames_all and any(found.line in blamed for found in alarms):
        return None
    return f"xspaced blames lines {stray}, the compiler {sorted(blamed)}" if stray and blamed else None


def hidden_lines(program: Program, answer: compiler.Answer) -> frozenset[int]:
    """nvcc stops at the first stage that fails. These are the lines that its device stage blames, if run by itself."""
    if program.command[0] != "nvcc" or answer.verdict != "error":
        return frozenset()
    alone = compiler.ask(Program(program.text, (*program.command, "-ptx")))
    return frozenset(line for diagnostic in alone.diagnostics for line in diagnostic.lines)


def keep(path: Path, program: Program, fault: str, answer: compiler.Answer, findings: list[Finding]) -> None:
    """Both sides' words follow the program, so that their line numbers hold."""
    notes = [f"build: {shlex.join(program.command)}", fault]
    notes += dict.fromkeys(f"compiler: {found.line}: {found.severity}: {found.message}" for found in answer.diagnostics)
    notes += [f"xspaced: {found.line}: {found.severity}: {found.message} [{found.rule}]" for found in findings]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(program.text + "".join(f"// {note}\n" for note in notes), encoding="utf-8")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xspaced", nargs="?", type=Path, help="the built program; without it, only fill the cache")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--need", type=float, default=99, help="the percentage that must agree (default: 99)")
    parser.add_argument("--keep", type=Path, default=Path("disagreements"), help="the folder for programs that do not")
    parser.add_argument("--no-toolkit", action="store_true", help="give xspaced the stand-in headers")
    parser.add_argument("--whole-runtime", action="store_true", help="never shorten the runtime's headers (slower)")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), help="compilers to run at once")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    if missing := compiler.missing_tool():
        print(f"skipped: this machine lacks {missing}")
        return SKIPPED
    recipes = [generator.choose(options.seed, index) for index in range(options.count)]
    programs = [generator.write(recipe) for recipe in recipes]
    with ThreadPoolExecutor(options.jobs) as pool:
        answers = list(pool.map(lambda program: compiler.ask(program, whole_runtime=options.whole_runtime), programs))
    verdicts = Counter(answer.verdict for answer in answers)
    print("the compilers say:", ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items())))
    if not options.xspaced:
        return 0

    xspaced = [str(options.xspaced.resolve()), *(["--no-toolkit"] if options.no_toolkit else [])]
    hazards = product.hazard_rules(xspaced[0])
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        reports = product.check(xspaced, root, product.write_project(root, programs))
    agreed = 0
    for index, (program, answer, findings) in enumerate(zip(programs, answers, reports)):
        path = options.keep / f"seed{options.seed}-{index:04}{program.suffix}"
        verdicts_only = [found for found in findings if found.rule not in hazards]
        fair = generator.unwritten_call_lines(recipes[index])
        if disagreement(answer, verdicts_only, fair):
            fair |= hidden_lines(program, answer)
        if fault := disagreement(answer, verdicts_only, fair):
            keep(path, program, fault, answer, findings)
            print(f"{path}: {fault}")
        else:
            path.unlink(missing_ok=True)
            agreed += 1
    print(f"{agreed} of {len(programs)} programs agree")
    return int(100 * agreed < options.need * len(programs))


if __name__ == "__main__":
    sys.exit(main())
