/* `file:` URIs and absolute paths. */
#ifndef XSPACED_SUPPORT_URI_H
#define XSPACED_SUPPORT_URI_H

#include "support/arena.h"

/* Returns an absolute path without `.` or `..`, or NULL for another scheme or host, a broken escape, or `%00`. */
char *uri_to_path(struct arena *arena, const char *uri);
char *uri_from_path(struct arena *arena, const char *path);

#endif
