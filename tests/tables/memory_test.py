"""Holds the letters of the table of memory to the parameter lists in the libraries' real headers.

The headers are looked for in nvcc's toolkit, in the system's folders, and in those that XSPACED_TEST_HEADERS lists."""

import functools
import os
import re
import unittest
from collections import namedtuple

import tools

NVIDIA = "cuda_runtime.h cuda.h cublas_v2.h cublasLt.h curand.h cufftXt.h cusparse.h nccl.h".split()
AMD = "hip/hip_runtime_api.h hiprand/hiprand.h hipsparse/hipsparse.h".split()
# Neither Debian 12 nor conda-forge has these.
AMD_IF_PRESENT = "hipblas/hipblas.h hipblaslt/hipblaslt.h hipfft/hipfft.h rccl/rccl.h".split()

HANDLE = r".*(Handle|Generator|Desc)_t \w+"
OPAQUE = r".*((Handle|Generator|Desc|Descr|Layout|Info|[sS]tream|[cC]omm|Pool)_t|CUstream|hipfftHandle) \w+"
ADDRESS = r".*(\*|\[|[dD]eviceptr(_t)? ).*"
ADDRESS_OF_ADDRESS = r".*(\* ?\*|[dD]eviceptr(_t)? ?\*).*"
SCALAR = r".*\* ?(alpha|beta|result|c|s|param)"
POINTER_ARRAY = r".*\* ?(const )?\w+\[\]"
HOST_ARRAY = r".*\b(hostPtr|srcHost|dstHost)"
# What the declaration of a parameter with each letter must look like.
PARAMETER_WITH = {
    "b": HANDLE,
    "B": r".*(Handle|Generator|Desc)_t ?\* ?\w+",
    "C": r".*Generator_t ?\* ?\w+",
    "m": r".*PointerMode_t \w+",
    "a": SCALAR,
    "c": r".*\* ?result",
    "g": r".*\* ?output\w+",
    "d": rf"(?!{SCALAR}$|{HOST_ARRAY}$|.*(Size|[dD]escr)\w*$|{POINTER_ARRAY}$){ADDRESS}",
    "e": POINTER_ARRAY,
    "D": rf"(?!{HOST_ARRAY}$){ADDRESS}",
    "k": r".*MemcpyKind \w+",
    "K": r"(const )?void ?\* ?(f|func|function_address)",
    "L": r"(CUfunction|hipFunction_t) f",
    "A": r"void ?\*\* ?(args|kernelParams)",
    "N": r".*(Function|Kernel)_t ?\* ?\w+",
    "p": r".*Pool_t \w+",
    "w": rf"(?!const ){ADDRESS}",
    **dict.fromkeys("GMPS", ADDRESS_OF_ADDRESS),
    **dict.fromkeys("tsyqRFUX", ADDRESS),
}

Row = namedtuple("Row", "number name is_for_pointers letters")


@functools.cache
def table():
    lines = (line.split("\t") for line in tools.run([os.environ["MEMORY_PROBE"]]).stdout.splitlines())
    return [Row(int(number), name, by_pointers == "1", letters) for number, name, by_pointers, letters in lines]


def declarations_in(compiler, headers, optional_headers=()):
    """Each function's parameters, as they are declared in C. Skips the test if a header is missing."""
    folders = os.environ.get("XSPACED_TEST_HEADERS", "").split(os.pathsep)
    source = "".join(f"#include <{header}>\n" for header in headers)
    source += "".join(f"#if __has_include(<{header}>)\n#include <{header}>\n#endif\n" for header in optional_headers)
    include_flags = [f"-I{folder}" for folder in folders if folder]
    result = tools.run([*compiler, "-E", "-x", "c", *include_flags, "-"], source)
    if result.returncode != 0:
        raise unittest.SkipTest(result.stderr.strip())
    return {name: [" ".join(parameter.split()) for parameter in parameters.split(",")]
            for name, parameters in re.findall(r"\b((?:cu|hip|nccl)\w+)\s*\(([^()]*)\)\s*;", result.stdout)}


@functools.cache
def nvidia_functions():
    # Only nvcc knows where its toolkit is, since the one on PATH may be a wrapper.
    return declarations_in(["nvcc", "-Xcompiler=-P"], NVIDIA)


def is_pointer(parameter):
    return bool(re.search(r"[*\[]", parameter) or re.fullmatch(OPAQUE, parameter))


class MemoryTable(unittest.TestCase):
    def hold_letters_to(self, functions):
        rows = [row for row in table() if row.name in functions]
        self.assertGreater(len(rows), 50)
        for row in rows:
            parameters = [each for each in functions[row.name] if is_pointer(each) or not row.is_for_pointers]
            letters = re.sub(r"(.)\*", lambda last: last[1] * (len(parameters) - last.start()), row.letters)
            with self.subTest(row.name, letters=row.letters, parameters=parameters):
                # Only an overload of C++ has the pool.
                self.assertLessEqual(len(letters.removesuffix("p")), len(parameters))
                for letter, parameter in zip(letters, parameters):
                    if letter != ".":
                        self.assertRegex(parameter, f"^(?:{PARAMETER_WITH[letter]})$")

    def test_nvidias_parameters_fit_their_letters(self):
        self.hold_letters_to(nvidia_functions())

    def test_amds_parameters_fit_their_letters(self):
        self.hold_letters_to(declarations_in(["gcc", "-P", "-D__HIP_PLATFORM_AMD__"], AMD, AMD_IF_PRESENT))

    def test_each_row_of_nvidias_names_a_real_function(self):
        named = {row.number for row in table() if re.fullmatch(r"(cu(?!b::)|nccl)\w+", row.name)}
        real = {row.number for row in table() if row.name in nvidia_functions()}
        self.assertEqual({row.name for row in table() if row.number in named - real},
                         {"cudaLaunchKernelEx", "hipLaunchKernelEx"}, "only this template is not declared in C")

    def test_each_blas_routine_has_a_row(self):
        routines = {name for name, parameters in nvidia_functions().items() if name.startswith("cublas")
                    and any(re.search(r"\b(x|A|AP|Aarray)\b", parameter) for parameter in parameters)}
        missing = {name for name in routines - {row.name for row in table()}
                   if not re.search("GroupedBatched|Uint8gemmBias", name)}
        self.assertEqual(missing, set())


if __name__ == "__main__":
    tools.require("nvcc", "gcc")
    unittest.main()
