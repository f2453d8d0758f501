/* The pointers inside a library's containers and optionals. The library's own code is not followed, so this lowers what
 * its constructors and methods are known to do with the elements. */
#include "analysis/frontend/extract/body/lowering.h"

#include "analysis/compilers/toolchain/words.h"

static const char inspecting_methods[] =
    "size length empty capacity max_size reserve shrink_to_fit count contains has_value pop_back";
static const char adding_methods[] = "push_back push_front emplace_back emplace_front fill";
static const char inserting_methods[] = "insert emplace try_emplace insert_or_assign";

static const struct layout *layout_in(struct lowering *lowering, CXType type) {
    return layout_of(lowering->extractor, type);
}

static CXType element_of(struct lowering *lowering, CXType container) {
    return layout_in(lowering, container)->parts.items[0].type;
}

cursor_list arguments_of(struct lowering *lowering, const struct call_shape *call) {
    cursor_list arguments = {0};
    for (int index = call->first_parameter; index < call->argument_count; index++) {
        CXCursor argument = clang_Cursor_getArgument(call->cursor, (unsigned)index);
        if (is_default_argument(argument)) break;
        array_push(&lowering->arena, &arguments, argument);
    }
    return arguments;
}

void assign_unknown(struct lowering *lowering, value_id target, CXType type) {
    if (has_slots(layout_in(lowering, type))) copy_object(lowering, target, 0, type, clang_getNullCursor());
}

void construct_by_default(struct lowering *lowering, value_id target, CXType type) {
    const struct layout *layout = layout_in(lowering, type);
    bool starts_empty = !layout->has_named_pointers || clang_isPODType(type) || layout->role == ROLE_HOST_CONTAINER ||
                        layout->role == ROLE_OPTIONAL;
    if (!starts_empty || layout->is_untracked) {
        assign_unknown(lowering, target, type);
        return;
    }
    array_each (slot, &layout->pointers)
        emit_store(lowering, emit_member(lowering, target, *slot), emit(lowering, OP_NULL, 0));
}

void copy_as_library(struct lowering *lowering, value_id target, value_id source, CXType type, CXCursor expression) {
    if (!has_own_copy(lowering->extractor, type)) {
        copy_object(lowering, target, source, type, expression);
        return;
    }
    emit_forget(lowering, source);
    assign_unknown(lowering, target, type);
}

static void construct_unknown(struct lowering *lowering, value_id target, CXType type, cursor_list arguments) {
    array_each (argument, &arguments) emit_forget(lowering, lower_address(lowering, *argument));
    assign_unknown(lowering, target, type);
    note_forwarded_construction(lowering, type, arguments.count);
}

static value_id any_element(struct lowering *lowering, value_id container, CXType type, CXCursor expression) {
    value_id elements = elements_at(lowering, container, type, expression, clang_getNullCursor());
    return emit_offset(lowering, elements, 0, element_of(lowering, type));
}

/* Returns false unless the arguments are a list of elements, or a count and perhaps a value. */
static bool add_elements(struct lowering *lowering, value_id container, CXType type, cursor_list arguments) {
    if (!arguments.count) return false;
    CXType element = element_of(lowering, type);
    CXCursor first = innermost(arguments.items[0]);
    if (arguments.count == 1 && first.kind == CXCursor_InitListExpr && is_array_type(canonical_type_of(first))) {
        initialize(lowering, elements_at(lowering, container, type, first, clang_getNullCursor()),
                   canonical_type_of(first), first);
        return true;
    }
    enum CXTypeKind count = canonical_type_of(arguments.items[0]).kind;
    if (count < CXType_Char_U || count > CXType_Int128 || arguments.count > 2) return false;
    lower_value(lowering, arguments.items[0]);
    construct_from(lowering, any_element(lowering, container, type, first), element,
                   (cursor_list){arguments.items + 1, arguments.count - 1, 0});
    return true;
}

/* Returns false if the arguments are not understood, and then adds nothing that matters. */
static bool construct_library_object(struct lowering *lowering, value_id target, CXType type, cursor_list arguments) {
    const struct layout *layout = layout_in(lowering, type);
    CXType first = canonical_type_of(arguments.items[0]);
    switch (layout->role) {
    case ROLE_TUPLE: return construct_tuple(lowering, target, type, arguments);
    case ROLE_HOST_CONTAINER:
        construct_by_default(lowering, target, type);
        return add_elements(lowering, target, type, arguments);
    case ROLE_OPTIONAL:
        if (arguments.count > 1) return false;
        /* The only empty class that it takes in place of a value is that of `nullopt`. */
        if (first.kind == CXType_Record && clang_Type_getSizeOf(first) == 1 && is_null(lambda_of_type(first)))
            construct_by_default(lowering, target, type);
        else
            construct_from(lowering, target, element_of(lowering, type), arguments);
        return true;
    case ROLE_WRAPPED_POINTER:
        if (!may_be_pointer(first) || arguments.count > 1) return false;
        emit_store(lowering, target, lower_value(lowering, arguments.items[0]));
        return true;
    default: return false;
    }
}

void construct_from(struct lowering *lowering, value_id target, CXType type, cursor_list arguments) {
    if (!arguments.count) {
        construct_by_default(lowering, target, type);
        return;
    }
    CXCursor first = arguments.items[0];
    CXType given = canonical_type_of(first);
    bool is_scalar = type.kind != CXType_Record && (given.kind != CXType_Record || is_reference_type(type));
    if (arguments.count == 1 && is_scalar)
        initialize(lowering, target, type, first);
    else if (arguments.count == 1 && is_same_class(given, type))
        copy_as_library(lowering, target, lower_address(lowering, first), type, first);
    else if (!has_slots(layout_in(lowering, type)) || !construct_library_object(lowering, target, type, arguments))
        construct_unknown(lowering, target, type, arguments);
}

/* An argument fits as an object of the same class, as a pointer, or as a number. */
static bool fits(CXType given, CXType parameter) {
    if (parameter.kind == CXType_Record || given.kind == CXType_Record) return is_same_class(parameter, given);
    return (may_be_pointer(given) || given.kind == CXType_NullPtr) == may_be_pointer(parameter);
}

static bool may_take(CXCursor constructor, const cursor_list *arguments) {
    if (constructor.kind != CXCursor_Constructor || copies_object(constructor) ||
        clang_CXXMethod_isDeleted(constructor) || clang_Cursor_getNumArguments(constructor) < (int)arguments->count)
        return false;
    for (unsigned index = 0; index < arguments->count; index++) {
        CXType parameter = without_reference(clang_getArgType(canonical_type_of(constructor), index));
        if (!fits(canonical_type_of(arguments->items[index]), parameter)) return false;
    }
    CXCursor next = clang_Cursor_getArgument(constructor, (unsigned)arguments->count);
    return is_null(next) || !is_null(clang_Cursor_getVarDeclInitializer(next));
}

bool emplace(struct lowering *lowering, const struct call_shape *call, value_id target, CXType type) {
    const struct layout *layout = layout_in(lowering, type);
    if (type.kind != CXType_Record || layout->role || !layout->pointers.count || layout->virtual_tables.count)
        return false;
    cursor_list arguments = arguments_of(lowering, call);
    struct call_shape construction = {call->cursor,          clang_getNullCursor(), clang_getNullCursor(),
                                      clang_getNullCursor(), call->argument_count,  call->first_parameter};
    array_each (method, &record_of(lowering->extractor, type)->methods) {
        if (!may_take(*method, &arguments)) continue;
        if (!is_null(construction.callee)) return false;
        construction.callee = *method;
    }
    if (is_null(construction.callee) || clang_CXXMethod_isDefaulted(construction.callee)) return false;
    lower_plain_call(lowering, &construction, target, 0);
    return true;
}

static void emplace_or_copy(struct lowering *lowering, const struct call_shape *call, value_id target, CXType type) {
    if (!emplace(lowering, call, target, type)) construct_from(lowering, target, type, arguments_of(lowering, call));
}

bool is_map(struct lowering *lowering, CXType type) {
    const struct layout *layout = layout_in(lowering, type);
    return layout->role == ROLE_HOST_CONTAINER && has_followed_parts(layout) &&
           !clang_equalTypes(element_of(lowering, type),
                             clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 0)));
}

value_id value_in_map(struct lowering *lowering, value_id entries, CXType map) {
    CXType entry = element_of(lowering, map);
    const part_list *parts = &layout_in(lowering, entry)->parts;
    if (parts->count != 2) return 0;
    value_id value = address_of_part(lowering, emit_offset(lowering, entries, 0, entry), entry, 1);
    construct_by_default(lowering, value, parts->items[1].type);
    return value;
}

static value_id lower_optional_method(struct lowering *lowering, const struct call_shape *call, const char *name,
                                      struct method_object object) {
    if (equals(name, "emplace"))
        emplace_or_copy(lowering, call, object.address, element_of(lowering, object.type));
    else if (equals(name, "reset"))
        construct_by_default(lowering, object.address, object.type);
    else if (!word_is_among(name, "operator* operator-> value"))
        return lower_plain_call(lowering, call, object.address, object.result);
    return object.address;
}

static value_id lower_sequence_method(struct lowering *lowering, const struct call_shape *call, const char *name,
                                      struct method_object object) {
    CXType type = object.type;
    cursor_list arguments = arguments_of(lowering, call);
    bool inserts = is_map(lowering, type) && word_is_among(name, inserting_methods);
    if (word_is_among(name, adding_methods) || inserts) {
        value_id element = any_element(lowering, object.address, type, object_of_call(call));
        emplace_or_copy(lowering, call, element, element_of(lowering, type));
        if (!object.result) return element;
        /* A map's result is an iterator, or a pair that starts with one. */
        const struct layout *result = layout_in(lowering, canonical_type_of(call->cursor));
        array_each (slot, &result->pointers) emit_store(lowering, emit_member(lowering, object.result, *slot), element);
        return 0;
    }
    if (equals(name, "find")) {
        array_each (argument, &arguments) lower_discarded(lowering, *argument);
        return give_pointer(lowering, call, any_element(lowering, object.address, type, object_of_call(call)),
                            object.result);
    }
    if (word_is_among(name, "clear assign"))
        construct_from(lowering, object.address, type, arguments);
    else if (!equals(name, "resize") || !add_elements(lowering, object.address, type, arguments))
        return lower_plain_call(lowering, call, object.address, object.result);
    return 0;
}

value_id lower_container_method(struct lowering *lowering, const struct call_shape *call, struct method_object object) {
    const char *name = take_string(&lowering->arena, clang_getCursorSpelling(call->callee));
    enum memory_role role = layout_in(lowering, object.type)->role;
    if (word_is_among(name, inspecting_methods) || call->callee.kind == CXCursor_ConversionFunction)
        return lower_plain_call(lowering, call, 0, object.result);
    if (equals(name, "operator=")) {
        cursor_list arguments = arguments_of(lowering, call);
        if (role == ROLE_TUPLE && arguments.count)
            assign_tuple(lowering, object.address, object.type, arguments.items[0]);
        else
            construct_from(lowering, object.address, object.type, arguments);
        return object.address;
    }
    if (role == ROLE_OPTIONAL) return lower_optional_method(lowering, call, name, object);
    if (role == ROLE_TUPLE) return lower_plain_call(lowering, call, object.address, object.result);
    return lower_sequence_method(lowering, call, name, object);
}
