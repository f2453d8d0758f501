#include "server/project/database.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "server/project/jsonc.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <stdlib.h>

/* An entry's members, still escaped. `bytes` is NULL for one that is absent. */
struct members {
    struct text directory, file, command, arguments;
    const char *mistake;
    bool is_phony;
};

static struct text read_string(struct jsonc_reader *reader, struct members *members, const char *mistake) {
    if (jsonc_peek(reader) == JSONC_STRING) return jsonc_scalar(reader);
    members->mistake = mistake;
    jsonc_skip(reader);
    return (struct text){0};
}

static void read_arguments(struct jsonc_reader *reader, struct members *members) {
    static const char mistake[] = "its 'arguments' is not an array of strings";
    const char *begin = reader->at;
    if (jsonc_peek(reader) != JSONC_ARRAY) {
        members->mistake = mistake;
        jsonc_skip(reader);
        return;
    }
    bool is_empty = true;
    for (jsonc_enter(reader); jsonc_next_item(reader); is_empty = false) read_string(reader, members, mistake);
    if (!is_empty) members->arguments = (struct text){begin, (size_t)(reader->at - begin)};
}

static struct members read_members(struct jsonc_reader *reader) {
    struct members members = {0};
    jsonc_enter(reader);
    for (struct text key; jsonc_next_member(reader, &key);) {
        if (text_is(key, "directory"))
            members.directory = read_string(reader, &members, "its 'directory' is not a string");
        else if (text_is(key, "file"))
            members.file = read_string(reader, &members, "its 'file' is not a string");
        else if (text_is(key, "command"))
            members.command = read_string(reader, &members, "its 'command' is not a string");
        else if (text_is(key, "arguments"))
            read_arguments(reader, &members);
        else
            jsonc_skip(reader);
    }
    /* ninja writes an empty command for each phony target. */
    members.is_phony = members.command.bytes && !members.command.length && !members.arguments.length;
    if (!members.mistake && !members.file.length) members.mistake = "it has no 'file'";
    if (!members.mistake && !members.command.length && !members.arguments.length)
        members.mistake = "it has neither 'command' nor 'arguments'";
    return members;
}

static void read_entry(struct database *database, struct jsonc_reader *reader, const char *folder) {
    struct arena *arena = &database->arena;
    unsigned line = reader->line;
    struct members members = {.mistake = "it is not an object"};
    if (jsonc_peek(reader) == JSONC_OBJECT)
        members = read_members(reader);
    else
        jsonc_skip(reader);
    if (reader->failed || members.is_phony) return;
    if (members.mistake) {
        problem_add(&database->log, line, "an entry is left out: %s", members.mistake);
        return;
    }
    struct entry entry = {
        .directory = folder, .file = jsonc_unescape(arena, members.file), .command = members.arguments};
    if (members.directory.length)
        entry.directory = path_resolve(arena, folder, jsonc_unescape(arena, members.directory));
    entry.path = path_resolve(arena, entry.directory, entry.file);
    if (!members.arguments.length) entry.command = (struct text){members.command.bytes - 1, members.command.length + 2};
    array_push(arena, &database->entries, entry);
}

static struct entry *prepend(struct database *database, struct map *map, const char *key, struct entry *entry) {
    void **slot = map_slot(&database->arena, map, key, strlen(key));
    struct entry *next = *slot;
    *slot = entry;
    return next;
}

static void read_entries(struct database *database, struct text json) {
    struct jsonc_reader reader = jsonc_open(json, &database->log);
    enum jsonc_kind kind = jsonc_peek(&reader);
    if (kind != JSONC_ARRAY) {
        if (kind != JSONC_ERROR)
            problem_add(&database->log, reader.line, "a compilation database must be a JSON array");
        return;
    }
    const char *folder = path_parent(&database->arena, database->path);
    jsonc_enter(&reader);
    do {
        while (jsonc_next_item(&reader)) read_entry(database, &reader, folder);
    } while (reader.failed && jsonc_resume_at_object(&reader));
    if (!reader.failed && !jsonc_at_end(&reader))
        problem_add(&database->log, reader.line, "there is text after the closing ']'");

    for (size_t index = database->entries.count; index-- > 0;) {
        struct entry *entry = &database->entries.items[index];
        entry->next_of_path = prepend(database, &database->by_path, entry->path, entry);
        entry->next_of_name = prepend(database, &database->by_name, path_name(entry->path), entry);
    }
}

static struct database *database_new(const char *path) {
    struct database *database = must_calloc(sizeof *database);
    database->path = arena_string(&database->arena, path);
    database->log = (struct problem_log){.arena = &database->arena, .path = database->path};
    return database;
}

struct database *database_load(const char *path) {
    struct database *database = database_new(path);
    struct text json;
    int error = file_read(&database->arena, path, DATABASE_SIZE_LIMIT, &json);
    if (error)
        problem_add_unreadable(&database->log, error, DATABASE_SIZE_LIMIT);
    else
        read_entries(database, json);
    return database;
}

struct database *database_parse(const char *path, struct text json) {
    struct database *database = database_new(path);
    read_entries(database, (struct text){arena_copy(&database->arena, json.bytes, json.length), json.length});
    return database;
}

void database_free(struct database *database) {
    if (!database) return;
    arena_release(&database->arena);
    free(database);
}

struct compile_command entry_command(struct arena *arena, const struct entry *entry) {
    struct compile_command command = {.directory = arena_string(arena, entry->directory)};
    struct problem_log logged_before = {.arena = arena};
    struct jsonc_reader reader = jsonc_open(entry->command, &logged_before);
    if (jsonc_peek(&reader) == JSONC_STRING) {
        words_split_string(arena, jsonc_unescape(arena, jsonc_scalar(&reader)), &command.arguments);
        return command;
    }
    for (jsonc_enter(&reader); jsonc_next_item(&reader);)
        array_push(arena, &command.arguments, jsonc_unescape(arena, jsonc_scalar(&reader)));
    return command;
}

const char *entry_source(struct arena *arena, const struct entry *entry) {
    return disk_resolve(arena, entry->directory, entry->file);
}

static bool builds_gpu_code(const struct entry *entry, enum gpu_language *language) {
    if (!path_is_gpu_source(entry->path) && !command_text_may_name_gpu(entry->command)) return false;
    struct arena scratch = {0};
    struct compile_command command = entry_command(&scratch, entry);
    struct invocation invocation;
    invocation_read(&scratch, &command, &invocation);
    bool builds = invocation_builds_gpu_code(&invocation, entry->path);
    *language = builds && invocation_compiler(&invocation, entry->path) == COMPILER_HIP ? LANGUAGE_HIP : LANGUAGE_CUDA;
    arena_release(&scratch);
    return builds;
}

bool entry_builds_gpu_code(const struct entry *entry) { return builds_gpu_code(entry, &(enum gpu_language){0}); }

static void consider(struct lookup *lookup, const struct entry *entry) {
    lookup->builds_gpu_code = entry_builds_gpu_code(entry);
    if (lookup->builds_gpu_code || !lookup->entry) lookup->entry = entry;
}

/* Finds the entries called `name` that are for the same file as `path`. Many files may share a name, so after the first
 * `free_looks`, the disk is consulted only for those whose folder has the same name too. */
static entry_list entries_through_links(struct arena *arena, const struct database *database, const char *name,
                                        const char *path, size_t free_looks) {
    entry_list entries = {0};
    const char *ending = arena_format(arena, "/%s/%s", path_name(path_parent(arena, path)), name);
    const struct entry *entry = map_get_string(&database->by_name, name);
    for (size_t count = 0; entry; entry = entry->next_of_name, count++)
        if (equals(entry->path, path) || ((count < free_looks || ends_with(entry->path, ending)) &&
                                          disk_same_file(entry_source(arena, entry), path)))
            array_push(arena, &entries, entry);
    return entries;
}

static void find_through_links(const struct database *database, const char *name, const char *path,
                               struct lookup *lookup) {
    enum { FREE_LOOKS = 256 };
    struct arena scratch = {0};
    entry_list entries = entries_through_links(&scratch, database, name, path, FREE_LOOKS);
    array_each (entry, &entries)
        if (!lookup->builds_gpu_code) consider(lookup, *entry);
    arena_release(&scratch);
}

struct lookup database_find(const struct database *database, const char *path) {
    struct lookup lookup = {0};
    const struct entry *entry = map_get_string(&database->by_path, path);
    for (; entry && !lookup.builds_gpu_code; entry = entry->next_of_path) consider(&lookup, entry);
    if (lookup.entry) return lookup;
    struct arena scratch = {0};
    const char *real = disk_real_path(&scratch, path);
    if (real) find_through_links(database, path_name(real), real, &lookup);
    if (real && !equals(path_name(real), path_name(path))) find_through_links(database, path_name(path), path, &lookup);
    arena_release(&scratch);
    return lookup;
}

entry_list database_find_gpu_entries(struct arena *arena, const struct database *database, const char *path) {
    /* Unlike the search of `database_find`, this one is made for every source. */
    enum { FREE_LOOKS = 8 };
    entry_list entries = {0};
    struct lookup first = database_find(database, path);
    if (!first.builds_gpu_code) return entries;
    array_push(arena, &entries, first.entry);
    entry_list all =
        entries_through_links(arena, database, path_name(first.entry->path), first.entry->path, FREE_LOOKS);
    array_each (entry, &all)
        if (*entry != first.entry && entry_builds_gpu_code(*entry)) array_push(arena, &entries, *entry);
    return entries;
}

const gpu_entries *database_gpu_entries(struct database *database) {
    if (database->is_classified) return &database->gpu;
    database->is_classified = true;
    array_each (entry, &database->entries) {
        enum gpu_language language;
        if (builds_gpu_code(entry, &language))
            array_push(&database->arena, &database->gpu, (struct gpu_entry){entry, language});
    }
    return &database->gpu;
}
