/* The questions that a parse has put to nvcc's traits of closure types, with the answers that nvcc would give. */
#include "analysis/frontend/extract/extractor.h"

/* The template arguments of a question: see prelude/closure_traits.h. */
enum { CLOSURE, SIZE, IDENTITY, GUESS, ARGUMENT_COUNT };

/* A lambda with no specifier has the space of the function around it. */
static bool is_written_in_host_code(const struct facts *facts, const struct function *lambda) {
    const struct function *around = facts_function(facts, lambda->enclosing);
    if (!around) return false;
    unsigned space = around->specifiers & EXECUTION_SPECIFIERS;
    if (space || around->kind != FUNCTION_LAMBDA) return !space || space & SPECIFIER_HOST;
    return !around->enclosing || is_written_in_host_code(facts, around);
}

bool is_extended_lambda(const struct facts *facts, const struct function *lambda) {
    return lambda->specifiers & SPECIFIER_DEVICE && is_written_in_host_code(facts, lambda);
}

static enum CXChildVisitResult find_parameter_reference(CXCursor cursor, CXCursor parent, CXClientData found) {
    (void)parent;
    if (cursor.kind == CXCursor_ParmDecl || cursor.kind == CXCursor_CompoundStmt) return CXChildVisit_Continue;
    *(bool *)found |=
        cursor.kind == CXCursor_DeclRefExpr && clang_getCursorReferenced(cursor).kind == CXCursor_ParmDecl;
    return CXChildVisit_Recurse;
}

/* nvcc shows a trailing return type to the host compiler, unless it names a parameter. */
static bool has_preserved_return_type(struct extractor *extractor, const struct function *function, CXCursor call) {
    bool names_parameter = false;
    clang_visitChildren(call, find_parameter_reference, &names_parameter);
    if (names_parameter) return false;
    if (function->lambda) return function->lambda->has_return_type;
    return contains(take_string(&extractor->scratch, clang_getTypeSpelling(clang_getCursorType(call))), " -> ");
}

static unsigned traits_of(struct extractor *extractor, CXCursor call) {
    const struct function *lambda = function_of(extractor, call);
    if (!is_extended_lambda(extractor->facts, lambda)) return 0;
    if (lambda->specifiers & SPECIFIER_HOST) return CLOSURE_HOST_DEVICE;
    return CLOSURE_DEVICE | (has_preserved_return_type(extractor, lambda, call) ? CLOSURE_PRESERVED_RETURN_TYPE : 0);
}

void note_closure_question(struct extractor *extractor, CXCursor declaration) {
    if (declaration.kind == CXCursor_FunctionDecl &&
        clang_Cursor_getNumTemplateArguments(declaration) == ARGUMENT_COUNT &&
        is_named(declaration, "__xspaced_closure_question"))
        array_push(&extractor->scratch, &extractor->closure_questions, declaration);
}

static void answer(struct extractor *extractor, CXCursor declaration) {
    CXType closure = clang_Cursor_getTemplateArgumentType(declaration, CLOSURE);
    CXCursor call = lambda_of_type(closure);
    if (is_null(call)) return;
    array_push(extractor->arena, &extractor->facts->closure_questions,
               (struct closure_question){
                   .lambda = function_of(extractor, call)->key,
                   .spelling = take_string(extractor->arena, clang_getTypeSpelling(closure)),
                   .size = clang_Cursor_getTemplateArgumentUnsignedValue(declaration, SIZE),
                   .identity = clang_Cursor_getTemplateArgumentUnsignedValue(declaration, IDENTITY),
                   .guess = (unsigned)clang_Cursor_getTemplateArgumentUnsignedValue(declaration, GUESS),
                   .answer = traits_of(extractor, call),
               });
}

void answer_closure_questions(struct extractor *extractor) {
    array_each (declaration, &extractor->closure_questions) answer(extractor, *declaration);
}
