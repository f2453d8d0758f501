#include "server/project/project.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/build_target.h"
#include "server/project/builds.h"
#include "server/project/guess.h"
#include "server/project/query.h"
#include "support/disk.h"
#include "support/path.h"

#include <limits.h>
#include <stdlib.h>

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
    project->follows_changes = !options->directory && !options->is_short_lived;
    return project;
}

void project_free(struct project *project) {
    if (!project) return;
    shelf_release(&project->shelf);
    models_release(&project->models);
    source_tree_release(&project->tree);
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

/* Returns what the text of a file shows. A build with GPU entries would have one for a C++ source that needs it, so
 * there only the source's own code counts. */
static struct reached_code code_in_text(struct query *query, const char *path) {
    const struct source_scan *scan = source_tree_scan(query_tree(query), path);
    if (path_is_gpu_source(path) || (path_is_host_source(path) && query_has_gpu_entries(query))) {
        if (!path_is_gpu_source(path)) query_watch(query, path);
        return (struct reached_code){scan->gpu_code, scan->looks_like_hip || ends_with(path, ".hip"),
                                     .looks_like_cuda = scan->looks_like_cuda};
    }
    struct reached_code code = source_tree_reach(query_tree(query), query->arena, path);
    array_each (file, &code.files) query_watch(query, *file);
    return code;
}

/* Sets the compiler of a unit that has no entry, by its text or else as the rest of the project has it. What the build
 * scripts say of the unit itself overrides this later. */
static void choose_language(struct query *query, struct reached_code code) {
    const char *unit = query->resolution->request.unit_path;
    enum compiler_choice *compiler = &query->resolution->request.overrides.compiler;
    if (*compiler != COMPILER_FROM_COMMAND || ends_with(unit, ".hip") || code.looks_like_cuda) return;
    if (code.looks_like_hip) *compiler = COMPILER_HIP;
    if (code.looks_like_hip || path_is_gpu_source(unit)) return;
    const struct built_source *nearest =
        models_find(query_models(query), query->arena, query->resolution->root, unit).source;
    if (is_built_for_gpu(nearest))
        *compiler = nearest->compiler;
    else if (source_tree_language(query_tree(query), unit) == LANGUAGE_HIP)
        *compiler = COMPILER_HIP;
}

static string_list scripted_gpu_sources(struct query *query) {
    const char *root = query->resolution->root;
    built_sources sources = models_gpu_sources(query_models(query), query->arena, root, root);
    string_list paths = {0};
    array_each (source, &sources)
        if (!path_is_gpu_source((*source)->path)) array_push(query->arena, &paths, (*source)->path);
    return paths;
}

static bool use_includer(struct query *query) {
    if (!query_may_be_included(query)) return false;
    struct includer_question question = {query->path, &query->settings, query_tree(query),
                                         .database = query_has_gpu_entries(query) ? query->database : NULL};
    if (!question.database) question.scripted = scripted_gpu_sources(query);
    struct includer includer = includers_find(&query->project->includers, &question);
    string_list_add_copies(query->arena, &query->resolution->watched, &includer.evidence);
    if (!includer.path) return false;
    query->resolution->request.unit_path = arena_string(query->arena, includer.path);
    query->resolution->request.command.directory = path_parent(query->arena, includer.path);
    if (includer.entry)
        use_entry(query, includer.entry);
    else
        choose_language(query, code_in_text(query, includer.path));
    return true;
}

/* Lends the nearest entry to a file that no GPU build has, if its name or text says that it is GPU code. Scripts may
 * call a source C++ and leave it to the user to choose hipcc, but then it has GPU code of its own or reaches a launch.
 */
static bool use_nearest_entry(struct query *query, const struct built_source *scripted) {
    if (!path_is_source(query->path) && !path_is_header(query->path)) return false;
    struct reached_code code = code_in_text(query, query->path);
    if (!code.evidence && !path_is_gpu_source(query->path) && !ends_with(query->path, ".cuh")) return false;
    query->resolution->may_be_plain_cpp = path_is_host_source(query->path) && code.evidence < GPU_CODE_LAUNCHED &&
                                          !source_tree_scan(query_tree(query), query->path)->gpu_code;
    if (query->resolution->may_be_plain_cpp && scripted) return false;
    const struct entry *entry =
        query->database ? nearest_entry(query->database, query->path, code.looks_like_hip) : NULL;
    if (entry) {
        use_entry(query, entry);
        query->resolution->request.command.origin = COMMAND_BORROWED;
    } else {
        choose_language(query, code);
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
    const struct built_source *scripted = scripted_source(query);
    if (is_built_for_gpu(scripted)) return true;
    return (!path_is_host_source(query->path) && use_includer(query)) || use_nearest_entry(query, scripted);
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
        string_list places = database_places(&query->project->shelf, query->arena, folder);
        array_each (place, &places) query_watch(query, *place);
    }
}

static void decide_on_linking(struct query *query) {
    struct resolution *resolution = query->resolution;
    bool is_in_editor = !query->project->directory;
    if (is_in_editor && query->settings.editor.omits_other_files) resolution->targets.count = 0;
    resolution->request.wants_summary =
        resolution->targets.count &&
        (!resolution->entry_path || build_target_of(query->arena, &resolution->request.command));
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
    resolution->editor = query.settings.editor;
    resolution->baseline_path = query.settings.baseline;
    if (resolution->baseline_path) query_watch(&query, resolution->baseline_path);
    request->cache_megabytes = query.settings.cache_megabytes;
    array_each (setting, &query.settings.rules) array_push(arena, &request->rule_settings, *setting);
    array_each (folder, &query.settings.library_folders)
        add_folder_by_both_names(arena, &request->library_folders, *folder);
    struct landmarks landmarks = query_landmarks(&query);
    request->project_folders = project_extent(arena, landmarks);
    request->header_roots = header_roots(arena, landmarks);
    resolution->root = outermost_root(&request->header_roots, query.folder);
    resolution->settings_folder = folder_for_settings(&query);
    resolution->is_gpu_code = find_command(&query);
    if (!query.lookup.builds_gpu_code) watch_for_databases(&query);
    if (!resolution->is_gpu_code) return;
    if (!resolution->entry_path)
        guess_command(&query);
    else if (request->command.origin == COMMAND_OWN)
        find_builds(&query);
    decide_on_linking(&query);
}

bool project_excludes(struct project *project, const char *path) {
    struct arena scratch = {0};
    struct resolution resolution = {0};
    struct query query = {project, &scratch, path, path_parent(&scratch, path), .resolution = &resolution};
    query_read_settings(&query);
    bool is_left_out = is_excluded(&query.settings.exclusions, path);
    arena_release(&scratch);
    return is_left_out;
}

program_sources project_program_sources(struct project *project, struct arena *arena,
                                        const struct unit_target *target) {
    program_sources sources =
        target->database_path
            ? sources_of_target(arena, shelf_get(&project->shelf, target->database_path), target->path)
            : sources_of_scripted_target(project, arena, target->path);
    array_retain(source, &sources, !project_excludes(project, source->path));
    return sources;
}

program_sources project_other_sources(struct project *project, struct arena *arena,
                                      const struct resolution *resolution) {
    program_sources others = {0};
    if (!resolution->request.wants_summary) return others;
    program_sources all = project_program_sources(project, arena, resolution->targets.items);
    array_each (source, &all)
        if (!equals(source->path, listed_unit_path(resolution))) array_push(arena, &others, *source);
    return others;
}
