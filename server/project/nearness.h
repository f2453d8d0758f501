/* Which files are near a file. */
#ifndef XSPACED_SERVER_PROJECT_NEARNESS_H
#define XSPACED_SERVER_PROJECT_NEARNESS_H

#include "support/array.h"

/* Lower is nearer: fewer folders up from `path`, then the same name but for its extension, then fewer folders down. */
unsigned long path_distance(const char *path, const char *other);

/* The file's folder and its parent, and the folders in those. A shared folder such as /tmp is not crossed. */
string_list neighbouring_folders(struct arena *arena, const char *path);

#endif
