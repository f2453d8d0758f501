/* Names of variables and members, and what a closure holds in their stead. */
#include "analysis/frontend/extract/flow/lowering.h"

static void **local_slot(struct lowering *lowering, CXCursor declaration) {
    const void *node = node_of(declaration);
    return map_slot(&lowering->arena, &lowering->locals, (const void *)&node, sizeof node);
}

step_number declare_variable(struct lowering *lowering, CXCursor declaration, struct flow_step step) {
    step_number variable = emit(lowering, step, declaration);
    *local_slot(lowering, declaration) = arena_copy(&lowering->arena, &variable, sizeof variable);
    if (is_pointer_variable(declaration) && !is_reference_type(canonical_type_of(declaration)))
        note_name(lowering, variable, declaration);
    return variable;
}

/* Of the variable, or of what `this` points to. */
static step_number address_of_captured(struct lowering *lowering, const char *name, CXCursor use) {
    array_each (capture, &lowering->lambda->captures) {
        if (!equals(capture->name, name) || capture->is_pack_element) continue;
        step_number member =
            emit_member(lowering, emit_on(lowering, STEP_LOAD, lowering->this_variable), capture_key(name));
        if (capture->kind == CAPTURE_COPY || capture->kind == CAPTURE_THIS_COPY) return member;
        emit_touch(lowering, member, TOUCH_READ, use);
        return emit_on(lowering, STEP_LOAD, member);
    }
    return 0;
}

step_number address_of_variable(struct lowering *lowering, CXCursor declaration, CXCursor name) {
    struct extractor *extractor = lowering->extractor;
    if (declaration.kind != CXCursor_VarDecl && declaration.kind != CXCursor_ParmDecl) return 0;
    const step_number *local = *local_slot(lowering, declaration);
    step_number variable = local ? *local : 0;
    if (!local && clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1) {
        CXType type = canonical_type_of(declaration);
        /* Most of a library's variables are the constants of its traits. */
        if (clang_isConstQualifiedType(type) && !may_be_pointer(type) && !is_non_system_cursor(extractor, declaration))
            return 0;
        const void *node = node_of(declaration);
        const struct variable *global = map_get(&extractor->variables, (const void *)&node, sizeof node);
        if (global)
            variable = emit(lowering, (struct flow_step){STEP_GLOBAL, .key = global->key}, clang_getNullCursor());
    } else if (!local && lowering->lambda) {
        return address_of_captured(lowering, take_string(&lowering->arena, clang_getCursorSpelling(declaration)), name);
    }
    return is_reference_type(canonical_type_of(declaration)) ? emit_on(lowering, STEP_LOAD, variable) : variable;
}

step_number this_pointer(struct lowering *lowering) {
    if (lowering->lambda) return address_of_captured(lowering, "this", clang_getNullCursor());
    return emit_on(lowering, STEP_LOAD, lowering->this_variable);
}

CXCursor object_of(CXCursor member) {
    CXCursor object = first_child(member);
    CXType type = canonical_type_of(object);
    bool is_object = clang_isExpression(object.kind) && (type.kind == CXType_Record || may_be_pointer(type));
    return is_object ? object : clang_getNullCursor();
}

step_number address_of_object(struct lowering *lowering, CXCursor object) {
    if (is_null(object)) return this_pointer(lowering);
    return canonical_type_of(object).kind == CXType_Record ? lower_address(lowering, object)
                                                           : lower_value(lowering, object);
}

step_number address_of_field(struct lowering *lowering, step_number object, CXCursor field) {
    if (!object) return 0;
    bool is_tracked = clang_getCursorSemanticParent(field).kind != CXCursor_UnionDecl &&
                      has_slots(layout_of(lowering->extractor, clang_getCursorType(field)));
    return is_tracked ? emit_member(lowering, object, member_key(field)) : emit_on(lowering, STEP_OPAQUE, object);
}

static CXType class_of_object(struct lowering *lowering, CXCursor object) {
    CXType type = is_null(object) ? canonical_type_of(clang_getCursorSemanticParent(lowering->definition))
                                  : canonical_type_of(innermost(object));
    return type.kind == CXType_Pointer ? clang_getPointeeType(type) : type;
}

step_number address_of_member(struct lowering *lowering, CXCursor member) {
    CXCursor field = clang_getCursorReferenced(member), written = object_of(member);
    if (field.kind != CXCursor_FieldDecl) return address_of_variable(lowering, field, member);
    step_number object = address_of_object(lowering, written);
    if (object && is_in_virtual_base(lowering->extractor, class_of_object(lowering, written),
                                     canonical_type_of(clang_getCursorSemanticParent(field))))
        emit_touch(lowering, emit_on(lowering, STEP_LOAD, emit_member(lowering, object, VIRTUAL_TABLE_KEY)),
                   TOUCH_VIRTUAL_BASE, member);
    step_number address = address_of_field(lowering, object, field);
    if (!is_reference_type(canonical_type_of(field))) return address;
    emit_touch(lowering, address, TOUCH_READ, member);
    return emit_on(lowering, STEP_LOAD, address);
}

/* Hover on the names in the capture list. */
static enum CXChildVisitResult note_listed_capture(CXCursor name, CXCursor parent, CXClientData data) {
    (void)parent;
    struct lowering *lowering = data;
    CXCursor variable = clang_getCursorReferenced(name);
    bool is_listed = name.kind == CXCursor_VariableRef && !is_at(variable, clang_getCursorLocation(name));
    if (is_listed && is_pointer_variable(variable))
        note_name(lowering, address_of_variable(lowering, variable, name), name);
    return CXChildVisit_Continue;
}

static void lower_capture(struct lowering *lowering, step_number member, const struct capture *capture,
                          CXCursor variable, CXCursor lambda) {
    if (capture->form == CAPTURE_INITIALIZED) {
        initialize_variable(lowering, member, variable);
        return;
    }
    step_number source = is_null(variable) ? this_pointer(lowering) : address_of_variable(lowering, variable, lambda);
    if (capture->kind == CAPTURE_REFERENCE || capture->kind == CAPTURE_THIS || capture->kind == CAPTURE_FUNCTION)
        emit_store(lowering, member, source);
    else if (is_null(variable))
        copy_object(lowering, member, source, class_of_object(lowering, variable), lambda);
    else if (is_pointer_variable(variable))
        emit_store(lowering, member, emit_on(lowering, STEP_LOAD, source));
    else
        copy_object(lowering, member, source, without_reference(canonical_type_of(variable)), lambda);
}

void lower_closure(struct lowering *lowering, step_number closure, CXCursor expression) {
    struct extractor *extractor = lowering->extractor;
    CXCursor call = lambda_of_type(clang_getCursorType(expression));
    fact_key key = is_null(call) ? 0 : function_key(extractor, call);
    const cursor_list *variables = map_get(&extractor->captured, &key, sizeof key);
    if (!variables) {
        emit_on(lowering, STEP_FORGET, closure);
        return;
    }
    const struct lambda *lambda = facts_function(extractor->facts, key)->lambda;
    for (size_t index = 0; index < variables->count; index++) {
        const struct capture *capture = &lambda->captures.items[index];
        lower_capture(lowering, emit_member(lowering, closure, capture_key(capture->name)), capture,
                      variables->items[index], expression);
    }
    if (lowering->wants_names) clang_visitChildren(expression, note_listed_capture, lowering);
    emit(lowering, (struct flow_step){STEP_LAMBDA, .from = closure, .key = key}, expression);
}
