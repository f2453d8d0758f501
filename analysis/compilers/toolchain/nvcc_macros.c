/* What nvcc defines, as `nvcc --dryrun` shows it. */
#include "analysis/compilers/toolchain/flags.h"

#include "analysis/compilers/toolchain/toolkit.h"

static void __attribute__((format(printf, 3, 4))) define(const struct flags *flags, int pass, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *macro = arena_vformat(flags->arena, format, arguments);
    va_end(arguments);
    array_push(flags->arena, &flags->build->macros[pass], arena_format(flags->arena, "-D%s", macro));
}

static void define_for_device(const struct flags *flags, int version) {
    const struct build *build = flags->build;
    bool is_specific = ends_with(build->architecture, "a"), is_family = ends_with(build->architecture, "f");
    define(flags, PASS_DEVICE, "__CUDA_ARCH__=%d", build->cuda_arch);
    if (is_specific) define(flags, PASS_DEVICE, "__CUDA_ARCH_FEAT_SM%d_ALL", build->cuda_arch / 10);
    if (version >= 1209 && is_specific) define(flags, PASS_DEVICE, "__CUDA_ARCH_SPECIFIC__=%d", build->cuda_arch);
    if (version >= 1209 && (is_specific || is_family))
        define(flags, PASS_DEVICE, "__CUDA_ARCH_FAMILY_SPECIFIC__=%d", build->cuda_arch);
    define(flags, PASS_DEVICE, "CUDA_DOUBLE_MATH_FUNCTIONS");
}

static void define_for_flags(const struct flags *flags, int pass) {
    const struct build *build = flags->build;
    if (links_device_code(build)) define(flags, pass, "__CUDACC_RDC__");
    if (build->extensible_whole_program) define(flags, pass, "__CUDACC_EWP__");
    if (flags->build->device_debug) define(flags, pass, "__CUDACC_DEBUG__");
    if (build->extended_lambda) define(flags, pass, "__CUDACC_EXTENDED_LAMBDA__");
    if (build->relaxed_constexpr) define(flags, pass, "__CUDACC_RELAXED_CONSTEXPR__");
    if (flags->build->per_thread_stream) define(flags, pass, "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

static void define_for_version(const struct flags *flags, int pass, int version) {
    define(flags, pass, "__CUDACC_VER_MAJOR__=%d", version / 100);
    define(flags, pass, "__CUDACC_VER_MINOR__=%d", version % 100);
    /* No header holds the build number. */
    define(flags, pass, "__CUDACC_VER_BUILD__=0");
    define(flags, pass, "__CUDA_API_VER_MAJOR__=%d", version / 100);
    define(flags, pass, "__CUDA_API_VER_MINOR__=%d", version % 100);
    if (version >= 1105) define(flags, pass, "__NVCC_DIAG_PRAGMA_SUPPORT__=1");
    if (version >= 1208) define(flags, pass, "__CUDACC_DEVICE_ATOMIC_BUILTINS__=1");
    if (version < 1208) define(flags, pass, "__NV_LEGACY_LAUNCH");
}

void nvcc_add_macros(const struct flags *flags, const char *architecture_list) {
    int version = toolkit_cuda_version(&flags->build->toolkit);
    define_for_device(flags, version);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (version >= 1105) define(flags, pass, "__CUDA_ARCH_LIST__=%s", architecture_list);
        define(flags, pass, "__CUDACC__");
        define(flags, pass, "__NVCC__");
        define_for_flags(flags, pass);
        define_for_version(flags, pass, version);
    }
}
