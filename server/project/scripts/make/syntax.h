/* The tree of a Makefile, in GNU Make's syntax. References to variables stay in it as text, because their meaning is
 * known only when they are expanded. The parser takes any bytes. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_MAKE_SYNTAX_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_MAKE_SYNTAX_H

#include "support/array.h"
#include "support/text.h"

#define MAKE_BLANKS " \t\n"

struct make_assignment {
    const char *name, *value;
    enum { ASSIGN_RECURSIVE, ASSIGN_SIMPLE, ASSIGN_APPEND, ASSIGN_IF_UNDEFINED, ASSIGN_SHELL } kind;
    bool overrides, exports;
    bool has_reference; /* in its value, as it is written */
};

enum make_statement_kind {
    MAKE_EXPRESSION, /* is expanded only for its effects, as `$(eval ...)` is */
    MAKE_ASSIGNMENT,
    MAKE_TARGET_ASSIGNMENT,
    MAKE_RULE,
    MAKE_CONDITIONAL,
    MAKE_INCLUDE,
    MAKE_OPTIONAL_INCLUDE,
    MAKE_VPATH,
    MAKE_EXPORT,
    MAKE_UNEXPORT,
    MAKE_UNDEFINE,
};

struct make_statement {
    enum make_statement_kind kind;
    unsigned line;
    /* The whole line, if it starts with a tab. It belongs to a recipe if it follows a rule, whatever its kind is. */
    const char *as_recipe;
    const char *text;          /* the targets, the expression, or what follows a directive */
    const char *prerequisites; /* of a rule */
    const char *first_command; /* what follows a rule's semicolon; or NULL */
    struct make_assignment assignment;
    struct make_conditional *conditional;
    struct make_statement *next;
};

struct make_branch {
    struct make_statement *first;
    struct text text;
    bool stops_build; /* one of its own statements is an `$(error ...)` */
};

/* `ifeq` and `ifneq` compare two operands. `ifdef` and `ifndef` test a name, and have no right operand. */
struct make_conditional {
    const char *left, *right;
    struct make_branch if_same, if_different; /* a name that is not defined counts as the same as nothing */
};

/* Returns the first statement, or NULL. The tree is in the arena, and points into `script`. */
struct make_statement *make_parse(struct arena *arena, const char *script);

/* Returns the length of the reference that starts with the `$` at the start of the text. */
size_t make_reference_length(struct text text);
/* Returns a copy of the text without the blanks around it. */
char *make_trimmed(struct arena *arena, struct text text);

#endif
