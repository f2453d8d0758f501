#include "analysis/driver/parse/warming.h"

#include "analysis/compilers/dialect.h"
#include "analysis/driver/parse/units.h"
#include "support/hash.h"

/* Building a layer delays one edit by more than a parse of the whole text. */
static const double SLOW_EDIT_SECONDS = 1;
/* Of an edit's time without it. */
static const double WORTHWHILE_SHARE = 0.6;

/* clang defers some errors of a body until code that runs on the device uses it, and a precompiled header drops them.
 */
static bool may_warm(const struct pass_run *run) {
    return run->job.request->detail == DETAIL_EDITOR && !run->job.is_for_sketch &&
           dialect_of(run->job.target.build)->is_imitated && run->state->precompiled.includes[0].facts;
}

void take_up_warm_layer(struct pass_run *run) {
    struct pass_state *state = run->state;
    if (may_warm(run))
        warm_update(&state->warm, &run->job, precompiled_top(&state->precompiled));
    else
        layer_release(&state->warm.layer);
}

static uint64_t outline_in_context(struct pass_run *run, const struct unit *unit, const struct facts *facts) {
    return hash_number(context_of(run, unit, facts),
                       outline_of(facts, file_key(run->job.request->path), subject_text(run)));
}

/* The run as it was for the last full parse. Since then only a body has changed, and so no directive has moved. */
static struct pass_run earlier_run(struct pass_run *run) {
    struct analysis_request *request = arena_new(&run->arena, struct analysis_request);
    *request = *run->job.request;
    struct text text = run->state->full_text;
    request->unsaved.count = request->unsaved.capacity = 0;
    array_push(&run->arena, &request->unsaved, (struct unsaved_file){request->path, text});
    array_each (file, &run->job.request->unsaved) array_push(&run->arena, &request->unsaved, *file);
    struct pass_run earlier = *run;
    earlier.arena = (struct arena){0};
    earlier.job.request = request;
    if (equals(request->path, request->unit_path)) earlier.text = earlier.preamble.file = text;
    if (earlier.preamble.inner_path && equals(earlier.preamble.inner_path, request->path))
        earlier.preamble.inner_file = text;
    return earlier;
}

static bool build_and_prove(struct pass_run *run, const struct unit *unit, struct text text) {
    struct pass_state *state = run->state;
    const struct header_layer *top = precompiled_top(&state->precompiled);
    if (!warm_build(&state->warm, &run->job, top, unit, text)) return false;
    struct unit warmed = unit_on(&state->warm, *unit);
    struct facts *facts = parse_unit(run, &warmed);
    if (failed_to_start(facts) || !warm_is_proven(facts, state->full)) {
        facts_free(facts);
        warm_discard(&state->warm);
        return false;
    }
    state->warm.outline = outline_in_context(run, unit, facts);
    state->warm.cold_seconds = state->cold_edit_seconds;
    state->has_other_outline = false;
    warm_publish(&state->warm, &run->job, top);
    keep_as_full(run, unit, facts);
    return true;
}

bool warm_up(struct pass_run *run) {
    struct pass_state *state = run->state;
    double slow = run->job.options.assumes_slow_parses ? 0 : SLOW_EDIT_SECONDS;
    if (!may_warm(run) || (state->warm.layer.facts && !state->has_other_outline) || state->cold_edit_seconds <= slow ||
        !stands_on_same_headers(state) || state->full_warm || state->not_worth_warming == state->full_top ||
        state->full->errors.count > state->full->below->errors.count ||
        !opaque_function_around(state->full, change_since_full(run)))
        return false;
    struct pass_run earlier = earlier_run(run);
    struct unit unit = unit_of(&earlier, UNIT_FULL);
    bool is_current = context_of(&earlier, &unit, state->full) == state->full_context;
    if (is_current) {
        struct text text = warm_text(&earlier.arena, state->full, unit.text);
        if (!build_and_prove(&earlier, &unit, text) &&
            !(text.length && build_and_prove(&earlier, &unit, (struct text){"", 0})))
            state->not_worth_warming = state->full_top;
    }
    arena_release(&earlier.arena);
    return is_current;
}

struct facts *parse_warmly(struct pass_run *run, const struct unit *unit) {
    struct pass_state *state = run->state;
    if (!state->warm.layer.facts) return parse_unit(run, unit);
    if (!state->has_other_outline) {
        struct unit warmed = unit_on(&state->warm, *unit);
        struct facts *facts = parse_unit(run, &warmed);
        if (!failed_to_start(facts) && outline_in_context(run, unit, facts) == state->warm.outline) return facts;
        facts_free(facts);
    }
    struct facts *facts = parse_unit(run, unit);
    state->has_other_outline = !facts || outline_in_context(run, unit, facts) != state->warm.outline;
    return facts;
}

void note_cost_of_edit(struct pass_run *run, double seconds, bool follows_warming) {
    struct pass_state *state = run->state;
    if (!state->full_warm) {
        state->cold_edit_seconds = seconds;
    } else if (seconds > WORTHWHILE_SHARE * state->warm.cold_seconds && !run->job.options.assumes_slow_parses) {
        /* Unless it is new, the text has moved on to other instantiations, and another will serve. */
        if (follows_warming) state->not_worth_warming = state->full_top;
        store_remove(state->warm.layer.key);
    }
}
