#include "server/cli/selection.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/sources/includes/header_index.h"
#include "analysis/sources/ownership.h"
#include "server/cli/subject.h"
#include "server/project/extent.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

struct selector {
    struct arena *arena;
    struct project *project;
    const struct options *options;
    struct results *results;
    struct selection selection;
};

static bool is_under(struct arena *arena, const char *real_folder, const char *path) {
    return path_is_inside(path, real_folder) || path_is_inside(disk_real_or_same(arena, path), real_folder);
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

static void mention_unlisted(struct selector *selector, const struct resolution *resolution) {
    const char *lender = resolution->entry_path ? atlas_path(&selector->results->atlas, resolution->entry_path) : NULL;
    const char *flags = lender ? arena_format(selector->arena, "the flags of '%s'", lender) : "guessed flags";
    results_add_problem(selector->results, SEVERITY_WARNING, resolution->request.path, 0,
                        "the database lacks this source, so it is checked with %s", flags);
}

/* Adds the GPU sources under the folder that no database lists, such as one that is newer than the databases. */
static void add_unlisted(struct selector *selector, const char *folder, const struct project_sources *sources) {
    struct arena *arena = selector->arena;
    struct map listed = {0};
    array_each (path, &sources->paths) map_put_string(arena, &listed, *path, selector);
    string_list files = {0};
    if (!list_files_under(arena, folder, &files))
        results_add_problem(selector->results, SEVERITY_ERROR, folder, 0,
                            "it holds more than %d files or %d folders, and the rest are not searched for sources: "
                            "name smaller folders",
                            INDEX_ENTRIES_LIMIT, INDEX_FOLDERS_LIMIT);
    array_each (path, &files) {
        if (map_get_string(&listed, *path) || !path_is_source(*path)) continue;
        struct arena scratch = {0};
        struct resolution resolution;
        project_resolve(selector->project, &scratch, *path, &resolution);
        if (resolution.is_gpu_code && !is_in_library(&scratch, folder, &resolution.request)) {
            array_push(arena, &selector->selection.paths, *path);
            if (resolution.request.command.origin != COMMAND_OWN && resolution.database_path &&
                !selector->options->command.count)
                mention_unlisted(selector, &resolution);
        }
        arena_release(&scratch);
    }
}

/* Adds the databases' sources under `folder`, or all of them if it is NULL. */
static void add_entries(struct selector *selector, const char *folder) {
    struct arena *arena = selector->arena;
    struct results *results = selector->results;
    string_list *paths = &selector->selection.paths;
    struct project_sources sources;
    project_list_sources(selector->project, arena, folder ? folder : selector->options->directory, &sources);
    array_each (problem, &sources.problems) {
        /* A broken database may hide files. */
        bool is_in_database = problem->path && string_list_has(&sources.databases, problem->path);
        add_project_problem(results, problem,
                            is_in_database || problem->hides_code ? SEVERITY_ERROR : SEVERITY_WARNING);
    }
    const char *real_folder = folder ? disk_real_path(arena, folder) : NULL;
    size_t count_before = paths->count;
    array_each (path, &sources.paths)
        if (!real_folder || is_under(arena, real_folder, *path)) array_push(arena, paths, *path);
    selector->selection.is_subset |= paths->count - count_before < sources.paths.count;
    if (real_folder) add_unlisted(selector, folder, &sources);
    array_each (database, &sources.idle_databases)
        if (!folder || sources.databases.count > 1)
            results_add_problem(results, SEVERITY_ERROR, *database, 0, "there is no CUDA or HIP entry to check");
    if (paths->count > count_before) return;
    if (folder && !sources.databases.count)
        results_add_problem(results, SEVERITY_ERROR, NULL, 0, "no CUDA or HIP source is under '%s'",
                            atlas_path(&results->atlas, folder));
    else if (!sources.databases.count)
        results_add_problem(results, SEVERITY_ERROR, NULL, 0,
                            "no compile_commands.json was found: name the files to check, or the database with -p");
    else if (folder)
        results_add_problem(results, SEVERITY_ERROR, sources.databases.items[0], 0,
                            "no CUDA or HIP entry is under '%s'", atlas_path(&results->atlas, folder));
}

static void add_operand(struct selector *selector, const char *operand) {
    const char *path = disk_resolve(selector->arena, selector->options->directory, operand);
    const char *cause = why_unreadable(path);
    bool is_folder = *operand && file_is_directory(path);
    selector->selection.is_subset |= !is_folder;
    if (is_folder)
        add_entries(selector, path);
    else if (cause)
        results_add_problem(selector->results, SEVERITY_ERROR, NULL, 0, "cannot read '%s': %s", operand, cause);
    else
        array_push(selector->arena, &selector->selection.paths, path);
}

/* Files go to the shards in turn, since neighbours tend to cost alike. A file with two names is kept only once, or it
 * would be linked with itself. */
static void keep_shard(struct selector *selector) {
    const struct options *options = selector->options;
    string_list all = selector->selection.paths, kept = {0};
    string_list_sort(&all);
    struct map seen = {0};
    size_t dealt = 0;
    array_each (path, &all)
        if (disk_first_sight(selector->arena, &seen, *path) && dealt++ % options->shard_count == options->shard)
            array_push(selector->arena, &kept, *path);
    selector->selection.paths = kept;
}

struct selection select_files(struct project *project, const struct options *options, struct results *results) {
    struct selector selector = {results->atlas.arena, project, options, results,
                                .selection.is_subset = options->shard_count > 1 || options->command.count > 0};
    if (options->operands.count == 0) add_entries(&selector, NULL);
    array_each (operand, &options->operands) add_operand(&selector, *operand);
    keep_shard(&selector);
    return selector.selection;
}
