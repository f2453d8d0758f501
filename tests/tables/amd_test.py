"""Asks clang about every row of the table of AMD's builtins, with all the builtins that its own list has."""

import re
import unittest
from pathlib import Path

import tools

PREFIX = "__builtin_amdgcn_"
ONE_TYPE = r"(?:[IULSWZNO]|[VE]\d+)*(?:Q[a-z]|[a-z])(?:[*&]\d*|[CDR])*"
MATRIX = re.compile(rf"{PREFIX}(?:mfma|smfmac|wmma|swmmac)_")
# One GPU of each family that has matrix instructions, with the flags for its sizes of wavefront.
MATRIX_BUILDS = [("gfx908",), ("gfx90a",), ("gfx942",), ("gfx950",), ("gfx1100",), ("gfx1151", "-mwavefrontsize64"),
                 ("gfx1200",), ("gfx1201", "-mwavefrontsize64"), ("gfx1250",)]


def argument_counts():
    """Of each builtin that needs a feature of the target."""
    prefix = Path(tools.run([tools.CLANG, "-print-resource-dir"]).stdout.strip()).parents[2]
    listing = (prefix / "include/clang/Basic/BuiltinsAMDGPU.def").read_text()
    return {name: len(re.findall(ONE_TYPE, signature)) - 1
            for name, signature in re.findall(rf'^TARGET_BUILTIN\(({PREFIX}\w+) *, *"(.*?)"', listing, re.MULTILINE)}


class AmdTable(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.arguments = argument_counts()

    def ask_table(self, gpus, flags):
        return tools.ask_table(["hipcc", *flags], lambda gpu: f"--offload-arch={gpu}", gpus, list(self.arguments))

    def generates_code(self, names, gpu, flags):
        kernels = "".join(f"__attribute__((global)) void call{index}(void *out) {{"
                          f"auto result = {name}({', '.join(['{}'] * self.arguments[name])});"
                          "*(decltype(result) *)out = result; }\n" for index, name in enumerate(names))
        return tools.run([*tools.BARE_HIP, f"--offload-arch={gpu}", *flags, "-O0", "-S", "-o", "-", "-"], kernels)

    def test_every_row_has_a_builtin(self):
        row_count, rows, _ = self.ask_table(["gfx90a"], [])
        self.assertEqual(set(range(row_count)) - set(rows.values()), set())

    def test_the_front_end_declares_what_the_table_says(self):
        every = tools.amd_gpus()
        with_both_sizes = [gpu for gpu in every if 0x1000 <= int(gpu[3:], 16) < 0x1250]
        for gpus, flags in ((every, []), (with_both_sizes, ["-mwavefrontsize64"])):
            _, rows, support = self.ask_table(gpus, flags)
            names = [name for name, row in rows.items() if row >= 0]
            questions = "".join(f"#if __has_builtin({name})\n{name}\n#endif\n" for name in names)
            for gpu in gpus:
                with self.subTest(gpu=gpu, flags=flags):
                    declared = tools.run([*tools.BARE_HIP, f"--offload-arch={gpu}", *flags, "-E", "-P", "-"], questions)
                    self.assertEqual({name for name in names if support[name, gpu] != tools.UNDECLARED},
                                     set(declared.stdout.split()))

    def test_the_back_end_selects_what_the_table_says(self):
        for gpu, *flags in MATRIX_BUILDS:
            _, rows, support = self.ask_table([gpu], flags)
            with self.subTest(gpu=gpu, flags=flags):
                supported = [name for name in rows if MATRIX.match(name) and support[name, gpu] == tools.SUPPORTED]
                done = self.generates_code(supported, gpu, flags)
                self.assertTrue(supported and done.returncode == 0, done.stderr)
                # The back end stops at its first failure, so each of these takes a run.
                for name in (name for name in rows if support[name, gpu] == tools.DECLARED):
                    self.assertIn("error in backend", self.generates_code([name], gpu, flags).stderr, name)


if __name__ == "__main__":
    tools.require(tools.CLANG)
    unittest.main()
