/* clang's errors, by their kind. extract/clang_wording.c is the only code that reads their text. */
#ifndef XSPACED_ANALYSIS_IR_ERROR_H
#define XSPACED_ANALYSIS_IR_ERROR_H

#include "analysis/ir/place.h"
#include "support/array.h"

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
    ERROR_SHARED_REDECLARATION, /* an `extern __shared__` array is declared again with another type */
    ERROR_BUILTIN_WRITE,
    ERROR_REFERENCE_CAPTURE,
    ERROR_UNSUPPORTED_ON_DEVICE,
    ERROR_HALF,
    ERROR_CLOSURE_ASSERTION, /* a library's static assertion about extended lambdas fails */
};

struct wrong_side_error {
    bool callee_is_host, is_constructor;
    const char *member; /* the member that keeps an implicit constructor on the other side; or NULL */
};

enum space_conflict {
    CONFLICT_OF_OVERLOADS,
    CONFLICT_WITH_CONSTEXPR,
    CONFLICT_WITH_TEMPLATE,
    CONFLICT_WITH_DECLARATION
};

enum half_error_form {
    HALF_CONVERSION,
    HALF_UNARY_OPERATOR, /* also any operator of which only the left operand is known */
    HALF_BINARY_OPERATOR,
    HALF_NOT_CONSTANT,
    HALF_UNKNOWN_TYPES
};

struct half_error {
    enum half_error_form form;
    const char *from, *to; /* for an operator, its left and right operands */
    bool is_ambiguous, is_cast;
};

/* What an ordinary error suggests that the code was written for. */
enum error_clue { CLUE_OTHER_STANDARD = 1, CLUE_OTHER_ARCHITECTURE = 2 };

enum note_role {
    NOTE_OTHER,
    NOTE_INSTANTIATION, /* on the way to the error */
    NOTE_PATH,          /* a call or #include on the way there */
};

struct error_note {
    struct place place;
    const char *message;
    enum note_role role;
};

/* What the parser did not find, which another target may have. */
struct sought_name {
    const char *name;  /* unqualified; NULL if the error is of no such kind */
    const char *types; /* an argument that no overload takes, or a template's arguments; NULL if the name is unknown */
};

/* An error of clang's that code outside the system headers caused. Its messages are only to be shown. */
struct parser_error {
    enum error_kind kind;
    struct place place;
    struct place origin; /* in a system header, if `place` only leads there */
    const char *message;
    const char *subject; /* the first name that the message quotes; or NULL */
    fact_key target;     /* the function or variable that it is about, if that is known */
    fact_key closure; /* the extended device lambda that its template arguments hold, if a trait was asked about that */
    unsigned clues;
    bool is_deferred; /* clang gave it only once it compiled the function, whose tree is therefore whole */
    struct sought_name sought;
    ARRAY(struct error_note) notes;
    union {
        struct wrong_side_error wrong_side; /* ERROR_WRONG_SIDE_CALL */
        enum space_conflict conflict;       /* ERROR_SPACE_CONFLICT */
        struct half_error half;             /* ERROR_HALF */
        bool kernel_returns_value;          /* ERROR_KERNEL_DECLARATION */
        bool initializes_shared;            /* ERROR_DEVICE_INITIALIZER */
    };
};

#endif
