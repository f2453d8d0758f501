/* The built-in operators. */
#include "analysis/frontend/extract/body/lowering.h"

/* Returns the operation of a binary operator or a compound assignment. */
static enum opcode opcode_of(enum CXBinaryOperatorKind kind) {
    /* The opcodes are in the same order as the operators within each of these runs. */
    static const struct {
        enum CXBinaryOperatorKind first, last;
        enum opcode opcode;
    } runs[] = {{CXBinaryOperator_Mul, CXBinaryOperator_Shr, OP_MULTIPLY},
                {CXBinaryOperator_LT, CXBinaryOperator_NE, OP_LESS},
                {CXBinaryOperator_And, CXBinaryOperator_Or, OP_AND},
                {CXBinaryOperator_LAnd, CXBinaryOperator_LOr, OP_LOGICAL_AND},
                {CXBinaryOperator_MulAssign, CXBinaryOperator_OrAssign, OP_MULTIPLY}};
    for (size_t index = 0; index < COUNT_OF(runs); index++)
        if (kind >= runs[index].first && kind <= runs[index].last) return runs[index].opcode + kind - runs[index].first;
    return OP_UNKNOWN;
}

/* Adds `index` elements to the pointer, or subtracts them. */
static value_id move_pointer(struct lowering *lowering, enum opcode opcode, value_id pointer, value_id index,
                             CXType element) {
    if (opcode == OP_SUBTRACT) {
        index = emit_unplaced(lowering, (struct operation){OP_CONVERT, SCALAR_I64, .a = index});
        index = emit_unplaced(lowering, (struct operation){OP_NEGATE, SCALAR_I64, .a = index});
    }
    return emit_offset(lowering, pointer, index, element);
}

static void store_to(struct lowering *lowering, CXCursor target, value_id address, value_id value) {
    struct operation store = typed(OP_STORE, canonical_type_of(target));
    store.b = value;
    emit_access(lowering, store, address, target);
}

struct update {
    value_id address, old_value;
};

/* Lowers `target += amount` and its like, which compute in `type`. The store stands for both of the accesses. */
static struct update lower_update(struct lowering *lowering, CXCursor target, enum opcode opcode, value_id amount,
                                  CXType type) {
    CXType own_type = canonical_type_of(target);
    value_id address = lower_address(lowering, target);
    value_id old = address ? emit_typed(lowering, OP_LOAD, own_type, address, 0) : 0, value = 0;
    if (may_be_pointer(own_type)) {
        value = move_pointer(lowering, opcode, old, amount, pointee_of(target));
    } else if (old) {
        if (opcode == OP_SHIFT_LEFT || opcode == OP_SHIFT_RIGHT) type = own_type;
        value = emit_typed(lowering, opcode, type, emit_conversion(lowering, old, type), amount);
        value = emit_conversion(lowering, value, own_type);
    }
    store_to(lowering, target, address, value);
    return (struct update){address, old};
}

static struct update lower_increment(struct lowering *lowering, CXCursor expression, bool is_increment) {
    CXType type = canonical_type_of(expression);
    struct operation one = {OP_CONSTANT, may_be_pointer(type) ? SCALAR_I32 : typed(OP_CONSTANT, type).type,
                            .constant = 1};
    if (one.type == SCALAR_F32 || one.type == SCALAR_F64) one.real = 1;
    return lower_update(lowering, last_child(expression), is_increment ? OP_ADD : OP_SUBTRACT,
                        emit_unplaced(lowering, one), type);
}

static value_id lower_assignment(struct lowering *lowering, CXCursor assignment, enum CXBinaryOperatorKind kind) {
    struct operands operands = operands_of(assignment);
    CXCursor target = operands.items[0];
    value_id value = lower_value(lowering, operands.items[1]);
    if (kind != CXBinaryOperator_Assign)
        return lower_update(lowering, target, opcode_of(kind), value, canonical_type_of(operands.items[1])).address;
    value_id address = lower_address(lowering, target);
    store_to(lowering, target, address, value);
    return address;
}

static value_id address_of_element(struct lowering *lowering, CXCursor subscript) {
    struct operands operands = operands_of(subscript);
    size_t base = may_be_pointer(canonical_type_of(operands.items[1]));
    value_id array = may_be_pointer(canonical_type_of(operands.items[base]))
                         ? lower_value(lowering, operands.items[base])
                         : lower_address(lowering, operands.items[base]);
    value_id index = lower_value(lowering, operands.items[!base]);
    return emit_offset(lowering, array, index, canonical_type_of(subscript));
}

bool lower_object_operator(struct lowering *lowering, CXCursor expression, value_id *address) {
    enum CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(expression);
    bool is_binary = expression.kind == CXCursor_BinaryOperator || expression.kind == CXCursor_CompoundAssignOperator;
    enum CXBinaryOperatorKind binary = is_binary ? clang_getCursorBinaryOperatorKind(expression) : 0;
    if (expression.kind == CXCursor_ArraySubscriptExpr)
        *address = address_of_element(lowering, expression);
    else if (unary == CXUnaryOperator_Deref)
        *address = lower_value(lowering, last_child(expression));
    else if (unary == CXUnaryOperator_PreInc || unary == CXUnaryOperator_PreDec)
        *address = lower_increment(lowering, expression, unary == CXUnaryOperator_PreInc).address;
    else if (binary >= CXBinaryOperator_Assign && binary <= CXBinaryOperator_OrAssign)
        *address = lower_assignment(lowering, expression, binary);
    else
        return false;
    return true;
}

static value_id lower_condition(struct lowering *lowering, CXCursor condition) {
    value_id value = lower_value(lowering, condition);
    emit_names(lowering);
    return value;
}

value_id lower_choice(struct lowering *lowering, CXCursor choice, lower_function *lower) {
    struct operands operands = operands_of(choice);
    struct decision decision = decide_operand(operands.items[0]);
    if (decision.is_decided) return lower(lowering, operands.items[decision.outcome ? 1 : 2]);
    value_id chosen = emit(lowering, OP_TEMPORARY, 0);
    enum scalar_type type = lower == lower_address ? SCALAR_POINTER : typed(OP_LOAD, canonical_type_of(choice)).type;
    emit(lowering, OP_IF, lower_condition(lowering, operands.items[0]));
    for (size_t index = 1; index <= 2; index++) {
        value_id arm = lower(lowering, operands.items[index]);
        if (type) emit_access(lowering, (struct operation){OP_STORE, type, .b = arm}, chosen, choice);
        emit(lowering, index == 1 ? OP_ELSE : OP_END, 0);
    }
    return type ? emit_access(lowering, (struct operation){OP_LOAD, .type = type}, chosen, choice) : 0;
}

static value_id lower_logical(struct lowering *lowering, enum opcode opcode, struct operands operands, CXType type) {
    struct decision decision = decide_operand(operands.items[0]);
    if (decision.is_decided && decision.outcome == (opcode == OP_LOGICAL_OR))
        return emit_constant(lowering, type, decision.outcome);
    value_id left = lower_condition(lowering, operands.items[0]);
    emit(lowering, OP_IF, opcode == OP_LOGICAL_OR ? emit_typed(lowering, OP_NOT, type, left, 0) : left);
    value_id right = lower_value(lowering, operands.items[1]);
    emit(lowering, OP_END, 0);
    return emit_typed(lowering, opcode, type, left, right);
}

static value_id lower_binary(struct lowering *lowering, CXCursor expression) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    if (kind == CXBinaryOperator_PtrMemD || kind == CXBinaryOperator_PtrMemI)
        return lower_unknown(lowering, expression);
    struct operands operands = operands_of(expression);
    if (kind == CXBinaryOperator_Comma) {
        lower_discarded(lowering, operands.items[0]);
        return lower_value(lowering, operands.items[1]);
    }
    enum opcode opcode = opcode_of(kind);
    CXType type = canonical_type_of(expression);
    if (opcode == OP_LOGICAL_AND || opcode == OP_LOGICAL_OR) return lower_logical(lowering, opcode, operands, type);
    value_id values[] = {lower_value(lowering, operands.items[0]), 0};
    values[1] = lower_value(lowering, operands.items[1]);
    if (!may_be_pointer(type)) return emit_typed(lowering, opcode, type, values[0], values[1]);
    size_t base = may_be_pointer(canonical_type_of(operands.items[1]));
    return move_pointer(lowering, opcode, values[base], values[!base], pointee_of(expression));
}

static value_id lower_unary(struct lowering *lowering, CXCursor expression) {
    enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(expression);
    if (kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PostDec)
        return lower_increment(lowering, expression, kind == CXUnaryOperator_PostInc).old_value;
    if (kind == CXUnaryOperator_AddrOf) return lower_address(lowering, last_child(expression));
    value_id operand = lower_value(lowering, last_child(expression));
    CXType type = canonical_type_of(expression);
    switch (kind) {
    case CXUnaryOperator_Minus: return emit_typed(lowering, OP_NEGATE, type, operand, 0);
    case CXUnaryOperator_Not: return emit_typed(lowering, OP_COMPLEMENT, type, operand, 0);
    case CXUnaryOperator_LNot: return emit_typed(lowering, OP_NOT, type, operand, 0);
    case CXUnaryOperator_Plus:
    case CXUnaryOperator_Extension: return operand;
    default: return 0;
    }
}

bool lower_value_operator(struct lowering *lowering, CXCursor expression, value_id *value) {
    if (expression.kind == CXCursor_BinaryOperator)
        *value = lower_binary(lowering, expression);
    else if (expression.kind == CXCursor_UnaryOperator)
        *value = lower_unary(lowering, expression);
    else if (expression.kind == CXCursor_ConditionalOperator)
        *value = lower_choice(lowering, expression, lower_value);
    else
        return false;
    return true;
}
