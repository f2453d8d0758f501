#include "analysis/sources/includes/header_index.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/hash.h"
#include "support/path.h"

#include <dirent.h>
#include <sys/stat.h>

struct entry {
    const char *name;
    bool is_folder;
};

typedef ARRAY(struct entry) entry_list;

/* A folder that has one of these entries was made by a build or a package manager. */
static const char generated_marks[] = "CMakeCache.txt meson-private pyvenv.cfg conda-meta";

static bool is_named_as_generated(const char *name) {
    return word_is_among(name, "build _build node_modules __pycache__ site-packages CMakeFiles") ||
           starts_with(name, "build-") || starts_with(name, "cmake-build-");
}

static bool is_folder(struct arena *arena, const char *parent, const struct dirent *entry) {
    struct stat status;
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    return lstat(arena_format(arena, "%s/%s", parent, entry->d_name), &status) == 0 && S_ISDIR(status.st_mode);
}

static entry_list list_folder(struct arena *arena, const char *path) {
    entry_list entries = {0};
    DIR *listing = opendir(path);
    if (!listing) return entries;
    for (const struct dirent *entry; entries.count < INDEX_ENTRIES_LIMIT && (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            array_push(arena, &entries,
                       (struct entry){arena_string(arena, entry->d_name), is_folder(arena, path, entry)});
    closedir(listing);
    return entries;
}

static bool is_generated(const entry_list *entries) {
    array_each (entry, entries)
        if (word_is_among(entry->name, generated_marks)) return true;
    return false;
}

static void queue_folder(struct header_index *index, struct map *seen, const char *path) {
    if (index->folders.count >= INDEX_FOLDERS_LIMIT) return;
    struct stamp stamp = stamp_take(path);
    if (map_first_sight(&index->arena, seen, &stamp.identity, sizeof stamp.identity))
        array_push(&index->arena, &index->folders, (struct indexed_folder){arena_string(&index->arena, path), stamp});
}

static void add_holder(struct header_index *index, const char *name, const char *folder) {
    void **slot = map_slot(&index->arena, &index->holders, name, strlen(name));
    if (!*slot) *slot = arena_new(&index->arena, string_list);
    array_push(&index->arena, (string_list *)*slot, folder);
    index->entry_count++;
}

static void read_root(struct header_index *index, struct map *seen, const char *root) {
    size_t first = index->folders.count;
    queue_folder(index, seen, root);
    for (size_t next = first; next < index->folders.count && index->entry_count < INDEX_ENTRIES_LIMIT; next++) {
        struct arena scratch = {0};
        const char *folder = index->folders.items[next].path;
        entry_list entries = list_folder(&scratch, folder);
        /* The root is read even if it looks generated, since a project may have been built in place. */
        if (next > first && is_generated(&entries)) entries.count = 0;
        array_each (entry, &entries) {
            add_holder(index, entry->name, folder);
            if (index->lists_files && !entry->is_folder)
                array_push(&index->arena, &index->files, path_resolve(&index->arena, folder, entry->name));
            if (entry->is_folder && !is_named_as_generated(entry->name))
                queue_folder(index, seen, arena_format(&scratch, "%s/%s", folder, entry->name));
        }
        arena_release(&scratch);
    }
}

bool header_index_read(struct header_index *index, const string_list *roots) {
    uint64_t hash = 1;
    array_each (root, roots) hash = hash_string(hash, *root);
    if (hash != index->roots) {
        header_index_release(index);
        index->roots = hash;
        struct map seen = {0};
        array_each (root, roots) read_root(index, &seen, *root);
    }
    return index->folders.count < INDEX_FOLDERS_LIMIT && index->entry_count < INDEX_ENTRIES_LIMIT;
}

string_list header_index_find(struct header_index *index, const string_list *roots, const char *name) {
    header_index_read(index, roots);
    const string_list *holders = map_get(&index->holders, name, strcspn(name, "/"));
    return holders ? *holders : (string_list){0};
}

void header_index_refresh(struct header_index *index) {
    bool holds = true;
    array_each (folder, &index->folders) holds = holds && stamp_holds(folder->stamp, stamp_take(folder->path));
    if (!holds) header_index_release(index);
}

void header_index_release(struct header_index *index) {
    arena_release(&index->arena);
    *index = (struct header_index){.lists_files = index->lists_files};
}

bool list_files_under(struct arena *arena, const char *folder, string_list *paths) {
    struct header_index index = {.lists_files = true};
    bool is_whole = header_index_read(&index, &(string_list){&folder, 1, 1});
    string_list_add_copies(arena, paths, &index.files);
    header_index_release(&index);
    return is_whole;
}
