/* The one hash table: bytes to pointers, in an arena. Keys are copied. A zeroed map is empty.
 * Nothing is ever removed; pass the same arena to every call. */
#ifndef XSPACED_SUPPORT_MAP_H
#define XSPACED_SUPPORT_MAP_H

#include "support/arena.h"

#include <stdbool.h>

struct map {
    struct map_table *table;
};

static inline bool map_is_empty(const struct map *map) { return !map->table; }

/* These return NULL if the key is absent. */
void *map_get(const struct map *map, const void *key, size_t length);
void *map_get_string(const struct map *map, const char *key);

/* Returns the address of the key's value, which starts as NULL for a new key. The address stays valid. */
void **map_slot(struct arena *arena, struct map *map, const void *key, size_t length) __attribute__((returns_nonnull));
void map_put_string(struct arena *arena, struct map *map, const char *key, void *value);

/* Uses the map as a set: true the first time that it is given this key. */
bool map_first_sight(struct arena *arena, struct map *map, const void *key, size_t length);

#endif
