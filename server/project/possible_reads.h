/* All the files that a source may read, also through `#include MACRO`. Such a line is not expanded: it counts as naming
 * each of the project's files whose name is spelt in it or in the macros that it leads to. */
#ifndef XSPACED_SERVER_PROJECT_POSSIBLE_READS_H
#define XSPACED_SERVER_PROJECT_POSSIBLE_READS_H

#include "analysis/sources/includes/include_graph.h"
#include "analysis/sources/request.h"

/* The caller sets the arena and zeroes the rest. The index is filled when a macro first names a header. */
struct file_names {
    struct arena *arena;
    struct map paths; /* by the first word of a file's name */
    bool is_filled;
};

struct possible_reads {
    include_nodes files;    /* the source first */
    bool may_read_anything; /* a macro in the project's own code pastes a header's name together */
};

/* Only the request's path and folders are used, to tell what the project is. The list is in the arena. */
struct possible_reads possible_reads_of(struct arena *arena, struct include_graph *graph, struct include_node *source,
                                        struct file_names *names, const struct analysis_request *request);

#endif
