/* What hover says of a pointer. */
#include "analysis/ide/texts.h"

#include "analysis/diagnostics/wording/memory.h"
#include "analysis/diagnostics/wording/wording.h"
#include "support/lexer.h"

/* A view merges what both passes and all instantiations know of a pointer at one place. */
struct view {
    struct sighting first;
    bool memory_varies, need_varies;
};

static const char *location(const struct model *model, struct place place) {
    return place.file == model->subject ? arena_format(model->arena, "line %u", line_of(model, place))
                                        : code(model, short_location(model, place));
}

static const char *verb_of(const struct sighting *sighting) {
    return sighting->is_tensor ? "keeps its data in" : "points to";
}

static const char *origin_words(const struct model *model, const struct memory *memory) {
    switch (memory->source) {
    case SOURCE_GLOBAL: return arena_format(model->arena, "The variable %s", code(model, memory->name));
    case SOURCE_CALL: return arena_format(model->arena, "From %s", code(model, public_name(model, memory->name)));
    case SOURCE_NEW: return "From `new`";
    case SOURCE_LITERAL: return "A literal";
    case SOURCE_CONTAINER: return "A container's elements";
    case SOURCE_TENSOR: {
        const char *source = short_source(model, memory->place);
        return source ? arena_format(model->arena, "Known from %s", code(model, source)) : "A tensor's data";
    }
    case SOURCE_FRAMEWORK: return "The framework's type says so";
    case SOURCE_SETTING: return "The setting `deviceMemory` says so";
    default: return "A variable of the function's";
    }
}

/* Returns the sentence which says that all the stores agree, or nothing if the flow tells the side. */
static const char *stores_words(const struct model *model, const struct store_set *stores) {
    if (!stores) return "";
    const char *others = depends_on_other_files(stores) ? " that this file shows" : "";
    return arena_format(model->arena, "Every store to %s%s gives that. ", code(model, stores->named->name), others);
}

/* Returns NULL unless the stores give two kinds of memory. */
static const char *mixed_text(const struct model *model, const struct store_set *stores) {
    const struct memory *first = NULL;
    array_each (item, &stores->sources) {
        const struct memory *source = *item;
        if (!is_data(source->kind) || !is_non_system(source->place)) continue;
        if (first)
            return arena_format(
                model->arena,
                "points to memory of **more than one kind**" NEXT_LINE "%s gets %s from %s, and %s from %s.",
                code(model, stores->named->name), memory_kind_words(first->kind), location(model, first->place),
                memory_kind_words(source->kind), location(model, source->place));
        first = source;
    }
    return NULL;
}

static const char *known_text(const struct model *model, const struct sighting *sighting) {
    const struct memory *memory = &sighting->memory;
    const char *users = memory->kind == MEMORY_DEVICE ? "Only the device can use it."
                        : memory->kind == MEMORY_HOST && !model->build->device_reads_host_memory
                            ? "Only the host can use it."
                            : "Both sides can use it.";
    const char *since =
        is_non_system(memory->place) ? arena_format(model->arena, ", at %s", location(model, memory->place)) : "";
    return arena_format(model->arena, "%s **%s**" NEXT_LINE "%s%s%s. %s", verb_of(sighting),
                        memory_kind_words(memory->kind), stores_words(model, sighting->stores),
                        origin_words(model, memory), since, users);
}

static const char *need_text_of(const struct model *model, const struct view *view) {
    static const char *const needed[NEED_COUNT] = {
        [NEED_HOST_ACCESS] = "memory that the host can use",
        [NEED_DEVICE_ACCESS] = "memory that the device can use",
        [NEED_DEVICE_CODE] = "the device's code",
        [NEED_DEVICE_ARGUMENT] = "memory that the device can use",
        [NEED_DEVICE_SYMBOL] = "a device variable",
        [NEED_HEAP_BLOCK] = "host memory",
        [NEED_DEVICE_BLOCK] = "device or managed memory",
        [NEED_PINNED_BLOCK] = "pinned memory",
        [NEED_RUNTIME_BLOCK] = "memory from the runtime",
    };
    const struct need *need = view->first.need;
    const char *verb = need->kind >= NEED_HEAP_BLOCK ? "freed" : need->touch == TOUCH_WRITE ? "written" : "used";
    return arena_format(model->arena, "must %s **%s**" NEXT_LINE "It is %s at %s.",
                        view->first.is_tensor ? "keep its data in" : "point to",
                        view->need_varies ? "memory of the side that runs this" : needed[need->kind], verb,
                        location(model, need->place));
}

static const char *view_text(const struct model *model, const struct view *view) {
    const struct sighting *sighting = &view->first;
    if (view->memory_varies)
        return arena_format(model->arena, "%s memory whose side depends on the caller or the instantiation",
                            verb_of(sighting));
    if (sighting->memory.kind) return known_text(model, sighting);
    if (sighting->need) return need_text_of(model, view);
    const char *mixed = sighting->stores && !sighting->is_null ? mixed_text(model, sighting->stores) : NULL;
    if (mixed) return mixed;
    if (sighting->is_null) return sighting->is_tensor ? "has no data yet" : "points to nothing yet";
    return arena_format(model->arena, "%s memory whose side is not known here", verb_of(sighting));
}

placed_texts hovers_of_pointers(const struct model *model) {
    struct map by_offset = {0};
    ARRAY(struct view *) views = {0};
    array_each (sighting, &model->memory.sightings) {
        if (sighting->place.file != model->subject) continue;
        void **slot = map_slot(model->arena, &by_offset, &sighting->place.begin, sizeof sighting->place.begin);
        if (!*slot)
            array_push(model->arena, &views,
                       *slot = arena_copy(model->arena, &(struct view){.first = *sighting}, sizeof(struct view)));
        struct view *view = *slot;
        if (!view->first.need) view->first.need = sighting->need;
        view->memory_varies |= view->first.memory.kind != sighting->memory.kind;
        view->need_varies |= sighting->need && sighting->need->kind != view->first.need->kind;
    }
    placed_texts hovers = {0};
    array_each (view, &views) {
        struct place place = (*view)->first.place;
        const char *name = short_source(model, place);
        if (name && is_identifier_byte(*name))
            array_push(model->arena, &hovers,
                       (struct placed_text){
                           place, arena_format(model->arena, "%s %s", code(model, name), view_text(model, *view))});
    }
    return hovers;
}
