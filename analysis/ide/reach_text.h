/* The lines of a function's hover that say what reaches it. They are written when the hover is asked for, since they
 * depend on the whole project. */
#ifndef XSPACED_ANALYSIS_IDE_REACH_TEXT_H
#define XSPACED_ANALYSIS_IDE_REACH_TEXT_H

#include "analysis/ide/project_graph.h"

struct reach_writer {
    struct project_graph *graph;
    struct arena *arena;
    const char *file; /* that the hover is in */
    bool has_project; /* the graph is meant to have more than that file's unit */
    const char *gap;  /* what the graph lacks of the project, in words; or NULL */
    /* Returns the Markdown label as a link to that place, or else unchanged. */
    const char *(*link)(void *context, const char *label, const char *file, uint32_t offset);
    void *context;
};

/* Returns the Markdown of the function's hover, with those lines added to its first paragraph. */
const char *hover_with_reach(const struct reach_writer *writer, const char *hover, struct known_function *function);

#endif
