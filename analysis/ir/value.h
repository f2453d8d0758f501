/* What is known of a value before inlining. It tells which code the optimizer may remove as never run. */
#ifndef XSPACED_ANALYSIS_IR_VALUE_H
#define XSPACED_ANALYSIS_IR_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A set has one bit for each of a function's first parameters, and the last bit for its object. */
typedef uint32_t parameter_set;

enum { OBJECT_POSITION = 31 };

/* The set is empty for a position that has no bit. */
static inline parameter_set parameter_at(size_t position) {
    return position < OBJECT_POSITION ? (parameter_set)1 << position : 0;
}
static const parameter_set OBJECT_PARAMETER = (parameter_set)1 << OBJECT_POSITION;

enum value_kind {
    VALUE_VARYING, /* it is known only when the program runs */
    VALUE_ZERO,
    VALUE_NONZERO,
    VALUE_FOLDABLE,  /* the optimizer may find it to be a constant, and it is not known which */
    VALUE_PARAMETER, /* it is the one parameter in `parameters` */
    VALUE_DERIVED,   /* it varies if one of `parameters` does, and is foldable otherwise */
};

struct value {
    enum value_kind kind;
    parameter_set parameters;
};

/* A test that a part of a body depends on, and that may be a constant once the function is inlined. */
struct branch_condition {
    struct value value;
    bool is_wanted_true;
    uint32_t outer; /* the condition that must hold too, counted from 1; or 0 */
};

#endif
