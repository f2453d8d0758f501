/* Flags that were written for clangd and for Microsoft's C++ extension. */
#include "server/project/stated/statements.h"

#include "analysis/compilers/toolchain/words.h"
#include "server/project/jsonc.h"
#include "support/path.h"
#include "support/utf8.h"

#include <ctype.h>
#include <regex.h>
#include <yaml.h>

void read_compile_flags(struct statements *statements, const char *folder) {
    struct arena *arena = statements->arena;
    struct stated_flags flags = {path_resolve(arena, folder, "compile_flags.txt"), .directory = folder};
    struct text text;
    if (!statements_read(statements, flags.source, &text)) return;
    for (const char *line = text.bytes; *(line += strspn(line, " \t\r\n")); line += strcspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        while (isspace((unsigned char)line[length - 1]) && length > 1) length--;
        if (*line != '#') words_split_flag(arena, arena_copy(arena, line, length), &flags.words);
    }
    statements_add(statements, flags);
}

static yaml_node_t *member_of(yaml_document_t *document, const yaml_node_t *mapping, const char *name) {
    if (!mapping || mapping->type != YAML_MAPPING_NODE) return NULL;
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start; pair < mapping->data.mapping.pairs.top;
         pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        if (key->type == YAML_SCALAR_NODE && equals((const char *)key->data.scalar.value, name))
            return yaml_document_get_node(document, pair->value);
    }
    return NULL;
}

/* clangd takes one string wherever it takes a list. They point into the document. */
static string_list strings_of(struct arena *arena, yaml_document_t *document, const yaml_node_t *node) {
    string_list strings = {0};
    if (node && node->type == YAML_SCALAR_NODE) array_push(arena, &strings, (const char *)node->data.scalar.value);
    if (!node || node->type != YAML_SEQUENCE_NODE) return strings;
    for (const yaml_node_item_t *item = node->data.sequence.items.start; item < node->data.sequence.items.top; item++) {
        const yaml_node_t *value = yaml_document_get_node(document, *item);
        if (value->type == YAML_SCALAR_NODE) array_push(arena, &strings, (const char *)value->data.scalar.value);
    }
    return strings;
}

/* Counted and stacked repeats, and references back, can take any amount of memory or time. */
static bool is_tame_pattern(const char *pattern) {
    enum { LONGEST_PATTERN = 256, MOST_REPEATS = 8 };
    unsigned repeats = 0;
    for (const char *at = pattern; *at; at++) {
        if (*at == '{' || (*at == '\\' && isdigit((unsigned char)at[1]))) return false;
        repeats += *at == '+' || *at == '*';
    }
    return strlen(pattern) <= LONGEST_PATTERN && repeats <= MOST_REPEATS;
}

static bool matches_any(struct arena *arena, const string_list *patterns, const char *path) {
    array_each (pattern, patterns) {
        regex_t compiled;
        if (!is_tame_pattern(*pattern) ||
            regcomp(&compiled, arena_format(arena, "^(%s)$", *pattern), REG_EXTENDED | REG_NOSUB) != 0)
            continue;
        bool matches = regexec(&compiled, path, 0, NULL, 0) == 0;
        regfree(&compiled);
        if (matches) return true;
    }
    return false;
}

static void read_clangd_fragment(struct statements *statements, yaml_document_t *document, struct stated_flags *flags) {
    struct arena *arena = statements->arena;
    const yaml_node_t *root = yaml_document_get_root_node(document), *condition = member_of(document, root, "If");
    string_list wanted = strings_of(arena, document, member_of(document, condition, "PathMatch"));
    string_list excluded = strings_of(arena, document, member_of(document, condition, "PathExclude"));
    const char *path = statements->path + strlen(flags->directory);
    path += *path == '/';
    if ((wanted.count && !matches_any(arena, &wanted, path)) || matches_any(arena, &excluded, path)) return;
    string_list added =
        strings_of(arena, document, member_of(document, member_of(document, root, "CompileFlags"), "Add"));
    array_each (argument, &added) words_split_flag(arena, *argument, &flags->words);
}

void read_clangd_settings(struct statements *statements, const char *folder) {
    /* libyaml's time grows with the square of a file's nesting. */
    enum { CLANGD_SIZE_LIMIT = 32 << 10 };
    struct stated_flags flags = {path_resolve(statements->arena, folder, ".clangd"), .directory = folder};
    struct text text;
    yaml_parser_t parser;
    if (!statements_read(statements, flags.source, &text) || text.length > CLANGD_SIZE_LIMIT ||
        !yaml_parser_initialize(&parser))
        return;
    /* A comment may be in any encoding, and libyaml takes only Unicode. */
    struct buffer unicode = {0};
    utf8_add_valid(&unicode, text);
    yaml_parser_set_input_string(&parser, (const unsigned char *)buffer_string(&unicode), unicode.length);
    yaml_document_t document;
    for (bool has_more = true; has_more && yaml_parser_load(&parser, &document); yaml_document_delete(&document)) {
        has_more = yaml_document_get_root_node(&document) != NULL;
        read_clangd_fragment(statements, &document, &flags);
    }
    yaml_parser_delete(&parser);
    buffer_release(&unicode);
    statements_add(statements, flags);
}

/* NULL if it has a variable whose value only the editor knows. The index serves for the folders that `**` means. */
static const char *cpptools_folder(struct arena *arena, const char *folder, const char *entry) {
    static const char *const variables[] = {"${workspaceFolder}", "${workspaceRoot}"};
    for (size_t index = 0; index < COUNT_OF(variables); index++)
        if (starts_with(entry, variables[index])) entry = arena_format(arena, "./%s", entry + strlen(variables[index]));
    return contains(entry, "${") ? NULL : path_resolve(arena, folder, arena_copy(arena, entry, strcspn(entry, "*")));
}

static void read_include_path(struct jsonc_reader *reader, const char *folder, string_list *words) {
    struct arena *arena = reader->log->arena;
    jsonc_enter(reader);
    while (jsonc_next_item(reader)) {
        if (jsonc_peek(reader) != JSONC_STRING) {
            jsonc_skip(reader);
            continue;
        }
        const char *path = cpptools_folder(arena, folder, jsonc_unescape(arena, jsonc_scalar(reader)));
        if (path) array_push(arena, words, arena_format(arena, "-I%s", path));
    }
}

/* Says whether it is the one for Linux. */
static bool read_configuration(struct jsonc_reader *reader, const char *folder, string_list *words) {
    bool is_for_linux = false;
    jsonc_enter(reader);
    for (struct text key; jsonc_next_member(reader, &key);) {
        if (text_is(key, "name") && jsonc_peek(reader) == JSONC_STRING)
            is_for_linux = text_is(jsonc_scalar(reader), "Linux");
        else if (text_is(key, "includePath") && jsonc_peek(reader) == JSONC_ARRAY)
            read_include_path(reader, folder, words);
        else
            jsonc_skip(reader);
    }
    return is_for_linux;
}

void read_cpptools_settings(struct statements *statements, const char *folder) {
    struct stated_flags flags = {path_resolve(statements->arena, folder, ".vscode/c_cpp_properties.json"),
                                 .directory = folder};
    struct text text;
    if (!statements_read(statements, flags.source, &text)) return;
    struct problem_log ignored = {.arena = statements->arena};
    struct jsonc_reader reader = jsonc_open(text, &ignored);
    if (!jsonc_find_member(&reader, "configurations") || jsonc_peek(&reader) != JSONC_ARRAY) return;
    jsonc_enter(&reader);
    while (jsonc_next_item(&reader) && jsonc_peek(&reader) == JSONC_OBJECT) {
        string_list words = {0};
        if (read_configuration(&reader, folder, &words) || !flags.words.count) flags.words = words;
    }
    statements_add(statements, flags);
}
