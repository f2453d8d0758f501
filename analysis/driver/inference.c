#include "analysis/driver/inference.h"

#include "analysis/driver/plan.h"
#include "support/file.h"
#include "support/hash.h"

enum { INFERRED_FOLDERS_LIMIT = 8, INFERRED_MACROS_LIMIT = 8 };

static uint64_t hash_words(uint64_t hash, const string_list *words) {
    array_each (word, words) hash = hash_string(hash, *word);
    return hash;
}

bool inference_begin(struct inference *inference, const struct analysis_request *request) {
    const struct build_overrides *overrides = &request->overrides;
    uint64_t hash = hash_words(hash_number(request->command.origin, overrides->compiler), &request->command.arguments);
    array_each (stated, &request->command.stated) hash = hash_words(hash, &stated->words);
    hash = hash_string(hash, overrides->architecture ? overrides->architecture : "");
    hash = hash_words(hash, &overrides->extra_flags) | 1;
    if (inference->request_hash == hash) return false;
    arena_release(&inference->arena);
    *inference = (struct inference){.request_hash = hash};
    return true;
}

static struct attempt attempt_with(struct attempt_input input, struct inferred_flags flags) {
    input.inferred = flags;
    return attempt_finish(attempt_begin(&input, plan_parses(&input, NULL, false)));
}

/* The survey of includes misses a header that a macro names, or that is newer than the index. */
static bool infer_folder(struct inference *inference, const struct attempt *attempt) {
    string_list *flags = &inference->flags.include_flags;
    if (attempt->header_folders.count != 1 || flags->count >= (size_t)2 * INFERRED_FOLDERS_LIMIT) return false;
    const char *folder = attempt->header_folders.items[0];
    if (string_list_has(flags, folder)) return false;
    array_push(&inference->arena, flags, flag_for_folder(&inference->arena, folder, false));
    array_push(&inference->arena, flags, arena_string(&inference->arena, folder));
    return true;
}

enum text_state state_of_text(struct sources *sources) {
    if (sources->request->command.origin == COMMAND_OWN) return TEXT_AT_REST;
    const char *path = sources->request->path;
    struct text text = sources_text(sources, path), saved;
    if (file_read(sources->arena, path, LARGEST_SOURCE_FILE, &saved)) return TEXT_BEING_TYPED;
    return text_equals(text_without_bom(saved), text_without_bom(text)) ? TEXT_AT_REST : TEXT_BEING_TYPED;
}

/* Hover need not wait for the trials. Findings that a trial may take back are not shown. */
static void show_meanwhile(const struct analysis_listener *listener, const struct attempt *attempt) {
    struct report first_answer = *attempt->report;
    first_answer.is_preliminary = true;
    if (attempt->misfit.calls_standard_library || attempt->misfit.macros.list.count ||
        attempt->misfit.macros.hiding_line)
        first_answer.findings.count = 0;
    listener->on_preliminary_report(listener->context, &first_answer);
}

/* Replaces `best` with the first trial that fits better, and says whether there was one. */
static bool improve_fit(struct inference *inference, struct attempt_input input, struct attempt *best) {
    enum text_state state = input.text_state;
    struct inferred_flags *flags = &inference->flags;
    uint64_t signature = hash_number(best->misfit.signature, state == TEXT_BEING_TYPED);
    if (signature == inference->last_failure) return false;
    trial_list trials = trials_for(input.sources->arena, &best->build, flags->fit, &best->survey, &best->misfit, state);
    if (!trials.count) return false;
    if (input.gives_first_answers) show_meanwhile(input.listener, best);
    input.gives_first_answers = false;
    array_each (trial, &trials) {
        struct inferred_flags tried = {trial->fit, trial->need, flags->include_flags, flags->macros};
        array_unshare(input.sources->arena, &tried.macros);
        array_each (macro, &trial->macros) array_push(input.sources->arena, &tried.macros, *macro);
        if (tried.macros.count > INFERRED_MACROS_LIMIT) continue;
        struct attempt attempt = attempt_with(input, tried);
        if (attempt.report && fits_better(trial, &attempt.misfit, &best->misfit)) {
            flags->fit = trial->fit;
            flags->need = (struct flag_need){arena_string(&inference->arena, trial->need.flag),
                                             arena_string(&inference->arena, trial->need.line)};
            string_list_add_copies(&inference->arena, &flags->macros, &trial->macros);
            report_free(best->report);
            *best = attempt;
            return true;
        }
        report_free(attempt.report);
    }
    inference->last_failure = signature;
    return false;
}

void infer_flags(struct inference *inference, struct attempt_input *input, struct attempt *best) {
    while (input->sources->request->command.origin != COMMAND_OWN && infer_folder(inference, best)) {
        report_free(best->report);
        *best = attempt_with(*input, inference->flags);
    }
    if (best->report && input->sources->request->command.origin != COMMAND_OWN && best->misfit.signature) {
        while (improve_fit(inference, *input, best)) continue;
        /* A later trial may have replaced these facts in the history. */
        best->host_facts = NULL;
    }
    input->inferred = inference->flags;
}
