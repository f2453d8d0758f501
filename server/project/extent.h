/* How far a file's project extends. Headers beyond that are libraries'. */
#ifndef XSPACED_SERVER_PROJECT_EXTENT_H
#define XSPACED_SERVER_PROJECT_EXTENT_H

#include "support/array.h"

/* The top of the nearest repository around the folder; or NULL. */
const char *repository_around(struct arena *arena, const char *folder);

/* The outermost of the folders around this one, itself included, that has a build script or the like; or NULL. */
const char *outermost_marked_folder(struct arena *arena, const char *folder);

struct landmarks {
    const char *path;             /* of the file */
    const string_list *workspace; /* the editor's folders */
    const char *directory;        /* that a command runs in; or NULL */
    const char *settings_path;    /* or NULL */
    const char *database_path;    /* or NULL */
};

/* The folders that hold the project, each also by its real path. Empty if nothing shows where it ends. */
string_list project_extent(struct arena *arena, struct landmarks landmarks);

/* The folders that are searched for a header that no flag leads to, the nearest first: the file's repository and the
 * editor's folders; or else, of the folders around the file, the outermost that a project's file marks. None is shared.
 */
string_list header_roots(struct arena *arena, struct landmarks landmarks);

/* Adds the folder, and its real path if that is another. */
void add_folder_by_both_names(struct arena *arena, string_list *folders, const char *folder);

#endif
