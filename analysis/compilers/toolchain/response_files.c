#include "analysis/compilers/toolchain/response_files.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/file.h"

#include <errno.h>

static void expand(struct response_files *files, const string_list *words, int depth, string_list *expanded);

static void refuse(struct response_files *files, const char *path, const char *reason) {
    const char *problem = arena_format(files->arena, "cannot read response file '%s': %s", path, reason);
    if (!string_list_has(&files->problems, problem)) array_push(files->arena, &files->problems, problem);
}

static const char *reason_for(struct arena *arena, int error) {
    if (error == EFBIG)
        return arena_format(arena, "a command's response files may hold %d MiB", RESPONSE_SIZE_LIMIT >> 20);
    return error == EINVAL ? "it is not a regular file" : strerror(error);
}

static void expand_file(struct response_files *files, const char *name, int depth, string_list *expanded) {
    struct arena *arena = files->arena;
    if (files->count > RESPONSE_COUNT_LIMIT) return;
    const char *path = disk_resolve(arena, files->directory, name);
    if (!string_list_has(&files->paths, path)) array_push(arena, &files->paths, path);
    if (++files->count > RESPONSE_COUNT_LIMIT) {
        refuse(files, path, arena_format(arena, "a command may name %d of them", RESPONSE_COUNT_LIMIT));
        return;
    }
    if (depth == RESPONSE_NESTING_LIMIT) {
        refuse(files, path, arena_format(arena, "it is nested more than %d deep", RESPONSE_NESTING_LIMIT));
        return;
    }
    struct text text;
    int error = file_read(arena, path, RESPONSE_SIZE_LIMIT - files->size, &text);
    if (error) {
        refuse(files, path, reason_for(arena, error));
        return;
    }
    files->size += text.length;
    string_list words = {0};
    words_split(arena, text_without_bom(text), &words);
    expand(files, &words, depth + 1, expanded);
}

/* The list of files that an nvcc option names, or NULL for any other word. */
static const char *options_files(const char *word, struct word_cursor *cursor) {
    if (equals(word, "--options-file") || equals(word, "-optf")) return words_take(cursor);
    return starts_with(word, "--options-file=") || starts_with(word, "-optf=") ? strchr(word, '=') + 1 : NULL;
}

static void expand(struct response_files *files, const string_list *words, int depth, string_list *expanded) {
    struct word_cursor cursor = {words, 0};
    for (const char *word = words_take(&cursor); word; word = words_take(&cursor)) {
        const char *list = options_files(word, &cursor);
        if (list) {
            string_list names = words_split_list(files->arena, list);
            array_each (name, &names) expand_file(files, *name, depth, expanded);
        } else if (word[0] == '@' && word[1]) {
            expand_file(files, word + 1, depth, expanded);
        } else {
            array_push(files->arena, expanded, word);
            /* The next word is for another tool. */
            if (word_is_among(word, "-o -Xcompiler --compiler-options -Xlinker -Xptxas") && words_peek(&cursor))
                array_push(files->arena, expanded, words_take(&cursor));
        }
    }
}

string_list response_files_expand(struct response_files *files, const string_list *words) {
    string_list expanded = {0};
    expand(files, words, 0, &expanded);
    return expanded;
}
