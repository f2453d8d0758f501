/* The list of operations as it grows, and what is kept of it. */
#include "analysis/frontend/extract/body/lowering.h"

enum { DEEPEST_NESTING = 1000 };

value_id emit_at(struct lowering *lowering, struct operation operation, CXCursor cursor) {
    if (operation.opcode < OP_UNKNOWN) operation.type = SCALAR_POINTER;
    array_push(&lowering->arena, &lowering->operations, (struct pending_operation){operation, cursor});
    return (value_id)lowering->operations.count;
}

value_id emit_unplaced(struct lowering *lowering, struct operation operation) {
    return emit_at(lowering, operation, clang_getNullCursor());
}

value_id emit(struct lowering *lowering, enum opcode opcode, value_id operand) {
    return emit_unplaced(lowering, (struct operation){opcode, .a = operand});
}

/* Every supported target has 64 bits in a `long`. */
static enum scalar_type scalar_type_of(CXType type) {
    static const enum scalar_type builtins[CXType_LastBuiltin + 1] = {
        [CXType_Bool] = SCALAR_BOOL,     [CXType_Char_S] = SCALAR_I8,    [CXType_SChar] = SCALAR_I8,
        [CXType_Char_U] = SCALAR_U8,     [CXType_UChar] = SCALAR_U8,     [CXType_Short] = SCALAR_I16,
        [CXType_UShort] = SCALAR_U16,    [CXType_Int] = SCALAR_I32,      [CXType_UInt] = SCALAR_U32,
        [CXType_Long] = SCALAR_I64,      [CXType_LongLong] = SCALAR_I64, [CXType_ULong] = SCALAR_U64,
        [CXType_ULongLong] = SCALAR_U64, [CXType_Float] = SCALAR_F32,    [CXType_Double] = SCALAR_F64};
    if (type.kind <= CXType_LastBuiltin && builtins[type.kind]) return builtins[type.kind];
    if (type.kind == CXType_Enum)
        return scalar_type_of(clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type))));
    if (may_be_pointer(type) || is_reference_type(type) || type.kind == CXType_NullPtr) return SCALAR_POINTER;
    return type.kind == CXType_Void || type.kind == CXType_Record ? SCALAR_VOID : SCALAR_OTHER;
}

struct operation typed(enum opcode opcode, CXType type) {
    return (struct operation){opcode, scalar_type_of(type), .is_enum = type.kind == CXType_Enum,
                              .is_volatile = clang_isVolatileQualifiedType(type) != 0};
}

value_id emit_typed(struct lowering *lowering, enum opcode opcode, CXType type, value_id a, value_id b) {
    struct operation operation = typed(opcode, type);
    operation.a = a;
    operation.b = b;
    return emit_unplaced(lowering, operation);
}

value_id emit_constant(struct lowering *lowering, CXType type, int64_t constant) {
    struct operation operation = typed(OP_CONSTANT, type);
    operation.constant = constant;
    return emit_unplaced(lowering, operation);
}

value_id emit_index(struct lowering *lowering, size_t index) {
    return emit_unplaced(lowering, (struct operation){OP_CONSTANT, SCALAR_U64, .key = index});
}

value_id emit_zero(struct lowering *lowering, CXType type) {
    return scalar_type_of(type) == SCALAR_POINTER ? emit(lowering, OP_NULL, 0) : emit_constant(lowering, type, 0);
}

value_id emit_conversion(struct lowering *lowering, value_id value, CXType type) {
    enum scalar_type from = value ? emitted(lowering, value)->operation.type : SCALAR_POINTER;
    return from == scalar_type_of(type) ? value : emit_typed(lowering, OP_CONVERT, type, value, 0);
}

value_id emit_member(struct lowering *lowering, value_id object, uint64_t key) {
    return object ? emit_unplaced(lowering, (struct operation){OP_MEMBER, .has_slots = true, .a = object, .key = key})
                  : 0;
}

value_id emit_offset(struct lowering *lowering, value_id pointer, value_id index, CXType element) {
    if (!pointer) return 0;
    long long size = index ? clang_Type_getSizeOf(element) : 0;
    return emit_unplaced(lowering,
                         (struct operation){OP_OFFSET, .has_slots = has_slots(layout_of(lowering->extractor, element)),
                                            .a = pointer, .b = index, .key = size > 0 ? (uint64_t)size : 0});
}

value_id emit_load(struct lowering *lowering, value_id address) {
    return address ? emit_unplaced(lowering, (struct operation){OP_LOAD, SCALAR_POINTER, .a = address}) : 0;
}

void emit_store(struct lowering *lowering, value_id target, value_id value) {
    emit_unplaced(lowering, (struct operation){OP_STORE, SCALAR_POINTER, .a = target, .b = value});
}

bool is_in_own_memory(const struct lowering *lowering, value_id address) {
    for (;;) {
        const struct operation *operation = &emitted(lowering, address)->operation;
        if (operation->opcode != OP_MEMBER && operation->opcode != OP_OFFSET) return operation->opcode <= OP_NULL;
        address = operation->a;
    }
}

value_id emit_access(struct lowering *lowering, struct operation access, value_id address, CXCursor expression) {
    if (access.opcode == OP_LOAD && !address) return 0;
    *(access.opcode == OP_COPY ? &access.b : &access.a) = address;
    access.may_fault = address && !is_in_own_memory(lowering, address);
    return access.may_fault ? emit_at(lowering, access, expression) : emit_unplaced(lowering, access);
}

void emit_touch(struct lowering *lowering, value_id address, enum touch touch, CXCursor expression) {
    if (address && !is_in_own_memory(lowering, address))
        emit_at(lowering, (struct operation){OP_TOUCH, .touch = touch, .a = address}, expression);
}

void emit_forget(struct lowering *lowering, value_id address) {
    if (address) emit(lowering, OP_FORGET, address);
}

uint32_t claim_use(struct lowering *lowering, CXCursor cursor) {
    const void *node = node_of(cursor);
    const struct use_origin *origin = map_get(&lowering->uses, (const void *)&node, sizeof node);
    if (!origin) return 0;
    lowering->is_use_claimed[origin->use] = true;
    return origin->use;
}

void note_name(struct lowering *lowering, value_id variable, CXCursor name) {
    if (!lowering->wants_names || is_handle_or_code(canonical_type_of(name))) return;
    array_push(&lowering->arena, &lowering->names,
               (struct pending_operation){{OP_NAME, .is_tensor = is_tensor(lowering, name), .a = variable}, name});
}

void emit_names(struct lowering *lowering) {
    array_each (name, &lowering->names) emit_at(lowering, name->operation, name->cursor);
    lowering->names.count = 0;
}

struct slot_range range_of_slots(struct lowering *lowering, const struct layout *layout, bool with_tables) {
    size_t count = layout->pointers.count + (with_tables ? layout->virtual_tables.count : 0);
    if (!count) return (struct slot_range){0};
    void **first = map_slot(&lowering->arena, &lowering->slot_ranges, (const void *)&layout, sizeof(void *));
    if (!*first) {
        *first = arena_copy(&lowering->arena, &lowering->slots.count, sizeof(size_t));
        array_each (slot, &layout->pointers) array_push(&lowering->arena, &lowering->slots, *slot);
        array_each (slot, &layout->virtual_tables) array_push(&lowering->arena, &lowering->slots, *slot);
    }
    return (struct slot_range){(uint32_t)*(const size_t *)*first, (uint32_t)count};
}

bool enter(struct lowering *lowering) {
    lowering->is_too_deep |= lowering->depth == DEEPEST_NESTING;
    lowering->depth += !lowering->is_too_deep;
    return !lowering->is_too_deep;
}

void leave(struct lowering *lowering) { lowering->depth--; }

static bool has_effect(const struct operation *operation) {
    if (operation->opcode == OP_ARGUMENT || operation->is_pure) return false;
    return operation->opcode >= OP_STORE || operation->opcode == OP_PARAMETER || operation->may_fault;
}

/* Returns, for each operation by its number, whether it has an effect or is needed by one that has. */
static bool *find_needed_operations(struct lowering *lowering) {
    bool *is_needed = arena_alloc(&lowering->arena, lowering->operations.count + 1);
    for (value_id number = (value_id)lowering->operations.count; number > 0; number--) {
        const struct operation *operation = &emitted(lowering, number)->operation;
        is_needed[number] |= has_effect(operation);
        if (!is_needed[number]) continue;
        is_needed[operation->a] = is_needed[operation->b] = true;
        if (has_arguments(operation->opcode))
            memset(is_needed + number - operation->argument_count, true, operation->argument_count);
    }
    return is_needed;
}

static struct relative_place place_of(struct lowering *lowering, const struct pending_operation *pending) {
    CXCursor cursor = pending->cursor;
    if (is_null(cursor)) return (struct relative_place){0};
    if (cursor.kind == CXCursor_CallExpr && pending->operation.use)
        return lowering->function->uses.items[pending->operation.use - 1].expression;
    bool is_name = pending->operation.opcode == OP_NAME || clang_isDeclaration(cursor.kind);
    return relative_to(lowering->function, is_name
                                               ? token_place(lowering->extractor, clang_getCursorLocation(cursor), "")
                                               : extent_of(lowering->extractor, cursor));
}

const struct body *finish_body(struct lowering *lowering, struct arena *arena) {
    const bool *is_needed = find_needed_operations(lowering);
    value_id *numbers = arena_alloc(&lowering->arena, (lowering->operations.count + 1) * sizeof *numbers);
    value_id count = 0;
    for (size_t number = 1; number <= lowering->operations.count; number++)
        numbers[number] = count += is_needed[number];
    struct body *body = arena_new(arena, struct body);
    body->operations.items = arena_alloc(arena, count * sizeof *body->operations.items);
    for (value_id number = 1; number <= lowering->operations.count; number++) {
        if (!is_needed[number]) continue;
        struct operation *kept = &body->operations.items[body->operations.count++];
        *kept = emitted(lowering, number)->operation;
        kept->a = numbers[kept->a];
        kept->b = numbers[kept->b];
        kept->place = place_of(lowering, emitted(lowering, number));
    }
    array_each (slot, &lowering->slots) array_push(arena, &body->slots, *slot);
    array_each (named, &lowering->named_pointers) array_push(arena, &body->named_pointers, *named);
    return body;
}
