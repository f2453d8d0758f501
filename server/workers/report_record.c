#include "server/workers/report_record.h"

#include "analysis/sources/sources.h"
#include "server/workers/wire.h"
#include "support/codec.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"
#include "support/stamp.h"
#include "support/system.h"

struct content_hash {
    struct stamp stamp;
    uint64_t hash;
    const char *queries; /* see `header_queries`; NULL until they are asked for */
};

struct record {
    uint64_t subject;          /* a hash of its unsaved text, or 0 */
    uint64_t stamps, contents; /* see `hash_inputs` */
    uint64_t surroundings;     /* see `hash_surroundings` */
    struct analysis_inputs inputs;
    string_list folders; /* besides the include folders, those in which a quoted name is looked for */
    string_list queries; /* the headers that the inputs may ask `__has_include` about */
    struct text report;
};

static uint64_t hash_text(struct text text) { return hash_bytes(1, text.bytes, text.length); }

static struct content_hash *content_of(struct content_hashes *hashes, const char *path) {
    void **slot = map_slot(&hashes->arena, &hashes->by_path, path, strlen(path));
    struct content_hash *known = *slot;
    struct stamp stamp = stamp_take(path);
    if (known && stamp_holds(known->stamp, stamp)) return known;
    if (!known) known = *slot = arena_new(&hashes->arena, struct content_hash);
    struct arena scratch = {0};
    struct text text;
    bool is_read = file_read(&scratch, path, LARGEST_SOURCE_FILE, &text) == 0;
    *known = (struct content_hash){stamp, .hash = is_read ? hash_text(text) : 0};
    arena_release(&scratch);
    return known;
}

uint64_t record_key(struct content_hashes *hashes, struct analysis_request request, uint64_t seed) {
    /* These change how quickly the report is made, and nothing in it. */
    request.cache_megabytes = request.shared_directives = 0;
    return hash_number(wire_hash_request(seed, request), content_of(hashes, system_own_executable())->hash);
}

static const char *queries_in_file(struct content_hashes *hashes, const char *path) {
    struct content_hash *content = content_of(hashes, path);
    struct arena scratch = {0};
    struct text text;
    if (!content->queries && file_read(&scratch, path, LARGEST_SOURCE_FILE, &text) == 0)
        content->queries = header_queries(&hashes->arena, text);
    if (!content->queries) content->queries = "";
    arena_release(&scratch);
    return content->queries;
}

static string_list queries_of(struct content_hashes *hashes, const struct header_finder *finder,
                              const string_list *paths) {
    struct sought_headers sought = {0};
    array_each (path, paths) add_queries(finder->arena, &sought, queries_in_file(hashes, *path));
    array_each (file, &finder->request->unsaved)
        add_queries(finder->arena, &sought, header_queries(finder->arena, file->text));
    return sought.queried;
}

static string_list folders_of(const struct header_finder *finder, const struct report *report) {
    string_list paths = report->dependencies, folders = {0};
    array_unshare(finder->arena, &paths);
    array_push(finder->arena, &paths, finder->request->unit_path);
    array_push(finder->arena, &paths, finder->request->path);
    struct map seen = {0};
    array_each (path, &paths) {
        const char *folder = path_parent(finder->arena, *path);
        if (map_first_sight(finder->arena, &seen, folder, strlen(folder))) array_push(finder->arena, &folders, folder);
    }
    return folders;
}

enum evidence { BY_STAMPS, BY_CONTENTS };

/* Equal stamps prove equal contents, and spare the reading of thousands of headers. The result is 0 if a file is too
 * new for its stamp to prove anything. */
static uint64_t hash_inputs(struct content_hashes *hashes, const struct header_finder *finder, const string_list *paths,
                            enum evidence evidence) {
    struct map unsaved = {0};
    uint64_t hash = 0;
    array_each (file, &finder->request->unsaved) {
        uint64_t identity = stamp_take(file->path).identity;
        if (identity) *map_slot(finder->arena, &unsaved, &identity, sizeof identity) = file;
        /* A header that exists only in the editor may be found in place of any other. */
        if (!identity) hash += hash_string(0, file->path);
    }
    array_each (path, paths) {
        const struct unsaved_file *file = unsaved_file_named(finder->request, *path);
        if (!file) {
            const struct content_hash *content = evidence == BY_CONTENTS ? content_of(hashes, *path) : NULL;
            struct stamp stamp = content ? content->stamp : stamp_take(*path);
            if (!content && stamp.is_recent) return 0;
            hash = hash_number(hash, content ? content->hash : stamp_fingerprint(stamp));
            /* Under another name, the parser may have read either text. */
            file = map_get(&unsaved, &stamp.identity, sizeof stamp.identity);
        }
        if (file) hash = hash_number(hash, hash_text(file->text));
    }
    return hash | 1;
}

/* Returns a hash of the build, and of the files that could be taken for the inputs or for a missing header. Any ending
 * of a path may be the name that it was included by. */
static uint64_t hash_surroundings(const struct record *record, const struct analysis_context *context) {
    struct arena *arena = context->finder.arena;
    struct search_path search_path = context->search_path;
    struct sought_headers sought = {.queried = record->queries};
    array_unshare(arena, &sought.queried);
    array_each (name, &record->inputs.missing_headers) array_push(arena, &sought.queried, *name);
    array_each (path, &record->inputs.paths)
        for (const char *slash = *path; (slash = strchr(slash, '/'));) array_push(arena, &sought.included, ++slash);
    array_unshare(arena, &search_path.project);
    array_each (folder, &record->folders) array_push(arena, &search_path.project, *folder);
    return hash_number(hash_number(context->hash, analysis_hash_searches(context, &record->inputs)),
                       shadowing_hash(&search_path, &sought));
}

/* A unit reads a thousand headers from a few folders, so each path is given as what it adds to the one before. */
static void code_paths(struct codec *codec, string_list *paths) {
    size_t count = code_count(codec, paths->count);
    const char *previous = "";
    for (size_t index = 0; index < count && !codec->failed; index++) {
        const char *path = index < paths->count ? paths->items[index] : "";
        uint32_t common = 0;
        while (previous[common] && previous[common] == path[common]) common++;
        const char *rest = path + common;
        common = code_value(codec, common, (uint32_t)strlen(previous));
        code_string(codec, &rest);
        if (!codec->out && !codec->failed)
            array_push(codec->arena, paths, path = arena_format(codec->arena, "%.*s%s", (int)common, previous, rest));
        previous = path;
    }
}

static void code_record(struct codec *codec, struct record *record) {
    code_key(codec, &record->subject);
    code_key(codec, &record->stamps);
    code_key(codec, &record->contents);
    code_key(codec, &record->surroundings);
    code_paths(codec, &record->inputs.paths);
    code_paths(codec, &record->inputs.missing_headers);
    code_paths(codec, &record->inputs.traced_headers);
    code_paths(codec, &record->inputs.sought_macros);
    code_paths(codec, &record->folders);
    code_paths(codec, &record->queries);
    code_text(codec, &record->report);
}

static bool has_changed_since(const struct analysis_request *request, const string_list *paths, struct timespec began) {
    array_each (path, paths) {
        struct stamp stamp = stamp_take(*path);
        if (!unsaved_file_named(request, *path) && (!stamp.identity || stamp_changed_lately(stamp, began))) return true;
    }
    return false;
}

struct text record_write(struct content_hashes *hashes, const struct analysis_context *context,
                         const struct finished_analysis *analysis) {
    const struct header_finder *finder = &context->finder;
    const string_list *paths = &analysis->inputs.paths;
    if (!paths->count) return (struct text){"", 0};
    const struct unsaved_file *subject = unsaved_file_named(finder->request, finder->request->path);
    struct record record = {subject ? hash_text(subject->text) : 0, .inputs = analysis->inputs,
                            folders_of(finder, analysis->report), queries_of(hashes, finder, paths)};
    record.stamps = hash_inputs(hashes, finder, paths, BY_STAMPS);
    record.contents = hash_inputs(hashes, finder, paths, BY_CONTENTS);
    record.surroundings = hash_surroundings(&record, context);
    if (has_changed_since(finder->request, paths, analysis->began)) return (struct text){"", 0};
    struct buffer message = {0}, bytes = {0};
    wire_write_report(&message, analysis->report);
    record.report = wire_payload(&message);
    code_record(&(struct codec){.out = &bytes}, &record);
    buffer_release(&message);
    size_t length = bytes.length;
    return (struct text){buffer_finish(&bytes, finder->arena), length};
}

struct report *record_read(struct content_hashes *hashes, const struct analysis_context *context, struct text bytes) {
    const struct header_finder *finder = &context->finder;
    struct codec codec = {.rest = bytes, .arena = finder->arena};
    struct record record = {0};
    code_record(&codec, &record);
    if (codec.failed) return NULL;
    const string_list *paths = &record.inputs.paths;
    bool has_same_inputs = (record.stamps && hash_inputs(hashes, finder, paths, BY_STAMPS) == record.stamps) ||
                           hash_inputs(hashes, finder, paths, BY_CONTENTS) == record.contents;
    bool holds = has_same_inputs && hash_surroundings(&record, context) == record.surroundings;
    return holds ? wire_read_report(record.report) : NULL;
}

bool record_is_about(struct text bytes, struct text subject) {
    uint64_t hash = 0;
    code_key(&(struct codec){.rest = bytes}, &hash);
    return hash == hash_text(subject);
}
