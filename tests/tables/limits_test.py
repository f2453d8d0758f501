"""Holds each GPU's limits, and each compiler's default architectures, to what the tools say of them."""

import os
import re
import tempfile
import unittest
from pathlib import Path

import tools

# It is nvcc's front end that holds a kernel to this one, and not ptxas.
OLD_PARAMETER_LIMIT = 4096
# For a number of bytes, in the order in which the probe prints the limits.
PTX_OF_SIZE = {
    "shared memory": ".visible .entry stage() {{ .shared .b8 tile[{}]; st.volatile.shared.u8 [tile], 1; }}",
    "constant memory": ".visible .const .b8 table[{}];",
    "parameters": ".visible .entry take(.param .b8 bytes[{}]) {{}}",
}


def limits_in_table(command):
    """By the name of each of the command's architectures."""
    fields = (word.split(":") for word in tools.run([os.environ["PROBE"], *command]).stdout.split()[1:])
    return {name: dict(zip(PTX_OF_SIZE, map(int, limits))) for name, *limits in fields}


def assembles(toolkit, gpu, text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "large.ptx").write_text(tools.ptx_header(toolkit, gpu) + text)
        return tools.run([toolkit / "ptxas", f"-arch={gpu}", "large.ptx"], folder=folder).returncode == 0


class Limits(unittest.TestCase):
    def test_nvidia_limits(self):
        for toolkit in tools.toolkits():
            for gpu in tools.nvidia_gpus(toolkit):
                limits = limits_in_table([toolkit / "nvcc", f"-arch={gpu}"])[gpu]
                with self.subTest(toolkit=toolkit, gpu=gpu):
                    at_limits = "\n".join(PTX_OF_SIZE[what].format(limit) for what, limit in limits.items())
                    self.assertTrue(assembles(toolkit, gpu, at_limits))
                    if limits["parameters"] == OLD_PARAMETER_LIMIT:
                        del limits["parameters"]
                    for what, limit in limits.items():
                        self.assertFalse(assembles(toolkit, gpu, PTX_OF_SIZE[what].format(limit + 1)), what)

    def test_parameters_on_older_gpus(self):
        for toolkit in tools.toolkits():
            gpus = [gpu for gpu, limits in limits_in_table([toolkit / "nvcc", "-arch=all"]).items()
                    if limits["parameters"] == OLD_PARAMETER_LIMIT]
            for gpu in gpus[:1] + gpus[-1:]:
                with self.subTest(toolkit=toolkit, gpu=gpu), tempfile.TemporaryDirectory() as folder:
                    Path(folder, "a.cu").write_text("struct Big { char bytes[5000]; }; __global__ void take(Big) {}")
                    done = tools.run([toolkit / "nvcc", f"-arch={gpu}", "-ptx", "a.cu"], folder=folder)
                    self.assertIn(f"max {OLD_PARAMETER_LIMIT} bytes", done.stderr)

    def test_amd_shared_memory(self):
        kernel = ("__attribute__((global)) void stage(int *p) {"
                  "__attribute__((shared)) volatile int tile[200000]; tile[*p] = 1; }")
        # clang has no HIP for the GPUs before gfx700.
        for gpu in (gpu for gpu in tools.amd_gpus() if int(gpu[3:], 16) >= 0x700):
            with self.subTest(gpu=gpu):
                errors = tools.run([*tools.BARE_HIP, f"--offload-arch={gpu}", "-S", "-o", "-", "-"], kernel).stderr
                self.assertEqual(limits_in_table(["hipcc", f"--offload-arch={gpu}"])[gpu]["shared memory"],
                                 int(re.search(r"exceeds limit \((\d+)\)", errors)[1]))


class Defaults(unittest.TestCase):
    def test_nvcc_compiles_for_the_same_architectures(self):
        for toolkit in tools.toolkits():
            for flags in ("", "-arch=all", "-arch=all-major", "-arch=sm_90a", "-arch=compute_90a",
                          "-arch=sm_90a -cubin", "-arch=compute_90a -code=sm_90a",
                          "-gencode arch=compute_90a,code=sm_90a",
                          "-arch=sm_75 -arch=sm_80", "-arch=sm_80 -gencode arch=compute_90,code=sm_90"):
                with self.subTest(toolkit=toolkit, flags=flags):
                    command = [toolkit / "nvcc", *flags.split(), *([] if "-cubin" in flags else ["-c"])]
                    steps = tools.run([*command, "--dryrun", "a.cu"]).stderr
                    self.assertEqual(set(limits_in_table(command)),
                                     {f"sm_{name}" for name in re.findall(r"cicc.* -arch compute_(\w+)", steps)})

    def test_clang_has_the_same_defaults(self):
        for language in ("cuda", "hip"):
            with self.subTest(language=language):
                command = [tools.CLANG, "-x", language, "-nogpulib", "-nogpuinc", "--offload-device-only"]
                steps = tools.run([*command, "-###", "-S", "-"]).stderr
                self.assertEqual(set(limits_in_table(command)), set(re.findall(r'"-target-cpu" "(\w+)"', steps)))


if __name__ == "__main__":
    tools.require("nvcc", tools.CLANG)
    unittest.main()
