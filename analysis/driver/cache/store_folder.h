/* The store's folder, for store.c alone. Every file in it starts with its entry's key, in 16 hexadecimal digits:
 *
 *     KEY.entry       names the payload and holds the metadata; its modification time is the entry's last use
 *     KEY.HASH.pch    the payload, never changed once it has this name
 *     KEY.record      in place of those two, for a record
 *     KEY.lock        there only while it is held, or after its holder died
 *     KEY.tmp...      being written
 *
 * Only the holder of a key's lock adds or removes that key's files. Readers take no lock. */
#ifndef XSPACED_ANALYSIS_DRIVER_CACHE_STORE_FOLDER_H
#define XSPACED_ANALYSIS_DRIVER_CACHE_STORE_FOLDER_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Returns the folder, which is made if it is missing, or NULL if it cannot be trusted. */
const char *store_folder(struct arena *arena);
const char *store_file(struct arena *arena, const char *folder, uint64_t key, const char *suffix);
/* Returns the reason why nothing can be written there, or NULL. */
const char *store_write_problem(const char *folder);

struct key_lock {
    const char *path;
    int descriptor;
};

bool key_lock_take(struct arena *arena, const char *folder, uint64_t key, unsigned patience_ms, struct key_lock *lock);
void key_lock_release(struct key_lock *lock);

/* With the key's lock held: removes its files whose suffix starts with `prefix`, but for the lock. With `kept_payload`,
 * that path and the entry file stay too. */
void store_remove_files(const char *folder, uint64_t key, const char *prefix, const char *kept_payload);
/* Removes what dead writers left, then the least recently used entries down to `capacity`, records last.
 * Skips locked keys. */
void store_tidy(const char *folder, uint64_t capacity);

#endif
