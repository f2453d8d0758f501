#include "support/map.h"

#include "support/hash.h"

#include <string.h>

/* uthash allocates inside its macros, from the `arena` that is in scope there. */
#define uthash_malloc(size) arena_alloc(arena, size)
#define uthash_free(memory, size) ((void)0)
#define HASH_FUNCTION(key, length, hash) ((hash) = (unsigned)hash_bytes(0, key, length))
#include <uthash.h>

struct map_entry {
    UT_hash_handle hh;
    void *value;
    char key[];
};

static struct map_entry *find(const struct map *map, const void *key, size_t length) {
    struct map_entry *entry = NULL;
    HASH_FIND(hh, map->entries, key, length, entry);
    return entry;
}

void *map_get(const struct map *map, const void *key, size_t length) {
    const struct map_entry *entry = find(map, key, length);
    return entry ? entry->value : NULL;
}

void *map_get_string(const struct map *map, const char *key) { return map_get(map, key, strlen(key)); }

void **map_slot(struct arena *arena, struct map *map, const void *key, size_t length) {
    struct map_entry *entry = find(map, key, length);
    if (!entry) {
        entry = arena_alloc(arena, sizeof *entry + length);
        if (length) memcpy(entry->key, key, length);
        HASH_ADD_KEYPTR(hh, map->entries, entry->key, length, entry);
    }
    return &entry->value;
}

void map_put_string(struct arena *arena, struct map *map, const char *key, void *value) {
    *map_slot(arena, map, key, strlen(key)) = value;
}

bool map_first_sight(struct arena *arena, struct map *map, const void *key, size_t length) {
    void **slot = map_slot(arena, map, key, length);
    bool first = !*slot;
    *slot = map;
    return first;
}
