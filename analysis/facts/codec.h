/* A layer of facts as bytes, to be kept beside a precompiled header. Only the same build of xspaced can read them, and
 * they are trusted: the store has checked them. Parser errors are left out, since a stored layer has none. */
#ifndef XSPACED_ANALYSIS_FACTS_CODEC_H
#define XSPACED_ANALYSIS_FACTS_CODEC_H

#include "analysis/facts/facts.h"
#include "support/buffer.h"
#include "support/text.h"

/* Differs between any two builds of xspaced whose facts could differ. */
uint64_t facts_format(void);

void facts_encode(struct buffer *output, const struct facts *facts);
/* A new layer on `below`, which the caller frees. NULL if the bytes end too soon. Advances `input`. */
struct facts *facts_decode(struct text *input, const struct facts *below);

/* The framing of the above, for what is stored with them: a length, then the bytes. */
void encode_block(struct buffer *output, const void *bytes, size_t size);
/* A copy in the arena with a NUL after it, or NULL at the end of the input. `size` may be NULL. */
void *decode_block(struct text *input, struct arena *arena, size_t *size);

#endif
