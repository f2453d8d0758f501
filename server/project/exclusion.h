/* The globs of the setting `exclude`, which are read much as the lines of a `.gitignore` are. */
#ifndef XSPACED_SERVER_PROJECT_EXCLUSION_H
#define XSPACED_SERVER_PROJECT_EXCLUSION_H

#include "support/array.h"

enum { MOST_EXCLUSIONS = 1024, LONGEST_GLOB = 1024 };

struct exclusion {
    const char *directory;  /* where the glob starts */
    string_list components; /* of the glob, between its slashes */
    bool is_exception;      /* the glob began with `!` */
};

typedef ARRAY(struct exclusion) exclusion_list;

/* Adds one exclusion for each alternative in the glob's braces. `directory` is absolute, and is borrowed. Returns
 * false, and adds nothing, if that would pass a limit. */
bool exclusions_add(struct arena *arena, exclusion_list *exclusions, const char *directory, const char *glob);
/* The last glob that matches the file, or a folder around it, decides. `path` is absolute. */
bool is_excluded(const exclusion_list *exclusions, const char *path);

#endif
