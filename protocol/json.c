#include "protocol/json.h"

#include "support/utf8.h"

#include <limits.h>
#include <stdlib.h>

enum { ESCAPE_SIZE = 6 };

static bool is_high_surrogate(long unit) { return unit >= 0xD800 && unit <= 0xDBFF; }
static bool is_low_surrogate(long unit) { return unit >= 0xDC00 && unit <= 0xDFFF; }

/* Replaces the escape of a lone surrogate with that of U+FFFD. Returns the number of bytes to skip. */
static size_t repair_escape(char *bytes, size_t length) {
    static const char replacement[ESCAPE_SIZE] = {'\\', 'u', 'F', 'F', 'F', 'D'};
    long unit = escaped_unit(bytes, length);
    if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(bytes + ESCAPE_SIZE, length - ESCAPE_SIZE)))
        return 2 * ESCAPE_SIZE;
    if (is_high_surrogate(unit) || is_low_surrogate(unit)) memcpy(bytes, replacement, ESCAPE_SIZE);
    return 2;
}

/* A stray byte becomes `?`, which keeps the columns right in UTF-8 as well. */
static void repair(char *bytes, size_t length) {
    memset(bytes, ' ', bom_size((struct text){bytes, length}));
    for (size_t at = 0; at < length;) {
        size_t size =
            bytes[at] == '\\' ? repair_escape(bytes + at, length - at) : utf8_character_size(bytes + at, length - at);
        if (size == 0) bytes[at] = '?';
        at += size ? size : 1;
    }
}

json_t *json_parse_leniently(struct text text, json_error_t *error) {
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *value = json_loadb(text.bytes, text.length, flags, error);
    if (value) return value;
    struct arena arena = {0};
    char *repaired = arena_copy(&arena, text.bytes, text.length);
    repair(repaired, text.length);
    value = json_loadb(repaired, text.length, flags, error);
    if (!value && json_error_code(error) == json_error_numeric_overflow)
        value = json_loadb(repaired, text.length, flags | JSON_DECODE_INT_AS_REAL, error);
    arena_release(&arena);
    return value;
}

static int add_to_buffer(const char *bytes, size_t length, void *out) {
    buffer_add(out, bytes, length);
    return 0;
}

bool json_write(struct buffer *out, const json_t *value) {
    return json_dump_callback(value, add_to_buffer, out, JSON_COMPACT | JSON_ENCODE_ANY) == 0;
}

json_t *json_text(const char *string) {
    json_t *value = json_string(string);
    if (value) return value;
    struct buffer valid = {0};
    utf8_add_valid(&valid, (struct text){string, strlen(string)});
    value = json_string(buffer_string(&valid));
    buffer_release(&valid);
    return value;
}

json_t *json_at(const json_t *value, const char *path) {
    char key[64];
    size_t length = strcspn(path, ".");
    if (length >= sizeof key) return NULL;
    memcpy(key, path, length);
    key[length] = '\0';
    json_t *member = json_object_get(value, key);
    return path[length] ? json_at(member, path + length + 1) : member;
}

const char *json_c_string(const json_t *value) {
    const char *string = json_string_value(value);
    return string && strlen(string) == json_string_length(value) ? string : NULL;
}

bool json_is_word(const json_t *value, const char *word) {
    const char *string = json_c_string(value);
    return string && equals(string, word);
}

bool json_has_word(const json_t *array, const char *word) {
    for (size_t index = 0; index < json_array_size(array); index++)
        if (json_is_word(json_array_get(array, index), word)) return true;
    return false;
}

bool json_whole_number(const json_t *value, json_int_t *number) {
    if (json_is_integer(value)) {
        *number = json_integer_value(value);
        return true;
    }
    if (!json_is_real(value)) return false;
    double real = json_real_value(value);
    if (real >= 0x1p63 || real <= -0x1p63) {
        *number = real > 0 ? LLONG_MAX : LLONG_MIN;
        return true;
    }
    *number = (json_int_t)real;
    return (double)*number == real;
}
