/* A text with an index of its lines: the one place where byte offsets and LSP positions meet.
 * LF, CRLF and a lone CR each end a line. A byte that is not UTF-8 counts as one character. */
#ifndef XSPACED_PROTOCOL_SOURCE_H
#define XSPACED_PROTOCOL_SOURCE_H

#include "support/buffer.h"
#include "support/text.h"

#include <stdint.h>

enum position_encoding { ENCODING_UTF16, ENCODING_UTF8 };

struct position {
    uint32_t line, character;
};

/* A zeroed source is an empty text. It must stay under 4 GiB. */
struct source {
    struct buffer text;
    uint32_t *line_starts; /* the offset of every line but the first */
    size_t break_count, break_capacity;
};

static inline struct text source_text(const struct source *source) {
    return (struct text){buffer_string(&source->text), source->text.length};
}

/* `begin` and `end` must be in order and within the text, and the replacement must not point into it. */
void source_replace(struct source *source, size_t begin, size_t end, struct text replacement);
void source_release(struct source *source);

/* Both clamp to the line's and the text's end, and round down inside a character. */
size_t source_offset(const struct source *source, enum position_encoding encoding, struct position position);
struct position source_position(const struct source *source, enum position_encoding encoding, size_t offset);
/* Returns the line without its break. The result is valid until the text changes. */
struct text source_line(const struct source *source, uint32_t line);

#endif
