#include "analysis/parse/pass.h"

#include "analysis/dialects/dialect.h"
#include "analysis/input/sources.h"
#include "analysis/libraries/pass_tests.h"
#include "analysis/parse/arguments.h"
#include "analysis/parse/parser.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"

/* Below this a first answer would come too little before the full one to be worth its cost. */
static const double SLOW_PARSE_SECONDS = 0.04;
/* Far longer than finding a precompiled header takes, and shorter than compiling one. */
static const double SLOW_HEADERS_SECONDS = 0.25;

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void descend_into_live_headers(struct pass_run *run) {
    const struct analysis_request *request = run->job.request;
    struct sources sources = {.arena = &run->arena, .request = request};
    if (!equals(request->path, request->unit_path))
        preamble_descend(&run->arena, &run->preamble, request->path, sources_text(&sources, request->path));
    array_each (file, &request->unsaved) {
        struct text saved;
        if (equals(file->path, request->path) || equals(file->path, request->unit_path) ||
            !text_contains(run->text, path_name(file->path)))
            continue;
        if (file_read(&run->arena, file->path, LARGEST_SOURCE_FILE, &saved) || saved.length != file->text.length ||
            memcmp(saved.bytes, file->text.bytes, saved.length) != 0)
            preamble_descend(&run->arena, &run->preamble, file->path, file->text);
    }
}

/* While a directive is being typed, each key would compile the headers again. So what differs is parsed with the file,
 * until an analysis finds it unchanged. */
static void leave_out_unsettled_directives(struct pass_run *run) {
    struct pass_state *state = run->state;
    struct text text = preamble_text(&run->arena, &run->preamble);
    uint64_t hash = hash_bytes(0, text.bytes, text.length) | 1;
    uint64_t inner_path = hash_string(0, run->preamble.inner_path ? run->preamble.inner_path : "") | 1;
    bool is_settled = hash == state->last_preamble || inner_path != state->last_inner_path;
    state->last_preamble = hash;
    state->last_inner_path = inner_path;
    if (is_settled) {
        buffer_release(&state->settled_preamble);
        buffer_add(&state->settled_preamble, text.bytes, text.length);
        return;
    }
    const char *settled = buffer_string(&state->settled_preamble);
    uint32_t common = 0;
    while (common < text.length && common < state->settled_preamble.length && text.bytes[common] == settled[common])
        common++;
    if (common < text.length) preamble_cut_before(&run->preamble, preamble_directive_at(&run->preamble, common));
}

void pass_prepare(struct pass_run *run) {
    struct pass_state *state = run->state;
    if (run->is_prepared) return;
    run->is_prepared = true;
    facts_free(state->quick);
    state->quick = NULL;
    run->preamble = preamble_scan(&run->arena, run->text);
    if (run->job.request->plain_parse) {
        pass_state_release(state);
        preamble_cut_before(&run->preamble, 0);
        return;
    }
    if (state->full)
        array_each (question, &state->full->closure_questions)
            array_push(&run->arena, &run->earlier_questions, *question);
    descend_into_live_headers(run);
    leave_out_unsettled_directives(run);
    double began = processor_seconds();
    precompiled_update(&state->precompiled, &run->job, &run->preamble);
    run->was_slow_to_prepare = processor_seconds() - began > SLOW_HEADERS_SECONDS;
    const struct header_layer *top = precompiled_top(&state->precompiled);
    /* The layer may have been loaded anew. If it has changed, so has the context, and these facts are not read. */
    if (state->full) state->full->below = top ? top->facts : NULL;
}

static struct unit unit_of(struct pass_run *run, enum unit_mode mode) {
    const struct precompiled *precompiled = &run->state->precompiled;
    const struct header_layer *top = precompiled_top(precompiled);
    unsigned parts = ARGUMENTS_INCLUDE_PATH | (top ? 0 : ARGUMENTS_PRELUDE) |
                     (precompiled->includes.facts ? 0 : ARGUMENTS_FORCED_INCLUDES);

    return (struct unit){
        .request = run->job.request,
        .target = run->job.target,
        .mode = mode,
        .path = run->job.request->unit_path,
        .text = {preamble_remainder(&run->arena, &run->preamble), run->text.length},
        .overlay = {run->preamble.inner_path,
                    {preamble_inner_remainder(&run->arena, &run->preamble), run->preamble.inner_file.length}},
        .arguments = parser_arguments(&run->arena, run->job.target, parts),
        .precompiled_path = top ? top->path : NULL,
        .below = top ? top->facts : NULL,
        .earlier_questions = run->earlier_questions,
    };
}

/* What the precompiled includes stand for in this file: their directives here. */
static void place_includes(const struct pass_run *run, struct facts *facts) {
    const struct facts *includes = run->state->precompiled.includes.facts;
    if (!includes || !run->preamble.directives.count) return;
    array_each (file, &includes->files) {
        if ((*file)->included_at.file != PREAMBLE_FILE ||
            map_get(&facts->files_by_key, &(*file)->key, sizeof(fact_key)))
            continue;
        struct directive directive =
            run->preamble.directives.items[preamble_directive_at(&run->preamble, (*file)->included_at.begin)];
        struct text text = directive.is_inner ? run->preamble.inner_file : run->text;
        const char *path = directive.is_inner ? run->preamble.inner_path : run->job.request->unit_path;
        uint32_t name = next_token(text, skip_blanks(text, directive.begin + 1));
        struct source_file *copy = facts_add_file(facts, *file);
        copy->path = arena_string(&facts->arena, copy->path);
        copy->included_as = copy->instantiations = NULL;
        copy->included_at = (struct place){file_key(path), name, line_end(text, name), false};
    }
}

static bool is_parsed_afresh(const struct facts *facts, const struct source_file *file) {
    return !facts_file(facts->below, file->key);
}

/* Everything but the subject's own text that the facts depend on. */
static uint64_t context_of(struct pass_run *run, const struct unit *unit, const struct facts *facts) {
    const struct analysis_request *request = run->job.request;
    const struct header_layer *top = precompiled_top(&run->state->precompiled);
    uint64_t hash = hash_number(hash_string(request->detail, request->path), top ? top->identity ^ top->key : 0);
    hash = hash_number(hash, run->job.answers);
    array_each (argument, &unit->arguments) hash = hash_string(hash, *argument);
    struct sources sources = {.arena = &run->arena, .request = request};
    array_each (file, &facts->files) {
        if (!is_parsed_afresh(facts, *file) || equals((*file)->path, request->path)) continue;
        struct text text = sources_text(&sources, (*file)->path);
        hash += hash_bytes((*file)->key, text.bytes, text.length);
    }
    return hash;
}

static struct text subject_text(struct pass_run *run) {
    const struct analysis_request *request = run->job.request;
    struct sources sources = {.arena = &run->arena, .request = request};
    return equals(request->path, request->unit_path) ? run->text : sources_text(&sources, request->path);
}

static bool failed_to_start(const struct facts *facts) {
    if (!facts) return true;
    array_each (error, &facts->errors)
        if (error->kind == ERROR_PRECOMPILED_HEADER) return true;
    return false;
}

/* Before the first parse, many headers are the only sign that it will be slow. */
static bool is_first_parse_slow(const struct pass_run *run) {
    enum { MANY_HEADERS = 400 };
    const struct facts *includes = run->state->precompiled.includes.facts;
    return run->job.request->detail == DETAIL_EDITOR && !run->follows_sketch && includes &&
           includes->files.count > MANY_HEADERS;
}

static bool stands_on_same_headers(const struct pass_state *state) {
    const struct header_layer *top = precompiled_top(&state->precompiled);
    return state->full && top && state->full_top == (top->identity ^ top->key);
}

static struct text_change change_since_full(struct pass_run *run) {
    return text_change_between(file_key(run->job.request->path), run->state->full_text, subject_text(run));
}

static bool parse_without_instantiation(struct pass_run *run, const struct unit *unit) {
    struct pass_state *state = run->state;
    state->quick = unit_parse(unit);
    if (failed_to_start(state->quick)) return false;
    place_includes(run, state->quick);
    run->facts = state->quick;
    return true;
}

void pass_parse_for_sketch(struct pass_run *run) {
    pass_prepare(run);
    struct unit unit = unit_of(run, UNIT_WITHOUT_INSTANTIATION);
    parse_without_instantiation(run, &unit);
}

void pass_parse_quickly(struct pass_run *run) {
    struct pass_state *state = run->state;
    bool can_reuse = stands_on_same_headers(state);
    struct text_change change = change_since_full(run);
    if (can_reuse ? !change_is_contained(state->full, change) && state->full_seconds < SLOW_PARSE_SECONDS
                  : !is_first_parse_slow(run))
        return;
    struct unit unit = unit_of(run, UNIT_WITHOUT_INSTANTIATION);
    if (parse_without_instantiation(run, &unit) && can_reuse &&
        context_of(run, &unit, state->quick) == state->full_context)
        run->is_complete = run->has_reused = reuse_instantiations(state->quick, state->full, change);
}

/* Only an instantiation shows some of the text that must be reworded, and a precompiled header cannot be. */
static bool leave_out_header_to_reword(struct pass_run *run, const struct facts *facts) {
    array_each (rewording, &facts->rewordings)
        if (precompiled_leave_out(&run->state->precompiled, &run->job, &run->preamble, rewording->place)) return true;
    return false;
}

/* It may have to change the unit. */
static struct facts *parse_whole_text(struct pass_run *run, struct unit *unit) {
    struct facts *facts = unit_parse(unit);
    while (facts && leave_out_header_to_reword(run, facts)) {
        facts_free(facts);
        *unit = unit_of(run, UNIT_FULL);
        facts = unit_parse(unit);
    }
    if (unit->precompiled_path && failed_to_start(facts)) {
        /* Another process has evicted the header, or it is damaged in a way that the store cannot see. */
        facts_free(facts);
        precompiled_discard(&run->state->precompiled);
        preamble_cut_before(&run->preamble, 0);
        *unit = unit_of(run, UNIT_FULL);
        facts = unit_parse(unit);
    }
    if (facts) place_includes(run, facts);
    return facts;
}

static void keep_as_full(struct pass_run *run, const struct unit *unit, struct facts *facts) {
    struct pass_state *state = run->state;
    const struct header_layer *top = precompiled_top(&state->precompiled);
    struct text text = subject_text(run);
    state->full_text = (struct text){arena_copy(&facts->arena, text.bytes, text.length), text.length};
    state->full_top = top ? top->identity ^ top->key : 0;
    state->full_context = top ? context_of(run, unit, facts) : 0;
}

/* NULL if no body can be left out, or if that turns out not to give the facts of the whole text. */
static struct facts *parse_what_changed(struct pass_run *run, struct unit unit) {
    const struct pass_state *state = run->state;
    if (!stands_on_same_headers(state) || context_of(run, &unit, state->full) != state->full_context) return NULL;
    struct text_change change = change_since_full(run);
    struct blanking blanking = plan_blanking(&run->arena, state->full, change, file_key(unit.path), run->text);
    if (!blanking.blanked.count || (state->quick && !edit_stayed_inside(&blanking, change, state->quick))) return NULL;
    char *bytes = arena_copy(&run->arena, unit.text.bytes, unit.text.length);
    blank_bodies(&blanking, change, bytes);
    unit.text.bytes = bytes;
    struct facts *facts = unit_parse(&unit);
    if (!failed_to_start(facts) && !facts->rewordings.count) {
        place_includes(run, facts);
        if (context_of(run, &unit, facts) == state->full_context && reuse_bodies(facts, state->full, change, &blanking))
            return facts;
    }
    facts_free(facts);
    return NULL;
}

void pass_parse_fully(struct pass_run *run) {
    struct pass_state *state = run->state;
    if (run->is_complete) return;
    double began = processor_seconds();
    struct unit unit = unit_of(run, UNIT_FULL);
    struct facts *facts = parse_what_changed(run, unit);
    facts_free(state->quick);
    facts_free(state->full);
    state->quick = NULL;
    run->has_blanked = facts != NULL;
    if (!facts) facts = parse_whole_text(run, &unit);
    run->facts = state->full = facts;
    run->is_complete = true;
    if (!facts) return;
    keep_as_full(run, &unit, facts);
    state->full_seconds = processor_seconds() - began;
}

/* The toolkit's headers test the pass all over. That matters only where host code runs their templates, as Thrust's. */
static bool host_runs_toolkit_code(struct arena *arena, const struct pass_run *run) {
    ARRAY(const struct function *) queue = {0};
    struct map seen = {0};
    for (const struct facts *layer = run->facts; layer; layer = layer->below)
        array_each (function, &layer->functions) {
            bool is_host_code =
                !((*function)->specifiers & ~(unsigned)SPECIFIER_HOST) && (*function)->kind != FUNCTION_LAMBDA;
            if (is_non_system((*function)->place) && (is_host_code || (*function)->specifiers & SPECIFIER_HOST))
                array_push(arena, &queue, *function);
        }
    for (size_t next = 0; next < queue.count; next++)
        array_each (use, &queue.items[next]->uses) {
            const struct function *callee =
                is_among(use, LEADING_USES) && is_evaluated(use) ? facts_function(run->facts, use->target) : NULL;
            if (!callee || !callee->has_body || (callee->specifiers && !(callee->specifiers & SPECIFIER_HOST)) ||
                !map_first_sight(arena, &seen, &callee->key, sizeof callee->key))
                continue;
            const struct source_file *file = facts_file(run->facts, callee->place.file);
            if (file && is_instantiation(callee) && is_toolkit_file(run->job.target.build, file->path) &&
                !facts_file(run->state->precompiled.prelude.facts, file->key))
                return true;
            array_push(arena, &queue, callee);
        }
    return false;
}

bool users_code_tests_pass(const struct pass_run *run) {
    const struct build *build = run->job.target.build;
    const struct precompiled *precompiled = &run->state->precompiled;

    if (!dialect_of(build)->is_imitated || !precompiled_top(precompiled) || precompiled->includes.tests_pass ||
        text_tests_pass(run->text))
        return true;
    array_each (macro, &build->macros[PASS_HOST])
        if (!starts_with(*macro, "-D__CUDA_ARCH_LIST__") && contains(*macro, "__CUDA_ARCH")) return true;
    return false;
}

bool pass_may_differ_from_other(const struct pass_run *run) {
    const struct build *build = run->job.target.build;
    if (users_code_tests_pass(run)) return true;
    if (!run->facts) return false;
    struct arena scratch = {0};
    struct sources sources = {.arena = &scratch, .request = run->job.request};
    bool differs = host_runs_toolkit_code(&scratch, run);
    array_each (file, &run->facts->files)
        differs = differs || (is_parsed_afresh(run->facts, *file) && !is_toolkit_file(build, (*file)->path) &&
                              text_tests_pass(sources_text(&sources, (*file)->path)));
    arena_release(&scratch);
    return differs;
}

void pass_run_release(struct pass_run *run) { arena_release(&run->arena); }

void pass_state_release(struct pass_state *state) {
    facts_free(state->quick);
    facts_free(state->full);
    precompiled_release(&state->precompiled);
    buffer_release(&state->settled_preamble);
    *state = (struct pass_state){0};
}
