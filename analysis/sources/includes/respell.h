/* Rewrites two spellings that nvcc accepts and clang does not. One is `k << <1, 1>> >()`, as Visual Studio's formatter
 * writes a launch. The other is `#define UNROLL #pragma unroll`, which works because nvcc reads the preprocessor's
 * output a second time. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_RESPELL_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_RESPELL_H

#include "support/arena.h"
#include "support/text.h"

/* Returns the text itself if it has neither spelling, or else a copy in which no other byte has moved. */
struct text respell_for_clang(struct arena *arena, struct text text);

#endif
