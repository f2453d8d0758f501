"""Which headers count as a library's."""

import json
import unittest

from workspace import RULE, Workspace

HEADER = """int seed();
template <class T> __device__ int draw(T) { return seed(); }%s
"""
SOURCE = '#include "draw.h"\n__global__ void fill(int *out) { *out = draw(1); }\n'


class Libraries(Workspace):
    def setUp(self):
        super().setUp()
        self.write("project/.git/HEAD", "")
        self.write("project/main.cu", SOURCE)

    def blamed(self, folder, name="project/main.cu", comment=""):
        self.write(f"{folder}/draw.h", HEADER % comment)
        findings = self.check_json(None, name, "--", "nvcc", f"-I{folder}")["findings"]
        return [(finding["path"], finding["line"], finding["rule"]) for finding in findings]

    def test_a_header_of_the_repository_is_the_users(self):
        self.assertEqual(self.blamed("project/include"), [("project/include/draw.h", 2, RULE)])

    def test_a_system_header_may_leave_out_typename_as_nvcc_allows(self):
        self.write("elsewhere/wrap.h", "template <class T> struct Of { using type = T; };\n"
                   "template <class T> __device__ T zero(T) { return Of<T>::type(); }\n")
        self.write("project/main.cu", "#include <wrap.h>\n__global__ void fill(int *out) { *out = zero(1); }\n")
        self.check(0, "project/main.cu", "--", "nvcc", "-isystem", "elsewhere")

    def test_an_instruction_is_judged_behind_the_librarys_own_conditionals(self):
        self.write("elsewhere/copy.h", 'inline __device__ void wait() { asm("cp.async.wait_all;"); }\n'
                   'inline __device__ void commit() { asm("cp.async.commit_group;"); }\n'
                   "inline __device__ void copy() {\n#if __CUDA_ARCH__ >= 800\nwait();\n#endif\n}\n")
        self.write("project/main.cu", '#include "copy.h"\n__global__ void guarded() { copy(); }\n'
                   "__global__ void bare() { commit(); }\n")
        targets = [f"-gencode=arch=compute_{number},code=sm_{number}" for number in (75, 80)]
        findings = self.check_json(None, "project/main.cu", "--", "nvcc", "-Ielsewhere", *targets)["findings"]
        self.assertEqual([(finding["line"], finding["rule"]) for finding in findings], [(3, "unavailable-on-target")])

    def test_a_header_outside_the_repository_is_a_librarys(self):
        self.assertEqual(self.blamed("elsewhere"), [("project/main.cu", 2, RULE)])

    def test_a_home_folder_is_no_project(self):
        self.write("home/unpacked/Makefile", "")
        name = self.write("home/unpacked/src/main.cu", SOURCE)
        for folder, blamed in (("elsewhere", name), ("unpacked/parts", "home/unpacked/parts/draw.h")):
            self.write(f"home/{folder}/draw.h", HEADER % "")
            self.write_database({name: f"nvcc -Ihome/{folder}"}, "home/build")
            result = self.check(1, "--format", "json", "-p", "home/build", name, HOME=str(self.root / "home"))
            findings = json.loads(result.stdout)["findings"]
            self.assertEqual([finding["path"] for finding in findings], [blamed])

    def test_a_source_that_was_generated_outside_the_repository_belongs_to_it(self):
        self.write("project/include/draw.h", HEADER % "")
        self.write_database({self.write("out/stub.cu", SOURCE): "nvcc -Iproject/include"}, "out")
        self.root /= "project"
        findings = self.check_json(1, "-p", "../out")["findings"]
        self.assertEqual([finding["path"] for finding in findings], ["include/draw.h"])

    def test_a_header_that_the_build_fetched_is_a_librarys(self):
        self.assertEqual(self.blamed("project/build/_deps/draw-src"), [("project/main.cu", 2, RULE)])

    def test_whoever_works_in_a_fetched_project_is_its_user(self):
        folder = "project/build/_deps/draw-src"
        self.assertEqual(self.blamed(folder, self.write(f"{folder}/test.cu", SOURCE)), [(f"{folder}/draw.h", 2, RULE)])

    def test_a_setting_names_more_libraries(self):
        self.write("project/.xspaced.json", '{"libraryFolders": ["vendor"]}')
        self.assertEqual(self.blamed("project/vendor/draw"), [("project/main.cu", 2, RULE)])
        self.assertEqual(self.blamed("project/vendored"), [("project/vendored/draw.h", 2, RULE)])

    def test_the_checked_file_is_never_a_librarys(self):
        self.write("project/.xspaced.json", '{"libraryFolders": ["vendor"]}')
        name = self.write("project/vendor/own.cu", HEADER % "" + SOURCE.partition("\n")[2])
        self.assertEqual(self.blamed("project/vendor", name), [(name, 2, RULE)])

    def test_an_ignore_comment_in_a_library_works(self):
        self.assertEqual(self.blamed("elsewhere", comment=f" // xspaced: ignore {RULE}"), [])


if __name__ == "__main__":
    unittest.main()
