"""Asks the real nvcc or clang about a program, and remembers the answer in the user's cache folder.

Most of a compiler's time goes on the runtime's headers. Declarations that a program never names cannot change its
verdict, so it is first compiled against the few in lean/, and against the whole runtime only if it needs more.
"""

from __future__ import annotations

import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cases import Program

CLANG = "clang++-22"
LEAN = Path(__file__).resolve().parent / "lean"
STEM = "program"

# What a program can take from the runtime unnoticed: redeclared library functions, overloads, allocation functions.
PLAIN_HEADERS = (r"cuda_runtime\.h|hip/hip_runtime\.h|"
                 r"cstddef|cstdio|initializer_list|limits|type_traits|typeinfo|utility")
NEEDS_RUNTIME = re.compile(rf"#\s*include\s*<(?!(?:{PLAIN_HEADERS})>)|"
                           r"\b(?:new|delete|__managed__|(?:cuda[A-Z]|__nv_is|atomic[A-Z])\w*)\b")
FLAG_NEEDS_RUNTIME = re.compile(r"-rdc|-dc|-dlto|-ewp|--relocatable-device-code|-fgpu-rdc|-nogpuinc|--hipstdpar")
NVCC_DEVICE_PHASES = {"-ptx", "-cubin", "-fatbin", "-optix-ir"}
CLANG_SIDES = {"--offload-host-only", "--offload-device-only"}
UNDECLARED = re.compile(r"is undefined$|undeclared identifier|unknown type name|no template named|not declared|"
                        r"must be a class or namespace|has no member|is not a template|expected ", re.MULTILINE)

DIAGNOSTIC = re.compile(r"(?:^|: )(?:fatal |catastrophic )?(?P<severity>error|warning)(?: #(?P<number>\d+)(?:-D)?)? ?: "
                        r"(?P<message>.*)", re.IGNORECASE)
# These tools name no line of the source.
LATE_ERROR = re.compile(r"^(?:ptxas|nvlink|(?:ld\.)?lld\S*)\b.*?\b(?:error|fatal) *: (.*)|"
                        # nvlink 13 crashes on some programs that have too much constant memory.
                        r"(multiple definition of .*|^Floating point exception)")
PLACE = re.compile(rf"\b{STEM}\.\w+[:(](\d+)|at line (\d+)(?: of \S*{STEM}\.\w+|\s*$)")
# g++ names the context before the diagnostic, where nvcc and clang name it after.
LEADING_CONTEXT = re.compile(r"required from|In instantiation of|In file included from")
# Warnings about plain C++: an unused declaration, and C++20's deprecation of `this` in `[=]`.
ORDINARY_WARNING = re.compile(r"^#(?:177|550|2908) |\[-Wdeprecated\]$")


@dataclass
class Diagnostic:
    severity: str
    message: str
    line: int | None  # None outside the program: in a header, or in code that nvcc generated
    lines: set[int]   # every line of the program that it names, notes included


@dataclass
class Answer:
    diagnostics: list[Diagnostic]
    output: str

    @property
    def verdict(self) -> str:
        return verdict_of({diagnostic.severity for diagnostic in self.diagnostics})


def verdict_of(severities: set[str]) -> str:
    return next((severity for severity in ("error", "warning") if severity in severities), "clean")


def missing_tool() -> str | None:
    """What this machine lacks to compile every dialect."""
    for tool in ("nvcc", CLANG, "ld.lld-22"):
        if not shutil.which(tool):
            return tool
    roots = (os.environ.get("ROCM_PATH", "/opt/rocm"), "/usr")
    return None if any(Path(root, "include/hip/hip_runtime.h").exists() for root in roots) else "the HIP headers"


def ask(program: Program, *, whole_runtime: bool = False, assembles: bool = False) -> Answer:
    """nvcc always goes on to machine code, and clang only if it `assembles`."""
    if assembles and program.command[0] != "nvcc":
        program = Program(program.text, (*program.command, "-O2", "--offload-device-only", "-c"))
    whole_runtime |= any(FLAG_NEEDS_RUNTIME.match(flag) for flag in program.command)
    if not whole_runtime and not NEEDS_RUNTIME.search(program.text):
        output = compile_cached(program, lean=True)
        if not UNDECLARED.search(output):
            return Answer(parse(output), output)
    output = compile_cached(program, lean=False)
    return Answer(parse(output), output)


def commands(program: Program, *, lean: bool) -> list[list[str]]:
    tool, *flags = program.command
    source = STEM + program.suffix
    if tool == "nvcc":
        # Every stage can report, down to g++ on the generated code, but the object file is of no use.
        extra = ["-Ilean/nvcc", "-Xcompiler", "-D__MATH_FUNCTIONS_H__"] if lean else []
        phase = [] if NVCC_DEVICE_PHASES & set(flags) else ["-c", "-Xcompiler", "-fsyntax-only"]
        return [["nvcc", *extra, *flags, *phase, source]]
    return clang_commands(program.command, source, lean=lean)


def clang_commands(command: Sequence[str], source: str, *, lean: bool = False) -> list[list[str]]:
    tool, *flags = command
    if Path(tool).name == "hipcc" or "hip" in flags:
        extra = ["-x", "hip", "-D__AMDGCN_WAVEFRONT_SIZE=64", "-D__llvm_amdgcn_rcp_f16=__builtin_amdgcn_rcph",
                 "-D__llvm_amdgcn_rcp_2f16(pair)=(pair)"]
    else:
        extra = ["-Wno-unknown-cuda-version", "-Xclang", "-target-sdk-version=12.0"]
    if lean:
        extra += ["-nogpuinc", "-isystem", "lean/clang", "-include", "cuda_runtime.h", "-fhip-new-launch-api"]
    if "-c" not in flags:
        extra.append("-fsyntax-only")
    return [[CLANG, *extra, *flags, "-nogpulib", "-Wno-unused-command-line-argument", side, source]
            for side in sorted(CLANG_SIDES & set(flags) or CLANG_SIDES, reverse=True)]


@functools.cache
def versions(tool: str) -> str:
    """g++ counts too: it is nvcc's host compiler, and its library is clang's."""
    return "".join(subprocess.run([name, "--version"], capture_output=True, text=True, check=True).stdout
                   for name in (tool, "g++"))


@functools.cache
def lean_headers() -> dict[Path, str]:
    """Read once, so that an answer is never filed under other headers than it was compiled with."""
    return {header.relative_to(LEAN.parent): header.read_text() for header in sorted(LEAN.rglob("*.h"))}


def compile_cached(program: Program, *, lean: bool) -> str:
    steps = commands(program, lean=lean)
    headers = "".join(lean_headers().values()) if lean else ""
    key = hashlib.sha256(json.dumps([program.text, steps, versions(steps[0][0]), headers]).encode()).hexdigest()
    return remembered(key, lambda: compile_now(program, steps))


def remembered(key: str, find_out: Callable[[], str]) -> str:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "xspaced-compiler-answers"
    if (folder / key).exists():
        return (folder / key).read_text(encoding="utf-8")
    output = find_out()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as draft:
        draft.write(output)
    os.replace(draft.name, folder / key)
    return output


def compile_now(program: Program, steps: list[list[str]]) -> str:
    output = ""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, STEM + program.suffix).write_text(program.text, encoding="utf-8")
        for name, text in lean_headers().items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        for step in steps:
            done = subprocess.run(step, cwd=folder, env={**os.environ, "LC_ALL": "C", "TMPDIR": folder}, check=False,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
            if done.returncode and not any(found.severity == "error" for found in parse(done.stdout)):
                raise RuntimeError(f"{' '.join(step)} failed with no diagnostic:\n{done.stdout}\n{program.text}")
            output += done.stdout
    return output


def parse(output: str) -> list[Diagnostic]:
    diagnostics: list[Diagnostic] = []
    context: set[int] = set()
    for text in output.splitlines():
        lines = {int(first or second) for first, second in PLACE.findall(text)}
        found = None if text.startswith(" ") else DIAGNOSTIC.search(text)
        if late := LATE_ERROR.search(text):
            diagnostics.append(Diagnostic("error", late[1] or late[2], None, set()))
        elif found:
            place = PLACE.search(text[:found.start() + 1])
            number = f"#{found['number']} " if found["number"] else ""
            diagnostics.append(Diagnostic(found["severity"].lower(), number + found["message"],
                                          int(place[1]) if place else None, lines | context))
            context = set()
        elif LEADING_CONTEXT.search(text):
            context |= lines
        elif diagnostics:
            diagnostics[-1].lines |= lines
    return [found for found in diagnostics if not ORDINARY_WARNING.search(found.message)]
