/* The pipeline: build -> targets -> their facts -> the model -> findings and hovers. */
#include "analysis/analysis.h"

#include "analysis/hover/hover.h"
#include "analysis/parse/arguments.h"
#include "analysis/parse/parser.h"
#include "analysis/parse/passes.h"
#include "analysis/policy/policy.h"
#include "analysis/rules/families.h"
#include "support/system.h"

#include <pthread.h>
#include <stdlib.h>

enum { REMEMBERED_FILES = 4 };

struct remembered_file {
    char *path;
    struct pass_state passes[PASS_COUNT];
    bool passes_differed;
};

struct analyzer {
    struct store *store;
    struct shortcut_counts shortcuts;
    struct remembered_file files[REMEMBERED_FILES]; /* the latest first */
};

struct analysis {
    const struct analysis_request *request;
    const struct analysis_listener *listener;
    struct arena arena;
    struct sources sources;
    struct build build;
    target_list targets;
    struct passes passes;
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

static void add_dependencies(struct report *report, const struct analysis *analysis, const struct facts *facts) {
    struct map seen = {0};
    array_each (path, &report->dependencies) map_first_sight(&report->arena, &seen, *path, strlen(*path));
    for (; facts; facts = facts->below)
        array_each (item, &facts->files) {
            const struct source_file *file = *item;
            if (file->is_system_header || file->key == PREAMBLE_FILE || equals(file->path, analysis->request->path))
                continue;
            if (map_first_sight(&report->arena, &seen, file->path, strlen(file->path)))
                array_push(&report->arena, &report->dependencies, arena_string(&report->arena, file->path));
        }
}

static struct report *make_report(struct analysis *analysis, bool is_preliminary) {
    const struct analysis_request *request = analysis->request;
    const struct facts *device = passes_facts(&analysis->passes, PASS_DEVICE);
    const struct facts *host = passes_facts(&analysis->passes, PASS_HOST);
    struct report *report = host && device
                                ? report_new(request->path)
                                : report_of_failure(request->path, "libclang could not start on this file: "
                                                                   "run `xspaced doctor` on it to see its arguments");
    report->is_preliminary = is_preliminary;
    report->build = build_summary(&report->arena, &analysis->build);
    array_each (target, &analysis->targets)
        array_push(&report->arena, &report->targets,
                   (struct report_target){target->build->dialect, target->side,
                                          arena_string(&report->arena, target->build->architecture)});
    report->used_stand_ins = !analysis->build.toolkit.root;
    array_each (path, &analysis->build.response_files)
        array_push(&report->arena, &report->dependencies, arena_string(&report->arena, *path));
    if (!host || !device) return report;
    add_dependencies(report, analysis, device);
    add_dependencies(report, analysis, host);
    struct arena scratch = {0};
    struct model *model = model_new(&scratch, &analysis->sources, analysis->targets,
                                    (const struct facts *[]){[PASS_HOST] = host, [PASS_DEVICE] = device});
    survey_damage(model);
    add_findings(model, report);
    if (request->detail == DETAIL_EDITOR) add_hovers(model, report);
    if (request->detail != DETAIL_FINDINGS) add_outline(model, report);
    if (request->detail == DETAIL_GRAPH) add_call_graph(model, report);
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
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        if (facts_file(passes_facts(&analysis->passes, pass), file_key(request->path))) return true;
    return equals(request->path, request->unit_path);
}

static void on_first_answer(void *context) {
    struct analysis *analysis = context;
    const struct analysis_listener *listener = analysis->listener;
    if (!listener || !listener->on_preliminary_report || !has_reached_subject(analysis)) return;
    struct report *report = make_report(analysis, true);
    listener->on_preliminary_report(listener->context, report);
    report_free(report);
}

static void count_shortcuts(struct shortcut_counts *counts, const struct analysis *analysis) {
    array_each (target, &analysis->targets) {
        const struct pass_run *run = &analysis->passes.runs[target->side];
        counts->skipped_passes += !run->is_prepared;
        counts->precompiled_includes += run->is_prepared && run->state->precompiled.includes.facts;
        counts->reused_instantiations += run->has_reused;
    }
}

/* NULL if the unit does not include the subject. */
static struct report *analyse(struct analyzer *analyzer, struct analysis *analysis, struct text text) {
    const struct analysis_request *request = analysis->request;
    struct remembered_file *file = recall(analyzer, request->path);
    struct passes *passes = &analysis->passes;
    build_resolve(&analysis->arena, request->unit_path, &request->command, &request->overrides, &analysis->build);
    *passes = (struct passes){
        .have_differed = file->passes_differed, .on_first_answer = on_first_answer, .context = analysis};
    analysis->targets = targets_of(&analysis->arena, &analysis->build);
    array_each (target, &analysis->targets) {
        struct precompile_job job = {analyzer->store, request, *target, on_compiling, analysis};
        passes->runs[target->side] = (struct pass_run){.job = job, .state = &file->passes[target->side], .text = text};
    }
    passes_parse(passes);
    count_shortcuts(&analyzer->shortcuts, analysis);
    file->passes_differed = passes->have_differed;
    struct report *report = has_reached_subject(analysis) ? make_report(analysis, false) : NULL;
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_run_release(&passes->runs[pass]);
    if (request->detail != DETAIL_EDITOR) forget(file);
    return report;
}

struct report *analyzer_run(struct analyzer *analyzer, const struct analysis_request *request,
                            const struct analysis_listener *listener) {
    struct analysis analysis = {.request = request, .listener = listener};
    analysis.sources = (struct sources){.arena = &analysis.arena, .request = request};
    int error = sources_read(&analysis.sources, request->unit_path);
    struct report *report = error
                                ? report_of_failure(request->path, arena_format(&analysis.arena, "cannot read '%s': %s",
                                                                                request->unit_path, strerror(error)))
                                : analyse(analyzer, &analysis, sources_text(&analysis.sources, request->unit_path));
    arena_release(&analysis.arena);
    /* Compiling headers leaves far more free memory behind than any edit will need. */
    if (analysis.told_of_headers) system_trim_heap();
    struct analysis_request alone = *request;
    alone.unit_path = request->path;
    return report ? report : analyzer_run(analyzer, &alone, listener);
}

struct shortcut_counts analyzer_shortcuts(const struct analyzer *analyzer) { return analyzer->shortcuts; }

string_list analysis_parser_arguments(struct arena *arena, const struct build *build, enum pass pass) {
    return parser_arguments(arena, (struct target){build, pass}, ARGUMENTS_ALL);
}

const char *analysis_libclang_version(struct arena *arena) { return parser_version(arena); }
