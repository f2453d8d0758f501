/* Names of variables and members, and what a closure holds in their stead. */
#include "analysis/frontend/extract/body/lowering.h"

value_id own_variable_of(const struct lowering *lowering, CXCursor declaration) {
    const void *node = node_of(declaration);
    const value_id *variable = map_get(&lowering->locals, (const void *)&node, sizeof node);
    return variable ? *variable : 0;
}

value_id declare_variable(struct lowering *lowering, CXCursor declaration, struct operation operation) {
    const void *node = node_of(declaration);
    value_id variable = emit_at(lowering, operation, declaration);
    *map_slot(&lowering->arena, &lowering->locals, (const void *)&node, sizeof node) =
        arena_copy(&lowering->arena, &variable, sizeof variable);
    if (!lowering->wants_names || !declares_variable(operation.opcode) || is_binding(declaration)) return variable;
    bool is_reference = is_reference_type(canonical_type_of(declaration));
    if (!is_reference && (is_pointer_variable(declaration) || is_tensor(lowering, declaration)))
        note_name(lowering, variable, declaration);
    else if (operation.opcode == OP_PARAMETER && is_tensor(lowering, declaration))
        note_name(lowering, emit_load(lowering, variable), declaration);
    return variable;
}

/* Returns the address of the captured variable, or of what `this` points to. */
static value_id address_of_captured(struct lowering *lowering, const char *name, CXCursor use) {
    array_each (capture, &lowering->lambda->captures) {
        if (!equals(capture->name, name) || capture->is_pack_element) continue;
        value_id member = emit_member(lowering, emit_load(lowering, lowering->this_variable), capture_key(name));
        if (capture->kind == CAPTURE_COPY || capture->kind == CAPTURE_THIS_COPY) return member;
        return emit_access(lowering, (struct operation){OP_LOAD, .type = SCALAR_POINTER}, member, use);
    }
    return 0;
}

/* Returns the facts of a variable that has static storage or a memory space, and NULL for any other. */
static const struct variable *global_variable_of(struct extractor *extractor, CXCursor declaration) {
    const void *node = node_of(declaration);
    const struct variable *global = map_get(&extractor->variables, (const void *)&node, sizeof node);
    if (!global || global->is_builtin || is_non_system(global->place)) return global;
    /* Most of a library's variables are the constants of its traits. */
    CXType type = canonical_type_of(declaration);
    return clang_isConstQualifiedType(type) && !may_be_pointer(type) ? NULL : global;
}

value_id address_of_variable(struct lowering *lowering, CXCursor declaration, CXCursor name) {
    if (declaration.kind != CXCursor_VarDecl && declaration.kind != CXCursor_ParmDecl && !is_binding(declaration))
        return 0;
    value_id variable = own_variable_of(lowering, declaration);
    bool has_static_storage = clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1;
    if (!variable && !has_static_storage && lowering->lambda)
        return address_of_captured(lowering, take_string(&lowering->arena, clang_getCursorSpelling(declaration)), name);
    bool may_be_global =
        has_static_storage || (declaration.kind == CXCursor_VarDecl && clang_Cursor_hasAttrs(declaration));
    const struct variable *global = may_be_global ? global_variable_of(lowering->extractor, declaration) : NULL;
    if (global) {
        uint32_t use =
            name.kind == CXCursor_DeclRefExpr || name.kind == CXCursor_MemberRefExpr ? claim_use(lowering, name) : 0;
        uint32_t number = variable ? 0 : number_named_pointer(lowering, declaration);
        variable = emit_unplaced(lowering, (struct operation){OP_GLOBAL, .use = use, .a = variable,
                                                              .named_pointer = number, .key = global->key});
    }
    return is_reference_type(canonical_type_of(declaration)) || is_binding(declaration) ? emit_load(lowering, variable)
                                                                                        : variable;
}

value_id this_pointer(struct lowering *lowering) {
    if (lowering->lambda) return address_of_captured(lowering, "this", clang_getNullCursor());
    return emit_load(lowering, lowering->this_variable);
}

CXCursor object_of(CXCursor member) {
    CXCursor object = first_child(member);
    CXType type = canonical_type_of(object);
    bool is_object = clang_isExpression(object.kind) && (type.kind == CXType_Record || may_be_pointer(type));
    return is_object ? object : clang_getNullCursor();
}

value_id address_of_object(struct lowering *lowering, CXCursor object) {
    if (is_null(object)) return this_pointer(lowering);
    return canonical_type_of(object).kind == CXType_Record ? lower_address(lowering, object)
                                                           : lower_value(lowering, object);
}

value_id address_of_field(struct lowering *lowering, value_id object, CXCursor field) {
    struct operation member = member_operation(lowering->extractor, field);
    member.named_pointer = member.has_slots ? number_named_pointer(lowering, field) : 0;
    if (!object && !member.named_pointer) return 0;
    /* A store to the member counts whichever object has it. */
    member.a = object ? object : emit_unplaced(lowering, (struct operation){OP_UNKNOWN, .type = SCALAR_POINTER});
    return emit_unplaced(lowering, member);
}

static CXType class_of_object(struct lowering *lowering, CXCursor object) {
    CXType type = is_null(object) ? canonical_type_of(clang_getCursorSemanticParent(lowering->walked->definition))
                                  : canonical_type_of(innermost(object));
    return type.kind == CXType_Pointer ? clang_getPointeeType(type) : type;
}

value_id address_of_member(struct lowering *lowering, CXCursor member) {
    CXCursor field = clang_getCursorReferenced(member), written = object_of(member);
    if (field.kind != CXCursor_FieldDecl) return address_of_variable(lowering, field, member);
    value_id object = address_of_object(lowering, written);
    if (object && is_in_virtual_base(lowering->extractor, class_of_object(lowering, written),
                                     canonical_type_of(clang_getCursorSemanticParent(field))))
        emit_touch(lowering, emit_load(lowering, emit_member(lowering, object, VIRTUAL_TABLE_KEY)), TOUCH_VIRTUAL_BASE,
                   member);
    value_id address = address_of_field(lowering, object, field);
    if (!is_reference_type(canonical_type_of(field))) return address;
    return emit_access(lowering, (struct operation){OP_LOAD, .type = SCALAR_POINTER}, address, member);
}

/* Hover may ask about the names in the capture list. */
static enum CXChildVisitResult note_listed_capture(CXCursor name, CXCursor parent, CXClientData data) {
    (void)parent;
    struct lowering *lowering = data;
    CXCursor variable = clang_getCursorReferenced(name);
    bool is_listed = name.kind == CXCursor_VariableRef && !is_at(variable, clang_getCursorLocation(name));
    if (is_listed && is_pointer_variable(variable))
        note_name(lowering, address_of_variable(lowering, variable, name), name);
    return CXChildVisit_Continue;
}

/* Whether the last operation stores the address of a whole local of that type, as `[p = &local]` does. */
static bool has_stored_local_address(const struct lowering *lowering, CXType type) {
    const struct operation *store = &array_last(&lowering->operations)->operation;
    const struct pending_operation *value = store->opcode == OP_STORE && store->b ? emitted(lowering, store->b) : NULL;
    return value && declares_variable(value->operation.opcode) &&
           clang_equalTypes(canonical_type_of(value->cursor), type);
}

static void lower_capture(struct lowering *lowering, value_id member, struct capture *capture, CXCursor variable,
                          CXCursor lambda) {
    if (capture->form == CAPTURE_INITIALIZED) {
        initialize_variable(lowering, member, variable);
        capture->holds_local_address =
            capture->kind == CAPTURE_COPY && has_stored_local_address(lowering, pointee_of(variable));
        return;
    }
    value_id source = is_null(variable) ? this_pointer(lowering) : address_of_variable(lowering, variable, lambda);
    if (capture->kind == CAPTURE_REFERENCE || capture->kind == CAPTURE_THIS || capture->kind == CAPTURE_FUNCTION)
        emit_store(lowering, member, source);
    else if (is_null(variable))
        copy_object(lowering, member, source, class_of_object(lowering, variable), lambda);
    else if (is_pointer_variable(variable))
        emit_store(lowering, member, emit_load(lowering, source));
    else
        copy_object(lowering, member, source, without_reference(canonical_type_of(variable)), lambda);
}

void lower_closure(struct lowering *lowering, value_id closure, CXCursor expression) {
    struct extractor *extractor = lowering->extractor;
    CXCursor call = lambda_of_type(clang_getCursorType(expression));
    fact_key key = is_null(call) ? 0 : function_key(extractor, call);
    const cursor_list *variables = map_get(&extractor->captured, &key, sizeof key);
    if (!variables) {
        emit_forget(lowering, closure);
        return;
    }
    const struct lambda *lambda = facts_function(extractor->facts, key)->lambda;
    for (size_t index = 0; index < variables->count; index++) {
        struct capture *capture = &lambda->captures.items[index];
        lower_capture(lowering, emit_member(lowering, closure, capture_key(capture->name)), capture,
                      variables->items[index], expression);
    }
    if (lowering->wants_names) clang_visitChildren(expression, note_listed_capture, lowering);
    emit_at(lowering, (struct operation){OP_LAMBDA, .use = claim_use(lowering, expression), .a = closure, .key = key},
            expression);
}
