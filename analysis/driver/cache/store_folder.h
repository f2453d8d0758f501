/* The store's folder, for store.c alone. KEY stands for an entry's key, in 16 hexadecimal digits:
 *
 *     KEY.entry          names the payload and holds the metadata; its modification time is the entry's last use
 *     KEY.HASH.pch       the payload, never changed once it has this name
 *     KEY.record         in place of those two, for a record
 *     drafts/KEY.lock    there only while it is held, or after its holder died
 *     drafts/KEY.tmp...  being written
 *     tally              has one byte for every 4 KB of the files above, or a few more
 *
 * Only the holder of a key's lock adds or removes that key's files. Readers take no lock, and writers append to the
 * tally without one. The folder can hold tens of thousands of files, so it is listed only when the tally is full. */
#ifndef XSPACED_ANALYSIS_DRIVER_CACHE_STORE_FOLDER_H
#define XSPACED_ANALYSIS_DRIVER_CACHE_STORE_FOLDER_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Returns the folder, which is made if it is missing, or NULL if it cannot be trusted. */
const char *store_folder(struct arena *arena);
const char *store_file(struct arena *arena, const char *folder, uint64_t key, const char *suffix);
const char *store_draft(struct arena *arena, const char *folder, uint64_t key, const char *suffix);
/* Returns the reason why nothing can be written there, or NULL. */
const char *store_write_problem(const char *folder);

struct key_lock {
    const char *path;
    int descriptor;
};

bool key_lock_take(struct arena *arena, const char *folder, uint64_t key, unsigned patience_ms, struct key_lock *lock);
void key_lock_release(struct key_lock *lock);

/* Removes the key's unfinished files. The caller holds its lock. */
void store_remove_drafts(const char *folder, uint64_t key);
/* Adds newly stored bytes to the tally. If that passes `capacity`, it removes what dead writers left, and then the
 * least recently used entries, records last. Locked keys are spared. */
void store_count_write(const char *folder, uint64_t bytes, uint64_t capacity);

#endif
