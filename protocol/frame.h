/* LSP's base protocol: headers with a Content-Length, a blank line, and a body. */
#ifndef XSPACED_PROTOCOL_FRAME_H
#define XSPACED_PROTOCOL_FRAME_H

#include "support/buffer.h"
#include "support/text.h"

enum { FRAME_HEADER_LIMIT = 64 * 1024, FRAME_BODY_LIMIT = 128 * 1024 * 1024 };

/* A reader takes bytes however they were split or merged on the way. A zeroed reader is ready for use. */
struct frame_reader {
    struct buffer input;
    size_t consumed;
    const char *error; /* why the stream is lost; once set, it is never cleared */
};

void frame_reader_add(struct frame_reader *reader, const char *bytes, size_t length);
/* Returns false if no whole frame is left, or if `error` is set. The body is valid until the next
 * `frame_reader_add`. */
bool frame_reader_next(struct frame_reader *reader, struct text *body);
void frame_reader_release(struct frame_reader *reader);

void frame_write(struct buffer *out, struct text body);

#endif
