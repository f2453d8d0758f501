/* What hover says of a launch's shape, and of the threads that reach a barrier. */
#include "analysis/ide/texts.h"

#include "analysis/diagnostics/wording/execution.h"
#include "support/buffer.h"

enum { MOST_SHAPES_SHOWN = 3 };

struct known_shapes {
    string_list own, from_callers;
};

static bool is_any_known(const int64_t sizes[AXIS_COUNT]) {
    return sizes[0] != NOT_KNOWN || sizes[1] > 1 || sizes[2] > 1;
}

/* Returns NULL if nothing is known of it. */
static const char *shape_words(const struct model *model, const struct launch_shape *shape) {
    if (!is_any_known(shape->grid) && !is_any_known(shape->block)) return NULL;
    const char *grid = extent_words(model, shape->grid), *block = extent_words(model, shape->block);
    const char *shared =
        shape->shared_bytes > 0
            ? arena_format(model->arena, ", with %lld bytes of dynamic shared memory", (long long)shape->shared_bytes)
            : "";
    return arena_format(model->arena, "%s of **%s** thread%s%s",
                        !is_any_known(shape->grid)
                            ? "blocks"
                            : arena_format(model->arena, "**%s** block%s", grid, equals(grid, "1") ? "" : "s"),
                        is_any_known(shape->block) ? block : "?", equals(block, "1") ? "" : "s", shared);
}

static bool is_fully_known(const struct launch_shape *shape) {
    bool is_known = true;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++)
        is_known &= shape->grid[axis] != NOT_KNOWN && shape->block[axis] != NOT_KNOWN;
    return is_known;
}

struct map launch_shapes(const struct model *model) {
    struct map shapes = {0};
    array_each (launch, &model->execution.launches) {
        void **slot = map_slot(model->arena, &shapes, &launch->place.begin, sizeof launch->place.begin);
        if (!*slot) *slot = arena_new(model->arena, struct known_shapes);
        struct known_shapes *known = *slot;
        const char *words =
            launch->is_root || is_fully_known(&launch->shape) ? shape_words(model, &launch->shape) : NULL;
        string_list *list = launch->is_root ? &known->own : &known->from_callers;
        if (words && list->count <= MOST_SHAPES_SHOWN && !string_list_has(list, words))
            array_push(model->arena, list, words);
    }
    return shapes;
}

static void add_shapes(struct buffer *text, const char *lead, const string_list *shapes) {
    for (size_t index = 0; index < shapes->count; index++)
        buffer_format(text, "%s%s%s", index ? "; or " : lead,
                      index < MOST_SHAPES_SHOWN ? shapes->items[index] : "others",
                      index + 1 == shapes->count ? "." : "");
}

const char *shape_text(const struct model *model, const struct map *shapes, struct place launch) {
    struct known_shapes *known = map_get(shapes, &launch.begin, sizeof launch.begin);
    if (!known) return "";
    array_retain(shape, &known->from_callers, !string_list_has(&known->own, *shape));
    struct buffer text = {0};
    add_shapes(&text, NEXT_LINE "It has ", &known->own);
    add_shapes(&text, NEXT_LINE "With its callers' values, it has ", &known->from_callers);
    return buffer_finish(&text, model->arena);
}

static const char *attendance_text(const struct model *model, const struct barrier_sighting *barrier) {
    switch (barrier->attendance) {
    case ALL_ATTEND: return "**All threads** of the block reach this barrier together.";
    case SURVIVORS_ATTEND: return "**All threads that have not returned** reach this barrier together.";
    case ATTENDANCE_UNKNOWN:
        return "It is not known whether all threads reach this barrier: it is under a condition on which they may "
               "differ.";
    default:
        return arena_format(model->arena, "**Only some threads** reach this barrier: %s does, and %s does not.",
                            thread_words(model, barrier->present, barrier->axes),
                            thread_words(model, barrier->absent, barrier->axes));
    }
}

placed_texts hovers_of_barriers(const struct model *model) {
    struct map worst = {0};
    array_each (barrier, &model->execution.barriers) {
        struct barrier_sighting **known = (struct barrier_sighting **)map_slot(
            model->arena, &worst, &barrier->place.begin, sizeof barrier->place.begin);
        if (!*known || (*known)->attendance < barrier->attendance) *known = barrier;
    }
    placed_texts hovers = {0};
    array_each (barrier, &model->execution.barriers)
        if (map_get(&worst, &barrier->place.begin, sizeof barrier->place.begin) == barrier)
            array_push(model->arena, &hovers, (struct placed_text){barrier->place, attendance_text(model, barrier)});
    return hovers;
}
