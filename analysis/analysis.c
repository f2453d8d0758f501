/* The pipeline: build -> facts of both passes -> programs -> findings and hovers. */
#include "analysis/analysis.h"

#include "analysis/hover/hover.h"
#include "analysis/parse/arguments.h"
#include "analysis/parse/pass.h"
#include "analysis/parse/unit.h"
#include "analysis/report/policy.h"
#include "analysis/rules/check.h"
#include "support/file.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { REMEMBERED_FILES = 4, PARSER_STACK_SIZE = 64 * 1024 * 1024 };

struct remembered_file {
    char *path;
    struct pass_state passes[PASS_COUNT];
    bool passes_differed;
};

struct analyzer {
    struct store *store;
    struct remembered_file files[REMEMBERED_FILES]; /* the latest first */
};

struct analysis {
    const struct analysis_request *request;
    const struct analysis_listener *listener;
    struct arena arena;
    struct sources sources;
    struct build build;
    struct pass_run runs[PASS_COUNT];
    bool has_host_pass; /* else the device pass stands for both */
    bool told_of_headers;
};

struct analyzer *analyzer_new(void) {
    parser_initialize();
    struct analyzer *analyzer = must_calloc(sizeof *analyzer);
    analyzer->store = store_new(STORE_CAPACITY);
    return analyzer;
}

static void forget(struct remembered_file *file) {
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_state_release(&file->passes[pass]);
    free(file->path);
    *file = (struct remembered_file){0};
}

void analyzer_free(struct analyzer *analyzer) {
    if (!analyzer) return;
    for (size_t index = 0; index < REMEMBERED_FILES; index++) forget(&analyzer->files[index]);
    store_free(analyzer->store);
    free(analyzer);
}

static struct remembered_file *recall(struct analyzer *analyzer, const char *path) {
    size_t index = 0;
    while (index + 1 < REMEMBERED_FILES && analyzer->files[index].path && !equals(analyzer->files[index].path, path))
        index++;
    struct remembered_file file = analyzer->files[index];
    if (!file.path || !equals(file.path, path)) {
        forget(&file);
        file.path = must_strdup(path);
    }
    memmove(analyzer->files + 1, analyzer->files, index * sizeof file);
    analyzer->files[0] = file;
    return &analyzer->files[0];
}

struct task {
    void (*step)(struct pass_run *run);
    struct pass_run *run;
    pthread_t thread;
    bool has_thread;
};

static void *run_task(void *data) {
    struct task *task = data;
    task->step(task->run);
    return NULL;
}

/* Always on threads of our own, since deeply nested code needs a larger stack than the caller's. */
static void run_passes(struct analysis *analysis, void (*step)(struct pass_run *run), enum pass first, enum pass last) {
    struct task tasks[PASS_COUNT];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, PARSER_STACK_SIZE);
    for (enum pass pass = first; pass <= last; pass++) {
        tasks[pass] = (struct task){.step = step, .run = &analysis->runs[pass]};
        tasks[pass].has_thread = pthread_create(&tasks[pass].thread, &attributes, run_task, &tasks[pass]) == 0;
    }
    for (enum pass pass = first; pass <= last; pass++) {
        if (tasks[pass].has_thread)
            pthread_join(tasks[pass].thread, NULL);
        else
            run_task(&tasks[pass]);
    }
    pthread_attr_destroy(&attributes);
}

static void run_needed_passes(struct analysis *analysis, void (*step)(struct pass_run *run)) {
    run_passes(analysis, step, analysis->has_host_pass ? PASS_HOST : PASS_DEVICE, PASS_DEVICE);
}

static void add_dependencies(struct report *report, const struct analysis *analysis, const struct facts *facts) {
    struct map seen = {0};
    array_each (path, &report->dependencies) map_first_sight(&report->arena, &seen, *path, strlen(*path));
    for (; facts; facts = facts->below)
        array_each (item, &facts->files) {
            const struct source_file *file = *item;
            if (file->is_library || file->key == PREAMBLE_FILE || equals(file->path, analysis->request->path)) continue;
            if (map_first_sight(&report->arena, &seen, file->path, strlen(file->path)))
                array_push(&report->arena, &report->dependencies, arena_string(&report->arena, file->path));
        }
}

static struct report *make_report(struct analysis *analysis, bool is_preliminary) {
    const struct analysis_request *request = analysis->request;
    const struct facts *device = analysis->runs[PASS_DEVICE].facts;
    const struct facts *host = analysis->has_host_pass ? analysis->runs[PASS_HOST].facts : device;
    struct report *report = host && device
                                ? report_new(request->path)
                                : report_of_failure(request->path, "libclang could not start on this file: "
                                                                   "run `xspaced doctor` on it to see its arguments");
    report->is_preliminary = is_preliminary;
    report->build = build_summary(&report->arena, &analysis->build);
    report->used_stand_ins = !analysis->build.toolkit.root;
    array_each (path, &analysis->build.response_files)
        array_push(&report->arena, &report->dependencies, arena_string(&report->arena, *path));
    if (!host || !device) return report;
    add_dependencies(report, analysis, device);
    add_dependencies(report, analysis, host);
    struct arena scratch = {0};
    struct check check = {.arena = &scratch,
                          .request = request,
                          .build = &analysis->build,
                          .sources = &analysis->sources,
                          .report = report,
                          .subject = file_key(request->path)};
    check.device = program_build(&scratch, device, &analysis->build, PASS_DEVICE);
    check.host = host == device ? check.device : program_build(&scratch, host, &analysis->build, PASS_HOST);
    check_all_rules(&check);
    if (request->detail == DETAIL_EDITOR) add_hovers(&check);
    if (request->detail != DETAIL_FINDINGS) add_outline(&check);
    if (request->detail == DETAIL_GRAPH) add_call_graph(&check);
    arena_release(&scratch);
    report_apply_policy(report, request);
    return report;
}

static void on_compiling(void *context) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct analysis *analysis = context;
    const struct analysis_listener *listener = analysis->listener;
    pthread_mutex_lock(&lock);
    if (!analysis->told_of_headers && listener && listener->on_compiling_headers)
        listener->on_compiling_headers(listener->context);
    analysis->told_of_headers = true;
    pthread_mutex_unlock(&lock);
}

/* The source that was chosen for a header may include it only under other flags. Then the header stands alone. */
static bool has_reached_subject(const struct analysis *analysis) {
    const struct analysis_request *request = analysis->request;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (facts_file(analysis->runs[pass].facts, file_key(request->path))) return true;
    return equals(request->path, request->unit_path);
}

static void offer_first_answer(struct analysis *analysis) {
    const struct pass_run *device = &analysis->runs[PASS_DEVICE];
    const struct pass_run *host = analysis->has_host_pass ? &analysis->runs[PASS_HOST] : device;
    const struct analysis_listener *listener = analysis->listener;
    if (!listener || !listener->on_preliminary_report || !has_reached_subject(analysis) || !host->facts ||
        !device->facts || (host->is_complete && device->is_complete))
        return;
    struct report *report = make_report(analysis, true);
    listener->on_preliminary_report(listener->context, report);
    report_free(report);
}

static void prepare_and_parse(struct pass_run *run) {
    pass_prepare(run);
    pass_parse_fully(run);
}

/* A guess, from the text alone, that the headers are slow to compile and that both passes are needed. */
static bool uses_parallel_algorithms(struct text text) {
    return text_contains(text, "<thrust/") || text_contains(text, "cub::Device");
}

/* Two processors are often one core, on which each pass takes nearly twice as long beside the other. So there the
 * device pass goes ahead, and gives a first answer by itself. */
static void answer_from_device_pass(struct analysis *analysis) {
    struct pass_run *host = &analysis->runs[PASS_HOST];
    run_passes(analysis, pass_prepare, PASS_DEVICE, PASS_DEVICE);
    run_passes(analysis, pass_parse_quickly, PASS_DEVICE, PASS_DEVICE);
    struct facts *nothing = facts_new(NULL);
    host->facts = nothing;
    offer_first_answer(analysis);
    host->facts = NULL;
    facts_free(nothing);
}

static bool should_device_pass_lead(const struct analysis *analysis) {
    const struct pass_run *device = &analysis->runs[PASS_DEVICE];
    return analysis->request->detail == DETAIL_EDITOR && !analysis->request->plain_parse && !device->state->full &&
           uses_parallel_algorithms(device->text) && sysconf(_SC_NPROCESSORS_ONLN) <= PASS_COUNT;
}

static void parse_passes(struct analysis *analysis, struct remembered_file *file) {
    struct pass_run *device = &analysis->runs[PASS_DEVICE];
    analysis->has_host_pass = analysis->build.dialect != DIALECT_NVCC || analysis->request->plain_parse ||
                              file->passes_differed || text_tests_pass(device->text) ||
                              uses_parallel_algorithms(device->text);
    if (should_device_pass_lead(analysis)) {
        answer_from_device_pass(analysis);
        run_needed_passes(analysis, prepare_and_parse);
        return;
    }
    run_needed_passes(analysis, pass_prepare);
    if (!analysis->has_host_pass && pass_may_differ_from_other(device)) {
        analysis->has_host_pass = true;
        run_passes(analysis, pass_prepare, PASS_HOST, PASS_HOST);
    }
    run_needed_passes(analysis, pass_parse_quickly);
    offer_first_answer(analysis);
    run_needed_passes(analysis, pass_parse_fully);
    file->passes_differed = pass_may_differ_from_other(device);
    if (!analysis->has_host_pass && file->passes_differed) {
        analysis->has_host_pass = true;
        run_passes(analysis, prepare_and_parse, PASS_HOST, PASS_HOST);
    }
}

struct report *analyzer_run(struct analyzer *analyzer, const struct analysis_request *request,
                            const struct analysis_listener *listener) {
    struct analysis analysis = {.request = request, .listener = listener};
    analysis.sources = (struct sources){.arena = &analysis.arena, .request = request};
    struct report *report;
    struct text text;
    int error = request_unsaved_file(request, request->unit_path)
                    ? 0
                    : file_read(&analysis.arena, request->unit_path, LARGEST_SOURCE_FILE, &text);
    if (error) {
        report = report_of_failure(
            request->path, arena_format(&analysis.arena, "cannot read '%s': %s", request->unit_path, strerror(error)));
    } else {
        struct remembered_file *file = recall(analyzer, request->path);
        text = sources_text(&analysis.sources, request->unit_path);
        build_resolve(&analysis.arena, request->unit_path, &request->command, &request->overrides, &analysis.build);
        for (enum pass pass = 0; pass < PASS_COUNT; pass++)
            analysis.runs[pass] =
                (struct pass_run){.job = {analyzer->store, request, &analysis.build, pass, on_compiling, &analysis},
                                  .state = &file->passes[pass],
                                  .text = text};
        parse_passes(&analysis, file);
        struct analysis_request alone = *request;
        alone.unit_path = request->path;
        report =
            has_reached_subject(&analysis) ? make_report(&analysis, false) : analyzer_run(analyzer, &alone, listener);
        if (request->detail != DETAIL_EDITOR) forget(file);
    }
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_run_release(&analysis.runs[pass]);
    arena_release(&analysis.arena);
    /* Compiling headers leaves far more free memory behind than any edit will need. */
    if (analysis.told_of_headers) malloc_trim(0);
    return report;
}

string_list analysis_parser_arguments(struct arena *arena, const struct build *build, enum pass pass) {
    return parser_arguments(arena, build, pass, ARGUMENTS_ALL);
}

const char *analysis_libclang_version(struct arena *arena) { return parser_version(arena); }
