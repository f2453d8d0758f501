#include "server/workers/stored_reports.h"

#include "analysis/driver/cache/store.h"
#include "server/workers/saved_records.h"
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

/* A report with no findings has no fixes either. So it is stored as if none were wanted, and serves either request. */
static uint64_t key_without_fixes(struct content_hashes *hashes, struct analysis_request request, uint64_t context) {
    request.wants_fixes = false;
    return record_key(hashes, request, context);
}

static struct report *find_for_job(struct content_hashes *hashes, const struct job *job,
                                   const struct analysis_context *context) {
    struct report *report =
        find_report(hashes, &job->check, key_without_fixes(hashes, job->request, context->hash), context);
    if (!job->request.wants_fixes || (report && !report->findings.count)) return report;
    report_free(report);
    return find_report(hashes, &job->check, record_key(hashes, job->request, context->hash), context);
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
        uint64_t key = (report->findings.count ? record_key : key_without_fixes)(hashes, *request, context.hash);
        store_put_record(analyzer_store(analyzer), key, record);
        report->is_saved = job->check.saves_summary && saved_record_write(job->check.summaries_folder, key, record);
    }
    arena_release(&arena);
    return report;
}
