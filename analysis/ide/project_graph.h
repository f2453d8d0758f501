/* The call graphs of many units, merged into one. Units can be added and removed at a cost that does not depend on how
 * many others there are. It runs no parser and reads no file.
 *
 * Units share a function only if it is the same in them, and so is all that it calls. So a header's functions are kept
 * once, and yet a path through one never joins what two units compile with different macros. One written function may
 * thus be here in several variants, and a template in many instantiations. */
#ifndef XSPACED_ANALYSIS_IDE_PROJECT_GRAPH_H
#define XSPACED_ANALYSIS_IDE_PROJECT_GRAPH_H

#include "analysis/report/call_graph.h"

#include <sys/queue.h>

/* Calls take most of the graph's memory, so they are packed. A call's text is in its caller's file, and one that has no
 * text there stands at its caller's name. */
struct known_call {
    LIST_ENTRY(known_call) link;
    struct known_function *caller, *callee;
    uint32_t begin;
    unsigned length : 16;
    unsigned kind : 8, sides : 2, is_wrong_side : 1; /* as in `struct graph_call` */
};

static inline uint32_t end_of_call(const struct known_call *call) { return call->begin + call->length; }

/* Its fields are those of `struct graph_function`. Two paths are the same file exactly if they are the same pointer. */
struct known_function {
    LIST_ENTRY(known_function) with_key, with_origin;
    LIST_HEAD(, known_call) uses;
    uint64_t key, fingerprint;
    uint64_t origin;  /* stands for its text, and so is the same for all variants and instantiations */
    uint64_t program; /* the unit's, if the linker has a say in what its name means; else 0 */
    const char *name, *arguments;
    const char *file, *declaring_file;
    uint32_t name_begin, name_end, begin, end;
    uint32_t unit_count;
    uint32_t last_search; /* see `project_graph_begin_search` */
    uint16_t space, traits;
    uint32_t call_count;
    struct known_call calls[];
};

typedef ARRAY(struct known_function *) known_functions;
typedef ARRAY(const struct known_call *) known_calls;

/* What one unit has put into the graph. A zeroed one has put in nothing. */
struct graph_unit {
    struct known_function **functions; /* in the order of its own graph */
    size_t count;
};

struct project_graph *project_graph_new(void);
/* Every unit must have been removed. */
void project_graph_free(struct project_graph *graph);
size_t project_graph_bytes(const struct project_graph *graph);

/* Copies what it needs. A file must have one path in all units. `program` stands for the build target that the unit is
 * linked into, and is 0 if that is unknown. */
struct graph_unit project_graph_add(struct project_graph *graph, const struct call_graph *calls, uint64_t program);
/* Zeroes the unit. Any function or call that was found before may be gone afterwards. */
void project_graph_remove(struct project_graph *graph, struct graph_unit *unit);

/* Returns the unit's function with this key, or NULL. */
struct known_function *graph_unit_find(const struct graph_unit *unit, uint64_t key);
/* Returns the definition that the linker would take for a function that is only declared, or else the function. */
struct known_function *project_graph_definition(const struct project_graph *graph, struct known_function *function);
/* Appends the variants of the function with this key, which that file defines or else declares. */
void project_graph_variants(const struct project_graph *graph, struct arena *arena, uint64_t key, const char *file,
                            known_functions *found);
/* Returns all variants and instantiations of the written function, which for a declaration is its definition. */
known_functions project_graph_written(const struct project_graph *graph, struct arena *arena,
                                      struct known_function *function);
/* Appends the calls that may run the function: its own, those of its declarations in other units, and the virtual calls
 * of what it overrides. */
void project_graph_callers(const struct project_graph *graph, struct arena *arena,
                           const struct known_function *function, known_calls *calls);
/* Appends the functions that override this one, directly or not. */
void project_graph_overriders(const struct project_graph *graph, struct arena *arena,
                              const struct known_function *function, known_functions *found);

/* Returns a number that no function has in `last_search` yet, with which a search marks those that it has seen. */
uint32_t project_graph_begin_search(struct project_graph *graph);

#endif
