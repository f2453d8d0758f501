#include "server/project/project.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "server/project/build_target.h"
#include "server/project/builds.h"
#include "server/project/guess.h"
#include "server/project/query.h"
#include "support/disk.h"
#include "support/path.h"

#include <limits.h>
#include <stdlib.h>

static const char header_extensions[] = ".h .hpp .hh .hxx .h++ .H .inl .inc .ipp .tpp .tcc .txx";

struct project *project_new(const struct project_options *options) {
    struct project *project = must_calloc(sizeof *project);
    project->no_toolkit = options->no_toolkit;
    struct arena *arena = &project->arena;
    string_list_add_copies(arena, &project->workspace, &options->workspace);
    project->directory = arena_string(arena, options->directory);
    const char *here = disk_real_path(arena, ".");
    array_each (name, &options->databases)
        array_push(arena, &project->databases, disk_resolve(arena, here ? here : "/", *name));
    project->also = options->also;
    return project;
}

void project_free(struct project *project) {
    if (!project) return;
    shelf_release(&project->shelf);
    includers_release(&project->includers);
    all_includers_release(&project->all_includers);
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

static void use_entry(struct query *query, const struct entry *entry) {
    struct resolution *resolution = query->resolution;
    resolution->request.command = entry_command(query->arena, entry);
    resolution->entry_path = entry_source(query->arena, entry);
    query_watch_response_files(query, &resolution->request.command);
}

static bool use_includer(struct query *query) {
    if (!query_may_be_included(query)) return false;
    bool has_gpu_entries = query->database && database_gpu_entries(query->database)->count;
    struct includer includer = includers_find(&query->project->includers, query->path,
                                              has_gpu_entries ? query->database : NULL, &query->settings.overrides);
    string_list_add_copies(query->arena, &query->resolution->watched, &includer.evidence);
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

/* Lends the nearest entry to a file that nothing builds or includes, if its name or text says that it is GPU code. */
static bool use_nearest_entry(struct query *query) {
    const char *extension = path_extension(query->path);
    bool is_hip = equals(extension, ".hip");
    if (!path_is_gpu_source(query->path)) {
        bool is_cuh = equals(extension, ".cuh");
        if (!is_cuh && !word_is_among(extension, header_extensions) && !path_is_host_source(query->path)) return false;
        const struct source_scan *scan = includers_scan(&query->project->includers, query->path);
        query_watch(query, query->path);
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

/* Finds the file's command, and returns whether the file is GPU code. */
static bool find_command(struct query *query) {
    /* A header's own entry, which some generators add, does not show that no GPU build includes it. */
    if (query->lookup.entry && (query->lookup.builds_gpu_code || path_is_source(query->path))) {
        use_entry(query, query->lookup.entry);
        return query->lookup.builds_gpu_code;
    }
    return (!path_is_host_source(query->path) && use_includer(query)) || use_nearest_entry(query);
}

/* Returns the outermost of the roots that holds the folder, or else the folder itself. */
static const char *root_around(const string_list *roots, const char *folder) {
    array_each (root, roots)
        if (path_is_inside(folder, *root)) folder = *root;
    return folder;
}

/* A new settings file goes where the user will see it: in the editor's folder, or else in the nearest root. */
static const char *folder_for_settings(const struct query *query) {
    const char *open = query_editor_root(query);
    if (open && path_is_inside(query->folder, open) && !folder_is_shared(open)) return arena_string(query->arena, open);
    array_each (root, &query->resolution->request.header_roots)
        if (path_is_inside(query->folder, *root)) return *root;
    return query->folder;
}

/* A build folder can have nearly any name, and is created before its database is. */
static void watch_for_databases(struct query *query) {
    const char *root = query->resolution->root;
    for (const char *folder = query->folder; !folder_is_shared(folder) && path_is_inside(folder, root);
         folder = path_parent(query->arena, folder)) {
        string_list places = database_places(query->arena, folder);
        array_each (place, &places) query_watch(query, *place);
    }
}

/* The unit must have an entry of its own. */
static void find_whole_build(struct query *query) {
    struct resolution *resolution = query->resolution;
    find_builds(query);
    bool is_in_editor = !query->project->directory;
    if (is_in_editor && query->settings.omits_background_summaries) resolution->targets.count = 0;
    resolution->request.wants_summary =
        resolution->targets.count && build_target_of(query->arena, &resolution->request.command);
}

void project_resolve(struct project *project, struct arena *arena, const char *path, struct resolution *resolution) {
    *resolution = (struct resolution){0};
    struct query query = {
        .project = project, .arena = arena, .path = arena_string(arena, path), .resolution = resolution};
    query.folder = path_parent(arena, path);
    query_read_project(&query);

    struct analysis_request *request = &resolution->request;
    request->path = request->unit_path = query.path;
    request->command.directory = query.folder;
    request->overrides = query.settings.overrides;
    request->also = project->also ? project->also : query.settings.also;
    request->show_compiler_errors = query.settings.show_compiler_errors;
    resolution->baseline_path = query.settings.baseline;
    if (resolution->baseline_path) query_watch(&query, resolution->baseline_path);
    request->cache_megabytes = query.settings.cache_megabytes;
    array_each (setting, &query.settings.rules) array_push(arena, &request->rule_settings, *setting);
    array_each (folder, &query.settings.library_folders)
        add_folder_by_both_names(arena, &request->library_folders, *folder);
    struct landmarks landmarks = query_landmarks(&query);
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
                                        const struct unit_target *target) {
    return sources_of_target(arena, shelf_get(&project->shelf, target->database_path), target->path);
}

program_sources project_other_sources(struct project *project, struct arena *arena,
                                      const struct resolution *resolution) {
    program_sources others = {0};
    if (!resolution->request.wants_summary) return others;
    program_sources all = project_program_sources(project, arena, resolution->targets.items);
    array_each (source, &all)
        if (!equals(source->path, resolution->entry_path)) array_push(arena, &others, *source);
    return others;
}
