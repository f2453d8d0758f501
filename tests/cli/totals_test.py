"""What `check` says that it has checked, and what it could not."""

import unittest

from workspace import RULE, Workspace

REMARK = "host-call-in-uninstantiated-template"
HEADER = """#pragma once
inline int stride() { return 4; }
template <int Lanes> __global__ void spread(int *out) { out[Lanes] = stride(); }
template <class T> __device__ T twice(T value) { return value + value; }
static __global__ void clear(int *out) { *out = 0; }
"""


def uninstantiated(output):
    return [(each["name"], each["path"], each["line"], each["kernel"]) for each in output["summary"]["uninstantiated"]]


class TotalsTest(Workspace):
    def setUp(self):
        super().setUp()
        self.write("kernels.cuh", HEADER)
        self.write("a.cu", '#include "kernels.cuh"\n')
        self.write("b.cu", '#include "kernels.cuh"\n__global__ void double_it(int *out) { *out = twice(*out); }\n')
        self.write_database({"a.cu": "nvcc", "b.cu": "nvcc"})

    def test_a_template_counts_as_checked_if_any_file_instantiates_it(self):
        output = self.check_json(0)
        self.assertEqual(uninstantiated(output), [("spread", "kernels.cuh", 3, True)])
        self.assertEqual(output["summary"]["kernels"], 2)
        self.assertEqual([(each["rule"], each["severity"]) for each in output["findings"]], [(REMARK, "information")])
        self.assertIn("checked 2 kernels, but not 1 template that nothing instantiates: 'spread'\n",
                      self.check(0).stderr)

    def test_some_files_do_not_answer_for_the_templates_of_their_headers(self):
        self.assertEqual(uninstantiated(self.check_json(0, "a.cu")), [])
        self.assertEqual(uninstantiated(self.check_json(0, "kernels.cuh")), [("spread", "kernels.cuh", 3, True)])

    def test_another_files_error_replaces_the_remark(self):
        self.write("b.cu", '#include "kernels.cuh"\nvoid run(int *out) { spread<2><<<1, 1>>>(out); }\n')
        self.assertEqual([each["rule"] for each in self.check_json(1)["findings"]], [RULE])

    def test_another_architecture_may_instantiate_a_template(self):
        self.write("c.cu", "template <class T> __device__ void slow(T) {}\n__global__ void k() {\n"
                           "#if __CUDA_ARCH__ == 750\nslow(1);\n#endif\n}\n")
        both = ["-gencode", "arch=compute_75,code=sm_75", "-gencode", "arch=compute_90,code=sm_90"]
        self.assertEqual(uninstantiated(self.check_json(0, "c.cu", "--", "nvcc", *both)), [])
        self.assertEqual(uninstantiated(self.check_json(0, "c.cu", "--", "nvcc", "-arch=sm_90")),
                         [("slow", "c.cu", 1, False)])


if __name__ == "__main__":
    unittest.main()
