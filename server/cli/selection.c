#include "server/cli/selection.h"

#include "server/cli/subject.h"
#include "server/project/database_search.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

static const char no_entry[] = "there is no CUDA or HIP entry to check";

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

static void mention_unlisted(struct selector *selector, const char *path) {
    struct arena scratch = {0};
    struct resolution resolution;
    project_resolve(selector->project, &scratch, path, &resolution);
    const char *lender = resolution.entry_path ? atlas_path(&selector->results->atlas, resolution.entry_path) : NULL;
    if (resolution.request.command.origin != COMMAND_OWN && !selector->options->command.count)
        results_add_problem(selector->results, SEVERITY_WARNING, path, 0,
                            "the database lacks this source, so it is checked with %s",
                            lender ? arena_format(&scratch, "the flags of '%s'", lender) : "guessed flags");
    arena_release(&scratch);
}

/* A folder may hold GPU sources that no database lists, such as one that is newer than the databases. */
static struct project_sources sources_for(struct selector *selector, const char *folder) {
    struct project_sources sources;
    const char *directory = folder ? folder : selector->options->directory;
    project_list_sources(selector->project, selector->arena, directory, &sources);
    size_t listed = sources.paths.count;
    if (folder && (sources.is_from_database || folder_is_shared(folder)))
        project_find_sources(selector->project, selector->arena, folder, &sources);
    for (size_t index = listed; sources.is_from_database && index < sources.paths.count; index++)
        mention_unlisted(selector, sources.paths.items[index]);
    /* A library that is all headers has no source to check them through. */
    if (!sources.is_from_database && !sources.paths.count && !sources.excluded.count && !folder_is_shared(directory))
        project_find_headers(selector->project, selector->arena, directory, &sources);
    array_each (problem, &sources.problems) {
        /* A broken database may hide files. */
        bool is_in_database = problem->path && string_list_has(&sources.databases, problem->path);
        add_project_problem(selector->results, problem,
                            is_in_database || problem->hides_code ? SEVERITY_ERROR : SEVERITY_WARNING);
    }
    return sources;
}

/* Selects the paths that are under the folder, or all of them if it is NULL, and returns how many those are. */
static size_t add_paths(struct selector *selector, const char *folder, const string_list *paths) {
    const char *real_folder = folder ? disk_real_path(selector->arena, folder) : NULL;
    size_t count = 0;
    array_each (path, paths) {
        if (real_folder && !path_is_inside(*path, folder) && !is_under(selector->arena, real_folder, *path)) continue;
        array_push(selector->arena, &selector->selection.paths, *path);
        count++;
    }
    selector->selection.is_subset |= count < paths->count;
    return count;
}

static void explain_emptiness(struct selector *selector, const char *folder, const struct project_sources *sources) {
    struct results *results = selector->results;
    const char *database = sources->databases.count ? sources->databases.items[0] : NULL;
    const char *shown = folder ? atlas_path(&results->atlas, folder) : selector->options->directory;
    if (database && folder)
        results_add_problem(results, SEVERITY_ERROR, database, 0, "no CUDA or HIP entry is under '%s'", shown);
    else if (database)
        results_add_problem(results, SEVERITY_ERROR, database, 0, "%s", no_entry);
    else if (folder)
        results_add_problem(results, SEVERITY_ERROR, NULL, 0, "no CUDA or HIP source is under '%s'", shown);
    else
        results_add_problem(results, SEVERITY_ERROR, NULL, 0,
                            "no compile_commands.json was found, and %s: name the files to check, or the database "
                            "with -p",
                            folder_is_shared(shown) ? "this folder is not a project's"
                                                    : "no CUDA or HIP source is under this folder");
}

/* Adds the project's sources under `folder`, or all of them if it is NULL. */
static void add_sources(struct selector *selector, const char *folder) {
    struct project_sources sources = sources_for(selector, folder);
    selector->selection.is_subset |= sources.is_part;
    size_t count = add_paths(selector, folder, &sources.paths) + add_paths(selector, folder, &sources.excluded);
    if (sources.databases.count > 1)
        array_each (database, &sources.idle_databases)
            results_add_problem(selector->results, SEVERITY_ERROR, *database, 0, "%s", no_entry);
    if (!count) explain_emptiness(selector, folder, &sources);
}

static void add_operand(struct selector *selector, const char *operand) {
    const char *path = disk_resolve(selector->arena, selector->options->directory, operand);
    const char *cause = why_unreadable(path);
    bool is_folder = *operand && file_is_directory(path);
    selector->selection.is_subset |= !is_folder;
    if (is_folder)
        add_sources(selector, path);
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
    if (options->operands.count == 0) add_sources(&selector, NULL);
    array_each (operand, &options->operands) add_operand(&selector, *operand);
    keep_shard(&selector);
    struct selection *selection = &selector.selection;
    size_t count = selection->paths.count;
    array_retain(path, &selection->paths, !project_excludes(project, *path));
    selection->excluded_count = count - selection->paths.count;
    return *selection;
}
