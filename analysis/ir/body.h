/* The typed form of a function's body: its operations, in the order in which they run, in nested regions.
 *
 * An operation may give a value, which later operations name by its number. Variables are memory, which is loaded
 * and stored, and a reference is a pointer. An object of a class is never a value, so operations take its address.
 * Each pointer inside an object has a *slot*, which is the sum of the keys of the members that lead to it. All elements
 * of an array share one slot. Code that no path reaches is left out. */
#ifndef XSPACED_ANALYSIS_IR_BODY_H
#define XSPACED_ANALYSIS_IR_BODY_H

#include "analysis/ir/place.h"
#include "support/array.h"

/* An operation's number, counted from 1. As an operand, 0 is a value of which nothing is known. */
typedef uint32_t value_id;

enum scalar_type {
    SCALAR_VOID,
    SCALAR_BOOL,
    SCALAR_I8,
    SCALAR_U8,
    SCALAR_I16,
    SCALAR_U16,
    SCALAR_I32,
    SCALAR_U32,
    SCALAR_I64,
    SCALAR_U64,
    SCALAR_F32,
    SCALAR_F64,
    SCALAR_POINTER,
    SCALAR_OTHER, /* such as a vector or a pointer to a member */
};

/* The comments call the operands `a` and `b`. */
enum opcode {
    /* These give the address of memory that the function can always use. */
    OP_PARAMETER, /* the variable of the input `key`; see `enum call_input` */
    OP_LOCAL,
    OP_TEMPORARY,
    OP_GLOBAL, /* the variable `key`, which is the local `a` if this function declares it */
    OP_STRING,
    OP_NEW,
    OP_NULL, /* or the small `constant` that is cast to a pointer, as some of the runtime's handles are */

    /* These give other addresses. */
    OP_FUNCTION,
    OP_VIRTUAL_TABLE,
    OP_ELEMENTS, /* of the container at `a`; in device code, only if that may call the accessor `key` */
    OP_SIDE,     /* `a` if its side is known, or else memory that a framework has on the `enum memory_side` in `key` */
    OP_PLACED,   /* of a tensor that is made from the one with the memory `a`, where the options with `b` say */
    OP_MEMBER,   /* the member `key` of the object at `a` */
    OP_OFFSET,   /* `b` elements after `a`, each of `key` bytes */

    /* These compute as the operators of C++ do. */
    OP_UNKNOWN,
    OP_CONSTANT,   /* `constant` or `real`, as its type says */
    OP_COORDINATE, /* one of the built-in variables; see `coordinate_key` */
    OP_CONVERT,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_ADD,
    OP_SUBTRACT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_XOR,
    OP_OR,
    OP_LESS,
    OP_GREATER,
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LOGICAL_AND, /* it follows the OP_IF region that computes `b`, and so does the next */
    OP_LOGICAL_OR,
    OP_DEVICE_TYPE, /* the `enum device_type` of the tensor at `a` */
    OP_LOAD,

    /* These have an effect. */
    OP_STORE,  /* the value `b` at `a`; the type is that of the value */
    OP_COPY,   /* the object at `b`, whose pointers are in `slots`, to `a` */
    OP_FORGET, /* anything may happen to the object at `a` */
    OP_TOUCH,  /* another access to the memory at `a`, by the library function `key` if that is not 0 */
    OP_DELETE,
    OP_ASSEMBLY,
    OP_ARGUMENT,  /* each of the next three directly follows `argument_count` of these */
    OP_CONFIGURE, /* a launch's grid, block, bytes of shared memory and stream */
    OP_CALL,      /* of the function `key`, or else of one that is chosen at run time, perhaps by the pointer `a` */
    OP_LAUNCH,    /* a call of a kernel, with the configuration `b` */
    OP_LAMBDA,    /* the closure at `a` has been made for the lambda `key` */
    OP_NAME,      /* the subject file names the pointer at `a`, so hover may ask about it */

    /* These open a region, which OP_END closes. */
    OP_IF,
    OP_LOOP,
    OP_SWITCH,
    OP_BLOCK, /* it runs once, and OP_BREAK leaves it */
    OP_TRY,

    /* These divide or close a region. */
    OP_ELSE,
    OP_WHILE, /* the loop ends unless `a` is true */
    OP_NEXT,  /* OP_CONTINUE leads here, or else to the loop's start if it has no such label */
    OP_CASE,  /* for the values from `a` to `b` */
    OP_DEFAULT,
    OP_CATCH,
    OP_LABEL,
    OP_END,

    /* These end a path. */
    OP_BREAK,
    OP_CONTINUE,
    OP_RETURN,
    OP_GOTO, /* to any OP_LABEL */
    OP_STOP, /* by an exception, or after a call that does not return */
};

/* A call's arguments are the object's address, the address for a result of class type, and then the written ones. */
enum call_input { INPUT_THIS, INPUT_RESULT, INPUT_FIRST_PARAMETER };

enum coordinate { THREAD_INDEX, BLOCK_INDEX, BLOCK_SIZE, GRID_SIZE, WARP_SIZE };
enum { AXIS_COUNT = 3 };

enum touch { TOUCH_READ, TOUCH_WRITE, TOUCH_CALL, TOUCH_VIRTUAL_BASE };

/* An argument's `key` is that of its object's class, if that has named pointers and the object is not callable. */
enum argument_mode {
    BY_VALUE,   /* a number, or the address of an object that holds no pointer */
    BY_POINTER, /* the argument's `key` tells the types of pointees apart */
    BY_REFERENCE,
    BY_COPY, /* of the object at `a` */
};

/* A part of a body's `slots`. */
struct slot_range {
    uint32_t first, count;
};

/* Which files can name a member or a variable, and so may store to it. */
enum visibility {
    VISIBLE_IN_UNIT,
    VISIBLE_TO_METHODS, /* it is private, and its class has no friend and no template */
    VISIBLE_WITH_CLASS,
    VISIBLE_TO_LINKER,
};

/* A data member, or a variable with static storage, outside the system headers. It is a pointer, or a smart pointer, an
 * array or a container of them: no pointer in it has a name of its own. */
struct named_pointer {
    fact_key key; /* the same in every file; a variable's is its own */
    fact_key class;
    const char *name; /* qualified */
    struct relative_place place;
    enum visibility visibility;
    bool is_overwritten; /* the body may store to it in a way that no operation shows */
};

struct operation {
    enum opcode opcode : 8;
    enum scalar_type type : 4;
    enum touch touch : 2;
    enum argument_mode mode : 2;
    bool is_enum : 1;     /* the type is that of an enumeration's values */
    bool is_literal : 1;  /* a constant is written as an integer literal or an enumerator */
    bool names_local : 1; /* a load is written as the name of a local, which may be a reference or be captured */
    bool may_fault : 1;   /* a load, a store or a copy's read is of memory that the function did not make */
    bool on_device : 1;   /* elements are in device memory, or a touch is by a library's kernel */
    bool has_slots : 1;   /* a member, or the element of an offset or a container, holds pointers that are followed */
    bool is_in_union : 1; /* a member shares its bytes with others */
    bool is_volatile : 1; /* a load or a store is of a volatile object */
    bool affects_pointers : 1; /* a call may use or change a pointer that its caller can see */
    bool is_pure : 1;          /* a call does nothing but compute its value */
    bool is_const : 1;         /* an argument points or refers to something const */
    bool is_untyped : 1;       /* an argument's pointee may have any slots */
    bool is_void : 1;          /* an argument's parameter is a `void *` */
    bool is_object : 1;   /* an argument refers to a number, or to an object of a class outside the system headers */
    bool is_buffer : 1;   /* an argument points to numbers other than characters */
    bool is_array : 1;    /* an argument refers to an array */
    bool may_pin : 1;     /* a tensor that is placed on the host is pinned if the one that it is made from may be */
    bool is_tensor : 1;   /* a name is that of a tensor, or a load is of a tensor's memory */
    bool is_callable : 1; /* an argument has a call operator, which is `key` unless it has several */
    uint32_t use;         /* which of the function's uses it carries out, counted from 1; or 0 */
    value_id a, b;
    union {
        struct slot_range slots; /* of a copy, or of what an argument points or refers to */
        uint32_t argument_count;
        uint32_t named_pointer; /* which of the body's a member or a global is, counted from 1; or 0 */
    };
    union {
        uint64_t key;
        int64_t constant;
        double real;
    };
    struct relative_place place; /* nowhere if no finding can be about it */
};

struct body {
    ARRAY(struct operation) operations;
    ARRAY(uint64_t) slots;
    ARRAY(struct named_pointer) named_pointers;
};

/* These are the keys of members that have no name. */
static const uint64_t VIRTUAL_TABLE_KEY = 0x9e3779b97f4a7c15, CAPTURED_THIS_KEY = 0xc2b2ae3d27d4eb4f;
/* The pointers in a container's elements are slots of the container itself, under this key. */
static const uint64_t ELEMENTS_KEY = 0x165667b19e3779f9;

/* Returns the key of the closure's member that holds this capture. */
uint64_t capture_key(const char *name);
/* Returns the key of a member of a class that is no template, by their unqualified names. */
uint64_t key_of_member(const char *class, const char *member);
static inline uint64_t coordinate_key(enum coordinate coordinate, unsigned axis) {
    return (uint64_t)coordinate * AXIS_COUNT + axis;
}

static inline const struct operation *operation_at(const struct body *body, value_id number) {
    return &body->operations.items[number - 1];
}
static inline bool declares_variable(enum opcode opcode) { return opcode == OP_PARAMETER || opcode == OP_LOCAL; }
static inline bool may_name_pointer(enum opcode opcode) { return opcode == OP_MEMBER || opcode == OP_GLOBAL; }
static inline bool is_call_or_launch(enum opcode opcode) { return opcode == OP_CALL || opcode == OP_LAUNCH; }
static inline bool has_arguments(enum opcode opcode) { return opcode == OP_CONFIGURE || is_call_or_launch(opcode); }
static inline bool opens_region(enum opcode opcode) { return opcode >= OP_IF && opcode <= OP_TRY; }

#endif
