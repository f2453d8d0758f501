/* Calls and their arguments. */
#include "analysis/frontend/extract/body/lowering.h"

#include "support/hash.h"

struct call_shape call_shape_of(struct lowering *lowering, CXCursor expression) {
    struct children children = push_children(lowering->extractor, expression);
    struct call_shape call = shape_of_call(lowering->extractor, expression, children);
    pop_children(lowering->extractor, children);
    return call;
}

static bool holds_pointers(struct extractor *extractor, CXType type) {
    return has_slots(layout_of(extractor, without_reference(type)));
}

bool is_pointerless_constexpr(struct extractor *extractor, CXCursor declaration, const struct function *function) {
    if (!is_instantiation(function) || !is_constexpr(function) || function->kind == FUNCTION_LAMBDA) return false;
    CXType type = canonical_type_of(declaration);
    for (int index = 0; index < clang_getNumArgTypes(type); index++)
        if (holds_pointers(extractor, clang_getArgType(type, (unsigned)index))) return false;
    return !holds_pointers(extractor, clang_getResultType(type)) &&
           (function->kind == FUNCTION_FREE ||
            !holds_pointers(extractor, canonical_type_of(clang_getCursorSemanticParent(declaration))));
}

static void note_call_operator(struct lowering *lowering, struct operation *argument, CXType type) {
    const struct record *record = record_of(lowering->extractor, type);
    array_each (method, &record->methods) {
        if (!is_named(*method, "operator()")) continue;
        argument->key = argument->is_callable ? 0 : function_key(lowering->extractor, *method);
        argument->is_callable = true;
    }
    /* A lambda is followed where it is written. */
    if (is_null(lambda_of_type(type))) return;
    argument->is_callable = true;
    argument->key = 0;
}

struct operation describe_argument(struct lowering *lowering, enum argument_mode mode, value_id address,
                                   CXType pointee) {
    const struct layout *layout = layout_of(lowering->extractor, pointee);
    struct operation argument = {OP_ARGUMENT, .mode = mode, .a = address,
                                 .is_const = clang_isConstQualifiedType(pointee) != 0};
    argument.slots = range_of_slots(lowering, layout, true);
    bool is_bytes = pointee.kind == CXType_Void || pointee.kind == CXType_Char_S || pointee.kind == CXType_UChar;
    argument.is_untyped =
        is_bytes || layout->is_untracked || layout->virtual_tables.count || clang_Type_getSizeOf(pointee) < 0;
    argument.is_object =
        mode == BY_REFERENCE &&
        (pointee.kind == CXType_Record ? is_non_system_cursor(lowering->extractor, clang_getTypeDeclaration(pointee))
                                       : !may_be_pointer(pointee));
    argument.is_buffer =
        mode == BY_POINTER && !is_bytes && pointee.kind >= CXType_Bool && pointee.kind <= CXType_LongDouble;
    argument.is_array = is_array_type(pointee);
    argument.key = layout->class;
    if (mode == BY_POINTER && !argument.key)
        argument.key = hash_number(pointee.kind, (uint64_t)clang_Type_getSizeOf(pointee));
    return argument;
}

/* Whether the callee is known to put no other pointer into the objects that it takes as bytes. */
static bool keeps_members(struct lowering *lowering, const struct call_shape *call) {
    const struct function *function = function_called(lowering, call);
    if (!has_memory_role(function)) return false;
    return library_memory_use(function->name).role != ROLE_COPIES ||
           is_same_class(pointee_of(innermost(clang_Cursor_getArgument(call->cursor, 0))),
                         pointee_of(innermost(clang_Cursor_getArgument(call->cursor, 1))));
}

static struct operation lower_pointer_argument(struct lowering *lowering, CXCursor expression, CXType type) {
    CXType written = canonical_type_of(innermost(expression));
    CXType pointee = is_array_type(written) ? element_type(written)
                                            : clang_getPointeeType(written.kind == CXType_Pointer ? written : type);
    struct operation argument = describe_argument(lowering, BY_POINTER, lower_value(lowering, expression), pointee);
    argument.is_const = clang_isConstQualifiedType(clang_getPointeeType(type)) != 0;
    argument.is_void = clang_getPointeeType(type).kind == CXType_Void && !argument.is_const;
    return argument;
}

/* A plain copy need not be made, since nothing that the callee does to it comes back. */
static value_id lower_object_argument(struct lowering *lowering, CXCursor expression, CXType type) {
    CXCursor copy = innermost(expression), constructor = clang_getCursorReferenced(copy);
    if (copy.kind != CXCursor_CallExpr || !copies_object(constructor) || !clang_CXXMethod_isDefaulted(constructor) ||
        layout_of(lowering->extractor, type)->virtual_tables.count || !clang_isPODType(type))
        return lower_address(lowering, expression);
    value_id source = lower_address(lowering, clang_Cursor_getArgument(copy, 0));
    if (clang_Type_getSizeOf(type) > 1) emit_touch(lowering, source, TOUCH_READ, expression);
    return source;
}

static struct operation lower_argument(struct lowering *lowering, CXCursor expression, CXType type,
                                       bool wants_constant) {
    if (type.kind == CXType_Invalid) type = canonical_type_of(expression);
    if (type.kind == CXType_Pointer) return lower_pointer_argument(lowering, expression, type);
    CXType object_type = without_reference(type);
    bool is_empty = object_type.kind == CXType_Record && clang_Type_getSizeOf(object_type) == 1;
    value_id value = 0;
    int64_t constant = 0;
    if (is_reference_type(type)) {
        value = lower_address(lowering, expression);
        if (!is_empty) return describe_argument(lowering, BY_REFERENCE, value, object_type);
    } else if (type.kind == CXType_Record) {
        value = lower_object_argument(lowering, expression, type);
        if (has_slots(layout_of(lowering->extractor, type))) return describe_argument(lowering, BY_COPY, value, type);
    } else if (wants_constant && type.kind == CXType_Enum && fold(expression, &constant) == CONSTANT_INTEGER) {
        value = emit_constant(lowering, type, constant);
    } else {
        value = lower_value(lowering, expression);
    }
    return (struct operation){OP_ARGUMENT, .a = is_empty ? 0 : value};
}

static enum CXChildVisitResult find_final(CXCursor child, CXCursor parent, CXClientData is_found) {
    (void)parent;
    *(bool *)is_found |= child.kind == CXCursor_CXXFinalAttr;
    return clang_isAttribute(child.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

static bool is_chosen_at_run_time(const struct call_shape *call) {
    if (!is_dispatched(call)) return false;
    bool is_final = false;
    clang_visitChildren(call->callee, find_final, &is_final);
    clang_visitChildren(clang_getCursorSemanticParent(call->callee), find_final, &is_final);
    return !is_final;
}

CXCursor object_of_call(const struct call_shape *call) {
    if (call->first_parameter) return clang_Cursor_getArgument(call->cursor, 0);
    return call->name.kind == CXCursor_MemberRefExpr ? object_of(call->name) : clang_getNullCursor();
}

const struct function *function_called(struct lowering *lowering, const struct call_shape *call) {
    struct extractor *extractor = lowering->extractor;
    const void *node = node_of(call->callee);
    return is_function(call->callee) ? map_get(&extractor->functions, (const void *)&node, sizeof node) : NULL;
}

static struct pending_operation describe_object(struct lowering *lowering, const struct call_shape *call,
                                                value_id object) {
    if (!object) return (struct pending_operation){{.opcode = OP_ARGUMENT}, clang_getNullCursor()};
    CXType class = canonical_type_of(clang_getCursorSemanticParent(call->callee));
    struct operation this = describe_argument(lowering, BY_POINTER, object, class);
    this.is_const = clang_CXXMethod_isConst(call->callee) != 0;
    this.is_callable = is_named(call->callee, "operator()");
    this.key = 0;
    return (struct pending_operation){this, is_null(call->name) ? call->cursor : object_of_call(call)};
}

struct pending_operation describe_result(struct lowering *lowering, const struct call_shape *call, value_id result) {
    CXType type = canonical_type_of(call->cursor);
    struct operation argument = {OP_ARGUMENT, .a = result};
    if (result && has_slots(layout_of(lowering->extractor, type)))
        argument = describe_argument(lowering, BY_POINTER, result, type);
    argument.is_const = false;
    return (struct pending_operation){argument, clang_getNullCursor()};
}

static struct operation null_argument(struct lowering *lowering) {
    return (struct operation){OP_ARGUMENT, .mode = BY_POINTER, .a = emit(lowering, OP_NULL, 0)};
}

static bool is_address(const struct operation *argument) { return argument->a && argument->mode != BY_VALUE; }

static void lower_arguments(struct lowering *lowering, const struct call_shape *call, uint32_t lowered,
                            argument_list *arguments) {
    const struct function *function = function_called(lowering, call);
    CXType type = is_function(call->callee) ? canonical_type_of(call->callee) : pointee_of(call->name);
    for (int index = call->first_parameter; index < call->argument_count; index++, lowered >>= 1) {
        CXCursor expression = clang_Cursor_getArgument(call->cursor, (unsigned)index);
        CXType parameter = clang_getArgType(type, (unsigned)(index - call->first_parameter)),
               class = without_reference(parameter);
        struct operation argument = {.opcode = OP_ARGUMENT};
        /* Without its conversion to `void *`, the object does not count as overwritten. */
        bool skips_conversion = clang_getPointeeType(parameter).kind == CXType_Void &&
                                may_be_pointer(canonical_type_of(innermost(expression))) &&
                                keeps_members(lowering, call);
        if (defaults_to_null(call->callee, index - call->first_parameter, expression))
            argument = null_argument(lowering);
        else if (!(lowered & 1))
            argument = lower_argument(lowering, skips_conversion ? innermost(expression) : expression, parameter,
                                      has_memory_role(function));
        if (is_address(&argument) && function && is_instantiation(function) && class.kind == CXType_Record &&
            has_slots(layout_of(lowering->extractor, class)))
            note_call_operator(lowering, &argument, class);
        array_push(&lowering->arena, arguments,
                   (struct pending_operation){argument, is_address(&argument) ? expression : clang_getNullCursor()});
    }
}

static bool affects_pointers(struct lowering *lowering, const struct call_shape *call, const argument_list *arguments) {
    const struct function *function = function_called(lowering, call);
    if (!function || has_memory_role(function)) return true;
    /* Even with no pointer among its inputs, the user's function may use those in global variables. */
    if ((is_non_system(function->place) || function->is_followed_library) && !is_constexpr(function) &&
        !function->is_builtin)
        return true;
    bool has_address = may_be_pointer(canonical_type_of(call->cursor));
    array_each (argument, arguments) {
        if (!is_address(&argument->operation)) continue;
        if (!is_in_own_memory(lowering, argument->operation.a)) return true;
        has_address = true;
    }
    return has_address && !is_pointerless_constexpr(lowering->extractor, call->callee, function);
}

static bool may_write_argument(const argument_list *arguments) {
    array_each (argument, arguments)
        if (is_address(&argument->operation) && !argument->operation.is_const) return true;
    return arguments->items[INPUT_RESULT].operation.a != 0;
}

value_id emit_with_arguments(struct lowering *lowering, struct operation call, const argument_list *arguments,
                             CXCursor cursor) {
    array_each (argument, arguments)
        emit_at(lowering, argument->operation, call.affects_pointers ? argument->cursor : clang_getNullCursor());
    call.argument_count = (uint32_t)arguments->count;
    return emit_at(lowering, call, cursor);
}

/* Returns 0 unless the call is a launch. */
static value_id lower_configuration(struct lowering *lowering, const struct call_shape *call) {
    if (is_null(call->configuration)) return 0;
    argument_list arguments = {0};
    for (int index = 0; index < clang_Cursor_getNumArguments(call->configuration); index++) {
        CXCursor expression = clang_Cursor_getArgument(call->configuration, (unsigned)index);
        struct operation argument = defaults_to_null(clang_getCursorReferenced(call->configuration), index, expression)
                                        ? null_argument(lowering)
                                        : lower_argument(lowering, expression, canonical_type_of(expression), false);
        array_push(&lowering->arena, &arguments, (struct pending_operation){argument, clang_getNullCursor()});
    }
    return emit_with_arguments(lowering, (struct operation){.opcode = OP_CONFIGURE}, &arguments, call->configuration);
}

/* What has been lowered of a call before its arguments are. */
struct call_inputs {
    value_id object, result;
    value_id pointer; /* through which it calls */
    uint32_t lowered; /* a bit for each written argument */
};

static value_id emit_call(struct lowering *lowering, const struct call_shape *call, struct call_inputs inputs) {
    const struct function *function = function_called(lowering, call);
    CXType type =
        gives_reference(call->cursor) ? clang_getCursorResultType(call->callee) : clang_getCursorType(call->cursor);
    /* A library's template may make the object that it gives, as `construct_at` and `bit_cast` do. */
    if (function && is_instantiation(function) && !is_non_system(function->place) && !has_memory_role(function))
        note_forwarded_construction(lowering, pointee_of(call->cursor), (size_t)call->argument_count);
    value_id configuration = lower_configuration(lowering, call);
    argument_list arguments = {0};
    array_push(&lowering->arena, &arguments, describe_object(lowering, call, inputs.object));
    array_push(&lowering->arena, &arguments, describe_result(lowering, call, inputs.result));
    lower_arguments(lowering, call, inputs.lowered, &arguments);
    struct operation operation = typed(configuration ? OP_LAUNCH : OP_CALL, clang_getCanonicalType(type));
    operation.a = inputs.pointer;
    operation.b = configuration;
    operation.key = function && !is_chosen_at_run_time(call) ? function->key : 0;
    operation.use = claim_use(lowering, call->cursor);
    operation.affects_pointers = affects_pointers(lowering, call, &arguments);
    operation.is_pure = !operation.affects_pointers && is_constexpr(function) && !may_write_argument(&arguments);
    value_id value = emit_with_arguments(lowering, operation, &arguments, call->cursor);
    if (function && function->is_noreturn) emit(lowering, OP_STOP, 0);
    const struct use *use = operation.use ? &lowering->function->uses.items[operation.use - 1] : NULL;
    if (operation.type == SCALAR_POINTER) return operation.affects_pointers ? value : 0;
    if (use && use->call.has_value) return emit_constant(lowering, clang_getCanonicalType(type), use->call.value);
    return operation.type ? value : 0;
}

void emit_implicit_call(struct lowering *lowering, uint32_t use, value_id object, CXType type, CXCursor cursor) {
    fact_key key = use ? lowering->function->uses.items[use - 1].target : 0;
    const struct function *function = facts_function(lowering->extractor->facts, key);
    struct operation call = {OP_CALL, .affects_pointers = true, .use = use, .key = key};
    /* Only a destructor that the user wrote for a class with pointers is worth following. */
    if (function && function->kind == FUNCTION_DESTRUCTOR)
        call.affects_pointers = !is_defaulted(function) && is_non_system(function->place) &&
                                layout_of(lowering->extractor, type)->pointers.count;
    struct pending_operation inputs[INPUT_FIRST_PARAMETER] = {
        {describe_argument(lowering, BY_POINTER, object, clang_getUnqualifiedType(type)), cursor},
        {{.opcode = OP_ARGUMENT}, clang_getNullCursor()}};
    lowering->is_use_claimed[use] = true;
    emit_with_arguments(lowering, call, &(argument_list){inputs, COUNT_OF(inputs), 0}, cursor);
}

void emit_unclaimed_calls(struct lowering *lowering, size_t first_use, size_t end_use) {
    for (uint32_t number = (uint32_t)first_use + 1; number <= end_use; number++) {
        const struct use *use = &lowering->function->uses.items[number - 1];
        if (use->kind != USE_CALL || !is_live(use) || lowering->is_use_claimed[number]) continue;
        bool is_pure = is_constexpr(facts_function(lowering->extractor->facts, use->target));
        emit_unplaced(lowering, (struct operation){OP_CALL, .is_pure = is_pure, .use = number, .key = use->target});
    }
}

value_id lower_plain_call(struct lowering *lowering, const struct call_shape *call, value_id object, value_id result) {
    return emit_call(lowering, call, (struct call_inputs){object, .result = result});
}

value_id lower_rest_of_call(struct lowering *lowering, const struct call_shape *call, uint32_t lowered,
                            value_id result) {
    return emit_call(lowering, call, (struct call_inputs){.result = result, .lowered = lowered});
}

static value_id lower_construction(struct lowering *lowering, const struct call_shape *call, value_id object) {
    CXType type = canonical_type_of(call->cursor);
    bool is_defaulted = clang_CXXMethod_isDefaulted(call->callee);
    if (is_defaulted && copies_object(call->callee)) {
        CXCursor source = clang_Cursor_getArgument(call->cursor, 0);
        copy_object(lowering, object, lower_address(lowering, source), type, source);
    } else if (!is_defaulted || (!clang_isPODType(type) && has_slots(layout_of(lowering->extractor, type)))) {
        lower_plain_call(lowering, call, object, 0);
    }
    return 0;
}

static value_id lower_method_call(struct lowering *lowering, const struct call_shape *call, value_id result) {
    CXCursor written = object_of_call(call);
    bool assigns = clang_CXXMethod_isCopyAssignmentOperator(call->callee) ||
                   clang_CXXMethod_isMoveAssignmentOperator(call->callee);
    if (assigns && clang_CXXMethod_isDefaulted(call->callee)) {
        CXCursor source = clang_Cursor_getArgument(call->cursor, (unsigned)call->first_parameter);
        value_id from = lower_address(lowering, source), object = address_of_object(lowering, written);
        if (clang_Type_getSizeOf(canonical_type_of(source)) > 1)
            emit_touch(lowering, object, TOUCH_WRITE, is_null(written) ? call->cursor : written);
        copy_object(lowering, object, from, canonical_type_of(source), source);
        return object;
    }
    value_id object = address_of_object(lowering, written);
    if (is_chosen_at_run_time(call)) {
        value_id table = emit_access(lowering, (struct operation){OP_LOAD, .type = SCALAR_POINTER},
                                     emit_member(lowering, object, VIRTUAL_TABLE_KEY), call->cursor);
        emit_touch(lowering, table, TOUCH_CALL, call->cursor);
    }
    return lower_plain_call(lowering, call, object, result);
}

static value_id lower_direct_call(struct lowering *lowering, const struct call_shape *call, value_id result) {
    value_id given = 0;
    if (lower_tensor_call(lowering, call, result, &given) || lower_library_call(lowering, call, result, &given))
        return given;
    if (call->callee.kind == CXCursor_Constructor) return lower_construction(lowering, call, result);
    if (call->callee.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(call->callee))
        return lower_method_call(lowering, call, result);
    return lower_plain_call(lowering, call, 0, result);
}

value_id lower_call(struct lowering *lowering, CXCursor expression, value_id result) {
    struct call_shape call = call_shape_of(lowering, expression);
    if (call.argument_count < 0) return emit_zero(lowering, canonical_type_of(expression)); /* a scalar's `T()` */
    if (!is_function(call.callee)) {
        /* The call is through a pointer, or else it is a copy that is elided. */
        value_id pointer = may_be_pointer(canonical_type_of(call.name)) ? lower_value(lowering, call.name) : 0;
        emit_touch(lowering, pointer, TOUCH_CALL, expression);
        return emit_call(lowering, &call, (struct call_inputs){.result = result, .pointer = pointer});
    }
    return with_declared_result(lowering, &call, lower_direct_call(lowering, &call, result), result);
}
