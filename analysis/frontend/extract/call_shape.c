#include "analysis/frontend/extract/call_shape.h"

bool is_argument_at(const struct call_shape *call, CXCursor child, int index) {
    return index < call->argument_count && clang_isExpression(child.kind) &&
           node_of(clang_Cursor_getArgument(call->cursor, (unsigned)index)) == node_of(child);
}

static CXCursor callee_name(const struct extractor *extractor, const struct call_shape *call,
                            struct children children) {
    if (call->callee.kind == CXCursor_Constructor) return clang_getNullCursor();
    for (size_t index = 0; index < children.count && index < 2; index++) {
        CXCursor child = child_at(extractor, children, index);
        if (!is_argument_at(call, child, 0)) return strip_expression(child);
    }
    return clang_getNullCursor();
}

struct call_shape shape_of_call(const struct extractor *extractor, CXCursor cursor, struct children children) {
    struct call_shape call = {cursor, clang_getCursorReferenced(cursor),
                              .argument_count = clang_Cursor_getNumArguments(cursor)};
    call.name = callee_name(extractor, &call, children);
    /* libclang does not look through a template's parameter, and for `f()(x)` it names `f`. */
    if (call.name.kind == CXCursor_DeclRefExpr) call.callee = clang_getCursorReferenced(call.name);
    if (!is_null(call.name) && call.name.kind != CXCursor_DeclRefExpr && call.name.kind != CXCursor_MemberRefExpr)
        call.callee = clang_getNullCursor();
    call.first_parameter = call.callee.kind == CXCursor_CXXMethod && call.name.kind == CXCursor_DeclRefExpr &&
                           is_argument_at(&call, child_at(extractor, children, 0), 0);
    CXCursor second = child_at(extractor, children, 1);
    bool is_launch = second.kind == CXCursor_CallExpr && !is_argument_at(&call, second, 0) &&
                     traits_by_spelling(second) & LIBRARY_CONFIGURES_LAUNCH;
    call.configuration = is_launch ? second : clang_getNullCursor();
    return call;
}

bool is_dispatched(const struct call_shape *call) {
    if (!clang_CXXMethod_isVirtual(call->callee) ||
        !(call->first_parameter || clang_Cursor_isDynamicCall(call->cursor)))
        return false;
    CXCursor object = call->first_parameter ? clang_Cursor_getArgument(call->cursor, 0) : first_child(call->name);
    object = strip_expression(object);
    bool is_named_object = object.kind == CXCursor_DeclRefExpr || object.kind == CXCursor_MemberRefExpr;
    return !is_named_object || canonical_type_of(clang_getCursorReferenced(object)).kind != CXType_Record;
}
