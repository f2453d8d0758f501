"""What every measurement shares: a clock, a failure, and Markdown tables."""

import os
import shlex
import subprocess
import time
from collections.abc import Callable, Container, Sequence
from pathlib import Path


class Failure(Exception):
    """A figure could not be taken, or would not mean what its label says."""


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def with_cache(cache: Path) -> dict[str, str]:
    return {**os.environ, "XDG_CACHE_HOME": str(cache)}


def run(command: Sequence[str], cache: Path, statuses: Container[int] = (0,)) -> str:
    """The command's output, if it exits with one of those statuses."""
    result = subprocess.run(command, env=with_cache(cache), capture_output=True, text=True, errors="replace")
    if result.returncode not in statuses:
        output = (result.stdout + result.stderr)[-2000:]
        raise Failure(f"{shlex.join(command)} exited with status {result.returncode}:\n{output}")
    return result.stdout


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2f}"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |", flush=True)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print("|---" + "|--:" * (len(cells) - 1) + "|", flush=True)
