#include "analysis/sources/includes/include_graph.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "support/disk.h"
#include "support/hash.h"
#include "support/path.h"

#include <limits.h>

enum { DISK_WORK = 10 };

struct include_folder {
    const char *path;
    bool is_system;
};

struct folder_search {
    ARRAY(struct include_folder) folders;
    struct map nodes; /* by their files' identities */
};

static const struct probed_file *probe(struct include_graph *graph, const char *folder, const char *name) {
    uint64_t key = hash_string(hash_string(0, folder), name);
    void **slot = map_slot(graph->arena, &graph->probes, &key, sizeof key);
    graph->work += *slot ? 1 : DISK_WORK;
    if (*slot) return *slot;
    struct probed_file *file = *slot = arena_new(graph->arena, struct probed_file);
    file->path = disk_resolve(graph->arena, folder, name);
    file->stamp = stamp_take(file->path);
    return file;
}

const struct probed_file *include_graph_probe(struct include_graph *graph, const char *path) {
    return probe(graph, "/", path);
}

static struct include_node *node_of(struct include_graph *graph, struct folder_search *search_path,
                                    const struct probed_file *file, bool is_system) {
    void **slot = map_slot(graph->arena, &search_path->nodes, &file->stamp.identity, sizeof(uint64_t));
    if (*slot) return *slot;
    struct include_node *node = *slot = arena_new(graph->arena, struct include_node);
    *node = (struct include_node){file, .is_system_header = is_system, .search_path = search_path};
    return node;
}

struct include_node *include_graph_add_header(struct include_graph *graph, const struct include_node *source,
                                              const char *path) {
    return node_of(graph, source->search_path, probe(graph, "/", path), false);
}

const struct directives *include_graph_directives(struct include_graph *graph, struct include_node *node) {
    if (!node->directives) node->directives = scan_cache_directives(graph->scans, node->file->path);
    return node->directives;
}

static void add_edge(struct include_graph *graph, struct include_node *from, const struct probed_file *file,
                     bool is_system) {
    if (!is_system || !graph->skips_system_headers)
        array_push(graph->arena, &from->included, node_of(graph, from->search_path, file, is_system));
}

static void follow_guesses(struct include_graph *graph, struct include_node *from, const char *name) {
    const struct header_guessing *guessing = &graph->guessing;
    string_list holders = header_index_find(guessing->index, &guessing->roots, name);
    size_t first = from->included.count;
    unsigned long least = ULONG_MAX;
    array_each (folder, &holders) {
        const struct probed_file *file = probe(graph, *folder, name);
        if (!file->stamp.is_regular || file->stamp.identity == from->file->stamp.identity) continue;
        unsigned long distance = guessing->takes_nearest ? path_distance(from->file->path, file->path) : 0;
        if (distance > least) continue;
        if (distance < least) from->included.count = first;
        least = distance;
        add_edge(graph, from, file, false);
    }
}

static void follow(struct include_graph *graph, struct include_node *from, const char *own_folder,
                   struct include include) {
    if (graph->work_limit && graph->work >= graph->work_limit) return;
    if (graph->skips_optional_includes && include.is_optional) return;
    const struct probed_file *file = include.is_quoted ? probe(graph, own_folder, include.name) : NULL;
    bool is_system = from->is_system_header;
    array_each (folder, &from->search_path->folders) {
        if (file && file->stamp.is_regular) break;
        file = probe(graph, folder->path, include.name);
        is_system = from->is_system_header || folder->is_system;
    }
    if (file && file->stamp.is_regular) {
        add_edge(graph, from, file, is_system);
        return;
    }
    if (graph->guessing.index && from->file) follow_guesses(graph, from, include.name);
}

static void expand(struct include_graph *graph, struct include_node *node) {
    if (node->is_expanded || !node->file->stamp.is_regular) return;
    node->is_expanded = true;
    const char *folder = path_parent(graph->arena, node->file->path);
    const struct source_scan *scan = scan_cache_get(graph->scans, node->file->path, node->file->stamp);
    node->computed_includes = scan->computed_includes;
    array_each (include, &scan->includes) follow(graph, node, folder, *include);
}

static struct folder_search *search_path_of(struct include_graph *graph, const string_list *flags) {
    uint64_t key = 0;
    array_each (flag, flags) key = hash_string(key, *flag);
    void **slot = map_slot(graph->arena, &graph->search_paths, &key, sizeof key);
    if (*slot) return *slot;
    struct folder_search *search_path = *slot = arena_new(graph->arena, struct folder_search);
    for (int is_system = 0; is_system < 2; is_system++)
        for (size_t index = 1; index < flags->count; index += 2)
            if (is_system != (equals(flags->items[index - 1], "-I") || equals(flags->items[index - 1], "-iquote")))
                array_push(graph->arena, &search_path->folders,
                           (struct include_folder){arena_string(graph->arena, flags->items[index]), is_system});
    return search_path;
}

/* Makes the node of a source with this command. The caller fills in its file. */
static struct include_node *node_for_flags(struct include_graph *graph, const char *path,
                                           const struct compile_command *command,
                                           const struct build_overrides *overrides) {
    struct arena scratch = {0};
    struct build_overrides without_toolkit = *overrides;
    without_toolkit.no_toolkit = true;
    struct build build;
    build_resolve(&scratch, path, command, &without_toolkit, &build);
    graph->work += build.include_flags.count + build.macros[PASS_HOST].count;
    struct include_node *node = arena_new(graph->arena, struct include_node);
    node->search_path = search_path_of(graph, &build.include_flags);
    array_each (name, &build.response_files) array_push(graph->arena, &node->response_files, probe(graph, "/", *name));
    string_list_add_copies(graph->arena, &node->macros, &build.macros[PASS_DEVICE]);
    array_each (name, &build.forced_includes)
        follow(graph, node, "/", (struct include){*name, .is_quoted = **name == '/'});
    arena_release(&scratch);
    return node;
}

struct include_node *include_graph_add_source(struct include_graph *graph, const char *path,
                                              const struct compile_command *command,
                                              const struct build_overrides *overrides) {
    uint64_t key = command_flags_hash(command, path);
    array_each (flag, &overrides->extra_flags) key = hash_string(key, *flag);
    if (!command->directory) key = hash_string(key, path_parent(graph->arena, path));
    void **slot = map_slot(graph->arena, &graph->nodes_by_flags, &key, sizeof key);
    if (!*slot) *slot = node_for_flags(graph, path, command, overrides);
    const struct include_node *like = *slot;
    struct include_node *node = arena_new(graph->arena, struct include_node);
    *node = (struct include_node){probe(graph, "/", path), .response_files = like->response_files,
                                  .macros = like->macros, .search_path = like->search_path};
    array_each (forced, &like->included) array_push(graph->arena, &node->included, *forced);
    return node;
}

static void enqueue(struct include_graph *graph, struct include_node *node, const struct include_node *includer) {
    if (node->last_walk == graph->walk) return;
    node->last_walk = graph->walk;
    node->includer = includer;
    array_push(graph->arena, &graph->queue, node);
}

void include_walk_resume(struct include_graph *graph, struct include_node *start) {
    graph->queue.count = graph->returned = graph->expanded = 0;
    if (!graph->walk) graph->walk++;
    enqueue(graph, start, NULL);
}

void include_walk_begin(struct include_graph *graph, struct include_node *start) {
    graph->walk++;
    include_walk_resume(graph, start);
}

struct include_node *include_walk_next(struct include_graph *graph) {
    /* A file is read only once all that is queued has been returned, since the caller may stop before then. */
    while (graph->returned == graph->queue.count && graph->expanded < graph->queue.count) {
        struct include_node *node = graph->queue.items[graph->expanded++];
        expand(graph, node);
        array_each (included, &node->included) enqueue(graph, *included, node);
    }
    return graph->returned < graph->queue.count ? graph->queue.items[graph->returned++] : NULL;
}
