#include "server/project/nearness.h"

#include "server/project/database_search.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

enum { NEIGHBOURS_LIMIT = 64 };

static void add_subfolders(struct arena *arena, const char *folder, string_list *folders) {
    string_list children = disk_list(arena, folder, "");
    array_each (child, &children) {
        if (folders->count < NEIGHBOURS_LIMIT && !*path_extension(*child) && !string_list_has(folders, *child) &&
            file_is_directory(*child))
            array_push(arena, folders, *child);
    }
}

string_list neighbouring_folders(struct arena *arena, const char *path) {
    const char *folder = path_parent(arena, path), *parent = path_parent(arena, folder);
    string_list folders = {0};
    array_push(arena, &folders, folder);
    if (folder_is_shared(folder)) return folders;
    bool has_siblings = !folder_is_shared(parent);
    if (has_siblings) array_push(arena, &folders, parent);
    add_subfolders(arena, folder, &folders);
    if (has_siblings) add_subfolders(arena, parent, &folders);
    return folders;
}
