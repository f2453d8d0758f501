#include "analysis/driver/cache/store_folder.h"

#include "analysis/driver/cache/store.h"
#include "support/array.h"
#include "support/map.h"
#include "support/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

/* This name changes with the layout of the files. */
static const char folder_name[] = "headers-v1";

enum {
    KEY_DIGITS = 16,
    LOCK_POLL_MS = 4,
    /* libclang aborts when a write fails, so none is begun on a disk that is nearly full. */
    LEAST_FREE_BYTES = 128 << 20,
};

static const char *cache_path(struct arena *arena) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (base && base[0] == '/') return path_resolve(arena, base, "xspaced");
    return home && home[0] == '/' ? path_resolve(arena, home, ".cache/xspaced") : NULL;
}

static void make_parents(struct arena *arena, const char *path) {
    char *copy = arena_string(arena, path);
    for (char *slash = strchr(copy + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(copy, S_IRWXU);
        *slash = '/';
    }
}

/* Returns what is wrong, or NULL. libclang trusts a precompiled header, so nobody else may be able to plant one. */
static const char *make_private_folder(struct arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        make_parents(arena, path);
        if ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || stat(path, &status) != 0)
            return arena_format(arena, "it cannot be made (%s)", strerror(errno));
    }
    if (!S_ISDIR(status.st_mode)) return "it is not a folder";
    if (status.st_uid != geteuid()) return "another user owns it";
    if (status.st_mode & (S_IWGRP | S_IWOTH)) return "other users can write to it";
    if (status.st_mode & (S_IRWXG | S_IRWXO)) chmod(path, status.st_mode & S_IRWXU);
    return NULL;
}

const char *cache_directory(struct arena *arena) {
    const char *path = cache_path(arena);
    return path && !make_private_folder(arena, path) ? path : NULL;
}

const char *store_folder(struct arena *arena) {
    const char *directory = cache_directory(arena);
    if (!directory) return NULL;
    const char *folder = path_resolve(arena, directory, folder_name);
    return make_private_folder(arena, folder) ? NULL : folder;
}

const char *store_file(struct arena *arena, const char *folder, uint64_t key, const char *suffix) {
    return arena_format(arena, "%s/%016" PRIx64 "%s", folder, key, suffix);
}

const char *store_write_problem(const char *folder) {
    if (access(folder, W_OK) != 0) return "it is read-only";
    struct statvfs disk;
    bool is_known = statvfs(folder, &disk) == 0 && disk.f_blocks > 0;
    return is_known && (uint64_t)disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES ? "its disk is nearly full" : NULL;
}

static bool is_still_named(int descriptor, const char *path) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

/* Polls rather than blocks: the holder may be a `check` that the user has suspended. */
bool key_lock_take(struct arena *arena, const char *folder, uint64_t key, unsigned patience_ms, struct key_lock *lock) {
    const char *path = store_file(arena, folder, key, ".lock");
    for (unsigned waited_ms = 0;; waited_ms += LOCK_POLL_MS) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (descriptor < 0) return false;
        int error = flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        /* A holder unlinks the file as it leaves, and a lock on that file excludes nobody. */
        if (error == 0 && is_still_named(descriptor, path)) {
            *lock = (struct key_lock){path, descriptor};
            return true;
        }
        close(descriptor);
        if ((error != 0 && error != EWOULDBLOCK) || waited_ms >= patience_ms) return false;
        nanosleep(&(struct timespec){.tv_nsec = LOCK_POLL_MS * 1000000L}, NULL);
    }
}

void key_lock_release(struct key_lock *lock) {
    unlink(lock->path);
    close(lock->descriptor);
}

/* Returns the suffix of the folder's next file that has a key, or NULL at the end. */
static const char *next_file(DIR *listing, uint64_t *key) {
    for (const struct dirent *file = readdir(listing); file; file = readdir(listing)) {
        if (strspn(file->d_name, "0123456789abcdef") != KEY_DIGITS || file->d_name[KEY_DIGITS] != '.') continue;
        *key = strtoull(file->d_name, NULL, 16);
        return file->d_name + KEY_DIGITS;
    }
    return NULL;
}

void store_remove_files(const char *folder, uint64_t key, const char *prefix, const char *kept_payload) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    struct arena arena = {0};
    uint64_t file_key = 0;
    for (const char *suffix = next_file(listing, &file_key); suffix; suffix = next_file(listing, &file_key)) {
        if (file_key != key || !starts_with(suffix, prefix) || equals(suffix, ".lock")) continue;
        const char *path = store_file(&arena, folder, key, suffix);
        if (!kept_payload || !(equals(suffix, ".entry") || equals(path, kept_payload))) unlink(path);
    }
    arena_release(&arena);
    closedir(listing);
}

/* All the files of one key. */
struct stored_key {
    uint64_t key, bytes;
    struct timespec last_use;
    bool has_entry, is_record, has_leftovers;
};

typedef ARRAY(struct stored_key *) stored_keys;

static stored_keys list_keys(struct arena *arena, const char *folder) {
    stored_keys keys = {0};
    DIR *listing = opendir(folder);
    if (!listing) return keys;
    struct map by_key = {0};
    uint64_t key = 0;
    for (const char *suffix = next_file(listing, &key); suffix; suffix = next_file(listing, &key)) {
        struct stat status;
        if (lstat(store_file(arena, folder, key, suffix), &status) != 0) continue;
        void **slot = map_slot(arena, &by_key, &key, sizeof key);
        if (!*slot) array_push(arena, &keys, *slot = arena_new(arena, struct stored_key));
        struct stored_key *stored = *slot;
        stored->key = key;
        if (starts_with(suffix, ".tmp") || equals(suffix, ".lock"))
            stored->has_leftovers = true;
        else
            stored->bytes += (uint64_t)status.st_size;
        stored->is_record |= equals(suffix, ".record");
        if (!equals(suffix, ".entry") && !equals(suffix, ".record")) continue;
        stored->has_entry = true;
        stored->last_use = status.st_mtim;
    }
    closedir(listing);
    return keys;
}

/* For its size, a record saves a thousand times more work than a precompiled header. */
static int first_to_evict(const void *left, const void *right) {
    const struct stored_key *one = *(struct stored_key *const *)left, *other = *(struct stored_key *const *)right;
    if (one->is_record != other->is_record) return one->is_record ? 1 : -1;
    struct timespec a = one->last_use, b = other->last_use;
    if (a.tv_sec != b.tv_sec) return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

void store_tidy(const char *folder, uint64_t capacity) {
    struct arena arena = {0};
    stored_keys keys = list_keys(&arena, folder);
    uint64_t total = 0;
    array_each (stored, &keys) total += (*stored)->bytes;
    if (keys.count > 1) qsort((void *)keys.items, keys.count, sizeof *keys.items, first_to_evict);
    array_each (item, &keys) {
        const struct stored_key *stored = *item;
        bool is_suspect = stored->has_leftovers || !stored->has_entry;
        struct key_lock lock;
        if ((!is_suspect && total <= capacity) || !key_lock_take(&arena, folder, stored->key, 0, &lock)) continue;
        /* The entry's writer may have committed since the folder was listed. */
        bool has_entry = access(store_file(&arena, folder, stored->key, ".entry"), F_OK) == 0 ||
                         access(store_file(&arena, folder, stored->key, ".record"), F_OK) == 0;
        bool is_evicted = !has_entry || (stored->has_entry && total > capacity);
        store_remove_files(folder, stored->key, is_evicted ? "" : ".tmp", NULL);
        if (is_evicted) total -= stored->bytes;
        key_lock_release(&lock);
    }
    arena_release(&arena);
}

void store_sweep(void) {
    struct arena arena = {0};
    const char *folder = store_folder(&arena);
    if (folder) store_tidy(folder, UINT64_MAX);
    arena_release(&arena);
}

struct store_usage store_usage(struct arena *arena) {
    struct store_usage usage = {.directory = cache_path(arena)};
    usage.problem = usage.directory ? make_private_folder(arena, usage.directory) : "HOME is not set";
    if (usage.problem) return usage;
    const char *folder = path_resolve(arena, usage.directory, folder_name);
    usage.problem = make_private_folder(arena, folder);
    if (usage.problem) return usage;
    usage.problem = store_write_problem(folder);
    stored_keys keys = list_keys(arena, folder);
    array_each (stored, &keys) {
        usage.entries += (*stored)->has_entry && !(*stored)->is_record;
        usage.records += (*stored)->is_record;
        usage.bytes += (*stored)->bytes;
    }
    return usage;
}
