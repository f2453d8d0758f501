/* The arguments of a call that decide what a template's own calls come to. */
#include "analysis/frontend/extract/walk.h"

struct argument_search {
    struct walk *walk;
    struct context context;
    CXCursor callee;
};

static void add_argument(const struct argument_search *search, CXCursor written, fact_key entity) {
    if (entity)
        add_use(search->walk, USE_TEMPLATE_ARGUMENT, extent_of(search->walk->extractor, written), search->context)
            ->target = entity;
}

/* Only a class of the project's own has members that the user could mark. */
static void add_class(const struct argument_search *search, CXCursor written) {
    CXType type = element_type(without_reference(canonical_type_of(written)));
    if (type.kind == CXType_Pointer) type = clang_getPointeeType(type);
    if (type.kind == CXType_Record && is_null(lambda_of_type(type)) &&
        is_non_system_cursor(search->walk->extractor, clang_getTypeDeclaration(type)))
        add_argument(search, written, class_key(type));
}

static enum CXChildVisitResult add_explicit_argument(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    const struct argument_search *search = data;
    /* An earlier call in a chain has noted its own. */
    if (cursor.kind == CXCursor_CallExpr) return CXChildVisit_Continue;
    CXCursor named = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_TypeRef) add_class(search, cursor);
    if (cursor.kind == CXCursor_DeclRefExpr && is_function(named) && node_of(named) != node_of(search->callee))
        add_argument(search, cursor, function_key(search->walk->extractor, named));
    return CXChildVisit_Recurse;
}

void note_template_arguments(struct walk *walk, const struct call_shape *call, struct place site,
                             struct context context) {
    context.site = site;
    struct argument_search search = {walk, context, call->callee};
    if (!is_null(call->name)) clang_visitChildren(call->name, add_explicit_argument, &search);
    for (int index = call->first_parameter; index < call->argument_count; index++)
        add_class(&search, clang_Cursor_getArgument(call->cursor, (unsigned)index));
}
