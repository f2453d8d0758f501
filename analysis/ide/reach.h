/* What reaches a function, as far as a project's graph shows: the kernels and host functions that lead to it, and the
 * launches of a kernel. Every result is in the arena, and is valid until the graph changes. */
#ifndef XSPACED_ANALYSIS_IDE_REACH_H
#define XSPACED_ANALYSIS_IDE_REACH_H

#include "analysis/ide/project_graph.h"

/* A function on a path to the one that was asked about. */
struct reacher {
    const struct known_function *function;
    const struct known_call *call; /* that leads on; NULL at the end of the path */
    const struct reacher *next;
    unsigned distance;
    bool takes_address; /* somewhere on the path */
};
typedef ARRAY(const struct reacher *) reacher_list;

struct reach_answer {
    reacher_list roots;     /* each written function once, the nearest first */
    bool may_grow;          /* a unit that is not in the graph could add to it */
    bool may_run_on_device; /* in a way that the graph does not show */
    bool has_stopped_early; /* there may be more roots */
};

enum reach_goal {
    ANY_KERNEL,
    ALL_KERNELS,      /* for a host function, those that call it although they may not */
    POSSIBLE_KERNELS, /* also those that choose, when they are compiled, among addresses that lead there */
    ANY_HOST_FUNCTION,
    ALL_HOST_CALLERS, /* which goes on to the callers of each host function that it finds */
};

struct reach_answer find_reach(struct project_graph *graph, struct arena *arena, const known_functions *functions,
                               enum reach_goal goal);

/* A library's kernel belongs to the function that has it launched. Returns that launch, or NULL for any other kernel.
 */
static inline const struct known_call *launch_of_library(const struct known_function *kernel) {
    return kernel->traits & TRAIT_LIBRARY ? LIST_FIRST(&kernel->uses) : NULL;
}

/* Returns the launches of a kernel and the other uses of its address, each place once, in the order of files and
 * text. */
known_calls find_launches(const struct project_graph *graph, struct arena *arena, const known_functions *kernel);

#endif
