#!/usr/bin/env python3
"""Runs the cases under another C++ standard than their own, beside the real compilers.

Where the compiler still does what the markers say, xspaced is held to them. Elsewhere it is held to the compiler.
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import compiler
import product
from cases import CASES, SKIPPED, Case, Program, read_cases, summarise, under_standard
from check_cases import finding_faults
from check_generated import disagreement
from check_markers import ask_about, marker_faults
from product import Finding


def as_before_cpp20(rule: str) -> str:
    """A library function that a later standard makes constexpr gets the other rule for the same call."""
    return "host-call-in-device-code" if rule == "constexpr-call-across-spaces" else rule


def faults_of(case: Case, answer: compiler.Answer, findings: list[Finding], hazards: set[str]) -> list[str]:
    if not marker_faults(case, answer):
        expected = [replace(each, rule=as_before_cpp20(each.rule)) for each in case.expected]
        return finding_faults(replace(case, expected=expected),
                              [replace(found, rule=as_before_cpp20(found.rule)) for found in findings])
    # A case may be no C++ under this standard, and then it only must not look clean.
    if answer.verdict == "error" and any(found.rule == product.INCOMPLETE for found in findings):
        return []
    verdicts = [found for found in findings if found.rule not in hazards]
    fault = disagreement(answer, verdicts, frozenset(case.marked), blames_all=False)
    return [f"1: {fault}"] if fault else []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xspaced", type=Path, help="the built program")
    parser.add_argument("paths", nargs="*", type=Path, default=[CASES], help="cases, or folders of them (default: all)")
    parser.add_argument("--standard", default="c++20", help="(default: c++20)")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="of the cases where xspaced keeps to the markers, compile only one in N (quicker)")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), help="compilers to run at once")
    options = parser.parse_intermixed_args()
    if missing := compiler.missing_tool():
        print(f"skipped: this machine lacks {missing}")
        return SKIPPED
    cases = [replace(case, program=Program(case.program.text, under_standard(case.program.command, options.standard)))
             for case in read_cases(options.paths) if f"-std={options.standard}" not in case.program.command]
    xspaced = str(options.xspaced.resolve())
    hazards = product.hazard_rules(xspaced)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        reports = product.check([xspaced], root, product.write_project(root, [case.program for case in cases]))

    def judge(index: int) -> tuple[Case, list[str]]:
        case, findings = cases[index], reports[index]
        if index % options.every and not finding_faults(case, findings):
            return case, []
        return case, faults_of(case, ask_about(case), findings, hazards)

    with ThreadPoolExecutor(options.jobs) as pool:
        return summarise(pool.map(judge, range(len(cases))))


if __name__ == "__main__":
    sys.exit(main())
