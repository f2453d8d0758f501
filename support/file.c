#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_open_file(struct arena *arena, int descriptor, size_t limit, struct text *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    size_t size = (size_t)status.st_size;
    if (size > limit) return EFBIG;
    char *bytes = arena_alloc(arena, size + 1);
    size_t length = 0;
    while (length < size) {
        ssize_t count = read(descriptor, bytes + length, size - length);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) length += (size_t)count;
    }
    *contents = (struct text){bytes, length};
    return 0;
}

int file_read(struct arena *arena, const char *path, size_t limit, struct text *contents) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    int error = read_open_file(arena, descriptor, limit, contents);
    close(descriptor);
    return error;
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
