/* The shape of the facts, written down once: a walk over every pointer and place that an entity holds.
 * Storing, loading and copying facts are each a few callbacks on it. */
#ifndef XSPACED_ANALYSIS_IR_TRAVERSE_H
#define XSPACED_ANALYSIS_IR_TRAVERSE_H

#include "analysis/ir/facts.h"

struct traversal {
    /* Called for each pointer that is not NULL, before what it points to is visited. `size` is 0 for a string.
     * Returns the pointer to keep in its stead; NULL gives the visit up. */
    void *(*on_block)(struct traversal *traversal, const void *block, size_t size);
    /* These may be NULL. A function's extent is visited before any place that is relative to it. */
    void (*on_place)(struct traversal *traversal, struct place *place);
    void (*on_relative_place)(struct traversal *traversal, struct relative_place *place);
};

/* Each of these writes the pointers that `on_block` returns into the entity. */
void traverse_file(struct traversal *traversal, struct source_file *file);
void traverse_function(struct traversal *traversal, struct function *function);
void traverse_variable(struct traversal *traversal, struct variable *variable);
void traverse_error(struct traversal *traversal, struct parser_error *error);

/* The copy shares no memory with the error. */
void add_copy_of_error(struct facts *facts, const struct parser_error *error);

#endif
