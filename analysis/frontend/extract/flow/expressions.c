/* Operators and conversions. */
#include "analysis/frontend/extract/flow/lowering.h"

typedef step_number lower_function(struct lowering *lowering, CXCursor expression);

enum { MOST_OPERANDS = 3 };

struct operands {
    CXCursor items[MOST_OPERANDS];
    size_t count;
};

static enum CXChildVisitResult add_operand(CXCursor child, CXCursor parent, CXClientData data) {
    (void)parent;
    struct operands *operands = data;
    if (clang_isExpression(child.kind) && operands->count++ < MOST_OPERANDS)
        operands->items[operands->count - 1] = child;
    return CXChildVisit_Continue;
}

static struct operands operands_of(CXCursor expression) {
    CXCursor none = clang_getNullCursor();
    struct operands operands = {{none, none, none}, 0};
    clang_visitChildren(expression, add_operand, &operands);
    return operands;
}

static bool is_cast(CXCursor expression) {
    switch (expression.kind) {
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXDynamicCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr: return true;
    default: return false;
    }
}

/* A null cursor unless the expression only converts or encloses another. */
static CXCursor converted_operand(CXCursor expression) {
    if (is_cast(expression) || expression.kind == CXCursor_ParenExpr || is_substitution(expression))
        return last_child(expression);
    if (expression.kind != CXCursor_UnexposedExpr) return clang_getNullCursor();
    struct operands operands = operands_of(expression);
    return operands.count == 1 ? operands.items[0] : clang_getNullCursor();
}

CXCursor innermost(CXCursor expression) {
    for (CXCursor inner; clang_isExpression((inner = converted_operand(expression)).kind);) expression = inner;
    return expression;
}

CXType pointee_of(CXCursor pointer) {
    CXType type = canonical_type_of(pointer);
    return type.kind == CXType_Pointer ? clang_getPointeeType(type) : type;
}

static bool is_pointer_object(CXCursor expression) {
    CXType type = canonical_type_of(expression);
    if (type.kind == CXType_Pointer || !may_be_pointer(type)) return type.kind == CXType_Pointer;
    CXCursor name = strip_expression(expression);
    return name.kind == CXCursor_DeclRefExpr && is_pointer_variable(clang_getCursorReferenced(name));
}

static step_number read_object(struct lowering *lowering, CXCursor expression, step_number address) {
    CXType type = canonical_type_of(expression);
    bool is_pointer = is_pointer_object(expression);
    if (!is_pointer && (may_be_pointer(type) || type.kind == CXType_Record)) return address;
    emit_touch(lowering, address, TOUCH_READ, expression);
    return is_pointer ? emit_on(lowering, STEP_LOAD, address) : 0;
}

/* The host's naming a function that only the device has is for another rule. */
static step_number address_of_function(struct lowering *lowering, CXCursor declaration, CXCursor name) {
    struct extractor *extractor = lowering->extractor;
    const struct function *function = facts_function(extractor->facts, function_key(extractor, declaration));
    if (!function || function->specifiers == SPECIFIER_DEVICE) return 0;
    return emit(lowering, (struct flow_step){STEP_FUNCTION, .key = function->key}, name);
}

static step_number address_of_name(struct lowering *lowering, CXCursor name) {
    CXCursor declaration = clang_getCursorReferenced(name);
    if (is_function(declaration)) return address_of_function(lowering, declaration, name);
    step_number address = name.kind == CXCursor_MemberRefExpr ? address_of_member(lowering, name)
                                                              : address_of_variable(lowering, declaration, name);
    if (lowering->wants_names && address && is_pointer_object(name)) note_name(lowering, address, name);
    return address;
}

static step_number address_of_element(struct lowering *lowering, CXCursor subscript) {
    struct operands operands = operands_of(subscript);
    size_t base = may_be_pointer(canonical_type_of(operands.items[1]));
    step_number array = may_be_pointer(canonical_type_of(operands.items[base]))
                            ? lower_value(lowering, operands.items[base])
                            : lower_address(lowering, operands.items[base]);
    lower_value(lowering, operands.items[!base]);
    return emit_offset(lowering, array, canonical_type_of(subscript));
}

static step_number lower_choice(struct lowering *lowering, CXCursor choice, lower_function *lower) {
    struct operands operands = operands_of(choice);
    int64_t value = 0;
    if (fold(operands.items[0], &value) == CONSTANT_INTEGER) return lower(lowering, operands.items[value ? 1 : 2]);
    step_number chosen = emit_plain(lowering, STEP_TEMPORARY);
    bool gives_pointer = lower == lower_address || may_be_pointer(canonical_type_of(choice));
    lower_condition(lowering, operands.items[0]);
    for (size_t index = 1; index <= 2; index++) {
        step_number branch = lower(lowering, operands.items[index]);
        if (gives_pointer) emit_store(lowering, chosen, branch);
        emit_plain(lowering, index == 1 ? STEP_ELSE : STEP_END);
    }
    return gives_pointer ? emit_on(lowering, STEP_LOAD, chosen) : 0;
}

/* As `++` and `+=` do. */
static step_number update(struct lowering *lowering, CXCursor operand) {
    step_number address = lower_address(lowering, operand);
    emit_touch(lowering, address, TOUCH_WRITE, operand);
    if (is_pointer_object(operand))
        emit_store(lowering, address,
                   emit_offset(lowering, emit_on(lowering, STEP_LOAD, address), pointee_of(operand)));
    return address;
}

static step_number assign(struct lowering *lowering, CXCursor assignment) {
    struct operands operands = operands_of(assignment);
    step_number value = lower_value(lowering, operands.items[1]);
    if (assignment.kind == CXCursor_CompoundAssignOperator) return update(lowering, operands.items[0]);
    step_number address = lower_address(lowering, operands.items[0]);
    emit_touch(lowering, address, TOUCH_WRITE, operands.items[0]);
    if (is_pointer_object(operands.items[0])) emit_store(lowering, address, value);
    return address;
}

step_number lower_unknown(struct lowering *lowering, CXCursor expression) {
    struct children children = push_children(lowering->extractor, expression);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(lowering->extractor, children, index);
        if (clang_isExpression(child.kind)) emit_on(lowering, STEP_FORGET, lower_address(lowering, child));
        if (clang_isStatement(child.kind)) lower_statement(lowering, child);
    }
    pop_children(lowering->extractor, children);
    return 0;
}

static bool is_assignment(CXCursor expression) {
    return expression.kind == CXCursor_CompoundAssignOperator ||
           (expression.kind == CXCursor_BinaryOperator &&
            clang_getCursorBinaryOperatorKind(expression) == CXBinaryOperator_Assign);
}

static bool is_unary(CXCursor expression, enum CXUnaryOperatorKind first, enum CXUnaryOperatorKind last) {
    if (expression.kind != CXCursor_UnaryOperator) return false;
    enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(expression);
    return kind >= first && kind <= last;
}

bool gives_reference(CXCursor call) {
    CXCursor callee = clang_getCursorReferenced(call);
    return is_function(callee) && is_reference_type(clang_getCanonicalType(clang_getCursorResultType(callee)));
}

/* False if the expression names no object. */
static bool lower_object(struct lowering *lowering, CXCursor expression, step_number *address) {
    if (expression.kind == CXCursor_DeclRefExpr || expression.kind == CXCursor_MemberRefExpr)
        *address = address_of_name(lowering, expression);
    else if (expression.kind == CXCursor_ArraySubscriptExpr)
        *address = address_of_element(lowering, expression);
    else if (expression.kind == CXCursor_StringLiteral)
        *address = emit(lowering, (struct flow_step){.kind = STEP_LITERAL}, expression);
    else if (is_unary(expression, CXUnaryOperator_Deref, CXUnaryOperator_Deref))
        *address = lower_value(lowering, last_child(expression));
    else if (is_unary(expression, CXUnaryOperator_PostInc, CXUnaryOperator_PreDec))
        *address = update(lowering, last_child(expression));
    else if (is_assignment(expression))
        *address = assign(lowering, expression);
    else if (expression.kind == CXCursor_CallExpr && gives_reference(expression))
        *address = lower_call(lowering, expression, 0);
    else
        return false;
    return true;
}

static step_number value_of_binary(struct lowering *lowering, CXCursor expression) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    if (kind == CXBinaryOperator_PtrMemD || kind == CXBinaryOperator_PtrMemI)
        return lower_unknown(lowering, expression);
    struct operands operands = operands_of(expression);
    CXCursor left = operands.items[0], right = operands.items[1];
    if (kind == CXBinaryOperator_Comma) {
        lower_discarded(lowering, left);
        return lower_value(lowering, right);
    }
    if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr) {
        int64_t value = 0;
        if (left.kind != CXCursor_BinaryOperator && fold(left, &value) == CONSTANT_INTEGER &&
            (value != 0) == (kind == CXBinaryOperator_LOr))
            return 0;
        lower_condition(lowering, left);
        lower_value(lowering, right);
        emit_plain(lowering, STEP_END);
        return 0;
    }
    step_number one = lower_value(lowering, left), other = lower_value(lowering, right);
    if (!may_be_pointer(canonical_type_of(expression))) return 0;
    return emit_offset(lowering, one ? one : other, pointee_of(expression));
}

static step_number value_of_conversion(struct lowering *lowering, CXCursor conversion, CXCursor operand) {
    CXType type = canonical_type_of(conversion);
    if (type.kind == CXType_Void) {
        lower_discarded(lowering, operand);
        return 0;
    }
    if (type.kind == CXType_Pointer && operand.kind == CXCursor_IntegerLiteral) return emit_plain(lowering, STEP_NULL);
    step_number value = lower_value(lowering, operand);
    return may_be_pointer(type) || type.kind == CXType_NullPtr ? value : 0;
}

static step_number value_of(struct lowering *lowering, CXCursor expression) {
    CXCursor operand = converted_operand(expression);
    if (!is_null(operand)) return value_of_conversion(lowering, expression, operand);
    step_number address = 0;
    if (lower_object(lowering, expression, &address)) return read_object(lowering, expression, address);
    if (canonical_type_of(expression).kind == CXType_Record) return lower_address(lowering, expression);
    switch (expression.kind) {
    case CXCursor_CallExpr: return lower_call(lowering, expression, 0);
    case CXCursor_BinaryOperator: return value_of_binary(lowering, expression);
    case CXCursor_ConditionalOperator: return lower_choice(lowering, expression, lower_value);
    case CXCursor_UnaryOperator:
        if (is_unary(expression, CXUnaryOperator_AddrOf, CXUnaryOperator_AddrOf))
            return lower_address(lowering, last_child(expression));
        return value_of_conversion(lowering, expression, last_child(expression));
    case CXCursor_InitListExpr:
        if (is_array_type(canonical_type_of(expression))) return lower_address(lowering, expression);
        operand = last_child(expression);
        return is_null(operand) ? emit_plain(lowering, STEP_NULL) : lower_value(lowering, operand);
    case CXCursor_CXXThisExpr: return this_pointer(lowering);
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr: return emit_plain(lowering, STEP_NULL);
    case CXCursor_CXXNewExpr: return lower_new(lowering, expression);
    case CXCursor_CXXDeleteExpr:
        operand = last_child(expression);
        address = lower_value(lowering, operand);
        if (address && !allocates_itself(lowering->extractor, pointee_of(operand)))
            emit(lowering, (struct flow_step){STEP_DELETE, .from = address}, operand);
        return 0;
    case CXCursor_CXXThrowExpr: emit_plain(lowering, STEP_STOP); return 0;
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_UnaryExpr:
    case CXCursor_CXXTypeidExpr:
    case CXCursor_RequiresExpr:
    case CXCursor_ConceptSpecializationExpr: return 0;
    default: return lower_unknown(lowering, expression);
    }
}

/* Otherwise the conversion makes a new value. */
static bool keeps_object(CXCursor conversion, CXCursor operand) {
    if (conversion.kind != CXCursor_UnexposedExpr && operand.kind != CXCursor_UnexposedExpr) return true;
    CXType type = canonical_type_of(conversion), inner = canonical_type_of(operand);
    return (type.kind == CXType_Record && inner.kind == CXType_Record) ||
           (is_array_type(type) && is_array_type(inner)) ||
           clang_equalTypes(clang_getUnqualifiedType(type), clang_getUnqualifiedType(inner));
}

static step_number address_of(struct lowering *lowering, CXCursor expression) {
    CXCursor operand = converted_operand(expression);
    if (!is_null(operand) && keeps_object(expression, operand)) return lower_address(lowering, operand);
    step_number address = 0;
    if (is_null(operand) && lower_object(lowering, expression, &address)) return address;
    if (expression.kind == CXCursor_ConditionalOperator) return lower_choice(lowering, expression, lower_address);
    if (expression.kind == CXCursor_BinaryOperator && canonical_type_of(expression).kind == CXType_Record)
        return lower_unknown(lowering, expression);
    step_number temporary = emit(lowering, (struct flow_step){.kind = STEP_TEMPORARY}, expression);
    initialize(lowering, temporary, canonical_type_of(expression), expression);
    return temporary;
}

static step_number lower_nested(struct lowering *lowering, CXCursor expression, lower_function *lower) {
    if (!clang_isExpression(expression.kind) || !enter(lowering)) return 0;
    step_number result = lower(lowering, expression);
    leave(lowering);
    return result;
}

step_number lower_value(struct lowering *lowering, CXCursor expression) {
    return lower_nested(lowering, expression, value_of);
}

step_number lower_address(struct lowering *lowering, CXCursor expression) {
    return lower_nested(lowering, expression, address_of);
}

void lower_discarded(struct lowering *lowering, CXCursor expression) {
    step_number address = 0;
    while (expression.kind == CXCursor_ParenExpr) expression = last_child(expression);
    if (is_substitution(expression) || !lower_object(lowering, expression, &address)) lower_value(lowering, expression);
}
