"""Programs of several files: laying them out with a database, and asking nvcc to compile and link them."""

from __future__ import annotations

import hashlib
import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import compiler


@dataclass(frozen=True)
class File:
    name: str
    text: str
    command: tuple[str, ...] = ()  # none for a header


Build = tuple[File, ...]


def lay_out(builds: list[Build], root: Path) -> list[Path]:
    """Each gets a folder, and a target of its own in one database, as CMake would write it."""
    folders, entries = [root / f"{index:04}" for index in range(len(builds))], []
    for folder, build in zip(folders, builds):
        folder.mkdir()
        for file in build:
            (folder / file.name).write_text(file.text, encoding="utf-8")
            if file.command:
                entries.append({"directory": str(folder), "file": file.name, "arguments": [
                    *file.command, "-c", file.name, "-o", f"CMakeFiles/app.dir/{file.name}.o"]})
    (root / "compile_commands.json").write_text(json.dumps(entries))
    return folders


def steps_of(build: Build) -> list[list[str]]:
    sources = [file for file in build if file.command]
    steps = [[*file.command, *(["-Xcompiler"] if file.command[0] == "nvcc" else []), "-fPIC", "-c", file.name,
              "-o", f"{file.name}.o"] for file in sources]
    flags = next(file.command for file in sources if file.command[0] == "nvcc")
    objects = [f"{file.name}.o" for file in sources]
    if "-rdc=true" in flags:
        steps.append([*flags, "-dlink", "-cudadevrt=none", *objects])
    # A shared library needs neither `main` nor the runtime, and its link still finds what is defined twice. Without the
    # runtime nvcc skips the device link, so that is a step of its own.
    return [*steps, [*flags, "-shared", "-Xcompiler", "-fPIC", "-cudart=none", "-cudadevrt=none", *objects]]


def build_now(build: Build) -> str:
    output = ""
    with tempfile.TemporaryDirectory() as folder:
        for file in build:
            Path(folder, file.name).write_text(file.text, encoding="utf-8")
        for step in steps_of(build):
            done = subprocess.run(step, cwd=folder, env={**os.environ, "LC_ALL": "C", "TMPDIR": folder}, check=False,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
            output += done.stdout
            if done.returncode and not any(found.severity == "error" for found in compiler.parse(done.stdout)):
                raise RuntimeError(f"{' '.join(step)} failed with no diagnostic:\n{done.stdout}\n{build}")
            if done.returncode:
                break
    return output


def ask(build: Build) -> compiler.Answer:
    identity = [[(file.name, file.text) for file in build], steps_of(build), compiler.versions("nvcc")]
    output = compiler.remembered(hashlib.sha256(json.dumps(identity).encode()).hexdigest(), lambda: build_now(build))
    return compiler.Answer(compiler.parse(output), output)
