/* Calls and their arguments. */
#include "analysis/frontend/extract/flow/lowering.h"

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

bool is_beside_pointers(struct extractor *extractor, CXCursor declaration, const struct function *function) {
    if (!is_instantiation(function) || !is_constexpr(function) || function->kind == FUNCTION_LAMBDA) return false;
    CXType type = canonical_type_of(declaration);
    for (int index = 0; index < clang_getNumArgTypes(type); index++)
        if (holds_pointers(extractor, clang_getArgType(type, (unsigned)index))) return false;
    return !holds_pointers(extractor, clang_getResultType(type)) &&
           (function->kind == FUNCTION_FREE ||
            !holds_pointers(extractor, canonical_type_of(clang_getCursorSemanticParent(declaration))));
}

static void note_call_operator(struct lowering *lowering, struct flow_step *argument, CXType type) {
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

static struct flow_step describe_argument(struct lowering *lowering, enum passing passing, step_number from,
                                          CXType pointee) {
    const struct layout *layout = layout_of(lowering->extractor, pointee);
    struct flow_step argument = {STEP_ARGUMENT, .passing = passing, .from = from,
                                 .is_const = clang_isConstQualifiedType(pointee) != 0};
    argument.slots = range_of_slots(lowering, layout, true);
    argument.is_untyped = layout->is_untracked || layout->virtual_tables.count || pointee.kind == CXType_Void ||
                          pointee.kind == CXType_Char_S || pointee.kind == CXType_UChar ||
                          clang_Type_getSizeOf(pointee) < 0;
    if (passing == PASS_POINTER) argument.key = hash_number(pointee.kind, (uint64_t)clang_Type_getSizeOf(pointee));

    return argument;
}

static struct flow_step lower_pointer_argument(struct lowering *lowering, CXCursor expression, CXType type) {
    CXType written = canonical_type_of(innermost(expression));
    CXType pointee = is_array_type(written) ? element_type(written)
                                            : clang_getPointeeType(written.kind == CXType_Pointer ? written : type);
    struct flow_step argument = describe_argument(lowering, PASS_POINTER, lower_value(lowering, expression), pointee);
    argument.is_const = clang_isConstQualifiedType(clang_getPointeeType(type)) != 0;
    argument.is_void = clang_getPointeeType(type).kind == CXType_Void && !argument.is_const;
    return argument;
}

/* A plain copy need not be made, since nothing that the callee does to it comes back. */
static step_number lower_object_argument(struct lowering *lowering, CXCursor expression, CXType type) {
    CXCursor copy = innermost(expression), constructor = clang_getCursorReferenced(copy);
    if (copy.kind != CXCursor_CallExpr || !copies_object(constructor) || !clang_CXXMethod_isDefaulted(constructor) ||
        layout_of(lowering->extractor, type)->virtual_tables.count || !clang_isPODType(type))
        return lower_address(lowering, expression);
    step_number source = lower_address(lowering, clang_Cursor_getArgument(copy, 0));
    if (clang_Type_getSizeOf(type) > 1) emit_touch(lowering, source, TOUCH_READ, expression);
    return source;
}

static struct flow_step lower_argument(struct lowering *lowering, CXCursor expression, CXType type,
                                       bool wants_constant) {
    struct flow_step plain = {.kind = STEP_ARGUMENT};
    if (type.kind == CXType_Invalid) type = canonical_type_of(expression);
    if (type.kind == CXType_Pointer) return lower_pointer_argument(lowering, expression, type);
    if (is_reference_type(type)) {
        CXType pointee = clang_getPointeeType(type);
        step_number address = lower_address(lowering, expression);
        bool is_empty = pointee.kind == CXType_Record && clang_Type_getSizeOf(pointee) == 1;
        return is_empty ? plain : describe_argument(lowering, PASS_REFERENCE, address, pointee);
    }
    if (type.kind == CXType_Record) {
        step_number object = lower_object_argument(lowering, expression, type);
        return has_slots(layout_of(lowering->extractor, type)) ? describe_argument(lowering, PASS_OBJECT, object, type)
                                                               : plain;
    }
    lower_value(lowering, expression);
    int64_t value = 0;
    if (wants_constant && type.kind == CXType_Enum && fold(expression, &value) == CONSTANT_INTEGER)
        return (struct flow_step){STEP_ARGUMENT, .passing = PASS_CONSTANT, .key = (uint64_t)value};
    return plain;
}

static enum CXChildVisitResult find_final(CXCursor child, CXCursor parent, CXClientData is_found) {
    (void)parent;
    *(bool *)is_found |= child.kind == CXCursor_CXXFinalAttr;
    return clang_isAttribute(child.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

static bool is_chosen_at_run_time(const struct call_shape *call) {
    if (!clang_isExpression(call->cursor.kind) || !is_dispatched(call)) return false;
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

typedef ARRAY(struct placed_step) argument_list;

static struct placed_step describe_object(struct lowering *lowering, const struct call_shape *call,
                                          step_number object) {
    if (!object) return (struct placed_step){{.kind = STEP_ARGUMENT}, clang_getNullCursor()};
    CXType class = canonical_type_of(clang_getCursorSemanticParent(call->callee));
    struct flow_step this = describe_argument(lowering, PASS_POINTER, object, class);
    this.is_const = clang_CXXMethod_isConst(call->callee) != 0;
    this.is_callable = is_named(call->callee, "operator()");
    this.key = 0;
    return (struct placed_step){this, is_null(call->name) ? call->cursor : object_of_call(call)};
}

static struct placed_step describe_result(struct lowering *lowering, const struct call_shape *call,
                                          step_number result) {
    CXType type = canonical_type_of(call->cursor);
    struct flow_step step = {.kind = STEP_ARGUMENT};
    if (result && has_slots(layout_of(lowering->extractor, type)))
        step = describe_argument(lowering, PASS_POINTER, result, type);
    step.is_const = false;
    return (struct placed_step){step, clang_getNullCursor()};
}

static void lower_arguments(struct lowering *lowering, const struct call_shape *call, uint32_t lowered,
                            argument_list *arguments) {
    const struct function *function = function_called(lowering, call);
    CXType type = is_function(call->callee) ? canonical_type_of(call->callee) : pointee_of(call->name);
    for (int index = call->first_parameter; index < call->argument_count; index++, lowered >>= 1) {
        CXCursor expression = clang_Cursor_getArgument(call->cursor, (unsigned)index);
        CXType parameter = clang_getArgType(type, (unsigned)(index - call->first_parameter)),
               class = without_reference(parameter);
        struct flow_step argument = {.kind = STEP_ARGUMENT};
        if (!(lowered & 1)) argument = lower_argument(lowering, expression, parameter, has_memory_role(function));
        if (argument.from && function && is_instantiation(function) && class.kind == CXType_Record &&
            has_slots(layout_of(lowering->extractor, class)))
            note_call_operator(lowering, &argument, class);
        array_push(&lowering->arena, arguments,
                   (struct placed_step){argument, argument.from ? expression : clang_getNullCursor()});
    }
}

static bool matters(struct lowering *lowering, const struct call_shape *call, const argument_list *arguments) {
    const struct function *function = function_called(lowering, call);
    if (!function || has_memory_role(function)) return true;
    /* Even with no pointer among its inputs, it may use those in global variables. */
    if (is_non_system(function->place) && !is_constexpr(function) && !function->is_builtin) return true;
    bool has_address = may_be_pointer(canonical_type_of(call->cursor));
    array_each (argument, arguments) {
        if (argument->step.from && !is_in_variable(lowering, argument->step.from)) return true;
        has_address |= argument->step.from != 0;
    }
    return has_address && !is_beside_pointers(lowering->extractor, call->callee, function);
}

static step_number emit_call(struct lowering *lowering, const struct call_shape *call, step_number object,
                             step_number result, uint32_t lowered) {
    const struct function *function = function_called(lowering, call);
    argument_list arguments = {0};
    array_push(&lowering->arena, &arguments, describe_object(lowering, call, object));
    array_push(&lowering->arena, &arguments, describe_result(lowering, call, result));
    lower_arguments(lowering, call, lowered, &arguments);
    step_number given = 0;
    if (matters(lowering, call, &arguments)) {
        array_each (argument, &arguments) emit(lowering, argument->step, argument->cursor);
        fact_key key = function && !is_chosen_at_run_time(call) ? function->key : 0;
        given = emit(lowering, (struct flow_step){STEP_CALL, .key = key, .argument_count = (uint32_t)arguments.count},
                     call->cursor);
    }
    if (function && function->is_noreturn) emit_plain(lowering, STEP_STOP);
    return given;
}

step_number lower_plain_call(struct lowering *lowering, const struct call_shape *call, step_number object,
                             step_number result) {
    return emit_call(lowering, call, object, result, 0);
}

step_number lower_rest_of_call(struct lowering *lowering, const struct call_shape *call, uint32_t lowered,
                               step_number result) {
    return emit_call(lowering, call, 0, result, lowered);
}

static step_number lower_construction(struct lowering *lowering, const struct call_shape *call, step_number object) {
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

static step_number lower_method_call(struct lowering *lowering, const struct call_shape *call, step_number result) {
    CXCursor written = object_of_call(call);
    bool assigns = clang_CXXMethod_isCopyAssignmentOperator(call->callee) ||
                   clang_CXXMethod_isMoveAssignmentOperator(call->callee);
    if (assigns && clang_CXXMethod_isDefaulted(call->callee)) {
        CXCursor source = clang_Cursor_getArgument(call->cursor, (unsigned)call->first_parameter);
        step_number from = lower_address(lowering, source), object = address_of_object(lowering, written);
        if (clang_Type_getSizeOf(canonical_type_of(source)) > 1)
            emit_touch(lowering, object, TOUCH_WRITE, is_null(written) ? call->cursor : written);
        copy_object(lowering, object, from, canonical_type_of(source), source);
        return object;
    }
    step_number object = address_of_object(lowering, written);
    if (is_chosen_at_run_time(call)) {
        step_number table = emit_member(lowering, object, VIRTUAL_TABLE_KEY);
        emit_touch(lowering, table, TOUCH_READ, call->cursor);
        emit_touch(lowering, emit_on(lowering, STEP_LOAD, table), TOUCH_CALL, call->cursor);
    }
    return lower_plain_call(lowering, call, object, result);
}

step_number lower_call(struct lowering *lowering, CXCursor expression, step_number result) {
    struct call_shape call = call_shape_of(lowering, expression);
    step_number given = 0;
    if (call.argument_count < 0) return emit_plain(lowering, STEP_NULL); /* `T()`, for a scalar */
    if (!is_function(call.callee)) {
        /* Or else it is a copy that is elided. */
        step_number pointer = may_be_pointer(canonical_type_of(call.name)) ? lower_value(lowering, call.name) : 0;
        emit_touch(lowering, pointer, TOUCH_CALL, expression);
        given = lower_plain_call(lowering, &call, 0, result);
        if (given) lowering->steps.items[given - 1].step.from = pointer;
        return given;
    }
    if (lower_library_call(lowering, &call, result, &given)) return given;
    if (call.callee.kind == CXCursor_Constructor) return lower_construction(lowering, &call, result);
    if (call.callee.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(call.callee))
        return lower_method_call(lowering, &call, result);
    return lower_plain_call(lowering, &call, 0, result);
}
