/* What `torch.utils.cpp_extension` would add to a command, found without running Python. */
#include "server/project/stated/statements.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <stdlib.h>

struct installation {
    const char *prefix;   /* of its Python environment */
    const char *include;  /* torch's headers; NULL if it has none */
    const char *packages; /* NULL if torch came as a C++ library */
};

static void add_prefix(struct arena *arena, string_list *prefixes, const char *folder, const char *name) {
    if (folder && *folder == '/') array_push(arena, prefixes, path_resolve(arena, folder, name));
}

/* The active environment, those inside the project, those of the Pythons on PATH, and the user's. */
static string_list likely_prefixes(struct arena *arena, const string_list *folders) {
    static const char *const local_names[] = {".venv",   "venv", ".env", "env", ".conda", ".pixi/envs/default",
                                              "libtorch"};
    string_list prefixes = {0};
    add_prefix(arena, &prefixes, getenv("VIRTUAL_ENV"), ".");
    for (size_t depth = folders->count; depth-- > 0;)
        for (size_t index = 0; index < COUNT_OF(local_names); index++)
            add_prefix(arena, &prefixes, folders->items[depth], local_names[index]);
    /* After the project's own, since conda's base environment is active in every shell. */
    add_prefix(arena, &prefixes, getenv("CONDA_PREFIX"), ".");
    for (const char *path = getenv("PATH"); path && *(path += strspn(path, ":")); path += strcspn(path, ":")) {
        const char *folder = arena_copy(arena, path, strcspn(path, ":"));
        if (file_is_regular(arena_format(arena, "%s/python3", folder))) add_prefix(arena, &prefixes, folder, "..");
    }
    add_prefix(arena, &prefixes, getenv("HOME"), ".local");
    add_prefix(arena, &prefixes, "/usr/local", ".");
    return prefixes;
}

static bool has_file(struct arena *arena, const char *folder, const char *name) {
    return file_is_regular(path_resolve(arena, folder, name));
}

static bool has_torch(struct arena *arena, const char *include) {
    return has_file(arena, include, "torch/extension.h") || has_file(arena, include, "ATen/ATen.h");
}

static struct installation installation_in(struct arena *arena, const char *prefix) {
    static const char *const package_folders[] = {"site-packages", "dist-packages"};
    string_list pythons = disk_list(arena, path_resolve(arena, prefix, "lib"), "python3");
    array_each (python, &pythons)
        for (size_t index = 0; index < COUNT_OF(package_folders); index++) {
            const char *packages = path_resolve(arena, *python, package_folders[index]);
            const char *include = path_resolve(arena, packages, "torch/include");
            if (has_torch(arena, include)) return (struct installation){prefix, include, packages};
        }
    const char *include = path_resolve(arena, prefix, "include");
    return (struct installation){prefix, has_torch(arena, include) ? include : NULL, NULL};
}

/* A virtual environment names the folder of the Python that it was made from. */
static const char *base_prefix(struct statements *statements, const char *prefix) {
    struct text text;
    if (!statements_read(statements, path_resolve(statements->arena, prefix, "pyvenv.cfg"), &text)) return NULL;
    for (const char *line = text.bytes; *(line += strspn(line, " \r\n")); line += strcspn(line, "\r\n")) {
        if (!starts_with(line, "home")) continue;
        const char *value = line + strlen("home") + strspn(line + strlen("home"), " =");
        if (*value == '/')
            return path_parent(statements->arena, arena_copy(statements->arena, value, strcspn(value, "\r\n")));
    }
    return NULL;
}

/* Those of the environment's version, or else any: they differ in nothing that a rule sees. */
static const char *python_headers(struct statements *statements, struct installation torch) {
    struct arena *arena = statements->arena;
    const char *const prefixes[] = {torch.prefix, base_prefix(statements, torch.prefix), "/usr/local", "/usr"};
    const char *const versions[] = {torch.packages ? path_name(path_parent(arena, torch.packages)) : "python3",
                                    "python3"};
    for (size_t version = 0; version < COUNT_OF(versions); version++)
        for (size_t index = 0; index < COUNT_OF(prefixes); index++) {
            if (!prefixes[index]) continue;
            string_list folders = disk_list(arena, path_resolve(arena, prefixes[index], "include"), versions[version]);
            array_each (folder, &folders)
                if (has_file(arena, *folder, "Python.h")) return *folder;
        }
    return NULL;
}

static void add_folder(struct arena *arena, string_list *words, const char *folder) {
    if (folder && file_is_directory(folder)) array_push(arena, words, arena_format(arena, "-isystem%s", folder));
}

static void add_headers(struct statements *statements, struct installation torch, string_list *words) {
    struct arena *arena = statements->arena;
    add_folder(arena, words, torch.include);
    add_folder(arena, words, path_resolve(arena, torch.include, "torch/csrc/api/include"));
    add_folder(arena, words, python_headers(statements, torch));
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
    if (!name) return;
    words_split_string(arena,
                       language == LANGUAGE_HIP ? "-D__HIP_NO_HALF_OPERATORS__=1 -D__HIP_NO_HALF_CONVERSIONS__=1"
                                                : "-D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ "
                                                  "-D__CUDA_NO_BFLOAT16_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__",
                       words);
}

void add_pytorch_flags(struct statements *statements, const string_list *folders, enum gpu_language language) {
    struct arena *arena = statements->arena;
    struct installation torch = {0};
    string_list prefixes = likely_prefixes(arena, folders);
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
