/* The questions of `check` about many files at once: the sources of a build, and those that include a header. */
#include "server/project/query.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "support/disk.h"
#include "support/path.h"

static void list_database(struct query *query, struct map *seen, struct project_sources *sources) {
    struct arena *arena = query->arena;
    struct project *project = query->project;
    array_push(arena, &sources->databases, arena_string(arena, query->database->path));
    if (!string_list_has(&project->listing_databases, query->database->path))
        array_push(&project->arena, &project->listing_databases, arena_string(&project->arena, query->database->path));
    const gpu_entries *entries = database_gpu_entries(query->database);
    if (!entries->count) array_push(arena, &sources->idle_databases, *array_last(&sources->databases));
    array_each (gpu, entries) {
        const char *path = entry_source(arena, gpu->entry);
        if (disk_first_sight(arena, seen, path)) array_push(arena, &sources->paths, path);
    }
}

void project_list_sources(struct project *project, struct arena *arena, const char *directory,
                          struct project_sources *sources) {
    struct resolution resolution = {0};
    struct query query = {.project = project, .arena = arena, .folder = directory, .resolution = &resolution};
    query_read_project(&query);
    *sources = (struct project_sources){0};
    struct map seen = {0};
    if (query.database) list_database(&query, &seen, sources);
    array_each (paths, &query.builds) {
        if (string_list_has(paths, resolution.database_path)) continue;
        query.database = likeliest_database(project, paths);
        list_database(&query, &seen, sources);
    }
    sources->problems = resolution.problems;
    string_list_sort(&sources->paths);
}

struct header_uses project_header_uses(struct project *project, struct arena *arena, const char *path) {
    struct resolution resolution = {0};
    struct query query = {project, arena, path, path_parent(arena, path), .resolution = &resolution};
    query_read_project(&query);
    /* Some tools give each header an entry, which does not show how the sources use it. */
    bool is_source = query.lookup.builds_gpu_code && (path_is_gpu_source(path) || path_is_host_source(path));
    if (is_source || !query_may_be_included(&query)) return (struct header_uses){0};
    struct analysis_request request = {path, path, .overrides = query.settings.overrides,
                                       .project_folders = project_extent(arena, query_landmarks(&query)),
                                       .library_folders = query.settings.library_folders};
    struct header_uses uses = {0};
    struct header_search search = {arena, &request, &uses};
    if (query.database && database_gpu_entries(query.database)->count) {
        all_includers_in_database(&project->all_includers, &search, query.database);
    } else {
        string_list roots = header_roots(arena, query_landmarks(&query));
        if (roots.count) all_includers_in_folder(&project->all_includers, &search, roots.items[0]);
    }
    array_each (paths, &query.builds)
        if (!string_list_has(paths, resolution.database_path))
            all_includers_in_database(&project->all_includers, &search, likeliest_database(project, paths));
    return uses;
}
