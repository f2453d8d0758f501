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

struct attempt_state {
    const struct attempt_input *input;
    const struct analysis_request *request;
    struct header_finder finder;
    target_list targets;
    struct passes passes;
    bool is_sketch;
    struct attempt result;
};

static void add_dependencies(struct report *report, const struct attempt_state *state, const struct facts *facts) {
    struct map seen = {0};
    array_each (path, &report->dependencies) map_first_sight(&report->arena, &seen, *path, strlen(*path));
    for (; facts; facts = facts->below)
        array_each (item, &facts->files) {
            const struct source_file *file = *item;
            if (file->is_system_header || file->key == PREAMBLE_FILE || equals(file->path, state->request->path))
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
                array_push(&read->arena, &read->inputs.paths, arena_string(&read->arena, path));
        }
        array_each (error, &facts->errors) {
            string_list *missing = &read->inputs.missing_headers;
            if (error->kind == ERROR_MISSING_HEADER && error->subject && !string_list_has(missing, error->subject))
                array_push(&read->arena, missing, arena_string(&read->arena, error->subject));
            read->are_all &=
                error->kind != ERROR_PRECOMPILED_HEADER && (error->kind != ERROR_MISSING_HEADER || error->subject);
        }
    }
}

static void add_paths(struct report *report, string_list *to, const string_list *paths) {
    array_each (path, paths) array_push(&report->arena, to, arena_string(&report->arena, *path));
}

static void describe_build(struct report *report, const struct attempt_state *state) {
    const struct build *build = &state->result.build;
    report->build = build_summary(&report->arena, build);
    array_each (macro, &state->input->inferred.macros)
        report->build = arena_format(&report->arena, "%s %s", report->build, *macro);
    report->standard = arena_string(&report->arena, build->standard);
    array_each (target, &state->targets)
        array_push(&report->arena, &report->targets,
                   (struct report_target){target->build->dialect, target->pass,
                                          arena_string(&report->arena, target->architecture->name)});
    report->used_stand_ins = !build->toolkit.root;
    report->is_guessed = build->is_guessed;
    add_paths(report, &report->dependencies, &build->response_files);
}

static void look_for_missing_header(struct attempt_state *state, struct model *model) {
    const struct parser_error *error = model->parse_error;
    if (!error || error->kind != ERROR_MISSING_HEADER || !error->subject) return;
    header_index_refresh(state->finder.index);
    const char *includer = error->place.file ? path_of(model, error->place) : state->request->unit_path;
    model->header_origin = origin_of_header(&state->finder, model->build, includer, error->subject);
    struct read_files *read = &state->input->common->read;
    array_push(&read->arena, &read->inputs.traced_headers, arena_string(&read->arena, includer));
    array_push(&read->arena, &read->inputs.traced_headers, arena_string(&read->arena, error->subject));
}

static void add_sought_paths(struct report *report, const struct attempt_state *state, const struct model *model) {
    add_paths(report, &report->sought, &state->result.survey.sought);
    if (!model->parse_error || model->parse_error->kind != ERROR_MISSING_HEADER ||
        state->request->command.origin == COMMAND_OWN)
        return;
    /* With no flags to say where, the header may appear anywhere. */
    const struct header_index *index = state->finder.index;
    for (size_t next = 0; next < index->folders.count && next < WATCHED_FOLDERS_LIMIT; next++)
        array_push(&report->arena, &report->sought, arena_string(&report->arena, index->folders.items[next].path));
}

/* A header that has errors by itself may need its source, and guessed flags that do not fit will get a trial. */
static void keep_what_sketch_knows(struct report *report, const struct attempt_state *state) {
    const struct misfit *misfit = &state->result.misfit;
    bool is_doubtful = report->is_guessed ? misfit->parse_errors || misfit->calls_standard_library
                                          : misfit->parse_errors && state->input->lacks_source;
    size_t kept = 0;
    array_each (finding, &report->findings)
        if (finding->rule->is_in_sketch && !is_doubtful) report->findings.items[kept++] = *finding;
    report->findings.count = kept;
    report->is_sketch = true;
}

/* Adds all that a report has besides its findings. */
static void describe_code(struct report *report, const struct attempt_state *state, const struct model *model) {
    const struct analysis_request *request = state->request;
    if (request->detail == DETAIL_EDITOR) add_hovers(model, report);
    if (request->detail == DETAIL_EDITOR && !report->is_preliminary) add_sought_paths(report, state, model);
    if (request->detail != DETAIL_FINDINGS) add_outline(model, report);
    if (request->wants_summary && !report->is_preliminary) summarize_unit(model, report);
}

static struct report *make_report(struct attempt_state *state, bool is_preliminary) {
    const struct analysis_request *request = state->request;
    const struct facts *device = passes_facts(&state->passes, PASS_DEVICE);
    const struct facts *host = passes_facts(&state->passes, PASS_HOST);
    struct report *report = host && device
                                ? report_new(request->path)
                                : report_of_failure(request->path, "libclang could not start on this file: "
                                                                   "run `xspaced doctor` on it to see its arguments");
    report->is_preliminary = is_preliminary;
    describe_build(report, state);
    state->result.misfit = (struct misfit){.has_failed = !host || !device};
    if (!host || !device) return report;
    add_dependencies(report, state, device);
    add_dependencies(report, state, host);
    struct arena scratch = {0};
    const struct attempt_input *input = state->input;
    struct macros macros = {&scratch, &input->common->scans, input->sources, &state->result.build,
                            .facts = {[PASS_HOST] = host, [PASS_DEVICE] = device}};
    struct model *model = model_new(&macros, &input->history->ownership);
    survey_damage(model);
    describe_damage(model, report);
    state->result.has_errors = device->errors.count > 0;
    if (!is_preliminary) state->result.covered = model->covered = alike_targets(model);
    if (!state->is_sketch) look_for_missing_header(state, model);
    string_list sought_macros = {0};
    model->sought_macros = &sought_macros;
    model->need = state->input->inferred.need;
    if (!model->build->is_plain_cpp) add_findings(model, input->common->options.family_order_seed, report);
    if (!is_preliminary) add_tally(model, report);
    if (!model->build->is_plain_cpp) add_call_graph(model, report);
    if (!input->architecture) describe_code(report, state, model);
    if (input->first_report && !is_preliminary) summarize_other_architecture(model, input->first_report);
    state->result.header_folders = model->header_origin.folders;
    if (request->command.origin != COMMAND_OWN || state->is_sketch)
        state->result.misfit = misfit_of(state->finder.arena, model, report, input->text_state);
    string_list_add_copies(&input->common->read.arena, &input->common->read.inputs.sought_macros, &sought_macros);
    arena_release(&scratch);
    if (state->is_sketch) keep_what_sketch_knows(report, state);
    /* A trial of these macros is yet to come, and may take any finding back. */
    if (is_preliminary && input->text_state == TEXT_JUST_OPENED && state->result.misfit.macros.list.count)
        report->findings.count = 0;
    report_apply_policy(report, request);
    return report;
}

static void on_compiling(void *context) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct attempt_state *state = context;
    const struct analysis_listener *listener = state->input->listener;
    pthread_mutex_lock(&lock);
    bool *has_compiled = &state->input->common->has_compiled_headers;
    if (!*has_compiled && listener->on_compiling_headers) listener->on_compiling_headers(listener->context);
    *has_compiled = true;
    pthread_mutex_unlock(&lock);
}

/* The source that was chosen for a header may include it only under other flags. Then the header stands alone. */
static bool has_reached_subject(const struct attempt_state *state) {
    const struct analysis_request *request = state->request;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        if (facts_file(passes_facts(&state->passes, pass), file_key(request->path))) return true;
    return equals(request->path, request->unit_path);
}

static void on_first_answer(void *context) {
    struct attempt_state *state = context;
    const struct analysis_listener *listener = state->input->listener;
    if (!state->input->gives_first_answers || !has_reached_subject(state)) return;
    struct report *report = make_report(state, true);
    listener->on_preliminary_report(listener->context, report);
    state->result.first_answer_time = system_seconds();
    report_free(report);
}

static void count_shortcuts(struct shortcut_counts *counts, const struct attempt_state *state) {
    for (const struct pass_run *run = state->passes.runs; run != state->passes.runs + PASS_COUNT; run++) {
        if (!run->setup.request) continue;
        counts->skipped_passes += !run->is_prepared;
        if (!run->is_prepared) continue;
        counts->precompiled_includes += run->history->precompiled.includes[0].facts != NULL;
        counts->shared_includes += run->history->precompiled.includes[1].facts != NULL;
        counts->warm_layers += run->facts && run->facts->below && run->facts->below->is_warm;
        counts->shortened_units += run->last_step == STEP_SHORTENED;
        counts->reused_instantiations += run->last_step <= STEP_UNINSTANTIATED;
        counts->blanked_bodies += run->last_step == STEP_BLANKED;
    }
}

static void choose_build(struct attempt_state *state) {
    const struct analysis_request *request = state->request;
    const struct inferred_flags *inferred = &state->input->inferred;
    struct arena *arena = state->finder.arena;
    struct build *build = &state->result.build;
    struct build_overrides overrides = request->overrides;
    overrides.fit = inferred->fit;
    array_unshare(arena, &overrides.extra_flags);
    array_each (macro, &inferred->macros) array_push(arena, &overrides.extra_flags, *macro);
    overrides.target = state->input->architecture;
    build_resolve(arena, request->unit_path, &request->command, &overrides, build);
    array_each (flag, &inferred->include_flags) array_push(arena, &build->include_flags, *flag);
    state->result.survey = survey_includes(&state->finder, &state->input->common->scans, build);
    state->targets = targets_of(arena, build);
    state->result.covered = parsed_targets(&state->targets);
}

static void prepare(struct attempt_state *state, const struct attempt_input *input, const struct plan *plan) {
    const struct analysis_request *request = state->request = input->sources->request;
    state->input = input;
    state->finder = (struct header_finder){input->sources->arena, &input->common->index, request};
    choose_build(state);
    state->passes = (struct passes){.given_host = input->host_facts, on_first_answer, state};
    const struct survey *survey = &state->result.survey;
    const struct build *build = &state->result.build;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        if (build->omits_pass[pass] || (pass == PASS_HOST && input->host_facts)) continue;
        struct pass_setup setup = {input->common->store, request, parsed_target(build, pass), on_compiling, state,
                                   state->is_sketch,     survey,  input->common->options};
        state->passes.runs[pass] =
            (struct pass_run){setup, &input->history->passes[pass], sources_text(input->sources, request->unit_path),
                              .steps = plan->steps[pass]};
    }
}

struct attempt attempt_sketch(const struct attempt_input *input, enum sketch_depth depth) {
    struct attempt_state state = {.is_sketch = true};
    /* The blanked step finds out by itself whether it applies. */
    static const struct plan plan = {.steps[PASS_DEVICE] = {[STEP_BLANKED] = true, [STEP_WHOLE] = true}};
    prepare(&state, input, &plan);
    passes_sketch(&state.passes, depth == SKETCH_WITH_INSTANTIATIONS);
    input->history->passes_differed = state.passes.can_differ;
    if (passes_facts(&state.passes, PASS_DEVICE) && has_reached_subject(&state)) {
        state.result.report = make_report(&state, true);
        input->common->shortcuts.sketches++;
    }
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_run_release(&state.passes.runs[pass]);
    return state.result;
}

struct attempt attempt_analysis(const struct attempt_input *input, struct plan plan) {
    struct attempt_state state = {0};
    prepare(&state, input, &plan);
    struct passes *passes = &state.passes;
    passes_parse(passes, plan.defers_host_pass);
    count_shortcuts(&input->common->shortcuts, &state);
    input->history->passes_differed = passes->can_differ;
    input->common->shortcuts.parsed_architectures++;
    if (passes->has_host_pass) state.result.host_facts = passes_facts(passes, PASS_HOST);
    if (has_reached_subject(&state)) state.result.report = make_report(&state, false);
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        input->common->read.are_all &= passes_facts(passes, pass) != NULL;
        note_read_files(&input->common->read, passes_facts(passes, pass));
    }
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_run_release(&passes->runs[pass]);
    return state.result;
}

void parse_history_release(struct parse_history *history) {
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_history_release(&history->passes[pass]);
    arena_release(&history->ownership.arena);
    *history = (struct parse_history){0};
}
