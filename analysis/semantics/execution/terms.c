#include "analysis/semantics/execution/terms.h"

/* Past these depths a value or a condition is unknown, so that no walk over one is long. */
enum { DEEPEST_TERM = 48, DEEPEST_COMPARISON = 6, DEEPEST_GUARD = 96 };

const struct guard never;

static const struct term false_term = {TERM_CONSTANT, .type = SCALAR_BOOL, .origin = UINT32_MAX},
                         true_term = {TERM_CONSTANT, .type = SCALAR_BOOL, .origin = UINT32_MAX, .constant = 1};

static int64_t truncated(enum scalar_type type, uint64_t value) {
    switch (type) {
    case SCALAR_BOOL: return value != 0;
    case SCALAR_I8: return (int8_t)value;
    case SCALAR_U8: return (uint8_t)value;
    case SCALAR_I16: return (int16_t)value;
    case SCALAR_U16: return (uint16_t)value;
    case SCALAR_I32: return (int32_t)value;
    case SCALAR_U32: return (uint32_t)value;
    default: return (int64_t)value;
    }
}

static uint64_t divided(enum opcode opcode, bool is_unsigned, int64_t a, int64_t b) {
    if (is_unsigned) return opcode == OP_DIVIDE ? (uint64_t)a / (uint64_t)b : (uint64_t)a % (uint64_t)b;
    if (b == -1) return opcode == OP_DIVIDE ? -(uint64_t)a : 0;
    return (uint64_t)(opcode == OP_DIVIDE ? a / b : a % b);
}

bool compute(enum opcode opcode, enum scalar_type type, enum scalar_type from, int64_t a, int64_t b, int64_t *result) {
    bool is_unsigned = from == SCALAR_U64;
    uint64_t left = (uint64_t)a, right = (uint64_t)b, value = 0;
    int order = is_unsigned ? compare_numbers(left, right) : (a > b) - (a < b);
    if ((opcode == OP_DIVIDE || opcode == OP_REMAINDER) && !b) return false;
    if ((opcode == OP_SHIFT_LEFT || opcode == OP_SHIFT_RIGHT) && right >= (type >= SCALAR_I64 ? 64 : 32)) return false;
    switch (opcode) {
    case OP_CONVERT: value = left; break;
    case OP_NEGATE: value = -left; break;
    case OP_COMPLEMENT: value = ~left; break;
    case OP_NOT: value = !left; break;
    case OP_MULTIPLY: value = left * right; break;
    case OP_DIVIDE:
    case OP_REMAINDER: value = divided(opcode, is_unsigned, a, b); break;
    case OP_ADD: value = left + right; break;
    case OP_SUBTRACT: value = left - right; break;
    case OP_SHIFT_LEFT: value = left << right; break;
    case OP_SHIFT_RIGHT: value = is_unsigned ? left >> right : (uint64_t)(a >> right); break;
    case OP_AND: value = left & right; break;
    case OP_XOR: value = left ^ right; break;
    case OP_OR: value = left | right; break;
    case OP_LESS: value = order < 0; break;
    case OP_GREATER: value = order > 0; break;
    case OP_LESS_EQUAL: value = order <= 0; break;
    case OP_GREATER_EQUAL: value = order >= 0; break;
    case OP_EQUAL: value = order == 0; break;
    case OP_NOT_EQUAL: value = order != 0; break;
    case OP_LOGICAL_AND: value = left && right; break;
    case OP_LOGICAL_OR: value = left || right; break;
    default: return false;
    }
    *result = truncated(type, value);
    return true;
}

/* A run makes a term at almost every step, and filling one in place is much quicker than copying it there. */
static struct term *new_term(struct arena *arena, enum term_kind kind, enum scalar_type type, unsigned traits) {
    struct term *term = arena_new(arena, struct term);
    term->kind = kind;
    term->type = type;
    term->traits = traits;
    return term;
}

const struct term *constant_term(struct arena *arena, enum scalar_type type, int64_t value, unsigned origin) {
    struct term *term = new_term(arena, TERM_CONSTANT, type, 0);
    term->origin = origin;
    term->constant = truncated(type, (uint64_t)value);
    return term;
}

const struct term *real_term(struct arena *arena, enum scalar_type type, double value, unsigned origin) {
    /* A number that does not fit into an integer's type has no defined value in it. */
    bool fits = value > -INT32_MAX && value < INT32_MAX && (value >= 0 || !is_integer(type));
    if (!fits || type == SCALAR_BOOL || !(is_integer(type) || is_floating(type))) return unknown_term(arena, type, 0);
    if (is_integer(type)) return constant_term(arena, type, (int64_t)value, origin);
    struct term *term = new_term(arena, TERM_REAL, type, 0);
    term->origin = origin;
    term->real = type == SCALAR_F32 ? (float)value : value;
    return term;
}

struct term *unknown_term(struct arena *arena, enum scalar_type type, unsigned traits) {
    unsigned kept = traits & (BY_POLLING | FROM_TENSOR | BY_MULTIPLE | BY_LIMITED);
    return new_term(arena, TERM_UNKNOWN, type,
                    kept | (traits & (BY_THREAD | BY_THREAD_DATA) ? BY_THREAD_DATA : BY_ARGUMENT));
}

const struct term *coordinate_term(struct arena *arena, enum coordinate coordinate, unsigned axis) {
    const unsigned traits[] = {[THREAD_INDEX] = BY_THREAD_X << axis,
                               [BLOCK_INDEX] = BY_BLOCK,
                               [BLOCK_SIZE] = BY_BLOCK_SIZE,
                               [GRID_SIZE] = BY_ARGUMENT};
    struct term *term = new_term(arena, TERM_COORDINATE, SCALAR_U32, traits[coordinate]);
    term->constant = (int64_t)coordinate_key(coordinate, axis);
    return term;
}

/* Returns the operand, which may be NULL, once the term has its traits and is deeper than it. */
static const struct term *operand_for(struct term *term, const struct term *operand) {
    if (!operand) return NULL;
    term->traits |= operand->traits;
    if (operand->depth >= term->depth) term->depth = operand->depth + 1;
    return operand;
}

static const struct term *unless_too_deep(struct arena *arena, const struct term *term) {
    return term->depth > DEEPEST_TERM ? unknown_term(arena, term->type, term->traits) : term;
}

const struct term *address_term(struct arena *arena, struct object *object, const struct term *offset) {
    struct term *term = new_term(arena, TERM_ADDRESS, SCALAR_POINTER, 0);
    term->a = operand_for(term, offset);
    term->object = object;
    return term;
}

static bool is_zero(const struct term *term) { return term && is_constant(term) && !term->constant; }

/* Returns NULL unless one constant operand settles the operation, whatever the other is. */
static const struct term *simplified(enum opcode opcode, enum scalar_type type, const struct term *a,
                                     const struct term *b) {
    if (opcode == OP_LOGICAL_AND || opcode == OP_LOGICAL_OR) {
        const struct term *known = is_constant(a) ? a : b, *other = known == a ? b : a;
        if (!is_constant(known)) return NULL;
        return (known->constant != 0) == (opcode == OP_LOGICAL_OR) ? known : other;
    }
    if (opcode == OP_NOT && a->kind == TERM_OPERATION && a->opcode == OP_NOT && a->a->type == SCALAR_BOOL) return a->a;
    if (opcode == OP_ADD && is_zero(a) && b->type == type) return b;
    if (opcode == OP_ADD && is_zero(b) && a->type == type) return a;
    if (opcode == OP_MULTIPLY && (is_zero(a) || is_zero(b))) return is_zero(a) ? a : b;
    return NULL;
}

/* An address is known not to be null, and nothing else is known of it as a number. */
static const struct term *tested_address(enum opcode opcode, enum scalar_type type, const struct term *a,
                                         const struct term *b) {
    if (a->kind == TERM_ADDRESS && opcode == OP_CONVERT && type == SCALAR_BOOL) return &true_term;
    bool is_null_test = (a->kind == TERM_ADDRESS && is_zero(b)) || (b && b->kind == TERM_ADDRESS && is_zero(a));
    if (!is_null_test || (opcode != OP_EQUAL && opcode != OP_NOT_EQUAL)) return NULL;
    return opcode == OP_EQUAL ? &false_term : &true_term;
}

/* Returns NULL unless the operation converts or combines known numbers, of which one is a floating-point one. */
static const struct term *real_result(struct arena *arena, enum opcode opcode, enum scalar_type type,
                                      const struct term *a, const struct term *b, unsigned origin) {
    if (opcode == OP_CONVERT && is_constant(a) && is_floating(type) && a->constant >= 0)
        return real_term(arena, type, (double)a->constant, origin);
    if (a->kind != TERM_REAL || b->kind != TERM_REAL) return NULL;
    switch (opcode) {
    case OP_CONVERT: return real_term(arena, type, a->real, origin);
    case OP_ADD: return real_term(arena, type, a->real + b->real, origin);
    case OP_SUBTRACT: return real_term(arena, type, a->real - b->real, origin);
    case OP_MULTIPLY: return real_term(arena, type, a->real * b->real, origin);
    case OP_DIVIDE: return b->real > 0 ? real_term(arena, type, a->real / b->real, origin) : NULL;
    default: return NULL;
    }
}

const struct term *operation_term(struct arena *arena, enum opcode opcode, enum scalar_type type, const struct term *a,
                                  const struct term *b) {
    const struct term *other = b ? b : a, *result = tested_address(opcode, type, a, b);
    unsigned origin = a->origin < other->origin ? a->origin : other->origin;
    if (result || (result = real_result(arena, opcode, type, a, other, origin))) return result;
    int64_t value = 0;
    if (is_integer(type) && is_constant(a) && is_constant(other) &&
        compute(opcode, type, a->type, a->constant, other->constant, &value))
        return constant_term(arena, type, value, origin);
    if (!is_integer(type) || !is_integer(a->type) || !is_integer(other->type))
        return unknown_term(arena, type, a->traits | other->traits);
    result = simplified(opcode, type, a, b);
    if (result) return result;
    struct term *term = new_term(arena, TERM_OPERATION, type, 0);
    term->opcode = opcode;
    term->a = operand_for(term, a);
    term->b = operand_for(term, b);
    return unless_too_deep(arena, term);
}

const struct term *choice_term(struct arena *arena, const struct term *condition, const struct term *a,
                               const struct term *b) {
    if (is_constant(condition)) return condition->constant ? a : b;
    if (are_same(a, b)) return a;
    if (!is_integer(a->type)) return unknown_term(arena, a->type, condition->traits | a->traits | b->traits);
    struct term *term = new_term(arena, TERM_CHOICE, a->type, 0);
    term->a = operand_for(term, a);
    term->b = operand_for(term, b);
    term->condition = operand_for(term, condition);
    return unless_too_deep(arena, term);
}

const struct term *as_condition(struct arena *arena, const struct term *value) {
    while (value->kind == TERM_OPERATION && value->opcode == OP_CONVERT && value->a->type == SCALAR_BOOL)
        value = value->a;
    return value->type == SCALAR_BOOL ? value : operation_term(arena, OP_CONVERT, SCALAR_BOOL, value, NULL);
}

const struct term *negation(struct arena *arena, const struct term *condition) {
    return operation_term(arena, OP_NOT, SCALAR_BOOL, condition, NULL);
}

bool are_opposite(const struct term *one, const struct term *other) {
    return (is_operation(one, OP_NOT) && are_same(one->a, other)) ||
           (is_operation(other, OP_NOT) && are_same(other->a, one));
}

static bool are_same_down_to(const struct term *one, const struct term *other, unsigned depth) {
    if (one == other) return true;
    if (!one || !other || !depth || one->kind == TERM_UNKNOWN || one->kind == TERM_CHOICE) return false;
    return one->kind == other->kind && one->opcode == other->opcode && one->constant == other->constant &&
           one->object == other->object && (is_constant(one) || one->type == other->type) &&
           are_same_down_to(one->a, other->a, depth - 1) && are_same_down_to(one->b, other->b, depth - 1);
}

bool are_same(const struct term *one, const struct term *other) {
    return are_same_down_to(one, other, DEEPEST_COMPARISON);
}

static unsigned depth_of(const struct guard *guard) { return guard ? guard->depth : 0; }

const struct guard *narrowed(struct arena *arena, const struct guard *guard, const struct term *condition,
                             struct guard how) {
    if (guard == &never || is_constant(condition)) return guard == &never || !condition->constant ? &never : guard;
    bool is_neither = is_operation(condition, OP_NOT) && is_operation(condition->a, OP_LOGICAL_OR);
    if (is_operation(condition, OP_LOGICAL_AND) && depth_of(guard) < DEEPEST_GUARD)
        return narrowed(arena, narrowed(arena, guard, condition->a, how), condition->b, how);
    if (is_neither && depth_of(guard) < DEEPEST_GUARD)
        return narrowed(arena, narrowed(arena, guard, negation(arena, condition->a->a), how),
                        negation(arena, condition->a->b), how);
    how.condition = condition;
    if (depth_of(guard) > DEEPEST_GUARD) {
        how.condition = unknown_term(arena, SCALAR_BOOL, condition->traits | guard->condition->traits);
        guard = guard->outer;
    }
    how.outer = guard;
    how.depth = depth_of(guard) + 1;
    struct guard *longer = arena_new(arena, struct guard);
    *longer = how;
    return longer;
}

const struct guard *common_guard(const struct guard *one, const struct guard *other) {
    while (one != other && one && other) {
        if (one->depth >= other->depth)
            one = one->outer;
        else
            other = other->outer;
    }
    return one == other ? one : NULL;
}

const struct term *condition_given(struct arena *arena, const struct guard *guard, const struct guard *given) {
    if (guard == &never || are_exclusive(guard, given)) return &false_term;
    const struct guard *common = common_guard(guard, given);
    const struct term *condition = &true_term;
    for (; guard != common; guard = guard->outer) {
        bool is_given = false;
        for (const struct guard *known = given; known != common; known = known->outer)
            is_given |= are_same(guard->condition, known->condition);
        if (!is_given) condition = operation_term(arena, OP_LOGICAL_AND, SCALAR_BOOL, guard->condition, condition);
    }
    return condition;
}

bool are_exclusive(const struct guard *one, const struct guard *other) {
    const struct guard *common = common_guard(one, other);
    for (; one != common; one = one->outer)
        for (const struct guard *part = other; part != common; part = part->outer)
            if (are_opposite(one->condition, part->condition)) return true;
    return false;
}
