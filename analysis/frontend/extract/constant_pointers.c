/* A constexpr pointer or reference to a function, which a compiler replaces with the function itself. */
#include "analysis/frontend/extract/walk.h"

/* One constant may be initialized from another. */
enum { LONGEST_CHAIN = 8 };

static bool points_to_function(CXType type) {
    return (type.kind == CXType_Pointer || type.kind == CXType_MemberPointer || type.kind == CXType_LValueReference) &&
           clang_getPointeeType(type).kind == CXType_FunctionProto;
}

/* Returns the name inside braces, casts and an address operator. */
static CXCursor name_in_initializer(CXCursor value) {
    for (value = strip_expression(value); value.kind == CXCursor_UnaryOperator || value.kind == CXCursor_InitListExpr ||
                                          value.kind == CXCursor_CXXStaticCastExpr ||
                                          value.kind == CXCursor_CStyleCastExpr;)
        value = strip_expression(last_child(value));
    return value;
}

CXCursor function_behind(struct extractor *extractor, CXCursor variable) {
    for (int depth = 0; depth < LONGEST_CHAIN && may_be_variable(variable); depth++) {
        if (!points_to_function(canonical_type_of(variable)) || !says_constexpr(extractor, variable)) break;
        CXCursor value = name_in_initializer(clang_Cursor_getVarDeclInitializer(variable));
        if (value.kind != CXCursor_DeclRefExpr) break;
        variable = clang_getCursorReferenced(value);
        if (is_function(variable) && !clang_CXXMethod_isVirtual(variable)) return variable;
    }
    return clang_getNullCursor();
}

void note_constant_pointer(struct walk *walk, CXCursor reference, CXCursor variable, struct context context) {
    if (!walk->is_non_system || walk->function->kind == FUNCTION_INITIALIZER || context.is_only_tested) return;
    CXCursor pointee = function_behind(walk->extractor, variable);
    if (is_null(pointee)) return;
    const struct function *function = function_of(walk->extractor, pointee);
    if (sides_of(function) != SPECIFIER_HOST) return;
    struct place place = token_place(walk->extractor, clang_getCursorLocation(reference), "");
    struct use *use = add_use(walk, USE_FUNCTION_ADDRESS, place, context);
    use->target = function->key;
    use->reference.is_through_constant = true;
}
