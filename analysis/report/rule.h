/* A rule is one entry of the table in rules/, which drives diagnostics, `explain`, the rules page and the tests of the
 * examples. A rule's name is a promise: it never changes. */
#ifndef XSPACED_ANALYSIS_REPORT_RULE_H
#define XSPACED_ANALYSIS_REPORT_RULE_H

#include "analysis/compilers/dialect.h"

#include <stdbool.h>

/* The values are LSP's. */
enum severity { SEVERITY_OFF, SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_INFORMATION, SEVERITY_HINT };

enum rule_kind {
    RULE_VERDICT, /* the compiler reports it too */
    RULE_HAZARD,  /* the compiler is silent, and the program is wrong */
    RULE_NOTICE,  /* about the analysis itself */
};

/* This says which half-typed code nearby would give the rule a false finding. */
enum misleading_code {
    MISLED_BY_NOTHING,
    MISLED_BY_DECLARATIONS, /* one takes in the next one's words, or they take in its specifiers */
    MISLED_BY_EXPRESSIONS,  /* one loses the conversions which tell how a variable is used */
};

struct rule {
    const char *name;
    enum rule_kind kind;
    unsigned dialects;      /* FOR_NVCC, FOR_CLANG or both */
    enum severity severity; /* the usual one; a finding has the compiler's, which flags can change */
    enum misleading_code misled_by;
    bool marks_gap;          /* its finding says that some code went unchecked, so other findings may be missing */
    bool is_mandatory;       /* no setting or ignore comment can silence it */
    bool is_about_parse;     /* it reports a failure to read the code, and not a fault of GPU programming */
    bool needs_all_analyses; /* it reports an absence, which holds only if every target, build and link agrees */
    bool is_link_verdict;    /* the link of several files can report this verdict, as it can any hazard */
    bool is_in_sketch;       /* its findings hold, though the headers' functions have no bodies */
    const char *summary;     /* one line of Markdown */
    const char *explanation; /* Markdown: what happens, and the way out */
    const char *command;     /* builds both examples: a `.hip` file for `hipcc`, else a `.cu` file */
    const char *flagged;     /* gives a finding of this rule */
    const char *accepted;    /* gives no finding at all */
    const char *other_file;  /* that both are linked with; or NULL */
};

/* These rules are about the analysis itself. */
extern const struct rule rule_incomplete_analysis, rule_compiler_error, rule_unused_ignore;

#endif
