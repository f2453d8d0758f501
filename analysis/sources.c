#include "analysis/sources.h"

#include "analysis/headers/embedded.h"
#include "support/disk.h"
#include "support/file.h"

#include <ctype.h>

bool is_same_file(const char *path, const char *other) { return equals(path, other) || disk_same_file(path, other); }

const struct unsaved_file *request_unsaved_file(const struct analysis_request *request, const char *path) {
    array_each (file, &request->unsaved)
        if (equals(file->path, path)) return file;
    array_each (file, &request->unsaved)
        if (is_same_file(file->path, path)) return file;
    return NULL;
}

static int read_text(struct sources *sources, const char *path, struct text *text) {
    const struct unsaved_file *unsaved = request_unsaved_file(sources->request, path);
    *text = unsaved ? unsaved->text : (struct text){"", 0};
    if (unsaved) return 0;
    for (size_t index = 0; index < embedded_header_count; index++) {
        if (!equals(embedded_headers[index].path, path)) continue;
        *text = embedded_headers[index].text;
        return 0;
    }
    return file_read(sources->arena, path, LARGEST_SOURCE_FILE, text);
}

int sources_read(struct sources *sources, const char *path) {
    struct text *text = arena_new(sources->arena, struct text);
    map_put_string(sources->arena, &sources->texts, path, text);
    return read_text(sources, path, text);
}

struct text sources_text(struct sources *sources, const char *path) {
    if (!map_get_string(&sources->texts, path)) sources_read(sources, path);
    return *(struct text *)map_get_string(&sources->texts, path);
}

char byte_at(struct text text, uint32_t offset) { return (char)(offset < text.length ? text.bytes[offset] : 0); }

bool is_identifier_byte(char byte) { return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte & 0x80; }

static bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

uint32_t identifier_end(struct text text, uint32_t offset) {
    while (is_identifier_byte(byte_at(text, offset))) offset++;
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

static uint32_t skip_line_comment(struct text text, uint32_t offset) {
    offset = line_end(text, offset);
    while (offset < text.length && text.bytes[offset - 1] == '\\')
        offset = line_end(text, offset + (text.bytes[offset] == '\r' && byte_at(text, offset + 1) == '\n' ? 2 : 1));
    return offset;
}

uint32_t skip_blanks(struct text text, uint32_t offset) {
    while (offset < text.length) {
        char byte = text.bytes[offset], next = byte_at(text, offset + 1);
        if (isspace((unsigned char)byte) || (byte == '\\' && ends_line(next)))
            offset++;
        else if (byte == '/' && next == '/')
            offset = skip_line_comment(text, offset);
        else if (byte == '/' && next == '*')
            offset = skip_past(text, offset + 2, "*/", 2);
        else
            break;
    }
    return offset;
}

static uint32_t skip_raw_string(struct text text, uint32_t quote) {
    char closing[20] = ")";
    size_t length = 1;
    for (uint32_t at = quote + 1; byte_at(text, at) != '(' && length < sizeof closing - 1; at++)
        closing[length++] = byte_at(text, at);
    closing[length++] = '"';
    return skip_past(text, quote + 1, closing, length);
}

uint32_t skip_token(struct text text, uint32_t offset) {
    if (offset >= text.length) return (uint32_t)text.length;
    char first = text.bytes[offset];
    uint32_t end = identifier_end(text, offset);
    while (isdigit((unsigned char)first) && byte_at(text, end) == '\'') end = identifier_end(text, end + 1);
    if (end > offset) return text.bytes[end - 1] == 'R' && byte_at(text, end) == '"' ? skip_raw_string(text, end) : end;
    if (first != '"' && first != '\'') return offset + 1;
    for (end = offset + 1; end < text.length && !ends_line(text.bytes[end]); end++) {
        if (text.bytes[end] == first) return end + 1;
        if (text.bytes[end] == '\\' && end + 1 < text.length) end++;
    }
    return end;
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

bool word_is_at(struct text text, uint32_t offset, const char *word) {
    size_t length = strlen(word);
    return identifier_end(text, offset) - offset == length && memcmp(text.bytes + offset, word, length) == 0;
}

uint32_t find_word(struct text text, uint32_t begin, uint32_t end, const char *word) {
    for (uint32_t at = skip_blanks(text, begin); at < end && at < text.length;) {
        if (word_is_at(text, at, word)) return at;
        at = skip_blanks(text, skip_token(text, at));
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
