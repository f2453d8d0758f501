/* Telling that a file or folder has changed, without reading it. */
#ifndef XSPACED_SUPPORT_STAMP_H
#define XSPACED_SUPPORT_STAMP_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* Zeroed for what does not exist. Take it before reading. */
struct stamp {
    uint64_t identity; /* the same through every link to the file */
    uint64_t version;
    int64_t modified, changed; /* in nanoseconds: its contents, and anything about it */
    bool is_regular;
    bool is_recent; /* so recent that another write might leave the file's times as they are */
};

struct stamp stamp_take(const char *path);
/* One number that differs whenever the file does; 0 only for what does not exist. */
uint64_t stamp_fingerprint(struct stamp stamp);
bool stamp_changed_since(struct stamp stamp, struct timespec time);
/* The same, but a time far ahead is taken for another machine's clock. */
bool stamp_changed_lately(struct stamp stamp, struct timespec since);
/* Whether what was read after `earlier` is certain to be what the file holds at `now`. */
bool stamp_holds(struct stamp earlier, struct stamp now);

#endif
