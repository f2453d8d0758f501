/* nvcc also accepts a launch whose chevrons have spaces in them, as Visual Studio's formatter writes: `k << <1, 1>>
 * >()`. */
#ifndef XSPACED_ANALYSIS_PARSE_CHEVRONS_H
#define XSPACED_ANALYSIS_PARSE_CHEVRONS_H

#include <stddef.h>

/* Closes up the chevrons of such launches for clang. No other byte moves. */
void join_chevrons(char *bytes, size_t length);

#endif
