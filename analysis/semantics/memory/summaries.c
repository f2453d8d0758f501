/* From a finished walk to its summary, and from a summary to what a call does. */
#include "analysis/semantics/memory/walk.h"

enum { MOST_NEEDY_INPUTS = 96, MOST_OBJECTS = 192, MOST_OUTPUTS = 256 };

void note_exit(struct walk *walk, struct pointer result) {
    if (walk->is_rehearsing) return;
    walk->result = join(walk, walk->result, result);
    for (size_t index = 0; index < walk->outputs.count && index < MOST_OUTPUTS; index++) {
        struct cell *cell = walk->outputs.items[index];
        if (is_same_pointer(cell->value, cell->initial) && (cell->initial.object || cell->initial.is_null))
            cell->may_be_unchanged = true;
        else
            cell->at_exits = join(walk, cell->at_exits, cell->value);
    }
    walk->exits++;
}

static void include(struct walk *walk, struct summary *summary, struct object *object) {
    if (!object || object->position || object->memory.source == SOURCE_LOCAL ||
        object->memory.source == SOURCE_TEMPORARY)
        return;
    include(walk, summary, object->parent);
    summary->is_incomplete |= summary->objects.count == MOST_OBJECTS;
    if (summary->objects.count == MOST_OBJECTS) return;
    array_push(walk->arena, &summary->objects, object);
    object->position = (unsigned)summary->objects.count;
}

static bool has_outputs(const struct object *object) {
    for (const struct cell *cell = object->cells; cell; cell = cell->next)
        if (cell->is_output) return true;
    return false;
}

/* A captured `this` or reference is for the rules on captures, which know more about them. */
static void leave_out_captured_addresses(struct walk *walk) {
    const struct node *lambda = walk->node->pattern && !walk->node->function->lambda ? walk->node->pattern : walk->node;
    if (walk->side != PASS_DEVICE || !lambda->lambda || !(lambda->is_kernel_argument || lambda->is_extended_lambda))
        return;
    bool uses_this = false;
    array_each (item, &walk->inputs) {
        struct object *input = *item;
        uses_this |= is_closure(input) && input->holds_forgotten;
        if (input->depth != 2 || !is_closure(input->parent)) continue;
        uses_this |= input->key == CAPTURED_THIS_KEY && (input->asked || input->is_handed_on);
        array_each (capture, &lambda->lambda->captures)
            if (capture_key(capture->name) == input->key &&
                (capture->kind == CAPTURE_THIS || capture->kind == CAPTURE_REFERENCE || capture->holds_local_address)) {
                input->is_handed_on |= input->asked != 0;
                input->needs[NEED_DEVICE_ACCESS] = NULL;
            }
    }
    if (!uses_this)
        map_first_sight(walk->arena, &walk->mapping->map.unused_this, &walk->node->function->key, sizeof(fact_key));
}

static void note_followed_parameters(struct walk *walk) {
    array_each (input, &walk->inputs) {
        const uint64_t key[] = {walk->node->function->key, (*input)->key};
        if ((*input)->memory.source == SOURCE_PARAMETER && !(*input)->is_handed_on)
            map_first_sight(walk->arena, &walk->mapping->map.followed_parameters, key, sizeof key);
    }
}

const struct summary *summarize(struct walk *walk) {
    if (walk->node->space == SPACE_KERNEL) note_followed_parameters(walk);
    struct summary *summary = arena_new(walk->arena, struct summary);
    *summary = (struct summary){.result = walk->result,
                                .returns = walk->exits > 0,
                                .clobbers = walk->clobbers > 0,
                                .is_incomplete = walk->outputs.count > MOST_OUTPUTS};
    leave_out_captured_addresses(walk);
    include(walk, summary, walk->result.object);
    summary->launches = walk->launches;
    array_each (launch, &walk->launches) {
        include(walk, summary, launch->kernel.object);
        array_each (argument, &launch->arguments) include(walk, summary, argument->value.object);
    }
    array_each (input, &walk->inputs)
        if ((*input)->asked && summary->objects.count < MOST_NEEDY_INPUTS) include(walk, summary, *input);
    array_each (item, &walk->inputs) {
        struct object *input = *item;
        if (input->is_handed_on || input->holds_forgotten || input->is_registered || input->is_asked_about ||
            has_outputs(input))
            include(walk, summary, input);
    }
    for (size_t index = 0; index < summary->objects.count && !summary->is_incomplete; index++)
        for (struct cell *cell = summary->objects.items[index]->cells; cell; cell = cell->next) {
            if (!cell->is_output) continue;
            array_push(walk->arena, &summary->outputs, cell);
            include(walk, summary, cell->at_exits.object);
        }
    return summary;
}

/* A summary's objects, as the caller knows them. */
struct translation {
    struct walk *walk;
    const struct call *call;
    const struct summary *summary;
    struct pointer *objects; /* by position */
};

static const struct given *argument_for(const struct call *call, const struct object *parameter) {
    return parameter->key < call->argument_count ? &call->arguments[parameter->key] : NULL;
}

static struct pointer translate_input(struct translation *translation, const struct object *input) {
    struct walk *walk = translation->walk;
    if (input->parent->memory.source != SOURCE_PARAMETER)
        return load(walk, at_slot(translation->objects[input->parent->position], input->key));
    const struct given *argument = argument_for(translation->call, input->parent);
    if (!argument) return (struct pointer){0};
    return argument->passing == PASS_OBJECT ? load(walk, at_slot(argument->value, input->key)) : argument->value;
}

static struct pointer translate_object(struct translation *translation, const struct object *object) {
    struct walk *walk = translation->walk;
    if (is_input(object)) return translate_input(translation, object);
    if (object->memory.source == SOURCE_PARAMETER) return (struct pointer){0};
    if (object->memory.source == SOURCE_GLOBAL) return global_object(walk, object->key);
    struct pointer copy = new_object(walk, object->memory);
    copy.object->key = object->key;
    copy.object->is_vague = object->is_vague;
    if (object->is_vague) array_push(&walk->scratch, &walk->merged, copy.object);
    return copy;
}

static struct pointer translate(const struct translation *translation, struct pointer pointer) {
    if (!pointer.object) return pointer;
    struct pointer own = at_slot(translation->objects[pointer.object->position], pointer.slot);
    own.is_moved |= pointer.is_moved;
    own.is_opaque |= pointer.is_opaque;
    if (pointer.copied_at) own.copied_at = pointer.copied_at;
    return own;
}

/* That by which the caller gave the object; NULL for a global one. */
static const struct given *argument_behind(const struct call *call, const struct object *object) {
    while (object->parent) object = object->parent;
    return object->memory.source == SOURCE_PARAMETER ? argument_for(call, object) : NULL;
}

static void apply_need(struct translation *translation, const struct object *input, struct need need, bool is_early) {
    struct walk *walk = translation->walk;
    const struct call *call = translation->call;
    const struct given *argument = argument_behind(call, input);
    struct blame blame = {AT_CALL, place_of_step(walk, call->step), call->callee, argument ? argument->step : NULL,
                          is_early};
    if (argument) blame.form = input->depth == 1 && argument->passing != PASS_OBJECT ? AT_POINTER : AT_HOLDER;
    if (blame.argument && blame.argument->place.file) blame.place = place_of_step(walk, blame.argument);
    if (blame.form == AT_POINTER && argument->passing == PASS_REFERENCE && call->callee->space == SPACE_KERNEL)
        need.reference = blame.place;
    if (call->step->kind == STEP_LAMBDA && place_contains(call->callee->function->extent, need.place))
        blame = (struct blame){AT_ACCESS, need.place, call->callee, .is_early = true};
    require(walk, translation->objects[input->position], need, blame);
}

static void apply_launch(struct translation *translation, const struct launch *launch) {
    struct walk *walk = translation->walk;
    struct given *arguments = arena_alloc(&walk->scratch, launch->arguments.count * sizeof *arguments);
    for (size_t index = 0; index < launch->arguments.count; index++) {
        struct given own = launch->arguments.items[index];
        const struct given *behind = own.value.object ? argument_behind(translation->call, own.value.object) : NULL;
        arguments[index] = (struct given){own.passing, translate(translation, own.value), behind ? behind->step : NULL};
        /* The wrapper's own copy of an object stands for the caller's. */
        if (behind && !own.value.object->depth && behind->passing == PASS_OBJECT && own.passing == PASS_OBJECT)
            arguments[index].value = at_slot(behind->value, own.value.slot);
    }
    follow_launch_through(walk, translate(translation, launch->kernel),
                          (struct call){translation->call->step, NULL, arguments, launch->arguments.count});
}

static void translate_and_require(struct translation *translation, bool is_early) {
    size_t count = translation->summary->objects.count + 1;
    translation->objects = arena_alloc(&translation->walk->scratch, count * sizeof *translation->objects);
    array_each (item, &translation->summary->objects) {
        const struct object *object = *item;
        translation->objects[object->position] = translate_object(translation, object);
        /* A callable's own object may be copied to the device on the way. */
        if (!is_input(object) || (is_early && is_closure(object))) continue;
        struct object *own = translation->objects[object->position].object;
        if (own && is_input(own)) own->asked |= object->asked;
        for (enum need_kind kind = 0; kind < NEED_COUNT; kind++)
            if (need_of(object, kind)) apply_need(translation, object, *need_of(object, kind), is_early);
    }
}

void apply_needs(struct walk *walk, const struct call *call, const struct summary *summary, bool is_early) {
    struct translation translation = {walk, call, summary, NULL};
    translate_and_require(&translation, is_early);
}

static void apply_effects(struct translation *translation, const struct object *object) {
    struct walk *walk = translation->walk;
    struct pointer own = translation->objects[object->position];
    if (object->memory.source == SOURCE_PARAMETER) {
        const struct given *argument = argument_for(translation->call, object);
        if (argument && object->holds_forgotten)
            forget_argument(walk, argument->step, argument->passing == PASS_OBJECT);
        return;
    }
    if (object->is_registered && is_input(object)) register_memory(walk, own);
    if (object->is_array) mark_array(walk, own);
    if (object->holds_forgotten || object->is_forgotten) forget(walk, own, !object->is_forgotten);
    if (object->is_exposed && object->memory.source != SOURCE_GLOBAL) expose(walk, own);
    if (!own.object) return;
    own.object->is_handed_on |= object->is_handed_on;
    own.object->is_asked_about |= object->is_asked_about;
}

struct pointer apply_summary(struct walk *walk, const struct call *call, const struct summary *summary) {
    struct translation translation = {walk, call, summary, NULL};
    translate_and_require(&translation, false);
    array_each (launch, &summary->launches) apply_launch(&translation, launch);
    array_each (object, &summary->objects) apply_effects(&translation, *object);
    if (summary->clobbers) clobber(walk);
    array_each (item, &summary->outputs) {
        const struct cell *cell = *item;
        struct pointer address = at_slot(translation.objects[cell->object->position], cell->slot);
        struct pointer value = translate(&translation, cell->at_exits);
        store(walk, address, cell->may_be_unchanged ? join(walk, value, load(walk, address)) : value);
    }
    return translate(&translation, summary->result);
}
