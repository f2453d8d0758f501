#!/usr/bin/env python3
"""Checks that each row of the table of restrictions names cases that exist, and has the status that they show."""

from __future__ import annotations

import re
import sys
from collections import Counter

from cases import CASES, Case, read_case

TABLE = CASES / "restrictions.md"
HEADING = "| Restriction | Status | Case | Clean twin | Why it is a gap |"
LINK = re.compile(r"\[[^]]+\]\(([^)]+)\)")


def rows_of(text: str) -> list[tuple[int, list[str]]]:
    """The cells of each row under a heading of restrictions, with the number of its line."""
    rows = []
    is_in_table = False
    for number, line in enumerate(text.splitlines(), 1):
        if is_in_table and line.startswith("| "):
            rows.append((number, [cell.strip() for cell in line.split("|")[1:-1]]))
        is_in_table = line == HEADING or (is_in_table and line.startswith("|"))
    return rows


def linked_case(cell: str) -> Case | None:
    link = LINK.fullmatch(cell)
    return read_case(CASES / link[1]) if link and (CASES / link[1]).is_file() else None


def status_of(case: Case) -> str:
    if "// gap: " in case.source.read_text(encoding="utf-8"):
        return "gap"
    return "modelled" if case.expected else "accepted"


def row_fault(cells: list[str]) -> str | None:
    if len(cells) != HEADING.count("|") - 1:
        return "the row has other columns than its heading"
    _, status, case_cell, twin_cell, reason = cells
    case, twin = linked_case(case_cell), linked_case(twin_cell)
    if not case:
        return f"no such case: {case_cell}"
    if status != status_of(case):
        return f"the status is '{status}', but the case's markers say '{status_of(case)}'"
    if bool(reason) != (status == "gap"):
        return "a gap needs a reason, and nothing else has one"
    if status == "accepted":
        return "an accepted program has no twin" if twin_cell else None
    if not twin:
        return f"no such twin: {twin_cell}"
    return None if status_of(twin) == "accepted" else f"the twin is not clean: {twin_cell}"


def main() -> int:
    rows = rows_of(TABLE.read_text(encoding="utf-8"))
    faults = [f"{TABLE}:{number}: {fault}" for number, cells in rows if (fault := row_fault(cells))]
    counts = Counter(cells[1] for _, cells in rows if len(cells) > 1)
    totals = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    print(*faults, f"{len(rows)} restrictions: {totals}", sep="\n")
    return int(bool(faults) or not rows)


if __name__ == "__main__":
    sys.exit(main())
