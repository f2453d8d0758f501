#include "server/project/all_includers.h"

#include "analysis/includes/header_index.h"
#include "analysis/input/ownership.h"
#include "analysis/toolchain/invocation.h"

struct build_graph {
    struct include_graph graph;
    include_nodes sources;
};

/* It has no sources yet if it is new. */
static struct build_graph *build_graph_for(struct all_includers *includers, const char *path) {
    void **slot = map_slot(&includers->arena, &includers->builds, path, strlen(path));
    if (!*slot) *slot = arena_new(&includers->arena, struct build_graph);
    struct build_graph *build = *slot;
    build->graph.arena = &includers->arena;
    build->graph.scans = &includers->scans;
    return build;
}

static bool may_include_anything(struct build_graph *build, struct ownership *ownership,
                                 const struct include_node *node) {
    return !node->is_system_header &&
           scan_cache_get(build->graph.scans, node->file->path, node->file->stamp)->has_computed_include &&
           is_users_file(ownership, node->file->path);
}

static void search_build(struct build_graph *build, struct header_search *search) {
    struct include_graph *graph = &build->graph;
    uint64_t header = include_graph_probe(graph, search->header)->stamp.identity;
    struct analysis_request request = {search->header, search->header, .project_folders = search->project_folders,
                                       .library_folders = search->library_folders};
    struct ownership ownership = {0};
    ownership_begin(&ownership, &request);
    bool is_source = path_is_host_source(search->header) || path_is_gpu_source(search->header);
    include_nodes headers = {0};
    array_each (source, &build->sources) {
        bool may_include = false;
        include_walk_begin(graph, *source);
        struct include_node *node = NULL;
        while ((node = include_walk_next(graph)) && node->file->stamp.identity != header)
            may_include = may_include || may_include_anything(build, &ownership, node);
        if (node) array_push(search->arena, &headers, node);
        if (node || (may_include && !is_source))
            array_push(search->arena, &search->uses.sources, arena_string(search->arena, (*source)->file->path));
    }
    array_push(search->arena, &search->uses.included, search->header);
    array_each (start, &headers) {
        (start == headers.items ? include_walk_begin : include_walk_resume)(graph, *start);
        for (const struct include_node *node; (node = include_walk_next(graph));)
            array_push(search->arena, &search->uses.included, arena_string(search->arena, node->file->path));
    }
    arena_release(&ownership.arena);
}

void all_includers_in_database(struct all_includers *includers, struct header_search *search,
                               struct database *database) {
    struct build_graph *build = build_graph_for(includers, database->path);
    const gpu_entries *entries = database_gpu_entries(database);
    if (!build->sources.count)
        array_each (gpu, entries) {
            struct arena scratch = {0};
            struct compile_command command = entry_command(&scratch, gpu->entry);
            const char *path = entry_source(&scratch, gpu->entry);
            array_push(&includers->arena, &build->sources,
                       include_graph_add_source(&build->graph, path, &command, search->overrides));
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
        if (path_is_gpu_source(*path))
            array_push(&includers->arena, &build->sources,
                       include_graph_add_source(&build->graph, *path, &(struct compile_command){0}, search->overrides));
    search_build(build, search);
}

void all_includers_release(struct all_includers *includers) {
    scan_cache_release(&includers->scans);
    arena_release(&includers->arena);
    *includers = (struct all_includers){0};
}
