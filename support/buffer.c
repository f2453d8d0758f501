#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(struct buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        buffer->capacity = needed > buffer->capacity * 2 ? needed : buffer->capacity * 2;
        buffer->bytes = must_realloc(buffer->bytes, buffer->capacity);
        buffer->bytes[buffer->length] = '\0';
    }
    return buffer->bytes + buffer->length;
}

void buffer_set_length(struct buffer *buffer, size_t length) {
    buffer->length = length;
    if (buffer->bytes) buffer->bytes[length] = '\0';
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t length) {
    if (length == 0) return;
    memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer_set_length(buffer, buffer->length + length);
}

void buffer_add_byte(struct buffer *buffer, char byte) { buffer_add(buffer, &byte, 1); }

void buffer_add_string(struct buffer *buffer, const char *string) { buffer_add(buffer, string, strlen(string)); }

void buffer_format(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0) return;
    va_start(arguments, format);
    vsnprintf(buffer_reserve(buffer, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->length += (size_t)length;
}

const char *buffer_string(const struct buffer *buffer) { return buffer->bytes ? buffer->bytes : ""; }

char *buffer_finish(struct buffer *buffer, struct arena *arena) {
    char *copy = arena_copy(arena, buffer_string(buffer), buffer->length);
    buffer_release(buffer);
    return copy;
}

void buffer_release(struct buffer *buffer) {
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
