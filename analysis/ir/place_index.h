/* Finds the items that overlap a place, without looking at the others. Add all the items, sort once, and then search.
 * A zeroed index is empty. The items are borrowed. */
#ifndef XSPACED_ANALYSIS_IR_PLACE_INDEX_H
#define XSPACED_ANALYSIS_IR_PLACE_INDEX_H

#include "analysis/ir/place.h"
#include "support/array.h"

struct indexed_place {
    struct place place;
    const void *item;
    const struct indexed_place *outer; /* the nearest earlier entry of the same file that ends later; or NULL */
};

struct place_index {
    ARRAY(struct indexed_place) entries;
};

/* An empty place overlaps nothing, so it is left out, as is nowhere. */
void place_index_add(struct arena *arena, struct place_index *index, struct place place, const void *item);
void place_index_sort(struct place_index *index);

/* Returns the last entry before `after` that shares a byte with the place, or NULL. `after` is NULL at first. */
const struct indexed_place *place_index_find(const struct place_index *index, struct place place,
                                             const struct indexed_place *after);

/* Declares `entry` as each entry that shares a byte with the place, starting with the one that begins last. */
#define each_overlap(entry, index, place)                                                                              \
    for (const struct indexed_place *(entry) = NULL; ((entry) = place_index_find(index, place, entry));)

#endif
