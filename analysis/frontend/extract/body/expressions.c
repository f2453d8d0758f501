/* Expressions: names, constants and conversions, and the choice among all other kinds. */
#include "analysis/frontend/extract/body/lowering.h"

static enum CXChildVisitResult add_operand(CXCursor child, CXCursor parent, CXClientData data) {
    (void)parent;
    struct operands *operands = data;
    if (clang_isExpression(child.kind) && operands->count++ < MOST_OPERANDS)
        operands->items[operands->count - 1] = child;
    return CXChildVisit_Continue;
}

struct operands operands_of(CXCursor expression) {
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

/* Returns a null cursor unless the expression only converts or encloses another. */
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

/* Whether the expression names a pointer, and not an array that only decays to one. */
static bool is_pointer_object(CXCursor expression) {
    CXType type = canonical_type_of(expression);
    if (type.kind == CXType_Pointer || !may_be_pointer(type)) return type.kind == CXType_Pointer;
    CXCursor name = strip_expression(expression);
    return name.kind == CXCursor_DeclRefExpr && is_pointer_variable(clang_getCursorReferenced(name));
}

static value_id read_object(struct lowering *lowering, CXCursor expression, value_id address) {
    CXType type = canonical_type_of(expression);
    /* The only binary operators that name an object are assignments, and their value is the one just stored. */
    if (expression.kind == CXCursor_BinaryOperator || expression.kind == CXCursor_CompoundAssignOperator)
        return array_last(&lowering->operations)->operation.b;
    if (type.kind == CXType_Record || type.kind == CXType_Overload ||
        (may_be_pointer(type) && !is_pointer_object(expression)))
        return address;
    struct operation load = typed(OP_LOAD, type);
    CXCursor named = expression.kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(expression) : expression;
    load.names_local = named.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage(named) == 0;
    value_id value = emit_access(lowering, load, address, expression);
    return load.type == SCALAR_POINTER ? with_declared_variable(lowering, expression, value) : value;
}

static value_id address_of_function(struct lowering *lowering, CXCursor declaration, CXCursor name) {
    fact_key key = function_key(lowering->extractor, declaration);
    if (!facts_function(lowering->extractor->facts, key)) return 0;
    return emit_at(lowering, (struct operation){OP_FUNCTION, .use = claim_use(lowering, name), .key = key}, name);
}

/* libclang does not say which instantiation a name in a braced list stands for, so it may be any that the function's
 * lists name. They are gathered once, in an array. */
static value_id address_of_listed_template(struct lowering *lowering, CXCursor overloads, CXCursor name) {
    CXCursor template = clang_getOverloadedDecl(overloads, 0);
    if (clang_getNumOverloadedDecls(overloads) != 1 || template.kind != CXCursor_FunctionTemplate) return 0;
    value_id array = own_variable_of(lowering, template);
    if (array) return emit_load(lowering, array);
    fact_key pattern = function_key(lowering->extractor, template);
    array_each (use, &lowering->function->uses) {
        const struct function *named =
            use->kind == USE_FUNCTION_ADDRESS ? facts_function(lowering->extractor->facts, use->target) : NULL;
        if (!named || named->pattern != pattern) continue;
        if (!array) array = declare_variable(lowering, template, (struct operation){.opcode = OP_TEMPORARY});
        value_id element = emit_unplaced(lowering, (struct operation){OP_OFFSET, .has_slots = true, .a = array});
        emit_store(lowering, element, emit_at(lowering, (struct operation){OP_FUNCTION, .key = named->key}, name));
    }
    return emit_load(lowering, array);
}

static value_id address_of_name(struct lowering *lowering, CXCursor name) {
    CXCursor declaration = clang_getCursorReferenced(name);
    if (is_function(declaration)) return address_of_function(lowering, declaration, name);
    if (declaration.kind == CXCursor_OverloadedDeclRef) return address_of_listed_template(lowering, declaration, name);
    /* This takes a pointer to the member, through which any code may store. */
    if (name.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_FieldDecl)
        overwrite_member(lowering, declaration);
    value_id address = name.kind == CXCursor_MemberRefExpr ? address_of_member(lowering, name)
                                                           : address_of_variable(lowering, declaration, name);
    if (lowering->wants_names && address && (is_pointer_object(name) || is_tensor(lowering, name)))
        note_name(lowering, address, name);
    return address;
}

value_id lower_unknown(struct lowering *lowering, CXCursor expression) {
    struct children children = push_children(lowering->extractor, expression);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(lowering->extractor, children, index);
        if (clang_isExpression(child.kind)) emit_forget(lowering, lower_address(lowering, child));
        if (clang_isStatement(child.kind))
            lower_statement(lowering, statement_tree_of(lowering->extractor, lowering->function, child, true));
    }
    pop_children(lowering->extractor, children);
    return 0;
}

bool gives_reference(CXCursor call) {
    CXCursor callee = clang_getCursorReferenced(call);
    return is_function(callee) && is_reference_type(clang_getCanonicalType(clang_getCursorResultType(callee)));
}

/* Returns false if the expression names no object. */
static bool lower_object(struct lowering *lowering, CXCursor expression, value_id *address) {
    if (expression.kind == CXCursor_DeclRefExpr || expression.kind == CXCursor_MemberRefExpr)
        *address = address_of_name(lowering, expression);
    else if (expression.kind == CXCursor_StringLiteral)
        *address = emit_at(lowering, (struct operation){.opcode = OP_STRING}, expression);
    else if (expression.kind == CXCursor_CallExpr && gives_reference(expression))
        *address = lower_call(lowering, expression, 0);
    else
        return lower_object_operator(lowering, expression, address);
    return true;
}

/* Returns 0 unless the parser can evaluate the expression to an integer. */
static value_id lower_constant(struct lowering *lowering, CXCursor expression, bool is_literal) {
    int64_t value = 0;
    if (fold(expression, &value) != CONSTANT_INTEGER) return 0;
    value_id constant = emit_constant(lowering, canonical_type_of(expression), value);
    emitted(lowering, constant)->operation.is_literal = is_literal;
    return constant;
}

static value_id lower_real(struct lowering *lowering, CXCursor literal) {
    CXEvalResult result = clang_Cursor_Evaluate(literal);
    if (!result) return 0;
    struct operation constant = typed(OP_CONSTANT, canonical_type_of(literal));
    constant.real = clang_EvalResult_getAsDouble(result);
    clang_EvalResult_dispose(result);
    return emit_unplaced(lowering, constant);
}

/* Returns 0 unless the name is an enumerator's or a constant's. The function's own locals are loaded as others are. */
static value_id lower_named_constant(struct lowering *lowering, CXCursor name) {
    CXCursor declaration = clang_getCursorReferenced(name);
    bool is_enumerator = declaration.kind == CXCursor_EnumConstantDecl;
    CXType type = canonical_type_of(name);
    bool may_be_constant = clang_isConstQualifiedType(type) && (type.kind <= CXType_Int128 || type.kind == CXType_Enum);
    if (!is_enumerator && !(may_be_constant && !own_variable_of(lowering, declaration))) return 0;
    return lower_constant(lowering, name, is_enumerator);
}

static value_id value_of_conversion(struct lowering *lowering, CXCursor conversion, CXCursor operand) {
    CXType type = canonical_type_of(conversion);
    if (type.kind == CXType_Void || type.kind == CXType_Record) {
        lower_discarded(lowering, operand);
        return 0;
    }
    if (type.kind == CXType_Pointer && operand.kind == CXCursor_IntegerLiteral) {
        struct operation pointer = {.opcode = OP_NULL};
        fold(operand, &pointer.constant);
        return emit_unplaced(lowering, pointer);
    }
    if (type.kind == CXType_Pointer)
        note_reinterpretation(lowering, conversion, pointee_of(operand), clang_getPointeeType(type));
    return emit_conversion(lowering, lower_value(lowering, operand), type);
}

static value_id value_of(struct lowering *lowering, CXCursor expression) {
    CXCursor operand = converted_operand(expression);
    if (!is_null(operand)) return value_of_conversion(lowering, expression, operand);
    value_id value = expression.kind == CXCursor_DeclRefExpr ? lower_named_constant(lowering, expression) : 0;
    if (value || (value = lower_coordinate(lowering, expression))) return value;
    if (lower_object(lowering, expression, &value)) return read_object(lowering, expression, value);
    CXType type = canonical_type_of(expression);
    if (type.kind == CXType_Record) return lower_address(lowering, expression);
    if (lower_value_operator(lowering, expression, &value)) return value;
    switch (expression.kind) {
    case CXCursor_CallExpr: return lower_call(lowering, expression, 0);
    case CXCursor_InitListExpr:
        if (is_array_type(type)) return lower_address(lowering, expression);
        operand = last_child(expression);
        return is_null(operand) ? emit_zero(lowering, type) : lower_value(lowering, operand);
    case CXCursor_CXXThisExpr: return this_pointer(lowering);
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr: return emit(lowering, OP_NULL, 0);
    case CXCursor_CXXNewExpr: return lower_new(lowering, expression);
    case CXCursor_CXXDeleteExpr:
        operand = last_child(expression);
        value = lower_value(lowering, operand);
        if (value && !allocates_itself(lowering->extractor, pointee_of(operand)))
            emit_at(lowering, (struct operation){OP_DELETE, .a = value}, operand);
        return 0;
    case CXCursor_CXXThrowExpr:
        overwrite_members(lowering, canonical_type_of(last_child(expression)));
        emit(lowering, OP_STOP, 0);
        return 0;
    case CXCursor_FloatingLiteral: return lower_real(lowering, expression);
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_SizeOfPackExpr:
    case CXCursor_UnaryExpr:
    case CXCursor_RequiresExpr:
    case CXCursor_ConceptSpecializationExpr:
        return lower_constant(lowering, expression, expression.kind == CXCursor_IntegerLiteral);
    case CXCursor_CXXTypeidExpr: return 0;
    default:
        return is_default_argument(expression) ? lower_constant(lowering, expression, false)
                                               : lower_unknown(lowering, expression);
    }
}

/* Whether the conversion names the same object as its operand does, and makes no new value. */
static bool keeps_object(CXCursor conversion, CXCursor operand) {
    if (conversion.kind != CXCursor_UnexposedExpr && operand.kind != CXCursor_UnexposedExpr) return true;
    CXType type = canonical_type_of(conversion), inner = canonical_type_of(operand);
    return (type.kind == CXType_Record && inner.kind == CXType_Record) ||
           (is_array_type(type) && is_array_type(inner)) ||
           clang_equalTypes(clang_getUnqualifiedType(type), clang_getUnqualifiedType(inner));
}

static value_id address_of(struct lowering *lowering, CXCursor expression) {
    CXCursor operand = converted_operand(expression);
    if (!is_null(operand) && keeps_object(expression, operand)) {
        if (is_cast(expression))
            note_reinterpretation(lowering, expression, canonical_type_of(operand), canonical_type_of(expression));
        return lower_address(lowering, operand);
    }
    value_id address = 0;
    if (is_null(operand) && lower_object(lowering, expression, &address)) return address;
    if (expression.kind == CXCursor_ConditionalOperator) return lower_choice(lowering, expression, lower_address);
    if (expression.kind == CXCursor_BinaryOperator &&
        clang_getCursorBinaryOperatorKind(expression) == CXBinaryOperator_Comma) {
        lower_discarded(lowering, first_child(expression));
        return lower_address(lowering, last_child(expression));
    }
    if (expression.kind == CXCursor_BinaryOperator && canonical_type_of(expression).kind == CXType_Record)
        return lower_unknown(lowering, expression);
    value_id temporary = emit_at(lowering, (struct operation){.opcode = OP_TEMPORARY}, expression);
    initialize(lowering, temporary, canonical_type_of(expression), expression);
    return temporary;
}

static value_id lower_nested(struct lowering *lowering, CXCursor expression, lower_function *lower) {
    if (!clang_isExpression(expression.kind) || !enter(lowering)) return 0;
    value_id result = lower(lowering, expression);
    leave(lowering);
    return result;
}

value_id lower_value(struct lowering *lowering, CXCursor expression) {
    value_id value = lower_nested(lowering, expression, value_of);
    if (value || !clang_isExpression(expression.kind)) return value;
    /* A number has a type even where nothing else is known of it. */
    struct operation unknown = typed(OP_UNKNOWN, canonical_type_of(expression));
    return unknown.type && unknown.type != SCALAR_POINTER ? emit_unplaced(lowering, unknown) : 0;
}

value_id lower_address(struct lowering *lowering, CXCursor expression) {
    return lower_nested(lowering, expression, address_of);
}

void lower_discarded(struct lowering *lowering, CXCursor expression) {
    value_id address = 0;
    while (expression.kind == CXCursor_ParenExpr) expression = last_child(expression);
    if (is_substitution(expression) || !lower_object(lowering, expression, &address)) lower_value(lowering, expression);
}
