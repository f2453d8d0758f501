#include "server/project/all_includers.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/sources/includes/header_index.h"

struct build_graph {
    struct include_graph graph;
    ARRAY(struct possible_reads) sources;
};

/* A new graph has no sources yet. */
static struct build_graph *build_graph_for(struct all_includers *includers, const char *path) {
    void **slot = map_slot(&includers->arena, &includers->builds, path, strlen(path));
    if (!*slot) *slot = arena_new(&includers->arena, struct build_graph);
    struct build_graph *build = *slot;
    build->graph.arena = &includers->arena;
    build->graph.scans = &includers->scans;
    return build;
}

static void add_source(struct all_includers *includers, struct build_graph *build, const struct header_search *search,
                       const char *path, const struct compile_command *command) {
    struct include_node *source = include_graph_add_source(&build->graph, path, command, &search->request->overrides);
    includers->names.arena = &includers->arena;
    array_push(&includers->arena, &build->sources,
               possible_reads_of(&includers->arena, &build->graph, source, &includers->names, search->request));
}

static void search_build(struct build_graph *build, struct header_search *search) {
    struct include_graph *graph = &build->graph;
    const char *path = search->request->path;
    uint64_t identity = include_graph_probe(graph, path)->stamp.identity;
    bool is_source = path_is_host_source(path) || path_is_gpu_source(path);
    include_nodes headers = {0};
    array_each (reads, &build->sources) {
        size_t known = headers.count;
        array_each (node, &reads->files)
            if ((*node)->file->stamp.identity == identity) array_push(search->arena, &headers, *node);
        if (headers.count > known || (reads->may_read_anything && !is_source))
            array_push(search->arena, &search->uses->sources,
                       arena_string(search->arena, reads->files.items[0]->file->path));
    }
    array_push(search->arena, &search->uses->included, path);
    array_each (start, &headers) {
        (start == headers.items ? include_walk_begin : include_walk_resume)(graph, *start);
        for (const struct include_node *node; (node = include_walk_next(graph));)
            array_push(search->arena, &search->uses->included, arena_string(search->arena, node->file->path));
    }
}

void all_includers_in_database(struct all_includers *includers, struct header_search *search,
                               struct database *database) {
    struct build_graph *build = build_graph_for(includers, database->path);
    const gpu_entries *entries = database_gpu_entries(database);
    if (!build->sources.count)
        array_each (gpu, entries) {
            struct arena scratch = {0};
            struct compile_command command = entry_command(&scratch, gpu->entry);
            add_source(includers, build, search, entry_source(&scratch, gpu->entry), &command);
            arena_release(&scratch);
        }
    search_build(build, search);
}

void all_includers_in_folder(struct all_includers *includers, struct header_search *search, const char *folder) {
    struct build_graph *build = build_graph_for(includers, folder);
    string_list files = {0};
    if (!build->graph.guesses.entries) list_files_under(search->arena, folder, &files);
    array_each (path, &files) include_graph_guess(&build->graph, *path);
    array_each (path, &files)
        if (path_is_gpu_source(*path)) add_source(includers, build, search, *path, &(struct compile_command){0});
    search_build(build, search);
}

void all_includers_release(struct all_includers *includers) {
    scan_cache_release(&includers->scans);
    arena_release(&includers->arena);
    *includers = (struct all_includers){0};
}
