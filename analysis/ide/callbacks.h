/* Which of the project's functions a library calls back, as when it is given a lambda. A call graph has these calls in
 * place of the library's insides. */
#ifndef XSPACED_ANALYSIS_IDE_CALLBACKS_H
#define XSPACED_ANALYSIS_IDE_CALLBACKS_H

#include "analysis/semantics/spaces/program.h"

struct callback {
    const struct node *function;
    bool is_behind_launch; /* the library launches a kernel of its own, and that makes the call */
};
typedef ARRAY(struct callback) callback_list;

/* An implicit member or a builtin counts as a library's, though its place is in the project's text. */
static inline bool is_written_in_project(const struct node *node) {
    return node->is_users && !is_implicit(node->function) && !node->function->is_builtin;
}

/* Returns whether the use calls, launches or takes the address of its target when its function runs on that side. */
bool runs_on_side(struct occurrence occurrence, enum pass side);

/* Returns a list for each of the program's nodes, by its index. A list is empty unless the project uses the node. */
callback_list *find_callbacks(struct arena *arena, const struct program *program, enum pass side);

#endif
