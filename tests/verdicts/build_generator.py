"""Makes programs of two sources and a header, for several architectures, around one symbol and one statement."""

from __future__ import annotations

import random

from builds import Build, File

ARCHITECTURES = [(75,), (80,), (75, 80), (75, 90), (80, 90), (75, 80, 90)]
GUARDS = ["1", "1", "__CUDA_ARCH__ >= 800", "defined(__CUDA_ARCH__) && __CUDA_ARCH__ < AMPERE", "__CUDA_ARCH__ == 900",
          "defined(HAS_CLUSTERS)"]
STATEMENTS = [
    "*p += 1;",
    "*p += 2;",
    "*p = __reduce_add_sync(~0u, *p);",
    "atomicAdd(reinterpret_cast<float2 *>(p), float2{1, 2});",
    'asm volatile("cp.async.wait_all;");',
    'asm volatile("fence.proxy.async;");',
    "*p = on_host(*p);",
    "__shared__ int tile[12288]; tile[threadIdx.x] = *p; __syncthreads(); *p = tile[p[1]];",
    "__shared__ int tile[12289]; tile[threadIdx.x] = *p; __syncthreads(); *p = tile[p[1]];",
]
HEADER = "#define AMPERE 800\n#if __CUDA_ARCH__ >= 900\n#define HAS_CLUSTERS\n#endif\nint on_host(int);\n"


def guarded(dice: random.Random, statement: str) -> str:
    return f"#if {dice.choice(GUARDS)}\n  {statement}\n#endif\n"


def symbol_texts(dice: random.Random, home: str) -> tuple[str, str, str]:
    """Its declaration, its definition and a use. A definition that does not see the declaration may lack specifiers."""
    has_specifiers = home != "plain" and (home != "other" or dice.random() < 0.7)
    linkage = dice.choice(["", "", "inline ", "static "]) if home == "header" else ""
    if dice.random() < 0.35:
        space = dice.choice(["__device__ ", "__constant__ "])
        return f"extern {space}int symbol;\n", f"{linkage}{space * has_specifiers}int symbol = 3;\n", "*p += symbol;"
    space = dice.choice(["__device__ ", "__host__ __device__ "])
    return (f"{space}int symbol(int);\n", f"{linkage}{space * has_specifiers}int symbol(int n) {{ return n + 1; }}\n",
            "*p += symbol(*p);")


def generate(seed: int, index: int) -> Build:
    """The same seed and index always give the same program. Some file always defines the symbol, since a library that
    is not in the database could."""
    dice = random.Random(f"builds/{seed}/{index}")
    targets = [word for number in dice.choice(ARCHITECTURES)
               for word in ("-gencode", f"arch=compute_{number},code=sm_{number}")]
    nvcc = ("nvcc", "-std=c++17", *targets, *(["-rdc=true"] if dice.random() < 0.6 else []))
    home = dice.choice(["main", "other", "other", "plain", "header", "header", "both"])
    declaration, definition, use = symbol_texts(dice, home)
    main = '#include "common.cuh"\n' + {"main": definition, "both": definition, "header": ""}.get(home, declaration)
    main += f"__device__ void step(int *p) {{\n{guarded(dice, use)}}}\n"
    main += "__global__ void kernel(int *p) {\n" + ("  step(p);\n" if dice.random() < 0.8 else "")
    main += guarded(dice, dice.choice(STATEMENTS) if dice.random() < 0.6 else STATEMENTS[0]) + "}\n"
    other = (File("other.cpp", definition, ("g++", "-std=c++17")) if home == "plain" else
             File("other.cu", '#include "common.cuh"\n' + definition * (home in ("other", "both")), nvcc))
    return File("common.cuh", HEADER + definition * (home == "header")), File("main.cu", main, nvcc), other
