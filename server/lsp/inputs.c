#include "server/lsp/inputs.h"

#include "support/hash.h"
#include "support/path.h"
#include "support/text.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

const char *real_path_of(struct arena *arena, const char *path) {
    char found[PATH_MAX];
    if (strlen(path) >= sizeof found || path[0] != '/') return arena_string(arena, path);
    if (realpath(path, found)) return arena_string(arena, found);
    const char *parent = path_parent(arena, path);
    if (!realpath(parent, found)) return arena_string(arena, path);
    parent = arena_string(arena, found);
    /* A link to a database outlives the build folder that it points into. */
    ssize_t length = readlink(path, found, sizeof found);
    return path_resolve(arena, parent, length > 0 ? arena_copy(arena, found, (size_t)length) : path_name(path));
}

static void add_input(struct inputs *inputs, const char *path, const char *real_path) {
    array_push(&inputs->arena, &inputs->files, (struct input){path, real_path});
    map_put_string(&inputs->arena, &inputs->by_either_path, path, inputs);
    map_put_string(&inputs->arena, &inputs->by_either_path, real_path, inputs);
}

/* A unit can have thousands of headers in a few folders, and resolving a path costs a call for each of its parts. */
static const char *real_path_by_folder(struct arena *arena, struct map *folders, const char *path) {
    const char *name = path_name(path);
    if (*name == '.' || readlink(path, &(char){0}, 1) >= 0) return real_path_of(arena, path);
    void **folder = map_slot(arena, folders, path, (size_t)(name - path));
    if (!*folder) *folder = (void *)real_path_of(arena, path_parent(arena, path));
    return path_resolve(arena, *folder, name);
}

bool inputs_set(struct inputs *inputs, const string_list *paths, const string_list *plain_paths) {
    uint64_t key = 1;
    array_each (path, paths) key = hash_string(key, *path);
    array_each (path, plain_paths) key = hash_string(key, *path);
    if (key == inputs->key) return false;
    inputs_release(inputs);
    inputs->key = key;
    struct map folders = {0};
    array_each (path, paths)
        if (**path == '/')
            add_input(inputs, arena_string(&inputs->arena, *path),
                      real_path_by_folder(&inputs->arena, &folders, *path));
    array_each (path, plain_paths) {
        const char *copy = arena_string(&inputs->arena, *path);
        if (*copy == '/') add_input(inputs, copy, copy);
    }
    return true;
}

bool inputs_have(const struct inputs *inputs, const char *path) {
    return map_get_string(&inputs->by_either_path, path) != NULL;
}

void inputs_release(struct inputs *inputs) {
    arena_release(&inputs->arena);
    *inputs = (struct inputs){0};
}
