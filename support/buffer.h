/* The one growable byte buffer: length-counted, tolerant of NUL, and on the heap. A zeroed buffer is empty. */
#ifndef XSPACED_SUPPORT_BUFFER_H
#define XSPACED_SUPPORT_BUFFER_H

#include "support/arena.h"

struct buffer {
    char *bytes; /* NULL until the first write, then always followed by a NUL */
    size_t length, capacity;
};

/* Makes room for `extra` more bytes, and returns its address. Call `buffer_set_length` after writing there. */
char *buffer_reserve(struct buffer *buffer, size_t extra) __attribute__((returns_nonnull));
void buffer_set_length(struct buffer *buffer, size_t length);

void buffer_add(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add_byte(struct buffer *buffer, char byte);
void buffer_add_string(struct buffer *buffer, const char *string);
void buffer_format(struct buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The result is never NULL, and is valid until the next write. */
const char *buffer_string(const struct buffer *buffer);
/* Moves the bytes into the arena, and releases the buffer. */
char *buffer_finish(struct buffer *buffer, struct arena *arena);
/* Frees the bytes, and leaves the buffer empty. */
void buffer_release(struct buffer *buffer);

#endif
