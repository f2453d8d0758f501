#include "server/project/jsonc.h"

#include "support/utf8.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>

enum { DEPTH_LIMIT = 64, REPLACEMENT_CHARACTER = 0xFFFD };

static void fail(struct jsonc_reader *reader, const char *message) {
    if (!reader->failed) problem_add(reader->log, reader->line, "%s", message);
    reader->failed = true;
}

static bool looking_at(const struct jsonc_reader *reader, const char *string) {
    size_t length = strlen(string);
    return (size_t)(reader->end - reader->at) >= length && memcmp(reader->at, string, length) == 0;
}

struct jsonc_reader jsonc_open(struct text text, struct problem_log *log) {
    text = text.length ? text_without_bom(text) : (struct text){"", 0};
    struct jsonc_reader reader = {.at = text.bytes, .end = text.bytes + text.length, .line = 1, .log = log};
    if (looking_at(&reader, "\xFF\xFE") || looking_at(&reader, "\xFE\xFF")) {
        fail(&reader, "the file is in UTF-16: save it as UTF-8");
        reader.at = reader.end;
    }
    return reader;
}

static void skip_until(struct jsonc_reader *reader, const char *string) {
    while (reader->at < reader->end && !looking_at(reader, string)) reader->line += *reader->at++ == '\n';
}

static bool is_blank(char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; }

bool jsonc_at_end(struct jsonc_reader *reader) {
    while (reader->at < reader->end) {
        if (is_blank(*reader->at)) {
            reader->line += *reader->at++ == '\n';
        } else if (looking_at(reader, "//")) {
            skip_until(reader, "\n");
        } else if (looking_at(reader, "/*")) {
            reader->at += 2;
            skip_until(reader, "*/");
            if (reader->at < reader->end) reader->at += 2;
        } else {
            return false;
        }
    }
    return true;
}

static bool take(struct jsonc_reader *reader, char byte) {
    if (reader->failed || jsonc_at_end(reader) || *reader->at != byte) return false;
    reader->at++;
    return true;
}

static bool is_in_word(char byte) { return !is_blank(byte) && !strchr("{}[],:\"", byte); }

enum jsonc_kind jsonc_peek(struct jsonc_reader *reader) {
    if (jsonc_at_end(reader)) fail(reader, "the JSON ends too soon");
    if (reader->failed) return JSONC_ERROR;
    if (*reader->at == '"') return JSONC_STRING;
    if (*reader->at == '{') return JSONC_OBJECT;
    if (*reader->at == '[') return JSONC_ARRAY;
    if (is_in_word(*reader->at)) return JSONC_WORD;
    fail(reader, "expected a JSON value");
    return JSONC_ERROR;
}

static bool is_escaped(const char *begin, const char *quote) {
    const char *at = quote;
    while (at > begin && at[-1] == '\\') at--;
    return (quote - at) % 2 == 1;
}

static struct text read_string(struct jsonc_reader *reader) {
    const char *begin = reader->at + 1;
    const char *quote = memchr(begin, '"', (size_t)(reader->end - begin));
    while (quote && is_escaped(begin, quote)) quote = memchr(quote + 1, '"', (size_t)(reader->end - quote - 1));
    if (!quote || memchr(begin, '\n', (size_t)(quote - begin))) {
        fail(reader, "a string has no closing quote");
        return (struct text){"", 0};
    }
    reader->at = quote + 1;
    return (struct text){begin, (size_t)(quote - begin)};
}

struct text jsonc_scalar(struct jsonc_reader *reader) {
    reader->after_value = true;
    if (*reader->at == '"') return read_string(reader);
    const char *begin = reader->at;
    while (reader->at < reader->end && is_in_word(*reader->at) && !looking_at(reader, "//") &&
           !looking_at(reader, "/*"))
        reader->at++;
    return (struct text){begin, (size_t)(reader->at - begin)};
}

void jsonc_enter(struct jsonc_reader *reader) {
    reader->at++;
    reader->after_value = false;
}

static bool next_before(struct jsonc_reader *reader, char closer) {
    unsigned line = reader->line;
    bool lacks_comma = reader->after_value && !take(reader, ',');
    reader->after_value = take(reader, closer);
    if (reader->after_value) return false;
    if (!reader->failed && !jsonc_at_end(reader) && (*reader->at == '}' || *reader->at == ']'))
        fail(reader, closer == '}' ? "expected '}'" : "expected ']'");
    if (jsonc_peek(reader) == JSONC_ERROR) return false;
    if (lacks_comma) problem_add(reader->log, line, "a comma is missing");
    return true;
}

bool jsonc_next_item(struct jsonc_reader *reader) { return next_before(reader, ']'); }

bool jsonc_next_member(struct jsonc_reader *reader, struct text *key) {
    if (!next_before(reader, '}')) return false;
    enum jsonc_kind kind = jsonc_peek(reader);
    if (kind != JSONC_STRING && kind != JSONC_WORD) {
        fail(reader, "expected a key");
        return false;
    }
    *key = jsonc_scalar(reader);
    if (!take(reader, ':')) fail(reader, "expected ':' after a key");
    if (kind == JSONC_WORD && !reader->failed) problem_add(reader->log, reader->line, "a key needs double quotes");
    return jsonc_peek(reader) != JSONC_ERROR;
}

static void skip_value(struct jsonc_reader *reader, int depth) {
    if (depth > DEPTH_LIMIT) fail(reader, "the JSON is nested too deeply");
    enum jsonc_kind kind = jsonc_peek(reader);
    if (kind == JSONC_STRING || kind == JSONC_WORD) jsonc_scalar(reader);
    if (kind != JSONC_OBJECT && kind != JSONC_ARRAY) return;
    jsonc_enter(reader);
    struct text key;
    while (kind == JSONC_OBJECT ? jsonc_next_member(reader, &key) : jsonc_next_item(reader))
        skip_value(reader, depth + 1);
}

void jsonc_skip(struct jsonc_reader *reader) { skip_value(reader, 0); }

bool jsonc_resume_at_object(struct jsonc_reader *reader) {
    /* The error may have been an object that starts before the last one was closed. */
    while (reader->at < reader->end && *reader->at != '{') {
        skip_until(reader, "\n");
        while (reader->at < reader->end && (is_blank(*reader->at) || *reader->at == '}' || *reader->at == ','))
            reader->line += *reader->at++ == '\n';
    }
    reader->failed = reader->at == reader->end;
    reader->after_value = false;
    return !reader->failed;
}

/* Writes the character that is escaped at `at`, and returns where the text goes on. */
static const char *unescape_one(const char *at, const char *end, char **out) {
    static const char letters[] = "\"\\/bfnrt", bytes[] = "\"\\/\b\f\n\r\t";
    long point = escaped_unit(at, (size_t)(end - at));
    if (point < 0) {
        const char *letter = at + 1 < end && at[1] ? strchr(letters, at[1]) : NULL;
        *(*out)++ = *(letter ? &bytes[letter - letters] : at);
        return at + (letter ? 2 : 1);
    }
    at += 6;
    long low = point >= 0xD800 && point < 0xDC00 ? escaped_unit(at, (size_t)(end - at)) : -1;
    if (low >= 0xDC00 && low < 0xE000) {
        point = 0x10000 + ((point - 0xD800) << 10) + (low - 0xDC00);
        at += 6;
    }
    *out +=
        utf8_encode(*out, point == 0 || (point >= 0xD800 && point < 0xE000) ? REPLACEMENT_CHARACTER : (uint32_t)point);
    return at;
}

char *jsonc_unescape(struct arena *arena, struct text scalar) {
    char *string = arena_alloc(arena, scalar.length + 1), *out = string;
    for (const char *at = scalar.bytes, *end = at + scalar.length; at < end;) {
        if (*at == '\\')
            at = unescape_one(at, end, &out);
        else
            *out++ = *at++;
    }
    return string;
}

bool jsonc_find_member(struct jsonc_reader *reader, const char *key) {
    if (jsonc_peek(reader) != JSONC_OBJECT) return false;
    jsonc_enter(reader);
    for (struct text name; jsonc_next_member(reader, &name); jsonc_skip(reader))
        if (text_is(name, key)) return true;
    return false;
}
