/* The GPU architectures that a build is for, and their names. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_ARCHITECTURE_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_ARCHITECTURE_H

#include "analysis/compilers/toolchain/flags.h"

/* Sets the build's `architectures`: `setting` alone if that is of the build's vendor, else those of the flags, else a
 * default; of guessed ones, only the newest. Its `architecture` is the flags' target, or else the newest. The toolkit
 * is already known. Returns the value of `__CUDA_ARCH_LIST__`. */
const char *architecture_choose(const struct flags *flags, const char *setting);

/* Whether it has the form of either vendor's names, such as sm_90a or gfx90a:xnack+. */
bool architecture_is_name(const char *name);
/* Whether it names one architecture of that language's GPUs. */
bool architecture_is_for(const char *name, enum gpu_language language);
/* Picks an architecture for a guessed command that states none: one on which the toolkit declares nearly everything. */
const char *architecture_to_assume(const struct build *build);
/* These give 800 for sm_80 and 0x90a for gfx90a, and 0 for a name of the other vendor. */
int cuda_arch_of(const char *name);
long gfx_number_of(const char *name);
int wavefront_size_of(const struct build *build, const char *name);
/* Whether it is one like sm_90a or sm_100f, with instructions that newer GPUs need not have. */
bool is_specific_sm(const char *name);
/* False for a GPU that is newer than these tables. */
bool is_known_sm(const char *name);
/* Whether two spellings name one GPU. */
bool architecture_matches(const char *one, const char *other);
/* Returns the oldest NVIDIA architecture that is newer than this one, or NULL. */
const char *next_sm(struct arena *arena, const char *name);

#endif
