/* Pointers that go to and come from functions of other files, and what this file's functions do with theirs. */
#include "analysis/semantics/memory/interpreter.h"

static bool is_in_other_file(const struct frame *frame, const struct call *call) {
    const struct function *function = call->callee ? call->callee->function : NULL;
    return frame->pass == PASS_HOST && function && function->link_name && !function->has_body && call->callee->is_users;
}

void hand_to_other_file(struct frame *frame, const struct call *call) {
    for (unsigned input = INPUT_FIRST_PARAMETER; is_in_other_file(frame, call) && input < call->argument_count;
         input++) {
        const struct call_argument *argument = &call->arguments[input];
        if (argument->mode != BY_POINTER) continue;
        struct place place =
            place_of_operation(frame, argument->operation->place.file ? argument->operation : call->operation);
        require(frame, argument->value,
                (struct need){NEED_ELSEWHERE, .place = place, .node = frame->node,
                              .taker = {call->callee->function, input}},
                (struct fault_site){AT_POINTER, place, call->callee, .argument = argument->operation});
    }
}

static struct pointer given_by(struct frame *frame, const struct call *call, unsigned input) {
    const struct function *function = call->callee->function;
    struct pointer pointer = new_object(frame, (struct memory){MEMORY_ELSEWHERE,
                                                               SOURCE_CALL,
                                                               place_of_operation(frame, call->operation),
                                                               function->name,
                                                               {function, input}});
    pointer.object->is_vague = true;
    return pointer;
}

static bool is_address_of_pointer(const struct frame *frame, const struct operation *argument) {
    return (argument->mode == BY_POINTER || argument->mode == BY_REFERENCE) && !argument->is_const &&
           argument->slots.count == 1 && frame->body->slots.items[argument->slots.first] == 0;
}

struct pointer take_from_other_file(struct frame *frame, const struct call *call) {
    if (!is_in_other_file(frame, call) || call->callee->space == SPACE_KERNEL) return (struct pointer){0};
    for (unsigned input = INPUT_FIRST_PARAMETER; input < call->argument_count; input++)
        if (is_address_of_pointer(frame, call->arguments[input].operation))
            store(frame, call->arguments[input].value, given_by(frame, call, input));
    return given_by(frame, call, INPUT_RESULT);
}

/* Whether the object is what a parameter itself points to. */
static bool is_pointee(const struct object *object) {
    return is_input(object) && object->depth == 1 && object->key == 0 &&
           object->parent->memory.source == SOURCE_PARAMETER && object->parent->key >= INPUT_FIRST_PARAMETER;
}

static void add_output_contract(struct frame *frame, unsigned input, struct pointer pointer) {
    if (pointer.object && !is_input(pointer.object) && pointer.object->memory.kind)
        array_push(frame->arena, &frame->mapping->map.contracts,
                   (struct contract){frame->node, input, .memory = &pointer.object->memory});
}

void add_contracts(struct frame *frame, const struct summary *summary) {
    const struct node *node = frame->node;
    if (!node->function->link_name || (frame->pass == PASS_DEVICE) != (node->space == SPACE_KERNEL)) return;
    array_each (item, &summary->objects) {
        const struct object *object = *item;
        frame->mapping->map.may_register |= is_input(object) && object->is_registered;
        for (enum need_kind kind = 0; is_pointee(object) && kind < NEED_COUNT; kind++)
            if (need_of(object, kind) && kind != NEED_DEVICE_CODE && kind != NEED_DEVICE_SYMBOL)
                array_push(frame->arena, &frame->mapping->map.contracts,
                           (struct contract){node, (unsigned)object->parent->key, .need = need_of(object, kind)});
    }
    if (summary->is_incomplete) return;
    add_output_contract(frame, INPUT_RESULT, summary->result);
    array_each (cell, &summary->outputs)
        if (is_pointee((*cell)->object) && (*cell)->slot == 0 && !(*cell)->may_be_unchanged)
            add_output_contract(frame, (unsigned)(*cell)->object->parent->key, (*cell)->at_exits);
}
