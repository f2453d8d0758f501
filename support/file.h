/* Reading files that a project names, and so may be FIFOs, devices or huge. */
#ifndef XSPACED_SUPPORT_FILE_H
#define XSPACED_SUPPORT_FILE_H

#include "support/arena.h"
#include "support/text.h"

/* Reads a regular file into the arena, with a NUL after it. Never blocks on anything else.
 * Returns 0 or an errno value: EINVAL if it is not a regular file, EFBIG if it has more than `limit` bytes. */
int file_read(struct arena *arena, const char *path, size_t limit, struct text *contents);

bool file_is_regular(const char *path);
bool file_is_directory(const char *path);

#endif
