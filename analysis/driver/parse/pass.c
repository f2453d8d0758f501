#include "analysis/driver/parse/pass.h"

#include "analysis/driver/layers/deferred.h"
#include "analysis/driver/parse/units.h"
#include "analysis/driver/parse/warming.h"
#include "analysis/frontend/parser.h"
#include "analysis/sources/sources.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"

/* Below this a first answer would come too little before the full one to be worth its cost. */
static const double SLOW_PARSE_SECONDS = 0.04;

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
        if (file_read(&run->arena, file->path, LARGEST_SOURCE_FILE, &saved) || !text_equals(saved, file->text))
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
    if (run->job.options.plain_parse) {
        pass_state_release(state);
        preamble_cut_before(&run->preamble, 0);
        return;
    }
    if (state->full)
        array_each (question, &state->full->closure_questions)
            array_push(&run->arena, &run->earlier_questions, *question);
    descend_into_live_headers(run);
    leave_out_unsettled_directives(run);
    precompiled_update(&state->precompiled, &run->job, &run->preamble);
    take_up_warm_layer(run);
    /* The layer may have been loaded anew. */
    if (stands_on_same_headers(state))
        state->full->below = (state->full_warm ? &state->warm.layer : precompiled_top(&state->precompiled))->facts;
}

static bool keep_as_quick(struct pass_run *run, struct facts *facts) {
    facts_free(run->state->quick);
    run->state->quick = facts;
    run->facts = failed_to_start(facts) ? NULL : facts;
    return run->facts != NULL;
}

void pass_parse_for_sketch(struct pass_run *run) {
    pass_prepare(run);
    struct unit unit = unit_of(run, UNIT_WITHOUT_INSTANTIATION);
    keep_as_quick(run, parse_unit(run, &unit));
}

/* Nothing that follows a header in its source can depend on the inside of a self-contained body. */
static bool parse_as_far_as_subject(struct pass_run *run, struct unit unit, struct text_change change) {
    struct pass_state *state = run->state;
    if (equals(run->job.request->path, unit.path) || state->cannot_be_shortened || is_unchanged(change) ||
        !change_is_contained(state->full, change) || context_of(run, &unit, state->full) != state->full_context)
        return false;
    struct place inclusion = place_seen_from(state->full, (struct place){.file = change.file}, file_key(unit.path));
    if (!inclusion.file) return false;
    unit.text = with_conditions_closed(&run->arena, text_slice(unit.text, 0, line_end(unit.text, inclusion.begin)));
    if (state->full_warm) unit = unit_on(&state->warm, unit);
    struct facts *facts = parse_unit(run, &unit);
    if (!failed_to_start(facts) && reuse_rest_of_unit(facts, state->full, change)) return keep_as_quick(run, facts);
    facts_free(facts);
    state->cannot_be_shortened = true;
    return false;
}

void pass_parse_quickly(struct pass_run *run) {
    struct pass_state *state = run->state;
    if (!stands_on_same_headers(state)) return;
    struct text_change change = change_since_full(run);
    if (state->full_seconds < SLOW_PARSE_SECONDS && !change_is_contained(state->full, change)) return;
    struct unit unit = unit_of(run, UNIT_WITHOUT_INSTANTIATION);
    if (parse_as_far_as_subject(run, unit, change))
        run->is_complete = run->has_reused = run->has_shortened = true;
    else if (keep_as_quick(run, parse_warmly(run, &unit)) &&
             context_of(run, &unit, state->quick) == state->full_context)
        run->is_complete = run->has_reused = reuse_instantiations(state->quick, state->full, change);
    if (run->is_complete && deferred_error_in(run->facts, run->facts, &run->job).file)
        run->is_complete = run->has_reused = run->has_shortened = false;
}

/* A parse may show that a header cannot be precompiled: it has text to reword, it holds back an error, or it may have
 * pushed a macro. For the last it is not known which header, so all are left out. */
static bool leave_out_unfit_header(struct pass_run *run, const struct facts *facts) {
    struct precompiled *precompiled = &run->state->precompiled;
    array_each (rewording, &facts->rewordings)
        if (precompiled_leave_out(precompiled, &run->job, &run->preamble, rewording->place)) return true;
    struct place unfit = may_lack_pushed_macro(facts) ? (struct place){.file = PREAMBLE_FILE}
                                                      : deferred_error_in(facts->below, facts, &run->job);
    return unfit.file && precompiled_leave_out(precompiled, &run->job, &run->preamble, unfit);
}

/* It may have to change the unit. */
static struct facts *parse_whole_text(struct pass_run *run, struct unit *unit) {
    struct facts *facts = parse_warmly(run, unit);
    while (facts && leave_out_unfit_header(run, facts)) {
        facts_free(facts);
        layer_release(&run->state->warm.layer);
        *unit = unit_of(run, UNIT_FULL);
        facts = parse_unit(run, unit);
    }
    if (unit->precompiled_path && failed_to_start(facts)) {
        /* Another process has evicted the header, or it is damaged in a way that the store cannot see. */
        facts_free(facts);
        warm_discard(&run->state->warm);
        precompiled_discard(&run->state->precompiled);
        preamble_cut_before(&run->preamble, 0);
        *unit = unit_of(run, UNIT_FULL);
        facts = parse_unit(run, unit);
    }
    return facts;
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
    struct facts *facts = parse_warmly(run, &unit);
    if (!failed_to_start(facts) && !facts->rewordings.count && context_of(run, &unit, facts) == state->full_context &&
        reuse_bodies(facts, state->full, change, &blanking) && !deferred_error_in(facts, facts, &run->job).file)
        return facts;
    facts_free(facts);
    return NULL;
}

void pass_parse_fully(struct pass_run *run) {
    struct pass_state *state = run->state;
    if (run->is_complete) return;
    bool is_edit_in_body = stands_on_same_headers(state) && opaque_function_around(state->full, change_since_full(run));
    bool follows_warming = warm_up(run);
    double began = processor_seconds();
    struct unit unit = unit_of(run, UNIT_FULL);
    struct facts *facts = parse_what_changed(run, unit);
    keep_as_quick(run, NULL);
    run->has_blanked = facts != NULL;
    if (!facts) {
        keep_as_full(run, &unit, NULL);
        facts = parse_whole_text(run, &unit);
    }
    keep_as_full(run, &unit, facts);
    run->facts = facts;
    run->is_complete = true;
    state->full_seconds = processor_seconds() - began;
    if (is_edit_in_body) note_cost_of_edit(run, state->full_seconds, follows_warming);
}

void pass_run_release(struct pass_run *run) { arena_release(&run->arena); }

void pass_state_release(struct pass_state *state) {
    facts_free(state->quick);
    facts_free(state->full);
    layer_release(&state->warm.layer);
    precompiled_release(&state->precompiled);
    buffer_release(&state->settled_preamble);
    *state = (struct pass_state){0};
}
