/* Templates that ask about a lambda's call operator. The tree shows neither what a class template's instantiation does
 * nor a substituted type, so the question is recognized where a body names the template. */
#include "analysis/frontend/extract/walk.h"

/* Returns the call operator of a lambda, or the only one of another class; or else a null cursor. */
static CXCursor call_operator_of(struct extractor *extractor, CXType type) {
    CXCursor call = lambda_of_type(type);
    const struct record *record = is_null(call) ? record_of(extractor, without_reference(type)) : NULL;
    for (size_t index = 0; record && index < record->methods.count; index++) {
        if (!is_named(record->methods.items[index], "operator()")) continue;
        if (!is_null(call)) return clang_getNullCursor();
        call = record->methods.items[index];
    }
    return call;
}

/* Returns the call operator of the parameter or the template argument that has this name, or of the parameter whose
 * type was written with it. */
static CXCursor operator_in_parameters(struct extractor *extractor, CXCursor function, const char *name) {
    CXCursor pattern = pattern_of(function), call = clang_getNullCursor();
    struct children children = push_children(extractor, is_null(pattern) ? function : pattern);
    unsigned position = 0, template_position = 0;
    for (size_t index = 0; index < children.count && is_null(call); index++) {
        CXCursor parameter = child_at(extractor, children, index);
        if (parameter.kind == CXCursor_TemplateTypeParameter && is_named(parameter, name))
            call = call_operator_of(extractor, clang_Cursor_getTemplateArgumentType(function, template_position));
        template_position += is_template_parameter(parameter);
        if (parameter.kind != CXCursor_ParmDecl) continue;
        if (is_named(first_child(parameter), name) || is_named(parameter, name))
            call = call_operator_of(extractor, clang_getCursorType(clang_Cursor_getArgument(function, position)));
        position++;
    }
    pop_children(extractor, children);
    return call;
}

/* Returns the key of the call operator of the template's first argument, which is read from the text; or 0. */
static fact_key queried_operator(struct walk *walk, struct place template) {
    struct extractor *extractor = walk->extractor;
    struct text text = text_of(extractor, template);
    uint32_t at = skip_blanks(text, skip_blanks(text, template.end) + 1);
    bool is_decltype = word_is_at(text, at, "decltype");
    if (is_decltype) at = skip_blanks(text, next_token(text, at) + 1);
    const char *argument = copy_identifier(&extractor->scratch, text, at);
    CXCursor call = is_function(walk->definition) ? operator_in_parameters(extractor, walk->definition, argument)
                                                  : clang_getNullCursor();
    fact_key key = is_null(call) ? 0 : function_of(extractor, call)->key;
    array_each (use, &walk->function->uses) {
        struct place name = place_in(walk->function, use->place);
        if (is_decltype && use->kind == USE_CLOSURE && word_is_at(text_of(extractor, name), name.begin, argument))
            key = use->target;
    }
    return key;
}

struct operator_search {
    struct extractor *extractor;
    bool is_found;
};

static enum CXChildVisitResult find_dependent_operator(CXCursor cursor, CXCursor parent, CXClientData data) {
    struct operator_search *search = data;
    if (parent.kind != CXCursor_UnaryOperator || cursor.kind != CXCursor_DeclRefExpr) return CXChildVisit_Recurse;
    uint32_t at = 0;
    struct text text = spelled_text(search->extractor, clang_getCursorLocation(cursor), &at);
    at = next_token(text, next_token(text, next_token(text, at))); /* This passes over `F::`. */
    search->is_found |= word_is_at(text, at, "operator") && byte_at(text, next_token(text, at)) == '(' &&
                        is_template_parameter(clang_getCursorReferenced(first_child(cursor)));
    return CXChildVisit_Continue;
}

/* This is the usual `template <class F> struct traits : traits<decltype(&F::operator())>`. With a second parameter, a
 * partial specialization might be chosen for a lambda instead. */
static bool inspects_call_operator(struct extractor *extractor, CXCursor template) {
    if (template.kind != CXCursor_ClassTemplate) return false;
    struct children children = push_children(extractor, clang_getCursorDefinition(template));
    CXCursor base = child_at(extractor, children, 1);
    pop_children(extractor, children);
    struct operator_search search = {extractor, false};
    if (base.kind == CXCursor_CXXBaseSpecifier) clang_visitChildren(base, find_dependent_operator, &search);
    return search.is_found;
}

/* To name a class does not instantiate it, but to name one of its members does. */
static bool names_member(struct text text, uint32_t at) {
    at = skip_blanks(text, at);
    if (byte_at(text, at) == '<') at = skip_blanks(text, skip_brackets(text, at));
    return byte_at(text, at) == ':' && byte_at(text, at + 1) == ':';
}

static bool takes_lambda(CXCursor function) {
    for (int index = 0; index < clang_Cursor_getNumArguments(function); index++)
        if (!is_null(lambda_of_type(clang_getCursorType(clang_Cursor_getArgument(function, (unsigned)index)))))
            return true;
    return false;
}

void note_inspection(struct walk *walk, CXCursor reference, struct context context) {
    struct extractor *extractor = walk->extractor;
    if (!walk->is_non_system || !is_instantiation(walk->function) || !extractor->dialect->has_extended_lambdas ||
        !(sides_of(walk->function) & SPECIFIER_HOST) || !takes_lambda(walk->definition))
        return;
    bool is_alias = reference.kind == CXCursor_TypeRef;
    CXType type = canonical_type_of(reference);
    CXCursor template = is_alias ? clang_getSpecializedCursorTemplate(clang_getTypeDeclaration(type))
                                 : clang_getCursorReferenced(reference);
    struct place place = token_place(extractor, clang_getCursorLocation(reference), "");
    if (!names_member(text_of(extractor, place), place.end) || !inspects_call_operator(extractor, template)) return;
    CXCursor call = is_alias ? lambda_of_type(clang_Type_getTemplateArgumentAsType(type, 0)) : clang_getNullCursor();
    fact_key key = is_null(call) ? 0 : function_of(extractor, call)->key;
    if (!is_alias) key = queried_operator(walk, place);
    context.is_unevaluated = true;
    if (key) add_use(walk, USE_FUNCTION_ADDRESS, place, context)->target = key;
}

void note_result_query(struct walk *walk, CXCursor reference, struct context context) {
    struct extractor *extractor = walk->extractor;
    if (!walk->is_non_system || is_pattern(walk->function)) return;
    unsigned traits = traits_of_type_declaration(extractor, clang_getCursorReferenced(reference));
    if (!(traits & LIBRARY_RESULT_QUERY)) return;
    struct place place = token_place(extractor, clang_getCursorLocation(reference), "");
    fact_key key = queried_operator(walk, place);
    if (!key) return;
    struct use *use = add_use(walk, USE_RESULT_QUERY, place, context);
    use->target = key;
    use->query_traits = traits;
}
