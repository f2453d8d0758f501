/* A body as text, for tests and for debugging. */
#ifndef XSPACED_ANALYSIS_IR_DUMP_H
#define XSPACED_ANALYSIS_IR_DUMP_H

#include "analysis/ir/facts.h"

/* Returns a line for each operation of a function that has a lowered body. The text is in the arena. */
const char *dump_body(struct arena *arena, const struct facts *facts, const struct function *function);

#endif
