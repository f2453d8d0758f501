/* Paths as the file system sees them, symbolic links included. Paths are absolute, and results live in the arena. */
#ifndef XSPACED_SUPPORT_DISK_H
#define XSPACED_SUPPORT_DISK_H

#include "support/array.h"
#include "support/map.h"

/* Resolves every symbolic link in the path. Returns NULL if the file does not exist. */
char *disk_real_path(struct arena *arena, const char *path);
/* Resolves the path in the same way, but returns a copy of it if the file does not exist. */
char *disk_real_or_same(struct arena *arena, const char *path);
/* Follows one symbolic link. Returns NULL if the path is not a link. */
char *disk_link_target(struct arena *arena, const char *path);
/* Returns false if either file is missing. */
bool disk_same_file(const char *one, const char *other);
/* Uses the map as a set of files, under any of their names: true the first time that it is given this one. */
bool disk_first_sight(struct arena *arena, struct map *seen, const char *path);

/* Returns whether the path, as it is given or with its links resolved, lies in one of the folders. */
bool disk_is_in_any(struct arena *arena, const string_list *folders, const char *path);

/* What a program that runs in `directory` means by `path`: `path_resolve`, unless `..` backs out of a symbolic link. */
char *disk_resolve(struct arena *arena, const char *directory, const char *path);
/* The paths in a folder whose names start with `prefix`, the highest version first. Hidden ones are left out. */
string_list disk_list(struct arena *arena, const char *directory, const char *prefix);
/* The first `limit` bytes of a regular file, with a NUL after them; NULL if it cannot be read. */
char *disk_read_start(struct arena *arena, const char *path, size_t limit);

#endif
