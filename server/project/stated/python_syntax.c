#include "server/project/stated/python_syntax.h"

#include "analysis/compilers/toolchain/words.h"
#include "server/project/stated/statements.h"
#include "support/buffer.h"
#include "support/lexer.h"

#include <stdint.h>

static const char *read_string(struct arena *arena, const char **cursor, bool is_formatted) {
    const char *open = *cursor;
    size_t quotes = open[1] == *open && open[2] == *open ? 3 : 1;
    struct buffer text = {0};
    const char *at = open + quotes;
    for (; *at && strncmp(at, open, quotes) != 0 && (quotes > 1 || *at != '\n'); at++) {
        if (*at == '\\' && at[1]) at++;
        buffer_add(&text, is_formatted && *at == '{' ? UNKNOWN : at, 1);
    }
    *cursor = at + (*at == *open ? quotes : 0);
    return buffer_finish(&text, arena);
}

static struct python_token read_token(struct arena *arena, const char **cursor) {
    const char *start = *cursor, *end = start;
    while (is_identifier_byte(*end)) end++;
    *cursor = end;
    if (*end == '"' || *end == '\'')
        return (struct python_token){PYTHON_STRING,
                                     .text = read_string(arena, cursor, memchr(start, 'f', (size_t)(end - start)))};
    *cursor += end == start;
    return (struct python_token){end == start ? PYTHON_SIGN : PYTHON_NAME,
                                 .text = arena_copy(arena, start, (size_t)(*cursor - start))};
}

python_tokens python_tokenize(struct arena *arena, const char *script) {
    python_tokens tokens = {0};
    unsigned depth = 0;
    struct python_block *block = NULL;
    const char *line = script; /* NULL once it has had a token */
    for (const char *at = script; *(at += strspn(at, " \t\\"));) {
        if (*at == '#') {
            at += strcspn(at, "\r\n");
            continue;
        }
        if (*at == '\r' || *at == '\n') {
            line = ++at;
            continue;
        }
        size_t indent = line && !depth ? (size_t)(at - line) : SIZE_MAX;
        line = NULL;
        struct python_token token = read_token(arena, &at);
        for (; block && indent <= block->indent; block = block->outer) block->end = tokens.count;
        /* The test of `__name__` holds whenever the script is run. */
        if (indent != SIZE_MAX && token.kind == PYTHON_NAME && word_is_among(token.text, "if elif else except") &&
            !starts_with(at, " __name__")) {
            struct python_block opened = {tokens.count, SIZE_MAX, indent, block};
            *(block = arena_new(arena, struct python_block)) = opened;
        }
        token.condition = block;
        if (token.kind == PYTHON_SIGN && strchr(")]}", *token.text) && depth) depth--;
        token.depth = depth;
        if (token.kind == PYTHON_SIGN && strchr("([{", *token.text)) depth++;
        array_push(arena, &tokens, token);
    }
    return tokens;
}
