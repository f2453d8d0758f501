/* The commands of a CMake script, with the parts of each block linked together. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_SYNTAX_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_SYNTAX_H

#include "server/project/scripts/configuration.h"

struct argument {
    const char *text; /* without its quotes or brackets, but with its escapes and references */
    bool is_quoted;   /* it is one value, and never a keyword or a variable's name in a condition */
    bool is_literal;  /* expanding and splitting it would change nothing */
};

struct command {
    const char *name; /* in lower case */
    ARRAY(struct argument) arguments;
    struct script_place place;
    /* For a command that opens a block, `elseif` and `else`: the block's next such part, or its closing command. */
    const struct command *next_part;
};

/* The commands from `first` up to, but not including, `end`. */
struct commands {
    const struct command *first, *end;
};

/* The text must have a NUL after it. Parsing ends at the first mistake, and closes the blocks that are still open. */
struct commands cmake_parse(struct arena *arena, const char *path, const char *text);

static inline const struct command *closing_command(const struct command *part) {
    while (part->next_part) part = part->next_part;
    return part;
}

static inline struct commands body_of(const struct command *part) {
    return (struct commands){part + 1, part->next_part};
}

#endif
