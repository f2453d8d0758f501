#include "analysis/compilers/toolchain/host_library.h"

#include "analysis/compilers/toolchain/programs.h"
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

/* Finds the GCC installation of that major version under a prefix, or the newest if `major` is 0. */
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

/* Returns NULL unless the command or the environment names a host compiler. */
static const char *nvcc_host_compiler(const struct flags *flags) {
    const char *name =
        flags->host_compiler ? flags->host_compiler : invocation_variable(flags->invocation, "NVCC_CCBIN");
    const char *folder = name ? disk_resolve(flags->arena, flags->invocation->directory, name) : NULL;
    return folder && file_is_directory(folder) ? path_resolve(flags->arena, folder, "g++") : name;
}

static bool is_clang(const struct flags *flags, const char *name) {
    const char *program = name ? program_find(flags, name) : NULL;
    const char *real = program ? disk_real_path(flags->arena, program) : NULL;
    return name && contains(path_name(real ? real : name), "clang");
}

static const char *find_for_nvcc(const struct flags *flags) {
    struct arena *arena = flags->arena;
    const char *install = find_for_compiler(flags, nvcc_host_compiler(flags));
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
    if (!install) install = find_under(arena, "/usr", 0);
    return install ? install : find_for_compiler(flags, "g++");
}

static bool is_sysroot(struct arena *arena, const char *folder) {
    return folder && file_is_regular(path_resolve(arena, folder, "usr/include/stdlib.h"));
}

/* A folder's name may hold only the major version. GCC signs each object file with all of it, as in
 * `GCC: (Debian 12.2.0-14) 12.2.0`. */
static struct gcc_version version_of(struct arena *arena, const char *install) {
    enum { LARGEST_OBJECT = 1 << 20 };
    struct text object = {"", 0};
    file_read(arena, path_resolve(arena, install, "crtbegin.o"), LARGEST_OBJECT, &object);
    const char *signature = memmem(object.bytes, object.length, "GCC: (", strlen("GCC: ("));
    const char *after_vendor = signature ? strstr(signature, ") ") : NULL;
    const char *major = after_vendor && leading_number(after_vendor + 2) ? after_vendor + 2 : path_name(install);
    const char *minor = strchr(major, '.'), *patch = minor ? strchr(minor + 1, '.') : NULL;
    return (struct gcc_version){leading_number(major), minor ? leading_number(minor + 1) : 1,
                                patch ? leading_number(patch + 1) : 0};
}

struct host_library host_library_find(const struct flags *flags) {
    struct arena *arena = flags->arena;
    struct host_library library = {.gcc_install_directory = find_install(flags)};
    const char *install = library.gcc_install_directory, *root = flags->build->toolkit.root;
    library.is_used_by_clang = is_clang(flags, nvcc_host_compiler(flags));
    if (!install) return library;
    library.version = version_of(arena, install);
    const char *triple = path_name(path_parent(arena, install));
    const char *condas = path_resolve(arena, install, arena_format(arena, "../../../../%s/sysroot", triple));
    if (is_sysroot(arena, flags->sysroot)) library.sysroot = flags->sysroot;
    /* An nvcc that is told of no compiler may well run the system's, which finds what is installed in /usr/include. */
    bool is_guess = flags->build->dialect == DIALECT_NVCC && !nvcc_host_compiler(flags) && is_sysroot(arena, "/");
    if (!library.sysroot && !is_guess && is_sysroot(arena, condas)) library.sysroot = condas;
    /* A sysroot would hide a toolkit in /usr/include. */
    if (root && equals(root, "/usr")) library.sysroot = NULL;
    return library;
}

const char *host_library_remedy(struct arena *arena) {
    static const struct {
        const char *manager, *command;
    } installers[] = {
        {"/usr/bin/apt-get", "apt install g++"},
        {"/usr/bin/dnf", "dnf install gcc-c++"},
        {"/usr/bin/microdnf", "microdnf install gcc-c++"},
        {"/usr/bin/zypper", "zypper install gcc-c++"},
        {"/usr/bin/pacman", "pacman -S gcc"},
    };
    const char *as_root = "install your system's g++";
    for (size_t index = COUNT_OF(installers); index-- > 0;)
        if (file_is_regular(installers[index].manager))
            as_root = arena_format(arena, "run `sudo %s`", installers[index].command);
    return arena_format(arena, "%s, or without root put a g++ on PATH, such as conda-forge's gxx", as_root);
}
