/* The members and variables whose stores are gathered over the whole program, and the code that hides such a store. */
#include "analysis/frontend/extract/body/lowering.h"

#include "support/hash.h"

struct described_pointer {
    struct named_pointer named; /* without its place, which is relative to each function */
    struct place place;
};

static bool holds_only_own_pointers(struct extractor *extractor, CXType type) {
    const struct layout *layout = layout_of(extractor, type);
    return layout->pointers.count && !layout->has_named_pointers && !layout->is_untracked && !is_reference_type(type) &&
           !is_handle_or_code(element_type(type));
}

static bool has_value_by_default(CXCursor field) {
    CXCursor value = innermost(default_member_initializer(field));
    if (value.kind == CXCursor_InitListExpr) value = innermost(first_child(value));
    return !is_null(value) && value.kind != CXCursor_CXXNullPtrLiteralExpr && value.kind != CXCursor_GNUNullExpr &&
           value.kind != CXCursor_IntegerLiteral;
}

/* The code of a friend, a nested class or a template may exist only in another file. */
static enum CXChildVisitResult find_outsider(CXCursor member, CXCursor parent, CXClientData data) {
    (void)parent;
    bool *has_outsider = data;
    *has_outsider = member.kind == CXCursor_FriendDecl || member.kind == CXCursor_FunctionTemplate || is_record(member);
    return *has_outsider ? CXChildVisit_Break : CXChildVisit_Continue;
}

static bool is_instantiated(CXCursor declaration) {
    for (; clang_isDeclaration(declaration.kind); declaration = clang_getCursorSemanticParent(declaration))
        if (!is_null(clang_getSpecializedCursorTemplate(declaration))) return true;
    return false;
}

static enum visibility visibility_of(CXCursor declaration) {
    CXCursor scope = clang_getCursorSemanticParent(declaration);
    if (!is_record(scope))
        return clang_getCursorLinkage(declaration) == CXLinkage_External ? VISIBLE_TO_LINKER : VISIBLE_IN_UNIT;
    bool has_outsider = clang_getCXXAccessSpecifier(declaration) != CX_CXXPrivate ||
                        declaration.kind != CXCursor_FieldDecl || has_value_by_default(declaration) ||
                        is_instantiated(scope);
    if (!has_outsider) clang_visitChildren(scope, find_outsider, &has_outsider);
    return has_outsider ? VISIBLE_WITH_CLASS : VISIBLE_TO_METHODS;
}

static void describe_pointer(struct extractor *extractor, CXCursor declaration, struct described_pointer *described) {
    CXCursor scope = clang_getCursorSemanticParent(declaration);
    if (!is_non_system_cursor(extractor, declaration) || scope.kind == CXCursor_UnionDecl ||
        !holds_only_own_pointers(extractor, canonical_type_of(declaration)))
        return;
    struct named_pointer *named = &described->named;
    named->name = qualified_name(extractor, declaration);
    named->visibility = visibility_of(declaration);
    named->class = is_record(scope) ? class_key(clang_getCursorType(scope)) : 0;
    described->place = token_place(extractor, clang_getCursorLocation(clang_getCanonicalCursor(declaration)), "");
    if (declaration.kind != CXCursor_FieldDecl) {
        named->key = variable_of(extractor, declaration)->key;
        /* The initializer of a template's variable is not lowered, unless a function has it. */
        named->is_overwritten = !is_function(scope) && is_instantiated(declaration);
        return;
    }
    named->key = hash_string(member_operation(extractor, declaration).key, named->name);
    /* A braced list gives an aggregate's members their defaults with no code to show it. */
    named->is_overwritten =
        has_value_by_default(declaration) && !is_built_by_constructor(extractor, canonical_type_of(scope));
}

uint32_t number_named_pointer(struct lowering *lowering, CXCursor declaration) {
    struct extractor *extractor = lowering->extractor;
    const void *node = node_of(declaration);
    void **slot = map_slot(&extractor->scratch, &extractor->named_pointers, (const void *)&node, sizeof node);
    if (!*slot)
        describe_pointer(extractor, declaration, *slot = arena_new(&extractor->scratch, struct described_pointer));
    struct described_pointer described = *(const struct described_pointer *)*slot;
    if (!described.named.key) return 0;
    void **number = map_slot(&lowering->arena, &lowering->pointer_numbers, &described.named.key, sizeof(fact_key));
    if (!*number) {
        described.named.place = relative_to(lowering->function, described.place);
        array_push(&lowering->arena, &lowering->named_pointers, described.named);
        *number = arena_copy(&lowering->arena, &lowering->named_pointers.count, sizeof(size_t));
    }
    return (uint32_t)*(const size_t *)*number;
}

void overwrite_member(struct lowering *lowering, CXCursor field) {
    uint32_t number = number_named_pointer(lowering, field);
    if (number) lowering->named_pointers.items[number - 1].is_overwritten = true;
    overwrite_members(lowering, canonical_type_of(field));
}

void overwrite_members(struct lowering *lowering, CXType type) {
    type = element_type(type);
    const struct layout *layout = layout_of(lowering->extractor, type);
    if (!layout->has_named_pointers ||
        !map_first_sight(&lowering->arena, &lowering->overwritten, (const void *)&layout, sizeof(void *)))
        return;
    array_each (part, &layout->parts) overwrite_members(lowering, part->type);
    if (layout->role) return;
    const struct record *record = parts_of(lowering->extractor, type);
    array_each (base, &record->bases) overwrite_members(lowering, canonical_type_of(*base));
    array_each (field, &record->fields) overwrite_member(lowering, *field);
}

void note_reinterpretation(struct lowering *lowering, CXCursor cast, CXType from, CXType to) {
    from = element_type(from);
    bool follows_inheritance = to.kind == CXType_Record && cast.kind != CXCursor_CXXReinterpretCastExpr &&
                               cast.kind != CXCursor_CStyleCastExpr;
    if (follows_inheritance || is_same_class(from, to)) return;
    if (!clang_isConstQualifiedType(to)) overwrite_members(lowering, from);
    if (has_slots(layout_of(lowering->extractor, from))) overwrite_members(lowering, to);
}

/* From C++20 on, parentheses initialize an aggregate too. */
void note_forwarded_construction(struct lowering *lowering, CXType type, size_t argument_count) {
    if (argument_count && type.kind == CXType_Record && layout_of(lowering->extractor, type)->has_named_pointers &&
        !is_built_by_constructor(lowering->extractor, type))
        overwrite_members(lowering, type);
}
