#include "analysis/driver/attempt.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/diagnostics/link/summarize.h"
#include "analysis/diagnostics/policy/policy.h"
#include "analysis/diagnostics/rules/families.h"
#include "analysis/ide/hover.h"
#include "analysis/semantics/model/alike_targets.h"
#include "analysis/semantics/model/tally.h"
#include "support/system.h"

#include <pthread.h>

enum { WATCHED_FOLDERS_LIMIT = 2048 };

struct analysis {
    const struct attempt_input *input;
    const struct analysis_request *request;
    struct header_finder finder;
    target_list targets;
    struct passes passes;
    bool is_sketch;
    struct attempt result;
};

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

static void note_read_files(struct read_files *read, const struct facts *facts) {
    for (; facts; facts = facts->below) {
        array_each (file, &facts->files) {
            const char *path = (*file)->path;
            if ((*file)->key != PREAMBLE_FILE && !starts_with(path, EMBEDDED_ROOT) &&
                map_first_sight(&read->arena, &read->seen, path, strlen(path)))
                array_push(&read->arena, &read->paths, arena_string(&read->arena, path));
        }
        array_each (error, &facts->errors)
            read->are_all &= error->kind != ERROR_MISSING_HEADER && error->kind != ERROR_PRECOMPILED_HEADER;
    }
}

static void add_paths(struct report *report, string_list *to, const string_list *paths) {
    array_each (path, paths) array_push(&report->arena, to, arena_string(&report->arena, *path));
}

static void describe_build(struct report *report, const struct analysis *analysis) {
    const struct build *build = &analysis->result.build;
    report->build = build_summary(&report->arena, build);
    report->standard = arena_string(&report->arena, build->standard);
    array_each (target, &analysis->targets)
        array_push(&report->arena, &report->targets,
                   (struct report_target){target->build->dialect, target->pass,
                                          arena_string(&report->arena, target->architecture->name)});
    report->used_stand_ins = !build->toolkit.root;
    report->is_guessed = build->is_guessed;
    add_paths(report, &report->dependencies, &build->response_files);
}

static void look_for_missing_header(struct analysis *analysis, struct model *model) {
    const struct parser_error *error = model->parse_error;
    if (!error || error->kind != ERROR_MISSING_HEADER || !error->subject) return;
    header_index_refresh(analysis->finder.index);
    const char *includer = error->place.file ? path_of(model, error->place) : analysis->request->unit_path;
    model->header_folders = likeliest_folders(&analysis->finder, includer, error->subject);
}

static void add_sought_paths(struct report *report, const struct analysis *analysis, const struct model *model) {
    add_paths(report, &report->sought, &analysis->result.survey.sought);
    if (!model->parse_error || model->parse_error->kind != ERROR_MISSING_HEADER ||
        analysis->request->command.origin == COMMAND_OWN)
        return;
    /* With no flags to say where, the header may appear anywhere. */
    const struct header_index *index = analysis->finder.index;
    for (size_t next = 0; next < index->folders.count && next < WATCHED_FOLDERS_LIMIT; next++)
        array_push(&report->arena, &report->sought, arena_string(&report->arena, index->folders.items[next].path));
}

/* A header that has errors by itself may need its source, and guessed flags that do not fit will get a trial. */
static void keep_what_sketch_knows(struct report *report, const struct analysis *analysis) {
    const struct misfit *misfit = &analysis->result.misfit;
    bool is_doubtful = report->is_guessed ? misfit->parse_errors || misfit->calls_standard_library
                                          : misfit->parse_errors && analysis->input->lacks_source;
    size_t kept = 0;
    array_each (finding, &report->findings)
        if (finding->rule->is_in_sketch && !is_doubtful) report->findings.items[kept++] = *finding;
    report->findings.count = kept;
    report->is_sketch = true;
}

/* All but the findings. */
static void describe_code(struct report *report, const struct analysis *analysis, const struct model *model) {
    const struct analysis_request *request = analysis->request;
    if (request->detail == DETAIL_EDITOR) add_hovers(model, report);
    if (request->detail == DETAIL_EDITOR && !report->is_preliminary) add_sought_paths(report, analysis, model);
    if (request->detail != DETAIL_FINDINGS) add_outline(model, report);
    if (request->detail != DETAIL_FINDINGS && !report->is_preliminary) add_call_graph(model, report);
    if (request->wants_summary && !report->is_preliminary) summarize_unit(model, report);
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
    describe_build(report, analysis);
    /* So that no such attempt seems to fit. */
    analysis->result.misfit = (struct misfit){.lacks_header = true};
    if (!host || !device) return report;
    add_dependencies(report, analysis, device);
    add_dependencies(report, analysis, host);
    struct arena scratch = {0};
    const struct attempt_input *input = analysis->input;
    struct macros macros = {&scratch, &input->common->scans, input->sources, &analysis->result.build,
                            .facts = {[PASS_HOST] = host, [PASS_DEVICE] = device}};
    struct model *model = model_new(&macros, &input->memory->ownership);
    survey_damage(model);
    describe_damage(model, report);
    analysis->result.has_errors = device->errors.count > 0;
    if (!is_preliminary) analysis->result.covered = model->covered = alike_targets(model);
    if (!analysis->is_sketch) look_for_missing_header(analysis, model);
    model->need = analysis->input->lessons.need;
    if (!model->build->is_plain_cpp) add_findings(model, input->common->options.family_order_seed, report);
    if (!is_preliminary) add_tally(model, report);
    if (!input->architecture) describe_code(report, analysis, model);
    analysis->result.header_folders = model->header_folders;
    if (report->is_guessed || analysis->is_sketch)
        analysis->result.misfit = misfit_of(analysis->finder.arena, model, report);
    arena_release(&scratch);
    if (analysis->is_sketch) keep_what_sketch_knows(report, analysis);
    report_apply_policy(report, request);
    return report;
}

static void on_compiling(void *context) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct analysis *analysis = context;
    const struct analysis_listener *listener = analysis->input->listener;
    pthread_mutex_lock(&lock);
    if (!analysis->result.has_compiled_headers && listener && listener->on_compiling_headers)
        listener->on_compiling_headers(listener->context);
    analysis->result.has_compiled_headers = true;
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
    const struct analysis_listener *listener = analysis->input->listener;
    if (!listener || !listener->on_preliminary_report || !has_reached_subject(analysis)) return;
    struct report *report = make_report(analysis, true);
    listener->on_preliminary_report(listener->context, report);
    analysis->result.first_answer_time = system_seconds();
    report_free(report);
}

static void count_shortcuts(struct shortcut_counts *counts, const struct analysis *analysis) {
    for (const struct pass_run *run = analysis->passes.runs; run != analysis->passes.runs + PASS_COUNT; run++) {
        if (!run->job.request) continue;
        counts->skipped_passes += !run->is_prepared;
        counts->precompiled_includes += run->is_prepared && run->state->precompiled.includes[0].facts;
        counts->shared_includes += run->is_prepared && run->state->precompiled.includes[1].facts;
        counts->warm_layers += run->facts && run->facts->below && run->facts->below->is_warm;
        counts->shortened_units += run->has_shortened;
        counts->reused_instantiations += run->has_reused;
        counts->blanked_bodies += run->has_blanked;
    }
}

static void choose_build(struct analysis *analysis) {
    const struct analysis_request *request = analysis->request;
    const struct lessons *lessons = &analysis->input->lessons;
    struct arena *arena = analysis->finder.arena;
    struct build *build = &analysis->result.build;
    struct build_overrides overrides = request->overrides;
    overrides.fit = lessons->fit;
    overrides.target = analysis->input->architecture;
    build_resolve(arena, request->unit_path, &request->command, &overrides, build);
    array_each (flag, &lessons->include_flags) array_push(arena, &build->include_flags, *flag);
    analysis->result.survey = survey_includes(&analysis->finder, &analysis->input->common->scans, build);
    analysis->targets = targets_of(arena, build);
    analysis->result.covered = parsed_targets(&analysis->targets);
}

static void prepare(struct analysis *analysis, const struct attempt_input *input) {
    const struct analysis_request *request = analysis->request = input->sources->request;
    analysis->input = input;
    analysis->finder = (struct header_finder){input->sources->arena, &input->common->index, request};
    choose_build(analysis);
    analysis->passes = (struct passes){
        .have_differed = input->memory->passes_differed, .on_first_answer = on_first_answer, .context = analysis};
    const struct survey *survey = &analysis->result.survey;
    const struct build *build = &analysis->result.build;
    analysis->passes.given_host = input->host_facts;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        if (build->omits_pass[pass] || (pass == PASS_HOST && input->host_facts)) continue;
        struct precompile_job job = {input->common->store, request, parsed_target(build, pass), on_compiling, analysis,
                                     analysis->is_sketch,  survey,  input->common->options};
        analysis->passes.runs[pass] = (struct pass_run){.job = job,
                                                        .state = &input->memory->passes[pass],
                                                        .text = sources_text(input->sources, request->unit_path)};
    }
}

struct attempt attempt_sketch(const struct attempt_input *input, enum sketch_depth depth) {
    struct analysis analysis = {.is_sketch = true};
    prepare(&analysis, input);
    passes_sketch(&analysis.passes, depth);
    input->memory->passes_differed = analysis.passes.have_differed;
    if (passes_facts(&analysis.passes, PASS_DEVICE) && has_reached_subject(&analysis)) {
        analysis.result.report = make_report(&analysis, true);
        input->common->shortcuts.sketches++;
    }
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_run_release(&analysis.passes.runs[pass]);
    return analysis.result;
}

struct attempt attempt_analysis(const struct attempt_input *input) {
    const struct analysis_request *request = input->sources->request;
    struct analysis analysis = {0};
    prepare(&analysis, input);
    struct passes *passes = &analysis.passes;
    passes_parse(passes);
    count_shortcuts(&input->common->shortcuts, &analysis);
    input->memory->passes_differed = passes->have_differed;
    input->common->shortcuts.parsed_architectures++;
    if (passes->has_host_pass) analysis.result.host_facts = passes_facts(passes, PASS_HOST);
    if (has_reached_subject(&analysis)) analysis.result.report = make_report(&analysis, false);
    for (enum pass pass = 0; pass < PASS_COUNT && request->detail == DETAIL_FINDINGS; pass++) {
        input->common->read.are_all &= passes_facts(passes, pass) != NULL;
        note_read_files(&input->common->read, passes_facts(passes, pass));
    }
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_run_release(&passes->runs[pass]);
    return analysis.result;
}

void parse_memory_release(struct parse_memory *memory) {
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_state_release(&memory->passes[pass]);
    arena_release(&memory->ownership.arena);
    *memory = (struct parse_memory){0};
}
