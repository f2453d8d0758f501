/* The pointers inside a library's pairs and tuples, and structured bindings of any type. */
#include "analysis/frontend/extract/body/lowering.h"

static const part_list *parts_of_tuple(struct lowering *lowering, CXType type) {
    static const part_list none;
    const struct layout *layout = layout_of(lowering->extractor, type);
    return layout->role == ROLE_TUPLE && has_slots(layout) ? &layout->parts : &none;
}

/* For a reference, this is the address of the reference itself. */
static value_id member_for_part(struct lowering *lowering, value_id tuple, const struct part *part) {
    if (!tuple) return 0;
    return emit_unplaced(lowering,
                         (struct operation){OP_MEMBER, .a = tuple, .key = part->key,
                                            .has_slots = has_slots(layout_of(lowering->extractor, part->type))});
}

value_id address_of_part(struct lowering *lowering, value_id tuple, CXType type, size_t index) {
    const struct part *part = &layout_of(lowering->extractor, type)->parts.items[index];
    value_id member = member_for_part(lowering, tuple, part);
    return is_reference_type(part->type) ? emit_load(lowering, member) : member;
}

static void copy_part(struct lowering *lowering, value_id target, CXType type, value_id source, CXType given,
                      CXCursor expression) {
    if (!has_slots(layout_of(lowering->extractor, type))) return;
    if (is_same_class(type, given) || (type.kind == CXType_Pointer && given.kind == CXType_Pointer)) {
        copy_as_library(lowering, target, source, type, expression);
    } else {
        emit_forget(lowering, source);
        assign_unknown(lowering, target, type);
    }
}

void assign_tuple(struct lowering *lowering, value_id target, CXType type, CXCursor expression) {
    CXType given = canonical_type_of(expression);
    const part_list *parts = parts_of_tuple(lowering, type), *sources = parts_of_tuple(lowering, given);
    bool is_understood = sources->count == parts->count;
    value_id source = lower_address(lowering, expression);
    for (size_t index = 0; index < parts->count; index++)
        copy_part(lowering, address_of_part(lowering, target, type, index), without_reference(parts->items[index].type),
                  is_understood ? address_of_part(lowering, source, given, index) : source,
                  is_understood ? without_reference(sources->items[index].type) : given, expression);
}

bool construct_tuple(struct lowering *lowering, value_id target, CXType type, cursor_list arguments) {
    const part_list *parts = parts_of_tuple(lowering, type);
    if (arguments.count == 1 && parts_of_tuple(lowering, canonical_type_of(arguments.items[0]))->count) {
        array_each (part, parts)
            if (is_reference_type(part->type)) return false;
        assign_tuple(lowering, target, type, arguments.items[0]);
        return true;
    }
    if (arguments.count != parts->count) return false;
    for (size_t index = 0; index < parts->count; index++)
        construct_from(lowering, member_for_part(lowering, target, &parts->items[index]), parts->items[index].type,
                       (cursor_list){&arguments.items[index], 1, 0});
    return true;
}

/* Returns the number of parts if none is the one that `get` names. */
static size_t index_for(CXCursor get, const part_list *parts) {
    if (clang_Cursor_getTemplateArgumentKind(get, 0) == CXTemplateArgumentKind_Integral)
        return (size_t)clang_Cursor_getTemplateArgumentUnsignedValue(get, 0);
    CXType wanted = clang_getCanonicalType(clang_Cursor_getTemplateArgumentType(get, 0));
    size_t index = 0;
    while (index < parts->count && !clang_equalTypes(parts->items[index].type, wanted)) index++;
    return index;
}

static bool lower_get(struct lowering *lowering, const struct call_shape *call, CXCursor tuple, value_id *given) {
    CXType type = canonical_type_of(tuple);
    const part_list *parts = parts_of_tuple(lowering, type);
    size_t index = index_for(call->callee, parts);
    if (index >= parts->count || !gives_reference(call->cursor)) return false;
    *given = address_of_part(lowering, lower_address(lowering, tuple), type, index);
    return true;
}

/* libclang cannot look inside the type of a pack, so only its spelling shows a reference. */
static bool takes_by_reference(struct lowering *lowering, CXCursor function, size_t index) {
    CXType type = clang_getCursorType(function);
    size_t count = (size_t)clang_getNumArgTypes(type);
    CXType parameter = clang_getCanonicalType(clang_getArgType(type, (unsigned)(index < count ? index : count - 1)));
    return is_reference_type(parameter) ||
           ends_with(take_string(&lowering->arena, clang_getTypeSpelling(parameter)), "&...");
}

static bool lower_apply(struct lowering *lowering, const struct call_shape *call, value_id result, value_id *given) {
    CXCursor callable = clang_Cursor_getArgument(call->cursor, 0), tuple = clang_Cursor_getArgument(call->cursor, 1);
    CXCursor lambda = lambda_of_type(canonical_type_of(callable));
    CXCursor callee = is_null(lambda) ? clang_getCursorReferenced(innermost(callable)) : lambda;
    CXType type = canonical_type_of(tuple);
    const part_list *parts = parts_of_tuple(lowering, type);
    if (!parts->count || !is_function(callee) || (is_null(lambda) && innermost(callable).kind != CXCursor_DeclRefExpr))
        return false;
    value_id closure = is_null(lambda) ? 0 : lower_address(lowering, callable), object = lower_address(lowering, tuple);
    argument_list arguments = {0};
    struct operation this = describe_argument(lowering, BY_POINTER, closure, canonical_type_of(callable));
    array_push(&lowering->arena, &arguments, (struct pending_operation){this, callable});
    array_push(&lowering->arena, &arguments, describe_result(lowering, call, result));
    for (size_t index = 0; index < parts->count; index++) {
        CXType part = without_reference(parts->items[index].type);
        value_id address = address_of_part(lowering, object, type, index);
        struct operation argument =
            takes_by_reference(lowering, callee, index) ? describe_argument(lowering, BY_REFERENCE, address, part)
            : part.kind == CXType_Pointer
                ? describe_argument(lowering, BY_POINTER, emit_load(lowering, address), clang_getPointeeType(part))
                : describe_argument(lowering, BY_COPY, address, part);
        array_push(&lowering->arena, &arguments, (struct pending_operation){argument, tuple});
    }
    struct operation operation = typed(OP_CALL, canonical_type_of(call->cursor));
    operation.affects_pointers = true;
    operation.key = function_key(lowering->extractor, callee);
    value_id value = emit_with_arguments(lowering, operation, &arguments, call->cursor);
    *given = operation.type && !gives_reference(call->cursor) ? value : 0;
    return true;
}

bool lower_tuple_function(struct lowering *lowering, const struct call_shape *call, enum memory_role role,
                          value_id result, value_id *given) {
    if (role == ROLE_GIVES_PART) return lower_get(lowering, call, clang_Cursor_getArgument(call->cursor, 0), given);
    if (role == ROLE_APPLIES) return lower_apply(lowering, call, result, given);
    CXType type = canonical_type_of(call->cursor);
    if (!result || !parts_of_tuple(lowering, type)->count) return false;
    construct_from(lowering, result, type, arguments_of(lowering, call));
    return true;
}

/* Returns 0 unless it is known which part of the object has that position. */
static value_id address_of_binding(struct lowering *lowering, value_id object, CXType type, size_t index,
                                   size_t count) {
    const struct layout *layout = layout_of(lowering->extractor, type);
    if (is_array_type(type) || (layout->role == ROLE_INLINE_CONTAINER && has_slots(layout)))
        return emit_offset(lowering, object, emit_index(lowering, index), type);
    if (parts_of_tuple(lowering, type)->count == count) return address_of_part(lowering, object, type, index);
    const struct record *record = type.kind == CXType_Record ? parts_of(lowering->extractor, type) : NULL;
    /* A class whose members are hidden has a `get` of its own. */
    if (!record || layout->role || record->fields.count != count || is_hidden_member(record->fields.items[index]))
        return 0;
    value_id member = address_of_field(lowering, object, record->fields.items[index]);
    return is_reference_type(canonical_type_of(record->fields.items[index])) ? emit_load(lowering, member) : member;
}

void bind_names(struct lowering *lowering, value_id variable, CXCursor declaration) {
    CXType type = canonical_type_of(declaration);
    value_id object = is_reference_type(type) ? emit_load(lowering, variable) : variable;
    struct children children = push_children(lowering->extractor, declaration);
    cursor_list names = {0};
    for (size_t index = 0; index < children.count; index++)
        if (is_binding(child_at(lowering->extractor, children, index)))
            array_push(&lowering->arena, &names, child_at(lowering->extractor, children, index));
    pop_children(lowering->extractor, children);
    for (size_t index = 0; index < names.count; index++) {
        value_id part = address_of_binding(lowering, object, without_reference(type), index, names.count);
        if (!part) emit_forget(lowering, object);
        if (!part) overwrite_members(lowering, without_reference(type));
        emit_store(lowering, declare_variable(lowering, names.items[index], (struct operation){.opcode = OP_LOCAL}),
                   part);
    }
}
