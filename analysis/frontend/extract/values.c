/* What a value depends on, as far as one body shows it. See ir/value.h. */
#include "analysis/frontend/extract/walk.h"

/* An expression that is larger than this, with the locals and calls in it, is taken to vary. */
enum { MOST_NODES_INSPECTED = 48, DEEPEST_LOGICAL_OPERAND = 8 };

void note_change(struct walk *walk, CXCursor local) {
    const void *node = node_of(local);
    if (walk->tracks_values)
        map_first_sight(&walk->extractor->scratch, &walk->changed_locals, (const void *)&node, sizeof node);
}

/* The set is empty unless the declaration is a parameter of the function that is being walked. */
static parameter_set own_parameter(const struct walk *walk, CXCursor declaration) {
    int count = declaration.kind == CXCursor_ParmDecl ? clang_Cursor_getNumArguments(walk->definition) : 0;
    for (int index = 0; index < count; index++)
        if (node_of(clang_Cursor_getArgument(walk->definition, (unsigned)index)) == node_of(declaration))
            return parameter_at((size_t)index);
    return 0;
}

struct inspection {
    struct walk *walk;
    unsigned nodes;
    bool varies, is_in_callee;
    parameter_set parameters;
};

static void inspect(struct inspection *inspection, CXCursor expression);

/* A call of a method takes an object's address, which says nothing of whether the object changes. */
static bool has_changed(struct walk *walk, CXCursor variable) {
    const void *node = node_of(variable);
    return map_get(&walk->changed_locals, (const void *)&node, sizeof node) &&
           without_reference(canonical_type_of(variable)).kind != CXType_Record;
}

static void inspect_variable(struct inspection *inspection, CXCursor variable) {
    struct walk *walk = inspection->walk;
    if (variable.kind == CXCursor_ParmDecl) {
        parameter_set parameter = own_parameter(walk, variable);
        inspection->parameters |= parameter;
        /* A lambda may capture the parameter of a kernel or of a host function. */
        inspection->varies |=
            parameter ? has_changed(walk, variable)
                      : !inspection->is_in_callee &&
                            !(specifiers_of(walk->extractor, enclosing_function(variable)).written & SPECIFIER_DEVICE);
        return;
    }
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
    if (is_null(initializer) || has_changed(walk, variable))
        inspection->varies = true;
    else if (clang_Cursor_hasVarDeclGlobalStorage(variable) == 1)
        inspection->varies |= !clang_isConstQualifiedType(canonical_type_of(variable));
    else
        inspect(inspection, initializer);
}

/* A function that does more than to return an expression is taken to return a value that varies. */
static void inspect_result(struct inspection *inspection, CXCursor callee) {
    if (callee.kind == CXCursor_Constructor || clang_CXXMethod_isDefaulted(callee)) return;
    CXCursor statement = first_child(last_child(clang_getCursorDefinition(callee)));
    inspection->varies |= statement.kind != CXCursor_ReturnStmt;
    bool was_in_callee = inspection->is_in_callee;
    inspection->is_in_callee = true;
    inspect(inspection, first_child(statement));
    inspection->is_in_callee = was_in_callee;
}

static enum CXChildVisitResult inspect_child(CXCursor child, CXCursor parent, CXClientData data) {
    (void)parent;
    struct inspection *inspection = data;
    inspect(inspection, child);
    return inspection->varies ? CXChildVisit_Break : CXChildVisit_Continue;
}

static void inspect(struct inspection *inspection, CXCursor expression) {
    if (inspection->varies || !clang_isExpression(expression.kind) || expression.kind == CXCursor_UnaryExpr) return;
    inspection->varies = ++inspection->nodes > MOST_NODES_INSPECTED || expression.kind == CXCursor_StmtExpr ||
                         expression.kind == CXCursor_LambdaExpr;
    if (!inspection->varies) clang_visitChildren(expression, inspect_child, inspection);
    bool is_member = expression.kind == CXCursor_MemberRefExpr;
    /* libclang does not show an implicit `this`. */
    if (!inspection->is_in_callee &&
        (expression.kind == CXCursor_CXXThisExpr || (is_member && is_null(first_child(expression)))))
        inspection->parameters |= OBJECT_PARAMETER;
    if (inspection->varies ||
        !(is_member || expression.kind == CXCursor_DeclRefExpr || expression.kind == CXCursor_CallExpr))
        return;
    CXCursor named = clang_getCursorReferenced(expression);
    if (expression.kind == CXCursor_CallExpr)
        inspect_result(inspection, named);
    else if (named.kind == CXCursor_VarDecl || named.kind == CXCursor_ParmDecl)
        inspect_variable(inspection, named);
}

struct value value_of(struct walk *walk, CXCursor expression) {
    struct inspection inspection = {walk, .varies = !walk->tracks_values || !clang_isExpression(expression.kind)};
    inspect(&inspection, expression);
    if (inspection.varies) return (struct value){.kind = VALUE_VARYING};
    CXCursor operand = strip_expression(expression);
    CXCursor named = operand.kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(operand) : clang_getNullCursor();
    if (inspection.parameters)
        return (struct value){own_parameter(walk, named) ? VALUE_PARAMETER : VALUE_DERIVED, inspection.parameters};
    int64_t number = 0;
    if (fold(named.kind == CXCursor_VarDecl ? named : expression, &number) == CONSTANT_INTEGER)
        return (struct value){.kind = number ? VALUE_NONZERO : VALUE_ZERO};
    bool is_address =
        operand.kind == CXCursor_UnaryOperator && clang_getCursorUnaryOperatorKind(operand) == CXUnaryOperator_AddrOf;
    return (struct value){.kind = is_address ? VALUE_NONZERO : VALUE_FOLDABLE};
}

static struct context add_condition(struct walk *walk, struct context context, struct value value, bool outcome) {
    if (value.kind == VALUE_VARYING) return context;
    array_push(walk->extractor->arena, &walk->function->conditions,
               (struct branch_condition){value, outcome, context.condition});
    context.condition = (uint32_t)walk->function->conditions.count;
    return context;
}

/* One constant operand is enough to rule out `a && b`, so each is a condition of its own. */
static struct context add_operands(struct walk *walk, struct context context, CXCursor condition, bool outcome,
                                   unsigned depth) {
    CXCursor operand = depth < DEEPEST_LOGICAL_OPERAND ? strip_expression(condition) : clang_getNullCursor();
    if (operand.kind == CXCursor_UnaryOperator && clang_getCursorUnaryOperatorKind(operand) == CXUnaryOperator_LNot)
        return add_operands(walk, context, last_child(operand), !outcome, depth + 1);
    if (operand.kind != CXCursor_BinaryOperator ||
        clang_getCursorBinaryOperatorKind(operand) != (outcome ? CXBinaryOperator_LAnd : CXBinaryOperator_LOr))
        return add_condition(walk, context, value_of(walk, condition), outcome);
    context = add_operands(walk, context, first_child(operand), outcome, depth + 1);
    return add_operands(walk, context, last_child(operand), outcome, depth + 1);
}

struct context under_condition(struct walk *walk, struct context context, CXCursor condition, bool outcome) {
    return walk->tracks_values && !context.is_dead ? add_operands(walk, context, condition, outcome, 0) : context;
}

struct context under_selection(struct walk *walk, struct context context, CXCursor expression) {
    struct value value = value_of(walk, expression);
    if (value.kind != VALUE_VARYING) value.kind = value.parameters ? VALUE_DERIVED : VALUE_FOLDABLE;
    return add_condition(walk, context, value, true);
}
