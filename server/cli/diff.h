/* Edits to files' bytes, shown as a unified diff. */
#ifndef XSPACED_SERVER_CLI_DIFF_H
#define XSPACED_SERVER_CLI_DIFF_H

#include "server/fixing/vetting.h"

/* Prints a diff that `git apply` and `patch -p1` accept. Its text is made harmless only for a terminal. Its names start
 * in `directory` if that holds all the files. Otherwise they start at `root` or above it, and a note says so. */
void print_diffs(struct arena *arena, const edited_files *files, const char *directory, const char *root);

#endif
