#include "server/project/extent.h"

#include "server/project/database_search.h"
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

/* A build folder can be outside the repository, and a source that was generated in it is still the project's. */
static void add_repository_of_generated_source(struct arena *arena, string_list *folders, struct landmarks landmarks) {
    if (!landmarks.directory || !landmarks.database_path ||
        !path_is_inside(landmarks.path, path_parent(arena, landmarks.database_path)))
        return;
    const char *repository = repository_around(arena, landmarks.directory);
    if (repository && !folder_is_shared(repository)) add_folder_by_both_names(arena, folders, repository);
}

string_list project_extent(struct arena *arena, struct landmarks landmarks) {
    string_list folders = {0};
    const char *repository = repository_around(arena, path_parent(arena, landmarks.path));
    if (repository) add_folder_by_both_names(arena, &folders, repository);
    array_each (folder, landmarks.workspace) add_folder_by_both_names(arena, &folders, *folder);
    if (disk_is_in_any(arena, &folders, landmarks.path)) return folders;
    /* An unpacked archive has its build folder and its settings somewhere in it. */
    if (landmarks.settings_path) add_folder_by_both_names(arena, &folders, path_parent(arena, landmarks.settings_path));
    const char *common = landmarks.database_path ? path_parent(arena, landmarks.database_path) : landmarks.directory;
    if (!common) return disk_is_in_any(arena, &folders, landmarks.path) ? folders : (string_list){0};
    while (!path_is_inside(landmarks.path, common)) common = path_parent(arena, common);
    /* A build folder in /tmp has only the root in common with its sources. */
    string_list roots = folder_is_shared(common) ? header_roots(arena, landmarks) : (string_list){0};
    add_folder_by_both_names(arena, &folders,
                             roots.count && disk_is_in_any(arena, &roots, landmarks.path) ? roots.items[0] : common);
    add_repository_of_generated_source(arena, &folders, landmarks);
    return folders;
}

static bool is_marked_as_project(struct arena *arena, const char *folder) {
    static const char *const marks[] = {
        ".xspaced.json",         "CMakeLists.txt", "Makefile",  "makefile", "setup.py",
        "pyproject.toml",        "meson.build",    "xmake.lua", ".clangd",  "compile_flags.txt",
        "compile_commands.json", ".vscode"};
    for (size_t index = 0; index < COUNT_OF(marks); index++)
        if (stamp_take(path_resolve(arena, folder, marks[index])).identity) return true;
    return false;
}

const char *outermost_marked_folder(struct arena *arena, const char *folder) {
    const char *top = NULL;
    for (; !folder_is_shared(folder); folder = path_parent(arena, folder))
        if (is_marked_as_project(arena, folder)) top = folder;
    return top;
}

static void add_root(struct arena *arena, string_list *roots, const char *folder) {
    if (folder && !folder_is_shared(folder) && !string_list_has(roots, folder))
        array_push(arena, roots, arena_string(arena, folder));
}

string_list header_roots(struct arena *arena, struct landmarks landmarks) {
    string_list roots = {0};
    const char *folder = path_parent(arena, landmarks.path);
    /* A submodule's headers are searched first, and then those of the repository that it is in. */
    for (const char *top = repository_around(arena, folder); top && !folder_is_shared(top);
         top = repository_around(arena, path_parent(arena, top)))
        add_root(arena, &roots, top);
    array_each (open, landmarks.workspace)
        if (path_is_inside(folder, *open)) add_root(arena, &roots, *open);
    if (!roots.count) {
        const char *top = folder;
        /* Only the parent's `include` counts. One further up could be that of /usr or of an environment. */
        const char *parent = path_parent(arena, folder);
        if (!folder_is_shared(parent) && stamp_take(path_resolve(arena, parent, "include")).identity) top = parent;
        for (const char *around = top; !folder_is_shared(around); around = path_parent(arena, around))
            if (is_marked_as_project(arena, around) || (landmarks.directory && equals(around, landmarks.directory)))
                top = around;
        add_root(arena, &roots, top);
    }
    array_each (open, landmarks.workspace) add_root(arena, &roots, *open);
    return roots;
}

const char *outermost_root(const string_list *roots, const char *folder) {
    array_each (root, roots)
        if (path_is_inside(folder, *root)) folder = *root;
    return folder;
}
