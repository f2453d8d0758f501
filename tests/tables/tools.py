"""The real tools that the tables are held to, and the probe that prints what the tables say."""

from __future__ import annotations

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

SKIPPED = 77
CLANG = "clang++-22"
BARE_HIP = [CLANG, "-x", "hip", "-nogpulib", "-nogpuinc", "--offload-device-only", "--no-gpu-bundle-output",
            "-fno-crash-diagnostics"]
UNDECLARED, DECLARED, SUPPORTED = range(3)
MOST_ARCHITECTURES = 31


def run(command: Sequence[str | Path], text: str = "", folder: str | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], input=text, cwd=folder, text=True, capture_output=True,
                          check=False, env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})


def require(*programs: str) -> None:
    for program in programs:
        if not shutil.which(program):
            print(f"skipped: this machine lacks {program}")
            sys.exit(SKIPPED)


def toolkits() -> list[Path]:
    """The `bin` folder of nvcc, and that of CUDA 12 if XSPACED_TEST_CUDA12 names one."""
    older = os.environ.get("XSPACED_TEST_CUDA12")
    return [Path(str(shutil.which("nvcc"))).parent, *([Path(older, "bin")] if older else [])]


def nvidia_gpus(toolkit: Path) -> list[str]:
    """All that this ptxas knows, with forms such as sm_90a."""
    return sorted(set(re.findall(r"'(sm_\d+[af]?)'", run([toolkit / "ptxas", "--help"]).stdout)))


def amd_gpus() -> list[str]:
    listed = run([CLANG, "--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus"])
    return re.findall(r"^\s*(gfx[0-9a-f]+)$", listed.stdout + listed.stderr, re.MULTILINE)


@functools.cache
def ptx_header(toolkit: Path, gpu: str) -> str:
    """With the newest version of PTX that the toolkit takes, which ptxas names when it is given a newer one."""
    refusal = run([toolkit / "ptxas", "--input-as-string", ".version 99.0\n.target sm_80"]).stderr
    version = re.findall(r"current version is '(.*)'", refusal)[0]
    return f".version {version}\n.target {gpu}\n.address_size 64\n"


def ask_table(command: list[str], flag_for: Callable[[str], str], gpus: list[str],
              lines: list[str]) -> tuple[int, dict[str, int], dict[tuple[str, str], int]]:
    """The number of rows, each line's row or -1, and the support for each pair of a line and a GPU."""
    support = {}
    for start in range(0, len(gpus), MOST_ARCHITECTURES):
        flags = [flag_for(gpu) for gpu in gpus[start:start + MOST_ARCHITECTURES]]
        questions = "".join(f"{line}\n" for line in lines)
        head, *answers = run([os.environ["PROBE"], *command, *flags], questions).stdout.splitlines()
        row_count, *names = (word.partition(":")[0] for word in head.split())
        rows = {line: int(answer.split()[0]) for line, answer in zip(lines, answers)}
        support.update({(line, name): int(digit) for line, answer in zip(lines, answers)
                        for name, digit in zip(names, answer.split()[1])})
    return int(row_count), rows, support
