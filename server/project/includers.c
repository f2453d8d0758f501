#include "server/project/includers.h"

#include "analysis/toolchain/invocation.h"
#include "server/project/nearness.h"
#include "support/disk.h"
#include "support/hash.h"
#include "support/path.h"
#include "support/stamp.h"

#include <stdlib.h>

/* Outdated items stay in the arena, so past this weight everything is dropped and learnt again. */
enum { WEIGHT_LIMIT = 500000, DISK_WORK = 10 };

/* A file or folder as one search saw it. */
struct probe {
    const char *path;
    struct stamp stamp;
};

struct answer {
    uint64_t question; /* a hash of the database, the flags and the header's identity */
    struct includer includer;
    ARRAY(struct probe) evidence; /* the answer stands while none of these changes */
};

struct candidate {
    const char *path;
    const struct entry *entry;
    unsigned long distance;
    size_t position;
};

struct step {
    const struct probe *file;
    size_t from; /* the index of the step that includes it; the source's is its own */
};

struct search {
    struct includers *includers;
    struct arena *arena; /* for this search only */
    uint64_t header;     /* its identity */
    const char *header_path;
    bool guesses_folders; /* there is no database, so a name that fits the header is taken to mean it */
    struct build_overrides overrides;
    ARRAY(struct candidate) candidates;
    struct map probes;
    struct map visited; /* a file with a set of include folders: sources that share theirs share the work */
    size_t work;
    ARRAY(const struct probe *) consulted;

    /* Of the source at hand. */
    string_list folders;
    uint64_t folders_hash;
    ARRAY(const struct probe *) response_files;
    ARRAY(struct step) steps;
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

static const struct probe *probe(struct search *search, const char *folder, const char *name) {
    uint64_t key = hash_string(hash_string(0, folder), name);
    void **slot = map_slot(search->arena, &search->probes, &key, sizeof key);
    search->work += *slot ? 1 : DISK_WORK;
    if (*slot) return *slot;
    struct probe *result = *slot = arena_new(search->arena, struct probe);
    result->path = disk_resolve(search->arena, folder, name);
    result->stamp = stamp_take(result->path);
    return result;
}

static const struct probe *find_included(struct search *search, const char *own_folder, const struct include *include) {
    if (search->work >= INCLUDER_WORK_LIMIT) return NULL;
    const struct probe *file = include->is_quoted ? probe(search, own_folder, include->name) : NULL;
    for (size_t index = 0; !(file && file->stamp.is_regular) && index < search->folders.count; index++)
        file = probe(search, search->folders.items[index], include->name);
    if (file && file->stamp.is_regular) return file;
    return search->guesses_folders && path_ends_in(search->header_path, include->name)
               ? probe(search, "/", search->header_path)
               : NULL;
}

/* Queues a file, and says whether it is the header. */
static bool reach(struct search *search, const struct probe *file, size_t from) {
    if (!file) return false;
    if (file->stamp.identity == search->header) return true;
    uint64_t key = hash_number(search->folders_hash, file->stamp.identity);
    if (map_first_sight(search->arena, &search->visited, &key, sizeof key))
        array_push(search->arena, &search->steps, (struct step){file, from});
    return false;
}

static void consult(struct search *search, const struct probe *file) {
    if (map_first_sight(search->arena, &search->visited, file->path, strlen(file->path)))
        array_push(search->arena, &search->consulted, file);
}

/* Takes the candidate's include folders, less the toolkit's, and returns its forced includes. */
static string_list adopt_flags(struct search *search, const struct candidate *candidate) {
    struct arena scratch = {0};
    struct compile_command command = {0};
    if (candidate->entry) command = entry_command(&scratch, candidate->entry);
    struct build build;
    build_resolve(&scratch, candidate->path, &command, &search->overrides, &build);
    search->work += build.include_flags.count + build.macros[PASS_HOST].count;
    search->folders.count = search->folders_hash = 0;
    for (size_t index = 1; index < build.include_flags.count; index += 2) {
        array_push(search->arena, &search->folders, arena_string(search->arena, build.include_flags.items[index]));
        search->folders_hash = hash_string(search->folders_hash, build.include_flags.items[index]);
    }
    search->response_files.count = 0;
    array_each (path, &build.response_files) {
        array_push(search->arena, &search->response_files, probe(search, "/", *path));
        consult(search, *array_last(&search->response_files));
    }
    string_list forced = {0};
    array_each (name, &build.forced_includes) array_push(search->arena, &forced, arena_string(search->arena, *name));
    arena_release(&scratch);
    return forced;
}

/* Breadth first from one source. If it gets to the header, `last` is the step that includes that. */
static bool leads_to_header(struct search *search, const struct candidate *candidate, size_t *last) {
    const struct probe *source = probe(search, "/", candidate->path);
    consult(search, source);
    if (!source->stamp.is_regular || source->stamp.identity == search->header) return false;
    string_list forced = adopt_flags(search, candidate);
    search->steps.count = *last = 0;
    array_push(search->arena, &search->steps, (struct step){source, 0});
    array_each (name, &forced) {
        if (reach(search, find_included(search, "/", &(struct include){*name, **name == '/'}), 0)) return true;
    }
    for (; *last < search->steps.count && search->work < INCLUDER_WORK_LIMIT; ++*last) {
        const struct probe *file = search->steps.items[*last].file;
        consult(search, file);
        const struct source_scan *scan = scan_cache_get(&search->includers->scans, file->path, file->stamp);
        const char *folder = path_parent(search->arena, file->path);
        array_each (include, &scan->includes) {
            if (reach(search, find_included(search, folder, include), *last)) return true;
        }
    }
    return false;
}

static void add_candidate(struct search *search, const char *header, const char *path, const struct entry *entry) {
    array_push(search->arena, &search->candidates,
               (struct candidate){path, entry, path_distance(header, path), search->candidates.count});
}

static void add_neighbours(struct search *search, const char *header) {
    string_list folders = neighbouring_folders(search->arena, header);
    array_each (folder, &folders) {
        consult(search, probe(search, "/", *folder));
        string_list files = disk_list(search->arena, *folder, "");
        for (size_t index = files.count; index-- > 0;)
            if (path_is_gpu_source(files.items[index])) add_candidate(search, header, files.items[index], NULL);
    }
}

static int nearest_first(const void *one, const void *other) {
    const struct candidate *first = one, *second = other;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    return (first->position > second->position) - (first->position < second->position);
}

static const char *add_evidence(struct includers *includers, struct answer *answer, const struct probe *file) {
    const char *path = arena_string(&includers->arena, file->path);
    array_push(&includers->arena, &answer->evidence, (struct probe){path, file->stamp});
    string_list *shown = &answer->includer.evidence;
    if (shown->count < INCLUDER_EVIDENCE_LIMIT) array_push(&includers->arena, shown, path);
    includers->weight++;
    return path;
}

static void record_route(const struct search *search, size_t last, struct answer *answer) {
    array_each (file, &search->response_files) add_evidence(search->includers, answer, *file);
    for (size_t index = last;; index = search->steps.items[index].from) {
        answer->includer.path = add_evidence(search->includers, answer, search->steps.items[index].file);
        if (index == 0) return;
    }
}

static void run_search(struct search *search, struct answer *answer) {
    size_t count = search->candidates.count;
    if (count) qsort(search->candidates.items, count, sizeof *search->candidates.items, nearest_first);
    for (size_t index = 0; index < count && index < INCLUDER_CANDIDATES_LIMIT; index++) {
        struct candidate candidate = search->candidates.items[index];
        if (search->work >= INCLUDER_WORK_LIMIT) break;
        if (candidate.entry) candidate.path = entry_source(search->arena, candidate.entry);
        size_t last = 0;
        if (!leads_to_header(search, &candidate, &last)) continue;
        answer->includer.entry = candidate.entry;
        record_route(search, last, answer);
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
    struct search search = {.includers = includers,
                            .arena = &scratch,
                            .header = identity,
                            .header_path = header,
                            .guesses_folders = !database,
                            .overrides = *overrides};
    search.overrides.no_toolkit = true;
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
