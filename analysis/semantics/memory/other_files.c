/* Pointers that go to and come from functions of other files, and what this file's functions do with theirs. */
#include "analysis/semantics/memory/interpreter.h"

static bool is_in_other_file(const struct frame *frame, const struct call *call) {
    const struct function *function = call->callee ? call->callee->function : NULL;
    return frame->pass == PASS_HOST && function && function->link_name && !function->has_body && call->callee->is_users;
}

/* Returns a port's path to a pointer in an object that the input points or refers to. */
static uint64_t path_behind(uint64_t slot) { return slot + ELEMENTS_KEY; }

/* Whether the argument is the address of one pointer, which the callee may set. */
static bool gets_pointer(const struct frame *frame, const struct call *call, unsigned input) {
    const struct operation *argument = call->arguments[input].operation;
    return call->callee->space != SPACE_KERNEL && (argument->mode == BY_POINTER || argument->mode == BY_REFERENCE) &&
           !argument->is_const && argument->slots.count == 1 && frame->body->slots.items[argument->slots.first] == 0;
}

static void hand_over(struct frame *frame, const struct call *call, struct pointer pointer, struct port port) {
    const struct operation *argument = call->arguments[port.input].operation;
    struct place place = place_of_operation(frame, argument->place.file ? argument : call->operation);
    require(frame, pointer, (struct need){NEED_ELSEWHERE, .place = place, .node = frame->node, .taker = port},
            (struct fault_site){port.path ? AT_HOLDER : AT_POINTER, place, call->callee, .argument = argument});
}

static void share_class(struct mapping *mapping, const struct function *function, fact_key class) {
    const fact_key key[] = {function->key, class};
    if (class && map_first_sight(mapping->arena, &mapping->shared_classes, key, sizeof key))
        array_push(mapping->arena, &mapping->map.shared_classes, (struct shared_class){function, class});
}

static bool may_change_pointers(const struct operation *argument) {
    return argument->mode != BY_COPY && !argument->is_const && (argument->slots.count || argument->is_untyped);
}

void hand_to_other_file(struct frame *frame, const struct call *call) {
    if (!is_in_other_file(frame, call)) return;
    const struct function *function = call->callee->function;
    if (function->kind != FUNCTION_FREE) share_class(frame->mapping, function, function->operand_class);
    for (unsigned input = INPUT_FIRST_PARAMETER; input < call->argument_count; input++) {
        const struct call_argument *argument = &call->arguments[input];
        if (may_change_pointers(argument->operation)) share_class(frame->mapping, function, argument->operation->key);
        struct port port = {function, .input = input};
        if (argument->mode == BY_POINTER || argument->operation->is_object)
            hand_over(frame, call, argument->value, port);
        /* The link tells what the callee stores there, so a member that gets it is not lost from sight. */
        if (gets_pointer(frame, call, input)) frame->values[argument->operation->a] = unnamed(argument->value);
        for (uint32_t index = 0; index < argument->operation->slots.count; index++) {
            uint64_t slot = frame->body->slots.items[argument->operation->slots.first + index];
            port.path = argument->mode == BY_COPY ? slot : path_behind(slot);
            hand_over(frame, call, load(frame, at_slot(at_any_element(argument->value), slot)), port);
        }
    }
}

static struct pointer given_by(struct frame *frame, const struct call *call, unsigned input, uint64_t path) {
    const struct function *function = call->callee->function;
    struct pointer pointer = new_object(frame, (struct memory){MEMORY_ELSEWHERE,
                                                               SOURCE_CALL,
                                                               place_of_operation(frame, call->operation),
                                                               function->name,
                                                               {function, input, .path = path}});
    pointer.object->is_vague = true;
    return pointer;
}

struct pointer take_from_other_file(struct frame *frame, const struct call *call) {
    if (!is_in_other_file(frame, call) || call->callee->space == SPACE_KERNEL) return (struct pointer){0};
    for (unsigned input = INPUT_FIRST_PARAMETER; input < call->argument_count; input++)
        if (gets_pointer(frame, call, input))
            store(frame, call->arguments[input].value, given_by(frame, call, input, path_behind(0)));
    const struct call_argument *result = &call->arguments[INPUT_RESULT];
    for (uint32_t index = 0; index < result->operation->slots.count; index++) {
        uint64_t slot = frame->body->slots.items[result->operation->slots.first + index];
        store(frame, at_slot(result->value, slot), given_by(frame, call, INPUT_RESULT, path_behind(slot)));
    }
    return given_by(frame, call, INPUT_RESULT, 0);
}

/* Returns the port of the pointer at a slot of a parameter, or of what a parameter points to. It has no function if the
 * object is neither. */
static struct port port_at(const struct frame *frame, const struct object *object, uint64_t slot) {
    bool is_pointee = is_input(object) && object->depth == 1 && object->key == 0;
    const struct object *parameter = is_pointee ? object->parent : object;
    if (parameter->memory.source != SOURCE_PARAMETER || parameter->key == INPUT_THIS) return (struct port){0};
    return (struct port){frame->node->function, (unsigned)parameter->key,
                         .path = is_pointee ? path_behind(slot) : slot};
}

static void add_output_contract(struct frame *frame, struct port port, struct pointer pointer) {
    const struct memory *memory = memory_of(pointer);
    if (port.function && memory)
        array_push(frame->arena, &frame->mapping->map.contracts,
                   (struct contract){frame->node, port, .memory = memory});
}

void add_contracts(struct frame *frame, const struct summary *summary) {
    const struct node *node = frame->node;
    if (!node->function->link_name || (frame->pass == PASS_DEVICE) != (node->space == SPACE_KERNEL)) return;
    array_each (item, &summary->objects) {
        const struct object *object = *item;
        frame->mapping->map.may_register |= is_input(object) && object->is_registered;
        struct port port = is_input(object) ? port_at(frame, object->parent, object->key) : (struct port){0};
        for (enum need_kind kind = 0; port.function && kind < NEED_COUNT; kind++)
            if (need_of(object, kind) && kind != NEED_DEVICE_CODE && kind != NEED_DEVICE_SYMBOL)
                array_push(frame->arena, &frame->mapping->map.contracts,
                           (struct contract){node, port, .need = need_of(object, kind)});
    }
    if (summary->is_incomplete) return;
    add_output_contract(frame, (struct port){node->function, .input = INPUT_RESULT}, summary->result);
    array_each (cell, &summary->outputs)
        if (!(*cell)->may_be_unchanged)
            add_output_contract(frame, port_at(frame, (*cell)->object, (*cell)->slot), (*cell)->at_exits);
}
