/* Where a type holds pointers, and what a container's type says of its elements. */
#include "analysis/frontend/extract/body/lowering.h"

#include "support/hash.h"

enum { MOST_SLOTS = 64, DEEPEST_SPACE_SEARCH = 3 };

/* A key must be the same in both passes and after any edit, so it takes no place from a lambda or a local class. The
 * template arguments tell a tuple's bases apart. */
static uint64_t member_key(CXCursor field) {
    if (clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(canonical_type_of(field)))) return 0;
    CXCursor record = clang_getCursorSemanticParent(field);
    uint64_t key = hash_and_dispose(0, clang_getCursorSpelling(field));
    if (clang_Cursor_isAnonymous(record)) return key;
    for (int index = 0; index < clang_Cursor_getNumTemplateArguments(record); index++) {
        enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(record, (unsigned)index);
        if (kind == CXTemplateArgumentKind_Integral)
            key = hash_number(key, clang_Cursor_getTemplateArgumentUnsignedValue(record, (unsigned)index));
        if (kind != CXTemplateArgumentKind_Type) continue;
        CXCursor argument = clang_getTypeDeclaration(clang_Cursor_getTemplateArgumentType(record, (unsigned)index));
        if (is_record(argument) && !clang_Cursor_isAnonymous(argument))
            key = hash_and_dispose(key, clang_getCursorSpelling(argument));
    }
    return hash_and_dispose(key, clang_getCursorSpelling(record));
}

/* Slots are sums, so the key depends on the part's own slots to tell the parts of nested pairs apart. */
static uint64_t key_of_part(struct extractor *extractor, size_t index, CXType type) {
    uint64_t key = hash_number(ELEMENTS_KEY, index);
    array_each (slot, &layout_of(extractor, type)->pointers) key = hash_number(key, *slot);
    return key;
}

/* Only a system library's own code can name what is private to it, and most of that code is not followed. */
static bool hides_its_members(struct extractor *extractor, CXCursor class) {
    if (is_non_system_cursor(extractor, class)) return false;
    const cursor_list *fields = &parts_of(extractor, clang_getCanonicalType(clang_getCursorType(class)))->fields;
    return fields->count && is_hidden_member(fields->items[0]);
}

struct operation member_operation(struct extractor *extractor, CXCursor field) {
    const void *node = node_of(field);
    void **slot = map_slot(&extractor->scratch, &extractor->members, (const void *)&node, sizeof node);
    if (!*slot) {
        CXCursor class = clang_getCursorSemanticParent(field);
        bool is_in_union = class.kind == CXCursor_UnionDecl,
             is_opaque = is_in_union || hides_its_members(extractor, class);
        struct operation member = {
            OP_MEMBER, .has_slots = !is_opaque && has_slots(layout_of(extractor, clang_getCursorType(field))),
            .is_in_union = is_in_union, .key = member_key(field)};
        if (role_of_type_declaration(extractor, class) == ROLE_TUPLE)
            member.key = key_of_part(extractor, is_named(field, "second"), canonical_type_of(field));
        *slot = arena_copy(&extractor->scratch, &member, sizeof member);
    }
    return *(const struct operation *)*slot;
}

static void add_part(struct extractor *extractor, struct layout *layout, const struct layout *part, uint64_t key) {
    layout->is_untracked |= part->is_untracked || layout->pointers.count + part->pointers.count > MOST_SLOTS ||
                            layout->virtual_tables.count > MOST_SLOTS;
    layout->has_named_pointers |= part->has_named_pointers;
    if (layout->is_untracked) return;
    array_each (slot, &part->pointers) array_push(&extractor->scratch, &layout->pointers, *slot + key);
    array_each (slot, &part->virtual_tables) array_push(&extractor->scratch, &layout->virtual_tables, *slot + key);
}

bool has_own_copy(struct extractor *extractor, CXType type) {
    type = element_type(type);
    const struct layout *layout = layout_of(extractor, type);
    if (type.kind != CXType_Record || !layout->has_named_pointers) return false;
    if (layout->is_untracked) return true;
    if (!layout->role) {
        const struct record *record = record_of(extractor, type);
        const CXCursor copies[] = {record->copy_constructor, record->move_constructor};
        for (size_t index = 0; index < COUNT_OF(copies); index++)
            if (!is_null(copies[index]) && !clang_CXXMethod_isDefaulted(copies[index])) return true;
    }
    return is_copied_by_members_code(extractor, type);
}

bool is_copied_by_members_code(struct extractor *extractor, CXType type) {
    const struct layout *layout = layout_of(extractor, type);
    array_each (part, &layout->parts)
        if (has_own_copy(extractor, part->type)) return true;
    if (element_type(type).kind != CXType_Record || layout->role) return false;
    const struct record *parts = parts_of(extractor, element_type(type));
    const cursor_list *lists[] = {&parts->bases, &parts->fields};
    for (size_t index = 0; index < COUNT_OF(lists); index++)
        array_each (member, lists[index])
            if (has_own_copy(extractor, clang_getCursorType(*member))) return true;
    return false;
}

static void add_member(struct extractor *extractor, struct layout *layout, CXCursor member) {
    const struct layout *part = layout_of(extractor, clang_getCursorType(member));
    if (has_slots(part)) add_part(extractor, layout, part, member.kind == CXCursor_FieldDecl ? member_key(member) : 0);
    layout->has_named_pointers |= has_slots(part);
}

static void lay_out_closure(struct extractor *extractor, struct layout *layout, CXCursor call, CXType type) {
    const struct function *function = facts_function(extractor->facts, function_key(extractor, call));
    const struct record *record = parts_of(extractor, type);
    layout->has_named_pointers = true;
    layout->is_untracked = !function || !function->lambda || function->lambda->captures.count != record->fields.count;
    for (size_t index = 0; !layout->is_untracked && index < record->fields.count; index++) {
        CXCursor field = record->fields.items[index];
        const struct capture *capture = &function->lambda->captures.items[index];
        bool has_decayed = capture->kind == CAPTURE_COPY && is_array_type(canonical_type_of(field));
        const struct layout *part = layout_of(extractor, clang_getCursorType(field));
        if (has_decayed && !has_slots(part))
            array_push(&extractor->scratch, &layout->pointers, capture_key(capture->name));
        else
            add_part(extractor, layout, part, capture_key(capture->name));
    }
}

static CXType template_argument(CXType type, int index) {
    return clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(type, (unsigned)index));
}

static void add_library_part(struct extractor *extractor, struct layout *layout, struct part part) {
    array_push(&extractor->scratch, &layout->parts, part);
    add_part(extractor, layout, layout_of(extractor, part.type), part.key);
}

static void lay_out_library_class(struct extractor *extractor, struct layout *layout, CXType type) {
    int count = clang_Type_getNumTemplateArguments(type);
    switch (layout->role) {
    case ROLE_TENSOR:
    case ROLE_TENSOR_OPTIONS:
    case ROLE_WRAPPED_POINTER: array_push(&extractor->scratch, &layout->pointers, 0); break;
    case ROLE_INLINE_CONTAINER:
    case ROLE_OPTIONAL: add_library_part(extractor, layout, (struct part){template_argument(type, 0), 0}); break;
    case ROLE_TUPLE:
        for (int index = 0; index < count; index++) {
            CXType part = template_argument(type, index);
            add_library_part(extractor, layout, (struct part){part, key_of_part(extractor, (size_t)index, part)});
        }
        break;
    case ROLE_HOST_CONTAINER:
        /* The allocator names the type of the elements, which for a map are pairs. */
        type = template_argument(type, count - 1);
        if (role_of_type_declaration(extractor, clang_getTypeDeclaration(type)) == ROLE_USUAL_ALLOCATOR)
            add_library_part(extractor, layout, (struct part){template_argument(type, 0), ELEMENTS_KEY});
        break;
    default: break;
    }
}

static void lay_out_record(struct extractor *extractor, struct layout *layout, CXType type) {
    CXCursor declaration = clang_getTypeDeclaration(type), call = closure_call_operator(declaration);
    if (!is_null(call)) {
        lay_out_closure(extractor, layout, call, type);
        return;
    }
    enum memory_role role = role_of_type_declaration(extractor, declaration);
    /* A container that is listed as device memory is followed as any class is. */
    layout->role = role == ROLE_DEVICE_MEMORY ? ROLE_NONE : role;
    if (layout->role) lay_out_library_class(extractor, layout, type);
    if (layout->role || declaration.kind == CXCursor_UnionDecl) return;
    const struct record *record = parts_of(extractor, type);
    if (hides_its_members(extractor, declaration)) return;
    if (!has_no_room_for_virtual_table(extractor, type)) record = record_of(extractor, type);
    if (record->has_virtual || record->has_virtual_base)
        array_push(&extractor->scratch, &layout->virtual_tables, VIRTUAL_TABLE_KEY);
    array_each (base, &record->bases) add_member(extractor, layout, *base);
    array_each (field, &record->fields) add_member(extractor, layout, *field);
}

const struct layout *layout_of(struct extractor *extractor, CXType type) {
    static uint64_t first_slot;
    static const struct layout none, pointer = {.pointers = {&first_slot, 1, 0}};
    type = element_type(type);
    if (type.kind == CXType_Pointer || is_reference_type(type)) return &pointer;
    if (type.kind != CXType_Record) return &none;
    const void *node = node_of(clang_getTypeDeclaration(type));
    void **slot = map_slot(&extractor->scratch, &extractor->layouts, (const void *)&node, sizeof node);
    if (*slot) return *slot;
    /* A class that has a container of itself meets this, and so is untracked too. */
    static const struct layout endless = {.is_untracked = true, .has_named_pointers = true};
    *slot = (void *)&endless;
    struct layout *layout = arena_new(&extractor->scratch, struct layout);
    long long size = clang_Type_getSizeOf(type);
    if (size >= (long long)sizeof(void *) ||
        (size > 1 && role_of_type_declaration(extractor, clang_getTypeDeclaration(type)) == ROLE_TENSOR_OPTIONS))
        lay_out_record(extractor, layout, type);
    if (layout->has_named_pointers) layout->class = class_key(type);
    *slot = layout;
    return layout;
}

static bool find_base(struct extractor *extractor, CXType object, CXType part, bool is_virtual) {
    object = element_type(object);
    if (object.kind != CXType_Record) return false;
    if (is_same_class(object, part)) return is_virtual;
    array_each (base, &parts_of(extractor, object)->bases)
        if (find_base(extractor, canonical_type_of(*base), part, is_virtual || clang_isVirtualBase(*base))) return true;
    return false;
}

bool is_in_virtual_base(struct extractor *extractor, CXType object, CXType part) {
    return layout_of(extractor, object)->virtual_tables.count && find_base(extractor, object, part, false);
}

bool may_be_pointer(CXType type) {
    return type.kind == CXType_Pointer || is_array_type(type) || type.kind == CXType_FunctionProto;
}

bool is_handle_or_code(CXType pointer) {
    CXType pointee = clang_getPointeeType(pointer);
    return pointee.kind == CXType_FunctionProto || (pointee.kind == CXType_Record && clang_Type_getSizeOf(pointee) < 0);
}

bool is_pointer_variable(CXCursor declaration) {
    CXType type = without_reference(canonical_type_of(declaration));
    if (type.kind == CXType_Pointer || !may_be_pointer(type)) return type.kind == CXType_Pointer;
    bool is_reference = is_reference_type(canonical_type_of(declaration));
    if (declaration.kind == CXCursor_ParmDecl) return !is_reference;
    CXCursor value = strip_expression(clang_Cursor_getVarDeclInitializer(declaration));
    if (is_reference)
        return value.kind == CXCursor_DeclRefExpr && clang_getCursorReferenced(value).kind == CXCursor_ParmDecl &&
               is_pointer_variable(clang_getCursorReferenced(value));
    return !is_null(value) && value.kind != CXCursor_InitListExpr && value.kind != CXCursor_StringLiteral &&
           value.kind != CXCursor_CallExpr;
}

static bool is_space(enum memory_role role) { return role >= ROLE_HOST_SPACE && role <= ROLE_SHARED_SPACE; }

static enum memory_role space_named_by(struct extractor *extractor, CXType type, int depth) {
    if (type.kind != CXType_Record || depth > DEEPEST_SPACE_SEARCH) return ROLE_NONE;
    enum memory_role role = role_of_type_declaration(extractor, clang_getTypeDeclaration(type));
    for (int index = clang_Type_getNumTemplateArguments(type); !is_space(role) && index-- > 0;)
        role = space_named_by(extractor, template_argument(type, index), depth + 1);
    return is_space(role) ? role : ROLE_NONE;
}

struct space_search {
    struct extractor *extractor;
    enum memory_role found;
};

static enum CXChildVisitResult find_space_argument(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    struct space_search *search = data;
    CXCursor callee = cursor.kind == CXCursor_CallExpr ? clang_getCursorReferenced(cursor) : clang_getNullCursor();
    if (callee.kind == CXCursor_FunctionDecl && clang_Cursor_getNumTemplateArguments(callee) > 0)
        search->found =
            space_named_by(search->extractor, clang_getCanonicalType(clang_Cursor_getTemplateArgumentType(callee, 0)),
                           DEEPEST_SPACE_SEARCH);
    return search->found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

/* A view that names no space has the default one. Its base names that, or else its accessor's own check does. */
static enum memory_role space_of_view(struct extractor *extractor, CXType view, CXCursor accessor) {
    struct space_search search = {extractor, space_named_by(extractor, view, 0)};
    array_each (base, &record_of(extractor, view)->bases)
        if (!search.found) search.found = space_named_by(extractor, canonical_type_of(*base), 0);
    if (!search.found) clang_visitChildren(clang_getCursorDefinition(accessor), find_space_argument, &search);
    return search.found;
}

enum memory_role space_of_elements(struct extractor *extractor, CXType container, CXCursor accessor) {
    enum memory_role role = layout_of(extractor, container)->role;
    if (role == ROLE_VIEW) return space_of_view(extractor, container, accessor);
    CXType allocator = template_argument(container, clang_Type_getNumTemplateArguments(container) - 1);
    if (role_of_type_declaration(extractor, clang_getTypeDeclaration(allocator)) != ROLE_USUAL_ALLOCATOR)
        return ROLE_NONE;
    return role == ROLE_HOST_CONTAINER ? ROLE_HOST_SPACE : ROLE_DEVICE_SPACE;
}
