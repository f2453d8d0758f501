/* Choosing the one GPU architecture to analyse for. */
#ifndef XSPACED_ANALYSIS_TOOLCHAIN_ARCHITECTURE_H
#define XSPACED_ANALYSIS_TOOLCHAIN_ARCHITECTURE_H

#include "analysis/toolchain/flags.h"

/* Sets the build's `architecture` and `cuda_arch`: `setting` if that is of the build's vendor, else the newest in the
 * flags, else a default. The toolkit is already known. Returns the value of `__CUDA_ARCH_LIST__`, or NULL for HIP. */
const char *architecture_choose(const struct flags *flags, const char *setting);

/* Whether it has the form of either vendor's names, such as sm_90a or gfx90a:xnack+. */
bool architecture_is_name(const char *name);
/* Whether it names one architecture of that language's GPUs. */
bool architecture_is_for(const char *name, enum gpu_language language);
/* For a guessed command that states none: one on which the toolkit declares nearly all that it has. */
const char *architecture_to_assume(const struct build *build);

#endif
