/* The rules about the analysis itself. */
#include "analysis/report/rule.h"

const struct rule rule_incomplete_analysis = {
    .name = "incomplete-analysis",
    .kind = RULE_NOTICE,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .marks_gap = true,
    .is_mandatory = true,
    .is_about_parse = true,
    .summary = "Part of the file could not be analysed, so findings may be missing.",
    .explanation = "A file that was not fully checked never looks clean. The finding stands at the cause: a warning "
                   "for a missing header, a conditional that hides all of the file's GPU code, or a failed worker, and "
                   "information (in an editor, a hint) for a C++ error or for code that libclang could not read as "
                   "your compiler does. Everything else is still checked. The message names the macro, submodule, "
                   "package or generated header behind it, and the cure. The setting `exclude` leaves out files that "
                   "cannot be cured.",
    .command = "nvcc",
    .flagged = "#include \"generated/config.h\"\n"
               "__global__ void fill(int *out) { *out = 1; }\n",
    .accepted = "__global__ void fill(int *out) { *out = 1; }\n",
};

const struct rule rule_compiler_error = {
    .name = "compiler-error",
    .kind = RULE_NOTICE,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_OFF,
    .is_about_parse = true,
    .summary = "An ordinary C++ error, in clang's words.",
    .explanation = "These are left to clangd or the C/C++ extension, unless the `showCompilerErrors` setting is on.",
    .command = "nvcc",
    .flagged = "__global__ void fill(int *out) { *out = count; }\n",
    .accepted = "__global__ void fill(int *out, int count) { *out = count; }\n",
};

const struct rule rule_unused_ignore = {
    .name = "unused-ignore",
    .kind = RULE_NOTICE,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_HINT,
    .needs_all_analyses = true,
    .summary = "An `xspaced: ignore` comment silences nothing.",
    .explanation = "The fault was mended or moved, or the rule's name is misspelt. Remove the comment, so that it "
                   "cannot hide a new fault.",
    .command = "nvcc",
    .flagged = "__device__ int seed() { return 4; }\n"
               "__global__ void fill(int *out) { *out = seed(); } // xspaced: ignore host-call-in-device-code\n",
    .accepted = "int seed();\n"
                "__global__ void fill(int *out) { *out = seed(); } // xspaced: ignore host-call-in-device-code\n",
};
