#include "analysis/driver/cache/store.h"

#include "analysis/driver/cache/store_folder.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/stamp.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LOCK_PATIENCE_MS = 20000,
    LARGEST_ENTRY_FILE = 512 << 20,
    HASH_CHUNK = 256 << 10,
    /* A chained header records its parent's modification time, so equal bytes must always have the same one. */
    PAYLOAD_TIME = 1000000000,
};

struct store {
    uint64_t capacity;
    pthread_mutex_t mutex; /* guards what follows */
    struct arena arena;
    struct map verified; /* a payload's path to the fingerprint of its file when it was hashed */
};

struct store_write {
    struct arena arena;
    struct store *store;
    uint64_t key;
    const char *folder, *path;
    struct key_lock lock;
};

/* The start of an entry file. The metadata follows it. */
struct entry_header {
    uint64_t payload_hash;
    uint64_t checksum; /* of the key, the payload's hash and the metadata */
};

struct store *store_new(uint64_t capacity) {
    struct store *store = must_calloc(sizeof *store);
    store->capacity = capacity;
    pthread_mutex_init(&store->mutex, NULL);
    return store;
}

void store_set_capacity(struct store *store, uint64_t capacity) { store->capacity = capacity; }

void store_free(struct store *store) {
    if (!store) return;
    pthread_mutex_destroy(&store->mutex);
    arena_release(&store->arena);
    free(store);
}

static uint64_t checksum_of(uint64_t key, const struct store_entry *entry) {
    return hash_bytes(hash_number(key, entry->payload_hash), entry->metadata.bytes, entry->metadata.length);
}

static const char *payload_path(struct arena *arena, const char *folder, uint64_t key, uint64_t hash) {
    return store_file(arena, folder, key, arena_format(arena, ".%016" PRIx64 ".pch", hash));
}

static bool hash_file(const char *path, uint64_t *hash) {
    FILE *file = file_is_regular(path) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    char *chunk = must_realloc(NULL, HASH_CHUNK);
    *hash = 0;
    for (size_t count = HASH_CHUNK; count == HASH_CHUNK;) {
        count = fread(chunk, 1, HASH_CHUNK, file);
        *hash = hash_bytes(*hash, chunk, count);
    }
    bool is_read = !ferror(file);
    free(chunk);
    fclose(file);
    return is_read;
}

static uint64_t fingerprint_of(const char *path) { return stamp_fingerprint(stamp_take(path)); }

static bool is_verified(struct store *store, const char *path, uint64_t fingerprint) {
    pthread_mutex_lock(&store->mutex);
    const uint64_t *known = map_get_string(&store->verified, path);
    bool is_same = known && *known == fingerprint;
    pthread_mutex_unlock(&store->mutex);
    return is_same;
}

static void mark_verified(struct store *store, const char *path, uint64_t fingerprint) {
    pthread_mutex_lock(&store->mutex);
    void **slot = map_slot(&store->arena, &store->verified, path, strlen(path));
    if (!*slot) *slot = arena_new(&store->arena, uint64_t);
    *(uint64_t *)*slot = fingerprint;
    pthread_mutex_unlock(&store->mutex);
}

static bool set_payload_time(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_mtime == PAYLOAD_TIME) return true;
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = PAYLOAD_TIME}};
    return utimensat(AT_FDCWD, path, times, 0) == 0;
}

static bool is_intact(struct store *store, const struct store_entry *entry) {
    if (is_verified(store, entry->payload_path, fingerprint_of(entry->payload_path))) return true;
    /* A cache that was copied, as between CI runs, may have lost its times. */
    if (!set_payload_time(entry->payload_path)) return false;
    uint64_t fingerprint = fingerprint_of(entry->payload_path), hash = 0;
    if (!fingerprint || !hash_file(entry->payload_path, &hash) || hash != entry->payload_hash) return false;
    mark_verified(store, entry->payload_path, fingerprint);
    return true;
}

static bool read_entry_file(struct arena *arena, const char *path, uint64_t key, struct store_entry *entry) {
    struct text contents;
    struct entry_header header;
    if (file_read(arena, path, LARGEST_ENTRY_FILE, &contents) != 0 || contents.length < sizeof header) return false;
    memcpy(&header, contents.bytes, sizeof header);
    *entry = (struct store_entry){.payload_hash = header.payload_hash,
                                  .metadata = {contents.bytes + sizeof header, contents.length - sizeof header}};
    return header.checksum == checksum_of(key, entry);
}

bool store_find(struct store *store, struct arena *arena, uint64_t key, struct store_entry *entry) {
    const char *folder = store_folder(arena);
    if (!folder) return false;
    const char *path = store_file(arena, folder, key, ".entry");
    struct store_entry found;
    if (!read_entry_file(arena, path, key, &found)) return false;
    found.payload_path = payload_path(arena, folder, key, found.payload_hash);
    if (!is_intact(store, &found)) return false;
    utimensat(AT_FDCWD, path, NULL, 0);
    *entry = found;
    return true;
}

static bool has_file(const char *(*path_of)(struct arena *arena, const char *folder, uint64_t key, const char *suffix),
                     uint64_t key, const char *suffix) {
    struct arena arena = {0};
    const char *folder = store_folder(&arena);
    bool is_there = folder && file_is_regular(path_of(&arena, folder, key, suffix));
    arena_release(&arena);
    return is_there;
}

bool store_has(uint64_t key) { return has_file(store_file, key, ".entry"); }

bool store_is_being_written(uint64_t key) { return has_file(store_draft, key, ".lock"); }

bool store_keep(struct store *store, uint64_t key, uint64_t payload_hash) {
    struct arena arena = {0};
    const char *folder = store_folder(&arena);
    bool is_there = folder && is_intact(store, &(struct store_entry){payload_path(&arena, folder, key, payload_hash),
                                                                     .payload_hash = payload_hash});
    if (is_there) utimensat(AT_FDCWD, store_file(&arena, folder, key, ".entry"), NULL, 0);
    arena_release(&arena);
    return is_there;
}

bool store_find_record(struct arena *arena, uint64_t key, struct text *record) {
    const char *folder = store_folder(arena);
    if (!folder) return false;
    const char *path = store_file(arena, folder, key, ".record");
    struct store_entry found;
    if (!read_entry_file(arena, path, key, &found)) return false;
    utimensat(AT_FDCWD, path, NULL, 0);
    *record = found.metadata;
    return true;
}

static void free_write(struct store_write *write) {
    arena_release(&write->arena);
    free(write);
}

struct store_write *store_begin(struct store *store, uint64_t key) {
    struct store_write *write = must_calloc(sizeof *write);
    write->store = store;
    write->key = key;
    write->folder = store_folder(&write->arena);
    if (!write->folder || store_write_problem(write->folder) ||
        !key_lock_take(&write->arena, write->folder, key, LOCK_PATIENCE_MS, &write->lock)) {
        free_write(write);
        return NULL;
    }
    /* Half a payload from a holder that died must not pass for ours. */
    store_remove_drafts(write->folder, key);
    write->path = store_draft(&write->arena, write->folder, key, ".tmp");
    return write;
}

const char *store_write_path(const struct store_write *write) { return write->path; }

static bool write_entry_file(const char *path, uint64_t key, const struct store_entry *entry) {
    FILE *file = fopen(path, "wbe");
    if (!file) return false;
    struct entry_header header = {entry->payload_hash, checksum_of(key, entry)};
    bool is_written = fwrite(&header, sizeof header, 1, file) == 1 &&
                      fwrite(entry->metadata.bytes, 1, entry->metadata.length, file) == entry->metadata.length;
    return fclose(file) == 0 && is_written;
}

/* Returns the path of the payload that the key's entry names, or NULL if there is no entry. */
static const char *stored_payload(struct arena *arena, const char *folder, uint64_t key) {
    const struct entry_header *header =
        (const void *)disk_read_start(arena, store_file(arena, folder, key, ".entry"), sizeof *header);
    return header ? payload_path(arena, folder, key, header->payload_hash) : NULL;
}

static uint64_t size_of_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

/* The write's lock, which is still held, keeps the new entry from being evicted. */
static void count_write(const struct store_write *write, uint64_t payload_size, struct text metadata) {
    store_count_write(write->folder, payload_size + sizeof(struct entry_header) + metadata.length,
                      write->store->capacity);
}

/* Nothing is synced: what a power cut tears fails its hash. */
static bool publish(struct store_write *write, struct arena *arena, struct store_entry *entry) {
    if (!hash_file(write->path, &entry->payload_hash) || !set_payload_time(write->path)) return false;
    entry->payload_path = payload_path(arena, write->folder, write->key, entry->payload_hash);
    const char *draft = store_draft(&write->arena, write->folder, write->key, ".tmp.entry");
    return write_entry_file(draft, write->key, entry) && rename(write->path, entry->payload_path) == 0 &&
           rename(draft, store_file(&write->arena, write->folder, write->key, ".entry")) == 0;
}

bool store_commit(struct store_write *write, struct arena *arena, struct text metadata, struct store_entry *entry) {
    const char *bytes = arena_copy(arena, metadata.bytes ? metadata.bytes : "", metadata.length);
    struct store_entry published = {.metadata = {bytes, metadata.length}};
    const char *replaced = stored_payload(&write->arena, write->folder, write->key);
    bool is_published = publish(write, arena, &published);
    if (is_published) {
        mark_verified(write->store, published.payload_path, fingerprint_of(published.payload_path));
        if (replaced && !equals(replaced, published.payload_path)) unlink(replaced);
        count_write(write, size_of_file(published.payload_path), metadata);
        *entry = published;
    }
    store_abandon(write);
    return is_published;
}

void store_put_record(struct store *store, uint64_t key, struct text record) {
    struct store_write *write = store_begin(store, key);
    if (!write) return;
    if (write_entry_file(write->path, key, &(struct store_entry){.metadata = record}) &&
        rename(write->path, store_file(&write->arena, write->folder, key, ".record")) == 0)
        count_write(write, 0, record);
    store_abandon(write);
}

void store_abandon(struct store_write *write) {
    store_remove_drafts(write->folder, write->key);
    key_lock_release(&write->lock);
    free_write(write);
}

void store_remove(uint64_t key) {
    struct arena arena = {0};
    const char *folder = store_folder(&arena);
    struct key_lock lock;
    /* Whoever holds the lock is replacing the entry anyway. */
    if (folder && key_lock_take(&arena, folder, key, 0, &lock)) {
        const char *payload = stored_payload(&arena, folder, key);
        if (payload) unlink(payload);
        unlink(store_file(&arena, folder, key, ".entry"));
        unlink(store_file(&arena, folder, key, ".record"));
        key_lock_release(&lock);
    }
    arena_release(&arena);
}
