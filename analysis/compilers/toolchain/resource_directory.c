#include "analysis/compilers/toolchain/resource_directory.h"

#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"
#include "support/system.h"

#include <stdlib.h>

static bool has_headers(struct arena *arena, const char *folder) {
    return folder && folder[0] == '/' && file_is_regular(path_resolve(arena, folder, "include/stddef.h"));
}

static bool is_libclang(const char *path) {
    return starts_with(path_name(path), "libclang.") || starts_with(path_name(path), "libclang-");
}

/* This serves a binary that runs with another installation of libclang than it was built with. */
static const char *find_beside_libclang(struct arena *arena) {
    const char *library = system_loaded_library(is_libclang);
    library = library ? disk_real_path(arena, library) : NULL;
    if (!library) return NULL;
    const char *version = path_name(XSPACED_RESOURCE_DIRECTORY);
    /* LLVM's and conda's layout, then Fedora's, then Debian's. */
    const char *parents[] = {"clang", "../lib/clang", arena_format(arena, "../llvm-%s/lib/clang", version)};
    for (size_t index = 0; index < COUNT_OF(parents); index++) {
        const char *parent = path_resolve(arena, path_parent(arena, library), parents[index]);
        const char *folder = path_resolve(arena, parent, version);
        if (has_headers(arena, folder)) return folder;
    }
    string_list others = disk_list(arena, path_resolve(arena, library, "../clang"), "");
    return others.count && has_headers(arena, others.items[0]) ? others.items[0] : NULL;
}

const char *resource_directory_find(struct arena *arena) {
    const char *chosen = getenv("XSPACED_RESOURCE_DIRECTORY");
    if (has_headers(arena, chosen)) return arena_string(arena, chosen);
    return has_headers(arena, XSPACED_RESOURCE_DIRECTORY) ? XSPACED_RESOURCE_DIRECTORY : find_beside_libclang(arena);
}
