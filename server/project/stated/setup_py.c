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
    struct stated_flags certain;
    struct stated_flags conditional; /* standards and architectures, which count where no others are certain */
    /* The tokens from `first` to `last` hold all that put the file into the build. `last` is 0 if none does. */
    struct span {
        size_t first, last;
    } listing;
    bool filters_torch_flags; /* the script takes flags out of PyTorch's list */
};

static bool is_at(const struct setup_reader *reader, size_t index, enum python_token_kind kind, const char *texts) {
    return index < reader->tokens.count && reader->tokens.items[index].kind == kind &&
           word_is_among(reader->tokens.items[index].text, texts);
}

static const char *string_at(const struct setup_reader *reader, size_t index) {
    bool is_string = index < reader->tokens.count && reader->tokens.items[index].kind == PYTHON_STRING;
    return is_string ? reader->tokens.items[index].text : NULL;
}

/* A condition holds if the file is built only under it. */
static bool applies(const struct setup_reader *reader, size_t index) {
    const struct python_block *block = reader->tokens.items[index].condition;
    return !block ||
           (block->first <= reader->listing.first && reader->listing.last && reader->listing.last < block->end);
}

static void add_flag(struct setup_reader *reader, const char *flag) {
    if (is_known(flag)) array_push(reader->arena, &reader->certain.words, flag);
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
    if (has_part) add_flag(reader, arena_format(reader->arena, "-I%s", path));
}

/* ("NAME", "value"), ("NAME", 1) or ("NAME", None) */
static void read_macro(struct setup_reader *reader, size_t first, size_t end) {
    const char *name = string_at(reader, first + 1);
    if (!name || end != first + 5 || !applies(reader, first)) return;
    const struct python_token *value = &reader->tokens.items[first + 3];
    if (is_at(reader, first + 3, PYTHON_NAME, "None"))
        add_flag(reader, arena_format(reader->arena, "-D%s", name));
    else if (value->kind == PYTHON_STRING || isdigit((unsigned char)*value->text))
        add_flag(reader, arena_format(reader->arena, "-D%s=%s", name, value->text));
}

/* Of the list that the name at `index` is given. Returns the index of the last token that it has read. */
static size_t read_list(struct setup_reader *reader, size_t index,
                        void (*read_item)(struct setup_reader *reader, size_t first, size_t end)) {
    size_t open = index + 1;
    while (is_at(reader, open, PYTHON_SIGN, "+ = :")) open++;
    if (is_at(reader, open, PYTHON_SIGN, ".") && is_at(reader, open + 1, PYTHON_NAME, "append extend"))
        open += is_at(reader, open + 1, PYTHON_NAME, "append") ? 2 : 3;
    if (open == index + 1 ||
        !is_at(reader, open, PYTHON_SIGN, is_at(reader, open - 1, PYTHON_NAME, "append") ? "(" : "["))
        return index;
    size_t end = open;
    while (end + 1 < reader->tokens.count && reader->tokens.items[end + 1].depth > reader->tokens.items[open].depth) {
        size_t first = end + 1;
        end = item_end(reader, first);
        if (read_item) read_item(reader, first, end);
        if (!is_at(reader, end, PYTHON_SIGN, ",")) break;
    }
    return end;
}

/* PyTorch defines these macros, which turn the operators and conversions of `half` off. */
static bool is_half_switch(const char *flag) { return flag && word_starts_with_any(flag, "-D__CUDA_NO_ -D__HIP_NO_"); }

static void read_flag(struct setup_reader *reader, size_t index) {
    const char *text = string_at(reader, index);
    if (reader->filters_torch_flags && is_half_switch(text))
        text = arena_format(reader->arena, "-U%.*s", (int)strcspn(text + 2, "="), text + 2);
    if (is_at(reader, index + 1, PYTHON_SIGN, "+ % .") || strchr(text, '\n')) return;
    if (starts_with(text, "arch=compute_")) text = arena_format(reader->arena, "-gencode=%s", text);
    bool is_macro_or_folder = strlen(text) > 2 && word_starts_with_any(text, "-D -U -I");
    if (!is_macro_or_folder && !word_starts_with_any(text, "-gencode= -arch= --offload-arch= -std= --std=")) return;
    /* These take back what PyTorch forbids, so that they can only spare an error. */
    if (applies(reader, index) || starts_with(text, "-U__"))
        add_flag(reader, text);
    else if (!is_macro_or_folder && is_known(text))
        array_push(reader->arena, &reader->conditional.words, text);
}

/* Reads `"-I" + path`, and returns the index of its last token. */
static size_t read_joined_folder(struct setup_reader *reader, size_t index) {
    /* Outside any list no comma ends it, and it could run on through the rest of the script. */
    if (!reader->tokens.items[index].depth) return index;
    size_t end = item_end(reader, index);
    read_folder(reader, index + 2, end);
    return end - 1;
}

static void read_extension(struct setup_reader *reader, size_t index) {
    struct statements *statements = reader->statements;
    if (!is_at(reader, index + 1, PYTHON_SIGN, "(")) return;
    const char *name = string_at(reader, index + (is_at(reader, index + 2, PYTHON_NAME, "name") ? 4 : 2));
    if (name && strchr(name, '.')) name = strrchr(name, '.') + 1;
    statements->uses_torch = true;
    if (!statements->torch_extension)
        statements->torch_extension = name && *name && is_known(name) ? name : "extension";
}

/* A script may remove flags that it names, filter the list by some test, or set it anew. */
static void read_changes_to_torch_flags(struct setup_reader *reader) {
    bool changes = false, sets_anew = false, names_switch = false;
    for (size_t index = 0; index < reader->tokens.count; index++) {
        names_switch |= is_half_switch(string_at(reader, index));
        if (!is_at(reader, index, PYTHON_NAME, "COMMON_NVCC_FLAGS COMMON_HIPCC_FLAGS")) continue;
        changes |=
            !is_at(reader, index + 1, PYTHON_SIGN, "+") && !is_at(reader, index + 2, PYTHON_NAME, "append extend");
        sets_anew |= is_at(reader, index + 1, PYTHON_SIGN, "=") && string_at(reader, index + 3);
    }
    reader->filters_torch_flags = changes && names_switch && !sets_anew;
    reader->statements->replaces_torch_flags |= changes && !reader->filters_torch_flags;
}

static void extend(struct span *span, size_t index) { *span = (struct span){span->last ? span->first : index, index}; }

/* Where no string names the file, it is taken to be among the sources of the extensions for the GPU. */
static struct span find_listing(const struct setup_reader *reader) {
    struct span names = {0}, extensions = {0};
    for (size_t index = 1; index < reader->tokens.count; index++) {
        const char *string = string_at(reader, index);
        if (string && *string && path_ends_in(reader->statements->path, string)) extend(&names, index);
        if (is_at(reader, index, PYTHON_NAME, "CUDAExtension") &&
            (is_at(reader, index + 1, PYTHON_SIGN, "(") || is_at(reader, index - 1, PYTHON_SIGN, "=")))
            extend(&extensions, index);
    }
    return names.last ? names : extensions;
}

bool read_setup_py(struct statements *statements, const char *folder) {
    const char *path = path_resolve(statements->arena, folder, "setup.py");
    struct text text;
    if (!statements_read(statements, path, &text)) return false;
    struct setup_reader reader = {statements, statements->arena, python_tokenize(statements->arena, text.bytes),
                                  .certain = {.source = path, .directory = folder},
                                  .conditional = {.source = path, .directory = folder}};
    reader.listing = find_listing(&reader);
    read_changes_to_torch_flags(&reader);
    for (size_t index = 0; index < reader.tokens.count; index++) {
        if (is_at(&reader, index, PYTHON_NAME, "CUDAExtension"))
            read_extension(&reader, index);
        else if (is_at(&reader, index, PYTHON_NAME, "include_dirs"))
            index = read_list(&reader, index, read_folder);
        else if (is_at(&reader, index, PYTHON_NAME, "define_macros"))
            index = read_list(&reader, index, read_macro);
        else if (is_at(&reader, index, PYTHON_STRING, "cxx"))
            index = read_list(&reader, index, NULL);
        else if (is_at(&reader, index, PYTHON_STRING, "-I") && is_at(&reader, index + 1, PYTHON_SIGN, "+"))
            index = read_joined_folder(&reader, index);
        else if (string_at(&reader, index))
            read_flag(&reader, index);
        statements->uses_torch |= is_at(&reader, index, PYTHON_NAME, "cpp_extension");
    }
    statements_add(statements, reader.conditional);
    statements_add(statements, reader.certain);
    return true;
}
