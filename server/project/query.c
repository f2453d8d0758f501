#include "server/project/query.h"

#include "analysis/toolchain/invocation.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

void query_watch(struct query *query, const char *path) {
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
    query_watch(query, log.path);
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

const char *query_editor_root(const struct query *query) {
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
        settings_parse(&query->settings, json, query_editor_root(query), &log);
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

struct database *likeliest_database(struct project *project, const string_list *candidates) {
    array_each (path, candidates) {
        struct database *database = shelf_get(&project->shelf, *path);
        if (candidates->count == 1 || database_gpu_entries(database)->count || database->log.problems.count)
            return database;
    }
    return candidates->count ? shelf_get(&project->shelf, candidates->items[0]) : NULL;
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
    query_watch(query, expected);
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
        query_watch(query, path_resolve(query->arena, folders->items[index], DATABASE_FILE_NAME));
        query_watch(query, path_resolve(query->arena, folders->items[index], "build/" DATABASE_FILE_NAME));
        databases_in(query->arena, folders->items[index], &candidates);
        is_listed = look_up(query, &candidates, first);
    }
    if (searches && !is_listed && query->project->directory) {
        string_list here = {0};
        databases_in(query->arena, query->project->directory, &here);
        is_listed = look_up(query, &here, 0);
    }
    if (!is_listed) query->database = likeliest_database(query->project, &candidates);
    if (!query->database) return;
    query->resolution->database_path = arena_string(query->arena, query->database->path);
    problems_copy(query->arena, &query->resolution->problems, &query->database->log.problems);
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

bool query_may_be_included(struct query *query) {
    if (query->database && database_gpu_entries(query->database)->count) return true;
    /* A source is its own unit, unless a database shows that it is built only as part of another. And where a database
     * builds no GPU code, no GPU build touches a plain header. */
    if (path_is_gpu_source(query->path) || path_is_host_source(query->path)) return false;
    return !query->database || !query->database->entries.count || ends_with(query->path, ".cuh") ||
           includers_scan(&query->project->includers, query->path)->has_gpu_code;
}
