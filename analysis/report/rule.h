/* The table of rules, which drives diagnostics, `explain`, the rules page and the tests of the examples.
 * A rule's name is a promise: it never changes. */
#ifndef XSPACED_ANALYSIS_REPORT_RULE_H
#define XSPACED_ANALYSIS_REPORT_RULE_H

#include <stddef.h>

/* The values are LSP's. */
enum severity { SEVERITY_OFF, SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_INFORMATION, SEVERITY_HINT };

enum rule_kind {
    RULE_VERDICT, /* the compiler reports it too */
    RULE_HAZARD,  /* the compiler is silent, and the program is wrong */
    RULE_NOTICE,  /* about the analysis itself */
};

enum { FOR_NVCC = 1, FOR_CLANG = 2, FOR_BOTH = FOR_NVCC | FOR_CLANG };

struct rule {
    const char *name;
    enum rule_kind kind;
    unsigned dialects;       /* FOR_NVCC, FOR_CLANG or both */
    enum severity severity;  /* the usual one; a finding has the compiler's, which flags can change */
    const char *summary;     /* one line of Markdown */
    const char *explanation; /* Markdown: what happens, and the way out */
    const char *command;     /* builds both examples: a `.hip` file for `hipcc`, else a `.cu` file */
    const char *flagged;     /* gives a finding of this rule */
    const char *accepted;    /* gives no finding at all */
};

/* In the order of the manual. */
size_t rule_count(void);
const struct rule *rule_at(size_t index);
/* NULL for an unknown name. */
const struct rule *rule_named(const char *name);

extern const struct rule rule_incomplete_analysis, rule_compiler_error, rule_unused_ignore;

#endif
