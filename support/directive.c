#include "support/directive.h"

#include "support/array.h"

static enum directive_kind kind_of(struct text keyword) {
    static const struct {
        const char *keyword;
        enum directive_kind kind;
    } kinds[] = {{"define", DIRECTIVE_DEFINE},   {"endif", DIRECTIVE_ENDIF}, {"if", DIRECTIVE_IF},
                 {"include", DIRECTIVE_INCLUDE}, {"ifdef", DIRECTIVE_IF},    {"ifndef", DIRECTIVE_IF},
                 {"else", DIRECTIVE_ELSE},       {"elif", DIRECTIVE_ELSE},   {"elifdef", DIRECTIVE_ELSE},
                 {"elifndef", DIRECTIVE_ELSE},   {"undef", DIRECTIVE_UNDEF}, {"pragma", DIRECTIVE_PRAGMA},
                 {"line", DIRECTIVE_LINE},       {"error", DIRECTIVE_ERROR}, {"include_next", DIRECTIVE_INCLUDE_NEXT}};
    for (size_t index = 0; index < COUNT_OF(kinds); index++)
        if (text_is(keyword, kinds[index].keyword)) return kinds[index].kind;
    return DIRECTIVE_OTHER;
}

uint32_t skip_token_or_directive(struct text text, uint32_t offset) {
    return byte_at(text, offset) == '#' ? directive_end(text, offset) : skip_token(text, offset);
}

struct directive directive_at(struct text text, uint32_t offset) {
    if (byte_at(text, offset) != '#')
        return (struct directive){DIRECTIVE_NONE, offset, offset, offset, offset, {"", 0}};
    uint32_t end = directive_end(text, offset);
    text.length = end;
    uint32_t keyword = next_token(text, offset);
    return (struct directive){kind_of(text_slice(text, keyword, identifier_end(text, keyword))),
                              offset,
                              keyword,
                              next_token(text, keyword),
                              end,
                              text};
}

bool next_directive(struct text text, struct directive *directive) {
    /* Most function bodies have no directive, and a search for the byte shows that without lexing them. */
    if (!text_contains(text_slice(text, directive->end, UINT32_MAX), "#")) return false;
    uint32_t at = skip_blanks(text, directive->end);
    while (at < text.length && text.bytes[at] != '#') at = next_token(text, at);
    *directive = directive_at(text, at);
    return at < text.length;
}

struct text header_name_at(struct text text, uint32_t offset) {
    char opener = byte_at(text, offset);
    if (opener != '"' && opener != '<') return as_text("");
    const char *name = text.bytes + offset + 1,
               *end = memchr(name, opener == '<' ? '>' : '"', text.length - offset - 1);
    return (struct text){name, end ? (size_t)(end - name) : 0};
}
