#include "analysis/frontend/extract/type_traits.h"

/* The members of a union are left out, since no trait follows from one of them alone. */
static bool holds_for_a_part(struct extractor *extractor, const struct record *record,
                             bool (*trait)(struct extractor *extractor, CXType type)) {
    if (record->is_union) return false;
    array_each (base, &record->bases)
        if (trait(extractor, clang_getCursorType(*base))) return true;
    array_each (field, &record->fields)
        if (trait(extractor, clang_getCursorType(*field))) return true;
    return false;
}

/* clang puts the members that it declares by itself at the name of their class. */
static bool is_user_declared(CXCursor method) {
    return is_function(method) && !is_at(method, clang_getCursorLocation(clang_getCursorSemanticParent(method)));
}

static bool is_user_provided(CXCursor method) {
    return is_function(method) && !clang_CXXMethod_isDefaulted(clang_getCanonicalCursor(method)) &&
           !clang_CXXMethod_isDeleted(method);
}

static enum CXChildVisitResult find_constructor_source(CXCursor member, CXCursor parent, CXClientData found) {
    (void)parent;
    *(bool *)found |=
        member.kind == CXCursor_UsingDeclaration ||
        (member.kind == CXCursor_FunctionTemplate && clang_getTemplateCursorKind(member) == CXCursor_Constructor);
    return CXChildVisit_Continue;
}

/* A record's methods include neither constructor templates nor inherited constructors. */
static bool may_have_unlisted_constructor(CXType type) {
    bool is_found = false;
    visit_written_members(type, find_constructor_source, &is_found);
    return is_found;
}

static bool declares_constructor(const struct record *record) {
    array_each (method, &record->methods)
        if (method->kind == CXCursor_Constructor && is_user_declared(*method)) return true;
    return false;
}

bool is_aggregate_class(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    if (!record || record->has_virtual || declares_constructor(record)) return false;
    array_each (field, &record->fields)
        if (is_hidden_member(*field)) return false;
    return !may_have_unlisted_constructor(type);
}

static bool lacks_constexpr_constructor(struct extractor *extractor, CXType type, const struct record *record) {
    bool has_other = false;
    array_each (method, &record->methods) {
        if (method->kind != CXCursor_Constructor || copies_object(*method) || clang_CXXMethod_isDeleted(*method))
            continue;
        CXCursor pattern = pattern_of(*method);
        if (!is_user_provided(*method) || says_constexpr(extractor, is_null(pattern) ? *method : pattern)) return false;
        has_other = true;
    }
    return has_other && !may_have_unlisted_constructor(type);
}

static bool is_non_literal_part(struct extractor *extractor, CXType type) {
    return clang_isVolatileQualifiedType(element_type(type)) || is_non_literal(extractor, type);
}

bool is_non_literal(struct extractor *extractor, CXType type) {
    type = element_type(type);
    if (type.kind != CXType_Record || clang_Type_getSizeOf(type) < 0) return false;
    CXCursor call = lambda_of_type(type);
    if (!is_null(call) && is_extended_lambda(extractor->facts, function_of(extractor, call))) return true;
    /* Most classes are plain data, and to load a class's methods from a precompiled header is slow. */
    if (is_null(call) && clang_isPODType(type))
        return holds_for_a_part(extractor, parts_of(extractor, type), is_non_literal_part);
    const struct record *record = record_of(extractor, type);
    if (record->has_virtual_base) return true;
    if (is_user_provided(record->destructor) && !says_constexpr(extractor, record->destructor)) return true;
    return (is_null(call) && lacks_constexpr_constructor(extractor, type, record)) ||
           holds_for_a_part(extractor, record, is_non_literal_part);
}

bool lacks_default_construction(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    if (!record || record->is_union) return false;
    if (declares_constructor(record)) return !may_be_default_constructible(extractor, type);
    array_each (base, &record->bases)
        if (lacks_default_construction(extractor, clang_getCursorType(*base))) return true;
    array_each (field, &record->fields)
        if (is_null(default_member_initializer(*field)) &&
            lacks_default_construction(extractor, clang_getCursorType(*field)))
            return !may_have_unlisted_constructor(type);
    return false;
}

bool lacks_copy_construction(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    if (!record || !is_null(record->copy_constructor)) return false;
    array_each (method, &record->methods)
        if (clang_CXXConstructor_isCopyConstructor(*method)) return true;
    return false;
}

static bool is_unassignable_part(struct extractor *extractor, CXType type) {
    type = clang_getCanonicalType(type);
    return is_reference_type(type) || clang_isConstQualifiedType(type) || lacks_copy_assignment(extractor, type);
}

bool lacks_copy_assignment(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    if (!record) return false;
    bool is_deleted = false;
    array_each (method, &record->methods) {
        if (!is_named(*method, "operator=") || clang_CXXMethod_isMoveAssignmentOperator(*method)) continue;
        if (is_user_provided(*method)) return false;
        is_deleted |= clang_CXXMethod_isCopyAssignmentOperator(*method) && clang_CXXMethod_isDeleted(*method);
    }
    return is_deleted || holds_for_a_part(extractor, record, is_unassignable_part);
}

bool has_user_provided_copy(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    return record && (is_user_provided(record->copy_constructor) || is_user_provided(record->move_constructor) ||
                      holds_for_a_part(extractor, record, has_user_provided_copy));
}

bool has_user_provided_destructor(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    return record &&
           (is_user_provided(record->destructor) || holds_for_a_part(extractor, record, has_user_provided_destructor));
}
