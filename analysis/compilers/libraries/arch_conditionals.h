/* What a text shows, before any parse, of whether the two passes can differ. A wrong yes costs only time. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_ARCH_CONDITIONALS_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_ARCH_CONDITIONALS_H

#include "support/text.h"

/* Whether the text can tell the device pass from the host's, by itself or with one of the toolkit's macros. */
bool text_has_arch_conditional(struct text text);
/* Whether it includes or names algorithms that run kernels, whose headers test the pass and are slow to compile. */
bool text_uses_parallel_algorithms(struct text text);

#endif
