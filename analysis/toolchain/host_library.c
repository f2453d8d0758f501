#include "analysis/toolchain/host_library.h"

#include "analysis/toolchain/programs.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <ctype.h>
#include <stdlib.h>

/* How the folders of this machine's own compilers begin, as opposed to cross compilers'. */
#ifdef __aarch64__
#define NATIVE_TRIPLE "aarch64-"
#elif defined(__powerpc64__)
#define NATIVE_TRIPLE "p"
#else
#define NATIVE_TRIPLE "x86_64-"
#endif

static int leading_number(const char *text) {
    long number = isdigit((unsigned char)*text) ? strtol(text, NULL, 10) : 0;
    return number < 1000 ? (int)number : 0;
}

/* `install` is PREFIX/lib/gcc/TRIPLE/VERSION. Systems often have a newer one for C alone, which clang would pick. */
static bool is_usable(struct arena *arena, const char *install) {
    const char *version = path_name(install), *triple = path_name(path_parent(arena, install));
    if (!leading_number(version) || !file_is_regular(path_resolve(arena, install, "crtbegin.o"))) return false;
    return file_is_regular(arena_format(arena, "%s/../../../../include/c++/%s/vector", install, version)) ||
           file_is_regular(arena_format(arena, "%s/include/c++/vector", install)) ||
           file_is_regular(arena_format(arena, "%s/../../../../%s/include/c++/%s/vector", install, triple, version)) ||
           file_is_regular(arena_format(arena, "%s/include/g++-v%d/vector", install, leading_number(version)));
}

/* The installation of that major version under a prefix, or the newest if `major` is 0. */
static const char *find_under(struct arena *arena, const char *prefix, int major) {
    static const char *const folders[] = {"lib/gcc", "lib64/gcc"};
    for (size_t index = 0; prefix && index < COUNT_OF(folders); index++) {
        string_list triples = disk_list(arena, path_resolve(arena, prefix, folders[index]), NATIVE_TRIPLE);
        array_each (triple, &triples) {
            if (!contains(path_name(*triple), "linux")) continue;
            string_list installs = disk_list(arena, *triple, "");
            array_each (install, &installs) {
                if ((!major || leading_number(path_name(*install)) == major) && is_usable(arena, *install))
                    return *install;
            }
        }
    }
    return NULL;
}

/* Links lead from `g++` to a name with a version, such as x86_64-linux-gnu-g++-12. */
static const char *find_for_compiler(const struct flags *flags, const char *name) {
    struct arena *arena = flags->arena;
    const char *program = name ? program_find(flags, name) : NULL;
    const char *real = program ? disk_real_path(arena, program) : NULL;
    if (!real) return NULL;
    const char *dash = contains(path_name(real), "clang") ? NULL : strrchr(path_name(real), '-');
    return find_under(arena, program_prefix(arena, real), dash ? leading_number(dash + 1) : 0);
}

static const char *find_for_nvcc(const struct flags *flags) {
    struct arena *arena = flags->arena;
    const char *name =
        flags->host_compiler ? flags->host_compiler : invocation_variable(flags->invocation, "NVCC_CCBIN");
    const char *folder = name ? disk_resolve(arena, flags->invocation->directory, name) : NULL;
    if (folder && file_is_directory(folder)) name = path_resolve(arena, folder, "g++");
    const char *install = find_for_compiler(flags, name);
    /* A conda environment keeps its GCC beside `targets`, and an editor is often started outside of it. */
    const char *root = flags->build->toolkit.root;
    if (!install && root && contains(root, "/targets/"))
        install = find_under(arena, path_resolve(arena, root, "../.."), 0);
    return install ? install : find_for_compiler(flags, "g++");
}

static const char *find_install(const struct flags *flags) {
    struct arena *arena = flags->arena;
    if (flags->gcc_install_directory && is_usable(arena, flags->gcc_install_directory))
        return flags->gcc_install_directory;
    const char *install = find_under(arena, flags->gcc_toolchain, 0);
    if (!install && flags->sysroot) install = find_under(arena, path_resolve(arena, flags->sysroot, "usr"), 0);
    if (install) return install;
    install = flags->build->dialect == DIALECT_NVCC ? find_for_nvcc(flags)
                                                    : find_for_compiler(flags, flags->invocation->program);
    return install ? install : find_under(arena, "/usr", 0);
}

static bool is_sysroot(struct arena *arena, const char *folder) {
    return folder && file_is_regular(path_resolve(arena, folder, "usr/include/stdlib.h"));
}

struct host_library host_library_find(const struct flags *flags) {
    struct arena *arena = flags->arena;
    struct host_library library = {.gcc_install_directory = find_install(flags)};
    const char *install = library.gcc_install_directory, *root = flags->build->toolkit.root;
    if (!install) return library;
    const char *triple = path_name(path_parent(arena, install));
    const char *condas = path_resolve(arena, install, arena_format(arena, "../../../../%s/sysroot", triple));
    if (is_sysroot(arena, flags->sysroot)) library.sysroot = flags->sysroot;
    if (!library.sysroot && is_sysroot(arena, condas)) library.sysroot = condas;
    /* A sysroot would hide a toolkit in /usr/include. */
    if (root && equals(root, "/usr")) library.sysroot = NULL;
    return library;
}

int host_library_version(const struct host_library *library) {
    return library->gcc_install_directory ? leading_number(path_name(library->gcc_install_directory)) : 0;
}
