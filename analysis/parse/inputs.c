#include "analysis/parse/inputs.h"

#include "analysis/headers/embedded.h"
#include "analysis/input/sources.h"
#include "analysis/libraries/pass_tests.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"
#include "support/stamp.h"

#include <dirent.h>

static bool is_on_disk(const struct source_file *file) {
    return file->key != PREAMBLE_FILE && !starts_with(file->path, EMBEDDED_ROOT);
}

static uint64_t content_of(const char *path, bool *tests_pass) {
    struct arena scratch = {0};
    struct text text = {"", 0};
    uint64_t hash = file_read(&scratch, path, LARGEST_SOURCE_FILE, &text) ? 0 : hash_bytes(0, text.bytes, text.length);
    if (tests_pass && !*tests_pass) *tests_pass = text_tests_pass(text);
    arena_release(&scratch);
    return hash;
}

struct input *inputs_record(struct arena *arena, const struct facts *layer, const struct build *build,
                            struct timespec parse_began, struct inputs_summary *summary) {
    struct input *inputs = arena_alloc(arena, layer->files.count * sizeof *inputs);
    for (size_t index = 0; index < layer->files.count; index++) {
        const struct source_file *file = layer->files.items[index];
        if (!is_on_disk(file)) continue;
        inputs[index].content =
            content_of(file->path, is_toolkit_file(build, file->path) ? NULL : &summary->tests_pass);
        struct stamp stamp = stamp_take(file->path);
        inputs[index].status = stamp_fingerprint(stamp);
        /* A time far ahead is another machine's clock. */
        summary->is_outdated |= stamp_changed_since(stamp, parse_began) &&
                                !stamp_changed_since(stamp, (struct timespec){.tv_sec = time(NULL) + 2});
    }
    return inputs;
}

bool inputs_are_current(const struct facts *layer, struct input *inputs) {
    for (size_t index = 0; index < layer->files.count; index++) {
        const struct source_file *file = layer->files.items[index];
        uint64_t status = is_on_disk(file) ? stamp_fingerprint(stamp_take(file->path)) : 0;
        if (status == inputs[index].status) continue;
        if (content_of(file->path, NULL) != inputs[index].content) return false;
        inputs[index].status = status;
    }
    return true;
}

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

uint64_t inputs_shadowing(const struct facts *layer, const struct build *build, const char *directory) {
    if (!build->include_flags.count && !directory) return 0;
    struct search search = {0};
    array_each (file, &layer->files)
        if ((*file)->included_as) add_name(&search, (*file)->included_as);
    for (size_t index = 1; index < build->include_flags.count; index += 2)
        if (!is_toolkit_folder(build, build->include_flags.items[index]))
            scan_folder(&search, build->include_flags.items[index]);
    if (directory) scan_folder(&search, directory);
    array_each (file, &layer->files)
        if (is_on_disk(*file) && !(*file)->is_system_header)
            scan_folder(&search, path_parent(&search.arena, (*file)->path));
    arena_release(&search.arena);
    return search.hash;
}
