/* Terms, which are what a run knows of a value, and guards, which are what it knows of how it came to an operation.
 * Both are immutable, apart from the caches that lanes.c keeps in them, and live in the arena that they are made in. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_EXECUTION_TERMS_H
#define XSPACED_ANALYSIS_SEMANTICS_EXECUTION_TERMS_H

#include "analysis/ir/body.h"

enum term_kind {
    TERM_UNKNOWN,
    TERM_CONSTANT,
    TERM_REAL,       /* a known floating-point number, from which a size may be rounded */
    TERM_COORDINATE, /* the built-in variable and the axis in `constant`, as in OP_COORDINATE */
    TERM_OPERATION,
    TERM_CHOICE,  /* `a` if `condition` holds, and otherwise `b` */
    TERM_ADDRESS, /* `a` bytes into the object */
};

/* A term has the traits of all its operands. */
enum term_trait {
    BY_THREAD_X = 1 << 0, /* and the next two bits are for the other axes */
    BY_THREAD = 7,
    BY_BLOCK = 1 << 3,
    BY_BLOCK_SIZE = 1 << 4,
    BY_ARGUMENT = 1 << 5,    /* it depends on something unknown that is alike in the block */
    BY_THREAD_DATA = 1 << 6, /* it depends on something unknown that may differ between threads */
    BY_POLLING = 1 << 7,     /* it depends on a volatile load or an atomic operation */
    FROM_TENSOR = 1 << 8,
    BY_MULTIPLE = 1 << 9, /* it depends on something unknown that the host has rounded, or tested for a remainder */
    BY_LIMITED = 1 << 10, /* it depends on something unknown that the host has tied to the launch's shape, or bounded */
};

struct term {
    enum term_kind kind : 8;
    enum opcode opcode : 8;
    enum scalar_type type : 8;
    unsigned depth : 8;
    unsigned traits;
    unsigned origin; /* of a constant: the serial number of the earliest frame that had a part in it */
    const struct term *a, *b, *condition;
    union {
        int64_t constant;
        double real;
    };
    struct object *object; /* of an address; an unknown pointer that the function was given has one too */
    struct lanes *lanes;
};

/* A guard is a conjunction, as a list that ends in the outermost condition. NULL always holds. */
struct guard {
    const struct guard *outer;
    const struct term *condition;
    unsigned depth;
    const struct frame *frame; /* that tested the condition */
    bool is_survival;          /* the threads that fail the condition have left the kernel */
};

/* This guard never holds. */
extern const struct guard never;

static inline bool is_constant(const struct term *term) { return term->kind == TERM_CONSTANT; }
static inline bool is_uniform(const struct term *term) { return !(term->traits & (BY_THREAD | BY_THREAD_DATA)); }
static inline bool is_integer(enum scalar_type type) { return type >= SCALAR_BOOL && type <= SCALAR_U64; }
static inline bool is_floating(enum scalar_type type) { return type == SCALAR_F32 || type == SCALAR_F64; }
static inline bool is_operation(const struct term *term, enum opcode opcode) {
    return term->kind == TERM_OPERATION && term->opcode == opcode;
}
static inline const struct term *unconverted(const struct term *term) {
    while (is_operation(term, OP_CONVERT)) term = term->a;
    return term;
}
static inline bool is_ordering(enum opcode opcode) { return opcode >= OP_LESS && opcode <= OP_GREATER_EQUAL; }

/* Computes what the operator of C++ gives for operands of type `from`. Returns false if that is not defined. */
bool compute(enum opcode opcode, enum scalar_type type, enum scalar_type from, int64_t a, int64_t b, int64_t *result);

const struct term *constant_term(struct arena *arena, enum scalar_type type, int64_t value, unsigned origin);
const struct term *real_term(struct arena *arena, enum scalar_type type, double value, unsigned origin);
/* `traits` are those of whatever the value comes from. */
struct term *unknown_term(struct arena *arena, enum scalar_type type, unsigned traits);
const struct term *coordinate_term(struct arena *arena, enum coordinate coordinate, unsigned axis);
const struct term *address_term(struct arena *arena, struct object *object, const struct term *offset);
/* `b` is NULL for an operator with one operand. Constants are folded. */
const struct term *operation_term(struct arena *arena, enum opcode opcode, enum scalar_type type, const struct term *a,
                                  const struct term *b);
const struct term *choice_term(struct arena *arena, const struct term *condition, const struct term *a,
                               const struct term *b);
const struct term *as_condition(struct arena *arena, const struct term *value);
const struct term *negation(struct arena *arena, const struct term *condition);
bool are_opposite(const struct term *one, const struct term *other);
/* Whether the two are sure to have the same value in any one thread. */
bool are_same(const struct term *one, const struct term *other);

/* Returns the guard that also requires the condition. The frame and `is_survival` are taken from `how`. */
const struct guard *narrowed(struct arena *arena, const struct guard *guard, const struct term *condition,
                             struct guard how);
/* Returns the longest guard that both begin with. Neither may be `never`. */
const struct guard *common_guard(const struct guard *one, const struct guard *other);
static inline bool implies(const struct guard *guard, const struct guard *weaker) {
    return common_guard(guard, weaker) == weaker;
}
/* Whether one guard has a condition whose opposite the other has. */
bool are_exclusive(const struct guard *one, const struct guard *other);
/* Returns the condition on which `guard` holds, where `given` is known to. */
const struct term *condition_given(struct arena *arena, const struct guard *guard, const struct guard *given);

#endif
