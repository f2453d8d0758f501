/* How objects get their first values: by constructors, braced lists and copies. */
#include "analysis/frontend/extract/flow/lowering.h"

static void set_virtual_tables(struct lowering *lowering, step_number object, CXType type, CXCursor expression) {
    const slot_list *tables = &layout_of(lowering->extractor, type)->virtual_tables;
    step_number table = tables->count ? emit(lowering, (struct flow_step){.kind = STEP_VIRTUAL_TABLE}, expression) : 0;
    array_each (slot, tables) emit_store(lowering, emit_member(lowering, object, *slot), table);
}

void copy_object(struct lowering *lowering, step_number target, step_number source, CXType type, CXCursor expression) {
    const struct layout *layout = layout_of(lowering->extractor, type);
    if (clang_Type_getSizeOf(type) > 1) emit_touch(lowering, source, TOUCH_READ, expression);
    if (layout->is_untracked || (layout->pointers.count && is_copied_by_members_code(lowering->extractor, type))) {
        emit_on(lowering, STEP_FORGET, target);
    } else if (layout->pointers.count) {
        struct slot_range slots = range_of_slots(lowering, layout, false);
        emit(lowering, (struct flow_step){STEP_COPY, .from = target, .value = source, .slots = slots},
             clang_getNullCursor());
    }
}

static bool is_built_by_constructor(struct extractor *extractor, CXType type) {
    array_each (method, &record_of(extractor, type)->methods)
        if (method->kind == CXCursor_Constructor && !clang_CXXMethod_isDefaulted(*method) &&
            !clang_CXXMethod_isDeleted(*method))
            return true;
    return false;
}

/* libclang shows the list as it is written, and elided braces make it hard to tell which member is meant. */
static CXCursor member_for(struct extractor *extractor, const struct record *record, size_t *next, CXCursor *element) {
    CXCursor designator = element->kind == CXCursor_UnexposedExpr ? first_child(*element) : clang_getNullCursor();
    if (designator.kind == CXCursor_MemberRef) {
        *element = last_child(*element);
        *next = 0;
        while (*next < record->fields.count &&
               node_of(record->fields.items[*next]) != node_of(clang_getCursorReferenced(designator)))
            ++*next;
    }
    if (*next >= record->fields.count || record->bases.count || record->is_union) return clang_getNullCursor();
    CXCursor field = record->fields.items[(*next)++];
    CXType type = canonical_type_of(field);
    bool is_aggregate =
        is_array_type(type) || (type.kind == CXType_Record && !is_same_class(type, canonical_type_of(*element)) &&
                                !is_built_by_constructor(extractor, type));
    if (!is_aggregate || element->kind == CXCursor_InitListExpr) return field;
    *next = record->fields.count;
    return clang_getNullCursor();
}

static void initialize_by_list(struct lowering *lowering, step_number target, CXType type, CXCursor list) {
    struct extractor *extractor = lowering->extractor;
    const struct record *record = type.kind == CXType_Record ? record_of(extractor, type) : NULL;
    struct children children = push_children(extractor, list);
    bool is_followed = !layout_of(extractor, type)->role;
    size_t next = 0;
    for (size_t index = 0; index < children.count; index++) {
        CXCursor element = child_at(extractor, children, index);
        bool is_whole = is_same_class(canonical_type_of(element), type);
        CXCursor field = record && !is_whole ? member_for(extractor, record, &next, &element) : clang_getNullCursor();
        if (!is_null(field)) {
            initialize(lowering, address_of_field(lowering, target, field), canonical_type_of(field), element);
        } else if (record && is_whole) {
            initialize(lowering, target, type, element);
        } else if (!record && (is_whole || element_type(type).kind != CXType_Record)) {
            CXType part = element.kind == CXCursor_InitListExpr ? canonical_type_of(element) : element_type(type);
            initialize(lowering, emit_offset(lowering, target, part), part, element);
        } else {
            lower_value(lowering, element);
            is_followed = false;
        }
    }
    pop_children(extractor, children);
    for (; record && next < record->fields.count; next++)
        is_followed &= is_null(default_member_initializer(record->fields.items[next]));
    if (!is_followed) emit_on(lowering, STEP_FORGET, target);
}

static void construct(struct lowering *lowering, step_number target, CXType type, CXCursor written) {
    CXCursor expression = innermost(written);
    CXType own_type = canonical_type_of(expression);
    if (expression.kind == CXCursor_InitListExpr) {
        initialize_by_list(lowering, target, own_type.kind == CXType_Void ? type : own_type, expression);
    } else if (expression.kind == CXCursor_LambdaExpr) {
        lower_closure(lowering, target, expression);
    } else if (expression.kind == CXCursor_CallExpr && !gives_reference(expression)) {
        lower_call(lowering, expression, is_array_type(own_type) ? emit_offset(lowering, target, type) : target);
        if (clang_getCursorReferenced(expression).kind != CXCursor_Constructor) return;
    } else if (names_object(expression) && is_same_class(own_type, type)) {
        copy_object(lowering, target, lower_address(lowering, expression), type, expression);
    } else {
        lower_unknown(lowering, expression);
        emit_on(lowering, STEP_FORGET, target);
        return;
    }
    set_virtual_tables(lowering, target, type, expression);
}

void initialize(struct lowering *lowering, step_number target, CXType type, CXCursor expression) {
    if (!clang_isExpression(expression.kind) || !enter(lowering)) return;
    if (is_reference_type(type))
        emit_store(lowering, target, lower_address(lowering, expression));
    else if (type.kind == CXType_Pointer)
        emit_store(lowering, target, lower_value(lowering, expression));
    else if (type.kind == CXType_Record || is_array_type(type))
        construct(lowering, target, type, expression);
    else
        lower_value(lowering, expression);
    leave(lowering);
}

void initialize_variable(struct lowering *lowering, step_number variable, CXCursor declaration) {
    CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    CXType type = canonical_type_of(declaration);
    if (!is_null(value) && !is_reference_type(type) && is_pointer_variable(declaration))
        emit_store(lowering, variable, lower_value(lowering, value));
    else
        initialize(lowering, variable, type, value);
}

static void initialize_by_default(struct lowering *lowering, CXCursor part) {
    CXType type = canonical_type_of(part);
    if (!has_slots(layout_of(lowering->extractor, type))) return;
    bool is_field = part.kind == CXCursor_FieldDecl;
    step_number object = this_pointer(lowering);
    if (is_field) object = address_of_field(lowering, object, part);
    CXCursor value = is_field ? default_member_initializer(part) : clang_getNullCursor();
    const struct record *record = record_of(lowering->extractor, type);
    struct call_shape call = {clang_getNullCursor(), record ? record->default_constructor : clang_getNullCursor(),
                              .name = clang_getNullCursor()};
    if (!is_null(value))
        initialize(lowering, object, type, value);
    else if (record && !clang_isPODType(type) && layout_of(lowering->extractor, type)->role != ROLE_WRAPPED_POINTER)
        lower_plain_call(lowering, &call, is_array_type(type) ? emit_offset(lowering, object, type) : object, 0);
}

void lower_member_initializers(struct lowering *lowering) {
    struct extractor *extractor = lowering->extractor;
    CXCursor class = clang_getCursorSemanticParent(lowering->definition);
    const struct record *record = record_of(extractor, clang_getCursorType(class));
    written_initializers written = written_initializers_of(extractor, lowering->definition);
    if (record && !record->is_union && !is_initialized_among(&written, class)) {
        array_each (base, &record->bases)
            if (!is_initialized_among(&written, *base)) initialize_by_default(lowering, *base);
        array_each (field, &record->fields)
            if (!is_initialized_among(&written, *field)) initialize_by_default(lowering, *field);
    }
    array_each (initializer, &written) {
        step_number object = this_pointer(lowering);
        if (initializer->part.kind == CXCursor_FieldDecl)
            object = address_of_field(lowering, object, initializer->part);
        initialize(lowering, object, canonical_type_of(initializer->part), initializer->value);
        emit_names(lowering);
    }
}

void lower_destructions(struct lowering *lowering, size_t first) {
    for (size_t index = lowering->to_destroy.count; index-- > first;) {
        CXCursor local = lowering->to_destroy.items[index];
        CXType type = canonical_type_of(local);
        step_number variable = address_of_variable(lowering, local, local);
        struct call_shape call = {local, record_of(lowering->extractor, type)->destructor,
                                  .name = clang_getNullCursor()};
        const struct function *destructor = function_called(lowering, &call);
        if (deletes_its_pointee(lowering, type))
            emit(lowering, (struct flow_step){STEP_DELETE, .from = emit_on(lowering, STEP_LOAD, variable)}, local);
        else if (destructor && !is_defaulted(destructor) && is_non_system(destructor->place))
            lower_plain_call(lowering, &call, variable, 0);
    }
}

static bool has_placement(struct lowering *lowering, CXCursor expression) {
    uint32_t at = 0;
    struct text text = spelled_text(lowering->extractor, clang_getCursorLocation(expression), &at);
    while (byte_at(text, at) == ':') at = next_token(text, at);
    return byte_at(text, next_token(text, at)) == '(';
}

step_number lower_new(struct lowering *lowering, CXCursor expression) {
    struct extractor *extractor = lowering->extractor;
    CXType type = clang_getPointeeType(canonical_type_of(expression));
    CXCursor first = first_child(expression), last = last_child(expression);
    CXType first_type = canonical_type_of(first);
    bool is_placed =
        has_placement(lowering, expression) &&
        !(traits_of_type_declaration(extractor, clang_getTypeDeclaration(first_type)) & LIBRARY_NOTHROW_TAG);
    step_number object = 0;
    if (is_placed && first_type.kind == CXType_Pointer && clang_getPointeeType(first_type).kind == CXType_Void)
        object = lower_value(lowering, first);
    else if (!is_placed && !allocates_itself(extractor, type))
        object = emit(lowering, (struct flow_step){.kind = STEP_NEW}, expression);
    if (is_placed && clang_equalCursors(first, last)) return object;
    if (is_same_class(canonical_type_of(last), type) || last.kind == CXCursor_InitListExpr ||
        may_be_pointer(canonical_type_of(last)))
        initialize(lowering, object, canonical_type_of(last), last);
    else
        lower_value(lowering, last);
    return object;
}
