/* Addresses that the host keeps in integers, as the driver's `CUdeviceptr` does. Only a function's own variables are
 * followed, and only from when they get an address, so other integers cost nothing. */
#include "analysis/semantics/memory/library.h"

static const struct pointer unknown;

void follow_as_address(struct pointer variable) {
    struct object *object = variable.object;
    if (!object || object->cells || variable.is_moved || variable.is_opaque || object->memory.source != SOURCE_LOCAL)
        return;
    /* What it held before is not known. */
    object->is_forgotten = object->is_integer = true;
}

static bool is_followed(struct pointer variable) {
    return variable.object && variable.object->is_integer && !variable.is_moved && !variable.is_opaque;
}

/* Any other term could be the distance to another allocation. */
static bool is_offset(const struct body *body, value_id term) {
    const struct operation *operation = term ? operation_at(body, term) : NULL;
    if (operation && operation->opcode == OP_CONVERT) return is_offset(body, operation->a);
    return operation && (operation->opcode == OP_CONSTANT || operation->opcode == OP_MULTIPLY);
}

struct pointer follow_integer(struct frame *frame, const struct operation *operation) {
    struct pointer first = first_operand(frame, operation), second = frame->values[operation->b];
    if (frame->pass != PASS_HOST || !first.object) return unknown;
    if (operation->opcode == OP_ARGUMENT && !operation->is_const && is_followed(first)) store(frame, first, unknown);
    if (operation->opcode == OP_CONVERT && operation->type == SCALAR_POINTER) return first;
    if (operation->type != SCALAR_U64) return unknown;
    switch (operation->opcode) {
    case OP_CONVERT: return first;
    case OP_LOAD: return is_followed(first) ? load(frame, first) : unknown;
    case OP_ADD: return is_offset(frame->body, operation->b) ? at_element(first, -1) : unknown;
    case OP_STORE:
        /* The caller may be following the variable. */
        if (is_input(first.object) && !first.is_moved && !first.is_opaque) forget(frame, first, false);
        if (second.object) follow_as_address(first);
        if (is_followed(first)) store(frame, first, second);
        return unknown;
    default: return unknown;
    }
}
