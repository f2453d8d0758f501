"""The comparisons must fail when they should, or the other tests here prove nothing."""

import random
import tempfile
import unittest
from pathlib import Path

import compiler
import generator
from cases import read_case
from check_cases import finding_faults, missing_header_faults
from check_generated import disagreement
from check_markers import marker_faults
from mutation import mutate
from product import Finding

NVCC_OUTPUT = """\
program.cu(4): warning #20011-D: calling a __host__ function is not allowed
  error: a quoted source line
          detected during instantiation of "void f<T>()" at line 5
program.cu(3): warning #177-D: function "g" was declared but never referenced
"""


def case_of(*lines):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "case.cu")
        source.write_text("\n".join(["// build: nvcc", "// about: A case.", *lines]))
        return read_case(source)


def answer_of(output):
    return compiler.Answer(compiler.parse(output), output)


class Judging(unittest.TestCase):
    def test_markers_are_hidden_and_lines_kept(self):
        self.assertEqual(case_of("a();  // expect: error some-rule", "b(); // allow").program.text, "\n\na();\nb();")

    def test_a_malformed_marker_is_refused(self):
        for marker in "expect: eror some-rule", "expect: error", "expect: error some-rule, warning", "gap: extra error":
            self.assertRaises(SystemExit, case_of, f"a(); // {marker}")

    def test_a_finding_needs_the_line_severity_and_rule(self):
        case = case_of("a(); // expect: error some-rule", "b(); // allow", "c();")
        for rule, severity, line, faults in [("some-rule", "error", 3, 0), ("some-rule", "error", 4, 0),
                                             ("some-rule", "error", 5, 2), ("some-rule", "warning", 3, 2),
                                             ("other-rule", "error", 3, 2), ("incomplete-analysis", "hint", 3, 2)]:
            self.assertEqual(len(finding_faults(case, [Finding(rule, severity, "", line)])), faults)

    def test_findings_and_markers_pair_one_to_one(self):
        case = case_of("a(); // expect: error rule", "b(); // expect: error rule, error rule", "c(); // allow")
        for lines, faults in [((3, 4, 4), 0), ((5, 4, 4), 0), ((5,), 2), ((5, 5, 5), 4), ((3, 4), 1), ((3, 3, 4, 4), 1),
                              ((3, 4, 4, 5), 1)]:
            self.assertEqual(len(finding_faults(case, [Finding("rule", "error", "", line) for line in lines])), faults)

    def test_a_gap_fails_when_either_side_changes(self):
        missed, extra = case_of("", "f(); // gap: missed warning"), case_of("", "f(); // gap: extra warning rule")
        found, warns, silent = [Finding("rule", "warning", "", 4)], answer_of(NVCC_OUTPUT), answer_of("")
        self.assertFalse(finding_faults(missed, []) + marker_faults(missed, warns))
        self.assertFalse(finding_faults(extra, found) + marker_faults(extra, silent))
        for faults in (finding_faults(missed, found), marker_faults(missed, silent), finding_faults(extra, []),
                       marker_faults(extra, warns)):
            self.assertTrue(faults)

    def test_a_missing_header_must_be_named(self):
        case = case_of("#include <nv/target>")
        self.assertTrue(missing_header_faults(case, [], ["nv/target"]))
        named = Finding("incomplete-analysis", "warning", "'nv/target' not found", 3)
        self.assertFalse(missing_header_faults(case, [named], ["nv/target"]))

    def test_compiler_output_is_read_with_its_notes(self):
        [found] = compiler.parse(NVCC_OUTPUT)
        self.assertEqual((found.severity, found.line, found.lines), ("warning", 4, {4, 5}))

    def test_a_wrong_marker_is_caught(self):
        for marker, right in [("// expect: warning rule", True), ("// expect: error rule", False),
                              ("// expect: hazard rule", False), ("// allow", False), ("", False)]:
            self.assertEqual(not marker_faults(case_of("", f"f(); {marker}"), answer_of(NVCC_OUTPUT)), right, marker)

    def test_agreement_needs_the_verdict_and_the_line(self):
        answer = answer_of(NVCC_OUTPUT)
        self.assertIsNone(disagreement(answer, [Finding("rule", "warning", "", 5)]))
        for findings in [], [Finding("rule", "error", "", 4)], [Finding("rule", "warning", "", 6)]:
            self.assertIsNotNone(disagreement(answer, findings))

    def test_a_fair_line_excuses_the_line_and_not_the_verdict(self):
        answer = answer_of(NVCC_OUTPUT)
        self.assertIsNone(disagreement(answer, [Finding("rule", "warning", "", 6)], frozenset({6})))
        self.assertIsNotNone(disagreement(answer, [Finding("rule", "error", "", 6)], frozenset({6})))

    def test_a_hidden_stage_excuses_further_lines_and_not_all(self):
        answer, here, elsewhere = answer_of(NVCC_OUTPUT), *(Finding("rule", "warning", "", line) for line in (4, 6))
        self.assertIsNone(disagreement(answer, [here, elsewhere], blames_all=False))
        self.assertIsNotNone(disagreement(answer, [elsewhere], blames_all=False))

    def test_a_mutation_changes_code_and_not_comments(self):
        text = "/* __host__ { */\n__device__ S::S() : a{1} { f('a'); /* } */ }"
        mutations = {mutate(text, 0, len(text), random.Random(seed)).text for seed in range(20)}
        self.assertEqual(mutations, {text.replace("__device__", ""), text.replace("{ f", "{ mutation_on_host(); f")})
        self.assertIsNone(mutate("MACRO(f)", 0, 8, random.Random(1)))

    def test_only_an_unwritten_call_has_a_fair_line(self):
        for recipe in (generator.choose(1, index) for index in range(300)):
            is_unwritten = recipe.call in ("destructor", "member-destructor", "base-constructor")
            self.assertEqual(len(generator.unwritten_call_lines(recipe)), int(is_unwritten))

    def test_the_generator_is_repeatable_and_varied(self):
        recipes = [generator.choose(1, index) for index in range(300)]
        self.assertEqual(recipes[7], generator.choose(1, 7))
        self.assertEqual({recipe.call for recipe in recipes}, set(generator.CALLS))


if __name__ == "__main__":
    unittest.main()
