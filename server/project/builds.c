#include "server/project/builds.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/build_target.h"
#include "support/path.h"

struct build_finder {
    struct query *query;
    struct map flags;  /* the hashes of the sets of flags seen so far */
    string_list names; /* of the builds so far */
    bool is_past_limit;
};

static const char *name_of_database(struct arena *arena, const char *path) {
    return arena_string(arena, path_name(ends_with(path, "/" DATABASE_FILE_NAME) ? path_parent(arena, path) : path));
}

/* A build is called after its database, unless that has several entries for the unit: then after its target. */
static const char *name_of_build(struct build_finder *finder, const struct database *database, const char *target,
                                 size_t position, size_t entry_count) {
    struct arena *arena = finder->query->arena;
    const char *outer = name_of_database(arena, database->path);
    if (entry_count == 1) return outer;
    const char *prefix = finder->query->builds.count > 1 ? arena_format(arena, "%s: ", outer) : "";
    const char *name = target ? arena_format(arena, "%s%s", prefix, build_target_name(arena, target)) : NULL;
    return name && !string_list_has(&finder->names, name) ? name
                                                          : arena_format(arena, "%sentry %zu", prefix, position + 1);
}

static void add_target(struct query *query, const struct database *database, const char *target,
                       struct compile_command command) {
    array_each (known, &query->resolution->targets)
        if (equals(known->path, target)) return;
    array_push(query->arena, &query->resolution->targets,
               (struct unit_target){target, arena_string(query->arena, database->path), command});
}

static void add_entries(struct build_finder *finder, const struct database *database) {
    struct query *query = finder->query;
    struct analysis_request *request = &query->resolution->request;
    entry_list entries = database_find_gpu_entries(query->arena, database, request->unit_path);
    array_each (entry, &entries) {
        struct compile_command command = entry_command(query->arena, *entry);
        const char *target = build_target_of(query->arena, &command);
        if (target) add_target(query, database, target, command);
        if (entries.count == 1 && query->builds.count < 2) continue;
        query_watch_response_files(query, &command);
        uint64_t flags = command_flags_hash(&command, request->unit_path);
        if (!map_first_sight(query->arena, &finder->flags, &flags, sizeof flags)) continue;
        const char *name = name_of_build(finder, database, target, (size_t)(entry - entries.items), entries.count);
        array_push(query->arena, &finder->names, name);
        if (finder->names.count == 1) continue;
        finder->is_past_limit = request->other_builds.count == MOST_OTHER_BUILDS;
        if (finder->is_past_limit) return;
        request->build_name = finder->names.items[0];
        array_push(query->arena, &request->other_builds, (struct other_build){name, command});
    }
}

/* Of the places where a build's database may be, the first that has the unit counts. */
static void add_other_build(struct build_finder *finder, const string_list *paths) {
    struct query *query = finder->query;
    array_each (path, paths) {
        query_watch(query, *path);
        const struct database *database = shelf_get(&query->project->shelf, *path);
        if (!database_find(database, query->resolution->request.unit_path).builds_gpu_code) continue;
        add_entries(finder, database);
        return;
    }
}

void find_builds(struct query *query) {
    struct resolution *resolution = query->resolution;
    struct build_finder finder = {.query = query};
    add_entries(&finder, query->database);
    array_each (paths, &query->builds)
        if (!string_list_has(paths, resolution->database_path)) add_other_build(&finder, paths);
    if (!finder.is_past_limit) return;
    struct problem_log log = {.arena = query->arena, .path = resolution->request.unit_path, .hides_code = true};
    problem_add(&log, 0, "it is built with more than %d sets of flags, and the rest are not checked",
                MOST_OTHER_BUILDS + 1);
    problems_copy(query->arena, &resolution->problems, &log.problems);
}
