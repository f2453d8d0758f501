/* The most bytes that the assembler allows, for each GPU. tests/tables asks ptxas and clang for each. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_GPU_LIMITS_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_GPU_LIMITS_H

#include "analysis/compilers/toolchain/target.h"

#include <stdint.h>

enum {
    KIB = 1024,
    LEAST_SHARED_LIMIT = 48 * KIB,
    CONSTANT_LIMIT = 64 * KIB, /* on all of NVIDIA's GPUs, for a file and for a linked program; AMD's have none */
};

/* Of the `__shared__` variables that one kernel declares. */
int shared_memory_limit(const struct build *build, const struct architecture *architecture);
/* Of one kernel's parameters, on NVIDIA's GPUs. */
int parameter_limit(const struct build *build, const struct architecture *architecture);

struct excess {
    unsigned targets; /* whose limit is passed */
    int limit;        /* of the newest of those */
};

/* For one of the functions above, among a set of the targets. */
struct excess excess_over(int (*limit_of)(const struct build *build, const struct architecture *architecture),
                          const target_list *targets, unsigned among, int64_t bytes);

#endif
