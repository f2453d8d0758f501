/* Types that may cross between host and device, and the special members of classes. */
#include "analysis/frontend/extract/extractor.h"

#include "support/hash.h"

/* Linked structures lead on for ever, and only their first steps are what a kernel is handed. */
enum { MOST_POINTERS_FOLLOWED = 3, MOST_LAYOUT_ENTRIES = 512 };

struct collector {
    struct arena *arena;
    cursor_list cursors;
};

static enum CXVisitorResult collect(CXCursor cursor, CXClientData data) {
    struct collector *collector = data;
    array_push(collector->arena, &collector->cursors, cursor);
    return CXVisit_Continue;
}

struct record *parts_of(struct extractor *extractor, CXType type) {
    const void *node = node_of(clang_getTypeDeclaration(type));
    void **slot = map_slot(&extractor->scratch, &extractor->records, (const void *)&node, sizeof node);
    if (*slot) return *slot;
    struct record *record = *slot = arena_new(&extractor->scratch, struct record);
    struct collector bases = {&extractor->scratch, {0}}, fields = bases;
    clang_visitCXXBaseClasses(type, collect, &bases);
    clang_Type_visitFields(type, collect, &fields);
    *record = (struct record){.bases = bases.cursors,
                              .fields = fields.cursors,
                              .is_union = clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl};
    return record;
}

static void add_copy_constructor(struct record *record, CXCursor constructor) {
    bool takes_const =
        clang_isConstQualifiedType(without_reference(clang_getArgType(canonical_type_of(constructor), 0)));
    if (takes_const || is_null(record->copy_constructor)) record->copy_constructor = constructor;
    if (!takes_const || is_null(record->mutable_copy_constructor)) record->mutable_copy_constructor = constructor;
}

const struct record *record_of(struct extractor *extractor, CXType type) {
    type = element_type(type);
    if (type.kind != CXType_Record) return NULL;
    struct record *record = parts_of(extractor, type);
    if (record->has_methods) return record;
    struct collector methods = {&extractor->scratch, {0}};
    clang_visitCXXMethods(type, collect, &methods);
    record->methods = methods.cursors;
    record->has_methods = true;
    record->default_constructor = record->copy_constructor = record->mutable_copy_constructor =
        record->move_constructor = record->destructor = clang_getNullCursor();
    array_each (base, &record->bases) record->has_virtual_base |= clang_isVirtualBase(*base) != 0;
    array_each (method, &record->methods) {
        record->has_virtual |= clang_CXXMethod_isVirtual(*method);
        if (method->kind == CXCursor_Destructor) record->destructor = *method;
        if (method->kind != CXCursor_Constructor || clang_CXXMethod_isDeleted(*method)) continue;
        if (clang_CXXConstructor_isDefaultConstructor(*method)) record->default_constructor = *method;
        if (clang_CXXConstructor_isCopyConstructor(*method)) add_copy_constructor(record, *method);
        if (clang_CXXConstructor_isMoveConstructor(*method)) record->move_constructor = *method;
    }
    return record;
}

bool allocates_itself(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    if (!record) return false;
    array_each (method, &record->methods)
        if (is_named(*method, "operator new")) return true;
    array_each (base, &record->bases)
        if (allocates_itself(extractor, clang_getCursorType(*base))) return true;
    return false;
}

static enum CXChildVisitResult find_required_parameter(CXCursor cursor, CXCursor parent, CXClientData found) {
    (void)parent;
    if (cursor.kind != CXCursor_ParmDecl) return CXChildVisit_Continue;
    CXString type = clang_getTypeSpelling(clang_getCursorType(cursor));
    *(bool *)found = !ends_with(clang_getCString(type), "...") && is_null(clang_Cursor_getVarDeclInitializer(cursor));
    clang_disposeString(type);
    return CXChildVisit_Break;
}

static enum CXChildVisitResult find_unlisted_constructor(CXCursor member, CXCursor parent, CXClientData found) {
    (void)parent;
    bool is_template =
        member.kind == CXCursor_FunctionTemplate && clang_getTemplateCursorKind(member) == CXCursor_Constructor;
    bool needs_argument = false;
    if (is_template) clang_visitChildren(member, find_required_parameter, &needs_argument);
    *(bool *)found |= (is_template && !needs_argument) || member.kind == CXCursor_UsingDeclaration;
    return CXChildVisit_Continue;
}

/* libclang lists no member templates among the methods, and an instantiation has no children. */
void visit_written_members(CXType type, CXCursorVisitor visitor, CXClientData data) {
    CXCursor declaration = clang_getTypeDeclaration(element_type(type));
    clang_visitChildren(declaration, visitor, data);
    clang_visitChildren(clang_getCursorDefinition(clang_getSpecializedCursorTemplate(declaration)), visitor, data);
}

bool may_be_default_constructible(struct extractor *extractor, CXType type) {
    const struct record *record = record_of(extractor, type);
    if (!record || !is_null(record->default_constructor)) return true;
    bool is_found = false;
    visit_written_members(type, find_unlisted_constructor, &is_found);
    return is_found;
}

static const char *spelling_of(struct extractor *extractor, CXType type) {
    if (!is_null(lambda_of_type(type))) return "lambda";
    return take_string(extractor->arena, clang_getTypeSpelling(type));
}

static bool first_sight_of(struct extractor *extractor, struct map *seen, CXType type) {
    const void *node = node_of(clang_getTypeDeclaration(type));
    return map_first_sight(&extractor->scratch, seen, (const void *)&node, sizeof node);
}

static void add_if_unnameable(struct extractor *extractor, CXType type, unnameable_list *list) {
    CXCursor declaration = clang_getTypeDeclaration(type), call = closure_call_operator(declaration);
    CXCursor outer = enclosing_function(declaration);
    struct unnameable found = {.problem = NAMEABLE};
    for (CXCursor scope = declaration; is_record(scope) || scope.kind == CXCursor_EnumDecl;
         scope = clang_getCursorSemanticParent(scope))
        if (is_hidden_member(scope)) found.problem = NAMING_PRIVATE;
    if (!is_null(call))
        found = (struct unnameable){.problem = NAMING_CLOSURE, .function = function_of(extractor, call)->key};
    else if (!is_null(outer))
        found = (struct unnameable){.problem = NAMING_LOCAL, .function = function_of(extractor, outer)->key};
    else if (clang_Cursor_isAnonymous(declaration))
        found.problem = NAMING_UNNAMED;
    if (found.problem == NAMEABLE) return;
    found.type =
        found.problem == NAMING_UNNAMED ? "unnamed type" : spelling_of(extractor, clang_getUnqualifiedType(type));
    found.place = token_place(extractor, clang_getCursorLocation(declaration), "");
    array_push(extractor->arena, list, found);
}

static void find_unnameables(struct extractor *extractor, CXType type, unnameable_list *list, struct map *seen) {
    type = element_type(type);
    if (type.kind == CXType_Pointer || type.kind == CXType_MemberPointer || is_reference_type(type))
        find_unnameables(extractor, clang_getPointeeType(type), list, seen);
    if (type.kind == CXType_MemberPointer) find_unnameables(extractor, clang_Type_getClassType(type), list, seen);
    if (type.kind == CXType_FunctionProto) find_unnameables(extractor, clang_getResultType(type), list, seen);
    for (int index = 0; index < clang_getNumArgTypes(type); index++)
        find_unnameables(extractor, clang_getArgType(type, (unsigned)index), list, seen);
    if ((type.kind != CXType_Record && type.kind != CXType_Enum) || !first_sight_of(extractor, seen, type)) return;
    add_if_unnameable(extractor, type, list);
    for (int index = 0; index < clang_Type_getNumTemplateArguments(type); index++)
        find_unnameables(extractor, clang_Type_getTemplateArgumentAsType(type, (unsigned)index), list, seen);
}

void add_unnameables(struct extractor *extractor, CXType type, unnameable_list *list) {
    struct map seen = {0};
    find_unnameables(extractor, type, list, &seen);
}

struct survey {
    struct extractor *extractor;
    struct type_facts *facts;
    struct map seen;
};

/* Where in the surveyed type a part is. */
struct position {
    const char *member;
    CXCursor field;
    unsigned pointers;
    bool in_closure;
};

static void survey_part(struct survey *survey, CXType type, struct position position);

struct record_name {
    const char *name;
    fact_key instance;
};

static void add_layout_entry(struct survey *survey, struct record_name record, CXCursor cursor, CXType type) {
    struct extractor *extractor = survey->extractor;
    bool is_field = cursor.kind == CXCursor_FieldDecl;
    if (survey->facts->layout.count >= MOST_LAYOUT_ENTRIES) return;
    struct layout_entry entry = {
        .record = record.name,
        .instance = record.instance,
        .member = is_field ? take_string(extractor->arena, clang_getCursorSpelling(cursor)) : "",
        .type = spelling_of(extractor, clang_getCanonicalType(type)),
        .offset = is_field ? clang_Cursor_getOffsetOfField(cursor) : 0,
        .size = clang_Type_getSizeOf(type),
    };
    entry.place = token_place(extractor, clang_getCursorLocation(cursor), entry.member);
    array_push(extractor->arena, &survey->facts->layout, entry);
}

static bool starts_with_member(struct extractor *extractor, CXType type) {
    const struct record *record = parts_of(extractor, type);
    if (record->fields.count && clang_Cursor_getOffsetOfField(record->fields.items[0]) == 0) return true;
    array_each (base, &record->bases) {
        CXType part = canonical_type_of(*base);
        if (part.kind == CXType_Record && !clang_isVirtualBase(*base) && clang_Type_getSizeOf(part) > 1 &&
            clang_getOffsetOfBase(clang_getTypeDeclaration(type), *base) == 0 && starts_with_member(extractor, part))
            return true;
    }
    return false;
}

bool has_no_room_for_virtual_table(struct extractor *extractor, CXType type) {
    long long size = clang_Type_getSizeOf(type);
    return (size >= 0 && size < (long long)sizeof(void *)) || starts_with_member(extractor, type);
}

static void survey_record(struct survey *survey, CXType type, struct position position) {
    struct extractor *extractor = survey->extractor;
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (clang_Type_getSizeOf(type) < 0 || !first_sight_of(extractor, &survey->seen, type)) return;
    const struct record *record = position.pointers || has_no_room_for_virtual_table(extractor, type)
                                      ? parts_of(extractor, type)
                                      : record_of(extractor, type);
    bool is_closure = !is_null(closure_call_operator(declaration));
    /* A library answers for its own layout, and a lambda's captures are compared by themselves. */
    const char *name =
        !is_closure && is_non_system_cursor(extractor, declaration) ? qualified_name(extractor, declaration) : NULL;
    struct record_name named = {
        name,
        name ? hash_string(0, take_string(&extractor->scratch, clang_getTypeSpelling(clang_getUnqualifiedType(type))))
             : 0};
    if (record->has_virtual && position.pointers == 0 && !survey->facts->polymorphic)
        survey->facts->polymorphic = arena_string(extractor->arena, position.member);
    position.in_closure |= is_closure;
    array_each (base, &record->bases) survey_part(survey, clang_getCursorType(*base), position);
    array_each (field, &record->fields) {
        struct position inner = position;
        const char *member = take_string(&extractor->scratch, clang_getCursorSpelling(*field));
        inner.field = *field;
        inner.member = arena_format(&extractor->scratch, "%s%s%s", position.member,
                                    *position.member && *member ? "." : "", member);
        survey_part(survey, clang_getCursorType(*field), inner);
        if (name) add_layout_entry(survey, named, *field, clang_getCursorType(*field));
    }
    if (name) add_layout_entry(survey, named, declaration, type);
}

static void survey_part(struct survey *survey, CXType type, struct position position) {
    type = element_type(type);
    if (type.kind == CXType_Complex) type = clang_getElementType(type);
    if (type.kind == CXType_Record) {
        survey_record(survey, type, position);
    } else if (type.kind == CXType_Pointer || is_reference_type(type)) {
        if (++position.pointers <= MOST_POINTERS_FOLLOWED) survey_part(survey, clang_getPointeeType(type), position);
    } else if (type.kind == CXType_LongDouble && !survey->facts->long_double && !position.in_closure) {
        survey->facts->long_double = arena_string(survey->extractor->arena, position.member);
        survey->facts->long_double_place = token_place(survey->extractor, clang_getCursorLocation(position.field), "");
    }
}

static int64_t count_long_doubles(struct extractor *extractor, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_ConstantArray)
        return clang_getArraySize(type) * count_long_doubles(extractor, clang_getArrayElementType(type));
    const struct record *record = type.kind == CXType_Record ? record_of(extractor, type) : NULL;
    if (!record || record->is_union) return type.kind == CXType_LongDouble;
    int64_t count = 0;
    array_each (base, &record->bases) count += count_long_doubles(extractor, clang_getCursorType(*base));
    array_each (field, &record->fields) count += count_long_doubles(extractor, clang_getCursorType(*field));
    return count;
}

static enum type_form form_of(struct extractor *extractor, CXType type) {
    switch (type.kind) {
    case CXType_Pointer: return TYPE_POINTER;
    case CXType_LValueReference: return TYPE_LVALUE_REFERENCE;
    case CXType_RValueReference: return TYPE_RVALUE_REFERENCE;
    default: break;
    }
    unsigned traits = traits_of_type_declaration(extractor, clang_getTypeDeclaration(type));
    return traits & LIBRARY_INITIALIZER_LIST ? TYPE_INITIALIZER_LIST : TYPE_OTHER;
}

const struct type_facts *type_facts_of(struct extractor *extractor, CXType written) {
    CXType type = clang_getCanonicalType(written);
    void **slot = map_slot(&extractor->scratch, &extractor->types, (const void *)&type.data[0], sizeof type.data[0]);
    if (*slot) return *slot;
    struct type_facts *facts = *slot = arena_new(extractor->arena, struct type_facts);
    facts->spelling = spelling_of(extractor, type);
    facts->form = form_of(extractor, type);
    facts->is_const = clang_isConstQualifiedType(type);
    bool is_sized = type.kind != CXType_Invalid && type.kind != CXType_Unexposed && type.kind != CXType_Auto;
    facts->size = is_reference_type(type) ? (int64_t)sizeof(void *) : is_sized ? clang_Type_getSizeOf(type) : -1;
    facts->alignment = facts->size < 0 || is_reference_type(type) ? facts->size : clang_Type_getAlignOf(type);
    for (CXType part = type; is_array_type(part); part = clang_getCanonicalType(clang_getArrayElementType(part)))
        facts->array_rank++;
    struct survey survey = {extractor, facts, {0}};
    survey_part(&survey, type, (struct position){.member = "", .field = clang_getNullCursor()});
    if (facts->long_double && facts->size > 0) facts->long_double_count = count_long_doubles(extractor, type);
    add_unnameables(extractor, type, &facts->unnameables);
    return facts;
}
