/* The structure of a body, and which of its code can run. This is the one account of that: the uses are marked from it,
 * and the lowered body takes its regions from it. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_STATEMENT_TREE_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_STATEMENT_TREE_H

#include "analysis/frontend/extract/extractor.h"

/* A statement, or an expression or a declaration that is directly inside one. */
struct statement {
    CXCursor cursor;
    struct statement *parts; /* in the order of the text; a declaration, a jump or an `asm` has none */
    uint32_t part_count;
    uint32_t condition;          /* the index of the part that decides a branch or a loop; or else `part_count` */
    uint32_t first_use, end_use; /* the walk fills in which of the function's uses it holds */
    bool is_reachable;           /* a path leads to its start */
    bool runs;                   /* a path leads to its start, or to a label inside it */
    bool completes;              /* a path leads to its end */
    bool is_decided, outcome;    /* the condition is a constant, at least when a loop begins, and has this value */
    bool has_initializer;        /* the first part of a `for` loop runs before the loop */
    bool is_entered;             /* the `switch` around a case may jump to it */
    bool has_break, has_continue;
};

/* Builds the tree in the extractor's scratch arena. */
struct statement *statement_tree_of(struct extractor *extractor, const struct function *function, CXCursor cursor,
                                    bool is_reachable);

/* Returns NULL if the statement has no such part. */
static inline struct statement *part_at(const struct statement *statement, uint32_t index) {
    return index < statement->part_count ? &statement->parts[index] : NULL;
}
static inline struct statement *last_part(const struct statement *statement) {
    return part_at(statement, statement->part_count - 1);
}

/* Whether a loop starts a counter at a constant, `first`, and its condition compares that counter with a bound. */
bool counts_from(const struct statement *loop, int64_t *first);

/* What is known of the condition of `?:`, or of the left operand of `&&` or `||`. */
struct decision {
    bool is_decided, outcome;
    bool is_constant_expression; /* `x && false` is decided, but is not one */
};

struct decision decide_operand(CXCursor condition);

#endif
