/* Pointers that go to and come from functions of other files, and what this file's functions do with theirs. */
#include "analysis/semantics/memory/walk.h"

static bool is_in_other_file(const struct walk *walk, const struct call *call) {
    const struct function *function = call->callee ? call->callee->function : NULL;
    return walk->side == PASS_HOST && function && function->link_name && !function->has_body && call->callee->is_users;
}

void hand_to_other_file(struct walk *walk, const struct call *call) {
    for (unsigned input = INPUT_FIRST_PARAMETER; is_in_other_file(walk, call) && input < call->argument_count;
         input++) {
        const struct given *argument = &call->arguments[input];
        if (argument->passing != PASS_POINTER) continue;
        struct place place = place_of_step(walk, argument->step->place.file ? argument->step : call->step);
        require(
            walk, argument->value,
            (struct need){NEED_ELSEWHERE, .place = place, .node = walk->node, .taker = {call->callee->function, input}},
            (struct blame){AT_POINTER, place, call->callee, .argument = argument->step});
    }
}

static struct pointer given_by(struct walk *walk, const struct call *call, unsigned input) {
    const struct function *function = call->callee->function;
    struct pointer pointer = new_object(
        walk, (struct memory){
                  MEMORY_ELSEWHERE, SOURCE_CALL, place_of_step(walk, call->step), function->name, {function, input}});
    pointer.object->is_vague = true;
    return pointer;
}

static bool is_address_of_pointer(const struct walk *walk, const struct flow_step *argument) {
    return (argument->passing == PASS_POINTER || argument->passing == PASS_REFERENCE) && !argument->is_const &&
           argument->slots.count == 1 && walk->flow->slots.items[argument->slots.first] == 0;
}

struct pointer take_from_other_file(struct walk *walk, const struct call *call) {
    if (!is_in_other_file(walk, call) || call->callee->space == SPACE_KERNEL) return (struct pointer){0};
    for (unsigned input = INPUT_FIRST_PARAMETER; input < call->argument_count; input++)
        if (is_address_of_pointer(walk, call->arguments[input].step))
            store(walk, call->arguments[input].value, given_by(walk, call, input));
    return given_by(walk, call, INPUT_RESULT);
}

/* What a parameter itself points to. */
static bool is_pointee(const struct object *object) {
    return is_input(object) && object->depth == 1 && object->key == 0 &&
           object->parent->memory.source == SOURCE_PARAMETER && object->parent->key >= INPUT_FIRST_PARAMETER;
}

static void add_gift(struct walk *walk, unsigned input, struct pointer pointer) {
    if (pointer.object && !is_input(pointer.object) && pointer.object->memory.kind)
        array_push(walk->arena, &walk->mapping->map.contracts,
                   (struct contract){walk->node, input, .memory = &pointer.object->memory});
}

void add_contracts(struct walk *walk, const struct summary *summary) {
    const struct node *node = walk->node;
    if (!node->function->link_name || (walk->side == PASS_DEVICE) != (node->space == SPACE_KERNEL)) return;
    array_each (item, &summary->objects) {
        const struct object *object = *item;
        walk->mapping->map.may_register |= is_input(object) && object->is_registered;
        for (enum need_kind kind = 0; is_pointee(object) && kind < NEED_COUNT; kind++)
            if (need_of(object, kind) && kind != NEED_DEVICE_CODE && kind != NEED_DEVICE_SYMBOL)
                array_push(walk->arena, &walk->mapping->map.contracts,
                           (struct contract){node, (unsigned)object->parent->key, .need = need_of(object, kind)});
    }
    if (summary->is_incomplete) return;
    add_gift(walk, INPUT_RESULT, summary->result);
    array_each (cell, &summary->outputs)
        if (is_pointee((*cell)->object) && (*cell)->slot == 0 && !(*cell)->may_be_unchanged)
            add_gift(walk, (unsigned)(*cell)->object->parent->key, (*cell)->at_exits);
}
