#include "analysis/compilers/toolchain/words.h"

#include "support/buffer.h"

static bool is_blank(char byte) { return byte == ' ' || byte == '\0' || (byte >= '\t' && byte <= '\r'); }

/* The length of a backslash and line break at `at`, or 0. */
static size_t continuation_length(const char *at, const char *end) {
    if (end - at >= 2 && memcmp(at, "\\\n", 2) == 0) return 2;
    return end - at >= 3 && memcmp(at, "\\\r\n", 3) == 0 ? 3 : 0;
}

static bool is_escaped_under(char quote, char byte) {
    return !quote || (quote == '"' && (byte == '"' || byte == '\\' || byte == '$' || byte == '`'));
}

/* Copies one word to `*out`, and returns where the text goes on. */
static const char *copy_word(const char *at, const char *end, char **out) {
    char quote = '\0';
    while (at < end && *at && (quote || !is_blank(*at))) {
        size_t continuation = *at == '\\' && quote != '\'' ? continuation_length(at, end) : 0;
        if (continuation) {
            at += continuation;
        } else if (*at == '\\' && at + 1 < end && at[1] && is_escaped_under(quote, at[1])) {
            *(*out)++ = at[1];
            at += 2;
        } else if (*at == quote) {
            quote = '\0';
            at++;
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = *at++;
        } else {
            *(*out)++ = *at++;
        }
    }
    *(*out)++ = '\0';
    return at;
}

void words_split(struct arena *arena, struct text text, string_list *words) {
    if (!text.length) return;
    char *out = arena_alloc(arena, text.length + 1);
    for (const char *at = text.bytes, *end = at + text.length; at < end;) {
        size_t gap = is_blank(*at) ? 1 : continuation_length(at, end);
        at += gap;
        if (gap) continue;
        array_push(arena, words, out);
        at = copy_word(at, end, &out);
    }
}

void words_split_string(struct arena *arena, const char *string, string_list *words) {
    words_split(arena, as_text(string), words);
}

void words_split_flag(struct arena *arena, const char *flag, string_list *words) {
    size_t length = strcspn(flag, " =/");
    bool has_joined_value = length > 2 && (starts_with(flag, "-I") || starts_with(flag, "-D"));
    if (flag[0] == '-' && flag[length] == ' ' && !has_joined_value) {
        array_push(arena, words, arena_copy(arena, flag, length));
        flag += length + strspn(flag + length, " ");
    }
    if (*flag) array_push(arena, words, arena_string(arena, flag));
}

string_list words_split_list(struct arena *arena, const char *list) {
    string_list items = {0};
    char *out = arena_alloc(arena, strlen(list) + 1);
    for (const char *at = list; *at; at += *at == ',') {
        const char *item = out;
        for (bool quoted = false; *at && (quoted || *at != ','); at++) {
            if (*at == '"') quoted = !quoted;
            if (*at == '\\' && at[1] && strchr(",\"\\", at[1])) at++;
            *out++ = *at;
        }
        if (out == item) continue;
        *out++ = '\0';
        array_push(arena, &items, item);
    }
    return items;
}

const char *words_peek(const struct word_cursor *cursor) {
    return cursor->next < cursor->words->count ? cursor->words->items[cursor->next] : NULL;
}

const char *words_take(struct word_cursor *cursor) {
    const char *word = words_peek(cursor);
    if (word) cursor->next++;
    return word;
}

bool word_is_among(const char *word, const char *list) {
    size_t length = strlen(word);
    if (!length || strchr(word, ' ')) return false;
    for (const char *at = strstr(list, word); at; at = strstr(at + 1, word))
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
    return false;
}

bool word_starts_with_any(const char *word, const char *prefixes) {
    for (size_t length; (length = strcspn(prefixes, " ")); prefixes += length + (prefixes[length] == ' '))
        if (strncmp(word, prefixes, length) == 0) return true;
    return false;
}

bool word_is_number(const char *word) {
    size_t digits = strspn(word, "0123456789");
    return digits > 0 && digits <= 9 && !word[digits];
}

const char *word_for_shell(struct arena *arena, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    if (*word && word[strspn(word, plain)] == '\0') return word;
    struct buffer quoted = {0};
    for (const char *at = word; *at; at++) buffer_add(&quoted, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
    return arena_format(arena, "'%s'", buffer_finish(&quoted, arena));
}

const char *words_join(struct arena *arena, const string_list *words) {
    struct buffer line = {0};
    array_each (word, words) buffer_format(&line, "%s%s", line.length ? " " : "", word_for_shell(arena, *word));
    return buffer_finish(&line, arena);
}
