#include "server/project/sharing.h"

/* Two users are too few: if they are checked side by side, one only waits while the other writes the header. */
enum { FEWEST_USERS = 3 };

struct prefix_use {
    size_t *users;      /* how many files have the prefix */
    uint32_t own_count; /* of its directives; 0 if they are not this file's own */
};

typedef ARRAY(struct prefix_use) prefix_uses;

void sharing_add(struct sharing *sharing, const struct analysis_request *request) {
    struct arena scratch = {0};
    shared_prefixes prefixes = analysis_prefixes(&scratch, request);
    prefix_uses *uses = arena_new(&sharing->arena, prefix_uses);
    array_each (prefix, &prefixes) {
        void **users = map_slot(&sharing->arena, &sharing->prefixes, &prefix->key, sizeof prefix->key);
        if (!*users) *users = arena_new(&sharing->arena, size_t);
        ++*(size_t *)*users;
        array_push(&sharing->arena, uses,
                   (struct prefix_use){*users, prefix->is_hoisted ? 0 : prefix->directive_count});
    }
    map_put_string(&sharing->arena, &sharing->files, request->path, uses);
    arena_release(&scratch);
}

uint32_t sharing_of(const struct sharing *sharing, const char *path) {
    const prefix_uses *uses = map_get_string(&sharing->files, path);
    for (size_t index = 0; uses && index < uses->count; index++)
        if (*uses->items[index].users >= FEWEST_USERS) return uses->items[index].own_count;
    return 0;
}
