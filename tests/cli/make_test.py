"""What xspaced takes from a Makefile, beside what `make -n` prints for it."""

import re
import shlex
import shutil
import subprocess
import time
import unittest

from scripts_test import Scripts
from workspace import CLEAN, RULE


def macros_in(words):
    return [word for word in words if word.startswith("-DOWN")]


class Makefiles(Scripts):
    def macros(self, source):
        report = self.xspaced(0, "doctor", "--no-toolkit", source).stdout
        return macros_in(shlex.split(report.split("  device pass")[1].split("\n\n")[0].replace("\\\n", " ")))


@unittest.skipUnless(shutil.which("make"), "needs GNU Make")
class BesideMake(Makefiles):
    def assert_agrees(self, makefile, sources=("a.cu",), arguments=()):
        """The macros of the first command for each source are Make's, however the Makefile was saved."""
        for source in sources:
            self.write(source, CLEAN)
        self.write("Makefile", makefile)
        printed = subprocess.run(["make", "-n", *arguments], cwd=self.root, env={"PATH": "/usr/bin:/bin"}, check=True,
                                 capture_output=True, text=True).stdout.replace("\\\n", "")
        commands = [shlex.split(line, comments=True) for line in re.findall(r"(?m)^(?:nvcc|hipcc) .*", printed)]
        for saved in (makefile.encode(), b"\xef\xbb\xbf# \xe9\r\n" + makefile.rstrip().replace("\n", "\r\n").encode()):
            self.write("Makefile", saved)
            for source in sources:
                name = source.split("/")[-1]
                command = next(words for words in commands if any(word.split("/")[-1] == name for word in words))
                self.assertTrue(macros_in(command), command)
                self.assertEqual(self.macros(source), macros_in(command), source)

    def assert_values_agree(self, preamble, *expressions):
        flags = " ".join(f"'-DOWN_{index}=[{expression}]'" for index, expression in enumerate(expressions))
        self.assert_agrees(f"{preamble}\na.o: a.cu\n\tnvcc {flags} -c $<\n")

    def test_assignments(self):
        preamble = """
late = $(early)
early := one
copy := $(early) $(unset)
early += two
first ?= 1
first ?= 2
posix ::= $(first)
lazy = a
lazy += $(first)
eager := a
eager += $(first)
first = 3
override forced = kept
forced = lost
name = ear
$(name)th = computed
long = a \\
       b\\
  c # a comment \\
  that goes on
hash = a\\#b
include = a keyword
gone = 1
undefine gone
CXX ?= other
define block
x
endef
define simple :=
$(first)
endef
"""
        self.assert_values_agree(
            preamble, "$(late)", "$(copy)", "$(posix)", "$(lazy)", "$(eager)", "$(forced)", "${earth}", "$($(name)ly)",
            "$(long)", "$(hash)", "$(include)", "$(gone)", "$(CXX)", "$(block)", "$(value simple)", "$(origin CC)",
            "$(origin gone)", "$(origin forced)", "$(flavor eager)", "$(CURDIR)", "$(lastword $(MAKEFILE_LIST))")

    def test_functions_of_text(self):
        self.assert_values_agree(
            "list = b.cu  src/a.cpp c b.cu\ncomma = ,\nempty =\nspace = $(empty) $(empty)",
            "$(subst $(space),$(comma),$(strip $(list)))", "$(patsubst %.cu,obj/%.o,$(list))", "$(list:.cu=.o)",
            "$(list:src/%=%)", "$(findstring a.c,$(list))", "$(findstring z,$(list))", "$(filter %.cu c,$(list))",
            "$(filter-out %.cu c,$(list))", "$(sort $(list))", "$(word 2,$(list))", "$(word 9,$(list))",
            "$(wordlist 2,3,$(list))", "$(words $(list))", "$(firstword $(list))", "$(lastword $(list))",
            "$(lastword )", "$(join a b c,1 2)", "$(subst a,(b,c),banana)", "$(addprefix x,a,b)", "a$()b")

    def test_functions_of_paths(self):
        for name in ("lib/x.h", "lib/y.h", "lib/deep/z.h"):
            self.write(name, "")
        self.assert_values_agree(
            "list = src/a.b.cu lib.d/x ./y", "$(dir $(list) z)", "$(notdir $(list))", "$(suffix $(list))",
            "$(basename $(list))", "$(addsuffix .o,$(list))", "$(abspath lib/../x)", "$(realpath lib absent)",
            "$(wildcard lib/*.h absent ./lib/*/z.h lib/x.h)", "$(wildcard lib/*/)", "$(wildcard $(CURDIR)/lib/x.*)")

    def test_functions_that_control(self):
        preamble = """
reverse = $(if $(1),$(call reverse,$(wordlist 2,99,$(1))) $(firstword $(1)))
inner = $(1)$(2)
outer = $(call inner,$(2))
define declare
$(1)_flags := -$(1)
ifeq ($(1),b)
  $(1)_flags += $$(later)!
endif
endef
later = l
$(foreach name,a b,$(eval $(call declare,$(name))))
"""
        self.assert_values_agree(
            preamble, "$(call reverse,1 2 3)", "$(call outer,x,y)", "$(a_flags) $(b_flags)", "$(if ,a,b)", "$(if x,a)",
            "$(foreach a,1 2,$(foreach b,x y,$a$b))", "$(or ,,c)", "$(and a,b)", "$(and a,,b)")

    def test_commands_whose_output_is_known(self):
        self.write("lib/deep/z.h", "")
        self.assert_values_agree(
            "set != echo a  b", "$(set)", "$(shell pwd)", "$(shell uname -s 2>/dev/null)", "$(shell uname -m)",
            "$(shell dirname $(realpath $(lastword $(MAKEFILE_LIST))))", "$(shell cd lib && pwd)",
            '$(shell find lib -type f -name "*.h")', "$(shell echo `pwd`/x)", '$(shell printf "%s%d%02d" v 2 3)')

    def test_conditionals_and_includes(self):
        self.write("config/common.mk", "HERE := $(dir $(lastword $(MAKEFILE_LIST)))\nMODE = fast\nEMPTY =\n")
        self.assert_agrees("""
include config/*.mk
-include absent.mk
ifeq ($(MODE), slow)
F += -DOWN_SLOW
else ifeq "$(MODE)" 'fast'
\tifdef EMPTY
\t\tF += -DOWN_EMPTY
\telse ifndef UNSET
\t\tF += -DOWN_NESTED=$(HERE)
\tendif
else
F += -DOWN_NEITHER
endif # of the mode
ifneq (,$(filter fast,$(MODE)))
F += -DOWN_FILTER
endif
a.o: a.cu
ifeq ($(OS),Windows_NT)
\tnvcc -DOWN_WINDOWS -c $<
else
\t@echo nvcc -DOWN_ECHO -c $<
\tnvcc $(F) \\
\t  -c $< # -DOWN_COMMENT
endif
""")

    def test_each_kind_of_rule(self):
        self.assert_agrees("""
.SUFFIXES: .cu
vpath %.cu kernels
VPATH = other:more
app: a.o obj/b.o obj/special_c.o d.o e.o sub/f.o g.o | folder
\tnvcc -o $@ $^
folder: ; mkdir $@
obj/%.o: %.cu
\tnvcc -DOWN_PATTERN=$* -DOWN_FROM=$(<D) -c $< -o $@
obj/special_%.o: special_%.cu
\tnvcc -DOWN_SHORTER=$(@F) -c $<
d.o e.o: %.o: src/%.cu a.cu
\tnvcc -DOWN_STATIC=$* '-DOWN_ALL=$(words $^)' -c $<
.cu.o:
\tnvcc -DOWN_SUFFIX=$* -c $<
g.o: a.cu
g.o: more/g.cu; nvcc -DOWN_INLINE=$@ -c $<
""", ("a.cu", "kernels/b.cu", "other/special_c.cu", "src/d.cu", "src/e.cu", "sub/f.cu", "more/g.cu"))

    def test_specific_variables(self):
        self.assert_agrees("""
F = -DOWN_ALL
all: one two
one: F += -DOWN_INHERITED=$(LATER)
one: a.o b.o
two: c.o
b.o: F := -DOWN_ALONE
%c.o: F += -DOWN_EMPTY_STEM
c.%: F += -DOWN_PATTERN
LATER = 1
%.o: %.cu
\tnvcc $(F) -c $<
""", ("a.cu", "b.cu", "c.cu"))

    def test_rules_that_functions_make(self):
        self.assert_agrees("""
define compile
mkdir -p $(@D)
nvcc -DOWN_NAME=$(1) -c $< -o $@
endef
define program
all: $(1)
$(1): $(1).cu
\t$$(call compile,$(1))
endef
$(foreach name,a b,$(eval $(call program,$(name))))
.SECONDEXPANSION:
c_source = c.cu
all: c
c: $$($$@_source)
\tnvcc -DOWN_SECOND $<
""", ("a.cu", "b.cu", "c.cu"))

    def test_recursive_calls(self):
        for folder in "abcd":
            self.write(f"{folder}/Makefile", f"KEPT = inner\nGIVEN = inner\n{folder}.o: {folder}.cu\n"
                       "\tnvcc '-DOWN=$(SHARED) $(HIDDEN) $(KEPT) $(GIVEN) $(SET)' -c $<\n")
        self.assert_agrees("""
export SHARED = $(HIDDEN)!
HIDDEN = outer
export KEPT = outer
all:
\t$(MAKE) -j 4 -C a GIVEN=line
\tcd b && SET=1 $(MAKE) -f Makefile b.o
\t@for folder in c d; do (cd $$folder; $(MAKE) GIVEN=$${folder}) || exit 1; done
""", ("a/a.cu", "b/b.cu", "c/c.cu", "d/d.cu"))

    def test_the_built_in_rules_with_hipcc(self):
        self.assert_agrees("CXX = hipcc\nCXXFLAGS = -DOWN_A\nCPPFLAGS = -DOWN_B\napp: app.o\n", ("app.cpp",))

    def test_the_switches_that_build_the_source(self):
        for test, choice in (("ifeq ($(GPU), 1)", "GPU=1"), ("ifneq ($(GPU),0)", "GPU=1"), ("ifdef CUDA", "CUDA=1"),
                             ('ifeq ("yes","$(strip $(GPU))")', "GPU=yes"), ("ifndef CPU_ONLY", "CPU_ONLY="),
                             ("ifneq (,$(filter on,$(GPU)))", "GPU=on")):
            with self.subTest(test):
                self.assert_agrees(f"""
GPU = 0
CPU_ONLY = 1
ifdef DEBUG
F += -DOWN_DEBUG
endif
{test}
F += -DOWN_GPU
endif
{test}
  ifeq ($(EXTRA),1)
    OBJECTS += a.o
  endif
endif
app: $(OBJECTS)
a.o: a.cu
\tnvcc $(F) -c $<
""", arguments=(choice, "EXTRA=1"))


class WithoutRunning(Makefiles):
    def test_what_only_running_would_tell_is_left_out(self):
        self.assert_guess("Makefile", """
NVCC := $(shell touch ran; which nvcc) # NOTE
SIZE != touch ran
FLAGS = -std=c++20 -arch=sm_$(SM) -Iapi -I$(SDK)/include -I $(SDK) -DOWN_A -DOWN_SIZE=$(SIZE) `touch ran`
FLAGS += -Xcompiler "-DOWN_B $(shell touch ran)" $(file >ran,text)
ifneq ($(shell pkg-config --libs mpi),)
FLAGS += -DOWN_MPI
endif
ifeq ($(shell probe),found)
FLAGS += -DOWN_NEEDED
else
$(error it is needed)
endif
all: src/a.o
%.o: %.cu
\t$(NVCC) $(FLAGS) -c $< -o $@
""", "nvcc sm_90 c++20 -DOWN_B -DOWN_A -DOWN_NEEDED api")
        self.assertFalse((self.root / "ran").exists())

    def test_a_guess_at_the_version_of_the_toolkit_chooses_no_standard_or_architecture(self):
        self.assert_guess("Makefile", """
ifeq ($(shell test $(VERSION) -ge 13; echo $$?),0)
FLAGS = -std=c++20 -arch=sm_100
else
FLAGS = -std=c++11 -gencode arch=compute_35,code=sm_35
endif
app: src/a.cu
\tnvcc $(FLAGS) -DOWN $<
""", "nvcc sm_90 gnu++17 -DOWN")

    def test_a_probe_is_assumed_to_succeed_if_the_source_needs_it(self):
        self.assert_guess("Makefile", "ifneq ($(shell nvidia-smi -L),)\napp: src/a.cu\n\tnvcc -DOWN $<\nendif\n",
                          "nvcc sm_90 gnu++17 -DOWN")

    def test_the_advice_names_a_switch_but_no_variable_that_is_derived(self):
        self.write("a.cu", CLEAN)
        self.write("Makefile", "HAS_GPU := $(if $(findstring Cuda,$(DEVICES)),1)\nifeq ($(HAS_GPU),1)\n"
                   "F = -DOWN\nendif\nifneq (,$(findstring Cuda,$(DEVICES)))\napp: a.cu\n\tnvcc $(F) $<\nendif\n")
        self.assertEqual(self.macros("a.cu"), ["-DOWN"])
        self.assertIn("make -B DEVICES=Cuda'", self.check(0, "a.cu").stderr)

    def test_a_source_that_no_rule_lists_gets_the_pattern_rule_of_its_folder(self):
        self.write("other.cu", CLEAN)
        self.assert_guess("Makefile", "other: other.cu\n\tnvcc -DOWN_OTHER $<\n"
                          "%.o: test/%.cu\n\tnvcc -DOWN_TEST -c $<\n%.o: %.cu\n\tnvcc -DOWN_ANY -c $<\n",
                          "nvcc sm_90 gnu++17 -DOWN_ANY")

    def test_a_cuda_source_beside_a_build_for_hip_stays_cuda(self):
        self.write("Makefile", "CXX = hipcc\napp: app.o\n")
        self.write("app.cpp", CLEAN)
        report = self.xspaced(0, "doctor", "--no-toolkit", self.write("a.cu", f"#include <cuda_runtime.h>\n{CLEAN}"))
        self.assertRegex(report.stdout, r"dialect +nvcc")

    def test_headers_that_recipes_copy_or_fill_in(self):
        self.write("api.h", "int seed();\n")
        self.write("config.h.in", '#define SIZE @SIZE@\n#define NAME ${name}\n#define DATE "@DATE@"\n')
        self.write("a.cu", "#include <lib/api.h>\n#include <config.h>\nstatic_assert(SIZE == 4 && NAME == 5);\n"
                   "const char *date = DATE;\n__global__ void k() { seed(); }\n")
        self.write("Makefile", """
a.o: a.cu out/lib/api.h out/config.h
\tnvcc -Iout -c $<
out/lib/%.h: %.h
\tinstall -m 644 $< $@
out/config.h: config.h.in
\tsed -e 's/@SIZE@/4/g; s|@DATE@|$(shell date)|' -e "s/\\$${name}/5/" $< > $@
""")
        self.assertEqual([found["rule"] for found in self.check_json(1, "a.cu")["findings"]], [RULE])
        self.assertFalse((self.root / "out").exists())

    def test_the_usual_variables_where_there_is_no_recipe(self):
        self.assert_guess("src/makefile",
                          "NVCCFLAGS = -arch=sm_80 -DOWN\nINCLUDES = -I../api\ninclude $(SDK)/rules.mk\n",
                          "nvcc sm_80 gnu++17 -DOWN api")

    def test_the_variable_for_the_compiler_may_hold_anything(self):
        for value, expected in (("/opt/rocm/bin/hipcc --offload-arch=gfx942", "hip gfx942 gnu++17"),
                                ("$(shell which absent/hipcc)", "hip gfx90a gnu++17"),
                                ("ccache nvcc -DOWN", "nvcc sm_90 gnu++17 -DOWN"), ("", "nvcc sm_90 gnu++17")):
            self.assert_guess("Makefile", f"NVCC = {value}\napp: src/a.cu\n\t$(NVCC) -o $@ $^\n", expected)

    def test_makefiles_that_never_end_are_cut_short(self):
        doubling = "".join(f"V{n} = $(V{n + 1}) $(V{n + 1}) $(V{n + 1}) $(V{n + 1})\n" for n in range(40))
        for endless in ("include Makefile", f"{doubling}X := $(V0)", "f = $(call f)$(call f)\n$(call f)",
                        "e = $(eval $(value e))\n$(e)", "X = $(X)\n$(X)", "app: b\nb: app",
                        "%.o: %.o.o\n\ttrue\napp: x.o",
                        "again:\n\t$(MAKE) again N=$(N)a\n\t$(MAKE) again N=$(N)b", "ifdef A\n" * 5000):
            with self.subTest(endless[:40]):
                self.write("Makefile", f"app: src/a.cu\n\tnvcc -DOWN $<\n{endless}\n")
                start = time.monotonic()
                self.assertEqual(self.guess(), "nvcc sm_90 gnu++17 -DOWN")
                self.assertLess(time.monotonic() - start, 30)


class Targets(Makefiles):
    def findings(self, makefile):
        """Both sources define one device variable, which is a fault only if they are linked together."""
        for name in "ab":
            self.write(f"{name}.cu", f"__device__ int shared;\n__global__ void {name}() {{ shared = 1; }}\n")
        self.write("Makefile", f"{makefile}\n%.o: %.cu\n\tnvcc -dc $< -o $@\n")
        return self.check(None).returncode

    def test_sources_are_linked_as_the_rules_link_them(self):
        for makefile in ("app: a.o b.o\n\tnvcc $^ -o $@", "app:\n\tnvcc -rdc=true *.cu", "app: a.o b.o\n\tg++ *.o",
                         "app: a.o b.cu\n\tnvcc -rdc=true -o $@ $^", "lib.a: a.o b.o\n\t$(AR) rcs $@ $^"):
            with self.subTest(makefile):
                self.assertEqual(self.findings(makefile), 1)

    def test_two_programs_may_use_one_name(self):
        for makefile in ("all: a b", "all:\n\tnvcc -rdc=true a.cu\n\tnvcc -rdc=true b.cu", "all: a.o b.o",
                         "format:\n\ttrue; $(UNSET) -rdc=true -i a.cu b.cu",
                         "format:\n\t$(shell find-formatter) -rdc=true a.cu b.cu",
                         "app: $(filter-out $(shell choose),a.o b.o)\n\tnvcc $^"):
            with self.subTest(makefile):
                self.assertEqual(self.findings(makefile), 0)


if __name__ == "__main__":
    unittest.main()
