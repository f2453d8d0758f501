/* What each GPU allows a kernel and a launch. tests/tables asks ptxas and clang for the limits that they know. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_GPU_LIMITS_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_GPU_LIMITS_H

#include "analysis/compilers/toolchain/target.h"

#include <stdint.h>

enum {
    KIB = 1024,
    MOST_THREADS_IN_BLOCK = 1024,
    LEAST_SHARED_LIMIT = 48 * KIB,
    CONSTANT_LIMIT = 64 * KIB, /* on all of NVIDIA's GPUs, for a file and for a linked program; AMD's have none */
};

/* Of the `__shared__` variables that one kernel declares. */
int shared_memory_limit(const struct build *build, const struct architecture *architecture);
/* Of the shared memory that a launch can ask for, on any GPU that can run the target's code. */
int dynamic_shared_limit(struct target target);
/* Of one kernel's parameters, on NVIDIA's GPUs. */
int parameter_limit(const struct build *build, const struct architecture *architecture);

/* The most blocks and threads along each axis. */
struct launch_limits {
    int64_t grid[3], block[3];
};

struct launch_limits launch_limits_of(const struct build *build);

struct excess {
    unsigned targets; /* whose limit is passed */
    int limit;        /* of the newest of those */
};

/* For one of the functions above, among a set of the targets. */
struct excess excess_over(int (*limit_of)(const struct build *build, const struct architecture *architecture),
                          const target_list *targets, unsigned among, int64_t bytes);

#endif
