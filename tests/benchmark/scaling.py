"""How the time of a check grows with a program's size. Every program ends in one fault, which must be found."""

import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from measuring import Failure, number, print_heading, print_row, run, seconds

BOTH = "__host__ __device__"
PLAIN_ENTRY = f"{BOTH} int entry(int x) {{ return far_end(x); }}"

# Yields the lines of a program of that size, in which `entry` leads to `far_end`.
Shape = Callable[[int], Iterator[str]]


def functions(count: int) -> Iterator[str]:
    for i in range(count):
        yield f"{BOTH} int f{i}(int x) {{ return x + {i}; }}"
    yield f"{BOTH} int entry(int x) {{"
    for i in range(count):
        yield f"    x = f{i}(x);"
    yield "    return far_end(x);\n}"


def depth(count: int) -> Iterator[str]:
    yield f"{BOTH} int f0(int x) {{ return far_end(x); }}"
    for i in range(count):
        yield f"{BOTH} int f{i + 1}(int x) {{ return f{i}(x) + 1; }}"
    yield f"{BOTH} int entry(int x) {{ return f{count}(x); }}"


def instantiations(count: int) -> Iterator[str]:
    yield f"template <int N> {BOTH} int inner(int x) {{ return x + N; }}"
    yield f"template <int N> {BOTH} int outer(int x) {{ return inner<N>(x) * 2; }}"
    yield f"{BOTH} int entry(int x) {{"
    for i in range(count):
        yield f"    x = outer<{i}>(x);"
    yield "    return far_end(x);\n}"


def diamonds(count: int) -> Iterator[str]:
    """Two to the power of `count` paths."""
    yield f"{BOTH} int top0(int x) {{ return far_end(x); }}"
    for i in range(count):
        yield f"{BOTH} int left{i}(int x) {{ return top{i}(x + 1); }}"
        yield f"{BOTH} int right{i}(int x) {{ return top{i}(x - 1); }}"
        yield f"{BOTH} int top{i + 1}(int x) {{ return left{i}(x) + right{i}(x); }}"
    yield f"{BOTH} int entry(int x) {{ return top{count}(x); }}"


def recursion(count: int) -> Iterator[str]:
    """A ring of functions, each of which also calls back to an earlier one."""
    for i in range(count + 1):
        yield f"{BOTH} int f{i}(int x);"
    for i in range(count):
        yield f"{BOTH} int f{i}(int x) {{ return x % 2 ? f{i + 1}(x - 1) : f{i // 2}(x / 2); }}"
    yield f"{BOTH} int f{count}(int x) {{ return x ? f0(x - 1) : far_end(x); }}"
    yield f"{BOTH} int entry(int x) {{ return f0(x); }}"


def pointers(count: int) -> Iterator[str]:
    """One function has them all, each under a branch in a loop."""
    yield "__global__ void clear(int *p) { *p = 0; }\nvoid launch(int n) {"
    for i in range(count):
        yield f"    int *p{i} = nullptr; for (int i = 0; i < n; i++) if (i > {i}) cudaMalloc(&p{i}, 4);"
        yield f"    clear<<<1, 1>>>(p{i});"
    yield f"}}\n{BOTH} int entry(int x) {{ return far_end(x); }}"


def pointer_depth(count: int) -> Iterator[str]:
    """A pair of pointers goes down a chain of calls that is also recursive."""
    yield "struct Pair { int *a, *b; };\n__global__ void add(Pair p) { *p.a += *p.b; }"
    yield "void g0(Pair &p, int) { add<<<1, 1>>>(p); }"
    for i in range(count):
        yield f"void g{i + 1}(Pair &p, int n) {{ g{i}(p, n); g{i // 2}(p, n); if (n > 1) g{i + 1}(p, n - 1); }}"
    yield PLAIN_ENTRY


def members(count: int) -> Iterator[str]:
    """Each member is assigned the one before it, and has a case in a dispatcher and a place in a vector."""
    yield "#include <vector>\n__global__ void clear(int *p) { *p = 0; }\nstruct S0 { int *p; };"
    yield "void set0(S0 &s) { cudaMalloc(&s.p, 4); }"
    for i in range(count):
        yield f"struct S{i + 1} {{ int *p; }};"
        yield f"void set{i + 1}(S{i + 1} &s, S{i} &t) {{ s.p = t.p; clear<<<1, 1>>>(s.p); }}"
    yield "void dispatch(int n, int *p, std::vector<int *> &all) {\n    switch (n) {"
    for i in range(count):
        yield f"    case {i}: clear<<<{i + 1}, 1>>>(p); all[{i}] = p; break;"
    yield f"    }}\n}}\n{BOTH} int entry(int x) {{ return far_end(x); }}"


def findings(count: int) -> Iterator[str]:
    for i in range(count):
        yield f"int on_host{i}() {{ return {i}; }}\n__global__ void k{i}(int *p) {{ *p = on_host{i}(); }}"
    yield PLAIN_ENTRY


def findings_on_one_line(count: int) -> Iterator[str]:
    """They are also in one function, and each is in a macro."""
    yield "#define CHECK(x) if (x) only_on_host(x)"
    yield "__global__ void k(int *p) { " + " ".join(f"CHECK(p[{i}]);" for i in range(count)) + " }"
    yield PLAIN_ENTRY


def cpp_errors(count: int) -> Iterator[str]:
    for i in range(count):
        yield f"__global__ void k{i}(int *p) {{ *p = undeclared{i}; }}"
    yield PLAIN_ENTRY


def ignore_comments(count: int) -> Iterator[str]:
    """Every other one is unused."""
    for i in range(count):
        value = "only_on_host(1)" if i % 2 else "1"
        yield f"__global__ void k{i}(int *p) {{ *p = {value}; }} // xspaced: ignore host-call-in-device-code"
    yield PLAIN_ENTRY


def explicit_instantiations(count: int) -> Iterator[str]:
    for i in range(count):
        yield f"template <class T> __global__ void k{i}(T *p) {{ *p = 1; }}\ntemplate __global__ void k{i}<int>(int *);"
    yield PLAIN_ENTRY


def values_by_pass(count: int) -> Iterator[str]:
    """Each macro has another value on each side, and both sides use it."""
    for i in range(count):
        yield f"#ifdef __CUDA_ARCH__\n#define WIDTH{i} 32\n#else\n#define WIDTH{i} 64\n#endif"
        yield f"__global__ void k{i}(int *p) {{ *p = WIDTH{i}; }}\nint h{i}() {{ return WIDTH{i}; }}"
    yield PLAIN_ENTRY


def includes(count: int) -> Iterator[str]:
    for i in range(count):
        yield f"#include <part{i}.h>"
    yield PLAIN_ENTRY


def include_folders(folder: Path, count: int) -> list[str]:
    """Gives each header of `includes` a folder of its own, with a `detail` in it, and returns the flags."""
    for i in range(count):
        (folder / f"part{i}/detail").mkdir(parents=True, exist_ok=True)
        (folder / f"part{i}/part{i}.h").write_text(f'#include "detail/impl{i}.h"\n')
        (folder / f"part{i}/detail/impl{i}.h").write_text(f"{BOTH} inline int f{i}() {{ return {i}; }}\n")
    return [f"-I{folder}/part{i}" for i in range(count)]


class Row(NamedTuple):
    shape: Shape
    size: int
    options: Sequence[str] = ()  # These are for `check`, and `{}` in one stands for the program's folder.
    status: int = 1  # The exit status of `check`.
    write_headers: Callable[[Path, int], list[str]] = lambda folder, count: []


ROWS = {
    "Functions": Row(functions, 2000),
    "Call depth": Row(depth, 2000),
    "Instantiations": Row(instantiations, 1000),
    "Diamonds": Row(diamonds, 1000),
    "Recursion": Row(recursion, 2000),
    "Pointers": Row(pointers, 1000),
    "Pointers through calls": Row(pointer_depth, 1000),
    "Members and dispatchers": Row(members, 1000),
    "Findings": Row(findings, 1000),
    "Findings on one line": Row(findings_on_one_line, 1000),
    "Findings that are fixed": Row(findings, 500, ["--fix"]),
    "Findings in a new baseline": Row(findings, 1000, ["--write-baseline", "{}/baseline.jsonl"], status=0),
    "C++ errors": Row(cpp_errors, 2000, status=2),
    "Ignore comments": Row(ignore_comments, 2000),
    "Explicit instantiations": Row(explicit_instantiations, 1000),
    "Macros that differ by pass": Row(values_by_pass, 1000),
    "Include folders": Row(includes, 100, write_headers=include_folders),
}


def report(command: Sequence[str], xspaced: str, runs: int, scale: float) -> None:
    def check(row: Row, count: int, attempt: int) -> float:
        file = folder / "program.cu"
        file.write_text("\n".join([
            "int only_on_host(int);",
            f"{BOTH} int far_end(int x) {{ return only_on_host(x + {attempt}); }}",
            *row.shape(count),
            "__global__ void kernel(int *x) { *x = entry(*x); }\n"]))
        options = [option.format(folder) for option in row.options]
        words = [xspaced, "check", *options, str(file), "--", *command, *row.write_headers(folder, count)]

        def find_the_fault() -> None:
            output = run(words, folder, statuses=(row.status,))
            if "--write-baseline" in options:
                output = Path(options[-1]).read_text()
            if f"only_on_host(x + {attempt})" not in output:
                raise Failure(f"the fault was not found in {row.shape.__name__} of size {count}")

        return 1000 * seconds(find_the_fault)

    def milliseconds(row: Row, count: int) -> float:
        return statistics.median(check(row, count, attempt) for attempt in range(runs))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        check(ROWS["Functions"], 1, 0)  # Fills the cache.
        check(ROWS["Macros that differ by pass"], 1, 0)  # Adds the prelude of the host pass.
        fixed = milliseconds(ROWS["Functions"], 0)
        print(f"Medians of {runs} runs. Growth leaves out the {number(fixed)} ms that a program of size 0 takes.\n")
        print_heading("Shape", "Size", "ms", "Ten times the size, ms", "Growth")
        for label, row in ROWS.items():
            count = max(1, round(row.size * scale))
            small, large = milliseconds(row, count), milliseconds(row, 10 * count)
            growth = f"**{(large - fixed) / (small - fixed):.1f}**" if small > 1.1 * fixed else "too quick to tell"
            print_row(label, f"{count:,}", number(small), number(large), growth)
