/* What is done with half and bfloat16 values. */
#include "analysis/frontend/extract/walk.h"

static bool is_half_type(struct extractor *extractor, CXType type) {
    if (type.kind != CXType_Record) return false;
    CXCursor declaration = clang_getTypeDeclaration(type);
    unsigned traits = traits_by_spelling(declaration);
    return traits & (LIBRARY_HALF | LIBRARY_BFLOAT16) && !(traits & (LIBRARY_PAIR | LIBRARY_ALIAS)) &&
           !is_non_system_cursor(extractor, declaration);
}

static enum CXChildVisitResult find_intrinsic(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    bool is_intrinsic = cursor.kind == CXCursor_CallExpr && traits_by_spelling(cursor) & LIBRARY_HALF_CONVERSION;
    if (is_intrinsic) *(CXCursor *)data = cursor;
    return is_intrinsic ? CXChildVisit_Break : CXChildVisit_Recurse;
}

void note_half_cast(struct walk *walk, CXCursor cast, CXCursor operand, struct context context) {
    struct extractor *extractor = walk->extractor;
    CXCursor call = strip_expression(operand), conversion = clang_getCursorReferenced(call);
    bool converts = conversion.kind == CXCursor_ConversionFunction ||
                    (conversion.kind == CXCursor_Constructor && clang_Cursor_getNumArguments(conversion) == 1 &&
                     !copies_object(conversion));
    if (call.kind != CXCursor_CallExpr || !converts) return;
    CXType owner = canonical_type_of(clang_getCursorSemanticParent(conversion));
    if (!is_half_type(extractor, owner)) return;
    bool to_half = conversion.kind == CXCursor_Constructor;
    CXType from = to_half ? without_reference(canonical_type_of(clang_Cursor_getArgument(conversion, 0))) : owner;
    CXType to = to_half ? owner : clang_getCanonicalType(clang_getCursorResultType(conversion));
    CXCursor intrinsic = clang_getNullCursor();
    clang_visitChildren(clang_getCursorDefinition(conversion), find_intrinsic, &intrinsic);
    fact_key key = function_of(extractor, conversion)->key;
    struct use *use = add_use(walk, USE_HALF_CAST, token_place(extractor, clang_getCursorLocation(cast), ""), context);
    use->target = key;
    use->expression = relative_to(walk->function, extent_of(extractor, cast));
    struct half_cast facts = {take_string(extractor->arena, clang_getTypeSpelling(clang_getUnqualifiedType(from))),
                              take_string(extractor->arena, clang_getTypeSpelling(to)),
                              take_string(extractor->arena, clang_getCursorSpelling(intrinsic))};
    use->half_cast = (struct half_cast *)arena_copy(extractor->arena, &facts, sizeof facts);
}

void note_failed_call_on_half(struct walk *walk, CXCursor expression) {
    struct extractor *extractor = walk->extractor;
    if (!walk->is_non_system) return;
    struct children children = push_children(extractor, expression);
    for (size_t index = 1; index < children.count; index++)
        if (is_half_type(extractor, canonical_type_of(child_at(extractor, children, index))))
            array_push(&extractor->scratch, &extractor->failed_calls_on_half,
                       extent_of(extractor, child_at(extractor, children, 0)));
    pop_children(extractor, children);
}
