/* Which classes are put in managed or pinned memory, where both sides can read them. */
#include "analysis/frontend/extract/walk.h"

struct allocation {
    struct walk *walk;
    struct context context;
};

static enum CXChildVisitResult note_allocated_class(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    const struct allocation *allocation = data;
    CXType type = canonical_type_of(cursor);
    if (type.kind == CXType_Pointer) type = clang_getPointeeType(type);
    if (type.kind == CXType_Record) {
        const struct type_facts *facts = type_facts_of(allocation->walk->extractor, clang_getUnqualifiedType(type));
        add_use(allocation->walk, USE_SHARED_ALLOCATION, (struct place){0}, allocation->context)->type = facts;
    }
    return CXChildVisit_Recurse;
}

static bool is_untyped_pointer(CXType type) {
    type = clang_getCanonicalType(type);
    CXType pointee = clang_getPointeeType(type);
    return type.kind == CXType_Pointer && (pointee.kind == CXType_Void || is_untyped_pointer(pointee));
}

struct search {
    struct extractor *extractor;
    bool is_found;
};

static bool allocates(struct extractor *extractor, CXCursor callee);

static enum CXChildVisitResult find_allocation(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    struct search *search = data;
    CXCursor callee = cursor.kind == CXCursor_CallExpr ? clang_getCursorReferenced(cursor) : clang_getNullCursor();
    search->is_found = is_function(callee) && allocates(search->extractor, callee);
    return search->is_found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

/* A wrapper that knows the class names it in its own call. One that deals in `void *` leaves that to its callers. */
static bool allocates(struct extractor *extractor, CXCursor callee) {
    if (function_of(extractor, callee)->library & LIBRARY_ALLOCATES_FOR_BOTH_SIDES) return true;
    bool is_untyped = is_untyped_pointer(clang_getCursorResultType(callee)) ||
                      is_untyped_pointer(clang_getArgType(clang_getCursorType(callee), 0));
    if (!is_untyped || !is_non_system_cursor(extractor, callee)) return false;
    const void *node = node_of(callee);
    void **slot = map_slot(&extractor->scratch, &extractor->allocators, (const void *)&node, sizeof node);
    if (!*slot) {
        struct search *search = *slot = arena_new(&extractor->scratch, struct search);
        search->extractor = extractor;
        clang_visitChildren(clang_getCursorDefinition(callee), find_allocation, search);
    }
    return ((const struct search *)*slot)->is_found;
}

void note_shared_allocation(struct walk *walk, CXCursor call, CXCursor callee, struct context context) {
    struct allocation allocation = {walk, context};
    if (callee.kind != CXCursor_Constructor && !clang_CXXMethod_isDefaulted(callee) &&
        allocates(walk->extractor, callee))
        clang_visitChildren(call, note_allocated_class, &allocation);
}
