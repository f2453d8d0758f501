#include "support/path.h"

#include "support/text.h"

#include <string.h>

char *path_resolve(struct arena *arena, const char *directory, const char *path) {
    if (path[0] == '/') directory = "";
    char *joined = arena_alloc(arena, strlen(directory) + strlen(path) + sizeof "/");
    stpcpy(stpcpy(stpcpy(joined, directory), "/"), path);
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

static unsigned long count_slashes(const char *text) {
    unsigned long count = 0;
    for (; *text; text++) count += *text == '/';
    return count;
}

static bool have_same_stem(const char *path, const char *other) {
    size_t length = (size_t)(path_extension(path) - path_name(path));
    return (size_t)(path_extension(other) - path_name(other)) == length &&
           memcmp(path_name(path), path_name(other), length) == 0;
}

unsigned long path_distance(const char *path, const char *other) {
    enum { DEPTH_WEIGHT = 4096 };
    size_t common = 0;
    while (path[common] && path[common] == other[common]) common++;
    unsigned long rank = (count_slashes(path + common) * 2) + !have_same_stem(path, other);
    return (rank * DEPTH_WEIGHT) + count_slashes(other + common);
}

bool path_ends_in(const char *path, const char *name) {
    return ends_with(path, name) && strlen(path) > strlen(name) && path[strlen(path) - strlen(name) - 1] == '/';
}

char *path_relative(struct arena *arena, const char *folder, const char *path) {
    const char *ups = "";
    for (; !path_is_inside(path, folder) && !equals(folder, "/"); folder = path_parent(arena, folder))
        ups = arena_format(arena, "%s../", ups);
    const char *rest = path + (path_is_inside(path, folder) ? strlen(folder) : 0);
    rest += *rest == '/';
    return arena_format(arena, "%s%s", ups, *ups || *rest ? rest : ".");
}
