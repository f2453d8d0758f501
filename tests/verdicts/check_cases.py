#!/usr/bin/env python3
"""Checks that xspaced reports what the markers of the cases say, and nothing else."""

from __future__ import annotations

import argparse
import re
import sys
import tempfile
from pathlib import Path

import compiler
import product
from cases import CASES, SKIPPED, Case, Expectation, read_cases, summarise
from product import Finding

SPECIFIER = re.compile(r"__(?:host|device|global|shared|constant|managed)__")
TOOLKIT_ONLY = re.compile(r"#include <((?:thrust|cub|cuda|nv)/[^>]+)>")


def finding_faults(case: Case, findings: list[Finding]) -> list[str]:
    """Pairs findings with expectations one to one: first on their own lines, then on the allowed ones, one to each."""
    unpaired = [found for found in findings if found.is_alarm or found.rule == product.INCOMPLETE]

    def pair(expected: Expectation, lines: set[int]) -> bool:
        for found in unpaired:
            if found.line in lines and (found.severity, found.rule) == (expected.severity, expected.rule):
                unpaired.remove(found)
                lines.remove(found.line)
                return True
        return False

    displaced = [expected for expected in case.expected if not pair(expected, {expected.line})]
    free_lines = set(case.allowed)
    missed = [expected for expected in displaced if not pair(expected, free_lines)]
    return ([f"{expected.line}: missed {expected.severity} {expected.rule}" for expected in missed] +
            [f"{found.line}: unexpected {found.severity}: {found.message} [{found.rule}]" for found in unpaired])


def missing_header_faults(case: Case, findings: list[Finding], headers: list[str]) -> list[str]:
    """With no stand-in for a header there is no verdict to keep, but the user must hear why, and no false alarm."""
    faults = [f"{found.line}: false alarm: {found.message} [{found.rule}]"
              for found in findings if found.is_alarm and found.line not in case.marked]
    notices = [found.message for found in findings if found.rule == product.INCOMPLETE]
    if not any(header in notice for notice in notices for header in headers):
        faults.append(f"1: nothing says that {headers[0]} is missing")
    return faults


def hover_faults(case: Case, server: product.Server, path: Path) -> list[str]:
    server.open(path)
    lines = case.program.text.split("\n")
    faults = []
    for hover in case.hovers:
        headline = server.hover(path, hover.line, lines[hover.line - 1].index(hover.word)).strip().split("\n")[0]
        if not headline or set(SPECIFIER.findall(headline)) != set(SPECIFIER.findall(hover.space)):
            faults.append(f"{hover.line}: hover on '{hover.word}' should open with {hover.space}, not '{headline}'")
    return faults


def run(cases: list[Case], xspaced: list[str], root: Path) -> list[list[str]]:
    paths = product.write_project(root, [case.program for case in cases])
    results = []
    for case, findings in zip(cases, product.check(xspaced, root, paths)):
        lacking = TOOLKIT_ONLY.findall(case.program.text) if "--no-toolkit" in xspaced else []
        results.append(missing_header_faults(case, findings, lacking) if lacking else finding_faults(case, findings))
    if any(case.hovers for case in cases):
        server = product.Server(xspaced, root)
        for case, path, faults in zip(cases, paths, results):
            if case.hovers:
                faults += hover_faults(case, server, path)
        server.stop()
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xspaced", type=Path, help="the built program")
    parser.add_argument("paths", nargs="*", type=Path, default=[CASES], help="cases, or folders of them (default: all)")
    parser.add_argument("--no-toolkit", action="store_true", help="use the stand-in headers")
    options = parser.parse_intermixed_args()
    if not options.no_toolkit and (missing := compiler.missing_tool()):
        print(f"skipped: this machine lacks {missing}")
        return SKIPPED
    cases = read_cases(options.paths)
    xspaced = [str(options.xspaced.resolve()), *(["--no-toolkit"] if options.no_toolkit else [])]
    with tempfile.TemporaryDirectory() as folder:
        return summarise(zip(cases, run(cases, xspaced, Path(folder).resolve())))


if __name__ == "__main__":
    sys.exit(main())
