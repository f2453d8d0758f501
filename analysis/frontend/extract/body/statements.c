/* Statements, and the function that holds them. */
#include "analysis/frontend/extract/body/lowering.h"

#include "analysis/ir/address_flow.h"

static void end_full_expression(struct lowering *lowering, const struct statement *statement) {
    emit_unclaimed_calls(lowering, statement->first_use, statement->end_use);
    emit_names(lowering);
}

static void lower_parts(struct lowering *lowering, const struct statement *statement, uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; index++) lower_statement(lowering, part_at(statement, index));
}

/* Adds the OP_IF, OP_WHILE or OP_SWITCH that tests the statement's condition. */
static void lower_test(struct lowering *lowering, enum opcode opcode, const struct statement *statement) {
    const struct statement *condition = part_at(statement, statement->condition);
    value_id value = lower_value(lowering, condition->cursor);
    end_full_expression(lowering, condition);
    emit(lowering, opcode, value);
}

static void lower_if(struct lowering *lowering, const struct statement *statement) {
    const struct statement *then = part_at(statement, statement->condition + 1);
    const struct statement *otherwise = part_at(statement, statement->condition + 2);
    if (!then) return; /* It is `if consteval`. */
    lower_parts(lowering, statement, 0, statement->condition);
    const struct statement *not_taken = statement->outcome ? otherwise : then;
    if (statement->is_decided && !(not_taken && not_taken->runs)) {
        lower_statement(lowering, statement->outcome ? then : otherwise);
        return;
    }
    lower_test(lowering, OP_IF, statement);
    lower_statement(lowering, then);
    if (otherwise) emit(lowering, OP_ELSE, 0);
    lower_statement(lowering, otherwise);
    emit(lowering, OP_END, 0);
}

static void lower_loop(struct lowering *lowering, const struct statement *loop) {
    uint32_t head = loop->has_initializer, body = loop->part_count - 1;
    lower_parts(lowering, loop, 0, head);
    if (!last_part(loop)->runs) return;
    emit(lowering, OP_LOOP, 0);
    if (loop->condition < body) {
        lower_parts(lowering, loop, head, loop->condition);
        lower_test(lowering, OP_WHILE, loop);
        head = loop->condition + 1;
    }
    lower_statement(lowering, last_part(loop));
    if (loop->has_continue && head < body) emit(lowering, OP_NEXT, 0);
    lower_parts(lowering, loop, head, body);
    emit(lowering, OP_END, 0);
}

/* `do { } while (0)` needs no region unless something leaves it early. */
static void lower_do(struct lowering *lowering, const struct statement *loop) {
    bool is_loop = !loop->is_decided || loop->outcome || loop->has_continue;
    if (is_loop || loop->has_break) emit(lowering, is_loop ? OP_LOOP : OP_BLOCK, 0);
    lower_statement(lowering, loop->parts);
    if (loop->has_continue) emit(lowering, OP_NEXT, 0);
    if (is_loop) lower_test(lowering, OP_WHILE, loop);
    if (is_loop || loop->has_break) emit(lowering, OP_END, 0);
}

static void lower_range_for(struct lowering *lowering, const struct statement *loop) {
    struct extractor *extractor = lowering->extractor;
    if (loop->part_count < 3) return;
    const struct statement *body = last_part(loop);
    CXCursor declaration = body[-2].cursor, range = body[-1].cursor;
    CXType type = canonical_type_of(declaration);
    lower_parts(lowering, loop, 0, loop->part_count - 3);
    /* A device container's iterators fetch each element. */
    bool is_fetched = layout_of(extractor, canonical_type_of(range))->role == ROLE_DEVICE_CONTAINER;
    value_id elements = is_fetched ? 0 : with_declared_range(lowering, range, lower_elements(lowering, range));
    value_id element = emit_offset(lowering, elements, 0, without_reference(type));
    emit(lowering, OP_LOOP, 0);
    emit_unclaimed_calls(lowering, loop->first_use, body->first_use);
    emit(lowering, OP_WHILE, 0);
    value_id variable = declare_variable(lowering, declaration, (struct operation){.opcode = OP_LOCAL});
    if (is_reference_type(type))
        emit_store(lowering, variable, element);
    else
        copy_object(lowering, variable, element, type, range);
    if (is_binding(declaration)) bind_names(lowering, variable, declaration);
    emit_names(lowering);
    lower_statement(lowering, body);
    emit(lowering, OP_END, 0);
}

static void lower_switch(struct lowering *lowering, const struct statement *statement) {
    if (statement->part_count < 2) return;
    lower_parts(lowering, statement, 0, statement->condition);
    lower_test(lowering, OP_SWITCH, statement);
    lower_statement(lowering, last_part(statement));
    emit(lowering, OP_END, 0);
}

static void lower_case(struct lowering *lowering, const struct statement *label) {
    if (label->is_entered && label->part_count > 1) {
        value_id low = lower_value(lowering, label->parts->cursor);
        value_id high = label->part_count > 2 ? lower_value(lowering, label->parts[1].cursor) : low;
        emit_unplaced(lowering, (struct operation){OP_CASE, .a = low, .b = high});
    } else if (label->is_entered) {
        emit(lowering, OP_DEFAULT, 0);
    }
    lower_statement(lowering, last_part(label));
}

/* A destructor ends with the calls that destroy the members and bases. */
static void destroy_members(struct lowering *lowering) {
    const struct statement *body = lowering->walked->statements;
    if (body) emit_unclaimed_calls(lowering, body->end_use, lowering->function->uses.count);
}

static void lower_return(struct lowering *lowering, const struct statement *statement) {
    CXType type = clang_getResultType(canonical_type_of(lowering->walked->definition));
    CXCursor expression = last_child(statement->cursor);
    value_id value = 0;
    if (type.kind == CXType_Record)
        initialize(lowering, emit_load(lowering, lowering->result_variable), type, expression);
    else
        value = is_reference_type(type) ? lower_address(lowering, expression) : lower_value(lowering, expression);
    end_full_expression(lowering, statement);
    /* A local that is returned may become the result, and so live on. */
    if (type.kind != CXType_Record) lower_destructions(lowering, 0);
    destroy_members(lowering);
    bool gives_pointers = has_slots(layout_of(lowering->extractor, type));
    emit_at(lowering, (struct operation){OP_RETURN, .a = value}, gives_pointers ? expression : clang_getNullCursor());
}

static bool holds_pointers_itself(struct extractor *extractor, CXCursor declaration) {
    return has_slots(layout_of(extractor, canonical_type_of(declaration)));
}

static void lower_static_initializer(struct lowering *lowering, CXCursor declaration) {
    CXType type = canonical_type_of(declaration);
    CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    if (!holds_pointers_itself(lowering->extractor, declaration)) {
        lower_discarded(lowering, value);
        return;
    }
    value_id variable = is_reference_type(type) ? 0 : address_of_variable(lowering, declaration, declaration);
    /* One copy replaces all the elements, while a store to each would leave the others as they were. */
    if (is_array_type(type))
        copy_object(lowering, variable, lower_address(lowering, value), type, value);
    else
        initialize(lowering, variable, type, value);
}

/* The initializer runs only in the function's first call. A table of functions is taken to stay as that makes it. */
static void lower_static_local(struct lowering *lowering, CXCursor declaration) {
    bool is_table = clang_getPointeeType(element_type(canonical_type_of(declaration))).kind == CXType_FunctionProto;
    if (is_null(clang_Cursor_getVarDeclInitializer(declaration)) ||
        (!holds_pointers_itself(lowering->extractor, declaration) && says_constexpr(lowering->extractor, declaration)))
        return;
    if (!is_table) emit(lowering, OP_IF, emit_unplaced(lowering, (struct operation){OP_UNKNOWN, .type = SCALAR_BOOL}));
    lower_static_initializer(lowering, declaration);
    if (!is_table) emit(lowering, OP_END, 0);
}

static void lower_local(struct lowering *lowering, CXCursor declaration) {
    struct extractor *extractor = lowering->extractor;
    if (clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1 && !specifiers_of(extractor, declaration).written) {
        lower_static_local(lowering, declaration);
        return;
    }
    CXType type = canonical_type_of(declaration);
    value_id variable = declare_variable(lowering, declaration, (struct operation){.opcode = OP_LOCAL});
    if (clang_isConstQualifiedType(type) && !may_be_pointer(type) && !holds_pointers_itself(extractor, declaration) &&
        says_constexpr(extractor, declaration)) {
        int64_t value = 0;
        if (type.kind != CXType_Record && fold(declaration, &value) == CONSTANT_INTEGER)
            emit_typed(lowering, OP_STORE, type, variable, emit_constant(lowering, type, value));
        return;
    }
    initialize_variable(lowering, variable, declaration);
    if (is_binding(declaration)) bind_names(lowering, variable, declaration);
    if (type.kind == CXType_Record && !is_binding(declaration) && claim_use(lowering, declaration))
        array_push(&lowering->arena, &lowering->to_destroy, declaration);
    /* Other threads write to a variable that has a memory space. */
    if (clang_Cursor_hasAttrs(declaration) && specifiers_of(extractor, declaration).written & MEMORY_SPECIFIERS)
        emit_forget(lowering, variable);
}

static enum CXChildVisitResult lower_declaration(CXCursor declaration, CXCursor parent, CXClientData lowering) {
    (void)parent;
    bool is_variable = declaration.kind == CXCursor_VarDecl ||
                       (is_binding(declaration) && clang_Cursor_hasVarDeclGlobalStorage(declaration) == 0);
    if (is_variable) lower_local(lowering, declaration);
    emit_names(lowering);
    return CXChildVisit_Continue;
}

static void lower_scope(struct lowering *lowering, const struct statement *statement) {
    size_t outer_locals = lowering->to_destroy.count;
    enum CXCursorKind kind = statement->cursor.kind;
    switch (kind) {
    case CXCursor_IfStmt: lower_if(lowering, statement); break;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt: lower_loop(lowering, statement); break;
    case CXCursor_DoStmt: lower_do(lowering, statement); break;
    case CXCursor_CXXForRangeStmt: lower_range_for(lowering, statement); break;
    case CXCursor_SwitchStmt: lower_switch(lowering, statement); break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt: lower_case(lowering, statement); break;
    case CXCursor_CXXCatchStmt:
    case CXCursor_LabelStmt:
        emit(lowering, kind == CXCursor_LabelStmt ? OP_LABEL : OP_CATCH, 0);
        lower_statement(lowering, last_part(statement));
        break;
    case CXCursor_CXXTryStmt:
        emit(lowering, OP_TRY, 0);
        lower_parts(lowering, statement, 0, statement->part_count);
        emit(lowering, OP_END, 0);
        break;
    default: lower_parts(lowering, statement, 0, statement->part_count);
    }
    if (statement->completes) lower_destructions(lowering, outer_locals);
    lowering->to_destroy.count = outer_locals;
}

void lower_statement(struct lowering *lowering, const struct statement *statement) {
    /* A label further on may use a variable whose declaration never runs. */
    if (!statement || !(statement->runs || statement->cursor.kind == CXCursor_DeclStmt) || !enter(lowering)) return;
    CXCursor cursor = statement->cursor;
    switch (cursor.kind) {
    case CXCursor_DeclStmt: clang_visitChildren(cursor, lower_declaration, lowering); break;
    case CXCursor_VarDecl: lower_local(lowering, cursor); break;
    case CXCursor_GCCAsmStmt:
        lower_unknown(lowering, cursor);
        emit(lowering, OP_ASSEMBLY, 0);
        break;
    case CXCursor_ReturnStmt: lower_return(lowering, statement); break;
    case CXCursor_BreakStmt: emit(lowering, OP_BREAK, 0); break;
    case CXCursor_ContinueStmt: emit(lowering, OP_CONTINUE, 0); break;
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt: emit(lowering, OP_GOTO, 0); break;
    default: statement->part_count ? lower_scope(lowering, statement) : lower_discarded(lowering, cursor);
    }
    if (!statement->part_count && statement->completes) end_full_expression(lowering, statement);
    leave(lowering);
}

static void lower_function_body(struct lowering *lowering) {
    const struct walked_body *walked = lowering->walked;
    lowering->this_variable = emit_unplaced(lowering, (struct operation){OP_PARAMETER, .key = INPUT_THIS});
    lowering->result_variable = emit_unplaced(lowering, (struct operation){OP_PARAMETER, .key = INPUT_RESULT});
    for (int index = 0; index < clang_Cursor_getNumArguments(walked->definition); index++)
        declare_variable(lowering, clang_Cursor_getArgument(walked->definition, (unsigned)index),
                         (struct operation){OP_PARAMETER, .key = (uint64_t)index + INPUT_FIRST_PARAMETER});
    emit_names(lowering);
    lower_member_initializers(lowering);
    const struct statement *body = is_defaulted(walked->function) ? NULL : walked->statements;
    emit_unclaimed_calls(lowering, 0, body ? body->first_use : walked->function->uses.count);
    lower_statement(lowering, body);
    if (body && body->completes) destroy_members(lowering);
}

/* Whether the memory analysis follows the function, so that its body must be kept. */
static bool is_followed(struct extractor *extractor, const struct walked_body *walked) {
    const struct function *function = walked->function;
    const struct unit *unit = extractor->unit;
    if (function->is_damaged || unit->is_for_sketch || unit->skips_bodies) return false;
    if (function->kind == FUNCTION_INITIALIZER)
        return walked->takes_address || holds_pointers_itself(extractor, walked->definition) ||
               element_type(canonical_type_of(walked->definition)).kind == CXType_MemberPointer;
    /* The device's code is followed in the device pass. */
    if (unit->target.pass == PASS_HOST && sides_of(function) == SPECIFIER_DEVICE && !is_constexpr(function))
        return false;
    return !is_pointerless_constexpr(extractor, walked->definition, function);
}

void lower_definition(struct extractor *extractor, const struct walked_body *walked) {
    struct function *function = walked->function;
    bool is_initializer = function->kind == FUNCTION_INITIALIZER;
    bool has_code = is_defaulted(function) ? clang_CXXConstructor_isDefaultConstructor(walked->definition)
                                           : walked->statements || is_initializer;
    bool is_kept = has_code && is_followed(extractor, walked);
    if (!is_kept && !(has_code && walked->takes_address)) return;
    const struct function *pattern = facts_function(extractor->facts, function->pattern);
    struct lowering lowering = {extractor, walked, function,
                                .lambda = function->lambda || !pattern ? function->lambda : pattern->lambda,
                                .wants_names = function->place.file == extractor->subject_file &&
                                               extractor->unit->request->detail == DETAIL_EDITOR};
    if (function->kind == FUNCTION_LAMBDA && !lowering.lambda) return;
    lowering.is_use_claimed = arena_alloc(&lowering.arena, function->uses.count + 1);
    array_each (origin, &walked->origins)
        *map_slot(&lowering.arena, &lowering.uses, (const void *)&origin->node, sizeof origin->node) = origin;
    if (is_initializer)
        lower_static_initializer(&lowering, walked->definition);
    else
        lower_function_body(&lowering);
    if (!lowering.is_too_deep) {
        const struct body *body = finish_body(&lowering, is_kept ? extractor->arena : &lowering.arena);
        trace_addresses(&lowering.arena, function, body);
        if (is_kept) function->lowered_body = body;
    }
    arena_release(&lowering.arena);
}
