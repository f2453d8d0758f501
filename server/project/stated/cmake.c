/* The plain cases of CMakeLists.txt. No condition is evaluated, and no function or included script is entered. */
#include "server/project/stated/statements.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "server/project/stated/cmake_syntax.h"
#include "support/buffer.h"
#include "support/map.h"
#include "support/path.h"

#include <ctype.h>

enum { LONGEST_VALUE = 16 << 10, EXPANSION_BUDGET = 8 << 20 };

struct cmake_reader {
    struct statements *statements;
    struct arena *arena;
    struct map variables;
    struct map other_targets; /* whose sources are all known, and do not have the file among them */
    size_t expanded_bytes;
    bool has_gpu_standard;

    /* Of the script at hand. */
    const char *folder;
    unsigned conditions, definitions; /* how many of each are open */
    struct stated_flags certain, conditional;
};

static void set_variable(struct cmake_reader *reader, const char *name, const char *value) {
    map_put_string(reader->arena, &reader->variables, name, (void *)value);
}

static const char *expand(struct cmake_reader *reader, const char *text) {
    struct buffer result = {0};
    for (const char *open; result.length <= LONGEST_VALUE && (open = strstr(text, "${"));) {
        size_t length = strcspn(open + 2, "}");
        const char *value = map_get(&reader->variables, open + 2, length);
        /* Flags are added to what the user may have given. */
        if (!value) value = length > 6 && !strncmp(open + length - 4, "_FLAGS", 6) ? "" : UNKNOWN;
        buffer_format(&result, "%.*s%s", (int)(open - text), text, value);
        text = open + 2 + length + (open[2 + length] == '}');
    }
    buffer_add_string(&result, text);
    reader->expanded_bytes += result.length;
    if (result.length <= LONGEST_VALUE && !contains(buffer_string(&result), "$ENV{"))
        return buffer_finish(&result, reader->arena);
    buffer_release(&result);
    return UNKNOWN;
}

static void split_list(struct arena *arena, const char *list, string_list *items) {
    for (size_t length; *(list += strspn(list, ";")); list += length)
        array_push(arena, items, arena_copy(arena, list, length = strcspn(list, ";")));
}

static string_list values_of(struct cmake_reader *reader, const struct cmake_command *command) {
    string_list values = {0};
    array_each (argument, &command->arguments)
        if (reader->expanded_bytes < EXPANSION_BUDGET) split_list(reader->arena, expand(reader, *argument), &values);
    return values;
}

/* Without the generator expressions that hold for a GPU source, and without the items of any other. */
static string_list resolve_generator_expressions(struct arena *arena, struct word_cursor items) {
    static const char holding[] = "$<BUILD_INTERFACE: $<$<COMPILE_LANGUAGE:CUDA>: $<$<COMPILE_LANGUAGE:HIP>: "
                                  "$<$<COMPILE_LANGUAGE:CXX,CUDA>: $<$<COMPILE_LANGUAGE:CUDA,CXX>: "
                                  "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:";
    string_list plain = {0};
    long depth = 0;
    bool holds = true;
    for (const char *item; (item = words_take(&items));) {
        long opened = depth;
        for (const char *at = item; *at; at++) depth += starts_with(at, "$<") - (*at == '>' && depth > 0);
        if (!opened && starts_with(item, "$<")) {
            const char *end = starts_with(item, "$<$<") ? strstr(item, ">:") : strchr(item, ':');
            size_t length = end ? (size_t)(end - item) + 1 + (*end == '>') : strlen(item);
            holds = word_is_among(arena_copy(arena, item, length), holding);
            item += length;
            opened = 1;
        }
        size_t length = strlen(item);
        if (opened && !depth && length) length--;
        if ((holds || !opened) && length && !contains(item, "$<"))
            array_push(arena, &plain, arena_copy(arena, item, length));
    }
    return plain;
}

static void state(struct cmake_reader *reader, const char *prefix, const char *word) {
    string_list *words = reader->conditions ? &reader->conditional.words : &reader->certain.words;
    statements_add_word(reader->arena, words, arena_format(reader->arena, "%s%s", prefix, word));
}

static void state_options(struct cmake_reader *reader, const char *options) {
    string_list words = {0};
    words_split_string(reader->arena, starts_with(options, "SHELL:") ? strchr(options, ':') + 1 : options, &words);
    array_each (word, &words) state(reader, "", *word);
}

static void state_architecture(struct cmake_reader *reader, const char *name) {
    if (isdigit((unsigned char)*name))
        state(reader, "-arch=sm_", arena_copy(reader->arena, name, strcspn(name, "-")));
    else if (starts_with(name, "gfx"))
        state(reader, "--offload-arch=", name);
}

/* A target's property, or the variable that presets it, less its `CMAKE_`. False if it is none that matters. */
static bool state_property(struct cmake_reader *reader, const char *name, const char *value) {
    if (word_is_among(name, "CUDA_ARCHITECTURES HIP_ARCHITECTURES")) {
        state_architecture(reader, value);
    } else if (word_is_among(name, "CUDA_STANDARD HIP_STANDARD CXX_STANDARD")) {
        /* The standard of C++ is the next best guess. */
        bool is_for_gpu = !starts_with(name, "CXX");
        if (word_is_number(value) && (is_for_gpu || !reader->has_gpu_standard)) state(reader, "-std=gnu++", value);
        reader->has_gpu_standard |= is_for_gpu && word_is_number(value);
    } else if (word_is_among(name, "CUDA_FLAGS HIP_FLAGS CUDA_NVCC_FLAGS")) {
        state_options(reader, value);
    } else {
        return false;
    }
    return true;
}

/* `joint` goes between the old value and the new; it is NULL if the new one replaces it. */
static void assign(struct cmake_reader *reader, struct word_cursor values, const char *joint) {
    const char *name = words_take(&values);
    if (!name) return;
    const char *old = joint ? map_get_string(&reader->variables, name) : NULL;
    struct buffer list = {0};
    if (old) buffer_format(&list, "%s%s", old, joint);
    bool is_cache_entry = false, is_flags = false;
    for (const char *value; (value = words_take(&values)) && !equals(value, "PARENT_SCOPE");) {
        if ((is_cache_entry = equals(value, "CACHE"))) break;
        buffer_format(&list, "%s%s", value, words_peek(&values) && !equals(words_peek(&values), "CACHE") ? ";" : "");
        if (starts_with(name, "CMAKE_") || equals(name, "CUDA_NVCC_FLAGS"))
            is_flags = state_property(reader, name + (starts_with(name, "CMAKE_") ? strlen("CMAKE_") : 0), value);
    }
    reader->expanded_bytes += list.length;
    const char *value = buffer_finish(&list, reader->arena);
    /* Flags have been stated, and would be again with each addition to them. */
    if (is_flags && ends_with(name, "_FLAGS")) return;
    bool is_set = map_get_string(&reader->variables, name);
    if (!reader->conditions && !(is_cache_entry && is_set)) set_variable(reader, name, value);
}

static void add_sources(struct cmake_reader *reader, struct word_cursor values, bool is_new) {
    const char *name = words_take(&values);
    bool has_sources = false, may_have_file = !path_is_gpu_source(reader->statements->path);
    for (const char *value; (value = words_take(&values));) {
        has_sources |= *path_extension(value) != '\0';
        may_have_file |= contains(value, UNKNOWN) ||
                         equals(path_resolve(reader->arena, reader->folder, value), reader->statements->path);
    }
    if (name && (may_have_file || (has_sources && is_new)))
        map_put_string(reader->arena, &reader->other_targets, name, may_have_file ? NULL : reader);
}

static void state_item(struct cmake_reader *reader, const char *command, const char *item, bool is_system) {
    if (ends_with(command, "include_directories")) {
        state(reader, is_system ? "-isystem" : "-I",
              contains(item, UNKNOWN) ? item : path_resolve(reader->arena, reader->folder, item));
    } else if (ends_with(command, "compile_definitions")) {
        state(reader, starts_with(item, "-D") ? "" : "-D", item);
    } else if (ends_with(command, "compile_features")) {
        /* It is the least that will do, and compilers default to C++17. */
        const char *year = strstr(item, "_std_2");
        if (year) state(reader, "-std=gnu++", year + strlen("_std_"));
    } else {
        state_options(reader, item);
    }
}

/* Another target's flags count if it passes them on to what links to it. */
static void state_items(struct cmake_reader *reader, const char *command, struct word_cursor values) {
    const char *target = starts_with(command, "target_") ? words_take(&values) : NULL;
    bool is_others = target && map_get_string(&reader->other_targets, target), is_private = false, is_system = false;
    string_list items = resolve_generator_expressions(reader->arena, values);
    array_each (item, &items) {
        if (word_is_among(*item, "PUBLIC INTERFACE PRIVATE"))
            is_private = equals(*item, "PRIVATE");
        else if (word_is_among(*item, "SYSTEM BEFORE AFTER"))
            is_system |= equals(*item, "SYSTEM");
        else if (!is_others || !is_private)
            state_item(reader, command, *item, is_system);
    }
}

static bool is_property_name(const char *word) {
    return strchr(word, '_') && !word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")];
}

static void state_properties(struct cmake_reader *reader, struct word_cursor values) {
    bool applies = false;
    for (const char *word; (word = words_take(&values)) && !word_is_among(word, "PROPERTY PROPERTIES");)
        applies |= !equals(word, "TARGET") && !map_get_string(&reader->other_targets, word);
    const char *name = "";
    for (const char *word; applies && (word = words_take(&values));) {
        if (is_property_name(word))
            name = word;
        else
            state_property(reader, name, word);
    }
}

/* Says whether the command was one that opens or closes a block. */
static bool follow_blocks(struct cmake_reader *reader, const char *name) {
    bool is_end = starts_with(name, "end");
    if (is_end) name += strlen("end");
    unsigned *depth = word_is_among(name, "if foreach while") ? &reader->conditions
                      : word_is_among(name, "function macro") ? &reader->definitions
                                                              : NULL;
    if (depth && !is_end) ++*depth;
    if (depth && is_end && *depth) --*depth;
    return depth != NULL;
}

static void name_project(struct cmake_reader *reader, const char *name) {
    set_variable(reader, "PROJECT_NAME", name);
    set_variable(reader, "PROJECT_SOURCE_DIR", reader->folder);
    set_variable(reader, arena_format(reader->arena, "%s_SOURCE_DIR", name), reader->folder);
}

static void follow_command(struct cmake_reader *reader, const struct cmake_command *command) {
    const char *name = command->name;
    if (follow_blocks(reader, name) || reader->definitions) return;
    string_list values = values_of(reader, command);
    if (!values.count) return;
    struct word_cursor all = {&values, 0}, rest = {&values, 1};
    if (equals(name, "set"))
        assign(reader, all, NULL);
    else if (word_is_among(name, "list string") && equals(values.items[0], "APPEND"))
        assign(reader, rest, equals(name, "list") ? ";" : "");
    else if (equals(name, "project"))
        name_project(reader, values.items[0]);
    else if (equals(name, "find_package"))
        reader->statements->uses_torch |= equals(values.items[0], "Torch");
    else if (word_is_among(name, "add_executable add_library cuda_add_executable cuda_add_library target_sources"))
        add_sources(reader, all, !equals(name, "target_sources"));
    else if (word_is_among(name, "set_target_properties set_property"))
        state_properties(reader, all);
    else if (word_is_among(name, "include_directories cuda_include_directories target_include_directories "
                                 "add_compile_definitions target_compile_definitions add_definitions "
                                 "add_compile_options target_compile_options target_compile_features"))
        state_items(reader, name, all);
}

static void read_script(struct cmake_reader *reader, const char *folder) {
    const char *path = path_resolve(reader->arena, folder, "CMakeLists.txt");
    struct text text;
    if (!statements_read(reader->statements, path, &text)) return;
    reader->folder = folder;
    reader->conditions = reader->definitions = 0;
    reader->certain = (struct stated_flags){.source = path, .directory = folder};
    reader->conditional = (struct stated_flags){.source = path, .directory = folder, .is_conditional = true};
    if (!map_get_string(&reader->variables, "CMAKE_SOURCE_DIR")) set_variable(reader, "CMAKE_SOURCE_DIR", folder);
    set_variable(reader, "CMAKE_CURRENT_SOURCE_DIR", folder);
    set_variable(reader, "CMAKE_CURRENT_LIST_DIR", folder);
    struct cmake_command command;
    for (const char *at = text.bytes; cmake_next_command(reader->arena, &at, &command);)
        follow_command(reader, &command);
    statements_add(reader->statements, reader->conditional);
    statements_add(reader->statements, reader->certain);
}

void read_cmake_lists(struct statements *statements, const string_list *folders) {
    struct cmake_reader reader = {.statements = statements, .arena = statements->arena};
    array_each (folder, folders) read_script(&reader, *folder);
}
