#include "server/project/project.h"

#include "analysis/toolchain/invocation.h"
#include "analysis/toolchain/words.h"
#include "server/project/build_target.h"
#include "server/project/database_search.h"
#include "server/project/extent.h"
#include "server/project/guess.h"
#include "server/project/includers.h"
#include "server/project/settings.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <limits.h>
#include <stdlib.h>

static const char header_extensions[] = ".h .hpp .hh .hxx .h++ .H .inl .inc .ipp .tpp .tcc .txx";

struct project {
    struct arena arena;
    const char *database; /* of -p: absolute, or NULL */
    string_list other_databases;
    enum compiler_choice also;
    string_list workspace;
    const char *directory;
    bool no_toolkit;
    char *editor_settings, *editor_root;
    string_list listing_databases; /* those whose sources have been listed */
    struct database_shelf shelf;
    struct includers includers;
};

/* One call's work. */
struct query {
    struct project *project;
    struct arena *arena;
    const char *path; /* NULL when the question is about the folder */
    const char *folder;
    struct resolution *resolution;
    struct settings settings;
    struct database *database;
    struct lookup lookup;
    ARRAY(string_list) builds; /* for each database that is named, where it may be */
};

struct project *project_new(const struct project_options *options) {
    struct project *project = must_calloc(sizeof *project);
    project->no_toolkit = options->no_toolkit;
    struct arena *arena = &project->arena;
    array_each (folder, &options->workspace) array_push(arena, &project->workspace, arena_string(arena, *folder));
    if (options->directory) project->directory = arena_string(arena, options->directory);
    const char *here = disk_real_path(arena, ".");
    if (options->database) project->database = disk_resolve(arena, here ? here : "/", options->database);
    array_each (name, &options->other_databases)
        array_push(arena, &project->other_databases, disk_resolve(arena, here ? here : "/", *name));
    project->also = options->also;
    return project;
}

void project_free(struct project *project) {
    if (!project) return;
    shelf_release(&project->shelf);
    includers_release(&project->includers);
    arena_release(&project->arena);
    free(project->editor_settings);
    free(project->editor_root);
    free(project);
}

void project_set_editor_settings(struct project *project, const char *json, const char *root) {
    free(project->editor_settings);
    free(project->editor_root);
    project->editor_settings = json ? must_strdup(json) : NULL;
    project->editor_root = root ? must_strdup(root) : NULL;
}

static void watch(struct query *query, const char *path) {
    string_list *watched = &query->resolution->watched;
    if (!string_list_has(watched, path)) array_push(query->arena, watched, arena_string(query->arena, path));
}

static void add_ancestors(struct arena *arena, const char *folder, string_list *folders) {
    for (; !string_list_has(folders, folder); folder = path_parent(arena, folder)) array_push(arena, folders, folder);
}

/* Nearest first: those of the path as it was given, then those of where it really is. */
static string_list ancestors(const struct query *query) {
    string_list folders = {0};
    add_ancestors(query->arena, query->folder, &folders);
    const char *real = disk_real_path(query->arena, query->path ? query->path : query->folder);
    if (real) add_ancestors(query->arena, query->path ? path_parent(query->arena, real) : real, &folders);
    return folders;
}

/* False if the folder has no settings. */
static bool read_settings_in(struct query *query, const char *folder) {
    struct problem_log log = {.arena = query->arena, .path = path_resolve(query->arena, folder, SETTINGS_FILE_NAME)};
    watch(query, log.path);
    if (!stamp_take(log.path).identity) return false;
    struct text json;
    int error = file_read(query->arena, log.path, SETTINGS_SIZE_LIMIT, &json);
    if (error)
        problem_add_unreadable(&log, error, SETTINGS_SIZE_LIMIT);
    else
        settings_parse(&query->settings, json, folder, &log);
    query->resolution->settings_path = log.path;
    problems_copy(query->arena, &query->resolution->problems, &log.problems);
    return true;
}

/* Of a workspace with several roots, the innermost one that holds the file. */
static const char *editor_root_of(const struct query *query) {
    const char *root = NULL;
    array_each (folder, &query->project->workspace)
        if (path_is_inside(query->folder, *folder) && (!root || strlen(*folder) > strlen(root))) root = *folder;
    return root ? root : query->project->editor_root;
}

/* The editor's come first, so that the project's file wins. */
static void read_settings(struct query *query, const string_list *folders) {
    const struct project *project = query->project;
    if (project->editor_settings) {
        struct problem_log log = {.arena = query->arena};
        struct text json = {project->editor_settings, strlen(project->editor_settings)};
        settings_parse(&query->settings, json, editor_root_of(query), &log);
        problems_copy(query->arena, &query->resolution->problems, &log.problems);
    }
    array_each (folder, folders) {
        if (read_settings_in(query, *folder)) break;
    }
    query->settings.overrides.no_toolkit = project->no_toolkit;
}

/* Looks the file up in the candidates from `first` on, and says whether one has an entry for it. */
static bool look_up(struct query *query, const string_list *candidates, size_t first) {
    for (size_t index = first; index < candidates->count && !query->lookup.builds_gpu_code; index++) {
        watch(query, candidates->items[index]);
        if (!query->path) continue;
        struct database *database = shelf_get(&query->project->shelf, candidates->items[index]);
        struct lookup lookup = database_find(database, query->path);
        if (!lookup.entry || (query->lookup.entry && !lookup.builds_gpu_code)) continue;
        query->database = database;
        query->lookup = lookup;
    }
    return query->lookup.entry != NULL;
}

/* For a file that none of them lists: the first that builds any GPU code or is broken, else the first. */
static void choose_without_entry(struct query *query, const string_list *candidates) {
    array_each (path, candidates) {
        struct database *database = shelf_get(&query->project->shelf, *path);
        bool is_best = candidates->count == 1 || database_gpu_entries(database)->count || database->log.problems.count;
        if (is_best || !query->database) query->database = database;
        if (is_best) return;
    }
}

/* The databases that -p or the setting names, by file or by folder. */
static string_list named_databases(struct query *query, const char *name, const char *origin, unsigned line) {
    string_list paths = {0};
    bool is_folder = file_is_directory(name);
    if (is_folder)
        databases_in(query->arena, name, &paths);
    else if (stamp_take(name).identity)
        array_push(query->arena, &paths, name);
    const char *expected =
        is_folder || !ends_with(name, ".json") ? path_resolve(query->arena, name, DATABASE_FILE_NAME) : name;
    watch(query, expected);
    if (paths.count && equals(paths.items[0], expected)) paths.count = 1;
    if (paths.count) return paths;
    struct problem_log log = {.arena = query->arena, .path = origin};
    problem_add(&log, line, "there is no compilation database at '%s'", expected);
    problems_copy(query->arena, &query->resolution->problems, &log.problems);
    return paths;
}

static void add_build(struct query *query, const char *name, string_list *candidates) {
    const struct settings *settings = &query->settings;
    bool is_option = query->project->database != NULL;
    string_list paths = named_databases(query, name, is_option ? name : settings->database_origin,
                                        is_option ? 0 : settings->database_line);
    if (!paths.count || string_list_has(candidates, paths.items[0])) return;
    array_each (path, &paths) array_push(query->arena, candidates, *path);
    array_push(query->arena, &query->builds, paths);
}

static void find_database(struct query *query, const string_list *folders) {
    const struct settings *settings = &query->settings;
    const char *option = query->project->database;
    const string_list *others = option ? &query->project->other_databases : &settings->other_databases;
    string_list candidates = {0};
    if (option || settings->database) add_build(query, option ? option : settings->database, &candidates);
    array_each (name, others) add_build(query, *name, &candidates);
    bool searches = !option && !candidates.count;
    /* A build folder need not be above its sources. */
    bool is_listed = look_up(query, searches ? &query->project->listing_databases : &candidates, 0);
    for (size_t index = 0; searches && !is_listed && index < folders->count; index++) {
        size_t first = candidates.count;
        watch(query, path_resolve(query->arena, folders->items[index], DATABASE_FILE_NAME));
        watch(query, path_resolve(query->arena, folders->items[index], "build/" DATABASE_FILE_NAME));
        databases_in(query->arena, folders->items[index], &candidates);
        is_listed = look_up(query, &candidates, first);
    }
    if (searches && !is_listed && query->project->directory) {
        string_list here = {0};
        databases_in(query->arena, query->project->directory, &here);
        is_listed = look_up(query, &here, 0);
    }
    if (!is_listed) choose_without_entry(query, &candidates);
    if (!query->database) return;
    query->resolution->database_path = arena_string(query->arena, query->database->path);
    problems_copy(query->arena, &query->resolution->problems, &query->database->log.problems);
}

static void read_project(struct query *query) {
    string_list folders = ancestors(query);
    read_settings(query, &folders);
    find_database(query, &folders);
}

static void use_entry(struct query *query, const struct entry *entry) {
    struct resolution *resolution = query->resolution;
    resolution->request.command = entry_command(query->arena, entry);
    resolution->entry_path = entry_source(query->arena, entry);
    struct invocation invocation;
    invocation_read(query->arena, &resolution->request.command, &invocation);
    array_each (path, &invocation.response_files.paths) watch(query, *path);
}

static bool use_includer(struct query *query) {
    bool has_gpu_entries = query->database && database_gpu_entries(query->database)->count;
    /* A source is its own unit, unless a database shows that it is built only as part of another. And where a database
     * builds no GPU code, no GPU build touches a plain header. */
    if (!has_gpu_entries && path_is_gpu_source(query->path)) return false;
    if (!has_gpu_entries && query->database && query->database->entries.count && !ends_with(query->path, ".cuh") &&
        !includers_scan(&query->project->includers, query->path)->has_gpu_code)
        return false;
    struct includer includer = includers_find(&query->project->includers, query->path,
                                              has_gpu_entries ? query->database : NULL, &query->settings.overrides);
    array_each (path, &includer.evidence)
        array_push(query->arena, &query->resolution->watched, arena_string(query->arena, *path));
    if (!includer.path) return false;
    query->resolution->request.unit_path = arena_string(query->arena, includer.path);
    query->resolution->request.command.directory = path_parent(query->arena, includer.path);
    if (includer.entry) use_entry(query, includer.entry);
    return true;
}

/* HIP builds often compile .cu files, and a header that does not say can be of either language. */
static bool can_lend(const struct gpu_entry *gpu, const char *path, bool is_hip) {
    if (is_hip) return gpu->language == LANGUAGE_HIP;
    return gpu->language == LANGUAGE_CUDA || !ends_with(path, ".cu") || ends_with(gpu->entry->path, ".cu");
}

static const struct entry *nearest_entry(struct database *database, const char *path, bool is_hip) {
    const gpu_entries *entries = database_gpu_entries(database);
    const struct entry *nearest = NULL;
    unsigned long least = ULONG_MAX;
    array_each (gpu, entries) {
        unsigned long distance = can_lend(gpu, path, is_hip) ? path_distance(path, gpu->entry->path) : ULONG_MAX;
        if (distance >= least) continue;
        least = distance;
        nearest = gpu->entry;
    }
    return nearest;
}

/* For a file that nothing builds or includes, if its name or its text says that it is GPU code. */
static bool use_nearest_entry(struct query *query) {
    const char *extension = path_extension(query->path);
    bool is_hip = equals(extension, ".hip");
    if (!path_is_gpu_source(query->path)) {
        bool is_cuh = equals(extension, ".cuh");
        if (!is_cuh && !word_is_among(extension, header_extensions) && !path_is_host_source(query->path)) return false;
        const struct source_scan *scan = includers_scan(&query->project->includers, query->path);
        watch(query, query->path);
        if (!is_cuh && !scan->has_gpu_code) return false;
        is_hip = scan->looks_like_hip;
    }
    const struct entry *entry = query->database ? nearest_entry(query->database, query->path, is_hip) : NULL;
    enum compiler_choice *compiler = &query->resolution->request.overrides.compiler;
    if (entry) {
        use_entry(query, entry);
        query->resolution->request.command.origin = COMMAND_BORROWED;
    } else if (is_hip && !equals(extension, ".hip") && *compiler == COMPILER_FROM_COMMAND) {
        *compiler = COMPILER_HIP;
    }
    return true;
}

/* Says whether the file is GPU code. */
static bool find_command(struct query *query) {
    bool is_cpp_source = path_is_host_source(query->path);
    /* A header's own entry, which some generators add, does not show that no GPU build includes it. */
    if (query->lookup.entry && (query->lookup.builds_gpu_code || is_cpp_source || path_is_gpu_source(query->path))) {
        use_entry(query, query->lookup.entry);
        return query->lookup.builds_gpu_code;
    }
    return (!is_cpp_source && use_includer(query)) || use_nearest_entry(query);
}

/* The outermost of the roots that holds the folder; or else the folder. */
static const char *root_around(const string_list *roots, const char *folder) {
    array_each (root, roots)
        if (path_is_inside(folder, *root)) folder = *root;
    return folder;
}

/* Where the user will see it: the editor's folder, though the repository may be larger; or else the nearest root. */
static const char *folder_for_settings(const struct query *query) {
    const char *open = editor_root_of(query);
    if (open && path_is_inside(query->folder, open) && !folder_is_shared(open)) return arena_string(query->arena, open);
    array_each (root, &query->resolution->request.header_roots)
        if (path_is_inside(query->folder, *root)) return *root;
    return query->folder;
}

/* A build folder can have nearly any name, and comes before its database does. */
static void watch_for_databases(struct query *query) {
    const char *root = query->resolution->root;
    for (const char *folder = query->folder; !folder_is_shared(folder) && path_is_inside(folder, root);
         folder = path_parent(query->arena, folder)) {
        string_list places = database_places(query->arena, folder);
        array_each (place, &places) watch(query, *place);
    }
}

static const char *name_of_build(struct arena *arena, const char *database) {
    return ends_with(database, "/" DATABASE_FILE_NAME) ? path_name(path_parent(arena, database)) : path_name(database);
}

static void add_other_build(struct query *query, const string_list *paths) {
    struct analysis_request *request = &query->resolution->request;
    array_each (path, paths) {
        watch(query, *path);
        struct database *database = shelf_get(&query->project->shelf, *path);
        problems_copy(query->arena, &query->resolution->problems, &database->log.problems);
        struct lookup lookup = database_find(database, request->unit_path);
        if (!lookup.builds_gpu_code) continue;
        request->build_name = name_of_build(query->arena, query->resolution->database_path);
        array_push(query->arena, &request->other_builds,
                   (struct other_build){name_of_build(query->arena, *path), entry_command(query->arena, lookup.entry)});
        return;
    }
}

/* For a unit that has an entry of its own. */
static void find_whole_build(struct query *query) {
    struct resolution *resolution = query->resolution;
    array_each (paths, &query->builds)
        if (!string_list_has(paths, resolution->database_path)) add_other_build(query, paths);
    bool is_in_editor = !query->project->directory;
    if (is_in_editor && query->settings.omits_background_summaries) return;
    resolution->build_target = build_target_of(query->arena, &resolution->request.command);
    resolution->request.wants_summary = resolution->build_target != NULL;
}

void project_resolve(struct project *project, struct arena *arena, const char *path, struct resolution *resolution) {
    *resolution = (struct resolution){0};
    struct query query = {
        .project = project, .arena = arena, .path = arena_string(arena, path), .resolution = resolution};
    query.folder = path_parent(arena, path);
    read_project(&query);

    struct analysis_request *request = &resolution->request;
    request->path = request->unit_path = query.path;
    request->command.directory = query.folder;
    request->overrides = query.settings.overrides;
    request->also = project->also ? project->also : query.settings.also;
    request->show_compiler_errors = query.settings.show_compiler_errors;
    resolution->baseline_path = query.settings.baseline;
    if (resolution->baseline_path) watch(&query, resolution->baseline_path);
    request->cache_megabytes = query.settings.cache_megabytes;
    array_each (setting, &query.settings.rules) array_push(arena, &request->rule_settings, *setting);
    array_each (folder, &query.settings.library_folders)
        add_folder_by_both_names(arena, &request->library_folders, *folder);
    struct landmarks landmarks = {path, &project->workspace, project->directory, resolution->settings_path,
                                  resolution->database_path};
    request->project_folders = project_extent(arena, landmarks);
    request->header_roots = header_roots(arena, landmarks);
    resolution->root = root_around(&request->header_roots, query.folder);
    resolution->settings_folder = folder_for_settings(&query);
    resolution->is_gpu_code = find_command(&query);
    if (!query.lookup.builds_gpu_code) watch_for_databases(&query);
    if (resolution->is_gpu_code && resolution->entry_path && request->command.origin == COMMAND_OWN)
        find_whole_build(&query);
    if (!resolution->is_gpu_code || resolution->entry_path) return;
    const char *unit_folder = path_parent(arena, request->unit_path);
    guess_command(arena, resolution, root_around(&request->header_roots, unit_folder),
                  includers_scan(&project->includers, request->unit_path), query.database);
}

program_sources project_program_sources(struct project *project, struct arena *arena,
                                        const struct resolution *resolution) {
    if (!resolution->build_target) return (program_sources){0};
    return sources_of_target(arena, shelf_get(&project->shelf, resolution->database_path), resolution->build_target);
}

static int compare_strings(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static void list_database(struct query *query, struct map *seen, struct project_sources *sources) {
    struct arena *arena = query->arena;
    struct project *project = query->project;
    array_push(arena, &sources->databases, arena_string(arena, query->database->path));
    array_push(&project->arena, &project->listing_databases, arena_string(&project->arena, query->database->path));
    const gpu_entries *entries = database_gpu_entries(query->database);
    array_each (gpu, entries) {
        const char *path = entry_source(arena, gpu->entry);
        uint64_t identity = stamp_take(path).identity;
        if (identity ? map_first_sight(arena, seen, &identity, sizeof identity)
                     : map_first_sight(arena, seen, path, strlen(path)))
            array_push(arena, &sources->paths, path);
    }
}

void project_list_sources(struct project *project, struct arena *arena, const char *directory,
                          struct project_sources *sources) {
    struct resolution resolution = {0};
    struct query query = {.project = project, .arena = arena, .folder = directory, .resolution = &resolution};
    read_project(&query);
    *sources = (struct project_sources){0};
    struct map seen = {0};
    if (query.database) list_database(&query, &seen, sources);
    array_each (paths, &query.builds) {
        if (string_list_has(paths, resolution.database_path)) continue;
        query.database = NULL;
        choose_without_entry(&query, paths);
        if (!query.database) continue;
        problems_copy(arena, &resolution.problems, &query.database->log.problems);
        list_database(&query, &seen, sources);
    }
    sources->problems = resolution.problems;
    if (sources->paths.count)
        qsort((void *)sources->paths.items, sources->paths.count, sizeof *sources->paths.items, compare_strings);
}
