/* A layer of facts as bytes, to be kept beside a precompiled header. Only the same build of xspaced can read them, and
 * they are trusted: the store has checked them. Parser errors are left out, since a stored layer has none. */
#ifndef XSPACED_ANALYSIS_IR_CODEC_H
#define XSPACED_ANALYSIS_IR_CODEC_H

#include "analysis/ir/facts.h"
#include "support/codec.h"

/* The result differs between any two builds of xspaced whose facts could differ. */
uint64_t facts_format(void);

void facts_encode(struct codec *codec, const struct facts *facts);
/* Returns a new layer on `below`, or NULL if the bytes end too soon. The caller frees it. Its arena becomes the
 * codec's. */
struct facts *facts_decode(struct codec *codec, const struct facts *below);

#endif
