/* How far a file's project extends. Headers beyond that are libraries'. */
#ifndef XSPACED_SERVER_PROJECT_EXTENT_H
#define XSPACED_SERVER_PROJECT_EXTENT_H

#include "support/array.h"

/* Returns the top of the nearest repository around the folder, or NULL. */
const char *repository_around(struct arena *arena, const char *folder);

/* Returns the outermost folder around this one, itself included, that has a build script or the like, or NULL. */
const char *outermost_marked_folder(struct arena *arena, const char *folder);

struct landmarks {
    const char *path;             /* the file in question */
    const string_list *workspace; /* the editor's folders */
    const char *directory;        /* the folder that a command runs in; or NULL */
    const char *settings_path;    /* NULL if there is none */
    const char *database_path;    /* NULL if there is none */
};

/* The folders that hold the project, each also by its real path. Empty if nothing shows where it ends. */
string_list project_extent(struct arena *arena, struct landmarks landmarks);

/* Lists the folders to search for a header that no flag leads to, the nearest first. They are the file's repository and
 * the editor's folders, or else the outermost folder around the file that is marked as a project. A shared folder such
 * as /tmp is never among them. */
string_list header_roots(struct arena *arena, struct landmarks landmarks);
/* Returns the outermost of the roots that holds the folder, or else the folder itself. */
const char *outermost_root(const string_list *roots, const char *folder);

/* Adds the folder, and its real path if that is another. */
void add_folder_by_both_names(struct arena *arena, string_list *folders, const char *folder);

#endif
