#include "analysis/sources/includes/respell.h"

#include "support/directive.h"

/* Returns the end of three such brackets with only spaces between them, or 0 if they are not here. */
static uint32_t chevron_end(struct text text, uint32_t at, char bracket) {
    for (int count = 0; count < 3; count++, at++) {
        while (count > 0 && byte_at(text, at) == ' ') at++;
        if (byte_at(text, at) != bracket) return 0;
    }
    return at;
}

static void close_up(char *bytes, uint32_t begin, uint32_t end, char bracket) {
    memset(bytes + begin, ' ', end - begin);
    memset(bytes + begin, bracket, 3);
}

static void join_chevrons(char *bytes, size_t length) {
    struct text text = {bytes, length};
    bool is_in_launch = false;
    for (uint32_t at = skip_blanks(text, 0), previous = at; at < length; previous = at, at = next_token(text, at)) {
        uint32_t end = chevron_end(text, at, is_in_launch ? '>' : '<');
        bool is_chevron = end && (is_in_launch ? byte_at(text, skip_blanks(text, end)) == '('
                                               : !word_is_at(text, previous, "operator"));
        if (is_chevron) close_up(bytes, at, end, bytes[at]);
        is_in_launch = is_chevron ? !is_in_launch : is_in_launch && bytes[at] != ';';
    }
}

/* Finds the next `#pragma unroll` in the body of a macro. Returns the text's length if there is none. */
static uint32_t next_pragma_in_macro(struct text text, uint32_t at) {
    static const char pragma[] = "#pragma unroll";
    for (const char *found;
         at < text.length && (found = memmem(text.bytes + at, text.length - at, pragma, strlen(pragma))); at++) {
        at = (uint32_t)(found - text.bytes);
        uint32_t hash = skip_blanks(text, line_start(text, at));
        if (hash < at && directive_at(text, hash).kind == DIRECTIVE_DEFINE) return at;
    }
    return (uint32_t)text.length;
}

struct text respell_for_clang(struct arena *arena, struct text text) {
    bool may_have_chevrons =
        text_contains(text, "<< <") || text_contains(text, "< <<") ||
        (text_contains(text, "<<<") && (text_contains(text, ">> >") || text_contains(text, "> >>")));
    uint32_t pragma = next_pragma_in_macro(text, 0);
    if (!may_have_chevrons && pragma == text.length) return text;
    char *bytes = arena_copy(arena, text.bytes, text.length);
    if (may_have_chevrons) join_chevrons(bytes, text.length);
    for (; pragma < text.length; pragma = next_pragma_in_macro(text, pragma + 1))
        while (pragma < text.length && (is_identifier_byte(bytes[pragma]) || strchr("# ()", bytes[pragma])))
            bytes[pragma++] = ' ';
    return memcmp(bytes, text.bytes, text.length) == 0 ? text : (struct text){bytes, text.length};
}
