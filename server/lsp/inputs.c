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

bool inputs_set(struct inputs *inputs, const string_list *paths) {
    uint64_t key = 1;
    array_each (path, paths) key = hash_string(key, *path);
    if (key == inputs->key) return false;
    inputs_release(inputs);
    inputs->key = key;
    array_each (path, paths) {
        if ((*path)[0] != '/') continue;
        struct input input = {arena_string(&inputs->arena, *path), real_path_of(&inputs->arena, *path)};
        array_push(&inputs->arena, &inputs->files, input);
        map_put_string(&inputs->arena, &inputs->by_either_path, input.path, inputs);
        map_put_string(&inputs->arena, &inputs->by_either_path, input.real_path, inputs);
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
