#include "analysis/driver/attempt.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/diagnostics/link/summarize.h"
#include "analysis/diagnostics/policy/policy.h"
#include "analysis/diagnostics/rules/families.h"
#include "analysis/ide/hover.h"
#include "analysis/semantics/model/alike_targets.h"
#include "analysis/semantics/model/tally.h"
#include "support/system.h"

#include <semaphore.h>

enum {
    WATCHED_FOLDERS_LIMIT = 2048,

    FEW_HEADERS = 50,
};

static pthread_mutex_t listener_lock = PTHREAD_MUTEX_INITIALIZER;

struct attempt_state {
    const struct attempt_input *input;
    const struct analysis_request *request;
    struct header_finder finder;
    target_list targets;
    struct plan plan;
    struct passes passes;
    sem_t progress; /* posted when the next member is set, and when the device pass has all of its headers */
    atomic_bool compiles_most_headers;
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

static struct report *report_on(struct attempt_state *state, const struct facts *host, const struct facts *device,
                                bool is_preliminary) {
    const struct analysis_request *request = state->request;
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

/* The source that was chosen for a header may include it only under other flags. Then there is no report, and the
 * header stands alone. */
static struct report *make_report(struct attempt_state *state, const struct facts *host, const struct facts *device,
                                  bool is_preliminary) {
    fact_key subject = file_key(state->request->path);
    bool has_reached_subject = facts_file(host, subject) || facts_file(device, subject) ||
                               equals(state->request->path, state->request->unit_path);
    return has_reached_subject ? report_on(state, host, device, is_preliminary) : NULL;
}

static struct report *report_on_passes(struct attempt_state *state, bool is_preliminary) {
    return make_report(state, passes_facts(&state->passes, PASS_HOST), passes_facts(&state->passes, PASS_DEVICE),
                       is_preliminary);
}

/* What a stored prefix leaves is sooner compiled than all the headers are skimmed. */
static bool holds_most_headers(const struct attempt_state *state, const struct facts *layer) {
    if (!layer || !layer->below) return false;
    size_t held = 0;
    array_each (file, &layer->files) held += !(*file)->is_system_header;
    return state->result.survey.file_count <= (2 * held) + FEW_HEADERS;
}

static void on_compiling(void *context, const struct facts *below) {
    struct attempt_state *state = context;
    const struct analysis_listener *listener = state->input->listener;
    pthread_mutex_lock(&listener_lock);
    atomic_bool *has_compiled = &state->input->common->has_compiled_headers;
    if (!*has_compiled && listener->on_compiling_headers) listener->on_compiling_headers(listener->context);
    *has_compiled = true;
    pthread_mutex_unlock(&listener_lock);
    if (holds_most_headers(state, below)) return;

    state->compiles_most_headers = true;
    sem_post(&state->progress);
}

static void on_prepared(void *context) { sem_post(&((struct attempt_state *)context)->progress); }

void send_first_answer(const struct analysis_listener *listener, const struct report *report) {
    pthread_mutex_lock(&listener_lock);
    listener->on_preliminary_report(listener->context, report);
    pthread_mutex_unlock(&listener_lock);
}

static void on_first_answer(void *context) {
    struct attempt_state *state = context;
    struct report *report = state->input->gives_first_answers ? report_on_passes(state, true) : NULL;
    if (!report) return;
    send_first_answer(state->input->listener, report);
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

static struct attempt_state *state_new(const struct attempt_input *input, struct plan plan, bool is_sketch) {
    const struct analysis_request *request = input->sources->request;
    struct attempt_state *state = arena_new(input->sources->arena, struct attempt_state);
    *state = (struct attempt_state){
        input, request, {input->sources->arena, &input->common->index, request}, .plan = plan, .is_sketch = is_sketch};
    sem_init(&state->progress, 0, 0);
    choose_build(state);
    state->passes = (struct passes){.given_host = input->host_facts, on_first_answer, state};
    const struct survey *survey = &state->result.survey;
    const struct build *build = &state->result.build;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        if (build->omits_pass[pass] || (pass == PASS_HOST && input->host_facts)) continue;
        struct pass_setup setup = {
            input->common->store,  request, parsed_target(build, pass), on_compiling, state, is_sketch, survey,
            input->common->options};
        state->passes.runs[pass] =
            (struct pass_run){setup, &input->history->passes[pass], sources_text(input->sources, request->unit_path),
                              state->plan.steps[pass], .on_prepared = pass == PASS_DEVICE ? on_prepared : NULL};
    }
    return state;
}

static void state_release(struct attempt_state *state) {
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) pass_run_release(&state->passes.runs[pass]);
    sem_destroy(&state->progress);
}

static struct report *make_sketch(struct attempt_state *state, void (*step)(struct pass_run *run)) {
    const struct facts *facts[PASS_COUNT];
    passes_sketch(&state->passes, step, facts);
    struct report *report = facts[PASS_DEVICE] ? make_report(state, facts[PASS_HOST], facts[PASS_DEVICE], true) : NULL;
    state->input->common->shortcuts.sketches += report != NULL;
    return report;
}

struct report *attempt_sketch_own(struct attempt_state *state) {
    state->is_sketch = true;
    struct report *report = make_sketch(state, pass_parse_for_sketch);
    state->is_sketch = false;
    return report;
}

struct report *attempt_sketch_on_layers(const struct attempt_input *input) {
    struct attempt_state *state = state_new(input, (struct plan){0}, true);
    struct report *report = make_sketch(state, pass_parse_for_sketch);
    state_release(state);
    return report;
}

struct report *attempt_sketch_by_skimming(const struct attempt_input *input) {
    struct attempt_state *state = state_new(input, (struct plan){0}, true);
    /* The indexer hides the specifiers that clang adds by itself, which only an imitated compiler can do without. */
    struct report *report =
        make_sketch(state, dialect_of(&state->result.build)->is_imitated ? pass_skim : pass_parse_for_sketch);
    state_release(state);
    parse_history_release(input->history);
    return report;
}

struct attempt_state *attempt_begin(const struct attempt_input *input, struct plan plan) {
    struct attempt_state *state = state_new(input, plan, false);
    passes_begin(&state->passes, plan.defers_host_pass && !state->result.survey.has_arch_conditional);
    return state;
}

void attempt_leave_core_free(struct attempt_state *state) { passes_leave_core_free(&state->passes); }

bool attempt_compiles_headers(struct attempt_state *state) {
    if (state->result.build.omits_pass[PASS_DEVICE]) return false;
    while (sem_wait(&state->progress) != 0) continue;
    return state->compiles_most_headers;
}

struct attempt attempt_finish(struct attempt_state *state) {
    struct common_state *common = state->input->common;
    struct passes *passes = &state->passes;
    passes_finish(passes);
    count_shortcuts(&common->shortcuts, state);
    state->input->history->passes_differed = passes->can_differ;
    common->shortcuts.parsed_architectures++;
    if (passes->has_host_pass) state->result.host_facts = passes_facts(passes, PASS_HOST);
    state->result.report = report_on_passes(state, false);
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        common->read.are_all &= passes_facts(passes, pass) != NULL;
        note_read_files(&common->read, passes_facts(passes, pass));
    }
    state_release(state);
    return state->result;
}

void parse_history_release(struct parse_history *history) {
    for (int pass = 0; pass < PASS_COUNT; pass++) pass_history_release(&history->passes[pass]);
    arena_release(&history->ownership.arena);
    *history = (struct parse_history){0};
}
