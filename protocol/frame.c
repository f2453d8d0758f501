#include "protocol/frame.h"

#include <stdint.h>
#include <strings.h>

enum { KEPT_CAPACITY = 1024 * 1024 };
static const size_t no_length = SIZE_MAX;

void frame_reader_add(struct frame_reader *reader, const char *bytes, size_t length) {
    struct buffer *input = &reader->input;
    if (reader->consumed > 0) {
        size_t left = input->length - reader->consumed;
        memmove(input->bytes, input->bytes + reader->consumed, left);
        buffer_set_length(input, left);
        reader->consumed = 0;
        if (left == 0 && input->capacity > KEPT_CAPACITY) buffer_release(input);
    }
    buffer_add(input, bytes, length);
}

static bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }

/* Returns the reason why the value is unusable, or NULL. */
static const char *read_length(const char *at, const char *end, size_t *length) {
    while (at < end && is_blank(*at)) at++;
    while (at < end && is_blank(end[-1])) end--;
    if (at == end) return "Content-Length is not a number";
    size_t value = 0;
    for (; at < end; at++) {
        if (*at < '0' || *at > '9') return "Content-Length is not a number";
        value = value * 10 + (size_t)(*at - '0');
        if (value > FRAME_BODY_LIMIT) return "a message is larger than the limit of 128 MiB";
    }
    if (*length != no_length && *length != value) return "a message has two values of Content-Length";
    *length = value;
    return NULL;
}

/* Returns the start of the body, or NULL if the headers are unfinished or bad. */
static const char *read_headers(struct frame_reader *reader, struct text rest, size_t *length) {
    static const char name[] = "content-length:";
    const char *end = rest.bytes + (rest.length < FRAME_HEADER_LIMIT ? rest.length : FRAME_HEADER_LIMIT);
    bool has_header = false;
    for (const char *line = rest.bytes, *feed; (feed = memchr(line, '\n', (size_t)(end - line))); line = feed + 1) {
        size_t size = (size_t)(feed - line);
        bool is_empty = size == 0 || (size == 1 && *line == '\r');
        if (is_empty && has_header) {
            if (*length == no_length) reader->error = "a message has no Content-Length";
            return reader->error ? NULL : feed + 1;
        }
        has_header |= !is_empty;
        if (size >= sizeof name - 1 && strncasecmp(line, name, sizeof name - 1) == 0)
            reader->error = read_length(line + sizeof name - 1, feed, length);
        if (reader->error) return NULL;
    }
    if (rest.length >= FRAME_HEADER_LIMIT) reader->error = "a message's headers are larger than the limit of 64 KiB";
    return NULL;
}

bool frame_reader_next(struct frame_reader *reader, struct text *body) {
    if (reader->error) return false;
    struct text rest = {buffer_string(&reader->input) + reader->consumed, reader->input.length - reader->consumed};
    size_t length = no_length;
    const char *start = read_headers(reader, rest, &length);
    if (!start) return false;
    size_t size = (size_t)(start - rest.bytes) + length;
    if (size > rest.length) return false;
    *body = (struct text){start, length};
    reader->consumed += size;
    return true;
}

void frame_reader_release(struct frame_reader *reader) {
    buffer_release(&reader->input);
    *reader = (struct frame_reader){0};
}

void frame_write(struct buffer *out, struct text body) {
    buffer_format(out, "Content-Length: %zu\r\n\r\n", body.length);
    buffer_add(out, body.bytes, body.length);
}
