#include "analysis/compilers/toolchain/programs.h"

#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

const char *program_find(const struct flags *flags, const char *name) {
    struct arena *arena = flags->arena;
    if (contains(name, "/")) {
        const char *path = disk_resolve(arena, flags->invocation->directory, name);
        return file_is_regular(path) ? path : NULL;
    }
    for (const char *at = invocation_variable(flags->invocation, "PATH"); at && *at; at += *at == ':') {
        const char *folder = arena_copy(arena, at, strcspn(at, ":"));
        at += strlen(folder);
        /* ccache's folder holds links to itself under every compiler's name. */
        if (folder[0] != '/' || contains(folder, "/ccache")) continue;
        const char *path = path_resolve(arena, folder, name);
        if (file_is_regular(path)) return path;
    }
    return NULL;
}

const char *program_prefix(struct arena *arena, const char *program) {
    return path_parent(arena, path_parent(arena, program));
}
