#include "server/project/readers.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/sources/includes/header_index.h"
#include "server/project/possible_reads.h"
#include "server/project/query.h"
#include "support/disk.h"
#include "support/path.h"

struct reader_search {
    struct arena *arena; /* for the result */
    struct query query;  /* whose arena lasts only for the search */
    struct include_graph graph;
    struct header_index index;
    struct file_names names;
    struct analysis_request request; /* with the folders of the project */
    struct map wanted;               /* the paths that are asked about, by their files' identities */
    struct map listed;               /* the identities of the sources that have an entry */
    struct readers readers;
};

/* `entry` is NULL for a source that has none. */
static void visit_source(struct reader_search *search, const char *path, const struct entry *entry) {
    struct arena scratch = {0};
    struct compile_command command = entry ? entry_command(&scratch, entry) : (struct compile_command){0};
    struct include_node *source =
        include_graph_add_source(&search->graph, path, &command, &search->query.settings.overrides);
    arena_release(&scratch);
    if (!source->file->stamp.is_regular) return;
    search->readers.source_count++;
    struct possible_reads reads = {.may_read_anything = true};
    if (!map_is_empty(&search->wanted))
        reads = possible_reads_of(&scratch, &search->graph, source, &search->names, &search->request);
    struct reader reader = {.has_computed_include = reads.may_read_anything};
    array_each (node, &reads.files) {
        const char *file = map_get(&search->wanted, &(*node)->file->stamp.identity, sizeof(uint64_t));
        if (file) array_push(search->arena, &reader.files, file);
    }
    arena_release(&scratch);
    if (!reader.files.count && !reader.has_computed_include) return;
    reader.path = arena_string(search->arena, path);
    if (entry) reader.command = entry_command(search->arena, entry);
    reader.is_gpu_code = entry ? entry_builds_gpu_code(entry) : path_is_gpu_source(path);
    array_push(search->arena, &search->readers.list, reader);
}

static void visit_database(struct reader_search *search, const char *path) {
    struct arena *arena = search->query.arena;
    const struct database *database = shelf_get(&search->query.project->shelf, path);
    if (database->log.problems.count)
        search->readers.gap = arena_format(search->arena, "'%s' cannot be read in full", path);
    array_each (entry, &database->entries) {
        const char *source = entry_source(arena, entry);
        map_first_sight(arena, &search->listed, &include_graph_probe(&search->graph, source)->stamp.identity,
                        sizeof(uint64_t));
        visit_source(search, source, entry);
    }
}

/* Lists the databases in use, and those of the other build folders from the subject's folder up to the root. */
static string_list all_databases(const struct query *query, const char *root) {
    string_list found = {0};
    if (query->database) array_push(query->arena, &found, query->resolution->database_path);
    array_each (build, &query->builds)
        array_each (path, build) array_push(query->arena, &found, *path);
    for (const char *folder = query->folder; root; folder = path_parent(query->arena, folder)) {
        databases_in(&query->project->shelf, query->arena, folder, &found);
        if (equals(folder, root)) break;
    }
    struct map seen = {0};
    array_retain(path, &found, disk_first_sight(query->arena, &seen, *path));
    return found;
}

static void visit_unlisted_sources(struct reader_search *search, const char *root) {
    struct arena *arena = search->query.arena;
    /* What lies below a folder such as /tmp belongs to other projects. */
    string_list roots = {0};
    if (root) array_push(arena, &roots, root);
    if (!header_index_read(&search->index, &roots) && root)
        search->readers.gap = arena_format(search->arena, "'%s' has more than %d files or %d folders", root,
                                           INDEX_ENTRIES_LIMIT, INDEX_FOLDERS_LIMIT);
    string_list files = root ? search->index.files : disk_list(arena, search->query.folder, "");
    /* The listed sources' nodes must not gain edges from guesses. */
    search->graph = (struct include_graph){arena, search->graph.scans, .guessing = {&search->index, .roots = roots}};
    array_each (path, &files)
        if (path_is_source(*path) &&
            map_first_sight(arena, &search->listed, &include_graph_probe(&search->graph, *path)->stamp.identity,
                            sizeof(uint64_t)))
            visit_source(search, *path, NULL);
    header_index_release(&search->index);
}

static bool is_surely_gpu_code(struct project *project, const char *path) {
    struct arena scratch = {0};
    struct resolution resolution;
    project_resolve(project, &scratch, path, &resolution);
    arena_release(&scratch);
    return resolution.is_gpu_code && !resolution.may_be_plain_cpp;
}

/* An editor's project looks again at all its folders and scripts for each question. Once is enough for all these. */
static void classify_unlisted_sources(struct reader_search *search) {
    struct project *project = search->query.project;
    bool follows_changes = project->follows_changes;
    array_each (reader, &search->readers.list) {
        if (reader->is_gpu_code || reader->command.arguments.count) continue;
        query_tree(&search->query);
        query_models(&search->query);
        project->follows_changes = false;
        reader->is_gpu_code = is_surely_gpu_code(project, reader->path);
    }
    project->follows_changes = follows_changes;
}

struct readers project_readers(struct project *project, struct arena *arena, const char *subject,
                               const string_list *files) {
    struct arena scratch = {0};
    struct resolution resolution = {0};
    struct reader_search search = {
        .arena = arena,
        .query = {project, &scratch, subject, path_parent(&scratch, subject), .resolution = &resolution},
        .graph = {.arena = &scratch, .scans = &project->tree.scans},
        .index.lists_files = true,
        .names.arena = &scratch,
    };
    query_read_project(&search.query);
    scan_cache_trim(search.graph.scans);
    search.request = query_request(&search.query);
    array_each (file, files)
        *map_slot(&scratch, &search.wanted, &(uint64_t){stamp_take(*file).identity}, sizeof(uint64_t)) =
            arena_string(arena, *file);

    const char *root = NULL;
    string_list roots = header_roots(&scratch, query_landmarks(&search.query));
    array_each (folder, &roots)
        if (path_is_inside(root ? root : search.query.folder, *folder)) root = *folder;
    string_list databases = all_databases(&search.query, root);
    array_each (path, &databases) visit_database(&search, *path);
    visit_unlisted_sources(&search, root);
    classify_unlisted_sources(&search);
    arena_release(&scratch);
    return search.readers;
}

program_sources project_all_sources(struct project *project, struct arena *arena, const char *subject) {
    struct readers readers = project_readers(project, arena, subject, &(string_list){0});
    program_sources sources = {0};
    for (int wants_gpu_code = 1; wants_gpu_code >= 0; wants_gpu_code--)
        array_each (reader, &readers.list)
            if (reader->is_gpu_code == wants_gpu_code)
                array_push(arena, &sources,
                           (struct program_source){reader->path, reader->command, reader->is_gpu_code});
    return sources;
}
