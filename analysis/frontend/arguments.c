#include "analysis/frontend/arguments.h"

#include "analysis/compilers/dialect.h"
#include "analysis/compilers/headers/embedded.h"
#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/toolkit.h"
#include "support/hash.h"
#include "support/text.h"

#include <inttypes.h>

struct command {
    struct arena *arena;
    string_list arguments;
};

static void add_until_null(struct command *command, const char *const *arguments) {
    for (; *arguments; arguments++) array_push(command->arena, &command->arguments, *arguments);
}

#define add(command, ...) add_until_null(command, (const char *const[]){__VA_ARGS__, NULL})

static void add_list(struct command *command, const string_list *list) {
    array_each (argument, list) add(command, *argument);
}

static const char *joined(struct command *command, const char *prefix, const char *value) {
    return arena_format(command->arena, "%s%s", prefix, value);
}

/* Under clang's own rules a wrong-side call never resolves, and the templates behind it are not instantiated. So both
 * of nvcc's passes are parsed for the host, with the specifiers as annotations and with kernels that may call anything.
 */
static void add_nvcc_mode(struct command *command, const struct build *build, enum pass pass) {
    add(command, "-x", "cuda", "--cuda-host-only", "-nocudainc", "-nocudalib",
        joined(command, "--cuda-path=", EMBEDDED_ROOT));
    add(command, "-Xclang", "--hipstdpar", "-Xclang", "-fno-cuda-host-device-constexpr", "-fgpu-rdc");
    /* Without a version, <<<>>> looks for cudaConfigureCall. */
    add(command, "-Xclang", "-target-sdk-version=12.0");
    /* There is no second target. NVPTX's builtins would clash with the toolkit's declarations, and the host's own, such
     * as those behind _mm_shuffle_ps, would all count as device functions. */
    add(command, "-Xclang", "-aux-triple", "-Xclang", "");
    /* clang's driver defines this one in every run, after any -D. */
    add(command, "-Xclang", "-U__CUDA_ARCH_LIST__");
    array_each (macro, &build->macros[pass])
        if (starts_with(*macro, "-D__CUDA_ARCH_LIST__=")) add(command, "-Xclang", *macro);
    /* nvcc's mode needs clang's own headers, but not their cuda_wrappers. */
    add(command, "-nobuiltininc");
    if (build->resource_directory) add(command, "-idirafter", joined(command, build->resource_directory, "/include"));
    if (build->host_library.gcc_install_directory)
        add(command, "-idirafter", joined(command, build->host_library.gcc_install_directory, "/include"));
}

static void add_clang_mode(struct command *command, const struct build *build, enum pass pass) {
    const struct toolkit *toolkit = &build->toolkit;
    add(command, "-x", build->language == LANGUAGE_HIP ? "hip" : "cuda", "-nogpulib",
        pass == PASS_HOST ? "--cuda-host-only" : "--cuda-device-only",
        joined(command, "--offload-arch=", build->architecture));
    if (build->language == LANGUAGE_CUDA) {
        add(command, joined(command, "--cuda-path=", toolkit->root ? toolkit->root : EMBEDDED_ROOT));
        add(command, "-Xclang", "-target-sdk-version=12.0");
        add(command, "-idirafter", EMBEDDED_ROOT "/fallback");
        /* CUDA 13.2 needs this, and the wrapper header of clang 22.1.0 does not define it yet. */
        if (toolkit_cuda_version(toolkit) >= 1302) add(command, "-D_NV_RSQRT_SPECIFIER=");
    } else {
        add(command, joined(command, "--rocm-path=", toolkit->root ? toolkit->root : EMBEDDED_ROOT));
        /* An installation without a version file would be taken for HIP 3.5, which gets no wrapper header. */
        add(command, toolkit->root && toolkit->major > 0
                         ? arena_format(command->arena, "--hip-version=%d.%d.0", toolkit->major, toolkit->minor)
                         : "--hip-version=6.0.0");
    }
    if (!toolkit->root || build->no_wrapper_headers) add(command, "-nogpuinc");
    /* The driver's own flag would ask for rocThrust, which only the standard algorithms' GPU versions need. */
    if (build->hip_stdpar) add(command, "-Xclang", "--hipstdpar");
    if (build->relocatable_device_code) add(command, "-fgpu-rdc");
    if (build->no_host_device_constexpr) add(command, "-Xclang", "-fno-cuda-host-device-constexpr");
    if (build->host_library.gcc_install_directory)
        add(command, "-idirafter", joined(command, build->host_library.gcc_install_directory, "/include"));
}

static void add_nvcc_prelude(struct command *command, const struct host_library *library) {
    struct gcc_version gcc = library->version;
    if (gcc.major && !library->is_used_by_clang)
        add(command, arena_format(command->arena, "-DXSPACED_GCC_MAJOR=%d", gcc.major),
            arena_format(command->arena, "-DXSPACED_GCC_MINOR=%d", gcc.minor),
            arena_format(command->arena, "-DXSPACED_GCC_PATCH=%d", gcc.patch),
            arena_format(command->arena, "-DXSPACED_GCC_VERSION=\"%d.%d.%d\"", gcc.major, gcc.minor, gcc.patch),
            "-include", joined(command, EMBEDDED_ROOT, "/prelude/gcc.h"));
    add(command, "-include", EMBEDDED_ROOT "/prelude/nvcc.h");
}

static void add_prelude(struct command *command, const struct build *build, enum pass pass) {
    bool stands_in = !build->toolkit.root;
    if (build->language == LANGUAGE_HIP) {
        /* The HIP headers need these, which clang no longer has. */
        add(command,
            arena_format(command->arena, "-D__AMDGCN_WAVEFRONT_SIZE=%d", wavefront_size_of(build, build->architecture)),
            "-D__AMDGCN_WAVEFRONT_SIZE__=__AMDGCN_WAVEFRONT_SIZE");
        /* Any function of the same type will do, since no code is generated. */
        if (!stands_in && build->toolkit.major < 6)
            add(command, "-D__llvm_amdgcn_rcp_f16=__ocml_sqrt_f16", "-D__llvm_amdgcn_rcp_2f16=__ocml_sqrt_2f16");
    }
    add_list(command, &build->macros[pass]);
    if (stands_in) add(command, "-DXSPACED_STAND_IN");
    if (dialect_of(build)->is_imitated)
        add_nvcc_prelude(command, &build->host_library);
    else if (stands_in && !build->no_wrapper_headers && !build->is_plain_cpp)
        add(command, "-include", build->language == LANGUAGE_HIP ? "xspaced_hip_prelude.h" : "cuda_runtime.h");
}

static void add_toolkit_path(struct command *command, const struct build *build) {
    if (!build->toolkit.root) {
        add(command, "-isystem",
            build->language == LANGUAGE_HIP ? EMBEDDED_ROOT "/stand-in/hip" : EMBEDDED_ROOT "/stand-in/cuda");
        add(command, "-isystem", EMBEDDED_ROOT "/stand-in/common");
    }
    for (size_t index = build->toolkit.precedes_system_folders; index < build->toolkit.include_directories.count;
         index++)
        add(command, "-isystem", build->toolkit.include_directories.items[index]);
}

/* The facts of a project's code depend on this setting, and all that is kept of a parse is known by its arguments. */
static void add_device_memory(struct command *command, const struct build *build) {
    uint64_t hash = 0;
    array_each (name, &build->device_memory) hash = hash_string(hash, *name);
    if (hash) add(command, arena_format(command->arena, "-DXSPACED_DEVICE_MEMORY=0x%" PRIx64, hash));
}

string_list parser_arguments(struct arena *arena, struct target target, unsigned parts) {
    const struct build *build = target.build;
    enum pass pass = target.pass;
    struct command command = {arena, {0}};
    if (build->is_plain_cpp)
        add(&command, "-x", build->is_c ? "c" : "c++");
    else if (dialect_of(build)->is_imitated)
        add_nvcc_mode(&command, build, pass);
    else
        add_clang_mode(&command, build, pass);
    add(&command, joined(&command, "-std=", build->is_c ? "gnu17" : build->standard));
    add_list(&command, &build->language_flags[pass]);
    /* Spelling correction would invent calls. Unknown pragmas are nvcc's own, and an ignored one may be a
     * `pop_macro` whose push a precompiled header has lost. */
    add(&command, "-ferror-limit=0", "-fno-spell-checking", "-Wno-everything");
    add(&command, "-Wignored-pragmas", "-Wsystem-headers");
    if (dialect_of(build)->is_imitated) add(&command, "-Wunknown-pragmas");
    if (build->resource_directory) add(&command, "-resource-dir", build->resource_directory);
    if (build->host_library.gcc_install_directory)
        add(&command, joined(&command, "--gcc-install-dir=", build->host_library.gcc_install_directory));
    if (build->host_library.sysroot) add(&command, joined(&command, "--sysroot=", build->host_library.sysroot));
    if (build->toolkit.precedes_system_folders && build->toolkit.include_directories.count)
        add(&command, "-isystem", build->toolkit.include_directories.items[0]);
    if (parts & ARGUMENTS_INCLUDE_PATH) {
        add_list(&command, &build->include_flags);
        add_device_memory(&command, build);
    }
    add_toolkit_path(&command, build);
    if (parts & ARGUMENTS_PRELUDE) add_prelude(&command, build, pass);
    if (parts & ARGUMENTS_FORCED_INCLUDES)
        /* The driver's own -include is avoided, since it would pick up a stray precompiled header of the same name. */
        array_each (file, &build->forced_includes) add(&command, "-Xclang", "-include", "-Xclang", *file);
    return command.arguments;
}
