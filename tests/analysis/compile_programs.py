"""Gives the programs that a suite recorded, and any database's files, to the real compiler, and compares verdicts."""

from __future__ import annotations

import json
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "verdicts"))

import compiler  # noqa: E402
from cases import SKIPPED, Program  # noqa: E402


def read_programs(path: Path) -> list[tuple[str, Program]]:
    """Each program with its expected verdict. A database's files must all be clean."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return [("clean", Program((path.parent / entry["file"]).read_text(encoding="utf-8"),
                                  tuple(shlex.split(entry["command"].removesuffix(f" -c {entry['file']}")))))
                for entry in json.loads(text)]
    records = [record.split("\n", 2) for record in text.split("\f")[:-1]]
    return [(verdict, Program(code, tuple(shlex.split(command)))) for verdict, command, code in records]


def main() -> int:
    if missing := compiler.missing_tool():
        print(f"skipped: this machine lacks {missing}")
        return SKIPPED
    expected = list(dict.fromkeys(read_programs(Path(sys.argv[1]))))
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(compiler.ask, (program for _, program in expected)))
    agreed = 0
    for (verdict, program), answer in zip(expected, answers):
        agreed += answer.verdict == verdict
        if answer.verdict != verdict:
            print(f"{' '.join(program.command)}: {answer.verdict}, not {verdict}\n{program.text}\n{answer.output}")
    print(f"the compilers agree on {agreed} of {len(expected)} programs")
    return 0 if 0 < agreed == len(expected) else 1


if __name__ == "__main__":
    sys.exit(main())
