#include "server/project/stated/cmake_syntax.h"

#include "support/buffer.h"
#include "support/lexer.h"

#include <ctype.h>

/* Past a `[==[ ... ]==]` that starts here; NULL if none does. */
static const char *skip_bracketed(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') return NULL;
    for (const char *close = at; (close = strchr(close + 1, ']'));)
        if (strspn(close + 1, "=") == level && close[level + 1] == ']') return close + level + 2;
    return at + strlen(at);
}

static const char *skip_space(const char *at) {
    while (*(at += strspn(at, " \t\r\n")) == '#') {
        const char *end = skip_bracketed(at + 1);
        at = end ? end : at + strcspn(at, "\r\n");
    }
    return at;
}

static const char *read_argument(struct arena *arena, const char **cursor) {
    const char *at = *cursor;
    bool is_quoted = *at == '"', is_in_quotes = false;
    struct buffer text = {0};
    for (; *at && (is_in_quotes || !strchr(" \t\r\n()#", *at)); at++) {
        if (*at == '\\' && at[1]) {
            at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
            if (*at != '\n') buffer_add_byte(&text, *at);
            continue;
        }
        is_in_quotes ^= *at == '"';
        /* As in -DNAME="a b", whose quotes stay. */
        if (*at != '"' || !is_quoted) buffer_add_byte(&text, *at);
    }
    *cursor = at;
    return buffer_finish(&text, arena);
}

bool cmake_next_command(struct arena *arena, const char **cursor, struct cmake_command *command) {
    const char *name = skip_space(*cursor), *at = name;
    while (is_identifier_byte(*at)) at++;
    char *lower = arena_copy(arena, name, (size_t)(at - name));
    for (char *letter = lower; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    *command = (struct cmake_command){.name = lower};
    at = skip_space(at);
    if (!*lower || *at != '(') return false;
    for (size_t depth = 0; *(at = skip_space(at));) {
        const char *bracketed_end = skip_bracketed(at);
        if (bracketed_end) {
            at = bracketed_end;
        } else if (*at == '(') {
            depth++;
            at++;
        } else if (*at != ')') {
            array_push(arena, &command->arguments, read_argument(arena, &at));
        } else if (at++, --depth == 0) {
            *cursor = at;
            return true;
        }
    }
    return false;
}
