/* Open addressing, with each key's hash in its bucket. Most lookups are for a key that a layer of facts does not have,
 * and such a miss then reads one cache line. */
#include "support/map.h"

#include "support/hash.h"

#include <string.h>

enum { FIRST_CAPACITY = 8 };

/* An entry is allocated by itself, so that its value stays where it is when the table grows. */
struct entry {
    void *value;
    size_t length;
    char key[];
};

struct bucket {
    uint64_t hash;
    struct entry *entry; /* NULL if the bucket is empty */
};

struct map_table {
    struct bucket *buckets;
    size_t count, capacity; /* the second is a power of two */
};

/* Returns the key's bucket, or the empty one where it belongs. */
static struct bucket *find(const struct map_table *table, uint64_t hash, const void *key, size_t length) {
    for (uint64_t index = hash;; index++) {
        struct bucket *bucket = &table->buckets[index & (table->capacity - 1)];
        const struct entry *entry = bucket->entry;
        if (!entry ||
            (bucket->hash == hash && entry->length == length && (!length || !memcmp(entry->key, key, length))))
            return bucket;
    }
}

static void grow(struct arena *arena, struct map_table *table) {
    struct map_table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    table->buckets = arena_alloc(arena, table->capacity * sizeof *table->buckets);
    for (size_t index = 0; index < old.capacity; index++) {
        struct bucket bucket = old.buckets[index];
        if (bucket.entry) *find(table, bucket.hash, bucket.entry->key, bucket.entry->length) = bucket;
    }
}

void *map_get(const struct map *map, const void *key, size_t length) {
    const struct entry *entry = map->table ? find(map->table, hash_bytes(0, key, length), key, length)->entry : NULL;
    return entry ? entry->value : NULL;
}

void *map_get_string(const struct map *map, const char *key) { return map_get(map, key, strlen(key)); }

void **map_slot(struct arena *arena, struct map *map, const void *key, size_t length) {
    if (!map->table) map->table = arena_new(arena, struct map_table);
    struct map_table *table = map->table;
    if (4 * table->count >= 3 * table->capacity) grow(arena, table);
    uint64_t hash = hash_bytes(0, key, length);
    struct bucket *bucket = find(table, hash, key, length);
    if (!bucket->entry) {
        *bucket = (struct bucket){hash, arena_alloc(arena, sizeof(struct entry) + length)};
        bucket->entry->length = length;
        if (length) memcpy(bucket->entry->key, key, length);
        table->count++;
    }
    return &bucket->entry->value;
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
