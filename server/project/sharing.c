#include "server/project/sharing.h"

/* Two users are too few: if they are checked side by side, one only waits while the other writes the header. */
enum { FEWEST_USERS = 3 };

struct prefix_use {
    uint64_t key;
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
                   (struct prefix_use){prefix->key, prefix->is_hoisted ? 0 : prefix->directive_count});
    }
    map_put_string(&sharing->arena, &sharing->files, request->path, uses);
    sharing->file_count++;
    arena_release(&scratch);
}

static size_t users_of(const struct sharing *sharing, uint64_t key) {
    return *(const size_t *)map_get(&sharing->prefixes, &key, sizeof key);
}

/* Returns the file's longest prefix that so many files have, or NULL. */
static const struct prefix_use *longest_with(const struct sharing *sharing, const char *path, size_t users) {
    const prefix_uses *uses = map_get_string(&sharing->files, path);
    for (size_t index = 0; uses && index < uses->count; index++)
        if (users_of(sharing, uses->items[index].key) >= users) return &uses->items[index];
    return NULL;
}

uint32_t sharing_of(const struct sharing *sharing, const char *path) {
    const struct prefix_use *use = longest_with(sharing, path, FEWEST_USERS);
    return use ? use->own_count : 0;
}

static struct analysis_request request_for_prefix(struct arena *arena, struct analysis_request request,
                                                  const struct shared_prefix *prefix) {
    request.path = request.unit_path;
    request.detail = DETAIL_EDITOR;
    request.shared_directives = prefix->directive_count;
    request.unsaved = (unsaved_file_list){0};
    array_push(arena, &request.unsaved, (struct unsaved_file){request.unit_path, prefix->text});
    return request;
}

static void add_prefix_with(const struct sharing *sharing, struct arena *arena, const struct analysis_request *request,
                            size_t users, common_prefixes *list) {
    const struct prefix_use *use = longest_with(sharing, request->path, users > 2 ? users : 2);
    if (!use) return;
    array_each (known, list)
        if (known->key == use->key) return;
    /* The texts are not kept, since a large project has too many. */
    shared_prefixes prefixes = analysis_prefixes(arena, request);
    array_each (prefix, &prefixes)
        if (prefix->key == use->key)
            array_push(arena, list,
                       (struct common_prefix){use->key, users_of(sharing, use->key),
                                              request_for_prefix(arena, *request, prefix)});
}

void sharing_add_common_prefixes(const struct sharing *sharing, struct arena *arena,
                                 const struct analysis_request *request, common_prefixes *list) {
    add_prefix_with(sharing, arena, request, (sharing->file_count / 2) + 1, list);
    add_prefix_with(sharing, arena, request, sharing->file_count / 10, list);
}
