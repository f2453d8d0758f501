/* How a finished frame becomes a summary, and what a summary makes a call do. */
#include "analysis/semantics/memory/interpreter.h"

enum { MOST_NEEDY_INPUTS = 96, MOST_OBJECTS = 192, MOST_OUTPUTS = 256 };

static void add_exit_value(struct frame *frame, struct cell *cell) {
    struct pointer value = cell->value;
    if (value.or_input && value.or_input == cell->initial.object) {
        cell->may_be_unchanged = true;
        value.or_input = NULL;
    }
    cell->at_exits = join(frame, cell->at_exits, value);
    if (cell->at_exits.or_input) cell->at_exits = (struct pointer){0};
}

void note_exit(struct frame *frame, struct pointer result) {
    if (frame->in_fixpoint_round) return;
    frame->result = join(frame, frame->result, result);
    if (frame->result.or_input) frame->result = (struct pointer){0};
    for (size_t index = 0; index < frame->outputs.count && index < MOST_OUTPUTS; index++) {
        struct cell *cell = frame->outputs.items[index];
        if (is_same_pointer(cell->value, cell->initial) && (cell->initial.object || cell->initial.is_null))
            cell->may_be_unchanged = true;
        else
            add_exit_value(frame, cell);
    }
    frame->exits++;
}

static void include(struct frame *frame, struct summary *summary, struct object *object) {
    if (!object || object->position || object->memory.source == SOURCE_LOCAL ||
        object->memory.source == SOURCE_TEMPORARY)
        return;
    include(frame, summary, object->parent);
    include(frame, summary, object->container.object);
    summary->is_incomplete |= summary->objects.count == MOST_OBJECTS;
    if (summary->objects.count == MOST_OBJECTS) return;
    array_push(frame->arena, &summary->objects, object);
    object->position = (unsigned)summary->objects.count;
}

static bool has_outputs(const struct object *object) {
    for (const struct cell *cell = object->cells; cell; cell = cell->next)
        if (cell->is_output) return true;
    return false;
}

/* A captured `this` or reference is for the rules on captures, which know more about them. */
static void leave_out_captured_addresses(struct frame *frame) {
    const struct node *lambda =
        frame->node->pattern && !frame->node->function->lambda ? frame->node->pattern : frame->node;
    if (frame->pass != PASS_DEVICE || !lambda->lambda || !(lambda->is_kernel_argument || lambda->is_extended_lambda))
        return;
    bool uses_this = false;
    array_each (item, &frame->inputs) {
        struct object *input = *item;
        uses_this |= is_closure(input) && input->holds_forgotten;
        if (input->depth != 2 || !is_closure(input->parent)) continue;
        uses_this |= input->key == CAPTURED_THIS_KEY && (input->asked || input->has_escaped);
        array_each (capture, &lambda->lambda->captures)
            if (capture_key(capture->name) == input->key &&
                (capture->kind == CAPTURE_THIS || capture->kind == CAPTURE_REFERENCE || capture->holds_local_address)) {
                input->has_escaped |= input->asked != 0;
                input->needs[NEED_DEVICE_ACCESS] = NULL;
            }
    }
    if (!uses_this)
        map_first_sight(frame->arena, &frame->mapping->map.unused_this, &frame->node->function->key, sizeof(fact_key));
}

static void note_followed_parameters(struct frame *frame) {
    array_each (input, &frame->inputs) {
        const uint64_t key[] = {frame->node->function->key, (*input)->key};
        if ((*input)->memory.source == SOURCE_PARAMETER && !(*input)->has_escaped)
            map_first_sight(frame->arena, &frame->mapping->map.followed_parameters, key, sizeof key);
    }
}

const struct summary *summarize(struct frame *frame) {
    if (frame->node->space == SPACE_KERNEL) note_followed_parameters(frame);
    struct summary *summary = arena_new(frame->arena, struct summary);
    *summary = (struct summary){.result = frame->result,
                                .pass = frame->pass,
                                .returns = frame->exits > 0,
                                .clobbers = frame->clobbers > 0,
                                .is_incomplete = frame->outputs.count > MOST_OUTPUTS};
    leave_out_captured_addresses(frame);
    include(frame, summary, frame->result.object);
    summary->launches = frame->launches;
    array_each (launch, &frame->launches) {
        include(frame, summary, launch->kernel.object);
        array_each (argument, &launch->arguments) include(frame, summary, argument->value.object);
    }
    array_each (input, &frame->inputs)
        if ((*input)->asked && summary->objects.count < MOST_NEEDY_INPUTS) include(frame, summary, *input);
    array_each (item, &frame->inputs) {
        struct object *input = *item;
        if (input->has_escaped || input->holds_forgotten || input->is_registered || input->is_asked_about ||
            has_outputs(input))
            include(frame, summary, input);
    }
    for (size_t index = 0; index < summary->objects.count && !summary->is_incomplete; index++)
        for (struct cell *cell = summary->objects.items[index]->cells; cell; cell = cell->next) {
            if (!cell->is_output) continue;
            array_push(frame->arena, &summary->outputs, cell);
            include(frame, summary, cell->at_exits.object);
        }
    return summary;
}

/* A summary's objects, as the caller knows them. */
struct translation {
    struct frame *frame;
    const struct call *call;
    const struct summary *summary;
    struct pointer *objects; /* by position */
};

static const struct call_argument *argument_for(const struct call *call, const struct object *parameter) {
    return parameter->key < call->argument_count ? &call->arguments[parameter->key] : NULL;
}

static struct pointer translate(const struct translation *translation, struct pointer pointer) {
    if (!pointer.object) return pointer;
    struct pointer own = at_slot(translation->objects[pointer.object->position], pointer.slot);
    own.is_moved |= pointer.is_moved;
    if (pointer.is_moved) own = at_any_element(own);
    own.is_opaque |= pointer.is_opaque;
    if (pointer.copied_at) own.copied_at = pointer.copied_at;
    if (pointer.getter) own.getter = pointer.getter;
    return own;
}

static struct pointer translate_input(struct translation *translation, const struct object *input) {
    struct frame *frame = translation->frame;
    if (input->parent->memory.source != SOURCE_PARAMETER)
        return load(frame, at_slot(translation->objects[input->parent->position], input->key));
    const struct call_argument *argument = argument_for(translation->call, input->parent);
    if (!argument) return (struct pointer){0};
    return argument->mode == BY_COPY ? load(frame, at_slot(argument->value, input->key)) : argument->value;
}

/* The host can patch an object in device memory byte by byte, so what the device finds there is not known from the
 * stores to its members. */
static struct store_set *stores_behind(const struct translation *translation, const struct object *input) {
    bool is_copied_by_launch = input->depth == 1 || is_closure(input->parent);
    return translation->summary->pass == translation->frame->pass || is_copied_by_launch ? input->loaded_from : NULL;
}

static struct pointer translate_object(struct translation *translation, const struct object *object) {
    struct frame *frame = translation->frame;
    if (object->memory.source == SOURCE_STORED) return as_loaded_from(frame, (struct pointer){0}, object->loaded_from);
    if (is_input(object))
        return as_loaded_from(frame, translate_input(translation, object), stores_behind(translation, object));
    if (object->memory.source == SOURCE_PARAMETER) return (struct pointer){0};
    if (object->memory.source == SOURCE_GLOBAL) return global_object(frame, object->key);
    struct pointer copy = new_object(frame, object->memory);
    copy.object->functions = object->functions;
    copy.object->loaded_from = object->loaded_from;
    copy.object->container = translate(translation, object->container);
    copy.object->is_vague = object->is_vague;
    if (object->is_vague) array_push(&frame->scratch, &frame->merged, copy.object);
    return copy;
}

/* Returns the argument by which the caller gave the object, or NULL for a global one. */
static const struct call_argument *argument_behind(const struct call *call, const struct object *object) {
    object = root_of(object);
    return object->memory.source == SOURCE_PARAMETER ? argument_for(call, object) : NULL;
}

static void apply_need(struct translation *translation, const struct object *input, struct need need, bool is_early) {
    struct frame *frame = translation->frame;
    const struct call *call = translation->call;
    const struct call_argument *argument = argument_behind(call, input);
    struct fault_site site = {AT_CALL, place_of_operation(frame, call->operation), call->callee,
                              argument ? argument->operation : NULL, .is_early = is_early};
    if (argument) site.form = input->depth == 1 && argument->mode != BY_COPY ? AT_POINTER : AT_HOLDER;
    if (site.argument && site.argument->place.file) site.place = place_of_operation(frame, site.argument);
    if (site.form == AT_POINTER && argument->mode == BY_REFERENCE && call->callee->space == SPACE_KERNEL)
        need.reference = site.place;
    site.is_in_callee = need.capture && site.form == AT_POINTER && site.argument && site.argument->is_object;
    /* A lambda that is called where it is written, as a dispatching macro's is, reads as part of this function. */
    if (need.capture && call->callee->lambda && argument == call->arguments && site.argument && site.argument->a &&
        operation_at(frame->body, site.argument->a)->opcode == OP_TEMPORARY)
        site = (struct fault_site){need.capture->form, need.capture->place, .callee = need.capture->callee};
    if (call->operation->opcode == OP_LAMBDA && place_contains(call->callee->function->extent, need.place))
        site = (struct fault_site){AT_ACCESS, need.place, call->callee, .is_early = true};
    require(frame, translation->objects[input->position], need, site);
}

static void apply_launch(struct translation *translation, const struct launch *launch) {
    struct frame *frame = translation->frame;
    struct call_argument *arguments = arena_alloc(&frame->scratch, launch->arguments.count * sizeof *arguments);
    for (size_t index = 0; index < launch->arguments.count; index++) {
        struct call_argument own = launch->arguments.items[index];
        const struct call_argument *behind =
            own.value.object ? argument_behind(translation->call, own.value.object) : NULL;
        arguments[index] =
            (struct call_argument){own.mode, translate(translation, own.value), behind ? behind->operation : NULL};
        /* The wrapper's own copy of an argument stands for the caller's. */
        if (behind && !own.value.object->depth && own.mode == BY_COPY)
            arguments[index] =
                (struct call_argument){behind->mode, at_slot(behind->value, own.value.slot), behind->operation};
    }
    follow_launch_through(frame, translate(translation, launch->kernel),
                          (struct call){translation->call->operation, NULL, arguments, launch->arguments.count});
}

static void translate_and_require(struct translation *translation, bool is_early) {
    size_t count = translation->summary->objects.count + 1;
    translation->objects = arena_alloc(&translation->frame->scratch, count * sizeof *translation->objects);
    array_each (item, &translation->summary->objects) {
        const struct object *object = *item;
        struct pointer translated = translate_object(translation, object);
        translation->objects[object->position] = object->is_array ? at_any_element(translated) : translated;
        /* A callable's own object may be copied to the device on the way. */
        if (!is_input(object) || (is_early && is_closure(object))) continue;
        struct object *own = translation->objects[object->position].object;
        if (own) own->asked |= object->asked;
        for (enum need_kind kind = 0; kind < NEED_COUNT; kind++)
            if (need_of(object, kind)) apply_need(translation, object, *need_of(object, kind), is_early);
    }
}

void apply_needs(struct frame *frame, const struct call *call, const struct summary *summary, bool is_early) {
    struct translation translation = {frame, call, summary, NULL};
    translate_and_require(&translation, is_early);
}

static void apply_effects(struct translation *translation, const struct object *object) {
    struct frame *frame = translation->frame;
    struct pointer own = translation->objects[object->position];
    if (object->memory.source == SOURCE_PARAMETER) {
        const struct call_argument *argument = argument_for(translation->call, object);
        if (argument && object->holds_forgotten) forget_argument(frame, argument->operation, argument->mode == BY_COPY);
        return;
    }
    if (object->is_registered && is_input(object)) register_memory(frame, own);
    if (object->is_array) mark_array(frame, own);
    if (object->holds_forgotten || object->is_forgotten) forget(frame, own, !object->is_forgotten);
    if (object->is_exposed && object->memory.source != SOURCE_GLOBAL) expose(frame, own);
    if (!own.object) return;
    own.object->has_escaped |= object->has_escaped;
    own.object->is_downloaded |= object->is_downloaded;
    own.object->is_asked_about |= object->is_asked_about;
}

struct pointer apply_summary(struct frame *frame, const struct call *call, const struct summary *summary) {
    struct translation translation = {frame, call, summary, NULL};
    translate_and_require(&translation, false);
    array_each (launch, &summary->launches) apply_launch(&translation, launch);
    array_each (object, &summary->objects) apply_effects(&translation, *object);
    if (summary->clobbers) clobber(frame);
    array_each (item, &summary->outputs) {
        const struct cell *cell = *item;
        struct pointer address = at_slot(translation.objects[cell->object->position], cell->slot);
        struct pointer value = translate(&translation, cell->at_exits);
        note_store(frame, address, value);
        address = unnamed(address);
        store(frame, address, cell->may_be_unchanged ? join(frame, value, load(frame, address)) : value);
    }
    return translate(&translation, summary->result);
}
