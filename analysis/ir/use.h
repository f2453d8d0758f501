/* The things that a function's body does. */
#ifndef XSPACED_ANALYSIS_IR_USE_H
#define XSPACED_ANALYSIS_IR_USE_H

#include "analysis/ir/type.h"
#include "analysis/ir/value.h"

enum use_kind {
    USE_CALL,
    USE_LAUNCH,
    USE_FUNCTION_ADDRESS,
    USE_VIRTUAL_TABLE, /* a constructor needs each virtual member */
    USE_LAMBDA,        /* a lambda is written here */
    USE_CLOSURE,       /* a variable that holds a lambda is named here */
    USE_RESULT_QUERY,  /* `invoke_result` or the like is asked about a lambda */
    USE_HALF_CAST,     /* the target is the constructor or conversion that does it */
    USE_VARIABLE,
    USE_EXCEPTION,
    USE_RTTI,
    USE_COMPLEX, /* arithmetic on `_Complex` */
    USE_LONG_DOUBLE,
    USE_SHARED_ALLOCATION, /* memory that both sides can read is allocated for this type */
    USE_TYPE,              /* a type that may differ by side is named here */
    USE_TEMPLATE_ARGUMENT, /* gives a class or a function to the instantiation whose call is at `site` */
    USE_INSTRUCTION,       /* inline PTX that some GPUs lack */
    USE_RESTRICTED,        /* nvcc allows this construct only in some places */
    USE_GAP,               /* the parser lost some code here, so other uses may be missing */
};

/* These are sets of kinds, for `is_among`. Each holds the one before. */
enum {
    CALLING_USES = 1 << USE_CALL | 1 << USE_LAUNCH,
    NAMING_USES = CALLING_USES | 1 << USE_FUNCTION_ADDRESS,
    LINKING_USES = NAMING_USES | 1 << USE_VIRTUAL_TABLE, /* those that need the target's code */
    LEADING_USES = LINKING_USES | 1 << USE_LAMBDA,       /* those that a path can follow */
    FUNCTION_USES = LEADING_USES | 1 << USE_CLOSURE | 1 << USE_RESULT_QUERY | 1 << USE_HALF_CAST,
};

/* Why there is a call. The last two hold for any use in code that is borrowed from another declaration. */
enum call_form {
    CALL_WRITTEN,
    CALL_CONSTRUCTOR,
    CALL_DESTRUCTOR,
    CALL_CONVERSION,
    CALL_RANGE_FOR,
    CALL_BINDING,
    CALL_DEFAULT_ARGUMENT,
    CALL_MEMBER_INITIALIZER,
};

enum evaluation {
    EVALUATED,
    UNEVALUATED,
    DISCARDED, /* by `if constexpr` */
};

enum constancy {
    AT_RUN_TIME,
    IN_CONSTANT_EXPRESSION,
    IN_CONSTEXPR_INITIALIZER, /* of a local, which is one kind of constant expression */
    IN_ARRAY_BOUND,           /* which is another, though host code may leave it to run time */
};

/* The object that an argument is, or is a part of. */
enum argument_source {
    FROM_ELSEWHERE, /* behind a pointer or a reference, in device memory, or the result of an operator */
    FROM_TEMPORARY,
    FROM_PARAMETER,
    FROM_VARIABLE, /* with no memory space */
};

struct argument {
    struct relative_place place; /* nowhere for a default argument */
    const char *name;            /* of the parameter or variable */
    enum argument_source source;
    struct value value;
    bool is_by_reference; /* an lvalue reference, to an object of more than one byte */
};

struct call_facts {
    ARRAY(struct argument) arguments; /* of a written call outside the system headers; a member's object is not one */
    const char *member; /* the data member that an unwritten call is for, whose name is at `expression`; or NULL */
    struct value object;
    int64_t value;
    bool has_value;    /* the call is constant, and gives that integer */
    bool is_dependent; /* in a template, and not resolved until it is instantiated */
    bool is_virtual;
    bool constructs_base;
    bool has_const_closure; /* the callee is a lambda, which is called through a const object or reference */
};

enum access {
    ACCESS_ADDRESS,
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_UPDATE, /* a write that reads the old value too */
    ACCESS_NONE,
};

/* What is done with a variable or a function that is named. address_flow.c fills in where its address goes. */
struct reference_facts {
    enum access access;
    bool is_part;             /* an element or member of the variable, not the whole */
    bool is_through_constant; /* a constexpr pointer to the function is named */
    bool is_unresolved;       /* the name depends on a template parameter or an error, and this is its only candidate */
    bool precedes_initializer; /* the constant gets its value only later in the file */
    bool is_launch_argument;   /* `receiver` is launched */
    bool is_unread;            /* the address goes only into a local pointer, which no live code reads through */
    parameter_set received_as; /* the parameter of `receiver` that is given the address directly */
    fact_key receiver;         /* the function that is given the address, perhaps through a local pointer */
};

enum keyword { KEYWORD_THROW, KEYWORD_TRY, KEYWORD_DYNAMIC_CAST, KEYWORD_TYPEID };

enum long_double_form {
    LONG_DOUBLE_TYPE,    /* a local of that type, a cast to it, or its size */
    LONG_DOUBLE_LITERAL, /* as an operand */
};

enum restricted_construct {
    /* Only host code may have these. */
    RESTRICTED_VARIABLE_LENGTH_ARRAY,
    RESTRICTED_EMPTY_ARRAY,
    RESTRICTED_VECTOR,
    RESTRICTED_FLOAT128,
    RESTRICTED_LABEL_ADDRESS,
    RESTRICTED_COROUTINE,
    RESTRICTED_ASM_CONSTRAINT,
    RESTRICTED_ASM_OPERAND,
    RESTRICTED_ASM_FLAGS,
    /* Each of these has a target. */
    RESTRICTED_HOST_METHOD,     /* a pointer to it is returned */
    RESTRICTED_BUILTIN_ADDRESS, /* as in `&threadIdx` */
    RESTRICTED_MANAGED_TYPE,    /* the variable is the operand of `decltype` */
    RESTRICTED_MANAGED_ADDRESS, /* its address is a template argument */
};

struct half_cast {
    const char *from, *to;
    const char *intrinsic; /* that the toolkit's conversion calls; empty if it calls none */
};

enum gap_kind { GAP_EXPRESSION, GAP_DECLARATION, GAP_STATEMENT, GAP_INSTANTIATION };

struct gap {
    enum gap_kind kind;
    const char *cause; /* the message of an error that was dropped in this function; NULL if there is none */
};

struct use {
    enum use_kind kind;
    enum call_form form;
    fact_key target;             /* a function or variable; or else a class, as a template argument */
    struct relative_place place; /* the name */
    struct relative_place site;  /* in the function's own text; differs from `place` in borrowed code */
    struct relative_place expression;
    enum evaluation evaluation;
    enum constancy constancy;
    uint32_t condition;      /* the innermost of the function's `conditions` that it depends on, counted from 1; or 0 */
    bool is_dead;            /* no path leads to it, as under a condition that is constant and false */
    bool is_short_circuited; /* it is dead as an operand of `?:`, `&&` or `||` that a constant rules out */
    bool is_constant;        /* the call, or the value read, is known when compiling */
    bool in_constructor_initializer, in_if_constexpr, in_return;
    bool in_requirement; /* it is in a requires-expression, where an invalid operand is no error */
    union {
        struct call_facts call;              /* USE_CALL, USE_LAUNCH */
        struct reference_facts reference;    /* USE_VARIABLE, USE_FUNCTION_ADDRESS */
        enum keyword keyword;                /* USE_EXCEPTION, USE_RTTI */
        enum restricted_construct construct; /* USE_RESTRICTED */
        enum long_double_form long_double;   /* USE_LONG_DOUBLE */
        unsigned query_traits;               /* USE_RESULT_QUERY: the library's, of the template that asks */
        const char *instruction;             /* USE_INSTRUCTION: the opcode, or a special register */
        struct gap gap;                      /* USE_GAP */
        const struct half_cast *half_cast;   /* USE_HALF_CAST */
        const struct type_facts *type;       /* USE_SHARED_ALLOCATION, USE_TYPE */
    };
};

static inline bool is_among(const struct use *use, unsigned kinds) { return kinds >> use->kind & 1; }
static inline bool is_evaluated(const struct use *use) { return use->evaluation == EVALUATED; }
static inline bool in_constant_expression(const struct use *use) { return use->constancy != AT_RUN_TIME; }
/* Whether the use happens when the program runs. */
static inline bool is_live(const struct use *use) {
    return is_evaluated(use) && !in_constant_expression(use) && !use->is_dead && !use->is_constant;
}
static inline bool is_borrowed(const struct use *use) {
    return use->form == CALL_DEFAULT_ARGUMENT || use->form == CALL_MEMBER_INITIALIZER;
}
static inline bool is_write(enum access access) { return access == ACCESS_WRITE || access == ACCESS_UPDATE; }

static inline const char *keyword_name(enum keyword keyword) {
    static const char *const names[] = {[KEYWORD_THROW] = "throw",
                                        [KEYWORD_TRY] = "try",
                                        [KEYWORD_DYNAMIC_CAST] = "dynamic_cast",
                                        [KEYWORD_TYPEID] = "typeid"};
    return names[keyword];
}

#endif
