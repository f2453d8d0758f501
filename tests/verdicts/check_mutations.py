#!/usr/bin/env python3
"""Plants faults in the files of compilation databases, and compares xspaced with each file's own compiler.

Half of the faults are planted in templates, and half of each kind are checked under C++20.

This runs the databases' commands, so give it only projects that you would build. It changes none of their files.
"""

from __future__ import annotations

import argparse
import contextlib
import functools
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import compiler
import product
from cases import under_standard
from check_generated import disagreement
from mutation import DECLARATION, Mutation, is_in_template, mutate

OUTPUT_OPTIONS = ("-o", "-MF", "-MT")
# nvcc numbers its warnings about execution spaces from 20000. Others, such as an unused variable's, are not our job.
SPACE_WARNING = re.compile(r"#20\d\d\d |wrong-side")


@dataclass(frozen=True)
class Entry:
    source: Path
    directory: Path
    command: tuple[str, ...]  # less the source and all outputs


def read(source: Path) -> str:
    return source.read_text(encoding="utf-8", errors="replace")


def read_database(folder: Path) -> list[Entry]:
    entries = []
    for entry in json.loads((folder / "compile_commands.json").read_text(encoding="utf-8")):
        directory = Path(entry["directory"])
        source, words = directory / entry["file"], entry.get("arguments") or shlex.split(entry["command"])
        kept = [word for before, word in zip(["", *words], words) if before not in OUTPUT_OPTIONS and
                word not in (*OUTPUT_OPTIONS, "-c", "-MD") and directory / word != source]
        entries.append(Entry(source, directory, tuple(kept)))
    return entries


def link_failures(compiled: Path) -> list[compiler.Diagnostic]:
    """Host code that names `threadIdx` or its kin compiles without a word, and no library defines what it needs."""
    symbols = subprocess.run(["nm", "--undefined-only", str(compiled)], capture_output=True, text=True, check=False)
    return [compiler.Diagnostic("warning", f"undefined reference to {name}", None, set())
            for name in re.findall(r"__device_builtin_variable_\w+", symbols.stdout)]


def compile_copy(entry: Entry, command: list[str], copy: Path) -> compiler.Answer:
    is_clang = re.search("clang|hipcc", Path(command[0]).name)
    steps = (compiler.clang_commands(command, str(copy)) if is_clang
             else [[*command, "-c", str(copy), "-o", str(copy.with_suffix(".o"))]])
    output = ""
    for step in steps:
        done = subprocess.run(step, cwd=entry.directory, env={**os.environ, "LC_ALL": "C"}, check=False,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
        output += done.stdout
        if done.returncode:
            output += "error: the compiler failed\n"
    said = [found for found in compiler.parse(output)
            if found.severity == "error" or SPACE_WARNING.search(found.message)]
    return compiler.Answer(said or link_failures(copy.with_suffix(".o")), output)


@contextlib.contextmanager
def copy_of(entry: Entry, text: str) -> Iterator[tuple[Path, list[str]]]:
    """A file with that text, alone in a folder with its database; and its command."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        copy, declaration = root / f"{compiler.STEM}{entry.source.suffix}", root / "declaration.h"
        copy.write_text(text, encoding="utf-8")
        declaration.write_text(DECLARATION, encoding="utf-8")
        command = [entry.command[0], f"-I{entry.source.parent}", *entry.command[1:], "-include", str(declaration)]
        (root / "compile_commands.json").write_text(json.dumps(
            [{"directory": str(entry.directory), "file": str(copy), "arguments": [*command, "-c", str(copy)]}]))
        yield copy, command


@functools.cache
def device_functions(xspaced: str, database: Path, source: Path) -> list[tuple[int, int]]:
    """Their offsets."""
    done = subprocess.run([xspaced, "spaces", "--format", "json", "-p", str(database), str(source)],
                          capture_output=True, encoding="utf-8", check=False)
    starts = [0, *(found.end() for found in re.finditer("\n", read(source)))]
    return [(starts[found["line"] - 1] + found["column"] - 1, starts[found["endLine"] - 1] + found["endColumn"] - 1)
            for found in json.loads(done.stdout or "{}").get("ranges", []) if found["space"] != "host"]


@functools.cache
def is_accepted(entry: Entry) -> bool:
    """Whether the compiler takes the file as it is without a word."""
    with copy_of(entry, read(entry.source)) as (copy, command):
        return compile_copy(entry, command, copy).verdict == "clean"


def choose(xspaced: str, databases: dict[Path, list[Entry]], dice: random.Random, *, under_cpp20: bool,
           in_template: bool) -> tuple[Entry, Mutation]:
    for _ in range(200):
        database = dice.choice(list(databases))
        entry = dice.choice(databases[database])
        if under_cpp20:
            entry = replace(entry, command=under_standard(entry.command, "c++20"))
        functions = [(begin, end) for begin, end in device_functions(xspaced, database, entry.source)
                     if is_in_template(read(entry.source), begin, end) == in_template]
        if functions and is_accepted(entry) and (mutation := mutate(read(entry.source), *dice.choice(functions), dice)):
            return entry, mutation
    raise SystemExit("found no device function in a file that its compiler accepts")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xspaced", type=Path, help="the built program")
    parser.add_argument("databases", nargs="+", type=Path, help="folders that have a compile_commands.json")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--need", type=float, default=98, help="the percentage that must agree (default: 98)")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    xspaced = str(options.xspaced.resolve())
    databases = {folder.resolve(): read_database(folder) for folder in options.databases}
    hazards = product.hazard_rules(xspaced)

    def judge(index: int) -> tuple[str, str | None, bool]:
        entry, mutation = choose(xspaced, databases, random.Random(f"{options.seed}/{index}"),
                                 under_cpp20=index % 2 == 1, in_template=index % 4 >= 2)
        with copy_of(entry, mutation.text) as (copy, command):
            answer, findings = compile_copy(entry, command, copy), product.check([xspaced], copy.parent, [copy])[0]
        verdicts = [found for found in findings if found.rule not in hazards]
        if fault := disagreement(answer, verdicts, blames_all=False):
            said = [f"compiler: {found.line}: {found.message}" for found in answer.diagnostics[:3]]
            said += [f"xspaced: {found.line}: {found.message} [{found.rule}]" for found in findings[:3]]
            print(f"{entry.source}:{mutation.line}: {mutation.description}: {fault}", *said, sep="\n    ", flush=True)
        looks_clean = not any(found.is_alarm or found.rule == product.INCOMPLETE for found in findings)
        return answer.verdict, fault, looks_clean and answer.verdict != "clean"

    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(judge, range(options.count)))
    verdicts = Counter(verdict for verdict, _, _ in results)
    print("the compilers say:", ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items())))
    agreed = sum(not fault for _, fault, _ in results)
    silent = sum(is_silent for _, _, is_silent in results)
    print(f"{agreed} of {len(results)} mutations agree, and {silent} are missed in silence")
    return int(silent > 0 or 100 * agreed < options.need * len(results))


if __name__ == "__main__":
    sys.exit(main())
