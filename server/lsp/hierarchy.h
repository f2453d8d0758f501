/* The callers and the callees of a function, grouped as a tree shows them. Every result is in the view's arena. */
#ifndef XSPACED_SERVER_LSP_HIERARCHY_H
#define XSPACED_SERVER_LSP_HIERARCHY_H

#include "server/lsp/graph_view.h"

/* A relative is one entry of the tree: a function, or one instantiation of a template. Where a template has too many to
 * list, one relative stands for all of those that are related. */
struct relative {
    known_functions functions;  /* its variants; the first is the one to show */
    size_t instantiation_count; /* if it stands for several; else 0 */
    known_calls calls;          /* that relate it, each place once, in the order of the text */
    bool is_launch, is_virtual, is_address, is_wrong_side;
};
typedef ARRAY(struct relative) relative_list;

enum direction { TO_CALLERS, TO_CALLEES };

/* Callers are in the order of their files and text, and callees in that of their calls. */
relative_list find_relatives(struct graph_view *view, const known_functions *functions, enum direction direction);

#endif
