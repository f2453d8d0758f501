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

/* This name changes with the format of the entries. */
static const char folder_name[] = "headers-v1";

enum {
    KEY_DIGITS = 16,
    LOCK_POLL_MS = 4,
    /* libclang aborts when a write fails, so none is begun on a disk that is nearly full. */
    LEAST_FREE_BYTES = 128 << 20,
    TALLY_UNIT = 4096,
    /* An eviction frees this part of the capacity, so that many writes pass before the folder is listed again. */
    SPARE_FRACTION = 20,
    IN_USE_SECONDS = 600,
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

static const char *drafts_folder(struct arena *arena, const char *folder) {
    return arena_format(arena, "%s/drafts", folder);
}

const char *store_draft(struct arena *arena, const char *folder, uint64_t key, const char *suffix) {
    return store_file(arena, drafts_folder(arena, folder), key, suffix);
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
    const char *path = store_draft(arena, folder, key, ".lock");
    mkdir(drafts_folder(arena, folder), S_IRWXU);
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

void store_remove_drafts(const char *folder, uint64_t key) {
    struct arena arena = {0};
    const char *drafts = drafts_folder(&arena, folder);
    DIR *listing = opendir(drafts);
    uint64_t file_key = 0;
    for (const char *suffix; listing && (suffix = next_file(listing, &file_key));)
        if (file_key == key && !equals(suffix, ".lock")) unlink(store_file(&arena, drafts, key, suffix));
    if (listing) closedir(listing);
    arena_release(&arena);
}

static void sweep_drafts(struct arena *arena, const char *folder) {
    DIR *listing = opendir(drafts_folder(arena, folder));
    if (!listing) return;
    struct key_lock lock;
    for (uint64_t key = 0; next_file(listing, &key);) {
        if (!key_lock_take(arena, folder, key, 0, &lock)) continue;
        store_remove_drafts(folder, key);
        key_lock_release(&lock);
    }
    closedir(listing);
}

void store_sweep(void) {
    struct arena arena = {0};
    const char *folder = store_folder(&arena);
    if (folder) sweep_drafts(&arena, folder);
    arena_release(&arena);
}

/* All the files of one key. */
struct stored_key {
    uint64_t key, bytes;
    string_list paths;
    struct timespec last_use;
    ino_t entry_inode; /* of its entry file or record; 0 if it has neither */
    bool is_record;
};

typedef ARRAY(struct stored_key *) stored_keys;

static stored_keys list_keys(struct arena *arena, const char *folder) {
    stored_keys keys = {0};
    DIR *listing = opendir(folder);
    if (!listing) return keys;
    struct map by_key = {0};
    uint64_t key = 0;
    for (const char *suffix = next_file(listing, &key); suffix; suffix = next_file(listing, &key)) {
        const char *path = store_file(arena, folder, key, suffix);
        struct stat status;
        if (lstat(path, &status) != 0) continue;
        void **slot = map_slot(arena, &by_key, &key, sizeof key);
        if (!*slot) array_push(arena, &keys, *slot = arena_new(arena, struct stored_key));
        struct stored_key *stored = *slot;
        stored->key = key;
        stored->bytes += (uint64_t)status.st_size;
        array_push(arena, &stored->paths, path);
        stored->is_record |= equals(suffix, ".record");
        if (!equals(suffix, ".entry") && !equals(suffix, ".record")) continue;
        stored->entry_inode = status.st_ino;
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

/* Spares a key that is being written, or that has been written since the folder was listed. */
static bool evict(struct arena *arena, const char *folder, const struct stored_key *stored) {
    struct key_lock lock;
    if (!key_lock_take(arena, folder, stored->key, 0, &lock)) return false;
    struct stat status;
    bool is_rewritten =
        lstat(store_file(arena, folder, stored->key, stored->is_record ? ".record" : ".entry"), &status) == 0 &&
        status.st_ino != stored->entry_inode;
    array_each (path, &stored->paths)
        if (!is_rewritten) unlink(*path);
    key_lock_release(&lock);
    return !is_rewritten;
}

/* Returns the bytes that remain. A payload without an entry is what a dead writer left, and always goes. */
static uint64_t evict_down_to(struct arena *arena, const char *folder, uint64_t limit) {
    stored_keys keys = list_keys(arena, folder);
    uint64_t total = 0;
    array_each (stored, &keys) total += (*stored)->bytes;
    array_sort(&keys, first_to_evict);
    array_each (stored, &keys)
        if ((total > limit || !(*stored)->entry_inode) && evict(arena, folder, *stored)) total -= (*stored)->bytes;
    return total;
}

static size_t tally_marks(uint64_t bytes) { return (bytes + TALLY_UNIT - 1) / TALLY_UNIT; }

static size_t tally_length(int tally) {
    struct stat status;
    return tally >= 0 && fstat(tally, &status) == 0 ? (size_t)status.st_size : 0;
}

void store_count_write(const char *folder, uint64_t bytes, uint64_t capacity) {
    struct arena arena = {0};
    const char *path = path_resolve(&arena, folder, "tally");
    int tally = open(path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    size_t marks = tally_marks(bytes);
    /* An empty tally is new, and says nothing of what the folder already holds. */
    bool is_counted = tally_length(tally) && write(tally, arena_alloc(&arena, marks), marks) == (ssize_t)marks;
    size_t length = tally_length(tally);
    if (!is_counted || length > capacity / TALLY_UNIT) {
        sweep_drafts(&arena, folder);
        uint64_t total = evict_down_to(&arena, folder, capacity - (capacity / SPARE_FRACTION));
        size_t now = tally_length(tally), added_meanwhile = now > length ? now - length : 0;
        if (tally < 0 || ftruncate(tally, (off_t)(tally_marks(total) + added_meanwhile)) != 0) unlink(path);
    }
    if (tally >= 0) close(tally);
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
        usage.entries += (*stored)->entry_inode && !(*stored)->is_record;
        usage.records += (*stored)->is_record;
        usage.bytes += (*stored)->bytes;
        if (!(*stored)->is_record && time(NULL) - (*stored)->last_use.tv_sec < IN_USE_SECONDS)
            usage.bytes_in_use += (*stored)->bytes;
    }
    return usage;
}
