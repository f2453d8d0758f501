/* How objects get their first values: by constructors, braced lists and copies. */
#include "analysis/frontend/extract/body/lowering.h"

static void set_virtual_tables(struct lowering *lowering, value_id object, CXType type, CXCursor expression) {
    const slot_list *tables = &layout_of(lowering->extractor, type)->virtual_tables;
    value_id table = tables->count ? emit_at(lowering, (struct operation){.opcode = OP_VIRTUAL_TABLE}, expression) : 0;
    array_each (slot, tables) emit_store(lowering, emit_member(lowering, object, *slot), table);
}

void copy_object(struct lowering *lowering, value_id target, value_id source, CXType type, CXCursor expression) {
    const struct layout *layout = layout_of(lowering->extractor, type);
    if (type.kind != CXType_Record && !is_array_type(type)) {
        emit_typed(lowering, OP_STORE, type, target, emit_access(lowering, typed(OP_LOAD, type), source, expression));
        return;
    }
    if (clang_Type_getSizeOf(type) <= 1) return;
    bool is_opaque =
        layout->is_untracked || (layout->pointers.count && is_copied_by_members_code(lowering->extractor, type));
    struct operation copy = {OP_COPY, .a = target};
    if (!is_opaque) copy.slots = range_of_slots(lowering, layout, false);
    emit_access(lowering, copy, source, expression);
    if (is_opaque) emit_forget(lowering, target);
}

bool is_built_by_constructor(struct extractor *extractor, CXType type) {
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

static void initialize_by_list(struct lowering *lowering, value_id target, CXType type, CXCursor list) {
    struct extractor *extractor = lowering->extractor;
    const struct record *record = type.kind == CXType_Record ? record_of(extractor, type) : NULL;
    struct children children = push_children(extractor, list);
    const struct layout *layout = layout_of(extractor, type);
    bool is_followed = !layout->role || has_followed_parts(layout), is_in_order = has_slots(layout);
    size_t next = 0;
    for (size_t index = 0; index < children.count; index++) {
        CXCursor element = child_at(extractor, children, index);
        bool is_whole = is_same_class(canonical_type_of(element), type);
        /* Braces around an element call its constructor, if it has one, which only a library's classes make known. */
        bool is_listed = element.kind == CXCursor_InitListExpr && is_array_type(type) &&
                         (element_type(type).kind != CXType_Record || has_followed_parts(layout) ||
                          !is_built_by_constructor(extractor, type));
        CXCursor field = record && !is_whole ? member_for(extractor, record, &next, &element) : clang_getNullCursor();
        if (!is_null(field)) {
            initialize(lowering, address_of_field(lowering, target, field), canonical_type_of(field), element);
        } else if (record && is_whole) {
            initialize(lowering, target, type, element);
        } else if (!record && (is_whole || is_listed || element_type(type).kind != CXType_Record)) {
            CXType part = is_listed ? clang_getArrayElementType(type) : element_type(type);
            /* A position is no index in an array of arrays, or after a designator, whose type is void. */
            is_in_order &= !is_array_type(clang_getArrayElementType(type)) &&
                           (is_listed || canonical_type_of(element).kind != CXType_Void);
            value_id position = is_in_order ? emit_index(lowering, index) : 0;
            initialize(lowering, emit_offset(lowering, target, position, part), part, element);
        } else {
            lower_value(lowering, element);
            is_followed = false;
        }
    }
    pop_children(extractor, children);
    if (!is_followed) overwrite_members(lowering, type);
    for (; record && next < record->fields.count; next++) {
        if (is_null(default_member_initializer(record->fields.items[next]))) continue;
        overwrite_members(lowering, canonical_type_of(record->fields.items[next]));
        is_followed = false;
    }
    if (!is_followed) emit_forget(lowering, target);
}

static void initialize_parts_by_list(struct lowering *lowering, value_id target, CXType type, CXCursor list) {
    struct children children = push_children(lowering->extractor, list);
    cursor_list elements = {0};
    for (size_t index = 0; index < children.count; index++)
        array_push(&lowering->arena, &elements, child_at(lowering->extractor, children, index));
    pop_children(lowering->extractor, children);
    CXCursor only = elements.count == 1 ? elements.items[0] : clang_getNullCursor();
    if (layout_of(lowering->extractor, type)->role != ROLE_INLINE_CONTAINER ||
        is_same_class(canonical_type_of(only), type)) {
        construct_from(lowering, target, type, elements);
        return;
    }
    /* The one member of a `std::array` is an array, whose own braces may be left out. */
    CXType array = canonical_type_of(parts_of(lowering->extractor, type)->fields.items[0]);
    initialize_by_list(lowering, target, array, clang_equalTypes(canonical_type_of(only), array) ? only : list);
}

static void construct(struct lowering *lowering, value_id target, CXType type, CXCursor written) {
    CXCursor expression = innermost(written);
    CXType own_type = canonical_type_of(expression);
    if (expression.kind == CXCursor_InitListExpr) {
        CXType listed = own_type.kind == CXType_Void ? type : own_type;
        if (listed.kind == CXType_Record && has_followed_parts(layout_of(lowering->extractor, listed)))
            initialize_parts_by_list(lowering, target, listed, expression);
        else
            initialize_by_list(lowering, target, listed, expression);
    } else if (expression.kind == CXCursor_LambdaExpr) {
        lower_closure(lowering, target, expression);
    } else if (expression.kind == CXCursor_CallExpr && !gives_reference(expression)) {
        lower_call(lowering, expression, is_array_type(own_type) ? emit_offset(lowering, target, 0, type) : target);
        if (clang_getCursorReferenced(expression).kind != CXCursor_Constructor) return;
    } else if (names_object(expression) && is_same_class(own_type, type)) {
        copy_object(lowering, target, lower_address(lowering, expression), type, expression);
    } else {
        lower_unknown(lowering, expression);
        emit_forget(lowering, target);
        if (!is_same_class(own_type, type) || expression.kind == CXCursor_CXXParenListInitExpr ||
            is_default_argument(expression))
            overwrite_members(lowering, type);
        return;
    }
    set_virtual_tables(lowering, target, type, expression);
}

void initialize(struct lowering *lowering, value_id target, CXType type, CXCursor expression) {
    if (!clang_isExpression(expression.kind) || !enter(lowering)) return;
    if (is_reference_type(type))
        emit_store(lowering, target, lower_address(lowering, expression));
    else if (type.kind == CXType_Record || is_array_type(type))
        construct(lowering, target, type, expression);
    else
        emit_typed(lowering, OP_STORE, type, target, lower_value(lowering, expression));
    leave(lowering);
}

void initialize_variable(struct lowering *lowering, value_id variable, CXCursor declaration) {
    CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    CXType type = canonical_type_of(declaration);
    if (!is_null(value) && !is_reference_type(type) && is_pointer_variable(declaration))
        emit_store(lowering, variable, lower_value(lowering, value));
    else
        initialize(lowering, variable, type, value);
}

static void lower_part_initializer(struct lowering *lowering, const struct part_initializer *initializer) {
    CXType type = canonical_type_of(initializer->part);
    const struct layout *layout = layout_of(lowering->extractor, type);
    value_id object = this_pointer(lowering);
    if (initializer->part.kind == CXCursor_FieldDecl) object = address_of_field(lowering, object, initializer->part);
    bool constructs_pointers = element_type(type).kind == CXType_Record && has_slots(layout) &&
                               !clang_isPODType(type) && layout->role != ROLE_WRAPPED_POINTER;
    if (!is_null(initializer->value))
        initialize(lowering, object, type, initializer->value);
    else if (has_followed_parts(layout))
        construct_by_default(lowering, object, type);
    else if (constructs_pointers)
        emit_implicit_call(lowering, initializer->use,
                           is_array_type(type) ? emit_offset(lowering, object, 0, type) : object, element_type(type),
                           clang_getNullCursor());
    emit_names(lowering);
}

/* A written initializer is the likelier to read another part, so those go last. */
void lower_member_initializers(struct lowering *lowering) {
    array_each (initializer, &lowering->walked->initializers)
        if (!initializer->is_written) lower_part_initializer(lowering, initializer);
    array_each (initializer, &lowering->walked->initializers)
        if (initializer->is_written) lower_part_initializer(lowering, initializer);
}

void lower_destructions(struct lowering *lowering, size_t first) {
    /* Each `return` destroys every local in scope, so without a limit a body could grow as the square of its text. */
    enum { MOST_DESTRUCTIONS = 64 };
    size_t count = lowering->to_destroy.count;
    for (size_t index = count; index-- > first && count - index <= MOST_DESTRUCTIONS;) {
        CXCursor local = lowering->to_destroy.items[index];
        CXType type = canonical_type_of(local);
        value_id variable = own_variable_of(lowering, local);
        if (deletes_its_pointee(lowering, type))
            emit_at(lowering, (struct operation){OP_DELETE, .a = emit_load(lowering, variable)}, local);
        else
            emit_implicit_call(lowering, claim_use(lowering, local), variable, type, local);
    }
}

static bool has_placement(struct lowering *lowering, CXCursor expression) {
    uint32_t at = 0;
    struct text text = spelled_text(lowering->extractor, clang_getCursorLocation(expression), &at);
    while (byte_at(text, at) == ':') at = next_token(text, at);
    return byte_at(text, next_token(text, at)) == '(';
}

value_id lower_new(struct lowering *lowering, CXCursor expression) {
    struct extractor *extractor = lowering->extractor;
    CXType type = clang_getPointeeType(canonical_type_of(expression));
    CXCursor first = first_child(expression), last = last_child(expression);
    CXType first_type = canonical_type_of(first);
    bool is_placed =
        has_placement(lowering, expression) &&
        !(traits_of_type_declaration(extractor, clang_getTypeDeclaration(first_type)) & LIBRARY_NOTHROW_TAG);
    value_id object = 0;
    if (is_placed && first_type.kind == CXType_Pointer && clang_getPointeeType(first_type).kind == CXType_Void)
        object = lower_value(lowering, first);
    else if (!is_placed && !allocates_itself(extractor, type))
        object = emit_at(lowering, (struct operation){.opcode = OP_NEW}, expression);
    if (is_placed && clang_equalCursors(first, last)) return object;
    if (is_same_class(canonical_type_of(last), type) || last.kind == CXCursor_InitListExpr ||
        may_be_pointer(canonical_type_of(last)))
        initialize(lowering, object, canonical_type_of(last), last);
    else
        lower_value(lowering, last);
    return object;
}
