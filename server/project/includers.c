#include "server/project/includers.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/sources/includes/include_graph.h"
#include "server/project/database_search.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"

#include <stdlib.h>

/* Outdated items stay in the arena, so past this weight everything is dropped and learnt again. */
enum { WEIGHT_LIMIT = 500000 };
enum { NEIGHBOURS_LIMIT = 64 };

struct answer {
    uint64_t question; /* a hash of the database, the flags and the header's identity */
    struct includer includer;
    ARRAY(struct probed_file) evidence; /* the answer stands while none of these changes */
};

struct candidate {
    const char *path;
    const struct entry *entry;
    unsigned long distance;
    size_t position;
};

struct search {
    struct includers *includers;
    struct arena *arena; /* for this search only */
    struct include_graph graph;
    uint64_t header; /* the header's identity */
    const struct build_overrides *overrides;
    ARRAY(struct candidate) candidates;
    struct map consulted_paths;
    ARRAY(const struct probed_file *) consulted;
};

void includers_release(struct includers *includers) {
    scan_cache_release(&includers->scans);
    arena_release(&includers->arena);
    *includers = (struct includers){0};
}

static void bound_memory(struct includers *includers) {
    if (includers->weight > WEIGHT_LIMIT) includers_release(includers);
    scan_cache_trim(&includers->scans);
}

const struct source_scan *includers_scan(struct includers *includers, const char *path) {
    bound_memory(includers);
    return scan_cache_get(&includers->scans, path, stamp_take(path));
}

static void consult(struct search *search, const struct probed_file *file) {
    if (map_first_sight(search->arena, &search->consulted_paths, file->path, strlen(file->path)))
        array_push(search->arena, &search->consulted, file);
}

/* Returns the header's node if the source leads there. Files that earlier sources reached in vain are skipped. */
static const struct include_node *route_to_header(struct search *search, const struct candidate *candidate) {
    struct arena scratch = {0};
    struct compile_command command = {0};
    if (candidate->entry) command = entry_command(&scratch, candidate->entry);
    struct include_node *source =
        include_graph_add_source(&search->graph, candidate->path, &command, search->overrides);
    arena_release(&scratch);
    array_each (file, &source->response_files) consult(search, *file);
    include_walk_resume(&search->graph, source);
    for (const struct include_node *node; (node = include_walk_next(&search->graph));) {
        if (node->file->stamp.identity == search->header) return node == source ? NULL : node;
        consult(search, node->file);
    }
    return NULL;
}

static void add_candidate(struct search *search, const char *header, const char *path, const struct entry *entry) {
    array_push(search->arena, &search->candidates,
               (struct candidate){path, entry, path_distance(header, path), search->candidates.count});
}

static void add_subfolders(struct arena *arena, const char *folder, string_list *folders) {
    string_list children = disk_list(arena, folder, "");
    array_each (child, &children) {
        if (folders->count < NEIGHBOURS_LIMIT && !*path_extension(*child) && !string_list_has(folders, *child) &&
            file_is_directory(*child))
            array_push(arena, folders, *child);
    }
}

/* The file's folder and its parent, and the folders in those. A shared folder such as /tmp is not crossed. */
static string_list neighbouring_folders(struct arena *arena, const char *path) {
    const char *folder = path_parent(arena, path), *parent = path_parent(arena, folder);
    string_list folders = {0};
    array_push(arena, &folders, folder);
    if (folder_is_shared(folder)) return folders;
    bool has_siblings = !folder_is_shared(parent);
    if (has_siblings) array_push(arena, &folders, parent);
    add_subfolders(arena, folder, &folders);
    if (has_siblings) add_subfolders(arena, parent, &folders);
    return folders;
}

static void add_neighbours(struct search *search, const char *header) {
    include_graph_guess(&search->graph, header);
    string_list folders = neighbouring_folders(search->arena, header);
    array_each (folder, &folders) {
        consult(search, include_graph_probe(&search->graph, *folder));
        string_list files = disk_list(search->arena, *folder, "");
        for (size_t index = files.count; index-- > 0;)
            if (path_is_gpu_source(files.items[index])) add_candidate(search, header, files.items[index], NULL);
    }
}

static int nearest_first(const void *one, const void *other) {
    const struct candidate *first = one, *second = other;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    return compare_numbers(first->position, second->position);
}

static const char *add_evidence(struct includers *includers, struct answer *answer, const struct probed_file *file) {
    const char *path = arena_string(&includers->arena, file->path);
    array_push(&includers->arena, &answer->evidence, (struct probed_file){path, file->stamp});
    string_list *shown = &answer->includer.evidence;
    if (shown->count < INCLUDER_EVIDENCE_LIMIT) array_push(&includers->arena, shown, path);
    includers->weight++;
    return path;
}

static void record_route(const struct search *search, const struct include_node *header, struct answer *answer) {
    for (const struct include_node *node = header->includer; node; node = node->includer) {
        array_each (file, &node->response_files) add_evidence(search->includers, answer, *file);
        answer->includer.path = add_evidence(search->includers, answer, node->file);
    }
}

static void run_search(struct search *search, struct answer *answer) {
    array_sort(&search->candidates, nearest_first);
    for (size_t index = 0; index < search->candidates.count && index < INCLUDER_CANDIDATES_LIMIT; index++) {
        struct candidate candidate = search->candidates.items[index];
        if (search->graph.work >= INCLUDER_WORK_LIMIT) break;
        if (candidate.entry) candidate.path = entry_source(search->arena, candidate.entry);
        const struct include_node *header = route_to_header(search, &candidate);
        if (!header) continue;
        answer->includer.entry = candidate.entry;
        record_route(search, header, answer);
        return;
    }
    array_each (file, &search->consulted) add_evidence(search->includers, answer, *file);
}

static bool still_stands(const struct answer *answer, uint64_t question) {
    if (!answer || answer->question != question) return false;
    array_each (file, &answer->evidence) {
        if (!stamp_holds(file->stamp, stamp_take(file->path))) return false;
    }
    return true;
}

struct includer includers_find(struct includers *includers, const char *header, struct database *database,
                               const struct build_overrides *overrides) {
    bound_memory(includers);
    uint64_t identity = stamp_take(header).identity;
    if (!identity) return (struct includer){0};
    uint64_t question = hash_number(identity, database ? database->serial : 0);
    array_each (flag, &overrides->extra_flags) question = hash_string(question, *flag);
    void **slot = map_slot(&includers->arena, &includers->answers, header, strlen(header));
    struct answer *answer = *slot;
    if (still_stands(answer, question)) return answer->includer;

    *slot = answer = arena_new(&includers->arena, struct answer);
    answer->question = question;
    includers->weight++;
    struct arena scratch = {0};
    struct search search = {includers,
                            &scratch,
                            {&scratch, &includers->scans, .work_limit = INCLUDER_WORK_LIMIT},
                            identity,
                            .overrides = overrides};
    if (database) {
        const gpu_entries *entries = database_gpu_entries(database);
        array_each (gpu, entries) add_candidate(&search, header, gpu->entry->path, gpu->entry);
    } else {
        add_neighbours(&search, header);
    }
    run_search(&search, answer);
    arena_release(&scratch);
    return answer->includer;
}
