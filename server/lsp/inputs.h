/* Inputs are the files that a result was made from. Each is known by its own spelling and by where its symbolic links
 * lead. */
#ifndef XSPACED_SERVER_LSP_INPUTS_H
#define XSPACED_SERVER_LSP_INPUTS_H

#include "support/array.h"
#include "support/map.h"

#include <stdint.h>

struct input {
    const char *path, *real_path;
};

/* A zeroed set is empty. */
struct inputs {
    struct arena arena;
    ARRAY(struct input) files;
    struct map by_either_path;
    uint64_t key; /* of the paths; set it to 0 if a link may have changed */
};

/* Replaces the paths, and returns whether that changed the set. The same paths as last time cost no system call.
 * `plain_paths` are known only by the name that is given, since they are many and never open. */
bool inputs_set(struct inputs *inputs, const string_list *paths, const string_list *plain_paths);
bool inputs_have(const struct inputs *inputs, const char *path);
void inputs_release(struct inputs *inputs);

/* Returns the absolute path without symbolic links, as far as it exists. */
const char *real_path_of(struct arena *arena, const char *path);

#endif
