/* What one model has seen of the disk. Private to this folder: interpreters look through run.h. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_FILES_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_FILES_H

#include "server/project/scripts/run.h"

/* A zeroed one is empty. All that it holds is in the arena of the runs that share it. */
struct script_files {
    struct map by_path;
    ARRAY(struct seen_path *) seen;
};

/* Returns whether every look at the disk would give the same answer now. */
bool script_files_hold(const struct script_files *files);
/* Appends copies of the paths that were read or listed, and of those in `folder` that were missing. */
void script_files_watch(const struct script_files *files, const char *folder, struct arena *arena, string_list *paths);

#endif
