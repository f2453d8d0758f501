/* Analyses tiny programs in this process, and holds the report to the marks in their text. A mark is a comment line
 * with carets under a range of the last line of code, and then what is expected there:
 *
 *     __global__ void k() { f(); }
 *     //                    ^ host-call-in-device-code | kernel 'k' | !lambda
 *
 * After the first, each part between bars must be in the text that is shown, or with `!` must not be. */
#ifndef XSPACED_TESTS_ANALYSIS_SUBJECT_H
#define XSPACED_TESTS_ANALYSIS_SUBJECT_H

#include "analysis/driver/analysis.h"
#include "tests/toolchain/scratch.h"

struct compiler {
    const char *command;
    bool needs_toolkit; /* else the stand-ins are used. A test that needs a missing toolkit is skipped */
};

/* Few, since each costs a precompiled header. */
static const struct compiler NVCC = {"nvcc --extended-lambda", false};
static const struct compiler RELAXED = {"nvcc -std=c++20 --extended-lambda --expt-relaxed-constexpr", false};
static const struct compiler HIP = {"hipcc -include hip/hip_runtime.h", false};
static const struct compiler NVCC_TOOLKIT = {"nvcc --extended-lambda", true};

/* Each test has a scratch folder and an analyzer of its own. */
int subject_set_up(void **state);
int subject_tear_down(void **state);
#define subject_test(test) cmocka_unit_test_setup_teardown(test, subject_set_up, subject_tear_down)

/* For `main`: 77 if nothing failed, but a test was skipped for want of a toolkit. */
int exit_status(int failures);
void skip_for_want_of_toolkit(void);

/* For an editor, on `main.cu` or `main.hip` in the scratch folder, with this unsaved text. */
struct analysis_request request_for(struct compiler compiler, const char *text);
/* Replaces any unsaved text that the file has. */
void set_unsaved(struct analysis_request *request, const char *name, const char *text);
/* A report lives until the test ends. */
const struct report *analyse(const struct analysis_request *request);
/* From a new analyzer, as another process would give it with the same cache. */
const struct report *analyse_afresh(const struct analysis_request *request);
/* The same with no shortcut, which is what all of them must agree with. */
const struct report *analyse_plainly(struct analysis_request request);
/* The options of the test's analyzer, which the new ones of the two functions above start from. */
struct analyzer_options *test_options(void);
/* Of the first answer that came before the latest report, as `findings_text` gives it; or NULL. */
const char *first_answer(void);
/* Since the test began. */
struct shortcut_counts shortcuts_taken(void);
const struct report *analyse_text(struct compiler compiler, const char *text);

/* Findings are marked with their rule, at their lead, and all must be. Notes are marked with `note`, and need not be.
 */
void expect_marked_findings(const struct report *report, const char *text);
void expect_findings(struct compiler compiler, const char *text);
/* Returns the Markdown that an editor would show, with what reaches a function within the report's own unit. */
const char *hover_text(const struct report *report, const struct hover *hover);
/* A hover is marked with its first line, or with `none`. */
void expect_hovers(struct compiler compiler, const char *text);

/* Each link as its label, in the scratch arena. */
const char *without_links(const char *markdown);

/* These are in the scratch arena, with a line for each finding, note, fix, hover, hint and region. */
const char *findings_text(const struct report *report);
const char *report_text(const struct report *report);

/* Adds a program and its verdict (`clean`, `warning` or `error`) to the file that $XSPACED_PROGRAMS names, from which
 * compile_programs.py gives it to the real compiler. */
void record_program(const char *command, const char *verdict, const char *text);

/* The text with `length` bytes at `offset` replaced, in the scratch arena. */
const char *spliced(const char *text, size_t offset, size_t length, const char *replacement);

#endif
