#include "analysis/driver/reporting.h"

#include "analysis/diagnostics/link/summarize.h"
#include "analysis/diagnostics/policy/policy.h"
#include "analysis/diagnostics/rules/families.h"
#include "analysis/ide/hover.h"
#include "analysis/semantics/model/alike_targets.h"
#include "analysis/semantics/model/tally.h"

enum { WATCHED_FOLDERS_LIMIT = 2048 };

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

struct report *make_report(struct attempt_state *state, const struct facts *host, const struct facts *device,
                           bool is_preliminary) {
    const struct analysis_request *request = state->request;
    fact_key subject = file_key(request->path);
    if (!equals(request->path, request->unit_path) && !facts_file(host, subject) && !facts_file(device, subject))
        return NULL;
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
