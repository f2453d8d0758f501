/* Edits to one file's bytes, shown as a unified diff. */
#ifndef XSPACED_SERVER_CLI_DIFF_H
#define XSPACED_SERVER_CLI_DIFF_H

#include "server/fixing/splices.h"

/* On standard output, as `git apply` and `patch -p1` take it. Only for a terminal is the text made harmless. */
void print_diff(const char *name, struct text text, const splice_list *splices);
/* Before a diff, it tells git that the name starts at the top of the repository, and not in the current folder. */
void print_git_header(const char *name);

#endif
