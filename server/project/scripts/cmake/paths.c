/* The commands that take paths apart and put them together, as text. No symbolic link is resolved. */
#include "server/project/scripts/cmake/interpreter.h"

#include "support/path.h"

static const char *parent_of(struct arena *arena, const char *path) {
    return strchr(path, '/') ? path_parent(arena, path) : "";
}

/* A dot that starts a name starts no extension. */
static const char *extension_of(const char *path, bool is_last_only) {
    const char *name = path_name(path);
    const char *dot = !*name ? NULL : is_last_only ? strrchr(name + 1, '.') : strchr(name + 1, '.');
    return dot ? dot : name + strlen(name);
}

static const char *without_extension(struct arena *arena, const char *path, bool is_last_only) {
    return arena_copy(arena, path, (size_t)(extension_of(path, is_last_only) - path));
}

static const char *component_of(struct arena *arena, const char *path, const char *part, bool is_last_only) {
    if (word_is_among(part, "DIRECTORY PATH PARENT_PATH")) return parent_of(arena, path);
    if (word_is_among(part, "NAME FILENAME")) return path_name(path);
    if (word_is_among(part, "EXT LAST_EXT EXTENSION")) return extension_of(path, is_last_only);
    if (word_is_among(part, "NAME_WE NAME_WLE STEM")) return without_extension(arena, path_name(path), is_last_only);
    return equals(part, "RELATIVE_PART") ? path + strspn(path, "/") : UNKNOWN;
}

static void handle_get_filename_component(struct cmake *cmake, string_list arguments) {
    const char *path = word_at(arguments, 1), *part = word_at(arguments, 2), *result;
    if (word_is_among(part, "ABSOLUTE REALPATH"))
        result = path_resolve(cmake->arena, source_path(cmake, word_after(arguments, "BASE_DIR")), path);
    else if (equals(part, "PROGRAM"))
        result = path;
    else
        result = component_of(cmake->arena, path, part, word_is_among(part, "LAST_EXT NAME_WLE"));
    set_variable(cmake, word_at(arguments, 0), is_known(path) ? result : UNKNOWN);
}

static const char *append_components(struct cmake *cmake, const char *path, string_list components) {
    array_each (component, &components) {
        if (!script_spend_bytes(cmake->run, strlen(path))) return UNKNOWN;
        path = **component == '/' || !*path
                   ? *component
                   : arena_format(cmake->arena, "%s%s%s", path, ends_with(path, "/") ? "" : "/", *component);
    }
    return path;
}

static const char *normalize(struct cmake *cmake, const char *path) {
    const char *absolute = source_path(cmake, path);
    return *path == '/' ? absolute : path_relative(cmake->arena, source_path(cmake, ""), absolute);
}

/* These give a new path, which replaces the old one unless there is an OUTPUT_VARIABLE. */
static const char *changed_path(struct cmake *cmake, const char *verb, const char *path, string_list operands) {
    struct arena *arena = cmake->arena;
    const char *base = source_path(cmake, word_after(operands, "BASE_DIRECTORY")), *last = last_word(operands);
    const char *folder = arena_copy(arena, path, (size_t)(path_name(path) - path));
    const char *stem = without_extension(arena, path, has_keyword(operands, "LAST_ONLY"));
    if (equals(verb, "SET")) return has_keyword(operands, "NORMALIZE") ? normalize(cmake, last) : last;
    if (equals(verb, "APPEND")) return append_components(cmake, path, operands);
    if (equals(verb, "APPEND_STRING")) return arena_format(arena, "%s%s", path, join_with(arena, operands, ""));
    if (equals(verb, "REMOVE_FILENAME")) return folder;
    if (equals(verb, "REPLACE_FILENAME")) return arena_format(arena, "%s%s", folder, last);
    if (equals(verb, "REMOVE_EXTENSION")) return stem;
    if (equals(verb, "REPLACE_EXTENSION")) return arena_format(arena, "%s%s%s", stem, *last == '.' ? "" : ".", last);
    if (equals(verb, "NORMAL_PATH")) return normalize(cmake, path);
    if (equals(verb, "ABSOLUTE_PATH")) return path_resolve(arena, base, path);
    return equals(verb, "RELATIVE_PATH") ? path_relative(arena, base, source_path(cmake, path)) : UNKNOWN;
}

/* These give their answer in the last argument. */
static const char *answer_about_path(struct cmake *cmake, const char *verb, const char *path, string_list operands) {
    const char *first = word_at(operands, 0);
    if (!is_known(path)) return UNKNOWN;
    if (equals(verb, "GET")) return component_of(cmake->arena, path, first, has_keyword(operands, "LAST_ONLY"));
    if (equals(verb, "NATIVE_PATH")) return path;
    if (word_is_among(verb, "IS_ABSOLUTE IS_RELATIVE"))
        return (*path == '/') == equals(verb, "IS_ABSOLUTE") ? "ON" : "OFF";
    if (equals(verb, "IS_PREFIX"))
        return path_is_inside(source_path(cmake, first), source_path(cmake, path)) ? "ON" : "OFF";
    if (!starts_with(verb, "HAS_")) return UNKNOWN;
    const char *component = component_of(cmake->arena, path, verb + strlen("HAS_"), false);
    return !is_known(component) ? UNKNOWN : *component ? "ON" : "OFF";
}

static void handle_cmake_path(struct cmake *cmake, string_list arguments) {
    const char *verb = word_at(arguments, 0), *name = word_at(arguments, 1),
               *path = variable_or_empty(cmake, "%s", name);
    size_t output = find_keyword(arguments, "OUTPUT_VARIABLE");
    string_list operands = words_between(arguments, 2, output);
    if (word_is_among(verb, "GET NATIVE_PATH COMPARE CONVERT HASH") || word_starts_with_any(verb, "IS_ HAS_"))
        set_variable(cmake, last_word(arguments), answer_about_path(cmake, verb, path, operands));
    else
        set_variable(cmake, output < arguments.count ? word_at(arguments, output + 1) : name,
                     changed_path(cmake, verb, path, operands));
}

const struct builtin path_commands[] = {
    {"get_filename_component", handle_get_filename_component},
    {"cmake_path", handle_cmake_path},
    {0},
};
