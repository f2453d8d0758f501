#include "server/project/nearness.h"

#include "server/project/database_search.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

enum { NEIGHBOURS_LIMIT = 64, DEPTH_WEIGHT = 4096 };

static unsigned long count_slashes(const char *text) {
    unsigned long count = 0;
    for (; *text; text++) count += *text == '/';
    return count;
}

static bool have_same_stem(const char *path, const char *other) {
    size_t length = (size_t)(path_extension(path) - path_name(path));
    return (size_t)(path_extension(other) - path_name(other)) == length &&
           memcmp(path_name(path), path_name(other), length) == 0;
}

unsigned long path_distance(const char *path, const char *other) {
    size_t common = 0;
    while (path[common] && path[common] == other[common]) common++;
    unsigned long rank = (count_slashes(path + common) * 2) + !have_same_stem(path, other);
    return (rank * DEPTH_WEIGHT) + count_slashes(other + common);
}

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
