#include "analysis/driver/parse/warming.h"

#include "analysis/compilers/dialect.h"
#include "analysis/driver/parse/units.h"
#include "support/hash.h"

/* A warm layer is kept only if an edit on it takes at most this share of the time without it. */
static const double WORTHWHILE_SHARE = 0.6;

/* clang defers some errors of a body until code that runs on the device uses it, and a precompiled header drops them.
 */
static bool may_warm(const struct pass_run *run) {
    return run->setup.request->detail == DETAIL_EDITOR && !run->setup.is_for_sketch &&
           dialect_of(run->setup.target.build)->is_imitated && run->history->precompiled.includes[0].facts;
}

void take_up_warm_layer(struct pass_run *run) {
    struct pass_history *history = run->history;
    if (may_warm(run))
        warm_update(&history->warm, &run->setup, precompiled_top(&history->precompiled));
    else
        layer_release(&history->warm.layer);
}

static uint64_t interface_with_inputs(struct pass_run *run, const struct unit *unit, const struct facts *facts) {
    return hash_number(inputs_hash(run, unit, facts),
                       interface_hash(facts, file_key(run->setup.request->path), subject_text(run)));
}

/* Gives the run as it was for the last full parse. Since then only a body has changed, and so no directive has moved.
 */
static struct pass_run earlier_run(struct pass_run *run) {
    struct analysis_request *request = arena_new(&run->arena, struct analysis_request);
    *request = *run->setup.request;
    struct text text = run->history->full_text;
    request->unsaved.count = request->unsaved.capacity = 0;
    array_push(&run->arena, &request->unsaved, (struct unsaved_file){request->path, text});
    array_each (file, &run->setup.request->unsaved) array_push(&run->arena, &request->unsaved, *file);
    struct pass_run earlier = *run;
    earlier.arena = (struct arena){0};
    earlier.setup.request = request;
    if (equals(request->path, request->unit_path)) earlier.text = earlier.preamble.file = text;
    if (earlier.preamble.inner_path && equals(earlier.preamble.inner_path, request->path))
        earlier.preamble.inner_file = text;
    return earlier;
}

static bool build_and_prove(struct pass_run *run, const struct unit *unit, struct text text, double cold_seconds) {
    struct pass_history *history = run->history;
    const struct header_layer *top = precompiled_top(&history->precompiled);
    if (!warm_build(&history->warm, &run->setup, top, unit, text)) return false;
    struct unit warmed = unit_on(&history->warm, *unit);
    struct facts *facts = parse_unit(run, &warmed);
    if (failed_to_start(facts) || !warm_is_proven(facts, history->full)) {
        facts_free(facts);
        warm_discard(&history->warm);
        return false;
    }
    history->warm.interface = interface_with_inputs(run, unit, facts);
    history->warm.cold_seconds = cold_seconds;
    history->has_other_interface = false;
    warm_publish(&history->warm, &run->setup, top);
    keep_as_full(run, unit, facts);
    return true;
}

/* An edit pays for those instantiations of a whole parse that its blanked parse has to make again. */
static double expected_edit_seconds(struct pass_run *run) {
    const struct facts *full = run->history->full;
    fact_key unit = file_key(run->setup.request->unit_path);
    struct blanking blanking = plan_blanking(&run->arena, full, change_since_full(run), unit, run->text);
    return run->history->whole_seconds * share_left_by(&blanking, full);
}

bool is_worth_warming(struct pass_run *run) {
    const struct pass_history *history = run->history;
    /* Another process may have stored a fitting one since the plan was made. */
    if (!may_warm(run) || (history->warm.layer.facts && !history->has_other_interface)) return false;
    return run->setup.options.assumes_slow_parses || expected_edit_seconds(run) >= SLOW_EDIT_SECONDS;
}

bool warm_up(struct pass_run *run) {
    struct pass_history *history = run->history;
    double seconds = expected_edit_seconds(run);
    struct pass_run earlier = earlier_run(run);
    struct unit unit = unit_of(&earlier, UNIT_FULL);
    bool is_current = inputs_hash(&earlier, &unit, history->full) == history->full_inputs;
    if (is_current) {
        struct text text = warm_text(&earlier.arena, history->full, unit.text);
        if (!build_and_prove(&earlier, &unit, text, seconds) &&
            !(text.length && build_and_prove(&earlier, &unit, (struct text){"", 0}, seconds)))
            history->not_worth_warming = history->full_top;
    }
    arena_release(&earlier.arena);
    return is_current;
}

struct facts *parse_on_warm_layer(struct pass_run *run, const struct unit *unit) {
    struct pass_history *history = run->history;
    if (!history->warm.layer.facts) return parse_unit(run, unit);
    if (!history->has_other_interface) {
        struct unit warmed = unit_on(&history->warm, *unit);
        struct facts *facts = parse_unit(run, &warmed);
        if (!failed_to_start(facts) && interface_with_inputs(run, unit, facts) == history->warm.interface) return facts;
        facts_free(facts);
    }
    struct facts *facts = parse_unit(run, unit);
    history->has_other_interface = !facts || interface_with_inputs(run, unit, facts) != history->warm.interface;
    return facts;
}

void judge_warm_layer(struct pass_run *run, double seconds, bool follows_warming) {
    struct pass_history *history = run->history;
    if (!history->full_warm || seconds <= WORTHWHILE_SHARE * history->warm.cold_seconds ||
        run->setup.options.assumes_slow_parses)
        return;
    /* If the layer is not new, the text has moved on to other instantiations, and another layer will serve. */
    if (follows_warming) history->not_worth_warming = history->full_top;
    store_remove(history->warm.layer.key);
}
