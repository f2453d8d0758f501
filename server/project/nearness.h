/* Which files are near a file. */
#ifndef XSPACED_SERVER_PROJECT_NEARNESS_H
#define XSPACED_SERVER_PROJECT_NEARNESS_H

#include "support/array.h"

/* The file's folder and its parent, and the folders in those. A shared folder such as /tmp is not crossed. */
string_list neighbouring_folders(struct arena *arena, const char *path);

#endif
