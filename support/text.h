/* Bytes with a length, and questions about C strings. Nothing here owns memory. */
#ifndef XSPACED_SUPPORT_TEXT_H
#define XSPACED_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct text {
    const char *bytes;
    size_t length;
};

static inline bool equals(const char *a, const char *b) { return strcmp(a, b) == 0; }
static inline bool contains(const char *string, const char *part) { return strstr(string, part) != NULL; }
static inline bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}
static inline bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && equals(string + length - suffix_length, suffix);
}

static inline struct text as_text(const char *string) { return (struct text){string, strlen(string)}; }
static inline bool text_equals(struct text a, struct text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}
static inline bool text_is(struct text text, const char *string) { return text_equals(text, as_text(string)); }

static inline unsigned bom_size(struct text text) {
    return text.length >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
static inline struct text text_without_bom(struct text text) {
    return bom_size(text) ? (struct text){text.bytes + 3, text.length - 3} : text;
}

#endif
