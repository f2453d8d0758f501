/* Edits to one file's bytes, shown as a unified diff. */
#ifndef XSPACED_SERVER_CLI_DIFF_H
#define XSPACED_SERVER_CLI_DIFF_H

#include "server/fixing/splices.h"

/* Prints a diff that `git apply` and `patch -p1` accept. Its text is made harmless only for a terminal. */
void print_diff(const char *name, struct text text, const splice_list *splices);
/* This header tells git that the name starts at the top of the repository, and not in the current folder. */
void print_git_header(const char *name);

#endif
