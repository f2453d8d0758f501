/* What `torch.utils.cpp_extension` would add to a command, found without running Python. */
#include "server/project/stated/statements.h"

#include "analysis/compilers/toolchain/python.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/file.h"
#include "support/path.h"

struct installation {
    const char *prefix;   /* of its Python environment */
    const char *include;  /* torch's headers; NULL if it has none */
    const char *packages; /* NULL if torch came as a C++ library */
};

static bool has_file(struct arena *arena, const char *folder, const char *name) {
    return file_is_regular(path_resolve(arena, folder, name));
}

static bool has_torch(struct arena *arena, const char *include) {
    return has_file(arena, include, "torch/extension.h") || has_file(arena, include, "ATen/ATen.h");
}

static struct installation installation_in(struct arena *arena, const char *prefix) {
    string_list folders = python_package_folders(arena, prefix);
    array_each (packages, &folders) {
        const char *include = path_resolve(arena, *packages, "torch/include");
        if (has_torch(arena, include)) return (struct installation){prefix, include, *packages};
    }
    const char *include = path_resolve(arena, prefix, "include");
    return (struct installation){prefix, has_torch(arena, include) ? include : NULL, NULL};
}

static void add_folder(struct arena *arena, string_list *words, const char *folder) {
    if (folder && file_is_directory(folder)) array_push(arena, words, arena_format(arena, "-isystem%s", folder));
}

static void add_headers(struct statements *statements, struct installation torch, string_list *words) {
    struct arena *arena = statements->arena;
    add_folder(arena, words, torch.include);
    add_folder(arena, words, path_resolve(arena, torch.include, "torch/csrc/api/include"));
    add_folder(arena, words, python_headers(arena, torch.prefix));
    /* A wheel brings the libraries that its headers need, and conda installs them beside it. */
    if (torch.packages && !has_file(arena, torch.include, "pybind11/pybind11.h"))
        add_folder(arena, words, path_resolve(arena, torch.packages, "pybind11/include"));
    if (torch.packages && file_is_directory(path_resolve(arena, torch.prefix, "conda-meta")))
        add_folder(arena, words, path_resolve(arena, torch.prefix, "include"));
    /* Only a build for CUDA has this header, and torch's others can do without it. */
    if (!has_file(arena, torch.include, "c10/cuda/impl/cuda_cmake_macros.h"))
        array_push(arena, words, "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");
}

static void add_macros(const struct statements *statements, enum gpu_language language, string_list *words) {
    struct arena *arena = statements->arena;
    const char *name = statements->torch_extension;
    array_push(arena, words, "-DTORCH_API_INCLUDE_EXTENSION_H");
    array_push(arena, words, arena_format(arena, "-DTORCH_EXTENSION_NAME=%s", name ? name : "extension"));
    if (language == LANGUAGE_HIP) words_split_string(arena, "-DUSE_ROCM=1 -DHIPBLAS_V2", words);
    /* A script that has not been read may take these back. */
    if (!name || statements->replaces_torch_flags) return;
    words_split_string(arena,
                       language == LANGUAGE_HIP ? "-D__HIP_NO_HALF_OPERATORS__=1 -D__HIP_NO_HALF_CONVERSIONS__=1"
                                                : "-D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ "
                                                  "-D__CUDA_NO_BFLOAT16_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__",
                       words);
}

void add_pytorch_flags(struct statements *statements, const string_list *folders, enum gpu_language language) {
    struct arena *arena = statements->arena;
    struct installation torch = {0};
    string_list prefixes = python_prefixes(arena, folders);
    for (size_t index = 0; !torch.include && index < prefixes.count; index++)
        torch = installation_in(arena, prefixes.items[index]);
    struct stated_flags flags = {.source = "PyTorch", .directory = statements->root};
    if (torch.include) add_headers(statements, torch, &flags.words);
    statements->lacks_torch = !torch.include;
    add_macros(statements, language, &flags.words);
    array_push(arena, &statements->flags, flags);
    memmove(statements->flags.items + 1, statements->flags.items, (statements->flags.count - 1) * sizeof flags);
    statements->flags.items[0] = flags;
}
