/* What one pass of the parser saw, as plain data: no cursors, and no verdicts.
 *
 * Facts come in layers, one for each precompiled header and one for the file itself. A layer never changes once
 * another stands on it, and its entities hide those below with the same key. Entities name each other by key. A key is
 * the same in both passes and from one parse to the next, so layers can be stored, reused and compared.
 * A new pointer, array or place must be added to traverse.c. */
#ifndef XSPACED_ANALYSIS_FACTS_FACTS_H
#define XSPACED_ANALYSIS_FACTS_FACTS_H

#include "support/array.h"
#include "support/map.h"

#include <stdint.h>

typedef uint64_t fact_key; /* 0 is nothing */

/* The text that a precompiled header was built from. */
enum { PREAMBLE_FILE = 1 };
/* clang's own limit. */
enum { DEEPEST_INCLUDE = 200 };

/* Bytes of a file. Text from a macro's body is at the macro's name. */
struct place {
    fact_key file; /* 0 is nowhere */
    uint32_t begin, end;
    bool in_system_header; /* the toolkit, the standard library, or what -isystem finds: these get fewer facts */
};

/* The first three have the values of `enum execution_space`. */
enum specifier {
    SPECIFIER_HOST = 1,
    SPECIFIER_DEVICE = 2,
    SPECIFIER_GLOBAL = 4,
    SPECIFIER_SHARED = 8,
    SPECIFIER_CONSTANT = 16,
    SPECIFIER_MANAGED = 32,
    SPECIFIER_GRID_CONSTANT = 64,
    EXECUTION_SPECIFIERS = SPECIFIER_HOST | SPECIFIER_DEVICE | SPECIFIER_GLOBAL,
    MEMORY_SPECIFIERS = SPECIFIER_DEVICE | SPECIFIER_SHARED | SPECIFIER_CONSTANT | SPECIFIER_MANAGED,
};

enum use_kind {
    USE_CALL,
    USE_LAUNCH,
    USE_FUNCTION_ADDRESS,
    USE_VIRTUAL_TABLE, /* a constructor needs each virtual member */
    USE_LAMBDA,        /* a lambda is written here */
    USE_CLOSURE,       /* a variable that holds a lambda is named here */
    USE_RESULT_QUERY,  /* `invoke_result` or the like is asked about a lambda */
    USE_VARIABLE,
    USE_LOCAL_BY_REFERENCE, /* a local or a temporary is bound to a kernel's reference parameter */
    USE_EXCEPTION,          /* `throw` or `try` */
    USE_RTTI,               /* `dynamic_cast` or `typeid` */
    USE_COMPLEX,            /* arithmetic on `_Complex` */
    USE_LONG_DOUBLE,        /* a local of that type, a cast to it, its size, or arithmetic with its literal */
    USE_SHARED_ALLOCATION,  /* memory that both sides can read is allocated for this type */
    USE_HALF_CAST,          /* the target is the constructor or conversion that does it */
    USE_TYPE,               /* a type that holds a `long double` is named here */
};

/* Why there is a call. */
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

enum access { ACCESS_ADDRESS, ACCESS_READ, ACCESS_WRITE, ACCESS_NONE };

struct half_cast {
    const char *from, *to;
    const char *intrinsic; /* that the toolkit's conversion calls; empty if it calls none */
};

/* Something that a function's body does. */
struct use {
    enum use_kind kind;
    enum call_form form;
    enum access access;
    fact_key target;    /* a function or variable */
    fact_key passed_to; /* the function that is given this address */
    struct place place; /* the name */
    struct place site;  /* in the function's own text; differs from `place` for a default argument or initialiser */
    struct place expression;
    const char *detail; /* the keyword, or the name of the local or the trait */
    const struct half_cast *half_cast;
    const struct type_facts *type;
    int64_t value;
    bool is_unevaluated;
    bool in_constant_expression;
    bool in_constexpr_initializer; /* of a local, which is one kind of constant expression */
    bool is_dead;                  /* under a condition that is constant and false */
    bool is_constant;              /* the call, or the value read, is known when compiling */
    bool has_value;                /* and is the integer in `value` */
    bool is_dependent;             /* in a template, and not resolved until it is instantiated */
    bool is_virtual;
    bool is_launch_argument;
    bool in_constructor_initializer;
    bool constructs_base;
    bool in_if_constexpr;
    bool is_discarded; /* and so unevaluated */
    bool is_update;    /* a write that reads the old value too */
    bool is_part;      /* an element or member of the variable, not the whole */
};

/* A data member, a base, or the size of a record. */
struct layout_entry {
    const char *record, *member; /* `member` is empty for the record itself */
    fact_key instance;           /* tells the instantiations of one template apart */
    const char *type;
    int64_t offset, size;
    struct place place;
};

/* Why nvcc cannot name a type in the code that it generates. */
enum naming_problem { NAMEABLE, NAMING_LOCAL, NAMING_PRIVATE, NAMING_UNNAMED, NAMING_CLOSURE };

struct unnameable {
    enum naming_problem problem;
    const char *type;
    fact_key function; /* a closure type's lambda, or the function that a type is local to */
    struct place place;
};

typedef ARRAY(struct unnameable) unnameable_list;

/* A type that may cross between host and device. */
struct type_facts {
    const char *spelling;
    int64_t size, alignment;   /* negative if unknown */
    int64_t long_double_count; /* held by value */
    unsigned array_rank;
    bool is_lvalue_reference, is_rvalue_reference, is_pointer, is_const, is_initializer_list, is_polymorphic;
    const char *long_double;           /* the member that is one, empty for the type itself; else NULL */
    struct place long_double_place;    /* that member */
    ARRAY(struct layout_entry) layout; /* of the records that it holds or points to */
    unnameable_list unnameables;
};

struct parameter {
    const char *name;
    struct place place;
    unsigned specifiers;
    bool spells_complex; /* `_Complex` is written in its type, not behind a typedef */
    const struct type_facts *type;
};

enum capture_kind { CAPTURE_COPY, CAPTURE_REFERENCE, CAPTURE_THIS, CAPTURE_THIS_COPY };

struct capture {
    const char *name;
    enum capture_kind kind;
    struct place place;     /* in the capture list, or else the first use */
    struct place first_use; /* nowhere if the body does not use it */
    const struct type_facts *type;
    bool is_implicit, is_init_capture, is_pack_element;
    bool holds_local_address; /* an init-capture such as `p = &local` */
    bool is_modified;         /* by the body, which a copy would not allow */
    bool may_be_anywhere;     /* a reference variable, or the `this` of a class that allocates its own objects */
};

/* A local that a lambda with a default capture first names inside `if constexpr`. */
struct late_capture {
    const char *name;
    struct place place;
};

struct lambda {
    struct place introducer; /* from `[` to `]` */
    struct place signature;  /* from there to the body */
    char capture_default;    /* '=', '&' or NUL */
    uint64_t call_type;      /* a hash of its call operator's type */
    bool is_generic, has_return_type, says_constexpr, has_specifier_after_parameters;
    ARRAY(struct capture) captures;
    ARRAY(struct late_capture) late_captures;
};

struct declaration {
    struct place name;
    struct place head;             /* from where its text begins, to its name */
    unsigned specifiers;           /* written on this one */
    struct place kernel_attribute; /* under nvcc, such as `__launch_bounds__`; nowhere if there is none */
    bool is_invalid;
    bool is_bare_friend; /* with no specifier, after another declaration or in a class template: it adds no side */
};

enum function_kind {
    FUNCTION_FREE,
    FUNCTION_METHOD,
    FUNCTION_CONSTRUCTOR,
    FUNCTION_DESTRUCTOR,
    FUNCTION_CONVERSION,
    FUNCTION_LAMBDA,
    FUNCTION_INITIALIZER, /* stands for the initialiser of a variable outside any function */
};

/* What nvcc asks of a kernel, or of the function around an extended lambda. Only filled in for those. */
struct signature {
    bool is_private, in_private_class, in_local_class, is_friend_definition;
    bool returns_value, is_variadic, has_exception_specification, says_inline;
    bool has_auto_parameter, has_unnamed_template_parameter, has_misplaced_pack, has_several_packs;
    ARRAY(struct parameter) parameters;
    unnameable_list unnameable_arguments;
    unnameable_list unnameable_types; /* of its parameters and result */
};

struct function {
    fact_key key;
    fact_key pattern;       /* the template that it comes from */
    fact_key enclosing;     /* the function around a lambda; a closure's lambda; an initialiser's variable */
    const char *name;       /* qualified, without template arguments */
    fact_key operand_class; /* of a free function outside the system headers: its first parameter's class */
    fact_key operator_type; /* of an operator that nvcc may choose, or pass over, late: its name and operands */
    const char *holder;     /* the local variable that a lambda initialises; or NULL */
    enum function_kind kind;
    struct place place; /* its name */
    struct place extent, body;
    unsigned specifiers; /* written, on any declaration */
    unsigned implied;    /* added by clang */
    bool has_body;       /* and its uses are listed. Library code that cannot lead to a fault has none */
    bool is_pattern;     /* a template, or inside one */
    bool is_instantiation, is_explicit_instantiation;
    bool is_discardable; /* compiled only where it is used: inline, internal, or implicitly instantiated */
    bool is_constexpr, is_consteval, is_defaulted, is_implicit, is_virtual, is_builtin, is_noreturn;
    bool has_deduced_return, has_parameters;
    bool does_work; /* a constructor or destructor with statements, or that gives a member a value */
    bool leaves_member_unset, sets_virtual_table; /* a constructor */
    bool has_statements;
    bool reads_local;       /* an initialiser that needs a parameter or local of its function */
    bool is_self_contained; /* nothing outside its body depends on what is in it */
    uint64_t body_shape;    /* of a user's constexpr function: differs between passes if its code does */
    const struct lambda *lambda;
    const struct signature *signature;
    ARRAY(struct declaration) declarations; /* in the user's code */
    ARRAY(fact_key) overridden;
    ARRAY(struct use) uses;
};

enum variable_scope { SCOPE_NAMESPACE, SCOPE_CLASS, SCOPE_STATIC_LOCAL, SCOPE_LOCAL, SCOPE_FIELD, SCOPE_PARAMETER };

/* A variable with static storage, or with a memory space specifier. */
struct variable {
    fact_key key;
    fact_key owner; /* the function that it is local to */
    const char *name;
    struct place place;
    struct place declaration; /* up to its name; nowhere in a system header */
    enum variable_scope scope;
    unsigned specifiers, implied;
    fact_key initializer; /* the function that stands for its initialiser, if there is one */
    bool has_written_initializer, lacks_default_constructor;
    bool is_constexpr, is_constant; /* the second: a const scalar whose value is known when compiling */
    bool is_pointer, is_reference, is_record, is_empty_record; /* a reference is a pointer too */
    bool is_const, is_array, is_thread_local, is_pattern, is_builtin, has_value;
    int64_t value;
    const struct type_facts *type; /* for the user's variables in device memory */
};

enum error_kind {
    ERROR_OTHER,
    ERROR_MISSING_HEADER,
    ERROR_PRECOMPILED_HEADER,
    ERROR_WRONG_SIDE_CALL,
    ERROR_HOST_VARIABLE,
    ERROR_KERNEL_NOT_LAUNCHED,
    ERROR_NOT_A_KERNEL,
    ERROR_DEVICE_LAUNCH,
    ERROR_EXCEPTION,
    ERROR_KERNEL_DECLARATION,
    ERROR_SPACE_CONFLICT,
    ERROR_REDEFINITION,
    ERROR_HIDDEN_OVERRIDE,
    ERROR_DEVICE_INITIALIZER,
    ERROR_MEMORY_SPACE,
    ERROR_REFERENCE_CAPTURE,
    ERROR_UNSUPPORTED_ON_DEVICE,
    ERROR_HALF,
    ERROR_LAMBDA_RESULT, /* libcu++ refuses the lambda that is its target */
};

enum space_conflict {
    CONFLICT_OF_OVERLOADS,
    CONFLICT_WITH_CONSTEXPR,
    CONFLICT_WITH_TEMPLATE,
    CONFLICT_WITH_DECLARATION
};

enum half_error_form {
    HALF_CONVERSION,
    HALF_UNARY_OPERATOR, /* or another of which only the left operand is known */
    HALF_BINARY_OPERATOR,
    HALF_NOT_CONSTANT,
    HALF_UNKNOWN_TYPES
};

struct half_error {
    enum half_error_form form;
    const char *from, *to; /* or an operator's left and right operands */
    bool is_ambiguous, is_cast;
};

struct error_note {
    struct place place;
    const char *message;
    bool leads_there; /* an instantiation, call or #include on the way to the error */
};

/* An error of clang's that code outside the system headers caused. Its messages are only to be shown. */
struct parser_error {
    enum error_kind kind;
    struct place place;
    struct place origin; /* in a system header, if `place` only leads there */
    const char *message;
    const char *subject; /* the first name that the message quotes; or NULL */
    fact_key target;     /* the function or variable that it is about, if that is known */
    ARRAY(struct error_note) notes;

    struct {
        bool callee_is_host, is_constructor;
    } wrong_side;                 /* ERROR_WRONG_SIDE_CALL */
    enum space_conflict conflict; /* ERROR_SPACE_CONFLICT */
    struct half_error half;       /* ERROR_HALF */
    bool kernel_returns_value;    /* ERROR_KERNEL_DECLARATION */
    bool initializes_shared;      /* ERROR_DEVICE_INITIALIZER */
};

/* nvcc's `__nv_is_extended_*` traits. prelude/closure_traits.h has these values too. */
enum closure_trait { CLOSURE_DEVICE = 1, CLOSURE_HOST_DEVICE = 2, CLOSURE_PRESERVED_RETURN_TYPE = 4 };

/* Some code has asked for a closure's traits. */
struct closure_question {
    fact_key lambda;
    const char *spelling;
    uint64_t size, identity; /* by which C++ can tell the closure */
    unsigned guess, answer;  /* the traits that the parse went by, and nvcc's */
};

typedef ARRAY(struct closure_question) closure_questions;

enum rewording_kind {
    REWORD_STATIC_MEMBER, /* `object.member`, as `Class::member` */
    REWORD_KERNEL_FRIEND, /* the `void` of a friend declaration, as `__global__ void` */
    REWORD_TYPE_NAME,     /* `T::type`, as `typename T::type` */
    REWORD_OPERATOR,      /* that of `object.operator()<T>`, as `template operator` */
    REWORD_CONSTEXPR,     /* on a template that can never be evaluated, as `inline` */
};

/* Text that nvcc accepts, and that clang would accept in other words. */
struct rewording {
    enum rewording_kind kind;
    struct place place;
};

enum pragma_kind { PRAGMA_EXEC_CHECK_DISABLE, PRAGMA_SUPPRESS, PRAGMA_DEFAULT, PRAGMA_ERROR, PRAGMA_PUSH, PRAGMA_POP };

/* One of nvcc's, outside the toolkit. */
struct pragma {
    enum pragma_kind kind;
    struct place place; /* for the first kind, up to the end of the declaration's head that follows */
    int number;
};

struct source_file {
    fact_key key;
    const char *path;
    const char *included_as; /* in a precompiled header, the name that the include path was searched for; or NULL */
    bool is_system_header;
    struct place included_at; /* nowhere for the main file, and for what the command line includes */
};

/* A library function that the toolkit redeclares with specifiers. */
struct redeclaration {
    fact_key function;
    unsigned specifiers;
};

struct facts {
    struct arena arena;
    const struct facts *below;
    ARRAY(struct source_file *) files;
    ARRAY(struct function *) functions;
    ARRAY(struct variable *) variables;
    ARRAY(struct redeclaration *) redeclarations;
    ARRAY(struct parser_error) errors;
    ARRAY(struct pragma) pragmas;
    closure_questions closure_questions; /* like the errors, not stored */
    ARRAY(struct rewording) rewordings;  /* nor are these */
    struct map files_by_key, functions_by_key, variables_by_key, redeclarations_by_key;
};

/* An empty layer, which borrows `below`. The caller frees it. */
struct facts *facts_new(const struct facts *below);
void facts_free(struct facts *facts);

/* These look through all layers, and give NULL for an unknown key. */
const struct source_file *facts_file(const struct facts *facts, fact_key key);
const struct function *facts_function(const struct facts *facts, fact_key key);
const struct variable *facts_variable(const struct facts *facts, fact_key key);
unsigned facts_redeclared_specifiers(const struct facts *facts, fact_key function);

/* These add a shallow copy to the top layer, which must not have the key yet. */
struct source_file *facts_add_file(struct facts *facts, const struct source_file *file);
struct function *facts_add_function(struct facts *facts, const struct function *function);
struct variable *facts_add_variable(struct facts *facts, const struct variable *variable);
/* Adds to what the top layer has for that function. */
void facts_add_redeclaration(struct facts *facts, struct redeclaration redeclaration);

fact_key file_key(const char *path);
/* Points into its name. */
const char *unqualified_name(const struct function *function);
/* Whether an unqualified name is one like `operator+` or `operator()`. */
bool is_operator_symbol(const char *name);

/* The place as seen from a file that includes it, at any depth; nowhere if that file does not. */
struct place place_seen_from(const struct facts *facts, struct place place, fact_key file);

static inline bool is_non_system(struct place place) { return place.file && !place.in_system_header; }
static inline bool same_start(struct place a, struct place b) { return a.file == b.file && a.begin == b.begin; }
static inline bool place_contains(struct place outer, struct place inner) {
    return outer.file && outer.file == inner.file && outer.begin <= inner.begin && inner.begin < outer.end;
}
/* Whether the target is a function. */
static inline bool use_names_function(const struct use *use) {
    return use->kind <= USE_RESULT_QUERY || use->kind == USE_HALF_CAST || use->kind == USE_LOCAL_BY_REFERENCE;
}

#endif
