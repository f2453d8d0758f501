/* Which attempts a file takes, and what is remembered of it. */
#include "analysis/driver/analysis.h"

#include "analysis/driver/attempt.h"
#include "analysis/driver/outlook.h"
#include "analysis/driver/sketching.h"
#include "analysis/driver/variants.h"
#include "analysis/frontend/parser.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/system.h"

#include <stdlib.h>

enum { REMEMBERED_FILES = 4, LEARNT_FOLDERS_LIMIT = 8, LONG_RUN_SECONDS = 2 };

struct remembered_file {
    struct arena arena;
    const char *path;
    struct parse_memory memory;
    struct sketching sketching;
    struct variants variants;
    uint64_t flags_hash; /* of the request that the lessons are about; 0 before the first */
    struct lessons lessons;
    uint64_t hopeless_misfit; /* the signature of one that no trial mended */
};

struct analyzer {
    struct common_state common;
    struct remembered_file files[REMEMBERED_FILES]; /* the latest first */
};

/* One call's work. */
struct run {
    struct arena arena;
    struct sources sources;
    struct remembered_file *file;
    struct attempt_input input;
    bool has_compiled_headers;
};

struct analyzer *analyzer_new(void) {
    parser_initialize();
    struct analyzer *analyzer = must_calloc(sizeof *analyzer);
    analyzer->common.store = store_new(STORE_CAPACITY);
    return analyzer;
}

static void forget(struct remembered_file *file) {
    parse_memory_release(&file->memory);
    parse_memory_release(&file->sketching.memory);
    variants_release(&file->variants);
    arena_release(&file->arena);
    *file = (struct remembered_file){0};
}

void analyzer_free(struct analyzer *analyzer) {
    if (!analyzer) return;
    for (size_t index = 0; index < REMEMBERED_FILES; index++) forget(&analyzer->files[index]);
    store_free(analyzer->common.store);
    scan_cache_release(&analyzer->common.scans);
    header_index_release(&analyzer->common.index);
    arena_release(&analyzer->common.read.arena);
    free(analyzer);
}

struct analyzer_options *analyzer_options(struct analyzer *analyzer) { return &analyzer->common.options; }

static struct remembered_file *recall(struct analyzer *analyzer, const char *path) {
    size_t index = 0;
    while (index + 1 < REMEMBERED_FILES && analyzer->files[index].path && !equals(analyzer->files[index].path, path))
        index++;
    struct remembered_file file = analyzer->files[index];
    if (!file.path || !equals(file.path, path)) {
        forget(&file);
        file.path = arena_string(&file.arena, path);
    }
    memmove(analyzer->files + 1, analyzer->files, index * sizeof file);
    analyzer->files[0] = file;
    return &analyzer->files[0];
}

static uint64_t hash_words(uint64_t hash, const string_list *words) {
    array_each (word, words) hash = hash_string(hash, *word);
    return hash;
}

static uint64_t flags_hash_of(const struct analysis_request *request) {
    const struct build_overrides *overrides = &request->overrides;
    uint64_t hash = hash_words(hash_number(request->command.origin, overrides->compiler), &request->command.arguments);
    array_each (stated, &request->command.stated) hash = hash_words(hash, &stated->words);
    hash = hash_string(hash, overrides->architecture ? overrides->architecture : "");
    return hash_words(hash, &overrides->extra_flags) | 1;
}

static struct attempt attempt_with(struct run *run, struct lessons lessons, const struct analysis_listener *listener) {
    struct attempt_input input = run->input;
    input.lessons = lessons;
    input.listener = listener;
    struct attempt attempt = attempt_analysis(&input);
    run->has_compiled_headers |= attempt.has_compiled_headers;
    return attempt;
}

/* For a header that a macro names, or that is newer than the index. */
static bool learn_folder(struct remembered_file *file, const struct attempt *attempt) {
    string_list *flags = &file->lessons.include_flags;
    if (attempt->header_folders.count != 1 || flags->count >= (size_t)2 * LEARNT_FOLDERS_LIMIT) return false;
    const char *folder = attempt->header_folders.items[0];
    if (string_list_has(flags, folder)) return false;
    array_push(&file->arena, flags, flag_for_folder(&file->arena, folder, false));
    array_push(&file->arena, flags, arena_string(&file->arena, folder));
    return true;
}

static enum text_state state_of_text(struct run *run) {
    const char *path = run->sources.request->path;
    struct text text = sources_text(&run->sources, path), saved;
    if (file_read(&run->arena, path, LARGEST_SOURCE_FILE, &saved)) return TEXT_BEING_TYPED;
    return text_equals(text_without_bom(saved), text_without_bom(text)) ? TEXT_AT_REST : TEXT_BEING_TYPED;
}

/* So that hover need not wait for the trials. Findings that they may take back are not shown. */
static void show_meanwhile(const struct analysis_listener *listener, const struct attempt *attempt) {
    if (!listener || !listener->on_preliminary_report) return;
    struct report first_answer = *attempt->report;
    first_answer.is_preliminary = true;
    if (attempt->misfit.calls_standard_library) first_answer.findings.count = 0;
    listener->on_preliminary_report(listener->context, &first_answer);
}

/* Replaces `best` with the first trial that fits better, and says whether there was one. */
static bool improve_fit(struct run *run, struct attempt *best, enum text_state state) {
    struct remembered_file *file = run->file;
    uint64_t signature = hash_number(best->misfit.signature, state);
    if (signature == file->hopeless_misfit) return false;
    trial_list trials = trials_for(&run->arena, &best->build, file->lessons.fit, &best->survey, &best->misfit, state);
    if (!trials.count) return false;
    show_meanwhile(run->input.listener, best);
    struct analysis_listener quiet = run->input.listener ? *run->input.listener : (struct analysis_listener){0};
    quiet.on_preliminary_report = NULL;
    array_each (trial, &trials) {
        struct lessons lessons = {trial->fit, {trial->flag, best->misfit.line}, file->lessons.include_flags};
        struct attempt attempt = attempt_with(run, lessons, &quiet);
        if (attempt.report && fits_better(&attempt.misfit, &best->misfit)) {
            file->lessons.fit = trial->fit;
            file->lessons.need = (struct flag_need){arena_string(&file->arena, trial->flag),
                                                    arena_string(&file->arena, best->misfit.line)};
            report_free(best->report);
            *best = attempt;
            return true;
        }
        report_free(attempt.report);
    }
    file->hopeless_misfit = signature;
    return false;
}

/* NULL if the unit does not include the subject. */
static struct report *find_best_attempt(struct run *run, bool is_first) {
    struct remembered_file *file = run->file;
    double began = system_seconds();
    struct attempt best = attempt_with(run, file->lessons, run->input.listener);
    if (!is_first && !best.has_compiled_headers)
        file->sketching.answer_seconds = (best.first_answer_time ? best.first_answer_time : system_seconds()) - began;
    while (run->sources.request->command.origin != COMMAND_OWN && learn_folder(file, &best)) {
        report_free(best.report);
        best = attempt_with(run, file->lessons, run->input.listener);
    }
    if (!best.report) return NULL;
    if (best.build.is_guessed && best.misfit.signature) {
        enum text_state state = is_first ? TEXT_AT_REST : state_of_text(run);
        while (improve_fit(run, &best, state)) continue;
        /* A trial may have taken its place in the memory. */
        best.host_facts = NULL;
    }
    run->input.lessons = file->lessons;
    if (run->sources.request->detail != DETAIL_GRAPH)
        run->has_compiled_headers |= add_other_targets(&file->variants, &run->input, &best);
    return best.report;
}

static struct report *make_sketch(struct run *run, enum sketch_depth depth) {
    run->input.lessons = run->file->lessons;
    struct attempt attempt = sketch(&run->file->sketching, &run->input, depth);
    run->has_compiled_headers |= attempt.has_compiled_headers;
    return attempt.report;
}

/* Says whether the file, or its flags, are new to the analyzer. */
static bool note_flags(struct run *run) {
    struct remembered_file *file = run->file;
    uint64_t hash = flags_hash_of(run->sources.request);
    if (file->flags_hash == hash) return false;
    file->flags_hash = hash;
    file->lessons = (struct lessons){0};
    file->hopeless_misfit = 0;
    header_index_refresh(&run->input.common->index);
    return true;
}

static struct report *analyse(struct run *run) {
    const struct analysis_request *request = run->sources.request;
    const struct analysis_listener *listener = run->input.listener;
    struct sketching *sketching = &run->file->sketching;
    bool is_first = note_flags(run);
    if (request->scope == SCOPE_SKETCH) {
        struct report *report = make_sketch(run, SKETCH_WITH_INSTANTIATIONS);
        if (report) report->is_preliminary = false;
        return report ? report : report_new(request->path);
    }
    /* A warm layer has the instantiations ready, and a sketch would have to make them. */
    bool is_worthwhile =
        is_sketch_worthwhile(sketching, &run->input, is_first) && !(is_first && warm_is_stored(request));
    enum sketch_depth depth = is_first ? SKETCH_WITH_INSTANTIATIONS : SKETCH_SHALLOW;
    struct report *sketched = is_worthwhile ? make_sketch(run, depth) : NULL;
    if (sketched) listener->on_preliminary_report(listener->context, sketched);
    struct report *report = find_best_attempt(run, is_first);
    if (sketched && report) compare_with_report(sketching, sketched, report);
    report_free(sketched);
    return report;
}

static struct report *run_on_unit(struct analyzer *analyzer, const struct analysis_request *request,
                                  const struct analysis_listener *listener) {
    double began = system_seconds();
    struct run run = {.file = recall(analyzer, request->path)};
    run.sources = (struct sources){.arena = &run.arena, .request = request};
    run.input = (struct attempt_input){&analyzer->common, &run.file->memory, &run.sources, .listener = listener};
    int error = sources_read(&run.sources, request->unit_path);
    struct report *report = error ? report_of_failure(request->path, arena_format(&run.arena, "cannot read '%s': %s",
                                                                                  request->unit_path, strerror(error)))
                                  : analyse(&run);
    if (request->detail != DETAIL_EDITOR) forget(run.file);
    arena_release(&run.arena);
    /* Compiling headers, or any long parse, leaves much free memory behind, and getting it again costs far less. */
    if (run.has_compiled_headers || system_seconds() - began > LONG_RUN_SECONDS) system_trim_heap();
    return report;
}

struct report *analyzer_run(struct analyzer *analyzer, const struct analysis_request *request,
                            const struct analysis_listener *listener) {
    arena_release(&analyzer->common.read.arena);
    analyzer->common.read = (struct read_files){.are_all = true};
    store_set_capacity(analyzer->common.store, request_cache_capacity(request));
    struct report *report = run_on_unit(analyzer, request, listener);
    struct analysis_request alone = *request;
    alone.unit_path = request->path;
    return report ? report : run_on_unit(analyzer, &alone, listener);
}

const string_list *analyzer_inputs(const struct analyzer *analyzer) {
    static const string_list none;
    return analyzer->common.read.are_all ? &analyzer->common.read.paths : &none;
}

struct store *analyzer_store(const struct analyzer *analyzer) { return analyzer->common.store; }

struct analysis_context analyzer_context(struct analyzer *analyzer, struct arena *arena,
                                         const struct analysis_request *request) {
    return context_of_request(&analyzer->common, arena, request);
}

struct shortcut_counts analyzer_shortcuts(const struct analyzer *analyzer) { return analyzer->common.shortcuts; }
