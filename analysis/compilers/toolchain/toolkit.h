/* Finding CUDA or ROCm: from the command, then the usual variables, PATH and the usual places. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_TOOLKIT_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_TOOLKIT_H

#include "analysis/compilers/toolchain/flags.h"

/* The result is zeroed if there is no toolkit. The headers of one that is found are in `root/include`. */
struct toolkit toolkit_find(const struct flags *flags, enum gpu_language language);

/* Whether an include folder is a toolkit's, or inside one. */
bool toolkit_owns_folder(struct arena *arena, const char *folder);

/* Returns 1206 for CUDA 12.6. The stand-in declarations count as 13.0. */
int toolkit_cuda_version(const struct toolkit *toolkit);

#endif
