/* The one reader of clang's wording. Its diagnostics have no ids in the C API, so their kind is told from their text.
 */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_CLANG_WORDING_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_CLANG_WORDING_H

#include "analysis/ir/facts.h"

/* What an ordinary error may turn out to be, on a look at the tree. */
enum suspicion {
    SUSPECT_NOTHING,
    SUSPECT_NVCC_ACCEPTS,      /* nvcc accepts it, whatever the tree shows */
    SUSPECT_LOOP_PRAGMA,       /* nvcc accepts it, and it costs only the pragma */
    SUSPECT_POINTER_CAST,      /* nvcc accepts this cast to a smaller integer */
    SUSPECT_BRACED_ASSIGNMENT, /* nvcc accepts `pair = {a, b}` for a `half2`, which clang finds ambiguous */
    SUSPECT_UNUSED_TEMPLATE,   /* nvcc would see it only in an instantiation */
    SUSPECT_CAPTURE,           /* of a variable that a note points to */
    SUSPECT_MISSING_PARENTHESIS,
    SUSPECT_MISSING_TYPENAME,
    SUSPECT_MISSING_TEMPLATE,
    SUSPECT_NEVER_CONSTEXPR, /* a function has a local that no constant expression can */
    SUSPECT_SYNTAX,
    SUSPECT_NOT_CONSTANT, /* for a reason that a note gives */
    SUSPECT_UNARY_OPERATOR,
    SUSPECT_OPERATOR_DELETE,
    SUSPECT_OTHER_TYPE, /* a variable is declared again with another type */
    SUSPECT_CONSTANT_WRITE,
    SUSPECT_NO_MATCH,    /* no candidate of an overloaded call is viable */
    SUSPECT_NO_OPERATOR, /* no candidate of a compound assignment is viable */
    SUSPECT_FOLLOW_ON,   /* it follows from an earlier error */
};

enum note_meaning {
    MEANS_NOTHING,
    MEANS_DECLARATION,
    MEANS_WRONG_SIDE_CANDIDATE,
    MEANS_KERNEL_CANDIDATE,
    MEANS_UNCONVERTIBLE_CANDIDATE,
    MEANS_OTHER_CANDIDATE,
    MEANS_OTHER_SPECIFIERS, /* a declaration that would match but for its specifiers */
    MEANS_SPACE_COLLISION,  /* among an implicit member's parts */
    MEANS_CALLED_BY,
    MEANS_LEADS_THERE, /* through a member that the compiler writes */
    MEANS_INCLUSION,
    MEANS_INSTANTIATION,
    MEANS_UNKNOWN_OBJECT,
    MEANS_NOT_CONSTEXPR_VARIABLE,
    MEANS_NOT_CONSTEXPR_FUNCTION,
    MEANS_NVCC_ACCEPTS,
};

struct note_reading {
    enum note_meaning meaning;
    bool names_half_type;
    bool candidate_is_host;                               /* about a candidate on the wrong side */
    bool is_implicit_constructor, is_default_constructor; /* about that candidate too */
    const char *from, *to;                                /* the types of an unconvertible argument */
    unsigned argument;                                    /* that argument's position, from 1; 0 for the object */
};

/* A note may yet give the kind, so each kind's details are read whatever it is. */
struct error_reading {
    enum error_kind kind;
    enum suspicion suspicion;
    unsigned clues;
    const char *subject;
    struct sought_name sought;
    struct wrong_side_error wrong_side;
    enum space_conflict conflict;
    bool kernel_returns_value, initializes_shared;
    bool is_users; /* the message has the user's words, as of an `#error`, which say nothing of the error's kind */
};

/* The strings of both results are in the arena. */
struct error_reading read_error_message(struct arena *arena, const char *message, const char *category);
struct note_reading read_note_message(struct arena *arena, const char *message);
/* Makes the error an ERROR_HALF if its message is about converting such a type, or if `is_known` says that it is. */
void read_half_error(struct arena *arena, struct parser_error *error, bool is_known);
/* Whether the words name `half`, `bfloat16` or a pair of them. */
bool names_half_type(const char *words);
/* clang spells a closure type by its place, and so the same way wherever it does. */
bool message_names_type(const char *message, const char *spelling);
bool tells_of_unmatched_pop(const char *warning);
/* Reads the left operand's type from the message of a SUSPECT_BRACED_ASSIGNMENT. The result is in the arena. */
const char *assigned_type(struct arena *arena, const char *message);
bool is_error_directive_category(const char *category);
/* clang checks an `asm` statement for the processor that it parses for, which need not be the one that runs it. */
bool is_assembly_category(const char *category);

#endif
