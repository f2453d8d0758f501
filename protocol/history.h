/* The recent changes to a text, through which a range is carried from one version to another. */
#ifndef XSPACED_PROTOCOL_HISTORY_H
#define XSPACED_PROTOCOL_HISTORY_H

#include "support/array.h"
#include "support/text.h"

#include <stdint.h>

struct extent {
    size_t begin, end;
};

struct change {
    uint64_t time; /* the text at a time has all the changes up to and including that time */
    size_t begin, removed, inserted;
};

/* A zeroed history is empty. */
struct history {
    struct arena arena;
    ARRAY(struct change) changes;
};

/* Records that `before`, at offset `begin`, became `after`. Whole lines that the two share count as unchanged, so
 * that a client which always sends the full text loses nothing. Times must not decrease. */
void history_record(struct history *history, uint64_t time, size_t begin, struct text before, struct text after);

/* Moves an extent from the text at one time to the text at another, later or earlier. False if the text inside it has
 * changed. An empty extent stays with the byte that follows it. */
bool history_carry(const struct history *history, uint64_t from, uint64_t to, struct extent *extent);

/* After this, nothing can be carried from or to an earlier time. */
void history_forget(struct history *history, uint64_t time);
void history_release(struct history *history);

#endif
