#include "protocol/history.h"

#include "support/map.h"

enum { SHORTEST_ANCHOR = 8, LARGEST_MATCHED_TEXT = 1024 * 1024 };

/* One change that is being recorded, and what is left of its two texts. */
struct difference {
    uint64_t time;
    size_t begin;
    struct text before, after;
};

static void skip(struct text *text, size_t length) {
    *text = (struct text){text->bytes + length, text->length - length};
}

static void trim_common_ends(struct difference *difference) {
    struct text *before = &difference->before, *after = &difference->after;
    size_t shorter = before->length < after->length ? before->length : after->length, head = 0, tail = 0;
    while (head < shorter && before->bytes[head] == after->bytes[head]) head++;
    while (tail < shorter - head && before->bytes[before->length - 1 - tail] == after->bytes[after->length - 1 - tail])
        tail++;
    *before = (struct text){before->bytes + head, before->length - head - tail};
    *after = (struct text){after->bytes + head, after->length - head - tail};
    difference->begin += head;
}

static void record_whole(struct history *history, struct difference difference) {
    trim_common_ends(&difference);
    struct change change = {difference.time, difference.begin, difference.before.length, difference.after.length};
    if (change.removed || change.inserted) array_push(&history->arena, &history->changes, change);
}

static struct text first_line(struct text text) {
    const char *feed = memchr(text.bytes, '\n', text.length);
    return (struct text){text.bytes, feed ? (size_t)(feed - text.bytes) + 1 : text.length};
}

static const char repeated[] = "";

/* Maps each line to where it starts, or to `repeated`. */
static struct map index_lines(struct arena *arena, struct text text) {
    struct map lines = {0};
    while (text.length > 0) {
        struct text line = first_line(text);
        if (line.length >= SHORTEST_ANCHOR) {
            void **slot = map_slot(arena, &lines, line.bytes, line.length);
            *slot = (void *)(*slot ? repeated : line.bytes);
        }
        skip(&text, line.length);
    }
    return lines;
}

/* Splits the difference at each line that is unique in the old text. Returns the part after the last such line. */
static struct difference record_up_to_anchors(struct history *history, struct difference rest) {
    struct arena arena = {0};
    struct map old_lines = index_lines(&arena, rest.before);
    for (struct text unread = rest.after; unread.length > 0;) {
        struct text line = first_line(unread);
        skip(&unread, line.length);
        const char *anchor = map_get(&old_lines, line.bytes, line.length);
        if (!anchor || anchor == repeated || anchor < rest.before.bytes) continue;
        struct difference gap = rest;
        gap.before.length = (size_t)(anchor - rest.before.bytes);
        gap.after.length = (size_t)(line.bytes - rest.after.bytes);
        record_whole(history, gap);
        skip(&rest.before, gap.before.length + line.length);
        rest.after = unread;
        rest.begin += gap.after.length + line.length;
    }
    arena_release(&arena);
    return rest;
}

void history_record(struct history *history, uint64_t time, size_t begin, struct text before, struct text after) {
    struct difference difference = {time, begin, before, after};
    trim_common_ends(&difference);
    if (difference.after.length >= SHORTEST_ANCHOR && difference.before.length <= LARGEST_MATCHED_TEXT)
        difference = record_up_to_anchors(history, difference);
    record_whole(history, difference);
}

static bool carry_over(struct extent *extent, size_t begin, size_t removed, size_t inserted) {
    if (extent->begin >= begin + removed) {
        *extent = (struct extent){extent->begin - removed + inserted, extent->end - removed + inserted};
        return true;
    }
    return extent->begin < begin && extent->end <= begin;
}

bool history_carry(const struct history *history, uint64_t from, uint64_t to, struct extent *extent) {
    array_each (change, &history->changes) {
        if (change->time <= from || change->time > to) continue;
        if (!carry_over(extent, change->begin, change->removed, change->inserted)) return false;
    }
    for (size_t index = history->changes.count; index-- > 0;) {
        const struct change *change = &history->changes.items[index];
        if (change->time <= to || change->time > from) continue;
        if (!carry_over(extent, change->begin, change->inserted, change->removed)) return false;
    }
    return true;
}

void history_forget(struct history *history, uint64_t time) {
    struct history kept = {0};
    array_each (change, &history->changes)
        if (change->time > time) array_push(&kept.arena, &kept.changes, *change);
    history_release(history);
    *history = kept;
}

void history_release(struct history *history) {
    arena_release(&history->arena);
    *history = (struct history){0};
}
