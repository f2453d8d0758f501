/* The words for functions and calls, so that every message names them alike. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_WORDING_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_WORDING_WORDING_H

#include "analysis/semantics/model/model.h"

/* Two parts of a message. `fault` is NULL if there is none. */
struct problem {
    const char *fault, *way;
    struct place to_change; /* by the way out; nowhere for the place of the fault */
};

/* `kernel 'widest'`, `device function 'fit'`, `the lambda in 'run'`; and for a library's inner kernel, `the kernel of
 * 'parallel_for'`. */
const char *describe(const struct model *model, const struct node *node);
/* Always by its own name, for a note on its own line. */
const char *describe_plainly(const struct model *model, const struct node *node);
/* `; kernel 'k' reaches it`, or that none does; empty if that is not sure. */
const char *reaching_kernel(const struct model *model, const struct node *node);
/* `'fit'`, `the lambda in 'run'`. */
const char *quoted(const struct model *model, const struct node *node);
/* `calls 'f'`, `constructs an object with 'S::S'`. */
const char *describe_call(const struct model *model, const struct use *use, const struct node *callee);
const char *quoted_subject(const struct model *model, const struct parser_error *error);
/* `complex:1360`. */
const char *short_location(const struct model *model, struct place place);

#endif
