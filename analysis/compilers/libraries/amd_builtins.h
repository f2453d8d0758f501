/* The builtins that some of AMD's GPUs lack, which no header tells. tests/tables asks clang about every row.
 * Thread-safe. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_AMD_BUILTINS_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_AMD_BUILTINS_H

#include "analysis/compilers/toolchain/build.h"

/* A set of GPUs is written as numbers and ranges, such as "90a 942-950". */
struct amd_builtin {
    const char *names; /* shell patterns for what follows `__builtin_amdgcn_`, with spaces between them */
    const char *gpus;
    const char *declared_for; /* the GPUs for which clang's front end takes it, if there are more of those */
    int wavefront_size;       /* that it needs; 0 if either will do */
};

enum builtin_support {
    BUILTIN_UNDECLARED, /* `__has_builtin` is false, and clang refuses any call that it generates code for */
    BUILTIN_DECLARED,   /* the back end fails on a call that the optimizer leaves */
    BUILTIN_SUPPORTED,
};

/* NULL unless some GPUs lack it. */
const struct amd_builtin *amd_builtin_named(const char *name);
enum builtin_support amd_builtin_support(const struct build *build, const char *architecture,
                                         const struct amd_builtin *builtin);
/* In words, such as "gfx90a or gfx942 to gfx950". */
const char *amd_builtin_needs(struct arena *arena, const struct amd_builtin *builtin);
/* For tests. NULL past the last row. */
const struct amd_builtin *amd_builtin_at(size_t index);

#endif
