/* The LSP structures that refer to a text: positions, ranges and content changes. */
#ifndef XSPACED_PROTOCOL_SHAPES_H
#define XSPACED_PROTOCOL_SHAPES_H

#include "protocol/history.h"
#include "protocol/json.h"
#include "protocol/source.h"

/* Returns false if the value has the wrong shape. A position outside the text is clamped. */
bool read_position(const struct source *source, enum position_encoding encoding, const json_t *value, size_t *offset);
/* Reads a range in the same way, and also returns false if it ends before it starts. */
bool read_range(const struct source *source, enum position_encoding encoding, const json_t *value,
                struct extent *extent);

json_t *position_json(const struct source *source, enum position_encoding encoding, size_t offset);
json_t *range_json(const struct source *source, enum position_encoding encoding, struct extent extent);

/* Applies one of `didChange`'s content changes, and records it at `time`.
 * Returns NULL, or why it cannot be applied, in which case nothing has changed. */
const char *apply_content_change(struct source *source, struct history *history, uint64_t time,
                                 enum position_encoding encoding, const json_t *change);

#endif
