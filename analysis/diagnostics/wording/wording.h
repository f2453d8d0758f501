/* The words for functions and calls, so that every message names them alike. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_WORDING_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_WORDING_H

#include "analysis/semantics/model/model.h"

/* A problem is a message in two parts, the fault and the advice. `fault` is NULL if there is no problem. */
struct problem {
    const char *fault, *way;
    struct place to_change; /* what the advice would change; nowhere for the place of the fault */
};

/* Describes a function, as in `kernel 'widest'`, `device function 'fit'` or `the lambda in 'run'`. A library's inner
 * kernel is named by its entry, as in `the kernel of 'parallel_for'`. */
const char *describe(const struct model *model, const struct node *node);
/* Describes a function always by its own name, for a note on its own line. */
const char *describe_plainly(const struct model *model, const struct node *node);
/* Returns `; kernel 'k' reaches it`, or words that none does, or an empty string if that is not sure. */
const char *reaching_kernel(const struct model *model, const struct node *node);
/* Names a function, as in `'fit'` or `the lambda in 'run'`. */
const char *quoted(const struct model *model, const struct node *node);
/* Describes a call, as in `calls 'f'` or `constructs an object with 'S::S'`. */
const char *describe_call(const struct model *model, const struct use *use, const struct node *callee);
const char *quoted_subject(const struct model *model, const struct parser_error *error);
/* Returns a file's name and a line, as in `complex:1360`. */
const char *short_location(const struct model *model, struct place place);

#endif
