#include "analysis/compilers/toolchain/python.h"

#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

static void add_prefix(struct arena *arena, string_list *prefixes, const char *folder, const char *name) {
    if (folder && *folder == '/') array_push(arena, prefixes, path_resolve(arena, folder, name));
}

string_list python_prefixes(struct arena *arena, const string_list *folders) {
    static const char *const local_names[] = {".venv",   "venv", ".env", "env", ".conda", ".pixi/envs/default",
                                              "libtorch"};
    string_list prefixes = {0};
    add_prefix(arena, &prefixes, getenv("VIRTUAL_ENV"), ".");
    for (size_t depth = folders->count; depth-- > 0;)
        for (size_t index = 0; index < COUNT_OF(local_names); index++)
            add_prefix(arena, &prefixes, folders->items[depth], local_names[index]);
    /* After the project's own, since conda's base environment is active in every shell. */
    add_prefix(arena, &prefixes, getenv("CONDA_PREFIX"), ".");
    for (const char *path = getenv("PATH"); path && *(path += strspn(path, ":")); path += strcspn(path, ":")) {
        const char *folder = arena_copy(arena, path, strcspn(path, ":"));
        if (file_is_regular(arena_format(arena, "%s/python3", folder))) add_prefix(arena, &prefixes, folder, "..");
    }
    add_prefix(arena, &prefixes, getenv("HOME"), ".local");
    add_prefix(arena, &prefixes, "/usr/local", ".");
    return prefixes;
}

string_list python_package_folders(struct arena *arena, const char *prefix) {
    static const char *const names[] = {"site-packages", "dist-packages"};
    string_list folders = {0}, pythons = disk_list(arena, path_resolve(arena, prefix, "lib"), "python3");
    array_each (python, &pythons)
        for (size_t index = 0; index < COUNT_OF(names); index++) {
            const char *folder = path_resolve(arena, *python, names[index]);
            if (file_is_directory(folder)) array_push(arena, &folders, folder);
        }
    return folders;
}

/* A virtual environment names the folder of the Python that it was made from. */
static const char *base_prefix(struct arena *arena, const char *prefix) {
    enum { SETTINGS_LIMIT = 16 << 10 };
    const char *line = disk_read_start(arena, path_resolve(arena, prefix, "pyvenv.cfg"), SETTINGS_LIMIT);
    for (; line && *(line += strspn(line, " \r\n")); line += strcspn(line, "\r\n")) {
        if (!starts_with(line, "home")) continue;
        const char *value = line + strlen("home") + strspn(line + strlen("home"), " =");
        if (*value == '/') return path_parent(arena, arena_copy(arena, value, strcspn(value, "\r\n")));
    }
    return NULL;
}

const char *python_headers(struct arena *arena, const char *prefix) {
    string_list packages = python_package_folders(arena, prefix);
    const char *const prefixes[] = {prefix, base_prefix(arena, prefix), "/usr/local", "/usr"};
    const char *const versions[] = {packages.count ? path_name(path_parent(arena, packages.items[0])) : "python3",
                                    "python3"};
    for (size_t version = 0; version < COUNT_OF(versions); version++)
        for (size_t index = 0; index < COUNT_OF(prefixes); index++) {
            if (!prefixes[index]) continue;
            string_list folders = disk_list(arena, path_resolve(arena, prefixes[index], "include"), versions[version]);
            array_each (folder, &folders)
                if (file_is_regular(path_resolve(arena, *folder, "Python.h"))) return *folder;
        }
    return NULL;
}
