/* Paths as text: nothing here touches the file system or resolves a symbolic link. */
#ifndef XSPACED_SUPPORT_PATH_H
#define XSPACED_SUPPORT_PATH_H

#include "support/arena.h"

#include <stdbool.h>

/* Joins a relative `path` to `directory`, which must be absolute. The result has no `.`, `..` or doubled slash. */
char *path_resolve(struct arena *arena, const char *directory, const char *path);
/* The folder that holds an absolute path. The root is its own parent. */
char *path_parent(struct arena *arena, const char *path);
/* These point into `path`. The extension includes its dot, and is empty where there is none. */
const char *path_name(const char *path);
const char *path_extension(const char *path);
/* Returns whether the path is the folder or lies below it. Both must be normalised, as by `path_resolve`. */
bool path_is_inside(const char *path, const char *folder);
/* Returns the path relative to the folder, with `..` where needed. Both must be normalised, as by `path_resolve`. */
char *path_relative(struct arena *arena, const char *folder, const char *path);
/* Ranks how near `other` is to `path`, lowest first: by the folders to go up, then by having the same stem, then by the
 * folders to go down. */
unsigned long path_distance(const char *path, const char *other);
/* Returns whether `name` is the path's last component, or its last few. */
bool path_ends_in(const char *path, const char *name);

#endif
