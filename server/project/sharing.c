#include "server/project/sharing.h"

/* Two users are too few: if they are checked side by side, one only waits while the other writes the header. */
enum { FEWEST_USERS = 3 };

void sharing_add(struct sharing *sharing, const struct analysis_request *request) {
    struct arena scratch = {0};
    prefix_keys found = analysis_prefix_keys(&scratch, request), *keys = arena_new(&sharing->arena, prefix_keys);
    array_each (key, &found) {
        array_push(&sharing->arena, keys, *key);
        void **users = map_slot(&sharing->arena, &sharing->users, key, sizeof *key);
        if (!*users) *users = arena_new(&sharing->arena, size_t);
        ++*(size_t *)*users;
    }
    map_put_string(&sharing->arena, &sharing->keys, request->path, keys);
    arena_release(&scratch);
}

uint32_t sharing_of(const struct sharing *sharing, const char *path) {
    const prefix_keys *keys = map_get_string(&sharing->keys, path);
    for (size_t count = keys ? keys->count : 0; count > 0; count--) {
        const uint64_t *key = &keys->items[count - 1];
        if (*key && *(const size_t *)map_get(&sharing->users, key, sizeof *key) >= FEWEST_USERS) return (uint32_t)count;
    }
    return 0;
}
