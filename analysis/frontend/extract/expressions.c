/* Expressions other than calls: what is read, written and pointed to. The C API does not name the kind of an implicit
 * conversion, so it is told from the types on either side. */
#include "analysis/frontend/extract/walk.h"

static struct place name_place(struct walk *walk, CXCursor cursor, const char *name) {
    return token_place(walk->extractor, clang_getCursorLocation(cursor), name);
}

void note_type(struct walk *walk, CXCursor cursor, CXType type, struct context context) {
    struct extractor *extractor = walk->extractor;
    type = clang_getCanonicalType(type);
    if (!walk->is_non_system || (type.kind != CXType_Record && element_type(type).kind != CXType_LongDouble)) return;
    /* A template's name has no type of its own, so there it is the declaration's. */
    bool is_template_id = type.kind == CXType_Record && clang_isDeclaration(cursor.kind) && !is_record(cursor);
    if (is_template_id && clang_Type_getNumTemplateArguments(type) <= 0) return;
    struct place place = name_place(walk, cursor, "");
    if (place.file != extractor->subject_file || extractor->unit->request->detail != DETAIL_EDITOR) return;
    const struct type_facts *facts = type_facts_of(extractor, type);
    if (!facts->long_double_count && !facts->layout.count) return;
    if (clang_isDeclaration(cursor.kind) && !is_record(cursor)) place.begin = extent_of(extractor, cursor).begin;
    add_use(walk, USE_TYPE, place, context)->type = facts;
}

/* nvcc folds a constant's members. It folds the elements of an array of classes, and any of a static member. */
static bool is_read_folded(const struct variable *variable, struct consumer consumer) {
    if (consumer.is_unfolded || (consumer.is_in_member_array && variable->scope != SCOPE_CLASS)) return false;
    if (!variable->is_array) return variable->is_constant || holds_record(variable);
    return variable->is_constexpr && (holds_record(variable) || variable->scope == SCOPE_CLASS);
}

/* Whether a part of the constant may be an address that the device cannot use. */
static bool holds_host_address(const struct facts *facts, const struct variable *variable) {
    const struct function *initializer = facts_function(facts, variable->initializer);
    if (!initializer) return false;
    array_each (use, &initializer->uses) {
        const struct function *function = use->kind == USE_FUNCTION_ADDRESS ? facts_function(facts, use->target) : NULL;
        const struct variable *pointee = use->kind == USE_VARIABLE && use->reference.access == ACCESS_ADDRESS
                                             ? facts_variable(facts, use->target)
                                             : NULL;
        if ((function && sides_of(function) == SPECIFIER_HOST) || (pointee && !pointee->specifiers)) return true;
    }
    return false;
}

static bool reads_constant_part(const struct walk *walk, const struct variable *variable, struct consumer consumer) {
    return variable->is_constexpr && consumer.is_part && !consumer.is_part_chosen &&
           !holds_host_address(walk->extractor->facts, variable);
}

/* A member that has its value in the class is known in all of the class's functions, wherever they stand. */
static bool precedes_initializer(CXCursor reference, CXCursor declaration) {
    CXCursor first = clang_getCanonicalCursor(declaration), definition = clang_getCursorDefinition(declaration);
    return is_null(clang_Cursor_getVarDeclInitializer(first)) && !is_null(definition) &&
           clang_isBeforeInTranslationUnit(clang_getCursorLocation(reference), clang_getCursorLocation(definition));
}

static void add_variable_use(struct walk *walk, CXCursor reference, CXCursor declaration, struct context context,
                             struct consumer consumer) {
    CXType type = canonical_type_of(declaration);
    /* A constant is most often only read, which either side may do. */
    if (context.is_unresolved && consumer.access == ACCESS_ADDRESS && clang_isConstQualifiedType(type)) {
        consumer.access = ACCESS_READ;
        context.is_folded = true;
    }
    /* Most of a library's variables are the constants of its traits. */
    bool is_scalar = type.kind != CXType_Record && !is_array_type(type);
    if (!walk->is_non_system && is_scalar && consumer.access == ACCESS_READ && clang_isConstQualifiedType(type)) return;
    const struct variable *variable = variable_of(walk->extractor, declaration);
    /* An instantiation of a variable template is among no scope's children. */
    if (variable->specifiers && variable->scope == SCOPE_NAMESPACE && !variable->initializer &&
        is_non_system(variable->place) && !is_null(clang_Cursor_getVarDeclInitializer(declaration)))
        walk_static_initializer(walk->extractor, declaration);
    /* Nor is that of a class template's static member, whose initializer may instantiate more. */
    if (variable->scope == SCOPE_CLASS && !variable->is_const && !variable->initializer && !variable->is_pattern &&
        is_non_system(variable->place) && !is_null(clang_getSpecializedCursorTemplate(declaration)) &&
        !is_null(clang_getCursorDefinition(declaration)))
        walk_static_initializer(walk->extractor, clang_getCursorDefinition(declaration));
    struct use *use = add_use(walk, USE_VARIABLE, name_place(walk, reference, variable->name), context);
    use->target = variable->key;
    use->reference.access = consumer.access;
    use->reference.is_part = consumer.is_part;
    int64_t value;
    if (consumer.access == ACCESS_READ && variable->is_const && is_read_folded(variable, consumer))
        use->is_constant |= variable->is_constant || reads_constant_part(walk, variable, consumer) ||
                            (consumer.read.kind && fold(consumer.read, &value) != NOT_CONSTANT);
    use->is_constant |= context.is_read_by_address && variable->is_const && !variable->specifiers;
    use->reference.precedes_initializer =
        variable->is_constant && !is_instantiation(walk->function) && precedes_initializer(reference, declaration);
    use->is_constant &= !use->reference.precedes_initializer;
    note_origin(walk, reference, use);
    bool is_users_device_variable = variable->specifiers & MEMORY_SPECIFIERS && is_non_system(variable->place);
    walk->walked.takes_address |=
        consumer.access == ACCESS_ADDRESS && (is_users_device_variable || walk->function->kind == FUNCTION_INITIALIZER);
    if (variable->specifiers & SPECIFIER_MANAGED) note_managed_variable(walk, reference, variable->key, context);
}

/* A variable template's instantiation has no kind of its own. Most are the constants of traits, which are only read,
 * and are too many to list. */
static bool is_folded_instance(struct walk *walk, CXCursor declaration, struct consumer consumer) {
    CXType type = canonical_type_of(declaration);
    if (!clang_isConstQualifiedType(type) && !clang_isConstQualifiedType(element_type(type))) return false;
    bool needs_memory = is_array_type(type) || consumer.is_in_member_array ||
                        (consumer.access == ACCESS_ADDRESS && type.kind != CXType_Record);
    return !needs_memory || !walk->is_non_system || is_pattern(walk->function) ||
           !is_non_system_cursor(walk->extractor, declaration);
}

static void walk_variable_reference(struct walk *walk, CXCursor reference, CXCursor declaration, struct context context,
                                    struct consumer consumer) {
    struct extractor *extractor = walk->extractor;
    CXCursor lambda = walk->is_non_system ? lambda_of_type(clang_getCursorType(declaration)) : clang_getNullCursor();
    if (!is_null(lambda)) {
        fact_key key = function_of(extractor, lambda)->key;
        add_use(walk, USE_CLOSURE, name_place(walk, reference, ""), context)->target = key;
    }
    if (!consumer.is_callee) note_constant_pointer(walk, reference, declaration, context);
    bool is_variable = declaration.kind == CXCursor_VarDecl ||
                       (declaration.kind == CXCursor_UnexposedDecl && !is_folded_instance(walk, declaration, consumer));
    if (is_variable && (clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1 ||
                        (walk->is_non_system && specifiers_of(extractor, declaration).written & MEMORY_SPECIFIERS))) {
        add_variable_use(walk, reference, declaration, context, consumer);
        return;
    }
    if (!walk->is_non_system || context.is_unevaluated) return;
    /* A variable template, or a structured binding outside any function, is no local. */
    if (declaration.kind == CXCursor_UnexposedDecl && is_null(enclosing_function(declaration))) return;
    int64_t value;
    if (walk->function->kind == FUNCTION_INITIALIZER)
        walk->function->initialization.reads_local |= fold(reference, &value) == NOT_CONSTANT;
    if (consumer.access != ACCESS_READ && consumer.access != ACCESS_NONE) note_change(walk, declaration);
    if (walk->local_uses)
        array_push(&extractor->scratch, walk->local_uses,
                   (struct local_use){declaration, clang_getCursorLocation(reference),
                                      context.in_if_constexpr || context.in_if_constexpr_condition,
                                      context.may_be_in_type ||
                                          (context.in_constant_expression && !context.in_if_constexpr_condition),
                                      is_write(consumer.access)});
}

static void walk_reference(struct walk *walk, CXCursor reference, struct context context, struct consumer consumer) {
    CXCursor declaration = clang_getCursorReferenced(reference);
    bool is_overload_set = declaration.kind == CXCursor_OverloadedDeclRef;
    if (is_overload_set) {
        if (consumer.is_callee) return;
        if (context.in_braced_list && !context.is_unresolved && !is_pattern(walk->function)) {
            note_listed_templates(walk, reference, declaration, context);
            return;
        }
        note_gap(walk, reference, GAP_EXPRESSION, context);
        if (clang_getNumOverloadedDecls(declaration) != 1 || !walk->is_non_system) return;
        /* clang could not resolve this name yet, or at all, but hover can still tell what it is. */
        declaration = clang_getOverloadedDecl(declaration, 0);
        context.is_unevaluated = true;
        consumer = (struct consumer){0};
    }
    if (is_function(declaration) && !consumer.is_callee) {
        const struct function *function = function_of(walk->extractor, declaration);
        struct use *use = add_use(walk, USE_FUNCTION_ADDRESS, name_place(walk, reference, function->name), context);
        use->target = function->key;
        use->reference.is_unresolved = is_overload_set;
        note_origin(walk, reference, use);
        walk->walked.takes_address = true;
    } else if (may_be_variable(declaration) || declaration.kind == CXCursor_ParmDecl) {
        walk_variable_reference(walk, reference, declaration, context, consumer);
    }
}

/* libclang gives no template arguments of a variable, so those that are written as plain types stand for them. */
static void note_variable_argument(struct walk *walk, CXCursor reference, CXCursor argument) {
    struct extractor *extractor = walk->extractor;
    CXCursor declaration = clang_getCursorReferenced(reference);
    if (declaration.kind != CXCursor_UnexposedDecl || is_pattern(walk->function) ||
        clang_isBeforeInTranslationUnit(clang_getCursorLocation(argument), clang_getCursorLocation(reference)) ||
        !(specifiers_of(extractor, declaration).written & MEMORY_SPECIFIERS))
        return;
    struct place name = token_place(extractor, clang_getCursorLocation(argument), "");
    struct text text = text_of(extractor, name);
    if (!strchr(",>", byte_at(text, skip_blanks(text, name.end)))) return;
    struct variable *variable = own_variable(extractor, variable_of(extractor, declaration));
    if (!variable->unnameable_arguments.count)
        add_unnameables(extractor, clang_getCursorType(argument), &variable->unnameable_arguments);
}

static void walk_name(struct walk *walk, CXCursor reference, struct context context, struct consumer consumer) {
    if (is_substitution(reference)) {
        walk_node(walk, last_child(reference), context, consumer);
        return;
    }
    walk_reference(walk, reference, context, consumer);
    if (!walk->is_non_system) return;
    struct children children = push_children(walk->extractor, reference);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(walk->extractor, children, index);
        if (child.kind == CXCursor_TemplateRef)
            note_template_argument(walk->extractor, clang_getCursorReferenced(reference),
                                   clang_getCursorReferenced(child));
        if (child.kind == CXCursor_TypeRef) note_variable_argument(walk, reference, child);
        walk_in_type(walk, child, context);
    }
    pop_children(walk->extractor, children);
}

static void walk_member(struct walk *walk, CXCursor reference, struct context context, struct consumer consumer) {
    CXCursor member = clang_getCursorReferenced(reference);
    struct consumer of_object = {.is_part = true};
    if (member.kind == CXCursor_FieldDecl && !is_reference_type(canonical_type_of(member))) {
        of_object = consumer;
        of_object.is_part = true;
        of_object.is_kept = false;
        of_object.is_in_member_array |= consumer.is_subscripted;
    } else if (member.kind == CXCursor_VarDecl || clang_CXXMethod_isStatic(member)) {
        of_object.access = ACCESS_NONE;
    }
    if (walk->local_uses && member.kind == CXCursor_FieldDecl && is_write(consumer.access) &&
        (is_null(first_child(reference)) || first_child(reference).kind == CXCursor_CXXThisExpr))
        array_push(&walk->extractor->scratch, walk->local_uses,
                   (struct local_use){member, clang_getNullLocation(), .is_write = true});
    if (member.kind != CXCursor_FieldDecl) walk_reference(walk, reference, context, consumer);
    struct children children = push_children(walk->extractor, reference);
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(walk->extractor, children, index);
        enum CXTypeKind kind = canonical_type_of(child).kind;
        of_object.through_pointer = kind == CXType_Pointer;
        /* The object comes first, unless it is an implicit `this`; template arguments follow. */
        bool is_object = index == 0 && clang_isExpression(child.kind) &&
                         (kind == CXType_Pointer || kind == CXType_Record || is_pattern(walk->function) ||
                          member.kind == CXCursor_FieldDecl || is_null(member));
        if (is_object)
            walk_node(walk, child, context, of_object);
        else
            walk_in_type(walk, child, context);
    }
    pop_children(walk->extractor, children);
}

/* When clang rejects a call, it keeps the function as a name that is neither called nor pointed to. */
static bool is_rejected_call(CXCursor expression, CXCursor first) {
    return first.kind == CXCursor_DeclRefExpr && is_function(clang_getCursorReferenced(first)) &&
           !clang_equalRanges(clang_getCursorExtent(expression), clang_getCursorExtent(first));
}

static void walk_rejected_call(struct walk *walk, CXCursor call, struct context context) {
    note_gap(walk, call, GAP_EXPRESSION, context);
    struct children children = push_children(walk->extractor, call);
    for (size_t index = 0; index < children.count; index++) {
        struct context inner = context;
        inner.is_unevaluated |= index == 0;
        walk_node(walk, child_at(walk->extractor, children, index), inner, (struct consumer){0});
    }
    pop_children(walk->extractor, children);
}

static bool is_unary(CXCursor expression, enum CXUnaryOperatorKind kind) {
    return expression.kind == CXCursor_UnaryOperator && clang_getCursorUnaryOperatorKind(expression) == kind;
}

/* nvcc folds a read through `*` or `->` of a constant's address, though not one through a subscript. */
static bool is_constant_at_address(CXCursor read) {
    CXCursor operand = strip_expression(read);
    int64_t value;
    return (is_unary(operand, CXUnaryOperator_Deref) ||
            (operand.kind == CXCursor_MemberRefExpr &&
             is_unary(strip_expression(first_child(operand)), CXUnaryOperator_AddrOf))) &&
           fold(read, &value) != NOT_CONSTANT;
}

static void walk_implicit(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    struct children children = push_children(walk->extractor, cursor);
    CXCursor inner = child_at(walk->extractor, children, 0);
    pop_children(walk->extractor, children);
    CXType type = canonical_type_of(cursor), inner_type = canonical_type_of(inner);
    if (children.count != 1) note_failed_call_on_half(walk, cursor);
    if (children.count > 1 && type.kind != CXType_Dependent) add_atomic_builtin(walk, cursor, context);
    if (walk->is_non_system && !consumer.is_callee && is_rejected_call(cursor, inner)) {
        walk_rejected_call(walk, cursor, context);
        return;
    }
    if (children.count != 1) {
        walk_children(walk, cursor, context);
        return;
    }
    if (type.kind == CXType_Complex &&
        !clang_equalTypes(clang_getUnqualifiedType(type), clang_getUnqualifiedType(inner_type)))
        add_use(walk, USE_COMPLEX, extent_of(walk->extractor, cursor), context);
    if (is_array_type(inner_type) && type.kind == CXType_Pointer) {
        consumer.is_part |= consumer.through_pointer;
        consumer.is_subscripted = consumer.through_pointer;
        if (!consumer.through_pointer) consumer.access = ACCESS_ADDRESS;
    } else if (type.kind != CXType_Record && !is_array_type(type) && inner_type.kind != CXType_FunctionProto &&
               !clang_isConstQualifiedType(type) && !consumer.is_callee) {
        consumer = (struct consumer){.access = ACCESS_READ, .read = cursor, .is_unfolded = consumer.is_unfolded};
        context.is_read_by_address |= walk->is_non_system && is_constant_at_address(cursor);
    } else if (consumer.is_callee && inner_type.kind == CXType_Pointer) {
        consumer = (struct consumer){.access = ACCESS_READ, .read = cursor, .is_callee = true};
    } else if (inner_type.kind == CXType_FunctionProto) {
        consumer.access = ACCESS_ADDRESS;
    }
    context.is_only_tested |= type.kind == CXType_Bool && inner_type.kind != CXType_Bool;
    consumer.through_pointer = false;
    walk_node(walk, inner, context, consumer);
}

static bool is_lvalue(CXCursor expression) {
    CXCursor named = strip_expression(expression), declaration = clang_getCursorReferenced(named);
    if (named.kind == CXCursor_DeclRefExpr)
        return declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_ParmDecl;
    if (named.kind != CXCursor_MemberRefExpr)
        return named.kind == CXCursor_ArraySubscriptExpr || is_unary(named, CXUnaryOperator_Deref);
    CXCursor object = first_child(named);
    return is_null(object) || canonical_type_of(object).kind == CXType_Pointer || is_lvalue(object);
}

/* nvcc does not fold an element of a static member that is the right operand of an lvalue, as in
 * `x + Table::weights[1]`. It does after a literal or the result of a calculation, and in the initializer of a local.
 */
static struct consumer right_operand(const struct walk *walk, CXCursor left, CXCursor right, struct context context) {
    int64_t value;
    bool is_unfolded = !context.in_local_initializer && !context.borrowed_as && walk->is_non_system &&
                       walk->extractor->dialect->is_imitated &&
                       strip_expression(right).kind == CXCursor_ArraySubscriptExpr && is_lvalue(left) &&
                       !is_array_type(canonical_type_of(strip_expression(left))) &&
                       fold(right, &value) != NOT_CONSTANT && fold(left, &value) == NOT_CONSTANT;
    return (struct consumer){.access = ACCESS_READ, .is_unfolded = is_unfolded};
}

static void walk_subscript(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    struct children children = push_children(walk->extractor, cursor);
    consumer.through_pointer = true;
    int64_t value;
    consumer.is_part_chosen |=
        consumer.access == ACCESS_READ &&
        (!walk->is_non_system || fold(child_at(walk->extractor, children, 1), &value) == NOT_CONSTANT);
    /* In a template no conversion stands between a pointer and its subscript. */
    CXCursor base = child_at(walk->extractor, children, 0);
    if (base.kind == CXCursor_DeclRefExpr && canonical_type_of(base).kind == CXType_Pointer)
        consumer = (struct consumer){.access = ACCESS_READ};
    for (size_t index = 0; index < children.count; index++) {
        CXCursor child = child_at(walk->extractor, children, index);
        walk_node(walk, child, context, index == 0 ? consumer : right_operand(walk, base, child, context));
    }
    pop_children(walk->extractor, children);
}

static void note_complex(struct walk *walk, CXCursor cursor, struct context context) {
    if (canonical_type_of(cursor).kind == CXType_Complex)
        add_use(walk, USE_COMPLEX, extent_of(walk->extractor, cursor), context);
}

static void note_long_double_literal(struct walk *walk, CXCursor operation, CXCursor operand, struct context context) {
    int64_t value;
    if (walk->is_non_system && operand.kind == CXCursor_FloatingLiteral &&
        canonical_type_of(operand).kind == CXType_LongDouble && fold(operation, &value) == NOT_CONSTANT)
        add_use(walk, USE_LONG_DOUBLE, extent_of(walk->extractor, operand), context)->long_double = LONG_DOUBLE_LITERAL;
}

static void note_size_of_long_double(struct walk *walk, CXCursor cursor, struct context context) {
    struct place extent = walk->is_non_system ? extent_of(walk->extractor, cursor) : (struct place){0};
    if (is_non_system(extent) &&
        text_contains(text_slice(text_of(walk->extractor, extent), extent.begin, extent.end), "(long double)"))
        add_use(walk, USE_LONG_DOUBLE, extent, context);
}

static void walk_unary(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    switch (clang_getCursorUnaryOperatorKind(cursor)) {
    case CXUnaryOperator_AddrOf: consumer = (struct consumer){.access = ACCESS_ADDRESS}; break;
    case CXUnaryOperator_Deref: consumer.through_pointer = true; break;
    case CXUnaryOperator_Extension:
    case CXUnaryOperator_Real:
    case CXUnaryOperator_Imag: break;
    case CXUnaryOperator_PostInc:
    case CXUnaryOperator_PostDec:
    case CXUnaryOperator_PreInc:
    case CXUnaryOperator_PreDec: consumer = (struct consumer){.access = ACCESS_UPDATE}; break;
    default:
        note_complex(walk, cursor, context);
        consumer = (struct consumer){.access = ACCESS_READ};
        break;
    }
    walk_node(walk, last_child(cursor), context, consumer);
}

/* Returns the context of an operand that is evaluated only if the condition before it has that outcome. */
static struct context operand_under(struct walk *walk, struct context context, CXCursor condition, bool outcome) {
    struct decision decision = decide_operand(condition);
    if (!decision.is_decided) return under_condition(walk, context, condition, outcome);
    context.is_dead |= decision.outcome != outcome;
    context.is_short_circuited |= decision.outcome != outcome && decision.is_constant_expression;
    return context;
}

static void walk_binary(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    struct children children = push_children(walk->extractor, cursor);
    CXCursor left = child_at(walk->extractor, children, 0), right = child_at(walk->extractor, children, 1);
    pop_children(walk->extractor, children);
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
    struct consumer of_left = {.access = ACCESS_READ}, of_right = of_left;
    context.is_only_tested |= kind == CXBinaryOperator_EQ || kind == CXBinaryOperator_NE;
    struct context right_context = context;
    if (kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign) {
        of_left.access = kind == CXBinaryOperator_Assign ? ACCESS_WRITE : ACCESS_UPDATE;
    } else if (kind == CXBinaryOperator_Comma) {
        of_left.access = ACCESS_NONE;
        of_right = consumer;
    } else if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr) {
        right_context = operand_under(walk, context, left, kind == CXBinaryOperator_LAnd);
    } else if (canonical_type_of(cursor).kind != CXType_Pointer) {
        of_right = right_operand(walk, left, right, context);
    } else {
        of_left = consumer.through_pointer ? consumer : (struct consumer){.access = ACCESS_ADDRESS};
    }
    if (kind != CXBinaryOperator_Assign && kind != CXBinaryOperator_Comma) {
        note_complex(walk, cursor, context);
        note_long_double_literal(walk, cursor, left.kind == CXCursor_FloatingLiteral ? left : right, context);
    }
    walk_node(walk, left, context, of_left);
    walk_node(walk, right, right_context, of_right);
}

static void walk_conditional(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    struct children children = push_children(walk->extractor, cursor);
    CXCursor condition = child_at(walk->extractor, children, 0);
    walk_node(walk, condition, context, (struct consumer){.access = ACCESS_READ});
    consumer.is_part_chosen |= consumer.is_part;
    for (size_t index = 1; index < children.count; index++) {
        CXCursor operand = child_at(walk->extractor, children, index);
        /* The read of a conditional's result is a read of whichever operand it chooses. */
        if (consumer.read.kind && !consumer.is_part) consumer.read = operand;
        walk_node(walk, operand, operand_under(walk, context, condition, index == 1), consumer);
    }
    pop_children(walk->extractor, children);
}

static void walk_cast(struct walk *walk, CXCursor cast, struct context context, struct consumer consumer) {
    struct children children = push_children(walk->extractor, cast);
    CXCursor operand = child_at(walk->extractor, children, children.count - 1);
    enum CXTypeKind kind = canonical_type_of(cast).kind;
    if (kind == CXType_Void) consumer = (struct consumer){.access = ACCESS_NONE};
    if (walk->is_non_system && kind == CXType_LongDouble)
        add_use(walk, USE_LONG_DOUBLE, extent_of(walk->extractor, cast), context);
    if (walk->is_non_system) note_half_cast(walk, cast, operand, context);
    for (size_t index = 0; index + 1 < children.count; index++)
        walk_in_type(walk, child_at(walk->extractor, children, index), context);
    pop_children(walk->extractor, children);
    walk_node(walk, operand, context, consumer);
}

/* A template's arguments are evaluated, even as the operand of `sizeof`. */
static void walk_template_id(struct walk *walk, CXCursor parent, struct context context) {
    struct children children = push_children(walk->extractor, parent);
    for (size_t index = 0; index < children.count; index++)
        walk_in_type(walk, child_at(walk->extractor, children, index), context);
    pop_children(walk->extractor, children);
}

/* A cast to a base needs no run-time type information. */
static bool is_upcast(struct extractor *extractor, CXType from, CXType to) {
    if (from.kind == CXType_Pointer) return is_upcast(extractor, clang_getPointeeType(from), clang_getPointeeType(to));
    const struct record *record = record_of(extractor, from);
    if (!record || is_same_class(from, to)) return true;
    array_each (base, &record->bases)
        if (is_upcast(extractor, canonical_type_of(*base), to)) return true;
    return false;
}

void walk_expression(struct walk *walk, CXCursor cursor, struct context context, struct consumer consumer) {
    if (is_unresolved(walk, cursor)) {
        context.is_unresolved = true;
        if (cursor.kind != CXCursor_CallExpr) note_unresolved(walk, cursor, context);
    }
    switch (cursor.kind) {
    case CXCursor_CallExpr: walk_call(walk, cursor, context, consumer); return;
    case CXCursor_DeclRefExpr: walk_name(walk, cursor, context, consumer); return;
    case CXCursor_MemberRefExpr: walk_member(walk, cursor, context, consumer); return;
    case CXCursor_UnexposedExpr: walk_implicit(walk, cursor, context, consumer); return;
    case CXCursor_ParenExpr: walk_node(walk, last_child(cursor), context, consumer); return;
    case CXCursor_ArraySubscriptExpr: walk_subscript(walk, cursor, context, consumer); return;
    case CXCursor_UnaryOperator: walk_unary(walk, cursor, context, consumer); return;
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: walk_binary(walk, cursor, context, consumer); return;
    case CXCursor_ConditionalOperator: walk_conditional(walk, cursor, context, consumer); return;
    case CXCursor_InitListExpr: walk_braced_list(walk, cursor, context, consumer); return;
    case CXCursor_LambdaExpr: walk_lambda(walk, cursor, context); return;
    case CXCursor_CXXNewExpr:
    case CXCursor_CXXDeleteExpr: add_allocation(walk, cursor, context); return;
    case CXCursor_CXXDynamicCastExpr:
        add_keyword_use(walk, cursor, KEYWORD_DYNAMIC_CAST, context);
        array_last(&walk->function->uses)->is_constant =
            is_upcast(walk->extractor, canonical_type_of(last_child(cursor)), canonical_type_of(cursor));
        break;
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr: walk_cast(walk, cursor, context, consumer); return;
    case CXCursor_CXXThrowExpr:
        add_keyword_use(walk, cursor, KEYWORD_THROW, context);
        /* Building the exception is part of the same fault. */
        context.is_unevaluated = true;
        break;
    case CXCursor_CXXTypeidExpr:
        add_keyword_use(walk, cursor, KEYWORD_TYPEID, context);
        context.is_unevaluated = true;
        break;
    case CXCursor_UnaryExpr: /* sizeof, alignof, noexcept */
        note_size_of_long_double(walk, cursor, context);
        if (first_child(cursor).kind == CXCursor_TemplateRef) {
            walk_template_id(walk, cursor, context);
            return;
        }
        context.is_unevaluated = true;
        break;
    case CXCursor_RequiresExpr:
    case CXCursor_ConceptSpecializationExpr: context.is_unevaluated = context.in_requirement = true; break;
    default: break;
    }
    if (walk->is_non_system || !(context.is_unevaluated || context.is_discarded)) walk_children(walk, cursor, context);
}
