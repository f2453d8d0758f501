/* What is believed of flags from build scripts, from the settings of other tools, and from a C++ command. */
#include "analysis/compilers/toolchain/flags.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/file.h"
#include "support/path.h"

/* Settings for other tools define `__device__` and `__CUDACC__`, to make a C++ parser pass for nvcc. */
static bool is_compilers_macro(const char *flag) {
    const char *name = flag + strlen("-D");
    return starts_with(name, "__") && !word_starts_with_any(name, "__CUDA_NO_ __HIP_NO_ __STDC_");
}

/* Other tools' settings also list some compiler's own headers, which do not mix with those of the one in use. */
static bool is_compilers_folder(const char *folder) {
    return contains(folder, "/include/c++/") || contains(folder, "/lib/clang/") || contains(folder, "/lib/gcc/") ||
           equals(folder, "/usr/include") || (starts_with(folder, "/usr/include/") && ends_with(folder, "-linux-gnu"));
}

static void take_preprocessor_flags(struct flags *flags, const struct flags *read, bool is_own) {
    struct arena *arena = flags->arena;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        array_each (macro, &read->macros[pass])
            if (is_own || !is_compilers_macro(*macro)) array_push(arena, &flags->macros[pass], *macro);
    const string_list *folders = &read->build->include_flags;
    for (size_t index = 1; index < folders->count; index += 2) {
        if (is_compilers_folder(folders->items[index])) continue;
        array_push(arena, &flags->build->include_flags, folders->items[index - 1]);
        array_push(arena, &flags->build->include_flags, folders->items[index]);
    }
    array_each (path, &read->build->forced_includes)
        if (**path == '/' && file_is_regular(*path) && !starts_with(path_name(*path), "__") &&
            !starts_with(path_name(*path), "cmake_pch"))
            array_push(arena, &flags->build->forced_includes, *path);
    if (read->cuda_path) flags->cuda_path = read->cuda_path;
    if (read->rocm_path) flags->rocm_path = read->rocm_path;
}

void flags_read_stated(struct flags *flags, const struct stated_flags *stated) {
    struct arena *arena = flags->arena;
    /* The flags are read as if given to a wrapper, since that takes the spellings of both nvcc and GCC. */
    struct invocation invocation = {.driver = DRIVER_KOKKOS_WRAPPER,
                                    .program = "",
                                    .directory = stated->directory,
                                    .response_files = {.arena = arena, .directory = stated->directory}};
    struct build discarded = {.dialect = flags->build->dialect, .language = flags->build->language};
    struct flags read = {.arena = arena, .invocation = &invocation, .build = &discarded};
    string_list words = {0}, architectures = {0};
    string_list_add_copies(arena, &words, &stated->words);
    flags_read_nvcc(&read, &words);

    take_preprocessor_flags(flags, &read, stated->is_own);
    if (stated->is_own) {
        flags->build->is_scripted = true;
        flags->build->per_thread_stream = discarded.per_thread_stream;
        flags->build->scripts_relocate_device_code =
            discarded.relocatable_device_code || string_list_has(&words, "-fgpu-rdc");
    }
    array_each (number, &discarded.suppressed) array_push(arena, &flags->build->suppressed, *number);
    flags->build->warnings_are_off |= stated->is_own && discarded.warnings_are_off;
    if (read.standard) flags->stated_standard = read.standard;
    array_each (name, &read.architectures)
        if (architecture_is_for(*name, flags->build->language)) array_push(arena, &architectures, *name);
    if (architectures.count) flags->stated_architectures = architectures;
}
