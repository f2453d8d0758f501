#include "support/path.h"

#include <string.h>

char *path_resolve(struct arena *arena, const char *directory, const char *path) {
    char *joined = arena_format(arena, "%s/%s", path[0] == '/' ? "" : directory, path);
    size_t length = 0;
    for (const char *part = joined; *part;) {
        part += strspn(part, "/");
        size_t size = strcspn(part, "/");
        if (size == 2 && part[0] == '.' && part[1] == '.') {
            while (length > 0 && joined[--length] != '/') continue;
        } else if (size > 1 || (size == 1 && part[0] != '.')) {
            memmove(joined + length + 1, part, size);
            joined[length] = '/';
            length += size + 1;
        }
        part += size;
    }
    if (length == 0) joined[length++] = '/';
    joined[length] = '\0';
    return joined;
}

char *path_parent(struct arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash && slash != path ? arena_copy(arena, path, (size_t)(slash - path)) : arena_string(arena, "/");
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

bool path_is_inside(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (length == 1 || path[length] == '/' || !path[length]);
}
