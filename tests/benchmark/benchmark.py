"""Measures xspaced and prints a Markdown table. Run it on a machine that is otherwise idle.

With no subcommand, it times the files in tests/benchmark/workloads beside clangd.
"""

import argparse
import os
import re
import shlex
import sys
from pathlib import Path

import batch
import features
import indexing
import latency
import scaling
from measuring import Failure

HERE = Path(__file__).resolve().parent
NVCC = "nvcc -std=c++17 -arch=sm_80"


def absolute(path: str) -> str:
    return os.path.abspath(path)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options(arguments: list[str]) -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--xspaced", type=absolute, default=str(HERE.parent.parent / "build/xspaced"),
                        metavar="PATH", help="the program to measure (default: build/xspaced)")
    common.add_argument("--runs", type=positive, default=3, metavar="N", help="take the median of N runs (default: 3)")
    common.add_argument("--command", type=shlex.split, metavar="'COMPILER FLAG...'",
                        help=f"how the files are compiled (default: a first line '// build: ...', or else {NVCC})")

    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    subcommands = parser.add_subparsers(dest="subcommand")

    typing = subcommands.add_parser("latency", parents=[common], help=latency.__doc__)
    typing.add_argument("files", nargs="*", type=Path, metavar="FILE", help="(default: the workloads)")
    typing.add_argument("--inside", metavar="FUNCTION", help="the function to edit (default: the first kernel)")
    typing.add_argument("--lambda", dest="lambda_mark", metavar="TEXT",
                        help="edit the first device lambda that begins with this text, such as KOKKOS_LAMBDA")
    typing.add_argument("--source", type=Path, metavar="FILE", help="for a header, the source that includes it")
    typing.add_argument("--neighbours", nargs="+", type=Path, default=[], metavar="FILE",
                        help="the project's sources, for the figure 'never opened' (default: a copy of the file)")
    typing.add_argument("--edits", type=positive, default=7, metavar="N", help="edits in each run (default: 7)")
    typing.add_argument("--clangd", default="clangd-22", metavar="PROGRAM")

    checking = subcommands.add_parser("check", parents=[common], help=batch.__doc__)
    checking.add_argument("files", nargs="+", type=Path, metavar="FILE", help="all compiled by the same command")
    checking.add_argument("-j", "--jobs", type=positive, default=len(os.sched_getaffinity(0)), metavar="N")

    growing = subcommands.add_parser("scaling", parents=[common], help=scaling.__doc__)
    growing.add_argument("--scale", type=float, default=1.0, metavar="FACTOR", help="multiplies every size")

    indexed = subcommands.add_parser("index", parents=[common], help=indexing.__doc__)
    indexed.add_argument("--sources", type=positive, default=1000, metavar="N", help="in the scene (default: 1000)")
    indexed.add_argument("--project", nargs=2, type=absolute, metavar=("FOLDER", "FILE"),
                         help="instead, time the indexing of that workspace with that file open")

    wide = subcommands.add_parser("features", parents=[common], help=features.__doc__)
    wide.add_argument("--project", nargs="+", action="append", required=True, metavar=("FOLDER FILE FUNCTION", "PATH"),
                      help="a column: the project, a GPU source in it, a host function of that source to port, and "
                           "what else to check (default: everything)")
    wide.add_argument("--clangd", default="clangd-22", metavar="PROGRAM")

    names_subcommand = arguments and arguments[0] in (*subcommands.choices, "-h", "--help")
    return parser.parse_args(arguments if names_subcommand else ["latency", *arguments])


def compile_command(file: Path, options: argparse.Namespace) -> list[str]:
    stated = re.match(r"// build: (.+)", file.read_text(errors="replace"))
    return list(options.command or shlex.split(stated[1] if stated else NVCC))


def workloads(options: argparse.Namespace) -> list[latency.Workload]:
    edited: list[tuple[Path, str | None]] = [(file, options.inside) for file in options.files]
    if not edited:
        edited = [(file, options.inside) for file in sorted((HERE / "workloads").iterdir())]
        edited.append((HERE / "workloads/thrust.cu", "prepare"))  # The hard case: this function calls Thrust.
    return [latency.Workload(file, compile_command(file, options), function, options.lambda_mark, options.source,
                             options.neighbours)
            for file, function in edited]


def main() -> int:
    options = parse_options(sys.argv[1:])
    try:
        if options.subcommand == "latency":
            latency.report(workloads(options), options.xspaced, options.clangd, options.runs, options.edits)
        elif options.subcommand == "check":
            command = compile_command(options.files[0], options)
            batch.report(options.files, command, options.xspaced, options.runs, options.jobs)
        elif options.subcommand == "features":
            projects = [features.project_from(words) for words in options.project]
            features.report(projects, options.xspaced, options.clangd, options.runs)
        elif options.subcommand == "index" and options.project:
            indexing.report_on_project(Path(options.project[1]), Path(options.project[0]), options.xspaced)
        elif options.subcommand == "index":
            indexing.report_on_scene(options.command or shlex.split(NVCC), options.xspaced, options.sources)
        else:
            scaling.report(options.command or shlex.split(NVCC), options.xspaced, options.runs, options.scale)
    except (Failure, OSError) as error:
        print(f"benchmark: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
