/* Statements, and the function that holds them. */
#include "analysis/frontend/extract/flow/lowering.h"

static bool is_local(CXCursor operand) {
    CXCursor declaration = clang_getCursorReferenced(operand);
    return operand.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_VarDecl &&
           clang_Cursor_hasVarDeclGlobalStorage(declaration) == 0;
}

/* The loop takes the left operand, since a long chain of `&&` nests on that side. */
static enum condition classify(CXCursor written) {
    enum condition strongest = CONDITION_PLAIN;
    for (CXCursor operand = innermost(written);; operand = innermost(first_child(operand))) {
        enum CXBinaryOperatorKind kind = operand.kind == CXCursor_BinaryOperator
                                             ? clang_getCursorBinaryOperatorKind(operand)
                                             : CXBinaryOperator_Invalid;
        if (operand.kind == CXCursor_UnaryOperator && clang_getCursorUnaryOperatorKind(operand) == CXUnaryOperator_LNot)
            continue;
        CXType type = canonical_type_of(operand);
        enum condition own = CONDITION_MAYBE_FLAG;
        bool goes_on = kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr || kind == CXBinaryOperator_EQ ||
                       kind == CXBinaryOperator_NE;
        if (goes_on)
            own = classify(last_child(operand));
        else if ((kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_GE) || may_be_pointer(type) ||
                 type.kind == CXType_NullPtr || operand.kind == CXCursor_IntegerLiteral ||
                 operand.kind == CXCursor_GNUNullExpr ||
                 clang_getCursorReferenced(operand).kind == CXCursor_EnumConstantDecl ||
                 (is_local(operand) && type.kind != CXType_Bool && type.kind != CXType_Enum))
            own = CONDITION_PLAIN;
        else if (type.kind == CXType_Bool ||
                 (type.kind == CXType_Enum && !is_local(operand) && operand.kind != CXCursor_CallExpr))
            own = CONDITION_FLAG;
        if (own > strongest) strongest = own;
        if (!goes_on || strongest == CONDITION_FLAG) return strongest;
    }
}

void lower_condition(struct lowering *lowering, CXCursor condition) {
    lower_value(lowering, condition);
    emit_names(lowering);
    emit(lowering, (struct flow_step){STEP_IF, .condition = classify(condition)}, clang_getNullCursor());
}

static void lower_statements(struct lowering *lowering, struct children children, size_t first, size_t end) {
    for (size_t index = first; index < end; index++)
        lower_statement(lowering, child_at(lowering->extractor, children, index));
}

static void lower_if(struct lowering *lowering, struct children children) {
    struct extractor *extractor = lowering->extractor;
    size_t at = 0;
    while (at < children.count && !(clang_isExpression(child_at(extractor, children, at).kind) &&
                                    canonical_type_of(child_at(extractor, children, at)).kind == CXType_Bool))
        at++;
    if (at == children.count) return; /* `if consteval` */
    lower_statements(lowering, children, 0, at);
    int64_t value = 0;
    if (fold(child_at(extractor, children, at), &value) == CONSTANT_INTEGER) {
        lower_statement(lowering, child_at(extractor, children, at + (value ? 1 : 2)));
        return;
    }
    lower_condition(lowering, child_at(extractor, children, at));
    lower_statement(lowering, child_at(extractor, children, at + 1));
    emit_plain(lowering, STEP_ELSE);
    lower_statement(lowering, child_at(extractor, children, at + 2));
    emit_plain(lowering, STEP_END);
}

/* The parts of a head that are left out are no children, so only a full head shows which is the increment. */
static void lower_loop(struct lowering *lowering, CXCursor loop, struct children children) {
    enum { FULL_FOR = 4 };
    struct extractor *extractor = lowering->extractor;
    bool is_full = loop.kind == CXCursor_ForStmt && children.count == FULL_FOR;
    size_t first = is_full || child_at(extractor, children, 0).kind == CXCursor_DeclStmt, body = children.count - 1;
    lower_statements(lowering, children, 0, first);
    if (loop_never_runs(extractor, children)) return;
    emit_plain(lowering, STEP_LOOP);
    lower_statements(lowering, children, first, body - is_full);
    lower_statements(lowering, children, body, body + 1);
    if (is_full) {
        emit_plain(lowering, STEP_CASE);
        lower_statements(lowering, children, body - 1, body);
    }
    emit_plain(lowering, STEP_END);
}

/* `do { } while (0)` is a plain block, unless something leaves it early. */
static void lower_do(struct lowering *lowering, struct children children) {
    int64_t value = 1;
    bool repeats = fold(child_at(lowering->extractor, children, 1), &value) != CONSTANT_INTEGER || value;
    step_number opening = emit_plain(lowering, repeats ? STEP_LOOP : STEP_SWITCH);
    lower_statements(lowering, children, 0, children.count);
    bool is_block = !repeats;
    for (size_t index = opening; is_block && index < lowering->steps.count; index++)
        is_block = lowering->steps.items[index].step.kind != STEP_JUMP;
    if (is_block)
        lowering->steps.items[opening - 1].step.kind = STEP_NULL;
    else
        emit_plain(lowering, STEP_END);
}

static void lower_range_for(struct lowering *lowering, struct children children) {
    struct extractor *extractor = lowering->extractor;
    if (children.count < 3) return;
    CXCursor declaration = child_at(extractor, children, children.count - 3);
    CXCursor range = child_at(extractor, children, children.count - 2);
    CXType type = canonical_type_of(declaration);
    lower_statements(lowering, children, 0, children.count - 3);
    /* A device container's iterators fetch each element. */
    bool is_fetched = layout_of(extractor, canonical_type_of(range))->role == ROLE_DEVICE_CONTAINER;
    step_number element =
        is_fetched ? 0 : emit_offset(lowering, lower_elements(lowering, range), without_reference(type));
    emit_plain(lowering, STEP_LOOP);
    step_number variable = declare_variable(lowering, declaration, (struct flow_step){.kind = STEP_LOCAL});
    if (is_reference_type(type))
        emit_store(lowering, variable, element);
    else
        copy_object(lowering, variable, element, type, range);
    emit_names(lowering);
    lower_statements(lowering, children, children.count - 1, children.count);
    emit_plain(lowering, STEP_END);
}

static void lower_switch(struct lowering *lowering, struct children children) {
    lower_statements(lowering, children, 0, children.count - 1);
    emit(lowering, (struct flow_step){STEP_SWITCH, .condition = CONDITION_MAYBE_FLAG}, clang_getNullCursor());
    lower_statements(lowering, children, children.count - 1, children.count);
    emit_plain(lowering, STEP_END);
}

static void lower_return(struct lowering *lowering, CXCursor value) {
    CXType type = clang_getResultType(canonical_type_of(lowering->definition));
    step_number pointer = 0;
    if (type.kind == CXType_Record)
        initialize(lowering, emit_on(lowering, STEP_LOAD, lowering->result_variable), type, value);
    else
        pointer = is_reference_type(type) ? lower_address(lowering, value) : lower_value(lowering, value);
    emit_names(lowering);
    /* A local that is returned may become the result, and so live on. */
    if (type.kind != CXType_Record) lower_destructions(lowering, 0);
    emit(lowering, (struct flow_step){STEP_RETURN, .from = pointer}, clang_getNullCursor());
}

static void lower_local(struct lowering *lowering, CXCursor declaration) {
    struct extractor *extractor = lowering->extractor;
    if (clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1 && !specifiers_of(extractor, declaration).written)
        return;
    CXType type = canonical_type_of(declaration);
    step_number variable = declare_variable(lowering, declaration, (struct flow_step){.kind = STEP_LOCAL});
    if (clang_isConstQualifiedType(type) && !may_be_pointer(type) && says_constexpr(extractor, declaration)) {
        if (has_slots(layout_of(extractor, type))) emit_on(lowering, STEP_FORGET, variable);
        return;
    }
    initialize_variable(lowering, variable, declaration);
    if (type.kind == CXType_Record && layout_of(extractor, type)->pointers.count)
        array_push(&lowering->arena, &lowering->to_destroy, declaration);
    /* Other threads write to it. */
    if (clang_Cursor_hasAttrs(declaration) && specifiers_of(extractor, declaration).written & MEMORY_SPECIFIERS)
        emit_on(lowering, STEP_FORGET, variable);
}

static void lower_compound(struct lowering *lowering, CXCursor statement) {
    struct children children = push_children(lowering->extractor, statement);
    size_t outer_locals = lowering->to_destroy.count;
    switch (children.count ? statement.kind : CXCursor_NullStmt) {
    case CXCursor_IfStmt: lower_if(lowering, children); break;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt: lower_loop(lowering, statement, children); break;
    case CXCursor_DoStmt: lower_do(lowering, children); break;
    case CXCursor_CXXForRangeStmt: lower_range_for(lowering, children); break;
    case CXCursor_SwitchStmt: lower_switch(lowering, children); break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_CXXCatchStmt:
    case CXCursor_LabelStmt:
        emit_plain(lowering, statement.kind == CXCursor_LabelStmt ? STEP_LABEL : STEP_CASE);
        lower_statements(lowering, children, children.count - 1, children.count);
        break;
    case CXCursor_CXXTryStmt:
        emit_plain(lowering, STEP_SWITCH);
        lower_statements(lowering, children, 0, children.count);
        emit_plain(lowering, STEP_END);
        break;
    default: lower_statements(lowering, children, 0, children.count);
    }
    if (statement.kind != CXCursor_DeclStmt) {
        lower_destructions(lowering, outer_locals);
        lowering->to_destroy.count = outer_locals;
    }
    pop_children(lowering->extractor, children);
}

void lower_statement(struct lowering *lowering, CXCursor statement) {
    if (is_null(statement) || !enter(lowering)) return;
    switch (statement.kind) {
    case CXCursor_VarDecl: lower_local(lowering, statement); break;
    case CXCursor_UnexposedDecl: /* a structured binding */
    case CXCursor_GCCAsmStmt: lower_unknown(lowering, statement); break;
    case CXCursor_ReturnStmt: lower_return(lowering, last_child(statement)); break;
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt: emit_plain(lowering, STEP_JUMP); break;
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt: emit_plain(lowering, STEP_STOP); break;
    default:
        if (clang_isExpression(statement.kind)) lower_discarded(lowering, statement);
        if (clang_isStatement(statement.kind)) lower_compound(lowering, statement);
    }
    emit_names(lowering);
    leave(lowering);
}

static void declare_inputs(struct lowering *lowering) {
    CXCursor none = clang_getNullCursor();
    lowering->this_variable = emit(lowering, (struct flow_step){STEP_PARAMETER, .key = INPUT_THIS}, none);
    lowering->result_variable = emit(lowering, (struct flow_step){STEP_PARAMETER, .key = INPUT_RESULT}, none);
    for (int index = 0; index < clang_Cursor_getNumArguments(lowering->definition); index++)
        declare_variable(lowering, clang_Cursor_getArgument(lowering->definition, (unsigned)index),
                         (struct flow_step){STEP_PARAMETER, .key = (uint64_t)index + INPUT_FIRST_PARAMETER});
    emit_names(lowering);
}

void lower_definition(struct extractor *extractor, CXCursor definition, struct function *function) {
    /* The device's code is followed in its own pass. */
    if (extractor->unit->target.pass == PASS_HOST && sides_of(function) == SPECIFIER_DEVICE && !is_constexpr(function))
        return;
    CXCursor body = last_child(definition);
    bool is_written = !is_defaulted(function) && clang_isStatement(body.kind);
    bool is_default_constructor = is_defaulted(function) && clang_CXXConstructor_isDefaultConstructor(definition);
    if (!(is_written || is_default_constructor) || is_beside_pointers(extractor, definition, function)) return;
    const struct function *pattern = facts_function(extractor->facts, function->pattern);
    struct lowering lowering = {extractor, function, definition,
                                .lambda = function->lambda || !pattern ? function->lambda : pattern->lambda,
                                .wants_names = function->place.file == extractor->subject_file &&
                                               extractor->unit->request->detail == DETAIL_EDITOR};
    if (function->kind == FUNCTION_LAMBDA && !lowering.lambda) return;
    declare_inputs(&lowering);
    if (function->kind == FUNCTION_CONSTRUCTOR) lower_member_initializers(&lowering);
    if (is_written) lower_statement(&lowering, body);
    function->flow = lowering.is_too_deep ? NULL : finish_flow(&lowering);
    arena_release(&lowering.arena);
}
