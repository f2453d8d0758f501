#include "server/project/includers.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/sources/includes/include_graph.h"
#include "support/hash.h"
#include "support/lexer.h"
#include "support/path.h"

#include <stdlib.h>

/* Outdated items stay in the arena, so past this weight everything is dropped and learnt again. */
enum { WEIGHT_LIMIT = 500000 };

struct answer {
    uint64_t question; /* a hash of the database or the roots, the settings and the header's identity */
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
    const struct includer_question *question;
    ARRAY(struct candidate) candidates;
    struct map consulted_paths;
    ARRAY(const struct probed_file *) consulted;
};

void includers_release(struct includers *includers) {
    arena_release(&includers->arena);
    *includers = (struct includers){0};
}

static void consult(struct search *search, const struct probed_file *file) {
    if (map_first_sight(search->arena, &search->consulted_paths, file->path, strlen(file->path)))
        array_push(search->arena, &search->consulted, file);
}

/* Returns the header's node if the source leads there. Files that earlier sources reached in vain are skipped. */
static const struct include_node *route_to_header(struct search *search, const struct candidate *candidate) {
    struct arena scratch = {0};
    struct compile_command command = {.directory = "/"};
    if (candidate->entry) command = entry_command(&scratch, candidate->entry);
    struct include_node *source =
        include_graph_add_source(&search->graph, candidate->path, &command, &search->question->settings->overrides);
    arena_release(&scratch);
    array_each (file, &source->response_files) consult(search, *file);
    include_walk_resume(&search->graph, source);
    for (const struct include_node *node; (node = include_walk_next(&search->graph));) {
        if (node->file->stamp.identity == search->header) return node == source ? NULL : node;
        consult(search, node->file);
    }
    return NULL;
}

static void add_candidate(struct search *search, const char *path, const struct entry *entry) {
    array_push(
        search->arena, &search->candidates,
        (struct candidate){path, entry, path_distance(search->question->header, path), search->candidates.count});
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

static bool is_worth_following(const struct search *search, const struct candidate *candidate) {
    const struct includer_question *question = search->question;
    if (is_excluded(&question->settings->exclusions, candidate->path)) return false;
    if (candidate->entry || path_is_gpu_source(candidate->path) ||
        string_list_has(&question->scripted, candidate->path))
        return true;
    return source_tree_reach(question->tree, search->arena, candidate->path).evidence;
}

/* Takes the candidates, and returns whether one of them includes the header. */
static bool search_candidates(struct search *search, struct answer *answer) {
    array_sort(&search->candidates, nearest_first);
    for (size_t index = 0; index < search->candidates.count && index < INCLUDER_CANDIDATES_LIMIT; index++) {
        struct candidate candidate = search->candidates.items[index];
        if (search->graph.work >= INCLUDER_WORK_LIMIT) break;
        if (candidate.entry) candidate.path = entry_source(search->arena, candidate.entry);
        const struct include_node *header =
            is_worth_following(search, &candidate) ? route_to_header(search, &candidate) : NULL;
        if (!header) continue;
        answer->includer.entry = candidate.entry;
        record_route(search, header, answer);
        return true;
    }
    search->candidates.count = 0;
    return false;
}

/* Counts the files that the candidate leads to, or returns 0 if the header is not among them. */
static size_t size_as_umbrella(struct search *search, const char *path) {
    include_walk_begin(&search->graph,
                       include_graph_add_source(&search->graph, path, &(struct compile_command){.directory = "/"},
                                                &search->question->settings->overrides));
    size_t size = 0;
    bool has_header = false;
    for (const struct include_node *node; (node = include_walk_next(&search->graph)); size++) {
        has_header |= size && node->file->stamp.identity == search->header;
        if (!size) consult(search, node->file);
    }
    search->graph.work += size;
    return has_header ? size : 0;
}

/* An umbrella stands in the header's folder or above it, and includes more than any other header there. One elsewhere
 * is more often a user of the library, with needs of its own, so it is the last choice. */
static const char *find_umbrella(struct search *search, const string_list *files) {
    const struct includer_question *question = search->question;
    const char *umbrella = NULL;
    size_t greatest = 0;
    for (int must_be_above = 1; must_be_above >= 0 && !umbrella; must_be_above--)
        array_each (path, files) {
            if (!path_is_header(*path) || search->graph.work >= INCLUDER_WORK_LIMIT ||
                path_is_inside(question->header, path_parent(search->arena, *path)) != must_be_above ||
                is_excluded(&question->settings->exclusions, *path))
                continue;
            size_t size = size_as_umbrella(search, *path);
            if (size <= greatest) continue;
            greatest = size;
            umbrella = *path;
        }
    return umbrella;
}

static bool defines_tested_macro(struct search *search, const char *source, const struct directives *header) {
    const struct directives *directives = scan_cache_directives(search->graph.scans, source);
    array_each (branch, &header->branches) {
        struct text condition = (*branch)->condition;
        for (uint32_t at = 0; !(*branch)->default_for && at < condition.length; at = next_token(condition, at))
            if (map_get(&directives->last_definitions, condition.bytes + at, skip_token(condition, at) - at))
                return true;
    }
    return false;
}

/* A header may hold its code back for the one source that asks for it with a macro. */
static bool search_asking_sources(struct search *search, const string_list *files, struct answer *answer) {
    const struct directives *header = scan_cache_directives(search->graph.scans, search->question->header);
    if (!has_only_conditional_code(header)) return false;
    for (size_t index = 0; index < files->count && index < INCLUDER_CANDIDATES_LIMIT; index++)
        if (path_is_gpu_source(files->items[index]) && defines_tested_macro(search, files->items[index], header))
            add_candidate(search, files->items[index], NULL);
    return search_candidates(search, answer);
}

/* Returns whether a source includes the header. Only for a header of GPU code is it worth reading all the C++. */
static bool search_tree(struct search *search, struct answer *answer) {
    const struct includer_question *question = search->question;
    struct source_tree *tree = question->tree;
    search->graph.guessing = tree->graph.guessing;
    string_list files = source_tree_around(tree, search->arena, question->header);
    if (search_asking_sources(search, &files, answer)) return true;
    array_each (path, &files)
        if (path_is_gpu_source(*path)) add_candidate(search, *path, NULL);
    array_each (path, &question->scripted) add_candidate(search, *path, NULL);
    if (search_candidates(search, answer)) return true;

    consult(search, include_graph_probe(&search->graph, question->header));
    consult(search, include_graph_probe(&search->graph, path_parent(search->arena, question->header)));
    array_each (folder, &tree->index.folders) consult(search, include_graph_probe(&search->graph, folder->path));
    if (!path_is_header(question->header) ||
        (!ends_with(question->header, ".cuh") && !source_tree_reach(tree, search->arena, question->header).evidence))
        return false;
    array_each (path, &files)
        if (path_is_host_source(*path)) add_candidate(search, *path, NULL);
    if (search_candidates(search, answer)) return true;
    answer->includer.path = arena_string(&search->includers->arena, find_umbrella(search, &files));
    return false;
}

static bool search_database(struct search *search, struct answer *answer) {
    const gpu_entries *entries = database_gpu_entries(search->question->database);
    array_each (gpu, entries) add_candidate(search, gpu->entry->path, gpu->entry);
    return search_candidates(search, answer);
}

static uint64_t hash_question(const struct includer_question *question, uint64_t header) {
    uint64_t hash = hash_number(header, question->database ? question->database->serial : 0);
    array_each (flag, &question->settings->overrides.extra_flags) hash = hash_string(hash, *flag);
    array_each (exclusion, &question->settings->exclusions) {
        hash = hash_number(hash, exclusion->is_exception);
        array_each (component, &exclusion->components) hash = hash_string(hash, *component);
    }
    array_each (root, &question->tree->graph.guessing.roots) hash = hash_string(hash, *root);
    array_each (path, &question->scripted) hash = hash_string(hash, *path);
    return hash;
}

static bool still_stands(const struct answer *answer, uint64_t question) {
    if (!answer || answer->question != question) return false;
    array_each (file, &answer->evidence) {
        if (!stamp_holds(file->stamp, stamp_take(file->path))) return false;
    }
    return true;
}

struct includer includers_find(struct includers *includers, const struct includer_question *question) {
    if (includers->weight > WEIGHT_LIMIT) includers_release(includers);
    uint64_t identity = stamp_take(question->header).identity;
    if (!identity) return (struct includer){0};
    uint64_t hash = hash_question(question, identity);
    void **slot = map_slot(&includers->arena, &includers->answers, question->header, strlen(question->header));
    struct answer *answer = *slot;
    if (still_stands(answer, hash)) return answer->includer;

    *slot = answer = arena_new(&includers->arena, struct answer);
    answer->question = hash;
    includers->weight++;
    struct arena scratch = {0};
    struct search search = {includers,
                            &scratch,
                            {&scratch, &question->tree->scans, .work_limit = INCLUDER_WORK_LIMIT},
                            identity,
                            .question = question};
    if (!(question->database ? search_database : search_tree)(&search, answer))
        array_each (file, &search.consulted) add_evidence(includers, answer, *file);
    arena_release(&scratch);
    return answer->includer;
}
