#include "support/stamp.h"

#include "support/hash.h"

#include <sys/stat.h>

/* File times advance with the kernel's tick, and on some file systems only every second or two. */
enum { SECOND = 1000000000, FINE_TICK = SECOND / 50, COARSE_TICK = 2 * SECOND };

/* The result is unsigned, since a file's time can be anything and must not overflow. */
static uint64_t nanoseconds(struct timespec time) { return ((uint64_t)time.tv_sec * SECOND) + (uint64_t)time.tv_nsec; }

struct stamp stamp_take(const char *path) {
    struct stat status;
    struct timespec now;
    if (stat(path, &status) != 0) return (struct stamp){0};
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t changed = nanoseconds(status.st_ctim), modified = nanoseconds(status.st_mtim);
    return (struct stamp){
        .identity = hash_number(hash_number(0, status.st_dev), status.st_ino),
        .version = hash_number(hash_number(changed, modified), (uint64_t)status.st_size),
        .modified = (int64_t)modified,
        .changed = (int64_t)changed,
        .is_regular = S_ISREG(status.st_mode),
        .is_recent = nanoseconds(now) - changed < (status.st_ctim.tv_nsec ? FINE_TICK : COARSE_TICK),
    };
}

struct timespec stamp_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now;
}

bool stamp_holds(struct stamp earlier, struct stamp now) {
    return !earlier.is_recent && earlier.identity == now.identity && earlier.version == now.version;
}

uint64_t stamp_fingerprint(struct stamp stamp) {
    return stamp.identity ? hash_number(stamp.identity, stamp.version) | 1 : 0;
}

bool stamp_changed_since(struct stamp stamp, struct timespec time) {
    return stamp.changed >= (int64_t)nanoseconds(time);
}

bool stamp_changed_lately(struct stamp stamp, struct timespec since) {
    return stamp_changed_since(stamp, since) &&
           !stamp_changed_since(stamp, (struct timespec){.tv_sec = time(NULL) + 2});
}
