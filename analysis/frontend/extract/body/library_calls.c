/* Containers, wrapped pointers and algorithms, whose meaning depends on types that only the tree has. */
#include "analysis/frontend/extract/body/lowering.h"

#include "analysis/compilers/toolchain/words.h"

#include <limits.h>

static const char first_element_methods[] = "data c_str get begin cbegin base release front operator* operator->";
static const char other_element_methods[] =
    "operator[] operator() access at back end cend operator+ operator- subspan first last";

static bool has_elements(enum memory_role role) {
    return role >= ROLE_HOST_CONTAINER && role <= ROLE_VIEW && role != ROLE_USUAL_ALLOCATOR;
}

value_id elements_at(struct lowering *lowering, value_id object, CXType type, CXCursor expression, CXCursor accessor) {
    enum memory_role role = role_of(lowering, type);
    bool holds_pointers = has_followed_parts(layout_of(lowering->extractor, type));
    if (role == ROLE_INLINE_CONTAINER) return object && !holds_pointers ? emit(lowering, OP_MEMBER, object) : object;
    if (has_elements(role)) emit_touch(lowering, object, TOUCH_READ, expression);
    if (role == ROLE_WRAPPED_POINTER) return with_declared_variable(lowering, expression, emit_load(lowering, object));
    enum memory_role space = has_elements(role) ? space_of_elements(lowering->extractor, type, accessor) : ROLE_NONE;
    if (space != ROLE_HOST_SPACE && space != ROLE_DEVICE_SPACE) return 0;
    /* Device code wraps its own variables in host views, as Kokkos's reducers do, and takes them out by `data`. */
    bool is_evidence = is_function(accessor) && !(role == ROLE_VIEW && is_named(accessor, "data"));
    fact_key key = is_evidence ? function_key(lowering->extractor, accessor) : 0;
    return emit_at(lowering,
                   (struct operation){OP_ELEMENTS, .has_slots = holds_pointers, .a = object, .key = key,
                                      .on_device = space == ROLE_DEVICE_SPACE},
                   expression);
}

value_id lower_elements(struct lowering *lowering, CXCursor expression) {
    CXType type = written_type(expression);
    /* The array behind an `initializer_list` is written, and the object is not. */
    if (type.kind != CXType_Record)
        return lower_value(lowering, canonical_type_of(expression).kind == CXType_Record ? strip_expression(expression)
                                                                                         : expression);
    value_id object = lower_address(lowering, expression);
    if (!has_elements(role_of(lowering, type))) emit_forget(lowering, object);
    return elements_at(lowering, object, type, expression, clang_getNullCursor());
}

bool deletes_its_pointee(struct lowering *lowering, CXType type) {
    CXType deleter = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 1));
    return role_of(lowering, type) == ROLE_WRAPPED_POINTER &&
           role_of_type_declaration(lowering->extractor, clang_getTypeDeclaration(deleter)) == ROLE_USUAL_ALLOCATOR;
}

void lower_other_arguments(struct lowering *lowering, const struct call_shape *call, int first) {
    for (int index = first; index < parameter_count(call); index++) lower_value(lowering, argument_at(call, index));
}

value_id give_pointer(struct lowering *lowering, const struct call_shape *call, value_id pointer, value_id result) {
    if (!result) return pointer;
    if (role_of(lowering, canonical_type_of(call->cursor)) == ROLE_WRAPPED_POINTER) {
        emit_store(lowering, result, pointer);
        return 0;
    }
    /* Code may store through an iterator that is not followed. */
    emit_forget(lowering, pointer);
    emit_forget(lowering, result);
    return 0;
}

/* Returns what a wrapped pointer is constructed from, assigned or reset to. */
static value_id lower_new_pointee(struct lowering *lowering, const struct call_shape *call, CXType type) {
    if (parameter_count(call) == 0) return emit(lowering, OP_NULL, 0);
    CXCursor first = argument_at(call, 0);
    /* A smart pointer that is made from a `std::unique_ptr` takes over what that owned. */
    if (deletes_its_pointee(lowering, written_type(first))) {
        value_id owner = lower_address(lowering, first), owned = emit_load(lowering, owner);
        emit_store(lowering, owner, emit(lowering, OP_NULL, 0));
        return owned;
    }
    value_id pointer = lower_elements(lowering, first);
    lower_other_arguments(lowering, call, 1);
    /* With no deleter, the last of its owners deletes the memory, wherever that is. */
    if (pointer && parameter_count(call) == 1 && written_type(first).kind == CXType_Pointer &&
        is_named(clang_getTypeDeclaration(type), "shared_ptr") &&
        !allocates_itself(lowering->extractor, pointee_of(first)))
        emit_at(lowering, (struct operation){OP_DELETE, .a = pointer}, first);
    bool is_alias = written_type(first).kind == CXType_Record && may_be_pointer(written_type(argument_at(call, 1)));
    return is_alias ? 0 : pointer;
}

static void touch_range(struct lowering *lowering, const struct call_shape *call, CXCursor iterator, bool on_device) {
    const struct function *function = function_called(lowering, call);
    value_id pointer = lower_elements(lowering, iterator);
    if (!pointer || !function) return;
    emit_at(lowering, (struct operation){OP_TOUCH, .a = pointer, .on_device = on_device, .key = function->key},
            iterator);
    if (has_slots(layout_of(lowering->extractor, pointee_of(strip_expression(iterator)))))
        emit_forget(lowering, pointer);
}

/* A container's constructor, `assign` and `insert` may each take a range of two pointers, and a string's take text. */
static bool reads_through_pointers(const struct call_shape *call) {
    CXType type = canonical_type_of(call->callee);
    for (unsigned index = 0; (int)index < parameter_count(call); index++) {
        CXType parameter = clang_getArgType(type, index);
        if (parameter.kind == CXType_Pointer && (clang_getArgType(type, index + 1).kind == CXType_Pointer ||
                                                 clang_getPointeeType(parameter).kind == CXType_Char_S))
            return true;
    }
    return false;
}

static void lower_container_arguments(struct lowering *lowering, const struct call_shape *call, enum memory_role role,
                                      value_id result) {
    if (role != ROLE_HOST_CONTAINER || !reads_through_pointers(call)) {
        lower_plain_call(lowering, call, 0, result);
        return;
    }
    for (int index = 0; index < parameter_count(call); index++)
        if (may_be_pointer(written_type(argument_at(call, index))))
            touch_range(lowering, call, argument_at(call, index), false);
        else
            lower_value(lowering, argument_at(call, index));
    emit_forget(lowering, result);
}

static value_id lower_method(struct lowering *lowering, const struct call_shape *call, CXType type, value_id result) {
    CXCursor written = object_of_call(call);
    value_id object = address_of_object(lowering, written);
    const char *name = take_string(&lowering->arena, clang_getCursorSpelling(call->callee));
    bool is_first = word_is_among(name, first_element_methods);
    if (has_elements(role_of(lowering, type)) && (is_first || word_is_among(name, other_element_methods))) {
        value_id elements = elements_at(lowering, object, type, written, call->callee);
        bool is_subscript = word_is_among(name, "operator[] at") && parameter_count(call) == 1;
        value_id index = is_subscript ? lower_value(lowering, argument_at(call, 0)) : 0;
        lower_other_arguments(lowering, call, is_subscript);
        if (equals(name, "release")) emit_store(lowering, object, emit(lowering, OP_NULL, 0));
        if (is_subscript && is_map(lowering, type)) return value_in_map(lowering, elements, type);
        if (!is_first)
            elements = emit_offset(lowering, elements, index,
                                   clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 0)));
        return give_pointer(lowering, call, elements, result);
    }
    if (has_followed_parts(layout_of(lowering->extractor, type)))
        return lower_container_method(lowering, call, (struct method_object){object, type, result});
    enum memory_role role = role_of(lowering, type);
    if (role != ROLE_WRAPPED_POINTER) {
        lower_container_arguments(lowering, call, role, result);
        return 0;
    }
    if (word_is_among(name, "operator= reset")) {
        emit_store(lowering, object, lower_new_pointee(lowering, call, type));
        return object;
    }
    if (!word_is_among(name, "operator++ operator-- operator+= operator-="))
        return lower_plain_call(lowering, call, clang_CXXMethod_isConst(call->callee) ? 0 : object, result);
    lower_other_arguments(lowering, call, 0);
    emit_store(lowering, object, emit_offset(lowering, emit_load(lowering, object), 0, type));
    return result ? give_pointer(lowering, call, emit_load(lowering, object), result) : object;
}

static bool is_taken_by_value(const struct call_shape *call, int index) {
    return !is_reference_type(clang_getArgType(canonical_type_of(call->callee), (unsigned)index));
}

/* Thrust's own iterators choose the side, and a copy may go between the two. */
static bool has_only_plain_iterators(struct lowering *lowering, const struct call_shape *call) {
    for (int index = 0; index < parameter_count(call); index++) {
        CXCursor class = clang_getTypeDeclaration(written_type(argument_at(call, index)));
        unsigned traits = traits_of_type_declaration(lowering->extractor, class);
        bool may_be_iterator = traits & LIBRARY_MAY_OWN_RESOURCES && !(traits & LIBRARY_STANDARD) &&
                               clang_Type_getSizeOf(clang_getCursorType(class)) > 1;
        if (may_be_iterator) return false;
    }
    return may_be_pointer(written_type(argument_at(call, 0)));
}

static bool is_iterator(struct lowering *lowering, const struct call_shape *call, int index) {
    CXType type = written_type(argument_at(call, index));
    bool is_function_pointer =
        type.kind == CXType_FunctionProto || clang_getPointeeType(type).kind == CXType_FunctionProto;
    return is_taken_by_value(call, index) &&
           ((may_be_pointer(type) && !is_function_pointer) || role_of(lowering, type) == ROLE_WRAPPED_POINTER);
}

static void lower_algorithm(struct lowering *lowering, const struct call_shape *call, value_id result) {
    enum memory_role policy =
        role_of_type_declaration(lowering->extractor, clang_getTypeDeclaration(written_type(argument_at(call, 0))));
    int first = policy == ROLE_DEVICE_SPACE || policy == ROLE_HOST_SPACE;
    bool has_one_side = first || has_only_plain_iterators(lowering, call);
    /* If the elements are pointers, the last argument may be an initial value that only looks like an iterator. */
    int end = parameter_count(call) -
              (element_type(pointee_of(strip_expression(argument_at(call, first)))).kind == CXType_Pointer);
    uint32_t lowered = 0;
    for (int index = first; index < end && index < (int)(CHAR_BIT * sizeof lowered); index++) {
        if (!is_iterator(lowering, call, index)) continue;
        CXCursor iterator = argument_at(call, index);
        bool is_device_pointer = is_named(clang_getTypeDeclaration(written_type(iterator)), "device_ptr");
        if (!has_one_side && !is_device_pointer) continue;
        if (index == first + 1 && lowered)
            lower_elements(lowering, iterator); /* the end of the range */
        else
            touch_range(lowering, call, iterator, policy == ROLE_DEVICE_SPACE || is_device_pointer);
        lowered |= 1U << index;
    }
    lower_rest_of_call(lowering, call, lowered, result);
}

static value_id lower_made_object(struct lowering *lowering, const struct call_shape *call, value_id result) {
    CXType made = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(canonical_type_of(call->cursor), 0));
    value_id object = allocates_itself(lowering->extractor, made)
                          ? 0
                          : emit_at(lowering, (struct operation){.opcode = OP_NEW}, call->cursor);
    if (!emplace(lowering, call, object, made)) {
        lower_plain_call(lowering, call, 0, 0);
        emit_forget(lowering, object);
        note_forwarded_construction(lowering, made, (size_t)parameter_count(call));
    }
    return give_pointer(lowering, call, object, result);
}

static bool lower_exchange(struct lowering *lowering, const struct call_shape *call, value_id *given) {
    if (canonical_type_of(call->cursor).kind != CXType_Pointer) return false;
    value_id address = lower_address(lowering, argument_at(call, 0)),
             value = lower_value(lowering, argument_at(call, 1));
    *given = emit_load(lowering, address);
    emit_store(lowering, address, value);
    return true;
}

static bool lower_free_function(struct lowering *lowering, const struct call_shape *call, value_id result,
                                value_id *given) {
    const struct function *function = function_called(lowering, call);
    if (function && function->library & LIBRARY_REFERENCE_CAST && call->argument_count == 1) {
        *given = lower_address(lowering, argument_at(call, 0));
        return true;
    }
    enum memory_role role = has_memory_role(function) ? library_memory_use(function->name).role : ROLE_NONE;
    switch (role) {
    case ROLE_MAKES_TUPLE:
    case ROLE_GIVES_PART:
    case ROLE_APPLIES: return lower_tuple_function(lowering, call, role, result, given);
    case ROLE_EXCHANGES: return lower_exchange(lowering, call, given);
    case ROLE_ALGORITHM: lower_algorithm(lowering, call, result); return true;
    case ROLE_MAKES_OBJECT: *given = lower_made_object(lowering, call, result); return true;
    case ROLE_GIVES_ELEMENTS:
        *given = lower_elements(lowering, argument_at(call, 0));
        lower_other_arguments(lowering, call, 1);
        if (call->argument_count > 1 || is_named(call->callee, "end"))
            *given = emit_offset(lowering, *given, 0, canonical_type_of(call->cursor));
        *given = give_pointer(lowering, call, *given, result);
        return true;
    default: return false;
    }
}

bool lower_library_call(struct lowering *lowering, const struct call_shape *call, value_id result, value_id *given) {
    if (call->callee.kind == CXCursor_FunctionDecl) return lower_free_function(lowering, call, result, given);
    bool constructs = call->callee.kind == CXCursor_Constructor;
    CXType type = constructs ? canonical_type_of(call->cursor) : written_type(object_of_call(call));
    if (type.kind == CXType_Pointer) type = clang_getPointeeType(type);
    /* The object's class may derive from the library's. */
    if (!role_of(lowering, type)) type = canonical_type_of(clang_getCursorSemanticParent(call->callee));
    enum memory_role role = role_of(lowering, type);
    bool holds_pointers = role && has_followed_parts(layout_of(lowering->extractor, type));
    if (!has_elements(role) && !holds_pointers) return false;
    if (!constructs)
        *given = lower_method(lowering, call, type, result);
    else if (holds_pointers)
        construct_from(lowering, result, type, arguments_of(lowering, call));
    else if (role == ROLE_WRAPPED_POINTER)
        emit_store(lowering, result, lower_new_pointee(lowering, call, type));
    else
        lower_container_arguments(lowering, call, role, 0);
    return true;
}
