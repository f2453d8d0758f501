#include "analysis/compilers/toolchain/gpu_limits.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/toolkit.h"

/* The ptxas of CUDA 12.4 to 12.6 holds a kernel only to about what the whole multiprocessor has. */
static int lenient_shared_limit(int cuda_arch) {
    if (cuda_arch >= 800) return cuda_arch == 860 ? 100 * KIB : 164 * KIB;
    return cuda_arch == 520 || cuda_arch == 610 || cuda_arch == 700 ? 96 * KIB : 64 * KIB;
}

int shared_memory_limit(const struct build *build, const struct architecture *architecture) {
    const char *gpu = architecture->assembled_for;
    long gfx = gfx_number_of(gpu);
    if (gfx) return gfx == 0x950 ? 160 * KIB : gfx >= 0x1250 ? 320 * KIB : 64 * KIB;
    int version = toolkit_cuda_version(&build->toolkit);
    if (version >= 1204 && version <= 1206) return lenient_shared_limit(cuda_arch_of(gpu));
    if (version < 1300 || !ends_with(gpu, "a")) return LEAST_SHARED_LIMIT;
    return cuda_arch_of(gpu) >= 1200 ? 99 * KIB : 227 * KIB;
}

/* NVIDIA's newer GPUs run an older one's code, and AMD's do not. */
int dynamic_shared_limit(struct target target) {
    if (target.build->language != LANGUAGE_HIP) return 227 * KIB;
    return is_certain(target) ? shared_memory_limit(target.build, target.architecture) : 320 * KIB;
}

/* AMD's limits on a grid have changed between versions of the runtime, so only the widest is used. */
struct launch_limits launch_limits_of(const struct build *build) {
    enum { MOST = MOST_THREADS_IN_BLOCK };
    if (build->language == LANGUAGE_HIP)
        return (struct launch_limits){{UINT32_MAX, UINT32_MAX, UINT32_MAX}, {MOST, MOST, MOST}};
    return (struct launch_limits){{INT32_MAX, UINT16_MAX, UINT16_MAX}, {MOST, MOST, 64}};
}

int parameter_limit(const struct build *build, const struct architecture *architecture) {
    return cuda_arch_of(architecture->name) < 700 || toolkit_cuda_version(&build->toolkit) < 1201 ? 4096 : 32764;
}

struct excess excess_over(int (*limit_of)(const struct build *build, const struct architecture *architecture),
                          const target_list *targets, unsigned among, int64_t bytes) {
    struct excess excess = {0};
    array_each (target, targets) {
        unsigned bit = 1U << (target - targets->items);
        int limit = limit_of(target->build, target->architecture);
        if (!(among & bit) || bytes <= limit) continue;
        if (!excess.targets) excess.limit = limit;
        excess.targets |= bit;
    }
    return excess;
}
