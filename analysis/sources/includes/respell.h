/* Spellings that nvcc accepts and clang does not:
 * - `k << <1, 1>> >()`, as Visual Studio's formatter writes a launch;
 * - `#define UNROLL #pragma unroll`, which works because nvcc reads the preprocessor's output a second time. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_RESPELL_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_RESPELL_H

#include "support/arena.h"
#include "support/text.h"

/* The text itself if it has none of them, or else a copy for clang in which no other byte has moved. */
struct text respell_for_clang(struct arena *arena, struct text text);

#endif
