/* The plain cases of a setup.py: flags, folders and macros that stand in it as strings. */
#include "server/project/stated/statements.h"

#include "analysis/compilers/toolchain/words.h"
#include "server/project/stated/python_syntax.h"
#include "support/file.h"
#include "support/path.h"

#include <ctype.h>

struct setup_reader {
    struct statements *statements;
    struct arena *arena;
    python_tokens tokens;
    struct stated_flags certain, conditional;
};

static bool is_at(const struct setup_reader *reader, size_t index, enum python_token_kind kind, const char *texts) {
    return index < reader->tokens.count && reader->tokens.items[index].kind == kind &&
           word_is_among(reader->tokens.items[index].text, texts);
}

static const char *string_at(const struct setup_reader *reader, size_t index) {
    bool is_string = index < reader->tokens.count && reader->tokens.items[index].kind == PYTHON_STRING;
    return is_string ? reader->tokens.items[index].text : NULL;
}

/* The index of the comma or bracket that ends the list item which starts there. */
static size_t item_end(const struct setup_reader *reader, size_t first) {
    size_t index = first;
    for (; index < reader->tokens.count; index++) {
        unsigned depth = reader->tokens.items[index].depth, own = reader->tokens.items[first].depth;
        if (depth < own || (depth == own && is_at(reader, index, PYTHON_SIGN, ","))) break;
    }
    return index;
}

/* Whatever joins them, the strings of a path's expression are its parts. */
static void read_folder(struct setup_reader *reader, size_t first, size_t end) {
    const char *path = reader->certain.directory;
    bool has_part = false;
    for (size_t index = first; index < end; index++) {
        const char *part = string_at(reader, index);
        if (!part) continue;
        if (*part == *UNKNOWN) part += strcspn(part, "/");
        bool stands_alone = end == first + 1 && part == string_at(reader, index);
        path = path_resolve(reader->arena, path, stands_alone ? part : part + strspn(part, "/"));
        has_part = true;
        if (!file_is_directory(path)) return;
    }
    if (has_part) array_push(reader->arena, &reader->certain.words, arena_format(reader->arena, "-I%s", path));
}

/* ("NAME", "value"), ("NAME", 1) or ("NAME", None) */
static void read_macro(struct setup_reader *reader, size_t first, size_t end) {
    const char *name = string_at(reader, first + 1);
    if (!name || end != first + 5 || reader->tokens.items[first].is_conditional) return;
    const struct python_token *value = &reader->tokens.items[first + 3];
    if (is_at(reader, first + 3, PYTHON_NAME, "None"))
        statements_add_word(reader->arena, &reader->certain.words, arena_format(reader->arena, "-D%s", name));
    else if (value->kind == PYTHON_STRING || isdigit((unsigned char)*value->text))
        statements_add_word(reader->arena, &reader->certain.words,
                            arena_format(reader->arena, "-D%s=%s", name, value->text));
}

/* Of the list that the name at `index` is given. Returns the index of the last token that it has read. */
static size_t read_list(struct setup_reader *reader, size_t index,
                        void (*read_item)(struct setup_reader *reader, size_t first, size_t end)) {
    size_t open = index + 1;
    while (is_at(reader, open, PYTHON_SIGN, "+ = :")) open++;
    if (open == index + 1 || !is_at(reader, open, PYTHON_SIGN, "[")) return index;
    size_t end = open;
    while (end + 1 < reader->tokens.count && reader->tokens.items[end + 1].depth > reader->tokens.items[open].depth) {
        size_t first = end + 1;
        end = item_end(reader, first);
        if (read_item) read_item(reader, first, end);
        if (!is_at(reader, end, PYTHON_SIGN, ",")) break;
    }
    return end;
}

static void read_flag(struct setup_reader *reader, size_t index) {
    const struct python_token *token = &reader->tokens.items[index];
    const char *text = token->text;
    if (is_at(reader, index + 1, PYTHON_SIGN, "+ % .") || strchr(text, '\n')) return;
    if (starts_with(text, "arch=compute_")) text = arena_format(reader->arena, "-gencode=%s", text);
    bool is_macro_or_folder = strlen(text) > 2 && word_starts_with_any(text, "-D -U -I");
    if (!is_macro_or_folder && !word_starts_with_any(text, "-gencode= -arch= --offload-arch= -std= --std=")) return;
    /* These take back what PyTorch forbids, so that they can only spare an error. */
    bool is_certain = !token->is_conditional || starts_with(text, "-U__");
    statements_add_word(reader->arena, is_certain ? &reader->certain.words : &reader->conditional.words, text);
}

static void read_extension(struct setup_reader *reader, size_t index) {
    struct statements *statements = reader->statements;
    if (!is_at(reader, index + 1, PYTHON_SIGN, "(")) return;
    const char *name = string_at(reader, index + (is_at(reader, index + 2, PYTHON_NAME, "name") ? 4 : 2));
    if (name && strchr(name, '.')) name = strrchr(name, '.') + 1;
    statements->uses_torch = true;
    if (!statements->torch_extension)
        statements->torch_extension = name && *name && !contains(name, UNKNOWN) ? name : "extension";
}

bool read_setup_py(struct statements *statements, const char *folder) {
    const char *path = path_resolve(statements->arena, folder, "setup.py");
    struct text text;
    if (!statements_read(statements, path, &text)) return false;
    struct setup_reader reader = {statements,
                                  statements->arena,
                                  python_tokenize(statements->arena, text.bytes),
                                  {.source = path, .directory = folder},
                                  {.source = path, .directory = folder, .is_conditional = true}};
    for (size_t index = 0; index < reader.tokens.count; index++) {
        if (is_at(&reader, index, PYTHON_NAME, "CUDAExtension"))
            read_extension(&reader, index);
        else if (is_at(&reader, index, PYTHON_NAME, "include_dirs"))
            index = read_list(&reader, index, read_folder);
        else if (is_at(&reader, index, PYTHON_NAME, "define_macros"))
            index = read_list(&reader, index, read_macro);
        else if (is_at(&reader, index, PYTHON_STRING, "cxx"))
            index = read_list(&reader, index, NULL);
        else if (string_at(&reader, index))
            read_flag(&reader, index);
        statements->uses_torch |= is_at(&reader, index, PYTHON_NAME, "cpp_extension");
    }
    statements_add(statements, reader.conditional);
    statements_add(statements, reader.certain);
    return true;
}
