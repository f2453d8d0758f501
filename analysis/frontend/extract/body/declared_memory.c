/* Functions, containers and variables that the table, or the setting `deviceMemory`, says have device memory. */
#include "analysis/frontend/extract/body/lowering.h"

#include "analysis/compilers/toolchain/words.h"

/* Only these of a container's methods are taken to give its elements, since another may give a copy on the host. */
static const char accessors[] =
    "data dataPtr element_ptr get begin cbegin end cend front back at operator[] operator() "
    "operator* operator->";

static const string_list *setting_of(const struct lowering *lowering) {
    return &lowering->extractor->unit->target.build->device_memory;
}

static enum memory_side declared_side(struct lowering *lowering, CXCursor declaration) {
    if (!clang_isDeclaration(declaration.kind)) return SIDE_UNKNOWN;
    struct memory_use use =
        project_memory_use(setting_of(lowering), qualified_name_in(&lowering->arena, lowering->extractor, declaration));
    return use.role == ROLE_DEVICE_MEMORY ? use.side : SIDE_UNKNOWN;
}

/* A container is known by its own name, or by that of its allocator, which is its second template argument. */
static enum memory_side side_of_container(struct lowering *lowering, CXType type) {
    enum memory_side side = declared_side(lowering, clang_getTypeDeclaration(type));
    if (side || clang_Type_getNumTemplateArguments(type) != 2) return side;
    CXType allocator = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 1));
    bool allocates_elements =
        clang_equalTypes(clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(allocator, 0)),
                         clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, 0)));
    return allocates_elements ? declared_side(lowering, clang_getTypeDeclaration(allocator)) : SIDE_UNKNOWN;
}

/* A class or a pointer that is not the container's element is a part of the container itself, which the host has. */
static bool is_element(CXType container, CXType type) {
    CXType element = clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(container, 0));
    return (type.kind != CXType_Record && type.kind != CXType_Pointer) ||
           (element.kind != CXType_Invalid &&
            clang_equalTypes(clang_getUnqualifiedType(type), clang_getUnqualifiedType(element)));
}

static enum memory_side side_of_result(struct lowering *lowering, const struct call_shape *call, bool is_wrapped) {
    CXType result = clang_getCanonicalType(clang_getCursorResultType(call->callee));
    CXType pointee = clang_getPointeeType(result);
    const struct function *function = function_called(lowering, call);
    bool may_be_listed = has_memory_role(function) || setting_of(lowering)->count;
    enum memory_side side = may_be_listed ? declared_side(lowering, call->callee) : SIDE_UNKNOWN;
    if (side) return is_reference_type(result) && !is_element(result, pointee) ? SIDE_UNKNOWN : side;
    bool is_accessor =
        call->callee.kind == CXCursor_ConversionFunction
            ? result.kind == CXType_Pointer
            : call->callee.kind == CXCursor_CXXMethod &&
                  word_is_among(take_string(&lowering->arena, clang_getCursorSpelling(call->callee)), accessors);
    if (!is_accessor) return SIDE_UNKNOWN;
    const CXType classes[] = {pointee_of(strip_expression(object_of_call(call))),
                              canonical_type_of(clang_getCursorSemanticParent(call->callee))};
    for (size_t index = 0; index < COUNT_OF(classes) && !side; index++)
        if (is_wrapped || is_element(classes[index], pointee)) side = side_of_container(lowering, classes[index]);
    return side;
}

static value_id emit_declared(struct lowering *lowering, enum memory_side side, value_id pointer, CXCursor cursor) {
    return side ? emit_at(lowering, (struct operation){OP_SIDE, .a = pointer, .key = side}, cursor) : pointer;
}

value_id with_declared_result(struct lowering *lowering, const struct call_shape *call, value_id given,
                              value_id result) {
    CXType type = canonical_type_of(call->cursor);
    bool is_wrapped = result && role_of(lowering, type) == ROLE_WRAPPED_POINTER;
    if (!is_wrapped && type.kind != CXType_Pointer && !gives_reference(call->cursor)) return given;
    enum memory_side side = side_of_result(lowering, call, is_wrapped);
    if (!is_wrapped) return emit_declared(lowering, side, given, call->cursor);
    if (side) emit_store(lowering, result, emit_declared(lowering, side, emit_load(lowering, result), call->cursor));
    return given;
}

value_id with_declared_variable(struct lowering *lowering, CXCursor name, value_id pointer) {
    if (!setting_of(lowering)->count) return pointer;
    CXCursor inner = innermost(name);
    if (inner.kind == CXCursor_ArraySubscriptExpr && is_array_type(canonical_type_of(innermost(first_child(inner)))))
        inner = innermost(first_child(inner));
    CXCursor variable = clang_getCursorReferenced(inner);
    bool is_listable = variable.kind == CXCursor_FieldDecl ||
                       (variable.kind == CXCursor_VarDecl && is_null(enclosing_function(variable)));
    return emit_declared(lowering, is_listable ? declared_side(lowering, variable) : SIDE_UNKNOWN, pointer, name);
}

value_id with_declared_range(struct lowering *lowering, CXCursor range, value_id elements) {
    CXType type = canonical_type_of(range);
    enum memory_side side = type.kind == CXType_Record ? side_of_container(lowering, type) : SIDE_UNKNOWN;
    /* An iterator of a class type may fetch each element. */
    if (side)
        array_each (method, &record_of(lowering->extractor, type)->methods)
            if (is_named(*method, "begin") &&
                clang_getCanonicalType(clang_getCursorResultType(*method)).kind == CXType_Pointer)
                return emit_declared(lowering, side, elements, range);
    return elements;
}
