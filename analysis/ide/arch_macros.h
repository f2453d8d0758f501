/* Hovers on `__CUDA_ARCH__`, on `__HIP_DEVICE_COMPILE__`, and on the project's macros that derive from those, through
 * their bodies or through the conditions under which they are defined. */
#ifndef XSPACED_ANALYSIS_IDE_ARCH_MACROS_H
#define XSPACED_ANALYSIS_IDE_ARCH_MACROS_H

#include "analysis/ide/texts.h"

/* Each hover gives the macro's value for each target and, in a condition, the targets that take each arm. */
void add_arch_macro_hovers(const struct model *model, placed_texts *hovers);

#endif
