#include "server/workers/layers_job.h"

#include "analysis/driver/cache/store.h"

/* One more set of layers is likely to be as large as those in use, and must not push them out of the cache. */
static bool has_room(const struct analysis_request *request) {
    struct arena arena = {0};
    struct store_usage usage = store_usage(&arena);
    bool has_room = !usage.problem && usage.bytes_in_use <= request_cache_capacity(request) / 3;
    arena_release(&arena);
    return has_room;
}

struct report *build_layers(const struct job *job, const struct analysis_listener *listener) {
    struct analysis_request request = job->request;
    struct analysis_listener progress_only = {listener->on_compiling_headers, .context = listener->context};
    struct analyzer *analyzer = analyzer_new();
    /* The first target may fill the cache by itself, so there must be room again for the others. */
    request.scope = SCOPE_FIRST_TARGET;
    for (bool lacks_targets = !job->avoids_cache; lacks_targets && has_room(&request);
         request.scope = SCOPE_ALL_TARGETS) {
        struct report *report = analyzer_run(analyzer, &request, &progress_only);
        lacks_targets = report->lacks_targets;
        report_free(report);
    }
    analyzer_free(analyzer);
    return report_new(request.path);
}
