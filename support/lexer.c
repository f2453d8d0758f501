#include "support/lexer.h"

#include "support/array.h"

#include <ctype.h>

char byte_at(struct text text, uint32_t offset) { return (char)(offset < text.length ? text.bytes[offset] : 0); }

/* Every search of a project's sources asks these about each byte, and <ctype.h> would make a call for each. */
static inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
static inline bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
static inline bool continues_identifier(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' || is_digit(byte) ||
           byte == '$' || byte & 0x80;
}

bool is_identifier_byte(char byte) { return continues_identifier(byte); }

static bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

uint32_t identifier_end(struct text text, uint32_t offset) {
    while (offset < text.length && continues_identifier(text.bytes[offset])) offset++;
    return offset;
}

uint32_t line_start(struct text text, uint32_t offset) {
    while (offset > 0 && !ends_line(byte_at(text, offset - 1))) offset--;
    return offset;
}

uint32_t line_end(struct text text, uint32_t offset) {
    while (offset < text.length && !ends_line(text.bytes[offset])) offset++;
    return offset;
}

unsigned line_number(struct text text, uint32_t offset) {
    unsigned line = 1;
    for (uint32_t at = 0; at < offset && at < text.length; at++)
        line += text.bytes[at] == '\n' || (text.bytes[at] == '\r' && byte_at(text, at + 1) != '\n');
    return line;
}

static uint32_t skip_past(struct text text, uint32_t offset, const char *part, size_t length) {
    const char *found = offset < text.length ? memmem(text.bytes + offset, text.length - offset, part, length) : NULL;
    return (uint32_t)(found ? (size_t)(found - text.bytes) + length : text.length);
}

uint32_t skip_line_break(struct text text, uint32_t offset) {
    if (byte_at(text, offset) == '\r' && byte_at(text, offset + 1) == '\n') return offset + 2;
    return offset + ends_line(byte_at(text, offset));
}

/* The compilers allow spaces after the backslash. */
static uint32_t skip_splice(struct text text, uint32_t offset) {
    if (byte_at(text, offset) != '\\') return offset;
    uint32_t end = offset + 1;
    while (byte_at(text, end) == ' ' || byte_at(text, end) == '\t') end++;
    return ends_line(byte_at(text, end)) ? skip_line_break(text, end) : offset;
}

static uint32_t skip_line_comment(struct text text, uint32_t offset) {
    while (offset < text.length && !ends_line(text.bytes[offset])) {
        uint32_t spliced = skip_splice(text, offset);
        offset = spliced > offset ? spliced : offset + 1;
    }
    return offset;
}

/* A literal that is still being typed ends with its line. */
static uint32_t skip_literal(struct text text, uint32_t quote) {
    uint32_t at = quote + 1;
    while (at < text.length && text.bytes[at] != text.bytes[quote] && !ends_line(text.bytes[at])) {
        uint32_t spliced = skip_splice(text, at);
        at = spliced > at ? spliced : at + (text.bytes[at] == '\\' && at + 1 < text.length ? 2 : 1);
    }
    return at + (byte_at(text, at) == text.bytes[quote]);
}

static uint32_t skip_raw_string(struct text text, uint32_t quote) {
    enum { LONGEST_DELIMITER = 16 };
    char closing[LONGEST_DELIMITER + 2] = ")";
    uint32_t length = 1;
    for (char byte;
         length <= LONGEST_DELIMITER && (byte = byte_at(text, quote + length)) != '(' && isgraph((unsigned char)byte);)
        closing[length++] = byte;
    if (byte_at(text, quote + length) != '(') return skip_literal(text, quote);
    closing[length] = '"';
    return skip_past(text, quote + length, closing, length + 1);
}

static bool starts_raw_string(struct text text, uint32_t offset) {
    static const char *const prefixes[] = {"R", "LR", "uR", "UR", "u8R"};
    for (size_t index = 0; index < COUNT_OF(prefixes); index++)
        if (word_is_at(text, offset, prefixes[index])) return true;
    return false;
}

/* A number goes on over its point, its digit separators and the sign of its exponent, as in `1'000.5e-3f`. */
static uint32_t number_end(struct text text, uint32_t offset) {
    for (;; offset++) {
        offset = identifier_end(text, offset);
        char byte = byte_at(text, offset);
        bool is_exponents_sign = (byte == '+' || byte == '-') && strchr("eEpP", text.bytes[offset - 1]);
        if (byte != '.' && byte != '\'' && !is_exponents_sign) return offset;
    }
}

uint32_t skip_token(struct text text, uint32_t offset) {
    if (offset >= text.length) return (uint32_t)text.length;
    char first = text.bytes[offset];
    if (is_digit(byte_at(text, offset + (first == '.')))) return number_end(text, offset);
    uint32_t end = identifier_end(text, offset);
    if (end > offset)
        return byte_at(text, end) == '"' && starts_raw_string(text, offset) ? skip_raw_string(text, end) : end;
    return first == '"' || first == '\'' ? skip_literal(text, offset) : offset + 1;
}

/* Reads a blank, but does not lex a token: for LEXEME_TOKEN, `end` is the token's start. */
static struct lexeme blank_at(struct text text, uint32_t offset) {
    char byte = text.bytes[offset], next = byte_at(text, offset + 1);
    if (ends_line(byte)) return (struct lexeme){LEXEME_LINE_BREAK, skip_line_break(text, offset)};
    if (is_space(byte)) return (struct lexeme){LEXEME_SPACE, offset + 1};
    if (byte == '/' && next == '/') return (struct lexeme){LEXEME_LINE_COMMENT, skip_line_comment(text, offset)};
    if (byte == '/' && next == '*') return (struct lexeme){LEXEME_BLOCK_COMMENT, skip_past(text, offset + 2, "*/", 2)};
    uint32_t end = skip_splice(text, offset);
    return (struct lexeme){end > offset ? LEXEME_SPLICE : LEXEME_TOKEN, end};
}

struct lexeme lexeme_at(struct text text, uint32_t offset) {
    struct lexeme lexeme = blank_at(text, offset);
    if (lexeme.kind == LEXEME_TOKEN) lexeme.end = skip_token(text, offset);
    return lexeme;
}

uint32_t skip_blanks(struct text text, uint32_t offset) {
    for (;;) {
        while (offset < text.length && is_space(text.bytes[offset])) offset++;
        char byte = byte_at(text, offset);
        uint32_t end = byte == '/' || byte == '\\' ? blank_at(text, offset).end : offset;
        if (end == offset) return offset;
        offset = end;
    }
}

uint32_t next_token(struct text text, uint32_t offset) { return skip_blanks(text, skip_token(text, offset)); }

uint32_t directive_end(struct text text, uint32_t offset) {
    uint32_t end = offset;
    for (struct lexeme lexeme; offset < text.length && (lexeme = lexeme_at(text, offset)).kind != LEXEME_LINE_BREAK;) {
        offset = lexeme.end;
        if (lexeme.kind == LEXEME_TOKEN) end = offset;
    }
    return end;
}

uint32_t logical_line_end(struct text text, uint32_t offset) {
    for (struct lexeme lexeme; offset < text.length && (lexeme = lexeme_at(text, offset)).kind != LEXEME_LINE_BREAK;)
        offset = lexeme.end;
    return offset;
}

uint32_t skip_brackets(struct text text, uint32_t offset) {
    bool is_angle = byte_at(text, offset) == '<';
    int depth = 0, angles = 0;
    do {
        char byte = byte_at(text, offset);
        depth += (byte == '(' || byte == '[' || byte == '{') - (byte == ')' || byte == ']' || byte == '}');
        if (is_angle && depth == 0) angles += (byte == '<') - (byte == '>');
        offset = skip_token(text, offset);
        if (depth > 0 || angles > 0) offset = skip_blanks(text, offset);
    } while ((depth > 0 || angles > 0) && offset < text.length);
    return offset;
}

const char *copy_identifier(struct arena *arena, struct text text, uint32_t offset) {
    struct text word = text_slice(text, offset, identifier_end(text, offset));
    return arena_copy(arena, word.bytes, word.length);
}

bool word_is_at(struct text text, uint32_t offset, const char *word) {
    size_t length = strlen(word);
    return identifier_end(text, offset) - offset == length && memcmp(text.bytes + offset, word, length) == 0;
}

uint32_t find_word(struct text text, uint32_t begin, uint32_t end, const char *word) {
    for (uint32_t at = skip_blanks(text, begin); at < end && at < text.length;) {
        if (word_is_at(text, at, word)) return at;
        at = next_token(text, at);
    }
    return end;
}

bool text_contains(struct text text, const char *part) {
    return text.length > 0 && memmem(text.bytes, text.length, part, strlen(part)) != NULL;
}

struct text text_slice(struct text text, uint32_t begin, uint32_t end) {
    if (end > text.length) end = (uint32_t)text.length;
    return begin < end ? (struct text){text.bytes + begin, end - begin} : (struct text){"", 0};
}

const char *line_break_of(struct text text) {
    uint32_t end = line_end(text, 0);
    return skip_line_break(text, end) == end + 2 ? "\r\n" : "\n";
}
