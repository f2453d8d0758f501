/* What a function's body does with pointers, as a list of steps in the order in which they run.
 *
 * A step may give an address, which later steps name by its number. A reference is a pointer here. Each pointer inside
 * an object has a *slot*: the sum of the keys of the members that lead to it. All elements of an array share one. */
#ifndef XSPACED_ANALYSIS_IR_FLOW_H
#define XSPACED_ANALYSIS_IR_FLOW_H

#include "analysis/ir/place.h"
#include "support/array.h"

typedef uint32_t step_number; /* from 1. With 0, nothing is known of the address */

enum step_kind {
    /* These only give an address. */
    STEP_NULL,
    STEP_LOCAL,
    STEP_TEMPORARY,
    STEP_GLOBAL, /* the variable `key` */
    STEP_LITERAL,
    STEP_NEW,
    STEP_FUNCTION,
    STEP_VIRTUAL_TABLE,
    STEP_ELEMENTS, /* of the container at `from`, whose type puts them `on_device`, or else on the host. That holds in
                      device code only if it may call the accessor `key` */
    STEP_MEMBER,   /* `key` of the object at `from` */
    STEP_OPAQUE,   /* a part of that object which has no slots */
    STEP_OFFSET,   /* another element of the array at `from` */
    STEP_LOAD,     /* the pointer at `from` */

    /* These have an effect. */
    STEP_PARAMETER, /* gives the variable of input `key`. See `enum flow_input` */
    STEP_STORE,     /* `value` at `from` */
    STEP_COPY,      /* the `slots` of the object at `value`, to that at `from` */
    STEP_FORGET,    /* anything may happen to the object at `from` */
    STEP_TOUCH,     /* the memory at `from`; by the library function `key`, if that is not 0 */
    STEP_DELETE,
    STEP_ARGUMENT, /* one for each input, just before their call */
    STEP_CALL,     /* of the function `key`; or else of one that is chosen at run time, perhaps the pointer `from` */
    STEP_LAMBDA,   /* the closure at `from` has been made for the lambda `key` */
    STEP_NAME,     /* the subject file names the pointer at `from` */

    /* These give the order. */
    STEP_IF,
    STEP_ELSE,
    STEP_LOOP,
    STEP_SWITCH, /* or any block that can be left early */
    STEP_END,
    STEP_CASE,
    STEP_LABEL,
    STEP_JUMP,
    STEP_STOP,   /* by an exception, a `goto`, or a call that does not return */
    STEP_RETURN, /* the pointer `from` */
};

/* The parameters follow these. */
enum flow_input { INPUT_THIS, INPUT_RESULT, INPUT_FIRST_PARAMETER };

enum touch { TOUCH_READ, TOUCH_WRITE, TOUCH_CALL, TOUCH_VIRTUAL_BASE };

enum passing {
    PASS_NO_POINTER,
    PASS_CONSTANT, /* the integer `key` */
    PASS_POINTER,  /* `key` tells the types of pointees apart */
    PASS_REFERENCE,
    PASS_OBJECT, /* a copy of that at `from` */
};

/* Whether a condition could be what tells the sides apart. A test of a bound or for null cannot. */
enum condition {
    CONDITION_PLAIN,
    CONDITION_MAYBE_FLAG, /* such as an integer that is compared */
    CONDITION_FLAG,
};

/* Part of a flow's `slots`. */
struct slot_range {
    uint32_t first, count;
};

struct flow_step {
    enum step_kind kind : 8;
    enum touch touch : 4;
    enum passing passing : 4;
    enum condition condition : 4;
    bool on_device : 1;   /* elements; or a touch by a kernel of a library's */
    bool has_slots : 1;   /* the elements of an offset */
    bool is_const : 1;    /* what an argument points or refers to */
    bool is_untyped : 1;  /* so it may have any slots */
    bool is_void : 1;     /* the parameter is a `void *` */
    bool is_callable : 1; /* an argument, whose call operator is `key` unless it has several */
    step_number from;
    union {
        step_number value;
        uint32_t argument_count;
    };
    struct slot_range slots; /* of a copy, or of what an argument points or refers to */
    uint64_t key;
    struct relative_place place;
};

struct flow {
    ARRAY(struct flow_step) steps;
    ARRAY(uint64_t) slots;
};

/* The keys of members that have no name. */
static const uint64_t VIRTUAL_TABLE_KEY = 0x9e3779b97f4a7c15, CAPTURED_THIS_KEY = 0xc2b2ae3d27d4eb4f;

uint64_t capture_key(const char *name);

static inline const struct flow_step *step_at(const struct flow *flow, step_number number) {
    return &flow->steps.items[number - 1];
}

#endif
