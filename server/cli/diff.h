/* Edits to one file's bytes: made, or shown as a unified diff. */
#ifndef XSPACED_SERVER_CLI_DIFF_H
#define XSPACED_SERVER_CLI_DIFF_H

#include "support/array.h"
#include "support/text.h"

struct splice {
    size_t begin, end;
    const char *replacement;
};

/* For the functions here: in order, within the text, and not overlapping. */
typedef ARRAY(struct splice) splice_list;

struct text spliced_text(struct arena *arena, struct text text, const splice_list *splices);
/* On standard output, as `git apply` and `patch -p1` take it. Only for a terminal is the text made harmless. */
void print_diff(const char *name, struct text text, const splice_list *splices);

#endif
