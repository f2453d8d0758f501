"""How long `xspaced check` takes over many files, beside compiling them."""

import json
import statistics
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import Failure, print_heading, print_row, run, seconds


def measure(files: Sequence[Path], command: Sequence[str], xspaced: str, jobs: int) -> tuple[float, float, float]:
    """Seconds to compile, to check from an empty cache, and to check again."""
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(jobs) as pool:
        folder = Path(name)
        cache = folder / "cache"
        compiles = [[*command, "-c", str(file), "-o", f"{folder}/{index}.o"] for index, file in enumerate(files)]
        entries = [{"directory": str(Path.cwd()), "file": str(file), "arguments": arguments}
                   for file, arguments in zip(files, compiles)]
        (folder / "compile_commands.json").write_text(json.dumps(entries))
        check = [xspaced, "check", "-p", name, "-j", str(jobs)]
        findings: set[str] = set()
        # Status 2 would mean that some file was not fully analysed, which is quicker and does not count.
        cold, warm = (seconds(lambda: findings.add(run(check, cache, statuses=(0, 1)))) for _ in range(2))
        if len(findings) > 1:
            raise Failure("the findings from a warm cache differ from those from an empty one")
        return seconds(lambda: list(pool.map(lambda arguments: run(arguments, cache), compiles))), cold, warm


def report(files: Sequence[Path], command: Sequence[str], xspaced: str, runs: int, jobs: int) -> None:
    samples = [measure([file.resolve() for file in files], command, xspaced, jobs) for _ in range(runs)]
    medians = [statistics.median(figure) for figure in zip(*samples)]
    labels = (f"`{Path(command[0]).name} -c`", "`xspaced check`, empty cache", "`xspaced check`, warm cache")
    print(f"{len(files)} files, {jobs} jobs, medians of {runs} runs.\n")
    print_heading("Command", "Seconds", "Ratio")
    for label, median in zip(labels, medians):
        print_row(label, f"{median:.1f}", f"**{median / medians[0]:.2f}**")
