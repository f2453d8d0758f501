#include "analysis/compilers/libraries/target_macros.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/words.h"

#include <ctype.h>
#include <stdlib.h>

struct viewpoint viewpoint_of(struct target target) {
    const char *name = target.architecture->name;
    return (struct viewpoint){target.pass, name, target.pass == PASS_DEVICE ? cuda_arch_of(name) : 0};
}

static bool define_if(struct target_macro *macro, bool is_defined, int64_t value) {
    *macro = (struct target_macro){is_defined, is_defined ? value : 0};
    return true;
}

/* Returns the number after the prefix, or 0 unless the name has both. */
static long number_after(const char *name, const char *prefix, int base) {
    bool has_both = starts_with(name, prefix) && isdigit((unsigned char)name[strlen(prefix)]);
    return has_both ? strtol(name + strlen(prefix), NULL, base) : 0;
}

static bool read_nvidia_macro(struct viewpoint viewpoint, const char *name, struct target_macro *macro) {
    int arch = viewpoint.cuda_arch;
    bool is_specific = arch && ends_with(viewpoint.architecture, "a");
    if (equals(name, "__CUDA_ARCH__")) return define_if(macro, arch, arch);
    if (word_is_among(name, "CUB_PTX_ARCH _CCCL_PTX_ARCH")) return define_if(macro, true, arch);
    if (equals(name, "__CUDA_ARCH_SPECIFIC__")) return define_if(macro, is_specific, arch);
    if (equals(name, "__CUDA_ARCH_FAMILY_SPECIFIC__"))
        return define_if(macro, is_specific || (arch && ends_with(viewpoint.architecture, "f")), arch);
    long sm = number_after(name, "__CUDA_ARCH_FEAT_SM", 10);
    if (sm) return define_if(macro, is_specific && arch == sm * 10, 1);
    /* The macros of <nv/target> are not numbers, but they choose the same code as these numbers would. */
    sm = number_after(name, "NV_PROVIDES_SM_", 10);
    if (sm) return define_if(macro, true, arch >= sm * 10);
    sm = number_after(name, "NV_IS_EXACTLY_SM_", 10);
    if (sm) return define_if(macro, true, arch == sm * 10);
    sm = number_after(name, "NV_HAS_FEATURE_SM_", 10);
    return sm && define_if(macro, true, is_specific && arch == sm * 10);
}

static bool read_amd_macro(const struct build *build, struct viewpoint viewpoint, const char *name,
                           struct target_macro *macro) {
    bool is_hip = build->language == LANGUAGE_HIP, is_device = is_hip && viewpoint.pass == PASS_DEVICE;
    long own = gfx_number_of(viewpoint.architecture);
    if (word_is_among(name, "__HIP_DEVICE_COMPILE__ __AMDGCN__ __AMDGPU__")) return define_if(macro, is_device, 1);
    if (word_is_among(name, "__AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__ warpSize"))
        return define_if(macro, is_hip, wavefront_size_of(build, viewpoint.architecture));
    long gfx = number_after(name, "__gfx", 16), family = number_after(name, "__GFX", 16);
    return (gfx || family) && define_if(macro, is_device && (gfx ? own == gfx : own >> 8 == family), 1);
}

bool read_target_macro(const struct build *build, struct viewpoint viewpoint, const char *name,
                       struct target_macro *macro) {
    if (word_is_among(name, "__HIP__ __HIPCC__")) return define_if(macro, build->language == LANGUAGE_HIP, 1);
    if (equals(name, "__CUDACC__")) return define_if(macro, build->language == LANGUAGE_CUDA, 1);
    if (equals(name, "__CUDA__")) return define_if(macro, compiler_of(build) == COMPILER_CLANG_CUDA, 1);
    if (word_is_among(name, "__clang__ __clang_major__") && compiler_of(build) == COMPILER_NVCC &&
        !build->host_library.is_used_by_clang)
        return define_if(macro, false, 0);
    if (equals(name, "__clang__")) return define_if(macro, true, 1);
    return read_nvidia_macro(viewpoint, name, macro) || read_amd_macro(build, viewpoint, name, macro);
}

static bool has_any_prefix(struct text word, const char *const *prefixes) {
    for (; *prefixes; prefixes++) {
        size_t length = 0;
        while (length < word.length && word.bytes[length] == (*prefixes)[length]) length++;
        if (!(*prefixes)[length]) return true;
    }
    return false;
}

bool names_architecture(struct text word) {
    static const char *const prefixes[] = {
        "__CUDA_ARCH_", "NV_PROVIDES_SM_", "NV_IS_EXACTLY_SM_",       "NV_HAS_FEATURE_SM_",
        "CUB_PTX_ARCH", "_CCCL_PTX_ARCH",  "__AMDGCN_WAVEFRONT_SIZE", NULL};
    return text_is(word, "warpSize") || (has_any_prefix(word, prefixes) && !text_is(word, "__CUDA_ARCH_LIST__"));
}

bool may_be_predefined(const char *name) {
    if (!starts_with(name, "__")) return word_is_among(name, "_GNU_SOURCE _LP64 linux unix");
    /* Other vendors' compilers and tools define these, or else the build's own list of macros has them. */
    return !word_starts_with_any(name, "__CUDA __NV __HIP __SYCL __MUSA __PGI __INTEL __DOXYGEN __APPLE__ "
                                       "__clang_analyzer__ __CLION_IDE__ __JETBRAINS_IDE__");
}
