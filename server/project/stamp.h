/* Telling that a file or folder has changed, without reading it. */
#ifndef XSPACED_SERVER_PROJECT_STAMP_H
#define XSPACED_SERVER_PROJECT_STAMP_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed for what does not exist. Take it before reading. */
struct stamp {
    uint64_t identity; /* the same through every link to the file */
    uint64_t version;
    int64_t modified; /* in nanoseconds */
    bool is_regular;
    bool is_recent; /* so recent that another write might leave the file's times as they are */
};

struct stamp stamp_take(const char *path);
/* Whether what was read after `earlier` is certain to be what the file holds at `now`. */
bool stamp_holds(struct stamp earlier, struct stamp now);

#endif
