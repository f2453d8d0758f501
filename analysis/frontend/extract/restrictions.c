/* Constructs that clang parses without a word when it imitates nvcc, and that nvcc allows only in some places. */
#include "analysis/frontend/extract/walk.h"

static struct use *add_restricted(struct walk *walk, CXCursor cursor, enum restricted_construct construct,
                                  struct context context) {
    struct place place = token_place(walk->extractor, clang_getCursorLocation(cursor), "");
    struct use *use = add_use(walk, USE_RESTRICTED, place, context);
    use->construct = construct;
    return use;
}

static bool may_be_device_code(const struct function *function) {
    return function->specifiers & (SPECIFIER_DEVICE | SPECIFIER_GLOBAL) || function->kind == FUNCTION_LAMBDA;
}

static enum CXChildVisitResult find_run_time_bound(CXCursor child, CXCursor parent, CXClientData found) {
    (void)parent;
    int64_t value;
    *(bool *)found |= clang_isExpression(child.kind) && fold(child, &value) == NOT_CONSTANT;
    return CXChildVisit_Continue;
}

/* nvcc takes more expressions for constants than clang does, but none that clang cannot evaluate. */
static bool has_run_time_bound(CXCursor declaration, CXType type) {
    while (type.kind == CXType_ConstantArray) type = clang_getCanonicalType(clang_getArrayElementType(type));
    bool is_found = false;
    if (type.kind == CXType_VariableArray) clang_visitChildren(declaration, find_run_time_bound, &is_found);
    return is_found;
}

static void note_restricted_local(struct walk *walk, CXCursor declaration, struct context context) {
    CXType type = canonical_type_of(declaration);
    if (has_run_time_bound(declaration, type))
        add_restricted(walk, declaration, RESTRICTED_VARIABLE_LENGTH_ARRAY, context);
    else if (type.kind == CXType_ConstantArray && clang_Cursor_getStorageClass(declaration) != CX_SC_Extern &&
             clang_Type_getSizeOf(type) == 0)
        add_restricted(walk, declaration, RESTRICTED_EMPTY_ARRAY, context);
    else if (element_type(type).kind == CXType_Vector)
        add_restricted(walk, declaration, RESTRICTED_VECTOR, context);
    else if (element_type(type).kind == CXType_Float128)
        add_restricted(walk, declaration, RESTRICTED_FLOAT128, context);
}

/* Returns the declaration whose address, or the address of whose member, the expression takes; or a null cursor. */
static CXCursor addressed_declaration(CXCursor expression) {
    if (expression.kind != CXCursor_UnaryOperator ||
        clang_getCursorUnaryOperatorKind(expression) != CXUnaryOperator_AddrOf)
        return clang_getNullCursor();
    CXCursor operand = strip_expression(last_child(expression));
    if (operand.kind == CXCursor_MemberRefExpr) operand = strip_expression(first_child(operand));
    return operand.kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(operand) : clang_getNullCursor();
}

static void note_builtin_address(struct walk *walk, CXCursor expression, struct context context) {
    CXCursor declaration = addressed_declaration(expression);
    if (declaration.kind != CXCursor_VarDecl || !(traits_by_spelling(declaration) & LIBRARY_BUILTIN_VARIABLE) ||
        is_non_system_cursor(walk->extractor, declaration))
        return;
    fact_key key = variable_of(walk->extractor, declaration)->key;
    add_restricted(walk, expression, RESTRICTED_BUILTIN_ADDRESS, context)->target = key;
}

static void note_returned_method(struct walk *walk, CXCursor statement, struct context context) {
    CXCursor value = first_child(statement);
    if (canonical_type_of(value).kind != CXType_MemberPointer) return;
    CXCursor method = addressed_declaration(strip_expression(value));
    if (method.kind != CXCursor_CXXMethod || clang_CXXMethod_isVirtual(method)) return;
    const struct function *function = function_of(walk->extractor, method);
    if (sides_of(function) == SPECIFIER_HOST && !is_constexpr(function) && !is_defaulted(function))
        add_restricted(walk, statement, RESTRICTED_HOST_METHOD, context)->target = function->key;
}

/* Returns false only for a number or a pointer that does not fit the register which the letter stands for. */
static bool fits_register(char letter, CXType type) {
    static const struct {
        char letter;
        bool is_floating;
        long long size;
    } registers[] = {{'h', false, 2},  {'r', false, 4}, {'l', false, 8},
                     {'q', false, 16}, {'f', true, 4},  {'d', true, 8}};
    bool is_floating = type.kind == CXType_Float || type.kind == CXType_Double;
    if (!is_floating && type.kind != CXType_Pointer && (type.kind < CXType_Bool || type.kind > CXType_Int128))
        return true;
    for (size_t index = 0; index < COUNT_OF(registers); index++)
        if (registers[index].letter == letter)
            return registers[index].is_floating == is_floating && registers[index].size == clang_Type_getSizeOf(type);
    return true;
}

static void note_assembly_operand(struct walk *walk, CXString written, CXCursor operand, struct context context) {
    const char *constraint = take_string(&walk->extractor->scratch, written);
    constraint += strspn(constraint, "=+&");
    if (strlen(constraint) != 1 || !strchr("hrlqfdncC0123456789", *constraint))
        add_restricted(walk, operand, RESTRICTED_ASM_CONSTRAINT, context);
    else if (!fits_register(*constraint, canonical_type_of(operand)))
        add_restricted(walk, operand, RESTRICTED_ASM_OPERAND, context);
}

static void note_restricted_assembly(struct walk *walk, CXCursor statement, struct context context) {
    CXString constraint;
    CXCursor operand;
    for (unsigned index = 0; clang_Cursor_getGCCAssemblyOutput(statement, index, &constraint, &operand); index++)
        note_assembly_operand(walk, constraint, operand, context);
    for (unsigned index = 0; clang_Cursor_getGCCAssemblyInput(statement, index, &constraint, &operand); index++)
        note_assembly_operand(walk, constraint, operand, context);
    for (unsigned index = 0; index < clang_Cursor_getGCCAssemblyNumClobbers(statement); index++)
        if (equals(take_string(&walk->extractor->scratch, clang_Cursor_getGCCAssemblyClobber(statement, index)), "cc"))
            add_restricted(walk, statement, RESTRICTED_ASM_FLAGS, context);
}

/* These are noted in host functions too, since a port asks what would keep one off the device. */
static void note_host_only_construct(struct walk *walk, CXCursor cursor, struct context context) {
    switch (cursor.kind) {
    case CXCursor_VarDecl: note_restricted_local(walk, cursor, context); break;
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        if (clang_getCursorBinaryOperatorKind(cursor) != CXBinaryOperator_Assign &&
            canonical_type_of(cursor).kind == CXType_Vector)
            add_restricted(walk, cursor, RESTRICTED_VECTOR, context);
        break;
    case CXCursor_AddrLabelExpr: add_restricted(walk, cursor, RESTRICTED_LABEL_ADDRESS, context); break;
    default: break;
    }
}

static void note_in_device_code(struct walk *walk, CXCursor cursor, struct context context) {
    if (cursor.kind == CXCursor_VarDecl) add_alignment_calls(walk, cursor, context);
    if (cursor.kind == CXCursor_GCCAsmStmt) note_restricted_assembly(walk, cursor, context);
    if (cursor.kind == CXCursor_UnexposedStmt) add_unroll_calls(walk, cursor, context);
}

void note_restrictions(struct walk *walk, CXCursor cursor, struct context context) {
    if (!walk->is_non_system || context.borrowed_as) return;
    if (!walk->extractor->dialect->is_imitated) {
        /* clang gives its own error in device code, and says nothing in a host function that may yet be ported. It
         * allows such arrays on AMD's GPUs. */
        if (cursor.kind == CXCursor_VarDecl && walk->extractor->unit->target.build->language != LANGUAGE_HIP &&
            sides_of(walk->function) == SPECIFIER_HOST && has_run_time_bound(cursor, canonical_type_of(cursor)))
            add_restricted(walk, cursor, RESTRICTED_VARIABLE_LENGTH_ARRAY, context);
        return;
    }
    if (cursor.kind == CXCursor_UnaryOperator) note_builtin_address(walk, cursor, context);
    if (is_pattern(walk->function)) return;
    if (cursor.kind == CXCursor_ReturnStmt) note_returned_method(walk, cursor, context);
    note_host_only_construct(walk, cursor, context);
    if (may_be_device_code(walk->function)) note_in_device_code(walk, cursor, context);
}

void add_atomic_builtin(struct walk *walk, CXCursor expression, struct context context) {
    struct extractor *extractor = walk->extractor;
    if (!walk->is_non_system || !extractor->dialect->is_imitated) return;
    uint32_t at = 0;
    CXSourceLocation location = clang_getCursorLocation(expression);
    struct text text = spelled_text(extractor, location, &at);
    if (!is_atomic_builtin(copy_identifier(&extractor->scratch, text, at))) return;
    struct function builtin = {
        .name = copy_identifier(extractor->arena, text, at), .is_builtin = true, .library = LIBRARY_HOST_ONLY_BUILTIN};
    add_unnamed_call(walk, builtin, clang_getNullCursor(), token_place(extractor, location, ""), context);
}

/* libclang has no kind for a coroutine's body, and that of any other function is a block or a `try`. */
struct context context_of_body(struct walk *walk, CXCursor body) {
    struct context context = {0};
    if (body.kind != CXCursor_UnexposedStmt || !walk->is_non_system || !walk->extractor->dialect->is_imitated ||
        !(walk->function->specifiers & SPECIFIER_DEVICE))
        return context;
    add_restricted(walk, walk->definition, RESTRICTED_COROUTINE, context);
    /* The calls that the compiler writes for a coroutine are part of the same fault. */
    context.is_unevaluated = true;
    return context;
}

static uint32_t end_of_previous_token(struct text text, uint32_t at) {
    while (at > 0 && strchr(" \t\r\n", byte_at(text, at - 1))) at--;
    return at;
}

static bool follows_token(struct text text, uint32_t at, char token) {
    return byte_at(text, end_of_previous_token(text, at) - 1) == token;
}

/* The tree shows the operand of `decltype` and a template argument alike, so the tokens around the name decide. */
void note_managed_variable(struct walk *walk, CXCursor reference, fact_key variable, struct context context) {
    if (!walk->is_non_system || !walk->extractor->dialect->is_imitated || !context.is_unevaluated) return;
    uint32_t start = 0, name = 0;
    struct text text = spelled_text(walk->extractor, clang_getRangeStart(clang_getCursorExtent(reference)), &start);
    spelled_text(walk->extractor, clang_getCursorLocation(reference), &name);
    uint32_t before = end_of_previous_token(text, start) - 1;
    char after = byte_at(text, next_token(text, name));
    uint32_t keyword = end_of_previous_token(text, before) - (uint32_t)strlen("decltype");
    bool is_first = follows_token(text, before, '<'), is_later = follows_token(text, before, ',');
    bool is_template_argument = after == '>' ? is_first || is_later : after == ',' && is_first;
    if (follows_token(text, start, '(') && after == ')' && word_is_at(text, keyword, "decltype"))
        add_restricted(walk, reference, RESTRICTED_MANAGED_TYPE, context)->target = variable;
    else if (follows_token(text, start, '&') && is_template_argument)
        add_restricted(walk, reference, RESTRICTED_MANAGED_ADDRESS, context)->target = variable;
}
