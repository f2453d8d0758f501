"""`check HEADER`, which is what a hook before a commit runs."""

import json
import unittest

from workspace import CLEAN, ERROR, RULE, Workspace

KERNEL = '#include "h.cuh"\n__global__ void k(int *p) { *p = f(1); }\n'
TEMPLATE = "template <class T> __device__ int f(T v) { return seed(v); }\n"


class Headers(Workspace):
    def places(self, status, *arguments):
        return [(finding["path"], finding["line"]) for finding in self.check_json(status, *arguments)["findings"]
                if finding["severity"] in ("error", "warning")]

    def test_a_function_that_lost_its_specifier_fails_its_callers(self):
        self.write("h.cuh", "inline int f(int v) { return v; }\n")
        for compiler in ("nvcc", "clang++ -x cuda", "hipcc -x hip"):
            self.write_database({self.write("a.cu", KERNEL): compiler})
            self.assertEqual(self.places(1, "h.cuh"), [("a.cu", 2)])

    def test_also_where_the_header_has_an_entry_of_its_own(self):
        self.write("h.cuh", "inline int f(int v) { return v; }\n")
        self.write_database({"h.cuh": "nvcc -x cu", self.write("a.cu", KERNEL): "nvcc"})
        self.assertIn("1 error in 2 files", self.check(1, "h.cuh").stderr)

    def test_also_where_a_long_path_leaves_no_note_in_the_header(self):
        self.write("h.cuh", "int f(int v);\n")
        self.write("a.cu", '#include "h.cuh"\n__device__ int c() { return f(1); }\n__device__ int b() { return c(); }\n'
                           "__device__ int a() { return b(); }\n__global__ void k(int *p) { *p = a(); }\n")
        self.write_database({"a.cu": "nvcc"})
        self.assertEqual(self.places(1, "h.cuh"), [("a.cu", 2)])

    def test_a_macro_answers_for_the_code_that_it_changes(self):
        self.write("h.cuh", "#define SIDES\n#define TRACE 1\n")
        self.write("api.cuh", '#include "h.cuh"\n#define API SIDES inline\nAPI\nint f(int v) { return v; }\n')
        self.write("a.cu", KERNEL.replace("h.cuh", "api.cuh"))
        self.write("b.cu", f'#include "h.cuh"\n#if TRACE\n{ERROR}#endif\n')
        self.write_database({"a.cu": "nvcc", "b.cu": "nvcc"})
        self.assertEqual(self.places(1, "h.cuh"), [("a.cu", 2), ("b.cu", 4)])

    def test_a_macro_that_has_become_empty_answers_for_the_declaration_after_it(self):
        self.write("h.cuh", "#define SIDES\n")
        self.write("api.cuh", '#include "h.cuh"\nSIDES\ninline int f(int v) { return v; }\nSIDES int total;\n')
        self.write("a.cu", KERNEL.replace("h.cuh", "api.cuh") + "__global__ void count() { total++; }\n")
        self.write_database({"a.cu": "nvcc"})
        self.assertEqual(self.places(1, "h.cuh"), [("a.cu", 2), ("a.cu", 3)])

    def test_a_constant_answers_for_the_code_that_it_chooses(self):
        self.write("h.cuh", "constexpr bool logs = true;\n")
        self.write("a.cu", '#include "h.cuh"\nvoid note();\n'
                           "template <bool Logs> __device__ void step() { if constexpr (Logs) note(); }\n"
                           "__global__ void k() { step<logs>(); }\n")
        self.write_database({"a.cu": "nvcc"})
        self.assertEqual(self.places(1, "h.cuh"), [("a.cu", 3)])

    def test_every_includer_counts_with_or_without_a_database(self):
        self.write("include/h.cuh", "int seed(int);\n" + TEMPLATE)
        self.write("include/near.cu", '#include "h.cuh"\n')
        self.write("include/all.cuh", '#include "h.cuh"\n')
        self.write("apps/one/src/far.cu", KERNEL.replace("h.cuh", "all.cuh"))
        self.assertEqual(self.places(1, "include/h.cuh"), [("include/h.cuh", 2)])
        self.write_database({"include/near.cu": "nvcc", "apps/one/src/far.cu": "nvcc -Iinclude"})
        self.assertEqual(self.places(1, "include/h.cuh"), [("include/h.cuh", 2)])

    def test_so_does_every_architecture_and_build(self):
        self.write("h.cuh", f"#if FALLBACK\n{ERROR}#endif\n")
        self.write("a.cu", '#define FALLBACK 1\n#if __CUDA_ARCH__ == 750\n#include "h.cuh"\n#endif\n')
        self.write_database({"a.cu": "nvcc -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90"})
        self.assertEqual(self.places(1, "h.cuh"), [("h.cuh", 3)])
        self.write_database({self.write("b.cu", '#include "h.cuh"\n'): "nvcc"}, "plain")
        self.assertEqual(self.places(1, "-p", "plain", "-p", "build", "h.cuh"), [("h.cuh", 3)])

    def test_a_header_may_be_named_by_a_macro_or_a_flag(self):
        self.write("h.cuh", "inline int f(int v) { return v; }\n")
        self.write("deep/outer.cuh", '#include "../h.cuh"\n')
        quote = "#define TEXT(name) #name\n#define QUOTE(name) TEXT(name)\n#define JOIN(a, b) a##b\n"
        for line, flags in (("#include NAME", '-DNAME="h.cuh"'), ("#include QUOTE(deep/NAME.cuh)", "-DNAME=outer"),
                            ("#include QUOTE(deep/JOIN(out, er).cuh)", ""), ("", "-include h.cuh")):
            self.write_database({self.write("a.cu", quote + KERNEL.replace('#include "h.cuh"', line)): f"nvcc {flags}"})
            self.assertEqual(self.places(1, "h.cuh"), [("a.cu", 5)])

    def test_a_macro_that_names_another_header_makes_no_includer(self):
        self.write("h.cuh", "__device__ inline int f(int v) { return v; }\n")
        other = "#define STANDARD(name) <name>\n#include STANDARD(cstddef)\n"
        self.write_database({self.write("a.cu", KERNEL): "nvcc", self.write("b.cu", other): "nvcc"})
        self.assertIn("in 2 files", self.check(0, "h.cuh").stderr)

    def test_an_includers_own_faults_are_counted_but_not_shown(self):
        self.write("h.cuh", "__device__ inline int f(int v) { return v; }\n")
        self.write_database({self.write("a.cu", KERNEL + ERROR): "nvcc", self.write("b.cu", ERROR): "nvcc"})
        result = self.check(0, "h.cuh")
        self.assertIn("have 1 other finding:", result.stderr)
        self.assertIn("no findings in 2 files", result.stderr)
        self.assertEqual(self.places(1, "h.cuh", "a.cu"), [("a.cu", 4)])

    def test_nor_are_they_dropped_from_a_baseline(self):
        self.write("h.cuh", "__device__ inline int f(int v) { return v; }\n")
        self.write_database({self.write("a.cu", KERNEL + ERROR): "nvcc"})
        self.check(0, "--write-baseline", "known.jsonl")
        self.check(0, "--write-baseline", "known.jsonl", "h.cuh")
        self.check(0, "--baseline", "known.jsonl")

    def test_an_includer_that_cannot_be_analysed_fails_the_header(self):
        self.write("h.cuh", "__device__ inline int f(int v) { return v; }\n")
        self.write("b.cu", KERNEL + "#include <absent.h>\n")
        self.write_database({self.write("a.cu", KERNEL): "nvcc", "b.cu": "nvcc"})
        self.check(2, "h.cuh")

    def test_a_header_that_no_source_reads_stands_alone(self):
        self.write("h.cuh", ERROR)
        self.write_database({self.write("a.cu", f'#if 0\n#include "h.cuh"\n#endif\n{CLEAN}'): "nvcc"})
        self.assertEqual(self.places(1, "h.cuh"), [("h.cuh", 2)])

    def test_the_link_counts(self):
        self.write("h.cuh", "__device__ int f(int v) { return v; }\n")
        self.write("a.cu", KERNEL)
        self.write("b.cu", '#include "h.cuh"\n')
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.root), "file": name, "command": f"nvcc -dc {name} -o app.p/{name}.o"}
            for name in ("a.cu", "b.cu")]))
        self.assertIn("[duplicate-device-definition]", self.check(1, "h.cuh").stdout)

    def test_an_ignore_comment_is_unused_only_if_no_includer_needs_it(self):
        self.write("h.cuh", "int seed(int);\n" + TEMPLATE.replace("\n", f" // xspaced: ignore {RULE}\n"))
        self.write("api.cuh", f"__device__ int one(); // xspaced: ignore {RULE}\n")
        self.write_database({self.write("a.cu", '#include "h.cuh"\n#include "api.cuh"\n'): "nvcc",
                             self.write("b.cu", KERNEL): "nvcc"})
        findings = self.check_json(0, "h.cuh", "api.cuh")["findings"]
        self.assertEqual([finding["path"] for finding in findings if finding["rule"] == "unused-ignore"], ["api.cuh"])


unittest.main()
