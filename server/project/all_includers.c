#include "server/project/all_includers.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/query.h"
#include "support/path.h"

struct build_graph {
    struct include_graph graph;
    ARRAY(struct possible_reads) sources;
};

struct header_search {
    struct arena *arena;
    struct all_includers *includers;
    struct analysis_request request; /* with the header's path, its overrides and its folders */
    struct header_uses uses;         /* in the arena */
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

static void add_source(struct header_search *search, struct build_graph *build, const char *path,
                       const struct compile_command *command) {
    struct all_includers *includers = search->includers;
    struct include_node *source = include_graph_add_source(&build->graph, path, command, &search->request.overrides);
    includers->names.arena = &includers->arena;
    array_push(&includers->arena, &build->sources,
               possible_reads_of(&includers->arena, &build->graph, source, &includers->names, &search->request));
}

static void search_build(struct build_graph *build, struct header_search *search) {
    struct include_graph *graph = &build->graph;
    const char *path = search->request.path;
    uint64_t identity = include_graph_probe(graph, path)->stamp.identity;
    include_nodes headers = {0};
    array_each (reads, &build->sources) {
        size_t known = headers.count;
        array_each (node, &reads->files)
            if ((*node)->file->stamp.identity == identity) array_push(search->arena, &headers, *node);
        if (headers.count > known || (reads->may_read_anything && !path_is_source(path)))
            array_push(search->arena, &search->uses.sources,
                       arena_string(search->arena, reads->files.items[0]->file->path));
    }
    array_push(search->arena, &search->uses.included, path);
    array_each (start, &headers) {
        (start == headers.items ? include_walk_begin : include_walk_resume)(graph, *start);
        for (const struct include_node *node; (node = include_walk_next(graph));)
            array_push(search->arena, &search->uses.included, arena_string(search->arena, node->file->path));
    }
}

static void search_database(struct header_search *search, struct database *database) {
    struct build_graph *build = build_graph_for(search->includers, database->path);
    const gpu_entries *entries = database_gpu_entries(database);
    if (!build->sources.count)
        array_each (gpu, entries) {
            struct arena scratch = {0};
            struct compile_command command = entry_command(&scratch, gpu->entry);
            add_source(search, build, entry_source(&scratch, gpu->entry), &command);
            arena_release(&scratch);
        }
    search_build(build, search);
}

/* Searches a project that has no commands. A name is taken to mean any file under the folder whose path ends in it. */
static void search_folder(struct header_search *search, struct project *project, const char *folder) {
    struct all_includers *includers = search->includers;
    struct build_graph *build = build_graph_for(includers, folder);
    if (!build->graph.guessing.index) {
        build->graph.guessing.index = &includers->index;
        array_push(&includers->arena, &build->graph.guessing.roots, arena_string(&includers->arena, folder));
        struct project_sources sources = {0};
        project_find_sources(project, search->arena, folder, &sources);
        array_each (path, &sources.paths) add_source(search, build, *path, &(struct compile_command){0});
    }
    search_build(build, search);
}

struct header_uses project_header_uses(struct project *project, struct arena *arena, const char *path) {
    struct resolution resolution = {0};
    struct query query = {project, arena, path, path_parent(arena, path), .resolution = &resolution};
    query_read_project(&query);
    /* Some tools give each header an entry, which does not show how the sources use it. */
    bool is_source = query.lookup.builds_gpu_code && path_is_source(path);
    if (is_source || !query_may_be_included(&query)) return (struct header_uses){0};
    struct header_search search = {arena, &project->all_includers, .request = query_request(&query)};
    if (query_has_gpu_entries(&query)) {
        search_database(&search, query.database);
    } else {
        string_list roots = header_roots(arena, query_landmarks(&query));
        if (roots.count) search_folder(&search, project, roots.items[0]);
    }
    array_each (paths, &query.builds)
        if (!string_list_has(paths, resolution.database_path))
            search_database(&search, likeliest_database(project, paths));
    array_retain(source, &search.uses.sources, !project_excludes(project, *source));
    return search.uses;
}

void all_includers_release(struct all_includers *includers) {
    scan_cache_release(&includers->scans);
    header_index_release(&includers->index);
    arena_release(&includers->arena);
    *includers = (struct all_includers){0};
}
