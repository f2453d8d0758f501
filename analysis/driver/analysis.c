/* Which attempts a request takes, and what is remembered of its file. */
#include "analysis/driver/analysis.h"

#include "analysis/driver/cache_key.h"
#include "analysis/driver/inference.h"
#include "analysis/driver/other_targets.h"
#include "analysis/driver/sketching.h"
#include "analysis/frontend/parser.h"
#include "support/hash.h"
#include "support/system.h"

#include <stdlib.h>

enum { REMEMBERED_FILES = 4, MOST_REMEMBERED_FILES = 16, LONG_RUN_SECONDS = 2 };

static const struct analysis_listener nobody;

struct remembered_file {
    char *path;
    struct parse_history parses;
    struct sketch_history sketches;
    struct other_targets other_targets;
    struct inference inference;
    uint64_t tried_unit; /* a hash of the path of the last unit that the file was read through */
    bool stands_alone;   /* it has errors through that unit, and none by itself */
};

struct analyzer {
    struct common_state common;
    struct remembered_file files[MOST_REMEMBERED_FILES]; /* the latest first */
};

struct analyzer *analyzer_new(void) {
    parser_initialize();
    struct analyzer *analyzer = must_calloc(sizeof *analyzer);
    analyzer->common.store = store_new(STORE_CAPACITY);
    return analyzer;
}

static void forget(struct remembered_file *file) {
    parse_history_release(&file->parses);
    parse_history_release(&file->sketches.parses);
    other_targets_release(&file->other_targets);
    arena_release(&file->inference.arena);
    free(file->path);
    *file = (struct remembered_file){0};
}

void analyzer_free(struct analyzer *analyzer) {
    if (!analyzer) return;
    for (size_t index = 0; index < MOST_REMEMBERED_FILES; index++) forget(&analyzer->files[index]);
    store_free(analyzer->common.store);
    scan_cache_release(&analyzer->common.scans);
    header_index_release(&analyzer->common.index);
    arena_release(&analyzer->common.read.arena);
    free(analyzer);
}

struct analyzer_options *analyzer_options(struct analyzer *analyzer) { return &analyzer->common.options; }

static struct remembered_file *recall(struct analyzer *analyzer, const char *path) {
    size_t index = 0, room = analyzer->common.options.keeps_all_facts ? MOST_REMEMBERED_FILES : REMEMBERED_FILES;
    while (index + 1 < room && analyzer->files[index].path && !equals(analyzer->files[index].path, path)) index++;
    struct remembered_file file = analyzer->files[index];
    if (!file.path || !equals(file.path, path)) {
        forget(&file);
        file.path = must_strdup(path);
    }
    memmove(analyzer->files + 1, analyzer->files, index * sizeof file);
    analyzer->files[0] = file;
    return &analyzer->files[0];
}

static struct report *sketch_only(struct remembered_file *file, const struct attempt_input *input) {
    struct report *report = sketch_first(&file->sketches, input);
    if (report) report->is_preliminary = false;
    return report ? report : report_new(input->sources->request->path);
}

/* Returns NULL if the unit does not include the subject. */
static struct report *analyse(struct remembered_file *file, struct attempt_input *input) {
    const struct analysis_request *request = input->sources->request;
    bool is_new = inference_begin(&file->inference, request);
    if (is_new) header_index_refresh(&input->common->index);
    input->inferred = file->inference.flags;
    input->text_state = is_new ? TEXT_JUST_OPENED : state_of_text(input->sources);
    if (request->scope == SCOPE_SKETCH) return sketch_only(file, input);

    struct plan plan = plan_parses(input, &file->sketches, is_new);
    struct report *sketched = plan.sketch == SKETCH_FIRST ? sketch_first(&file->sketches, input) : NULL;
    if (sketched) send_first_answer(input->listener, sketched);
    double began = system_seconds();
    struct attempt_state *attempt = attempt_begin(input, plan);
    if (plan.sketch == SKETCH_MEANWHILE) {
        sketched = sketch_meanwhile(&file->sketches, input, attempt);
        if (sketched) send_first_answer(input->listener, sketched);
    }
    struct attempt best = attempt_finish(attempt);
    if (!is_new && !input->common->has_compiled_headers)
        file->sketches.answer_seconds = (best.first_answer_time ? best.first_answer_time : system_seconds()) - began;
    infer_flags(&file->inference, input, &best);
    if (best.report && request->detail != DETAIL_GRAPH) add_other_targets(&file->other_targets, *input, &best);
    if (best.report && sketched) compare_with_report(&file->sketches, sketched, best.report);
    report_free(sketched);
    return best.report;
}

static struct report *run_on_unit(struct analyzer *analyzer, const struct analysis_request *request,
                                  const struct analysis_listener *listener) {
    struct remembered_file *file = recall(analyzer, request->path);
    struct arena arena = {0};
    struct sources sources = {.arena = &arena, .request = request};
    struct attempt_input input = {&analyzer->common, &file->parses, &sources, listener,
                                  .gives_first_answers =
                                      listener->on_preliminary_report && request->detail == DETAIL_EDITOR};
    int error = sources_read(&sources, request->unit_path);
    struct report *report = error ? report_of_failure(request->path, arena_format(&arena, "cannot read '%s': %s",
                                                                                  request->unit_path, strerror(error)))
                                  : analyse(file, &input);
    arena_release(&arena);
    return report;
}

/* Where no command shows that a header belongs to its unit, it need not suffer for what that unit lacks. */
static struct report *run_on_better_unit(struct analyzer *analyzer, const struct analysis_request *request,
                                         const struct analysis_listener *listener) {
    struct analysis_request alone = *request;
    alone.unit_path = request->path;
    struct remembered_file *file = recall(analyzer, request->path);
    uint64_t unit = hash_string(request->command.origin, request->unit_path);
    bool is_tried = file->tried_unit == unit;
    struct report *report = is_tried && file->stands_alone ? NULL : run_on_unit(analyzer, request, listener);
    if (!report) return run_on_unit(analyzer, &alone, listener);
    if (is_tried || request->scope == SCOPE_SKETCH || request->command.origin == COMMAND_OWN ||
        equals(request->path, request->unit_path))
        return report;
    struct report *own = report->parse_errors ? run_on_unit(analyzer, &alone, &nobody) : NULL;
    file->tried_unit = unit;
    file->stands_alone = own && !report_first_gap(own);
    report_free(file->stands_alone ? report : own);
    return file->stands_alone ? own : report;
}

struct report *analyzer_run(struct analyzer *analyzer, const struct analysis_request *request,
                            const struct analysis_listener *listener) {
    if (!listener) listener = &nobody;
    double began = system_seconds();
    struct common_state *common = &analyzer->common;
    arena_release(&common->read.arena);
    common->read = (struct read_files){.are_all = true};
    common->has_compiled_headers = false;
    store_set_capacity(common->store, request_cache_capacity(request));
    struct report *report = run_on_better_unit(analyzer, request, listener);
    if (request->detail != DETAIL_EDITOR && !common->options.keeps_all_facts) forget(recall(analyzer, request->path));
    /* Compiling headers, or any long parse, leaves much free memory behind, and getting it again costs far less. */
    if (common->has_compiled_headers || system_seconds() - began > LONG_RUN_SECONDS) system_trim_heap();
    return report;
}

const struct analysis_inputs *analyzer_inputs(const struct analyzer *analyzer) {
    static const struct analysis_inputs none;
    return analyzer->common.read.are_all ? &analyzer->common.read.inputs : &none;
}

struct store *analyzer_store(const struct analyzer *analyzer) { return analyzer->common.store; }

struct analysis_context analyzer_context(struct analyzer *analyzer, struct arena *arena,
                                         const struct analysis_request *request) {
    return context_of_request(&analyzer->common, arena, request);
}

struct shortcut_counts analyzer_shortcuts(const struct analyzer *analyzer) { return analyzer->common.shortcuts; }
