#include "server/project/scripts/files.h"

#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"
#include "support/stamp.h"

#include <dirent.h>
#include <fnmatch.h>

struct folder_entry {
    const char *name;
    bool is_folder, is_link;
};

struct seen_path {
    const char *path;
    struct stamp stamp;
    bool is_opened; /* its text or its entries have been read */
    struct script_file file;
    ARRAY(struct folder_entry) entries;
};

/* A look costs the same whether or not an earlier run has made it, so that no run depends on another. */
static struct seen_path *look_at(struct script_run *run, const char *path) {
    struct script_files *files = run->files;
    if (!script_spend(run, SCRIPT_STEPS_PER_DISK_LOOK) || !script_spend_bytes(run, strlen(path))) return NULL;
    if (!is_known(path) || *path != '/') return NULL;
    struct seen_path *seen = map_get_string(&files->by_path, path);
    if (seen) return seen;
    if (files->seen.count >= SCRIPT_FILES_LIMIT) {
        script_give_up(run, "they name too many files");
        return NULL;
    }
    seen = arena_new(run->arena, struct seen_path);
    *seen = (struct seen_path){arena_string(run->arena, path), .stamp = stamp_take(path)};
    map_put_string(run->arena, &files->by_path, path, seen);
    array_push(run->arena, &files->seen, seen);
    return seen;
}

struct script_file *script_read(struct script_run *run, const char *path) {
    struct seen_path *seen = look_at(run, path);
    if (!seen || !seen->stamp.is_regular) return NULL;
    struct text text;
    if (!seen->is_opened && !file_read(run->arena, path, SCRIPT_SIZE_LIMIT, &text))
        seen->file.text = text_without_bom(text);
    seen->is_opened = true;
    return seen->file.text.bytes && script_spend_bytes(run, seen->file.text.length) ? &seen->file : NULL;
}

bool script_path_exists(struct script_run *run, const char *path) {
    const struct seen_path *seen = look_at(run, path);
    return seen && seen->stamp.identity;
}

bool script_is_folder(struct script_run *run, const char *path) {
    const struct seen_path *seen = look_at(run, path);
    return seen && seen->stamp.identity && !seen->stamp.is_regular && file_is_directory(path);
}

static void read_entries(struct script_run *run, struct seen_path *folder) {
    DIR *listing = opendir(folder->path);
    if (!listing) return;
    for (const struct dirent *found; (found = readdir(listing));) {
        if (equals(found->d_name, ".") || equals(found->d_name, "..")) continue;
        struct folder_entry entry = {arena_string(run->arena, found->d_name), found->d_type == DT_DIR, false};
        if (found->d_type == DT_LNK || found->d_type == DT_UNKNOWN) {
            const char *path = path_resolve(run->scratch, folder->path, entry.name);
            entry.is_folder = file_is_directory(path);
            entry.is_link = disk_link_target(run->scratch, path) != NULL;
        }
        array_push(run->arena, &folder->entries, entry);
    }
    closedir(listing);
}

/* `pattern` is what remains to be matched below the folder. */
static void glob_in(struct script_run *run, const char *folder, const char *pattern, bool is_recursive,
                    string_list *paths) {
    size_t length = strcspn(pattern, "/");
    const char *component = arena_copy(run->scratch, pattern, length), *rest = pattern + length;
    rest += *rest == '/';
    struct seen_path *seen = look_at(run, folder);
    if (!seen || seen->stamp.is_regular || !script_enter(run)) return;
    if (!seen->is_opened) read_entries(run, seen);
    seen->is_opened = true;
    array_each (entry, &seen->entries) {
        if (!script_spend(run, 1)) break;
        bool descends = is_recursive && !*rest && entry->is_folder;
        if (descends ? entry->is_link || equals(entry->name, ".git") : fnmatch(component, entry->name, 0)) continue;
        const char *path = path_resolve(run->scratch, folder, entry->name);
        if (!descends && !*rest)
            array_push(run->scratch, paths, path);
        else if (entry->is_folder)
            glob_in(run, path, descends ? pattern : rest, is_recursive, paths);
    }
    script_leave(run);
}

string_list script_glob(struct script_run *run, const char *pattern, bool is_recursive) {
    string_list paths = {0};
    if (!is_known(pattern)) return paths;
    pattern = path_resolve(run->scratch, "/", pattern);
    /* The project's own folder may have a bracket in its name. */
    size_t plain = path_is_inside(pattern, run->folder) ? strlen(run->folder) : 0;
    plain += strcspn(pattern + plain, "*?[");
    const char *slash = memrchr(pattern, '/', plain);
    const char *folder = slash == pattern ? "/" : arena_copy(run->scratch, pattern, (size_t)(slash - pattern));
    glob_in(run, folder, slash + 1, is_recursive, &paths);
    string_list_sort(&paths);
    return paths;
}

bool script_files_hold(const struct script_files *files) {
    array_each (item, &files->seen) {
        const struct seen_path *seen = *item;
        struct stamp now = stamp_take(seen->path);
        if (seen->is_opened ? !stamp_holds(seen->stamp, now) : !seen->stamp.identity != !now.identity) return false;
    }
    return true;
}

void script_files_watch(const struct script_files *files, const char *folder, struct arena *arena, string_list *paths) {
    array_each (item, &files->seen) {
        const struct seen_path *seen = *item;
        if (seen->is_opened || (!seen->stamp.identity && path_is_inside(seen->path, folder)))
            array_push(arena, paths, arena_string(arena, seen->path));
    }
}
