/* Telling that a file or folder has changed, without reading it. */
#ifndef XSPACED_SUPPORT_STAMP_H
#define XSPACED_SUPPORT_STAMP_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* The stamp of a missing file is all zero. Take the stamp before reading the file. */
struct stamp {
    uint64_t identity; /* the same through every link to the file */
    uint64_t version;
    int64_t modified, changed; /* the mtime and the ctime, in nanoseconds */
    bool is_regular;
    bool is_recent; /* another write might yet leave the file's times as they are */
};

struct stamp stamp_take(const char *path);
/* Returns the time by the clock that stamps files. */
struct timespec stamp_clock(void);
/* Returns one number that changes whenever the file does. It is 0 only for a missing file. */
uint64_t stamp_fingerprint(struct stamp stamp);
bool stamp_changed_since(struct stamp stamp, struct timespec time);
/* This is like `stamp_changed_since`, but ignores a time in the future, which comes from another machine's clock. */
bool stamp_changed_lately(struct stamp stamp, struct timespec since);
/* Whether what was read after `earlier` is certain to be what the file holds at `now`. */
bool stamp_holds(struct stamp earlier, struct stamp now);

#endif
