#include "server/project/build_target.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/lexer.h"
#include "support/path.h"

static const char *folder_of_target(struct arena *arena, const char *object) {
    for (const char *folder = path_parent(arena, object); folder[1]; folder = path_parent(arena, folder)) {
        const char *outer = path_name(path_parent(arena, folder));
        if ((ends_with(folder, ".dir") && equals(outer, "CMakeFiles")) || ends_with(folder, ".p") ||
            equals(outer, "_objs"))
            return folder;
    }
    return NULL;
}

const char *build_target_of(struct arena *arena, const struct compile_command *command) {
    const char *output = NULL;
    bool links = true;
    struct word_cursor cursor = {&command->arguments, 0};
    for (const char *word; (word = words_take(&cursor));) {
        if (word_is_among(word, "-o --output-file")) output = words_take(&cursor);
        links &= !word_is_among(word, "-c --compile -dc --device-c -dw --device-w -S -E");
    }
    if (!output || !command->directory) return NULL;
    output = path_resolve(arena, command->directory, output);
    const char *folder = folder_of_target(arena, output);
    return folder || !links || word_is_among(path_extension(output), ".o .obj") || equals(output, "/dev/null") ? folder
                                                                                                               : output;
}

const char *build_target_name(struct arena *arena, const char *target) {
    const char *name = path_name(target), *extension = path_extension(name);
    return arena_copy(arena, name, strlen(name) - (word_is_among(extension, ".dir .p") ? strlen(extension) : 0));
}

static entry_list *listed_entries(struct database *database, const char *target) {
    void **slot = map_slot(&database->arena, &database->by_target, target, strlen(target));
    if (!*slot) *slot = arena_new(&database->arena, entry_list);
    return *slot;
}

/* Lists the entries of that target, or of every target if it is NULL. */
static void list_entries(struct database *database, const char *target) {
    array_each (entry, &database->entries) {
        if (target && !text_contains(entry->command, path_name(target)) && !text_contains(entry->command, "\\u"))
            continue;
        struct arena scratch = {0};
        struct compile_command command = entry_command(&scratch, entry);
        const char *own = build_target_of(&scratch, &command);
        entry_list *entries = own && (!target || equals(own, target)) ? listed_entries(database, own) : NULL;
        if (entries) array_push(&database->arena, entries, entry);
        arena_release(&scratch);
    }
}

static const entry_list *entries_of_target(struct database *database, const char *target) {
    /* Decoding every command takes about as long as this many searches of their text for a target's name. */
    enum { MOST_SEARCHES = 16 };
    if (database->target_searches <= MOST_SEARCHES && !map_get_string(&database->by_target, target)) {
        bool lists_all = database->target_searches++ == MOST_SEARCHES;
        if (lists_all) database->by_target = (struct map){0};
        list_entries(database, lists_all ? NULL : target);
    }
    return listed_entries(database, target);
}

program_sources sources_of_target(struct arena *arena, struct database *database, const char *target) {
    program_sources sources = {0};
    struct map seen = {0};
    const entry_list *entries = entries_of_target(database, target);
    array_each (item, entries) {
        const struct entry *entry = *item;
        if (!map_first_sight(arena, &seen, entry->path, strlen(entry->path))) continue;
        struct program_source source = {entry_source(arena, entry), .command = entry_command(arena, entry)};
        source.is_gpu_code = entry_builds_gpu_code(entry);
        if (!source.is_gpu_code && !path_is_host_source(source.path)) continue;
        array_push(arena, &sources, source);
    }
    return sources;
}
