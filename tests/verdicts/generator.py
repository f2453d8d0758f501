"""Makes small programs around one call, each with its own mix of what decides a compiler's verdict on it."""

from __future__ import annotations

import random
from dataclasses import dataclass

from cases import Program

COMMANDS = {
    "nvcc": ("nvcc",),
    "hip": ("hipcc", "--offload-arch=gfx90a"),
    "clang-cuda": ("clang++", "-x", "cuda", "--cuda-gpu-arch=sm_80"),
}
STANDARDS = ("c++14", "c++17", "c++17", "c++20", "c++20")
SPECIFIERS = {"plain": "", "host": "__host__ ", "device": "__device__ ", "both": "__host__ __device__ ",
              "kernel": "__global__ "}
BOTH = SPECIFIERS["both"]


@dataclass(frozen=True)
class Call:
    """In `members` and `outside`, @ stands for the callee's specifiers. In `statement`, $ is the type `Thing`."""

    statement: str
    members: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()
    literal: bool = True  # may stand in a constexpr function


CALLEE = "@int callee(int n) { return n + 1; }"
CALLS = {
    "plain": Call("*p = callee(typename $::Int(*p));", outside=(CALLEE,)),
    "function-template": Call("*p = callee($::one + *p);", ("static constexpr int one = 1;",),
                              ("template <class N> @N callee(N n) { return n + 1; }",)),
    "argument-lookup": Call("*p = callee(${*p});", outside=("@int callee(Thing thing) { return thing.n; }",)),
    "member": Call("*p = ${*p}.get();", ("@int get() const { return n; }",)),
    "static-member": Call("*p = $::next(*p);", ("static @int next(int m) { return m + 1; }",)),
    "operator": Call("*p = ${*p} + 1;", ("@int operator+(int m) const { return n + m; }",)),
    "subscript": Call("*p = ${*p}[1];", ("@int operator[](int m) const { return n + m; }",)),
    "functor": Call("*p = ${*p}(1);", ("@int operator()(int m) const { return n + m; }",)),
    "conversion": Call("*p = ${*p};", ("@operator int() const { return n; }",)),
    "constructor": Call("$ thing(*p); *p = thing.n;", ("@Thing(int m) : n(m) {}",), literal=False),
    "temporary": Call("*p = $(*p).n;", ("@Thing(int m) : n(m) {}",), literal=False),
    "copy": Call("$ thing(*p); $ copy = thing; *p = copy.n;",
                 (BOTH + "Thing(int m) : n(m) {}", "@Thing(const Thing &other) : n(other.n + 1) {}"), literal=False),
    "destructor": Call("$ thing{*p}; *p = thing.n;", ("@~Thing() { n = 0; }",), literal=False),
    "member-destructor": Call("Holder<$> holder{{*p}}; *p = holder.thing.n;", ("@~Thing() { n = 0; }",),
                              ("template <class U> struct Holder { U thing; };",), literal=False),
    "base-constructor": Call("Derived<$> derived; *p = derived.n;", ("@Thing() : n(1) {}",),
                             ("template <class U> struct Derived : U {};",), literal=False),
    "range-for": Call("for (int m : ${*p}) *p += m;", ("@const int *begin() const { return &n; }",
                                                       BOTH + "const int *end() const { return &n + 1; }")),
    "default-argument": Call("*p = defaulted(${*p});", outside=(
        CALLEE, BOTH + "inline int defaulted(Thing thing, int m = callee(1)) { return thing.n + m; }")),
    "member-initialiser": Call("Started<$> started; *p = started.m;", outside=(
        CALLEE, "template <class U> struct Started { int m = callee(sizeof(U)); };"), literal=False),
    "unevaluated": Call("*p = sizeof(${*p}.get());", ("@int get() const { return n; }",)),
}


@dataclass(frozen=True)
class Recipe:
    dialect: str
    call: str
    callee: str
    callee_constexpr: bool
    caller: str
    linkage: str       # of the caller: "", "inline ", "static " or "constexpr "
    depth: int         # templates from the user down to the call, the caller included
    dependent: bool    # whether the call depends on the caller's template parameter
    closure: str | None  # the space of a lambda around the call
    launched: bool     # whether that lambda goes to a kernel, or is called in place
    users: tuple[str, ...]
    unchecked: bool    # nv_exec_check_disable on the caller
    flags: tuple[str, ...]


def choose(seed: int, index: int) -> Recipe:
    """The same seed and index always give the same recipe, whatever the number of programs."""
    dice = random.Random(f"{seed}/{index}")

    def chance(probability: float) -> bool:
        return dice.random() < probability

    dialect = dice.choice(["nvcc", "nvcc", "nvcc", "hip", "clang-cuda"])
    call = dice.choice(list(CALLS))
    caller = dice.choice(["plain", "host", "device", "device", "both", "both", "both", "kernel", "kernel"])
    on_host = caller in ("plain", "host")
    closure = dice.choice(["plain", "plain", "device", "both"]) if chance(0.3) else None
    linkages = ["", "static "] if caller == "kernel" else ["", "", "inline ", "static "]
    if caller != "kernel" and CALLS[call].literal and not closure:
        linkages.append("constexpr ")
    sides = ["host"] if on_host or caller == "kernel" else ["device"] if caller == "device" else ["host", "device"]
    depth = dice.choice([0, 0, 0, 1, 1, 2, 3])
    flags = []
    if dialect == "nvcc":
        flags += ["--extended-lambda"] if chance(0.9 if closure else 0.2) else []
        flags += ["--expt-relaxed-constexpr"] if chance(0.3) else []
        flags += ["-Werror", "cross-execution-space-call"] if chance(0.1) else []
    flags.append(f"-std={dice.choice(STANDARDS if dialect == 'nvcc' else (*STANDARDS, 'c++23'))}")
    callee = dice.choice(["plain", "plain", "host", "device", "device", "both"])
    return Recipe(dialect=dialect, call=call, callee=callee,
                  callee_constexpr="destructor" not in call and chance(0.25), caller=caller,
                  linkage=dice.choice(linkages), depth=depth, dependent=depth > 0 and chance(0.7), closure=closure,
                  launched=bool(closure) and on_host and chance(0.7),
                  users=tuple(side for side in sides if chance(0.7)),
                  unchecked=dialect == "nvcc" and caller == "both" and chance(0.1), flags=tuple(flags))


def callee_lines(recipe: Recipe) -> list[str]:
    call = CALLS[recipe.call]
    specifiers = SPECIFIERS[recipe.callee] + ("constexpr " if recipe.callee_constexpr else "")
    lines = ["struct Thing {", "  using Int = int;", "  int n;", *(f"  {member}" for member in call.members), "};"]
    return [line.replace("@", specifiers) for line in (*lines, *call.outside)]


def caller_lines(recipe: Recipe) -> list[str]:
    statement = CALLS[recipe.call].statement.replace("$", "T" if recipe.dependent else "Thing")
    # The test keeps a constexpr caller valid, whatever it calls.
    body = ["if (*p > 0) {", f"  {statement}", "}"]
    if recipe.closure:
        body = [f"auto closure = [=] {SPECIFIERS[recipe.closure]}() {{", *(f"  {line}" for line in body), "};",
                "apply<<<1, 1>>>(closure);" if recipe.launched else "closure();"]
    return [*(["template <class F> __global__ void apply(F f) { f(); }"] if recipe.launched else []),
            *(["#pragma nv_exec_check_disable"] if recipe.unchecked else []),
            *(["template <class T>"] if recipe.depth else []),
            f"{recipe.linkage}{SPECIFIERS[recipe.caller]}void caller(int *p) {{", *(f"  {line}" for line in body), "}"]


def user_lines(recipe: Recipe) -> list[str]:
    lines = []
    name, launch = "caller", "<<<1, 1>>>" if recipe.caller == "kernel" else ""
    space = "" if launch else SPECIFIERS[recipe.caller]
    for level in range(1, recipe.depth):
        lines.append(f"template <class T> {space}void level{level}(int *p) {{ {name}<T>{launch}(p); }}")
        name, launch = f"level{level}", ""
    use = f"{name}{'<Thing>' if recipe.depth else ''}{launch}(p);"
    heads = {"host": "void from_host", "device": "__global__ void from_device"}
    return lines + [f"{heads[side]}(int *p) {{ {use} }}" for side in recipe.users]


def unwritten_call_lines(recipe: Recipe) -> frozenset[int]:
    """Where the object is declared whose destructor or base constructor is the program's call, if it is one."""
    if recipe.call not in ("destructor", "member-destructor", "base-constructor"):
        return frozenset()
    ending = CALLS[recipe.call].statement.rpartition("$")[2]
    return frozenset(number for number, line in enumerate(write(recipe).text.splitlines(), 1) if line.endswith(ending))


def write(recipe: Recipe) -> Program:
    lines = ["#include <hip/hip_runtime.h>"] if recipe.dialect == "hip" else []
    lines += callee_lines(recipe) + caller_lines(recipe) + user_lines(recipe)
    return Program("\n".join(lines) + "\n", COMMANDS[recipe.dialect] + recipe.flags)
