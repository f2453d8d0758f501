/* The store of precompiled headers and reports on disk, shared by all of a user's processes. It knows nothing of
 * libclang.
 *
 * An entry has a key, a payload file that the caller's library writes and reads by path, and opaque metadata.
 * A payload's path and modification time follow from its key and content alone, so one payload may record another's.
 * Any other process may evict or replace an entry at any time: its path then names no file, never other bytes.
 * A missing, full, read-only or damaged store only makes calls return false or NULL. All calls are thread-safe.
 *
 *     if (store_find(store, arena, key, &entry) && is_current(&entry)) return use(&entry);
 *     struct store_write *write = store_begin(store, key);
 *     if (!write) return do_without();
 *     if (store_find(store, arena, key, &entry) && is_current(&entry)) store_abandon(write);
 *     else if (build(store_write_path(write))) store_commit(write, arena, metadata, &entry);
 *     else store_abandon(write);
 */
#ifndef XSPACED_ANALYSIS_DRIVER_CACHE_STORE_H
#define XSPACED_ANALYSIS_DRIVER_CACHE_STORE_H

#include "support/arena.h"
#include "support/text.h"

#include <stdint.h>

struct store;
struct store_write;

/* In the caller's arena. */
struct store_entry {
    const char *payload_path;
    uint64_t payload_hash; /* part of the key of any entry that is built on this one */
    struct text metadata;  /* aligned for any type, with a NUL after it */
};

/* Returns `$XDG_CACHE_HOME/xspaced` or `~/.cache/xspaced`, and makes it, private to the user, if it is missing. Returns
 * NULL if it cannot be made, or if another user owns it or can write to it. */
const char *cache_directory(struct arena *arena);

/* Never fails, and touches nothing yet. A write that fills the store past `capacity` bytes evicts the entries that were
 * used longest ago, and records last. Any other write takes the same time however much is stored. */
struct store *store_new(uint64_t capacity);
/* Do not call this while another thread writes. */
void store_set_capacity(struct store *store, uint64_t capacity);
void store_free(struct store *store);

/* Returns false if the entry is absent or damaged, or else marks it as used. A payload is hashed once for each `struct
 * store`, and again only if its file changes. */
bool store_find(struct store *store, struct arena *arena, uint64_t key, struct store_entry *entry);
/* Does the same for an entry that has been found before, without reading its metadata, so it can run at every key. */
bool store_keep(struct store *store, uint64_t key, uint64_t payload_hash);
/* Says whether an entry seems to be there. It may still be damaged. */
bool store_has(uint64_t key);
/* Says whether someone seems to hold the key's lock. The holder may have died. */
bool store_is_being_written(uint64_t key);

/* Takes the key's lock, waiting for any thread or process that holds it: so look again before building.
 * A holder that dies releases it. NULL if the store cannot be written, or if the holder seems to be stuck.
 * End the write with `store_commit` or `store_abandon`, either of which unlocks and frees it. */
struct store_write *store_begin(struct store *store, uint64_t key);
/* Gives the path to write the payload to. Files whose names start with it are cleaned up with it. */
const char *store_write_path(const struct store_write *write);
/* Replaces any entry with this key, in one step. */
bool store_commit(struct store_write *write, struct arena *arena, struct text metadata, struct store_entry *entry);
void store_abandon(struct store_write *write);

/* A record is a small entry with no payload. The text that is found is in the arena, and aligned for any type. */
bool store_find_record(struct arena *arena, uint64_t key, struct text *record);
void store_put_record(struct store *store, uint64_t key, struct text record);

/* Removes an entry that its user found to be bad. */
void store_remove(uint64_t key);
/* Removes what dead processes left half written. Each eviction does so too. Never waits for a lock. */
void store_sweep(void);

struct store_usage {
    const char *directory; /* whether or not it is usable; NULL if the user has no home */
    const char *problem;   /* why nothing can be stored, in words; or NULL */
    size_t entries, records;
    uint64_t bytes;
    uint64_t bytes_in_use; /* of the entries that were used in the last ten minutes */
};

/* `doctor` shows this. The strings are in the arena. */
struct store_usage store_usage(struct arena *arena);

#endif
