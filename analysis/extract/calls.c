/* Calls and launches that the tree shows. */
#include "analysis/extract/walk.h"

struct use *add_call(struct walk *walk, CXCursor callee, enum call_form form, struct place place,
                     struct context context) {
    if (!is_function(callee)) return NULL;
    bool is_trivial = clang_CXXMethod_isDefaulted(callee) && is_null(clang_getCursorDefinition(callee));
    if (is_trivial && (!walk->is_non_system || form == CALL_DESTRUCTOR)) return NULL;
    const struct function *function = function_of(walk->extractor, callee);
    if (is_trivial && function->is_implicit) return NULL;
    struct use *use = add_use(walk, function->specifiers & SPECIFIER_GLOBAL ? USE_LAUNCH : USE_CALL, place, context);
    use->target = function->key;
    if (use->form == CALL_WRITTEN) use->form = form;
    return use;
}

static bool is_launch_configuration(CXCursor cursor) {
    static const char *const names[] = {
        "__cudaPushCallConfiguration", "__hipPushCallConfiguration", "cudaLaunchDevice",
        "cudaConfigureCall",           "hipConfigureCall",           "cudaGetParameterBuffer"};
    for (size_t index = 0; cursor.kind == CXCursor_CallExpr && index < COUNT_OF(names); index++)
        if (is_named(cursor, names[index])) return true;
    return false;
}

struct call {
    CXCursor cursor, callee;
    CXCursor name;      /* the reference to the callee; null for a constructor */
    struct place place; /* where a finding goes */
    int argument_count;
    int first_parameter; /* the argument that it is given: 1 for a member operator */
    fact_key key;
    bool is_launch;
};

static int argument_index(const struct call *call, CXCursor child, int expected) {
    bool is_next = expected < call->argument_count && clang_isExpression(child.kind) &&
                   node_of(clang_Cursor_getArgument(call->cursor, (unsigned)expected)) == node_of(child);
    return is_next ? expected : -1;
}

static CXCursor callee_name(struct walk *walk, const struct call *call, struct children children) {
    if (call->callee.kind == CXCursor_Constructor) return clang_getNullCursor();
    for (size_t index = 0; index < children.count && index < 2; index++) {
        CXCursor child = child_at(walk->extractor, children, index);
        if (argument_index(call, child, 0) < 0) return strip_expression(child);
    }
    return clang_getNullCursor();
}

static struct place call_place(struct walk *walk, const struct call *call, const struct function *function) {
    struct extractor *extractor = walk->extractor;
    if (is_null(call->name)) return token_place(extractor, clang_getCursorLocation(call->cursor), "");
    if (walk->is_non_system && call->first_parameter && is_named(call->callee, "operator()")) {
        CXCursor object = strip_expression(clang_Cursor_getArgument(call->cursor, 0));
        if (object.kind == CXCursor_DeclRefExpr || object.kind == CXCursor_MemberRefExpr)
            return token_place(extractor, clang_getCursorLocation(object), "");
        return token_place(extractor, clang_getRangeStart(clang_getCursorExtent(call->name)), "(");
    }
    CXSourceLocation location = call->name.kind == CXCursor_DeclRefExpr && starts_with(function->name, "operator")
                                    ? clang_getRangeStart(clang_getCursorExtent(call->name))
                                    : clang_getCursorLocation(call->name);
    if (call->first_parameter) location = clang_getRangeStart(clang_getCursorExtent(call->name));
    struct place place = token_place(extractor, location, function->name);
    return place.file ? place : extent_of(extractor, call->cursor);
}

/* Through a pointer or a reference, the object's own class decides. */
static bool is_dispatched(const struct call *call) {
    if (!clang_CXXMethod_isVirtual(call->callee) ||
        !(call->first_parameter || clang_Cursor_isDynamicCall(call->cursor)))
        return false;
    CXCursor object = call->first_parameter ? clang_Cursor_getArgument(call->cursor, 0) : first_child(call->name);
    object = strip_expression(object);
    bool is_named_object = object.kind == CXCursor_DeclRefExpr || object.kind == CXCursor_MemberRefExpr;
    return !is_named_object || canonical_type_of(clang_getCursorReferenced(object)).kind != CXType_Record;
}

/* libclang evaluates only scalars. For an object, constexpr calls on constants are taken to give a constant. */
static bool is_made_of_constants(struct walk *walk, CXCursor expression) {
    int64_t value;
    expression = strip_expression(expression);
    CXCursor declaration = clang_getCursorReferenced(expression);
    if (expression.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_VarDecl &&
        says_constexpr(walk->extractor, declaration))
        return true;
    if (expression.kind == CXCursor_CXXFunctionalCastExpr) return is_made_of_constants(walk, last_child(expression));
    if (expression.kind != CXCursor_CallExpr) return fold(expression, &value) != NOT_CONSTANT;
    if (!is_function(declaration) ||
        !(says_constexpr(walk->extractor, declaration) || clang_CXXMethod_isDefaulted(declaration)))
        return false;
    CXCursor callee = first_child(expression);
    if (callee.kind == CXCursor_MemberRefExpr && is_function(clang_getCursorReferenced(callee)) &&
        !is_made_of_constants(walk, first_child(callee)))
        return false;
    for (int index = 0; index < clang_Cursor_getNumArguments(expression); index++)
        if (!is_made_of_constants(walk, clang_Cursor_getArgument(expression, (unsigned)index))) return false;
    return true;
}

static void add_written_call(struct walk *walk, struct call *call, struct context *context) {
    enum call_form form = call->callee.kind == CXCursor_Constructor ? CALL_CONSTRUCTOR : CALL_WRITTEN;
    if (call->callee.kind == CXCursor_ConversionFunction) form = CALL_CONVERSION;
    struct use *use = add_call(walk, call->callee, form, (struct place){0}, *context);
    if (!use) {
        call->place = place_at(walk->extractor, clang_getCursorLocation(call->cursor));
        return;
    }
    const struct function *function = facts_function(walk->extractor->facts, use->target);
    call->key = use->target;
    call->is_launch = use->kind == USE_LAUNCH;
    use->place = use->expression = call->place = call_place(walk, call, function);
    if (!use->site.file) use->site = use->place;
    use->is_virtual = is_dispatched(call);
    if (!walk->is_non_system) return;
    use->expression = extent_of(walk->extractor, call->cursor);
    use->is_dependent = function->is_pattern || clang_getCursorType(call->cursor).kind == CXType_Dependent;
    if ((!function->is_constexpr && !function->is_builtin) || use->is_dependent) return;
    enum folding folding = fold(call->cursor, &use->value);
    use->has_value = folding == CONSTANT_INTEGER;
    context->is_folded = use->is_constant =
        use->is_constant || folding != NOT_CONSTANT ||
        (canonical_type_of(call->cursor).kind == CXType_Record && is_made_of_constants(walk, call->cursor));
}

static void walk_default_argument(struct walk *walk, const struct call *call, int index, struct context context) {
    if (!is_function(call->callee) || walk->borrowed_depth >= DEEPEST_BORROWED_CODE) return;
    CXCursor parameter = clang_Cursor_getArgument(call->callee, (unsigned)(index - call->first_parameter));
    CXCursor value = clang_Cursor_getVarDeclInitializer(parameter);
    if (is_null(value)) return;
    if (!context.site.file) context.site = call->place;
    context.borrowed_as = CALL_DEFAULT_ARGUMENT;
    walk->borrowed_depth++;
    walk_node(walk, value, context, (struct consumer){0});
    walk->borrowed_depth--;
}

/* A variable or a part of one that is surely in the host's memory; or a temporary. */
static const char *local_object_name(struct walk *walk, CXCursor argument) {
    CXCursor object = strip_expression(argument);
    while ((object.kind == CXCursor_MemberRefExpr && canonical_type_of(first_child(object)).kind == CXType_Record &&
            !is_reference_type(canonical_type_of(clang_getCursorReferenced(object)))) ||
           (object.kind == CXCursor_ArraySubscriptExpr &&
            is_array_type(canonical_type_of(strip_expression(first_child(object))))))
        object = strip_expression(first_child(object));
    CXCursor declaration = clang_getCursorReferenced(object);
    if (object.kind == CXCursor_DeclRefExpr) {
        bool is_local =
            (declaration.kind == CXCursor_ParmDecl ||
             (declaration.kind == CXCursor_VarDecl && !specifiers_of(walk->extractor, declaration).written &&
              !specifiers_of(walk->extractor, declaration).implied)) &&
            !is_reference_type(canonical_type_of(declaration));
        return is_local ? take_string(walk->extractor->arena, clang_getCursorSpelling(declaration)) : NULL;
    }
    bool is_temporary = object.kind == CXCursor_IntegerLiteral || object.kind == CXCursor_FloatingLiteral ||
                        object.kind == CXCursor_InitListExpr || object.kind == CXCursor_CXXFunctionalCastExpr ||
                        (object.kind == CXCursor_CallExpr && is_function(declaration) &&
                         !is_reference_type(clang_getCanonicalType(clang_getCursorResultType(declaration))));
    return is_temporary ? "" : NULL;
}

static void note_reference_argument(struct walk *walk, const struct call *call, int index, CXCursor argument,
                                    struct context context) {
    CXType parameter = canonical_type_of(clang_Cursor_getArgument(call->callee, (unsigned)index));
    if (parameter.kind != CXType_LValueReference || clang_Type_getSizeOf(clang_getPointeeType(parameter)) <= 1) return;
    const char *name = local_object_name(walk, argument);
    if (!name) return;
    struct use *use = add_use(walk, USE_LOCAL_BY_REFERENCE, extent_of(walk->extractor, argument), context);
    use->target = call->key;
    use->detail = name;
}

static void walk_argument(struct walk *walk, const struct call *call, int index, CXCursor argument,
                          struct context context) {
    if (argument.kind == CXCursor_UnexposedExpr && clang_Range_isNull(clang_getCursorExtent(argument))) {
        walk_default_argument(walk, call, index, context);
        return;
    }
    struct consumer consumer = {.passed_to = call->key, .is_launch_argument = call->is_launch};
    bool assigns = clang_CXXMethod_isCopyAssignmentOperator(call->callee) ||
                   clang_CXXMethod_isMoveAssignmentOperator(call->callee);
    if (assigns || copies_object(call->callee))
        consumer = (struct consumer){.access = index < call->first_parameter ? ACCESS_WRITE : ACCESS_READ};
    if (call->is_launch && walk->is_non_system) note_reference_argument(walk, call, index, argument, context);
    walk_node(walk, argument, context, consumer);
}

static void walk_operands(struct walk *walk, const struct call *call, struct children children,
                          struct context context) {
    int next = 0;
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(walk->extractor, children, index);
        if (argument_index(call, child, next) >= 0) {
            walk_argument(walk, call, next++, child, context);
        } else if (index == 1 && is_launch_configuration(child)) {
            for (int at = 0; at < clang_Cursor_getNumArguments(child); at++)
                walk_node(walk, clang_Cursor_getArgument(child, (unsigned)at), context, (struct consumer){0});
        } else if (call->callee.kind == CXCursor_Constructor) {
            walk_in_type(walk, child, context);
        } else {
            walk_node(walk, child, context, (struct consumer){.is_callee = is_function(call->callee)});
        }
    }
    /* A member call's default arguments are not always among its children. */
    for (; next < call->argument_count; next++)
        if (clang_Range_isNull(clang_getCursorExtent(clang_Cursor_getArgument(call->cursor, (unsigned)next))))
            walk_default_argument(walk, call, next, context);
}

/* nvcc builds a returned local in place, and does not look at the copy that it saves. */
static bool is_elided_copy(const struct walk *walk, const struct call *call) {
    if (walk->extractor->unit->build->dialect != DIALECT_NVCC || !copies_object(call->callee)) return false;
    CXCursor source = strip_expression(clang_Cursor_getArgument(call->cursor, 0)),
             local = clang_getCursorReferenced(source);
    return source.kind == CXCursor_DeclRefExpr && local.kind == CXCursor_VarDecl &&
           clang_Cursor_hasVarDeclGlobalStorage(local) == 0 && canonical_type_of(local).kind == CXType_Record;
}

static bool makes_temporary(const struct call *call) {
    if (canonical_type_of(call->cursor).kind != CXType_Record || !is_function(call->callee)) return false;
    return call->callee.kind == CXCursor_Constructor ||
           clang_getCanonicalType(clang_getCursorResultType(call->callee)).kind == CXType_Record;
}

void walk_call(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    struct children children = push_children(walk->extractor, cursor);
    struct call call = {cursor, clang_getCursorReferenced(cursor),
                        .argument_count = clang_Cursor_getNumArguments(cursor)};
    call.name = callee_name(walk, &call, children);
    /* libclang does not look through a template's parameter, and for `f()(x)` it names `f`. */
    if (call.name.kind == CXCursor_DeclRefExpr) call.callee = clang_getCursorReferenced(call.name);
    if (!is_null(call.name) && call.name.kind != CXCursor_DeclRefExpr && call.name.kind != CXCursor_MemberRefExpr)
        call.callee = clang_getNullCursor();
    if (is_function(call.callee)) {
        call.first_parameter = call.callee.kind == CXCursor_CXXMethod && call.name.kind == CXCursor_DeclRefExpr &&
                               argument_index(&call, child_at(walk->extractor, children, 0), 0) == 0;
        if (!consumer.is_returned || !is_elided_copy(walk, &call)) add_written_call(walk, &call, &context);
        if (walk->is_non_system) note_shared_allocation(walk, cursor, call.callee, context);
    }
    context.may_be_in_type |= call.argument_count < 0;
    walk_operands(walk, &call, children, context);
    pop_children(walk->extractor, children);
    if (!consumer.is_kept && makes_temporary(&call))
        add_destruction(walk, clang_getCursorType(cursor), call.place, context);
}
