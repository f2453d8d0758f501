#include "analysis/driver/attempt.h"

#include "analysis/compilers/dialect.h"
#include "analysis/compilers/headers/embedded.h"
#include "analysis/driver/reporting.h"
#include "support/system.h"

enum { FEW_HEADERS = 50 };

static pthread_mutex_t listener_lock = PTHREAD_MUTEX_INITIALIZER;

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

static struct report *report_on_passes(struct attempt_state *state, bool is_preliminary) {
    return make_report(state, passes_facts(&state->passes, PASS_HOST), passes_facts(&state->passes, PASS_DEVICE),
                       is_preliminary);
}

/* What such layers leave is sooner parsed than all the headers are skimmed. The prelude alone does not count. */
static bool holds_most_headers(const struct attempt_state *state, const struct facts *layer) {
    if (!layer || !layer->below) return false;
    size_t held = 0;
    for (; layer; layer = layer->below)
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

bool attempt_holds_most_headers(const struct attempt_state *state) {
    const struct header_layer *top = precompiled_top(&state->input->history->passes[PASS_DEVICE].precompiled);
    return top && holds_most_headers(state, top->facts);
}

bool attempt_has_few_headers(const struct attempt_state *state) {
    return state->result.survey.file_count <= FEW_HEADERS;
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
