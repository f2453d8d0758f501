#include "analysis/ir/place_index.h"

void place_index_add(struct arena *arena, struct place_index *index, struct place place, const void *item) {
    if (place.file && place.begin < place.end)
        array_push(arena, &index->entries, (struct indexed_place){place, .item = item});
}

static int compare_starts(struct place one, struct place other) {
    return one.file != other.file ? compare_numbers(one.file, other.file) : compare_numbers(one.begin, other.begin);
}

static int compare_entries(const void *one, const void *other) {
    return compare_starts(((const struct indexed_place *)one)->place, ((const struct indexed_place *)other)->place);
}

/* Returns the nearest of the first `count` entries that is in the file and ends past the offset, or NULL. */
static const struct indexed_place *last_ending_past(const struct place_index *index, size_t count, fact_key file,
                                                    uint32_t offset) {
    const struct indexed_place *entry = count ? &index->entries.items[count - 1] : NULL;
    if (entry && entry->place.file != file) return NULL;
    while (entry && entry->place.end <= offset) entry = entry->outer;
    return entry;
}

void place_index_sort(struct place_index *index) {
    array_sort(&index->entries, compare_entries);
    for (size_t position = 0; position < index->entries.count; position++) {
        struct indexed_place *entry = &index->entries.items[position];
        entry->outer = last_ending_past(index, position, entry->place.file, entry->place.end);
    }
}

static size_t count_starting_before(const struct place_index *index, struct place limit) {
    size_t low = 0, high = index->entries.count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (compare_starts(index->entries.items[middle].place, limit) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct indexed_place *place_index_find(const struct place_index *index, struct place place,
                                             const struct indexed_place *after) {
    if (place.begin >= place.end) return NULL;
    size_t count = after ? (size_t)(after - index->entries.items)
                         : count_starting_before(index, (struct place){place.file, .begin = place.end});
    return last_ending_past(index, count, place.file, place.begin);
}
