/* Each set of headers has a folder that is named after its content, and never changes. A header lies there under its
 * whole path, so those that include each other by relative names still find each other. */
#include "server/project/generated_headers.h"

#include "analysis/driver/cache/store.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"
#include "support/stamp.h"

#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef ARRAY(struct generated_file) generated_files;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

static void remove_folder(const char *folder) {
    enum { OPEN_FOLDERS = 16 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void evict_oldest_set(struct arena *arena, const char *home) {
    string_list sets = disk_list(arena, home, "");
    if (sets.count <= GENERATED_SETS_KEPT) return;
    const char *oldest = sets.items[0];
    array_each (set, &sets)
        if (stamp_take(*set).modified < stamp_take(oldest).modified) oldest = *set;
    remove_folder(oldest);
}

static bool write_header(struct arena *arena, const char *folder, const struct generated_file *file) {
    char *path = arena_format(arena, "%s%s", folder, file->path);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    FILE *stream = fopen(path, "wxe");
    if (!stream) return false;
    bool is_written = fwrite(file->text.bytes, 1, file->text.length, stream) == file->text.length;
    return fclose(stream) == 0 && is_written;
}

static bool is_intact(struct arena *arena, const char *folder, const generated_files *files) {
    struct arena scratch = {0};
    bool is_same = true;
    array_each (file, files) {
        struct text text;
        is_same = is_same &&
                  !file_read(&scratch, arena_format(arena, "%s%s", folder, file->path), file->text.length, &text) &&
                  text_equals(text, file->text);
    }
    arena_release(&scratch);
    return is_same;
}

/* Other processes see the folder whole or not at all. */
static void write_set(struct arena *arena, const char *folder, const generated_files *files) {
    const char *home = path_parent(arena, folder);
    const char *draft = mkdtemp(path_resolve(arena, home, "draft-XXXXXX"));
    if (!draft) return;
    bool is_whole = true;
    array_each (file, files) is_whole = is_whole && write_header(arena, draft, file);
    if (file_is_directory(folder) && !is_intact(arena, folder, files)) remove_folder(folder);
    if (!is_whole || rename(draft, folder) != 0) remove_folder(draft);
    evict_oldest_set(arena, home);
}

/* Returns the set's folder under `home`, or NULL if it cannot be stored there. */
static const char *store_set(struct arena *arena, const char *home, const generated_files *files) {
    struct stat status;
    mkdir(home, S_IRWXU);
    if (lstat(home, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
        status.st_mode & (S_IWGRP | S_IWOTH))
        return NULL;
    uint64_t hash = 0;
    array_each (file, files) hash = hash_bytes(hash_string(hash, file->path), file->text.bytes, file->text.length);
    const char *folder = arena_format(arena, "%s/%016" PRIx64, home, hash);
    /* The folder's time is that of its last use. */
    utimensat(AT_FDCWD, folder, NULL, 0);
    if (is_intact(arena, folder, files)) return folder;
    write_set(arena, folder, files);
    return is_intact(arena, folder, files) ? folder : NULL;
}

/* A cache that cannot be written must change no result, so the temporary folder stands in for it. */
static const char *folder_of_set(struct arena *arena, const generated_files *files) {
    const char *cache = cache_directory(arena), *temporary = getenv("TMPDIR");
    const char *folder = cache ? store_set(arena, path_resolve(arena, cache, "generated"), files) : NULL;
    if (folder) return folder;
    const char *name = arena_format(arena, "xspaced-generated-%u", (unsigned)geteuid());
    return store_set(arena, path_resolve(arena, temporary && *temporary == '/' ? temporary : "/tmp", name), files);
}

static void add_folder_flag(struct arena *arena, string_list *flags, const char *set, const char *folder) {
    const char *flag = arena_format(arena, "-I%s%s", set, folder);
    if (!string_list_has(flags, flag)) array_push(arena, flags, flag);
}

/* Returns the path that a word may hold, by itself or after its flag, or NULL. */
static const char *path_in_word(struct arena *arena, const char *directory, const char *word) {
    if (starts_with(word, "-isystem")) word += strlen("-isystem") + (word[strlen("-isystem")] == '=');
    if (starts_with(word, "-I")) word += strlen("-I");
    return *word && *word != '-' ? path_resolve(arena, directory, word) : NULL;
}

/* A header that no flag leads to is written beside the files that include it, or into an `include` folder whose flag
 * comes from a function that is not understood. Returns NULL if it is neither. */
static const char *implied_folder(struct arena *arena, const char *header) {
    const char *folder = path_parent(arena, header);
    if (file_is_directory(folder)) return folder;
    for (; !file_is_directory(folder); folder = path_parent(arena, folder))
        if (equals(path_name(folder), "include")) return folder;
    return NULL;
}

string_list flags_with_generated_headers(struct arena *arena, const struct configuration *configuration,
                                         const struct built_source *source, string_list *watched) {
    generated_files files = {0};
    /* What a real build has written has no unknown values, but holds only for that build's options. */
    array_each (file, &configuration->generated)
        if (configuration->choices.count || !file_is_regular(file->path)) array_push(arena, &files, *file);
    const char *set = files.count ? folder_of_set(arena, &files) : NULL;
    string_list first = {0}, own = {0};
    string_list_add_copies(arena, &own, &source->flags);
    if (!set) return own;
    array_push(arena, watched, arena_format(arena, "%s%s", set, files.items[0].path));
    struct map reached = {0};
    array_each (word, &own) {
        const char *path = path_in_word(arena, source->directory, *word);
        array_each (file, &files) {
            if (!path || !path_is_inside(file->path, path)) continue;
            map_put_string(arena, &reached, file->path, file);
            if (equals(file->path, path))
                *word = arena_format(arena, "%s%s", set, path);
            else
                add_folder_flag(arena, &first, set, path);
        }
    }
    array_each (word, &own) array_push(arena, &first, *word);
    array_each (file, &files) {
        const char *folder = map_get_string(&reached, file->path) ? NULL : implied_folder(arena, file->path);
        if (folder) add_folder_flag(arena, &first, set, folder);
    }
    return first;
}
