/* The one scanner of preprocessor directives. It finds them and tells their kinds, and evaluates nothing. A `#` in a
 * comment or a literal starts none. Nothing here owns memory. */
#ifndef XSPACED_SUPPORT_DIRECTIVE_H
#define XSPACED_SUPPORT_DIRECTIVE_H

#include "support/lexer.h"

enum directive_kind {
    DIRECTIVE_NONE, /* there is no `#` at the offset */
    DIRECTIVE_IF,   /* also #ifdef and #ifndef */
    DIRECTIVE_ELSE, /* also #elif, #elifdef and #elifndef */
    DIRECTIVE_ENDIF,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_INCLUDE_NEXT,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_LINE,
    DIRECTIVE_ERROR,
    DIRECTIVE_OTHER,
};

struct directive {
    enum directive_kind kind;
    uint32_t begin, keyword, operand; /* the offsets of its `#` and of the next two tokens, or `end` if it lacks them */
    uint32_t end;                     /* just after its last token */
    struct text text;                 /* the whole text up to `end`, so that no lexing can run past the directive */
};

struct directive directive_at(struct text text, uint32_t offset);
/* Moves on to the first directive after `directive->end`. Returns false if there is none. */
bool next_directive(struct text text, struct directive *directive);
/* Returns the end of the directive that starts at the offset, or else the end of the token there. */
uint32_t skip_token_or_directive(struct text text, uint32_t offset);

/* The name between the quotes or angle brackets that open at the offset. It is empty if there are none. */
struct text header_name_at(struct text text, uint32_t offset);

static inline bool is_inclusion(enum directive_kind kind) {
    return kind == DIRECTIVE_INCLUDE || kind == DIRECTIVE_INCLUDE_NEXT;
}
static inline bool changes_macro(enum directive_kind kind) {
    return kind == DIRECTIVE_DEFINE || kind == DIRECTIVE_UNDEF;
}
/* How the directive changes the number of open conditionals. */
static inline int nesting_change(enum directive_kind kind) {
    return (kind == DIRECTIVE_IF) - (kind == DIRECTIVE_ENDIF);
}

#endif
