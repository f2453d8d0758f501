#include "server/project/query.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/belonging.h"
#include "server/project/stated/statements.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

void query_watch(struct query *query, const char *path) {
    string_list *watched = &query->resolution->watched;
    if (!string_list_has(watched, path)) array_push(query->arena, watched, arena_string(query->arena, path));
}

void query_watch_response_files(struct query *query, const struct compile_command *command) {
    struct invocation invocation;
    invocation_read(query->arena, command, &invocation);
    array_each (path, &invocation.response_files.paths) query_watch(query, *path);
}

static struct search_result found_in(const struct query *query, const char *folder, const char *path) {
    return (struct search_result){path, folder, query->folder, query->path};
}

static void refuse(struct query *query, const char *path, const char *cause) {
    array_push(query->arena, &query->resolution->problems,
               (struct project_problem){path, .message = arena_format(query->arena, "not used: %s", cause)});
}

static void add_ancestors(struct arena *arena, const char *folder, string_list *folders) {
    for (; !string_list_has(folders, folder); folder = path_parent(arena, folder)) array_push(arena, folders, folder);
}

/* Lists the folders around the path as it was given, nearest first, and then those around its real path. */
static string_list ancestors(const struct query *query) {
    string_list folders = {0};
    add_ancestors(query->arena, query->folder, &folders);
    const char *real = disk_real_path(query->arena, query->path ? query->path : query->folder);
    if (real) add_ancestors(query->arena, query->path ? path_parent(query->arena, real) : real, &folders);
    return folders;
}

/* Returns false if the folder has no settings that belong to this project. */
static bool read_settings_in(struct query *query, const char *folder) {
    struct problem_log log = {.arena = query->arena, .path = path_resolve(query->arena, folder, SETTINGS_FILE_NAME)};
    query_watch(query, log.path);
    if (!stamp_take(log.path).identity) return false;
    const char *cause = why_settings_are_foreign(query->arena, found_in(query, folder, log.path));
    if (cause) {
        refuse(query, log.path, cause);
        return false;
    }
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

const char *query_editor_root(const struct query *query) {
    const char *root = NULL;
    array_each (folder, &query->project->workspace)
        if (path_is_inside(query->folder, *folder) && (!root || strlen(*folder) > strlen(root))) root = *folder;
    return root ? root : query->project->editor_root;
}

/* The editor's settings are read first, so that the project's file overrides them. */
static void read_settings(struct query *query, const string_list *folders) {
    const struct project *project = query->project;
    if (project->editor_settings) {
        struct problem_log log = {.arena = query->arena};
        struct text json = as_text(project->editor_settings);
        settings_parse(&query->settings, json, query_editor_root(query), &log);
        problems_copy(query->arena, &query->resolution->problems, &log.problems);
    }
    array_each (folder, folders) {
        if (read_settings_in(query, *folder)) break;
    }
    /* `-p` replaces the `database` setting, so a mistake in the settings then hides no code. */
    array_each (problem, &query->resolution->problems) problem->hides_code &= !project->databases.count;
    query->settings.overrides.no_toolkit = project->no_toolkit;
}

/* Looks the file up in the candidates, and says whether one has an entry for it. */
static bool look_up(struct query *query, const string_list *candidates) {
    for (size_t index = 0; index < candidates->count && !query->lookup.builds_gpu_code; index++) {
        query_watch(query, candidates->items[index]);
        if (!query->path) continue;
        struct database *database = shelf_get(&query->project->shelf, candidates->items[index]);
        struct lookup lookup = database_find(database, query->path);
        if (!lookup.entry || (query->lookup.entry && !lookup.builds_gpu_code)) continue;
        query->database = database;
        query->lookup = lookup;
    }
    return query->lookup.entry != NULL;
}

static bool is_telling(struct database *database) {
    return database_gpu_entries(database)->count || database->log.problems.count;
}

struct database *likeliest_database(struct project *project, const string_list *candidates) {
    array_each (path, candidates) {
        struct database *database = shelf_get(&project->shelf, *path);
        if (candidates->count == 1 || is_telling(database)) return database;
    }
    return candidates->count ? shelf_get(&project->shelf, candidates->items[0]) : NULL;
}

/* The databases that -p or the setting names, by file or by folder. */
static string_list named_databases(struct query *query, const char *name, const char *origin, unsigned line) {
    string_list paths = {0};
    bool is_folder = file_is_directory(name);
    if (is_folder)
        databases_in(&query->project->shelf, query->arena, name, &paths);
    else if (stamp_take(name).identity)
        array_push(query->arena, &paths, name);
    const char *expected =
        is_folder || !ends_with(name, ".json") ? path_resolve(query->arena, name, DATABASE_FILE_NAME) : name;
    query_watch(query, expected);
    if (paths.count && equals(paths.items[0], expected)) paths.count = 1;
    if (paths.count) return paths;
    struct problem_log log = {.arena = query->arena, .path = origin, .hides_code = true};
    problem_add(&log, line, "there is no compilation database at '%s'", expected);
    problems_copy(query->arena, &query->resolution->problems, &log.problems);
    return paths;
}

static void add_build(struct query *query, const char *name, string_list *candidates) {
    const struct settings *settings = &query->settings;
    bool is_option = query->project->databases.count > 0;
    string_list paths = named_databases(query, name, is_option ? name : settings->database_origin,
                                        is_option ? 0 : settings->database_line);
    if (!paths.count || string_list_has(candidates, paths.items[0])) return;
    array_each (path, &paths) array_push(query->arena, candidates, *path);
    array_push(query->arena, &query->builds, paths);
}

typedef ARRAY(struct search_result) search_results;

/* Says whether one of the folder's databases has an entry for the file. */
static bool search_folder(struct query *query, const char *folder, string_list *seen, search_results *found) {
    size_t first = seen->count;
    databases_in(&query->project->shelf, query->arena, folder, seen);
    string_list candidates = {0};
    for (size_t index = first; index < seen->count; index++) {
        struct search_result result = found_in(query, folder, seen->items[index]);
        const char *cause = why_owner_is_foreign(query->arena, result);
        if (cause) {
            refuse(query, result.path, cause);
            continue;
        }
        array_push(query->arena, &candidates, result.path);
        array_push(query->arena, found, result);
    }
    return look_up(query, &candidates);
}

static void choose_among_found(struct query *query, const search_results *found) {
    string_list candidates = {0};
    array_each (result, found) {
        struct database *database = shelf_get(&query->project->shelf, result->path);
        if (database_belongs(query->arena, database, *result)) {
            array_push(query->arena, &candidates, result->path);
            if (is_telling(database)) break;
        } else if (lies_in_project(query->arena, *result)) {
            refuse(query, result->path,
                   "it lists none of this project's files, and may have been made for another checkout");
        }
    }
    query->database = likeliest_database(query->project, &candidates);
}

/* Returns the folder of the database that the settings of clangd or of the C/C++ extension name, or NULL. */
static const char *database_folder_of_editors(struct query *query) {
    struct arena *arena = query->arena;
    struct landmarks landmarks = query_landmarks(query);
    if (!landmarks.path) landmarks.path = path_resolve(arena, query->folder, DATABASE_FILE_NAME);
    string_list roots = header_roots(arena, landmarks);
    struct statements statements = {arena, landmarks.path, .root = outermost_root(&roots, query->folder)};
    statements_gather_from_editors(&statements);
    array_each (file, &statements.files) query_watch(query, *file);
    const char *named = statements.named_database;
    return named && equals(path_name(named), DATABASE_FILE_NAME) ? path_parent(arena, named) : named;
}

static void search_for_database(struct query *query, const string_list *folders) {
    /* A build folder need not be above its sources. */
    if (look_up(query, &query->project->listing_databases)) return;
    string_list seen = {0};
    search_results found = {0};
    string_list places = {0};
    const char *named = database_folder_of_editors(query);
    if (named) array_push(query->arena, &places, named);
    array_each (folder, folders) array_push(query->arena, &places, *folder);
    array_each (folder, &places) {
        query_watch(query, path_resolve(query->arena, *folder, DATABASE_FILE_NAME));
        query_watch(query, path_resolve(query->arena, *folder, "build/" DATABASE_FILE_NAME));
        if (search_folder(query, *folder, &seen, &found)) return;
    }
    const char *here = query->project->directory;
    if (!here || !search_folder(query, here, &(string_list){0}, &(search_results){0}))
        choose_among_found(query, &found);
}

/* Whoever names a build means all of it to be checked, and what is broken may be any file's entry. */
static void add_named_problems(struct query *query, const struct database *database) {
    struct problem_log log = {.arena = query->arena, .path = database->path};
    problems_copy(query->arena, &log.problems, &database->log.problems);
    if (!database->entries.count && !log.problems.count) problem_add(&log, 0, "the database has no entries");
    array_each (problem, &log.problems) problem->hides_code = true;
    problems_copy(query->arena, &query->resolution->problems, &log.problems);
}

static void find_database(struct query *query, const string_list *folders) {
    bool has_option = query->project->databases.count > 0;
    const string_list *names = has_option ? &query->project->databases : &query->settings.databases;
    string_list named = {0};
    array_each (name, names) add_build(query, *name, &named);
    if (!has_option && !named.count)
        search_for_database(query, folders);
    else if (!look_up(query, &named))
        query->database = likeliest_database(query->project, &named);
    if (!query->database) return;
    const char *path = query->resolution->database_path = arena_string(query->arena, query->database->path);
    if (!named.count) problems_copy(query->arena, &query->resolution->problems, &query->database->log.problems);
    array_each (paths, &query->builds)
        add_named_problems(query,
                           string_list_has(paths, path) ? query->database : likeliest_database(query->project, paths));
}

void query_read_settings(struct query *query) {
    string_list folders = ancestors(query);
    read_settings(query, &folders);
}

void query_read_project(struct query *query) {
    string_list folders = ancestors(query);
    read_settings(query, &folders);
    find_database(query, &folders);
}

struct landmarks query_landmarks(const struct query *query) {
    return (struct landmarks){query->path, &query->project->workspace, query->project->directory,
                              query->resolution->settings_path, query->resolution->database_path};
}

struct analysis_request query_request(const struct query *query) {
    return (struct analysis_request){query->path, query->path, .overrides = query->settings.overrides,
                                     .project_folders = project_extent(query->arena, query_landmarks(query)),
                                     .library_folders = query->settings.library_folders};
}

struct source_tree *query_tree(struct query *query) {
    struct project *project = query->project;
    if (query->has_opened_tree) return &project->tree;
    query->has_opened_tree = true;
    string_list roots = header_roots(query->arena, query_landmarks(query));
    source_tree_open(&project->tree, &roots, project->follows_changes);
    return &project->tree;
}

struct model_shelf *query_models(struct query *query) {
    struct project *project = query->project;
    /* A command reads each script once, but an editor outlives changes to them. */
    if (!query->has_refreshed_models && project->follows_changes) models_refresh(&project->models);
    query->has_refreshed_models = true;
    return &project->models;
}

bool query_has_gpu_entries(const struct query *query) {
    return query->database && database_gpu_entries(query->database)->count;
}

bool query_may_be_included(struct query *query) {
    if (query_has_gpu_entries(query)) return true;
    if (path_is_source(query->path))
        return path_is_gpu_source(query->path) && source_tree_is_named_nearby(query_tree(query), query->path);
    /* Where a database builds no GPU code, no GPU build touches a plain header. */
    return !query->database || !query->database->entries.count || ends_with(query->path, ".cuh") ||
           source_tree_reach(query_tree(query), query->arena, query->path).evidence;
}
