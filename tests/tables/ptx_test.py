"""Asks ptxas about every row of the table of PTX instructions, for every GPU that it knows."""

import re
import tempfile
import unittest
from pathlib import Path

import tools

STATEMENTS = [line for line in Path(__file__).with_name("statements.ptx").read_text().splitlines()
              if not line.startswith("//")]
REGISTERS = ".reg .b32 r; .reg .b64 l; .reg .b16 h; .reg .b8 b; .reg .f32 f; .reg .f64 d; .reg .pred p;"


def refused_by(toolkit, gpu):
    """ptxas names the line of each statement that it refuses, so one run answers for all."""
    head = tools.ptx_header(toolkit, gpu) + f".entry kernel() {{ {REGISTERS}\n.reg .b128 q;\n"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "all.ptx").write_text(head + "\n".join(STATEMENTS) + "\n}\n")
        errors = tools.run([toolkit / "ptxas", f"-arch={gpu}", "all.ptx"], folder=folder).stderr
    assert not re.search(r"line \d+; fatal", errors), errors
    positions = {int(line) - head.count("\n") - 1 for line in re.findall(r"line (\d+); error", errors)}
    return {STATEMENTS[position] for position in positions if position >= 0}


def ask_table(gpus):
    return tools.ask_table(["nvcc"], lambda gpu: f"-gencode=arch=compute{gpu[2:]},code={gpu}", gpus, STATEMENTS)


class PtxTable(unittest.TestCase):
    def test_every_row_has_a_statement(self):
        row_count, rows, _ = ask_table(["sm_80"])
        self.assertEqual(set(range(row_count)) - set(rows.values()), set())

    def test_the_table_refuses_what_ptxas_does(self):
        unknown = set(STATEMENTS)
        for toolkit in tools.toolkits():
            gpus = tools.nvidia_gpus(toolkit)
            _, _, support = ask_table(gpus)
            refused = {gpu: refused_by(toolkit, gpu) for gpu in gpus}
            # What every GPU refuses is newer than the toolkit, or older than its GPUs.
            foreign = set.intersection(*refused.values())
            unknown &= foreign
            for gpu in gpus:
                with self.subTest(toolkit=toolkit, gpu=gpu):
                    expected = {line for line in STATEMENTS if support[line, gpu] != tools.SUPPORTED}
                    self.assertEqual(expected - foreign, refused[gpu] - foreign)
        # Only a statement that is malformed, or gone from every GPU here, is refused throughout.
        _, _, support = ask_table(["sm_50"])
        self.assertEqual({line for line in unknown if support[line, "sm_50"] != tools.SUPPORTED}, set())


if __name__ == "__main__":
    tools.require("nvcc")
    unittest.main()
