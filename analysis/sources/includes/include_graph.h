/* Which files the sources of a whole build may read, by their #include lines. No preprocessor runs, so every branch of
 * an #if counts. Sources with the same include folders share their headers' nodes, and each path is looked at once.
 * The toolkit's and the compiler's own headers are left out. One thread at a time. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_INCLUDE_GRAPH_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_INCLUDE_GRAPH_H

#include "analysis/compilers/toolchain/build.h"
#include "analysis/sources/includes/header_index.h"
#include "analysis/sources/includes/scan_cache.h"

struct probed_file {
    const char *path;
    struct stamp stamp;
};

typedef ARRAY(struct include_node *) include_nodes;

/* A file, as one list of include folders sees it. */
struct include_node {
    const struct probed_file *file;
    const struct include_node *includer;              /* in the latest walk; NULL where that began */
    ARRAY(const struct probed_file *) response_files; /* of a source's command */
    string_list macros;                               /* a source's -D and -U flags */
    string_list computed_includes;                    /* see source_scan.h; known once a walk has gone on from it */
    bool is_system_header;

    /* The rest is private to the graph. */
    struct folder_search *search_path;
    include_nodes included;
    const struct directives *directives;
    bool is_expanded;
    size_t last_walk;
};

/* For sources that have no command: a name that no folder serves means those files under the roots whose paths end in
 * it. The index is borrowed, and is NULL if nothing is to be guessed. */
struct header_guessing {
    struct header_index *index;
    string_list roots;
    bool takes_nearest; /* only those files count that are nearest to the includer */
};

/* The caller sets `arena` and `scans`, which are borrowed, and may set the rest of the first group. All results live in
 * the arena. */
struct include_graph {
    struct arena *arena;
    struct scan_cache *scans;
    bool skips_system_headers, skips_optional_includes;
    size_t work_limit; /* past which no more lines are followed; 0 for none */
    struct header_guessing guessing;

    size_t work; /* the names looked up in folders, where a look at the disk counts as ten */
    struct map probes, search_paths, nodes_by_flags;
    include_nodes queue;
    size_t walk, returned, expanded;
};

const struct probed_file *include_graph_probe(struct include_graph *graph, const char *path);
/* Adds a node for the source, whose file need not exist. */
struct include_node *include_graph_add_source(struct include_graph *graph, const char *path,
                                              const struct compile_command *command,
                                              const struct build_overrides *overrides);
/* Returns the node that the file would have if the source included it. */
struct include_node *include_graph_add_header(struct include_graph *graph, const struct include_node *source,
                                              const char *path);
const struct directives *include_graph_directives(struct include_graph *graph, struct include_node *node);

/* Begins a breadth-first walk, and ends the one before. */
void include_walk_begin(struct include_graph *graph, struct include_node *start);
/* Begins another walk, which leaves out the nodes that the last one met. */
void include_walk_resume(struct include_graph *graph, struct include_node *start);
/* Returns the start, then each file that it leads to, and then NULL. */
struct include_node *include_walk_next(struct include_graph *graph);

#endif
