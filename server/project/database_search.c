#include "server/project/database_search.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { SUBFOLDERS_LIMIT = 64 };

static struct shelved_database *slot_for(struct database_shelf *shelf, const char *path) {
    struct shelved_database *oldest = shelf->slots;
    for (struct shelved_database *slot = shelf->slots; slot < shelf->slots + COUNT_OF(shelf->slots); slot++) {
        if (slot->database && equals(slot->database->path, path)) return slot;
        if (slot->last_use < oldest->last_use) oldest = slot;
    }
    return oldest;
}

struct database *shelf_get(struct database_shelf *shelf, const char *path) {
    struct shelved_database *slot = slot_for(shelf, path);
    struct stamp stamp = stamp_take(path);
    slot->last_use = ++shelf->clock;
    if (slot->database && equals(slot->database->path, path) && stamp_holds(slot->stamp, stamp)) return slot->database;
    database_free(slot->database);
    slot->database = database_load(path);
    slot->database->serial = shelf->clock;
    slot->stamp = stamp;
    return slot->database;
}

void shelf_release(struct database_shelf *shelf) {
    for (size_t index = 0; index < COUNT_OF(shelf->slots); index++) database_free(shelf->slots[index].database);
    arena_release(&shelf->arena);
    *shelf = (struct database_shelf){0};
}

bool folder_is_shared(const char *folder) {
    const char *home = getenv("HOME");
    struct stat status;
    return equals(folder, "/") || (home && equals(folder, home)) ||
           (stat(folder, &status) == 0 && (status.st_mode & S_ISVTX));
}

struct candidate {
    const char *path;
    int64_t modified;
};

typedef ARRAY(struct candidate) candidates;

static void try_place(struct arena *arena, const char *path, candidates *found) {
    struct stamp stamp = stamp_take(path);
    if (stamp.identity) array_push(arena, found, (struct candidate){path, stamp.modified});
}

/* Where a database may be, and the folders whose entries that depends on. */
struct places {
    struct arena *arena;
    string_list databases, listed;
};

static void add_place(struct places *places, const char *folder) {
    array_push(places->arena, &places->databases, path_resolve(places->arena, folder, DATABASE_FILE_NAME));
}

/* Presets and configurations each have a folder of their own, as in build/Debug and out/build/release. */
static void add_subfolders(struct places *places, const char *folder) {
    array_push(places->arena, &places->listed, folder);
    string_list subfolders = disk_list(places->arena, folder, "");
    for (size_t index = 0; index < subfolders.count && index < SUBFOLDERS_LIMIT; index++)
        if (file_is_directory(subfolders.items[index])) add_place(places, subfolders.items[index]);
}

static bool is_other_build_folder(const char *name) {
    return word_is_among(name, "out Build _build Debug Release debug release") || starts_with(name, "cmake-build") ||
           (starts_with(name, "build") && !equals(name, "build"));
}

static int newest_first(const void *one, const void *other) {
    const struct candidate *first = one, *second = other;
    if (first->modified == second->modified) return strcmp(first->path, second->path);
    return first->modified > second->modified ? -1 : 1;
}

struct known_folder {
    struct stamp stamp;
    string_list build_folders;
};

/* Returns the folder's entries whose names are those of build folders. The shelf owns the list. */
static const string_list *build_folders_in(struct database_shelf *shelf, struct arena *arena, const char *folder) {
    void **slot = map_slot(&shelf->arena, &shelf->listings, folder, strlen(folder));
    struct known_folder *listing = *slot;
    struct stamp stamp = stamp_take(folder);
    if (listing && stamp_holds(listing->stamp, stamp)) return &listing->build_folders;
    if (!listing) listing = *slot = arena_new(&shelf->arena, struct known_folder);
    listing->stamp = stamp;
    string_list children = disk_list(arena, folder, "");
    array_retain(child, &children, is_other_build_folder(path_name(*child)) || equals(path_name(*child), "build"));
    /* Each save changes a folder's stamp, and must not make the shelf grow. */
    if (!string_lists_equal(&children, &listing->build_folders)) {
        listing->build_folders.count = 0;
        string_list_add_copies(&shelf->arena, &listing->build_folders, &children);
    }
    return &listing->build_folders;
}

static struct places other_build_folders(struct database_shelf *shelf, struct arena *arena, const char *folder) {
    struct places places = {.arena = arena};
    array_push(arena, &places.listed, folder);
    add_place(&places, path_resolve(arena, folder, ".vscode"));
    const string_list *children = build_folders_in(shelf, arena, folder);
    array_each (child, children) {
        const char *name = path_name(*child);
        if (is_other_build_folder(name)) add_place(&places, *child);
        if (word_is_among(name, "build builds out")) add_subfolders(&places, arena_string(arena, *child));
        if (equals(name, "out")) add_subfolders(&places, path_resolve(arena, *child, "build"));
    }
    return places;
}

string_list database_places(struct database_shelf *shelf, struct arena *arena, const char *folder) {
    struct places places = other_build_folders(shelf, arena, folder);
    array_each (listed, &places.listed) array_push(arena, &places.databases, *listed);
    return places.databases;
}

void databases_in(struct database_shelf *shelf, struct arena *arena, const char *folder, string_list *paths) {
    candidates found = {0};
    try_place(arena, path_resolve(arena, folder, DATABASE_FILE_NAME), &found);
    try_place(arena, path_resolve(arena, folder, "build/" DATABASE_FILE_NAME), &found);
    size_t first = found.count;
    struct places others = folder_is_shared(folder) ? (struct places){0} : other_build_folders(shelf, arena, folder);
    array_each (path, &others.databases) try_place(arena, *path, &found);
    if (found.count > first) qsort(found.items + first, found.count - first, sizeof *found.items, newest_first);
    array_each (candidate, &found) {
        /* The database in the root is often a link to another. */
        bool is_new = true;
        array_each (path, paths) is_new = is_new && !disk_same_file(*path, candidate->path);
        if (is_new && paths->count < DATABASES_PER_SEARCH_LIMIT) array_push(arena, paths, candidate->path);
    }
}
