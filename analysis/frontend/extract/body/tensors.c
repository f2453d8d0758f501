/* Tensors, and the options and devices that say where to put one. Each is taken to hold one pointer, to memory of its
 * side, so that it is copied, passed and returned as any object is. */
#include "analysis/frontend/extract/body/lowering.h"

static bool carries_side(struct lowering *lowering, CXType type) {
    enum memory_role role = role_of(lowering, type);
    return role == ROLE_TENSOR || role == ROLE_TENSOR_OPTIONS;
}

static value_id emit_side(struct lowering *lowering, enum memory_side side, CXCursor cursor) {
    return side ? emit_at(lowering, (struct operation){OP_SIDE, .key = side}, cursor) : 0;
}

/* Looks through the constructors of such wrappers as `std::optional`, `std::string` and a list of sizes. */
static CXCursor unwrapped(struct lowering *lowering, CXCursor argument) {
    for (;;) {
        CXCursor inner = innermost(argument);
        bool is_wrapper = inner.kind == CXCursor_CallExpr && !carries_side(lowering, canonical_type_of(inner)) &&
                          clang_getCursorReferenced(inner).kind == CXCursor_Constructor &&
                          clang_Cursor_getNumArguments(inner) > 0;
        if (!is_wrapper) return inner;
        argument = clang_Cursor_getArgument(inner, 0);
    }
}

/* Returns the type of what an optional or a string holds, or else the expression's own. */
static CXType held_type(CXCursor expression) {
    CXType type = pointee_of(expression);
    return element_type(clang_Type_getNumTemplateArguments(type) > 0 ? clang_Type_getTemplateArgumentAsType(type, 0)
                                                                     : type);
}

static bool is_device_type(struct lowering *lowering, CXType type) {
    return type.kind == CXType_Enum &&
           role_of_type_declaration(lowering->extractor, clang_getTypeDeclaration(type)) == ROLE_DEVICE_TYPE;
}

static bool names_device(struct lowering *lowering, CXCursor argument) {
    CXType type = held_type(argument);
    return carries_side(lowering, type) || is_device_type(lowering, type) || type.kind == CXType_Char_S ||
           type.kind == CXType_Char_U;
}

static enum memory_side side_of_constant(struct lowering *lowering, CXCursor device) {
    if (device.kind == CXCursor_StringLiteral) {
        const char *quoted = take_string(&lowering->arena, clang_getCursorSpelling(device));
        return starts_with(quoted, "\"cuda") ? SIDE_DEVICE : starts_with(quoted, "\"cpu") ? SIDE_HOST : SIDE_UNKNOWN;
    }
    int64_t type = 0;
    if (!is_device_type(lowering, canonical_type_of(device)) || fold(device, &type) != CONSTANT_INTEGER)
        return SIDE_UNKNOWN;
    if (type == DEVICE_TYPE_CPU) return SIDE_HOST;
    return type == DEVICE_TYPE_CUDA || type == DEVICE_TYPE_HIP ? SIDE_DEVICE : SIDE_UNKNOWN;
}

/* Returns memory of the side that a tensor, its options, a device or a device's name stands for. */
static value_id lower_side(struct lowering *lowering, CXCursor expression) {
    if (carries_side(lowering, canonical_type_of(expression)))
        return emit_load(lowering, lower_address(lowering, expression));
    lower_value(lowering, expression);
    return emit_side(lowering, side_of_constant(lowering, expression), expression);
}

static bool is_constant(CXCursor expression, int64_t expected) {
    int64_t value = 0;
    return fold(expression, &value) == CONSTANT_INTEGER && value == expected;
}

/* Where a call's arguments ask for its result to be. */
struct placement {
    value_id side;
    bool is_named; /* one of them names a device */
    bool may_pin;  /* a copy to the host that does not block is pinned */
};

static struct placement lower_placement(struct lowering *lowering, const struct call_shape *call, int first) {
    struct placement wanted = {0};
    for (int index = first; index < parameter_count(call); index++) {
        CXCursor written = argument_at(call, index), argument = unwrapped(lowering, written);
        if (is_default_argument(written)) continue;
        wanted.may_pin |= held_type(argument).kind == CXType_Bool && !is_constant(argument, false);
        if (!wanted.is_named && names_device(lowering, argument)) {
            wanted.side = lower_side(lowering, argument);
            wanted.is_named = true;
        } else {
            lower_value(lowering, written);
        }
    }
    if (!wanted.is_named) wanted.side = emit_side(lowering, SIDE_UNNAMED, call->cursor);
    return wanted;
}

static value_id emit_placed(struct lowering *lowering, const struct call_shape *call, value_id source,
                            struct placement wanted) {
    return emit_at(lowering, (struct operation){OP_PLACED, .may_pin = wanted.may_pin, .a = source, .b = wanted.side},
                   call->cursor);
}

/* A tensor with no elements has a null pointer, and often stands in for an argument that is left out. */
static bool is_empty_shape(struct lowering *lowering, CXCursor shape) {
    /* A list of sizes is a template, and the number that a range starts at is not. */
    if (clang_Type_getNumTemplateArguments(canonical_type_of(shape)) <= 0) return false;
    shape = unwrapped(lowering, shape);
    if (shape.kind != CXCursor_InitListExpr) return is_constant(shape, 0);
    struct operands sizes = operands_of(shape);
    for (size_t index = 0; index < sizes.count && index < MOST_OPERANDS; index++)
        if (is_constant(sizes.items[index], 0)) return true;
    return false;
}

static value_id lower_made_tensor(struct lowering *lowering, const struct call_shape *call, enum memory_side side) {
    struct placement wanted = lower_placement(lowering, call, 0);
    if (side == SIDE_HOST && is_empty_shape(lowering, argument_at(call, 0))) return 0;
    return emit_placed(lowering, call,
                       wanted.may_pin && side == SIDE_HOST ? 0 : emit_side(lowering, side, call->cursor), wanted);
}

/* With no argument, the call asks for the device, which is the CPU if the options name none. */
static value_id lower_device_of_options(struct lowering *lowering, const struct call_shape *call, value_id options) {
    if (!parameter_count(call))
        return emit_placed(lowering, call, emit_side(lowering, SIDE_HOST, call->cursor),
                           (struct placement){.side = options});
    struct placement wanted = lower_placement(lowering, call, 0);
    wanted.may_pin = true;
    return wanted.is_named ? emit_placed(lowering, call, options, wanted) : 0;
}

/* `first` is the first argument after the source. */
static value_id lower_derived_tensor(struct lowering *lowering, const struct call_shape *call, struct memory_use use,
                                     value_id source, int first) {
    if (use.role == ROLE_SETS_DEVICE) return lower_device_of_options(lowering, call, source);
    if (use.role == ROLE_SHARES_TENSOR) {
        lower_other_arguments(lowering, call, first);
        return source;
    }
    struct placement wanted = lower_placement(lowering, call, first);
    bool may_not_pin = use.side == SIDE_PINNED && parameter_count(call) && !is_default_argument(argument_at(call, 0)) &&
                       !is_constant(unwrapped(lowering, argument_at(call, 0)), true);
    if (use.side) wanted.side = may_not_pin ? 0 : emit_side(lowering, use.side, call->cursor);
    return emit_placed(lowering, call, wanted.may_pin ? 0 : source, wanted);
}

static struct memory_use use_of_callee(struct lowering *lowering, const struct call_shape *call) {
    const struct function *function = function_called(lowering, call);
    return has_memory_role(function) ? library_memory_use(function->name) : (struct memory_use){0};
}

static value_id lower_test(struct lowering *lowering, const struct call_shape *call, enum memory_side side) {
    CXCursor tested = object_of_call(call);
    while (innermost(tested).kind == CXCursor_CallExpr) {
        struct call_shape inner = call_shape_of(lowering, innermost(tested));
        if (use_of_callee(lowering, &inner).role != ROLE_DESCRIBES_TENSOR) break;
        tested = object_of_call(&inner);
    }
    value_id object = address_of_object(lowering, tested);
    struct operation type = {OP_DEVICE_TYPE, SCALAR_I8, .is_enum = true,
                             .a = carries_side(lowering, pointee_of(tested)) ? object : 0};
    value_id found = emit_at(lowering, type, call->cursor);
    if (!side) return found;
    struct operation expected = {OP_CONSTANT, SCALAR_I8,
                                 .constant = side == SIDE_HOST ? DEVICE_TYPE_CPU : DEVICE_TYPE_CUDA};
    return emit_typed(lowering, OP_EQUAL, canonical_type_of(call->cursor), found, emit_unplaced(lowering, expected));
}

static value_id lower_constructed(struct lowering *lowering, const struct call_shape *call, enum memory_role class) {
    CXCursor first = argument_at(call, 0);
    if (parameter_count(call) && carries_side(lowering, written_type(first))) return lower_side(lowering, first);
    if (class == ROLE_TENSOR_OPTIONS) return lower_placement(lowering, call, 0).side;
    lower_other_arguments(lowering, call, 0);
    return parameter_count(call) ? 0 : emit(lowering, OP_NULL, 0);
}

/* Returns false unless the call constructs or assigns a tensor or its options. */
static bool lower_special_member(struct lowering *lowering, const struct call_shape *call, value_id result,
                                 value_id *given) {
    bool constructs = call->callee.kind == CXCursor_Constructor;
    if (!constructs && !(call->callee.kind == CXCursor_CXXMethod && parameter_count(call) == 1)) return false;
    CXType class = canonical_type_of(clang_getCursorSemanticParent(call->callee));
    if (!carries_side(lowering, class) || !(constructs || is_named(call->callee, "operator="))) return false;
    value_id side = lower_constructed(lowering, call, role_of(lowering, class));
    if (!constructs) *given = address_of_object(lowering, object_of_call(call));
    emit_store(lowering, constructs ? result : *given, side);
    return true;
}

/* A copy of a tensor is the same tensor, so a module that is given one moves the original too. */
static void forget_tensors(struct lowering *lowering, const struct call_shape *call, value_id object) {
    if (object && carries_side(lowering, canonical_type_of(clang_getCursorSemanticParent(call->callee))))
        emit_store(lowering, object, 0);
    for (int index = 0; index < parameter_count(call); index++) {
        CXCursor argument = innermost(argument_at(call, index));
        if (argument.kind == CXCursor_CallExpr && copies_object(clang_getCursorReferenced(argument)))
            argument = clang_Cursor_getArgument(argument, 0);
        if (is_tensor(lowering, argument))
            emit_store(lowering, lower_address(lowering, argument), 0);
        else
            lower_value(lowering, argument);
    }
}

bool lower_tensor_call(struct lowering *lowering, const struct call_shape *call, value_id result, value_id *given) {
    struct memory_use use = use_of_callee(lowering, call);
    if (use.role < ROLE_SHARES_TENSOR || use.role > ROLE_FORGETS_TENSOR)
        return lower_special_member(lowering, call, result, given);
    if (use.role == ROLE_TESTS_TENSOR) {
        *given = lower_test(lowering, call, use.side);
        return true;
    }
    bool is_method = call->callee.kind == CXCursor_CXXMethod;
    value_id object = is_method ? address_of_object(lowering, object_of_call(call)) : 0, memory = 0;
    if (use.role == ROLE_FORGETS_TENSOR) {
        forget_tensors(lowering, call, object);
    } else if (use.role == ROLE_MAKES_TENSOR) {
        memory = lower_made_tensor(lowering, call, use.side);
    } else {
        CXCursor first = argument_at(call, 0);
        value_id source = is_method                             ? emit_load(lowering, object)
                          : may_be_pointer(written_type(first)) ? lower_value(lowering, first)
                                                                : lower_side(lowering, first);
        if (is_method && source) emitted(lowering, source)->operation.is_tensor = true;
        memory = lower_derived_tensor(lowering, call, use, source, !is_method);
    }
    CXType type = canonical_type_of(call->cursor);
    if (gives_reference(call->cursor))
        *given = carries_side(lowering, type) && use.role == ROLE_SHARES_TENSOR ? object : 0;
    else if (result && carries_side(lowering, type))
        emit_store(lowering, result, memory);
    else if (result || type.kind == CXType_Pointer)
        *given = give_pointer(lowering, call, memory, result);
    return true;
}
