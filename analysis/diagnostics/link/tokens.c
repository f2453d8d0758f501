#include "analysis/diagnostics/link/tokens.h"

#include "support/array.h"
#include "support/directive.h"

#include <ctype.h>

struct text word_at(struct text text, uint32_t at) { return text_slice(text, at, identifier_end(text, at)); }

uint32_t after_name(struct text text, uint32_t name) {
    enum { LONGEST_ARGUMENTS = 256 };
    uint32_t next = next_token(text, name);
    if (byte_at(text, next) != '<' || byte_at(text, next + 1) == '<') return next;
    uint32_t after = skip_blanks(text, skip_brackets(text_slice(text, 0, next + LONGEST_ARGUMENTS), next));
    bool is_comparison =
        text_contains(text_slice(text, next, after), ";") || text_contains(text_slice(text, next, after), "{");
    return byte_at(text, after) == '(' && !is_comparison ? after : next;
}

bool is_arrow_at(struct text text, uint32_t at) { return byte_at(text, at) == '-' && byte_at(text, at + 1) == '>'; }

struct text name_key_at(struct text text, uint32_t at, char room[static LONGEST_KEY], uint32_t *end) {
    *end = identifier_end(text, at);
    struct text word = text_slice(text, at, *end);
    if (!text_is(word, "operator")) return word;
    size_t length = word.length;
    memcpy(room, word.bytes, length);
    uint32_t first = skip_blanks(text, *end);
    /* A type has many spellings, so all conversions have one key. */
    bool is_conversion = is_identifier_byte(byte_at(text, first));
    for (uint32_t next = first; next < text.length && length < LONGEST_KEY; next = skip_blanks(text, *end)) {
        if (text.bytes[next] == ';' || (text.bytes[next] == '(' && next > first)) break;
        *end = skip_token(text, next);
        if (!is_conversion) room[length++] = text.bytes[next];
    }
    return (struct text){room, length};
}

struct text name_key_of(const char *name, char room[static LONGEST_KEY], struct text *scope) {
    *scope = as_text("");
    for (const char *colons; !word_is_at(as_text(name), 0, "operator") && (colons = strstr(name, "::"));) {
        *scope = text_slice(as_text(name), 0, identifier_end(as_text(name), 0));
        name = colons + 2;
    }
    return name_key_at(as_text(name + (*name == '~')), 0, room, &(uint32_t){0});
}

uint32_t after_declarator(struct text text, uint32_t parameters) {
    uint32_t at = skip_blanks(text, skip_brackets(text, parameters));
    while (is_identifier_byte(byte_at(text, at)) || byte_at(text, at) == '&') {
        at = next_token(text, at);
        if (byte_at(text, at) == '(') at = skip_blanks(text, skip_brackets(text, at));
    }
    return at;
}

uint32_t end_of_block(struct text text, uint32_t at) {
    enum { DEEPEST_CONDITIONAL = 16 };
    /* The block may itself open in a branch, and then the next branch opens it again. */
    int depth = 0, depths_at_if[DEEPEST_CONDITIONAL] = {0};
    unsigned level = 0;
    for (uint32_t end; at < text.length; at = skip_blanks(text, end)) {
        end = skip_token_or_directive(text, at);
        enum directive_kind kind = text.bytes[at] == '#' ? directive_at(text, at).kind : DIRECTIVE_NONE;
        if (kind == DIRECTIVE_IF && ++level < DEEPEST_CONDITIONAL) depths_at_if[level] = depth;
        if (kind == DIRECTIVE_ELSE && level < DEEPEST_CONDITIONAL) depth = depths_at_if[level];
        if (kind == DIRECTIVE_ENDIF && level) level--;
        depth += (text.bytes[at] == '{') - (text.bytes[at] == '}');
        if (text.bytes[at] == '}' && depth <= 0) return end;
    }
    return at;
}

bool is_no_name(struct text word) {
    static const char *const keywords[] = {"if",   "constexpr", "for",     "while", "switch", "catch",   "return",
                                           "else", "sizeof",    "defined", "true",  "false",  "nullptr", "this"};
    for (size_t index = 0; index < COUNT_OF(keywords); index++)
        if (text_is(word, keywords[index])) return true;
    return !word.length || isdigit((unsigned char)word.bytes[0]);
}

struct token_window first_token(struct text text) {
    return (struct token_window){text, skip_blanks(text, 0), UINT32_MAX, UINT32_MAX};
}

void advance(struct token_window *token) {
    *token = (struct token_window){token->text, next_token(token->text, token->at), token->at, token->previous};
}

bool is_member_access(const struct token_window *token) {
    return byte_at(token->text, token->previous) == '.' || is_arrow_at(token->text, token->before_previous);
}

bool is_declared(const struct token_window *token) {
    struct text text = token->text;
    char before = byte_at(text, token->previous), after = byte_at(text, next_token(text, token->at));
    if (!after || !strchr("=;:,(){", after) || is_member_access(token)) return false;
    return !is_no_name(
        word_at(text, before == '*' || before == '&' || before == '>' ? token->before_previous : token->previous));
}

void add_parameter_names(struct arena *arena, struct map *words, struct text text) {
    for (uint32_t at = skip_blanks(text, 0); at < text.length; at = next_token(text, at))
        if (strchr(",)=[", byte_at(text, next_token(text, at))) && !is_no_name(word_at(text, at)))
            map_first_sight(arena, words, text.bytes + at, word_at(text, at).length);
}
