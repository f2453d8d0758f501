"""How the time of a check grows with a program's size. Every program ends in one fault, which must be found."""

import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from measuring import Failure, number, print_heading, print_row, run, seconds

BOTH = "__host__ __device__"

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
    yield f"{BOTH} int entry(int x) {{ return far_end(x); }}"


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


SHAPES: dict[str, tuple[Shape, int]] = {
    "Functions": (functions, 2000),
    "Call depth": (depth, 2000),
    "Instantiations": (instantiations, 1000),
    "Diamonds": (diamonds, 1000),
    "Recursion": (recursion, 2000),
    "Pointers": (pointers, 1000),
    "Pointers through calls": (pointer_depth, 1000),
    "Members and dispatchers": (members, 1000),
}


def report(command: Sequence[str], xspaced: str, runs: int, scale: float) -> None:
    def check(shape: Shape, count: int, attempt: int) -> float:
        file = folder / "program.cu"
        file.write_text("\n".join([
            "int only_on_host(int);",
            f"{BOTH} int far_end(int x) {{ return only_on_host(x + {attempt}); }}",
            *shape(count),
            "__global__ void kernel(int *x) { *x = entry(*x); }\n"]))

        def find_the_fault() -> None:
            if "only_on_host" not in run([xspaced, "check", str(file), "--", *command], folder, statuses=(1,)):
                raise Failure(f"the fault was not found in {shape.__name__} of size {count}")

        return 1000 * seconds(find_the_fault)

    def milliseconds(shape: Shape, count: int) -> float:
        return statistics.median(check(shape, count, attempt) for attempt in range(runs))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        check(functions, 1, 0)  # Fills the cache.
        fixed = milliseconds(functions, 0)
        print(f"Medians of {runs} runs. Growth leaves out the {number(fixed)} ms that a program of size 0 takes.\n")
        print_heading("Shape", "Size", "ms", "Ten times the size, ms", "Growth")
        for label, (shape, size) in SHAPES.items():
            count = max(1, round(size * scale))
            small, large = milliseconds(shape, count), milliseconds(shape, 10 * count)
            growth = f"**{(large - fixed) / (small - fixed):.1f}**" if small > 1.1 * fixed else "too quick to tell"
            print_row(label, f"{count:,}", number(small), number(large), growth)
