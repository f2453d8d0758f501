/* Values that the tree hides behind calls or leaves out: the built-in variables, and null default arguments. */
#include "analysis/frontend/extract/body/lowering.h"

/* nvcc's `threadIdx.x` is a member, clang's is a property, and older HIP's is an object that converts to a number. */
static bool may_read_coordinate(CXCursor expression) {
    if (expression.kind == CXCursor_CallExpr)
        return clang_getCursorReferenced(expression).kind == CXCursor_ConversionFunction;
    return expression.kind == CXCursor_MemberRefExpr || expression.kind == CXCursor_DeclRefExpr ||
           expression.kind == CXCursor_UnexposedExpr;
}

/* libclang does not say which property an expression names, so that is read from where the variable is spelt. */
static bool names_axis(struct lowering *lowering, CXCursor variable, CXCursor member, const char *axis) {
    if (is_named(member, axis)) return true;
    uint32_t at = 0;
    struct text text = spelled_text(lowering->extractor, clang_getCursorLocation(variable), &at);
    at = next_token(text, at);
    return byte_at(text, at) == '.' && word_is_at(text, next_token(text, at), axis);
}

value_id lower_coordinate(struct lowering *lowering, CXCursor expression) {
    static const char *const variables[] = {[THREAD_INDEX] = "threadIdx",
                                            [BLOCK_INDEX] = "blockIdx",
                                            [BLOCK_SIZE] = "blockDim",
                                            [GRID_SIZE] = "gridDim",
                                            [WARP_SIZE] = "warpSize"};
    static const char *const axes[AXIS_COUNT] = {"x", "y", "z"};
    enum { DEEPEST_NAME = 6 };
    if (!may_read_coordinate(expression)) return 0;
    CXType type = canonical_type_of(expression);
    bool is_property = expression.kind == CXCursor_MemberRefExpr && type.kind == CXType_Unexposed;
    if (type.kind != CXType_UInt && type.kind != CXType_Int && !is_property) return 0;
    CXCursor name = expression, member = clang_getNullCursor();
    for (int depth = 0; depth < DEEPEST_NAME && name.kind != CXCursor_DeclRefExpr && may_read_coordinate(name);
         depth++) {
        if (name.kind == CXCursor_MemberRefExpr) member = name;
        name = first_child(name);
    }
    const void *node = name.kind == CXCursor_DeclRefExpr ? node_of(clang_getCursorReferenced(name)) : NULL;
    const struct variable *variable = map_get(&lowering->extractor->variables, (const void *)&node, sizeof node);
    if (!variable || !variable->is_builtin) return 0;
    for (enum coordinate coordinate = 0; coordinate < COUNT_OF(variables); coordinate++)
        for (unsigned axis = 0; equals(variable->name, variables[coordinate]) && axis < AXIS_COUNT; axis++)
            if (coordinate == WARP_SIZE || names_axis(lowering, name, member, axes[axis]))
                return emit_unplaced(lowering, (struct operation){OP_COORDINATE,
                                                                  type.kind == CXType_Int ? SCALAR_I32 : SCALAR_U32,
                                                                  .key = coordinate_key(coordinate, axis)});
    return 0;
}

bool defaults_to_null(CXCursor callee, int position, CXCursor expression) {
    if (!is_default_argument(expression) || canonical_type_of(expression).kind != CXType_Pointer) return false;
    CXCursor value = innermost(last_child(clang_Cursor_getArgument(callee, (unsigned)position)));
    int64_t number = 1;
    return value.kind == CXCursor_CXXNullPtrLiteralExpr || value.kind == CXCursor_GNUNullExpr ||
           (value.kind == CXCursor_IntegerLiteral && fold(value, &number) == CONSTANT_INTEGER && !number);
}
