/* A view is the project's call graph as one request sees it: with the places of its files, and with what it lacks. */
#ifndef XSPACED_SERVER_LSP_GRAPH_VIEW_H
#define XSPACED_SERVER_LSP_GRAPH_VIEW_H

#include "server/lsp/places.h"
#include "server/lsp/queries.h"

struct graph_view {
    struct server *server;
    struct project_graph *graph;
    struct places places; /* whose arena serves the whole request */
    const char *gap;      /* what the graph lacks of the project, in words; or NULL */
    struct graph_unit borrowed[2];
};

/* `document` may be NULL. If its report is not complete and current, the view has the graph of its last one, carried
 * through the edits since. The graph must not change until the view is closed. */
struct graph_view graph_view_open(struct server *server, const struct document *document);
void graph_view_close(struct graph_view *view);

/* Says that the user wants what the graph lacks, even if that takes many sources to be analysed with unsaved text. */
void graph_view_demand(const struct graph_view *view);

/* Returns the function with this key in the unit of the view's document, or NULL. */
struct known_function *graph_view_find(const struct graph_view *view, uint64_t key);
/* Answers a query about the function that is named at its position, or else the innermost one around that. It returns
 * NULL if the query must wait, as a query's `answer` does. */
json_t *graph_view_answer(struct server *server, const struct query *query,
                          json_t *(*describe)(struct graph_view *view, struct known_function *function, size_t offset));

/* Returns the file in which the user can see the function, or NULL if it has none. */
const struct place *graph_view_place(struct graph_view *view, const struct known_function *function);
/* Returns a new LSP location. */
json_t *graph_view_location(struct graph_view *view, const struct known_call *call);

#endif
