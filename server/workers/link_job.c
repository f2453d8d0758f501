#include "server/workers/link_job.h"

#include "analysis/diagnostics/link/gathering.h"
#include "analysis/diagnostics/policy/policy.h"
#include "analysis/report/merging.h"
#include "analysis/sources/sources.h"
#include "server/workers/wire.h"
#include "support/file.h"

struct link_job {
    struct analyzer *analyzer;
    struct content_hashes *hashes;
    const struct analysis_request *request;
    const struct analysis_listener *listener;
    struct gathering gathering;
    ARRAY(struct report *) reports;
};

static bool has_unsaved_changes(const struct analysis_request *request, const char *path) {
    const struct unsaved_file *file = unsaved_file_named(request, path);
    struct arena scratch = {0};
    struct text saved;
    bool differs = file && (file_read(&scratch, path, LARGEST_SOURCE_FILE, &saved) ||
                            !text_equals(text_without_bom(saved), text_without_bom(file->text)));
    arena_release(&scratch);
    return differs;
}

static bool is_stale(const struct link_job *job, const struct report *report) {
    array_each (path, &report->dependencies)
        if (has_unsaved_changes(job->request, *path)) return true;
    return has_unsaved_changes(job->request, report->files.items[SUBJECT_FILE]);
}

static struct report *summary_of(struct link_job *job, const struct program_source *source) {
    struct job check = {JOB_CHECK, .request = request_for_summary(job->request, source)};
    struct report *report = stored_report(job->analyzer, job->hashes, &check);
    if (report && !is_stale(job, report)) return report;
    job->listener->on_compiling_headers(job->listener->context);
    if (!report && !has_unsaved_changes(job->request, source->path))
        report = stored_or_new_report(job->analyzer, job->hashes, &check, NULL);
    if (report && !is_stale(job, report)) return report;
    report_free(report);
    check.request.unsaved = job->request->unsaved;
    return analyzer_run(job->analyzer, &check.request, NULL);
}

static void gather(struct link_job *job) {
    for (program_sources next; (next = gathering_next(&job->gathering)).count;)
        array_each (source, &next) {
            job->gathering.has_gaps |= job->reports.count > MOST_SOURCES_LINKED;
            if (job->reports.count > MOST_SOURCES_LINKED) return;
            array_push(&job->gathering.arena, &job->reports, summary_of(job, source));
            gathering_add(&job->gathering, *array_last(&job->reports), UNIT_SUPPORT);
        }
}

struct report *link_report(struct analyzer *analyzer, struct content_hashes *hashes, const struct job *link,
                           const struct analysis_listener *listener) {
    const struct analysis_request *request = &link->request;
    struct report *own = wire_read_report(link->link.own_report);
    if (!own) return report_of_failure(request->path, "its summary is malformed");
    struct link_job job = {analyzer, hashes, request, listener,
                           .gathering = {&link->link.other_sources, {.request = request}, .is_for_editor = true}};
    array_push(&job.gathering.arena, &job.reports, own);
    gathering_add(&job.gathering, own, UNIT_SUBJECT);
    gather(&job);
    gathering_link(&job.gathering);

    struct link_unit *subject = array_last(&job.gathering.units);
    struct report *report = subject->linked ? subject->linked : report_new(request->path);
    subject->linked = NULL;
    report->build = arena_string(&report->arena, own->build);
    report_apply_policy(report, request);
    array_each (other, &job.reports) {
        if (*other != own) {
            array_push(&(*other)->arena, &(*other)->dependencies, (*other)->files.items[SUBJECT_FILE]);
            report_merge_dependencies(report, *other);
        }
        report_free(*other);
    }
    gathering_release(&job.gathering);
    return report;
}
