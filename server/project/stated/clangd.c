/* What was written for clangd: `compile_flags.txt` and `.clangd`. */
#include "server/project/stated/statements.h"

#include "analysis/compilers/toolchain/words.h"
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

/* clangd ends a pattern with `*` to remove every flag that starts so. Only what was written for editors is removed: a
 * project often removes its real flags just because clangd does not know them. */
static void remove_flags(struct stated_flags *flags, const char *pattern) {
    size_t length = strcspn(pattern, "*"), kept = 0;
    struct word_cursor cursor = {&flags->words, 0};
    for (const char *word; (word = words_take(&cursor));) {
        if (strncmp(word, pattern, length) != 0 || (!pattern[length] && word[length]))
            flags->words.items[kept++] = word;
        else if (words_peek(&cursor) && *words_peek(&cursor) != '-')
            words_take(&cursor);
    }
    flags->words.count = kept;
}

static void read_database_folder(struct statements *statements, const char *folder, const char *value) {
    bool names_folder = !word_is_among(value, "Ancestors None");
    statements->named_database = names_folder ? path_resolve(statements->arena, folder, value) : NULL;
    if (names_folder) read_compile_flags(statements, statements->named_database);
}

static void read_clangd_fragment(struct statements *statements, yaml_document_t *document, struct stated_flags *flags) {
    struct arena *arena = statements->arena;
    const yaml_node_t *root = yaml_document_get_root_node(document), *condition = member_of(document, root, "If");
    string_list wanted = strings_of(arena, document, member_of(document, condition, "PathMatch"));
    string_list excluded = strings_of(arena, document, member_of(document, condition, "PathExclude"));
    const char *path = statements->path + strlen(flags->directory);
    path += *path == '/';
    if ((wanted.count && !matches_any(arena, &wanted, path)) || matches_any(arena, &excluded, path)) return;
    const yaml_node_t *settings = member_of(document, root, "CompileFlags");
    string_list database = strings_of(arena, document, member_of(document, settings, "CompilationDatabase"));
    if (database.count == 1) read_database_folder(statements, flags->directory, database.items[0]);
    string_list removed = strings_of(arena, document, member_of(document, settings, "Remove"));
    array_each (pattern, &removed) {
        remove_flags(flags, *pattern);
        array_each (earlier, &statements->flags)
            if (word_is_among(path_name(earlier->source), "compile_flags.txt .clangd")) remove_flags(earlier, *pattern);
    }
    string_list added = strings_of(arena, document, member_of(document, settings, "Add"));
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
