/* Calls and launches that the tree shows. */
#include "analysis/frontend/extract/walk.h"

struct use *add_call(struct walk *walk, CXCursor callee, enum call_form form, struct place place,
                     struct context context) {
    if (!is_function(callee)) return NULL;
    bool is_trivial = clang_CXXMethod_isDefaulted(callee) && is_null(clang_getCursorDefinition(callee));
    if (is_trivial && (!walk->is_non_system || form == CALL_DESTRUCTOR)) return NULL;
    const struct function *function = function_of(walk->extractor, callee);
    if (is_trivial && is_implicit(function)) return NULL;
    unsigned other_side = walk->extractor->unit->target.pass == PASS_HOST ? SPECIFIER_DEVICE : SPECIFIER_HOST;
    if (function->is_builtin && function->specifiers == other_side) note_deferred_error(walk);
    struct use *use = add_use(walk, function->specifiers & SPECIFIER_GLOBAL ? USE_LAUNCH : USE_CALL, place, context);
    use->target = function->key;
    if (use->form == CALL_WRITTEN) use->form = form;
    return use;
}

struct call {
    struct call_shape shape;
    struct place place; /* where a finding goes */
    fact_key key;
    struct argument *arguments; /* the walk fills these in, from the first parameter on; or NULL */
};

static struct place call_place(struct walk *walk, const struct call *call, const struct function *function) {
    struct extractor *extractor = walk->extractor;
    if (is_null(call->shape.name)) return token_place(extractor, clang_getCursorLocation(call->shape.cursor), "");
    if (walk->is_non_system && call->shape.first_parameter && is_named(call->shape.callee, "operator()")) {
        CXCursor object = strip_expression(clang_Cursor_getArgument(call->shape.cursor, 0));
        if (object.kind == CXCursor_DeclRefExpr || object.kind == CXCursor_MemberRefExpr)
            return token_place(extractor, clang_getCursorLocation(object), "");
        return token_place(extractor, clang_getRangeStart(clang_getCursorExtent(call->shape.name)), "(");
    }
    CXSourceLocation location = call->shape.name.kind == CXCursor_DeclRefExpr && starts_with(function->name, "operator")
                                    ? clang_getRangeStart(clang_getCursorExtent(call->shape.name))
                                    : clang_getCursorLocation(call->shape.name);
    if (call->shape.first_parameter) location = clang_getRangeStart(clang_getCursorExtent(call->shape.name));
    struct place place = token_place(extractor, location, function->name);
    return place.file ? place : extent_of(extractor, call->shape.cursor);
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

static struct value value_of_object(struct walk *walk, const struct call_shape *call) {
    return value_of(walk, call->first_parameter ? clang_Cursor_getArgument(call->cursor, 0) : call->name);
}

static void add_written_call(struct walk *walk, struct call *call, struct context *context) {
    enum call_form form = call->shape.callee.kind == CXCursor_Constructor ? CALL_CONSTRUCTOR : CALL_WRITTEN;
    if (call->shape.callee.kind == CXCursor_ConversionFunction) form = CALL_CONVERSION;
    struct use *use = add_call(walk, call->shape.callee, form, (struct place){0}, *context);
    if (!use) {
        call->place = place_at(walk->extractor, clang_getCursorLocation(call->shape.cursor));
        return;
    }
    const struct function *function = facts_function(walk->extractor->facts, use->target);
    call->key = use->target;
    note_origin(walk, call->shape.cursor, use);
    call->place = call_place(walk, call, function);
    use->place = use->expression = relative_to(walk->function, call->place);
    if (!use->site.file) use->site = use->place;
    use->call.is_virtual = is_dispatched(&call->shape);
    if (function->constness == CONSTEVAL && !context->in_constant_expression) {
        context->in_constant_expression = true;
        use->constancy = IN_CONSTANT_EXPRESSION;
    }
    if (!walk->is_non_system) return;
    use->expression = relative_to(walk->function, extent_of(walk->extractor, call->shape.cursor));
    if (call->shape.argument_count > call->shape.first_parameter) {
        use->call.arguments.count = (size_t)(call->shape.argument_count - call->shape.first_parameter);
        use->call.arguments.items = call->arguments =
            arena_alloc(walk->extractor->arena, use->call.arguments.count * sizeof *call->arguments);
    }
    if (call->shape.callee.kind == CXCursor_CXXMethod) use->call.object = value_of_object(walk, &call->shape);
    if (function->kind == FUNCTION_LAMBDA && call->shape.first_parameter)
        use->call.has_const_closure = clang_isConstQualifiedType(
            canonical_type_of(strip_expression(clang_Cursor_getArgument(call->shape.cursor, 0))));
    bool has_type = clang_getCursorType(call->shape.cursor).kind != CXType_Dependent;
    use->call.is_dependent = is_pattern(function) ||
                             (!has_type && (is_pattern(walk->function) || walk->function == walk->extractor->mentions));
    if ((!is_constexpr(function) && !function->is_builtin) || use->call.is_dependent || !has_type) return;
    enum folding folding = fold(call->shape.cursor, &use->call.value);
    use->call.has_value = folding == CONSTANT_INTEGER;
    context->is_folded = use->is_constant =
        use->is_constant || folding != NOT_CONSTANT ||
        (canonical_type_of(call->shape.cursor).kind == CXType_Record && is_made_of_constants(walk, call->shape.cursor));
}

static void walk_default_argument(struct walk *walk, const struct call *call, int index, struct context context) {
    if (!is_function(call->shape.callee) || walk->borrowed_depth >= DEEPEST_BORROWED_CODE) return;
    CXCursor parameter = clang_Cursor_getArgument(call->shape.callee, (unsigned)(index - call->shape.first_parameter));
    CXCursor value = clang_Cursor_getVarDeclInitializer(parameter);
    if (is_null(value)) return;
    if (call->arguments) call->arguments[index - call->shape.first_parameter].value = value_of(walk, value);
    if (!context.site.file) context.site = call->place;
    context.borrowed_as = CALL_DEFAULT_ARGUMENT;
    walk->borrowed_depth++;
    walk_node(walk, value, context, (struct consumer){0});
    walk->borrowed_depth--;
}

/* Returns the whole object that an expression names a member or an element of. */
static CXCursor complete_object(CXCursor expression) {
    CXCursor object = strip_expression(expression);
    while ((object.kind == CXCursor_MemberRefExpr && canonical_type_of(first_child(object)).kind == CXType_Record &&
            !is_reference_type(canonical_type_of(clang_getCursorReferenced(object)))) ||
           (object.kind == CXCursor_ArraySubscriptExpr &&
            is_array_type(canonical_type_of(strip_expression(first_child(object))))))
        object = strip_expression(first_child(object));
    return object;
}

static enum argument_source source_of(struct extractor *extractor, CXCursor object) {
    switch (object.kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_InitListExpr:
    case CXCursor_CXXFunctionalCastExpr: return FROM_TEMPORARY;
    case CXCursor_CallExpr:
    case CXCursor_DeclRefExpr: break;
    default: return FROM_ELSEWHERE;
    }
    CXCursor declaration = clang_getCursorReferenced(object);
    if (object.kind == CXCursor_CallExpr)
        return is_function(declaration) &&
                       !is_reference_type(clang_getCanonicalType(clang_getCursorResultType(declaration)))
                   ? FROM_TEMPORARY
                   : FROM_ELSEWHERE;
    if (is_reference_type(canonical_type_of(declaration))) return FROM_ELSEWHERE;
    if (declaration.kind != CXCursor_VarDecl)
        return declaration.kind == CXCursor_ParmDecl ? FROM_PARAMETER : FROM_ELSEWHERE;
    struct specifiers specifiers =
        clang_Cursor_hasAttrs(declaration) ? specifiers_of(extractor, declaration) : (struct specifiers){0};
    return specifiers.written | specifiers.implied ? FROM_ELSEWHERE : FROM_VARIABLE;
}

static struct argument describe_argument(struct walk *walk, CXCursor parameter, CXCursor expression) {
    struct extractor *extractor = walk->extractor;
    CXCursor object = complete_object(expression);
    CXType type = canonical_type_of(parameter);
    struct argument argument = {
        .place = relative_to(walk->function, extent_of(extractor, expression)),
        .source = source_of(extractor, object),
        .value = value_of(walk, expression),
        .is_by_reference = type.kind == CXType_LValueReference && !is_pattern(walk->function) &&
                           clang_Type_getSizeOf(clang_getPointeeType(type)) > 1,
    };
    if (argument.source == FROM_PARAMETER || argument.source == FROM_VARIABLE)
        argument.name = take_string(extractor->arena, clang_getCursorSpelling(object));
    return argument;
}

static void walk_argument(struct walk *walk, const struct call *call, int index, CXCursor argument,
                          struct context context) {
    if (argument.kind == CXCursor_UnexposedExpr && clang_Range_isNull(clang_getCursorExtent(argument))) {
        walk_default_argument(walk, call, index, context);
        return;
    }
    struct consumer consumer = {.access = ACCESS_ADDRESS};
    bool assigns = clang_CXXMethod_isCopyAssignmentOperator(call->shape.callee) ||
                   clang_CXXMethod_isMoveAssignmentOperator(call->shape.callee);
    if (assigns || copies_object(call->shape.callee))
        consumer = (struct consumer){.access = index < call->shape.first_parameter ? ACCESS_WRITE : ACCESS_READ};
    int position = index - call->shape.first_parameter;
    if (call->arguments && position >= 0)
        call->arguments[position] =
            describe_argument(walk, clang_Cursor_getArgument(call->shape.callee, (unsigned)position), argument);
    context.is_argument = true;
    walk_node(walk, argument, context, consumer);
}

static void walk_operands(struct walk *walk, const struct call *call, struct children children,
                          struct context context) {
    int next = 0;
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(walk->extractor, children, index);
        if (is_argument_at(&call->shape, child, next)) {
            walk_argument(walk, call, next++, child, context);
        } else if (index == 1 && !is_null(call->shape.configuration)) {
            walk->function->has_launch = true;
            for (int at = 0; at < clang_Cursor_getNumArguments(child); at++)
                walk_node(walk, clang_Cursor_getArgument(child, (unsigned)at), context, (struct consumer){0});
        } else if (call->shape.callee.kind == CXCursor_Constructor) {
            walk_in_type(walk, child, context);
        } else {
            walk_node(walk, child, context, (struct consumer){.is_callee = is_function(call->shape.callee)});
        }
    }
    /* A member call's default arguments are not always among its children. */
    for (; next < call->shape.argument_count; next++)
        if (clang_Range_isNull(clang_getCursorExtent(clang_Cursor_getArgument(call->shape.cursor, (unsigned)next))))
            walk_default_argument(walk, call, next, context);
}

static bool is_elided_copy(const struct walk *walk, const struct call *call) {
    if (!walk->extractor->dialect->elides_returned_locals || !copies_object(call->shape.callee)) return false;
    CXCursor source = strip_expression(clang_Cursor_getArgument(call->shape.cursor, 0)),
             local = clang_getCursorReferenced(source);
    return source.kind == CXCursor_DeclRefExpr && local.kind == CXCursor_VarDecl &&
           clang_Cursor_hasVarDeclGlobalStorage(local) == 0 && canonical_type_of(local).kind == CXType_Record;
}

static bool makes_temporary(const struct call *call) {
    if (canonical_type_of(call->shape.cursor).kind != CXType_Record || !is_function(call->shape.callee)) return false;
    return call->shape.callee.kind == CXCursor_Constructor ||
           clang_getCanonicalType(clang_getCursorResultType(call->shape.callee)).kind == CXType_Record;
}

void walk_call(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    struct children children = push_children(walk->extractor, cursor);
    struct call call = {.shape = shape_of_call(walk->extractor, cursor, children)};
    call.shape.callee = sole_candidate(walk, cursor, call.shape.callee);
    if (walk->is_non_system && walk->extractor->dialect->is_imitated && may_be_variable(call.shape.callee))
        call.shape.callee = function_behind(walk->extractor, call.shape.callee);
    note_lost_call(walk, cursor, call.shape.callee, context);
    if (is_function(call.shape.callee)) {
        if (!consumer.is_returned || !is_elided_copy(walk, &call)) add_written_call(walk, &call, &context);
        if (walk->is_non_system) note_shared_allocation(walk, cursor, call.shape.callee, context);
        if (walk->is_non_system && walk->function->template_role == NO_TEMPLATE && call.key &&
            is_instantiation(facts_function(walk->extractor->facts, call.key)))
            note_template_arguments(walk, &call.shape, call.place, context);
    }
    context.may_be_in_type |= call.shape.argument_count < 0;
    walk_operands(walk, &call, children, context);
    pop_children(walk->extractor, children);
    if (!consumer.is_kept && makes_temporary(&call))
        add_destruction(walk, clang_getCursorType(cursor), call.place, context);
}
