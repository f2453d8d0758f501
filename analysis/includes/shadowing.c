#include "analysis/includes/shadowing.h"

#include "analysis/input/sources.h"
#include "support/file.h"
#include "support/hash.h"

#include <dirent.h>

struct search {
    struct arena arena;
    struct map names; /* lists of them, by their first part */
    struct map folders;
    uint64_t hash;
};

static void add_name(struct search *search, const char *name) {
    void **slot = map_slot(&search->arena, &search->names, name, strcspn(name, "/"));
    if (!*slot) *slot = arena_new(&search->arena, string_list);
    array_push(&search->arena, (string_list *)*slot, name);
}

/* Listing the folder takes far fewer calls than trying each name in it. */
static void scan_folder(struct search *search, const char *folder) {
    if (!map_first_sight(&search->arena, &search->folders, folder, strlen(folder))) return;
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const string_list *names = map_get_string(&search->names, entry->d_name);
        if (!names) continue;
        array_each (name, names)
            if (file_is_regular(arena_format(&search->arena, "%s/%s", folder, *name)))
                search->hash += hash_string(hash_string(0, folder), *name);
    }
    closedir(listing);
}

static bool is_toolkit_folder(const struct build *build, const char *folder) {
    array_each (own, &build->toolkit.include_directories)
        if (is_same_file(*own, folder)) return true;
    return equals(folder, "/usr/include");
}

string_list project_include_folders(struct arena *arena, const struct build *build) {
    string_list folders = {0};
    for (size_t index = 1; index < build->include_flags.count; index += 2)
        if (!is_toolkit_folder(build, build->include_flags.items[index]))
            array_push(arena, &folders, build->include_flags.items[index]);
    return folders;
}

uint64_t shadowing_hash(const string_list *folders, const string_list *names) {
    struct search search = {0};
    array_each (name, names) add_name(&search, *name);
    array_each (folder, folders) scan_folder(&search, *folder);
    arena_release(&search.arena);
    return search.hash;
}
