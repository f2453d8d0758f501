/* Lists the GPU sources of a build, for a `check` of all of it. */
#include "server/project/query.h"

#include "support/disk.h"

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
