#include "analysis/compilers/toolchain/toolkit.h"

#include "analysis/compilers/toolchain/programs.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <stdlib.h>

enum { VERSION_SEARCH_BYTES = 16 * 1024, STAND_IN_CUDA_VERSION = 1300, MOST_PLACES = 8 };

struct vendor {
    const char *compiler;
    const char *flag;
    const char *marker; /* a header that only this toolkit has */
    bool (*read_version)(struct arena *arena, const char *root, struct toolkit *toolkit);
    /* The rest end with NULL. */
    const char *roots[MOST_PLACES]; /* relative to an installation's prefix */
    const char *variables[MOST_PLACES];
    const char *places[MOST_PLACES]; /* a final `*` stands for the highest version */
};

struct search {
    const struct flags *flags;
    const struct vendor *vendor;
    struct toolkit toolkit;
};

/* Returns the value of `#define NAME 123`, or 0 if there is none that could be a version. */
static int defined_number(struct arena *arena, const char *header, const char *name) {
    const char *definition = arena_format(arena, "#define %s ", name);
    const char *at = header ? strstr(header, definition) : NULL;
    long number = at ? strtol(at + strlen(definition), NULL, 10) : 0;
    return number > 0 && number < 1000000 ? (int)number : 0;
}

static bool read_cuda_version(struct arena *arena, const char *root, struct toolkit *toolkit) {
    /* The runtime's package has cuda_runtime.h too, but it does not parse without the compiler's crt folder. */
    if (!file_is_regular(path_resolve(arena, root, "include/crt/host_defines.h"))) return false;
    const char *path = path_resolve(arena, root, "include/cuda_runtime_api.h");
    int version = defined_number(arena, disk_read_start(arena, path, VERSION_SEARCH_BYTES), "CUDART_VERSION");
    *toolkit = (struct toolkit){.major = version / 1000, .minor = version % 1000 / 10};
    return toolkit->major > 0;
}

static bool read_hip_version(struct arena *arena, const char *root, struct toolkit *toolkit) {
    const char *path = path_resolve(arena, root, "include/hip/hip_version.h");
    const char *header = disk_read_start(arena, path, VERSION_SEARCH_BYTES);
    *toolkit = (struct toolkit){.major = defined_number(arena, header, "HIP_VERSION_MAJOR"),
                                .minor = defined_number(arena, header, "HIP_VERSION_MINOR"),
                                .patch = defined_number(arena, header, "HIP_VERSION_PATCH")};
    return toolkit->major > 0;
}

#ifdef __aarch64__
#define CUDA_TARGETS "targets/sbsa-linux", "targets/aarch64-linux"
#else
#define CUDA_TARGETS "targets/x86_64-linux"
#endif

static const struct vendor vendors[] = {
    [LANGUAGE_CUDA] =
        {
            .compiler = "nvcc",
            .flag = "--cuda-path",
            .marker = "cuda_runtime.h",
            .read_version = read_cuda_version,
            .roots = {".", CUDA_TARGETS},
            .variables = {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDAToolkit_ROOT", "CUDA_TOOLKIT_ROOT_DIR"},
            .places = {"/usr/local/cuda", "/opt/cuda", "/usr/local/cuda-*", "/usr"},
        },
    [LANGUAGE_HIP] =
        {
            .compiler = "hipcc",
            .flag = "--rocm-path",
            .marker = "hip/hip_runtime.h",
            .read_version = read_hip_version,
            .roots = {".", "hip"},
            .variables = {"HIP_PATH", "ROCM_PATH", "ROCM_HOME", "ROCM_ROOT"},
            .places = {"/opt/rocm", "/opt/rocm-*", "/usr"},
        },
};

static void add_include_directories(struct arena *arena, struct toolkit *toolkit) {
    const char *include = path_resolve(arena, toolkit->root, "include");
    const char *cccl = path_resolve(arena, include, "cccl");
    /* Naming /usr/include would move it ahead of the C++ library's headers, which wrap it. */
    if (!equals(include, "/usr/include")) array_push(arena, &toolkit->include_directories, include);
    if (toolkit->major >= 13 && file_is_directory(cccl)) array_push(arena, &toolkit->include_directories, cccl);
}

static bool try_prefix(struct search *search, const char *prefix, const char *found_by) {
    struct arena *arena = search->flags->arena;
    if (!prefix || prefix[0] != '/') return false;
    for (const char *const *below = search->vendor->roots; *below; below++) {
        const char *root = path_resolve(arena, prefix, *below);
        struct toolkit toolkit;
        if (!search->vendor->read_version(arena, root, &toolkit)) continue;
        toolkit.root = root;
        toolkit.found_by = found_by;
        add_include_directories(arena, &toolkit);
        search->toolkit = toolkit;
        return true;
    }
    return false;
}

/* The installation that a compiler belongs to, if it stands in one of the known folders of one. */
static const char *installation_of(struct arena *arena, const char *program) {
    static const struct {
        const char *folder, *prefix;
    } layouts[] = {
        {"/lib/nvidia-cuda-toolkit", "../.."}, /* Debian */
        {"/compilers", "../cuda"},             /* NVIDIA's HPC SDK */
        {"/lib/llvm", "../.."},                /* ROCm's clang */
        {"/llvm", ".."},
    };
    const char *prefix = program_prefix(arena, program);
    for (size_t index = 0; index < COUNT_OF(layouts); index++)
        if (ends_with(prefix, layouts[index].folder)) return path_resolve(arena, prefix, layouts[index].prefix);
    return prefix;
}

static bool try_program(struct search *search, const char *name, const char *found_by) {
    struct arena *arena = search->flags->arena;
    const char *program = program_find(search->flags, name);
    if (!program) return false;
    /* A link in /usr/bin says nothing of /usr, which may hold another toolkit. */
    const char *real = disk_real_path(arena, program);
    return (real && try_prefix(search, installation_of(arena, real), found_by)) ||
           try_prefix(search, installation_of(arena, program), found_by);
}

static bool try_command(struct search *search, const char *flag_value) {
    const struct flags *flags = search->flags;
    const struct invocation *invocation = flags->invocation;
    if (try_prefix(search, flag_value, search->vendor->flag)) return true;
    /* The system's clang or g++ has no toolkit of its own, even if there is one in /usr. */
    const char *program = invocation->program;
    bool is_vendors = invocation->driver == DRIVER_NVCC || invocation->driver == DRIVER_HIPCC;
    if (program && contains(program, "/") && (is_vendors || !starts_with(program, "/usr/")) &&
        try_program(search, program, "the command's compiler"))
        return true;
    const string_list *includes = &flags->build->include_flags;
    for (size_t index = 1; index < includes->count; index += 2) {
        const char *folder = includes->items[index];
        if (ends_with(folder, "/include") &&
            file_is_regular(path_resolve(flags->arena, folder, search->vendor->marker)) &&
            try_prefix(search, path_parent(flags->arena, folder), "the command's include folders"))
            return true;
    }
    return false;
}

static bool try_variable(struct search *search, const char *name) {
    return try_prefix(search, invocation_variable(search->flags->invocation, name), name);
}

/* A command that says `nvcc`, or names a wrapper of it, runs the one on PATH, whatever CUDA_HOME says. */
static bool try_compiler_that_runs(struct search *search) {
    const struct invocation *invocation = search->flags->invocation;
    if (search->vendor != &vendors[LANGUAGE_CUDA] || !invocation->program) return false;
    bool is_wrapper = invocation->driver == DRIVER_KOKKOS_WRAPPER;
    if (is_wrapper && try_variable(search, "CUDA_ROOT")) return true;
    return (is_wrapper || equals(invocation->program, "nvcc")) && try_program(search, "nvcc", "PATH");
}

static bool try_environment(struct search *search) {
    if (try_compiler_that_runs(search)) return true;
    for (const char *const *name = search->vendor->variables; *name; name++)
        if (try_variable(search, *name)) return true;
    return try_program(search, search->vendor->compiler, "PATH") || try_variable(search, "CONDA_PREFIX");
}

static bool try_place(struct search *search, const char *place) {
    struct arena *arena = search->flags->arena;
    if (!ends_with(place, "*")) return try_prefix(search, place, "its usual place");
    const char *name = path_name(place);
    string_list prefixes = disk_list(arena, path_parent(arena, place), arena_copy(arena, name, strlen(name) - 1));
    array_each (prefix, &prefixes) {
        if (try_prefix(search, *prefix, "its usual place")) return true;
    }
    return false;
}

struct toolkit toolkit_find(const struct flags *flags, enum gpu_language language) {
    struct search search = {.flags = flags, .vendor = &vendors[language]};
    bool found = try_command(&search, language == LANGUAGE_HIP ? flags->rocm_path : flags->cuda_path) ||
                 try_environment(&search);
    for (const char *const *place = search.vendor->places; !found && *place; place++)
        found = try_place(&search, *place);
    return search.toolkit;
}

bool toolkit_owns_folder(struct arena *arena, const char *folder) {
    if (ends_with(folder, "/include/cccl")) folder = path_parent(arena, folder);
    return file_is_regular(path_resolve(arena, folder, "crt/host_defines.h")) ||
           file_is_regular(path_resolve(arena, folder, "hip/hip_version.h"));
}

int toolkit_cuda_version(const struct toolkit *toolkit) {
    return toolkit->root ? (toolkit->major * 100) + toolkit->minor : STAND_IN_CUDA_VERSION;
}
