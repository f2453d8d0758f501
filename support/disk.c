#include "support/disk.h"

#include "support/path.h"
#include "support/stamp.h"
#include "support/system.h"
#include "support/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

char *disk_real_path(struct arena *arena, const char *path) {
    char real[PATH_MAX];
    return arena_string(arena, realpath(path, real));
}

char *disk_real_or_same(struct arena *arena, const char *path) {
    char *real = disk_real_path(arena, path);
    return real ? real : arena_string(arena, path);
}

char *disk_link_target(struct arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? disk_resolve(arena, path_parent(arena, path), arena_copy(arena, target, (size_t)length)) : NULL;
}

bool disk_same_file(const char *one, const char *other) {
    struct stat first, second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool disk_first_sight(struct arena *arena, struct map *seen, const char *path) {
    uint64_t identity = stamp_take(path).identity;
    if (identity) return map_first_sight(arena, seen, &identity, sizeof identity);
    return map_first_sight(arena, seen, path, strlen(path));
}

bool disk_is_in_any(struct arena *arena, const string_list *folders, const char *path) {
    array_each (folder, folders)
        if (path_is_inside(path, *folder)) return true;
    const char *real = folders->count ? disk_real_or_same(arena, path) : path;
    array_each (folder, folders)
        if (path_is_inside(real, *folder)) return true;
    return false;
}

char *disk_resolve(struct arena *arena, const char *directory, const char *path) {
    char *plain = path_resolve(arena, directory, path);
    if (!contains(path, "..")) return plain;
    const char *joined = path[0] == '/' ? path : arena_format(arena, "%s/%s", directory, path);
    char *real = disk_same_file(joined, plain) ? NULL : disk_real_path(arena, joined);
    return real ? real : plain;
}

static int highest_version_first(const void *one, const void *other) {
    return system_compare_versions(*(const char *const *)other, *(const char *const *)one);
}

string_list disk_list(struct arena *arena, const char *directory, const char *prefix) {
    string_list paths = {0};
    DIR *folder = opendir(directory);
    if (!folder) return paths;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (entry->d_name[0] != '.' && starts_with(entry->d_name, prefix))
            array_push(arena, &paths, path_resolve(arena, directory, entry->d_name));
    closedir(folder);
    array_sort(&paths, highest_version_first);
    return paths;
}

char *disk_read_start(struct arena *arena, const char *path, size_t limit) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) return NULL;
    struct stat status;
    char *bytes = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? arena_alloc(arena, limit + 1) : NULL;
    if (bytes && read(descriptor, bytes, limit) < 0) bytes = NULL;
    close(descriptor);
    return bytes;
}
