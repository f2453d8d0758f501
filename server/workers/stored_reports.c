#include "server/workers/stored_reports.h"

#include "analysis/driver/cache/store.h"
#include "server/workers/saved_records.h"
#include "support/hash.h"
#include "support/stamp.h"

static struct report *find_report(struct content_hashes *hashes, const struct check_parameters *check, uint64_t key,
                                  const struct analysis_context *context) {
    struct arena *arena = context->finder.arena;
    const char *folder = check->summaries_folder;
    struct text bytes;
    struct report *report = store_find_record(arena, key, &bytes) ? record_read(hashes, context, bytes) : NULL;
    if (!report && folder && saved_record_read(arena, folder, key, &bytes))
        report = record_read(hashes, context, bytes);
    if (report && folder) report->is_saved = !check->saves_summary || saved_record_write(folder, key, bytes);
    return report;
}

/* A request has a place in the cache for each kind of report, since one kind often serves for another. */
enum report_kind {
    WITH_FIXES = 1,      /* a report with no findings has none, even if they were wanted */
    OF_UNSAVED_TEXT = 2, /* it holds for the files on disk too once those have that text, as after `--fix` */
    REPORT_KIND_COUNT = 4,
};

static uint64_t key_of(struct content_hashes *hashes, struct analysis_request request,
                       const struct analysis_context *context, unsigned kind) {
    request.wants_fixes = false;
    request.unsaved.count = 0;
    return record_key(hashes, request, hash_number(context->hash, kind));
}

static struct report *find_for_job(struct content_hashes *hashes, const struct job *job,
                                   const struct analysis_context *context) {
    for (unsigned kind = 0; kind < REPORT_KIND_COUNT; kind++) {
        if (kind & WITH_FIXES && !job->request.wants_fixes) continue;
        struct report *report = find_report(hashes, &job->check, key_of(hashes, job->request, context, kind), context);
        if (report && (kind & WITH_FIXES || !job->request.wants_fixes || !report->findings.count)) return report;
        report_free(report);
    }
    return NULL;
}

struct report *stored_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *job) {
    struct arena arena = {0};
    struct analysis_context context = analyzer_context(analyzer, &arena, &job->request);
    struct report *report = find_for_job(hashes, job, &context);
    arena_release(&arena);
    return report;
}

struct report *stored_or_new_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *job,
                                    const struct analysis_listener *listener) {
    const struct analysis_request *request = &job->request;
    struct timespec began = stamp_clock();
    struct arena arena = {0};
    struct analysis_context context = analyzer_context(analyzer, &arena, request);
    struct report *report = find_for_job(hashes, job, &context);
    if (report) {
        arena_release(&arena);
        return report;
    }
    report = analyzer_run(analyzer, request, listener);
    struct text record =
        record_write(hashes, &context, &(struct finished_analysis){report, *analyzer_inputs(analyzer), began});
    if (record.length) {
        unsigned kind = (request->wants_fixes && report->findings.count ? WITH_FIXES : 0) |
                        (request->unsaved.count ? OF_UNSAVED_TEXT : 0);
        uint64_t key = key_of(hashes, *request, &context, kind);
        store_put_record(analyzer_store(analyzer), key, record);
        report->is_saved = job->check.saves_summary && saved_record_write(job->check.summaries_folder, key, record);
    }
    arena_release(&arena);
    return report;
}
