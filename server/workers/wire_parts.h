/* These code the parts of a message. The codec's context is the report that spans are in. */
#ifndef XSPACED_SERVER_WORKERS_WIRE_PARTS_H
#define XSPACED_SERVER_WORKERS_WIRE_PARTS_H

#include "analysis/report/finding_codec.h"

void code_space(struct codec *codec, enum execution_space *space);
void code_rule(struct codec *codec, const struct rule **rule);
void code_summary(struct codec *codec, struct unit_summary *summary);
void code_tally(struct codec *codec, struct tally *tally);

#endif
