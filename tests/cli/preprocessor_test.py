"""The analysis takes the branches that a real nvcc takes: it sees the same macros, and finds the same headers."""

import json
import re
import shutil
import subprocess
import sys
import unittest

from workspace import Workspace

NVCC = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc") or ""
SKIPPED = 77

MACROS = """
    __clang__ __clang_major__ __llvm__ __CUDA__ __NVPTX__ __CLANG_RDC__ __HIPSTDPAR__
    __GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__ __GNUG__ __VERSION__ __GNUC_STDC_INLINE__ __GNUC_GNU_INLINE__
    __NVCC__ __CUDACC__ __CUDA_ARCH__ __CUDA_ARCH_LIST__ __CUDA_ARCH_SPECIFIC__ __CUDA_ARCH_FEAT_SM90_ALL
    __CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__ __CUDACC_RDC__ __CUDACC_EWP__ __CUDACC_DEBUG__
    __CUDACC_EXTENDED_LAMBDA__ __CUDACC_RELAXED_CONSTEXPR__ CUDA_API_PER_THREAD_DEFAULT_STREAM CUDART_VERSION
    __cplusplus __STRICT_ANSI__ __OPTIMIZE__ __EXCEPTIONS __GXX_RTTI _OPENMP _REENTRANT __LP64__ __linux__
    __cpp_static_assert __cpp_structured_bindings __cpp_static_call_operator __cpp_pack_indexing __cpp_if_constexpr
    __LITTLE_ENDIAN__ __FLOAT_WORD_ORDER__ __SIZEOF_LONG_DOUBLE__ __SIZEOF_INT128__
""".split()

COMMANDS = [
    "",
    "-std=c++20 -O2 -arch=compute_90a -code=sm_90a --extended-lambda --expt-relaxed-constexpr",
    "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_89,code=sm_89 -rdc=true -G --default-stream per-thread "
    "-Xcompiler -fopenmp,-fno-rtti,-fno-exceptions",
]

STRINGIZE = "#define TEXT(...) #__VA_ARGS__\n#define SPELL(...) TEXT(__VA_ARGS__)\n"
PROBE = STRINGIZE + "".join(f'#ifdef {name}\nseen "{name}" SPELL({name})\n#endif\n' for name in MACROS)


def assertions(values: dict[str, str]) -> str:
    """A text that compiles only where the macros have these values."""
    return "".join(f'static_assert(__builtin_strcmp(SPELL({name}), {values[name]}) == 0, "{name}");\n' if name in values
                   else f"#ifdef {name}\n#error {name} is defined\n#endif\n" for name in MACROS)


class Preprocessor(Workspace):
    def preprocess(self, flags: str, name: str) -> list[str]:
        """What nvcc makes of it for the host, and then for each GPU."""
        steps = subprocess.run([NVCC, *flags.split(), "--dryrun", "-c", name], cwd=self.root, capture_output=True,
                               encoding="utf-8", check=True).stderr
        lines = [re.sub(r' -o "[^"]*"', "", line[3:]) for line in steps.splitlines() if " -E " in line]
        host = next(line for line in lines if "-D__CUDA_ARCH__=" not in line)
        devices = [line for line in lines if "-D__CUDA_ARCH__=" in line]
        return [subprocess.run(["sh", "-c", line], cwd=self.root, capture_output=True, encoding="utf-8",
                               check=True).stdout for line in (host, *devices)]

    def errors(self, flags: str, name: str) -> list[str]:
        self.write(".xspaced.json", '{"showCompilerErrors": true}')
        output = self.xspaced(None, "check", "--format", "json", name, "--", NVCC, *flags.split()).stdout
        return [finding["message"] for finding in json.loads(output)["findings"] if finding["rule"] == "compiler-error"]

    def test_macros_are_nvccs_in_the_file_and_in_a_precompiled_header(self):
        for flags in COMMANDS:
            with self.subTest(flags):
                host, *devices = (dict(re.findall(r'^\s*seen "(\w+)"\s*(?:#.*\s*)*(".*")', text, re.M))
                                  for text in self.preprocess(flags, self.write("probe.cu", PROBE)))
                self.assertNotIn("__CUDA_ARCH__", host)
                text = f"{STRINGIZE}#ifndef __CUDA_ARCH__\n{assertions(host)}"
                for device in devices:
                    text += f"#elif __CUDA_ARCH__ == {json.loads(device['__CUDA_ARCH__'])}\n{assertions(device)}"
                text += '#else\nstatic_assert(false, "no such GPU");\n#endif\n'
                self.write("macros.h", text)
                self.write("main.cu", f'#include <vector>\n#include "macros.h"\nint code;\n{text}')
                self.assertEqual(self.errors(flags, "main.cu"), [])

    def test_a_wrong_value_is_noticed(self):
        self.write("main.cu", STRINGIZE + assertions({"__GNUC__": '"4"'}))
        self.assertTrue(any("__GNUC__" in message for message in self.errors("", "main.cu")))

    def test_the_toolkit_comes_after_include_folders_and_before_system_ones(self):
        self.write("own/cuda_fp16.h", "struct Own;\n")
        self.write("main.cu", "#include <cuda_fp16.h>\nOwn *own;\n")
        for flags, is_own in ("-I own", True), ("-isystem own", False):
            with self.subTest(flags):
                self.assertEqual("struct Own" in self.preprocess(flags, "main.cu")[0], is_own)
                self.assertEqual(self.errors(flags, "main.cu") == [], is_own)


if __name__ == "__main__":
    if not NVCC:
        sys.exit(SKIPPED)
    unittest.main()
