/* Paths as text: nothing here touches the file system or resolves a symbolic link. */
#ifndef XSPACED_SUPPORT_PATH_H
#define XSPACED_SUPPORT_PATH_H

#include "support/arena.h"

#include <stdbool.h>

/* `path` if it is absolute, else `directory/path`; either way without `.`, `..` or doubled slashes.
 * `directory` must be absolute. */
char *path_resolve(struct arena *arena, const char *directory, const char *path);
/* The folder that holds an absolute path. The root is its own parent. */
char *path_parent(struct arena *arena, const char *path);
/* These point into `path`. The extension includes its dot, and is empty where there is none. */
const char *path_name(const char *path);
const char *path_extension(const char *path);
/* Whether the path is the folder, or below it. Both are as `path_resolve` gives them. */
bool path_is_inside(const char *path, const char *folder);
/* The way from the folder to the path, with `..` where need be. Both are as `path_resolve` gives them. */
char *path_relative(struct arena *arena, const char *folder, const char *path);
/* Lower is nearer: fewer folders up from `path`, then the same name but for its extension, then fewer folders down. */
unsigned long path_distance(const char *path, const char *other);
/* Whether `name` is its last part, or its last few. */
bool path_ends_in(const char *path, const char *name);

#endif
