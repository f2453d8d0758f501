#include "server/workers/stored_reports.h"

#include "analysis/driver/cache/store.h"
#include "analysis/sources/sources.h"
#include "server/workers/saved_records.h"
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
    struct analysis_inputs inputs;
    string_list folders; /* besides the include folders, those in which a quoted name is looked for */
    string_list queries; /* the headers that the inputs may ask `__has_include` about */
    uint64_t state;      /* see `state_of` */
    struct text report;
};

static struct content_hash *content_of(struct content_hashes *hashes, const char *path) {
    void **slot = map_slot(&hashes->arena, &hashes->by_path, path, strlen(path));
    struct content_hash *known = *slot;
    struct stamp stamp = stamp_take(path);
    if (known && stamp_holds(known->stamp, stamp)) return known;
    if (!known) known = *slot = arena_new(&hashes->arena, struct content_hash);
    struct arena scratch = {0};
    struct text text;
    bool is_read = file_read(&scratch, path, LARGEST_SOURCE_FILE, &text) == 0;
    *known = (struct content_hash){stamp, .hash = is_read ? hash_bytes(1, text.bytes, text.length) : 0};
    arena_release(&scratch);
    return known;
}

static string_list queries_of(struct arena *arena, struct content_hashes *hashes, const string_list *paths) {
    struct sought_headers sought = {0};
    array_each (path, paths) {
        struct content_hash *content = content_of(hashes, *path);
        struct arena scratch = {0};
        struct text text;
        if (!content->queries && file_read(&scratch, *path, LARGEST_SOURCE_FILE, &text) == 0)
            content->queries = header_queries(&hashes->arena, text);
        if (!content->queries) content->queries = "";
        arena_release(&scratch);
        add_queries(arena, &sought, content->queries);
    }
    return sought.queried;
}

static uint64_t key_of(struct content_hashes *hashes, struct analysis_request request, uint64_t context) {
    /* These change how quickly the report is made, and nothing in it. */
    request.cache_megabytes = request.shared_directives = 0;
    return hash_number(wire_hash_request(context, request), content_of(hashes, system_own_executable())->hash);
}

/* Returns a hash of the inputs' contents, and of the files that could be taken for them or for a missing header. Any
 * ending of a path may be the name that it was included by. */
static uint64_t state_of(struct arena *arena, struct content_hashes *hashes, const struct record *record,
                         const struct analysis_context *context) {
    uint64_t state = analysis_hash_searches(context, &record->inputs);
    struct search_path search_path = context->search_path;
    struct sought_headers sought = {.queried = record->queries};
    array_unshare(arena, &sought.queried);
    array_each (name, &record->inputs.missing_headers) array_push(arena, &sought.queried, *name);
    array_each (path, &record->inputs.paths) {
        state = hash_number(state, content_of(hashes, *path)->hash);
        for (const char *slash = *path; (slash = strchr(slash, '/'));) array_push(arena, &sought.included, ++slash);
    }
    array_each (folder, &record->folders) array_push(arena, &search_path.project, *folder);
    return hash_number(state, shadowing_hash(&search_path, &sought));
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
    code_paths(codec, &record->inputs.paths);
    code_paths(codec, &record->inputs.missing_headers);
    code_paths(codec, &record->inputs.traced_headers);
    code_paths(codec, &record->inputs.sought_macros);
    code_paths(codec, &record->folders);
    code_paths(codec, &record->queries);
    const uint64_t *state = code_block(codec, &record->state, sizeof record->state);
    if (state) record->state = *state;
    code_text(codec, &record->report);
}

/* Returns NULL unless the record still holds. */
static struct report *report_in(struct arena *arena, struct content_hashes *hashes, struct text bytes,
                                const struct analysis_context *context) {
    struct codec codec = {.rest = bytes, .arena = arena};
    struct record record = {0};
    code_record(&codec, &record);
    if (codec.failed || state_of(arena, hashes, &record, context) != record.state) return NULL;
    return wire_read_report(record.report);
}

static struct report *find_report(struct arena *arena, struct content_hashes *hashes,
                                  const struct check_parameters *check, uint64_t key,
                                  const struct analysis_context *context) {
    const char *folder = check->summaries_folder;
    struct text bytes;
    struct report *report = store_find_record(arena, key, &bytes) ? report_in(arena, hashes, bytes, context) : NULL;
    if (!report && folder && saved_record_read(arena, folder, key, &bytes))
        report = report_in(arena, hashes, bytes, context);
    if (report && folder) report->is_saved = !check->saves_summary || saved_record_write(folder, key, bytes);
    return report;
}

static bool has_changed_since(struct content_hashes *hashes, const string_list *paths, struct timespec began) {
    array_each (path, paths) {
        struct stamp stamp = content_of(hashes, *path)->stamp;
        if (!stamp.identity || stamp_changed_lately(stamp, began)) return true;
    }
    return false;
}

static string_list folders_of(struct arena *arena, const struct report *report, const char *unit_path) {
    string_list folders = {0};
    array_push(arena, &folders, path_parent(arena, unit_path));
    array_each (path, &report->dependencies) {
        const char *folder = path_parent(arena, *path);
        if (!string_list_has(&folders, folder)) array_push(arena, &folders, folder);
    }
    return folders;
}

/* A report with no findings has no fixes either. So it is stored as if none were wanted, and serves either request. */
static uint64_t key_without_fixes(struct content_hashes *hashes, struct analysis_request request, uint64_t context) {
    request.wants_fixes = false;
    return key_of(hashes, request, context);
}

static struct report *find_for_job(struct arena *arena, struct content_hashes *hashes, const struct job *job,
                                   const struct analysis_context *context) {
    struct report *report =
        find_report(arena, hashes, &job->check, key_without_fixes(hashes, job->request, context->hash), context);
    if (!job->request.wants_fixes || (report && !report->findings.count)) return report;
    report_free(report);
    return find_report(arena, hashes, &job->check, key_of(hashes, job->request, context->hash), context);
}

struct report *stored_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *job) {
    struct arena arena = {0};
    struct analysis_context context = analyzer_context(analyzer, &arena, &job->request);
    struct report *report = find_for_job(&arena, hashes, job, &context);
    arena_release(&arena);
    return report;
}

struct report *stored_or_new_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *job,
                                    const struct analysis_listener *listener) {
    const struct analysis_request *request = &job->request;
    struct timespec began = stamp_clock();
    struct arena arena = {0};
    struct analysis_context context = analyzer_context(analyzer, &arena, request);
    struct report *report = find_for_job(&arena, hashes, job, &context);
    if (report) {
        arena_release(&arena);
        return report;
    }
    report = analyzer_run(analyzer, request, listener);
    struct record record = {*analyzer_inputs(analyzer), .folders = folders_of(&arena, report, request->unit_path)};
    record.queries = queries_of(&arena, hashes, &record.inputs.paths);
    record.state = state_of(&arena, hashes, &record, &context);
    if (record.inputs.paths.count && !has_changed_since(hashes, &record.inputs.paths, began)) {
        struct buffer message = {0}, bytes = {0};
        wire_write_report(&message, report);
        record.report = wire_payload(&message);
        code_record(&(struct codec){.out = &bytes}, &record);
        uint64_t key = (report->findings.count ? key_of : key_without_fixes)(hashes, *request, context.hash);
        store_put_record(analyzer_store(analyzer), key, (struct text){bytes.bytes, bytes.length});
        report->is_saved = job->check.saves_summary && saved_record_write(job->check.summaries_folder, key,
                                                                          (struct text){bytes.bytes, bytes.length});
        buffer_release(&message);
        buffer_release(&bytes);
    }
    arena_release(&arena);
    return report;
}
