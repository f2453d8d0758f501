/* What was written for Microsoft's C/C++ extension: its configurations, and its defaults among VS Code's settings. */
#include "server/project/stated/statements.h"

#include "analysis/compilers/toolchain/words.h"
#include "server/project/jsonc.h"
#include "support/path.h"

struct cpptools_configuration {
    const char *name;
    string_list paths, macros; /* as flags */
    const char *database;
};

/* NULL if it has a variable whose value only the editor knows. The index serves for the folders that `**` means. */
static const char *resolve(struct arena *arena, const char *folder, const char *entry) {
    static const char *const variables[] = {"${workspaceFolder}", "${workspaceRoot}"};
    for (size_t index = 0; index < COUNT_OF(variables); index++)
        if (starts_with(entry, variables[index])) entry = arena_format(arena, "./%s", entry + strlen(variables[index]));
    return contains(entry, "${") ? NULL : path_resolve(arena, folder, arena_copy(arena, entry, strcspn(entry, "*")));
}

/* Takes a string, or the strings of an array, and skips any other value. */
static string_list read_strings(struct jsonc_reader *reader) {
    struct arena *arena = reader->log->arena;
    string_list strings = {0};
    bool is_array = jsonc_peek(reader) == JSONC_ARRAY;
    if (is_array) jsonc_enter(reader);
    for (bool has_more = !is_array || jsonc_next_item(reader); has_more;
         has_more = is_array && jsonc_next_item(reader)) {
        if (jsonc_peek(reader) == JSONC_STRING)
            array_push(arena, &strings, jsonc_unescape(arena, jsonc_scalar(reader)));
        else
            jsonc_skip(reader);
    }
    return strings;
}

static void take_value(struct arena *arena, const char *folder, const char *key, const char *value,
                       struct cpptools_configuration *configuration) {
    if (equals(key, "name")) configuration->name = value;
    const char *path = resolve(arena, folder, value);
    if (!path || !*value) return;
    if (equals(key, "defines")) array_push(arena, &configuration->macros, arena_format(arena, "-D%s", value));
    if (equals(key, "includePath")) array_push(arena, &configuration->paths, arena_format(arena, "-I%s", path));
    if (equals(key, "compileCommands") && !configuration->database) configuration->database = path;
    if (equals(key, "forcedInclude")) {
        array_push(arena, &configuration->paths, "-include");
        array_push(arena, &configuration->paths, path);
    }
}

/* Reads the members of the next object whose names start with the prefix. */
static struct cpptools_configuration read_configuration(struct jsonc_reader *reader, const char *folder,
                                                        const char *prefix) {
    struct arena *arena = reader->log->arena;
    struct cpptools_configuration configuration = {.name = ""};
    jsonc_enter(reader);
    for (struct text key; jsonc_next_member(reader, &key);) {
        const char *name = jsonc_unescape(arena, key);
        string_list values = read_strings(reader);
        array_each (value, &values)
            if (starts_with(name, prefix)) take_value(arena, folder, name + strlen(prefix), *value, &configuration);
    }
    return configuration;
}

/* Returns the one for Linux, or else the first. */
static struct cpptools_configuration choose_configuration(struct jsonc_reader *reader, const char *folder) {
    struct cpptools_configuration chosen = {0};
    if (!jsonc_find_member(reader, "configurations") || jsonc_peek(reader) != JSONC_ARRAY) return chosen;
    jsonc_enter(reader);
    while (jsonc_next_item(reader) && jsonc_peek(reader) == JSONC_OBJECT) {
        struct cpptools_configuration configuration = read_configuration(reader, folder, "");
        /* The macros for another system would make the code include that system's headers. */
        if (word_starts_with_any(configuration.name, "Win win Mac mac")) configuration.macros.count = 0;
        if (!chosen.name || equals(configuration.name, "Linux")) chosen = configuration;
    }
    return chosen;
}

static void read_file(struct statements *statements, const char *folder, const char *name, bool has_defaults) {
    const char *path = path_resolve(statements->arena, folder, name);
    struct text text;
    if (!statements_read(statements, path, &text)) return;
    struct problem_log ignored = {.arena = statements->arena};
    struct jsonc_reader reader = jsonc_open(text, &ignored);
    if (jsonc_peek(&reader) != JSONC_OBJECT) return;
    struct cpptools_configuration configuration =
        has_defaults ? read_configuration(&reader, folder, "C_Cpp.default.") : choose_configuration(&reader, folder);
    array_each (macro, &configuration.macros) array_push(statements->arena, &configuration.paths, *macro);
    statements_add(statements, (struct stated_flags){path, folder, .words = configuration.paths});
    if (configuration.database) statements->named_database = configuration.database;
}

void read_cpptools_settings(struct statements *statements, const char *folder) {
    read_file(statements, folder, ".vscode/settings.json", true);
    read_file(statements, folder, ".vscode/c_cpp_properties.json", false);
}
