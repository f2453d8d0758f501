/* A lowered body as text, which tests compare. Arguments stand in the line of their call, and `_` is an unknown value.
 */
#ifndef XSPACED_TESTS_ANALYSIS_BODY_DUMP_H
#define XSPACED_TESTS_ANALYSIS_BODY_DUMP_H

#include "analysis/ir/facts.h"

/* Returns a line for each operation of a function that has a lowered body. The text is in the arena. */
const char *dump_body(struct arena *arena, const struct facts *facts, const struct function *function);

#endif
