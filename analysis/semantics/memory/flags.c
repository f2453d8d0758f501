/* Which conditions look like a flag that a program uses to choose between the host and the device. */
#include "analysis/semantics/memory/interpreter.h"

static enum flag_likeness likeness_of_operand(const struct operation *operand) {
    bool is_bound = operand->opcode >= OP_LESS && operand->opcode <= OP_GREATER_EQUAL;
    if (is_bound || operand->type == SCALAR_POINTER || operand->is_literal) return NO_FLAG;
    if (operand->type == SCALAR_BOOL) return FLAG;
    /* An enumeration in a local, or from a call, is as likely to be a status. */
    if (operand->is_enum) return operand->names_local || operand->opcode == OP_CALL ? MAYBE_FLAG : FLAG;
    return operand->names_local ? NO_FLAG : MAYBE_FLAG;
}

/* The loop takes the left operand, since a long chain of `&&` nests on that side. */
enum flag_likeness flag_likeness_of(const struct body *body, value_id condition) {
    enum flag_likeness strongest = NO_FLAG;
    while (condition && strongest != FLAG) {
        const struct operation *operation = operation_at(body, condition);
        bool has_parts = operation->opcode == OP_CONVERT || operation->opcode == OP_NOT ||
                         (operation->opcode >= OP_EQUAL && operation->opcode <= OP_LOGICAL_OR);
        enum flag_likeness own = has_parts ? flag_likeness_of(body, operation->b) : likeness_of_operand(operation);
        if (own > strongest) strongest = own;
        condition = has_parts ? operation->a : 0;
    }
    return strongest;
}
