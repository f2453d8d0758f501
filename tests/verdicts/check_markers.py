#!/usr/bin/env python3
"""Checks that the markers of the cases say what the real compilers do."""

from __future__ import annotations

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compiler
from cases import CASES, SKIPPED, Case, read_cases, summarise


def marker_faults(case: Case, answer: compiler.Answer) -> list[str]:
    faults = []
    for expected in case.verdicts:
        line = expected.line
        if expected.kind == "hazard":
            faults += [f"{line}: marked as a hazard, but the compiler is not silent: {found.message}"
                       for found in answer.diagnostics if found.line == line]
        # An error in code that nvcc generated may name no line at all.
        elif not any(found.severity == expected.kind and (not found.lines or found.lines & (case.allowed | {line}))
                     for found in answer.diagnostics):
            faults.append(f"{line}: the compiler gives no {expected.kind} here")
    verdict = compiler.verdict_of({expected.kind for expected in case.verdicts})
    for found in answer.diagnostics:
        blamed = {found.line} if found.line else found.lines
        on_marked_line = bool(blamed & case.marked) or not blamed
        if not on_marked_line or compiler.verdict_of({verdict, found.severity}) != verdict:
            faults.append(f"{min(blamed, default=1)}: unmarked {found.severity}: {found.message}")
    return list(dict.fromkeys(faults))


def ask_about(case: Case, *, whole_runtime: bool = False) -> compiler.Answer:
    assembles = case.source.parent.name in ("architectures", "linking") and any(
        expected.kind == "error" for expected in case.verdicts)
    return compiler.ask(case.program, whole_runtime=whole_runtime, assembles=assembles)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[CASES], help="cases, or folders of them (default: all)")
    parser.add_argument("--whole-runtime", action="store_true", help="never shorten the runtime's headers (slower)")
    parser.add_argument("--show", action="store_true", help="print what the compiler says about each case")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if missing := compiler.missing_tool():
        print(f"skipped: this machine lacks {missing}")
        return SKIPPED

    def judge(case: Case) -> tuple[Case, list[str]]:
        answer = ask_about(case, whole_runtime=options.whole_runtime)
        if options.show:
            print(f"{case.source}:\n{answer.output}")
        return case, marker_faults(case, answer)

    with ThreadPoolExecutor(options.jobs) as pool:
        return summarise(pool.map(judge, read_cases(options.paths)))


if __name__ == "__main__":
    sys.exit(main())
