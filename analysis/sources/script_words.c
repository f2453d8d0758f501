#include "analysis/sources/script_words.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/lexer.h"
#include "support/path.h"

static bool is_interpreted(const char *path) {
    return word_is_among(path_name(path), "CMakeLists.txt setup.py GNUmakefile") ||
           word_starts_with_any(path_name(path), "Makefile makefile make. Make.") ||
           word_is_among(path_extension(path), ".cmake .mk .mak .make");
}

static bool is_other_script(const char *path) {
    return word_is_among(path_name(path), "meson.build meson_options.txt xmake.lua premake5.lua BUILD SConstruct "
                                          "SConscript configure build.rs build.py pyproject.toml") ||
           word_is_among(path_extension(path), ".bazel .bzl .gn .gni .ac .am .sh .bat .vcxproj .props .pro");
}

static void add_scripts_in(struct arena *arena, const char *folder, string_list *scripts) {
    string_list paths = disk_list(arena, folder, "");
    array_each (path, &paths)
        if ((is_interpreted(*path) || is_other_script(*path)) && scripts->count < SEARCHED_SCRIPTS_LIMIT)
            array_push(arena, scripts, *path);
}

static string_list scripts_around(struct arena *arena, const struct analysis_request *request) {
    static const char *const helpers[] = {"cmake", "CMake", "make", "makefiles", "mk", "builds", "config", "scripts"};
    string_list scripts = {0};
    for (const char *folder = path_parent(arena, request->unit_path);
         !equals(folder, "/") && disk_is_in_any(arena, &request->header_roots, folder);
         folder = path_parent(arena, folder)) {
        add_scripts_in(arena, folder, &scripts);
        for (size_t index = 0; index < COUNT_OF(helpers); index++)
            add_scripts_in(arena, path_resolve(arena, folder, helpers[index]), &scripts);
    }
    return scripts;
}

static bool follows_define_flag(struct text text, uint32_t at) {
    return byte_at(text, at - 1) == 'D' && (byte_at(text, at - 2) == '-' || byte_at(text, at - 2) == '/');
}

static bool is_mention(struct text text, uint32_t begin, uint32_t end) {
    if (is_identifier_byte(byte_at(text, end))) return false;
    if (!follows_define_flag(text, begin)) return !is_identifier_byte(byte_at(text, begin - 1));
    return byte_at(text, end) != '=' || (!word_is_at(text, end + 1, "0") && !word_is_at(text, end + 1, "OFF"));
}

/* Returns whether the rest of the line is a comment, or takes macros away. */
static bool is_line_void_at(struct text text, uint32_t at) {
    struct text before = text_slice(text, line_start(text, at), at);
    return text_contains(before, "#") || text_contains(before, "remove_definitions");
}

/* In `cmake -DNAME=ON` the value is an option's, and not that of the macro which the option leads to. */
static const char *value_after(struct arena *arena, struct text text, uint32_t end) {
    const char *value = byte_at(text, end) == '=' ? copy_identifier(arena, text, end + 1) : "";
    bool is_whole = strchr(" \t\r\n)\"',", byte_at(text, end + 1 + (uint32_t)strlen(value)));
    return *value && is_whole && !contains(value, "$") && !word_is_among(value, "ON On on TRUE YES") ? value : NULL;
}

/* Prefers a definition to any other mention. */
static struct script_mention find_in_script(struct arena *arena, const char *path, const char *name) {
    struct arena scratch = {0};
    struct script_mention mention = {0};
    struct text text = {"", 0};
    file_read(&scratch, path, SEARCHED_SCRIPT_SIZE_LIMIT, &text);
    size_t length = strlen(name);
    uint32_t end = 0;
    for (const char *found; length && (found = memmem(text.bytes + end, text.length - end, name, length));) {
        uint32_t begin = (uint32_t)(found - text.bytes);
        end = begin + (uint32_t)length;
        bool is_definition = follows_define_flag(text, begin);
        bool has_variable_value = byte_at(text, end) == '=' && byte_at(text, end + 1) == '$';
        if ((mention.place.path && !is_definition && !has_variable_value) || !is_mention(text, begin, end)) continue;
        if (is_line_void_at(text, begin)) {
            end = line_end(text, end);
            continue;
        }
        mention = (struct script_mention){{path, line_number(text, begin)},
                                          is_definition ? value_after(arena, text, end) : NULL,
                                          is_definition,
                                          has_variable_value,
                                          is_interpreted(path)};
        if (is_definition || has_variable_value) break;
    }
    arena_release(&scratch);
    return mention;
}

struct script_mention find_in_scripts(struct arena *arena, const struct analysis_request *request, const char *name) {
    string_list scripts = scripts_around(arena, request);
    struct script_mention first = {0};
    array_each (path, &scripts) {
        struct script_mention mention = find_in_script(arena, *path, name);
        if (mention.place.path && !mention.is_interpreted) return mention;
        if (!first.place.path) first = mention;
    }
    return first;
}
