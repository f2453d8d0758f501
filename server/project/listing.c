/* Lists a project's GPU sources, for a `check` of all of it and for the editor's index. */
#include "server/project/query.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/sources/ownership.h"
#include "support/disk.h"
#include "support/path.h"

static void add_source(struct project *project, struct arena *arena, const char *path,
                       struct project_sources *sources) {
    string_list *list = project_excludes(project, path) ? &sources->excluded : &sources->paths;
    array_push(arena, list, path);
}

/* A library's sources are there for its own build, which this project may well leave out. */
static bool is_in_library(struct arena *arena, const char *folder, const struct analysis_request *request) {
    const char *outer = repository_around(arena, folder),
               *own = repository_around(arena, path_parent(arena, request->path));
    if (outer && own && !equals(outer, own)) return true;
    struct analysis_request of_folder = {folder, folder, .library_folders = request->library_folders};
    array_each (library, &request->library_folders)
        if (path_is_inside(folder, *library)) of_folder.library_folders.count = 0;
    return !is_users_file_for(&of_folder, request->path);
}

static bool is_gpu_file_of(struct project *project, const char *folder, const char *path) {
    struct arena scratch = {0};
    struct resolution resolution;
    project_resolve(project, &scratch, path, &resolution);
    const char *unit = resolution.request.unit_path;
    bool is_part_of_another = path_is_source(path) && !equals(unit, path) && path_is_inside(unit, folder);
    bool is_wanted =
        resolution.is_gpu_code && !is_part_of_another && !is_in_library(&scratch, folder, &resolution.request);
    arena_release(&scratch);
    return is_wanted;
}

static void find_gpu_files(struct project *project, struct arena *arena, const char *folder,
                           bool (*is_of_kind)(const char *path), struct project_sources *sources) {
    struct arena scratch = {0};
    struct map seen = {0};
    array_each (path, &sources->paths) disk_first_sight(&scratch, &seen, *path);
    array_each (path, &sources->excluded) disk_first_sight(&scratch, &seen, *path);
    string_list files = {0};
    if (!list_files_under(&scratch, folder, &files)) {
        struct problem_log log = {.arena = arena, .path = folder, .hides_code = true};
        problem_add(&log, 0,
                    "it holds more than %d files or %d folders, and the rest are not searched for sources: "
                    "name smaller folders",
                    INDEX_ENTRIES_LIMIT, INDEX_FOLDERS_LIMIT);
        problems_copy(arena, &sources->problems, &log.problems);
    }
    string_list_sort(&files);
    array_each (path, &files)
        if (is_of_kind(*path) && disk_first_sight(&scratch, &seen, *path) && is_gpu_file_of(project, folder, *path))
            add_source(project, arena, arena_string(arena, *path), sources);
    arena_release(&scratch);
}

void project_find_sources(struct project *project, struct arena *arena, const char *folder,
                          struct project_sources *sources) {
    find_gpu_files(project, arena, folder, path_is_source, sources);
}

void project_find_headers(struct project *project, struct arena *arena, const char *folder,
                          struct project_sources *sources) {
    find_gpu_files(project, arena, folder, path_is_header, sources);
}

static bool is_below_top(struct arena *arena, const char *folder) {
    const char *top = repository_around(arena, folder);
    if (!top || folder_is_shared(top)) top = outermost_marked_folder(arena, folder);
    return top && !equals(top, folder);
}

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
        if (disk_first_sight(arena, seen, path)) add_source(project, arena, path, sources);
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
    sources->is_from_database = sources->idle_databases.count < sources->databases.count;
    if (sources->is_from_database || folder_is_shared(directory)) return;
    sources->is_part = is_below_top(arena, directory);
    project_find_sources(project, arena, directory, sources);
}
