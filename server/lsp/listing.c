#include "server/lsp/listing.h"

#include "server/lsp/inputs.h"
#include "server/workers/wire.h"
#include "support/hash.h"
#include "support/path.h"

struct lister {
    struct project *project;
    struct arena *arena, scratch;
    struct map sources, watched, words, baselines; /* in the scratch arena */
    struct sharing sharing;
    struct listing listing;
};

uint64_t program_of_resolution(const struct resolution *resolution) {
    return resolution->targets.count ? hash_string(0, resolution->targets.items->path) | 1 : 0;
}

static void watch(struct lister *lister, const char *path) {
    if (map_first_sight(&lister->scratch, &lister->watched, path, strlen(path)))
        array_push(lister->arena, &lister->listing.watched, arena_string(lister->arena, path));
}

static const struct baseline *baseline_at(struct lister *lister, const char *path) {
    if (!path) return NULL;
    void **slot = map_slot(&lister->scratch, &lister->baselines, path, strlen(path));
    if (!*slot)
        *slot = baseline_read(&(struct problem_log){.arena = lister->arena, .path = arena_string(lister->arena, path)});
    return *slot;
}

/* The commands of a project are long and nearly alike, so they share their words. */
static struct analysis_request kept_request(struct lister *lister, struct analysis_request request) {
    string_list words = request.command.arguments;
    request.command.arguments = (string_list){0};
    request = wire_copy_job(lister->arena, (struct job){.request = request})->request;
    array_unshare(lister->arena, &words);
    array_each (word, &words) {
        void **slot = map_slot(&lister->scratch, &lister->words, *word, strlen(*word));
        if (!*slot) *slot = arena_string(lister->arena, *word);
        *word = *slot;
    }
    request.command.arguments = words;
    return request;
}

static void keep_source(struct lister *lister, const char *real_path, const struct resolution *resolution) {
    struct listed_source source = {arena_string(lister->arena, real_path), kept_request(lister, resolution->request),
                                   baseline_at(lister, resolution->baseline_path), program_of_resolution(resolution),
                                   .hides_problems = resolution->editor.hides_closed_file_problems};
    const uint64_t rest[] = {source.baseline ? source.baseline->hash : 0, source.program, source.hides_problems};
    source.hash = hash_bytes(wire_hash_request(0, source.request), rest, sizeof rest);
    array_push(lister->arena, &lister->listing.sources, source);
    sharing_add(&lister->sharing, &source.request);
}

static void add_source(struct lister *lister, const char *path) {
    struct arena scratch = {0};
    const char *real_path = real_path_of(&scratch, path);
    if (map_first_sight(&lister->scratch, &lister->sources, real_path, strlen(real_path))) {
        struct resolution resolution;
        project_resolve(lister->project, &scratch, path, &resolution);
        array_each (watched, &resolution.watched) watch(lister, *watched);
        if (resolution.is_gpu_code && !resolution.editor.omits_other_files) keep_source(lister, real_path, &resolution);
    }
    arena_release(&scratch);
}

struct candidate {
    const char *path;
    unsigned long distance;
};

static int nearest_first(const void *one, const void *other) {
    const struct candidate *a = one, *b = other;
    return a->distance != b->distance ? compare_numbers(a->distance, b->distance) : strcmp(a->path, b->path);
}

static void add_folder(struct lister *lister, const char *folder) {
    struct project_sources found;
    project_list_sources(lister->project, &lister->scratch, folder, &found);
    array_each (database, &found.databases) watch(lister, *database);
    const char *inside = path_resolve(&lister->scratch, folder, "file");
    ARRAY(struct candidate) candidates = {0};
    array_each (path, &found.paths)
        array_push(&lister->scratch, &candidates, (struct candidate){*path, path_distance(inside, *path)});
    array_sort(&candidates, nearest_first);
    array_each (candidate, &candidates) {
        lister->listing.is_cut_short |= lister->listing.sources.count == MOST_INDEXED_SOURCES;
        if (!lister->listing.is_cut_short) add_source(lister, candidate->path);
    }
}

static int most_used_first(const void *one, const void *other) {
    return compare_numbers(((const struct common_prefix *)other)->users, ((const struct common_prefix *)one)->users);
}

struct listing list_for_index(struct project *project, struct arena *arena, const string_list *folders) {
    struct lister lister = {project, .arena = arena};
    array_each (folder, folders) add_folder(&lister, *folder);
    common_prefixes *common = &lister.listing.common_prefixes;
    array_each (source, &lister.listing.sources) {
        source->request.shared_directives = sharing_of(&lister.sharing, source->request.path);
        sharing_add_common_prefixes(&lister.sharing, arena, &source->request, common);
    }
    array_sort(common, most_used_first);
    if (common->count > MOST_COMMON_PREFIXES) common->count = MOST_COMMON_PREFIXES;
    arena_release(&lister.sharing.arena);
    arena_release(&lister.scratch);
    return lister.listing;
}
