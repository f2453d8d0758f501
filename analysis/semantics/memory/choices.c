/* What a function asks of memory whichever way a flag sends it, as a dispatcher among kernels does.
 *
 * The needs of the current path are on a stack. A choice takes each alternative's needs off it, and puts back those
 * that all the alternatives share. Only the last alternative, such as a `default`, may leave the memory alone, and only
 * if two others use it: one use under a flag is how a function accepts memory of either side. */
#include "analysis/semantics/memory/interpreter.h"

enum { MOST_SHARED_NEEDS = 96 };

void note_use(struct frame *frame, struct pointer pointer) {
    if (!pointer.object) return;
    pointer.object->last_use = ++frame->time;
    if (root_of(pointer.object)->memory.source == SOURCE_PARAMETER) frame->last_parameter_use = frame->time;
}

bool is_used_after(const struct object *object, unsigned time) {
    while (object && object->last_use <= time) object = object->parent;
    return object != NULL;
}

static bool is_sure(const struct path_need *need) { return !need->is_partial || need->alternatives > 1; }

/* Returns the one that the most alternatives have, among those from `first` on; or NULL. */
static const struct path_need *find_alike(const path_needs *needs, size_t first, const struct path_need *wanted) {
    const struct path_need *found = NULL;
    for (size_t index = first; index < needs->count; index++) {
        const struct path_need *need = &needs->items[index];
        if (need->pointer.object == wanted->pointer.object && need->need.kind == wanted->need.kind &&
            (!found || need->alternatives > found->alternatives))
            found = need;
    }
    return found;
}

struct alternative take_alternative(struct frame *frame, size_t mark) {
    struct alternative alternative = {.mark = mark, .end_time = frame->last_alternative = ++frame->time};
    for (size_t index = mark; index < frame->path_needs.count && alternative.needs.count < MOST_SHARED_NEEDS; index++) {
        const struct path_need *need = &frame->path_needs.items[index];
        if (is_sure(need) && !find_alike(&alternative.needs, 0, need))
            array_push(&frame->scratch, &alternative.needs, *need);
    }
    frame->path_needs.count = mark;
    return alternative;
}

void merge_alternative(struct frame *frame, struct alternative alternative) {
    bool is_next_to_last = frame->last_alternative == alternative.end_time;
    size_t kept = 0;
    array_each (need, &alternative.needs) {
        const struct path_need *other = find_alike(&frame->path_needs, alternative.mark, need);
        if (!other && (!is_next_to_last || is_used_after(need->pointer.object, alternative.end_time))) continue;
        need->alternatives = other ? other->alternatives + 1 : 1;
        need->is_partial |= !other || other->is_partial;
        alternative.needs.items[kept++] = *need;
    }
    alternative.needs.count = kept;
    frame->path_needs.count = alternative.mark;
    array_each (need, &alternative.needs) array_push(&frame->scratch, &frame->path_needs, *need);
}

void keep_shared_needs(struct frame *frame, size_t mark) {
    for (size_t index = mark; index < frame->path_needs.count && !frame->is_under_flag; index++)
        if (is_sure(&frame->path_needs.items[index])) keep_need(frame, &frame->path_needs.items[index]);
}
