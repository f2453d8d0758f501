#include "analysis/frontend/extract/cursors.h"

#include "analysis/compilers/libraries/names.h"
#include "support/hash.h"
#include "support/text.h"

const char *take_string(struct arena *arena, CXString string) {
    const char *bytes = clang_getCString(string);
    const char *copy = arena_string(arena, bytes ? bytes : "");
    clang_disposeString(string);
    return copy;
}

uint64_t hash_and_dispose(uint64_t seed, CXString string) {
    const char *bytes = clang_getCString(string);
    uint64_t hash = hash_string(seed, bytes ? bytes : "");
    clang_disposeString(string);
    return hash;
}

bool is_named(CXCursor cursor, const char *name) {
    CXString spelling = clang_getCursorSpelling(cursor);
    bool same = clang_getCString(spelling) && equals(clang_getCString(spelling), name);
    clang_disposeString(spelling);
    return same;
}

const char *printed_head(struct arena *arena, CXCursor declaration) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, 1);
    const char *head = take_string(arena, clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return head;
}

const void *node_of(CXCursor cursor) { return clang_isDeclaration(cursor.kind) ? cursor.data[0] : cursor.data[1]; }

bool is_function(CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction: return true;
    default: return false;
    }
}

bool copies_object(CXCursor function) {
    return clang_CXXConstructor_isCopyConstructor(function) || clang_CXXConstructor_isMoveConstructor(function);
}

bool is_class_template(CXCursor cursor) {
    return cursor.kind == CXCursor_ClassTemplate || cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool is_record(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl || is_class_template(cursor);
}

bool is_dependent_declaration(CXCursor declaration) {
    /* Lexical parents are searched too, since a friend that a template defines belongs to the namespace. */
    for (CXCursor scope = declaration; clang_isDeclaration(scope.kind); scope = clang_getCursorLexicalParent(scope))
        if (scope.kind == CXCursor_FunctionTemplate || is_class_template(scope)) return true;
    for (CXCursor scope = declaration; clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope))
        if (scope.kind == CXCursor_FunctionTemplate || is_class_template(scope)) return true;
    return false;
}

CXCursor enclosing_function(CXCursor declaration) {
    CXCursor scope = clang_getCursorSemanticParent(declaration);
    while (clang_isDeclaration(scope.kind) && !is_function(scope)) scope = clang_getCursorSemanticParent(scope);
    return is_function(scope) ? scope : clang_getNullCursor();
}

bool is_hidden_member(CXCursor declaration) {
    enum CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(declaration);
    return access == CX_CXXPrivate || access == CX_CXXProtected;
}

bool is_in_inline_unnamed_namespace(CXCursor declaration) {
    for (CXCursor scope = clang_getCursorSemanticParent(declaration); scope.kind == CXCursor_Namespace;
         scope = clang_getCursorSemanticParent(scope))
        if (clang_Cursor_isAnonymous(scope) && clang_Cursor_isInlineNamespace(scope)) return true;
    return false;
}

CXCursor pattern_of(CXCursor function) {
    CXCursor pattern = clang_getNullCursor();
    for (CXCursor next = clang_getSpecializedCursorTemplate(function); is_function(next);
         next = clang_getSpecializedCursorTemplate(next)) {
        if (!is_null(pattern) && node_of(next) == node_of(pattern)) break;
        pattern = next;
    }
    return pattern;
}

bool is_template_parameter(CXCursor cursor) {
    return cursor.kind >= CXCursor_TemplateTypeParameter && cursor.kind <= CXCursor_TemplateTemplateParameter;
}

bool has_deduced_result(CXCursor function) {
    CXType result = clang_getCursorResultType(function);
    while (result.kind == CXType_Pointer || is_reference_type(result)) result = clang_getPointeeType(result);
    return result.kind == CXType_Auto;
}

bool has_same_parameters(CXCursor one, CXCursor other) {
    CXType ours = canonical_type_of(one), theirs = canonical_type_of(other);
    int count = clang_getNumArgTypes(ours);
    bool is_same = count >= 0 && count == clang_getNumArgTypes(theirs);
    for (int index = 0; is_same && index < count; index++)
        is_same = clang_equalTypes(clang_getArgType(ours, (unsigned)index), clang_getArgType(theirs, (unsigned)index));
    return is_same;
}

CXType without_reference(CXType type) { return type.kind == CXType_Invalid ? type : clang_getNonReferenceType(type); }

bool is_at(CXCursor cursor, CXSourceLocation location) {
    return clang_equalLocations(clang_getCursorLocation(cursor), location);
}

static enum CXChildVisitResult keep_first(CXCursor child, CXCursor parent, CXClientData found) {
    (void)parent;
    *(CXCursor *)found = child;
    return CXChildVisit_Break;
}

static enum CXChildVisitResult keep_last(CXCursor child, CXCursor parent, CXClientData found) {
    (void)parent;
    *(CXCursor *)found = child;
    return CXChildVisit_Continue;
}

CXCursor first_child(CXCursor parent) {
    CXCursor child = clang_getNullCursor();
    clang_visitChildren(parent, keep_first, &child);
    return child;
}

CXCursor last_child(CXCursor parent) {
    CXCursor child = clang_getNullCursor();
    clang_visitChildren(parent, keep_last, &child);
    return child;
}

CXCursor closure_call_operator(CXCursor record) {
    if (record.kind != CXCursor_ClassDecl || !clang_Cursor_isAnonymous(record)) return clang_getNullCursor();
    /* An unnamed class begins at its keyword; a closure's call operator is at the very place of its class. */
    CXCursor call = first_child(record);
    bool is_closure = is_function(call) && is_named(call, "operator()") &&
                      clang_equalLocations(clang_getCursorLocation(call), clang_getCursorLocation(record));
    return is_closure ? call : clang_getNullCursor();
}

CXCursor lambda_of_type(CXType type) {
    type = clang_getCanonicalType(type);
    if (is_reference_type(type)) type = clang_getPointeeType(type);
    return type.kind == CXType_Record ? closure_call_operator(clang_getTypeDeclaration(type)) : clang_getNullCursor();
}

bool is_substitution(CXCursor expression) {
    return expression.kind == CXCursor_DeclRefExpr && is_null(clang_getCursorReferenced(expression)) &&
           clang_isExpression(last_child(expression).kind);
}

CXCursor strip_expression(CXCursor expression) {
    while (expression.kind == CXCursor_UnexposedExpr || expression.kind == CXCursor_ParenExpr ||
           is_substitution(expression)) {
        CXCursor inner = last_child(expression);
        if (!clang_isExpression(inner.kind)) break;
        expression = inner;
    }
    return expression;
}

CXType canonical_type_of(CXCursor cursor) { return clang_getCanonicalType(clang_getCursorType(cursor)); }

bool is_array_type(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray || type.kind == CXType_DependentSizedArray;
}

CXType element_type(CXType type) {
    type = clang_getCanonicalType(type);
    while (is_array_type(type)) type = clang_getCanonicalType(clang_getArrayElementType(type));
    return type;
}

bool is_reference_type(CXType type) {
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

bool is_same_class(CXType one, CXType other) {
    one = element_type(one);
    other = element_type(other);
    return one.kind == CXType_Record && other.kind == CXType_Record &&
           node_of(clang_getTypeDeclaration(one)) == node_of(clang_getTypeDeclaration(other));
}

enum folding fold(CXCursor cursor, int64_t *value) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result) return NOT_CONSTANT;
    CXEvalResultKind kind = clang_EvalResult_getKind(result);
    if (kind == CXEval_Int) *value = clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    if (kind == CXEval_Int) return CONSTANT_INTEGER;
    return kind == CXEval_Float || kind == CXEval_StrLiteral ? CONSTANT_OTHER : NOT_CONSTANT;
}

unsigned traits_by_spelling(CXCursor cursor) {
    CXString spelling = clang_getCursorSpelling(cursor);
    unsigned traits = clang_getCString(spelling) ? library_traits(clang_getCString(spelling)) : 0;
    clang_disposeString(spelling);
    return traits;
}

/* A member's last child may also be its array bound or its width, which is not of its type. */
CXCursor default_member_initializer(CXCursor field) {
    CXCursor value = last_child(field);
    if (!clang_isExpression(value.kind) || clang_Cursor_isBitField(field)) return clang_getNullCursor();
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(value));
    bool is_in_type = clang_isBeforeInTranslationUnit(start, clang_getCursorLocation(field)) ||
                      (is_array_type(canonical_type_of(field)) && !is_array_type(canonical_type_of(value)));
    return is_in_type ? clang_getNullCursor() : value;
}

bool names_object(CXCursor expression) {
    return expression.kind == CXCursor_DeclRefExpr || expression.kind == CXCursor_MemberRefExpr ||
           expression.kind == CXCursor_ArraySubscriptExpr || expression.kind == CXCursor_UnaryOperator;
}
