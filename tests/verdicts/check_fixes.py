#!/usr/bin/env python3
"""Runs `check --fix` on cases and generated programs. The real compiler must find nothing new in what it has edited,
and must accept the result wherever xspaced then does. A second run must change nothing."""

from __future__ import annotations

import argparse
import os
import random
import re
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compiler
import generator
import product
from cases import CASES, SKIPPED, Program, read_cases
from product import Finding

GRAVITY = {"clean": 0, "warning": 1, "error": 2}
WRONG_SIDE_CALL = re.compile(r"calling a|wrong-side")


def harm(before: Program, after: Program, left: list[Finding]) -> str | None:
    """A program may have several faults, and then keeps those that have no safe fix."""
    answer = compiler.ask(after)
    if not answer.diagnostics:
        return None
    earlier = compiler.ask(before)
    known = {found.message for found in earlier.diagnostics}
    old_lines = set(before.text.splitlines())
    edited = {number for number, line in enumerate(after.text.splitlines(), 1) if line not in old_lines}

    def is_unrelated(found: compiler.Diagnostic) -> bool:
        """A case may draw a warning that it is not about, which its error may have hidden until now."""
        was_there = found.message in known or (earlier.verdict == "error" and not found.lines & edited)
        return found.severity == "warning" and was_there and not WRONG_SIDE_CALL.search(found.message)

    said = [found for found in answer.diagnostics if not is_unrelated(found)]
    verdict = compiler.verdict_of({found.severity for found in said})
    alarms = [found for found in left if found.is_alarm]
    if GRAVITY[verdict] > GRAVITY[compiler.verdict_of({found.severity for found in alarms})]:
        return f"xspaced has no {verdict} left, but the compiler says:\n{answer.output}"
    # nvcc stops after its first failing stage, so a fault that is left may show for the first time.
    lines = {found.line for found in alarms}
    new = [found for found in said if found.message not in known and found.lines and not found.lines & lines]
    return f"the compiler has something new to say:\n{answer.output}" if new else None


def choose_programs(options: argparse.Namespace) -> list[Program]:
    """A case that pins a fault which xspaced misses cannot be expected to build."""
    cases = [case.program for case in read_cases([CASES]) if case.expected and len(case.verdicts) == len(case.expected)]
    drawn = random.Random(options.seed).sample(cases, min(options.cases, len(cases)))
    return drawn + [generator.write(generator.choose(options.seed, index)) for index in range(options.count)]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xspaced", type=Path, help="the built program")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=60, help="how many of the cases with a finding to draw")
    parser.add_argument("--count", type=int, default=60, help="how many programs to generate")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), help="compilers to run at once")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    if missing := compiler.missing_tool():
        print(f"skipped: this machine lacks {missing}")
        return SKIPPED
    programs = choose_programs(options)
    xspaced = [str(options.xspaced.resolve()), "--fix", f"-j{options.jobs}"]
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        paths = product.write_project(root, programs)
        reports = product.check(xspaced, root, paths)
        results = [Program(path.read_text(encoding="utf-8"), program.command) for path, program in zip(paths, programs)]
        product.check(xspaced, root, paths)
        second_texts = [path.read_text(encoding="utf-8") for path in paths]

    def fault_of(index: int) -> str | None:
        if second_texts[index] != results[index].text:
            return "a second run changes it again"
        return harm(programs[index], results[index], reports[index])

    edited = [index for index, program in enumerate(programs) if second_texts[index] != program.text]
    with ThreadPoolExecutor(options.jobs) as pool:
        faults = {index: fault for index, fault in zip(edited, pool.map(fault_of, edited)) if fault}
    for index, fault in faults.items():
        print(f"// build: {shlex.join(programs[index].command)}\n{results[index].text}{fault}\n")
    print(f"--fix edited {len(edited)} of {len(programs)} programs, and harmed {len(faults)}")
    return int(bool(faults) or not edited)


if __name__ == "__main__":
    sys.exit(main())
