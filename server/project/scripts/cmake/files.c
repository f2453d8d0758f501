/* The `file` command. What a script writes stays in memory. */
#include "server/project/scripts/cmake/targets.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "support/path.h"

const char *source_path(struct cmake *cmake, const char *path) {
    return path_resolve(cmake->arena, cmake->directory->source, path);
}

const char *binary_path(struct cmake *cmake, const char *path) {
    return path_resolve(cmake->arena, cmake->directory->binary, path);
}

bool path_exists(struct cmake *cmake, const char *path) {
    return map_get_string(&cmake->written, path) || script_path_exists(cmake->run, path);
}

const char *written_text(struct cmake *cmake, const char *path) {
    const string_list *pieces = map_get_string(&cmake->written, path);
    const char *text = pieces ? join_with(cmake->arena, *pieces, "") : NULL;
    if (text) script_spend_bytes(cmake->run, strlen(text) + pieces->count);
    return text;
}

const char *text_of_file(struct cmake *cmake, const char *path) {
    const char *written = written_text(cmake, path);
    const struct script_file *file = written ? NULL : script_read(cmake->run, path);
    return file ? file->text.bytes : written;
}

static void append_to_file(struct cmake *cmake, const char *path, const char *text) {
    if (!is_known(path) || !script_spend_bytes(cmake->run, strlen(text))) return;
    void **pieces = map_slot(cmake->arena, &cmake->written, path, strlen(path));
    if (!*pieces) {
        *pieces = arena_new(cmake->arena, string_list);
        array_push(cmake->arena, &cmake->written_paths, path);
    }
    array_push(cmake->arena, (string_list *)*pieces, text);
}

void write_file(struct cmake *cmake, const char *path, const char *text) {
    string_list *pieces = map_get_string(&cmake->written, path);
    if (pieces) pieces->count = 0;
    append_to_file(cmake, path, text);
}

bool may_be_header(const char *path) {
    const char *extension = path_extension(path);
    return word_is_among(extension, ".h .hpp .hh .hxx .h++ .H .cuh .inl .inc .ipp .tpp .tcc .txx .def");
}

static void glob(struct cmake *cmake, bool is_recursive, string_list arguments) {
    const char *base = NULL;
    string_list found = {0};
    for (size_t index = 1; index < arguments.count; index++) {
        const char *word = arguments.items[index];
        if (equals(word, "RELATIVE")) base = source_path(cmake, word_at(arguments, index + 1));
        if (word_is_among(word, "RELATIVE LIST_DIRECTORIES")) index++;
        if (word_is_among(word, "RELATIVE LIST_DIRECTORIES CONFIGURE_DEPENDS FOLLOW_SYMLINKS")) continue;
        string_list paths = script_glob(cmake->run, source_path(cmake, word), is_recursive);
        array_each (path, &paths)
            array_push(cmake->arena, &found, base ? path_relative(cmake->arena, base, *path) : *path);
    }
    string_list_sort(&found);
    remove_duplicates(cmake->arena, &found);
    set_variable(cmake, word_at(arguments, 0), join_list(cmake->arena, found));
}

static const char *read_lines(struct cmake *cmake, const char *text, string_list options) {
    string_list lines = {0};
    size_t length;
    for (; *(text += strspn(text, "\r\n")) && script_spend(cmake->run, 1); text += length)
        array_push(cmake->arena, &lines, arena_copy(cmake->arena, text, length = strcspn(text, "\r\n")));
    if (has_keyword(options, "REGEX")) filter_items(cmake, &lines, "INCLUDE", word_after(options, "REGEX"));
    if (has_keyword(options, "LIMIT_COUNT"))
        lines = words_between(lines, 0, strtoul(word_after(options, "LIMIT_COUNT"), NULL, 10));
    return join_list(cmake->arena, lines);
}

static const char *read_file(struct cmake *cmake, const char *verb, string_list arguments) {
    const char *text = text_of_file(cmake, source_path(cmake, word_at(arguments, 0)));
    string_list options = words_from(arguments, 2);
    if (!text || has_keyword(options, "HEX OFFSET")) return UNKNOWN;
    return equals(verb, "STRINGS") ? read_lines(cmake, text, options) : text;
}

static void generate(struct cmake *cmake, const char *verb, string_list arguments) {
    const char *text = word_after(arguments, "CONTENT");
    if (has_keyword(arguments, "INPUT")) text = text_of_file(cmake, source_path(cmake, word_after(arguments, "INPUT")));
    if (!text) return;
    const char *path = binary_path(cmake, word_after(arguments, "OUTPUT"));
    if (equals(verb, "CONFIGURE"))
        write_file(cmake, path, configure_text(cmake, text, arguments));
    else if (may_be_header(path))
        write_file(cmake, path, evaluate_text(&(struct compilation){cmake, new_unlisted_target(cmake), "CXX"}, text));
}

static void handle_file(struct cmake *cmake, string_list all) {
    const char *verb = word_at(all, 0);
    string_list arguments = words_from(all, 1);
    const char *first = word_at(arguments, 0), *second = word_at(arguments, 1);
    if (starts_with(verb, "GLOB")) {
        glob(cmake, equals(verb, "GLOB_RECURSE"), arguments);
    } else if (word_is_among(verb, "READ STRINGS")) {
        set_variable(cmake, second, read_file(cmake, verb, arguments));
    } else if (word_is_among(verb, "WRITE APPEND")) {
        (equals(verb, "WRITE") ? write_file : append_to_file)(cmake, source_path(cmake, first),
                                                              join_with(cmake->arena, words_from(arguments, 1), ""));
    } else if (word_is_among(verb, "GENERATE CONFIGURE")) {
        generate(cmake, verb, arguments);
    } else if (word_is_among(verb, "COPY_FILE RENAME")) {
        copy_file(cmake, source_path(cmake, first), source_path(cmake, second));
    } else if (equals(verb, "RELATIVE_PATH")) {
        const char *path =
            path_relative(cmake->arena, source_path(cmake, second), source_path(cmake, word_at(arguments, 2)));
        set_variable(cmake, first, equals(path, ".") ? "" : path);
    } else if (equals(verb, "REAL_PATH")) {
        const char *base = source_path(cmake, word_after(arguments, "BASE_DIRECTORY"));
        set_variable(cmake, second, path_resolve(cmake->arena, base, first));
    } else if (word_is_among(verb, "TO_CMAKE_PATH TO_NATIVE_PATH")) {
        set_variable(cmake, second, first);
    } else if (word_is_among(verb, "MD5 SIZE TIMESTAMP READ_SYMLINK") || starts_with(verb, "SHA")) {
        set_variable(cmake, second, UNKNOWN);
    } else if (equals(verb, "DOWNLOAD")) {
        script_note_absence(cmake->run, ABSENT_DOWNLOAD, path_name(second), cmake->command->place);
        if (has_keyword(arguments, "STATUS")) set_variable(cmake, word_after(arguments, "STATUS"), UNKNOWN);
    }
}

static void handle_aux_source_directory(struct cmake *cmake, string_list arguments) {
    const char *folder = word_at(arguments, 0), *name = word_at(arguments, 1);
    string_list paths = script_glob(cmake->run, path_resolve(cmake->arena, source_path(cmake, folder), "*"), false);
    array_retain(path, &paths, path_is_source(*path));
    array_each (path, &paths) *path = arena_format(cmake->arena, "%s/%s", folder, path_name(*path));
    set_variable(cmake, name,
                 concatenate_lists(cmake->arena, get_variable(cmake, name), join_list(cmake->arena, paths)));
}

const struct builtin file_commands[] = {
    {"file", handle_file},
    {"aux_source_directory", handle_aux_source_directory},
    {0},
};
