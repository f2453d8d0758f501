#include "server/project/extent.h"

#include "support/disk.h"
#include "support/path.h"
#include "support/stamp.h"
#include "support/text.h"

const char *repository_around(struct arena *arena, const char *folder) {
    static const char *const markers[] = {".git", ".hg", ".svn", ".jj"};
    for (; !equals(folder, "/"); folder = path_parent(arena, folder))
        for (size_t index = 0; index < COUNT_OF(markers); index++)
            if (stamp_take(path_resolve(arena, folder, markers[index])).identity) return folder;
    return NULL;
}

void add_folder_by_both_names(struct arena *arena, string_list *folders, const char *folder) {
    const char *real = disk_real_path(arena, folder);
    array_push(arena, folders, arena_string(arena, folder));
    if (real && !equals(real, folder)) array_push(arena, folders, real);
}

static bool holds(struct arena *arena, const string_list *folders, const char *path) {
    const char *real = disk_real_path(arena, path);
    array_each (folder, folders)
        if (path_is_inside(path, *folder) || (real && path_is_inside(real, *folder))) return true;
    return false;
}

string_list project_extent(struct arena *arena, struct landmarks landmarks) {
    string_list folders = {0};
    const char *repository = repository_around(arena, path_parent(arena, landmarks.path));
    if (repository) add_folder_by_both_names(arena, &folders, repository);
    array_each (folder, landmarks.workspace) add_folder_by_both_names(arena, &folders, *folder);
    if (holds(arena, &folders, landmarks.path)) return folders;
    /* An unpacked archive has its build folder and its settings somewhere in it. */
    if (landmarks.settings_path) add_folder_by_both_names(arena, &folders, path_parent(arena, landmarks.settings_path));
    const char *common = landmarks.database_path ? path_parent(arena, landmarks.database_path) : landmarks.directory;
    if (!common) return holds(arena, &folders, landmarks.path) ? folders : (string_list){0};
    while (!path_is_inside(landmarks.path, common)) common = path_parent(arena, common);
    add_folder_by_both_names(arena, &folders, common);
    return folders;
}
