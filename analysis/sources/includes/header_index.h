/* Which of a project's folders have an entry of a given name. Hidden folders, build folders, Python environments and
 * links to folders are not entered. One thread at a time. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_HEADER_INDEX_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_HEADER_INDEX_H

#include "support/array.h"
#include "support/map.h"
#include "support/stamp.h"

/* Folders are read root by root, shallowest first, until either limit is reached. */
enum { INDEX_FOLDERS_LIMIT = 20000, INDEX_ENTRIES_LIMIT = 300000 };

struct indexed_folder {
    const char *path;
    struct stamp stamp;
};

/* A zeroed index is empty. Its results are valid until it is given other roots, or is refreshed. */
struct header_index {
    struct arena arena;
    uint64_t roots; /* a hash of those that were read; 0 if none has been */
    ARRAY(struct indexed_folder) folders;
    struct map holders; /* lists of folders, by the name of an entry */
    size_t entry_count;
    bool lists_files;  /* the owner may set this, and it outlasts a release */
    string_list files; /* if so, the path of every file */
};

/* Reads the roots, unless they are the ones that it has. Returns false if a limit left some folders out. */
bool header_index_read(struct header_index *index, const string_list *roots);

/* Returns the folders that have the first component of `name`. This reads the disk only if the roots have changed. */
string_list header_index_find(struct header_index *index, const string_list *roots, const char *name);
/* Empties the index if any of its folders has changed. */
void header_index_refresh(struct header_index *index);
void header_index_release(struct header_index *index);

/* Appends the paths of all the files that an index of the folder would have. False if a limit left some out. */
bool list_files_under(struct arena *arena, const char *folder, string_list *paths);

#endif
